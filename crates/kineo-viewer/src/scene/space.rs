//! From a game's axes and angles to the viewer's.

use std::f64::consts::TAU;

use glam::{DMat3, DQuat, DVec3};
use kineo::{Kind, Replay, Sample, Track, Value};

use super::choices::{Choices, Direction, Hand};
use super::figure::Figure;
use super::parts::{Part, Parts};

/// Further out, sums and squares would overflow.
pub(crate) const FARTHEST: f64 = 1e15;
const DEGREES_IN_TURN: f64 = 360.0;
/// A rig's eyes are taken to be this far up to its highest joint.
const EYES_OF_RIG: f64 = 0.95;

#[derive(Clone)]
pub(crate) struct Space {
    pub(crate) to_view: DMat3,
    /// Whether every position has two axes. Such a game is laid on the ground, to be seen from above.
    pub(crate) flat: bool,
    /// The axes in force, as a config would give them.
    pub(crate) axes: Axes,
    up: DVec3,
    /// 1 or -1.
    pitch_sign: f64,
    pub(crate) tracks: Vec<Reading>,
    /// The finest tolerance of any position, which hints at the game's unit.
    pub(crate) tolerance: Option<f64>,
}

#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Axes {
    up: Direction,
    forward: Option<Direction>,
    handedness: Hand,
    invert_pitch: bool,
}

/// How to read one track.
#[derive(Clone)]
pub(crate) struct Reading {
    pub(crate) parts: Parts,
    pub(crate) figure: Option<Figure>,
    /// Whether yaw and pitch are where a player looks, which says more than the rotation of the body.
    aims_by_yaw: bool,
    /// The axis that an unrotated entity faces along.
    pub(crate) forward: DVec3,
    /// Whether nobody has said which that is.
    pub(crate) is_forward_assumed: bool,
    /// The radians in a unit of its rotation, its yaw and its pitch.
    units: [f64; 3],
    /// The largest error in where it faces, in degrees.
    pub(crate) aim_tolerance: f64,
    /// From an entity's position up to its eyes.
    pub(crate) eye_height: f64,
    /// From its rig's lowest joint to its highest, or 0.
    pub(crate) height: f64,
    /// The highest joint of its rig at rest.
    pub(crate) head: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub(crate) position: DVec3,
    /// Which way it faces, and which way its top is.
    pub(crate) facing: Option<[DVec3; 2]>,
    pub(crate) health: Option<f64>,
}

impl Reading {
    fn new(track: &Track, parts: Parts, up: DVec3, forward: DVec3, eye_height: Option<f64>) -> Self {
        let angles = [Part::Rotation, Part::Yaw, Part::Pitch].map(|part| Some(&track.fields()[parts.field(part)?]));
        let units = angles.map(|field| {
            let range = field.and_then(kineo::Field::range);
            TAU / range.map_or(DEGREES_IN_TURN, |range| range.end - range.start)
        });
        let tolerances = angles.iter().zip(units).filter_map(|(field, unit)| Some((*field)?.tolerance() * unit));

        let figure = Figure::of(track);
        let heights: Vec<_> = figure.iter().flat_map(Figure::joints_at_rest).map(|joint| joint.dot(up)).collect();
        let top = heights.iter().copied().fold(0.0, f64::max);
        let bottom = heights.iter().copied().fold(0.0, f64::min);
        Reading {
            aim_tolerance: tolerances.fold(0.0, f64::max).to_degrees(),
            eye_height: eye_height.unwrap_or(EYES_OF_RIG * top),
            height: top - bottom,
            head: heights.iter().position(|&height| height == top),
            aims_by_yaw: parts.prefer_yaw(track),
            parts,
            figure,
            forward,
            is_forward_assumed: false,
            units,
        }
    }

    /// Returns the field that says where its entities look.
    pub(crate) fn aim_field(&self) -> Option<usize> {
        self.parts.field(if self.aims_by_yaw { Part::Yaw } else { Part::Rotation })
    }

