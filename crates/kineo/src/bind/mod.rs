//! Converts a game's structs and columns into rows, and rows back into structs.

mod columns;
mod de;
mod ser;
mod sources;
mod walk;
mod writer;

use std::fmt;

pub use columns::Column;
pub(crate) use columns::write_columns;
pub(crate) use de::deserialize;
pub(crate) use ser::serialize;
pub(crate) use sources::{TextSource, TextSources};
pub(crate) use writer::{RowWriter, Scratch};

use crate::Error;

/// Why a value does not fit a field. Callers add the field, and then the track or event, as the error is returned.
#[derive(Debug)]
pub(crate) struct Mismatch(Box<str>);

impl Mismatch {
    #[cold]
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Mismatch(cause.to_string().into())
    }

    /// Adds the field's name to the message.
    fn in_field(self, name: &str) -> Self {
        Mismatch::new(format_args!("field `{name}`: {self}"))
    }

    /// Converts it to an [`Error::Value`]. `place` names the track and entity, or the event.
    pub(crate) fn at(self, place: impl fmt::Display) -> Error {
        Error::Value { place: place.to_string(), cause: self.0.into() }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Mismatch {}

impl serde::ser::Error for Mismatch {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Mismatch::new(cause)
    }
}

impl serde::de::Error for Mismatch {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Mismatch::new(cause)
    }
}

/// The names of a vector's or quaternion's components, in order.
const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];
