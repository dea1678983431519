//! Reads a clip once, to find which entities, parents and kinds of event a filter keeps.

use std::collections::{HashMap, HashSet};

use super::{Filter, Kept, Selection};
use crate::error::unknown;
use crate::motion::PoseFields;
use crate::rewrite::source::{EventSource, TrackSource};
use crate::{Error, EventKind, Replay, Result};

/// What one entity does in one stored track.
#[derive(Default)]
struct Appearance {
    first_shown: i64,
    parents: HashSet<u64>,
}

/// Returns the entities that show in one stored track of a clip.
fn appearances(replay: &Replay, index: usize) -> Result<HashMap<u64, Appearance>> {
    let track = &replay.schema().tracks[index];
    let shown = replay.bounds().within(track.span);
    let mut found: HashMap<u64, Appearance> = HashMap::new();
    if shown.is_empty() {
        return Ok(found);
    }

    let mut source = TrackSource::new(replay, index)?;
    while source.advance()? && source.frame.time <= shown.to {
        let frame = &source.frame;
        let is_early = frame.time <= shown.from;
        // Of the samples up to the start, only those that are live then will show.
        if is_early && !track.sparse {
            found.clear();
        } else if is_early && shown.from - frame.time > track.gap_micros() {
            continue;
        }
        for (row, &id) in frame.ids.iter().enumerate() {
            if is_early {
                found.remove(&id);
            }
            let appearance = found.entry(id).or_insert(Appearance { first_shown: frame.time, ..Appearance::default() });
            appearance.parents.extend(track.fields.parent_of(frame, row));
        }
    }
    Ok(found)
}

impl Selection {
    pub(in crate::rewrite) fn survey(replay: &Replay, filter: &Filter) -> Result<Self> {
        let schema = replay.schema();
        let mut is_named = vec![false; schema.tracks.len()];
        for name in &filter.tracks {
            for layer in schema.layers_of(schema.track_index(name)?) {
                is_named[layer] = true;
            }
        }
        let is_picked = |track: usize| match schema.tracks[track].global {
            true => is_named[track] || !filter.picks_entities(),
            false => is_named[track] || filter.tracks.is_empty(),
        };

        let mut selection = Selection {
            filter: filter.clone(),
            rows: vec![HashMap::new(); schema.tracks.len()],
            entities: HashSet::new(),
            kinds: HashSet::new(),
            end: replay.bounds().to,
        };
        let wanted: HashSet<_> = filter.entities.iter().collect();
        let mut parents = Vec::new();
        for index in (0..schema.tracks.len()).filter(|&track| is_picked(track)) {
            let is_global = schema.tracks[index].global;
            for (id, appearance) in appearances(replay, index)? {
                if is_global || wanted.is_empty() || wanted.contains(&id) {
                    selection.rows[index].insert(id, Kept { is_pose_only: false, first_shown: appearance.first_shown });
                    selection.entities.extend(Some(id).filter(|_| !is_global));
                    parents.extend(appearance.parents);
                }
            }
        }

        if filter.picks_entities() && !parents.is_empty() {
            selection.add_parents(replay, parents)?;
        }
        selection.survey_events(replay)?;
        Ok(selection)
    }

    /// Keeps the poses of these entities, and of their own parents.
    fn add_parents(&mut self, replay: &Replay, mut parents: Vec<u64>) -> Result<()> {
        let mut placed = Vec::new();
        for (index, track) in replay.schema().tracks.iter().enumerate() {
            if !track.global && PoseFields::of(track).is_placed() {
                placed.push((index, appearances(replay, index)?));
            }
        }
        while let Some(id) = parents.pop() {
            for (index, found) in &mut placed {
                let Some(appearance) = found.remove(&id) else { continue };
                self.rows[*index].entry(id).or_insert(Kept { is_pose_only: true, first_shown: appearance.first_shown });
                parents.extend(appearance.parents);
            }
        }
        Ok(())
    }

    /// Finds the kinds of event that are kept, and checks that the filter names nothing that is not there.
    fn survey_events(&mut self, replay: &Replay) -> Result<()> {
        let mut unseen: HashSet<_> =
            self.filter.entities.iter().filter(|id| !self.entities.contains(id)).copied().collect();
        self.entities.extend(&unseen);

        let mut kinds: HashSet<_> = replay.schema().events.iter().map(EventKind::name).map(String::from).collect();
        let mut source = EventSource::new(replay);
        while source.advance()? {
            let event = &source.event;
            kinds.insert(event.kind.clone());
            if !self.keeps_event(event) {
                continue;
            }
            self.kinds.insert(event.kind.clone());
            unseen.retain(|id| !event.entities.contains(id));
            if !self.filter.picks_entities() {
                self.entities.extend(&event.entities);
            }
        }

        if let Some(id) = unseen.into_iter().min() {
            let place = if self.filter.tracks.is_empty() { "this span" } else { "these tracks in this span" };
            return Err(Error::Usage(format!("there is no entity {id} in {place}")));
        }
        // A kind need not be declared, so one that does not occur in the span may occur elsewhere.
        if self.filter.events.iter().any(|kind| !kinds.contains(kind)) {
            let mut everywhere = EventSource::new(&Replay { span: Default::default(), ..replay.clone() });
            while everywhere.advance()? {
                kinds.insert(everywhere.event.kind.clone());
            }
        }
        match self.filter.events.iter().find(|&kind| !kinds.contains(kind)) {
            Some(kind) => {
                let mut known: Vec<_> = kinds.iter().map(String::as_str).collect();
                known.sort_unstable();
                Err(Error::Usage(unknown("kind of event", kind, known)))
            }
            None => Ok(()),
        }
    }
}
