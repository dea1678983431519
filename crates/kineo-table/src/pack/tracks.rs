//! The table of a track.

use std::io::Write;

use kineo::{Recorder, Schema, Time, Track};

use super::{Import, ignored};
use crate::columns::TRACK_COLUMNS;
use crate::entities::{Entities, GLOBAL_ID};
use crate::error::quoted;
use crate::infer::{Inference, key};
use crate::mapping::Mapping;
use crate::read::{Rows, Shapes};
use crate::survey::{self, LARGE_FRAME, Rhythm};
use crate::{Result, Table};

/// The track that a table fills: the one that its file is named after, or the only one.
pub(crate) fn track_of<'a>(table: &Table, schema: &'a Schema) -> Result<&'a Track> {
    match schema.tracks() {
        [only] => Ok(only),
        _ => schema
            .track(&table.stem)
            .map_err(|error| table.error(format_args!("a table fills the track that it is named after, but {error}"))),
    }
}

pub(crate) struct TrackTable {
    pub(crate) table: Table,
    /// A global track has no column of entities.
    pub(crate) entity: Option<usize>,
    pub(crate) track: String,
}

impl TrackTable {
    /// `declared` is the track that the table fills, unless that is to be inferred.
    pub(crate) fn new(mut table: Table, declared: Option<&Track>) -> Result<Self> {
        table.prepare(declared.map(|track| Shapes::of_track(track.fields())).unwrap_or_default())?;
        let entity = if declared.is_some_and(Track::is_global) {
            None
        } else {
            let advice = "name another with --entity, or give the track `global = true` in a --schema";
            Some(table.require(&table.dialect.entity, advice)?)
        };
        let name_of_file = if table.stem == "-" { "world" } else { &table.stem };
        let track = declared.map_or(name_of_file, Track::name).to_string();
        Ok(TrackTable { table, entity, track })
    }

    /// Notes the entities, and measures how they are sampled. If the track is not `declared`, also returns its TOML.
    pub(super) fn survey(
        &mut self,
        declared: Option<&Track>,
        entities: &mut Entities,
        warnings: &mut Vec<String>,
    ) -> Result<(Rhythm, String)> {
        // A missing column is better reported before a long read.
        let mapping = declared.map(|track| Mapping::new(&self.table, track.fields(), TRACK_COLUMNS)).transpose()?;
        let entity_fields = mapping.as_ref().map(Mapping::entity_columns).unwrap_or_default();
        let most_entities = self.table.dialect.limits.entities;
        let own_columns: Vec<_> = self.table.time_column.into_iter().chain(self.entity).collect();
        let blank = declared.is_none().then(|| Inference::new(&self.table, &own_columns));

        let start = || (Rhythm::new(declared.is_none_or(Track::is_sparse)), blank.clone(), false);
        let (rhythm, inference, _) =
            survey::in_order(&mut self.table, start, |(rhythm, inference, is_counted), table, row, numbers| {
                rhythm.add_row(row.time);
                entities.note_fields(table, row, &entity_fields);
                let Some(column) = self.entity else { return Ok(()) };

                rhythm.add_entity(entities.note(survey::entity(table, row, column)?));
                if rhythm.rows_in_frame > most_entities.min(LARGE_FRAME) && !*is_counted {
                    survey::check_frame_sizes(table, column, most_entities)?;
                    *is_counted = true;
                }
                if let Some(inference) = inference {
                    inference.add(row, numbers);
                }
                Ok(())
            })?;

        let Some(inference) = inference else { return Ok((rhythm, String::new())) };
        warnings.extend(inference.misfits(&self.table)?);
        let name = key(&self.track);
        let sparse = if rhythm.looks_sparse() { format!("[tracks.{name}]\nsparse = true\n") } else { String::new() };
        Ok((rhythm, format!("\n{sparse}[tracks.{name}.fields]\n{}", inference.fields(&self.table, true))))
    }
}

pub(super) struct TrackFeed<'a> {
    source: &'a TrackTable,
    rows: Rows<'a>,
    mapping: Mapping,
    pub(super) next: Option<Time>,
}

impl<'a> TrackFeed<'a> {
    pub(super) fn new(source: &'a TrackTable, schema: &Schema, warnings: &mut Vec<String>) -> Result<Self> {
        let TrackTable { table, entity, track } = source;
        let fields = schema.track(track)?.fields();
        let mapping = Mapping::new(table, fields, TRACK_COLUMNS)?;

        let is_unused =
            |&column: &usize| !mapping.uses(column) && ![*entity, table.time_column].contains(&Some(column));
        warnings.extend(ignored(table, (0..table.names.len()).filter(is_unused)));
        for field in mapping.absent_fields() {
            let name = quoted(fields[field].name());
            warnings.push(format!("{}: no line has {name}, so that field is always unknown", table.file));
        }

        let mut rows = table.rows(&mapping.numeric(table))?;
        Ok(TrackFeed { source, next: rows.next()?, rows, mapping })
    }

    /// Records the next row.
    pub(super) fn record(&mut self, import: &Import, recorder: &mut Recorder<impl Write>) -> Result<()> {
        let TrackTable { table, entity, track } = self.source;
        let (ref row, numbers) = self.rows.current();
        let id = entity.map_or(Ok(GLOBAL_ID), |column| import.id(table, row, column))?;
        let values = self.mapping.values(table, row, numbers, &import.entities)?;

        if let Err(error) = recorder.record_values(track, [(id, values)]) {
            // The values suit their fields, so the only one that can be refused is a repeated id.
            let cause = match (error, *entity) {
                (kineo::Error::Value { .. }, Some(column)) => {
                    format!("entity {} has two rows at {} s", quoted(row.cell(column)), row.time)
                }
                (kineo::Error::Value { .. }, None) => {
                    format!("there are two rows at {} s, but track `{track}` is global, and has only one", row.time)
                }
                (other, _) => other.to_string(),
            };
            return Err(table.cell_error(row, entity.or(table.time_column).unwrap_or_default(), cause));
        }
        self.next = self.rows.next()?;
        Ok(())
    }
}
