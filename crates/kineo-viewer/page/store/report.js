// A report, where its clip came from, and the moderators' verdicts.

import { Refusal, ask, encode, raise } from "../api.js";
import { date, say } from "../look.js";
import { fill, make } from "../dom.js";

/** @typedef {import("../api.js").Entry} Entry */

/** New buttons wait this many milliseconds, or the second half of a double click would land on them. */
const DOUBLE_CLICK = 700;
const LONGEST_NOTE = 2000;

/** What to call an account. @param {Entry} entry @param {string} account */
export function nameIn(entry, account) {
  return entry.participants.find((participant) => participant.account === account)?.name ?? (account || say("erased"));
}

/** @param {string} status */
export function statusBadge(status) {
  return make("span", { className: `badge ${status}` }, say(status));
}

/** @param {Entry} entry */
export function originBadge({ uploader }) {
  const origin = uploader?.origin ?? "direct";
  return make("span", { className: `badge ${origin}`, title: uploader?.account ?? "" }, say(`origin_${origin}`));
}

/** Warns of a replay that a player's own machine sent. @param {Entry | null} entry */
export function originWarning(entry) {
  if (entry?.uploader?.origin !== "client") return undefined;
  return make("p", {}, say("from_client", { account: entry.uploader.account || say("erased") }));
}

/** When a report got its present verdict, if it has one and that is known. @param {Entry} entry */
export function settledAt({ report }) {
  return report?.status === "open" ? undefined : report?.history.at(-1)?.time;
}

/** @param {import("../api.js").Verdict} verdict */
function verdictItem({ status, moderator, note, time }) {
  const facts = [moderator, time !== undefined && date(time)].filter(Boolean).join(" · ");
  return make("li", {}, statusBadge(status), ` ${facts}`, note && make("p", {}, note));
}

/** @param {Entry} entry */
function otherReportItem(entry) {
  const { id, stored, report } = entry;
  const link = make("a", { href: `#${encode({ id })}` }, date(stored));
  const words = [nameIn(entry, report?.reporter ?? ""), report?.reason].filter(Boolean).join(": ");
  return make("li", {}, statusBadge(report?.status ?? ""), " ", link, make("p", {}, words));
}

export class ReportCard {
  element = make("section", { className: "report" });
  #note = make("textarea", { placeholder: say("note"), ariaLabel: say("note"), maxLength: LONGEST_NOTE, rows: 2 });
  #buttons = make("fieldset", { className: "row" });
  #others = make("div", { className: "others" });
  #next = make("a", { hidden: true }, say("next_report"));

  /** @param {Entry} entry @param {boolean} maySettle @param {AbortSignal} signal */
  constructor(entry, maySettle, signal) {
    this.maySettle = maySettle;
    this.#show(entry, false);
    this.#findOthers(entry, signal).catch(raise);
    this.#findNext(entry, signal).catch(raise);
  }

  /** @param {Entry} entry @param {boolean} isOvertaken Another moderator's verdict came before this one's. */
  #show(entry, isOvertaken) {
    if (!entry.report) return;
    const { reporter, accused, reason, status, history } = entry.report;
    const person = (/** @type {string} */ account) =>
      [...new Set([nameIn(entry, account), account])].filter(Boolean).join(" · ");
    const facts = {
      accused: person(accused),
      reporter: person(reporter),
      reason,
      filed: date(entry.stored),
      origin: originBadge(entry),
    };
    const terms = Object.entries(facts).flatMap(([key, fact]) =>
      fact ? [make("dt", {}, say(key)), make("dd", {}, fact)] : [],
    );

    const button = (/** @type {string} */ verdict, /** @type {string} */ text) =>
      make("button", { className: verdict, onclick: () => this.#settle(entry, verdict).catch(raise) }, text);
    if (status === "open") {
      fill(this.#buttons, button("upheld", say("uphold")), button("dismissed", say("dismiss")));
    } else {
      const overrule =
        status === "upheld" ? button("dismissed", say("overrule_dismiss")) : button("upheld", say("overrule_uphold"));
      fill(this.#buttons, overrule, button("open", say("reopen")));
    }
    fill(
      this.element,
      make(
        "div",
        { className: "row" },
        make("h2", { className: "grow" }, `${say("report")} `, statusBadge(status)),
        this.#next,
      ),
      make("dl", {}, ...terms),
      isOvertaken && make("p", { className: "overtaken", role: "alert" }, say("error_overtaken")),
      history.length > 0 && make("h3", {}, say("history")),
      history.length > 0 && make("ol", { className: "history" }, ...history.map(verdictItem)),
      this.maySettle && this.#note,
      this.maySettle && this.#buttons,
      this.#others,
    );
  }

  /** @param {Entry} entry @param {string} status */
  async #settle(entry, status) {
    this.#buttons.disabled = true;
    const body = JSON.stringify({ id: entry.id, status, note: this.#note.value, seen: entry.report?.history.length });
    try {
      this.#show(await ask("settle", {}, { method: "POST", body }), false);
      this.#note.value = "";
    } catch (error) {
      if (!(error instanceof Refusal && error.entry)) throw error;
      this.#show(error.entry, true);
    } finally {
      setTimeout(() => (this.#buttons.disabled = false), DOUBLE_CLICK);
    }
  }

  /** Links to the open report that was filed next, or else to the oldest. @param {Entry} entry @param {AbortSignal} signal */
  async #findNext({ id, stored }, signal) {
    /** @type {{entries: Entry[]}} */
    const { entries } = await ask("search", { scope: "reports", status: "open", order: "oldest" }, { signal });
    const others = entries.filter((other) => other.id !== id);
    const next = others.find((other) => other.stored >= stored) ?? others[0];
    if (next) Object.assign(this.#next, { href: `#${encode({ id: next.id })}`, hidden: false });
  }

  /** @param {Entry} entry @param {AbortSignal} signal */
  async #findOthers({ id, report }, signal) {
    if (!report?.accused) return;
    /** @type {{entries: Entry[], next: string | null}} */
    const { entries, next } = await ask("search", { scope: "reports", accused_account: report.accused }, { signal });
    const others = entries.filter((other) => other.id !== id);
    const count = `${others.length}${next === null ? "" : "+"}`;
    fill(this.#others, make("h3", {}, say("other_reports", { count })), make("ul", {}, ...others.map(otherReportItem)));
  }
}
