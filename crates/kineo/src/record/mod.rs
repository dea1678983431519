//! Recording: a recorder's life, from its first tick to its last.

mod background;
mod clip;
mod events;
mod input;
mod keeper;
mod note_log;
mod notes;
mod output;
mod pace;
mod recent;
mod residue;
mod sampler;
mod sink;
mod stage;
mod unwritten;
mod window;

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use kineo_delta::Frame;

pub use background::Background;
pub use clip::{Clip, ClipRequest};
pub use sink::AnySink;

use crate::file::Stream;
use crate::{Config, Error, Result, Time};
use clip::Waiting;
use events::EventWriter;
use keeper::NoteKeeper;
use output::{Attachments, Output};
use sampler::Sampler;
use window::Window;

/// Records a game, tick by tick, to a writer, to a rolling window in memory, or to both.
///
/// Call [`tick`](Self::tick) once per game tick, then [`record`](Self::record) each track and log any
/// [`event`](Self::event)s. Frames commit at the next tick, so the order of calls within one does not matter. A call
/// that is refused changes nothing, and the recording stays usable. Dropping a recorder finishes it, but only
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
    /// The time of the current tick, as given.
    now: Option<i64>,
    /// The frame time of the last tick that has committed.
    committed: Option<i64>,
    samplers: Vec<Sampler>,
    events: EventWriter,
    outlets: Outlets<W>,
    /// Stands in for the writer when there is only a window.
    unused_writer: Option<W>,
    clips: Vec<Waiting>,
    notes: NoteKeeper,
    attachments: Attachments,
}

/// Where committed frames go.
#[derive(Debug)]
struct Outlets<W> {
    file: Option<Output<W>>,
    window: Option<Window>,
}

impl<W: Write> Outlets<W> {
    fn push(&mut self, stream: Stream, frame: &Frame) -> Result<()> {
        self.window.as_mut().map_or(Ok(()), |window| window.blocks.push(stream, frame))?;
        self.file.as_mut().map_or(Ok(()), |file| file.push(stream, frame))
    }

    /// Checks that the file has room for so many records, besides the frames of this tick.
    #[inline]
    fn check_room(&self, records: usize) -> Result<()> {
        self.file.as_ref().map_or(Ok(()), |file| file.check_room(records))
    }

    #[inline]
    fn write_impersonal(&mut self, notes: &NoteKeeper) -> Result<()> {
        self.file.as_mut().map_or(Ok(()), |file| file.write_impersonal(notes))
    }
}

impl Recorder<File> {
    /// Records to a new file, replacing any at `path`. If the config is refused, that file is left as it was.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn create(path: impl AsRef<Path>, config: &Config) -> Result<Self> {
        Output::new(io::sink(), config)?;
        Recorder::new(File::create(path)?, config)
    }
}

impl Recorder<io::Sink> {
    /// Records to the rolling window alone, for [`last`](Self::last) and [`clip`](Self::clip).
    pub fn window(config: &Config) -> Self {
        Recorder::with_output(None, Some(io::sink()), config)
    }
}

impl Recorder<AnySink> {
    /// Records to the sink's writer as [`new`](Self::new) does, or to the rolling window alone if it has none.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn with_sink(sink: AnySink, config: &Config) -> Result<Self> {
        if sink.has_writer() {
            return Recorder::new(sink, config);
        }
        Ok(Recorder::with_output(None, Some(sink), config))
    }
}

impl<W: Write> Recorder<W> {
    /// Records to `writer`, which needs no buffering: it gets a few large writes, each followed by a flush.
    ///
    /// # Errors
    /// [`Error::Io`]. [`Error::Usage`] if the config asks for a compression whose feature is off. [`Error::Limit`] if
    /// its limits leave no room for the schema.
    pub fn new(writer: W, config: &Config) -> Result<Self> {
        Ok(Recorder::with_output(Some(Output::new(writer, config)?), None, config))
    }

    fn with_output(file: Option<Output<W>>, unused_writer: Option<W>, config: &Config) -> Self {
        Recorder {
            config: config.clone(),
            first_tick: None,
            now: None,
            committed: None,
            samplers: config.schema.tracks.iter().map(|_| Sampler::default()).collect(),
            events: EventWriter::new(&config.schema),
            outlets: Outlets { file, window: Window::new(config) },
            unused_writer,
            clips: Vec::new(),
            notes: NoteKeeper::new(config),
            attachments: Attachments::new(),
        }
    }

