//! The same boxes as `level.json` and as `level.glb`.

use glam::{DQuat, DVec3};
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub(crate) struct Wall {
    pub(crate) centre: DVec3,
    pub(crate) size: DVec3,
    pub(crate) rotation: DQuat,
}

impl Wall {
    pub(crate) fn new(centre: [f64; 3], size: [f64; 3]) -> Self {
        Wall { centre: centre.into(), size: size.into(), rotation: DQuat::IDENTITY }
    }
}

/// An attachment's name and content.
pub(crate) type Attachment = (&'static str, Vec<u8>);

pub(crate) fn as_boxes(walls: &[Wall]) -> Attachment {
    let written = |wall: &Wall| json!({ "centre": wall.centre, "size": wall.size, "rotation": wall.rotation });
    ("level.json", json!({ "boxes": walls.iter().map(written).collect::<Value>() }).to_string().into())
}

/// `change` may alter its JSON. Each wall is a node with the one mesh, a cube.
pub(crate) fn as_meshes(walls: &[Wall], change: impl FnOnce(&mut Value)) -> Attachment {
    const QUADS: [[u8; 4]; 6] = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let corner = |bits: u8| [0, 1, 2].map(|axis| f32::from(bits >> axis & 1) - 0.5);
    let mut binary: Vec<u8> = (0..8).flat_map(corner).flat_map(f32::to_le_bytes).collect();
    let point_bytes = binary.len();
    binary.extend(QUADS.iter().flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|index| quad[index])));

    let node =
        |wall: &Wall| json!({ "mesh": 0, "translation": wall.centre, "scale": wall.size, "rotation": wall.rotation });
    let mut document = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": (0..walls.len()).collect::<Value>() }],
        "nodes": walls.iter().map(node).collect::<Value>(),
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "material": 0 }] }],
        "materials": [{}],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 8 },
            { "bufferView": 0, "byteOffset": point_bytes, "componentType": 5121, "type": "SCALAR", "count": 36 },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": binary.len() }],
        "buffers": [{ "byteLength": binary.len() }],
    });
    change(&mut document);

    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let chunk = |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes()[..], kind, data].concat();
    let chunks = [chunk(b"JSON", &text), chunk(b"BIN\0", &binary)].concat();
    ("level.glb", [b"glTF\x02\0\0\0", &(12 + chunks.len() as u32).to_le_bytes()[..], &chunks].concat())
}
