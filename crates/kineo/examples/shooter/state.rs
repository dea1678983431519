//! The game's types. They were not written for Kineo, and need only serde's derives.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

pub(crate) const BONES: usize = 20;

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub(crate) struct EntityId(pub(crate) u64);

#[derive(Serialize, Deserialize, Clone, Copy, Debug)]
pub(crate) struct Transform {
    pub(crate) translation: Vec3,
    pub(crate) rotation: Quat,
    pub(crate) scale: Vec3,
}

impl Transform {
    pub(crate) fn at(translation: Vec3) -> Self {
        Transform { translation, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    /// Returns where a point that is local to this transform lies.
    pub(crate) fn place(&self, local: Vec3) -> Vec3 {
        self.translation + self.rotation * local
    }
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug)]
pub(crate) struct Health {
    pub(crate) current: f32,
    pub(crate) max: f32,
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub(crate) enum State {
    Idle,
    Running,
    Reloading { left: f32 },
    Dead { killer: EntityId, left: f32 },
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub(crate) enum Team {
    Red,
    Blue,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub(crate) struct Item {
    pub(crate) kind: String,
    pub(crate) ammo: u16,
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug)]
pub(crate) struct Colour {
    pub(crate) r: f32,
    pub(crate) g: f32,
    pub(crate) b: f32,
    pub(crate) a: f32,
}

bitflags::bitflags! {
    #[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Flags: u32 {
        const GROUNDED = 1;
        const CROUCH = 2;
        const FIRING = 4;
    }
}

#[derive(Serialize, Deserialize, Clone, Debug)]
pub(crate) struct Character {
    /// Local to `parent`, if there is one.
    pub(crate) transform: Transform,
    pub(crate) parent: Option<EntityId>,
    pub(crate) health: Health,
    pub(crate) state: State,
    pub(crate) target: Option<EntityId>,
    pub(crate) inventory: Vec<Item>,
    pub(crate) colour: Colour,
    pub(crate) flags: Flags,
    pub(crate) team: Team,
    pub(crate) skeleton: [Quat; BONES],
}

#[derive(Serialize, Deserialize, Clone, Debug)]
pub(crate) struct Vehicle {
    pub(crate) transform: Transform,
}

#[derive(Serialize, Deserialize, Clone, Debug)]
pub(crate) struct Projectile {
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) owner: EntityId,
    pub(crate) victim: EntityId,
    pub(crate) left: f32,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub(crate) struct Match {
    pub(crate) score: [u32; 2],
    pub(crate) round: u32,
    pub(crate) timer: f32,
}

#[derive(Serialize, Deserialize, Clone, Debug)]
pub(crate) enum GameEvent {
    Kill { victim: EntityId, killer: EntityId, at: Vec3, weapon: String },
    Explosion { at: Vec3, radius: f32 },
    Chat { from: EntityId, team_only: bool, text: String },
    RoundStart { round: u32 },
    Teleported { who: EntityId },
}
