//! Recording.

use kineo::{AnySink, ClipRequest, Config};
use wasm_bindgen::prelude::*;

use crate::output::Output;
use crate::replay::Replay;
use crate::tape::{self, Tape};
use crate::{Failure, Result, duration, shapes};

#[wasm_bindgen]
pub struct Recorder {
    inner: kineo::Recorder<AnySink>,
    config: Config,
}

#[wasm_bindgen]
pub struct Clip(kineo::Clip);

#[wasm_bindgen]
impl Clip {
    pub fn ready(&self) -> Option<Replay> {
        self.0.ready().map(Replay::from)
    }
}

#[wasm_bindgen]
impl Recorder {
    #[wasm_bindgen(constructor)]
    pub fn new(window_only: bool, numbers: &[f64], bytes: &[u8]) -> Result<Recorder> {
        let config = crate::config::read(numbers, bytes)?;
        let sink = if window_only { AnySink::none() } else { Output::sink() };
        let inner = kineo::Recorder::with_sink(sink, &config)?;
        Ok(Recorder { inner, config })
    }

    pub fn schema(&self) -> Tape {
        Tape::of(|tape| shapes::schema(tape, self.config.schema()))
    }

    /// Gives the error for a track that is not there.
    pub fn check_track(&self, name: &str) -> Result<()> {
        Ok(self.config.schema().track(name).map(drop)?)
    }

    pub fn tick(&mut self, seconds: f64) -> Result<()> {
        Ok(self.inner.tick(seconds)?)
    }

    pub fn is_due(&mut self, track: usize) -> Result<bool> {
        let name = self.config.schema().tracks().get(track).map_or("", |track| track.name());
        Ok(self.inner.is_due(name)?)
    }

    /// Each row is an id, then a value for each field.
    pub fn record(&mut self, track: usize, numbers: &[f64], bytes: &[u8]) -> Result<()> {
        let track = self.config.schema().tracks().get(track).ok_or_else(|| Failure::usage("there is no such track"))?;
        let values = tape::read(numbers, bytes)?;
        let rows = values.chunks_exact(1 + track.fields().len()).map(|row| (tape::id(&row[0]), &row[1..]));
        Ok(self.inner.record_values(track.name(), rows)?)
    }

    /// The first `count` values are ids.
    pub fn event(&mut self, seconds: f64, kind: &str, count: usize, numbers: &[f64], bytes: &[u8]) -> Result<()> {
        let values = tape::read(numbers, bytes)?;
        let (ids, values) = values.split_at(count.min(values.len()));
        let ids: Vec<_> = ids.iter().map(tape::id).collect();
        let entities = (ids.first().copied(), ids.get(1..).unwrap_or_default());
        Ok(self.inner.event_values(seconds, kind, entities, values)?)
    }

    /// The tape has the steps.
    pub fn set_path(&mut self, track_or_event: &str, numbers: &[f64], bytes: &[u8]) -> Result<()> {
        let values = tape::read(numbers, bytes)?;
        let steps: Vec<_> = values.iter().map(tape::text).collect();
        Ok(self.inner.set_path(track_or_event, &steps)?)
    }

    pub fn chapter(&mut self, name: &str) -> Result<()> {
        Ok(self.inner.chapter(name)?)
    }

    pub fn end_chapter(&mut self) {
        self.inner.end_chapter();
    }

    pub fn complete_clips(&mut self) {
        self.inner.complete_clips();
    }

    pub fn force_sample(&mut self) {
        self.inner.force_sample();
    }

    pub fn cut(&mut self, id: u64) {
        self.inner.cut(id);
    }

    pub fn respawn(&mut self, id: u64) {
        self.inner.respawn(id);
    }

    pub fn unknown_values(&mut self) -> f64 {
        self.inner.unknown_values() as f64
    }

    pub fn label(&mut self, id: u64, name: &str, account: Option<String>) {
        self.inner.label(id, name, account.as_deref());
    }

    pub fn set_metadata(&mut self, key: &str, value: &str) {
        self.inner.metadata_mut().set(key, value);
    }

    pub fn add_tag(&mut self, tag: &str) {
        self.inner.metadata_mut().add_tag(tag);
    }

    pub fn add_participant(&mut self, account: &str) {
        self.inner.metadata_mut().add_participant(account);
    }

    pub fn attach(&mut self, name: &str, bytes: Vec<u8>) -> Result<()> {
        Ok(self.inner.attach(name, bytes)?)
    }

    pub fn last(&mut self, seconds: f64) -> Result<Replay> {
        let length = duration(seconds)?;
        Ok(self.inner.last(length)?.into())
    }

    pub fn clip(&mut self, before: f64, after: f64) -> Result<Clip> {
        let request = ClipRequest::new(duration(before)?, duration(after)?);
        Ok(Clip(self.inner.clip(request)?))
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(Output::bytes_in(self.inner.finish()?))
    }
}
