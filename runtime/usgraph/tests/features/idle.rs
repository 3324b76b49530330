//! The features cost no allocation while nothing is traced and no file has changed.
#![allow(unsafe_code, reason = "a counting allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

struct Counting;
thread_local!(static COUNT: Cell<usize> = const { Cell::new(0) });
thread_local!(static HELD: Cell<isize> = const { Cell::new(0) });

/// The bytes that this thread has allocated and not freed.
pub fn held() -> isize {
    HELD.get()
}

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNT.set(COUNT.get() + 1);
        HELD.set(HELD.get() + layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

usgraph::usgraph! { graph still use "tests/features/still.usl" root -> wait(pause) }
impl still::Tasks for () {}

#[test]
#[cfg(unix)]
fn ticks_allocate_nothing_while_they_watch() {
    let (mut brains, mut blackboards) = ([const { still::Brain::new(0) }; 40], [still::Blackboard::default(); 40]);
    let before = COUNT.get();
    for _ in 0..3 {
        still::tick_all(&mut brains, &mut blackboards, &mut (), 0.1);
        brains[0].tick(&mut blackboards[0], &mut (), 0.1);
        std::thread::sleep(std::time::Duration::from_millis(45));
    }
    assert_eq!(COUNT.get(), before);
}
