//! A C interface to usgraph's deadly-area clustering and immune network. Its header is `include/usgraph.h`.
//!
//! Pointers arrive as `Option<&T>` and the like, which have the same representation, so that a null is an error
//! that the compiler makes us handle. Only arrays need `unsafe`.
#![allow(unsafe_code, reason = "exporting a symbol is unsafe, and so is reading a C array")]
#![allow(clippy::missing_safety_doc, reason = "the one rule, that pointers are valid or null, opens the header")]

mod arguments;
mod bytes;
mod clustering;
mod immunity;
mod result;

/// The version of this interface. It changes only if a program built with an earlier header would break.
pub const USGRAPH_ABI_VERSION: u32 = 1;

/// The USGRAPH_ABI_VERSION that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn usgraph_abi_version() -> u32 {
    USGRAPH_ABI_VERSION
}
