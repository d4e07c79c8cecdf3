// What the Rust shim exports. Messages are JSON: tests/fixtures/protocol.json has one of each.

// Runs the game, and never returns.
void donut_main(void);

// Posts an event, from any thread.
void donut_event(const char *_Nonnull json);

// The handler gets each ad, analytics and tracking command and smoke_start, on the main thread.
void donut_set_vendor_handler(void (*_Nonnull handler)(const char *_Nonnull json));

// winit's UIView, unretained, or null before it exists. Main thread only.
void *_Nullable donut_view(void);
