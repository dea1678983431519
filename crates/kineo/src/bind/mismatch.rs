//! The error of converting between a game's value and a row.

use std::fmt;

use crate::Error;
use crate::schema::Fields;

/// Why a value does not fit a field. Callers add the field, and then the track or event, as the error is returned.
#[derive(Debug)]
pub(crate) struct Mismatch(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: String,
    /// The index of the field that it is about.
    field: Option<usize>,
    /// The path of a member that the game's type needs, and the row lacks.
    missing: Option<String>,
    /// The game's type was given one of its members twice.
    is_repeated: bool,
    /// The message already says where.
    is_placed: bool,
}

impl Mismatch {
    #[cold]
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        Mismatch(Box::new(Details { cause, field: None, missing: None, is_repeated: false, is_placed: false }))
    }

    /// Adds the field's name to the message.
    #[cold]
    pub(super) fn in_field(mut self, fields: &Fields, index: usize) -> Self {
        self.0.field.get_or_insert(index);
        self.under(&fields.list[index].name)
    }

    /// Adds the name of the list that starts at this field.
    #[cold]
    pub(super) fn in_list(mut self, fields: &Fields, first: usize) -> Self {
        self.0.field.get_or_insert(first);
        self.under(fields.list[first].stem())
    }

    /// Adds the path of the part that it is about, unless a part within that has been named.
    #[cold]
    pub(super) fn under(mut self, path: &str) -> Self {
        if self.0.is_placed {
            return self;
        }
        self.0.is_placed = true;
        self.0.cause = format!("field `{path}`: {}", self.0.cause);
        // A member that is missing from inside one field cannot be declared on its own.
        let missing = self.0.missing.take().filter(|_| self.0.field.is_none());
        self.0.missing = missing.map(|member| format!("{path}.{member}"));
        self
    }

    pub(super) fn field(&self) -> Option<usize> {
        self.0.field
    }

    pub(super) fn missing(&self) -> Option<&str> {
        self.0.missing.as_deref()
    }

    pub(super) fn is_repeated(&self) -> bool {
        self.0.is_repeated
    }

    pub(super) fn with_advice(mut self, advice: Option<String>) -> Self {
        if let Some(advice) = advice {
            self.0.cause = format!("{}; {advice}", self.0.cause);
        }
        self
    }

    /// Converts it to an [`Error::Value`]. `place` names the track and entity, or the event.
    pub(crate) fn at(self, place: impl fmt::Display) -> Error {
        Error::Value { place: place.to_string(), cause: self.0.cause }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.cause)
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

    fn duplicate_field(member: &'static str) -> Self {
        let mut mismatch = Mismatch::new(format_args!("duplicate field `{member}`"));
        mismatch.0.is_repeated = true;
        mismatch
    }

    fn missing_field(member: &'static str) -> Self {
        let mut mismatch = Mismatch::new(format_args!("missing field `{member}`"));
        mismatch.0.missing = Some(member.into());
        mismatch
    }
}
