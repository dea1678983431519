//! Errors in Godot's way: a message in the debugger, and a code for the caller.

use godot::global::{Error, push_error, push_warning};
use godot::prelude::*;
use kineo::ErrorKind;

#[derive(Debug)]
pub struct Failure {
    pub code: Error,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(code: Error, message: impl ToString) -> Self {
        Failure { code, message: message.to_string() }
    }

    /// Puts what was being done before the cause.
    pub fn during(self, doing: impl std::fmt::Display) -> Self {
        Failure { message: format!("cannot {doing}: {}", self.message), ..self }
    }

    pub fn report(&self) -> Error {
        push_error(&[printable(&self.message)]);
        self.code
    }
}

fn code_of(kind: ErrorKind) -> Error {
    match kind {
        ErrorKind::Unreadable | ErrorKind::Newer => Error::ERR_FILE_UNRECOGNIZED,
        ErrorKind::Damaged => Error::ERR_FILE_CORRUPT,
        ErrorKind::Limit => Error::ERR_OUT_OF_MEMORY,
        ErrorKind::Io => Error::ERR_FILE_CANT_WRITE,
        _ => Error::ERR_INVALID_PARAMETER,
    }
}

impl From<kineo::Error> for Failure {
    fn from(error: kineo::Error) -> Self {
        Failure::new(code_of(error.kind()), error)
    }
}

impl From<kineo_bests::Error> for Failure {
    fn from(error: kineo_bests::Error) -> Self {
        Failure::new(code_of(error.kind()), error)
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Failure::new(code_of(ErrorKind::Io), error)
    }
}

/// Reports a failure, and returns its code.
pub fn code(outcome: Result<()>) -> Error {
    outcome.map_or_else(|failure| failure.report(), |()| Error::OK)
}

/// Reports a failure, and returns nothing in place of the value.
pub fn value<T>(outcome: Result<T>) -> Option<T> {
    outcome.inspect_err(|failure| _ = failure.report()).ok()
}

pub fn warn(message: &str) {
    push_warning(&[printable(message)]);
}

/// A message may quote a stranger's file, which must not add lines to the log.
fn printable(message: &str) -> Variant {
    format!("Kineo: {}", message.replace(char::is_control, " ")).to_variant()
}

/// Returns a length of time that a script gave.
pub fn duration(seconds: f64) -> Result<std::time::Duration> {
    let invalid = |_| Failure::new(Error::ERR_INVALID_PARAMETER, format!("{seconds} is no length of time"));
    std::time::Duration::try_from_secs_f64(seconds).map_err(invalid)
}
