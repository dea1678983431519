//! Finding cuts by a field's `max_speed`.

use kineo_delta::Frame;

use super::{distance, point};
use crate::Track;

/// A value that stood for longer than this was at rest. One that stood for less may be a game repeating its last
/// update, and has had all that time to move.
const LONGEST_REPEAT: i64 = 250_000;

/// Where one entity's field last was, and since when.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sighting {
    place: Option<[f64; 3]>,
    since: i64,
    /// About the longest that it has lately stood between updates, once it has moved.
    cadence: Option<i64>,
}

/// The fields that have a `max_speed`.
pub(crate) fn limited(track: &Track) -> impl Iterator<Item = (usize, f64)> {
    let speeds = track.fields().iter().map(|field| field.max_speed.filter(|speed| speed.is_finite()));
    speeds.enumerate().filter_map(|(index, speed)| Some((index, speed?)))
}

/// Whether the entity in `row` went faster than it can since it was `last_seen`. Brings `sightings` up to date.
pub(crate) fn jumped(track: &Track, frame: &Frame, row: usize, last_seen: i64, sightings: &mut Vec<Sighting>) -> bool {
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
