// An event in words.

import { Formatter, itemsOf, membersOf } from "../values.js";
import { look } from "../look.js";
import { make } from "../dom.js";

/**
 * @typedef {import("../api.js").GameEvent} GameEvent
 * @typedef {import("../watch.js").Watch} Watch
 */

/** @param {string} kind */
export function withIcon(kind, text = kind) {
  return Object.hasOwn(look.event_icons, kind) ? `${look.event_icons[kind]} ${text}` : text;
}

/** The game's wording, or else the kind and then the entities. @param {GameEvent} event @returns {import("../api.js").Phrase[]} */
function phrasesOf([, kind, ids, , , phrases]) {
  return [withIcon(kind, ""), ...(phrases ?? [kind, ...ids.flatMap((id, index) => [index ? ", " : ": ", { id }])])];
}

/** Returns who an event is about. Whoever its wording names first has acted. @param {GameEvent} event */
export function involvedIn(event) {
  const named = phrasesOf(event).flatMap((phrase) => (typeof phrase === "string" ? [] : [phrase.id]));
  return [...new Set([...named, ...event[2]])];
}

/** Entities get the names that they had at the event's time. @param {Watch} watch @param {GameEvent} event */
export function textOf({ cast }, event) {
  return phrasesOf(event)
    .map((phrase) => (typeof phrase === "string" ? phrase : cast.name(phrase.id, event[0])))
    .join("");
}

/** Like `textOf`, with each name in its colour. @param {Watch} watch @param {GameEvent} event */
export function sentenceOf({ cast }, event) {
  const parts = phrasesOf(event).map((phrase) => {
    if (typeof phrase === "string") return phrase;
    const name = make("bdi", {}, cast.name(phrase.id, event[0]));
    if (cast.hasColour(phrase.id)) name.style.color = cast.colour(phrase.id);
    return name;
  });
  return make("span", { className: "sentence" }, ...parts);
}

/** Returns the event's fields, unless it has none or the game has worded it. @param {Watch} watch @param {GameEvent} event */
export function fieldsOf({ cast, replay }, [time, , , declared, values = [], phrases]) {
  const members = typeof declared === "number" && !phrases ? membersOf(replay.event_fields[declared]) : [];
  const format = new Formatter((id) => cast.label(id, time)?.name);
  const fields = members.map((member) => {
    const text = format.member(itemsOf(member, values), member);
    return make("div", {}, make("dt", {}, member.name), make("dd", {}, text));
  });
  return fields.length > 0 && make("dl", {}, ...fields);
}
