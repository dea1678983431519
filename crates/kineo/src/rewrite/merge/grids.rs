//! Finds one set of fields that holds the values of several exactly, and converts rows to it.

use kineo_delta::{Frame, Mark};

use crate::schema::{Coding, Fields};
use crate::{Error, Field, Result, Role, Value, rows};

/// Steps are decimals, so a whole multiple of one may miss by a few bits.
const RATIO_SLACK: f64 = 8.0 * f64::EPSILON;

/// Returns fields that can hold all the values of each of `sets`, which come with the number of their replay.
pub(super) fn reconcile(place: &str, sets: &[(usize, &Fields)], warnings: &mut Vec<String>) -> Result<Vec<Field>> {
    let Some(&(first_number, first)) = sets.first() else { return Ok(Vec::new()) };
    let refuse = |name: &str, cause: String| Error::Usage(format!("{place}, field `{name}` cannot be merged: {cause}"));

    for &(number, fields) in sets {
        for (has, lacks, lacking) in [(first, fields, number), (fields, first, first_number)] {
            if let Some(field) = has.list.iter().find(|field| lacks.position(&field.name).is_none()) {
                return Err(refuse(&field.name, format!("replay {lacking} does not have it")));
            }
        }
    }

    let mut merged = Vec::new();
    for field in &first.list {
        let version = |&(number, fields): &(usize, &'_ Fields)| {
            Some((number, fields.list[fields.position(&field.name)?].clone()))
        };
        let versions: Vec<_> = sets.iter().filter_map(version).collect();
        let least = versions.iter().min_by(|a, b| a.1.tolerance.total_cmp(&b.1.tolerance));
        let Some((finest_number, finest)) = least else { continue };

        for (number, other) in &versions {
            if let Some(difference) = difference(field, other) {
                return Err(refuse(
                    &field.name,
                    format!("its {difference} differs in replays {first_number} and {number}"),
                ));
            }
            if !holds(finest, other) {
                let (fine, coarse) = (finest.tolerance, other.tolerance);
                let grids =
                    format!("its tolerance is {fine} in replay {finest_number} and {coarse} in replay {number}");
                return Err(refuse(&field.name, format!("{grids}, so one would have to be rounded again")));
            }
        }
        if let Some((number, coarse)) = versions.iter().find(|(_, other)| other.tolerance > finest.tolerance) {
            let (fine, coarse) = (finest.tolerance, coarse.tolerance);
            let name = field.stem();
            warnings
                .push(format!("{place}, field `{name}` states the tolerance {fine}, but replay {number} had {coarse}"));
        }
        if let Some((number, _)) = versions.iter().find(|(_, other)| other.interpolation != field.interpolation) {
            warnings
                .push(format!("{place}, field `{}` no longer has the interpolation of replay {number}", field.stem()));
        }
        merged.push(Field { tolerance: finest.tolerance, coding: finest.coding, ..field.clone() });
    }
    warnings.dedup();
    Ok(merged)
}

/// Names a setting that gives the same cells another meaning, if one differs.
fn difference(a: &Field, b: &Field) -> Option<&'static str> {
    let is_parent = |field: &Field| field.role == Some(Role::Parent);
    let differences = [
        ("kind", a.kind != b.kind),
        ("`count`", a.element != b.element),
        ("unit or range", a.range != b.range),
        ("role", is_parent(a) != is_parent(b)),
        ("`whole`", a.is_whole != b.is_whole),
    ];
    differences.into_iter().find(|&(_, differs)| differs).map(|(setting, _)| setting)
}

/// Returns whether every point of the `coarse` field's grid is a point of the `fine` one's.
fn holds(fine: &Field, coarse: &Field) -> bool {
    match (fine.coding, coarse.coding) {
        (Coding::Exact, _) => true,
        (Coding::Linear(fine), Coding::Linear(coarse)) => {
            let ratio = coarse.step() / fine.step();
            (ratio - ratio.round()).abs() <= ratio * RATIO_SLACK
        }
        (Coding::Angle(fine), Coding::Angle(coarse)) => fine.cells() % coarse.cells() == 0,
        (fine, coarse) => fine == coarse,
    }
}

/// Returns whether rows of one set of fields are also rows of the other.
pub(super) fn are_alike(a: &Fields, b: &Fields) -> bool {
    a.list.iter().zip(&b.list).all(|(a, b)| a.name == b.name && a.coding == b.coding)
}

/// Returns the frame with its rows converted from one set of fields to the reconciled one.
pub(super) fn convert(frame: &Frame, from: &Fields, to: &Fields, place: &str) -> Result<Frame> {
    let mut converted = Frame { time: frame.time, ids: frame.ids.clone(), ..Frame::default() };
    converted.cells.resize(frame.ids.len() * to.shape.width(), 0);
    let old_fields: Vec<_> = to.list.iter().filter_map(|field| from.position(&field.name)).collect();

    for index in 0..frame.ids.len() {
        let old_row = rows::row(&from.shape, frame, index);
        let row = &mut converted.cells[index * to.shape.width()..][..to.shape.width()];
        for mark in [Mark::Cut, Mark::Respawn].into_iter().filter(|&mark| from.shape.has(old_row, mark)) {
            to.shape.mark(row, mark);
        }

        for (field, (declared, &old_field)) in to.list.iter().zip(&old_fields).enumerate() {
            let value = from.value(frame, index, old_field);
            if declared.coding == Coding::Blob {
                converted.blobs.push(from.blob_bytes(frame, index, old_field));
            }
            if value == Value::Unknown {
                to.mark_unknown(row, field, from.absence(frame, index, old_field).unwrap_or_default());
            } else if declared.coding == from.list[old_field].coding {
                row[to.cells(field)].copy_from_slice(&old_row[from.cells(old_field)]);
            } else if declared.quantise(&value, &mut row[to.cells(field)]).is_err() {
                let cause = "a value is out of the range that the finest tolerance allows";
                return Err(Error::Usage(format!("{place}, field `{}` cannot be merged: {cause}", declared.name)));
            }
        }
    }
    Ok(converted)
}
