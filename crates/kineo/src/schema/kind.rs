//! The kinds of field. Everything that differs from kind to kind starts here.
//!
//! Other code asks a kind for its [`Family`] or its number of components, and matches families without a catch-all.
//! So the compiler names each place that a new kind or family must reach.

use std::fmt;

use super::Role;
use crate::Value;

/// No kind has more components.
pub(crate) const MOST_COMPONENTS: usize = 4;

/// What sort of value a field holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// One number.
    Float,
    /// Two numbers.
    Vec2,
    /// Three numbers.
    Vec3,
    /// A number that wraps around.
    Angle,
    /// A quaternion.
    Rotation,
    /// An `i64`.
    Int,
    /// True or false.
    Bool,
    /// A string, or the name of a unit enum variant.
    Text,
    /// Any bytes.
    Bytes,
}

/// How a kind is stored, compared and interpolated.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Family {
    /// Numbers that each lie on a line of their own.
    Linear,
    Angle,
    Rotation,
    Int,
    Bool,
    Text,
    Bytes,
}

struct Facts {
    name: &'static str,
    /// The number that stands for the kind in a file. It never changes.
    code: u8,
    family: Family,
    components: usize,
}

impl Kind {
    /// Every kind of this release.
    pub const ALL: &[Kind] = every_variant![
        Kind::Float,
        Kind::Vec2,
        Kind::Vec3,
        Kind::Angle,
        Kind::Rotation,
        Kind::Int,
        Kind::Bool,
        Kind::Text,
        Kind::Bytes,
    ];

    #[inline]
    const fn facts(self) -> Facts {
        match self {
            Kind::Float => Facts { name: "float", code: 0, family: Family::Linear, components: 1 },
            Kind::Vec2 => Facts { name: "vec2", code: 1, family: Family::Linear, components: 2 },
            Kind::Vec3 => Facts { name: "vec3", code: 2, family: Family::Linear, components: 3 },
            Kind::Angle => Facts { name: "angle", code: 3, family: Family::Angle, components: 1 },
            Kind::Rotation => Facts { name: "rotation", code: 4, family: Family::Rotation, components: 4 },
            Kind::Int => Facts { name: "int", code: 5, family: Family::Int, components: 0 },
            Kind::Bool => Facts { name: "bool", code: 6, family: Family::Bool, components: 0 },
            Kind::Text => Facts { name: "text", code: 7, family: Family::Text, components: 0 },
            Kind::Bytes => Facts { name: "bytes", code: 8, family: Family::Bytes, components: 0 },
        }
    }

    /// The roles that a field of this kind can play in a viewer.
    pub(crate) fn roles(self) -> &'static [Role] {
        match self {
            Kind::Float => &[Role::Yaw, Role::Pitch],
            Kind::Vec2 | Kind::Vec3 => &[Role::Position],
            Kind::Angle => &[Role::Rotation, Role::Yaw, Role::Pitch],
            Kind::Rotation => &[Role::Rotation],
            Kind::Int | Kind::Bool | Kind::Text | Kind::Bytes => &[],
        }
    }

    /// Builds a value from each of its components in turn. A kind without components returns [`Value::Unknown`].
    #[inline(always)]
    pub(crate) fn build_value(self, component: impl Fn(usize) -> f64) -> Value<'static> {
        match self {
            Kind::Float | Kind::Angle => Value::Float(component(0)),
            Kind::Vec2 => Value::Vec2([component(0), component(1)]),
            Kind::Vec3 => Value::Vec3([component(0), component(1), component(2)]),
            Kind::Rotation => Value::Rotation([component(0), component(1), component(2), component(3)]),
            Kind::Int | Kind::Bool | Kind::Text | Kind::Bytes => Value::Unknown,
        }
    }

    /// Returns the value of this kind that has these [`numbers`](Value::numbers). It returns `None` if their count is
    /// not the kind's [`components`](Self::components), or the kind has none.
    ///
    /// ```
    /// use kineo::{Kind, Value};
    /// assert_eq!(Kind::Vec2.value_of(&[1.0, 2.0]), Some(Value::Vec2([1.0, 2.0])));
    /// assert_eq!(Kind::Vec3.value_of(&[1.0, 2.0]), None);
    /// ```
    #[inline]
    pub fn value_of(self, numbers: &[f64]) -> Option<Value<'static>> {
        let fits = !numbers.is_empty() && numbers.len() == self.components();
        fits.then(|| self.build_value(|axis| numbers[axis]))
    }

    /// How many [`numbers`](Value::numbers) a value of this kind has: 0 unless it has a tolerance.
    #[inline]
    pub const fn components(self) -> usize {
        self.facts().components
    }

    #[inline]
    pub(crate) fn family(self) -> Family {
        self.facts().family
    }

    pub(crate) fn name(self) -> &'static str {
        self.facts().name
    }

    pub(crate) fn code(self) -> u8 {
        self.facts().code
    }
}

/// As a config spells it.
impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// A key of a field's config that suits only some kinds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Setting {
    Tolerance,
    Unit,
    Range,
    MaxSpeed,
    Personal,
}

impl Family {
    pub(crate) fn takes(self, setting: Setting) -> bool {
        let settings: &[Setting] = match self {
            Family::Linear => &[Setting::Tolerance, Setting::MaxSpeed],
            Family::Angle => &[Setting::Tolerance, Setting::Unit, Setting::Range],
            Family::Rotation => &[Setting::Tolerance, Setting::Unit],
            Family::Int | Family::Text | Family::Bytes => &[Setting::Personal],
            Family::Bool => &[],
        };
        settings.contains(&setting)
    }
}

/// Buffers for one value have room for [`MOST_COMPONENTS`], and a file could not tell apart kinds that share a code.
const _: () = {
    let mut index = 0;
    while index < Kind::ALL.len() {
        let facts = Kind::ALL[index].facts();
        assert!(facts.components <= MOST_COMPONENTS, "a kind has more than `MOST_COMPONENTS`");
        assert!(facts.code as usize == index, "`Kind::ALL` must count the codes up from 0");
        index += 1;
    }
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_has_as_many_numbers_as_its_kind_has_components() {
        for &kind in Kind::ALL {
            let numbers = &[1.0, 2.0, 3.0, 4.0][..kind.components()];
            assert_eq!(kind.build_value(|axis| numbers[axis]).numbers(), numbers, "{kind}");
        }
    }
}
