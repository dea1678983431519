//! The contestants. Each starts from values in memory, laid out as suits it, and ends with them.

mod ours;
mod pcodec;
mod rows;

use anyhow::Result;
use kineo::{Codec, Time};

pub(crate) use ours::Kineo;
pub(crate) use pcodec::Pco;

use crate::trace::Trace;

pub(crate) trait Peer {
    /// Quantises and encodes the whole trace.
    fn encode(&self) -> Result<Vec<u8>>;

    /// Gives back the values of each field, in whatever order of rows suits the format.
    fn decode(&self, bytes: &[u8]) -> Result<Vec<Vec<f64>>>;

    /// Puts decoded values in the trace's order. This is not timed.
    fn reorder(&self, values: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
        values
    }

    /// Gets the state at one moment. A format that cannot seek decodes everything.
    fn seek(&self, bytes: &[u8], _time: Time) -> Result<()> {
        self.decode(bytes).map(drop)
    }
}

pub(crate) const NAMES: [&str; 6] =
    ["Kineo predictive", "Kineo balanced", "Kineo plain", "pco", "zstd, `f32` rows", "JSON + gzip"];

/// Positions in [`NAMES`].
pub(crate) const PREDICTIVE: usize = 0;
pub(crate) const BALANCED: usize = 1;
pub(crate) const PLAIN: usize = 2;
pub(crate) const PCO: usize = 3;
pub(crate) const JSON_GZIP: usize = 5;

/// In the order of [`NAMES`].
pub(crate) fn all(trace: &Trace) -> [Box<dyn Peer + '_>; 6] {
    [
        Box::new(Kineo::new(trace, Codec::Predictive)),
        Box::new(Kineo::new(trace, Codec::Balanced)),
        Box::new(Kineo::new(trace, Codec::Plain)),
        Box::new(Pco::new(trace, pco::DEFAULT_COMPRESSION_LEVEL)),
        Box::new(rows::Zstd(trace)),
        Box::new(rows::JsonGzip(trace)),
    ]
}
