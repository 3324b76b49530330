//! Plays every trial with `tick`, and with `tick_all` at each width of vector, and gives out the logs.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use trials::game::lanes::{Width, limit};

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

#[global_allocator]
static COUNTING: Counting = Counting;

struct Counting;

// SAFETY: every call goes on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// For each run: the trial, the width (0 for `tick`), the allocations, and the length and the words of its log.
fn output() -> Vec<u8> {
    let mut words = Vec::new();
    for (trial, (crowd, script)) in trials::ALL.iter().enumerate() {
        for width in [None, Some(Width::Baseline), Some(Width::Avx2), Some(Width::Avx512)] {
            if width.is_none_or(|width| limit(width) == width) {
                let (log, allocated) = trials::game::play(&mut *crowd(), script, width.is_some(), || ALLOCATIONS.load(Relaxed));
                words.extend([trial as u64, width.map_or(0, |width| width as u64), allocated, log.len() as u64]);
                words.extend_from_slice(&log);
            }
        }
    }
    // SAFETY: any word is eight valid bytes. Every processor under test is little-endian.
    unsafe { words.align_to::<u8>() }.1.to_vec()
}

fn main() -> std::io::Result<()> {
    std::io::stdout().write_all(&output())
}

/// For WebAssembly: the output's address, and above it the length.
#[unsafe(no_mangle)]
extern "C" fn run() -> u64 {
    let output = output().leak();
    (output.len() as u64) << 32 | output.as_ptr() as u64
}
