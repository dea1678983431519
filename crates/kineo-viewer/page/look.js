// The strings, colours and icons that the config chooses.

import { fill, make } from "./dom.js";

export const look = {
  /** @type {string | null} */ language: null,
  /** @type {Record<string, Record<string, string>>} */ strings: {},
  /** @type {Record<string, string>} */ colours: {},
  /** @type {string[]} */ ghosts: [],
  /** @type {Record<string, string>} */ icons: {},
  /** @type {Record<string, string>} */ event_icons: {},
  /** @type {number | null} */ ghost_size: null,
  /** @type {Record<string, string>} */ team_colours: {},
  field_of_view: 90,
  trail_seconds: 3,
};

/** @type {Record<string, string>} */
const SHAPES = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  reverse: "M12 6v12l-9-6zM21 6v12l-9-6z",
  previous_frame: "M14 6v12l-9-6zM16 6h3v12h-3z",
  next_frame: "M10 6v12l9-6zM5 6h3v12H5z",
  previous_event: "M19 6v12l-9-6zM6 9l3 3-3 3-3-3z",
  next_event: "M5 6v12l9-6zM18 9l3 3-3 3-3-3z",
  clip: "M3 4h6v2H5v12h4v2H3zM21 4h-6v2h4v12h-4v2h6zM8 11h8v2H8z",
  link: "M7 7h4v2H7a3 3 0 000 6h4v2H7A5 5 0 017 7zM17 7h-4v2h4a3 3 0 010 6h-4v2h4a5 5 0 000-10zM8 11h8v2H8z",
  browse: "M3 5h18v2H3zM3 11h18v2H3zM3 17h18v2H3z",
  zoom_in: "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",
  zoom_out: "M5 11h14v2H5z",
  close: "M6 4.6l6 6 6-6L19.4 6l-6 6 6 6-1.4 1.4-6-6-6 6L4.6 18l6-6-6-6z",
};

let language = "en";

/** @param {typeof look} chosen */
export function adopt(chosen) {
  Object.assign(look, chosen);
  const spoken = navigator.languages.map((tag) => tag.split("-")[0]).find((code) => Object.hasOwn(look.strings, code));
  document.documentElement.lang = language = look.language ?? spoken ?? "en";
  const { style } = document.documentElement;
  Object.entries(look.colours).forEach(([name, colour]) => style.setProperty(`--${name}`, colour));
  style.colorScheme = parseInt(look.colours.background.slice(3, 5), 16) < 128 ? "dark" : "light";
}

/** @param {string} key @param {Record<string, string | number>} [blanks] */
export function say(key, blanks = {}) {
  return (look.strings[language]?.[key] ?? key).replace(/\{(\w+)\}/g, (whole, name) => String(blanks[name] ?? whole));
}

/** @param {string} name */
export function icon(name) {
  if (look.icons[name]) return make("span", { className: "icon", ariaHidden: "true" }, look.icons[name]);
  const [picture, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  path.setAttribute("d", SHAPES[name]);
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.append(path);
  return picture;
}

/** Gives a button the icon and the string of this name. @param {HTMLButtonElement} button @param {string} name */
export function dress(button, name) {
  if (button.name === name) return button;
  return fill(Object.assign(button, { name, title: say(name), ariaLabel: say(name) }), icon(name));
}

/** @param {string} name @param {() => void} onclick */
export function iconButton(name, onclick) {
  return dress(make("button", { className: "square", onclick }), name);
}

/** A time on the game's clock, such as 1:02.50. @param {number} micros @param {number} [decimals] */
export function clock(micros, decimals = 2) {
  const parts = Math.floor(Math.abs(micros) / 10 ** (6 - decimals));
  const seconds = Math.floor(parts / 10 ** decimals);
  const pad = (/** @type {number} */ number, digits = 2) => String(number).padStart(digits, "0");
  const minutes = Math.floor(seconds / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes % 60)}`;
  const fraction = decimals ? `.${pad(parts % 10 ** decimals, decimals)}` : "";
  return `${micros < 0 ? "−" : ""}${start}:${pad(seconds % 60)}${fraction}`;
}

/** A measurement, to three figures. @param {number} value */
export function brief(value) {
  return Math.abs(value) >= 100 ? value.toFixed(0) : String(Number(value.toPrecision(3)));
}

const DAY = 86_400_000;

/** A day without a time is stored as its start in UTC, and is that day everywhere. @param {number} millis */
const isWholeDay = (millis) => millis % DAY === 0;

/** @param {number} millis */
export function date(millis) {
  const locale = navigator.languages.find((tag) => tag.startsWith(language) && /^[a-z]+-[A-Z]+$/.test(tag));
  /** @type {Intl.DateTimeFormatOptions} */
  const clock = isWholeDay(millis) ? { timeZone: "UTC" } : { timeStyle: "short" };
  return new Date(millis).toLocaleString(locale ?? language, { dateStyle: "medium", ...clock });
}

/** The day that `date` shows, such as 2026-03-01. @param {number} millis */
export function day(millis) {
  const offset = isWholeDay(millis) ? 0 : 60_000 * new Date(millis).getTimezoneOffset();
  return new Date(millis - offset).toISOString().slice(0, 10);
}
