//! Modular arithmetic for wrapping cells, which run from 0 to `turn - 1` and then start again.

/// Returns the signed distance from `old` to `new`, the shorter way around. At half a turn it is `new - old`.
#[inline(always)]
pub(crate) fn shorter_arc(old: i32, new: i32, turn: i32) -> i32 {
    let change = new.wrapping_sub(old);
    let half_turn = turn as u32 / 2;
    if change.unsigned_abs() > half_turn { change.wrapping_sub(turn * change.signum()) } else { change }
}

/// Returns `old + change` modulo `turn`.
#[inline(always)]
pub(crate) fn add(old: i32, change: i32, turn: i32) -> i32 {
    let sum = i64::from(old) + i64::from(change);
    let turn = i64::from(turn);
    // Most moves do not cross zero, and need no division.
    if (0..turn).contains(&sum) { sum as i32 } else { sum.rem_euclid(turn) as i32 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arc_crosses_zero_only_when_that_is_shorter() {
        assert_eq!(shorter_arc(359, 1, 360), 2);
        assert_eq!(shorter_arc(1, 359, 360), -2);
        assert_eq!(shorter_arc(0, 181, 360), -179);
        assert_eq!(shorter_arc(0, 180, 360), 180);
        assert_eq!(shorter_arc(180, 0, 360), -180);
    }

    #[test]
    fn a_sum_stays_within_the_turn() {
        assert_eq!(add(359, 1, 360), 0);
        assert_eq!(add(1, -2, 360), 359);
        assert_eq!(add(5, i32::MAX, 1 << 30), 4);
    }
}
