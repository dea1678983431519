//! Keeps ghosts from acting on the live game.

use godot::classes::node::{PhysicsInterpolationMode, ProcessMode};
use godot::classes::{AnimationPlayer, CanvasItem, GeometryInstance3D, Material, VisualInstance3D};
use godot::prelude::*;

use crate::scene::{Blueprint, descendants};

/// These would act on the network or on the whole world.
const REMOVED: [&str; 3] = ["MultiplayerSynchronizer", "MultiplayerSpawner", "WorldEnvironment"];
/// These only show or sound, so they go on processing.
const EFFECTS: [&str; 9] = [
    "GPUParticles2D",
    "GPUParticles3D",
    "CPUParticles2D",
    "CPUParticles3D",
    "AnimatedSprite2D",
    "AnimatedSprite3D",
    "AudioStreamPlayer",
    "AudioStreamPlayer2D",
    "AudioStreamPlayer3D",
];

/// For some classes, the properties to set to false, to 0 or to nothing.
const CLEARED: [(&[&str], &[&str]); 17] = [
    // A `disable_mode` of 0 takes a body that does not process out of the physics world.
    (&["CollisionObject2D", "CollisionObject3D"], &["disable_mode", "collision_layer", "collision_mask"]),
    (&["SoftBody3D"], &["disable_mode", "collision_layer", "collision_mask"]),
    (&["Area2D", "Area3D"], &["monitoring", "monitorable"]),
    (&["AnimatableBody2D", "AnimatableBody3D"], &["sync_to_physics"]),
    (&["Joint2D", "Joint3D"], &["node_a", "node_b"]),
    (&["CSGShape3D"], &["use_collision"]),
    (&["GridMap"], &["collision_layer", "collision_mask", "bake_navigation"]),
    (&["TileMapLayer"], &["collision_enabled", "navigation_enabled"]),
    (&["NavigationRegion2D", "NavigationRegion3D", "NavigationLink2D", "NavigationLink3D"], &["enabled"]),
    (&["NavigationAgent2D", "NavigationAgent3D"], &["avoidance_enabled"]),
    (&["NavigationObstacle2D", "NavigationObstacle3D"], &["avoidance_enabled", "affect_navigation_mesh"]),
    (&["Camera3D", "AudioListener2D", "AudioListener3D"], &["current"]),
    (&["Camera2D"], &["enabled"]),
    (&["CanvasLayer", "Window"], &["visible"]),
    (&["AudioStreamPlayer", "AudioStreamPlayer2D", "AudioStreamPlayer3D"], &["autoplay"]),
    (&["AnimationPlayer"], &["autoplay"]),
    (&["AnimationTree"], &["active"]),
];

/// How ghosts are to differ from the live nodes.
pub struct Look {
    pub material: Option<Gd<Material>>,
    /// 0 leaves the layers as they are.
    pub layers: u32,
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

fn is_any(node: &Gd<Node>, classes: &[&str]) -> bool {
    classes.iter().any(|&class| node.is_class(class))
}

pub fn switch_off(root: &Gd<Node>, look: &Look) {
    for mut node in descendants(root).into_iter().filter(Gd::is_instance_valid) {
        if is_any(&node, &REMOVED) && node != *root {
            node.free();
            continue;
        }
        let is_effect = is_any(&node, &EFFECTS);
        node.set_process_mode(if is_effect { ProcessMode::ALWAYS } else { ProcessMode::DISABLED });
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        for (classes, properties) in CLEARED {
            if is_any(&node, classes) {
                properties.iter().for_each(|&property| clear(&mut node, property));
            }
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

/// Returns each resource that a listed property or an animation reaches into, outer ones first.
pub fn changed_resources(root: &Gd<Node>, blueprint: &Blueprint) -> Vec<(NodePath, NodePath)> {
    let listed =
        blueprint.properties.iter().map(|property| (root.get_node_or_null(&property.node), property.steps.clone()));
    let players = blueprint.animations.iter().filter_map(|path| root.try_get_node_as::<AnimationPlayer>(path));
    let animated = players.flat_map(|player| animated_properties(&player));

    let mut resources = Vec::new();
    for (holder, steps) in listed.chain(animated) {
        let Some(holder) = holder else { continue };
        let mut prefix = String::new();
        for step in 0..steps.get_subname_count().saturating_sub(1) {
            prefix += &format!(":{}", steps.get_subname(step));
            let resource = (root.get_path_to(&holder), NodePath::from(&prefix));
            if holder.get_indexed(&resource.1).try_to::<Gd<Resource>>().is_ok() && !resources.contains(&resource) {
                resources.push(resource);
            }
        }
    }
    resources
}

fn animated_properties(player: &Gd<AnimationPlayer>) -> Vec<(Option<Gd<Node>>, NodePath)> {
    let Some(base) = player.get_node_or_null(&player.get_root_node()) else { return Vec::new() };
    let mut properties = Vec::new();
    for name in player.get_animation_list().as_slice() {
        let Some(animation) = player.get_animation(&StringName::from(name)) else { continue };
        for path in (0..animation.get_track_count()).map(|track| animation.track_get_path(track)) {
            properties.push((base.get_node_or_null(&path), path));
        }
    }
    properties
}
