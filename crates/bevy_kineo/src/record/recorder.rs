//! The resource through which a game controls its recording.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use bevy_ecs::prelude::*;
use kineo::{AnySink, Background, Clip, ClipRequest, Error, Replay, Result};

use crate::config::Setup;

/// The recording. It starts by itself, and keeps the last 30 seconds in memory.
///
/// # Errors
/// A call that needs a recording gives [`Error::Usage`] if none is running. Starting one gives that or
/// [`Error::Config`] if the config is not valid.
#[derive(Resource, Debug, Default)]
pub struct Recorder {
    pub(crate) setup: Setup,
    running: Option<kineo::Recorder<AnySink>>,
    /// It starts when it is first used, since by then the app has named all of its types.
    is_about_to_start: bool,
    now: Duration,
    /// These wait for the next sample. A fixed update may have been sampled before the game teleports something.
    cuts: Vec<Entity>,
}

impl Recorder {
    /// Starts a new recording that is kept only in memory, after stopping any other.
    pub fn start(&mut self) -> Result<()> {
        self.stop()?;
        self.begin(|| Ok(AnySink::none()))
    }

    /// Starts a new recording that is also written to a file, on another thread, after stopping any other.
    pub fn start_file(&mut self, path: impl AsRef<Path>) -> Result<()> {
        self.stop()?;
        self.begin(|| Ok(AnySink::new(Background::new(File::create(path)?)?)))
    }

    /// Stops recording, completes any clips that are waiting, and closes the file. `AppExit` does this too.
    pub fn stop(&mut self) -> Result<()> {
        self.is_about_to_start = false;
        let sink = self.running.take().map(kineo::Recorder::finish).transpose()?;
        if let Some(file) = sink.and_then(AnySink::into_writer::<Background<File>>) {
            file.finish()?;
        }
        Ok(())
    }

    /// Returns whether it is recording.
    pub fn is_recording(&self) -> bool {
        self.running.is_some() || self.is_about_to_start
    }

    /// Returns the latest seconds, up to the previous sample. To show what happens in this frame, use
    /// [`clip`](Self::clip).
    pub fn last(&mut self, length: Duration) -> Result<Replay> {
        self.inner()?.last(length)
    }

    /// Asks for the time before and after this frame. [`Playback::of_clip`](crate::Playback::of_clip) waits for it.
    pub fn clip(&mut self, before: Duration, after: Duration) -> Result<Clip> {
        self.inner()?.clip(ClipRequest::new(before, after))
    }

    /// Says that an entity has teleported, so that its ghost jumps and does not glide.
    pub fn cut(&mut self, entity: Entity) {
        self.cuts.push(entity);
    }

    /// Returns Kineo's own recorder, for labels, metadata, chapters and attachments. An entity's id there is
    /// [`Entity::to_bits`].
    pub fn inner(&mut self) -> Result<&mut kineo::Recorder<AnySink>> {
        if self.is_about_to_start {
            self.start()?;
        }
        self.running.as_mut().ok_or_else(|| Error::Usage("nothing is being recorded; call `Recorder::start`".into()))
    }

    /// The sink is opened once the config has passed, so that a mistake in that spares an existing file.
    fn begin(&mut self, open_sink: impl FnOnce() -> Result<AnySink>) -> Result<()> {
        let config = self.setup.build()?;
        let mut recorder = kineo::Recorder::with_sink(open_sink()?, &config)?;
        recorder.tick(self.now)?;
        self.running = Some(recorder);
        Ok(())
    }

    pub(crate) fn configure(&mut self, is_2d: bool, overrides: &str, autostarts: bool) {
        self.setup.is_2d = is_2d;
        self.setup.overrides = overrides.into();
        self.is_about_to_start = autostarts;
    }

    pub(super) fn tick(&mut self, now: Duration) -> Result<()> {
        self.now = now;
        if self.is_recording() { self.inner()?.tick(now) } else { Ok(()) }
    }

    pub(super) fn begin_sample(&mut self) -> Option<&mut kineo::Recorder<AnySink>> {
        let cuts = self.cuts.drain(..);
        let recorder = self.running.as_mut()?;
        cuts.for_each(|entity| recorder.cut(entity.to_bits()));
        Some(recorder)
    }
}
