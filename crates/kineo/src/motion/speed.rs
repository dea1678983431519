//! Detects cuts from a field's `max_speed`.

use kineo_delta::Frame;

use super::{distance, point};
use crate::Track;
use crate::time::MICROS_PER_SECOND;

/// In microseconds. A value that stayed the same for longer than this was at rest. One that stayed for less may be a
/// game repeating its last update, so it has had all that time to move.
const LONGEST_REPEAT: i64 = 250_000;
/// The estimated update interval shrinks by one part in this many at each move, so that one late update is forgotten.
const INTERVAL_DECAY: i64 = 8;
/// A move is allowed at most this many update intervals. Any time beyond them was a rest.
const MOST_INTERVALS_PER_MOVE: i64 = 2;
/// In tolerances. Quantisation shifts each end of a move by up to √3 of them.
const QUANTISATION_SLACK: f64 = 3.5;

/// The latest position of one field of one entity. Times are in microseconds.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LastPosition {
    /// `None` if the value is unknown.
    point: Option<[f64; 3]>,
    /// When the field took this value.
    since: i64,
    /// Roughly the longest recent time between updates. `None` until the field has changed within [`LONGEST_REPEAT`].
    update_interval: Option<i64>,
}

impl LastPosition {
    /// Returns how long the field has had for a move that shows at `now`, in an entity last seen at `last_seen`.
    fn time_to_move(&self, now: i64, last_seen: i64) -> i64 {
        let unchanged_for = now - self.since;
        let while_repeated = match self.update_interval {
            Some(interval) => unchanged_for.min(MOST_INTERVALS_PER_MOVE * interval),
            None if unchanged_for <= LONGEST_REPEAT => unchanged_for,
            None => 0,
        };
        let while_unseen = now - last_seen;
        while_repeated.max(while_unseen)
    }

    fn move_to(&mut self, point: Option<[f64; 3]>, now: i64) {
        let unchanged_for = now - self.since;
        let this_interval = (unchanged_for <= LONGEST_REPEAT).then_some(unchanged_for);
        let decayed_interval = self.update_interval.map(|interval| interval - interval / INTERVAL_DECAY);

        self.point = point;
        self.since = now;
        // `None` is less than any `Some`.
        self.update_interval = this_interval.max(decayed_interval);
    }
}

struct SpeedLimit {
    /// The field's index in its track.
    field: usize,
    max_speed: f64,
}

fn speed_limits(track: &Track) -> impl Iterator<Item = SpeedLimit> {
    track.fields().iter().enumerate().filter_map(|(index, field)| {
        let max_speed = field.max_speed.filter(|speed| speed.is_finite())?;
        Some(SpeedLimit { field: index, max_speed })
    })
}

/// Updates an entity's `positions` from its `row`, and returns whether any field moved faster than its `max_speed`.
///
/// `positions` has one item for each field with a limit, or is empty for a new entity. `last_seen` is the time of the
/// entity's previous row.
pub(crate) fn detect_jump(
    track: &Track,
    frame: &Frame,
    row: usize,
    last_seen: i64,
    positions: &mut Vec<LastPosition>,
) -> bool {
    let mut jumped = false;
    for (index, limit) in speed_limits(track).enumerate() {
        let current = point(track.fields.value(frame, row, limit.field));
        let Some(last) = positions.get_mut(index) else {
            positions.push(LastPosition { point: current, since: frame.time, update_interval: None });
            continue;
        };

        if let (Some(from), Some(to)) = (last.point, current) {
            let micros = last.time_to_move(frame.time, last_seen);
            let longest_move = limit.max_speed * micros as f64 / MICROS_PER_SECOND as f64;
            let slack = QUANTISATION_SLACK * track.fields()[limit.field].tolerance;
            jumped |= distance(from, to) > longest_move + slack;
        }

        if last.point != current {
            last.move_to(current, frame.time);
        }
    }
    jumped
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bind::{RowWriter, Scratch};
    use crate::{Config, Value};

    /// Returns the times of the jumps among samples of `(milliseconds, x)`. The limit is 1 unit in 100 ms.
    fn jumps(samples: &[(i64, f64)]) -> Vec<i64> {
        let config = "tracks.cars.fields.x = { kind = 'float', tolerance = 0.01, max_speed = 10 }";
        let config: Config = config.parse().unwrap();
        let track = &config.schema.tracks()[0];

        let mut scratch = Scratch::default();
        let mut positions = Vec::new();
        let mut last_seen = 0;
        let mut jumps = Vec::new();
        for &(millis, x) in samples {
            let mut frame = Frame { time: millis * 1000, ..Frame::default() };
            let mut writer = RowWriter::new(&track.fields, &mut frame, &mut scratch, 7);
            writer.set_all(&[Value::Float(x)]).unwrap();
            writer.finish().unwrap();

            let jumped = detect_jump(track, &frame, 0, last_seen, &mut positions);
            if jumped {
                jumps.push(millis);
            }
            last_seen = frame.time;
        }
        jumps
    }

    #[test]
    fn a_move_may_exceed_the_limit_only_by_the_slack_for_quantisation() {
        assert_eq!(jumps(&[(0, 0.0), (100, 1.02), (200, 2.06)]), [200]);
    }

    #[test]
    fn a_repeated_value_has_had_all_that_time_to_move() {
        assert_eq!(jumps(&[(0, 0.0), (100, 0.0), (200, 2.0), (300, 2.0), (400, 4.5)]), [400]);
    }

    #[test]
    fn a_rest_gives_no_time_to_move() {
        assert_eq!(jumps(&[(0, 0.0), (100, 0.0), (200, 0.0), (300, 2.0)]), [300]);
    }

    #[test]
    fn an_entity_may_move_while_it_is_unseen() {
        assert_eq!(jumps(&[(0, 0.0), (2000, 19.0), (4000, 40.0)]), [4000]);
    }

    #[test]
    fn a_move_across_an_unknown_value_is_not_judged() {
        assert_eq!(jumps(&[(0, 0.0), (100, f64::NAN), (200, 50.0), (300, 100.0)]), [300]);
    }

    #[test]
    fn a_move_gets_at_most_two_update_intervals() {
        let last = LastPosition { point: None, since: 0, update_interval: Some(80_000) };
        assert_eq!(last.time_to_move(100_000, 90_000), 100_000);
        assert_eq!(last.time_to_move(900_000, 890_000), 160_000);
    }

    #[test]
    fn the_update_interval_rises_at_once_and_decays_by_eighths() {
        let mut last = LastPosition { point: None, since: 0, update_interval: None };
        let mut intervals = Vec::new();
        for now in [1_000_000, 1_064_000, 1_074_000, 2_000_000, 2_200_000] {
            last.move_to(None, now);
            intervals.push(last.update_interval);
        }
        assert_eq!(intervals, [None, Some(64_000), Some(56_000), Some(49_000), Some(200_000)]);
    }
}
