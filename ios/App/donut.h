// What src/platform/ios.rs exports. Messages are the JSON of crates/services/src/protocol.rs.

// Runs the game, and never returns.
void donut_main(void);

// Posts an event, from any thread.
void donut_event(const char *_Nonnull json);

// The handler gets each ad, analytics and tracking command, on the main thread.
void donut_set_vendor_handler(void (*_Nonnull handler)(const char *_Nonnull json));

// winit's UIView, unretained, or null before it exists. Main thread only.
void *_Nullable donut_view(void);
