//! What is shown between samples.

use kineo_interp::Segment;

use super::cursor::{At, Cursor};
use super::cuts::watched_field;
use crate::schema::Family;
use crate::{Field, Frame, Interpolation, Origin, Value, rows};

impl Cursor {
    /// The entities whose last samples are `live`, as they are at `time`.
    pub(super) fn blend(&mut self, time: i64, live: &[(u64, At)], mode: Interpolation) -> Frame {
        let (schema, watched) = (self.contents.schema.clone(), watched_field(self));
        let fields = &schema.tracks[self.track].fields;
        let mut shown = Frame::new(&schema, self.track, kineo_delta::Frame { time, ..Default::default() });
        shown.in_gap = self.in_gap(time);
        shown.rows.ids.reserve(live.len());
        shown.rows.cells.reserve(live.len() * fields.shape.width());
        shown.origins.resize(live.len() * (fields.list.len() + 1), Origin::Held);
        shown.numbers.resize(live.len() * fields.numbers, 0.0);

        for (index, &(_, from)) in live.iter().enumerate() {
            let Some(last) = self.slice(from.frame).map(|slice| &slice.frame) else { continue };
            let origins = &mut shown.origins[index * (fields.list.len() + 1)..][..=fields.list.len()];
            rows::copy_row(&fields.shape, last, from.row as usize, &mut shown.rows);
            if last.time == time {
                origins.fill(Origin::Recorded);
                continue;
            }
            let Some(to) = self.smooth_after(from, watched) else { continue };
            let samples = [self.smooth_before(from, watched), Some(from), Some(to), self.smooth_after(to, watched)];
            let samples = samples.map(|at| at.and_then(|at| Some((&self.slice(at.frame)?.frame, at.row as usize))));

            for (at, field) in fields.list.iter().enumerate().filter(|(_, field)| field.kind.components() > 0) {
                let keys = samples.map(|sample| {
                    let (frame, row) = sample?;
                    Some(((frame.time - time) as f64, fields.value(frame, row, at)))
                        .filter(|(_, value)| !matches!(value, Value::Unknown))
                });
                let mode = field.interpolation.unwrap_or(mode);
                if let [before, Some(from), Some(to), after] = keys
                    && mode != Interpolation::Hold
                {
                    let numbers = &mut shown.numbers[index * fields.numbers..][fields.numbers_of(at)];
                    interpolate(field, mode, &Segment { before, from, to, after }, numbers);
                    (origins[at], origins[fields.list.len()]) = (Origin::Interpolated, Origin::Interpolated);
                }
            }
        }
        shown
    }

    fn in_gap(&self, time: i64) -> bool {
        let next = self.frame_after(time);
        let until = self.slice(next).map_or(time, |slice| slice.frame.time);
        match self.slice(next.wrapping_sub(1)).map(|slice| slice.frame.time) {
            Some(last) => last < time && (self.is_after_loss(next) || until - last > self.schema().gap_micros()),
            None => self.is_after_loss(next),
        }
    }
}

/// Fills `numbers` with the value at time 0 of `segment`.
#[inline]
fn interpolate(field: &Field, mode: Interpolation, segment: &Segment<Value<'_>>, numbers: &mut [f64]) {
    fn project<T>(segment: &Segment<Value<'_>>, part: impl Fn(&[f64]) -> T) -> Segment<T> {
        let key = |(time, value): &(f64, Value<'_>)| (*time, part(value.numbers()));
        Segment {
            before: segment.before.as_ref().map(key),
            from: key(&segment.from),
            to: key(&segment.to),
            after: segment.after.as_ref().map(key),
        }
    }
    match field.kind.family() {
        Family::Angle => {
            let angle = kineo_interp::angle(mode, &project(segment, |angle| angle[0]), field.range.turn(), 0.0);
            numbers[0] = field.range.wrap(angle);
        }
        Family::Rotation => {
            numbers.copy_from_slice(&kineo_interp::rotation(
                mode,
                &project(segment, |q| [q[0], q[1], q[2], q[3]]),
                0.0,
            ));
        }
        Family::Linear => {
            for (axis, number) in numbers.iter_mut().enumerate() {
                *number = kineo_interp::scalar(mode, &project(segment, |vector| vector[axis]), 0.0);
            }
        }
        // These have no numbers, and are held.
        Family::Int | Family::Bool | Family::Text | Family::Bytes => {}
    }
}
