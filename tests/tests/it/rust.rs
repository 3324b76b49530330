//! Generated Rust does what the interpreter does, to the bit, on three kinds of processor.

use std::path::Path;

use usgraph_tests::rust::{Build, assert_same};

use crate::batches;

fn check(build: Build, graphs: u64) {
    batches::each(graphs, |trials| assert_same(trials, build, Path::new(env!("CARGO_TARGET_TMPDIR"))));
}

#[test]
fn debug() {
    check(Build::Debug, 40);
}

#[test]
fn release() {
    check(Build::Release, 12);
}

#[test]
fn aarch64() {
    check(Build::Aarch64, 4);
}

#[test]
fn wasm32() {
    check(Build::Wasm32, 4);
}
