//! Reports touches with the system's timestamps, which winit drops.

use donut_host::protocol::{Event, Finger};
use objc2::rc::Retained;
use objc2::{MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_foundation::{NSProcessInfo, NSSet};
use objc2_ui_kit::{UIEvent, UIGestureRecognizer, UITouch, UIView};

use donut_engine::shim::post;

define_class!(
    /// Recognises nothing, and so sees every touch before the view does.
    // SAFETY: UIGestureRecognizer is made to be subclassed, and this type has no `Drop`.
    #[unsafe(super(UIGestureRecognizer))]
    #[thread_kind = MainThreadOnly]
    #[name = "DonutTouchWatcher"]
    struct Watcher;

    impl Watcher {
        #[unsafe(method(touchesBegan:withEvent:))]
        fn began(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.report(touches, Finger::Down);
        }

        #[unsafe(method(touchesMoved:withEvent:))]
        fn moved(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.report(touches, Finger::Move);
        }

        #[unsafe(method(touchesEnded:withEvent:))]
        fn ended(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.report(touches, Finger::Up);
        }

        #[unsafe(method(touchesCancelled:withEvent:))]
        fn cancelled(&self, touches: &NSSet<UITouch>, _: Option<&UIEvent>) {
            self.report(touches, Finger::Cancel);
        }
    }
);

impl Watcher {
    fn report(&self, touches: &NSSet<UITouch>, phase: Finger) {
        let Some(view) = self.view() else { return };
        let now = NSProcessInfo::processInfo().systemUptime();
        let scale = view.contentScaleFactor();
        for touch in touches {
            let at = touch.locationInView(Some(&view));
            post(Event::Touch {
                // UIKit keeps one object for as long as a finger is down.
                id: Retained::as_ptr(&touch).addr() as u64,
                phase,
                x: (at.x * scale) as f32,
                y: (at.y * scale) as f32,
                age: ((now - touch.timestamp()) * 1e6) as i64,
            });
        }
    }
}

pub fn watch(main: MainThreadMarker, view: &UIView) {
    // SAFETY: `init` takes no arguments and returns the recogniser.
    let watcher: Retained<Watcher> = unsafe { msg_send![Watcher::alloc(main), init] };
    watcher.setCancelsTouchesInView(false);
    watcher.setDelaysTouchesEnded(false);
    view.addGestureRecognizer(&watcher);
}
