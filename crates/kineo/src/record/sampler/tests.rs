use kineo_delta::Mark;

use super::*;
use crate::bind::RowWriter;
use crate::{Config, Value};

const DENSE: &str = "rate = 10";
const SPARSE: &str = "rate = 10, sparse = true, max_gap = 1";

/// Drives a sampler of one track, whose field `x` may move 1 unit in 100 ms. Times are in milliseconds.
struct Fixture {
    config: Config,
    sampler: Sampler,
}

impl Fixture {
    fn new(settings: &str) -> Self {
        let field = "{ kind = 'float', tolerance = 0.01, max_speed = 10 }";
        let config = format!("tracks.cars = {{ {settings}, fields.x = {field} }}").parse().unwrap();
        Fixture { config, sampler: Sampler::default() }
    }

    fn is_due(&mut self, millis: i64) -> bool {
        self.sampler.is_due(&self.config.schema.tracks()[0], millis * 1000)
    }

    /// Stages rows of `(id, x)` whether or not they are due, as `Recorder::record_values` does.
    fn offer(&mut self, millis: i64, rows: &[(u64, f64)]) {
        self.is_due(millis);
        let track = &self.config.schema.tracks()[0];
        let stage = &mut self.sampler.stage;
        let checkpoint = stage.checkpoint();
        for &(id, x) in rows {
            let mut writer = RowWriter::new(&track.fields, &mut stage.frame, &mut stage.scratch, id);
            writer.set_all(&[Value::Float(x)]).unwrap();
            writer.finish().unwrap();
        }
        stage.check(track, &self.config.limits, &checkpoint).unwrap();
        stage.accept(track);
        self.sampler.was_offered = true;
    }

    fn repeat_tick(&mut self) {
        self.sampler.repeat_tick(&self.config.schema.tracks()[0]);
    }

    /// Commits, and describes the frame by its ids and marks, such as `1 cut, 2`.
    fn commit(&mut self, millis: i64) -> String {
        let track = &self.config.schema.tracks()[0];
        let [None, Some(frame)] = self.sampler.commit(track, millis * 1000) else { return "no frame".into() };
        assert_eq!(frame.time, millis * 1000);

        let mut described = Vec::new();
        for (row, id) in frame.ids.iter().enumerate() {
            let cells = rows::row(track.shape(), frame, row);
            let cut = if track.shape().has(cells, Mark::Cut) { " cut" } else { "" };
            let respawn = if track.shape().has(cells, Mark::Respawn) { " respawn" } else { "" };
            described.push(format!("{id}{cut}{respawn}"));
        }
        described.join(", ")
    }

    /// Runs a whole tick, in which these entities stand at 0.
    fn tick(&mut self, millis: i64, ids: &[u64]) -> String {
        let rows: Vec<_> = ids.iter().map(|&id| (id, 0.0)).collect();
        self.tick_with(millis, &rows)
    }

    fn tick_with(&mut self, millis: i64, rows: &[(u64, f64)]) -> String {
        self.offer(millis, rows);
        self.commit(millis)
    }
}

#[test]
fn a_dense_track_keeps_whole_sorted_frames_at_its_rate() {
    let mut cars = Fixture::new(DENSE);
    assert_eq!(cars.tick(0, &[2, 1]), "1, 2");
    assert_eq!(cars.tick(50, &[2, 1, 3]), "no frame");
    assert_eq!(cars.tick(100, &[3, 1]), "1, 3");
    assert_eq!(cars.tick(200, &[]), "");
}

#[test]
fn a_mark_waits_for_the_next_sample_and_is_set_once() {
    let mut cars = Fixture::new(DENSE);
    cars.tick(0, &[1, 2]);
    cars.sampler.add_marks(1, PendingMarks::CUT);
    cars.sampler.add_marks(2, PendingMarks::RESPAWN);
    cars.sampler.add_marks(3, PendingMarks::CUT);
    assert_eq!(cars.tick(50, &[1, 2, 3]), "no frame");
    assert_eq!(cars.tick(100, &[1, 2, 3]), "1 cut, 2 respawn, 3");
    assert_eq!(cars.tick(200, &[1, 2, 3]), "1, 2, 3");
}

#[test]
fn an_absence_between_samples_is_a_respawn() {
    let mut cars = Fixture::new(DENSE);
    cars.tick(0, &[1, 2]);
    cars.tick(50, &[1]);
    assert_eq!(cars.tick(100, &[1, 2]), "1, 2 respawn");
}

