//! Poses in an engine's axes, whatever those of the replay are.

use super::algebra::{Quaternion, Vector, cross, dot, multiply, rotate, turn_about};
use super::pose::Layout;
use super::{Entity, Player};
use crate::{Axes, Axis, Error, Handedness, Kind, Result, Role, Sample, Schema, Track};

/// Where an entity is in the world, as [`Player::poses`] gives it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// In the replay's units.
    pub position: [f64; 3],
    /// A unit quaternion, `[x, y, z, w]`. It is `None` if the track has neither a rotation nor a yaw, or it is unknown.
    pub rotation: Option<[f64; 4]>,
    /// Along the model's own axes. It is `None` if the track has no scale, or it is unknown.
    pub scale: Option<[f64; 3]>,
}

impl Player {
    /// Returns the pose in the world of each entity of a track, turned into an engine's axes. Use it to show a replay that
    /// another engine or a table made.
    ///
    /// The scene stands as it does in the viewer, so a 2D replay lies on the ground. A pitch is left out, since it moves
    /// only the head. An entity whose position is unknown is left out too.
    ///
    /// ```
    /// use kineo::{Axes, Axis, Handedness};
    ///
    /// let config = "up = 'z'\ntracks.bots.fields.position.kind = 'vec3'".parse()?;
    /// let mut recorder = kineo::Recorder::new(Vec::new(), &config)?;
    /// recorder.tick(0.0)?;
    /// recorder.record_values("bots", [(7, [kineo::Value::Vec3([1.0, 2.0, 30.0])])])?;
    ///
    /// let mut player = kineo::Player::new(kineo::Replay::from_bytes(recorder.finish()?)?);
    /// let y_up = Axes { up: Axis::Y, forward: Axis::Z, handedness: Handedness::Right };
    /// assert_eq!(player.poses("bots", y_up)?[0].value.position, [1.0, 30.0, -2.0]);
    /// # Ok::<(), kineo::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`frame`](Self::frame), and [`Error::Usage`] if the track has no position.
    pub fn poses(&mut self, track: &str, axes: Axes) -> Result<Vec<Entity<Pose>>> {
        let frame = self.frame(track)?;
        let frame = self.in_world(frame)?;
        let converter = Converter::new(self.replay.schema(), frame.track(), axes);
        if converter.layout.fields.position.is_none() {
            return Err(Error::Usage(format!("track `{track}` has no position; give it a `vec2` or `vec3` field")));
        }

        let mut poses = Vec::new();
        for sample in frame.samples() {
            if let Some(value) = converter.pose(sample) {
                poses.push(Entity { id: sample.id(), value, origin: sample.origin() });
            }
        }
        Ok(poses)
    }
}

/// The directions of a map, in a game's own coordinates.
#[derive(Clone, Copy)]
struct Compass {
    east: Vector,
    up: Vector,
    south: Vector,
    is_mirrored: bool,
}

impl Compass {
    fn new(up: Axis, is_mirrored: bool) -> Self {
        let east = if matches!(up, Axis::X | Axis::NegativeX) { Axis::Y } else { Axis::X }.vector();
        let up = up.vector();
        let south = if is_mirrored { cross(up, east) } else { cross(east, up) };
        Compass { east, up, south, is_mirrored }
    }

    /// Returns the axis that entities face along. Where y is up they face north by default, and otherwise east.
    fn forward(self, declared: Option<Axis>) -> Vector {
        let is_y_up = dot(self.up, Axis::Y.vector()) != 0.0;
        let default = if is_y_up { self.south.map(|part| -part) } else { self.east };
        declared.map(Axis::vector).filter(|&forward| dot(forward, self.up) == 0.0).unwrap_or(default)
    }

    /// Returns the same vector in the coordinates of another game.
    fn carry(self, vector: Vector, to: Compass) -> Vector {
        let (east, up, south) = (dot(vector, self.east), dot(vector, self.up), dot(vector, self.south));
        std::array::from_fn(|axis| east * to.east[axis] + up * to.up[axis] + south * to.south[axis])
    }
}

/// Returns whether every position in a replay has two numbers.
fn is_flat(schema: &Schema) -> bool {
    let kind_of_position = |track: &Track| Some(track.fields()[track.field_with_role(Role::Position)?].kind);
    schema.tracks().iter().filter_map(kind_of_position).all(|kind| kind == Kind::Vec2)
}

struct Converter<'a> {
    track: &'a Track,
    layout: Layout<'a>,
    from: Compass,
    to: Compass,
    /// Turns the engine's model to face as an unrotated entity of the replay does.
    model_turn: Quaternion,
}

impl<'a> Converter<'a> {
    fn new(schema: &Schema, track: &'a Track, axes: Axes) -> Self {
        // In a flat replay, an `up` along y says only whether y runs up the screen or down.
        let is_on_screen = is_flat(schema) && !matches!(schema.up, Axis::Z | Axis::NegativeZ);
        let (up, is_mirrored) = match is_on_screen {
            true => (Axis::Z, schema.up == Axis::NegativeY),
            false => (schema.up, schema.handedness == Handedness::Left),
        };
        let from = Compass::new(up, is_mirrored);
        let to = Compass::new(axes.up, axes.handedness == Handedness::Left);

        let model_forward = to.forward(Some(axes.forward));
        let recorded_forward = from.carry(from.forward(track.forward.or(schema.forward)), to);
        let sine = dot(cross(model_forward, recorded_forward), to.up);
        let cosine = dot(model_forward, recorded_forward);
        let model_turn = turn_about(to.up, libm::atan2(sine, cosine));
        Converter { track, layout: Layout::new(track, up), from, to, model_turn }
    }

    fn pose(&self, sample: Sample<'_>) -> Option<Pose> {
        let fields = self.layout.fields;
        let position = self.layout.vector(sample.value(fields.position?), 0.0)?;
        let turn = fields.turn.and_then(|field| self.layout.rotation(&self.track.fields()[field], sample.value(field)));
        let scale = fields.scale.and_then(|field| self.layout.vector(sample.value(field), 1.0));
        Some(Pose {
            position: self.from.carry(position, self.to),
            rotation: turn.map(|turn| self.rotation(turn)),
            scale: scale.map(|scale| self.scale(scale)),
        })
    }

    fn rotation(&self, [x, y, z, w]: Quaternion) -> Quaternion {
        // A turn goes the other way in a mirror.
        let sign = if self.from.is_mirrored == self.to.is_mirrored { 1.0 } else { -1.0 };
        let [x, y, z] = self.from.carry([x, y, z], self.to).map(|part| sign * part);
        multiply([x, y, z, w], self.model_turn)
    }

    fn scale(&self, scale: Vector) -> Vector {
        [Axis::X, Axis::Y, Axis::Z].map(|model_axis| {
            let recorded_axis = self.to.carry(rotate(self.model_turn, model_axis.vector()), self.from);
            dot(recorded_axis.map(|part| part.abs().round()), scale)
        })
    }
}
