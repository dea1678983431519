//! Keeps ghosts from acting on the live game.

use godot::classes::control::MouseFilter;
use godot::classes::node::{PhysicsInterpolationMode, ProcessMode};
use godot::classes::{CanvasItem, Control, GeometryInstance3D, Material, VisualInstance3D};
use godot::prelude::*;

use crate::scene::property::find_node;
use crate::scene::switches::{self, is_any};
use crate::scene::{ANIMATED_SPRITES, Blank, Blueprint, descendants};

/// These would act on the network or on the whole world.
const REMOVED: [&str; 3] = ["MultiplayerSynchronizer", "MultiplayerSpawner", "WorldEnvironment"];
/// These move another node, which must be within the ghost.
const REMOTES: [&str; 2] = ["RemoteTransform2D", "RemoteTransform3D"];
const REMOTE_PATH: &str = "remote_path";
/// These only show or sound, so they go on processing.
const EFFECTS: [&str; 7] = [
    "GPUParticles2D",
    "GPUParticles3D",
    "CPUParticles2D",
    "CPUParticles3D",
    "AudioStreamPlayer",
    "AudioStreamPlayer2D",
    "AudioStreamPlayer3D",
];

/// How ghosts are to differ from the live nodes.
pub struct Look {
    pub material: Option<Gd<Material>>,
    /// 0 leaves the layers as they are.
    pub layers: u32,
    pub keeps_cameras: bool,
}

impl Look {
    /// Returns whether the ghosts' material takes the place of the one that a property belongs to.
    pub fn replaces(&self, steps: &NodePath) -> bool {
        let first = steps.get_subname(0);
        self.material.is_some() && (first == "material_override" || first == "material")
    }

    fn apply(&self, node: &Gd<Node>) {
        if let Some(material) = &self.material {
            if let Ok(mut geometry) = node.clone().try_cast::<GeometryInstance3D>() {
                geometry.set_material_override(material);
            } else if let Ok(mut item) = node.clone().try_cast::<CanvasItem>() {
                item.set_material(material);
            }
        }
        if self.layers != 0 {
            if let Ok(mut visual) = node.clone().try_cast::<VisualInstance3D>() {
                visual.set_layer_mask(self.layers);
            } else if let Ok(mut item) = node.clone().try_cast::<CanvasItem>() {
                item.set_visibility_layer(self.layers);
            }
        }
    }
}

pub fn switch_off(blank: &mut Blank, blueprint: &Blueprint, look: &Look) {
    // Godot makes any camera the current one when the live one goes.
    for camera in descendants(blank.root()).into_iter().filter(|node| node.is_class("Camera3D") && !look.keeps_cameras)
    {
        blank.replace_with_plain(camera.cast());
    }
    let root = blank.root().clone();
    for mut node in descendants(&root).into_iter().filter(Gd::is_instance_valid) {
        if is_any(&node, &REMOVED) && node != root {
            node.free();
            continue;
        }
        let is_free_sprite = is_any(&node, &ANIMATED_SPRITES) && !blueprint.records_animations;
        let runs = is_any(&node, &EFFECTS) || is_free_sprite;
        node.set_process_mode(if runs { ProcessMode::ALWAYS } else { ProcessMode::DISABLED });
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        for property in switches::cleared(&node) {
            clear(&mut node, property);
        }
        if let Ok(mut control) = node.clone().try_cast::<Control>() {
            control.set_mouse_filter(MouseFilter::IGNORE);
        }
        if is_any(&node, &REMOTES) && find_node(&node, &node.get(REMOTE_PATH).to_string()).is_none() {
            clear(&mut node, REMOTE_PATH);
        }
        look.apply(&node);
    }
    // The replay has the root's pose within its parent, if it has one.
    root.clone().set("top_level", &false.to_variant());
}

fn clear(node: &mut Gd<Node>, property: &str) {
    let nothing = match node.get(property).get_type() {
        VariantType::BOOL => false.to_variant(),
        VariantType::INT => 0.to_variant(),
        _ => "".to_variant(),
    };
    node.set(property, &nothing);
}
