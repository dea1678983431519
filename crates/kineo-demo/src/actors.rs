//! Everything in the arena but the player.

use glam::{Quat, Vec3};
use serde::Serialize;

use crate::TICK;
use crate::flight::{Flight, bearing, on_ring};

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Breed {
    Skull,
    Wraith,
    Brute,
}

impl Breed {
    /// Its speed and its health.
    pub(crate) fn build(self) -> (f32, u32) {
        match self {
            Breed::Skull => (6.0, 1),
            Breed::Wraith => (8.0, 1),
            Breed::Brute => (4.0, 4),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Enemy {
    pub(crate) breed: Breed,
    pub(crate) flight: Flight,
    pub(crate) health: u32,
}

#[derive(Serialize)]
struct EnemyView {
    kind: Breed,
    position: Vec3,
    rotation: Quat,
}

impl Enemy {
    pub(crate) fn view(&self) -> impl Serialize {
        EnemyView { kind: self.breed, position: self.flight.position, rotation: self.flight.rotation }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Phase {
    Rising,
    Closed,
    Open,
}

#[derive(Debug, Serialize)]
pub(crate) struct Spawner {
    pub(crate) position: Vec3,
    pub(crate) phase: Phase,
    pub(crate) health: u32,
    age: f32,
}

impl Spawner {
    pub(crate) fn new(ground: Vec3) -> Self {
        Spawner { position: ground.with_y(-3.0), phase: Phase::Rising, health: 12, age: 0.0 }
    }

    /// Rises for two seconds, then opens for one in every five. Gives whether it has just opened.
    pub(crate) fn step(&mut self) -> bool {
        self.age += TICK;
        self.position.y = (2.5 * self.age - 3.0).min(2.0);
        let phase = match self.age - 2.0 {
            ..0.0 => Phase::Rising,
            cycle if cycle % 5.0 < 1.0 => Phase::Open,
            _ => Phase::Closed,
        };
        std::mem::replace(&mut self.phase, phase) != phase && phase == Phase::Open
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Boss {
    pub(crate) position: Vec3,
    /// Where its head points.
    yaw: f32,
    pitch: f32,
    pub(crate) health: u32,
    orbit: f32,
}

impl Boss {
    pub(crate) fn new(orbit: f32, health: u32) -> Self {
        Boss { position: on_ring(orbit, 30.0).with_y(20.0), yaw: 0.0, pitch: 0.0, health, orbit }
    }

    pub(crate) fn step(&mut self, radius: f32, prey: Vec3) {
        self.orbit += 0.25 * TICK;
        self.position =
            self.position.lerp(on_ring(self.orbit, 0.4 * radius).with_y(7.0 + (5.0 * self.orbit).sin()), TICK);
        let (yaw, pitch) = bearing(prey - self.position);
        (self.yaw, self.pitch) = (yaw.to_degrees(), pitch.to_degrees());
    }

    /// Where the weak point with this id is.
    pub(crate) fn flank(&self, id: u64) -> Vec3 {
        self.position + on_ring(4.0 * self.orbit + id as f32 * 2.094, 2.5)
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct WeakPoint {
    pub(crate) boss: u64,
    pub(crate) position: Vec3,
    pub(crate) health: u32,
}

#[derive(Debug, Serialize)]
pub(crate) struct Token {
    pub(crate) position: Vec3,
}

impl Token {
    /// Sinks to the floor, and is drawn to a player who is near or not firing.
    pub(crate) fn step(&mut self, player: Vec3, firing: bool) {
        if !firing || self.position.distance(player) < 8.0 {
            self.position = self.position.move_towards(player, 14.0 * TICK);
        } else {
            self.position.y = (self.position.y - TICK).max(0.5);
        }
    }
}
