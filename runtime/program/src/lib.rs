//! A graph lowered to a program, and the interpreter that runs one. It knows nothing of the text or the back ends.
//!
//! All of it serves usgraph's own compiler and tools, and changes with them.

#[cfg(feature = "serde")]
mod bytes;
#[doc(hidden)]
pub mod expr;
#[doc(hidden)]
pub mod ids;
#[doc(hidden)]
pub mod interface;
#[doc(hidden)]
pub mod interpret;
#[doc(hidden)]
pub mod layout;
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod source;
