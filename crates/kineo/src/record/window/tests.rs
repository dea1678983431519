use std::ops::RangeInclusive;

use super::*;
use crate::bind::{RowWriter, Scratch};
use crate::{Recorder, Value};

const TENTH: i64 = 100_000;

/// Drives a window of one track, with a tick every tenth of a second. Times are in tenths.
///
/// A block closes after each second. So with a frame in every tick, the blocks span 0 to 9, 10 to 19, and so on.
struct Fixture {
    config: Config,
    window: Window,
    /// The time of each eviction, and the start of the evicted block.
    evictions: Vec<(i64, i64)>,
}

impl Fixture {
    fn new(recording: &str, track: &str) -> Self {
        let config = format!("recording = {{ {recording} }}\ntracks.cars = {{ {track}, fields.data.kind = 'bytes' }}");
        let config = config.parse().unwrap();
        Fixture { window: Window::new(&config).unwrap(), config, evictions: Vec::new() }
    }

    fn advance(&mut self, now: i64) {
        let on_evict = |block: &Block| self.evictions.push((now, block.head.summary.start / TENTH));
        self.window.advance(now * TENTH, on_evict).unwrap();
    }

    /// Runs these ticks, each with a frame that holds `data` for the entity `id`.
    fn record(&mut self, ticks: RangeInclusive<i64>, id: u64, data: &[u8]) {
        for now in ticks {
            self.advance(now);
            let mut frame = Frame { time: now * TENTH, ..Frame::default() };
            let mut scratch = Scratch::default();
            let mut writer = RowWriter::new(&self.config.schema.tracks()[0].fields, &mut frame, &mut scratch, id);
            writer.set_all(&[Value::Bytes(data)]).unwrap();
            writer.finish().unwrap();
            self.window.push(Stream::of_track(0), &frame).unwrap();
        }
    }

    /// Returns the starts of the track's blocks that playback needs from `from` on.
    fn starts_since(&self, from: i64) -> Vec<i64> {
        let streams = self.window.blocks_since(from * TENTH);
        streams[Stream::of_track(0).0].iter().map(|block| block.head.summary.start / TENTH).collect()
    }
}

#[test]
fn a_dense_block_is_evicted_once_the_next_one_reaches_the_start_of_the_window() {
    let mut cars = Fixture::new("window_seconds = 2", "sparse = false");
    cars.record(0..=55, 1, b"");
    assert_eq!(cars.evictions, [(30, 0), (40, 10), (50, 20)]);
    assert_eq!(cars.window.start(55 * TENTH), 35 * TENTH);
}

#[test]
fn the_last_dense_block_stays_however_old_it_is() {
    let mut cars = Fixture::new("window_seconds = 2", "sparse = false");
    cars.record(0..=19, 1, b"");
    cars.window.blocks.close().unwrap();
    cars.advance(1000);
    assert_eq!(cars.evictions, [(1000, 0)]);
    assert_eq!(cars.starts_since(990), [10]);
}

#[test]
fn a_sparse_block_stays_for_max_gap_beyond_the_window() {
    let mut cars = Fixture::new("window_seconds = 2", "sparse = true, max_gap = 2");
    cars.record(0..=65, 1, b"");
    assert_eq!(cars.evictions, [(50, 0), (60, 10)]);
    assert!(cars.window.saved_sample_blocks().is_empty());
}

#[test]
fn with_a_long_max_gap_only_the_last_samples_stay_until_their_entities_despawn() {
    let saved = |cars: &Fixture| {
        let summary = cars.window.saved_sample_blocks()[0].head.summary;
        (summary.rows, summary.start / TENTH, summary.end / TENTH)
    };
    let mut cars = Fixture::new("window_seconds = 2", "sparse = true, max_gap = 5");
    cars.record(0..=4, 1, b"");
    cars.record(5..=70, 2, b"");
    assert_eq!(cars.evictions, [(60, 0), (70, 10)]);
    assert_eq!(saved(&cars), (2, 4, 19));

    cars.record(71..=100, 2, b"");
    assert_eq!(saved(&cars), (2, 4, 49));

    // The block that ends at 59 is the first to end more than 5 s after the last sample of entity 1.
    cars.record(101..=110, 2, b"");
    assert_eq!(saved(&cars), (1, 59, 59));
}

#[test]
fn a_window_that_is_over_its_bytes_evicts_early_and_starts_later() {
    // Each frame fills a block. The closed blocks may take 75,000 bytes, which is room for 7.
    let mut cars = Fixture::new("window_seconds = 30, window_bytes = 100000", "sparse = false");
    cars.record(0..=9, 1, &[1; 10_000]);
    assert_eq!(cars.evictions, [(8, 0), (9, 1)]);
    assert_eq!(cars.window.start(9 * TENTH), 2 * TENTH);
}

#[test]
fn playback_gets_whole_blocks_within_its_reach() {
    // A dense track needs 14 earlier frames, which take two blocks.
    let mut dense = Fixture::new("window_seconds = 30", "sparse = false");
    dense.record(0..=75, 1, b"");
    assert_eq!(dense.starts_since(65), [40, 50, 60, 70]);

    // A sparse track needs 3 s, and one frame before that.
    let mut sparse = Fixture::new("window_seconds = 30", "sparse = true, max_gap = 1");
    sparse.record(0..=75, 1, b"");
    assert_eq!(sparse.starts_since(65), [20, 30, 40, 50, 60, 70]);
}

#[test]
fn a_block_of_events_is_evicted_once_its_last_event_is_before_the_window() {
    let config: Config = "recording.window_seconds = 2".parse().unwrap();
    let mut recorder = Recorder::window(&config);
    for second in 0..=5 {
        recorder.tick(f64::from(second)).unwrap();
        recorder.event("bell", &[], &()).unwrap();
    }

    let window = recorder.outputs.window.as_ref().unwrap();
    let closed = &window.blocks.sink.streams[Stream::EVENTS.0];
    let ends: Vec<_> = closed.iter().map(|block| block.head.summary.end).collect();
    assert_eq!(ends, [3_000_000, 4_000_000]);
}
