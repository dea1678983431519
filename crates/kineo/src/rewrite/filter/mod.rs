//! Filtered clips: some of the tracks, entities and events, and no trace of the rest.

mod notes;
mod survey;

use std::collections::{HashMap, HashSet};

use kineo_delta::{Blobs, Frame};

use super::plan::{Input, Layer, Piece, Plan};
use crate::file::event::UnpackedEvent;
use crate::motion::PoseFields;
use crate::rows::{self, Sorter};
use crate::schema::{Absence, Coding};
use crate::{Replay, Track};

/// What the user has asked for. An empty list leaves nothing out.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Filter {
    pub(super) tracks: Vec<String>,
    pub(super) entities: Vec<u64>,
    pub(super) events: Vec<String>,
    pub(super) chapter: Option<String>,
    pub(super) attachments: Vec<String>,
}

impl Filter {
    pub(super) fn is_set(&self) -> bool {
        self.picks_entities() || !self.events.is_empty() || self.chapter.is_some()
    }

    fn picks_entities(&self) -> bool {
        !self.tracks.is_empty() || !self.entities.is_empty()
    }
}

/// How much of one entity a track keeps.
#[derive(Debug, Clone, Copy)]
struct Kept {
    /// It is there only as a parent.
    is_pose_only: bool,
    /// The time of its first sample that shows in the clip. Those before it only shape its motion.
    first_shown: i64,
}

/// What a filter keeps of one replay.
pub(super) struct Selection {
    filter: Filter,
    /// For each stored track.
    rows: Vec<HashMap<u64, Kept>>,
    /// The entities that are kept for their own sake, with their labels.
    entities: HashSet<u64>,
    /// The kinds that have an event that is kept.
    kinds: HashSet<String>,
    /// The last time that shows.
    end: i64,
}

impl Selection {
    pub(super) fn keeps_event(&self, event: &UnpackedEvent) -> bool {
        let involves_kept = event.entities.iter().any(|id| self.entities.contains(id));
        if self.filter.events.is_empty() {
            return involves_kept || !self.filter.picks_entities();
        }
        let is_about_others = !self.filter.entities.is_empty() && !event.entities.is_empty() && !involves_kept;
        self.filter.events.contains(&event.kind) && !is_about_others
    }

    pub(super) fn plan(&self, replay: &Replay) -> Plan {
        let schema = replay.schema();
        let mut tracks = Vec::new();
        for (index, main) in schema.tracks().iter().enumerate() {
            let layer = |track: usize| Layer {
                track: Track { name: main.name.clone(), ..schema.tracks[track].clone() },
                pieces: vec![Piece { input: 0, track }],
            };
            let mut layers: Vec<_> =
                schema.layers_of(index).filter(|&track| !self.rows[track].is_empty()).map(layer).collect();
            // A game that asks for a track by name will also read it by name.
            let is_expected = self.filter.tracks.contains(&main.name) || !self.filter.picks_entities();
            if layers.is_empty() && is_expected {
                layers.push(layer(index));
            }
            tracks.push(layers);
        }

        let kinds = schema.events.iter().filter(|kind| self.kinds.contains(&kind.name)).cloned().collect();
        Plan::new(vec![Input { replay: replay.clone(), offset: 0 }], replay.span, tracks, kinds)
    }

    /// Removes the rows and fields that are not kept from a frame of the stored track at `index`.
    pub(super) fn reduce(&self, index: usize, track: &Track, frame: &mut Frame, sorter: &mut Sorter) {
        let kept = &self.rows[index];
        let kept_rows: Vec<_> = (0..frame.ids.len()).filter(|&row| kept.contains_key(&frame.ids[row])).collect();
        sorter.keep_rows(track.shape(), frame, kept_rows.into_iter());

        let fields = &track.fields;
        let pose = PoseFields::of(track);
        let mut blobs = Blobs::default();
        for row in 0..frame.ids.len() {
            let Kept { is_pose_only, first_shown } = kept[&frame.ids[row]];
            let is_hidden = frame.time < first_shown || frame.time > self.end;
            for (field, declared) in fields.list.iter().enumerate() {
                let is_blob = declared.coding == Coding::Blob;
                let is_in_pose = || pose.parts().chain(pose.parent).any(|part| part == field);
                // Playback never looks at the text of a hidden sample.
                let is_withheld = (is_pose_only && !is_in_pose()) || (is_hidden && is_blob);
                if is_withheld {
                    fields.mark_unknown(rows::row_mut(&fields.shape, frame, row), field, Absence::WITHHELD);
                }
                match (is_blob, is_withheld) {
                    (true, true) => blobs.push(&[Absence::WITHHELD.code()]),
                    (true, false) => blobs.push(fields.blob_bytes(frame, row, field)),
                    (false, _) => {}
                }
            }
        }
        frame.blobs = blobs;
    }
}
