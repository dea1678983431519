//! The level as a binary glTF file: the shapes and plain colours of its meshes, without their textures.

use std::collections::HashMap;

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{
    ArrayMesh, BaseMaterial3D, GltfDocument, GltfState, Material, Mesh, MeshInstance3D, MultiMeshInstance3D,
    StandardMaterial3D,
};
use godot::global::Error;
use godot::obj::IndexEnum;
use godot::prelude::*;

use crate::report::{Failure, Result};

pub const ATTACHMENT: &str = "level.glb";

/// A mesh, and where it is within its node.
type Placed = (Transform3D, Gd<Mesh>);

#[derive(Default)]
struct Exporter {
    /// Each mesh is written once for each material that overrides its own.
    meshes: HashMap<(InstanceId, Option<InstanceId>), Gd<ArrayMesh>>,
    instances: Vec<Gd<MeshInstance3D>>,
}

/// Exports what is visible of a level, but for the branches that `is_left_out` accepts.
pub fn export(level: &Gd<Node>, is_left_out: impl Fn(&Gd<Node>) -> bool) -> Result<Vec<u8>> {
    let mut exporter = Exporter::default();
    let mut waiting = vec![level.clone()];
    while let Some(node) = waiting.pop() {
        waiting.extend(node.get_children().iter_shared().filter(|child| !is_left_out(child)));
        if let Ok(solid) = node.try_cast::<Node3D>()
            && solid.is_visible_in_tree()
        {
            exporter.add(solid);
        }
    }
    if exporter.instances.is_empty() {
        return Err(Failure::new(Error::ERR_DOES_NOT_EXIST, "it has no visible 3D meshes"));
    }

    let mut scene = Node3D::new_alloc();
    scene.set_name("Level");
    for instance in &exporter.instances {
        scene.add_child(instance);
    }
    let mut document = GltfDocument::new_gd();
    let state = GltfState::new_gd();
    let code = document.append_from_scene(&scene, &state);
    let bytes = document.generate_buffer(&state).to_vec();
    scene.free();
    if code == Error::OK { Ok(bytes) } else { Err(Failure::new(code, "Godot's glTF exporter failed")) }
}

fn meshes_of(mut node: Gd<Node3D>) -> Vec<Placed> {
    if let Ok(instance) = node.clone().try_cast::<MeshInstance3D>() {
        return Vec::from_iter(instance.get_mesh().map(|mesh| (Transform3D::IDENTITY, mesh)));
    }
    if let Some(many) = node.clone().try_cast::<MultiMeshInstance3D>().ok().and_then(|node| node.get_multimesh()) {
        let place = |index| Some((many.get_instance_transform(index), many.get_mesh()?));
        return (0..many.get_instance_count()).filter_map(place).collect();
    }
    if !node.is_class("CSGShape3D") && !node.is_class("GridMap") {
        return Vec::new();
    }
    // Both give transforms and meshes in turn.
    let list: Vec<_> = node.call("get_meshes", &[]).try_to::<VarArray>().unwrap_or_default().iter_shared().collect();
    let place = |[transform, mesh]: &[Variant; 2]| Some((transform.try_to().ok()?, mesh.try_to().ok()?));
    list.as_chunks().0.iter().filter_map(place).collect()
}

impl Exporter {
    fn add(&mut self, node: Gd<Node3D>) {
        let material: Option<Gd<Material>> = node.get("material_override").try_to().ok();
        for (transform, mesh) in meshes_of(node.clone()) {
            let key = (mesh.instance_id(), material.as_ref().map(Gd::instance_id));
            let plain = self.meshes.entry(key).or_insert_with(|| plain_copy(&mesh, material.as_ref()));
            if plain.get_surface_count() == 0 {
                continue;
            }
            let mut instance = MeshInstance3D::new_alloc();
            instance.set_name(&GString::from(&node.get_name()));
            instance.set_mesh(&*plain);
            instance.set_transform(node.get_global_transform() * transform);
            self.instances.push(instance);
        }
    }
}

fn plain_copy(mesh: &Gd<Mesh>, material: Option<&Gd<Material>>) -> Gd<ArrayMesh> {
    let mut copy = ArrayMesh::new_gd();
    let array_mesh = mesh.clone().try_cast::<ArrayMesh>().ok();
    for surface in 0..mesh.get_surface_count() {
        let primitive = array_mesh.as_ref().map(|mesh| mesh.surface_get_primitive_type(surface));
        let arrays = mesh.surface_get_arrays(surface);
        if primitive.is_some_and(|primitive| primitive != PrimitiveType::TRIANGLES) || arrays.is_empty() {
            continue;
        }
        let mut shape = VarArray::new();
        shape.resize(arrays.len(), &Variant::nil());
        for kept in [ArrayType::VERTEX, ArrayType::INDEX].map(ArrayType::to_index) {
            shape.set(kept, &arrays.at(kept));
        }
        let index = copy.get_surface_count();
        copy.add_surface_from_arrays(PrimitiveType::TRIANGLES, &shape);

        let material = material.cloned().or_else(|| mesh.surface_get_material(surface));
        if let Some(material) = material.and_then(|material| material.try_cast::<BaseMaterial3D>().ok()) {
            let mut colour = StandardMaterial3D::new_gd();
            colour.set_albedo(material.get_albedo());
            copy.surface_set_material(index, &colour);
        }
    }
    copy
}
