//! The fields that a table's columns make, as TOML.

use std::f64::consts::TAU;
use std::fmt::Write;

use kineo::Kind;
use serde_json::Value as Json;

use super::seen::Seen;
use super::{Inference, Together};
use crate::columns::EVENT_COLUMNS;
use crate::declaration::Declaration;
use crate::error::quoted;
use crate::guess::angles::{self, Angle, Candidate, Unit};
use crate::guess::up::Spread;
use crate::guess::vectors::{self, Group, Place};
use crate::{Table, toml};

const ROTATION_TOLERANCE: f64 = 0.01;
/// A turn of radians is no whole number of decimal steps, so they get a finer grid.
const LEAST_DECIMALS_OF_RADIANS: i32 = 4;

/// Returns each field that a table declares and still has all the columns of, with its settings and those columns.
pub(super) fn declared<'a>(
    table: &'a Table,
    own_columns: &'a [usize],
) -> impl Iterator<Item = (&'a String, &'a Json, Vec<usize>)> {
    table.declaration.fields.iter().filter_map(|(name, settings)| {
        let find =
            |name: &str| table.names.iter().position(|own| own == name).filter(|column| !own_columns.contains(column));
        let columns: Vec<_> = Declaration::columns_of(settings).map(find).collect::<Option<_>>()?;
        (!columns.is_empty()).then_some((name, settings, columns))
    })
}

/// What has been inferred.
#[derive(Default)]
pub(crate) struct Fields {
    /// One line for each field.
    pub(crate) toml: String,
    /// What the user may not expect.
    pub(crate) findings: Vec<String>,
    /// How the position varies, if it has three numbers.
    pub(crate) position: Option<[Spread; 3]>,
}

/// A vector or a rotation.
struct Vector<'a> {
    group: &'a Group,
    columns: &'a [usize],
    /// Whether it has all the columns of a plain group, and a tidy length if it is a rotation.
    is_obvious: bool,
}

impl Vector<'_> {
    fn is_rotation(&self) -> bool {
        self.columns.len() == 4
    }

    fn place(&self) -> Place {
        if self.is_rotation() { Place::Never } else { self.group.place() }
    }
}

struct Field {
    name: String,
    columns: Vec<usize>,
    settings: String,
}

impl Inference {
    /// Returns the columns of the `entity` fields that a table declares.
    pub(crate) fn entity_columns(table: &Table) -> Vec<usize> {
        let own_columns = table.own_columns();
        let entity_fields = declared(table, &own_columns).filter(|(_, settings, _)| settings["kind"] == "entity");
        entity_fields.flat_map(|(_, _, columns)| columns).collect()
    }

    /// The fields of a track have roles, and there is one even for a column that is always empty.
    pub(crate) fn fields(&self, table: &Table, own_columns: &[usize], is_track: bool) -> Fields {
        let mut inferred = Fields::default();
        let mut fields = Vec::new();
        let mut names = Vec::new();
        let mut lines = Vec::new();
        for (name, settings, columns) in declared(table, own_columns) {
            lines.push((columns[0], format!("{} = {}", toml::key(name), toml::value(settings))));
            names.push(name.clone());
        }
        let has_roles = is_track && lines.is_empty();
        if !lines.is_empty() {
            inferred.findings.push("its fields and their tolerances are those that it was unpacked with".into());
        }

        let (vectors, eulers) = self.vectors(table);
        let position =
            vectors.iter().rev().filter(|vector| vector.place() > Place::Never).max_by_key(|vector| vector.place());
        for vector in &vectors {
            let mut field = self.vector_field(vector);
            if let Some(role) = role_of(vector, &vectors, position).filter(|_| has_roles) {
                _ = write!(field.settings, ", role = \"{role}\"");
            }
            fields.push(field);
        }
        if let Some(position) = position.filter(|_| has_roles) {
            inferred.position =
                <[usize; 3]>::try_from(position.columns).ok().map(|all| all.map(|column| self.spreads[column]));
            if !position.is_obvious || position.place() < Place::Certain {
                inferred.findings.push(format!("the position is in {}", listed(table, position.columns)));
            }
        } else if has_roles {
            let ragged = self.groups.iter().find(|it| it.is_ragged[2] && it.group.place() >= Place::Likely);
            let finding = |it: &Together| {
                format!(
                    "there is no position, since some rows have only one of {}",
                    listed(table, &it.group.columns[..2])
                )
            };
            inferred.findings.extend(ragged.map(finding));
        }

        let is_free = |&column: &usize| !fields.iter().any(|field: &Field| field.columns.contains(&column));
        let is_wanted = |column: &usize| self.seen[*column].is_some_and(|seen| seen.filled || is_track);
        let scalars: Vec<_> = (0..self.seen.len()).filter(is_free).filter(is_wanted).collect();
        fields.extend(self.scalar_fields(table, &scalars, &eulers, has_roles, &mut inferred.findings));

        fields.sort_by_key(|field| field.columns.iter().min().copied());
        for Field { mut name, columns, settings } in fields {
            while names.contains(&name) || columns.len() > 1 && table.names.contains(&name) {
                name.push('_');
            }
            let headers: Vec<_> = columns.iter().map(|&column| toml::string(&table.names[column])).collect();
            let is_plain = headers == [toml::string(&name)] && !EVENT_COLUMNS.contains(&name.as_str());
            let mapping = if is_plain { String::new() } else { format!(", columns = [{}]", headers.join(", ")) };
            let first = columns.into_iter().min().unwrap_or_default();
            lines.push((first, format!("{} = {{ kind = {settings}{mapping} }}", toml::key(&name))));
            names.push(name);
        }
        lines.sort();
        inferred.toml = lines.into_iter().map(|(_, line)| line + "\n").collect();
        inferred
    }

