//! Converts a game's structs and columns into rows, and rows back into structs.

mod any;
mod columns;
mod de;
mod event_kind;
pub(crate) mod form;
mod mismatch;
mod ser;
mod sources;
mod variant;
mod walk;
mod writer;

pub use columns::Column;
pub(crate) use columns::write_columns;
pub(crate) use de::RowReader;
pub(crate) use event_kind::find_kind;
pub(crate) use mismatch::Mismatch;
pub(crate) use ser::{Content, RowSerializer};
pub(crate) use sources::{TextSource, TextSources};
pub(crate) use writer::{RowWriter, Scratch};

use crate::Kind;

/// The longer names of a colour's components, in order.
const CHANNELS: [&str; 4] = ["red", "green", "blue", "alpha"];
/// A channel that is a `u8` has this value where a float would have 1.
const FULL_CHANNEL: f64 = 255.0;

/// Returns which component of a vector, quaternion or colour has this name.
#[inline]
fn component_named(kind: Kind, name: &str) -> Option<usize> {
    let is_name = |component: &&str| component.eq_ignore_ascii_case(name);
    let short = kind.component_names().iter().position(is_name);
    short.or_else(|| CHANNELS.iter().position(is_name).filter(|_| kind == Kind::Colour))
}
