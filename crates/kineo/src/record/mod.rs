//! Recording: the [`Recorder`], from its first tick to its last.
//!
//! During a tick, each track's rows collect in a `stage`. At the next tick, the track's `sampler` decides which of them
//! become a frame, and `outputs` sends that frame to the file and the rolling window. Events go there at once. All
//! `i64` times are in microseconds.

mod background;
mod clip;
mod event_writer;
mod events;
mod file_output;
mod input;
mod note_log;
mod note_tracker;
mod notes;
mod outputs;
mod pace;
mod paths;
mod recent;
mod roll_over;
mod sampler;
mod sink;
mod stage;
mod unwritten;
mod window;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

pub use background::Background;
pub use clip::{Clip, ClipRequest};
pub use sink::AnySink;

use crate::file::Stream;
use crate::{Config, Error, Result, Time};
use clip::PendingClip;
use event_writer::EventWriter;
use file_output::{Attachments, FileOutput};
use note_tracker::NoteTracker;
use outputs::Outputs;
use sampler::Sampler;
use unwritten::Unwritten;
use window::Window;

/// Records a game, tick by tick, to a writer, to a rolling window in memory, or to both.
///
/// Call [`tick`](Self::tick) once per game tick. Then [`record`](Self::record) each track and log any
/// [`event`](Self::event)s. Frames are committed at the next tick, so the order of calls within a tick does not matter.
///
/// A call that is refused changes nothing, and the recording stays usable. Dropping a recorder finishes it, but only
/// [`finish`](Self::finish) reports errors.
///
/// ```
/// #[derive(serde::Serialize)]
/// struct Car {
///     x: f32,
/// }
///
/// let config = "tracks.cars = { rate = 10, fields.x = { kind = 'float', tolerance = 0.01 } }".parse()?;
/// let mut recorder = kineo::Recorder::new(Vec::new(), &config)?;
/// for tick in 0..60_u8 {
///     recorder.tick(f64::from(tick) / 60.0)?;
///     recorder.record("cars", [(7, Car { x: tick.into() })])?;
/// }
/// recorder.event("finish", &[7], &())?;
/// let replay = kineo::Replay::from_bytes(recorder.finish()?)?;
/// assert_eq!((replay.frames("cars")?.count(), replay.events().count()), (10, 1));
/// # Ok::<(), kineo::Error>(())
/// ```
#[derive(Debug)]
pub struct Recorder<W: Write = File> {
    config: Config,
    first_tick: Option<i64>,
    /// The time of the current tick, before any rounding.
    now: Option<i64>,
    /// The frame time of the last tick that was committed.
    committed: Option<i64>,
    /// One sampler for each track.
    samplers: Vec<Sampler>,
    events: EventWriter,
    outputs: Outputs<W>,
    /// What `finish` returns when there is only a window.
    unused_writer: Option<W>,
    clips: Vec<PendingClip>,
    notes: NoteTracker,
    attachments: Attachments,
}

impl Recorder<File> {
    /// Creates a recorder that writes to a new file, replacing any file at `path`.
    ///
    /// If the config is refused, an existing file is left as it was.
    ///
    /// # Errors
    /// The errors are those of [`new`](Self::new).
    pub fn create(path: impl AsRef<Path>, config: &Config) -> Result<Self> {
        // A trial run checks the config before an existing file is truncated.
        FileOutput::new(io::sink(), config)?;
        Recorder::new(File::create(path)?, config)
    }
}

impl Recorder<io::Sink> {
    /// Creates a recorder that keeps only the rolling window, for [`last`](Self::last) and [`clip`](Self::clip).
    pub fn window(config: &Config) -> Self {
        Recorder::with_output(None, Some(io::sink()), config)
    }
}

impl Recorder<AnySink> {
    /// Creates a recorder that writes to the sink's writer, as [`new`](Self::new) does. If the sink has no writer, the
    /// recorder keeps only the rolling window.
    ///
    /// # Errors
    /// The errors are those of [`new`](Self::new).
    pub fn with_sink(sink: AnySink, config: &Config) -> Result<Self> {
        if sink.has_writer() {
            return Recorder::new(sink, config);
        }
        Ok(Recorder::with_output(None, Some(sink), config))
    }
}

impl<W: Write> Recorder<W> {
    /// Creates a recorder that writes to `writer`.
    ///
    /// The writer needs no buffering. It gets a few large writes, each followed by a flush.
    ///
    /// # Errors
    /// - [`Error::Io`] if the writer fails.
    /// - [`Error::Usage`] if the config asks for a compression whose Cargo feature is off.
    /// - [`Error::Limit`] if the config's limits leave no room for the schema.
    pub fn new(writer: W, config: &Config) -> Result<Self> {
        let file = FileOutput::new(writer, config)?;
        Ok(Recorder::with_output(Some(file), None, config))
    }

    fn with_output(file: Option<FileOutput<W>>, unused_writer: Option<W>, config: &Config) -> Self {
        Recorder {
            config: config.clone(),
            first_tick: None,
            now: None,
            committed: None,
            samplers: config.schema.tracks.iter().map(|_| Sampler::default()).collect(),
            events: EventWriter::new(&config.schema),
            outputs: Outputs { file, window: Window::new(config) },
            unused_writer,
            clips: Vec::new(),
            notes: NoteTracker::new(config),
            attachments: Attachments::new(),
        }
    }

