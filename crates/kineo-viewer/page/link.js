// What the address holds: which replays, how they are read, and what is being looked at.

/** The keys that decide what the server sends. A change to one opens the replay again. */
const SOURCE_KEYS = ["id", "with", "offsets", "display"];
const SECOND = 1e6;

/**
 * @typedef {Partial<import("./api.js").Axes> & {eye_height?: number, roles?: Record<string, Record<string, string>>}} Display
 */

export const currentLink = () => new URLSearchParams(location.hash.slice(1));

/** Returns the part of a link that names its replays. @param {URLSearchParams} link */
export function sourceOf(link) {
  return new URLSearchParams([...link].filter(([key, value]) => SOURCE_KEYS.includes(key) && value));
}

/** What every request about those replays carries. @param {URLSearchParams} link */
export function queryOf(link) {
  const rivals = link.getAll("with");
  const offsets = numbersIn(link, "offsets")?.map(toMicros);
  return {
    id: link.get("id"),
    with: rivals.length ? JSON.stringify(rivals) : undefined,
    offsets: offsets && JSON.stringify(offsets),
    display: link.get("display"),
  };
}

/** Returns a list of numbers, unless it is missing or malformed. @param {URLSearchParams} link @param {string} key */
export function numbersIn(link, key) {
  const text = link.get(key);
  const numbers = text ? text.split(",").map(Number) : undefined;
  return numbers?.every(Number.isFinite) ? numbers : undefined;
}

/** Returns an id as the server writes it, or null. @param {string | null | undefined} text */
export function parseId(text) {
  const [, own, run = ""] = /^(\d{1,20})(@[1-9])?$/.exec(text ?? "") ?? [];
  return own && BigInt(own) < 2n ** 64n ? `${BigInt(own)}${run}` : null;
}

/** @param {number} seconds */
export const toMicros = (seconds) => Math.round(SECOND * seconds);
/** @param {number} micros */
export const toSeconds = (micros) => Math.round(micros) / SECOND;
