//! The `level.glb` attachment, as triangles in plain colours. Nothing else of it is read, so its names, pictures and
//! addresses never reach the page.

use glam::{DMat3, DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use gltf::json::material::AlphaMode;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};
use serde::Deserialize;

use super::accessors::{Content, Elements};
use crate::scene::space::FARTHEST;

const MOST_BYTES: usize = 64 << 20;
const MOST_JSON_BYTES: usize = 8 << 20;
const MOST_TRIANGLES: usize = 500_000;
/// Nodes and their primitives, which take time even when they are empty.
const MOST_PIECES: usize = 200_000;
const HEADER_BYTES: u32 = 12;
/// With any of these, the plain data is not the level's whole shape.
const SHAPING_EXTENSIONS: [&str; 4] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression", "EXT_mesh_gpu_instancing"];

#[derive(Default)]
pub(crate) struct Mesh {
    /// The triangles' corners are measured from here, so that they are precise far from the world's origin.
    pub(crate) origin: DVec3,
    pub(crate) triangles: Vec<Triangle>,
}

pub(crate) struct Triangle {
    pub(crate) corners: [Vec3; 3],
    pub(crate) surface: Surface,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Surface {
    /// Linear red, green and blue, if it has a colour.
    pub(crate) colour: Option<[u8; 3]>,
    /// Glass and foliage hide nobody.
    pub(crate) is_see_through: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Document {
    scene: usize,
    scenes: Vec<Scene>,
    nodes: Vec<json::Node>,
    meshes: Vec<json::Mesh>,
    materials: Vec<json::Material>,
    accessors: Vec<json::Accessor>,
    buffer_views: Vec<json::buffer::View>,
    buffers: Vec<json::Buffer>,
    extensions_used: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Scene {
    nodes: Vec<Index<json::Node>>,
}

pub(super) fn read(bytes: &[u8], to_view: DMat3) -> Result<Mesh, String> {
    if bytes.len() > MOST_BYTES {
        return Err(format!("it has {} bytes, and may have {MOST_BYTES}", bytes.len()));
    }
    // The crate subtracts the header from this length without looking.
    let length = bytes.get(8..).and_then(<[u8]>::first_chunk).map_or(0, |length| u32::from_le_bytes(*length));
    let file = (length >= HEADER_BYTES).then(|| gltf::Glb::from_slice(bytes).ok()).flatten();
    let file = file.ok_or("it is not whole binary glTF 2")?;
    if file.json.len() > MOST_JSON_BYTES {
        return Err(format!("its JSON has {} bytes, and may have {MOST_JSON_BYTES}", file.json.len()));
    }
    let document: Document = serde_json::from_slice(&file.json).map_err(|error| error.to_string())?;
    if let Some(name) = SHAPING_EXTENSIONS.iter().find(|name| document.extensions_used.iter().any(|used| used == *name))
    {
        return Err(format!("it uses {name}; export it without that"));
    }
    if document.buffers.iter().any(|buffer| buffer.uri.is_some()) {
        return Err("it refers to other files; attach one that holds everything".into());
    }

    let mut reader =
        Reader { document: &document, binary: file.bin.as_deref().unwrap_or_default(), mesh: Mesh::default() };
    reader.add_scene(to_view)?;
    if reader.mesh.triangles.is_empty() {
        return Err("its scene has no triangles".into());
    }
    Ok(reader.mesh)
}

fn transform(node: &json::Node) -> DMat4 {
    if let Some(matrix) = node.matrix {
        return Mat4::from_cols_array(&matrix).as_dmat4();
    }
    let vector = |numbers| Vec3::from_array(numbers).as_dvec3();
    let rotation = node.rotation.map_or(DQuat::IDENTITY, |it| Quat::from_array(it.0).as_dquat().normalize());
    let (scale, translation) = (node.scale.map_or(DVec3::ONE, vector), node.translation.map_or(DVec3::ZERO, vector));
    DMat4::from_scale_rotation_translation(scale, rotation, translation)
}

struct Reader<'a> {
    document: &'a Document,
    binary: &'a [u8],
    mesh: Mesh,
}

impl<'a> Reader<'a> {
    fn add_scene(&mut self, to_view: DMat3) -> Result<(), String> {
        let document = self.document;
        let scene = document.scenes.get(document.scene).ok_or("it has no scene")?;
        let mut waiting: Vec<_> = scene.nodes.iter().map(|node| (node.value(), DMat4::from_mat3(to_view))).collect();
        let mut is_placed = vec![false; document.nodes.len()];
        let mut pieces = 0;
        while let Some((index, parent)) = waiting.pop() {
            let node = document.nodes.get(index).ok_or_else(|| format!("it has no node {index}"))?;
            if std::mem::replace(&mut is_placed[index], true) {
                return Err(format!("node {index} is in its scene twice"));
            }
            let primitives = match node.mesh.map(|mesh| mesh.value()) {
                Some(mesh) => {
                    &document.meshes.get(mesh).ok_or_else(|| format!("it has no mesh {mesh}"))?.primitives[..]
                }
                None => &[],
            };
            let children = node.children.as_deref().unwrap_or_default();
            pieces += primitives.len() + children.len();
            if pieces > MOST_PIECES {
                return Err(format!("it has over {MOST_PIECES} nodes and surfaces; attach a simpler one"));
            }

            let placement = parent * transform(node);
            waiting.extend(children.iter().map(|child| (child.value(), placement)));
            for primitive in primitives {
                self.add_primitive(primitive, placement).map_err(|cause| format!("node {index}: {cause}"))?;
            }
        }
        Ok(())
    }

    fn elements(&self, accessor: Index<json::Accessor>, wanted: Content) -> Result<Elements<'a>, String> {
        let found = self.document.accessors.get(accessor.value()).ok_or("is missing");
        let elements = found.and_then(|it| Elements::new(it, wanted, &self.document.buffer_views, self.binary));
        elements.map_err(|cause| format!("accessor {accessor} {cause}"))
    }

    fn add_primitive(&mut self, primitive: &Primitive, placement: DMat4) -> Result<(), String> {
        let Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) = primitive.mode else {
            return Ok(());
        };
        let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else { return Ok(()) };
        let points = self.elements(positions, Content::Points)?;
        let indices = primitive.indices.map(|indices| self.elements(indices, Content::Indices)).transpose()?;
        let corner_count = indices.as_ref().unwrap_or(&points).count;
        let count = if mode == Mode::Triangles { corner_count / 3 } else { corner_count.saturating_sub(2) };
        if self.mesh.triangles.len() + count > MOST_TRIANGLES {
            return Err(format!("the level has over {MOST_TRIANGLES} triangles; attach a simpler one"));
        }

        let index_of = |number: usize| indices.as_ref().map_or(Some(number), |indices| indices.index(number));
        let corner = |number: usize| {
            let point =
                index_of(number).and_then(|index| points.point(index)).ok_or("an index is beyond its points")?;
            let placed = placement.transform_point3(point);
            if placed.length() < FARTHEST { Ok(placed) } else { Err("a point is too far away, or is no number") }
        };
        // Colours that cannot be read change no shape, so they are only left out.
        let colours = primitive.attributes.get(&Valid(Semantic::Colors(0)));
        let colours = colours.and_then(|&colours| self.elements(colours, Content::Colours).ok());
        for triangle in 0..count {
            let [first, second, third] = match mode {
                Mode::TriangleStrip => [triangle, triangle + 1, triangle + 2],
                Mode::TriangleFan => [0, triangle + 1, triangle + 2],
                _ => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2],
            };
            let corners = [corner(first)?, corner(second)?, corner(third)?];
            if self.mesh.triangles.is_empty() {
                self.mesh.origin = corners[0];
            }
            let corners = corners.map(|corner| (corner - self.mesh.origin).as_vec3());
            let tint = colours.as_ref().and_then(|colours| colours.colour(index_of(second)?));
            self.mesh.triangles.push(Triangle { corners, surface: self.surface(primitive, tint.unwrap_or(Vec3::ONE)) });
        }
        Ok(())
    }

    fn surface(&self, primitive: &Primitive, tint: Vec3) -> Surface {
        let material = primitive.material.and_then(|index| self.document.materials.get(index.value()));
        let [red, green, blue, alpha] = material.map_or([1.0; 4], |it| it.pbr_metallic_roughness.base_color_factor.0);
        let colour = (tint * Vec3::new(red, green, blue)).to_array().map(|channel| (255.0 * channel).round() as u8);
        Surface {
            // White is what a textured material has.
            colour: (colour != [u8::MAX; 3]).then_some(colour),
            is_see_through: alpha < 1.0 || material.is_some_and(|it| it.alpha_mode != Valid(AlphaMode::Opaque)),
        }
    }
}

impl Mesh {
    /// Returns nine floats for each triangle, and then four bytes for each: its colour, and its flags.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        const HAS_COLOUR: u8 = 1;
        const IS_SEE_THROUGH: u8 = 2;
        let corners = self.triangles.iter().flat_map(|triangle| triangle.corners);
        let mut bytes: Vec<u8> = corners.flat_map(|corner| corner.to_array()).flat_map(f32::to_le_bytes).collect();
        for Triangle { surface, .. } in &self.triangles {
            bytes.extend(surface.colour.unwrap_or_default());
            bytes.push(
                HAS_COLOUR * u8::from(surface.colour.is_some()) + IS_SEE_THROUGH * u8::from(surface.is_see_through),
            );
        }
        bytes
    }
}
