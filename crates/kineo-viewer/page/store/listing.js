// The results of one search, as a table that grows a page at a time.

import { Refusal, ask, encode, raise } from "../api.js";
import { clock, date, day, say } from "../look.js";
import { fill, make } from "../dom.js";
import { nameIn, originBadge, settledAt, statusBadge } from "./report.js";

/**
 * @typedef {import("../api.js").Entry} Entry
 * @typedef {Record<string, (entry: Entry) => import("../dom.js").Child>} Columns The first is the link.
 */

const MOST_NAMES = 6;
/** As the server allows. */
const MOST_COMPARED = 8;

/** @type {Columns} */
const COMMON = {
  map: (entry) => entry.map,
  length: (entry) => clock(1e6 * entry.seconds, 0),
};
/** @type {Columns} */
const ROUNDS = {
  date: (entry) => date(entry.date),
  players: ({ participants }) => {
    const names = participants.slice(0, MOST_NAMES).map(({ name, account }) => name ?? account);
    return names.join(", ") + (participants.length > MOST_NAMES ? ` +${participants.length - MOST_NAMES}` : "");
  },
  ...COMMON,
  score: (entry) => entry.score?.toString(),
  tag: (entry) => [entry.best?.board, ...entry.tags].filter(Boolean).join(", "),
};
/** @type {Record<string, Columns>} */
const COLUMNS = {
  all: { ...ROUNDS, origin: originBadge },
  mine: ROUNDS,
  boards: {
    player: (entry) => `${entry.place}. ${nameIn(entry, entry.best?.account ?? "")}`,
    score: ROUNDS.score,
    date: ROUNDS.date,
    ...COMMON,
    origin: originBadge,
  },
  reports: {
    accused: (entry) => nameIn(entry, entry.report?.accused ?? ""),
    reason: (entry) => entry.report?.reason,
    reporter: (entry) => nameIn(entry, entry.report?.reporter ?? ""),
    origin: originBadge,
    filed: (entry) => date(entry.stored),
    status: (entry) => statusBadge(entry.report?.status ?? ""),
    settled: (entry) => {
      const time = settledAt(entry);
      return time !== undefined && date(time);
    },
  },
};

/**
 * Returns times that cover a range of the visitor's own days, and also those days in UTC, where a date without a time
 * is. So the server may give a few entries too many.
 * @param {Record<string, string>} values
 */
function timesOf({ since, until }) {
  if ([since, until].some((given) => given && !/^\d{4}-\d\d-\d\d$/.test(given))) throw new Refusal("date", "");
  const first = () => Math.min(Date.parse(`${since}T00:00`), Date.parse(since));
  const last = () => Math.max(Date.parse(`${until}T23:59:59.999`), Date.parse(until));
  const text = (/** @type {number} */ millis) =>
    new Date(Math.min(Math.max(millis, 0), Date.UTC(9000, 0))).toISOString();
  return { since: since && text(first()), until: until && text(last()) };
}

export class Listing {
  element = make("div");
  #body = make("tbody");
  #table;
  /** The ids of the runs that are ticked, in the order of ticking. @type {Set<string>} */ #picked = new Set();
  #compare = make("button", { className: "primary compare", disabled: true }, say("compare_runs"));
  /** @type {string | null} */ #next = null;

  /** @param {string} tab @param {Record<string, string>} values Those of the form. @param {AbortSignal} signal */
  constructor(tab, values, signal) {
    this.tab = tab;
    this.values = values;
    this.signal = signal;
    const titles = Object.keys(COLUMNS[tab]).map((key) => make("th", {}, say(key)));
    if (tab === "boards") titles.push(make("th", {}, say("panel_compare")));
    this.#compare.onclick = () => {
      const [id, ...rivals] = this.#picked;
      location.hash = String(new URLSearchParams([["id", id], ...rivals.map((rival) => ["with", rival])]));
    };
    this.#table = make("table", {}, make("thead", {}, make("tr", {}, ...titles)), this.#body);
  }

  get length() {
    return this.#body.rows.length;
  }

  /** Loads pages until it has this many rows, or all that there are. @param {number} length */
  async grow(length) {
    const route = this.tab === "boards" ? "board" : "search";
    const query = { ...this.values, ...timesOf(this.values), scope: this.tab };
    do {
      /** @type {{entries: Entry[], next: string | null}} */
      const { entries, next } = await ask(route, { ...query, after: this.#next }, { signal: this.signal });
      this.#body.append(...entries.filter((entry) => this.#isInRange(entry)).map((entry) => this.#row(entry)));
      this.#next = next;
    } while (this.#next !== null && this.length < length);

    const isFiltered = Object.entries(this.values).some(
      ([name, value]) => value && name !== "order" && value !== "open",
    );
    const empty = make("p", { className: "empty" }, isFiltered ? say("no_match") : say(`empty_${this.tab}`));
    const compare = this.tab === "boards" && this.length > 1 && this.#compare;
    fill(this.element, compare, this.length ? this.#table : empty, this.#next !== null && this.#moreButton());
  }

  /** @param {Entry} entry */
  #isInRange(entry) {
    const { since, until } = this.values;
    return (!since || day(entry.date) >= since) && (!until || day(entry.date) <= until);
  }

  /** @param {Entry} entry */
  #row(entry) {
    const [first, ...rest] = Object.values(COLUMNS[this.tab]).map((cell) => cell(entry));
    const link = make("a", { href: `#${encode({ id: entry.id })}` }, first);
    const cells = [link, ...rest].map((content) => make("td", {}, content));
    // A phone has no room for the titles above.
    Object.keys(COLUMNS[this.tab]).forEach((key, index) => (cells[index].dataset.title = say(key)));
    return make("tr", {}, ...cells, this.tab === "boards" && this.#picker(entry, link.textContent));
  }

  /** @param {Entry} entry @param {string} name */
  #picker({ id }, name) {
    const box = make("input", { type: "checkbox", ariaLabel: say("pick_run", { name }) });
    box.onchange = () => {
      box.checked &&= this.#picked.size < MOST_COMPARED;
      if (box.checked) this.#picked.add(id);
      else this.#picked.delete(id);
      this.#compare.disabled = this.#picked.size < 2;
    };
    const cell = make("td", { className: "pick" }, make("label", {}, box));
    cell.dataset.title = say("panel_compare");
    return cell;
  }

  #moreButton() {
    const button = make("button", { className: "more" }, say("more"));
    button.onclick = async () => {
      button.disabled = true;
      await this.grow(this.length + 1).catch(raise);
      button.disabled = false;
    };
    return button;
  }
}
