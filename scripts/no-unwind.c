/* Rust's std imports these for backtraces, and Android has them only from API 30.
   The game aborts on a panic, so an empty backtrace is all that they need to give. */
#define HIDDEN __attribute__((visibility("hidden")))
enum { END_OF_STACK = 5 };

HIDDEN int _Unwind_Backtrace(void *trace, void *argument) { return END_OF_STACK; }
HIDDEN unsigned long _Unwind_GetIP(void *context) { return 0; }
HIDDEN unsigned long _Unwind_GetCFA(void *context) { return 0; }
HIDDEN void *_Unwind_FindEnclosingFunction(void *address) { return 0; }
