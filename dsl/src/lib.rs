//! The grammar, syntax tree and formatter of the USL language. It knows nothing of meaning, and does no I/O.

pub mod syntax;