    /// Commits the last tick and starts one at `now` on the game's clock.
    ///
    /// A tick at the same time as the last, as in a paused game, records over it.
    ///
    /// # Errors
    /// [`Error::TimeRunsBackwards`] or [`Error::TimeOutOfRange`].
    ///
    /// [`Error::Io`] is a report rather than a refusal: the tick has happened. It comes once when the output starts to
    /// fail. What it refused is kept and offered again on each tick, up to `backlog_bytes`. Beyond that whole blocks
    /// are dropped, with another such error that names their span.
    ///
    /// [`Error::Limit`] is a report too. It comes once, and names the first label or change to the metadata that was
    /// refused since the last tick.
    pub fn tick(&mut self, now: impl Into<Time>) -> Result<()> {
        let now = now.into().checked_micros().ok_or(Error::TimeOutOfRange)?;
        match self.now {
            Some(previous) if now < previous => {
                return Err(Error::TimeRunsBackwards { previous: Time(previous), now: Time(now) });
            }
            Some(previous) if self.rounded(now) == self.rounded(previous) => {
                self.samplers
                    .iter_mut()
                    .zip(self.config.schema.tracks())
                    .for_each(|(sampler, track)| sampler.repeat_tick(track));
            }
            _ => self.commit()?,
        }
        self.now = Some(now);
        self.first_tick.get_or_insert(now);
        self.notes.settle();
        self.advance_window(now)?;
        self.forget_old_labels(now);
        match &mut self.outlets.file {
            Some(file) => file.advance(now, &mut self.notes)?,
            None => self.notes.unwritten = Default::default(),
        }
        self.notes.report_refusal()
    }

    /// The time that frames get in a tick at `now`.
    fn rounded(&self, now: i64) -> i64 {
        self.config.schema.frame_time(Time(now)).0
    }

    fn current_tick(&self) -> Result<i64> {
        self.now.ok_or_else(|| Error::Usage("there is no tick yet; call `tick` first".into()))
    }

    fn commit(&mut self) -> Result<()> {
        let Some(time) = self.now.map(|now| self.rounded(now)) else { return Ok(()) };
        self.committed = Some(time);
        for (index, (sampler, track)) in self.samplers.iter_mut().zip(self.config.schema.tracks()).enumerate() {
            self.notes.classify(index, &track.fields, &mut sampler.stage.scratch.sources);
        }
        self.outlets.write_impersonal(&self.notes)?;
        for (index, (sampler, track)) in self.samplers.iter_mut().zip(self.config.schema.tracks()).enumerate() {
            if let Some(frame) = sampler.commit(track, time) {
                self.outlets.push(Stream::of_track(index), frame)?;
            }
        }
        Ok(())
    }

    /// Writes everything but the current tick's frames now, and waits until the writer has taken it. This closes the
    /// open blocks early, which costs bytes.
    ///
    /// # Errors
    /// [`Error::Io`]. Nothing is lost, and it can be tried again. [`Error::Limit`], as a report like that of
    /// [`tick`](Self::tick).
    pub fn flush(&mut self) -> Result<()> {
        self.notes.settle();
        if let Some(file) = &mut self.outlets.file {
            file.flush(&mut self.notes)?;
        }
        self.notes.report_refusal()
    }

    /// Whether the file has reached `roll_seconds` or `roll_bytes`, or half the records that a reader accepts.
    pub fn should_roll_over(&self) -> bool {
        self.outlets.file.as_ref().zip(self.now).is_some_and(|(file, now)| file.is_full(&self.config, now))
    }

    /// Finishes the file, hands its writer back, and carries on in `next` from the current tick. Call it right after
    /// [`tick`](Self::tick).
    ///
    /// Each sample is in exactly one file. The new one stands alone: it has the schema, metadata, labels and
    /// attachments, and opens with the complete state.
    ///
    /// # Errors
    /// [`Error::Usage`] if there is only a window. [`Error::Io`] if the old file could not be finished; recording
    /// carries on in the new one all the same.
    pub fn roll_over(&mut self, next: W) -> Result<W> {
        // Events may yet be logged for any time since the last frames.
        let from = self.committed.map(|time| time + 1);
        let file = self.outlets.file.as_mut().ok_or_else(|| Error::Usage("there is no file to roll over".into()))?;
        let old = file.roll(next, &self.config, from, self.now, &self.attachments)?;
        self.events.latest = self.events.latest.max(from);
        self.notes.settle();
        file.write_impersonal(&self.notes)?;
        for (index, (sampler, track)) in self.samplers.iter().zip(self.config.schema.tracks()).enumerate() {
            for frame in sampler.latest_state(track) {
                if file.check_room(1).is_ok() {
                    file.push(Stream::of_track(index), &frame)?;
                }
            }
        }
        old.finish(&self.notes)
    }

    /// Commits the last tick, finishes any clips that are waiting, closes the file, and hands the writer back.
    ///
    /// It does not fail for a label that was refused since the last tick. To hear of one, call [`flush`](Self::flush).
    ///
    /// # Errors
    /// [`Error::Io`]. What was written before stays readable.
    pub fn finish(mut self) -> Result<W> {
        self.end()?.ok_or_else(|| Error::Usage("the recorder is already finished".into()))
    }

    fn end(&mut self) -> Result<Option<W>> {
        let committed = self.commit();
        self.notes.settle();
        self.deliver_clips(i64::MAX);
        let writer = self.outlets.file.take().map(|file| file.finish(&self.notes)).transpose()?;
        committed.map(|()| writer.or_else(|| self.unused_writer.take()))
    }
}

impl<W: Write> Drop for Recorder<W> {
    fn drop(&mut self) {
        drop(self.end());
    }
}
