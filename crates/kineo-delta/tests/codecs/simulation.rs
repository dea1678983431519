//! Random blocks, whose entities come and go, rest, drift, sit on source grids, repeat, and leap across the whole range
//! of a cell.

use kineo_delta::{Frame, Layout, Mark, Shape};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

const IDS: [u64; 8] = [0, 1, 2, 9, 1 << 32, (1 << 53) + 1, u64::MAX - 1, u64::MAX];
/// This entity never follows its velocity, so it falls asleep.
const SCENERY_ID: u64 = 0;

/// Worlds, by the usual number of frames between events.
const WILD: u64 = 2;
const LIVELY: u64 = 10;
const QUIET: u64 = 200;

#[derive(Debug, Clone)]
pub(crate) struct Block {
    pub(crate) shape: Shape,
    pub(crate) frames: Vec<Frame>,
}

pub(crate) fn block() -> impl Strategy<Value = Block> {
    let layouts = prop_oneof![8 => prop::collection::vec(layout(), 0..6), 1 => prop::collection::vec(layout(), 30..45)];
    (layouts, any::<bool>(), 1..120_usize, any::<[u8; 32]>()).prop_map(|(layouts, sparse, frames, seed)| {
        let shape = if sparse { Shape::sparse(&layouts) } else { Shape::dense(&layouts) }.unwrap();
        let mut dice = Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &seed));
        let rarity = dice.pick(&[WILD, LIVELY, QUIET]);
        let stride = dice.pick(&[1, 5, 50]);
        let stay = if sparse { 2 } else { rarity };
        World { layouts, shape, rarity, stride, stay }.simulate(frames, &mut dice)
    })
}

fn layout() -> impl Strategy<Value = Layout> {
    prop_oneof![
        (1..4_u8, prop::sample::select(vec![0, 1, 20_000, 250_000, 800_000, 2_000_000]))
            .prop_map(|(axes, step)| Layout::Smooth { axes, step }),
        prop::sample::select(vec![1, 2, 7, 360, 1 << 30]).prop_map(|turn| Layout::Wrapping { turn }),
        prop::sample::select(vec![Layout::Rotation, Layout::Discrete, Layout::Wide, Layout::Blob]),
    ]
}

struct Dice(TestRng);

impl Dice {
    fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound
    }

    fn one_in(&mut self, count: u64) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }
}

struct World {
    layouts: Vec<Layout>,
    shape: Shape,
    /// The usual number of frames between events.
    rarity: u64,
    /// Velocities are multiples of this, which keeps some cells on a source grid.
    stride: i32,
    /// The usual number of frames for which an entity stays present, or absent.
    stay: u64,
}

struct Entity {
    id: u64,
    present: bool,
    /// One for each cell.
    points: Vec<Point>,
    blob: Vec<u8>,
}

#[derive(Clone, Default)]
struct Point {
    position: i32,
    velocity: i32,
}

impl World {
    fn simulate(self, count: usize, dice: &mut Dice) -> Block {
        let points = vec![Point::default(); self.shape.width()];
        let mut entities = IDS.map(|id| Entity { id, present: id % 2 == 0, points: points.clone(), blob: Vec::new() });
        let mut time = dice.below(1 << 50) as i64 - (1 << 49);
        let mut frames = Vec::new();
        for _ in 0..count {
            time += if dice.one_in(self.rarity) { dice.pick(&[0, 1, 16_666, 3_000_000, 1 << 39]) } else { 16_667 };
            let mut frame = Frame { time, ..Frame::default() };
            for entity in &mut entities {
                self.advance(entity, dice);
                if entity.present {
                    self.push_row(entity, &mut frame, dice);
                }
            }
            frames.push(frame);
        }
        Block { shape: self.shape, frames }
    }

    fn advance(&self, entity: &mut Entity, dice: &mut Dice) {
        if dice.one_in(self.stay) {
            entity.present = !entity.present;
        }
        let resting = entity.id == SCENERY_ID || dice.one_in(8);
        for point in &mut entity.points {
            match dice.below(4 * self.rarity) {
                0 if self.rarity != QUIET => {
                    let anywhere = dice.below(1 << 32) as i32;
                    point.position = dice.pick(&[i32::MIN, i32::MAX, anywhere]);
                }
                1 => {
                    let strides = dice.below(41) as i32 - 20;
                    let doublings = if self.rarity == WILD { dice.below(20) } else { 0 };
                    point.velocity = (strides * self.stride) << doublings;
                }
                2 => point.velocity = 0,
                _ if resting => {}
                _ => point.position = point.position.wrapping_add(point.velocity),
            }
        }
    }

    fn push_row(&self, entity: &mut Entity, frame: &mut Frame, dice: &mut Dice) {
        let mut row = vec![0; self.shape.width()];
        for (field, &layout) in self.layouts.iter().enumerate() {
            let cells = self.shape.cells(field);
            for cell in cells.clone() {
                let position = entity.points[cell].position;
                row[cell] = match layout {
                    Layout::Wrapping { turn } => position.rem_euclid(turn as i32),
                    // The chart changes every 64 cells.
                    Layout::Rotation if cell == cells.start => (position >> 6) & 3,
                    _ => position,
                };
            }
            if dice.one_in(4 * self.rarity) {
                let mark = dice.pick(&[Mark::Cut, Mark::Respawn, Mark::Unknown(field)]);
                self.shape.mark(&mut row, mark);
            }
            if layout == Layout::Blob {
                if dice.one_in(self.rarity) {
                    entity.blob = random_blob(dice);
                }
                frame.blobs.push(&entity.blob);
            }
        }
        frame.ids.push(entity.id);
        frame.cells.extend(row);
    }
}

/// Few different bytes, so that short blobs come round again.
fn random_blob(dice: &mut Dice) -> Vec<u8> {
    let mut blob = vec![0; dice.pick(&[0, 1, 2, 150])];
    for byte in &mut blob {
        *byte = dice.pick(&[253, 254, 255]);
    }
    blob
}
