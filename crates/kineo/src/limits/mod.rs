//! How large things may be.

mod meter;
mod rules;

pub(crate) use meter::Meter;
pub(crate) use rules::{NoteSize, block_cells};

use crate::error::unknown;
use crate::{Error, Result};

/// The most that a reader will take on. Strangers' replays are untrusted, so each size is checked against these before
/// anything is allocated for it. Whatever is written under some limits opens under the same: a writer refuses the rest.
///
/// ```
/// let mut limits = kineo::Limits::default();
/// limits.entities = 500;
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Tracks in a schema, and likewise declared kinds of event. 1,024 by default.
    pub tracks: u64,
    /// Fields in one track or kind of event. 1,024 by default.
    pub fields: u64,
    /// Entities in one frame. A million by default.
    pub entities: u64,
    /// 32-bit cells in one frame: about one for each number. Four million by default.
    pub frame_cells: u64,
    /// Bytes of `text` and `bytes` values in one frame or event. 16 MiB by default.
    pub blob_bytes: u64,
    /// Cells in one block, which bounds the time that a seek can take. 64 million by default.
    pub block_cells: u64,
    /// Bytes in one block, attachment or other record, stored or decompressed; and bytes of `text` and `bytes` values
    /// that one block decodes to. 128 MiB by default.
    pub record_bytes: u64,
    /// Records in one file. A million by default.
    pub records: u64,
    /// Bytes of metadata and labels in one file, with 32 more for each key, tag, participant and label. 64 MiB by default.
    pub note_bytes: u64,
    /// Cells in a file for each of its bytes, where a file under 10 KB counts as that. 100,000 by default.
    pub expansion: u64,
    /// Bytes of decoded frames that a player holds for one track, or of one block's events. 1 GiB by default.
    pub buffer_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        let (frames, file) = (kineo_delta::Limits::default(), kineo_wire::Limits::default());
        Limits {
            tracks: 1024,
            fields: 1024,
            entities: frames.entities,
            frame_cells: 4_000_000,
            blob_bytes: frames.blob_bytes,
            block_cells: 64_000_000,
            record_bytes: file.record_bytes,
            records: file.records,
            note_bytes: 64 << 20,
            expansion: 100_000,
            buffer_bytes: 1 << 30,
        }
    }
}

impl Limits {
    /// Sets a limit by the name of its field, as an error gives it.
    ///
    /// # Errors
    /// [`Error::Usage`] if there is no such limit.
    pub fn set(&mut self, name: &str, value: u64) -> Result<()> {
        let mut all = [
            ("tracks", &mut self.tracks),
            ("fields", &mut self.fields),
            ("entities", &mut self.entities),
            ("frame_cells", &mut self.frame_cells),
            ("blob_bytes", &mut self.blob_bytes),
            ("block_cells", &mut self.block_cells),
            ("record_bytes", &mut self.record_bytes),
            ("records", &mut self.records),
            ("note_bytes", &mut self.note_bytes),
            ("expansion", &mut self.expansion),
            ("buffer_bytes", &mut self.buffer_bytes),
        ];
        let Some((_, limit)) = all.iter_mut().find(|(known, _)| *known == name) else {
            return Err(Error::Usage(unknown("limit", name, all.iter().map(|(known, _)| *known))));
        };
        **limit = value;
        Ok(())
    }
}
