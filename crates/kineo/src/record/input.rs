//! The calls through which a game gives a recorder the state of its tracks.

use std::io::Write;

use kineo_delta::Frame;
use serde::Serialize;

use super::Recorder;
use super::sampler::PendingMarks;
use crate::bind::{self, Content, Mismatch, RowSerializer, RowWriter, Scratch};
use crate::schema::{Fields, GLOBAL_ID};
use crate::{Column, Error, Result, Track, Value};

/// In which ticks a call reads the game's rows.
#[derive(Clone, Copy, PartialEq)]
enum ReadRows {
    WhenDue,
    EveryTick,
}

/// Returns a function that turns a mismatch into an error that names the track and the entity.
fn at_entity(track: &Track, id: u64) -> impl Fn(Mismatch) -> Error {
    move |cause| cause.at(track.place_of(id))
}

impl<W: Write> Recorder<W> {
    /// Records the live entities of a track in this tick. Each entity is an id with a value of the game's own type.
    /// `entities` is iterated only when a sample [is due](Self::is_due).
    ///
    /// - Members are matched to fields by name, or by path. Those that have no field are ignored.
    /// - An entity that you leave out despawns, unless the track is sparse.
    /// - A second call in the same tick adds more entities.
    /// - A value that is `None`, not finite or out of range is recorded as unknown.
    ///
    /// # Errors
    /// - [`Error::Value`] if a field is missing or of the wrong kind, or if an id occurs twice.
    /// - [`Error::Usage`] before the first tick, or if the track is unknown.
    /// - [`Error::Limit`] if a limit would be exceeded.
    pub fn record<T: Serialize>(&mut self, track: &str, entities: impl IntoIterator<Item = (u64, T)>) -> Result<()> {
        self.stage_rows(track, ReadRows::WhenDue, |track, frame, scratch| {
            let mut rows = RowSerializer::new(&track.fields);
            for (id, entity) in entities {
                rows.append((id, &entity), Content::Whole, frame, scratch).map_err(at_entity(track, id))?;
            }
            Ok(rows.learned)
        })
    }

    /// Records the one value of a global track, such as the score.
    ///
    /// # Errors
    /// The errors are those of [`record`](Self::record). It is also an [`Error::Usage`] if the track is not global.
    pub fn record_global(&mut self, track: &str, value: &(impl Serialize + ?Sized)) -> Result<()> {
        self.config.schema.global_index(track)?;
        self.record(track, [(GLOBAL_ID, value)])
    }

