//! How a kind of event reads, such as `{2} killed {1} with {weapon}`. Only the game knows who acted.

use kineo::{Event, Value};
use serde::Serialize;

use super::show::Id;
use super::{Scene, fields};

/// A replay may word its own events, in metadata whose keys start with this.
const METADATA_PREFIX: &str = "event_text.";
/// In characters.
pub(crate) const LONGEST_WORDING: usize = 200;
/// What stands for someone or something that an event lacks.
const MISSING: &str = "?";

#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum Phrase {
    Text(String),
    /// The page puts in the name, so that it can colour it.
    Entity {
        id: Id,
    },
}

/// Returns a value for a sentence.
pub(super) fn in_words(value: Value<'_>) -> String {
    match value {
        Value::Unknown | Value::Bytes(_) => MISSING.into(),
        Value::Bool(flag) => flag.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Entity(id) => format!("#{id}"),
        Value::Text(text) | Value::Any(text) => fields::shortened(text, LONGEST_WORDING),
        numbers => {
            let brief = |number: &f64| ((number * 100.0).round() / 100.0).to_string();
            numbers.numbers().iter().map(brief).collect::<Vec<_>>().join(", ")
        }
    }
}

impl Scene<'_> {
    /// Returns `None` if neither the config nor the replay words the event's kind.
    pub(super) fn phrases(&self, event: &Event) -> Option<Vec<Phrase>> {
        let configured = self.settings.event_text.get(event.kind()).map(String::as_str);
        let wording =
            configured.or_else(|| self.replay.metadata().get(&format!("{METADATA_PREFIX}{}", event.kind())))?;
        let wording = fields::shortened(wording, LONGEST_WORDING);

        let mut phrases = Vec::new();
        let mut rest = wording.as_str();
        while let Some((before, after)) = rest.split_once('{')
            && let Some((blank, after)) = after.split_once('}')
        {
            phrases.push(Phrase::Text(before.into()));
            phrases.push(self.fill(blank, event));
            rest = after;
        }
        phrases.push(Phrase::Text(rest.into()));
        phrases.retain(|phrase| *phrase != Phrase::Text(String::new()));
        Some(phrases)
    }

    /// A blank that means nothing stays as it is, so that its author sees it.
    fn fill(&self, blank: &str, event: &Event) -> Phrase {
        let entity = |id| Phrase::Entity { id: self.run.id(id) };
        match (event.get(blank), blank.parse::<usize>()) {
            (Some(Value::Entity(id)), _) => entity(id),
            (Some(value), _) => Phrase::Text(in_words(value)),
            (None, Ok(number @ 1..)) => event.entity(number - 1).map_or(Phrase::Text(MISSING.into()), entity),
            (None, _) => Phrase::Text(format!("{{{blank}}}")),
        }
    }
}
