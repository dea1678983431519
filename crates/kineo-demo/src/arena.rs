//! The rules of the arena, and how a run is recorded.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::io::Write;

use fastrand::Rng;
use glam::Vec3;
use kineo::{Recorder, Result};
use serde_json::json;

use crate::actors::{Boss, Breed, Enemy, Spawner, Token, WeakPoint};
use crate::flight::{Flight, between, on_ring};
use crate::hero::Hero;
use crate::{TICK, TICK_RATE};

const ARENA: u64 = 0;
const PLAYER: u64 = 1;
const FIRST_RADIUS: f32 = 30.0;
const MOST_ENEMIES: usize = 80;

/// The arena's `kineo.toml`.
pub const CONFIG: &str = include_str!("../arena.toml");

/// Plays a run of this many seconds into `recorder`. The same `seed` gives the same run.
pub fn play(recorder: &mut Recorder<impl Write>, seconds: u32, seed: u64) -> Result<()> {
    let mut arena = Arena::new(seed);
    recorder.metadata_mut().set("game", "Kineo arena").set("version", env!("CARGO_PKG_VERSION")).set("map", "the pit");
    recorder.label(PLAYER, "Player", Some("demo"));
    recorder.attach("level.json", level())?;

    let last = u64::from(seconds) * u64::from(TICK_RATE);
    for tick in 0..=last {
        recorder.tick(tick as f64 / f64::from(TICK_RATE))?;
        if tick == 0 {
            recorder.event("run_start", &[PLAYER], &())?;
        }
        arena.spawn(tick, recorder)?;
        arena.move_all(recorder)?;
        arena.fight(recorder)?;
        if tick == last {
            recorder.event("run_end", &[PLAYER], &json!({ "kills": arena.kills }))?;
            recorder.force_sample();
        }
        arena.record(recorder)?;
    }
    recorder.metadata_mut().set("score", arena.kills);
    Ok(())
}

/// The floor and a ring of pillars, as boxes.
fn level() -> String {
    let pillar = |index: u8| {
        let centre = on_ring(f32::from(index) * TAU / 8.0, FIRST_RADIUS + 2.0).round();
        json!({ "centre": [centre.x, 4, centre.z], "size": [2, 8, 2] })
    };
    let floor = json!({ "centre": [0, -0.5, 0], "size": [68, 1, 68] });
    json!({ "boxes": (0..8).map(pillar).chain([floor]).collect::<Vec<_>>() }).to_string()
}

struct Arena {
    rng: Rng,
    last_id: u64,
    radius: f32,
    shrinking_to: f32,
    hero: Hero,
    enemies: BTreeMap<u64, Enemy>,
    spawners: BTreeMap<u64, Spawner>,
    bosses: BTreeMap<u64, Boss>,
    weak_points: BTreeMap<u64, WeakPoint>,
    tokens: BTreeMap<u64, Token>,
    kills: u32,
    tokens_taken: u32,
}

impl Arena {
    fn new(seed: u64) -> Self {
        Arena {
            rng: Rng::with_seed(seed),
            last_id: PLAYER,
            radius: FIRST_RADIUS,
            shrinking_to: FIRST_RADIUS,
            hero: Hero::new(),
            enemies: BTreeMap::new(),
            spawners: BTreeMap::new(),
            bosses: BTreeMap::new(),
            weak_points: BTreeMap::new(),
            tokens: BTreeMap::new(),
            kills: 0,
            tokens_taken: 0,
        }
    }

    fn new_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    fn spawn(&mut self, tick: u64, recorder: &mut Recorder<impl Write>) -> Result<()> {
        let every = |period: u64, offset: u64| tick % (period * u64::from(TICK_RATE)) == offset * u64::from(TICK_RATE);
        if every(9, 1) && self.spawners.len() < 4 {
            let (id, ground) = (self.new_id(), on_ring(between(&mut self.rng, 0.0, TAU), 0.85 * self.radius));
            self.spawners.insert(id, Spawner::new(ground));
            recorder.event("spawner_rise", &[id], &())?;
        }
        if every(70, 35) && self.bosses.is_empty() {
            let (boss, body) = (self.new_id(), Boss::new(between(&mut self.rng, 0.0, TAU), 45));
            for _ in 0..3 {
                let id = self.new_id();
                self.weak_points.insert(id, WeakPoint { boss, position: body.flank(id), health: 15 });
            }
            self.bosses.insert(boss, body);
            recorder.event("boss_spawn", &[boss], &())?;
        }
        if every(40, 30) && self.shrinking_to > 16.0 {
            self.shrinking_to -= 2.0;
            recorder.event("arena_shrink", &[ARENA], &json!({ "radius": self.shrinking_to }))?;
        }

        let opened: Vec<_> = self
            .spawners
            .iter_mut()
            .filter_map(|(&id, spawner)| spawner.step().then_some((id, spawner.position)))
            .collect();
        for (spawner, mouth) in opened {
            recorder.event("spawner_open", &[spawner], &())?;
            for _ in 0..self.rng.usize(3..7).min(MOST_ENEMIES - self.enemies.len()) {
                let (id, breed) = (
                    self.new_id(),
                    [Breed::Skull, Breed::Skull, Breed::Skull, Breed::Wraith, Breed::Brute][self.rng.usize(..5)],
                );
                let (speed, health) = breed.build();
                self.enemies.insert(id, Enemy { breed, flight: Flight::new(mouth, speed, &mut self.rng), health });
                recorder.event("enemy_spawn", &[id, spawner], &())?;
            }
        }
        Ok(())
    }

