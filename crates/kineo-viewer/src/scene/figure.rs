//! Where the joints of a rig are.

use glam::{DQuat, DVec3, Vec3};
use kineo::{Role, Sample, Track, Value};

/// A larger rig is not drawn.
const MOST_BONES: usize = 256;

#[derive(Clone)]
pub(crate) struct Figure {
    first_field: usize,
    scale_field: Option<usize>,
    pub(crate) parents: Vec<Option<usize>>,
    offsets: Vec<DVec3>,
    /// Each bone comes after its parent.
    order: Vec<usize>,
}

impl Figure {
    /// Returns the track's first rig.
    pub(crate) fn of(track: &Track) -> Option<Self> {
        let first_field = track.fields().iter().position(|field| field.rig().is_some())?;
        let bones = track.fields()[first_field].rig()?.bones();
        if track.is_global() || !(2..=MOST_BONES).contains(&bones.len()) {
            return None;
        }
        let parents: Vec<_> = bones.iter().map(|bone| bone.parent).collect();
        let mut order = Vec::from_iter(0..bones.len());
        order.sort_by_cached_key(|&bone| std::iter::successors(Some(bone), |&bone| parents[bone]).count());
        let offsets = bones.iter().map(|bone| Vec3::from_array(bone.offset).as_dvec3()).collect();
        Some(Figure { first_field, scale_field: track.field_with_role(Role::Scale), parents, offsets, order })
    }

    /// Returns the joints in the entity's own space.
    pub(crate) fn joints(&self, sample: Sample<'_>) -> Vec<DVec3> {
        let scale = match self.scale_field.and_then(|field| sample.values().nth(field)) {
            Some(Value::Vec3(numbers)) => DVec3::from_array(numbers),
            Some(Value::Float(number)) => DVec3::splat(number),
            _ => DVec3::ONE,
        };
        let rotation =
            |value| if let Value::Rotation(numbers) = value { DQuat::from_array(numbers) } else { DQuat::IDENTITY };
        let rotations = sample.values().skip(self.first_field).take(self.order.len()).map(rotation).collect();
        self.posed(rotations).into_iter().map(|joint| joint * scale).collect()
    }

    pub(crate) fn joints_at_rest(&self) -> Vec<DVec3> {
        self.posed(Vec::new())
    }

    fn posed(&self, mut rotations: Vec<DQuat>) -> Vec<DVec3> {
        rotations.resize(self.order.len(), DQuat::IDENTITY);
        let mut joints = self.offsets.clone();
        for &bone in &self.order {
            if let Some(parent) = self.parents[bone] {
                joints[bone] = joints[parent] + rotations[parent] * self.offsets[bone];
                rotations[bone] = rotations[parent] * rotations[bone];
            }
        }
        joints
    }
}
