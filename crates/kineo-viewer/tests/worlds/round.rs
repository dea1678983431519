//! A round of four against four among walls, in which one player sometimes aims through them.
//!
//! Honest players do all that might look like cheating: they keep following an enemy who has just gone behind a wall,
//! they aim at corners while they walk, and they sweep their view. The rules of sight here are the game's own.

use fastrand::Rng;
use glam::{DVec2, DVec3, Vec3Swizzles};
use kineo::{Recorder, Result};
use serde_json::json;

use super::level::{Attachment, Wall};

pub(crate) const PLAYERS: u64 = 8;
pub(crate) const CHEAT: u64 = 3;
pub(crate) const SECONDS: u32 = 120;
const TICK_RATE: u32 = 60;
const HALF_SIDE: f64 = 24.0;
const WALKING_SPEED: f64 = 4.5;
const HALF_VIEW: f64 = 0.8;
/// The share of the way to its goal that a hand moves in a tick, and how far it shakes, in radians.
const HAND_SPEED: f64 = 0.25;
const SHAKE: f64 = 0.012;
const MEMORY_TICKS: u32 = 40;
/// The cheat looks through walls for one period of this many ticks in every three.
const CHEATING_TICKS: u32 = 180;

pub(crate) fn walls() -> Vec<Wall> {
    let mut walls = vec![Wall::new([0.0, -0.5, 0.0], [2.0 * HALF_SIDE, 1.0, 2.0 * HALF_SIDE])];
    for row in -2..=2 {
        for column in -2..=2 {
            let size = if (row + column) % 2 == 0 { [12.0, 3.0, 1.0] } else { [1.0, 3.0, 12.0] };
            walls.push(Wall::new([9.0 * f64::from(column), 1.5, 9.0 * f64::from(row)], size));
        }
    }
    walls
}

fn is_clear(walls: &[Wall], from: DVec2, to: DVec2) -> bool {
    let is_inside = |point: DVec2, wall: &Wall| (point - wall.centre.xz()).abs().cmplt(wall.size.xz() / 2.0).all();
    let steps = (2.0 * from.distance(to)).ceil() as u32 + 1;
    (0..=steps)
        .all(|step| !walls[1..].iter().any(|wall| is_inside(from.lerp(to, f64::from(step) / f64::from(steps)), wall)))
}

#[derive(Clone, Copy)]
struct Player {
    place: DVec2,
    goal: DVec2,
    /// The corner that it watches on the way, if any.
    corner: Option<DVec2>,
    /// From x towards z.
    bearing: f64,
    /// Whom it saw last, and in which tick.
    quarry: Option<(usize, u32)>,
}

fn anywhere(rng: &mut Rng) -> DVec2 {
    (2.0 * DVec2::new(rng.f64(), rng.f64()) - 1.0) * HALF_SIDE
}

impl Player {
    fn walk(&mut self, walls: &[Wall], rng: &mut Rng) {
        let stride = WALKING_SPEED / f64::from(TICK_RATE);
        while self.place.distance(self.goal) < stride {
            self.goal = Some(anywhere(rng)).filter(|&goal| is_clear(walls, self.place, goal)).unwrap_or(self.place);
            let wall = walls[rng.usize(1..walls.len())];
            self.corner = (rng.u8(0..3) == 0).then_some((wall.centre + wall.size / 2.0).xz());
        }
        self.place = self.place.move_towards(self.goal, stride);
    }

    fn miss(&self, point: DVec2) -> f64 {
        DVec2::from_angle(self.bearing).angle_to(point - self.place)
    }

    fn aim(&mut self, id: usize, tick: u32, players: &[Player], walls: &[Wall], rng: &mut Rng) {
        let mut enemies: Vec<_> = (0..players.len()).filter(|other| other % 2 != id % 2).collect();
        enemies.sort_by(|&one, &other| {
            self.place.distance(players[one].place).total_cmp(&self.place.distance(players[other].place))
        });
        let is_seen = |&other: &usize| {
            self.miss(players[other].place).abs() < HALF_VIEW && is_clear(walls, self.place, players[other].place)
        };
        if let Some(seen) = enemies.iter().copied().find(is_seen) {
            self.quarry = Some((seen, tick));
        }
        let remembered = self.quarry.filter(|&(_, when)| tick - when < MEMORY_TICKS).map(|(other, _)| other);
        let is_cheating = id as u64 == CHEAT && (tick / CHEATING_TICKS).is_multiple_of(3);
        let sweep = 0.6 * (f64::from(tick) / 50.0 + id as f64).sin();
        let miss = match (remembered.or(is_cheating.then_some(enemies[0])), self.corner) {
            (Some(other), _) => self.miss(players[other].place),
            (None, Some(corner)) => self.miss(corner),
            (None, None) => self.miss(self.goal) + sweep,
        };
        if miss.is_finite() {
            self.bearing += HAND_SPEED * miss + SHAKE * (2.0 * rng.f64() - 1.0);
        }
    }
}

/// Records the round at a rate, with this level.
pub(crate) fn play(rate: u32, seed: u64, (name, level): Attachment) -> Result<Vec<u8>> {
    let config = format!(
        "forward = 'x'
        [tracks.players]
        rate = {rate}
        [tracks.players.fields]
        position = {{ kind = 'vec3', tolerance = 0.01 }}
        yaw = {{ kind = 'angle', tolerance = 0.5 }}
        team.kind = 'text'"
    );
    let mut recorder = Recorder::new(Vec::new(), &config.parse()?)?;
    recorder.attach(name, level)?;
    recorder.metadata_mut().set("eye_height", 1.6);
    let (walls, mut rng) = (walls(), Rng::with_seed(seed));
    let mut players = Vec::new();
    for id in 0..PLAYERS {
        recorder.label(id, &format!("Player {id}"), Some(&format!("account-{id}")));
        let place = DVec2::new(if id % 2 == 0 { -22.0 } else { 22.0 }, 4.5 * id as f64 - 15.5);
        players.push(Player { place, goal: place, corner: None, bearing: 0.0, quarry: None });
    }

    for tick in 0..=SECONDS * TICK_RATE {
        recorder.tick(f64::from(tick) / f64::from(TICK_RATE))?;
        let before = players.clone();
        for (id, player) in players.iter_mut().enumerate() {
            player.walk(&walls, &mut rng);
            player.aim(id, tick, &before, &walls, &mut rng);
        }
        let row = |(id, player): (u64, &Player)| {
            let position = DVec3::new(player.place.x, 0.0, player.place.y);
            let team = if id % 2 == 0 { "red" } else { "blue" };
            (id, json!({ "position": position, "yaw": -player.bearing.to_degrees(), "team": team }))
        };
        recorder.record("players", (0..).zip(&players).map(row))?;
    }
    recorder.finish()
}