    /// A pitch beside both a rotation and a yaw belongs to the yaw.
    pub(crate) fn uses_pitch(&self) -> bool {
        self.parts.field(Part::Pitch).is_some() && (self.aims_by_yaw || self.parts.field(Part::Yaw).is_none())
    }

    /// How the page draws its entities.
    pub(crate) fn shape(&self) -> &'static str {
        let has = |part| self.parts.field(part).is_some();
        if self.figure.is_some() {
            "rig"
        } else if !has(Part::Position) {
            "none"
        } else if has(Part::Rotation) && !self.aims_by_yaw {
            "dart"
        } else if has(Part::Yaw) || has(Part::FacingRight) {
            "figure"
        } else {
            "dot"
        }
    }
}

impl Space {
    pub(crate) fn new(replay: &Replay, config: &Choices, visitor: &Choices) -> Self {
        let (schema, metadata) = (replay.schema(), replay.metadata());
        let axes = Axes {
            up: visitor.up.or(config.up).unwrap_or(schema.up().into()),
            forward: visitor.forward.or(config.forward).or(schema.forward().map(Into::into)),
            handedness: visitor.handedness.or(config.handedness).unwrap_or(schema.handedness().into()),
            invert_pitch: visitor.invert_pitch.or(config.invert_pitch).unwrap_or(false),
        };
        let recorded_eyes = metadata.get("eye_height").and_then(|text| text.parse().ok());
        let eye_height = visitor.eye_height.or(config.eye_height).or(recorded_eyes).filter(|it| it.abs() < FARTHEST);

        let tracks = schema.tracks();
        let parts: Vec<_> = tracks.iter().map(|track| Parts::new(track, visitor.roles.get(track.name()))).collect();
        let position_of = |(track, parts): (&Track, &Parts)| {
            let field = &track.fields()[parts.field(Part::Position)?];
            Some((field.kind(), field.tolerance()))
        };
        let positions: Vec<_> = tracks.iter().zip(&parts).filter_map(position_of).collect();
        let flat = !positions.is_empty() && positions.iter().all(|&(kind, _)| kind == Kind::Vec2);

        let (given, left) = (axes.up.vector(), axes.handedness == Hand::Left);
        // A flat game turns about z, and its `up` says only whether y runs up the screen or down.
        let (up, mirrored) = if flat && given.z == 0.0 { (DVec3::Z, given.y < 0.0) } else { (given, left) };
        let east = if up.x == 0.0 { DVec3::X } else { DVec3::Y };
        let south = east.cross(up) * if mirrored { -1.0 } else { 1.0 };
        let read = |(track, parts): (&Track, Parts)| {
            let declared = visitor.forward.or(track.forward().map(Into::into)).or(axes.forward).map(Direction::vector);
            let usual = if up.y == 0.0 { east } else { -south };
            let forward = declared.filter(|forward| forward.dot(up) == 0.0);
            let is_claimed = metadata.get("claimed_by_client").is_some() && parts.field(Part::Yaw).is_some();
            let mut reading = Reading::new(track, parts, up, forward.unwrap_or(usual), eye_height);
            reading.is_forward_assumed = forward.is_none();
            reading.aims_by_yaw |= is_claimed;
            reading
        };
        // Engines pitch about the third axis as they turn about any other, except for Unreal.
        let reversed = (left && up.z != 0.0) != axes.invert_pitch;
        Space {
            to_view: DMat3::from_cols(east, up, south).transpose(),
            flat,
            axes,
            up,
            pitch_sign: if reversed { -1.0 } else { 1.0 },
            tracks: tracks.iter().zip(parts).map(read).collect(),
            tolerance: positions.iter().map(|&(_, tolerance)| tolerance).filter(|&it| it > 0.0).reduce(f64::min),
        }
    }

    /// The way from an entity's feet to its head. In a flat game, that is up the screen.
    pub(crate) fn above(&self) -> DVec3 {
        if self.flat { DVec3::NEG_Z } else { DVec3::Y }
    }

