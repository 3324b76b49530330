//! Generating code from a Cargo build script. This is the only module of the compiler that touches the disk.

mod error;
mod loader;
mod read;
mod write;

pub use error::Error;
#[doc(hidden)]
pub use loader::{DiskLoader, Found, check_file, find_sources};
#[doc(hidden)]
pub use read::{read_bytes, read_text};
#[doc(hidden)]
pub use write::write_atomically;
