//! Events, each at its own time: as marks for the timeline, and in full.

use kineo::{Error, Event, Result};
use serde_json::{Value as Json, json};

use super::thin::thinned;
use super::{Scene, fields};

/// In characters.
const LONGEST_KIND: usize = 100;
/// Of one event.
const MOST_ENTITIES: usize = 4;
/// In one response. Wide events get fewer.
const MOST_EVENTS: usize = 2000;
const MOST_VALUES: usize = 40_000;
/// However wide they are.
const FEWEST_EVENTS: usize = 4;

/// Returns the time, the kind and the entities.
fn mark(event: &Event) -> Vec<Json> {
    let kind: String = event.kind().chars().take(LONGEST_KIND).collect();
    let ids: Vec<_> = event.entities().iter().take(MOST_ENTITIES).map(u64::to_string).collect();
    vec![json!(event.time().micros()), json!(kind), json!(ids)]
}

impl Scene {
    pub(super) fn event_marks(&self, most: usize) -> Result<Vec<Vec<Json>>> {
        self.thinned_events(most, mark)
    }

    /// Returns each event's mark. If the schema declares its kind, the kind's index and the fields' values follow.
    pub(crate) fn events(&self) -> Result<Vec<Vec<Json>>> {
        let kinds = self.replay.schema().events();
        let most_fields = kinds.iter().map(|kind| kind.fields().len()).fold(1, usize::max);
        let most = (MOST_VALUES / most_fields).clamp(FEWEST_EVENTS, MOST_EVENTS);
        self.thinned_events(most, |event| {
            let mut row = mark(event);
            if let Some(index) = kinds.iter().position(|kind| kind.name() == event.kind()) {
                row.push(json!(index));
                row.push(event.values().map(fields::shown).collect());
            }
            row
        })
    }

    fn thinned_events<T>(&self, most: usize, show: impl Fn(&Event) -> T) -> Result<Vec<T>> {
        let events = self.whole.as_ref().unwrap_or(&self.replay).events();
        let mut failure = None;
        let intact = events.filter(|event| !matches!(event, Err(Error::Damaged(_))));
        let readable = intact.map_while(|event| event.map_err(|error| failure = Some(error)).ok());
        let in_span = readable.take_while(|event| event.time() <= self.replay.end());
        let kept = thinned(in_span.map(|event| show(&event)), most);
        failure.map_or(Ok(kept), Err)
    }
}
