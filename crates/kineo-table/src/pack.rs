//! Tables into a recording.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Write;

use kineo::{Config, Recorder, Schema, Time};

use crate::columns::{EVENT_COLUMNS, Mapping, TRACK_COLUMNS, other_column};
use crate::entities::{Entities, NAMED_BY_LABELS, Names};
use crate::error::{over_limit, quoted};
use crate::infer::{Inference, key};
use crate::read::Rows;
use crate::survey::{self, LARGE_FRAME, Rhythm};
use crate::{Labels, Result, Table, origin};

/// The track that a table fills: the one that its file is named after, or the only one.
pub(crate) fn track_of<'a>(table: &Table, schema: &'a Schema) -> Result<&'a kineo::Track> {
    match schema.tracks() {
        [only] => Ok(only),
        _ => schema
            .track(&table.stem)
            .map_err(|error| table.error(format_args!("a table fills the track that it is named after, but {error}"))),
    }
}

pub(crate) fn entity_column(table: &Table) -> Result<usize> {
    table.require(&table.dialect.entity, "name another with --entity")
}

struct TrackTable {
    table: Table,
    entity: usize,
    track: String,
}

struct EventTable {
    table: Table,
    kind: usize,
    /// `entity`, `other`, `other2` and so on.
    entities: Vec<Option<usize>>,
}

impl EventTable {
    fn new(table: Table) -> Result<Self> {
        let kind = table.require("kind", "an event table has `time,kind,entity,other`")?;
        let mut entities = vec![table.column(&table.dialect.entity)?.or(table.column("entity")?)];
        while let Some(column) = table.column(&other_column(entities.len()))? {
            entities.push(Some(column));
        }
        Ok(EventTable { table, kind, entities })
    }

    fn own_columns(&self) -> Vec<usize> {
        self.entities.iter().flatten().copied().chain(self.table.time_column).chain([self.kind]).collect()
    }

    /// Notes the entities. Gives the TOML that declares the kinds which have fields, if asked to `infer`.
    fn survey(&mut self, entities: &mut Entities, infer: bool, warnings: &mut Vec<String>) -> Result<String> {
        let (own, most) = (self.own_columns(), self.table.dialect.limits.tracks);
        let blank = Inference::new(&self.table, &own);
        let kinds =
            survey::in_order(&mut self.table, BTreeMap::<String, Inference>::new, |kinds, table, row, numbers| {
                let named = self.entities.iter().flatten().map(|&column| table.text(row, column).trim_ascii());
                for cell in named {
                    if !entities.is_nobody(cell) {
                        entities.note(cell);
                    }
                }
                match table.text(row, self.kind) {
                    "" => return Err(table.cell_error(row, self.kind, "every event needs a kind")),
                    kind if infer
                        && (0..table.names.len()).any(|at| !row.cell(at).is_empty() && !own.contains(&at)) =>
                    {
                        kinds.entry(kind.into()).or_insert_with(|| blank.clone()).add(row, numbers);
                    }
                    _ => {}
                }
                match kinds.len() as u64 > most {
                    true => Err(table.cell_error(
                        row,
                        self.kind,
                        over_limit("the number of kinds with fields", "tracks", most),
                    )),
                    false => Ok(()),
                }
            })?;
        for inference in kinds.values() {
            warnings.extend(inference.misfits(&self.table)?);
        }
        let declared = kinds.iter().map(|(kind, inference)| (kind, inference.fields(&self.table, false)));
        Ok(declared
            .filter(|(_, fields)| !fields.is_empty())
            .map(|(kind, fields)| format!("\n[events.{}.fields]\n{fields}", key(kind)))
            .collect())
    }
}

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
        let (mut entities, mut tracks, mut rhythms, mut toml) =
            (Entities::default(), Vec::<TrackTable>::new(), Vec::new(), String::new());
        entities.unmet = labels.numbers();
        let (limits, mut warnings) = (
            tables.iter().chain(&events).next().map(|table| table.dialect.limits.clone()).unwrap_or_default(),
            Vec::new(),
        );
        for mut table in tables {
            let entity = entity_column(&table)?;
            let declared = config.as_ref().map(|config| track_of(&table, config.schema())).transpose()?;
            // A missing column is better reported before a long read.
            declared.map(|track| Mapping::new(&table, track.fields(), TRACK_COLUMNS)).transpose()?;
            let track =
                declared.map_or(if table.stem == "-" { "world" } else { &table.stem }, kineo::Track::name).to_string();
            if declared.is_none() && tracks.iter().any(|other| other.track == track) {
                return Err(table.error("another table has the same name; give --schema to put both in one track"));
            }

            let own_columns: Vec<_> = table.time_column.into_iter().chain([entity]).collect();
            let blank = declared.is_none().then(|| Inference::new(&table, &own_columns));
            let start = || (Rhythm::new(declared.is_none_or(kineo::Track::is_sparse)), blank.clone(), false);
            let (rhythm, inference, _) =
                survey::in_order(&mut table, start, |(rhythm, inference, counted), table, row, numbers| {
                    rhythm.add(row.time, survey::entity(table, row, entity)?, &mut entities);
                    if rhythm.rows_in_frame > limits.entities.min(LARGE_FRAME) && !*counted {
                        survey::check_frame_sizes(table, entity, limits.entities)?;
                        *counted = true;
                    }
                    inference.iter_mut().for_each(|inference| inference.add(row, numbers));
                    Ok(())
                })?;
            if let Some(inference) = inference {
                warnings.extend(inference.misfits(&table)?);
                let sparse = if rhythm.looks_sparse() {
                    format!("[tracks.{}]\nsparse = true\n", key(&track))
                } else {
                    String::new()
                };
                toml += &format!("\n{sparse}[tracks.{}.fields]\n{}", key(&track), inference.fields(&table, true));
            }
            tracks.push(TrackTable { table, entity, track });
            rhythms.push(rhythm);
        }
        let mut events = events.map(EventTable::new).transpose()?;
        if let Some(events) = &mut events {
            toml += &events.survey(&mut entities, config.is_none(), &mut warnings)?;
        }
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
            let TrackTable { table, entity, track } = source;
            let mapping = Mapping::new(table, self.config.schema().track(track)?.fields(), TRACK_COLUMNS)?;
            let unused =
                |&column: &usize| !mapping.uses(column) && column != *entity && Some(column) != table.time_column;
            warnings.extend(ignored(table, (0..table.names.len()).filter(unused)));
            let mut rows = table.rows(&mapping.numeric(table))?;
            feeds.push((rows.next()?, source, rows, mapping));
        }
        let mut events = self.events.as_ref().map(EventFeed::new).transpose()?;

        while let Some(now) =
            feeds.iter().filter_map(|feed| feed.0).chain(events.as_ref().and_then(|feed| feed.next)).min()
        {
            recorder.tick(now)?;
            for (next, TrackTable { table, entity, track }, rows, mapping) in &mut feeds {
                while *next == Some(now) {
                    let (ref row, numbers) = rows.current();
                    let id = self.id(table, row, *entity)?;
                    recorder.record_values(track, [(id, mapping.values(table, row, numbers)?)]).map_err(|error| {
                        match error {
                            kineo::Error::Value { .. } => table.cell_error(
                                row,
                                *entity,
                                format_args!("entity {} has two rows at {now} s", quoted(row.cell(*entity))),
                            ),
                            other => table.cell_error(row, *entity, other),
                        }
                    })?;
                    *next = rows.next()?;
                }
            }
            while let Some(feed) = events.as_mut().filter(|feed| feed.next == Some(now)) {
                feed.record(self, recorder)?;
            }
        }

        warnings.extend(events.and_then(|feed| ignored(&feed.source.table, feed.ignored.into_iter())));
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

