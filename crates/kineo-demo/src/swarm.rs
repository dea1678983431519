//! Any number of entities that fly like the arena's enemies, for benchmarks.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::flight::{Flight, between, on_ring};

/// A moving entity: a position and a rotation.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    /// In metres.
    pub position: Vec3,
    /// Where it faces.
    pub rotation: Quat,
}

/// Entities that each chase a runner of their own round the arena.
#[derive(Debug, Clone)]
pub struct Swarm {
    /// Each entity, and how far round its runner is.
    flights: Vec<(Flight, f32)>,
    rng: Rng,
}

impl Swarm {
    /// The TOML for a track `swarm` at this rate, to 1 cm and half a degree.
    pub fn schema(rate: f64) -> String {
        format!(
            "[tracks.swarm]\nrate = {rate}\n[tracks.swarm.fields]\n\
             position = {{ kind = 'vec3', tolerance = 0.01 }}\nrotation = {{ kind = 'rotation', tolerance = 0.5 }}\n"
        )
    }

    /// The same `seed` gives the same flight.
    pub fn new(count: usize, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut spawn = || {
            let start = on_ring(between(&mut rng, 0.0, TAU), between(&mut rng, 5.0, 25.0)) + Vec3::Y * 3.0;
            (Flight::new(start, 6.0, &mut rng), between(&mut rng, 0.0, TAU))
        };
        Swarm { flights: (0..count).map(|_| spawn()).collect(), rng }
    }

    /// Moves every entity on.
    pub fn step(&mut self, seconds: f32) {
        for (flight, runner) in &mut self.flights {
            *runner = (*runner + 0.45 * seconds) % TAU;
            flight.chase(on_ring(*runner, 18.0) + Vec3::Y * 1.5, seconds, &mut self.rng);
        }
    }

    /// Each entity and its id.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = (u64, Mover)> {
        self.flights
            .iter()
            .enumerate()
            .map(|(id, (flight, _))| (id as u64, Mover { position: flight.position, rotation: flight.rotation }))
    }
}
