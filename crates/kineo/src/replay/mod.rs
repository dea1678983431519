//! Reading: a recording's notes, frames and events.

mod contents;
mod event;
mod frame;
mod inspect;
mod labels;
mod notes;
mod reader;
mod stored;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(crate) use contents::Contents;
pub use event::{Event, Events};
pub use frame::{Frame, Frames, Origin, Sample};
pub use inspect::Usage;
pub(crate) use reader::{Next, StreamReader};

use crate::file::{Block, Body, Span, Stream, check_attachment, kind};
use crate::metadata::CUT_SHORT_SECONDS;
use crate::notes::Notes;
use crate::time::{self, LATEST};
use crate::{Config, Damage, Error, Limits, Metadata, Result, Schema, Time};
use contents::Attachment;
use reader::Between;
use stored::Stored;

/// A recording, or a span of one. It is cheap to clone, and reads blocks only as they are needed.
///
/// A file that is damaged, cut short or still being written opens too: see [`damage`](Self::damage).
///
/// ```
/// # let config = "tracks.cars.fields.x = { kind = 'float', tolerance = 0.01 }".parse()?;
/// # let mut recorder = kineo::Recorder::new(Vec::new(), &config)?;
/// # recorder.label(7, "Ada", Some("user-17"));
/// # for tick in 0..=100 {
/// #     recorder.tick(f64::from(tick) / 10.0)?;
/// #     recorder.record_values("cars", [(7, [kineo::Value::Float(tick.into())])])?;
/// # }
/// # let bytes = recorder.finish()?;
/// use kineo::{Replay, WriteOptions};
///
/// let replay = Replay::from_bytes(bytes)?; // or Replay::open(path)
/// assert!(replay.verify()?.is_empty());
///
/// let shared = replay.clip(2.0, 5.0).write(Vec::new(), &WriteOptions::default().anonymise(true))?;
/// let clip = Replay::from_bytes(shared)?;
/// assert_eq!(clip.duration().as_secs(), 3);
/// assert_eq!(clip.label(7).map(|label| label.name.as_str()), Some("Player 1"));
/// # Ok::<(), kineo::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Replay {
    pub(crate) contents: Arc<Contents>,
    pub(crate) span: Span,
    pub(crate) notes: Notes,
    pub(crate) threads: usize,
}

