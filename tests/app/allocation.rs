//! Counts what the main thread allocates between reading input and the end of a frame.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use donut_engine::Frame;

use super::*;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    static IS_COUNTING: Cell<bool> = const { Cell::new(false) };
}

struct Counting;

// SAFETY: every call goes straight to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + u64::from(IS_COUNTING.get()));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub fn count_in(app: &mut App) {
    let (start, stop) = (|| IS_COUNTING.set(true), || IS_COUNTING.set(false));
    app.add_systems(
        PreUpdate,
        (start.after(Frame::Pilot).before(Frame::Input), stop.after(Frame::Start)),
    );
    app.add_systems(Update, (start.before(Frame::Play), stop.after(Frame::Send)));
}

#[test]
fn play_allocates_nothing_between_throws() {
    Rig { config: "tutorial.enabled,no", ..default() }.fly(async |pilot| {
        for button in ["settings", "data-sharing", "accept", "back"] {
            pilot.press(button).await?;
        }
        start_endless(pilot).await?;
        pilot.throw_safely().await?;
        pilot.wait(2 * SECOND).await;
        let before = ALLOCATIONS.get();
        pilot.wait(20 * SECOND).await;
        assert!(before > 0);
        assert_eq!(ALLOCATIONS.get(), before);
        Ok(())
    });
}
