//! Generating code from a Cargo build script. This is the only module of the compiler that touches the disk.

mod error;
mod read;
mod write;

pub use error::Error;
#[doc(hidden)]
pub use read::{read_bytes, read_text};
#[doc(hidden)]
pub use write::write_atomically;
