//! Limits on the size of everything in a replay.

mod frame_checker;
mod rules;

pub(crate) use frame_checker::FrameChecker;
pub(crate) use rules::{NoteSize, block_cells};

use crate::error::unknown;
use crate::{Error, Result};

/// The largest sizes that a reader accepts.
///
/// Replays from strangers are untrusted, so each size is checked against these limits before any memory is allocated
/// for it. A writer refuses anything that exceeds its limits, so whatever it writes opens under the same limits.
///
/// ```
/// let mut limits = kineo::Limits::default();
/// limits.entities = 500;
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most tracks in a schema, and also the most declared kinds of event. The default is 1,024.
    pub tracks: u64,
    /// The most fields in one track or kind of event. The default is 1,024.
    pub fields: u64,
    /// The most entities in one frame. The default is 1 million.
    pub entities: u64,
    /// The most 32-bit cells in one frame. Each number takes about one cell. The default is 4 million.
    pub frame_cells: u64,
    /// The most bytes of `text` and `bytes` values in one frame or event. The default is 16 MiB.
    pub blob_bytes: u64,
    /// The most cells in one block. This bounds the time that a seek can take. The default is 64 million.
    pub block_cells: u64,
    /// The most bytes in one block, attachment or other record, both as stored and when decompressed. It also limits
    /// the bytes of `text` and `bytes` values that one block decodes to. The default is 128 MiB.
    pub record_bytes: u64,
    /// The most records in one file. The default is 1 million.
    pub records: u64,
    /// The most bytes of metadata and labels in one file. Each key, tag, participant and label counts for 32 extra
    /// bytes. The default is 64 MiB.
    pub note_bytes: u64,
    /// The most cells that a file may hold for each of its bytes. A file under 10 KB counts as 10 KB. The default is
    /// 100,000.
    pub expansion: u64,
    /// The most bytes of decoded frames that a player holds for one track, and also the most bytes of one block's
    /// decoded events. The default is 1 GiB.
    pub buffer_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        let frames = kineo_delta::Limits::default();
        let file = kineo_wire::Limits::default();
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
    /// Sets a limit by the name of its field, which is also the name that [`Error::Limit`] reports.
    ///
    /// # Errors
    /// Returns [`Error::Usage`] if there is no such limit.
    pub fn set(&mut self, name: &str, value: u64) -> Result<()> {
        let mut by_name = [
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
        for (known, limit) in &mut by_name {
            if *known == name {
                **limit = value;
                return Ok(());
            }
        }

        let names = by_name.iter().map(|(known, _)| *known);
        Err(Error::Usage(unknown("limit", name, names)))
    }
}
