//! pco, in its best layout: one column at a time, each entity's rows together, angles unwrapped, quaternion signs made
//! continuous, and the whole recording at once. That layout is made before the clock starts.

use anyhow::{Context, Result};
use kineo::{Field, Kind};
use pco::ChunkConfig;
use pco::standalone::{simple_compress, simple_decompress};

use super::Peer;
use crate::trace::{Trace, width};

pub(crate) struct Pco<'a> {
    trace: &'a Trace,
    config: ChunkConfig,
    /// The trace's row for each of ours.
    order: Vec<usize>,
    times: Vec<i64>,
    /// Each row's frame and entity.
    index: [Vec<i32>; 2],
    /// Each column's field, step and values.
    columns: Vec<(usize, f64, Vec<f64>)>,
}

/// The distance between cells that keeps a field's tolerance.
pub(super) fn step(field: &Field) -> f64 {
    match field.kind() {
        // Four components that are each a quarter of the angle off turn a rotation by that angle.
        Kind::Rotation => {
            field.tolerance() / field.range().map_or(1.0, |turn| turn.end - turn.start) * std::f64::consts::PI
        }
        Kind::Int | Kind::Bool => 1.0,
        _ => 2.0 * field.tolerance(),
    }
}

fn make_continuous(field: &Field, rows: &mut [Vec<f64>]) {
    for at in 1..rows.len() {
        let [before, row] = &mut rows[at - 1..=at] else { continue };
        match (field.kind(), field.range().map(|turn| turn.end - turn.start)) {
            (Kind::Angle, Some(turn)) => row[0] -= ((row[0] - before[0]) / turn).round() * turn,
            (Kind::Rotation, _) if row.iter().zip(&*before).map(|(a, b)| a * b).sum::<f64>() < 0.0 => {
                row.iter_mut().for_each(|part| *part = -*part)
            }
            _ => {}
        }
    }
}

impl<'a> Pco<'a> {
    pub(crate) fn new(trace: &'a Trace, level: usize) -> Self {
        let mut order: Vec<usize> = (0..trace.ids.len()).collect();
        order.sort_by_key(|&row| trace.ids[row]);
        let frame_of: Vec<i32> =
            trace.frames.iter().zip(0..).flat_map(|((_, rows), frame)| rows.clone().map(move |_| frame)).collect();
        let index = [
            order.iter().map(|&row| frame_of[row]).collect(),
            order.iter().map(|&row| trace.ids[row] as i32).collect(),
        ];

        let mut columns = Vec::new();
        for (at, field) in trace.track().fields().iter().enumerate() {
            let mut rows: Vec<_> = order.iter().map(|&row| trace.numbers(at, row..row + 1).to_vec()).collect();
            make_continuous(field, &mut rows);
            columns.extend((0..width(field)).map(|part| (at, step(field), rows.iter().map(|row| row[part]).collect())));
        }
        let times = trace.frames.iter().map(|(time, _)| time.micros()).collect();
        Pco { trace, config: ChunkConfig::default().with_compression_level(level), order, times, index, columns }
    }
}

impl Peer for Pco<'_> {
    fn encode(&self) -> Result<Vec<u8>> {
        let mut parts = vec![simple_compress(&self.times, &self.config)?];
        for column in &self.index {
            parts.push(simple_compress(column, &self.config)?);
        }
        for (_, step, values) in &self.columns {
            let scale = 1.0 / step;
            let cells =
                || values.iter().map(|value| (value * scale + 0.5_f64.copysign(*value)) as i32).collect::<Vec<_>>();
            parts.push(if *step == 0.0 {
                simple_compress(values, &self.config)?
            } else {
                simple_compress(&cells(), &self.config)?
            });
        }
        Ok(parts.iter().flat_map(|part| [&(part.len() as u32).to_le_bytes()[..], part].concat()).collect())
    }

    fn decode(&self, mut bytes: &[u8]) -> Result<Vec<Vec<f64>>> {
        let mut next = || {
            let size = u32::from_le_bytes(bytes.split_off(..4).context("no size")?.try_into()?);
            bytes.split_off(..size as usize).context("no column")
        };
        simple_decompress::<i64>(next()?)?;
        for _ in &self.index {
            simple_decompress::<i32>(next()?)?;
        }
        let column = |&(_, step, _): &(usize, f64, Vec<f64>)| match step {
            0.0 => Ok(simple_decompress::<f64>(next()?)?),
            _ => Ok(simple_decompress::<i32>(next()?)?.into_iter().map(|cell| f64::from(cell) * step).collect()),
        };
        self.columns.iter().map(column).collect()
    }

    fn reorder(&self, columns: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
        let mut values: Vec<_> = self.trace.values.iter().map(|numbers| vec![0.0; numbers.len()]).collect();
        for (at, (column, &(field, ..))) in columns.iter().zip(&self.columns).enumerate() {
            let (width, part) = (
                width(&self.trace.track().fields()[field]),
                self.columns[..at].iter().filter(|other| other.0 == field).count(),
            );
            self.order.iter().zip(column).for_each(|(&row, &number)| values[field][row * width + part] = number);
        }
        values
    }
}
