//! Playing.

use kineo::{Event, Interpolation, Time};
use wasm_bindgen::prelude::*;

use crate::replay::Replay;
use crate::tape::Tape;
use crate::{Result, choose, duration, shapes};

#[wasm_bindgen]
pub struct Player(kineo::Player);

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new(replay: &Replay) -> Player {
        Player(kineo::Player::new(replay.inner.clone()))
    }

    pub fn time(&self) -> f64 {
        self.0.time().seconds()
    }

    pub fn seek(&mut self, seconds: f64) {
        self.0.seek(seconds);
    }

    pub fn set_interpolation(&mut self, name: &str) -> Result<()> {
        let mode = choose("interpolation", name, Interpolation::ALL, Interpolation::name)?;
        self.0.set_interpolation(mode);
        Ok(())
    }

    pub fn advance(&mut self, seconds: f64, speed: f64, paused: bool, looping: bool) -> Result<Tape> {
        self.0.set_speed(speed);
        self.0.set_looping(looping);
        if paused {
            self.0.pause()
        } else {
            self.0.play()
        }
        let step = self.0.advance(duration(seconds)?)?;
        Ok(Tape::of(|tape| {
            tape.rows(&step.events, shapes::event);
            for lifetimes in [&step.despawns, &step.spawns] {
                tape.rows(lifetimes, |tape, lifetime| _ = tape.text(&*lifetime.track).id(lifetime.id));
            }
            tape.flag(step.seeked).flag(step.looped).flag(step.ended);
        }))
    }

    pub fn frame(&mut self, track: &str) -> Result<Tape> {
        let frame = self.0.frame(track)?;
        Ok(Tape::of(|tape| shapes::frame(tape, &frame)))
    }

    pub fn step_frame(&mut self, track: &str, forwards: bool) -> Result<Option<f64>> {
        Ok(if forwards { self.0.next_frame(track) } else { self.0.previous_frame(track) }?.map(Time::seconds))
    }

    pub fn step_event(&mut self, kind: Option<String>, forwards: bool) -> Result<Option<Tape>> {
        let wanted = |event: &Event| kind.as_ref().is_none_or(|kind| kind == event.kind());
        let event = if forwards { self.0.next_event(wanted) } else { self.0.previous_event(wanted) }?;
        Ok(event.map(|event| Tape::of(|tape| shapes::event(tape, &event))))
    }
}
