//! Compares the fields of a config with the form of a game's value.

use super::declare::{Declaration, declare, declare_member};
use super::{Form, Shape};
use crate::error::unknown;
use crate::schema::Fields;
use crate::schema::tree::{MOST_STEPS, can_split, position_of, possible_splits};

/// A message quotes no more lines of config than this.
const MOST_LINES: usize = 8;

/// How far a name leads into a form.
struct Reached<'a> {
    form: &'a Form,
    /// Where each step that was taken ends in the name.
    ends: Vec<usize>,
}

impl Reached<'_> {
    fn end(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    /// Returns where the next step would start.
    fn next_start(&self) -> usize {
        self.ends.last().map_or(0, |end| end + 1)
    }
}

/// Follows a name as far as it goes. At each step, a member with a longer name wins.
fn follow<'a>(root: &'a Form, name: &str) -> Reached<'a> {
    let mut reached = Reached { form: root, ends: Vec::new() };
    while reached.end() < name.len() && reached.ends.len() < MOST_STEPS {
        let start = reached.next_start();
        let dots = name.rmatch_indices('.').map(|(dot, _)| dot).filter(|&dot| dot >= start);
        let mut ends = [name.len()].into_iter().chain(dots);
        let Some((end, form)) = ends.find_map(|end| Some((end, part(reached.form, &name[start..end])?))) else { break };
        reached.form = form;
        reached.ends.push(end);
    }
    reached
}

fn part<'a>(form: &'a Form, step: &str) -> Option<&'a Form> {
    match &form.shape {
        Shape::Struct(members) => members.iter().find(|(name, _)| name == step).map(|(_, member)| member),
        Shape::Tuple(parts) | Shape::List(parts) => parts.get(position_of(step)?),
        _ => None,
    }
}

/// Returns the fields with their names divided into the paths that a value has, if that changes any.
pub(crate) fn learn_paths(fields: &Fields, value: &Form) -> Option<Fields> {
    if !fields.has_dots() {
        return None;
    }

    let mut all_splits = Vec::new();
    for field in &fields.list {
        let name = field.stem();
        let reached = follow(value, name);
        let mut splits: Vec<_> = reached.ends.iter().copied().filter(|&end| end < name.len()).collect();
        let is_complete = reached.end() == name.len();
        let is_under_none = !is_complete && !splits.is_empty() && reached.form.shape == Shape::Nothing;
        if is_under_none {
            splits.extend(possible_splits(&fields.list, name, reached.next_start()));
        }

        let is_valid = splits.len() < MOST_STEPS && splits.iter().all(|&dot| can_split(&fields.list, name, dot));
        // What a `None` hides may already be known.
        let is_known = is_under_none && field.splits.starts_with(&reached.ends);
        let is_better = (is_complete || is_under_none) && is_valid && !is_known;
        all_splits.push(if is_better { splits } else { field.splits.clone() });
    }

    let is_same = fields.list.iter().zip(&all_splits).all(|(field, splits)| field.splits == *splits);
    if is_same {
        return None;
    }
    let mut learned = fields.clone();
    learned.set_splits(all_splits);
    Some(learned)
}

/// Says what `value` has in place of a field that did not fit, and which config would record that.
pub(crate) fn advise_recording(fields: &Fields, field: Option<usize>, value: &Form) -> Option<String> {
    let Some(field) = field.map(|index| &fields.list[index]).filter(|field| !field.is_whole) else {
        return accepting("the value", value, declare(value, false));
    };
    let name = field.stem();
    let reached = follow(value, name);
    let path = &name[..reached.end()];

    match &reached.form.shape {
        Shape::Struct(members) if path != name => {
            let start = reached.next_start();
            let step = name[start..].split('.').next().unwrap_or_default();
            let likeness = |member: &&(String, Form)| (strsim::jaro_winkler(step, &member.0) * 1e6) as u32;
            let (nearest, form) = members.iter().max_by_key(likeness)?;
            let nearest = format!("{}{nearest}", &name[..start]);
            let cause = unknown("member", step, members.iter().map(|(member, _)| member.as_str()));
            let advice = accepting(&format!("`{nearest}`"), form, declare_member(&nearest, form))?;
            Some(format!("{cause} ({advice})"))
        }
        _ if path.is_empty() => accepting("the value", value, declare(value, false)),
        _ => accepting(&format!("`{path}`"), reached.form, declare_member(path, reached.form)),
    }
}

/// Says which fields would record a whole value.
pub(crate) fn advise_declaring(value: &Form) -> String {
    format!("would accept it with {}", quote(declare(value, false)).unwrap_or_default())
}

/// Says which config would record the member at `path` of a type.
pub(crate) fn advise_reading(path: &str, form: &Form) -> Option<String> {
    let reached = Some(follow(form, path)).filter(|reached| reached.end() == path.len())?;
    let lines = quote(declare_member(path, reached.form))?;
    Some(format!("it was not recorded, so give it `#[serde(default)]`, or record it with {lines}"))
}

fn accepting(place: &str, form: &Form, fields: Vec<Declaration>) -> Option<String> {
    Some(format!("{place} is {}, which the config would accept with {}", form.describe(), quote(fields)?))
}

fn quote(fields: Vec<Declaration>) -> Option<String> {
    let mut lines: Vec<_> = fields.iter().take(MOST_LINES).map(|field| format!("`{field}`")).collect();
    if fields.len() > MOST_LINES {
        lines.push("more that `Config::infer` prints".into());
    }
    (!lines.is_empty()).then(|| lines.join(" and "))
}
