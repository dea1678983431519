// The page: its header, and whether it shows a replay or the browser.

import { adopt, date, icon, say } from "./look.js";
import { Refusal, alarm, ask, raise } from "./api.js";
import { borrowToken, lendToken, takeToken, token } from "./token.js";
import { currentLink, queryOf, sourceOf } from "./link.js";
import { isTaken, press } from "./keys.js";
import { fill, make } from "./dom.js";
import { Browser } from "./store/browser.js";
import { Watch } from "./watch.js";
import { resumeAfterReload } from "./address.js";
import { titleOf } from "./panels/compare.js";

class Page {
  /** @type {Watch | undefined} */ #watch;
  #leave = new AbortController();
  #title = make("h1", { className: "grow" });
  #body = make("div", { className: "body" });

  /** @param {import("./api.js").Session} session */
  constructor(session) {
    this.session = session;
    this.browser = session.store ? new Browser(session, () => this.#browse(false)) : undefined;
    const onclick = () => this.#browse(!!this.browser?.element.hidden);
    const browse = this.browser && make("button", { onclick }, icon("browse"), say("browse"), make("kbd", {}, "F4"));
    const header = make("header", { className: "row" }, make("img", { src: "icon.svg", alt: "" }), this.#title, browse);
    fill(document.body, header, alarm, this.#body);
    addEventListener("hashchange", () => this.#route());
    addEventListener("keydown", (event) => this.#press(event) && event.preventDefault());
    this.#route();
  }

  /** Gives whether the key was ours. @param {KeyboardEvent} event */
  #press(event) {
    const isBrowsing = this.browser?.element.hidden === false;
    if (event.metaKey || event.ctrlKey !== event.altKey || (event.altKey && event.key === "F4")) return false;
    if (this.browser && (event.key === "F4" || (event.key === "Escape" && isBrowsing)))
      return this.#browse(!isBrowsing) ?? true;
    return !isBrowsing && !isTaken(event) && this.#watch && press(this.#watch, event);
  }

  /** With no replay open, the browser is all there is. @param {boolean} wanted */
  #browse(wanted) {
    if (!this.browser) return;
    const isOpen = wanted || !this.#watch;
    Object.assign(this.browser.element, { hidden: !isOpen });
    this.browser.close.hidden = !this.#watch;
    if (this.#watch) this.#watch.element.inert = isOpen;
    if (wanted) {
      this.#watch?.setPlaying(false);
      this.browser.refresh();
    }
  }

  /** @param {string} title @param {(string | undefined)[]} facts */
  #name(title, facts = []) {
    document.title = title;
    fill(
      this.#title,
      title,
      make("span", { className: "muted" }, facts.filter((fact) => fact && fact !== title).join(" · ")),
    );
  }

  async #route(afresh = false) {
    const link = currentLink();
    const isSameSource = String(this.#watch?.address.source) === String(sourceOf(link));
    if (this.#watch && isSameSource && !afresh) return this.#watch.address.read(link);
    this.#leave.abort();
    [this.#leave, this.#watch, alarm.hidden] = [new AbortController(), undefined, true];
    this.#name(say("title"));
    fill(this.#body, this.browser?.element);
    this.browser?.restorePlace();
    if (this.browser && !link.get("id")) return this.#browse(true);
    const [{ signal }, reload] = [this.#leave, () => this.#route(true)];
    try {
      /** @type {import("./api.js").Replay} */
      const replay = await ask("replay", queryOf(link), { signal });
      const { game, map } = replay.metadata;
      const [{ name, entry }] = replay.runs;
      const source = replay.runs.length > 1 ? replay.runs.map(titleOf).join(" · ") : name;
      this.#name(game ?? source ?? map ?? say("title"), [map, source ?? (entry ? date(entry.date) : "")]);
      this.#watch = new Watch(replay, link, this.session, signal, reload);
      this.#body.prepend(this.#watch.element);
      this.#browse(false);
    } catch (error) {
      raise(error, reload);
      if (!signal.aborted) this.#browse(true);
    }
  }
}

async function openSession() {
  const session = await ask("session").catch(async (error) => {
    const lacksToken = error instanceof Refusal && error.code === "token" && !token();
    if (lacksToken && (await borrowToken())) return ask("session");
    throw error;
  });
  lendToken();
  return session;
}

resumeAfterReload();
takeToken();
// This comes first, since a fresh link may be pasted into a page whose own has expired.
addEventListener("hashchange", (event) => {
  if (!takeToken()) return;
  event.stopImmediatePropagation();
  location.reload();
});
fill(document.body, alarm);
ask("look")
  .then(async (look) => {
    adopt(look);
    return new Page(await openSession());
  })
  .catch((error) => raise(error, () => location.reload()));
