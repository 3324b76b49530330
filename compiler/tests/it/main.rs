//! The compiler through its public interface.

mod diagnostics;
mod growth;
mod family;
mod index;
mod limits;
mod machine;
mod variants;
