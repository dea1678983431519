//! Whether a dot in a field's name is a step of a path, which only the game's values can show.

use std::io::Write;
use std::sync::Arc;

use super::Recorder;
use crate::error::unknown;
use crate::schema::Fields;
use crate::schema::tree::{MOST_STEPS, can_split};
use crate::{Error, Field, Result, Schema};

impl<W: Write> Recorder<W> {
    /// Says which members lead to a field of a track or kind of event. Its name is `steps`, joined with dots.
    ///
    /// This is for bindings, which find the game's members themselves. It lets readers nest the value as the game did.
    /// [`record`](Self::record) needs no such call.
    ///
    /// # Errors
    /// [`Error::Usage`] if there is no such field, or a step short of the last is itself a field. [`Error::Limit`] if
    /// the file is full.
    pub fn set_path(&mut self, track_or_event: &str, steps: &[&str]) -> Result<()> {
        let schema = Arc::clone(&self.config.schema);
        let name = steps.join(".");
        let mut splits = Vec::new();
        for step in steps {
            splits.push(splits.last().map_or(0, |dot| dot + 1) + step.len());
        }
        splits.pop();

        let track = schema.tracks.position(track_or_event);
        let event = schema.events.position(track_or_event).map(|kind| schema.tracks.len() + kind);
        let sets = || schema.field_sets().enumerate().filter(|&(set, _)| [track, event].contains(&Some(set)));
        let stems = || sets().flat_map(|(_, fields)| fields.list.iter().map(Field::stem));
        if !stems().any(|stem| stem == name) {
            return Err(Error::Usage(format!("`{track_or_event}`: {}", unknown("field", &name, stems()))));
        }

        for (set, fields) in sets().filter(|(_, fields)| fields.list.iter().any(|field| field.stem() == name)) {
            if splits.len() >= MOST_STEPS || !splits.iter().all(|&dot| can_split(&fields.list, &name, dot)) {
                let cause = "it leads through another field, or has too many steps";
                return Err(Error::Usage(format!("`{track_or_event}`: `{name}` cannot be a path, because {cause}")));
            }
            let splits_of = |field: &Field| if field.stem() == name { &splits } else { &field.splits }.clone();
            let mut changed = fields.clone();
            changed.set_splits(fields.list.iter().map(splits_of));
            if changed != *fields {
                self.adopt_fields(set, changed, 0)?;
            }
        }
        Ok(())
    }

    /// Replaces a set of fields with the same ones under other paths, if the file then has room for `records` more.
    #[cold]
    pub(super) fn adopt_fields(&mut self, set: usize, fields: Fields, records: usize) -> Result<()> {
        let mut schema = Schema::clone(&self.config.schema);
        if let Some(old) = schema.field_set_mut(set) {
            *old = fields;
        }
        if let Some(file) = &mut self.outputs.file {
            file.write_structure(&schema, records)?;
        }
        self.config.schema = Arc::new(schema);
        Ok(())
    }
}
