import { coded, misuse, wrongType } from "./errors.js";
import * as check from "./module.js";
import { answer, open, transact } from "./database.js";
import { readDate, readScore } from "./facts.js";
import { Replay } from "./replay.js";

/**
 * A stored replay, described. Times are milliseconds since 1970.
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} size In bytes.
 * @property {number} date The `date` in its metadata, or else when it was stored.
 * @property {number} seconds
 * @property {string} [map]
 * @property {number} [score]
 * @property {string[]} participants
 * @property {string[]} tags
 * @property {{board: string, account: string, wins: "higher" | "lower"}} [best]
 */

/**
 * A replay must meet every condition. Tags and maps ignore letter case, and ranges include their ends.
 * @typedef {object} Query
 * @property {string} [participant]
 * @property {string} [tag]
 * @property {string} [map]
 * @property {string} [board]
 * @property {number | Date} [since]
 * @property {number | Date} [until]
 * @property {number} [minScore]
 * @property {number} [maxScore]
 * @property {number} [limit] 50 by default.
 * @property {Entry} [after] The last entry of the page before.
 */

/** @param {string} id @param {Uint8Array} bytes @returns {Entry} */
function describe(id, bytes) {
  const replay = new Replay(bytes);
  replay.free();
  const { map, date, score } = replay.metadata;
  const labelled = [...replay.earlierLabels, ...replay.labels.values()].map((label) => label.account ?? "");
  return {
    id,
    size: bytes.length,
    date: readDate(date) ?? Date.now(),
    seconds: replay.end - replay.start,
    map,
    score: readScore(score),
    participants: [...new Set([...replay.participants, ...labelled])].filter(Boolean),
    tags: [...replay.tags],
  };
}

/** The words that replays are indexed by. @param {{participants: string[], tags: string[], map?: string, board?: string}} facts */
function termsOf({ participants, tags, map, board }) {
  return [
    ...(board === undefined ? [] : [`b${board}`]),
    ...participants.map((account) => `p${account}`),
    ...tags.map((tag) => `t${tag.toLowerCase()}`),
    ...(map === undefined ? [] : [`m${map.toLowerCase()}`]),
    "*",
  ];
}

/** @param {IDBObjectStore} entries @param {IDBObjectStore} bodies @param {Entry} entry @param {Uint8Array} bytes */
function write(entries, bodies, entry, bytes) {
  bodies.put(bytes, entry.id);
  entries.put({
    entry,
    terms: termsOf({ ...entry, board: entry.best?.board }).map((term) => [term, entry.date, entry.id]),
  });
}

/** @param {IDBObjectStore} entries @param {string} id @returns {Promise<Entry | undefined>} */
const find = (entries, id) => answer(entries.get(id)).then((row) => row?.entry);

/** @template Result @param {Uint8Array} bytes @param {(replay: Replay) => Result} work */
function withReplay(bytes, work) {
  const replay = new Replay(bytes);
  try {
    return work(replay);
  } finally {
    replay.free();
  }
}

/** A replay that cannot be read gives none. @param {Uint8Array} bytes @param {string} account */
function namesIn(bytes, account) {
  try {
    return withReplay(bytes, (replay) => replay.namesOf(account));
  } catch {
    return [];
  }
}

/** @param {string} board @param {string} account */
const bestId = (board, account) =>
  `best ${JSON.stringify([check.text("a board", board), check.text("an account", account)])}`;

/**
 * Replays in IndexedDB. Every change is whole or not made, also between tabs. When the browser's storage is full, a
 * write rejects with an error named `QuotaExceededError`, and what was kept before is kept.
 */
export class Store {
  /** @type {Promise<IDBDatabase> | undefined} */ #database;
  #name;

  /** @param {string} [name] That of the database, which is opened by the first call. */
  constructor(name = "kineo") {
    this.#name = check.text("a store's name", name);
  }

