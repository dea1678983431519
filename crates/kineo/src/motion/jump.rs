//! The guess at whether one step of an entity is a teleport. `docs/playback.md` gives the rule in words.
//!
//! Steps without movement are not moves, so a game that repeats a value between updates is judged by its updates. Moves
//! after the step count as much as those before, so a sudden start is no jump.

/// How many steps to either side are looked at.
pub(crate) const LOOKOUT: usize = 12;

/// The shortest jump, in tolerances. A shorter step out of a standstill is a nudge.
const SHORTEST_JUMP: f64 = 100.0;
/// A replay does not know its unit. Games mostly ask for about a centimetre, so this many tolerances stand for a metre.
const TOLERANCES_PER_METRE: f64 = 100.0;
/// A finer tolerance is taken to mean that the unit is the metre itself.
const SMALLEST_METRE: f64 = 1.0;

/// In metres a second. Anything slower could have been run.
const SLOWEST_JUMP: f64 = 6.0;
/// In metres a second. A few slower steps in a row are a dash.
const SLOWEST_BURST: f64 = 105.0;
/// In metres a second. An entity that stands and then catches up no faster than this may be getting rare updates.
const FASTEST_CATCH_UP: f64 = 15.0;
/// In seconds. A shorter standstill may always be a game repeating its last update.
const LONGEST_REPEAT: f64 = 0.25;

/// How many moves on each side a step is compared with.
const NEAREST_MOVES: usize = 2;
/// A lone jump is this many times as long as each of those.
const OUT_OF_LINE: f64 = 4.0;
/// A jump in a burst is this many times as long as the moves before and after the burst.
const FAR_OUT_OF_LINE: f64 = 8.0;
/// How many other jumps a burst may have. Respawns often jump twice.
const MOST_OTHER_JUMPS: usize = 3;

/// The way from one sample to the next.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Step {
    pub(crate) length: f64,
    pub(crate) seconds: f64,
}

/// What lies on one side of the step that is being judged.
#[derive(Default)]
struct Side {
    steps: usize,
    longest_of_nearest: f64,
    /// Moves that are not far shorter than the step.
    long_moves: usize,
    /// How many of the nearest moves are long, and how many are not.
    nearest_long: usize,
    nearest_short: usize,
    /// The longest standstill before one of those, in seconds.
    longest_wait: f64,
    /// Whether the entity is seen to rest, or to move ordinarily, beyond them.
    has_calmed: bool,
}

/// `before` and `after` lead away from `step`, for as long as the entity is continuously known.
pub(crate) fn is_jump(
    step: Step,
    tolerance: f64,
    before: impl Iterator<Item = Step>,
    after: impl Iterator<Item = Step>,
) -> bool {
    let metre = (TOLERANCES_PER_METRE * tolerance).max(SMALLEST_METRE);
    if step.length <= SHORTEST_JUMP * tolerance || !step.is_faster(SLOWEST_JUMP * metre, 0.0) {
        return false;
    }
    let (before, after) = (step.look(before, metre), step.look(after, metre));
    if before.steps + after.steps == 0 {
        return false;
    }
    if step.length > OUT_OF_LINE * before.longest_of_nearest.max(after.longest_of_nearest) {
        return true;
    }

    let is_brief = before.long_moves + after.long_moves <= MOST_OTHER_JUMPS;
    let has_ends = [&before, &after].iter().all(|side| side.has_calmed || side.long_moves == 0);
    let is_pair =
        before.nearest_long + after.nearest_long == 1 && before.nearest_short + after.nearest_short >= NEAREST_MOVES;
    (is_pair || (is_brief && has_ends))
        && step.is_faster(SLOWEST_BURST * metre, before.longest_wait.max(after.longest_wait))
}

impl Step {
    /// Whether it beats a speed even if it had `wait` more seconds.
    fn is_faster(self, speed: f64, wait: f64) -> bool {
        self.length > speed * (self.seconds + wait)
    }

    fn look(self, others: impl Iterator<Item = Step>, metre: f64) -> Side {
        let may_be_in_burst = self.is_faster(SLOWEST_BURST * metre, 0.0);
        let mut side = Side::default();
        let mut moves = 0;
        let mut short_moves_in_a_row = 0;
        let mut standstill = 0.0;
        for other in others.take(LOOKOUT) {
            side.steps += 1;
            if other.length == 0.0 {
                standstill += other.seconds;
                continue;
            }
            // What the entity did beyond a rest says nothing of this step.
            if standstill > LONGEST_REPEAT && self.is_faster(FASTEST_CATCH_UP * metre, standstill) {
                return Side { has_calmed: true, ..side };
            }

            // A long step may go further than a short one at the same speed.
            let length = other.length * (self.seconds / other.seconds).max(1.0);
            let is_long = self.length <= FAR_OUT_OF_LINE * length;
            moves += 1;
            if moves <= NEAREST_MOVES {
                side.longest_of_nearest = side.longest_of_nearest.max(length);
                side.nearest_long += usize::from(is_long);
                side.nearest_short += usize::from(!is_long);
            }
            if is_long {
                side.long_moves += 1;
                side.longest_wait = side.longest_wait.max(standstill);
                short_moves_in_a_row = 0;
            } else {
                short_moves_in_a_row += 1;
            }
            standstill = 0.0;

            side.has_calmed = short_moves_in_a_row == NEAREST_MOVES;
            let is_no_burst = !may_be_in_burst || side.long_moves > MOST_OTHER_JUMPS;
            if side.has_calmed || (is_no_burst && moves >= NEAREST_MOVES) {
                return side;
            }
        }
        side.has_calmed = side.steps == LOOKOUT || standstill > LONGEST_REPEAT;
        side
    }
}
