// All the events as a list, with a filter and a search.

import { clock, say } from "../look.js";
import { fieldsOf, involvedIn, sentenceOf, withIcon } from "./sentence.js";
import { fill, make, setPressed } from "../dom.js";

/** @typedef {import("../api.js").GameEvent} GameEvent */

/** In milliseconds. */
const TYPING_PAUSE = 150;
/** The filter's values. A kind's is its name after the prefix. */
const [MAIN, ALL, KIND_PREFIX] = ["main", "all", "kind:"];

export class EventList {
  search = make("input", { type: "search", placeholder: say("search_events"), ariaLabel: say("search_events") });
  #filter = make("select", { ariaLabel: say("event_kind") });
  #fromHere = make("input", { type: "checkbox" });
  #list = make("div", { className: "listed" });
  #end = make("div");
  #pending = new AbortController();
  #isStarted = false;
  /** @type {import("../api.js").Values} */ #query = {};

  /** @param {import("../watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    let timer = 0;
    this.search.oninput = () => {
      clearTimeout(timer);
      this.#pending.abort();
      this.element.ariaBusy = "true";
      timer = setTimeout(() => this.#restart(), TYPING_PAUSE);
    };
    this.search.onkeydown = async ({ key }) => {
      if (key === "Escape") this.search.blur();
      if (key !== "Enter" && key !== "ArrowDown") return;
      clearTimeout(timer);
      await this.#restart();
      const first = this.#list.querySelector("button");
      first?.focus();
      if (key === "Enter") first?.click();
    };
    this.#list.onkeydown = (event) => {
      const { previousSibling, nextSibling } = /** @type {HTMLElement} */ (event.target);
      const next =
        event.key === "ArrowUp" ? (previousSibling ?? this.search) : event.key === "ArrowDown" && nextSibling;
      if (!(next instanceof HTMLElement)) return;
      event.preventDefault();
      next.focus();
    };
    this.#filter.onchange = this.#fromHere.onchange = () => this.#restart();
    const fromHere = make("label", { className: "check" }, this.#fromHere, say("from_here"));
    const form = make("div", { className: "row" }, this.#filter, fromHere);
    this.element = make("section", { className: "event-list" }, this.search, form, this.#list, this.#end);
  }

  /** @param {string} words */
  setWords(words) {
    if (words === this.search.value) return;
    this.search.value = words;
    if (this.#isStarted) this.#restart();
  }

  /** Lists only one kind, or all if it already does. @param {string} kind */
  toggleKind(kind) {
    this.draw();
    this.#filter.value = this.#filter.value === KIND_PREFIX + kind ? this.#filter.options[0].value : KIND_PREFIX + kind;
    this.#restart();
  }

  draw() {
    const { counts, routine, isKnown } = this.watch.kinds;
    if (this.#isStarted || !isKnown) return;
    this.#isStarted = true;
    const kinds = [...counts].map(([kind, count]) => new Option(`${withIcon(kind)} (${count})`, KIND_PREFIX + kind));
    fill(
      this.#filter,
      routine.length > 0 && new Option(say("main_events"), MAIN),
      new Option(say("all_events"), ALL),
      ...kinds,
    );
    this.#restart();
  }

  async #restart() {
    const { watch } = this;
    const { value } = this.#filter;
    this.#pending.abort();
    this.#pending = new AbortController();
    watch.kinds.only = value.startsWith(KIND_PREFIX) ? value.slice(KIND_PREFIX.length) : undefined;
    watch.moved();
    this.#query = {
      words: this.search.value.trim(),
      kind: watch.kinds.only,
      except: value === MAIN ? JSON.stringify(watch.kinds.routine) : undefined,
      from: this.#fromHere.checked ? watch.time : undefined,
    };
    this.element.ariaBusy = "true";
    let page = await this.#ask(0);
    // What is searched for may be a routine event.
    if (!page.events.length && this.#query.except) {
      this.#query.except = undefined;
      page = await this.#ask(0);
    }
    fill(this.#list);
    this.#append(page);
    this.element.ariaBusy = "false";
  }

  /** @param {number} skip @returns {Promise<{events: GameEvent[], more: boolean}>} */
  #ask(skip) {
    return this.watch.ask("find", { ...this.#query, skip }, this.#pending.signal);
  }

  /** @param {{events: GameEvent[], more: boolean}} page */
  #append({ events, more }) {
    this.#list.append(...events.map((event) => this.#row(event)));
    const button = make("button", { className: "more" }, say("more"));
    button.onclick = async () => {
      button.disabled = true;
      const { length } = this.#list.children;
      this.#append(await this.#ask(length));
      /** @type {HTMLElement | undefined} */ (this.#list.children[length])?.focus();
    };
    const nothing = this.watch.kinds.counts.size ? say("no_such_events") : say("no_events");
    fill(this.#end, more && button, !this.#list.children.length && make("p", { className: "muted" }, nothing));
  }

  /** @param {GameEvent} event */
  #row(event) {
    const { watch } = this;
    const words = make("div", {}, sentenceOf(watch, event), fieldsOf(watch, event));
    const button = make(
      "button",
      { ariaPressed: "false" },
      make("span", { className: "muted" }, clock(event[0], 1)),
      words,
    );
    button.onclick = () => {
      for (const other of this.#list.querySelectorAll("button")) setPressed(other, other === button);
      watch.goBefore(event[0], involvedIn(event));
    };
    return button;
  }
}
