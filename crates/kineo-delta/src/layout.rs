//! The kinds of field that a row can have, and the marks that end it.

/// The most cells in a turn of a wrapping field.
const LONGEST_TURN: u32 = 1 << 30;

/// A rotation's cells are its chart, then this many coordinates.
pub(crate) const ROTATION_COORDINATES: usize = 3;

/// How one field behaves, which tells a codec how to predict it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Coordinates that move gradually: one cell for each axis.
    Smooth {
        /// At least one.
        axes: u8,
        /// A cell's size in millionths of the source's unit, or 0 if that is not a whole number. With it the codec can
        /// notice a source that was already rounded to a coarser grid.
        step: u32,
    },
    /// An angle: one cell, from 0 to `turn - 1`.
    Wrapping {
        /// From 1 to 2³⁰.
        turn: u32,
    },
    /// A chart from 0 to 3 and three coordinates, as `kineo-quant` gives them.
    Rotation,
    /// One cell that changes in jumps.
    Discrete,
    /// A discrete cell, then one that hardly ever changes: the low and high halves of a 64-bit number.
    Wide,
    /// Bytes of any length, and no cells.
    Blob,
}

impl Layout {
    /// Returns how many cells the field takes.
    pub(crate) fn width(self) -> usize {
        match self {
            Layout::Smooth { axes, .. } => axes.into(),
            Layout::Wrapping { .. } | Layout::Discrete => 1,
            Layout::Rotation => 1 + ROTATION_COORDINATES,
            Layout::Wide => 2,
            Layout::Blob => 0,
        }
    }

    pub(crate) fn is_valid(self) -> bool {
        match self {
            Layout::Smooth { axes, .. } => axes > 0,
            Layout::Wrapping { turn } => (1..=LONGEST_TURN).contains(&turn),
            Layout::Rotation | Layout::Discrete | Layout::Wide | Layout::Blob => true,
        }
    }
}

/// One bit of the cells that end a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// The entity jumped here.
    Cut,
    /// The id names a new lifetime from here.
    Respawn,
    /// The field at this position has no value. Its cells are kept all the same; zeros cost least.
    Unknown(usize),
}

const CUT_BIT: usize = 0;
const RESPAWN_BIT: usize = 1;
/// From here there is one bit for each field.
const FIRST_UNKNOWN_BIT: usize = 2;
const MARKS_PER_CELL: usize = i32::BITS as usize;

/// The bits of the first marks cell that describe one row alone. Codecs expect them to be clear in the next.
pub(crate) const TRANSIENT_MARKS: i32 = 1 << CUT_BIT | 1 << RESPAWN_BIT;

impl Mark {
    /// Returns how many cells of marks end a row of so many fields.
    pub(crate) fn cells_for(fields: usize) -> usize {
        (FIRST_UNKNOWN_BIT + fields).div_ceil(MARKS_PER_CELL)
    }

    /// Returns which of the marks cells holds this mark.
    #[inline]
    pub(crate) fn cell(self) -> usize {
        self.bit() / MARKS_PER_CELL
    }

    /// Returns this mark's bit within its cell.
    #[inline]
    pub(crate) fn mask(self) -> i32 {
        1 << (self.bit() % MARKS_PER_CELL)
    }

    #[inline]
    fn bit(self) -> usize {
        match self {
            Mark::Cut => CUT_BIT,
            Mark::Respawn => RESPAWN_BIT,
            Mark::Unknown(field) => field.saturating_add(FIRST_UNKNOWN_BIT),
        }
    }
}
