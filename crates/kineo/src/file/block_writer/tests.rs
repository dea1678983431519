use super::*;
use crate::file::event::UnpackedEvent;
use crate::{Codec, Config, Limits};

const TRACK: Stream = Stream(1);
const SECOND: i64 = 1_000_000;
const NEVER: i64 = i64::MAX;

impl BlockSink for Vec<Head> {
    fn allow_lateness(&mut self, _: u64) -> Result<()> {
        Ok(())
    }

    fn store(&mut self, head: Head, _: &[u8]) -> Result<()> {
        self.push(head);
        Ok(())
    }
}

type Writer = BlockWriter<Vec<Head>>;

/// The one track has rows of two cells: a bool and the marks.
fn writer(block_length: i64, limits: &Limits) -> Writer {
    let config: Config = "[tracks.door.fields]\nopen = { kind = \"bool\" }".parse().unwrap();
    let policy = BlockPolicy::new(Codec::Plain, block_length, u64::MAX, limits);
    BlockWriter::new(Vec::new(), &Arc::new(config.schema().clone()), policy)
}

/// Advances the clock, and adds a frame that counts as `2 * rows + 1` cells.
fn tick(writer: &mut Writer, time: i64, rows: u64) {
    let frame = Frame { time, ids: (0..rows).collect(), cells: vec![0; 2 * rows as usize], ..Frame::default() };
    writer.advance(time).unwrap();
    writer.push(TRACK, &frame).unwrap();
}

fn push_event(writer: &mut Writer) {
    let mut frame = Frame::default();
    UnpackedEvent::default().pack(&mut frame, &mut Vec::new());
    writer.push(Stream::EVENTS, &frame).unwrap();
}

/// Records one row at each time, and returns the first and last time of each block that has closed.
fn closed_spans(block_length: i64, times: &[i64]) -> Vec<[i64; 2]> {
    let mut writer = writer(block_length, &Limits::default());
    for &time in times {
        tick(&mut writer, time, 1);
    }
    writer.sink.iter().map(|head| [head.summary.start, head.summary.end]).collect()
}

fn closed_frames(writer: &Writer) -> Vec<u64> {
    writer.sink.iter().map(|head| head.summary.frames).collect()
}

#[test]
fn a_block_closes_at_the_tick_that_reaches_its_length() {
    assert_eq!(closed_spans(30, &[0, 10, 20, 29, 30, 59, 60]), [[0, 29], [30, 59]]);
}

#[test]
fn a_pause_counts_as_one_ordinary_step() {
    let resumed = 5 * SECOND;
    assert_eq!(closed_spans(30, &[0, 10, resumed, resumed + 10]), [[0, resumed]]);
}

#[test]
fn a_pause_must_be_over_a_second_and_over_ten_steps() {
    assert_eq!(closed_spans(30, &[0, 10, 10 + SECOND]), [[0, 10]]);
    assert_eq!(closed_spans(3 * SECOND, &[0, SECOND, 11 * SECOND]), [[0, SECOND]]);
    assert!(closed_spans(3 * SECOND, &[0, SECOND, 11 * SECOND + 1]).is_empty());
}

#[test]
fn a_block_never_spans_more_than_a_codec_allows() {
    assert_eq!(closed_spans(NEVER, &[0, LONGEST_SPAN, LONGEST_SPAN + 1]), [[0, LONGEST_SPAN]]);
}

#[test]
fn all_streams_close_together_with_the_events_first() {
    let mut writer = writer(10, &Limits::default());
    tick(&mut writer, 0, 1);
    push_event(&mut writer);
    assert_eq!(writer.open_blocks(), 2);

    writer.advance(10).unwrap();
    let streams: Vec<_> = writer.sink.iter().map(|head| head.stream).collect();
    assert_eq!(streams, [Stream::EVENTS, TRACK]);
    assert_eq!(writer.open_blocks(), 0);
    assert!(writer.is_empty());
}

#[test]
fn a_block_with_half_the_cells_allowed_closes_at_the_next_tick() {
    let mut writer = writer(NEVER, &Limits { block_cells: 12, ..Limits::default() });
    tick(&mut writer, 0, 1);
    tick(&mut writer, 1, 1);
    assert!(writer.sink.is_empty());

    writer.advance(2).unwrap();
    assert_eq!(closed_frames(&writer), [2]);
}

#[test]
fn a_block_closes_at_once_if_a_frame_would_take_it_over_the_limit() {
    // The two frames count as 3 + 9 cells.
    for (block_cells, closed_blocks) in [(12, 0), (11, 1)] {
        let mut writer = writer(NEVER, &Limits { block_cells, ..Limits::default() });
        tick(&mut writer, 0, 1);
        tick(&mut writer, 1, 4);
        assert_eq!(writer.sink.len(), closed_blocks);
    }
}

#[test]
fn a_large_world_closes_early_but_gets_32_frames() {
    // This passes 2^20 cells at the 27th frame.
    let mut writer = writer(NEVER, &Limits::default());
    for time in 0..34 {
        tick(&mut writer, time, 20_000);
    }
    assert_eq!(closed_frames(&writer), [32]);
}

#[test]
fn a_full_block_of_events_does_not_wait_for_a_tick() {
    let mut writer = writer(NEVER, &Limits::default());
    for _ in 0..16_385 {
        push_event(&mut writer);
    }
    assert_eq!(closed_frames(&writer), [16_384]);
}

#[test]
fn a_loss_marks_only_the_next_block_and_a_new_sink_restarts_the_sequence() {
    let mut writer = writer(10, &Limits::default());
    tick(&mut writer, 0, 1);
    writer.mark_loss(TRACK).unwrap();
    tick(&mut writer, 1, 1);
    tick(&mut writer, 11, 1);

    let heads = writer.replace_sink(Vec::new()).unwrap();
    let marks: Vec<_> = heads.iter().map(|head| (head.sequence, head.after_loss)).collect();
    assert_eq!(marks, [(0, false), (1, true), (2, false)]);

    tick(&mut writer, 12, 1);
    assert_eq!(writer.peek(TRACK, &mut Vec::new()).unwrap().sequence, 0);
}
