// Errors that carry a `code`, as those from the WebAssembly do.

/**
 * @template {Error} Failure
 * @param {import("./types.js").ErrorCode} code
 * @param {Failure} error
 * @returns {Failure}
 */
export function coded(code, error) {
  return Object.assign(error, { code });
}

/** An argument is of the wrong type. @param {string} message @returns {TypeError} */
export function wrongType(message) {
  return coded("usage", new TypeError(message));
}

/** A call cannot be made as it was, or not now. @param {string} message @returns {Error} */
export function misuse(message) {
  return coded("usage", new Error(message));
}

/** @param {string} track @returns {Error} */
export function notGlobal(track) {
  return misuse(`track \`${track}\` has entities; only a track with \`global = true\` has one value`);
}

/** A value does not suit its field. Whoever catches this knows the place, and throws `placed`. */
export class Mismatch extends Error {}

/**
 * Says where a value was refused.
 * @param {string} place The track and entity, or the event.
 * @param {string} field
 * @param {unknown} cause
 * @param {string} [advice]
 * @returns {TypeError}
 */
export function placed(place, field, cause, advice) {
  const message = `${place}: field \`${field}\`: ${/** @type {Error} */ (cause)?.message ?? cause}`;
  return coded("value", new TypeError(advice ? `${message}; ${advice}` : message, { cause }));
}
