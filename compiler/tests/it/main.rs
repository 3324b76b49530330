//! The compiler through its public interface.

mod diagnostics;
mod index;
mod limits;
mod machine;
mod variants;
