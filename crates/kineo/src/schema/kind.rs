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
    /// Four numbers.
    Vec4,
    /// Red, green, blue and alpha. A colour that has no alpha gets 1.
    Colour,
    /// The id of an entity, which is any `u64`.
    Entity,
    /// Any value that serde can write. It is exact, and is held between samples.
    Any,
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
    Entity,
    Any,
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
        Kind::Vec4,
        Kind::Colour,
        Kind::Entity,
        Kind::Any,
    ];

    #[inline(always)]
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
            Kind::Vec4 => Facts { name: "vec4", code: 9, family: Family::Linear, components: 4 },
            Kind::Colour => Facts { name: "colour", code: 10, family: Family::Linear, components: 4 },
            Kind::Entity => Facts { name: "entity", code: 11, family: Family::Entity, components: 0 },
            Kind::Any => Facts { name: "any", code: 12, family: Family::Any, components: 0 },
        }
    }

    /// The kinds of the flat fields that a file stores it as. The first release knows only those.
    pub(crate) fn stored_as(self) -> &'static [Kind] {
        match self {
            Kind::Float => &[Kind::Float],
            Kind::Vec2 => &[Kind::Vec2],
            Kind::Vec3 => &[Kind::Vec3],
            Kind::Angle => &[Kind::Angle],
            Kind::Rotation => &[Kind::Rotation],
            Kind::Int | Kind::Entity => &[Kind::Int],
            Kind::Bool => &[Kind::Bool],
            Kind::Text | Kind::Any => &[Kind::Text],
            Kind::Bytes => &[Kind::Bytes],
            Kind::Vec4 | Kind::Colour => &[Kind::Vec3, Kind::Float],
        }
    }

    /// Returns whether a file stores it as itself.
    pub(crate) fn is_flat(self) -> bool {
        self.stored_as() == [self]
    }

    /// The names of its components, in order.
    #[inline]
    pub(crate) fn component_names(self) -> &'static [&'static str] {
        let names = if self == Kind::Colour { &["r", "g", "b", "a"] } else { &["x", "y", "z", "w"] };
        &names[..self.components()]
    }

    /// The roles that a field of this kind can play.
    pub(crate) fn roles(self) -> &'static [Role] {
        match self {
            Kind::Float => &[Role::Yaw, Role::Pitch, Role::Scale, Role::Health],
            Kind::Vec2 | Kind::Vec3 => &[Role::Position, Role::Scale, Role::Other],
            Kind::Angle => &[Role::Rotation, Role::Yaw, Role::Pitch],
            Kind::Rotation => &[Role::Rotation],
            Kind::Int => &[Role::Health, Role::Team],
            Kind::Bool | Kind::Text => &[Role::Team],
            Kind::Entity => &[Role::Parent],
            Kind::Bytes | Kind::Vec4 | Kind::Colour | Kind::Any => &[],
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
            Kind::Vec4 | Kind::Colour => Value::Vec4([component(0), component(1), component(2), component(3)]),
            Kind::Int | Kind::Bool | Kind::Text | Kind::Bytes | Kind::Entity | Kind::Any => Value::Unknown,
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
    #[inline(always)]
    pub const fn components(self) -> usize {
        self.facts().components
    }

    #[inline(always)]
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
    Count,
}

impl Family {
    pub(crate) fn takes(self, setting: Setting) -> bool {
        let settings: &[Setting] = match self {
            Family::Linear => &[Setting::Tolerance, Setting::MaxSpeed, Setting::Count],
            Family::Angle => &[Setting::Tolerance, Setting::Unit, Setting::Range, Setting::Count],
            Family::Rotation => &[Setting::Tolerance, Setting::Unit, Setting::Count],
            Family::Int => &[Setting::Personal, Setting::Count],
            Family::Text | Family::Bytes | Family::Any => &[Setting::Personal],
            Family::Bool | Family::Entity => &[Setting::Count],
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
