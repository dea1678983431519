//! The `level.json` attachment.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

use crate::scene::space::Space;

const MOST_BYTES: usize = 16 << 20;
/// The largest are kept, since they hide the most.
const MOST_BOXES: usize = 20_000;

#[derive(Deserialize)]
struct Level {
    boxes: Vec<Written>,
}

#[derive(Deserialize)]
struct Written {
    #[serde(alias = "center")]
    centre: Vec<f64>,
    size: Vec<f64>,
    rotation: Option<[f64; 4]>,
}

/// A box, by its centre and the vectors from there to three of its faces.
#[derive(Serialize)]
pub(crate) struct Block {
    pub(crate) centre: DVec3,
    pub(crate) axes: [DVec3; 3],
}

pub(super) fn read(bytes: &[u8], space: &Space) -> Result<Vec<Block>, String> {
    if bytes.len() > MOST_BYTES {
        return Err(format!("it has {} bytes, and may have {MOST_BYTES}", bytes.len()));
    }
    let level = serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
    let Level { boxes } = level.map_err(|error| error.to_string())?;
    let place = |(index, written)| {
        block(written, space).ok_or_else(|| format!("box {index} needs a centre and a size of 2 or 3 numbers"))
    };
    let mut blocks = boxes.iter().enumerate().map(place).collect::<Result<Vec<_>, _>>()?;
    let area =
        |Block { axes: [a, b, c], .. }: &Block| a.cross(*b).length() + b.cross(*c).length() + c.cross(*a).length();
    blocks.sort_by(|one, other| area(other).total_cmp(&area(one)));
    blocks.truncate(MOST_BOXES);
    Ok(blocks)
}

fn block(written: &Written, space: &Space) -> Option<Block> {
    let size = (space.to_view.transpose() * space.point(&written.size)?).abs();
    // A box with no thickness is still a wall.
    let half = size.max(DVec3::splat(size.max_element() * 1e-4 + 1e-9)) / 2.0;
    let rotation =
        written.rotation.map(|numbers| DQuat::from_array(numbers).normalize()).filter(|it| it.is_normalized());
    let axes = DVec3::AXES.map(|axis| space.to_view * (rotation.unwrap_or_default() * (axis * half)));
    Some(Block { centre: space.point(&written.centre)?, axes })
}
