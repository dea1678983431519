//! The properties through which a node acts on the rest of the game. They are off on a ghost.

use godot::prelude::*;

/// For some classes, the properties to set to false, to 0 or to nothing.
const CLEARED: [(&[&str], &[&str]); 18] = [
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
    (&["Control"], &["focus_mode"]),
];

/// A ghost has values of its own for these, on any node.
const OVERRIDDEN: [&str; 4] = ["process_mode", "physics_interpolation_mode", "mouse_filter", "script"];

pub fn is_any(node: &Gd<Node>, classes: &[&str]) -> bool {
    classes.iter().any(|&class| node.is_class(class))
}

/// Returns those of a node's switches that are turned off by clearing them.
pub fn cleared(node: &Gd<Node>) -> Vec<&'static str> {
    let rows = CLEARED.iter().filter(|(classes, _)| is_any(node, classes));
    rows.flat_map(|(_, properties)| properties.iter().copied()).collect()
}

pub fn is_switch(node: &Gd<Node>, property: &str) -> bool {
    OVERRIDDEN.contains(&property) || cleared(node).contains(&property)
}
