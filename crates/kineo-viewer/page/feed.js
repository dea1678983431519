// Fetching what is about to be drawn, and forgetting what is not.

/** @typedef {import("./api.js").Frame} Frame */

const MOST_AT_ONCE = 2;
/** Stretches overlap by this many microseconds, so that their lines meet. */
const OVERLAP = 250_000;

/**
 * A few answers, by key. At most two are asked for at once, so scrubbing skips what it has already passed.
 * @template Answer
 */
export class Recent {
  /** @type {Map<string, Answer | undefined>} */
  #answers = new Map();
  /** @type {Set<Promise<void>>} */
  #waiting = new Set();

  /** @param {number} most @param {import("./watch.js").Watch} watch */
  constructor(most, watch) {
    this.most = most;
    this.watch = watch;
  }

  /** The answer if it has come. Otherwise it is asked for. @param {string} route @param {import("./api.js").Values} values */
  get(route, values) {
    const key = JSON.stringify(values);
    const answer = this.#answers.get(key);
    if (this.#answers.delete(key)) {
      this.#answers.set(key, answer);
    } else if (this.#waiting.size < MOST_AT_ONCE) {
      this.#answers.set(key, undefined);
      const asking = this.watch.ask(route, values).then((answer) => {
        this.#waiting.delete(asking);
        this.#answers.set(key, answer);
        [...this.#answers.keys()].slice(0, -this.most).forEach((old) => this.#answers.delete(old));
        this.watch.changed();
      });
      this.#waiting.add(asking);
    }
    return answer;
  }

  /** Calls `read` again until none of the answers that it wants are missing. @template Result @param {() => Result} read */
  async complete(read) {
    for (;;) {
      const result = read();
      if (!this.#waiting.size) return result;
      await Promise.all(this.#waiting);
    }
  }

  /**
   * The answers that have come for each stretch of `span` between two times.
   * @param {string} route @param {import("./api.js").Values} values @param {number} span @param {number[]} times
   */
  between(route, values, span, [from, to]) {
    const { start, end } = this.watch.replay;
    const answers = [];
    for (let index = Math.floor(Math.max(from, start) / span); index * span <= Math.min(to, end); index++) {
      const answer = this.get(route, { ...values, from: index * span, to: (index + 1) * span + OVERLAP });
      if (answer) answers.push(answer);
    }
    return answers;
  }
}

const BATCH = 30;

/** Pictures, each computed by the server. The page never interpolates. */
export class Feed {
  /** @param {import("./watch.js").Watch} watch */
  constructor(watch) {
    this.watch = watch;
    /** @type {Recent<Frame[]>} */
    this.batches = new Recent(6, watch);
  }

  /** The picture of exactly this time, if it has come. @param {number} time */
  still(time) {
    return this.batches.get("frames", { time, entity: this.watch.selected })?.[0];
  }

  /** The latest picture up to this time, of sixty for each second of watching. @param {number} time @param {number} speed */
  moving(time, speed) {
    const { replay, selected } = this.watch;
    const step = Math.round((Math.abs(speed) * 1e6) / 60);
    const batch = (/** @type {number} */ ahead) => {
      const from = replay.start + (Math.floor((time - replay.start) / (step * BATCH)) + ahead) * step * BATCH;
      if (from < replay.start || from > replay.end) return undefined;
      return this.batches.get("frames", { time: from, step, count: BATCH, entity: selected });
    };
    const frames = batch(0);
    batch(Math.sign(speed));
    return frames?.findLast((frame) => frame.time <= time);
  }
}
