// The panel beside the scene, and its tabs. The tab that is open also chooses the timeline's rows.

import { Compare } from "./compare.js";
import { Display } from "./display.js";
import { EventList } from "../events/list.js";
import { Evidence } from "./evidence.js";
import { Inspector } from "./inspector.js";
import { ReportCard } from "../store/report.js";
import { Warnings } from "./warnings.js";
import { eventRows } from "../events/rows.js";
import { make } from "../dom.js";
import { say } from "../look.js";

/**
 * @typedef {import("../api.js").Frame} Frame
 * @typedef {import("../picture/ghosts.js").Placed} Placed
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {(frame: Frame, placed: Placed[]) => void} draw
 * @property {() => import("../timeline/strip.js").Row[]} [rows]
 * @property {number} [revision] Counts the changes to its rows.
 * @property {() => void} [leave]
 */

export class Side {
  tab = "";
  /** @type {Map<string, Panel>} */ #panels = new Map();
  #buttons;
  #warnings;

  /** @param {import("../watch.js").Watch} watch @param {import("../api.js").Session} session */
  constructor(watch, session) {
    this.watch = watch;
    const { runs } = watch.replay;
    this.events = new EventList(watch);
    this.compare = runs.length > 1 ? new Compare(watch) : undefined;
    if (this.compare) this.#panels.set("compare", this.compare);
    this.#panels.set("entities", new Inspector(watch));
    this.#panels.set("events", this.events);
    this.#panels.set("evidence", new Evidence(watch));
    this.#panels.set("display", new Display(watch));

    this.#warnings = new Warnings(watch);
    this.#buttons = [...this.#panels.keys()].map((name) =>
      make("button", { name, role: "tab", onclick: () => this.show(name) }, say(`panel_${name}`)),
    );
    const [{ entry }] = runs;
    const card = entry?.report && new ReportCard(entry, session.may.settle, watch.signal).element;
    const tabs = make("div", { className: "tabs", role: "tablist" }, ...this.#buttons);
    const panels = [...this.#panels.values()].map(({ element }) => Object.assign(element, { role: "tabpanel" }));
    this.element = make("aside", {}, this.#warnings.element, card, tabs, ...panels);
  }

  get isOnFirstTab() {
    return this.tab === this.#buttons[0].name;
  }

  get #panel() {
    return this.#panels.get(this.tab);
  }

  /** Opens a tab, or else the first. @param {string | null} name */
  open(name) {
    const tab = name !== null && this.#panels.has(name) ? name : this.#buttons[0].name;
    if (tab !== this.tab) this.#panel?.leave?.();
    this.tab = tab;
    for (const button of this.#buttons) button.ariaSelected = String(button.name === tab);
    for (const [own, { element }] of this.#panels) element.hidden = own !== tab;
  }

  /** The same, when the visitor asks for it. @param {string} name */
  show(name) {
    this.open(name);
    this.watch.moved();
  }

  /** This changes whenever the rows do. */
  rowState() {
    const { kinds } = this.watch;
    return [this.tab, this.#panel?.revision, kinds.isKnown, kinds.only].join();
  }

  rows() {
    return [...(this.#panel?.rows?.() ?? []), ...eventRows(this.watch)];
  }

  /** @param {Frame} frame @param {Placed[]} placed */
  draw(frame, placed) {
    this.#warnings.draw();
    this.compare?.load();
    this.#panel?.draw(frame, placed);
  }
}