    fn seen_in(&self, columns: &[usize]) -> Seen {
        columns.iter().filter_map(|&column| self.seen[column]).reduce(Seen::merge).unwrap_or(Seen::NOTHING)
    }

    /// Returns the vectors, and the columns of any that turn out to be Euler angles.
    fn vectors(&self, table: &Table) -> (Vec<Vector<'_>>, Vec<usize>) {
        let mut eulers = Vec::new();
        let mut candidates = Vec::new();
        for vector in self.groups.iter().filter_map(|together| self.longest_vector(together)) {
            let as_angles: Vec<_> = vector.columns.iter().map(|&column| self.candidate(table, column, true)).collect();
            let wraps = as_angles.iter().any(|column| column.wrapping_unit().is_some());
            let could_be_euler = vector.group.is_named_euler() || wraps && vector.group.is_named_rotation();
            if !vector.is_rotation()
                && could_be_euler
                && (wraps || angles::find(&as_angles).iter().all(Option::is_some))
            {
                eulers.extend(vector.columns);
            } else {
                candidates.push(vector);
            }
        }

        let best_place =
            |is_obvious: bool| candidates.iter().filter(|it| it.is_obvious == is_obvious).map(Vector::place).max();
        let needs_others = best_place(false) > best_place(true).max(Some(Place::Never));
        candidates.retain(|vector| vector.is_obvious || vector.is_rotation() || needs_others);
        let mut vectors = Vec::<Vector>::new();
        for vector in candidates {
            if !vectors.iter().any(|other| other.columns.iter().any(|column| vector.columns.contains(column))) {
                vectors.push(vector);
            }
        }
        vectors.sort_by_key(|vector| vector.columns.iter().min().copied());
        (vectors, eulers)
    }

