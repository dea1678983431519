//! Building the frame that is shown between samples.

use kineo_interp::Segment;

use super::cursor::{Cursor, LiveEntity, SampleRef};
use crate::replay::Source;
use crate::schema::{Family, Fields};
use crate::{Field, Frame, Interpolation, Value, rows};

/// Times in a segment are counted from the time that is shown.
const NOW: f64 = 0.0;

/// One sample of an entity.
#[derive(Clone, Copy)]
struct Row<'a> {
    frame: &'a kineo_delta::Frame,
    index: usize,
}

/// The two samples before the time that is shown, and the two after, in order.
type Neighbours<'a> = [Option<Row<'a>>; 4];

impl Cursor {
    /// Returns the entities in `live` as they are at `time`.
    pub(super) fn interpolate(&mut self, time: i64, live: &[LiveEntity], mode: Interpolation) -> Frame {
        let schema = self.contents.schema.clone();
        let fields = &schema.tracks[self.track].fields;
        let watched = self.watched_field();
        let sources_per_row = fields.list.len() + 1;

        let mut shown = Frame::new(&schema, self.track, kineo_delta::Frame { time, ..Default::default() });
        shown.in_gap = self.in_gap(time);
        shown.rows.ids.reserve(live.len());
        shown.rows.cells.reserve(live.len() * fields.shape.width());
        shown.sources.resize(live.len() * sources_per_row, Source::HELD);
        shown.numbers.resize(live.len() * fields.numbers, 0.0);

        for (index, entity) in live.iter().enumerate() {
            let Some(last) = self.row(entity.sample) else { continue };
            let sources = &mut shown.sources[index * sources_per_row..][..sources_per_row];
            rows::copy_row(&fields.shape, last.frame, last.index, &mut shown.rows);

            if last.frame.time == time {
                sources.fill(Source::RECORDED);
            } else if let Some(neighbours) = self.neighbours(entity.sample, watched) {
                let numbers = &mut shown.numbers[index * fields.numbers..];
                interpolate_row(fields, &neighbours, time, mode, numbers, sources);
            }
        }
        shown
    }

    #[inline]
    fn row(&self, sample: SampleRef) -> Option<Row<'_>> {
        let held = self.frame(sample.frame)?;
        Some(Row { frame: &held.frame, index: sample.row as usize })
    }

    /// Returns the samples around the step that starts at `from`, or `None` if the entity must be held there.
    #[inline]
    fn neighbours(&mut self, from: SampleRef, watched: Option<usize>) -> Option<Neighbours<'_>> {
        let to = self.smooth_after(from, watched)?;
        let before = self.smooth_before(from, watched);
        let after = self.smooth_after(to, watched);
        Some([before, Some(from), Some(to), after].map(|sample| self.row(sample?)))
    }

    fn in_gap(&self, time: i64) -> bool {
        let next = self.number_after(time);
        let Some(last) = self.frame_before(next) else { return self.is_after_loss(next) };
        if last.frame.time == time {
            return false;
        }
        let until = self.frame(next).map_or(time, |held| held.frame.time);
        self.is_after_loss(next) || until - last.frame.time > self.schema().gap_micros()
    }
}

/// Fills in the `numbers` and `sources` of one row, for each field that can be interpolated.
#[inline]
fn interpolate_row(
    fields: &Fields,
    neighbours: &Neighbours<'_>,
    time: i64,
    default_mode: Interpolation,
    numbers: &mut [f64],
    sources: &mut [Source],
) {
    let whole_row = fields.list.len();
    for (position, field) in fields.list.iter().enumerate().filter(|(_, field)| field.kind.components() > 0) {
        let keys = neighbours.map(|row| {
            let row = row?;
            let value = fields.value(row.frame, row.index, position);
            let offset = (row.frame.time - time) as f64;
            if matches!(value, Value::Unknown) { None } else { Some((offset, value)) }
        });
        let mode = field.interpolation.unwrap_or(default_mode);
        if let [before, Some(from), Some(to), after] = keys
            && mode != Interpolation::Hold
        {
            let segment = Segment { before, from, to, after };
            interpolate_field(field, mode, &segment, &mut numbers[fields.numbers_of(position)]);
            sources[position] = Source::INTERPOLATED;
            sources[whole_row] = Source::INTERPOLATED;
        }
    }
}

/// Fills `numbers` with the value of `segment` at the time that is shown.
#[inline]
fn interpolate_field(field: &Field, mode: Interpolation, segment: &Segment<Value<'_>>, numbers: &mut [f64]) {
    match field.kind.family() {
        Family::Angle => {
            let angles = project(segment, |angle| angle[0]);
            let angle = kineo_interp::angle(mode, &angles, field.range.turn(), NOW);
            numbers[0] = field.range.wrap(angle);
        }
        Family::Rotation => {
            let quaternions = project(segment, |q| [q[0], q[1], q[2], q[3]]);
            numbers.copy_from_slice(&kineo_interp::rotation(mode, &quaternions, NOW));
        }
        Family::Linear => {
            for (axis, number) in numbers.iter_mut().enumerate() {
                let coordinates = project(segment, |vector| vector[axis]);
                *number = kineo_interp::scalar(mode, &coordinates, NOW);
            }
        }
        // These have no numbers, and are held.
        Family::Int | Family::Bool | Family::Text | Family::Bytes | Family::Entity | Family::Any => {}
    }
}

/// Returns `segment` with each value replaced by a `part` of its numbers.
fn project<T>(segment: &Segment<Value<'_>>, part: impl Fn(&[f64]) -> T) -> Segment<T> {
    let key = |(time, value): &(f64, Value<'_>)| (*time, part(value.numbers()));
    Segment {
        before: segment.before.as_ref().map(key),
        from: key(&segment.from),
        to: key(&segment.to),
        after: segment.after.as_ref().map(key),
    }
}
