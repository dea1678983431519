//! A table of `entity,name,account`, which says who each entity is.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use kineo::Replay;

use crate::entities::{Entities, Names, number};
use crate::error::{over_limit, quoted};
use crate::read::Row;
use crate::read::cell::is_unknown;
use crate::{Dialect, Result, Table, survey};

const ADVICE: &str = "a table of labels has `entity,name,account`";

/// What a row says of an entity.
#[derive(Debug, Clone, PartialEq)]
struct Person {
    name: String,
    account: Option<String>,
}

/// A label to give.
pub(crate) struct NewLabel<'a> {
    pub(crate) id: u64,
    pub(crate) name: &'a str,
    pub(crate) account: Option<&'a str>,
}

/// The rows of a table of labels.
#[derive(Debug, Default)]
pub struct Labels {
    file: String,
    /// By the entity's name in a table, or its id in decimal.
    people: BTreeMap<String, Person>,
}

impl Labels {
    /// Reads the table at `path`. Its entity column is called as in `dialect`, or else `entity`.
    pub fn read(path: &Path, dialect: &Dialect) -> Result<Self> {
        let table = Table::open_timeless(path, dialect, "name")?;
        let entity_column = match table.column(&dialect.entity)? {
            Some(column) => column,
            None => table.require("entity", ADVICE)?,
        };
        let name_column = table.require("name", ADVICE)?;
        let account_column = table.column("account")?;

        let mut people = BTreeMap::new();
        let mut bytes = 0;
        let mut rows = table.rows(&[])?;
        while rows.next()?.is_some() {
            let (row, _) = rows.current();
            let entity = plain(survey::entity(&table, &row, entity_column)?);
            let name = table.text(&row, name_column).to_string();
            let account = account_column.map(|column| account(&table, &row, column)).transpose()?.flatten();

            bytes += entity.len() + name.len() + account.as_ref().map_or(0, String::len);
            if bytes as u64 > dialect.limits.note_bytes {
                return Err(table.error(over_limit("its text", "note_bytes", dialect.limits.note_bytes)));
            }
            let person = Person { name, account };
            if people.get(&entity).is_some_and(|earlier| *earlier != person) {
                let cause = format!("entity {} has another label above; keep one of the rows", quoted(&entity));
                return Err(table.cell_error(&row, entity_column, cause));
            }
            people.insert(entity, person);
        }
        people.retain(|_, person| !person.name.is_empty() || person.account.is_some());
        Ok(Labels { file: table.file.clone(), people })
    }

    /// Labels the entities of a replay that is about to be written. Returns any warning.
    pub fn apply(&self, replay: &mut Replay) -> Result<Option<String>> {
        let entities = Entities::of(replay);
        let has_table_names = Names::are_in(replay);
        let mut unmet = BTreeSet::new();
        for label in self.resolve(&entities) {
            if has_table_names && replay.label(label.id).is_none() {
                replay.set_label(label.id, Names::NUMBERED, None);
            }
            replay.set_label(label.id, label.name, label.account);
            unmet.insert(label.id);
        }
        remove_those_in(replay, &mut unmet)?;
        Ok(self.warning(&entities, &unmet))
    }

    /// The labels of the entities that have an id. One without a name keeps its name in the table, or its account.
    pub(crate) fn resolve<'a>(&'a self, entities: &'a Entities) -> impl Iterator<Item = NewLabel<'a>> {
        self.people.iter().filter_map(|(entity, person)| {
            let account = person.account.as_deref();
            let name = match person.name.as_str() {
                "" if number(entity).is_none() => entity,
                "" => account?,
                name => name,
            };
            Some(NewLabel { id: entities.id(entity)?, name, account })
        })
    }

    /// Names the rows that matched nothing: entities without an id, and those whose ids are `unmet`.
    pub(crate) fn warning(&self, entities: &Entities, unmet: &BTreeSet<u64>) -> Option<String> {
        let mut strays = self.people.keys().filter(|entity| entities.id(entity).is_none_or(|id| unmet.contains(&id)));
        let first = quoted(strays.next()?);
        let others = match strays.count() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        Some(format!("{}: no row or event has the entity {first}{others}", self.file))
    }
}

/// A cell, with a whole number in its one usual spelling.
fn plain(cell: &str) -> String {
    number(cell).map_or_else(|| cell.to_string(), |number| number.to_string())
}

fn account(table: &Table, row: &Row<'_>, column: usize) -> Result<Option<String>> {
    let cell = table.text(row, column).trim_ascii();
    let is_rounded = cell.to_ascii_lowercase().contains("e+") && cell.replace(',', ".").parse::<f64>().is_ok();
    if is_rounded {
        let cause = format!("{} is an account that has been rounded; save the column as text", quoted(cell));
        return Err(table.cell_error(row, column, cause));
    }
    Ok((!is_unknown(cell)).then(|| plain(cell)))
}

/// Removes the ids that are in a frame or an event.
fn remove_those_in(replay: &Replay, ids: &mut BTreeSet<u64>) -> Result<()> {
    for track in replay.schema().tracks() {
        let mut frames = replay.frames(track.name())?.flatten();
        while !ids.is_empty()
            && let Some(frame) = frames.next()
        {
            for sample in frame.samples() {
                ids.remove(&sample.id());
            }
        }
    }
    if !ids.is_empty() {
        for event in replay.events().flatten() {
            event.entities().iter().for_each(|id| _ = ids.remove(id));
        }
    }
    Ok(())
}
