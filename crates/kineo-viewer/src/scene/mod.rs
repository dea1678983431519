//! What there is to draw, in one space whatever the game's: right-handed, with y up. Times are microseconds,
//! and poses are in the world.

mod breaks;
pub(crate) mod choices;
pub(crate) mod events;
pub(crate) mod evidence;
pub(crate) mod family;
pub(crate) mod fields;
mod figure;
pub(crate) mod frames;
pub(crate) mod leash;
mod links;
pub(crate) mod motion;
mod outline;
pub(crate) mod parts;
pub(crate) mod paths;
pub(crate) mod race;
pub(crate) mod show;
pub(crate) mod space;
pub(crate) mod survey;
mod thin;
pub(crate) mod walk;
pub(crate) mod wording;

use kineo::{Player, Replay, Time, Track};

use crate::Settings;
use choices::Choices;
use leash::Leash;
use show::Run;
use space::Space;

pub(crate) const SECOND: i64 = 1_000_000;

/// A replay, and how to place what is in it.
#[derive(Clone)]
pub(crate) struct Scene<'a> {
    pub(crate) replay: Replay,
    pub(crate) space: Space,
    pub(crate) run: Run,
    pub(crate) leash: Leash,
    settings: &'a Settings,
    /// What this is a span of, if they start together. A rolled file may have late events from before its start, which
    /// any clip of it hides.
    whole: Option<Replay>,
}

impl<'a> Scene<'a> {
    /// The visitor's `choices` come before the config's, and those before the replay's own.
    pub(crate) fn new(replay: Replay, settings: &'a Settings, choices: &Choices) -> Self {
        let space = Space::new(&replay, &settings.choices, choices);
        Scene { replay, space, run: Run::default(), leash: Leash::default(), settings, whole: None }
    }

    /// Returns each track that has entities, with its index. The row of a global track is no entity.
    pub(crate) fn entity_tracks(&self) -> impl Iterator<Item = (usize, &Track)> {
        self.replay.schema().tracks().iter().enumerate().filter(|(_, track)| !track.is_global())
    }

    /// Its frames are local to their parents.
    pub(crate) fn player(&self) -> Player {
        let mut player = Player::new(self.replay.clone());
        player.set_interpolation(self.settings.interpolation);
        player
    }

    pub(crate) fn start(&self) -> i64 {
        self.run.page_time(self.replay.start())
    }

    pub(crate) fn end(&self) -> i64 {
        self.run.page_time(self.replay.end())
    }

    /// Takes times on the page's clock.
    pub(crate) fn between(&self, from: i64, to: i64) -> Self {
        let [from, to]: [Time; 2] = [from, to].map(|time| self.run.own_time(time));
        let whole = (from..=to).contains(&self.replay.start()).then(|| self.replay.clone());
        Scene {
            replay: self.replay.clip(from, to),
            space: self.space.clone(),
            leash: self.leash.clone(),
            whole,
            ..*self
        }
    }
}
