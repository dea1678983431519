//! Guesses whether one step of an entity is a teleport. `docs/playback.md` states the rule in words.
//!
//! A *step* leads from one sample to the next, and a *move* is a step whose length is not zero. A step is compared only
//! with moves, so a game that repeats a value between updates is judged by its updates. Moves after the step count as
//! much as those before it, so a sudden start is not a jump.

/// How many steps are examined on each side of the step that is being judged.
pub(super) const STEPS_PER_SIDE: usize = 12;

/// The shortest jump, in tolerances. A shorter step out of a standstill is only a nudge.
const SHORTEST_JUMP: f64 = 100.0;
/// A replay does not know its unit. Games mostly ask for about a centimetre, so this many tolerances stand for a metre.
const TOLERANCES_PER_METRE: f64 = 100.0;
/// A metre is at least this many units. A finer tolerance is taken to mean that the unit is the metre itself.
const SMALLEST_METRE: f64 = 1.0;

/// In metres a second. Anything slower could be running.
const SLOWEST_JUMP: f64 = 6.0;
/// In metres a second. A few slower steps in a row are a dash, not a burst of jumps.
const SLOWEST_BURST: f64 = 105.0;
/// In metres a second. An entity that stands and then catches up no faster than this may be getting rare updates.
const FASTEST_CATCH_UP: f64 = 15.0;
/// In seconds. A shorter standstill may always be a game repeating its last update.
const LONGEST_REPEAT: f64 = 0.25;

/// How many moves on each side a step is compared with.
const NEAREST_MOVES: usize = 2;
/// A lone jump is more than this many times as long as each of the nearest moves.
const LONE_JUMP_RATIO: f64 = 4.0;
/// A jump in a burst is more than this many times as long as the moves before and after the burst.
const BURST_JUMP_RATIO: f64 = 8.0;
/// How many other jumps a burst may have. Respawns often jump twice.
const MOST_OTHER_JUMPS: usize = 3;

/// The distance and the time from one sample to the next.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Step {
    pub(crate) length: f64,
    pub(crate) seconds: f64,
}

impl Step {
    fn is_faster_than(self, speed: f64) -> bool {
        self.length > speed * self.seconds
    }

    /// Returns this step as if it had taken `seconds` longer.
    fn slowed_by(self, seconds: f64) -> Step {
        Step { length: self.length, seconds: self.seconds + seconds }
    }
}

/// Returns whether `step` looks like a teleport.
///
/// `before` and `after` yield the neighbouring steps, nearest first, for as long as the entity is continuously known.
pub(crate) fn is_jump(
    step: Step,
    tolerance: f64,
    before: impl Iterator<Item = Step>,
    after: impl Iterator<Item = Step>,
) -> bool {
    let metre = (TOLERANCES_PER_METRE * tolerance).max(SMALLEST_METRE);
    if step.length <= SHORTEST_JUMP * tolerance || !step.is_faster_than(SLOWEST_JUMP * metre) {
        return false;
    }

    let before = Side::examine(step, before, metre);
    let after = Side::examine(step, after, metre);
    if before.steps + after.steps == 0 {
        return false;
    }

    let longest_of_nearest = before.longest_of_nearest.max(after.longest_of_nearest);
    if step.length > LONE_JUMP_RATIO * longest_of_nearest {
        return true;
    }

    let longest_wait = before.longest_wait.max(after.longest_wait);
    let has_burst_speed = step.slowed_by(longest_wait).is_faster_than(SLOWEST_BURST * metre);
    has_burst_speed && (is_one_of_a_pair(&before, &after) || is_in_brief_burst(&before, &after))
}

/// Returns whether exactly one of the nearest moves is long, with enough short ones to compare it with.
fn is_one_of_a_pair(before: &Side, after: &Side) -> bool {
    let long_moves = before.nearest_long + after.nearest_long;
    let short_moves = before.nearest_short + after.nearest_short;
    long_moves == 1 && short_moves >= NEAREST_MOVES
}

