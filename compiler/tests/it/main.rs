//! The compiler through its public interface.

mod diagnostics;
mod family;
mod growth;
mod index;
mod limits;
mod machine;
mod variants;
