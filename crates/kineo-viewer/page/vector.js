// Three numbers, in a right-handed space with y up.

/** @typedef {[number, number, number]} Vector */

/** @type {Vector} */
export const UP = [0, 1, 0];
/** The top of the screen, from above. A flat game's figures stand along it. @type {Vector} */
export const NORTH = [0, 0, -1];

/** `a + b × times` @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
/** @type {(a: Vector, times: number) => Vector} */
export const scale = (a, times) => [a[0] * times, a[1] * times, a[2] * times];
/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vector) => number} */
export const length = (a) => Math.sqrt(dot(a, a));
/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
/** A vector whose every component is `make` of its axis. @type {(make: (axis: number) => number) => Vector} */
export const each = (make) => [make(0), make(1), make(2)];
/** @type {(a: Vector, b: Vector) => number} */
export const distance = (a, b) => length(add(a, b, -1));
/** @type {(a: Vector, b: Vector) => Vector} */
export const midpoint = (a, b) => scale(add(a, b), 0.5);
