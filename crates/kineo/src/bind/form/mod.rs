//! What a game's type or value is made of, and the fields that would record it.
//!
//! This is how a config is inferred, and how an error comes to name the line of config that would put it right.

mod advice;
mod declare;
mod dummy;
mod of_type;
mod of_value;
mod probe;

pub(crate) use advice::{advise_declaring, advise_reading, advise_recording, learn_paths};
pub(crate) use declare::{declare, toml_key};
pub(crate) use of_type::event_kinds;

/// A part of a type or a value. `Option`s and newtypes around it are folded in.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Form {
    shape: Shape,
    /// How many `Option`s are around it.
    options: usize,
    /// The words in its Rust type and in the newtypes around it, such as `EntityId` and `u64`.
    type_words: Vec<&'static str>,
}

#[derive(Debug, Clone, Default, PartialEq)]
enum Shape {
    /// A value that is `None`, or a type that holds nothing.
    #[default]
    Nothing,
    Bool,
    /// A `u8`.
    Byte,
    /// An integer that fits an `i64`.
    Int,
    /// An integer that may not.
    Wide,
    Float,
    /// A string, or an enum whose variants hold nothing.
    Text,
    Bytes,
    Struct(Vec<(String, Form)>),
    /// A tuple or an array.
    Tuple(Vec<Form>),
    /// A sequence whose length may vary. That of a type has no parts.
    List(Vec<Form>),
    /// Something that only `any` can record, with a description.
    Other(&'static str),
}

const ENUM_WITH_DATA: Shape = Shape::Other("an enum with data");
const MAP: Shape = Shape::Other("a map");

impl Form {
    fn new(shape: Shape) -> Self {
        Form { shape, ..Form::default() }
    }

    /// Describes it in a message.
    fn describe(&self) -> String {
        match &self.shape {
            Shape::Nothing => "nothing".into(),
            Shape::Bool => "a bool".into(),
            Shape::Byte | Shape::Int | Shape::Wide => "a whole number".into(),
            Shape::Float => "a float".into(),
            Shape::Text => "text".into(),
            Shape::Bytes => "bytes".into(),
            Shape::Struct(members) => {
                let names: Vec<_> = members.iter().map(|(name, _)| name.as_str()).collect();
                format!("a struct {{ {} }}", names.join(", "))
            }
            Shape::Tuple(parts) => format!("{} values", parts.len()),
            Shape::List(parts) if parts.is_empty() => "a list".into(),
            Shape::List(parts) => format!("a list of {}", parts.len()),
            Shape::Other(description) => (*description).into(),
        }
    }
}

/// Returns the words of a type's name without their modules. `core::option::Option<game::Id>` gives `Option` and `Id`.
pub(crate) fn type_words(name: &'static str) -> impl Iterator<Item = &'static str> {
    let paths = name.split(|character: char| !character.is_alphanumeric() && !matches!(character, '_' | ':'));
    paths.filter_map(|path| path.rsplit(':').next()).filter(|word| !word.is_empty())
}
