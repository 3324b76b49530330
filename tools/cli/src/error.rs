//! The ways in which a command fails, and the exit code of each.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    /// A fault in the user's files or surroundings: exit code 1.
    Fault(String),
    /// A wrong command line: exit code 2.
    Usage(String),
    /// A fault that the command has already shown: exit code 1.
    Reported,
    /// Whoever read our output has had enough, as `head` does. That is no failure.
    Closed,
}

impl Error {
    pub fn fault(message: impl Display) -> Self {
        Self::Fault(message.to_string())
    }

    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Fault(format!("{}: {cause}", path.display()))
    }

    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    /// A failure to write to standard output.
    pub fn output(error: io::Error) -> Self {
        if is_closed_pipe(&error) { Self::Closed } else { Self::Fault(format!("cannot write the output: {error}")) }
    }

    /// Shows the error, unless that has been done, and gives its exit code.
    pub fn report(self) -> ExitCode {
        if let Self::Fault(message) | Self::Usage(message) = &self {
            errln!("error: {message}");
        }
        ExitCode::from(match self {
            Self::Closed => 0,
            Self::Fault(_) | Self::Reported => 1,
            Self::Usage(_) => 2,
        })
    }
}

/// Windows has one more code for it than the standard library knows.
pub fn is_closed_pipe(error: &io::Error) -> bool {
    const ERROR_PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == io::ErrorKind::BrokenPipe
        || (cfg!(windows) && error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED))
}

impl From<usgraph_compiler::build::Error> for Error {
    fn from(error: usgraph_compiler::build::Error) -> Self {
        Self::fault(error)
    }
}
