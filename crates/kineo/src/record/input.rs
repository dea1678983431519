//! The ways to give a recorder the state of a track.

use std::io::Write;

use kineo_delta::Frame;
use serde::Serialize;

use super::Recorder;
use super::sampler::Breaks;
use crate::bind::{self, Mismatch, RowWriter, Scratch};
use crate::{Column, Error, Result, Track, Value};

fn at_entity(track: &Track, id: u64) -> impl Fn(Mismatch) -> Error {
    move |cause| cause.at(format_args!("track `{}`, entity {id}", track.name))
}

impl<W: Write> Recorder<W> {
    /// Records a track's live entities in this tick, each as an id and a struct or map. `entities` is iterated only
    /// when a sample is due.
    ///
    /// Fields are matched by name, and those that the schema lacks are ignored. Leaving an entity out despawns it,
    /// unless the track is sparse. A second call in the same tick appends. A value that is `None`, not finite or out
    /// of range is recorded as unknown.
    ///
    /// # Errors
    /// [`Error::Value`] if a field is missing or of the wrong kind, or an id comes twice. [`Error::Usage`] before the
    /// first tick or for an unknown track. [`Error::Limit`].
    pub fn record<T: Serialize>(&mut self, track: &str, entities: impl IntoIterator<Item = (u64, T)>) -> Result<()> {
        self.offer(track, false, |track, frame, scratch| {
            entities.into_iter().try_for_each(|(id, entity)| {
                let mut writer = RowWriter::new(&track.fields, frame, scratch, id);
                bind::serialize(&entity, &mut writer).and_then(|_| writer.finish()).map_err(at_entity(track, id))
            })
        })
    }

    /// Like [`record`](Self::record), from one named [`Column`] for each field. This is the fastest way in.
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
    /// As for [`record`](Self::record); also if a column has the wrong type or length, or no field.
    pub fn record_columns(&mut self, track: &str, ids: &[u64], columns: &[(&str, Column<'_>)]) -> Result<()> {
        self.offer(track, false, |track, frame, scratch| {
            let written = bind::write_columns(&track.fields, ids, columns, frame, scratch);
            written.map_err(|cause| cause.at(format_args!("track `{}`", track.name)))
        })
    }

    /// Like [`record`](Self::record), from one [`Value`] for each field in the schema's order.
    ///
    /// This is for importers, so it looks at every tick, due or not. An absence, or a jump beyond `max_speed`, carries
    /// over to the next sample that is kept.
    ///
    /// # Errors
    /// As for [`record`](Self::record).
    pub fn record_values<'a, V: AsRef<[Value<'a>]>>(
        &mut self,
        track: &str,
        entities: impl IntoIterator<Item = (u64, V)>,
    ) -> Result<()> {
        self.offer(track, true, |track, frame, scratch| {
            entities.into_iter().try_for_each(|(id, values)| {
                let mut writer = RowWriter::new(&track.fields, frame, scratch, id);
                writer.set_all(values.as_ref()).and_then(|()| writer.finish()).map_err(at_entity(track, id))
            })
        })
    }

    /// Whether this tick takes a sample of a track, for a game whose columns are costly to gather. If so, record it.
    ///
    /// # Errors
    /// [`Error::Usage`] before the first tick or for an unknown track.
    pub fn is_due(&mut self, track: &str) -> Result<bool> {
        let (now, index) = (self.current_tick()?, self.config.schema.track_index(track)?);
        Ok(self.samplers[index].is_due(&self.config.schema.tracks[index], now))
    }

    fn offer(
        &mut self,
        name: &str,
        always: bool,
        fill: impl FnOnce(&Track, &mut Frame, &mut Scratch) -> Result<()>,
    ) -> Result<()> {
        let (now, index) = (self.current_tick()?, self.config.schema.track_index(name)?);
        let (sampler, track) = (&mut self.samplers[index], &self.config.schema.tracks[index]);
        if sampler.is_due(track, now) || always {
            self.outlets.check_room(0)?;
            sampler.stage.append(track, &self.config.limits, |frame, scratch| fill(track, frame, scratch))?;
            sampler.offered = true;
        }
        Ok(())
    }

    /// Takes a sample of every track whatever its rate, as for the moment of a kill. Tracks that have already been
    /// passed over in this tick take theirs in the next.
    pub fn force_sample(&mut self) {
        self.samplers.iter_mut().for_each(|sampler| sampler.forced = true);
    }

    /// Says that an entity has jumped since its last sample, so playback must not glide. Any tick will do.
    pub fn cut(&mut self, id: u64) {
        self.samplers.iter_mut().for_each(|sampler| sampler.add_breaks(id, Breaks { cut: true, respawn: false }));
    }

    /// Says that an id names a new lifetime since its last sample: it died and came back, or was given to another
    /// entity. Playback reports a despawn and a spawn. An id that missed a sample needs no such call.
    pub fn respawn(&mut self, id: u64) {
        self.samplers.iter_mut().for_each(|sampler| sampler.add_breaks(id, Breaks { cut: false, respawn: true }));
    }

    /// How many values were not finite or out of range, and so became unknown.
    pub fn unknown_values(&self) -> u64 {
        self.samplers.iter().map(|sampler| sampler.stage.scratch.unrecordable).sum::<u64>() + self.events.unrecordable()
    }
}
