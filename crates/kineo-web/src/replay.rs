//! Reading, and writing out again.

use std::io::Cursor;

use kineo::{Codec, Error, Limits, Value, WriteOptions};
use wasm_bindgen::prelude::*;

use crate::output::Output;
use crate::tape::{self, Tape};
use crate::{Failure, Result, choose, duration, shapes};

/// The lists that `toBytes` sends, in its order.
const TAG: i64 = 0;
const PARTICIPANT: i64 = 1;
const HIDDEN_ACCOUNT: i64 = 2;
const HIDDEN_NAME: i64 = 3;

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
        })
    }

    pub fn attachment(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.inner.attachment(name)?)
    }

    pub fn names_of(&self, account: &str) -> Result<Tape> {
        Ok(texts(&self.inner.names_of(account)?))
    }

    pub fn clip(&self, from: f64, to: f64) -> Replay {
        self.inner.clip(from, to).into()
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

    /// The tape has pairs: a key of the metadata and its value; or one of the numbers above, and its text.
    pub fn write(&self, codec: &str, block: f64, anonymise: bool, numbers: &[f64], bytes: &[u8]) -> Result<Written> {
        let mut options = WriteOptions::default()
            .codec(choose("codec", codec, Codec::ALL, Codec::name)?)
            .block_length(duration(block)?)
            .anonymise(anonymise);
        let mut replay = self.inner.clone();
        let mut hidden_account = "";
        for pair in tape::read(numbers, bytes)?.chunks(2) {
            match *pair {
                [Value::Text(key), Value::Text(value)] => _ = replay.metadata_mut().set(key, value),
                [Value::Int(TAG), Value::Text(tag)] => _ = replay.metadata_mut().add_tag(tag),
                [Value::Int(PARTICIPANT), Value::Text(account)] => _ = replay.metadata_mut().add_participant(account),
                [Value::Int(HIDDEN_ACCOUNT), Value::Text(account)] => {
                    hidden_account = account;
                    options = options.anonymise_account(account);
                }
                [Value::Int(HIDDEN_NAME), Value::Text(name)] => options = options.anonymise_name(hidden_account, name),
                _ => return Err(Failure::usage("tags, participants and names must be text")),
            }
        }
        let (output, report) = replay.write_with_report(Output::default(), &options)?;
        Ok(Written { bytes: output.0, warnings: report.warnings })
    }
}

#[wasm_bindgen]
pub struct Written {
    bytes: Vec<u8>,
    warnings: Vec<String>,
}

#[wasm_bindgen]
impl Written {
    pub fn warnings(&self) -> Tape {
        texts(&self.warnings)
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

fn texts(list: &[String]) -> Tape {
    let mut tape = Tape::default();
    tape.values(list.iter().map(|text| Value::Text(text)));
    tape
}
