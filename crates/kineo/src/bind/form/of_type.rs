//! Finds the form of a type, by probing each place within it.

use std::any::type_name;

use serde::Deserialize;

use super::probe::{Answer, Request, Step, probe};
use super::{ENUM_WITH_DATA, Form, Shape, type_words};
use crate::schema::tree::MOST_STEPS;

/// What serde calls the type of an enum's tag, when the enum is written as a tag beside its content.
const TAG_TYPE: &str = "__Field";
const OPAQUE: Shape = Shape::Other("a type whose shape depends on its value");

impl Form {
    /// Returns the form of `T`. If it is an enum with this `variant`, returns the form of what that holds.
    #[cold]
    pub(crate) fn of_type<'de, T: Deserialize<'de>>(variant: Option<&str>) -> Form {
        let mut tracer = Tracer::new(probe::<T>);
        let variants = tracer.open_enum().unwrap_or_default();
        tracer.route.extend(variants.iter().find(|&&name| Some(name) == variant).map(|name| Step::Variant(name)));
        tracer.form()
    }
}

/// Returns the name and form of each kind of event that `E` can be.
pub(crate) fn event_kinds<'de, E: Deserialize<'de>>() -> Vec<(&'static str, Form)> {
    let mut tracer = Tracer::new(probe::<E>);
    if let Some(variants) = tracer.open_enum() {
        return variants.iter().map(|&name| (name, tracer.form_at(Step::Variant(name)))).collect();
    }
    // serde hides what the variants of a tagged enum hold.
    if let Some(variants) = tracer.tagged_variants() {
        return variants.iter().map(|&name| (name, Form::new(OPAQUE))).collect();
    }
    vec![(type_words(type_name::<E>()).next().unwrap_or_default(), tracer.form())]
}

struct Tracer {
    probe: fn(&[Step]) -> Answer,
    route: Vec<Step>,
    /// The types that contain the current place.
    ancestors: Vec<&'static str>,
}

impl Tracer {
    fn new(probe: fn(&[Step]) -> Answer) -> Self {
        Tracer { probe, route: Vec::new(), ancestors: Vec::new() }
    }

    fn ask(&mut self, step: Step) -> Answer {
        self.route.push(step);
        let answer = (self.probe)(&self.route);
        self.route.pop();
        answer
    }

    /// If the type is an enum, perhaps inside newtypes, moves to it and returns its variants.
    fn open_enum(&mut self) -> Option<&'static [&'static str]> {
        while self.route.len() < MOST_STEPS {
            match (self.probe)(&self.route) {
                Answer::Asked { request: Request::Enum(variants), .. } => return Some(variants),
                Answer::Asked { request: Request::Newtype, .. } => self.route.push(Step::Inner),
                _ => break,
            }
        }
        self.route.clear();
        None
    }

    /// Returns the variants, if the current place is an enum that serde writes with a tag.
    fn tagged_variants(&mut self) -> Option<&'static [&'static str]> {
        let answer = match (self.probe)(&self.route) {
            Answer::Asked { request: Request::Struct(&[tag, _]), .. } => self.ask(Step::Member(tag)),
            Answer::Asked { request: Request::Anything, .. } => match self.ask(Step::Tag(None)) {
                Answer::Missing(tag) => self.ask(Step::Tag(Some(tag))),
                _ => return None,
            },
            _ => return None,
        };
        match answer {
            Answer::Asked { request: Request::Enum(variants), outer_type, .. } if outer_type.ends_with(TAG_TYPE) => {
                Some(variants)
            }
            Answer::Variants(variants) => Some(variants),
            _ => None,
        }
    }

    fn form_at(&mut self, step: Step) -> Form {
        self.route.push(step);
        let form = self.form();
        self.route.pop();
        form
    }

    fn form(&mut self) -> Form {
        let Answer::Asked { request, outer_type, inner_type } = (self.probe)(&self.route) else {
            return Form::new(OPAQUE);
        };
        if self.ancestors.contains(&inner_type) || self.ancestors.len() >= MOST_STEPS {
            return Form::new(Shape::Other("a type that contains itself"));
        }

        self.ancestors.push(inner_type);
        let mut form = match request {
            // A `usize` counts things, so it fits an `i64`.
            Request::Plain(Shape::Wide) if inner_type == "usize" => Form::new(Shape::Int),
            Request::Plain(shape) => Form::new(shape),
            Request::UnitVariant => Form::new(Shape::Nothing),
            Request::Anything => Form::new(OPAQUE),
            Request::Newtype => self.form_at(Step::Inner),
            Request::Option => {
                let inner = self.form_at(Step::Inner);
                Form { options: inner.options + 1, ..inner }
            }
            Request::Struct(_) if self.tagged_variants().is_some() => Form::new(ENUM_WITH_DATA),
            Request::Struct(members) => Form::new(self.struct_shape(members)),
            Request::Tuple(length) => Form::new(self.tuple_shape(length, inner_type)),
            Request::Enum(variants) => Form::new(self.enum_shape(variants)),
        };
        self.ancestors.pop();

        form.type_words.extend(type_words(outer_type).chain(type_words(inner_type)));
        form
    }

    fn struct_shape(&mut self, names: &'static [&'static str]) -> Shape {
        let mut members = Vec::new();
        for &name in names {
            let is_alias = matches!(self.ask(Step::Repeat(name)), Answer::Repeated(main) if main != name);
            if !is_alias {
                members.push((name.into(), self.form_at(Step::Member(name))));
            }
        }
        Shape::Struct(members)
    }

    fn tuple_shape(&mut self, length: usize, rust_type: &str) -> Shape {
        let is_array = rust_type.starts_with('[');
        if is_array && length > 0 {
            return Shape::Tuple(vec![self.form_at(Step::Element(0)); length]);
        }
        Shape::Tuple((0..length).map(|index| self.form_at(Step::Element(index))).collect())
    }

    fn enum_shape(&mut self, variants: &'static [&'static str]) -> Shape {
        let is_unit =
            |&name| matches!(self.ask(Step::Variant(name)), Answer::Asked { request: Request::UnitVariant, .. });
        if variants.iter().all(is_unit) { Shape::Text } else { ENUM_WITH_DATA }
    }
}
