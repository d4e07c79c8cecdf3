/* Rust's std imports these for backtraces, and Android has them only from API 30.
   The game aborts on a panic, so an empty backtrace is all that they need to give. */
#define HIDDEN __attribute__((visibility("hidden")))
enum { END_OF_STACK = 5 };

HIDDEN int _Unwind_Backtrace(void *trace, void *argument) { return END_OF_STACK; }
HIDDEN unsigned long _Unwind_GetIP(void *context) { return 0; }
HIDDEN unsigned long _Unwind_GetCFA(void *context) { return 0; }
HIDDEN void *_Unwind_FindEnclosingFunction(void *address) { return 0; }

#ifdef __arm__
/* 32-bit ARM reads registers through these, and its unwind tables name a personality routine. */
enum { FAILURE = 9, NOT_IMPLEMENTED = 1 };

HIDDEN int _Unwind_VRS_Get(void *context, int kind, int number, int form, void *value) { return NOT_IMPLEMENTED; }
HIDDEN int __aeabi_unwind_cpp_pr0(void) { return FAILURE; }
HIDDEN int __aeabi_unwind_cpp_pr1(void) { return FAILURE; }
#endif
