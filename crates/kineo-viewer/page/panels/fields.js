// A table of fields: those of an entity, or of a global track.

import { Formatter, LONGEST_LINE_LIST, itemsOf, membersOf } from "../values.js";
import { make, setText } from "../dom.js";
import { say } from "../look.js";

/**
 * @typedef {import("../api.js").Declaration} Declaration
 * @typedef {import("../api.js").Field} Field
 * @typedef {import("../values.js").Member} Member
 * @typedef {import("../watch.js").Watch} Watch
 */

/** A short list of one of these fits on a line. */
const NARROW_KINDS = ["bool", "int", "float", "angle"];

/**
 * Returns a colour for CSS. A file does not say what scale its colours have, so only those from 0 to 1 get one.
 * @param {import("../api.js").Value} value @param {Declaration} field
 */
function cssColour(value, { tolerance }) {
  if (!Array.isArray(value) || value.some((part) => part < -tolerance || part > 1 + tolerance)) return "";
  const [red, green, blue, alpha] = value.map((part) => `${(100 * part).toFixed(1)}%`);
  return `rgb(${red} ${green} ${blue} / ${alpha})`;
}

/** Lets a long path wrap after its dots. @param {string} name */
function breakable(name) {
  return make("span", {}, ...name.split(/(?<=\.)/).flatMap((step) => [step, make("wbr")]));
}

/** One value, or a list that fits on a line. */
class LineRow {
  #swatch = make("span", { className: "swatch", hidden: true });
  #value = make("span");
  #local = make("small");
  #origin = make("span");

  /** @param {Watch} watch @param {Member} member */
  constructor(watch, member) {
    this.member = member;
    this.format = new Formatter((id) => watch.cast.label(id, watch.time)?.name);
    const [{ tolerance }] = member.elements;
    const bound = make("small", {}, tolerance ? `±${tolerance}` : say("exact"));
    this.element = make(
      "tr",
      {},
      make("th", { scope: "row" }, breakable(member.name), bound),
      make("td", {}, make("div", { className: "value" }, this.#swatch, this.#value), this.#local),
      make("td", {}, this.#origin),
    );
  }

  /** @param {Field[]} shown One for each element. */
  draw(shown) {
    const { format, member } = this;
    const [field] = member.elements;
    const [[value, origin, local]] = shown;
    const values = shown.map(([value]) => value);
    setText(this.#value, format.member(values, member));
    this.#origin.className = `badge ${origin}`;
    setText(this.#origin, say(origin));

    const blanks = local && { parent: format.entity(local.parent), value: format.value(local.value, field) };
    setText(this.#local, blanks ? say("local", blanks) : "");

    if (field.kind === "colour") {
      const colour = cssColour(value, field);
      this.#swatch.hidden = !colour;
      this.#swatch.style.backgroundColor = colour;
    }
  }
}

/** A list that opens to show a row for each element. */
class FoldedRow {
  #fold;
  #table;

  /** @param {Watch} watch @param {Member} member */
  constructor(watch, member) {
    this.member = member;
    const elements = member.elements.map(({ kind, tolerance }, index) => ({ name: String(index), kind, tolerance }));
    this.#table = new FieldTable(watch, elements);
    const count = make("span", { className: "muted" }, say("list", { count: elements.length }));
    const summary = make("summary", {}, `${member.name} `, count);
    this.#fold = make("details", { ontoggle: () => watch.changed() }, summary, this.#table.element);
    this.element = make("tr", {}, make("td", { colSpan: 3 }, this.#fold));
  }

  /** @param {Field[]} shown One for each element. */
  draw(shown) {
    if (this.#fold.open) this.#table.draw(shown);
  }
}

/** @param {Member} member */
function fitsOnLine({ elements }) {
  const [{ list, kind }] = elements;
  return !list || (list.count <= LONGEST_LINE_LIST && NARROW_KINDS.includes(kind));
}

export class FieldTable {
  element = make("table", { className: "fields" }, make("colgroup", {}, make("col"), make("col"), make("col")));
  /** @type {(LineRow | FoldedRow)[]} */ #rows = [];

  /** @param {Watch} watch @param {Declaration[]} fields */
  constructor(watch, fields) {
    for (const member of membersOf(fields)) {
      const row = fitsOnLine(member) ? new LineRow(watch, member) : new FoldedRow(watch, member);
      this.#rows.push(row);
      this.element.append(row.element);
    }
  }

  /** @param {Field[]} shown In the order of the fields. */
  draw(shown) {
    for (const row of this.#rows) row.draw(itemsOf(row.member, shown));
  }
}
