//! Keeps a ghost's animations to what no replay can hold, which is bones and resources.

use godot::classes::{AnimationLibrary, AnimationMixer};
use godot::prelude::*;

use super::quiet::Look;
use crate::scene::Blueprint;
use crate::scene::keyed::{Keyed, all_keyed_by, keyed_by};

fn players_in(root: &Gd<Node>, blueprint: &Blueprint) -> Vec<Gd<AnimationMixer>> {
    blueprint.animations.iter().filter_map(|path| root.try_get_node_as(path)).collect()
}

fn is_kept(keyed: &Keyed, look: &Look) -> bool {
    match keyed {
        Keyed::Resource { steps, .. } => !look.replaces(&NodePath::from(&format!(":{steps}"))),
        Keyed::Other => true,
        Keyed::Property { .. } | Keyed::Forbidden => false,
    }
}

/// The live game shares the animations, so those that lose a track are copied first.
pub fn remove_others(root: &Gd<Node>, blueprint: &Blueprint, look: &Look) {
    for mut player in players_in(root, blueprint) {
        for library_name in player.get_animation_library_list().iter_shared() {
            let Some(library) = player.get_animation_library(&library_name) else { continue };
            let mut own_library = AnimationLibrary::new_gd();
            for name in library.get_animation_list().iter_shared() {
                let Some(mut animation) = library.get_animation(&name) else { continue };
                let is_unwanted = |&track: &i32| !is_kept(&keyed_by(&player, &animation, track), look);
                let unwanted: Vec<_> = (0..animation.get_track_count()).filter(is_unwanted).collect();
                if !unwanted.is_empty() {
                    animation = animation.duplicate_resource();
                    unwanted.into_iter().rev().for_each(|track| animation.remove_track(track));
                }
                own_library.add_animation(&name, &animation);
            }
            player.remove_animation_library(&library_name);
            player.add_animation_library(&library_name, &own_library);
        }
    }
}

/// Returns each resource that a recorded property or an animation reaches into, outer ones first.
pub fn changed_resources(root: &Gd<Node>, blueprint: &Blueprint) -> Vec<(NodePath, NodePath)> {
    let mut changed = Vec::new();
    for property in &blueprint.properties {
        changed.extend(root.get_node_or_null(&property.node).map(|holder| (holder, property.steps.clone())));
    }
    for keyed in players_in(root, blueprint).iter().flat_map(all_keyed_by) {
        if let Keyed::Resource { holder, steps } = keyed {
            changed.push((holder, NodePath::from(&format!(":{steps}"))));
        }
    }

    let mut resources = Vec::new();
    for (holder, steps) in changed {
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