    /// Two numbers lie on the ground.
    pub(crate) fn point(&self, numbers: &[f64]) -> Option<DVec3> {
        let point = match *numbers {
            [x, y, z] => DVec3::new(x, y, z),
            [x, y] if self.up.z != 0.0 => DVec3::new(x, y, 0.0),
            [x, z] if self.up.y != 0.0 => DVec3::new(x, 0.0, z),
            [y, z] => DVec3::new(0.0, y, z),
            _ => return None,
        };
        (point.is_finite() && point.abs().max_element() < FARTHEST).then(|| self.to_view * point)
    }

    /// The sample must be in the world: either it has no parent, or a player has composed it with its parent.
    pub(crate) fn pose(&self, track: usize, sample: Sample<'_>) -> Option<Pose> {
        let reading = &self.tracks[track];
        let position = match reading.parts.field(Part::Position) {
            // A rig can be posed with no place to stand.
            None => reading.figure.as_ref().map(|_| DVec3::ZERO)?,
            Some(_) => self.point(reading.parts.value(Part::Position, sample)?.numbers())?,
        };
        let turned = |attitude: DQuat| [reading.forward, self.up].map(|axis| self.to_view * (attitude * axis));
        let sideways = || {
            let is_right =
                matches!(reading.parts.value(Part::FacingRight, sample)?, Value::Bool(true) | Value::Int(1..));
            Some([if is_right { DVec3::X } else { DVec3::NEG_X }, DVec3::Y])
        };
        let facing = self.aim(reading, sample).map(turned).or_else(sideways);
        Some(Pose { position, facing, health: reading.parts.number(Part::Health, sample) })
    }

    /// How an entity's eyes are turned.
    fn aim(&self, reading: &Reading, sample: Sample<'_>) -> Option<DQuat> {
        let [_, yaw_unit, pitch_unit] = reading.units;
        let turn =
            |axis, part, unit: f64| Some(DQuat::from_axis_angle(axis, reading.parts.number(part, sample)? * unit));
        let yaw = turn(self.up, Part::Yaw, yaw_unit).filter(|_| reading.aims_by_yaw);
        let pitch_axis = self.up.cross(reading.forward).abs() * self.pitch_sign;
        let pitch = turn(pitch_axis, Part::Pitch, pitch_unit).filter(|_| reading.uses_pitch());
        Some(yaw.or_else(|| self.body(reading, sample))? * pitch.unwrap_or_default())
    }

    /// How an entity's body is turned, which its pitch does not change.
    fn body(&self, reading: &Reading, sample: Sample<'_>) -> Option<DQuat> {
        let [rotation_unit, yaw_unit, _] = reading.units;
        let turn = |part, unit: f64| Some(DQuat::from_axis_angle(self.up, reading.parts.number(part, sample)? * unit));
        match reading.parts.value(Part::Rotation, sample) {
            Some(Value::Rotation(numbers)) => Some(DQuat::from_array(numbers)),
            _ => turn(Part::Rotation, rotation_unit).or_else(|| turn(Part::Yaw, yaw_unit)),
        }
    }

    /// Returns the joints of an entity's rig, as offsets from its position.
    pub(crate) fn joints(&self, track: usize, sample: Sample<'_>) -> Option<Vec<DVec3>> {
        let reading = &self.tracks[track];
        let joints = reading.figure.as_ref()?.joints(sample);
        let body = self.body(reading, sample).unwrap_or_default();
        let placed: Vec<_> = joints.into_iter().map(|joint| self.to_view * (body * joint)).collect();
        placed.iter().all(|joint| joint.length() < FARTHEST).then_some(placed)
    }

    /// Drops the digits that nobody could see, which are most of a response.
    pub(crate) fn rounded(&self, point: DVec3) -> [f64; 3] {
        let scale = self.tolerance.map(|tolerance| 10_f64.powf((2.0 - tolerance.log10()).clamp(0.0, 100.0).floor()));
        scale.map_or(point, |scale| (point * scale).round() / scale).to_array()
    }
}
