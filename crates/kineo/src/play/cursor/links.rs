//! Linking each sample to the same entity's previous and next samples.

use kineo_delta::Mark;

use super::{Cursor, LinkedFrame};
use crate::rows;

/// Where a sample is in a cursor.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::play) struct SampleRef {
    /// The cursor's number for the frame.
    pub(in crate::play) frame: usize,
    pub(in crate::play) row: u32,
}

/// How a sample relates to the other samples of its entity.
#[derive(Debug, Clone, Copy)]
pub(in crate::play) struct Link {
    /// The entity's previous sample, unless a gap, a marked cut, a change of parent or a new lifetime lies between.
    pub(in crate::play) joined_to: Option<SampleRef>,
    /// The next sample with the same id, unless the entity was gone in between.
    pub(in crate::play) next: Option<SampleRef>,
    /// A number that all samples of one lifetime share, until decoding restarts.
    pub(in crate::play) lifetime: u64,
    /// Whether the step from `joined_to` is an unmarked jump. It is worked out when it is first needed.
    pub(in crate::play) is_jump: Option<bool>,
}

/// An entity that is live at some time, with its last sample up to then.
#[derive(Debug, Clone, Copy)]
pub(in crate::play) struct LiveEntity {
    pub(in crate::play) id: u64,
    pub(in crate::play) sample: SampleRef,
}

impl Cursor {
    #[inline]
    pub(in crate::play) fn link(&self, sample: SampleRef) -> Option<&Link> {
        self.frame(sample.frame).map(|held| &held.links[sample.row as usize])
    }

    #[inline]
    pub(in crate::play) fn link_mut(&mut self, sample: SampleRef) -> Option<&mut Link> {
        let index = sample.frame.wrapping_sub(self.first_number);
        self.frames.get_mut(index).map(|held| &mut held.links[sample.row as usize])
    }

    /// Links the samples of a newly decoded frame to those of the frames that are held.
    pub(super) fn link_rows(&mut self, new: &mut LinkedFrame) {
        let LinkedFrame { frame, after_loss, links } = new;
        let number = self.next_number();
        let track = &self.contents.schema.tracks[self.track];
        let shape = track.shape();
        let max_gap = track.gap_micros();
        if *after_loss {
            self.intact_from = number;
        }

        links.clear();
        let mut old_row = 0;
        for (row, &id) in frame.ids.iter().enumerate() {
            let here = SampleRef { frame: number, row: row as u32 };
            let previous = if track.sparse {
                self.last_samples.insert(id, here)
            } else {
                // Ids ascend in both frames, so one pass over the previous frame finds them all.
                let old_ids = self.frames.back().map_or(&[][..], |held| &held.frame.ids);
                old_row += old_ids[old_row..].iter().take_while(|&&old_id| old_id < id).count();
                let is_found = old_ids.get(old_row) == Some(&id);
                is_found.then(|| SampleRef { frame: number - 1, row: old_row as u32 })
            };

            let mut joined_to = None;
            let mut lifetime = None;
            if let Some(previous) = previous {
                let old = &mut self.frames[previous.frame - self.first_number];
                let is_near = frame.time - old.frame.time <= max_gap;
                let cells = rows::row(shape, frame, row);

                // A dense track's entities are held through a gap, and a sparse track's are gone.
                if is_near || !track.sparse {
                    let old_link = &mut old.links[previous.row as usize];
                    old_link.next = Some(here);
                    if !shape.has(cells, Mark::Respawn) {
                        lifetime = Some(old_link.lifetime);
                        let is_joined = is_near && previous.frame >= self.intact_from && !shape.has(cells, Mark::Cut);
                        let old_parent = track.fields.parent_of(&old.frame, previous.row as usize);
                        let keeps_parent = old_parent == track.fields.parent_of(frame, row);
                        joined_to = (is_joined && keeps_parent).then_some(previous);
                    }
                }
            }

            if lifetime.is_none() {
                self.last_lifetime += 1;
            }
            let lifetime = lifetime.unwrap_or(self.last_lifetime);
            links.push(Link { joined_to, next: None, lifetime, is_jump: None });
        }
    }

    /// Fills `live` with the entities that are live at `time`, by ascending id.
    pub(in crate::play) fn live_at(&self, time: i64, live: &mut Vec<LiveEntity>) {
        // A dense track lists them all in its last frame. In a sparse track they are spread over the last `max_gap`.
        let track = self.schema();
        let end = self.number_after(time);
        let start = if track.sparse { self.number_after(time - track.gap_micros() - 1) } else { end.saturating_sub(1) };

        live.clear();
        if !track.span.contains(time) {
            return;
        }
        for frame in start..end {
            let Some(held) = self.frame(frame) else { continue };
            for (link, row) in held.links.iter().zip(0..) {
                let is_latest = link.next.is_none_or(|next| next.frame >= end);
                if is_latest {
                    live.push(LiveEntity { id: held.frame.ids[row as usize], sample: SampleRef { frame, row } });
                }
            }
        }
        live.sort_unstable_by_key(|entity| entity.id);
    }
}
