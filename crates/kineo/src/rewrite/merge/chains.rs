//! Finds which replays follow each other, and which overlap.

use std::cmp::Reverse;

use crate::file::Stream;
use crate::rewrite::plan::Input;
use crate::rewrite::source::TrackSource;
use crate::{Result, Schema, Time, Track};

/// The indices of inputs whose tracks can be joined end to end, in order.
pub(super) type Run = Vec<usize>;
/// Runs that follow each other.
pub(super) type Chain = Vec<Run>;

/// Puts each input into a chain. The chains are in the order of the first input that each was given.
pub(super) fn arrange(inputs: &[Input]) -> Result<Vec<Chain>> {
    let mut by_start: Vec<_> = (0..inputs.len()).collect();
    by_start.sort_by_key(|&index| inputs[index].start());

    let mut chains: Vec<Chain> = Vec::new();
    for index in by_start {
        let next = &inputs[index];
        let lasts = chains.iter().filter_map(|chain| Some(&inputs[*chain.last()?.last()?]));
        let Some((position, last)) = find_predecessor(lasts, next)? else {
            chains.push(vec![vec![index]]);
            continue;
        };
        let chain = &mut chains[position];
        match chain.last_mut() {
            Some(run) if can_join(last, next) => run.push(index),
            _ => chain.push(vec![index]),
        }
    }
    chains.sort_by_key(|chain| chain.iter().flatten().min().copied());
    Ok(chains)
}

/// Returns the one of `lasts` that `next` most likely continues, with its position.
fn find_predecessor<'a>(lasts: impl Iterator<Item = &'a Input>, next: &Input) -> Result<Option<(usize, &'a Input)>> {
    let candidates: Vec<_> = lasts.enumerate().filter(|(_, last)| follows(last, next)).collect();
    let mut ranked = Vec::new();
    for &(position, last) in &candidates {
        let shared = if candidates.len() > 1 { count_shared_tracks(last, next)? } else { 0 };
        ranked.push(((shared, last_frame_time(last), Reverse(position)), (position, last)));
    }
    Ok(ranked.into_iter().max_by_key(|(rank, _)| *rank).map(|(_, candidate)| candidate))
}

/// A rolled file opens with a copy of the last samples of the file before it. Returns how many tracks show that.
fn count_shared_tracks(last: &Input, next: &Input) -> Result<usize> {
    if !is_rolled_from(last, next) || !has_like_tracks(last.replay.schema(), next.replay.schema()) {
        return Ok(0);
    }
    let mut shared = 0;
    for track in 0..next.replay.schema().tracks.len() {
        let mut opening = TrackSource::new(&next.replay, track)?;
        if !opening.advance()? {
            continue;
        }
        let moment = last.replay.clip(Time(opening.frame.time), Time(opening.frame.time));
        let mut closing = TrackSource::new(&moment, track)?;
        while closing.advance()? {
            shared += usize::from(closing.frame == opening.frame);
        }
    }
    Ok(shared)
}

/// Returns whether `next` was started by a roll-over, and is on the same clock as `last`.
pub(super) fn is_rolled_from(last: &Input, next: &Input) -> bool {
    let span = next.replay.span;
    span.from.is_some() && span.to.is_none() && last.replay.span.to.is_none() && last.offset == next.offset
}

fn follows(last: &Input, next: &Input) -> bool {
    // A file may have events that were logged ahead of its last tick.
    let end = if is_rolled_from(last, next) { last_frame_time(last) } else { last.end() };
    next.start() >= end && next.start() > last.start()
}

fn last_frame_time(input: &Input) -> i64 {
    let of_tracks = &input.replay.contents.streams[Stream::of_track(0).0..];
    let last = of_tracks.iter().filter_map(|blocks| Some(blocks.last()?.head.summary.end + input.offset)).max();
    last.map_or(input.start(), |last| last.min(input.end()))
}

/// A clip has hidden frames beyond its ends, which must not show, so it needs a layer of its own.
fn can_join(last: &Input, next: &Input) -> bool {
    let is_whole = !next.replay.is_clip() && last.replay.span.to.is_none() && next.start() > last.end();
    (is_whole || is_rolled_from(last, next)) && has_like_tracks(last.replay.schema(), next.replay.schema())
}

fn has_like_tracks(a: &Schema, b: &Schema) -> bool {
    let is_alike = |(a, b): (&Track, &Track)| {
        let is_unbounded = a.span == Default::default() && b.span == Default::default();
        a.name == b.name && a.sparse == b.sparse && a.gap_micros() == b.gap_micros() && is_unbounded
    };
    a.layers == 0 && a.tracks.len() == b.tracks.len() && a.tracks.iter().zip(b.tracks.iter()).all(is_alike)
}
