//! Converts each frame and event of a merge to the new file's fields and ids.

use std::collections::{BTreeMap, HashMap, HashSet};

use kineo_delta::{Frame, Mark};

use super::chains::Chain;
use super::grids;
use crate::file::event::UnpackedEvent;
use crate::limits::FrameChecker;
use crate::rewrite::plan::{Input, Piece, Plan};
use crate::rewrite::source::EventSource;
use crate::rewrite::streams::Editor;
use crate::rows::{self, Sorter};
use crate::schema::{Absence, Fields};
use crate::{Result, Track};

pub(super) struct MergeEditor<'a> {
    plan: &'a Plan,
    new_ids: &'a [BTreeMap<u64, u64>],
    destinations: HashMap<Piece, Destination<'a>>,
    /// For each input, the events at its end that the next input in its chain has too.
    repeated_events: Vec<Vec<UnpackedEvent>>,
    sorter: Sorter,
}

struct Destination<'a> {
    track: &'a Track,
    /// If the piece is on another clock than the one before it, the entities that have had their cut.
    cut: Option<HashSet<u64>>,
}

impl<'a> MergeEditor<'a> {
    pub(super) fn new(plan: &'a Plan, chains: &[Chain], new_ids: &'a [BTreeMap<u64, u64>]) -> Result<Self> {
        let mut destinations = HashMap::new();
        for (track, pieces) in plan.schema.tracks.iter().zip(&plan.pieces) {
            let mut last_offset = None;
            for &piece in pieces {
                let offset = plan.inputs[piece.input].offset;
                let changes_clock = last_offset.replace(offset).is_some_and(|last| last != offset);
                destinations.insert(piece, Destination { track, cut: changes_clock.then(HashSet::new) });
            }
        }

        let mut repeated_events = vec![Vec::new(); plan.inputs.len()];
        for chain in chains {
            let inputs = chain.concat();
            for (&last, &next) in inputs.iter().zip(&inputs[1..]) {
                repeated_events[last] = events_at_join(&plan.inputs[last], &plan.inputs[next])?;
            }
        }
        Ok(MergeEditor { plan, new_ids, destinations, repeated_events, sorter: Sorter::default() })
    }
}

/// Two clips of one recording that meet both have the events of that moment. Returns those of the later.
fn events_at_join(last: &Input, next: &Input) -> Result<Vec<UnpackedEvent>> {
    let mut events = Vec::new();
    if last.replay.span.to.is_some() && last.offset == next.offset && last.end() == next.start() {
        let start = next.replay.start();
        let mut source = EventSource::new(&next.replay.clip(start, start));
        while source.advance()? {
            events.push(source.event.clone());
        }
    }
    Ok(events)
}

fn renumber(new_ids: &BTreeMap<u64, u64>, id: u64) -> u64 {
    new_ids.get(&id).copied().unwrap_or(id)
}

impl Editor for MergeEditor<'_> {
    fn frame(&mut self, piece: Piece, frame: &mut Frame) -> Result<()> {
        let Some(Destination { track, cut }) = self.destinations.get_mut(&piece) else { return Ok(()) };
        let place = || format!("track `{}`", track.name);
        let old_fields = self.plan.inputs[piece.input].replay.schema().field_set(piece.track);
        if !grids::are_alike(old_fields, &track.fields) {
            *frame = grids::convert(frame, old_fields, &track.fields, &place())?;
        }

        if let Some(cut) = cut {
            for row in 0..frame.ids.len() {
                if cut.insert(frame.ids[row]) {
                    track.shape().mark(rows::row_mut(track.shape(), frame, row), Mark::Cut);
                }
            }
        }

        let new_ids = &self.new_ids[piece.input];
        track.fields.map_entities(frame, |id| renumber(new_ids, id));
        if !track.global {
            for id in &mut frame.ids {
                *id = renumber(new_ids, *id);
            }
            self.sorter.sort(track.shape(), frame);
        }
        FrameChecker::default().check(&self.plan.inputs[0].replay.contents.limits, track.shape(), frame, 0, place)
    }

    fn event(&mut self, input: usize, event: &mut UnpackedEvent) -> Result<bool> {
        if self.repeated_events[input].contains(event) {
            return Ok(false);
        }

        let new_ids = &self.new_ids[input];
        for id in &mut event.entities {
            *id = renumber(new_ids, *id);
        }

        let Some(kind) = self.plan.schema.event(&event.kind) else { return Ok(true) };
        match self.plan.inputs[input].replay.schema().event(&event.kind) {
            Some(old) if grids::are_alike(&old.fields, &kind.fields) => {}
            Some(old) => {
                let place = format!("event `{}`", kind.name);
                event.fields = grids::convert(&event.fields, &old.fields, &kind.fields, &place)?;
            }
            None => event.fields = unknown_row(&kind.fields),
        }
        kind.fields.map_entities(&mut event.fields, |id| renumber(new_ids, id));
        Ok(true)
    }
}

/// Returns the fields for an event of a kind that only another replay declares.
fn unknown_row(fields: &Fields) -> Frame {
    let mut frame = Frame { ids: vec![0], cells: vec![0; fields.shape.width()], ..Frame::default() };
    for field in 0..fields.list.len() {
        fields.mark_unknown(&mut frame.cells, field, Absence::default());
    }
    for _ in 0..fields.shape.blobs() {
        frame.blobs.push(&[]);
    }
    frame
}
