#![doc = include_str!("../README.md")]

mod config;
mod play;
mod record;
mod registry;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::TimeSystems;

pub use kineo;
pub use play::{Ghost, GhostSpawned, Ghosts, Playback, PlaybackEnded};
pub use record::{Recorded, Recorder};
pub use registry::{AppRecordExt, Replayed, ReplayedMessage};

use registry::Registry;

/// What most games need.
pub mod prelude {
    pub use crate::{
        AppRecordExt, Ghost, GhostSpawned, KineoPlugin, Playback, PlaybackEnded, Recorded, Recorder, Replayed,
        ReplayedMessage,
    };
}

/// Records the entities that have [`Recorded`], and plays each [`Playback`].
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct KineoPlugin {
    is_fixed: bool,
    is_2d: bool,
    waits: bool,
    configs: Vec<String>,
}

impl KineoPlugin {
    /// Takes a sample after each fixed update, and not after each frame. Choose it if your entities move in
    /// `FixedUpdate`, since the replay is then smaller and smoother.
    pub fn on_fixed_timestep(self) -> Self {
        KineoPlugin { is_fixed: true, ..self }
    }

    /// Says that the game lies in the plane of x and y, that an unrotated sprite faces +y, and that it counts in pixels.
    pub fn in_2d(self) -> Self {
        KineoPlugin { is_2d: true, ..self }
    }

    /// Records nothing until you call [`Recorder::start`].
    pub fn without_autostart(self) -> Self {
        KineoPlugin { waits: true, ..self }
    }

    /// Overrides keys of the config that follows from the game's types, with those of a `kineo.toml`. Each call adds to
    /// those before it.
    ///
    /// ```
    /// bevy_kineo::KineoPlugin::default().with_config("recording.window_seconds = 120\ntracks.Transform.rate = 30");
    /// ```
    pub fn with_config(mut self, toml: impl Into<String>) -> Self {
        self.configs.push(toml.into());
        self
    }
}

/// When Kineo does its work, for ordering your own systems.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KineoSystems {
    /// Moves the ghosts and writes the replayed messages, in `PreUpdate`.
    Play,
    /// Takes the sample, in `Last` or `FixedLast`.
    Record,
}

/// Written for each error that Kineo logs. The game goes on.
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct KineoError {
    /// The entity with the [`Playback`] that met it, or `None` if the recorder did.
    pub playback: Option<Entity>,
    /// What went wrong.
    pub error: kineo::Error,
}

fn report(world: &mut World, playback: Option<Entity>, error: kineo::Error) {
    // It may quote a stranger's file, which must not add lines to the log.
    log::error!("{}", error.to_string().replace(char::is_control, " "));
    world.write_message(KineoError { playback, error });
}

impl Plugin for KineoPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Registry>().add_message::<KineoError>();
        let mut recorder = app.world_mut().get_resource_or_init::<Recorder>();
        recorder.configure(self.is_2d, &self.configs, !self.waits);

        let sample = record::sample.in_set(KineoSystems::Record);
        if self.is_fixed {
            app.add_systems(FixedFirst, record::tick).add_systems(FixedLast, sample);
        } else {
            app.add_systems(First, record::tick.after(TimeSystems)).add_systems(Last, sample);
        }
        app.add_systems(Last, (record::complete_clips_if_paused, record::stop_on_exit).after(KineoSystems::Record));
        app.add_systems(PreUpdate, play::advance.in_set(KineoSystems::Play));
    }
}
