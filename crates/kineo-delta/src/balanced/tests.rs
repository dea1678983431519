//! The kernels agree, whatever they are given. In a debug build the reference panics on overflow, so these tests also
//! show that its numbers stay within their bounds.

use proptest::prelude::*;

use super::agreement::compare_kernels;
use super::lanes::{FASTEST, ONE};
use crate::{Frame, Layout, Shape};

/// Enough rows of enough groups to fill more than one batch.
const MOST_ENTITIES: usize = 24;
const FASTEST_CELLS: i32 = FASTEST / ONE;

fn layout() -> impl Strategy<Value = Layout> {
    prop_oneof![
        3 => (1..4_u8).prop_map(|axes| Layout::Smooth { axes, step: 0 }),
        2 => prop::sample::select(vec![2, 3, 360, 1 << 30]).prop_map(|turn| Layout::Wrapping { turn }),
        1 => Just(Layout::Discrete),
    ]
}

/// Moves at the edges of the symbols, of the trackers' range, and of a cell's.
fn any_move() -> impl Strategy<Value = i32> {
    let edges = vec![0, 3, 4, 17, 18, 96, FASTEST_CELLS, 1 << 20, 1 << 29, 1 << 30, i32::MAX];
    let near_edge = (prop::sample::select(edges), -1..=1, any::<bool>()).prop_map(|(edge, off, is_negative)| {
        let size: i32 = edge.wrapping_add(off);
        if is_negative { size.wrapping_neg() } else { size }
    });
    prop_oneof![3 => near_edge, 1 => any::<i32>(), 1 => -9000..9000]
}

/// In microseconds.
fn any_step() -> impl Strategy<Value = i64> {
    prop_oneof![4 => Just(16_667), 2 => 1..70_000_i64, 1 => prop::sample::select(vec![1, 150_000, 1 << 23, 1 << 24])]
}

/// How a lane moves: the same way for `run` frames, and then by the next of `moves`.
#[derive(Debug, Clone)]
struct Habit {
    moves: Vec<i32>,
    run: usize,
    /// A lane that reaches its speed gradually is not taken to have teleported, so it stays live at that speed.
    is_gradual: bool,
}

impl Habit {
    fn move_in(&self, frame: usize) -> i32 {
        let full = self.moves[frame / self.run % self.moves.len()];
        if self.is_gradual { full >> 31_usize.saturating_sub(frame) } else { full }
    }
}

fn habit() -> impl Strategy<Value = Habit> {
    let run = prop::sample::select(vec![1, 2, 3, 9, 40]);
    (prop::collection::vec(any_move(), 1..5), run, any::<bool>()).prop_map(|(moves, run, is_gradual)| Habit {
        moves,
        run,
        is_gradual,
    })
}

/// Returns the size of each cell's turn, or `None` if it does not wrap.
fn turns(layouts: &[Layout]) -> Vec<Option<i64>> {
    let of = |layout: &Layout| match *layout {
        Layout::Smooth { axes, .. } => vec![None; axes.into()],
        Layout::Wrapping { turn } => vec![Some(turn.into())],
        _ => vec![None],
    };
    layouts.iter().flat_map(of).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn every_kernel_gives_extreme_motion_the_same_bytes(
        layouts in prop::collection::vec(layout(), 1..9),
        entities in 1..=MOST_ENTITIES,
        habits in prop::collection::vec(habit(), 1..12),
        steps in prop::collection::vec(any_step(), 1..6),
    ) {
        let shape = Shape::dense(&layouts)?;
        let turns = turns(&layouts);
        let mut frame = Frame { ids: (0..entities as u64).collect(), ..Frame::default() };
        frame.cells.resize(entities * shape.width(), 0);

        let mut frames = Vec::new();
        for (number, step) in steps.iter().cycle().take(90).enumerate() {
            let rows = frame.cells.chunks_mut(shape.width());
            let lanes = rows.flat_map(|row| row.iter_mut().zip(&turns));
            for ((cell, turn), habit) in lanes.zip(habits.iter().cycle()) {
                let moved = i64::from(*cell) + i64::from(habit.move_in(number));
                *cell = turn.map_or(moved, |turn| moved.rem_euclid(turn)) as i32;
            }
            frame.time += step;
            frames.push(frame.clone());
        }
        prop_assert_eq!(compare_kernels(&shape, &frames), Ok(()));
    }
}
