//! Which of a track's fields make up an entity's pose.

use crate::{Role, Track};

/// The indices of the fields that are local to a parent, and that a child's are local to.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PoseFields {
    pub(crate) position: Option<usize>,
    /// The rotation, or else the yaw.
    pub(crate) turn: Option<usize>,
    pub(crate) scale: Option<usize>,
    pub(crate) parent: Option<usize>,
}

impl PoseFields {
    pub(crate) fn of(track: &Track) -> Self {
        let position = track.field_with_role(Role::Position);
        PoseFields {
            position,
            turn: track.field_with_role(Role::Rotation).or_else(|| track.field_with_role(Role::Yaw)),
            scale: track.field_with_role(Role::Scale).filter(|&scale| Some(scale) != position),
            parent: track.fields.parent,
        }
    }

    /// Returns whether an entity of the track can be a parent.
    pub(crate) fn is_placed(self) -> bool {
        self.position.is_some() || self.turn.is_some()
    }

    /// Returns the position, turn and scale, as far as the track has them.
    pub(crate) fn parts(self) -> impl Iterator<Item = usize> {
        [self.position, self.turn, self.scale].into_iter().flatten()
    }
}
