//! A trace as the codecs see it: blocks of frames of cells.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use codec::{Decoder, Encoder, Frame, Layout, Shape, Summary};
use kineo::{Codec, Field, Kind};
use kineo_quant::AngleGrid;
use kineo_wire::varint::Reader;

use crate::peers::{Kineo, Peer};
use crate::trace::Trace;

/// The kind of record that holds a block, as `docs/format.md` gives it.
const BLOCK_KIND: u8 = 0x82;

/// A trace that has been packed with the balanced codec, and decoded again.
pub(super) struct Blocks {
    pub(super) shape: Shape,
    pub(super) blocks: Vec<Vec<Frame>>,
    /// The bytes of the file that are in no block's payload.
    pub(super) framing: usize,
    /// The size of the same file with the predictive codec.
    pub(super) predictive: usize,
}

impl Blocks {
    pub(super) fn of(trace: &Trace, length: Duration) -> Result<Self> {
        let pack = |codec| Kineo::new(trace, codec).with_block_length(length).without_parts().encode();
        let file = pack(Codec::Balanced)?;
        let layouts: Vec<_> = trace.track().fields().iter().map(layout).collect::<Result<_>>()?;
        let shape = if trace.track().is_sparse() { Shape::sparse(&layouts) } else { Shape::dense(&layouts) }?;

        let limits = kineo_wire::Limits::default();
        let mut blocks = Vec::new();
        let mut framing = file.len();
        for entry in kineo_wire::list(&file, &limits)?.entries.iter().filter(|entry| entry.kind == BLOCK_KIND) {
            let payload = kineo_wire::read(&file, entry.place, &limits)?.body;
            framing -= payload.len();
            let summary = summary(&entry.head).context("a block's head is malformed")?;
            blocks.push(decode(&shape, summary, payload)?);
        }
        Ok(Blocks { shape, blocks, framing, predictive: pack(Codec::Predictive)?.len() })
    }
}

fn layout(field: &Field) -> Result<Layout> {
    let axes = field.kind().components() as u8;
    let step = 2.0 * field.tolerance();
    let millionths = (step * 1e6).round();
    let layout = match (field.kind(), field.range()) {
        (Kind::Int, _) => Layout::Wide,
        (Kind::Bool, _) => Layout::Discrete,
        (Kind::Float | Kind::Vec2 | Kind::Vec3 | Kind::Angle | Kind::Rotation, _) if step == 0.0 => {
            Layout::Smooth { axes: 2 * axes, step: 0 }
        }
        (Kind::Float | Kind::Vec2 | Kind::Vec3, _) => {
            Layout::Smooth { axes, step: if millionths / 1e6 == step { millionths as u32 } else { 0 } }
        }
        (Kind::Angle, Some(range)) => {
            Layout::Wrapping { turn: AngleGrid::new(field.tolerance(), range.start, range.end - range.start)?.cells() }
        }
        (Kind::Rotation, _) => Layout::Rotation,
        (other, _) => bail!("`{}` is of the kind `{other}`, which training does not take", field.name()),
    };
    Ok(layout)
}

fn summary(head: &[u8]) -> Option<Summary> {
    let mut reader = Reader::new(head);
    let _flags = reader.byte()?;
    let (_stream, _sequence) = (reader.unsigned()?, reader.unsigned()?);
    let (frames, rows, start) = (reader.unsigned()?, reader.unsigned()?, reader.signed()?);
    Some(Summary { start, end: start + reader.unsigned()? as i64, frames, rows })
}

/// Decodes a block. It encodes it again too, since a mistake in the shape could otherwise go unnoticed.
fn decode(shape: &Shape, summary: Summary, payload: Vec<u8>) -> Result<Vec<Frame>> {
    let mut decoder = Decoder::new(codec::Codec::Balanced, shape, summary, payload.clone(), codec::Limits::default());
    let mut encoder = Encoder::new(codec::Codec::Balanced, shape);
    let mut frames = Vec::new();
    let mut frame = Frame::default();
    while decoder.next(&mut frame)? {
        encoder.push(&frame)?;
        frames.push(frame.clone());
    }

    let mut again = Vec::new();
    encoder.payload(&mut again);
    ensure!(again == payload, "a block does not come out the same when it is encoded again");
    Ok(frames)
}
