//! Events, each at its own time: as marks for the timeline, in full, counted, and searched.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use kineo::{Error, Event, Result};
use serde_json::{Value as Json, json};

use super::show::Show;
use super::thin::Thinned;
use super::wording::{Phrase, in_words};
use super::{Scene, fields};

/// In characters.
const LONGEST_KIND: usize = 100;
/// The kinds that are counted, and that each have a budget of their own. Any others share one.
const MOST_KINDS: usize = 64;
/// Of one event.
const MOST_ENTITIES: usize = 4;
/// In one response. Wide events get fewer.
const MOST_EVENTS: usize = 2000;
const MOST_VALUES: usize = 40_000;
/// However wide they are.
const FEWEST_EVENTS: usize = 4;
const EVENTS_PER_PAGE: usize = 100;

/// The time, the kind and the entities, and in full also the kind's index, the values and the phrases.
pub(crate) struct Row {
    pub(crate) time: i64,
    pub(crate) json: Vec<Json>,
}

/// Returns the rows of several scenes or kinds, in order of time.
pub(crate) fn in_order(mut rows: Vec<Row>) -> Vec<Vec<Json>> {
    rows.sort_by_key(|row| row.time);
    rows.into_iter().map(|row| row.json).collect()
}

fn kind_of(event: &Event) -> &str {
    let kind = event.kind();
    kind.char_indices().nth(LONGEST_KIND).map_or(kind, |(end, _)| &kind[..end])
}

/// What a visitor looks for.
pub(crate) struct Search {
    /// In lower case.
    pub(crate) words: Vec<String>,
    pub(crate) kind: Option<String>,
    pub(crate) except: Vec<String>,
    pub(crate) from: i64,
    /// How many of the matches the visitor already has.
    pub(crate) skip: usize,
}

