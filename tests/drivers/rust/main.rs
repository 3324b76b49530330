//! Plays every trial with `tick`, and with `tick_all` at each width of vector, and gives out the logs.

use std::io::Write;

use trials::game::lanes::{Width, limit};

fn allocations(work: &mut dyn FnMut()) -> u64 {
    allocation_counter::measure(work).count_total
}

/// For each run: the trial, the width (0 for `tick`), the allocations, and the length and the words of its log.
fn output() -> Vec<u8> {
    let mut words = Vec::new();
    for (trial, (crowd, script)) in trials::ALL.iter().enumerate() {
        for width in [None, Some(Width::Baseline), Some(Width::Avx2), Some(Width::Avx512)] {
            if width.is_none_or(|width| limit(width) == width) {
                let (log, allocated) = trials::game::play(&mut *crowd(), script, width.is_some(), allocations);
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
