//! The two usual ways: rows of `f32`s under zstd, and rows of JSON under gzip, each at its default level.

use std::io::{Read, Write};

use anyhow::Result;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use super::Peer;
use super::pcodec::step;
use crate::trace::{Trace, width};

/// Visits each row as its time in seconds, its id, and its numbers, each after `round` for its field.
fn each_row(
    trace: &Trace,
    round: impl Fn(usize, f64) -> f64,
    mut visit: impl FnMut(&[f64]) -> Result<()>,
) -> Result<()> {
    let mut numbers = Vec::new();
    for (time, rows) in &trace.frames {
        for row in rows.clone() {
            numbers.clear();
            numbers.extend([time.seconds(), trace.ids[row] as f64]);
            for field in 0..trace.values.len() {
                numbers.extend(trace.numbers(field, row..row + 1).iter().map(|&number| round(field, number)));
            }
            visit(&numbers)?;
        }
    }
    Ok(())
}

/// The values of each field, from the numbers of all rows.
fn by_field(trace: &Trace, mut numbers: impl Iterator<Item = f64>) -> Vec<Vec<f64>> {
    let mut values: Vec<_> = trace.values.iter().map(|numbers| Vec::with_capacity(numbers.len())).collect();
    while numbers.nth(1).is_some() {
        trace
            .track()
            .fields()
            .iter()
            .zip(&mut values)
            .for_each(|(field, values)| values.extend(numbers.by_ref().take(width(field))));
    }
    values
}

pub(super) struct Zstd<'a>(pub(super) &'a Trace);

impl Peer for Zstd<'_> {
    fn encode(&self) -> Result<Vec<u8>> {
        let mut raw = Vec::with_capacity(4 * (self.0.size() + 2 * self.0.ids.len()));
        each_row(
            self.0,
            |_, number| number,
            |row| {
                row.iter().for_each(|&number| raw.extend((number as f32).to_le_bytes()));
                Ok(())
            },
        )?;
        Ok(zstd::bulk::compress(&raw, zstd::DEFAULT_COMPRESSION_LEVEL)?)
    }

    fn decode(&self, bytes: &[u8]) -> Result<Vec<Vec<f64>>> {
        Ok(by_field(
            self.0,
            zstd::decode_all(bytes)?.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes).into()),
        ))
    }
}

pub(super) struct JsonGzip<'a>(pub(super) &'a Trace);

impl Peer for JsonGzip<'_> {
    /// One array for each row, with no more decimals than the tolerances call for.
    fn encode(&self) -> Result<Vec<u8>> {
        let scales: Vec<_> =
            self.0.track().fields().iter().map(|field| 10_f64.powf((-step(field).log10()).ceil().max(0.0))).collect();
        let round = |field: usize, number: f64| {
            if scales[field].is_finite() { (number * scales[field]).round() / scales[field] } else { number }
        };
        let mut json = Vec::new();
        each_row(self.0, round, |row| {
            for (at, &number) in row.iter().enumerate() {
                json.push(if at == 0 { b'[' } else { b',' });
                if number.fract() == 0.0 {
                    serde_json::to_writer(&mut json, &(number as i64))
                } else {
                    serde_json::to_writer(&mut json, &number)
                }?;
            }
            json.push(b']');
            Ok(())
        })?;
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&json)?;
        Ok(gzip.finish()?)
    }

    fn decode(&self, bytes: &[u8]) -> Result<Vec<Vec<f64>>> {
        let mut json = Vec::new();
        GzDecoder::new(bytes).read_to_end(&mut json)?;
        let rows = serde_json::Deserializer::from_slice(&json).into_iter().collect::<Result<Vec<Vec<f64>>, _>>()?;
        Ok(by_field(self.0, rows.into_iter().flatten()))
    }
}