#[test]
fn a_jump_between_samples_is_a_cut() {
    for settings in [DENSE, SPARSE] {
        let mut cars = Fixture::new(settings);
        cars.tick_with(0, &[(1, 0.0), (2, 0.0)]);
        cars.tick_with(50, &[(1, 0.4), (2, 0.8)]);
        assert_eq!(cars.tick_with(100, &[(1, 0.8), (2, 0.8)]), "1, 2 cut", "{settings}");
    }
}

#[test]
fn a_forced_sample_does_not_shift_the_later_ones() {
    for settings in [DENSE, SPARSE] {
        let mut cars = Fixture::new(settings);
        cars.tick(0, &[1]);
        cars.sampler.is_forced = true;
        assert_eq!(cars.tick(25, &[1]), "1", "{settings}");
        assert_eq!(cars.tick(50, &[1]), "no frame", "{settings}");
        assert_eq!(cars.tick(100, &[1]), "1", "{settings}");
    }
}

#[test]
fn forcing_after_the_first_answer_takes_effect_in_the_next_tick() {
    let mut cars = Fixture::new(DENSE);
    cars.tick(0, &[1]);
    assert!(!cars.is_due(20));
    cars.sampler.is_forced = true;
    assert_eq!(cars.tick(20, &[1]), "no frame");
    assert_eq!(cars.tick(40, &[1]), "1");
}

#[test]
fn a_due_sample_without_rows_is_taken_in_the_next_tick() {
    let mut cars = Fixture::new(DENSE);
    assert!(cars.is_due(0));
    assert_eq!(cars.commit(0), "no frame");
    assert_eq!(cars.tick(20, &[1]), "1");
    assert_eq!(cars.tick(40, &[1]), "no frame");
}

#[test]
fn a_repeated_tick_replaces_a_dense_frame_but_adds_to_a_sparse_one() {
    for (settings, expected) in [(DENSE, "2, 3"), (SPARSE, "1, 2, 3")] {
        let mut cars = Fixture::new(settings);
        cars.offer(0, &[(1, 0.0), (2, 0.0)]);
        cars.repeat_tick();
        assert_eq!(cars.tick(0, &[2, 3]), expected);
    }
}

#[test]
fn a_sparse_track_paces_each_entity_from_its_own_first_row() {
    let mut cars = Fixture::new(SPARSE);
    assert_eq!(cars.tick(0, &[1]), "1");
    assert_eq!(cars.tick(50, &[1, 2]), "2");
    assert_eq!(cars.tick(100, &[1, 2]), "1");
    assert_eq!(cars.tick(150, &[1, 2]), "2");
}

#[test]
fn a_sparse_mark_outlasts_the_frames_of_other_entities() {
    let mut cars = Fixture::new(SPARSE);
    cars.tick(0, &[1]);
    cars.sampler.add_marks(1, PendingMarks::CUT);
    assert_eq!(cars.tick(100, &[2]), "2");
    cars.sampler.add_marks(1, PendingMarks::RESPAWN);
    assert_eq!(cars.tick(200, &[1]), "1 cut respawn");
    assert_eq!(cars.tick(300, &[1]), "1");
}

#[test]
fn a_sparse_entity_starts_afresh_after_max_gap() {
    for (returns_at, expected) in [(1000, "1 cut respawn"), (1001, "1")] {
        let mut cars = Fixture::new(SPARSE);
        cars.tick(0, &[1]);
        cars.sampler.add_marks(1, PendingMarks::RESPAWN);
        assert_eq!(cars.tick_with(returns_at, &[(1, 500.0)]), expected);
    }
}

#[test]
fn the_latest_sparse_state_leaves_out_swept_entities() {
    let mut cars = Fixture::new(SPARSE);
    cars.tick(0, &[1]);
    cars.tick(1500, &[4]);
    cars.tick(2000, &[2, 3]);

    let frames = cars.sampler.latest_state(&cars.config.schema.tracks()[0]);
    let state: Vec<_> = frames.into_iter().map(|frame| (frame.time, frame.ids)).collect();
    assert_eq!(state, [(1_500_000, vec![4]), (2_000_000, vec![2, 3])]);
}

#[test]
fn the_first_answer_holds_in_a_repeated_tick_even_if_the_tick_before_never_asked() {
    let mut cars = Fixture::new(DENSE);
    cars.offer(0, &[(1, 0.0), (2, 0.0)]);
    assert_eq!(cars.commit(0), "1, 2");

    cars.repeat_tick();
    assert!(!cars.is_due(10));
    cars.sampler.is_forced = true;
    // Otherwise the frame would lack the rows that were turned away a moment ago.
    assert!(!cars.is_due(10));
    assert_eq!(cars.commit(10), "no frame");
    assert!(cars.is_due(20));
}
