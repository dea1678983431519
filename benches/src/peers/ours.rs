//! Kineo, through its columnar entry point, in blocks of 30 s.

use std::time::Duration;

use anyhow::Result;
use kineo::{Codec, Column, Config, Kind, Recorder, Replay, Time};

use super::Peer;
use crate::trace::{Trace, push_numbers, value};

pub(crate) struct Kineo<'a> {
    trace: &'a Trace,
    config: Config,
    /// For each field, its values in the type that a game would have them in.
    ints: Vec<Vec<i64>>,
    flags: Vec<Vec<bool>>,
}

impl<'a> Kineo<'a> {
    pub(crate) fn new(trace: &'a Trace, codec: Codec) -> Self {
        let mut config = trace.config.clone();
        config.set_codec(codec);
        let of_kind = |kind| {
            trace
                .track()
                .fields()
                .iter()
                .zip(&trace.values)
                .map(move |(field, numbers)| if field.kind() == kind { &numbers[..] } else { &[] })
        };
        let ints = of_kind(Kind::Int).map(|numbers| numbers.iter().map(|&number| number as i64).collect()).collect();
        let flags = of_kind(Kind::Bool).map(|numbers| numbers.iter().map(|&number| number != 0.0).collect()).collect();
        Kineo { trace, config, ints, flags }
    }

    pub(crate) fn with_block_length(mut self, length: Duration) -> Self {
        self.config.set_block_length(length);
        self
    }

    /// What `kineo pack --rate` makes of the trace.
    pub(crate) fn encode_at(&self, rate: f64) -> Result<Vec<u8>> {
        let (mut config, track) = (self.config.clone(), self.trace.track());
        config.set_rate(track.name(), Some(rate))?;
        let mut recorder = Recorder::new(Vec::new(), &config)?;
        for (time, rows) in &self.trace.frames {
            let values = |row: usize| {
                let field = |(field, flags): (usize, &Vec<bool>)| {
                    flags
                        .get(row)
                        .map_or(value(self.trace.numbers(field, row..row + 1)), |&flag| kineo::Value::Bool(flag))
                };
                (self.trace.ids[row], self.flags.iter().enumerate().map(field).collect::<Vec<_>>())
            };
            recorder.tick(*time)?;
            recorder.record_values(track.name(), rows.clone().map(values))?;
        }
        Ok(recorder.finish()?)
    }
}

impl Peer for Kineo<'_> {
    fn encode(&self) -> Result<Vec<u8>> {
        let (mut recorder, track, mut columns) =
            (Recorder::new(Vec::new(), &self.config)?, self.trace.track(), Vec::new());
        for (time, rows) in &self.trace.frames {
            columns.clear();
            columns.extend(track.fields().iter().enumerate().map(|(index, field)| match field.kind() {
                Kind::Int => (field.name(), Column::I64(&self.ints[index][rows.clone()])),
                Kind::Bool => (field.name(), Column::Bool(&self.flags[index][rows.clone()])),
                _ => (field.name(), Column::F64(self.trace.numbers(index, rows.clone()))),
            }));
            recorder.tick(*time)?;
            recorder.record_columns(track.name(), &self.trace.ids[rows.clone()], &columns)?;
        }
        Ok(recorder.finish()?)
    }

    fn decode(&self, bytes: &[u8]) -> Result<Vec<Vec<f64>>> {
        let mut values: Vec<_> = self.trace.values.iter().map(|numbers| Vec::with_capacity(numbers.len())).collect();
        for frame in Replay::from_bytes(bytes)?.frames(self.trace.track().name())? {
            for sample in frame?.samples() {
                sample.values().zip(&mut values).for_each(|(value, numbers)| push_numbers(value, numbers));
            }
        }
        Ok(values)
    }

    fn seek(&self, bytes: &[u8], time: Time) -> Result<()> {
        Ok(Replay::from_bytes(bytes)?.state_at(self.trace.track().name(), time).map(drop)?)
    }
}
