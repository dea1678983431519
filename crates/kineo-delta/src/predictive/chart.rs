//! Which of its four charts a rotation is on.

use super::context::context;
use super::lane::Lane;
use super::model::Model;
use super::range::Coder;
use super::tables::log2;
use super::tuning::SURE_PRIOR;

/// Codes the chart in `cells[0]`, and carries the three coordinates after it and their `lanes` over to that chart.
/// At a border the coordinate that crosses it turns back, and the other two swap.
#[inline(always)]
pub(super) fn code<C: Coder>(model: &mut Model<C>, cells: &mut [i32], lanes: &mut [Lane], wanted: i32) -> bool {
    let ahead = [0, 1, 2].map(|i| (i64::from(cells[i + 1]) + i64::from(lanes[i].last_move)).abs());
    let far = (0..3).fold(0, |far, i| if ahead[i] > ahead[far] { i } else { far });
    if model.expect(SURE_PRIOR, [context!(SameChart, log2(ahead[far].min(1 << 30) + 1) >> 4)], wanted == cells[0]) {
        return false;
    }
    let change = model.number([context!(NewChart, far)], (wanted ^ cells[0]).into()) as i32;
    cells[0] ^= change;
    if let 1..=3 = change {
        let (point, crossing) = (&mut cells[1..], 3 - change as usize);
        let (a, b, sign) = ((crossing + 1) % 3, (crossing + 2) % 3, if point[crossing] < 0 { -1 } else { 1 });
        (point[a], point[b]) = (point[b].wrapping_mul(sign), point[a].wrapping_mul(sign));
        lanes.swap(a, b);
        (0..3).for_each(|i| lanes[i].redirect(if i == crossing { -1 } else { sign.into() }));
    }
    true
}
