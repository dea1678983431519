//! The little arithmetic of vectors and quaternions that poses need.

pub(super) type Vector = [f64; 3];
/// As `[x, y, z, w]`.
pub(super) type Quaternion = [f64; 4];

const W: usize = 3;
pub(super) const NO_TURN: Quaternion = [0.0, 0.0, 0.0, 1.0];

pub(super) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(super) fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn axis_of([x, y, z, _]: Quaternion) -> Vector {
    [x, y, z]
}

pub(super) fn multiply(a: Quaternion, b: Quaternion) -> Quaternion {
    let crossed = cross(axis_of(a), axis_of(b));
    let [x, y, z] = std::array::from_fn(|axis| a[W] * b[axis] + b[W] * a[axis] + crossed[axis]);
    [x, y, z, a[W] * b[W] - dot(axis_of(a), axis_of(b))]
}

pub(super) fn rotate(rotation: Quaternion, vector: Vector) -> Vector {
    let once = cross(axis_of(rotation), vector).map(|part| 2.0 * part);
    let twice = cross(axis_of(rotation), once);
    std::array::from_fn(|axis| vector[axis] + rotation[W] * once[axis] + twice[axis])
}

pub(super) fn turn_about(axis: Vector, radians: f64) -> Quaternion {
    let (sine, cosine) = libm::sincos(radians / 2.0);
    let [x, y, z] = axis.map(|part| part * sine);
    [x, y, z, cosine]
}