impl Replay {
    /// Opens a file, under the default [`Limits`].
    ///
    /// # Errors
    /// As for [`from_reader`](Self::from_reader).
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Replay::from_reader(File::open(path)?, &Limits::default())
    }

    /// Opens a file that is in memory, under the default [`Limits`].
    ///
    /// # Errors
    /// As for [`from_reader`](Self::from_reader).
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Replay::from_source(bytes.into(), &Limits::default())
    }

    /// Opens whatever `reader` holds from its start. It needs no buffering.
    ///
    /// # Errors
    /// [`Error::Unreadable`], [`Error::Newer`], [`Error::Limit`] or [`Error::Io`].
    pub fn from_reader(reader: impl Read + Seek + Send + 'static, limits: &Limits) -> Result<Self> {
        Replay::from_source(Mutex::new(reader), limits)
    }

    fn from_source(source: impl kineo_wire::Source + Send + Sync + 'static, limits: &Limits) -> Result<Self> {
        let (contents, span, notes) = Contents::open(Stored::new(source, limits), limits)?;
        Ok(Replay { contents: Arc::new(contents), span, notes, threads: 1 })
    }

    pub(crate) fn in_memory(
        config: &Config,
        streams: Vec<Vec<Block>>,
        attachments: &BTreeMap<String, Arc<[u8]>>,
        notes: Notes,
    ) -> Self {
        let mut contents = Contents::new(Arc::clone(&config.schema), config.limits.clone());
        for (name, bytes) in attachments {
            let attachment = Attachment { head: Vec::new(), body: Body::Memory(Arc::clone(bytes)) };
            contents.attachments.insert(name.clone(), attachment);
        }
        contents.streams = streams;
        contents.measure_extent();
        Replay { contents: Arc::new(contents), span: Span::default(), notes, threads: 1 }
    }

    /// With more than 1, [`frames`](Self::frames), [`verify`](Self::verify) and [`write`](Self::write) work on blocks
    /// on this many threads, of which the caller's is one. The results are the same.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Replay { threads, ..self }
    }

    /// Takes in whatever has been added to a file that is still being written. Gives whether anything has. Clones stay
    /// as they were.
    ///
    /// # Errors
    /// As for [`from_reader`](Self::from_reader).
    pub fn refresh(&mut self) -> Result<bool> {
        let (Some(stored), Some(tail)) = (&self.contents.stored, self.contents.tail) else { return Ok(false) };
        let listing = stored.scan(tail)?;
        if listing.entries.is_empty() && !listing.closed {
            return Ok(false);
        }
        let (mut contents, mut notes) = (Contents::clone(&self.contents), self.notes.clone());
        contents.extend(listing, &mut notes)?;
        (self.contents, self.notes) = (Arc::new(contents), notes);
        Ok(true)
    }

    /// Whether the recording was finished, rather than cut short or still going on.
    pub fn is_finished(&self) -> bool {
        self.contents.tail.is_none()
    }

    /// The damage found so far, by time. Opening finds what is missing; a block's own damage shows when it is read.
    /// [`verify`](Self::verify) finds it all.
    pub fn damage(&self) -> Vec<Damage> {
        let Contents { schema, streams, tail, .. } = &*self.contents;
        // Events are written before the tracks of the same span, so they reach at least as far.
        let tracks = Stream::all(schema).skip(usize::from(!schema.tracks.is_empty()));
        let end =
            |stream: Stream| (stream.describe(schema), streams[stream.0].last().map(|block| block.head.summary.end));
        let unfinished = tail.map(|_| Damage::unfinished(&tracks.map(end).collect::<Vec<_>>()));
        self.contents.damage().iter().cloned().chain(unfinished).collect()
    }

    /// The schema that it was recorded with.
    pub fn schema(&self) -> &Schema {
        &self.contents.schema
    }

    /// Facts about the whole recording.
    pub fn metadata(&self) -> &Metadata {
        &self.notes.metadata
    }

    /// The metadata, to change before a [`write`](Self::write). The file and any clones stay as they were.
    pub fn metadata_mut(&mut self) -> &mut Metadata {
        Arc::make_mut(&mut self.notes.metadata)
    }

    /// The names of the attachments.
    pub fn attachments(&self) -> impl ExactSizeIterator<Item = &str> {
        self.contents.attachments.keys().map(String::as_str)
    }

    /// Reads the attachment of this name.
    ///
    /// # Errors
    /// [`Error::Damaged`], [`Error::Limit`] or [`Error::Io`].
    pub fn attachment(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let Some(Attachment { head, body }) = self.contents.attachments.get(name) else { return Ok(None) };
        let lost = |cause| {
            Error::Damaged(self.contents.report(Damage::other(format!("attachment `{name}` is lost: {cause}"))))
        };
        self.contents.read(kind::ATTACHMENT, head, body)?.map(|(bytes, _)| Some(bytes)).map_err(lost)
    }

    /// Attaches a file before a [`write`](Self::write), replacing any of the same name. The replay's own file and any
    /// clones stay as they were.
    ///
    /// # Errors
    /// As for [`Recorder::attach`](crate::Recorder::attach).
    pub fn attach(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<()> {
        let bytes = bytes.into();
        check_attachment(name, &bytes, &self.contents.limits)?;
        let attachment = Attachment { head: Vec::new(), body: Body::Memory(bytes.into()) };
        Arc::make_mut(&mut self.contents).attachments.insert(name.into(), attachment);
        Ok(())
    }

    /// Where a clip starts, or else the time of the first frame or event. Zero if there is none.
    pub fn start(&self) -> Time {
        Time(self.span.from.or(self.contents.extent.map(|(start, _)| start)).unwrap_or(0))
    }

    /// Where a clip ends, or else the time of the last frame or event.
    pub fn end(&self) -> Time {
        Time(self.span.to.or(self.contents.extent.map(|(_, end)| end)).unwrap_or(0)).max(self.start())
    }

    /// From start to end.
    pub fn duration(&self) -> Duration {
        time::duration(self.end().0 - self.start().0)
    }

    /// The part from `from` to `to`, ends included, sharing this replay's blocks. Times are kept. A span that lies
    /// outside the replay gives an empty clip.
    #[must_use]
    pub fn clip(&self, from: impl Into<Time>, to: impl Into<Time>) -> Replay {
        let (from, to) = (from.into().max(self.start()).0.min(LATEST), to.into().min(self.end()).0.max(-LATEST));
        let mut clip = Replay { span: Span { from: Some(from), to: Some(to) }, ..self.clone() };
        // A clip that starts later lacks nothing that was asked for.
        if from > self.start().0 && self.metadata().get(CUT_SHORT_SECONDS).is_some() {
            clip.metadata_mut().remove(CUT_SHORT_SECONDS);
        }
        clip
    }

    /// Whether this is a span of a longer recording: a clip, or a file after a roll-over.
    pub fn is_clip(&self) -> bool {
        self.span != Span::default()
    }

    /// The earliest and latest time that shows.
    pub(crate) fn bounds(&self) -> (i64, i64) {
        (self.span.from.unwrap_or(-LATEST), self.span.to.unwrap_or(LATEST))
    }

    /// The recorded frames of a track.
    ///
    /// # Errors
    /// [`Error::Usage`] if there is no such track.
    pub fn frames(&self, track: &str) -> Result<Frames> {
        let (track, (from, to)) = (self.schema().track_index(track)?, self.bounds());
        let mut frames = Between::new(&self.contents, Stream::of_track(track), from, to);
        frames.reader.read_ahead(self.threads, to);
        Ok(Frames { schema: Arc::clone(&self.contents.schema), track, frames })
    }

    /// The events, in the order that they were logged.
    pub fn events(&self) -> Events {
        let (from, to) = self.bounds();
        Events::new(&self.contents, from, to)
    }
}