impl Show<'_> {
    /// Returns the first kinds that occur, with how many events each has.
    pub(crate) fn event_kinds(&self) -> Result<Vec<(String, u64)>> {
        let mut counts = BTreeMap::<String, u64>::new();
        for scene in &self.scenes {
            scene.visit_events(|event| {
                if let Some(count) = counts.get_mut(kind_of(event)) {
                    *count += 1;
                } else if counts.len() < MOST_KINDS {
                    counts.insert(kind_of(event).into(), 1);
                }
                ControlFlow::Continue(())
            })?;
        }
        Ok(counts.into_iter().collect())
    }

    /// Returns a page of the matches, and whether there are more.
    pub(crate) fn find_events(&self, search: &Search) -> Result<(Vec<Vec<Json>>, bool)> {
        let page = self.scenes.iter().map(Scene::most_events).fold(EVENTS_PER_PAGE, usize::min);
        let wanted = search.skip + page;
        let scenes: Vec<_> = self.between(search.from, i64::MAX).collect();
        // Only the times are kept at first, since the matches before the page may be many and wide.
        let mut matches = Vec::new();
        for (index, scene) in scenes.iter().enumerate() {
            let before = matches.len();
            scene.visit_matches(search, |event| {
                matches.push((scene.run.page_time(event.time()), index));
                if matches.len() - before > wanted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
        }
        matches.sort_unstable();

        let mut rows = Vec::new();
        for (index, scene) in scenes.iter().enumerate() {
            let own_among = |count| matches.iter().take(count).filter(|(_, other)| *other == index).count();
            let (on_page, mut seen) = (own_among(search.skip)..own_among(wanted), 0);
            scene.visit_matches(search, |event| {
                rows.extend(on_page.contains(&seen).then(|| scene.in_full(event)));
                seen += 1;
                if seen < on_page.end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
        }
        Ok((in_order(rows), matches.len() > wanted))
    }
}

impl Scene<'_> {
    pub(super) fn event_marks(&self, most: usize) -> Result<Vec<Row>> {
        self.thinned_events(most, |event| self.mark(event))
    }

    pub(crate) fn events(&self) -> Result<Vec<Row>> {
        self.thinned_events(self.most_events(), |event| self.in_full(event))
    }

    fn most_events(&self) -> usize {
        let most_fields = self.replay.schema().events().iter().map(|kind| kind.fields().len()).fold(1, usize::max);
        (MOST_VALUES / most_fields).clamp(FEWEST_EVENTS, MOST_EVENTS)
    }

    fn mark(&self, event: &Event) -> Row {
        let time = self.run.page_time(event.time());
        let ids: Vec<_> = event.entities().iter().take(MOST_ENTITIES).map(|&id| self.run.id(id)).collect();
        Row { time, json: vec![json!(time), json!(kind_of(event)), json!(ids)] }
    }

    fn in_full(&self, event: &Event) -> Row {
        let mut row = self.mark(event);
        let declared = self.replay.schema().events().iter().position(|kind| kind.name() == event.kind());
        let phrases = self.phrases(event);
        if declared.is_some() || phrases.is_some() {
            row.json.push(json!(declared.map(|index| self.run.first_kind + index)));
            row.json.push(event.values().map(|value| fields::shown(value, self.run)).collect());
            row.json.extend(phrases.map(|phrases| json!(phrases)));
        }
        row
    }

    /// A rare kind keeps all its events, however many a common one has.
    fn thinned_events(&self, most: usize, show: impl Fn(&Event) -> Row) -> Result<Vec<Row>> {
        let mut kinds = BTreeMap::<String, Thinned<(usize, Row)>>::new();
        let (mut count, mut kept) = (0, 0);
        self.visit_events(|event| {
            let has_own = kinds.len() < MOST_KINDS.min(most / 2) || kinds.contains_key(kind_of(event));
            let own = kinds.entry(if has_own { kind_of(event).into() } else { String::new() }).or_default();
            kept += usize::from(own.offer(|| (count, show(event))));
            count += 1;
            if kept > most
                && let Some(largest) = kinds.values_mut().max_by_key(|kind| kind.len())
            {
                kept -= largest.halve();
            }
            ControlFlow::Continue(())
        })?;
        let mut rows: Vec<_> = kinds.into_values().flat_map(Thinned::into_items).collect();
        rows.sort_by_key(|&(place, _)| place);
        Ok(rows.into_iter().map(|(_, row)| row).collect())
    }

    fn visit_matches(&self, search: &Search, mut visit: impl FnMut(&Event) -> ControlFlow<()>) -> Result<()> {
        self.visit_events(|event| {
            let kind = kind_of(event);
            let is_of_kind = search.kind.as_ref().is_none_or(|wanted| wanted == kind);
            let is_wanted = is_of_kind && !search.except.iter().any(|unwanted| unwanted == kind);
            if is_wanted && self.has_words(event, &search.words) { visit(event) } else { ControlFlow::Continue(()) }
        })
    }

    /// In a sentence the words must come in order, so that "Ann killed" does not find Ann's deaths.
    fn has_words(&self, event: &Event, words: &[String]) -> bool {
        if words.is_empty() {
            return true;
        }
        let name = |id| self.replay.label_at(id, event.time()).map_or_else(|| format!("#{id}"), |it| it.name.clone());
        let phrases = self.phrases(event);
        let mut pieces = Vec::new();
        match &phrases {
            Some(phrases) => pieces.extend(phrases.iter().map(|phrase| match phrase {
                Phrase::Text(text) => text.clone(),
                Phrase::Entity { id } => name(id.own),
            })),
            None => pieces.extend(event.entities().iter().map(|&id| name(id))),
        }
        pieces.extend(event.values().filter(|value| value.numbers().is_empty()).map(in_words));
        let text = pieces.join(" ").to_lowercase();

        let kind = event.kind().to_lowercase();
        let mut words = words.iter().filter(|&word| text.contains(word) || !kind.contains(word));
        if phrases.is_none() {
            return words.all(|word| text.contains(word));
        }
        words.try_fold(text.as_str(), |rest, word| Some(rest.split_once(word)?.1)).is_some()
    }

    fn visit_events(&self, mut visit: impl FnMut(&Event) -> ControlFlow<()>) -> Result<()> {
        for event in self.whole.as_ref().unwrap_or(&self.replay).events() {
            self.leash.check()?;
            let event = match event {
                Err(Error::Damaged(_)) => continue,
                other => other?,
            };
            if event.time() > self.replay.end() || visit(&event).is_break() {
                break;
            }
        }
        Ok(())
    }
}
