//! What a scene's animations change.
//!
//! Playing an animation again would not give what the game had after a crossfade, a queue, a seek or an `AnimationTree`.
//! So the properties that animations key are recorded as any others are.

use godot::classes::animation::TrackType;
use godot::classes::{Animation, AnimationMixer};
use godot::prelude::*;

use super::property::find_node;
use super::switches::is_switch;

pub enum Keyed {
    /// A value that a replay can hold.
    Property { holder: Gd<Node>, steps: String },
    /// A resource, such as a texture. Only the animation itself can set that.
    Resource { holder: Gd<Node>, steps: String },
    /// A switch, or a node outside the scene.
    Forbidden,
    /// A bone, or a method or a sound, which a ghost skips.
    Other,
}

/// Returns what one track of a mixer's animation changes.
pub fn keyed_by(mixer: &Gd<AnimationMixer>, animation: &Gd<Animation>, track: i32) -> Keyed {
    let path = animation.track_get_path(track).to_string();
    let (node, steps) = path.split_once(':').unwrap_or((&path, ""));
    let base = find_node(&mixer.clone().upcast(), &mixer.get_root_node().to_string());
    let Some(holder) = base.and_then(|base| find_node(&base, node)) else { return Keyed::Forbidden };

    let track_type = animation.track_get_type(track);
    let steps = match track_type {
        TrackType::VALUE | TrackType::BEZIER => steps.into(),
        TrackType::POSITION_3D if steps.is_empty() => "position".into(),
        TrackType::ROTATION_3D if steps.is_empty() => "quaternion".into(),
        TrackType::SCALE_3D if steps.is_empty() => "scale".into(),
        TrackType::BLEND_SHAPE => format!("blend_shapes/{steps}"),
        _ => return Keyed::Other,
    };
    if is_switch(&holder, steps.split(':').next().unwrap_or_default()) {
        return Keyed::Forbidden;
    }
    let mut keys = (0..animation.track_get_key_count(track)).map(|key| animation.track_get_key_value(track, key));
    let has_resources = track_type == TrackType::VALUE && keys.any(|key| key.get_type() == VariantType::OBJECT);
    if has_resources { Keyed::Resource { holder, steps } } else { Keyed::Property { holder, steps } }
}

/// Returns what each track of each of a mixer's animations changes.
pub fn all_keyed_by(mixer: &Gd<AnimationMixer>) -> Vec<Keyed> {
    let mut keyed = Vec::new();
    for name in mixer.get_animation_list().as_slice() {
        let Some(animation) = mixer.get_animation(&StringName::from(name)) else { continue };
        keyed.extend((0..animation.get_track_count()).map(|track| keyed_by(mixer, &animation, track)));
    }
    keyed
}
