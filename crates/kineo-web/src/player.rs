//! Playing.

use kineo::{Axes, Axis, Event, Handedness, Interpolation, Space, Time};
use wasm_bindgen::prelude::*;

use crate::replay::Replay;
use crate::tape::Tape;
use crate::{Failure, Result, choose, duration, shapes};

#[wasm_bindgen]
pub struct Player {
    inner: kineo::Player,
    track_names: Vec<String>,
    /// JavaScript reads this straight from the module's memory.
    tape: Tape,
    location: [usize; 4],
    failure: Option<Failure>,
}

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(replay: &Replay) -> Player {
        Player {
            inner: kineo::Player::new(replay.inner.clone()),
            track_names: replay.inner.schema().tracks().iter().map(|track| track.name().into()).collect(),
            tape: Tape::default(),
            location: [0; 4],
            failure: None,
        }
    }

    pub fn time(&self) -> f64 {
        self.inner.time().seconds()
    }

    pub fn seek(&mut self, seconds: f64) {
        self.inner.seek(seconds);
    }

    pub fn set_interpolation(&mut self, name: &str) -> Result<()> {
        let mode = choose("interpolation", name, Interpolation::ALL, Interpolation::name)?;
        self.inner.set_interpolation(mode);
        Ok(())
    }

    pub fn set_world(&mut self, is_world: bool) {
        self.inner.set_space(if is_world { Space::World } else { Space::Local });
    }

    /// Leaves the step on the player's tape. See `keep` for the result.
    pub fn advance(&mut self, seconds: f64, speed: f64, paused: bool, looping: bool) -> usize {
        self.inner.set_speed(speed);
        self.inner.set_looping(looping);
        if paused {
            self.inner.pause()
        } else {
            self.inner.play()
        }
        let step = duration(seconds).and_then(|elapsed| Ok(self.inner.advance(elapsed)?));
        self.keep(step, shapes::step)
    }

    /// Leaves a track's frame on the player's tape. See `keep` for the result.
    pub fn show(&mut self, track: usize) -> usize {
        let name = self.track_names.get(track).map_or("", String::as_str);
        let frame = self.inner.frame(name).map_err(Failure::from);
        self.keep(frame, shapes::frame)
    }

    /// Returns a track's poses where y is up, in right-handed axes, for a model that faces along z or against it.
    pub fn poses(&mut self, track: &str, faces_z: bool) -> Result<Tape> {
        let forward = if faces_z { Axis::Z } else { Axis::NegativeZ };
        let poses = self.inner.poses(track, Axes { up: Axis::Y, forward, handedness: Handedness::Right })?;
        Ok(Tape::of(|tape| shapes::poses(tape, &poses)))
    }

    /// Returns the error that `advance` or `show` met.
    pub fn take_failure(&mut self) -> Option<Failure> {
        self.failure.take()
    }

    /// Returns the error for a track that is not there.
    pub fn check_track(&self, name: &str) -> Result<()> {
        Ok(self.inner.replay().schema().track(name).map(drop)?)
    }

    pub fn step_frame(&mut self, track: &str, forwards: bool) -> Result<Option<f64>> {
        Ok(if forwards { self.inner.next_frame(track) } else { self.inner.previous_frame(track) }?.map(Time::seconds))
    }

    pub fn step_event(&mut self, kind: Option<String>, forwards: bool) -> Result<Option<Tape>> {
        let wanted = |event: &Event| kind.as_ref().is_none_or(|kind| kind == event.kind());
        let event = if forwards { self.inner.next_event(wanted) } else { self.inner.previous_event(wanted) }?;
        Ok(event.map(|event| Tape::of(|tape| shapes::event(tape, &event))))
    }
}

impl Player {
    /// Puts a value on the tape and returns the address of the tape's location, or keeps the error and returns 0.
    /// Returning a `Tape` or a `Result` would make JavaScript allocate in every frame.
    fn keep<T>(&mut self, outcome: Result<T>, shape: fn(&mut Tape, &T)) -> usize {
        match outcome {
            Ok(value) => {
                self.tape.clear().list(|tape| shape(tape, &value));
                self.location = self.tape.location();
                self.location.as_ptr().addr()
            }
            Err(failure) => {
                self.failure = Some(failure);
                0
            }
        }
    }
}
