//! A track's recorded frames in order, with how playback gets to each sample from the one before.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use kineo::{Error, Frame, Frames, Origin, Player, Result, Role, Sample, Time, Track};

use super::Scene;
use super::family::{can_have_parent, parent_of};

/// How playback gets to a sample. Where several apply, the greatest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Link {
    /// It interpolates.
    Smooth,
    /// It jumps, and the timeline shows that.
    Cut,
    /// It starts afresh: after a gap, an absence or a change of parent.
    Break,
}

pub(super) struct LinkedFrame {
    /// Children's poses are local.
    pub(super) frame: Frame,
    links: Vec<Link>,
}

impl LinkedFrame {
    pub(super) fn samples(&self) -> impl Iterator<Item = (Sample<'_>, Link)> {
        self.frame.samples().zip(self.links.iter().copied())
    }
}

/// An entity's latest sample.
struct Seen {
    time: i64,
    parent: Option<u64>,
}

pub(super) struct LinkedFrames<'a> {
    /// The track's index.
    pub(super) index: usize,
    /// Each child whose latest sample is from before the start, with its parent.
    pub(super) attached_at_start: Vec<(u64, u64)>,
    track: &'a Track,
    frames: Frames,
    cuts: BTreeSet<(Time, u64)>,
    seen: HashMap<u64, Seen>,
    /// In a merged track, only a player can tell where one recording's entity ends and the next one's begins.
    lifetimes: Option<Player>,
    next: Option<LinkedFrame>,
}

impl<'a> LinkedFrames<'a> {
    pub(super) fn new(scene: &'a Scene<'_>, index: usize) -> Result<Self> {
        let replay = &scene.replay;
        let track = &replay.schema().tracks()[index];
        let mut reader = LinkedFrames {
            index,
            attached_at_start: Vec::new(),
            track,
            frames: replay.frames(track.name())?,
            cuts: scene.cuts(track)?,
            seen: HashMap::new(),
            lifetimes: track.has_layers().then(|| Player::new(replay.clone())),
            next: None,
        };
        if can_have_parent(track) {
            reader.note_children(&replay.state_at(track.name(), replay.start())?);
        }
        reader.next = reader.read()?;
        Ok(reader)
    }

    /// A span may start long before a child's next sample, and its parent carries it meanwhile.
    fn note_children(&mut self, start: &Frame) {
        let parent_field = self.track.field_with_role(Role::Parent);
        for sample in start.samples().filter(|sample| sample.origin() != Origin::Recorded) {
            let Some(parent) = parent_of(sample, parent_field) else { continue };
            self.attached_at_start.push((sample.id(), parent));
            if !start.in_gap() {
                self.seen.insert(sample.id(), Seen { time: start.time().micros(), parent: Some(parent) });
            }
        }
    }

    pub(super) fn next_time(&self) -> Option<Time> {
        self.next.as_ref().map(|next| next.frame.time())
    }

    /// Returns the next frame, if it has this time.
    pub(super) fn take_at(&mut self, time: Time) -> Result<Option<LinkedFrame>> {
        if self.next_time() != Some(time) {
            return Ok(None);
        }
        let following = self.read()?;
        Ok(std::mem::replace(&mut self.next, following))
    }

    fn read(&mut self) -> Result<Option<LinkedFrame>> {
        loop {
            match self.frames.next().transpose() {
                Err(Error::Damaged(_)) => self.seen.clear(),
                result => return result?.map(|frame| self.link(frame)).transpose(),
            }
        }
    }

    fn link(&mut self, frame: Frame) -> Result<LinkedFrame> {
        self.forget_despawned(frame.time())?;
        let time = frame.time().micros();
        let max_gap = self.track.max_gap().as_micros() as i64;
        let parent_field = self.track.field_with_role(Role::Parent);

        let mut links = Vec::with_capacity(frame.samples().len());
        for sample in frame.samples() {
            let parent = parent_of(sample, parent_field);
            let before = self.seen.insert(sample.id(), Seen { time, parent });
            let continues = before.is_some_and(|before| time - before.time <= max_gap && before.parent == parent);
            let link = if self.cuts.contains(&(frame.time(), sample.id())) {
                Link::Cut
            } else if continues && !sample.is_cut() {
                Link::Smooth
            } else {
                Link::Break
            };
            links.push(link);
        }

        if !self.track.is_sparse() {
            self.seen.retain(|_, seen| seen.time == time);
        }
        Ok(LinkedFrame { frame, links })
    }

    fn forget_despawned(&mut self, time: Time) -> Result<()> {
        let Some(player) = &mut self.lifetimes else { return Ok(()) };
        let elapsed = Duration::from_micros(time.micros().abs_diff(player.time().micros()));
        for gone in player.advance(elapsed)?.despawns {
            if gone.track == self.track.name() {
                self.seen.remove(&gone.id);
            }
        }
        Ok(())
    }
}
