//! The game itself: ten bots who run, shoot and ride a jeep. It knows nothing of Kineo.

use glam::{EulerRot, Quat, Vec3};

use super::state::{
    BONES, Character, Colour, EntityId, Flags, GameEvent, Health, Item, Match, Projectile, State, Team, Transform,
    Vehicle,
};

pub(crate) const HZ: u32 = 60;
const DT: f32 = 1.0 / HZ as f32;

const BOTS: u64 = 10;
const JEEP: EntityId = EntityId(100);
const FIRST_PROJECTILE: u64 = 1000;

const ROUND_SECONDS: f32 = 40.0;
const ARENA_RADIUS: f32 = 30.0;
const ROAD_RADIUS: f32 = 35.0;
const RUN_SPEED: f32 = 5.0;
const PROJECTILE_SPEED: f32 = 120.0;
const FULL_HEALTH: f32 = 100.0;
const DAMAGE: f32 = 25.0;
const FULL_AMMO: u16 = 6;

/// The first bot rides the jeep from `BOARDING_TICK` to `LEAVING_TICK` of every `RIDE_PERIOD` ticks.
const RIDE_PERIOD: u32 = 1200;
const BOARDING_TICK: u32 = 301;
const LEAVING_TICK: u32 = 901;
const SEAT: Vec3 = Vec3::new(0.5, 1.0, 1.0);

/// A xorshift generator, so that every run is the same.
struct Rng(u64);

impl Rng {
    fn unit(&mut self) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    fn chance(&mut self, chance: f32) -> bool {
        self.unit() < chance
    }
}

struct Brain {
    yaw: f32,
    turn_rate: f32,
    /// How far through its run cycle it is, in radians.
    phase: f32,
    /// From 0 when standing to 1 when running.
    gait: f32,
}

pub(crate) struct World {
    pub(crate) tick: u32,
    pub(crate) characters: Vec<(EntityId, Character)>,
    pub(crate) jeep: (EntityId, Vehicle),
    pub(crate) projectiles: Vec<(EntityId, Projectile)>,
    pub(crate) state: Match,
    /// Those of the last step.
    pub(crate) events: Vec<GameEvent>,
    pub(crate) fired: u64,
    brains: Vec<Brain>,
    rng: Rng,
}

fn new_character(number: u64) -> Character {
    let is_red = number % 2 == 1;
    let red = f32::from(u8::from(is_red));
    Character {
        transform: Transform::at(Vec3::new(number as f32 * 4.0 - 22.0, 0.0, if is_red { -15.0 } else { 15.0 })),
        parent: None,
        health: Health { current: FULL_HEALTH, max: FULL_HEALTH },
        state: State::Running,
        target: None,
        inventory: vec![Item { kind: "launcher".into(), ammo: FULL_AMMO }, Item { kind: "grenade".into(), ammo: 2 }],
        colour: Colour { r: red, g: 0.1, b: 1.0 - red, a: 1.0 },
        flags: Flags::GROUNDED,
        team: if is_red { Team::Red } else { Team::Blue },
        skeleton: [Quat::IDENTITY; BONES],
    }
}

impl World {
    pub(crate) fn new() -> Self {
        World {
            tick: 0,
            characters: (1..=BOTS).map(|number| (EntityId(number), new_character(number))).collect(),
            jeep: (JEEP, Vehicle { transform: Transform::at(Vec3::ZERO) }),
            projectiles: Vec::new(),
            state: Match { score: [0, 0], round: 0, timer: 0.0 },
            events: Vec::new(),
            fired: 0,
            brains: (0..BOTS)
                .map(|bot| Brain { yaw: bot as f32, turn_rate: 0.0, phase: bot as f32, gait: 1.0 })
                .collect(),
            rng: Rng(7),
        }
    }

    pub(crate) fn now(&self) -> f64 {
        f64::from(self.tick) / f64::from(HZ)
    }

    pub(crate) fn place_of(&self, character: &Character) -> Vec3 {
        let local = character.transform.translation;
        if character.parent.is_some() { self.jeep.1.transform.place(local) } else { local }
    }

    pub(crate) fn step(&mut self) {
        self.tick += 1;
        self.events.clear();
        self.run_clock();
        self.drive_jeep();

        let places: Vec<_> = self.characters.iter().map(|(_, character)| self.place_of(character)).collect();
        self.board_or_leave(places[0]);
        for bot in 0..self.characters.len() {
            let was_alive = self.act(bot, &places);
            if was_alive {
                self.walk(bot);
                self.chat(bot);
            }
        }
        self.fly_projectiles();
    }

    fn run_clock(&mut self) {
        self.state.timer -= DT;
        if self.state.timer <= 0.0 {
            self.state.round += 1;
            self.state.timer = ROUND_SECONDS;
            self.events.push(GameEvent::RoundStart { round: self.state.round });
        }
    }

    fn drive_jeep(&mut self) {
        let time = self.now() as f32;
        let rotation = Quat::from_rotation_y(time * 0.7);
        let bump = (time * 11.0).sin().abs() * 0.25;
        let translation = rotation * Vec3::X * ROAD_RADIUS + Vec3::Y * bump;
        self.jeep.1.transform = Transform { translation, rotation, scale: Vec3::ONE };
    }

