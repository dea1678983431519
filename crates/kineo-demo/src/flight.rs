//! How enemies fly: towards a target, with inertia and a wobble of their own, facing where they go.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{EulerRot, Quat, Vec3};

#[derive(Debug, Clone)]
pub(crate) struct Flight {
    pub(crate) position: Vec3,
    pub(crate) rotation: Quat,
    velocity: Vec3,
    speed: f32,
    wobble_phase: f32,
    wobble_rate: f32,
}

pub(crate) fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// A point on the ground at this distance from the centre.
pub(crate) fn on_ring(angle: f32, radius: f32) -> Vec3 {
    Vec3::new(angle.cos(), 0.0, angle.sin()) * radius
}

/// The yaw and pitch, in radians, of something that faces along -z when both are zero.
pub(crate) fn bearing(direction: Vec3) -> (f32, f32) {
    ((-direction.x).atan2(-direction.z), direction.y.atan2(direction.x.hypot(direction.z)))
}

impl Flight {
    pub(crate) fn new(position: Vec3, speed: f32, rng: &mut Rng) -> Self {
        Flight {
            position,
            rotation: Quat::IDENTITY,
            velocity: on_ring(between(rng, 0.0, TAU), speed / 2.0) + Vec3::Y * speed,
            speed: speed * between(rng, 0.85, 1.15),
            wobble_phase: between(rng, 0.0, TAU),
            wobble_rate: between(rng, 1.5, 3.0),
        }
    }

    pub(crate) fn chase(&mut self, target: Vec3, seconds: f32, rng: &mut Rng) {
        self.wobble_phase = (self.wobble_phase + self.wobble_rate * seconds * between(rng, 0.5, 1.5)) % (10.0 * TAU);
        let ahead = (target - self.position).normalize_or(Vec3::X);
        let wobble =
            ahead.cross(Vec3::Y) * self.wobble_phase.sin() * 0.6 + Vec3::Y * (0.7 * self.wobble_phase).cos() * 0.25;
        self.velocity = self.velocity.lerp((ahead + wobble) * self.speed, (1.6 * seconds).min(1.0));
        self.position += self.velocity * seconds;
        self.position.y = self.position.y.max(0.3);

        let (yaw, pitch) = bearing(self.velocity);
        self.rotation =
            self.rotation.slerp(Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0), (8.0 * seconds).min(1.0)).normalize();
    }
}
