//! Why reading, compiling or writing failed.

use std::fmt;
use std::io;
use std::path::Path;

/// Why nothing was generated. It prints as the full report, with file, line and snippet where there is one.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: Kind,
}

#[derive(Clone, PartialEq, Eq)]
enum Kind {
    Fault {
        file: Option<String>,
        cause: String,
    },
    /// Already rendered.
    Diagnostics(String),
}

impl Error {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { kind: Kind::Fault { file: None, cause: cause.to_string() } }
    }

    pub(super) fn diagnostics(rendered: String) -> Self {
        Self { kind: Kind::Diagnostics(rendered.trim_end().into()) }
    }

    /// As a compiler would show it. `short` puts the file first, as Visual Studio wants.
    #[doc(hidden)]
    pub fn report(&self, short: bool) -> String {
        match &self.kind {
            Kind::Diagnostics(text) => text.clone(),
            Kind::Fault { file, cause } if short => format!("{}: error: {cause}", file.as_deref().unwrap_or("usl")),
            Kind::Fault { .. } => format!("error: {self}"),
        }
    }

    pub(super) fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self { kind: Kind::Fault { file: Some(path.display().to_string()), cause: cause.to_string() } }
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
        match &self.kind {
            Kind::Fault { file: Some(file), cause } => write!(f, "{file}: {cause}"),
            Kind::Fault { file: None, cause: text } | Kind::Diagnostics(text) => f.write_str(text),
        }
    }
}

/// As `Display`, because `?` and `unwrap` in a build script show this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