    fn board_or_leave(&mut self, place: Vec3) {
        let (id, rider) = &mut self.characters[0];
        if self.tick % RIDE_PERIOD == BOARDING_TICK {
            rider.parent = Some(JEEP);
            rider.transform = Transform::at(SEAT);
            self.events.push(GameEvent::Teleported { who: *id });
        } else if self.tick % RIDE_PERIOD == LEAVING_TICK {
            rider.parent = None;
            rider.transform = Transform::at(place.with_y(0.0));
        }
    }

    /// Waits, reloads or fights. Returns whether the bot was alive.
    fn act(&mut self, bot: usize, places: &[Vec3]) -> bool {
        let (id, character) = &mut self.characters[bot];
        character.flags.remove(Flags::FIRING);
        let is_dead = matches!(character.state, State::Dead { .. });
        let (State::Dead { left, .. } | State::Reloading { left }) = &mut character.state else {
            self.fight(bot, places);
            return true;
        };

        *left -= DT;
        if *left > 0.0 {
            return !is_dead;
        }
        character.state = State::Running;
        character.inventory[0].ammo = FULL_AMMO;
        if is_dead {
            character.health.current = FULL_HEALTH;
        }
        if is_dead && character.parent.is_none() {
            character.transform.translation = Vec3::new(self.rng.unit() * 50.0 - 25.0, 0.0, 25.0);
            self.events.push(GameEvent::Teleported { who: *id });
        }
        !is_dead
    }

    fn fight(&mut self, bot: usize, places: &[Vec3]) {
        let (id, character) = &mut self.characters[bot];
        if self.rng.chance(0.01) {
            character.state = if self.rng.chance(0.3) { State::Idle } else { State::Running };
        }
        if self.rng.chance(0.02) {
            // The teams have the odd ids and the even ones.
            character.target =
                self.rng.chance(0.7).then(|| EntityId((self.rng.unit() * 5.0) as u64 * 2 + 1 + id.0 % 2));
        }
        let pulls_trigger = self.rng.chance(0.015);
        let Some(victim) = character.target.filter(|_| pulls_trigger) else { return };

        let aim = places[victim.0 as usize - 1] - places[bot];
        let projectile = Projectile {
            position: places[bot] + Vec3::Y * 1.5,
            velocity: aim.normalize_or_zero() * PROJECTILE_SPEED,
            owner: *id,
            victim,
            left: aim.length() / PROJECTILE_SPEED,
        };
        self.fired += 1;
        self.projectiles.push((EntityId(FIRST_PROJECTILE + self.fired), projectile));

        character.flags.insert(Flags::FIRING);
        character.inventory[0].ammo -= 1;
        if character.inventory[0].ammo == 0 {
            character.state = State::Reloading { left: 2.0 };
        }
    }

    fn walk(&mut self, bot: usize) {
        let character = &mut self.characters[bot].1;
        let brain = &mut self.brains[bot];
        if self.rng.chance(0.04) {
            brain.turn_rate = (self.rng.unit() - 0.5) * 5.0;
        }
        let is_running = character.state != State::Idle && character.parent.is_none();
        brain.gait += (f32::from(u8::from(is_running)) - brain.gait) * 0.15;
        brain.yaw += brain.turn_rate * DT;
        brain.phase += DT * (2.0 + 7.0 * brain.gait);

        let transform = &mut character.transform;
        transform.rotation = Quat::from_rotation_y(brain.yaw);
        if character.parent.is_none() {
            transform.translation += transform.rotation * Vec3::NEG_Z * RUN_SPEED * brain.gait * DT;
            if transform.translation.length() > ARENA_RADIUS {
                brain.yaw += 0.08;
            }
        }
        character.skeleton = std::array::from_fn(|bone| pose_bone(bone, brain));
    }

    fn chat(&mut self, bot: usize) {
        if self.rng.chance(0.0005) {
            self.events.push(GameEvent::Chat { from: self.characters[bot].0, team_only: true, text: "rush B".into() });
        }
    }

    fn fly_projectiles(&mut self) {
        for (_, projectile) in &mut self.projectiles {
            projectile.position += projectile.velocity * DT;
            projectile.left -= DT;
            if projectile.left > 0.0 {
                continue;
            }
            let Projectile { position: at, owner: killer, victim, .. } = *projectile;
            self.events.push(GameEvent::Explosion { at, radius: 2.0 });

            let hit = &mut self.characters[victim.0 as usize - 1].1;
            if matches!(hit.state, State::Dead { .. }) {
                continue;
            }
            hit.health.current -= DAMAGE;
            if hit.health.current <= 0.0 {
                hit.state = State::Dead { killer, left: 3.0 };
                self.state.score[(killer.0 % 2) as usize] += 1;
                self.events.push(GameEvent::Kill { victim, killer, at, weapon: "launcher".into() });
            }
        }
        self.projectiles.retain(|(_, projectile)| projectile.left > 0.0);
    }
}

/// A run cycle of three harmonics, blended with standing, and a lean into the turn.
fn pose_bone(bone: usize, brain: &Brain) -> Quat {
    const FIRST_LIMB: usize = 6;
    let swing = 0.03 + brain.gait * if bone >= FIRST_LIMB { 0.6 } else { 0.12 };
    let (phase, bone) = (brain.phase, bone as f32);
    let wave = |lag: f32| {
        (phase + bone * lag).sin() + 0.35 * (2.0 * phase + bone * lag * 1.7).sin() + 0.12 * (3.0 * phase + bone).sin()
    };
    let lean = 0.02 * brain.turn_rate;
    Quat::from_euler(EulerRot::XYZ, swing * wave(0.9), 0.25 * swing * wave(2.1) + lean, 0.2 * swing * wave(3.3))
}
