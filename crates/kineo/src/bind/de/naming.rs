//! Finds whether a type that does not say what it wants would take a rotation's or a colour's components by name.
//!
//! Under `#[serde(flatten)]` or a tag, serde buffers each value before the type sees it. A list of components would then
//! fill a struct such as `{ w, x, y, z }` in the wrong order. So the row is read again with one name given twice, which
//! only a struct with that member complains of.

use std::cell::Cell;

use crate::Kind;
use crate::bind::{CHANNELS, Mismatch};

/// How the components of one kind are given to such a type.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) enum Spelling {
    /// No such type has read one.
    #[default]
    Unasked,
    InOrder,
    Twice(&'static str),
    Named(&'static [&'static str]),
}

#[derive(Debug, Default)]
pub(crate) struct Naming {
    colour: Cell<Spelling>,
    rotation: Cell<Spelling>,
}

impl Naming {
    /// Returns how to give the components of a kind, and notes that this was asked.
    pub(super) fn spelling(&self, kind: Kind) -> Spelling {
        let cell = match kind {
            Kind::Colour => &self.colour,
            Kind::Rotation => &self.rotation,
            _ => return Spelling::InOrder,
        };
        if cell.get() == Spelling::Unasked {
            cell.set(Spelling::InOrder);
        }
        cell.get()
    }

    #[inline]
    pub(super) fn was_asked(&self) -> bool {
        self.colour.get() != Spelling::Unasked || self.rotation.get() != Spelling::Unasked
    }

    /// Returns the value with its components matched by name, if it has such names.
    #[cold]
    pub(super) fn read_by_name<T>(&self, read: impl Fn() -> Result<T, Mismatch>) -> Option<T> {
        let mut has_names = false;
        // Colours come first, because one without alpha fails in order, which would hide the complaint about a rotation.
        let spellings = [
            (&self.colour, Kind::Colour.component_names()),
            (&self.colour, &CHANNELS[..]),
            (&self.rotation, Kind::Rotation.component_names()),
        ];
        for (cell, names) in spellings {
            if cell.get() != Spelling::InOrder {
                continue;
            }
            cell.set(Spelling::Twice(names[0]));
            let is_member = read().is_err_and(|mismatch| mismatch.is_repeated());
            cell.set(if is_member { Spelling::Named(names) } else { Spelling::InOrder });
            has_names |= is_member;
        }
        if has_names { read().ok() } else { None }
    }
}