struct EventFeed<'a> {
    source: &'a EventTable,
    rows: Rows<'a>,
    next: Option<Time>,
    /// For each declared kind so far, and for all others as one, its columns and those that it has no use for.
    mappings: HashMap<String, (Mapping, Vec<usize>)>,
    /// Columns that held something which was not recorded.
    ignored: BTreeSet<usize>,
}

impl<'a> EventFeed<'a> {
    fn new(source: &'a EventTable) -> Result<Self> {
        let mut rows = source.table.rows(&[])?;
        Ok(EventFeed { source, next: rows.next()?, rows, mappings: HashMap::new(), ignored: BTreeSet::new() })
    }

    fn record(&mut self, import: &Import, recorder: &mut Recorder<impl Write>) -> Result<()> {
        let (EventTable { table, kind: kind_column, entities }, (ref row, numbers)) =
            (self.source, self.rows.current());
        let kind = table.text(row, *kind_column);
        let declared = import.config.schema().event(kind);
        let (mapping, unused) = match self.mappings.entry(declared.map_or("", kineo::EventKind::name).into()) {
            std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
            std::collections::hash_map::Entry::Vacant(new) => {
                let fields = declared.map_or(&[][..], kineo::EventKind::fields);
                let (mapping, own) = (Mapping::new(table, fields, EVENT_COLUMNS)?, self.source.own_columns());
                let unused =
                    (0..table.names.len()).filter(|column| !mapping.uses(*column) && !own.contains(column)).collect();
                new.insert((mapping, unused))
            }
        };
        self.ignored.extend(unused.iter().filter(|&&column| !row.cell(column).is_empty()));

        let id = |column: &Option<usize>| {
            let is_given = |&column: &usize| !import.entities.is_nobody(table.text(row, column).trim_ascii());
            column.filter(is_given).map(|column| import.id(table, row, column))
        };
        let (first, others) =
            (id(&entities[0]).transpose()?, entities[1..].iter().filter_map(id).collect::<Result<Vec<_>>>()?);
        let logged = recorder.event_values(row.time, kind, (first, &others), &mapping.values(table, row, numbers)?);
        logged.map_err(|error| table.cell_error(row, *kind_column, error))?;
        self.next = self.rows.next()?;
        Ok(())
    }
}
