//! The component that plays a replay, and its playhead.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use kineo::{Clip, Player, Replay};

const DEFAULT_MOST_GHOSTS: usize = 100_000;

/// Inserts a copy of one of the game's bundles.
pub(super) type Dresser = Arc<dyn Fn(&mut EntityWorldMut<'_>) + Send + Sync>;

fn dresser(bundle: impl Bundle + Clone) -> Dresser {
    Arc::new(move |ghost| _ = ghost.insert(bundle.clone()))
}

#[derive(Clone)]
pub(super) enum Mapping {
    Ignored,
    Bundle { dress: Dresser, unit: f32 },
}

#[derive(Clone)]
pub(super) struct Options {
    speed: f64,
    is_looping: bool,
    pub(super) despawns_at_end: bool,
    pub(super) is_in_real_time: bool,
    pub(super) most_ghosts: usize,
    pub(super) dressers: Vec<Dresser>,
    pub(super) mappings: HashMap<String, Mapping>,
}

enum Source {
    Waiting(Clip),
    Playing(Box<Player>),
    Failed,
}

/// Plays a replay as [ghosts](crate::Ghost), beside the live world. Despawning its entity despawns them.
///
/// A replay may come from a stranger. Its ghosts get only a `Transform`, a parent among themselves, the components that
/// the app [records](crate::AppRecordExt), and the bundles that you give here.
#[derive(Component)]
#[component(on_discard = super::clear_stage)]
#[must_use]
pub struct Playback {
    source: Source,
    pub(super) options: Options,
}

impl fmt::Debug for Playback {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Playback").field("time", &self.player().map(Player::time)).finish_non_exhaustive()
    }
}

impl Playback {
    /// Plays a replay from the next frame on.
    pub fn new(replay: Replay) -> Self {
        Playback::of(Source::Playing(Box::new(Player::new(replay))))
    }

    /// Plays a clip from [`Recorder::clip`](crate::Recorder::clip) as soon as it has been recorded.
    pub fn of_clip(clip: Clip) -> Self {
        Playback::of(Source::Waiting(clip))
    }

    fn of(source: Source) -> Self {
        let options = Options {
            speed: 1.0,
            is_looping: false,
            despawns_at_end: false,
            is_in_real_time: false,
            most_ghosts: DEFAULT_MOST_GHOSTS,
            dressers: Vec::new(),
            mappings: HashMap::new(),
        };
        Playback { source, options }
    }

    /// Sets the speed at which it starts.
    pub fn with_speed(mut self, speed: f64) -> Self {
        self.options.speed = speed;
        self.apply_options()
    }

    /// Starts again at the end.
    pub fn looping(mut self) -> Self {
        self.options.is_looping = true;
        self.apply_options()
    }

    /// Despawns its entity and the ghosts when it ends or fails. Otherwise the ghosts stay as they were at the end.
    pub fn despawn_at_end(mut self) -> Self {
        self.options.despawns_at_end = true;
        self
    }

    /// Plays by `Time<Real>`, so that it goes on while the game's virtual time is paused or slowed.
    pub fn in_real_time(mut self) -> Self {
        self.options.is_in_real_time = true;
        self
    }

    /// Sets the most ghosts at one time, which is 100,000 by default. A replay that has more fails.
    pub fn with_max_ghosts(mut self, count: usize) -> Self {
        self.options.most_ghosts = count;
        self
    }

    /// Gives every ghost a copy of a bundle before anything else, such as `RenderLayers` or a marker of yours.
    pub fn with_bundle(mut self, bundle: impl Bundle + Clone) -> Self {
        self.options.dressers.push(dresser(bundle));
        self
    }

    /// Plays a track of a replay that another game or `kineo pack` made. Each of its entities gets a copy of `bundle`. Its
    /// poses are turned into this game's axes, and its positions are multiplied by `unit`.
    pub fn map_track(mut self, track: impl Into<String>, bundle: impl Bundle + Clone, unit: f32) -> Self {
        self.options.mappings.insert(track.into(), Mapping::Bundle { dress: dresser(bundle), unit });
        self
    }

    /// Leaves a track out, such as that of a component which the game no longer has.
    pub fn ignore_track(mut self, track: impl Into<String>) -> Self {
        self.options.mappings.insert(track.into(), Mapping::Ignored);
        self
    }

    /// Returns Kineo's own player, unless it is waiting for its clip or has failed.
    pub fn player(&self) -> Option<&Player> {
        if let Source::Playing(player) = &self.source { Some(player) } else { None }
    }

    /// Returns the same, to pause, seek, change the speed or read any field.
    pub fn player_mut(&mut self) -> Option<&mut Player> {
        if let Source::Playing(player) = &mut self.source { Some(player) } else { None }
    }

    fn apply_options(mut self) -> Self {
        if let Source::Playing(player) = &mut self.source {
            self.options.apply_to(player);
        }
        self
    }

    /// Returns the player, and makes it first if its clip has become ready.
    pub(super) fn ready(&mut self) -> Option<(&mut Player, &Options)> {
        if let Source::Waiting(clip) = &self.source {
            let mut player = Player::new(clip.ready()?);
            self.options.apply_to(&mut player);
            self.source = Source::Playing(Box::new(player));
        }
        if let Source::Playing(player) = &mut self.source { Some((player, &self.options)) } else { None }
    }

    pub(super) fn fail(&mut self) {
        self.source = Source::Failed;
    }
}

impl Options {
    fn apply_to(&self, player: &mut Player) {
        player.set_speed(self.speed);
        player.set_looping(self.is_looping);
    }
}
