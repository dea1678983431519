//! What a new file will hold, and where each part of it comes from.

use std::collections::HashSet;
use std::io::Write;
use std::sync::Arc;

use super::WriteOptions;
use super::notes::{shift_notes, write_notes};
use super::streams::{self, Editor};
use crate::file::{BlockPolicy, BlockWriter, FileSink, SchemaRecord, Span};
use crate::notes::{FieldPlace, FieldSet, Notes};
use crate::schema::Named;
use crate::{Error, EventKind, Replay, Result, Schema, Time, Track, time};

/// Metadata that says which moment the time 0 was.
pub(super) const TIME_ORIGIN: &str = "time_origin";

#[derive(Debug, Clone)]
pub(super) struct Input {
    pub(super) replay: Replay,
    /// In microseconds. It is added to every time.
    pub(super) offset: i64,
}

impl Input {
    /// Checks that every frame and event, hidden or not, can be moved by the offset.
    pub(super) fn new(replay: Replay, offset: i64) -> Result<Self> {
        let stored = replay.contents.extent.into_iter().flat_map(|extent| [extent.from, extent.to]);
        for time in stored.chain([replay.start().0, replay.end().0]) {
            Time(time.saturating_add(offset)).checked_micros().ok_or(Error::TimeOutOfRange)?;
        }
        Ok(Input { replay, offset })
    }

    pub(super) fn start(&self) -> i64 {
        self.replay.start().0 + self.offset
    }

    pub(super) fn end(&self) -> i64 {
        self.replay.end().0 + self.offset
    }
}

/// One stored track of one input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    pub(super) input: usize,
    pub(super) track: usize,
}

/// One stored track of the new file, with the pieces that follow each other in it.
pub(super) struct Layer {
    pub(super) track: Track,
    pub(super) pieces: Vec<Piece>,
}

pub(super) struct Plan {
    /// There is at least one. The first gives the limits.
    pub(super) inputs: Vec<Input>,
    pub(super) schema: Arc<Schema>,
    pub(super) span: Span,
    /// For each stored track of `schema`.
    pub(super) pieces: Vec<Vec<Piece>>,
}

impl Plan {
    pub(super) fn copy_of(replay: &Replay) -> Self {
        Plan {
            inputs: vec![Input { replay: replay.clone(), offset: 0 }],
            schema: Arc::clone(&replay.contents.schema),
            span: replay.span,
            pieces: (0..replay.schema().tracks.len()).map(|track| vec![Piece { input: 0, track }]).collect(),
        }
    }

    /// Makes a plan from the layers of each track. A track has the name of its first layer.
    pub(super) fn new(inputs: Vec<Input>, span: Span, tracks: Vec<Vec<Layer>>, events: Vec<EventKind>) -> Self {
        let mut names: HashSet<_> =
            tracks.iter().filter_map(|layers| Some(layers.first()?.track.name.clone())).collect();
        let main_count = tracks.iter().filter(|layers| !layers.is_empty()).count();
        let mut main_layers = Vec::new();
        let mut further_layers = Vec::new();
        for mut layers in tracks.into_iter().map(Vec::into_iter) {
            let Some(mut main) = layers.next() else { continue };
            main.track.layers.clear();
            for mut layer in layers {
                // A reader that knows nothing of layers sees each as a track.
                layer.track.name = claim_name(&mut names, &main.track.name);
                layer.track.layers.clear();
                main.track.layers.push(main_count + further_layers.len());
                further_layers.push(layer);
            }
            main_layers.push(main);
        }

        let layers = further_layers.len();
        let all = main_layers.into_iter().chain(further_layers);
        let (tracks, pieces) = all.map(|layer| (layer.track, layer.pieces)).unzip();
        let schema = Schema {
            tracks: Named::new(tracks, Track::name),
            layers,
            events: Named::new(events, EventKind::name),
            ..inputs[0].replay.schema().clone()
        };
        Plan { inputs, schema: Arc::new(schema), span, pieces }
    }

    /// Returns the fields of the new file that are impersonal in every input that they come from.
    pub(super) fn impersonal_fields(&self) -> FieldSet {
        let mut impersonal = FieldSet::default();
        for (set, fields) in self.schema.field_sets().enumerate() {
            let sources = self.sources_of(set);
            for (field, declared) in fields.list.iter().enumerate() {
                let is_listed = |&(replay, set): &(&Replay, usize)| {
                    let field = replay.schema().field_set(set).position(&declared.name);
                    field.is_some_and(|field| replay.notes.impersonal.contains(FieldPlace { set, field }))
                };
                impersonal.set(FieldPlace { set, field }, sources.iter().all(is_listed));
            }
        }
        impersonal
    }

    /// Returns each replay that a track or kind of event comes from, with the number of its set of fields there.
    fn sources_of(&self, set: usize) -> Vec<(&Replay, usize)> {
        if let Some(pieces) = self.pieces.get(set) {
            return pieces.iter().map(|piece| (&self.inputs[piece.input].replay, piece.track)).collect();
        }
        let kind = &self.schema.events[set - self.pieces.len()];
        let set_in = |schema: &Schema| Some(schema.tracks.len() + schema.events.position(&kind.name)?);
        self.inputs.iter().filter_map(|input| Some((&input.replay, set_in(input.replay.schema())?))).collect()
    }

    /// Moves everything by `offset`, and returns the notes moved likewise.
    pub(super) fn rebase(&mut self, notes: &Notes, offset: i64, warnings: &mut Vec<String>) -> Result<Notes> {
        for input in &mut self.inputs {
            *input = Input::new(input.replay.clone(), input.offset + offset)?;
        }
        self.span = self.span.shifted(offset);
        for track in Arc::make_mut(&mut self.schema).tracks.iter_mut() {
            track.span = track.span.shifted(offset);
        }
        Ok(shift_notes(notes, offset, warnings))
    }

    /// Starts the file with its schema and notes.
    pub(super) fn start<W: Write>(&self, writer: W, notes: &Notes, options: &WriteOptions) -> Result<FileSink<W>> {
        let schema_record = SchemaRecord { schema: Arc::clone(&self.schema), span: self.span };
        let limits = &self.inputs[0].replay.contents.limits;
        let mut sink = FileSink::new(writer, &schema_record, options.compression, limits, u64::MAX)?;
        write_notes(&mut sink, notes)?;
        Ok(sink)
    }

    /// Copies the frames and events, and closes the file.
    pub(super) fn finish<W: Write>(
        &self,
        mut sink: FileSink<W>,
        options: &WriteOptions,
        editor: &mut dyn Editor,
    ) -> Result<W> {
        let codec = sink.use_threads(self.inputs[0].replay.threads, options.codec);
        let policy = BlockPolicy::new(codec, time::micros(options.block_length), u64::MAX, sink.limits());
        let mut blocks = BlockWriter::new(sink, &self.schema, policy);
        streams::copy_streams(self, &mut blocks, editor)?;
        blocks.sink.finish()
    }
}

/// Returns the first of `stem_2`, `stem_3` and so on that is not among `names`, and adds it to them.
pub(super) fn claim_name(names: &mut HashSet<String>, stem: &str) -> String {
    let mut number = 2;
    while !names.insert(format!("{stem}_{number}")) {
        number += 1;
    }
    format!("{stem}_{number}")
}
