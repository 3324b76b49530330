//! The interpreter does what the cases say, allocates nothing, and picks the same when it skips work.
#![allow(unsafe_code, reason = "an allocator that counts")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use usgraph_compiler::interpret::Detail;
use usgraph_tests::{random, reference};

use crate::batches;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

#[global_allocator]
static COUNTING: Counting = Counting;

struct Counting;

// SAFETY: every call goes on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn skipping_work_changes_no_pick_and_no_tick_allocates() {
    batches::each(30, |trials| {
        for (trial, expected) in trials {
            let skipping = reference::play(&trial.program, &trial.script, Detail::Picks, &mut |tick| {
                let before = ALLOCATIONS.get();
                tick();
                assert_eq!(ALLOCATIONS.get(), before, "a tick allocates in {}", trial.name);
            });
            trial.assert_log("the interpreter that skips work", expected, &skipping);
        }
    });
}

#[test]
fn random_graphs_are_valid_and_survive_the_formatter() {
    for seed in random::seeds(150) {
        let before = random::unscripted(seed);
        let [text, library] = random::graph(seed).map(|text| usgraph_dsl::format(&text).expect("a valid text"));
        let after = random::from_texts(seed, &text, &library);
        let operations = |trial: &usgraph_tests::Trial| {
            let exprs = &trial.program.exprs;
            exprs.ids().map(|id| exprs.op(id)).collect::<Vec<_>>()
        };
        assert!(operations(&before) == operations(&after), "formatting changes {}", before.name);
    }
}
