//! Merging several replays into one file.
//!
//! Replays that follow each other in time form a *chain*, and share their ids. Each chain after the first gives up the
//! ids that an earlier chain has. Within a chain, replays that simply continue each other form a *run*, whose tracks are
//! joined end to end. Each run is a layer of the new file.

mod chains;
mod editor;
mod grids;
mod ids;
mod notes;
mod tracks;

use std::io::Write;

use super::plan::Input;
use super::{WriteOptions, WriteReport};
use crate::{Codec, Compression, Error, Replay, Result, Time};
use editor::MergeEditor;

/// Writes several replays as one, without adding any error.
///
/// - Replays that follow each other in time, as rolled files do, keep their ids.
/// - Replays that overlap, as laps in a race do, play side by side. An id that an earlier one has is replaced in the
///   samples, labels, events and `entity` fields. [`WriteReport::new_ids`] lists these.
///
/// ```
/// # let config = "tracks.cars.fields.x = { kind = 'float', tolerance = 0.01 }".parse()?;
/// # let record_lap = |start: f64| -> kineo::Result<kineo::Replay> {
/// #     let mut recorder = kineo::Recorder::new(Vec::new(), &config)?;
/// #     for tick in 0..10 {
/// #         recorder.tick(start + f64::from(tick))?;
/// #         recorder.record_values("cars", [(1, [kineo::Value::Float(tick.into())])])?;
/// #     }
/// #     kineo::Replay::from_bytes(recorder.finish()?)
/// # };
/// # let (first_lap, second_lap) = (record_lap(0.0)?, record_lap(60.0)?);
/// let merge = kineo::Merge::default().with(first_lap, 0.0).with(second_lap, -60.0);
/// let (bytes, report) = merge.write(Vec::new(), &kineo::WriteOptions::default())?;
///
/// assert_eq!(report.new_ids[1][&1], 2);
/// assert_eq!(kineo::Replay::from_bytes(bytes)?.state_at("cars", 5.0)?.samples().len(), 2);
/// # Ok::<(), kineo::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Merge {
    replays: Vec<(Replay, Time)>,
}

impl Merge {
    /// Adds a replay, with an `offset` that is added to all its times.
    pub fn with(mut self, replay: Replay, offset: impl Into<Time>) -> Self {
        self.replays.push((replay, offset.into()));
        self
    }

    /// Writes the merged replay as a finished file, under the limits of the first replay.
    ///
    /// If `options` filter, rebase or anonymise, they apply to the merged replay, which is then held in memory.
    ///
    /// # Errors
    /// Those of [`Replay::write`]. [`Error::Usage`] names any field whose grids cannot be reconciled, and
    /// [`Error::TimeOutOfRange`] is for an offset that is too large.
    pub fn write<W: Write>(&self, writer: W, options: &WriteOptions) -> Result<(W, WriteReport)> {
        let Some((first, _)) = self.replays.first() else {
            return Err(Error::Usage("there is no replay to merge".into()));
        };
        if !options.is_anonymising() && !options.filter.is_set() && !options.rebases {
            return self.write_whole(writer, options);
        }

        let quick = WriteOptions::default().codec(Codec::Plain).compression(Compression::None);
        let (bytes, merged) = self.write_whole(Vec::new(), &quick)?;
        let replay = Replay::from_source(bytes, &first.contents.limits)?.with_threads(first.threads);
        let (writer, mut report) = replay.write_with_report(writer, options)?;
        report.warnings.extend(merged.warnings);
        report.new_ids = merged.new_ids;
        Ok((writer, report))
    }

    fn write_whole<W: Write>(&self, writer: W, options: &WriteOptions) -> Result<(W, WriteReport)> {
        let input = |(replay, offset): &(Replay, Time)| Input::new(replay.clone(), offset.0);
        let inputs: Vec<_> = self.replays.iter().map(input).collect::<Result<_>>()?;
        let mut report = WriteReport::default();

        let chains = chains::arrange(&inputs)?;
        let plan = tracks::plan(inputs, &chains, &mut report.warnings)?;
        report.new_ids = ids::renumber(&plan.inputs, &chains)?;

        let notes = notes::merge_notes(&plan, &chains, &report.new_ids, &mut report.warnings)?;
        let mut sink = plan.start(writer, &notes, options)?;
        notes::copy_attachments(&plan.inputs, &chains, &mut sink, options, &mut report.warnings)?;
        let mut editor = MergeEditor::new(&plan, &chains, &report.new_ids)?;
        let writer = plan.finish(sink, options, &mut editor)?;
        Ok((writer, report))
    }
}
