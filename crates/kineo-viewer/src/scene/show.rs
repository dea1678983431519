//! Several replays that play together, as one replay to the page: they share its clock, and number their tracks in turn.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use kineo::Time;
use serde::{Serialize, Serializer};

use super::Scene;

/// Where one replay stands among the others.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Run {
    pub(crate) index: usize,
    /// What is added to its times.
    shift: i64,
    /// The page's numbers for its first track, and for its first kind of event.
    pub(crate) first_track: usize,
    pub(crate) first_kind: usize,
}

impl Run {
    pub(crate) fn page_time(self, time: Time) -> i64 {
        time.micros().saturating_add(self.shift)
    }

    pub(crate) fn own_time(self, page_time: i64) -> Time {
        Time::from_micros(page_time.saturating_sub(self.shift))
    }

    pub(crate) fn id(self, own: u64) -> Id {
        Id { run: self.index, own }
    }
}

/// An entity of one run. It is text in JSON, since JavaScript's numbers cannot hold every id: `7` in the first run,
/// and `7@1` in the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Id {
    pub(crate) run: usize,
    pub(crate) own: u64,
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.run {
            0 => write!(out, "{}", self.own),
            run => write!(out, "{}@{run}", self.own),
        }
    }
}

impl FromStr for Id {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        let (own, run) = text.split_once('@').unwrap_or((text, "0"));
        Ok(Id { run: run.parse()?, own: own.parse()? })
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// It has at least one scene.
pub(crate) struct Show<'a> {
    pub(crate) scenes: Vec<Scene<'a>>,
}

impl<'a> Show<'a> {
    pub(crate) fn new(mut first: Scene<'a>, offset: i64) -> Self {
        first.run.shift = offset;
        Show { scenes: vec![first] }
    }

    /// With no offsets, the replays start together, whatever their own clocks say.
    pub(crate) fn add(&mut self, mut scene: Scene<'a>, offset: i64) {
        let schemas = || self.scenes.iter().map(|scene| scene.replay.schema());
        let start = self.first().replay.start().micros().saturating_add(offset);
        scene.run = Run {
            index: self.scenes.len(),
            shift: start.saturating_sub(scene.replay.start().micros()),
            first_track: schemas().map(|schema| schema.tracks().len()).sum(),
            first_kind: schemas().map(|schema| schema.events().len()).sum(),
        };
        self.scenes.push(scene);
    }

    /// Its level and its metadata stand for all.
    pub(crate) fn first(&self) -> &Scene<'a> {
        &self.scenes[0]
    }

    pub(crate) fn start(&self) -> i64 {
        self.scenes.iter().map(Scene::start).fold(i64::MAX, i64::min)
    }

    pub(crate) fn end(&self) -> i64 {
        self.scenes.iter().map(Scene::end).fold(i64::MIN, i64::max)
    }

    /// Returns that span of each scene that has some of it.
    pub(crate) fn between(&self, from: i64, to: i64) -> impl Iterator<Item = Scene<'a>> {
        let overlaps = move |scene: &&Scene| scene.start() <= to && from <= scene.end();
        self.scenes.iter().filter(overlaps).map(move |scene| scene.between(from, to))
    }

    /// Returns the scene that has a track, and the track's index in it.
    pub(crate) fn track(&self, number: usize) -> Option<(&Scene<'a>, usize)> {
        let scene = self.scenes.iter().rfind(|scene| scene.run.first_track <= number)?;
        let index = number - scene.run.first_track;
        (index < scene.replay.schema().tracks().len()).then_some((scene, index))
    }
}