    /// Records a track as [`record`](Self::record) does, from one named [`Column`] for each field. This is the fastest
    /// way to record.
    ///
    /// ```
    /// # let config: kineo::Config = "tracks.swarm.fields.position = { kind = 'vec2', tolerance = 0.01 }".parse()?;
    /// # let mut recorder = kineo::Recorder::window(&config);
    /// # recorder.tick(0.0)?;
    /// let positions = [[0.0_f32, 1.0], [2.5, 3.0]];
    /// recorder.record_columns("swarm", &[7, 8], &[("position", kineo::Column::F32(positions.as_flattened()))])?;
    /// # Ok::<(), kineo::Error>(())
    /// ```
    ///
    /// # Errors
    /// The errors are those of [`record`](Self::record). It also fails if a column has the wrong type or length, or
    /// does not name a field.
    pub fn record_columns(&mut self, track: &str, ids: &[u64], columns: &[(&str, Column<'_>)]) -> Result<()> {
        self.stage_rows(track, ReadRows::WhenDue, |track, frame, scratch| {
            let written = bind::write_columns(&track.fields, ids, columns, frame, scratch);
            written.map_err(|cause| cause.at(format_args!("track `{}`", track.name)))?;
            Ok(None)
        })
    }

    /// Records a track as [`record`](Self::record) does, from one [`Value`] for each field in the schema's order.
    ///
    /// This is meant for importers, so it reads `entities` in every tick, even when no sample is due. If an entity is
    /// absent or exceeds its `max_speed` between samples, the next sample that is kept says so.
    ///
    /// # Errors
    /// The errors are those of [`record`](Self::record).
    pub fn record_values<'a, V: AsRef<[Value<'a>]>>(
        &mut self,
        track: &str,
        entities: impl IntoIterator<Item = (u64, V)>,
    ) -> Result<()> {
        self.stage_rows(track, ReadRows::EveryTick, |track, frame, scratch| {
            for (id, values) in entities {
                let mut writer = RowWriter::new(&track.fields, frame, scratch, id);
                writer.set_all(values.as_ref()).map_err(at_entity(track, id))?;
                writer.finish().map_err(at_entity(track, id))?;
            }
            Ok(None)
        })
    }

    /// Returns whether this tick takes a sample of a track. If it does, record the track.
    ///
    /// Use this to avoid gathering costly columns in the other ticks. A track with `sample_on`, `sample_on_change` or a
    /// parent must see every tick, so it is always due.
    ///
    /// # Errors
    /// Returns [`Error::Usage`] before the first tick, or if the track is unknown.
    pub fn is_due(&mut self, track: &str) -> Result<bool> {
        let now = self.current_tick()?;
        let index = self.config.schema.track_index(track)?;
        let track = &self.config.schema.tracks[index];
        Ok(self.samplers[index].is_due(track, now) || track.watches_every_tick())
    }

    /// Adds the rows that `fill` writes to a track's stage, if they are to be read in this tick. `fill` returns the
    /// track's fields if it has learnt new paths for them.
    fn stage_rows(
        &mut self,
        track_name: &str,
        read: ReadRows,
        fill: impl FnOnce(&Track, &mut Frame, &mut Scratch) -> Result<Option<Fields>>,
    ) -> Result<()> {
        let now = self.current_tick()?;
        let index = self.config.schema.track_index(track_name)?;
        let sampler = &mut self.samplers[index];
        let track = &self.config.schema.tracks[index];

        let is_due = sampler.is_due(track, now);
        if !is_due && read == ReadRows::WhenDue && !track.watches_every_tick() {
            return Ok(());
        }

        // The check always includes the frames of this tick, so no extra records are needed.
        self.outputs.check_room(0)?;
        let checkpoint = sampler.stage.checkpoint();
        let filled = fill(track, &mut sampler.stage.frame, &mut sampler.stage.scratch);
        let mut outcome = filled.and_then(|learned| {
            sampler.stage.check(track, &self.config.limits, &checkpoint)?;
            Ok(learned)
        });
        if let Ok(learned) = &mut outcome
            && let Some(fields) = learned.take()
        {
            outcome = self.adopt_fields(index, fields, 0).map(|()| None);
        }

        let sampler = &mut self.samplers[index];
        let track = &self.config.schema.tracks[index];
        if let Err(error) = outcome {
            sampler.stage.roll_back(track, checkpoint);
            return Err(error);
        }
        sampler.stage.accept(track);
        sampler.was_offered = true;
        Ok(())
    }

    /// Takes a sample of every track, whatever its rate. Use this for an important moment, such as a kill.
    ///
    /// If a track has already been skipped in this tick because it was not due, its forced sample is taken in the next.
    pub fn force_sample(&mut self) {
        for sampler in &mut self.samplers {
            sampler.is_forced = true;
        }
    }

    /// Marks an entity as having jumped since its last sample, so that playback does not glide across the jump.
    ///
    /// You can call this in any tick, whether or not a sample is due.
    pub fn cut(&mut self, id: u64) {
        self.add_marks(id, PendingMarks::CUT);
    }

    /// Marks an id as having started a new lifetime since its last sample. Playback reports a despawn and a spawn.
    ///
    /// Call this when an entity died and came back, or when its id was given to another entity. You do not need to
    /// call it if the id was missing from a sample in between.
    pub fn respawn(&mut self, id: u64) {
        self.add_marks(id, PendingMarks::RESPAWN);
    }

    fn add_marks(&mut self, id: u64, marks: PendingMarks) {
        for (sampler, track) in self.samplers.iter_mut().zip(self.config.schema.tracks()) {
            if !track.global {
                sampler.add_marks(id, marks);
            }
        }
    }

    /// Returns how many values were recorded as unknown because they were not finite or were out of range.
    pub fn unknown_values(&self) -> u64 {
        let in_tracks: u64 = self.samplers.iter().map(|sampler| sampler.stage.scratch.unrecordable).sum();
        in_tracks + self.events.unrecordable()
    }
}
