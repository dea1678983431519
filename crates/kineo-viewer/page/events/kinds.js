// The kinds of event that a replay has, and which of them the visitor cares about.

/** A kind is routine, as shots and footsteps are, if it has more events than this, and more than this share of all. */
const [MANY, LARGE_SHARE] = [100, 0.15];

export class Kinds {
  /** The rarest first. @type {Map<string, number>} */ counts = new Map();
  /** @type {string[]} */ routine = [];
  isKnown = false;
  /** The one kind that the visitor has chosen, if any. @type {string | undefined} */ only;

  /** @param {import("../watch.js").Watch} watch */
  async load(watch) {
    /** @type {[string, number][]} */
    const counts = await watch.ask("kinds", {});
    this.counts = new Map(counts.sort((one, other) => one[1] - other[1]));
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    const routine = counts.filter(([, count]) => count > MANY && count > LARGE_SHARE * total);
    this.routine = routine.length < counts.length ? routine.map(([kind]) => kind) : [];
    this.isKnown = true;
    watch.changed();
  }

  /** @param {string} kind */
  isWanted(kind) {
    return this.only === undefined || kind === this.only;
  }
}