    fn nearest(&self, candidates: impl Iterator<Item = (u64, Vec3)>) -> Option<(u64, Vec3)> {
        candidates.min_by(|a, b| a.1.distance(self.hero.position).total_cmp(&b.1.distance(self.hero.position)))
    }

    fn nearest_enemy(&self) -> Option<(u64, Vec3)> {
        self.nearest(self.enemies.iter().map(|(&id, enemy)| (id, enemy.flight.position)))
    }

    fn move_all(&mut self, recorder: &mut Recorder<impl Write>) -> Result<()> {
        self.radius = (self.radius - 0.4 * TICK).max(self.shrinking_to);
        if let Some(kind) =
            self.hero.run(self.radius, self.nearest_enemy().map(|(_, position)| position), &mut self.rng)
        {
            recorder.event(kind, &[PLAYER], &())?;
        }
        let prey = self.hero.position;
        self.enemies.values_mut().for_each(|enemy| enemy.flight.chase(prey, TICK, &mut self.rng));
        self.bosses.values_mut().for_each(|boss| boss.step(self.radius, prey));
        self.weak_points.iter_mut().for_each(|(&id, point)| point.position = self.bosses[&point.boss].flank(id));
        self.tokens.values_mut().for_each(|token| token.step(prey, self.hero.firing));

        while let Some(id) =
            self.tokens.iter().find(|(_, token)| token.position.distance(prey) < 1.0).map(|(&id, _)| id)
        {
            self.tokens.remove(&id);
            self.tokens_taken += 1;
            recorder.event("token_pickup", &[PLAYER, id], &())?;
            if [5, 15, 35].contains(&self.tokens_taken) {
                self.hero.weapon_tier += 1;
                recorder.event("upgrade", &[PLAYER], &json!({ "tier": self.hero.weapon_tier }))?;
            }
        }
        Ok(())
    }

    fn fight(&mut self, recorder: &mut Recorder<impl Write>) -> Result<()> {
        let threat = self.nearest_enemy();
        let within = |reach: f32| threat.filter(|(_, position)| position.distance(self.hero.position) < reach);
        if let Some((id, _)) = within(0.9) {
            self.enemies.remove(&id);
            return recorder.event("player_hit", &[PLAYER, id], &());
        }
        let weak_point = self.weak_points.iter().next().map(|(&id, point)| (id, point.position));
        let spawner = self
            .spawners
            .iter()
            .next()
            .filter(|_| self.spawners.len() > 2)
            .map(|(&id, spawner)| (id, spawner.position));
        let target = within(7.0).or(weak_point).or(spawner).or(threat);
        let hits = self.hero.aim(target.map(|(_, position)| position), &mut self.rng);
        target.filter(|_| hits).map_or(Ok(()), |(id, position)| self.hit(id, position, recorder))
    }

    fn hit(&mut self, id: u64, position: Vec3, recorder: &mut Recorder<impl Write>) -> Result<()> {
        let fatal = |health: &mut u32| {
            *health -= 1;
            *health == 0
        };
        let mut drops = false;
        if self.enemies.get_mut(&id).is_some_and(|enemy| fatal(&mut enemy.health)) {
            self.enemies.remove(&id);
            (self.kills, drops) = (self.kills + 1, self.rng.f32() < 0.25);
            recorder.event("enemy_death", &[id, PLAYER], &json!({ "position": position }))?;
        } else if self.spawners.get_mut(&id).is_some_and(|spawner| fatal(&mut spawner.health)) {
            drops = self.spawners.remove(&id).is_some();
            recorder.event("spawner_destroyed", &[id, PLAYER], &())?;
        } else if let Some(point) = self.weak_points.get_mut(&id) {
            let boss = point.boss;
            if fatal(&mut point.health) {
                drops = self.weak_points.remove(&id).is_some();
                recorder.event("weak_point_destroyed", &[id, boss], &())?;
            }
            if self.bosses.get_mut(&boss).is_some_and(|boss| fatal(&mut boss.health)) {
                self.bosses.remove(&boss);
                recorder.event("boss_death", &[boss, PLAYER], &())?;
            }
        }
        if drops {
            let token = self.new_id();
            self.tokens.insert(token, Token { position });
            recorder.event("token_drop", &[token, id], &())?;
        }
        Ok(())
    }

    fn record(&self, recorder: &mut Recorder<impl Write>) -> Result<()> {
        fn all<T>(actors: &BTreeMap<u64, T>) -> impl Iterator<Item = (u64, &T)> {
            actors.iter().map(|(&id, actor)| (id, actor))
        }
        recorder.record("player", [(PLAYER, &self.hero)])?;
        recorder.record("enemies", all(&self.enemies).map(|(id, enemy)| (id, enemy.view())))?;
        recorder.record("bosses", all(&self.bosses))?;
        recorder.record("weak_points", all(&self.weak_points))?;
        recorder.record("spawners", all(&self.spawners))?;
        recorder.record("tokens", all(&self.tokens))?;
        recorder.record("arena", std::iter::once_with(|| (ARENA, json!({ "radius": self.radius }))))
    }
}
