//! The one style of a `.usl` file.
//!
//! The syntax tree says where the structure is, but every token and comment is copied from the source in order.
//! Only white space and commas are ever made or dropped.

mod chain;
mod expression;
mod item;
mod print;
mod writer;

use crate::{SyntaxError, parse};

/// Lays out a whole file. It keeps every comment, single blank lines, and the file's kind of line end.
///
/// # Errors
/// The file's syntax errors, or the limit on size if the result would pass it.
pub fn format(text: &str) -> Result<String, Vec<SyntaxError>> {
    let checked = |text| {
        let parsed = parse(text);
        if parsed.errors.is_empty() { Ok(parsed.file) } else { Err(parsed.errors) }
    };
    let mut writer = writer::Writer::new(text);
    writer.file(&checked(text)?);
    let formatted = writer.finish();
    checked(&formatted)?;
    Ok(formatted)
}
