//! The skeleton that a list of rotations poses.

/// The bones of a skeleton, so that a viewer can draw the figure. Each bone's rotation is local to its parent bone.
#[derive(Debug, Clone, PartialEq)]
pub struct Rig {
    pub(crate) name: String,
    pub(crate) bones: Vec<Bone>,
}

/// One bone of a [`Rig`].
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Bone {
    /// The index of its parent bone, or `None` if it hangs from the entity itself.
    pub parent: Option<usize>,
    /// Where it starts, in the space of its parent.
    pub offset: [f32; 3],
    /// It is empty if the config names no bones.
    pub name: String,
}

impl Rig {
    /// Returns its name in the config.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns its bones, in the order of the list that poses them. None is its own ancestor.
    pub fn bones(&self) -> &[Bone] {
        &self.bones
    }

    /// Returns the first bone whose parents do not lead to a root.
    pub(crate) fn first_rootless_bone(&self) -> Option<usize> {
        let mut is_rooted = vec![false; self.bones.len()];
        let mut chain = Vec::new();
        for start in 0..self.bones.len() {
            let mut next = Some(start);
            while let Some(bone) = next.filter(|&bone| is_rooted.get(bone) != Some(&true)) {
                if bone >= self.bones.len() || chain.len() > self.bones.len() {
                    return Some(start);
                }
                chain.push(bone);
                next = self.bones[bone].parent;
            }
            for bone in chain.drain(..) {
                is_rooted[bone] = true;
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_rootless(parents: &[Option<usize>]) -> Option<usize> {
        let bones = parents.iter().map(|&parent| Bone { parent, offset: [0.0; 3], name: String::new() }).collect();
        Rig { name: String::new(), bones }.first_rootless_bone()
    }

    #[test]
    fn a_parent_may_come_later_but_must_exist_and_form_no_circle() {
        assert_eq!(first_rootless(&[Some(2), Some(0), None, None]), None);
        assert_eq!(first_rootless(&[None, Some(2)]), Some(1));
        assert_eq!(first_rootless(&[None, Some(2), Some(1)]), Some(1));
        assert_eq!(first_rootless(&[Some(0)]), Some(0));
    }
}
