//! Who is attached to whom. A child moves whenever one of its ancestors does, and jumps when they do.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kineo::{Role, Sample, Track, Value};

use super::links::Link;

/// A track's index, and an id.
pub(super) type Member = (usize, u64);

/// `field` is the index of the track's parent field, if it has one.
pub(super) fn parent_of(sample: Sample<'_>, field: Option<usize>) -> Option<u64> {
    match sample.values().nth(field?)? {
        Value::Entity(parent) => Some(parent),
        _ => None,
    }
}

pub(crate) fn can_have_parent(track: &Track) -> bool {
    !track.is_global() && track.field_with_role(Role::Parent).is_some()
}

/// Returns the indices of the fields that place an entity. A child's are local to its parent.
pub(super) fn pose_fields(track: &Track) -> impl Iterator<Item = usize> {
    let turn = track.field_with_role(Role::Rotation).or_else(|| track.field_with_role(Role::Yaw));
    [track.field_with_role(Role::Position), turn, track.field_with_role(Role::Scale)].into_iter().flatten()
}

/// The attachments as of each entity's latest sample.
#[derive(Default)]
pub(super) struct Family {
    parents: HashMap<Member, u64>,
    /// Each parent's id, with one of its children.
    children: BTreeSet<(u64, Member)>,
}

impl Family {
    pub(super) fn set_parent(&mut self, child: Member, parent: Option<u64>) {
        if let Some(old) = self.parents.remove(&child) {
            self.children.remove(&(old, child));
        }
        if let Some(parent) = parent {
            self.parents.insert(child, parent);
            self.children.insert((parent, child));
        }
    }

    /// Returns the descendants of the `sampled` ids, each with the greatest link among its sampled ancestors.
    pub(super) fn carried_by(&self, mut sampled: Vec<(u64, Link)>) -> BTreeMap<Member, Link> {
        let mut carried = BTreeMap::new();
        while let Some((parent, link)) = sampled.pop() {
            let all_children = (parent, (0, 0))..=(parent, (usize::MAX, u64::MAX));
            for &(_, child @ (_, id)) in self.children.range(all_children) {
                // A link only ever grows, so this ends even if the parents form a circle.
                if carried.get(&child).is_none_or(|&known| known < link) {
                    carried.insert(child, link);
                    sampled.push((id, link));
                }
            }
        }
        carried
    }
}
