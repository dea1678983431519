//! Quaternions to and from the turns between them. A turn is an axis in world space, as long as half its angle.

type Quaternion = [f64; 4];

fn multiply([ax, ay, az, aw]: Quaternion, [bx, by, bz, bw]: Quaternion) -> Quaternion {
    [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]
}

fn length([x, y, z]: [f64; 3]) -> f64 {
    libm::sqrt(x * x + y * y + z * z)
}

/// The shorter turn that takes `from` to `to`.
pub(crate) fn turn_between([x, y, z, w]: Quaternion, to: Quaternion) -> [f64; 3] {
    let [x, y, z, w] = multiply(to, [-x, -y, -z, w]);
    let sine = length([x, y, z]);
    if sine == 0.0 {
        return [0.0; 3];
    }
    // Both ways round a half turn are equally short. The choice must not depend on either quaternion's sign.
    let side = [w, x, y, z].into_iter().find(|part| *part != 0.0).unwrap_or(1.0);
    let scale = (libm::atan2(sine, w.abs()) / sine).copysign(side);
    [x * scale, y * scale, z * scale]
}

pub(crate) fn turned(q: Quaternion, turn: [f64; 3]) -> Quaternion {
    let half_angle = length(turn);
    if half_angle == 0.0 {
        return q;
    }
    let (sine, cosine) = libm::sincos(half_angle);
    let [x, y, z] = turn.map(|part| part * sine / half_angle);
    multiply([x, y, z, cosine], q)
}
