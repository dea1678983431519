//! Reading a track's recorded samples in bulk, as columns.

use super::{ColumnMut, Frame, Frames, Replay};
use crate::{Error, Result, Time};

/// A batch ends with the frame that takes it to this many cells and bytes of text, which a processor's cache can hold.
const BATCH_SIZE: usize = 1 << 14;

/// The samples of some consecutive frames of one track, ordered by time and then by id. A frame is never split.
#[derive(Debug, Clone)]
pub struct Batch {
    /// Unlike those of any other frame, its ids repeat.
    samples: Frame,
    times: Vec<Time>,
}

impl Batch {
    /// Returns the time of each sample.
    pub fn times(&self) -> &[Time] {
        &self.times
    }

    /// Returns the entity of each sample.
    pub fn ids(&self) -> &[u64] {
        self.samples.ids()
    }

    /// Fills `column` with one field of every sample.
    ///
    /// # Errors
    /// As for [`Frame::read_column`].
    pub fn read_column<'a>(&'a self, field: &str, column: ColumnMut<'_, 'a>) -> Result<()> {
        self.samples.read_column(field, column)
    }

    /// Fills `column` with one field of every sample, and `known` with whether each has a value.
    ///
    /// # Errors
    /// As for [`Frame::read_optional_column`].
    pub fn read_optional_column<'a>(
        &'a self,
        field: &str,
        column: ColumnMut<'_, 'a>,
        known: &mut [bool],
    ) -> Result<()> {
        self.samples.read_optional_column(field, column, known)
    }

    fn append(&mut self, frame: &kineo_delta::Frame) {
        let rows = &mut self.samples.rows;
        rows.ids.extend_from_slice(&frame.ids);
        rows.cells.extend_from_slice(&frame.cells);
        for blob in 0..frame.blobs.count() {
            rows.blobs.push(frame.blobs.get(blob));
        }
        self.times.resize(rows.ids.len(), Time(frame.time));
    }

    fn is_full(&self) -> bool {
        let rows = &self.samples.rows;
        rows.cells.len() + rows.blobs.count() + rows.blobs.size() >= BATCH_SIZE
    }
}

/// An iterator over a track's recorded samples, from [`Replay::batches`].
///
/// Each lost block yields one [`Error::Damaged`], and the batches after it follow. Any other error ends the iteration.
#[derive(Debug)]
pub struct Batches {
    frames: Frames,
    /// A buffer that is reused for each frame.
    frame: kineo_delta::Frame,
    /// An error that came after the samples of the last batch.
    error: Option<Error>,
    /// How many samples the last batch had, which is a good guess for the next.
    usual_rows: usize,
}

impl Iterator for Batches {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut batch = Batch { samples: self.frames.empty_frame(), times: Vec::with_capacity(self.usual_rows) };
        batch.samples.rows.ids.reserve(self.usual_rows);
        batch.samples.rows.cells.reserve(self.usual_rows * batch.samples.track().shape().width());

        while self.error.is_none() && !batch.is_full() {
            match self.frames.next_into(&mut self.frame) {
                Some(Ok(())) => batch.append(&self.frame),
                Some(Err(error)) => self.error = Some(error),
                None => break,
            }
        }
        self.usual_rows = batch.times.len();
        if batch.times.is_empty() { self.error.take().map(Err) } else { Some(Ok(batch)) }
    }
}

impl Replay {
    /// Returns the recorded samples of a track, a few thousand at a time. This is the fastest way to read them all.
    ///
    /// ```
    /// # let config = "tracks.cars.fields.speed = { kind = 'float', tolerance = 0.5 }".parse()?;
    /// # let mut recorder = kineo::Recorder::new(Vec::new(), &config)?;
    /// # for tick in 0..=100 {
    /// #     recorder.tick(f64::from(tick) / 10.0)?;
    /// #     recorder.record_values("cars", [(7, [kineo::Value::Float(tick.into())])])?;
    /// # }
    /// # let replay = kineo::Replay::from_bytes(recorder.finish()?)?;
    /// let mut speeds = Vec::new();
    /// for batch in replay.batches("cars")? {
    ///     let batch = batch?;
    ///     let start = speeds.len();
    ///     speeds.resize(start + batch.ids().len(), 0.0);
    ///     batch.read_column("speed", kineo::ColumnMut::F64(&mut speeds[start..]))?;
    /// }
    /// assert_eq!(speeds.iter().sum::<f64>(), 5050.0);
    /// # Ok::<(), kineo::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Usage`] if there is no such track.
    pub fn batches(&self, track: &str) -> Result<Batches> {
        Ok(Batches { frames: self.frames(track)?, frame: kineo_delta::Frame::default(), error: None, usual_rows: 0 })
    }
}
