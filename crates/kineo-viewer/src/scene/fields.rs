//! Fields and their values, as the page shows them.

use kineo::{Field, Frame, Origin, Role, Sample, Value};
use serde_json::{Value as Json, json};

use super::family::{parent_of, pose_fields};
use super::show::Run;

/// In characters.
const LONGEST_TEXT: usize = 200;
const LONGEST_JSON: usize = 1000;
const MOST_BYTES: usize = LONGEST_TEXT / 3;

pub(crate) fn describe_all(fields: &[Field]) -> Json {
    fields.iter().map(describe).collect()
}

fn describe(field: &Field) -> Json {
    let mut description =
        json!({ "name": field.name(), "tolerance": field.tolerance(), "kind": field.kind().to_string() });
    if let Some((index, count)) = field.element() {
        let list_name = field.name().rsplit_once('_').map_or(field.name(), |(stem, _)| stem);
        description["list"] = json!({ "name": list_name, "index": index, "count": count });
    }
    description
}

fn origin_name(origin: Origin) -> &'static str {
    match origin {
        Origin::Recorded => "recorded",
        Origin::Interpolated => "interpolated",
        _ => "held",
    }
}

/// Cuts text short, and marks it if so.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// Ints and ids become text, because JavaScript's numbers cannot hold them all. So does JSON, which may contain them.
pub(super) fn shown(value: Value<'_>, run: Run) -> Json {
    match value {
        Value::Unknown => Json::Null,
        Value::Bool(flag) => json!(flag),
        Value::Int(number) => json!(number.to_string()),
        Value::Entity(id) => json!(run.id(id)),
        Value::Text(text) => json!(text.chars().take(LONGEST_TEXT).collect::<String>()),
        Value::Any(text) => json!(shortened(text, LONGEST_JSON)),
        Value::Bytes(bytes) => {
            json!(bytes.iter().take(MOST_BYTES).map(|byte| format!("{byte:02x} ")).collect::<String>())
        }
        numbers => json!(numbers.numbers()),
    }
}

/// Returns the value and the origin of each field of one row, or `None` if the frame has no such row.
pub(super) fn values(frame: &Frame, id: u64, run: Run) -> Option<Vec<Vec<Json>>> {
    let sample = frame.sample(id)?;
    let origins = frame.track().fields().iter().map(|field| sample.origin_of(field.name()).map(origin_name));
    Some(sample.values().zip(origins).map(|(value, origin)| vec![shown(value, run), json!(origin)]).collect())
}

/// Like [`values`] of the `world` frame. Each field of a child's pose also gets its parent and its `local` value.
pub(super) fn values_in_world(world: &Frame, local: Sample<'_>, run: Run) -> Option<Vec<Vec<Json>>> {
    let mut fields = values(world, local.id(), run)?;
    let track = world.track();
    if let Some(parent) = parent_of(local, track.field_with_role(Role::Parent)) {
        let pose: Vec<_> = pose_fields(track).collect();
        for (index, value) in local.values().enumerate().filter(|(index, _)| pose.contains(index)) {
            fields[index].push(json!({ "parent": run.id(parent), "value": shown(value, run) }));
        }
    }
    Some(fields)
}
