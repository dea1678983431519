//! Which columns hold which field, and their cells as values.

use kineo::{Field, Kind, Value};

use crate::Result;
use crate::error::quoted;
use crate::read::{Numbers, Row, Table, cell};

pub(crate) const AXES: [&str; 4] = ["x", "y", "z", "w"];
/// The columns that every table of each sort starts with.
pub(crate) const TRACK_COLUMNS: &[&str] = &["time", "entity"];
pub(crate) const EVENT_COLUMNS: &[&str] = &["time", "kind", "entity", "other"];

/// The column of an event's entity at `position`, from 1: `other`, `other2`, `other3`.
pub(crate) fn other_column(position: usize) -> String {
    if position == 1 { "other".into() } else { format!("other{position}") }
}

/// A field's columns as they are written: its own `columns`, or else its name, with `_x` and so on for a vector.
pub(crate) fn names(field: &Field, reserved: &[&str]) -> Vec<String> {
    match field.kind().components() {
        _ if !field.columns().is_empty() => field.columns().to_vec(),
        0 | 1 if reserved.contains(&field.name()) => vec![format!("field_{}", field.name())],
        0 | 1 => vec![field.name().into()],
        _ => with_axes(field, &format!("{}_", field.name())),
    }
}

fn with_axes(field: &Field, prefix: &str) -> Vec<String> {
    AXES[..field.kind().components()].iter().map(|axis| format!("{prefix}{axis}")).collect()
}

/// The ways that a table may name a field's columns, best first.
fn spellings(field: &Field, reserved: &[&str]) -> Vec<Vec<String>> {
    let name = field.name();
    let short = match (name, field.kind()) {
        ("position", Kind::Vec2 | Kind::Vec3) => Some(String::new()),
        ("rotation", Kind::Rotation) => Some("q".into()),
        _ => None,
    };
    let prefixes =
        [format!("{name}_"), format!("{name}.")].into_iter().chain(short.filter(|_| field.columns().is_empty()));
    let vectors = prefixes.filter(|_| field.kind().components() > 1).map(|prefix| with_axes(field, &prefix));
    [names(field, reserved)].into_iter().chain(vectors).collect()
}

/// Other crates cannot match [`Kind`] exhaustively, so this is how the compiler asks for a new one here.
const _: () = {
    let mut index = 0;
    while index < Kind::ALL.len() {
        let kind = Kind::ALL[index];
        let is_numbers = kind.components() > 0 && kind.components() <= AXES.len();
        let has_its_own_case =
            matches!(kind, Kind::Text | Kind::Bytes | Kind::Bool | Kind::Int | Kind::Entity | Kind::Any);
        assert!(is_numbers || has_its_own_case, "`Mapping::values` must read the new kind, and `write/` must print it");
        index += 1;
    }
};

/// The columns of each field of a track or kind of event.
pub(crate) struct Mapping {
    fields: Vec<(Kind, Vec<usize>)>,
    /// Where `bytes` cells are decoded to.
    blobs: Vec<Vec<u8>>,
}

impl Mapping {
    pub(crate) fn new(table: &Table, fields: &[Field], reserved: &[&str]) -> Result<Self> {
        let mut mapped = Vec::new();
        'fields: for field in fields {
            let mut missing = None;
            for spelling in spellings(field, reserved) {
                let columns = spelling.iter().map(|name| table.column(name)).collect::<Result<Vec<_>>>()?;
                match columns.iter().position(Option::is_none) {
                    Some(at) => missing = missing.or(Some(spelling[at].clone())),
                    None => {
                        mapped.push((field.kind(), columns.into_iter().flatten().collect()));
                        continue 'fields;
                    }
                }
            }
            let advice = format!("field `{}` needs it, unless its `columns` in the schema name others", field.name());
            return Err(table.missing_column(&missing.unwrap_or_default(), &advice));
        }
        Ok(Mapping { blobs: vec![Vec::new(); mapped.len()], fields: mapped })
    }

    pub(crate) fn uses(&self, column: usize) -> bool {
        self.fields.iter().any(|(_, columns)| columns.contains(&column))
    }

    /// For each of a table's columns, whether it holds floats.
    pub(crate) fn numeric(&self, table: &Table) -> Vec<bool> {
        let holds_floats =
            |column| self.fields.iter().any(|(kind, columns)| kind.components() > 0 && columns.contains(&column));
        (0..table.names.len()).map(holds_floats).collect()
    }

    /// The value of each field in `row`.
    pub(crate) fn values<'a>(
        &'a mut self,
        table: &Table,
        row: &Row<'a>,
        numbers: &mut Numbers,
    ) -> Result<Vec<Value<'a>>> {
        let mut values = Vec::with_capacity(self.fields.len());
        for ((kind, columns), blob) in self.fields.iter().zip(&mut self.blobs) {
            let (first, cell) = (columns[0], row.cell(columns[0]));
            let wrong = |what: &str| table.cell_error(row, first, format_args!("{} is not {what}", quoted(cell)));
            let mut float = |at: usize| match row.parsed(columns[at]) {
                Some(number) => Ok(number),
                None => numbers.float(row.cell(columns[at])).map_err(|cause| table.cell_error(row, columns[at], cause)),
            };
            values.push(match kind {
                Kind::Text => Value::Text(table.text(row, first)),
                Kind::Bytes => {
                    *blob = hex::decode(cell).map_err(|_| wrong("bytes in hexadecimal"))?;
                    Value::Bytes(blob)
                }
                _ if cell.is_empty() && columns.iter().all(|&column| row.cell(column).is_empty()) => Value::Unknown,
                Kind::Any => Value::Any(table.text(row, first)),
                Kind::Entity => Value::Entity(cell.parse().map_err(|_| wrong("an entity's id"))?),
                Kind::Bool => match cell::flag(cell) {
                    Some(flag) => Value::Bool(flag),
                    None if cell::is_unknown(cell) => Value::Unknown,
                    None => return Err(wrong("true, false, 1 or 0")),
                },
                Kind::Int => match cell.parse() {
                    Ok(number) => Value::Int(number),
                    Err(_) => match float(0)? {
                        number if number.fract().abs() > 0.0 => {
                            return Err(wrong("a whole number, as an `int` field needs"));
                        }
                        // An `f64` this large may not be the number that was written.
                        number if number.abs() > (1_u64 << 53) as f64 => Value::Float(f64::INFINITY),
                        number => Value::Float(number),
                    },
                },
                _ => {
                    let mut components = [0.0; AXES.len()];
                    let components = &mut components[..columns.len()];
                    for (axis, component) in components.iter_mut().enumerate() {
                        *component = float(axis)?;
                    }
                    kind.value_of(components).unwrap_or(Value::Unknown)
                }
            });
        }
        Ok(values)
    }
}
