use std::io::Write;

use godot::global::Error;
use godot::prelude::*;
use kineo::{Codec, Replay, WriteOptions};

use super::from_script_id;
use crate::files;
use crate::report::{self, Failure, Result};

/// A recording, or a part of one.
///
/// Get one from a `KineoRecorder`, from `KineoBests` or from a file, and give it to `KineoPlayer.play`. It never
/// changes, so several players can share it. Its times are in seconds from its own start.
#[derive(GodotClass)]
#[class(base = RefCounted, no_init)]
pub struct KineoReplay {
    pub replay: Replay,
}

impl KineoReplay {
    pub fn wrap(replay: Replay) -> Gd<Self> {
        Gd::from_object(KineoReplay { replay })
    }

    /// Returns the replay that a script passed.
    pub fn given(replay: Option<Gd<Self>>) -> Result<Replay> {
        let null = || Failure::new(Error::ERR_INVALID_PARAMETER, "the replay is null");
        Ok(replay.ok_or_else(null)?.bind().replay.clone())
    }

    fn write(&self, options: WriteOptions) -> Result<Vec<u8>> {
        let (bytes, written) = self.replay.write_with_report(Vec::new(), &options.codec(Codec::Balanced))?;
        written.warnings.iter().for_each(|warning| report::warn(warning));
        Ok(bytes)
    }

    fn rewritten(&self, options: WriteOptions) -> Option<Gd<Self>> {
        let replay = self.write(options).and_then(|bytes| Ok(Replay::from_bytes(bytes)?));
        report::value(replay).map(Self::wrap)
    }

    fn write_file(&self, path: &GString) -> Result<()> {
        let bytes = self.write(WriteOptions::default())?;
        Ok(files::create(path)?.write_all(&bytes)?)
    }
}

#[godot_api]
impl KineoReplay {
    /// Reads a file, such as `user://replays/match.kineo`. If it is no replay, this logs why and returns null. A replay
    /// that is only damaged opens, and `KineoPlayer` reports what is lost.
    #[func]
    fn open(path: GString) -> Option<Gd<KineoReplay>> {
        let replay = files::read(&path).and_then(|bytes| Ok(Replay::from_bytes(bytes)?));
        report::value(replay.map_err(|failure| failure.during(format_args!("open \"{path}\"")))).map(Self::wrap)
    }

    /// Reads the bytes of a file, as `open` does.
    #[func]
    fn from_bytes(bytes: PackedByteArray) -> Option<Gd<KineoReplay>> {
        let replay = Replay::from_bytes(bytes.to_vec());
        report::value(replay.map_err(|error| Failure::from(error).during("open the bytes"))).map(Self::wrap)
    }

    /// Writes it to a file, and makes the folders that lead there.
    #[func]
    fn save(&self, path: GString) -> Error {
        report::code(self.write_file(&path).map_err(|failure| failure.during(format_args!("save \"{path}\""))))
    }

    /// Returns the bytes of its file, as for sending over a network.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        report::value(self.write(WriteOptions::default())).unwrap_or_default().into()
    }

    /// Returns its length in seconds.
    #[func]
    fn get_length(&self) -> f64 {
        self.replay.duration().as_secs_f64()
    }

    /// Returns when it starts on its recorder's clock, which `KineoRecorder.get_time` reads.
    #[func]
    fn get_start_time(&self) -> f64 {
        self.replay.start().seconds()
    }

    /// Returns the names of its tracks. Those that a `KineoRecorder` makes are the paths of scenes.
    #[func]
    fn get_tracks(&self) -> PackedStringArray {
        self.replay.schema().tracks().iter().map(|track| GString::from(track.name())).collect()
    }

    /// Returns a value that was set with `KineoRecorder.set_metadata`, or an empty string.
    #[func]
    fn get_metadata(&self, key: GString) -> GString {
        self.replay.metadata().get(&key.to_string()).unwrap_or_default().into()
    }

    /// Returns the last name that an entity was given with `KineoRecorder.label`, or an empty string.
    #[func]
    fn get_label(&self, id: i64) -> GString {
        self.replay.label(from_script_id(id)).map_or("", |label| &label.name).into()
    }

    /// Reads all of it, and describes each part that is lost. The list is empty if it is intact.
    #[func]
    fn verify(&self) -> PackedStringArray {
        match self.replay.verify() {
            Ok(damage) => damage.iter().map(|damage| GString::from(&damage.to_string())).collect(),
            Err(error) => [GString::from(&error.to_string())].into(),
        }
    }

    /// Returns the part between two times.
    #[func]
    fn slice(&self, from: f64, to: f64) -> Gd<KineoReplay> {
        let start = self.replay.start().seconds();
        Self::wrap(self.replay.clip(start + from, start + to))
    }

    /// Returns a copy with only these entities, as for a ghost of one player. It has no level, and nobody else's name.
    /// `KineoRecorder.get_id` gives a node's id.
    #[func]
    fn only(&self, ids: PackedInt64Array) -> Option<Gd<KineoReplay>> {
        if ids.is_empty() {
            Failure::new(Error::ERR_INVALID_PARAMETER, "\"only\" needs at least one id").report();
            return None;
        }
        let ids = ids.as_slice().iter().copied().map(from_script_id);
        self.rewritten(ids.fold(WriteOptions::default(), WriteOptions::entity))
    }

    /// Returns a copy in which each labelled player has a pseudonym, in labels, text, signals and the level.
    #[func]
    fn anonymized(&self) -> Option<Gd<KineoReplay>> {
        self.rewritten(WriteOptions::default().anonymise(true))
    }
}