/// Returns whether the long moves around the step are few, and come to an end on both sides.
fn is_in_brief_burst(before: &Side, after: &Side) -> bool {
    let is_brief = before.long_moves + after.long_moves <= MOST_OTHER_JUMPS;
    is_brief && before.ends_burst() && after.ends_burst()
}

/// A summary of the steps on one side of the step that is being judged.
///
/// A move is *long* unless the judged step is more than [`BURST_JUMP_RATIO`] times as long as it.
#[derive(Default)]
struct Side {
    steps: usize,
    moves: usize,
    long_moves: usize,
    short_moves_in_a_row: usize,
    /// The length of the longest of the nearest moves.
    longest_of_nearest: f64,
    /// How many of the nearest moves are long.
    nearest_long: usize,
    /// How many of the nearest moves are short.
    nearest_short: usize,
    /// The longest standstill on the way to a long move, in seconds.
    longest_wait: f64,
    /// Whether the entity is seen to rest, or to move ordinarily, beyond the long moves.
    has_settled: bool,
}

impl Side {
    /// Reads `neighbours`, which lead away from `judged`, until more of them could not change the verdict.
    fn examine(judged: Step, neighbours: impl Iterator<Item = Step>, metre: f64) -> Side {
        let has_burst_speed = judged.is_faster_than(SLOWEST_BURST * metre);
        let mut side = Side::default();
        let mut standstill = 0.0;

        for neighbour in neighbours.take(STEPS_PER_SIDE) {
            side.steps += 1;
            if neighbour.length == 0.0 {
                standstill += neighbour.seconds;
                continue;
            }

            // What the entity did beyond a real rest says nothing about the judged step.
            let was_resting =
                standstill > LONGEST_REPEAT && judged.slowed_by(standstill).is_faster_than(FASTEST_CATCH_UP * metre);
            if was_resting {
                side.has_settled = true;
                return side;
            }

            side.add_move(judged, neighbour, standstill);
            standstill = 0.0;

            side.has_settled = side.short_moves_in_a_row == NEAREST_MOVES;
            let cannot_be_burst = !has_burst_speed || side.long_moves > MOST_OTHER_JUMPS;
            if side.has_settled || (cannot_be_burst && side.moves >= NEAREST_MOVES) {
                return side;
            }
        }

        side.has_settled = side.steps == STEPS_PER_SIDE || standstill > LONGEST_REPEAT;
        side
    }

    /// Counts a move that was reached after a standstill of `wait` seconds.
    #[inline]
    fn add_move(&mut self, judged: Step, neighbour: Step, wait: f64) {
        // At the same speed, a step that takes more time goes further.
        let time_ratio = (judged.seconds / neighbour.seconds).max(1.0);
        let length = neighbour.length * time_ratio;
        let is_long = judged.length <= BURST_JUMP_RATIO * length;

        self.moves += 1;
        if self.moves <= NEAREST_MOVES {
            self.longest_of_nearest = self.longest_of_nearest.max(length);
            self.nearest_long += usize::from(is_long);
            self.nearest_short += usize::from(!is_long);
        }

        if is_long {
            self.long_moves += 1;
            self.longest_wait = self.longest_wait.max(wait);
            self.short_moves_in_a_row = 0;
        } else {
            self.short_moves_in_a_row += 1;
        }
    }