    /// Commits the previous tick, and starts a new one at the time `now` on the game's clock.
    ///
    /// If the time has not changed, as in a paused game, the new tick records over the previous one.
    ///
    /// # Errors
    /// The tick is refused with [`Error::TimeRunsBackwards`] or [`Error::TimeOutOfRange`].
    ///
    /// Two other errors are only reports, and the tick has still happened:
    ///
    /// - [`Error::Io`] is returned once, when the writer starts to fail. The unwritten bytes are kept, up to
    ///   `backlog_bytes`, and are tried again at each tick. Beyond that, whole blocks are dropped, and another such
    ///   error names their span.
    /// - [`Error::Limit`] is returned once, and names the first label or change to the metadata that was refused since
    ///   the previous tick.
    pub fn tick(&mut self, now: impl Into<Time>) -> Result<()> {
        let now = now.into().checked_micros().ok_or(Error::TimeOutOfRange)?;
        match self.now {
            Some(previous) if now < previous => {
                let (previous, now) = (Time(previous), Time(now));
                return Err(Error::TimeRunsBackwards { previous, now, late_limit: Duration::ZERO });
            }
            Some(previous) if self.frame_time(now) == self.frame_time(previous) => self.repeat_tick(),
            _ => self.commit()?,
        }

        self.now = Some(now);
        self.first_tick.get_or_insert(now);

        self.notes.review_metadata();
        self.advance_window(now)?;
        self.forget_old_labels(now);
        match &mut self.outputs.file {
            Some(file) => file.advance(now, &mut self.notes)?,
            None => self.notes.unwritten = Unwritten::default(),
        }
        self.notes.report_refusal()
    }

    /// Returns the time that frames get in a tick at `now`. It differs from `now` by up to `time_tolerance`.
    fn frame_time(&self, now: i64) -> i64 {
        self.config.schema.frame_time(Time(now)).0
    }

    /// Returns the earlier of a tick's two times: that of its events, and that of its frames.
    fn tick_start(&self, now: i64) -> i64 {
        now.min(self.frame_time(now))
    }

    /// Returns the later of a tick's two times: that of its events, and that of its frames.
    fn tick_end(&self, now: i64) -> i64 {
        now.max(self.frame_time(now))
    }

    fn current_tick(&self) -> Result<i64> {
        self.now.ok_or_else(|| Error::Usage("there is no tick yet; call `tick` first".into()))
    }

    fn repeat_tick(&mut self) {
        for (sampler, track) in self.samplers.iter_mut().zip(self.config.schema.tracks()) {
            sampler.repeat_tick(track);
        }
    }

    /// Sends the frames of the current tick to the outputs.
    fn commit(&mut self) -> Result<()> {
        let Some(now) = self.now else { return Ok(()) };
        let time = self.frame_time(now);
        self.committed = Some(time);

        let tracks = self.config.schema.tracks();
        for (index, (sampler, track)) in self.samplers.iter_mut().zip(tracks).enumerate() {
            self.notes.update_impersonal(index, &track.fields, &mut sampler.stage.scratch.sources);
        }
        self.outputs.write_impersonal(&self.notes)?;

        for (index, (sampler, track)) in self.samplers.iter_mut().zip(tracks).enumerate() {
            for frame in sampler.commit(track, time).into_iter().flatten() {
                self.outputs.push(Stream::of_track(index), frame)?;
            }
        }
        Ok(())
    }

    /// Writes everything except the frames of the current tick, and waits until the writer has accepted it.
    ///
    /// This writes the open blocks early, which makes the file larger.
    ///
    /// # Errors
    /// - [`Error::Io`] if the writer fails. Nothing is lost, and you can try again.
    /// - [`Error::Limit`] reports a refused label or change to the metadata, as it does for [`tick`](Self::tick).
    pub fn flush(&mut self) -> Result<()> {
        self.notes.review_metadata();
        if let Some(file) = &mut self.outputs.file {
            file.flush(&mut self.notes)?;
        }
        self.notes.report_refusal()
    }

    /// Commits the last tick, completes any clips that are waiting, closes the file, and returns the writer.
    ///
    /// This does not report a label that was refused since the last tick. To check for one, call
    /// [`flush`](Self::flush) first.
    ///
    /// # Errors
    /// Returns [`Error::Io`] if the writer fails. What was already written stays readable.
    pub fn finish(mut self) -> Result<W> {
        let writer = self.close()?;
        writer.ok_or_else(|| Error::Usage("the recorder is already finished".into()))
    }

    /// Ends the recording and returns the writer, unless an earlier call has taken it.
    fn close(&mut self) -> Result<Option<W>> {
        // The clips and the file are completed even if the last tick fails.
        let commit_outcome = self.commit();
        self.notes.review_metadata();
        self.deliver_clips(i64::MAX);

        let Some(file) = self.outputs.file.take() else {
            commit_outcome?;
            return Ok(self.unused_writer.take());
        };
        let writer = file.finish(&self.notes)?;
        commit_outcome?;
        Ok(Some(writer))
    }
}

impl<W: Write> Drop for Recorder<W> {
    fn drop(&mut self) {
        drop(self.close());
    }
}
