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

/// Poses the bones, from the elements of each of the three lists.
pub fn write(skeleton: &mut Gd<Skeleton3D>, [rotations, positions, scales]: [&[Value<'_>]; 3]) {
    let bones = 0..skeleton.get_bone_count();
    for (bone, &value) in bones.clone().zip(rotations) {
        if let Some(rotation) = quaternion(value) {
            skeleton.set_bone_pose_rotation(bone, rotation);
        }
    }
    for (bone, &value) in bones.clone().zip(positions) {
        if let Some(position) = reals(value) {
            skeleton.set_bone_pose_position(bone, Vector3::from_array(position));
        }
    }
    for (bone, &value) in bones.zip(scales) {
        if let Some(scale) = reals(value) {
            skeleton.set_bone_pose_scale(bone, Vector3::from_array(scale));
        }
    }
}