    /// Returns whether a burst is known to end on this side.
    fn ends_burst(&self) -> bool {
        self.has_settled || self.long_moves == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// At this tolerance, one unit counts as a metre.
    const CENTIMETRE: f64 = 0.01;

    fn at_10_hz(lengths: &[f64]) -> impl Iterator<Item = Step> {
        lengths.iter().map(|&length| Step { length, seconds: 0.1 })
    }

    /// Returns the positions of the jumps among steps of these lengths.
    fn jumps(tolerance: f64, lengths: &[f64]) -> Vec<usize> {
        let steps: Vec<Step> = at_10_hz(lengths).collect();
        let is_jump_at = |&index: &usize| {
            let before = steps[..index].iter().rev().copied();
            let after = steps[index + 1..].iter().copied();
            is_jump(steps[index], tolerance, before, after)
        };
        (0..steps.len()).filter(is_jump_at).collect()
    }

    #[test]
    fn a_lone_jump_is_over_four_times_its_neighbours() {
        assert_eq!(jumps(CENTIMETRE, &[0.5, 0.5, 2.1, 0.5, 0.5]), [2]);
        assert_eq!(jumps(CENTIMETRE, &[0.5, 0.5, 2.0, 0.5, 0.5]), [0; 0]);
    }

    #[test]
    fn a_jump_is_over_a_hundred_tolerances() {
        assert_eq!(jumps(CENTIMETRE, &[0.0, 1.1, 0.0]), [1]);
        assert_eq!(jumps(CENTIMETRE, &[0.0, 0.9, 0.0]), [0; 0]);
        assert_eq!(jumps(0.5, &[0.0, 51.0, 0.0]), [1]);
        assert_eq!(jumps(0.5, &[0.0, 49.0, 0.0]), [0; 0]);
    }

    #[test]
    fn a_jump_is_over_six_metres_a_second_however_fine_the_tolerance() {
        assert_eq!(jumps(0.0001, &[0.0, 0.7, 0.0]), [1]);
        assert_eq!(jumps(0.0001, &[0.0, 0.5, 0.0]), [0; 0]);
    }

    #[test]
    fn a_step_without_neighbours_is_not_a_jump() {
        assert_eq!(jumps(CENTIMETRE, &[500.0]), [0; 0]);
    }

    #[test]
    fn a_sudden_start_is_not_a_jump() {
        assert_eq!(jumps(CENTIMETRE, &[0.0, 0.0, 0.0, 20.0, 20.0, 20.0, 20.0, 20.0, 20.0]), [0; 0]);
    }

    #[test]
    fn two_long_steps_are_jumps_only_above_105_metres_a_second() {
        assert_eq!(jumps(CENTIMETRE, &[0.5, 0.5, 11.0, 11.0, 0.5, 0.5]), [2, 3]);
        assert_eq!(jumps(CENTIMETRE, &[0.5, 0.5, 10.0, 10.0, 0.5, 0.5]), [0; 0]);
    }

    #[test]
    fn only_a_pair_needs_no_end_in_sight() {
        assert_eq!(jumps(CENTIMETRE, &[0.5, 0.5, 50.0, 50.0]), [2, 3]);
        // Each of the first two has a long move after it, and nothing shows that the burst ends.
        assert_eq!(jumps(CENTIMETRE, &[0.5, 0.5, 50.0, 50.0, 50.0]), [4]);
    }

    #[test]
    fn a_burst_has_at_most_four_jumps() {
        assert_eq!(jumps(CENTIMETRE, &[0.5, 0.5, 50.0, 50.0, 50.0, 50.0, 0.5, 0.5]), [2, 3, 4, 5]);
        assert_eq!(jumps(CENTIMETRE, &[0.5, 0.5, 50.0, 50.0, 50.0, 50.0, 50.0, 0.5, 0.5]), [0; 0]);
    }

    #[test]
    fn rare_updates_are_jumps_only_if_they_are_too_long_to_be_catching_up() {
        let once_a_second = |length: f64| {
            let mut lengths = [0.0; 21];
            for index in [0, 10, 20] {
                lengths[index] = length;
            }
            jumps(CENTIMETRE, &lengths)
        };
        assert_eq!(once_a_second(100.0), [0, 10, 20]);
        assert_eq!(once_a_second(9.0), [0; 0]);
    }

    #[test]
    fn a_step_that_takes_longer_may_go_further() {
        let among_walking = |seconds| {
            let step = Step { length: 5.0, seconds };
            is_jump(step, CENTIMETRE, at_10_hz(&[1.0, 1.0]), at_10_hz(&[1.0, 1.0]))
        };
        assert!(among_walking(0.1));
        assert!(!among_walking(0.5));
    }
}
