//! The pose of a `Skeleton3D`.

use godot::classes::Skeleton3D;
use godot::prelude::*;
use kineo::Value;
use serde_json::json;

use super::body::{quaternion, reals, rotation, vec3};

/// A skeleton is three lists, in this order.
pub const LISTS: [&str; 3] = ["rotations", "positions", "scales"];
/// Finer than that of a body, since the errors of bones add up along a limb.
pub const BONE_TOLERANCE: f64 = 0.001;

pub struct Skeleton {
    pub node: NodePath,
    pub bones: usize,
    /// As a config has it.
    pub rig: serde_json::Value,
}

impl Skeleton {
    pub fn of(node: NodePath, skeleton: &Gd<Skeleton3D>) -> Self {
        let bones = 0..skeleton.get_bone_count();
        let rig = json!({
            "parents": Vec::from_iter(bones.clone().map(|bone| skeleton.get_bone_parent(bone))),
            "offsets": Vec::from_iter(bones.clone().map(|bone| skeleton.get_bone_rest(bone).origin.to_array())),
            "names": Vec::from_iter(bones.clone().map(|bone| skeleton.get_bone_name(bone).to_string())),
        });
        Skeleton { node, bones: bones.len(), rig }
    }

    pub fn field(&self, list: &str) -> String {
        format!("{}:{list}", self.node)
    }

    /// Gives the value of each element of each list. Those of a bone that is gone are unknown.
    pub fn read(&self, skeleton: Option<&mut Gd<Skeleton3D>>, mut give: impl FnMut(Value<'static>)) {
        let readers: [fn(&Gd<Skeleton3D>, i32) -> Value<'static>; 3] = [
            |skeleton, bone| rotation(skeleton.get_bone_pose_rotation(bone)),
            |skeleton, bone| vec3(skeleton.get_bone_pose_position(bone)),
            |skeleton, bone| vec3(skeleton.get_bone_pose_scale(bone)),
        ];
        let present = skeleton.as_ref().map_or(0, |skeleton| skeleton.get_bone_count());
        for read in readers {
            for bone in 0..self.bones as i32 {
                let skeleton = skeleton.as_ref().filter(|_| bone < present);
                give(skeleton.map_or(Value::Unknown, |skeleton| read(skeleton, bone)));
            }
        }
    }
}

/// Poses the bones, from the elements of each of the three lists. `bones` has the bone of each element, if there is one.
pub fn write(skeleton: &mut Gd<Skeleton3D>, bones: &[Option<i32>], [rotations, positions, scales]: [&[Value<'_>]; 3]) {
    let count = skeleton.get_bone_count();
    for (element, bone) in bones.iter().enumerate() {
        let Some(bone) = bone.filter(|&bone| bone < count) else { continue };
        if let Some(rotation) = rotations.get(element).copied().and_then(quaternion) {
            skeleton.set_bone_pose_rotation(bone, rotation);
        }
        if let Some(position) = positions.get(element).copied().and_then(reals) {
            skeleton.set_bone_pose_position(bone, Vector3::from_array(position));
        }
        if let Some(scale) = scales.get(element).copied().and_then(reals) {
            skeleton.set_bone_pose_scale(bone, Vector3::from_array(scale));
        }
    }
}
