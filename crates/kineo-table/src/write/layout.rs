//! Which part of which field each column holds.

use std::collections::HashMap;
use std::ops::Range;

use kineo::Field;

use super::Format;
use crate::columns::{self, Declared};

/// What a cell holds. Fields are given by their positions.
#[derive(Debug, Clone)]
pub(super) enum Part {
    /// One number of a vector, or the whole of any other value.
    Component { field: usize, component: usize },
    /// The elements of a list, as an array of JSON.
    List(Range<usize>),
}

/// Returns the name and the content of each column of `fields`.
pub(super) fn columns(fields: &[Field], reserved: &[&str], format: Format) -> Vec<(String, Part)> {
    let mut columns = Vec::new();
    for declared in Declared::among(fields) {
        let has_usual_names = !columns::has_own_names(declared.first) && !reserved.contains(&declared.name);
        if format == Format::JsonLines && declared.count().is_some() && has_usual_names {
            columns.push((declared.name.into(), Part::List(declared.positions)));
            continue;
        }
        for field in declared.positions {
            for (component, name) in columns::names(&fields[field], reserved).into_iter().enumerate() {
                columns.push((name, Part::Component { field, component }));
            }
        }
    }
    columns
}

/// The columns of the fields of every kind of event. Kinds share the columns that have the same name.
pub(super) struct EventColumns<'a> {
    pub(super) names: Vec<String>,
    /// For each kind, what it has in each of its columns.
    parts: HashMap<&'a str, HashMap<usize, Part>>,
}

impl<'a> EventColumns<'a> {
    pub(super) fn new(kinds: &'a [kineo::EventKind], format: Format) -> Self {
        let mut names = Vec::new();
        let mut positions = HashMap::new();
        let mut parts = HashMap::new();
        for kind in kinds {
            let mut own_parts = HashMap::new();
            for (name, part) in columns(kind.fields(), columns::EVENT_COLUMNS, format) {
                let column = *positions.entry(name.clone()).or_insert(names.len());
                if column == names.len() {
                    names.push(name);
                }
                own_parts.insert(column, part);
            }
            parts.entry(kind.name()).or_insert(own_parts);
        }
        EventColumns { names, parts }
    }

    /// Returns what an event of this kind has in each column.
    pub(super) fn of_kind(&self, kind: &str) -> impl Iterator<Item = Option<&Part>> {
        let parts = self.parts.get(kind);
        (0..self.names.len()).map(move |column| parts?.get(&column))
    }
}
