#![doc = include_str!("../README.md")]
#![no_std]

mod curve;
mod quaternion;

use curve::Curve;

/// How to get from one sample to the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// Keep the earlier value.
    Hold,
    /// Move at constant speed.
    Linear,
    /// Ease out of one sample and into the next.
    Smoothstep,
    /// Follow a monotone cubic that the neighbouring samples shape.
    #[default]
    Cubic,
}

impl Mode {
    /// Every mode of this release.
    pub const ALL: &[Mode] = &[Mode::Hold, Mode::Linear, Mode::Smoothstep, Mode::Cubic];

    /// Its name in lower case, such as `linear`.
    pub fn name(self) -> &'static str {
        match self {
            Mode::Hold => "hold",
            Mode::Linear => "linear",
            Mode::Smoothstep => "smoothstep",
            Mode::Cubic => "cubic",
        }
    }

    /// A number to store it by, which never changes.
    pub fn code(self) -> u8 {
        match self {
            Mode::Hold => 0,
            Mode::Linear => 1,
            Mode::Smoothstep => 2,
            Mode::Cubic => 3,
        }
    }
}

/// Two consecutive samples, and their neighbours. Each is `(time, value)`, with times ascending in any unit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Segment<T> {
    /// The sample before `from`, if motion was continuous since then.
    pub before: Option<(f64, T)>,
    /// Where the segment starts.
    pub from: (f64, T),
    /// Where the segment ends.
    pub to: (f64, T),
    /// The sample after `to`, if motion stays continuous until then.
    pub after: Option<(f64, T)>,
}

impl<T: Copy> Segment<T> {
    /// The curve at `time`, or the sample itself where nothing needs filling in.
    #[inline]
    fn curve(&self, mode: Mode, time: f64) -> Result<Curve, T> {
        if time >= self.to.0 {
            Err(self.to.1)
        } else if time > self.from.0 && mode != Mode::Hold {
            let before = self.before.map(|(time, _)| self.from.0 - time);
            let after = self.after.map(|(time, _)| time - self.to.0);
            Ok(Curve::new(mode, before, self.to.0 - self.from.0, after, time - self.from.0))
        } else {
            Err(self.from.1)
        }
    }

    /// The changes into, across and out of the segment.
    #[inline]
    fn changes<D: Default>(&self, change: impl Fn(T, T) -> D) -> [D; 3] {
        [
            self.before.map_or_else(D::default, |(_, value)| change(value, self.from.1)),
            change(self.from.1, self.to.1),
            self.after.map_or_else(D::default, |(_, value)| change(self.to.1, value)),
        ]
    }
}

/// A scalar at `time`.
#[inline]
pub fn scalar(mode: Mode, segment: &Segment<f64>, time: f64) -> f64 {
    let (from, to) = (segment.from.1, segment.to.1);
    segment.curve(mode, time).map_or_else(
        |sample| sample,
        // Rounding must not carry the sum past either end.
        |curve| (from + curve.advance(segment.changes(|a, b| b - a))).max(from.min(to)).min(from.max(to)),
    )
}

/// An angle at `time`, by the shorter arc. `turn` is 360 for degrees and τ for radians.
///
/// The result continues from the earlier sample, so wrap it if you need a particular range.
#[inline]
pub fn angle(mode: Mode, segment: &Segment<f64>, turn: f64, time: f64) -> f64 {
    let arc = |a: f64, b: f64| if (b - a).abs() <= turn / 2.0 { b - a } else { libm::remainder(b - a, turn) };
    segment.curve(mode, time).map_or_else(|sample| sample, |curve| segment.from.1 + curve.advance(segment.changes(arc)))
}

/// A unit quaternion `[x, y, z, w]` at `time`, by the shorter arc.
pub fn rotation(mode: Mode, segment: &Segment<[f64; 4]>, time: f64) -> [f64; 4] {
    match segment.curve(mode, time) {
        Ok(_) if segment.from.1 == segment.to.1 => segment.from.1,
        Ok(curve) => {
            let turns = segment.changes(quaternion::turn_between);
            quaternion::turned(segment.from.1, [0, 1, 2].map(|axis| curve.advance(turns.map(|turn| turn[axis]))))
        }
        Err(sample) => sample,
    }
}
