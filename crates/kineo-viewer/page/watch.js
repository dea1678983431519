// A replay being watched: the playhead, the selection, and the loop that draws.

import { ask, fetchBytes, raise } from "./api.js";
import { Address } from "./address.js";
import { Camera } from "./picture/camera.js";
import { Cast } from "./cast.js";
import { Feed } from "./feed.js";
import { Kinds } from "./events/kinds.js";
import { Level } from "./picture/level.js";
import { Side } from "./panels/side.js";
import { Stage } from "./stage.js";
import { Survey } from "./survey.js";
import { Transport } from "./transport.js";
import { clamp } from "./vector.js";
import { make } from "./dom.js";
import { placedIn } from "./picture/ghosts.js";
import { queryOf } from "./link.js";

/** @typedef {import("./api.js").Values} Values */

/** In microseconds. How long before an event its picture starts. */
const LEAD = 1.5e6;
/** The most that the playhead moves in one step of real time. */
const LONGEST_STEP = 200_000;
/** Of a long gap, this much is played at its start and at its end. */
const [GAP_START, GAP_END] = [1e6, 200_000];
/** In milliseconds. Words change less often than the picture, since nobody could read them. */
const [WORDS_INTERVAL, WORDS_INTERVAL_IN_CROWD] = [80, 250];
/** More entities than this are seen from above. */
const CROWD = 150;

/** After a refusal, which is shown, it never answers. @template Answer @param {Promise<Answer>} asking @param {() => void} retry */
function orRaise(asking, retry) {
  return asking.catch((error) => {
    raise(error, retry);
    return /** @type {Promise<Answer>} */ (new Promise(() => {}));
  });
}

export class Watch {
  speed = 1;
  isPlaying = false;
  /** @type {string | null} */ selected = null;
  /** Whose the selected entity is. @type {string | null | undefined} */ account;
  /** @type {number[] | undefined} */ span;
  hasChosenCamera = false;
  kinds = new Kinds();
  /** The picture that is shown. @type {import("./api.js").Frame | undefined} */ #frame;
  /** @type {import("./picture/ghosts.js").Placed[]} */ #placed = [];
  #isDirty = true;
  /** Whether the visitor has done something that the words should show at once. */
  #isUrgent = false;
  #lastTick = 0;
  #lastWords = -Infinity;
  #losses = 0;
  #steps = Promise.resolve();
  #query;

