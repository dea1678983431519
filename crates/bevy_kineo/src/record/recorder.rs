//! The resource through which a game controls its recording.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use bevy_ecs::prelude::*;
use kineo::{AnySink, Background, Clip, ClipRequest, Config, Error, Replay, Result};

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
    failure_to_start: Option<String>,
    now: Duration,
    /// These wait for the next sample. A fixed update may have been sampled before the game teleports something.
    cuts: Vec<Entity>,
}

fn open_unchanged(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::options().create(true).write(true).truncate(false).open(path)
}

impl Recorder {
    /// Starts a new recording that is kept only in memory, after stopping any other.
    pub fn start(&mut self) -> Result<()> {
        let config = self.setup.build()?;
        self.stop()?;
        self.begin(AnySink::none(), &config)
    }

    /// Starts a new recording that is also written to a file, on another thread. It makes the folders that lead there, and
    /// replaces any file. If it cannot, the old recording goes on.
    pub fn start_file(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let config = self.setup.build()?;
        let name_path = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
        let file = open_unchanged(path).map_err(name_path)?;
        // The old recording may be writing to the same file.
        self.stop()?;
        file.set_len(0)?;
        self.begin(AnySink::new(Background::new(file)?), &config)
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
    /// If virtual time is paused first, the clip ends there.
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
        if std::mem::take(&mut self.is_about_to_start) {
            self.start().inspect_err(|error| self.failure_to_start = Some(error.to_string()))?;
        }
        self.running.as_mut().ok_or_else(|| match &self.failure_to_start {
            Some(cause) => Error::Usage(format!("recording could not start: {cause}")),
            None => Error::Usage("nothing is being recorded; call `Recorder::start`".into()),
        })
    }

    fn begin(&mut self, sink: AnySink, config: &Config) -> Result<()> {
        let mut recorder = kineo::Recorder::with_sink(sink, config)?;
        recorder.tick(self.now)?;
        self.running = Some(recorder);
        Ok(())
    }

    pub(crate) fn configure(&mut self, is_2d: bool, overrides: &[String], autostarts: bool) {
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
