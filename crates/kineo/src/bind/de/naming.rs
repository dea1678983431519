//! Finds whether a type that does not say what it wants would take a rotation's or a colour's components by name.
//!
//! Under `#[serde(flatten)]` or a tag, serde buffers each value before the type sees it. A list of components would then
//! fill a struct such as `{ w, x, y, z }` in the wrong order. So the row is read again with one name given twice, which
//! only a struct with that member complains of. Each field is tried by itself, because each may have a type of its own.

use std::cell::RefCell;

use crate::Kind;
use crate::bind::{CHANNELS, Mismatch};

/// A colour may be read without its alpha.
pub(super) const CHANNELS_WITHOUT_ALPHA: usize = 3;

/// How the components of one field are given to such a type.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    InOrder,
    Twice(&'static str),
    Named(&'static [&'static str]),
}

/// A rotation or a colour that such a type has read.
#[derive(Debug, Clone, Copy)]
struct Asked {
    field: usize,
    kind: Kind,
    spelling: Spelling,
}

#[derive(Debug, Default)]
pub(crate) struct Naming {
    asked: RefCell<Vec<Asked>>,
}

impl Naming {
    /// Returns how to give the components of a field, and notes that this was asked.
    pub(super) fn spelling(&self, field: usize, kind: Kind) -> Spelling {
        if !matches!(kind, Kind::Colour | Kind::Rotation) {
            return Spelling::InOrder;
        }
        let mut asked = self.asked.borrow_mut();
        if let Some(known) = asked.iter().find(|known| known.field == field) {
            return known.spelling;
        }
        asked.push(Asked { field, kind, spelling: Spelling::InOrder });
        Spelling::InOrder
    }

    #[inline]
    pub(super) fn was_asked(&self) -> bool {
        !self.asked.borrow().is_empty()
    }

    /// Reads the row with components matched by name. Returns `None` if no field's type has such names.
    #[cold]
    pub(super) fn read_by_name<T>(&self, read: impl Fn() -> Result<T, Mismatch>) -> Option<Result<T, Mismatch>> {
        let complains = || read().is_err_and(|mismatch| mismatch.is_repeated());
        let mut has_names = false;
        // A colour without alpha fails in order, which hides any complaint about the fields that are read after it.
        while self.name_fields(Kind::Colour, Kind::Colour.component_names(), &complains)
            || self.name_fields(Kind::Colour, &CHANNELS, &complains)
        {
            has_names = true;
        }
        has_names |= self.name_fields(Kind::Rotation, Kind::Rotation.component_names(), &complains);
        has_names.then(read)
    }

    /// Gives `names` to each unnamed field of a kind whose type has them as members. Returns whether there was any.
    fn name_fields(&self, kind: Kind, names: &'static [&'static str], complains: &dyn Fn() -> bool) -> bool {
        let needed = if kind == Kind::Colour { &names[..CHANNELS_WITHOUT_ALPHA] } else { names };
        let mut has_named = false;
        let count = self.asked.borrow().len();
        for position in 0..count {
            let asked = self.asked.borrow()[position];
            if asked.kind != kind || asked.spelling != Spelling::InOrder {
                continue;
            }
            let spell = |spelling| self.asked.borrow_mut()[position].spelling = spelling;
            let are_members = needed.iter().all(|&name| {
                spell(Spelling::Twice(name));
                complains()
            });
            spell(if are_members { Spelling::Named(names) } else { Spelling::InOrder });
            has_named |= are_members;
        }
        has_named
    }
}
