// Finding a replay: search, one's own rounds, leaderboards, and the queue of reports.

import { ask, raise } from "../api.js";
import { fill, make } from "../dom.js";
import { iconButton, say } from "../look.js";
import { Listing } from "./listing.js";

const MIDDLE_BUTTON = 1;

/** @param {string} name */
function input(name, type = "search") {
  return make("label", {}, say(name), make("input", { name, type }));
}

/** @param {string} name @param {string} label @param {[text: string, value: string][]} options */
function choice(name, label, options) {
  return make("label", {}, label, make("select", { name }, ...options.map(([text, value]) => new Option(text, value))));
}

/** @type {(keys: string[]) => [string, string][]} */
const named = (keys) => keys.map((key) => [say(key), key]);

export class Browser {
  #form = make("form");
  #results = make("div", { className: "results" });
  #pending = new AbortController();
  /** @type {Listing | undefined} */ #listing;
  /** A browser forgets how far an element was scrolled once it is moved. */
  #scrolled = 0;

  /** @param {import("../api.js").Session} session @param {() => void} close */
  constructor({ account, may }, close) {
    const tabs = {
      all: may.watch_all,
      mine: account && (may.watch_own || may.watch_all),
      boards: may.boards,
      reports: may.reports,
    };
    const names = Object.entries(tabs).flatMap(([name, allowed]) => (allowed ? [name] : []));
    this.tabs = names.map((name) =>
      make("button", { name, role: "tab", onclick: () => this.#choose(name).catch(raise) }, say(`tab_${name}`)),
    );
    this.tab = "";
    this.close = iconButton("close", close);
    const bar = make(
      "div",
      { className: "row" },
      make("div", { className: "group", role: "tablist" }, ...this.tabs),
      make("span", { className: "grow" }),
      this.close,
    );
    this.element = make("section", { className: "browser", hidden: true }, bar, this.#form, this.#results);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#list().catch(raise);
    };
    this.#form.onchange = ({ target }) => target instanceof HTMLSelectElement && this.#form.requestSubmit();
    this.#results.onclick = this.#results.onauxclick = (event) => {
      const target = event.target instanceof HTMLElement ? event.target : undefined;
      const link = target?.closest("tbody tr")?.querySelector("a");
      // If those runs are open already, the address does not change.
      if (target?.matches("button.compare") && event.type === "click") close();
      if (!link || event.button > MIDDLE_BUTTON || target?.closest(".pick")) return;
      const wantsNewTab = event.button === MIDDLE_BUTTON || event.ctrlKey || event.metaKey || event.shiftKey;
      this.#scrolled = this.element.scrollTop;
      if (target !== link && wantsNewTab) open(link.href);
      else if (target !== link) link.click();
      else if (!wantsNewTab) close();
    };
    this.element.onscroll = () => this.element.hidden || (this.#scrolled = this.element.scrollTop);
  }

  restorePlace() {
    this.element.scrollTop = this.#scrolled;
  }

  /** Shows what the store holds now, and keeps the visitor's place in it. */
  refresh() {
    if (!this.tabs.length) return void fill(this.#results, make("p", { className: "empty" }, say("error_forbidden")));
    this.restorePlace();
    const shown = this.#listing;
    if (!shown) return void this.#choose(this.tab || this.tabs[0].name).catch(raise);
    this.#show(new Listing(shown.tab, shown.values, this.#newSignal()), shown.length).catch((error) => {
      // The rows stay, and may still grow.
      if (this.#listing === shown) shown.signal = this.#pending.signal;
      raise(error);
    });
  }

  #newSignal() {
    this.#pending.abort();
    this.#pending = new AbortController();
    return this.#pending.signal;
  }

  #restart() {
    this.#listing = undefined;
    this.#scrolled = 0;
    fill(this.#results, make("p", { className: "empty" }, say("loading")));
    return { signal: this.#newSignal() };
  }

  /** @param {Listing} listing @param {number} length */
  async #show(listing, length) {
    await listing.grow(Math.max(length, 1));
    this.#listing = listing;
    fill(this.#results, listing.element);
    this.restorePlace();
  }

  /** @param {string} tab */
  async #choose(tab) {
    this.tab = tab;
    this.tabs.forEach((button) => (button.ariaSelected = String(button.name === tab)));
    const search = make("button", { className: "primary" }, say("search"));
    if (tab === "boards") {
      fill(this.#form);
      /** @type {string[]} */
      const boards = await ask("boards", {}, this.#restart());
      if (!boards.length) return void fill(this.#results, make("p", { className: "empty" }, say("empty_boards")));
      fill(
        this.#form,
        choice(
          "name",
          say("board"),
          boards.map((name) => [name, name]),
        ),
      );
    } else if (tab === "reports") {
      const status = choice("status", say("status"), [...named(["open", "upheld", "dismissed"]), [say("any"), ""]]);
      fill(this.#form, status, input("accused"), choice("order", say("order"), named(["oldest", "newest"])), search);
    } else {
      const order = choice("order", say("order"), named(["newest", "oldest", "highest", "lowest"]));
      fill(
        this.#form,
        input("player"),
        input("map"),
        input("tag"),
        input("since", "date"),
        input("until", "date"),
        order,
        search,
      );
    }
    await this.#list();
  }

  async #list() {
    const { signal } = this.#restart();
    const values = Object.fromEntries(
      [...new FormData(this.#form)].map(([name, value]) => [name, String(value).trim()]),
    );
    await this.#show(new Listing(this.tab, values, signal), 1).catch((error) => {
      if (!signal.aborted) fill(this.#results);
      throw error;
    });
  }
}