  /**
   * @param {import("./api.js").Replay} replay @param {URLSearchParams} link @param {import("./api.js").Session} session
   * @param {AbortSignal} signal Ends it. @param {() => void} reload
   */
  constructor(replay, link, session, signal, reload) {
    this.replay = replay;
    this.signal = signal;
    this.reload = reload;
    this.#query = { ...queryOf(link), edition: replay.edition };
    this.time = replay.start;
    this.cast = new Cast(replay);
    this.camera = new Camera(replay.flat);
    this.survey = new Survey(replay, this.cast);
    /** @type {Level} */ this.level = new Level(this);
    /** @type {Feed} */ this.feed = new Feed(this);
    /** @type {Address} */ this.address = new Address(this, link);
    /** @type {Stage} */ this.stage = new Stage(this);
    /** @type {Transport} */ this.transport = new Transport(this, session.may.clip);
    /** @type {Side} */ this.side = new Side(this, session);
    this.element = make("main", {}, this.stage.element, this.transport.element, this.side.element);
    this.address.read(link);
    requestAnimationFrame((now) => this.#tick(now));
  }

  /** Asks about this replay. @param {string} route @param {Values} values @param {AbortSignal} [sooner] Also ends it. */
  askOrFail(route, values, sooner) {
    const signal = sooner ? AbortSignal.any([this.signal, sooner]) : this.signal;
    return ask(route, { ...this.#query, ...values }, { signal });
  }

  /** Like `askOrFail`, and shows any refusal. @param {string} route @param {Values} values @param {AbortSignal} [sooner] */
  ask(route, values, sooner) {
    return orRaise(this.askOrFail(route, values, sooner), this.reload);
  }

  /** @param {string} route @param {Values} values */
  fetchBytes(route, values) {
    return orRaise(fetchBytes(route, { ...this.#query, ...values }, { signal: this.signal }), this.reload);
  }

  /** The camera that shows the whole play. */
  get overview() {
    return this.replay.flat || (this.#frame?.total ?? 0) > CROWD ? "top" : "orbit";
  }

  /** While playing, the playhead is a little ahead of the picture. */
  get shownTime() {
    const time = this.#frame?.time ?? Infinity;
    return this.isPlaying && Math.abs(time - this.time) < LONGEST_STEP ? time : this.time;
  }

  /** @param {number} time */
  within(time) {
    return clamp(Math.round(time), this.replay.start, this.replay.end);
  }

  /** @param {string | null} id */
  accountOf(id) {
    return id === null ? undefined : this.cast.label(id, this.time)?.account;
  }

  /** Has the page drawn again. */
  changed() {
    this.#isDirty = true;
  }

  /** The same, for a change that belongs in the address. */
  moved() {
    this.#isUrgent = true;
    this.address.writeSoon();
    this.changed();
  }

  /** @param {number} time */
  seek(time) {
    this.time = this.within(time);
    this.moved();
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    const { start, end } = this.replay;
    const [from, to] = this.speed > 0 ? [start, end] : [end, start];
    this.seek(isPlaying && this.time === to ? from : this.shownTime);
    this.isPlaying = isPlaying;
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.moved();
  }

  /** @param {string | null} id */
  select(id) {
    this.selected = id;
    this.account = this.accountOf(id);
    if (id === null && (this.camera.isFollowing || this.camera.focus.length)) this.camera.set(this.overview);
    this.moved();
  }

  /** The entities that are worth following, with people first. */
  #mainIds() {
    const ids = [...new Set(this.#placed.map(({ id }) => id))].filter((id) => !this.survey.minor.has(id));
    const weight = (/** @type {string} */ id) => Number(this.cast.labels.has(id)) + Number(!!this.accountOf(id));
    return ids.sort((one, other) => weight(other) - weight(one));
  }

  /** @param {1 | -1} direction */
  selectNext(direction) {
    const ids = this.#mainIds();
    const index = ids.indexOf(this.selected ?? "");
    if (ids.length) this.select(ids.at(index < 0 ? Math.min(direction, 0) : (index + direction) % ids.length) ?? null);
  }

  /** @param {string} mode */
  setCamera(mode) {
    this.camera.set(mode);
    this.hasChosenCamera = true;
    if (this.camera.isFollowing && this.selected === null) this.selectNext(1);
    this.moved();
  }

  /** Goes to just before something happens, and frames those involved. @param {number} time @param {string[]} ids Who acted comes first. */
  goBefore(time, ids, selects = true) {
    const gapEnds = this.survey.gaps.map(([, to]) => to).filter((end) => time - LEAD < end && end <= time);
    this.seek(Math.max(time - LEAD, ...gapEnds));
    if (ids.length && selects) this.select(ids[0]);
    if (ids.length) this.camera.set(this.camera.mode === "top" ? "top" : this.overview, ids);
    this.stage.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {number[]} ends */
  setSpan(...ends) {
    this.span = ends.map((end) => this.within(end)).sort((one, other) => one - other);
    this.moved();
  }

  clearSpan() {
    this.span = undefined;
    this.moved();
  }

  /** To the next recorded sample of the selected entity's track, or of any. @param {boolean} backwards */
  stepFrame(backwards) {
    this.setPlaying(false);
    this.#steps = this.#steps.then(async () => {
      const time = await this.ask("step", { time: this.time, backwards, track: this.#frame?.details[0]?.[0] });
      this.seek(time ?? this.time);
    });
  }

  /** To the selected entity's next event, or else to anyone's. @param {boolean} backwards */
  stepEvent(backwards) {
    this.setPlaying(false);
    const wanted = this.survey.events.filter(([, kind]) => this.kinds.isWanted(kind));
    const beyond = wanted.filter(([time]) => (backwards ? time < this.time : time > this.time));
    const own = beyond.filter(([, , ids]) => ids.includes(this.selected ?? ""));
    this.seek((own.length ? own : beyond).at(backwards ? -1 : 0)?.[0] ?? this.time);
  }

  /** @param {number} now */
  #tick(now) {
    if (this.signal.aborted) return;
    requestAnimationFrame((now) => this.#tick(now));
    const elapsed = Math.min(1000 * (now - this.#lastTick), LONGEST_STEP);
    this.#lastTick = now;
    const isMoving = this.isPlaying && this.#frame;
    const frame = isMoving ? this.feed.moving(this.time, this.speed) : this.feed.still(this.time);
    // The playhead waits for its pictures.
    if (isMoving && frame) this.#advance(elapsed, frame);
    if (frame && frame !== this.#frame) this.#take(frame);
    if (!this.#isDirty || !this.#frame) return;

    this.#isDirty = false;
    this.stage.draw(this.#frame, this.#placed);
    this.transport.timeline.draw();
    const interval = this.#frame.total > CROWD ? WORDS_INTERVAL_IN_CROWD : WORDS_INTERVAL;
    if (this.isPlaying && !this.#isUrgent && now - this.#lastWords < interval) return;
    this.#lastWords = now;
    this.#isUrgent = false;
    this.transport.draw(this.#frame);
    this.stage.describe(this.#frame, this.#placed);
    this.side.draw(this.#frame, this.#placed);
  }

  /** @param {number} elapsed @param {import("./api.js").Frame} frame */
  #advance(elapsed, frame) {
    this.time = this.within(this.time + elapsed * this.speed);
    if (frame.gap && this.cast.hasOneTrack && this.replay.runs.length === 1) this.#skipGap();
    this.isPlaying = this.time !== (this.speed > 0 ? this.replay.end : this.replay.start);
    this.address.writeSoon();
    if (!this.isPlaying) this.changed();
  }

  /** @param {import("./api.js").Frame} frame */
  #take(frame) {
    const isFirst = !this.#frame;
    this.#frame = frame;
    this.#placed = placedIn(frame);
    this.cast.meet(this.#placed);
    this.changed();
    if (isFirst) {
      if (!this.hasChosenCamera) this.camera.mode = this.overview;
      this.survey.run(
        this,
        this.#placed.map(({ position }) => position),
      );
      this.kinds.load(this);
      // After the first picture has been shown.
      setTimeout(() => this.stage.start());
    }

    const successor = this.cast.successor(frame, this.selected, this.account);
    if (successor !== this.selected) {
      this.selected = successor;
      this.moved();
    }
    if (frame.losses > Math.max(this.#losses, this.survey.damage.count)) this.#findLosses(frame.losses);
  }

  /** A file may be damaged while it is open. @param {number} count */
  async #findLosses(count) {
    this.#losses = count;
    this.survey.noteDamage((await this.ask("replay", {})).damage);
    this.changed();
  }

  /** A second of a long gap is enough to show that it is there. */
  #skipGap() {
    // In a merged replay each recording has its own gaps. Only the part that they share is empty.
    const gaps = this.survey.gaps.filter(([from, to]) => from < this.time && this.time < to);
    if (!gaps.length) return;
    const first = Math.max(...gaps.map(([from]) => from)) + GAP_START;
    const last = Math.min(...gaps.map(([, to]) => to)) - GAP_END;
    if (first < this.time && this.time < last) this.time = this.within(this.speed > 0 ? last : first);
  }
}
