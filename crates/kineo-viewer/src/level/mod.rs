//! The level that is attached to a replay, in the viewer's space: the meshes of `level.glb`, or the boxes of `level.json`.

mod accessors;
pub(crate) mod boxes;
pub(crate) mod meshes;
mod sight;

use std::sync::OnceLock;

use glam::DVec3;
use kineo::Replay;

use crate::scene::fields::shortened;
use crate::scene::space::Space;
use boxes::Block;
use meshes::Mesh;
use sight::Obstacles;
pub(crate) use sight::Standing;

pub(crate) const BOXES: &str = "level.json";
pub(crate) const MESHES: &str = "level.glb";
/// In characters. A parser may quote all of a value.
const LONGEST_ERROR: usize = 300;

/// It has either triangles or boxes, or neither.
#[derive(Default)]
pub(crate) struct Level {
    pub(crate) mesh: Mesh,
    pub(crate) boxes: Vec<Block>,
    /// Why an attachment could not be used.
    pub(crate) error: Option<String>,
    /// Whether an attachment could not be fetched, which may pass.
    pub(crate) is_incomplete: bool,
    /// How far a line of sight is raised, so that it clears a floor on which both ends stand.
    lift: DVec3,
    obstacles: OnceLock<Obstacles>,
}

impl Level {
    pub(crate) fn is_attached(replay: &Replay) -> bool {
        replay.attachments().any(|name| name == BOXES || name == MESHES)
    }

    pub(crate) fn read(replay: &Replay, space: &Space) -> Self {
        let mut level = Level { lift: sight::lift(space), ..Level::default() };
        for name in [MESHES, BOXES] {
            let attachment = replay.attachment(name);
            level.is_incomplete |= attachment.is_err();
            let read = attachment.map_err(|error| error.to_string()).and_then(|bytes| match bytes {
                None => Ok(()),
                Some(bytes) if name == MESHES => meshes::read(&bytes, space.to_view).map(|mesh| level.mesh = mesh),
                Some(bytes) => boxes::read(&bytes, space).map(|boxes| level.boxes = boxes),
            });
            if let Err(cause) = read {
                level.error.get_or_insert(format!("{name}: {}", shortened(&cause, LONGEST_ERROR)));
            }
            if level.size() > 0 {
                break;
            }
        }
        level
    }

    /// Its triangles and boxes.
    pub(crate) fn size(&self) -> usize {
        self.mesh.triangles.len() + self.boxes.len()
    }
}