    /// A group whose z or w does not fit may still make a shorter vector.
    fn longest_vector<'a>(&self, Together { group, stray, is_ragged }: &'a Together) -> Option<Vector<'a>> {
        (2..=group.columns.len()).rev().find_map(|length| {
            let columns = &group.columns[..length];
            let seen = self.seen_in(columns);
            let is_whole = length == group.columns.len();
            let fits = match length {
                4 => stray.is_some_and(|stray| vectors::is_rotation(group, stray, seen.decimals)),
                _ => is_whole || group.place() >= Place::Likely && !group.is_named_rotation(),
            };
            let is_tidy = length < 4 || stray.is_some_and(|stray| stray < vectors::USUAL_STRAY);
            let vector = Vector { group, columns, is_obvious: group.is_plain && is_whole && is_tidy };
            (fits && seen.all_numbers && seen.filled && !is_ragged[length]).then_some(vector)
        })
    }

    fn vector_field(&self, vector: &Vector<'_>) -> Field {
        let seen = self.seen_in(vector.columns);
        let settings = match vector.columns.len() {
            4 => format!("\"rotation\", tolerance = {ROTATION_TOLERANCE}"),
            count => format!("\"vec{count}\", tolerance = {}", seen.tolerance(seen.extent())),
        };
        Field { name: vector.group.field_name(vector.is_rotation()).into(), columns: vector.columns.to_vec(), settings }
    }

    fn candidate<'a>(&self, table: &'a Table, column: usize, is_euler: bool) -> Candidate<'a> {
        let seen = self.seen_in(&[column]);
        let name = &table.names[column];
        Candidate {
            name,
            least: seen.least,
            most: seen.most,
            is_whole: seen.all_ints,
            wraps: self.wraps[column],
            is_euler,
        }
    }

    fn scalar_fields(
        &self,
        table: &Table,
        columns: &[usize],
        eulers: &[usize],
        has_roles: bool,
        findings: &mut Vec<String>,
    ) -> Vec<Field> {
        let is_numeric = |&column: &usize| self.seen[column].is_some_and(|seen| seen.filled && seen.all_numbers);
        let numeric: Vec<_> = columns.iter().copied().filter(is_numeric).collect();
        let candidates: Vec<_> =
            numeric.iter().map(|column| self.candidate(table, *column, eulers.contains(column))).collect();
        let found = numeric.iter().copied().zip(angles::find(&candidates));
        let angles: Vec<(usize, Angle)> = found.filter_map(|(column, angle)| Some((column, angle?))).collect();
        for (unit, name) in [(Unit::Degrees, "degrees"), (Unit::Radians, "radians")] {
            let in_unit: Vec<_> =
                angles.iter().filter(|(_, angle)| angle.0 == unit).map(|&(column, _)| column).collect();
            if !in_unit.is_empty() {
                findings.push(format!("the angles in {} are in {name}", listed(table, &in_unit)));
            }
        }

        // A field that is called just that has the role already.
        let with_role = |role: &'static str| {
            let has_word = |&&(column, _): &&(usize, Angle)| angles::is_own(&table.names[column], role);
            let is_taken = table.names.iter().any(|name| name.eq_ignore_ascii_case(role));
            angles.iter().find(has_word).filter(|_| has_roles && !is_taken).map(|&(column, _)| (column, role))
        };
        let roles = ["yaw", "pitch"].map(with_role);

        let field = |&column: &usize| {
            let name = table.names[column].clone();
            let angle = angles.iter().find(|(own, _)| *own == column).map(|&(_, angle)| angle);
            let mut settings = scalar_settings(self.seen_in(&[column]), table.kinds.get(&name).copied(), angle);
            if let Some((_, role)) = roles.iter().flatten().find(|(own, _)| *own == column) {
                _ = write!(settings, ", role = \"{role}\"");
            }
            Field { name, columns: vec![column], settings }
        };
        columns.iter().map(field).collect()
    }
}

/// Returns the role that a vector must be given, where its name and its place among the others would not do.
fn role_of(vector: &Vector<'_>, all: &[Vector<'_>], position: Option<&Vector<'_>>) -> Option<&'static str> {
    let is = |other: Option<&Vector>| other.is_some_and(|other| other.columns == vector.columns);
    let named = |role: &str| all.iter().find(|it| it.group.field_name(it.is_rotation()).eq_ignore_ascii_case(role));
    if vector.is_rotation() {
        let is_its_own = |it: &&Vector| {
            it.is_rotation() && position.is_none_or(|position| position.group.owner() == it.group.owner())
        };
        let own = all.iter().find(is_its_own).filter(|_| named("rotation").is_none());
        return (is(own) && !vector.is_obvious).then_some("rotation");
    }
    let by_default = ["position", "pos", "translation", "location"].into_iter().find_map(named);
    let by_default = by_default.or_else(|| all.iter().find(|it| !it.is_rotation()));
    match position {
        None => Some("other"),
        Some(_) => (is(position) && !is(by_default)).then_some("position"),
    }
}

fn scalar_settings(seen: Seen, typed: Option<Kind>, angle: Option<Angle>) -> String {
    match (angle, typed) {
        (Some((unit, start)), _) => angle_settings(seen, unit, start),
        (_, Some(kind)) if !seen.filled || kind == Kind::Bytes => format!("\"{kind}\""),
        _ if !seen.filled => "\"text\"".into(),
        _ if !seen.all_numbers => if seen.all_flags { "\"bool\"" } else { "\"text\"" }.into(),
        _ if seen.all_ints => "\"int\"".into(),
        _ => format!("\"float\", tolerance = {}", seen.tolerance(seen.extent())),
    }
}

fn angle_settings(seen: Seen, unit: Unit, start: f64) -> String {
    let is_centred = start == -unit.turn() / 2.0;
    let (seen, unit_setting, end) = match unit {
        Unit::Degrees => (seen, "", start + 360.0),
        Unit::Radians => {
            let finer = Seen { decimals: seen.decimals.max(LEAST_DECIMALS_OF_RADIANS), ..seen };
            (finer, ", unit = \"radians\"", ((start + TAU) * 1e4).round() / 1e4)
        }
    };
    let range = if is_centred { String::new() } else { format!(", range = [{start}, {end}]") };
    format!("\"angle\", tolerance = {}{unit_setting}{range}", seen.tolerance(unit.turn()))
}

fn listed(table: &Table, columns: &[usize]) -> String {
    columns.iter().map(|&column| quoted(&table.names[column])).collect::<Vec<_>>().join(", ")
}
