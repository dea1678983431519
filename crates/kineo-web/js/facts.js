// A replay's score and date, read as `docs/store-layout.md` specifies.

/** The year 9000, in milliseconds. */
const LATEST = 221_845_392_000_000;
const MOST_OFFSET_HOURS = 25;
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?$/;
/** A day, then perhaps a time with its offset, then perhaps a time zone's name. */
const DATE = /^(\d{4})(-?)(\d\d)\2(\d\d)(?:[T ]([\d:]+)(?:[.,](\d{1,9}))?(?:Z|([-+])([\d:]+))?)?(?:\[[\w/+-]+\])?$/i;
/** With all of its colons or none. */
const CLOCK = /^(\d\d)(?:(:?)([0-5]\d)(?:\2([0-5]\d|60))?)?$/;

/** `Number` alone would take hexadecimal and spaces too. @param {string} [text] @returns {number | undefined} */
export function readScore(text = "") {
  return DECIMAL.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** In seconds, or NaN. A leap second counts as the one before it. @param {string} text @param {number} mostHours */
function readClock(text, mostHours) {
  const [, hours, , minutes = 0, seconds = 0] = CLOCK.exec(text) ?? [];
  return Number(hours) <= mostHours ? 3600 * Number(hours) + 60 * Number(minutes) + Math.min(Number(seconds), 59) : NaN;
}

/**
 * An ISO 8601 day or time, in milliseconds since 1970. `Date.parse` would take 30 February, and guess at a time zone.
 * @param {string} [text] @returns {number | undefined}
 */
export function readDate(text = "") {
  const [, year, , month, day, clock = "00", fraction = "", sign, offset = "00"] = DATE.exec(text.trim()) ?? [];
  const midnight = new Date(`${year}-${month}-${day}T00:00Z`);
  const hasSeconds = CLOCK.exec(clock)?.[4] !== undefined;
  if (midnight.getUTCDate() !== Number(day) || (fraction && !hasSeconds)) return undefined;

  const seconds = readClock(clock, 23) - (sign === "-" ? -1 : 1) * readClock(offset, MOST_OFFSET_HOURS);
  const time = midnight.getTime() + 1000 * seconds + Number(fraction.padEnd(3, "0").slice(0, 3));
  return Number.isNaN(time) ? undefined : Math.min(Math.max(time, 0), LATEST);
}
