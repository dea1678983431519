//! Reading.

use std::io::Cursor;

use kineo::{Error, Limits, Value};
use wasm_bindgen::prelude::*;

use crate::tape::{self, Tape};
use crate::{Failure, Result, shapes};

#[wasm_bindgen]
pub struct Replay {
    pub(crate) inner: kineo::Replay,
}

impl From<kineo::Replay> for Replay {
    fn from(inner: kineo::Replay) -> Self {
        Replay { inner }
    }
}

/// Frames or events, one at a time.
#[wasm_bindgen]
pub struct Items(Box<dyn Iterator<Item = kineo::Result<Tape>>>);

#[wasm_bindgen]
impl Items {
    /// What is lost is passed over, and the replay's `damage` lists it.
    pub fn pull(&mut self) -> Result<Option<Tape>> {
        Ok(self.0.find(|item| !matches!(item, Err(Error::Damaged(_)))).transpose()?)
    }
}

#[wasm_bindgen]
impl Replay {
    /// The tape has the name and the value of each limit to change.
    #[wasm_bindgen(constructor)]
    pub fn new(file: Vec<u8>, numbers: &[f64], bytes: &[u8]) -> Result<Replay> {
        let mut limits = Limits::default();
        // The module has 4 GiB at most, and a phone gives it far less.
        limits.buffer_bytes = 256 << 20;
        for pair in tape::read(numbers, bytes)?.chunks(2) {
            match pair {
                [Value::Text(name), Value::Int(value @ 0..)] => limits.set(name, value.unsigned_abs())?,
                _ => return Err(Failure::usage("a limit must be a whole number, 0 or more")),
            }
        }
        Ok(kineo::Replay::from_reader(Cursor::new(file), &limits)?.into())
    }

    pub fn facts(&self) -> Tape {
        let replay = &self.inner;
        Tape::of(|tape| {
            tape.time(replay.start()).time(replay.end()).flag(replay.is_finished());
            tape.list(|tape| shapes::schema(tape, replay.schema()))
                .list(|tape| shapes::metadata(tape, replay.metadata()));
            tape.rows(replay.labels(), |tape, (id, label)| {
                _ = tape.id(id).text(&*label.name).text(label.account.as_deref())
            });
            tape.values(replay.attachments().map(Value::Text));
            tape.rows(replay.earlier_labels(), |tape, (id, label, until)| {
                _ = tape.id(id).text(&*label.name).text(label.account.as_deref()).time(until)
            });
            tape.rows(replay.chapters(), |tape, chapter| {
                tape.text(&*chapter.name).time(chapter.start).time(chapter.end);
            });
        })
    }

    pub fn attachment(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.inner.attachment(name)?)
    }

    pub fn names_of(&self, account: &str) -> Result<Tape> {
        Ok(shapes::texts(&self.inner.names_of(account)?))
    }

    pub fn clip(&self, from: f64, to: f64) -> Replay {
        self.inner.clip(from, to).into()
    }

    pub fn chapter(&self, name: &str) -> Result<Replay> {
        Ok(self.inner.chapter(name)?.into())
    }

    pub fn frames(&self, track: &str) -> Result<Items> {
        let frames = self.inner.frames(track)?;
        Ok(Items(Box::new(frames.map(|frame| frame.map(|frame| Tape::of(|tape| shapes::frame(tape, &frame)))))))
    }

    pub fn events(&self) -> Items {
        Items(Box::new(
            self.inner.events().map(|event| event.map(|event| Tape::of(|tape| shapes::event(tape, &event)))),
        ))
    }

    pub fn cuts(&self, track: &str) -> Result<Tape> {
        let mut tape = Tape::default();
        tape.rows(self.inner.cuts(track)?, |tape, cut| _ = tape.time(cut.time).id(cut.id));
        Ok(tape)
    }

    pub fn gaps(&self, track: &str) -> Result<Tape> {
        let mut tape = Tape::default();
        tape.rows(self.inner.gaps(track)?, |tape, gap| _ = tape.time(gap.from).time(gap.to).flag(gap.lost));
        Ok(tape)
    }

    pub fn damage(&self) -> Tape {
        shapes::damage(self.inner.damage())
    }

    pub fn verify(&self) -> Result<Tape> {
        Ok(shapes::damage(self.inner.verify()?))
    }
}
