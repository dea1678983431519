//! Tables into a recording.

mod events;
mod tracks;

use std::collections::BTreeMap;
use std::io::Write;

use kineo::{Config, Recorder, Time};

pub(crate) use tracks::{TrackTable, track_of};

use crate::entities::Entities;
use crate::error::quoted;
use crate::names::{NAMED_BY_LABELS, Names};
use crate::{Labels, Result, Table, origin, survey};
use events::{EventFeed, EventTable};
use tracks::TrackFeed;

/// Tables that have been surveyed, and are ready to record.
pub struct Import {
    /// What they will be recorded with. Codec, rates and the like may still be changed.
    pub config: Config,
    /// The TOML of the schema, if it was inferred.
    pub inferred: Option<String>,
    tracks: Vec<TrackTable>,
    events: Option<EventTable>,
    entities: Entities,
    labels: Labels,
    origin: Option<Time>,
    warnings: Vec<String>,
}

impl Import {
    /// Reads the tables once, to sort them if need be, measure their periods and, without a `config`, infer one.
    pub fn survey(tables: Vec<Table>, events: Option<Table>, config: Option<Config>) -> Result<Self> {
        Import::survey_with_labels(tables, events, config, Labels::default())
    }

    /// The same, for tables whose entities are to get these labels.
    pub fn survey_with_labels(
        tables: Vec<Table>,
        events: Option<Table>,
        config: Option<Config>,
        labels: Labels,
    ) -> Result<Self> {
        let schema = config.as_ref().map(Config::schema);
        let limits = tables.iter().chain(&events).next().map(|table| table.dialect.limits.clone()).unwrap_or_default();
        let mut entities = Entities::default();
        entities.unmet = labels.numbers();
        let mut warnings = Vec::new();
        let mut toml = String::new();

        let mut tracks = Vec::<TrackTable>::new();
        let mut rhythms = Vec::new();
        for table in tables {
            let declared = schema.map(|schema| track_of(&table, schema)).transpose()?;
            let mut source = TrackTable::new(table, declared)?;
            if declared.is_none() && tracks.iter().any(|other| other.track == source.track) {
                let cause = "another table has the same name; give --schema to put both in one track";
                return Err(source.table.error(cause));
            }
            let (rhythm, declaration) = source.survey(declared, &mut entities, &mut warnings)?;
            toml += &declaration;
            tracks.push(source);
            rhythms.push(rhythm);
        }
        let mut events = events.map(|table| EventTable::new(table, schema)).transpose()?;
        if let Some(events) = &mut events {
            toml += &events.survey(schema, &mut entities, &mut warnings)?;
        }

        warnings.extend(entities.adopt_mentioned());
        entities.assign();
        let all =
            tracks.iter_mut().map(|track| &mut track.table).chain(events.iter_mut().map(|events| &mut events.table));
        let origin = origin::settle(all.collect())?;

        let inferred = config.is_none().then(|| toml.trim_start().to_string());
        let most = [("tracks", limits.tracks), ("fields", limits.fields)]
            .map(|(name, most)| format!("{name} = {}\n", most.min(i64::MAX as u64)));
        let mut config = config.map_or_else(|| format!("{toml}\n[limits]\n{}", most.concat()).parse(), Ok)?;
        for (TrackTable { track, .. }, rhythm) in tracks.iter().zip(rhythms) {
            let period = rhythm.period(config.schema().track(track)?.is_sparse());
            config.set_update_interval(track, period)?;
        }
        warnings.extend(labels.warnings(&entities));
        Ok(Import { config, inferred, tracks, events, entities, labels, origin, warnings })
    }

    /// Reads the tables again, into a recorder that was made with [`config`](Self::config). Gives any warnings.
    pub fn record(&self, recorder: &mut Recorder<impl Write>) -> Result<Vec<String>> {
        self.label(recorder);
        self.origin.into_iter().for_each(|origin| origin::note(origin, recorder.metadata_mut()));
        // This reports a refused label, even if no tick follows.
        recorder.flush()?;
        let mut warnings = self.warnings.clone();
        let mut feeds = Vec::new();
        for source in &self.tracks {
            feeds.push(TrackFeed::new(source, self.config.schema(), &mut warnings)?);
        }
        let mut events = self.events.as_ref().map(EventFeed::new).transpose()?;

        while let Some(now) =
            feeds.iter().filter_map(|feed| feed.next).chain(events.as_ref().and_then(|feed| feed.next)).min()
        {
            recorder.tick(now)?;
            for feed in &mut feeds {
                while feed.next == Some(now) {
                    feed.record(self, recorder)?;
                }
            }
            while let Some(feed) = events.as_mut().filter(|feed| feed.next == Some(now)) {
                feed.record(self, recorder)?;
            }
        }

        warnings.extend(events.and_then(EventFeed::into_warning));
        if recorder.unknown_values() > 0 {
            warnings.push(format!(
                "{} values are not finite or out of range, and are recorded as unknown",
                recorder.unknown_values()
            ));
        }
        Ok(warnings)
    }

    /// Gives the entities their names in the tables, and then their labels.
    fn label(&self, recorder: &mut Recorder<impl Write>) {
        let mut names: BTreeMap<_, _> = self.entities.names().collect();
        let has_names = !names.is_empty();
        if has_names {
            recorder.metadata_mut().set(NAMED_BY_LABELS.0, NAMED_BY_LABELS.1);
        }
        for (id, entity, person) in self.labels.matching(&self.entities) {
            let name = person.name_or(None, entity);
            let table_name = names.remove(&id).unwrap_or(Names::NUMBERED);
            if has_names && table_name != name {
                recorder.label(id, table_name, None);
            }
            recorder.label(id, name, person.account.as_deref());
        }
        for (id, name) in names {
            recorder.label(id, name, None);
        }
    }

    fn id(&self, table: &Table, row: &crate::read::Row, column: usize) -> Result<u64> {
        let id = self.entities.id(survey::entity(table, row, column)?);
        id.ok_or_else(|| table.cell_error(row, column, "the table changed while it was being read"))
    }
}

fn ignored(table: &Table, columns: impl Iterator<Item = usize>) -> Option<String> {
    let names: Vec<_> =
        columns.filter(|&column| !table.names[column].is_empty()).map(|column| quoted(&table.names[column])).collect();
    (!names.is_empty())
        .then(|| format!("{}: ignoring columns that are not in the schema: {}", table.file, names.join(", ")))
}
