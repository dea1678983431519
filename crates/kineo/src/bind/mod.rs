//! Game data into rows, and rows into game data.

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

/// Why a value and a field do not go together. Its place is added on the way out.
#[derive(Debug)]
pub(crate) struct Mismatch(Box<str>);

impl Mismatch {
    #[cold]
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Mismatch(cause.to_string().into())
    }

    fn in_field(self, name: &str) -> Self {
        Mismatch::new(format_args!("field `{name}`: {self}"))
    }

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
