//! The player: circles the arena, jumps, dashes away from danger, and swings its aim towards a target.

use fastrand::Rng;
use glam::Vec3;
use serde::Serialize;

use crate::TICK;
use crate::flight::{bearing, between};

const EYE_HEIGHT: f32 = 1.7;
const RUN_SPEED: f32 = 9.0;

/// Fields that the schema lacks are simply not recorded.
#[derive(Debug, Serialize)]
pub(crate) struct Hero {
    pub(crate) position: Vec3,
    yaw: f32,
    pitch: f32,
    pub(crate) weapon_tier: u32,
    pub(crate) firing: bool,
    airborne: bool,
    velocity: Vec3,
    /// Which way round the arena it runs: 1 or -1.
    direction: f32,
    dash_cooldown: f32,
}

impl Hero {
    pub(crate) fn new() -> Self {
        Hero {
            position: Vec3::new(0.0, EYE_HEIGHT, 10.0),
            yaw: 0.0,
            pitch: 0.0,
            weapon_tier: 1,
            firing: false,
            airborne: false,
            velocity: Vec3::ZERO,
            direction: 1.0,
            dash_cooldown: 0.0,
        }
    }

    /// Runs for a tick. Gives the kind of event that it made, if any.
    pub(crate) fn run(&mut self, radius: f32, threat: Option<Vec3>, rng: &mut Rng) -> Option<&'static str> {
        if rng.f32() < TICK / 6.0 {
            self.direction = -self.direction;
        }
        let ground = self.position.with_y(0.0);
        let outward = ground.normalize_or(Vec3::X);
        let wish = outward.cross(Vec3::Y) * self.direction + outward * (0.65 - ground.length() / radius) * 4.0;
        let grip = if self.airborne { 1.5 } else { 6.0 };
        self.velocity = self.velocity.lerp(wish.normalize() * RUN_SPEED, grip * TICK).with_y(self.velocity.y);
        self.position += self.velocity * TICK;
        self.dash_cooldown -= TICK;

        if self.airborne {
            self.velocity.y -= 18.0 * TICK;
            if self.position.y <= EYE_HEIGHT {
                (self.position.y, self.velocity.y, self.airborne) = (EYE_HEIGHT, 0.0, false);
                return Some("land");
            }
        } else if let Some(threat) =
            threat.filter(|threat| threat.distance(self.position) < 3.5 && self.dash_cooldown < 0.0)
        {
            self.velocity = ((self.position - threat).with_y(0.0).normalize_or(outward) - outward * 0.5) * 22.0;
            self.dash_cooldown = 2.5;
            return Some("dash");
        } else if rng.f32() < TICK / 2.5 {
            (self.velocity.y, self.airborne) = (6.5, true);
            return Some("jump");
        }
        None
    }

    /// Turns towards `target` with an unsteady hand, and fires when near it. Gives whether a shot hits in this tick.
    pub(crate) fn aim(&mut self, target: Option<Vec3>, rng: &mut Rng) -> bool {
        let (yaw, pitch) = bearing(target.map_or(self.velocity.with_y(0.0), |target| target - self.position));
        let miss = [(yaw.to_degrees() - self.yaw + 180.0).rem_euclid(360.0) - 180.0, pitch.to_degrees() - self.pitch];
        self.yaw += (miss[0] * 9.0).clamp(-540.0, 540.0) * TICK + between(rng, -0.12, 0.12);
        self.pitch += miss[1] * 9.0 * TICK + between(rng, -0.08, 0.08);

        let off_target = miss[0].hypot(miss[1]);
        self.firing = target.is_some() && off_target < 25.0;
        self.firing && off_target < 12.0 && rng.f32() < (4.0 + 2.0 * self.weapon_tier as f32) * TICK
    }
}
