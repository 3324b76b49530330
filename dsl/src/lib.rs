//! The grammar, syntax tree and formatter of the USL language. It knows nothing of meaning, and does no I/O.

// The parser that pest generates names this crate.
extern crate alloc;

mod decode;
mod error;
mod format;
pub mod limits;
mod parse;
mod stack;
pub mod syntax;
pub mod token;

pub use decode::{DecodeError, decode, encode_like};
pub use error::{ErrorKind, SyntaxError, quoted};
pub use format::format;
pub use parse::{Parsed, parse, parse_expression};
pub use stack::with_stack;
pub use token::{RESERVED, is_name, one_line};
