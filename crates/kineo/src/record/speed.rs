//! Finding cuts by a field's `max_speed`.

use kineo_delta::Frame;

use crate::{Track, Value};

/// A value that stood for longer than this was at rest. One that stood for less may be a game repeating its last
/// update, and has had all that time to move.
const LONGEST_REPEAT: i64 = 250_000;

/// Where one entity's field last was, and since when.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sighting {
    place: Option<[f64; 3]>,
    since: i64,
    /// About the longest that it has lately stood between updates, once it has moved.
    cadence: Option<i64>,
}

/// The fields that have a `max_speed`.
pub(super) fn limited(track: &Track) -> impl Iterator<Item = (usize, f64)> {
    let speeds = track.fields().iter().map(|field| field.max_speed.filter(|speed| speed.is_finite()));
    speeds.enumerate().filter_map(|(index, speed)| Some((index, speed?)))
}

/// A float or vector as a point in space.
#[inline]
pub(crate) fn point(value: Value<'_>) -> Option<[f64; 3]> {
    match value {
        Value::Float(x) => Some([x, 0.0, 0.0]),
        Value::Vec2([x, y]) => Some([x, y, 0.0]),
        Value::Vec3(point) => Some(point),
        _ => None,
    }
}

#[inline]
pub(crate) fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis])).sum::<f64>().sqrt()
}

/// Whether the entity in `row` went faster than it can since it was `last_seen`. Brings `sightings` up to date.
pub(super) fn jumped(track: &Track, frame: &Frame, row: usize, last_seen: i64, sightings: &mut Vec<Sighting>) -> bool {
    let mut jumped = false;
    for (at, (field, speed)) in limited(track).enumerate() {
        let mut now =
            Sighting { place: point(track.fields.value(frame, row, field)), since: frame.time, cadence: None };
        let Some(last) = sightings.get_mut(at) else {
            sightings.push(now);
            continue;
        };
        let stood = now.since - last.since;
        let repeated = Some(stood).filter(|&stood| stood <= LONGEST_REPEAT);
        now.cadence = repeated.max(last.cadence.map(|cadence| cadence - cadence / 8));
        if let (Some(from), Some(to)) = (last.place, now.place) {
            let elapsed =
                last.cadence.map(|cadence| stood.min(2 * cadence)).or(repeated).unwrap_or(0).max(now.since - last_seen);
            // Quantising moves each end by up to √3 tolerances.
            jumped |= distance(from, to) > speed * elapsed as f64 / 1e6 + 3.5 * track.fields()[field].tolerance;
        }
        if last.place != now.place {
            *last = now;
        }
    }
    jumped
}
