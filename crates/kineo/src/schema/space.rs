//! What tells a viewer how to draw the game: its axes, and the role of each field.

/// A direction in the game's space.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Axis {
    X,
    Y,
    Z,
    NegativeX,
    NegativeY,
    NegativeZ,
}

impl Axis {
    pub(crate) const ALL: &[Axis] =
        every_variant![Axis::X, Axis::Y, Axis::Z, Axis::NegativeX, Axis::NegativeY, Axis::NegativeZ];

    /// Its name in a config.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Axis::X => "x",
            Axis::Y => "y",
            Axis::Z => "z",
            Axis::NegativeX => "-x",
            Axis::NegativeY => "-y",
            Axis::NegativeZ => "-z",
        }
    }

    pub(crate) fn vector(self) -> [f64; 3] {
        match self {
            Axis::X => [1.0, 0.0, 0.0],
            Axis::Y => [0.0, 1.0, 0.0],
            Axis::Z => [0.0, 0.0, 1.0],
            Axis::NegativeX => [-1.0, 0.0, 0.0],
            Axis::NegativeY => [0.0, -1.0, 0.0],
            Axis::NegativeZ => [0.0, 0.0, -1.0],
        }
    }

    /// The number that stands for it in a file.
    pub(crate) fn code(self) -> u8 {
        match self {
            Axis::X => 0,
            Axis::Y => 1,
            Axis::Z => 2,
            Axis::NegativeX => 3,
            Axis::NegativeY => 4,
            Axis::NegativeZ => 5,
        }
    }
}

/// Which way the game's third axis points, given the other two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Handedness {
    /// As in OpenGL, Godot, Source and Roblox.
    Right,
    /// As in Unity and Unreal.
    Left,
}

impl Handedness {
    pub(crate) const ALL: &[Handedness] = every_variant![Handedness::Right, Handedness::Left];

    /// Its name in a config.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Handedness::Right => "right",
            Handedness::Left => "left",
        }
    }
}

/// An engine's axes, for [`Player::poses`](crate::Player::poses).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Axes {
    /// The axis that points up. In 2D, that is the one that points out of the screen.
    pub up: Axis,
    /// The axis along which an unrotated model faces.
    pub forward: Axis,
    /// Which way the third axis points.
    pub handedness: Handedness,
}

/// What the pose of an entity with a parent is measured from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Space {
    /// From its parent, as the game recorded it.
    #[default]
    Local,
    /// From the world's origin.
    World,
}

/// What a field means to playback and to a viewer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Where the entity is. Playback also looks here for teleports.
    Position,
    /// How it is turned.
    Rotation,
    /// Its heading about the up axis.
    Yaw,
    /// How far it looks up or down.
    Pitch,
    /// The entity that it is attached to. While it has one, its position, rotation and scale are local to that.
    Parent,
    /// Its size, which also scales the poses of its children.
    Scale,
    /// How much health it has left.
    Health,
    /// The side that it is on.
    Team,
    /// None of these. It keeps a vector, such as a velocity, from being taken for the position.
    Other,
}

impl Role {
    pub(crate) const ALL: &[Role] = every_variant![
        Role::Position,
        Role::Rotation,
        Role::Yaw,
        Role::Pitch,
        Role::Parent,
        Role::Scale,
        Role::Health,
        Role::Team,
        Role::Other
    ];

    /// Returns whether a field that is only named after it must lie beside the position.
    pub(crate) fn goes_with_position(self) -> bool {
        matches!(self, Role::Rotation | Role::Yaw | Role::Pitch | Role::Scale)
    }

    /// The names by which games know it, in order of preference and with spaces between.
    pub(crate) fn names(self) -> &'static str {
        match self {
            Role::Position => "position pos translation location",
            Role::Rotation => "rotation rot quaternion quat orientation",
            Role::Yaw => "yaw heading",
            Role::Health => "health hp",
            Role::Team => "team faction",
            Role::Pitch | Role::Parent | Role::Scale | Role::Other => self.name(),
        }
    }

    /// Returns whether the first release knows it, so that the schema record may hold it.
    pub(crate) fn is_flat(self) -> bool {
        self.code() <= Role::Pitch.code()
    }

    /// Its name in a config.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Role::Position => "position",
            Role::Rotation => "rotation",
            Role::Yaw => "yaw",
            Role::Pitch => "pitch",
            Role::Parent => "parent",
            Role::Scale => "scale",
            Role::Health => "health",
            Role::Team => "team",
            Role::Other => "other",
        }
    }

    /// The number that stands for it in a file.
    pub(crate) fn code(self) -> u8 {
        match self {
            Role::Position => 0,
            Role::Rotation => 1,
            Role::Yaw => 2,
            Role::Pitch => 3,
            Role::Parent => 4,
            Role::Scale => 5,
            Role::Health => 6,
            Role::Team => 7,
            Role::Other => 8,
        }
    }
}
