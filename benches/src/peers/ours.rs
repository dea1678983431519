//! Kineo, through its columnar entry and exit, in blocks of 30 s.

use std::time::Duration;

use anyhow::Result;
use kineo::{Codec, Column, ColumnMut, Config, Field, Kind, Recorder, Replay, Time};

use super::Peer;
use crate::trace::{Trace, value, width};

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

    /// Makes each block decode alone, as those of `kineo pack` do.
    pub(crate) fn without_parts(mut self) -> Self {
        self.config.set_restart_length(Duration::ZERO);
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
        let mut recorder = Recorder::new(Vec::new(), &self.config)?;
        let track = self.trace.track();
        let whole_column = |(index, field): (usize, &Field)| match field.kind() {
            Kind::Int => (Column::I64(&self.ints[index]), 1),
            Kind::Bool => (Column::Bool(&self.flags[index]), 1),
            _ => (Column::F64(&self.trace.values[index]), width(field)),
        };
        let whole_columns: Vec<_> = track.fields().iter().enumerate().map(whole_column).collect();
        let mut columns: Vec<_> = track.fields().iter().map(|field| (field.name(), Column::Bool(&[]))).collect();

        for (time, rows) in &self.trace.frames {
            for ((_, column), &(whole, width)) in columns.iter_mut().zip(&whole_columns) {
                *column = match whole {
                    Column::I64(numbers) => Column::I64(&numbers[rows.clone()]),
                    Column::Bool(flags) => Column::Bool(&flags[rows.clone()]),
                    Column::F64(numbers) => Column::F64(&numbers[rows.start * width..rows.end * width]),
                    other => other,
                };
            }
            recorder.tick(*time)?;
            recorder.record_columns(track.name(), &self.trace.ids[rows.clone()], &columns)?;
        }
        Ok(recorder.finish()?)
    }

    fn decode(&self, bytes: &[u8]) -> Result<Vec<Vec<f64>>> {
        let track = self.trace.track();
        let mut values: Vec<_> = self.trace.values.iter().map(|numbers| Vec::with_capacity(numbers.len())).collect();
        let (mut ints, mut flags) = (Vec::new(), Vec::new());
        for batch in Replay::from_bytes(bytes)?.batches(track.name())? {
            let batch = batch?;
            let rows = batch.ids().len();
            ints.resize(rows, 0);
            flags.resize(rows, false);
            for (field, numbers) in track.fields().iter().zip(&mut values) {
                match field.kind() {
                    Kind::Int => {
                        batch.read_column(field.name(), ColumnMut::I64(&mut ints))?;
                        numbers.extend(ints.iter().map(|&whole| whole as f64));
                    }
                    Kind::Bool => {
                        batch.read_column(field.name(), ColumnMut::Bool(&mut flags))?;
                        numbers.extend(flags.iter().map(|&flag| f64::from(u8::from(flag))));
                    }
                    _ => {
                        let start = numbers.len();
                        numbers.resize(start + rows * width(field), 0.0);
                        batch.read_column(field.name(), ColumnMut::F64(&mut numbers[start..]))?;
                    }
                }
            }
        }
        Ok(values)
    }

    fn seek(&self, bytes: &[u8], time: Time) -> Result<()> {
        Ok(Replay::from_bytes(bytes)?.state_at(self.trace.track().name(), time).map(drop)?)
    }
}
