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
