//! Why reading, compiling or writing failed.

use std::fmt;
use std::io;
use std::path::Path;

/// Why nothing was generated. It prints as the full report, with file, line and snippet where there is one.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    message: String,
}

impl Error {
    pub(super) fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self { message: format!("{}: {cause}", path.display()) }
    }

    /// `action` completes "cannot …".
    pub(super) fn io(path: &Path, action: &str, error: &io::Error) -> Self {
        Self::in_file(path, format_args!("cannot {action}: {}", cause(error)))
    }
}

/// The system's words for what went wrong, without its error number.
pub(super) fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    let words = text.split(" (os error").next().unwrap_or_default();
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// As `Display`, because `?` and `unwrap` in a build script show this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