  /**
   * @template Result
   * @param {IDBTransactionMode} mode @param {(entries: IDBObjectStore, bodies: IDBObjectStore) => Promise<Result>} work
   */
  async #transact(mode, work) {
    const forget = () => (this.#database = undefined);
    this.#database ??= open(this.#name).then((database) => {
      // The browser closes it when the site's data is cleared.
      ["close", "versionchange"].forEach((type) => database.addEventListener(type, forget));
      return database;
    });
    this.#database.catch(forget);
    return transact(await this.#database, mode, work);
  }

  /**
   * Stores a replay. With an `id`, it replaces any that has it.
   * @param {Uint8Array | ArrayBuffer} file @param {{id?: string}} [options] @returns {Promise<Entry>}
   */
  async put(file, { id, ...rest } = {}) {
    check.noMore(rest);
    // A view would store the whole buffer behind it.
    const bytes = check.bytes("a replay", file).slice();
    const fresh = () =>
      [Date.now(), ...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(16)).join("");
    const entry = describe(check.text("an id", id ?? fresh()), bytes);
    return this.#transact("readwrite", async (entries, bodies) => {
      if ((await find(entries, entry.id))?.best)
        throw misuse(`${entry.id} is a personal best, which only a better score replaces`);
      write(entries, bodies, entry, bytes);
      return entry;
    });
  }

  /** @param {string} id @returns {Promise<Uint8Array<ArrayBuffer> | undefined>} */
  async get(id) {
    return this.#transact("readonly", async (_, bodies) => answer(bodies.get(check.text("an id", id))));
  }

  /** @param {string} id @returns {Promise<void>} */
  async remove(id) {
    return this.#transact("readwrite", async (...stores) =>
      stores.forEach((store) => store.delete(check.text("an id", id))),
    );
  }

  /**
   * Erases an account. Its personal bests go, and so do replays in which it is the only participant. In the other
   * replays that list it, it gets a pseudonym, for each name that it has had in any of them. If one of those cannot be
   * read, the rest are done and this rejects, naming it.
   * @param {string} account
   * @returns {Promise<{removed: string[], pseudonymised: string[], warnings: string[]}>} The ids, and where a name may
   *   remain.
   */
  async erase(account) {
    if (!check.text("an account", account)) throw wrongType("an account cannot be empty");
    /** @type {{removed: string[], pseudonymised: string[], warnings: string[]}} */
    const erased = { removed: [], pseudonymised: [], warnings: [] };
    /** @type {Error | undefined} */
    let failure;
    await this.#transact("readwrite", async (entries, bodies) => {
      /** @type {Entry[]} */
      const all = (await answer(entries.getAll())).map((row) => row.entry);
      const listing = all.filter((entry) => entry.best?.account === account || entry.participants.includes(account));
      if (!listing.length)
        erased.warnings.push(`no replay lists the account "${account}"; a label's name is not its account`);
      /** @type {Set<string>} */
      const found = new Set();
      for (const { id } of listing) namesIn(await answer(bodies.get(id)), account).forEach((name) => found.add(name));
      const names = [...found].sort();

      for (const entry of listing) {
        const participants = entry.participants.filter((other) => other !== account);
        if (entry.best?.account === account || !participants.length) {
          [entries, bodies].forEach((store) => store.delete(entry.id));
          erased.removed.push(entry.id);
          continue;
        }
        const warn = (/** @type {string} */ warning) => erased.warnings.push(`replay ${entry.id}: ${warning}`);
        const old = await answer(bodies.get(entry.id));
        try {
          const bytes = withReplay(old, (replay) => replay.toBytes({ anonymiseAccount: account, names, warn }));
          const { size, tags } = describe(entry.id, bytes);
          write(entries, bodies, { ...entry, size, tags, participants }, bytes);
          erased.pseudonymised.push(entry.id);
        } catch (cause) {
          failure ??= coded(
            "damaged",
            new Error(`replay ${entry.id} cannot be rewritten; remove it, and erase again`, { cause }),
          );
        }
      }
    });
    if (failure) throw failure;
    return erased;
  }

  /**
   * Keeps an attempt if it beats the best on a board, in its place. A tie does not.
   * @param {string} board
   * @param {Uint8Array | ArrayBuffer} file
   * @param {{score?: number, wins?: "higher" | "lower", account?: string}} [options] By default the score is the
   *   metadata's, and the higher wins unless the board's standing bests say otherwise. Each account has its own best.
   * @returns {Promise<{kept: boolean, best: Entry}>}
   */
  async keepIfBest(board, file, { score, wins, account = "", ...rest } = {}) {
    check.noMore(rest);
    const bytes = check.bytes("a replay", file).slice();
    const described = describe(bestId(board, account), bytes);
    const points = score ?? described.score ?? NaN;
    if (!Number.isFinite(points)) throw wrongType("an attempt needs a finite score, in the options or in its metadata");
    if (wins !== undefined && wins !== "higher" && wins !== "lower")
      throw wrongType('`wins` must be "higher" or "lower"');
    return this.#transact("readwrite", async (entries, bodies) => {
      const old = await find(entries, described.id);
      const onBoard = IDBKeyRange.bound([`b${board}`], [`b${board}`, []]);
      /** @type {Entry | undefined} */
      const standing = (await answer(entries.index("terms").get(onBoard)))?.entry;
      const way = standing?.best?.wins ?? wins ?? "higher";
      if (wins && wins !== way) throw misuse(`on board "${board}" the ${way} score wins, and that cannot change`);
      if (old?.best && (way === "higher" ? points <= Number(old.score) : points >= Number(old.score)))
        return { kept: false, best: old };
      const best = { ...described, score: points, best: { board, account, wins: way } };
      write(entries, bodies, best, bytes);
      return { kept: true, best };
    });
  }

  /**
   * The best on a board with its replay, read together.
   * @param {string} board @param {string} [account]
   * @returns {Promise<{entry: Entry, bytes: Uint8Array<ArrayBuffer>} | undefined>}
   */
  async best(board, account = "") {
    const id = bestId(board, account);
    return this.#transact("readonly", async (entries, bodies) => {
      const entry = await find(entries, id);
      return entry && { entry, bytes: await answer(bodies.get(id)) };
    });
  }

  /** The entries that match, newest first. No replay is read. @param {Query} [query] @returns {Promise<Entry[]>} */
  async search({ participant, tag, map, board, since, until, minScore, maxScore, limit = 50, after, ...rest } = {}) {
    check.noMore(rest);
    const list = (/** @type {string | undefined} */ item) =>
      item === undefined ? [] : [check.text("what is searched for", item)];
    const terms = termsOf({
      participants: list(participant),
      tags: list(tag),
      map: list(map)[0],
      board: list(board)[0],
    });
    const [first, last] = [since ?? -Infinity, until ?? Infinity].map((time) => check.number("a date", time.valueOf()));
    const [low, high] = [minScore ?? -Infinity, maxScore ?? Infinity].map((score) => check.number("a score", score));
    const [from, to] = [
      [terms[0], first],
      after && after.date <= last ? [terms[0], after.date, after.id] : [terms[0], last, []],
    ];
    return this.#transact("readonly", async (entries) => {
      /** @type {Entry[]} */
      const found = [];
      if (indexedDB.cmp(from, to) >= 0) return found;
      const request = entries.index("terms").openCursor(IDBKeyRange.bound(from, to, false, true), "prev");
      for (let cursor; found.length < limit && (cursor = await answer(request)); cursor.continue()) {
        /** @type {{entry: Entry, terms: string[][]}} */
        const { entry, terms: has } = cursor.value;
        const inRange =
          entry.score === undefined ? (minScore ?? maxScore) === undefined : entry.score >= low && entry.score <= high;
        if (inRange && terms.every((term) => has.some(([other]) => other === term))) found.push(entry);
      }
      return found;
    });
  }
}
