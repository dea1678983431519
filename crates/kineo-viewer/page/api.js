// Talking to the server. Times are microseconds, and ids are decimal text.

import { fill, make } from "./dom.js";
import { say } from "./look.js";
import { token } from "./token.js";

/**
 * @typedef {import("./vector.js").Vector} Vector
 * @typedef {{account: string | null, store: boolean, may: Record<string, boolean>}} Session
 * @typedef {{status: string, moderator?: string, note?: string, time?: number}} Verdict
 * @typedef {{reporter: string, accused: string, reason: string, status: string, history: Verdict[]}} Report
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} stored
 * @property {number} date
 * @property {number} seconds
 * @property {string} [map]
 * @property {number} [score]
 * @property {string[]} tags
 * @property {{account: string, name?: string}[]} participants
 * @property {{account: string, origin: string}} [uploader]
 * @property {number} [place]
 * @property {Report} [report]
 * @property {{board: string, account: string}} [best]
 * @typedef {{count: number, losses: {from: number | null, to: number | null, text: string}[]}} Damage
 * @typedef {{name: string, index: number, count: number}} PlaceInList
 * @typedef {{name: string, kind: string, tolerance: number, list?: PlaceInList}} Declaration
 * @typedef {object} Track
 * @property {string} name
 * @property {number} run
 * @property {"none" | "dot" | "figure" | "dart" | "rig"} shape
 * @property {boolean} global
 * @property {Declaration[]} fields
 * @property {{role: string, field: number | null, choices: number[]}[]} roles
 * @property {(number | null)[] | null} bones Each one's parent.
 * @property {number | null} aim The index of the field that says where its entities look.
 * @property {Vector | null} assumed_forward In the game's axes, if nobody has said which way its entities face.
 * @property {number | null} head The index of a bone.
 * @property {number} height Of its rig, or 0.
 * @property {number} eye_height
 * @typedef {{name: string, start: number, end: number}} Chapter
 * @typedef {{name: string | null, entry: Entry | null, start: number, end: number, offset: number}} Run
 * @typedef {{up: string, forward: string | null, handedness: string, invert_pitch: boolean}} Axes
 * @typedef {object} Replay All the replays that play together, as one.
 * @property {Run[]} runs
 * @property {string} edition
 * @property {Record<string, string | undefined>} metadata
 * @property {number} start
 * @property {number} end
 * @property {number} survey_span
 * @property {boolean} flat
 * @property {number | null} tolerance
 * @property {Axes} axes
 * @property {Track[]} tracks
 * @property {Chapter[]} chapters By their starts.
 * @property {Declaration[][]} event_fields Of each kind of event that is declared.
 * @property {[id: string, name: string, account: string | null][]} labels Each entity's last.
 * @property {[id: string, name: string, account: string | null, until: number][]} earlier_labels Oldest first.
 * @property {boolean} has_level
 * @property {boolean} has_other_meshes Whether it has a .glb of any name.
 * @property {Damage} damage
 * @typedef {object} Traits
 * @property {string} [team]
 * @property {string} [kind]
 * @property {number} [health]
 * @property {number} [max_health]
 * @property {string} [colour]
 * @property {string} [parent]
 * @property {Vector[]} [joints] From its position.
 * @property {boolean} [unseen] The level hides it from the selected entity.
 * @typedef {[track: number, id: string, ...poseAndTraits: (number | Traits)[]]} Row
 * @typedef {null | boolean | string | number[]} Value
 * @typedef {[value: Value, origin: string, local?: {parent: string, value: Value}]} Field
 * @typedef {object} Frame Every pose in it is in the world, except a field's `local` value.
 * @property {number} time
 * @property {boolean} gap
 * @property {number} total
 * @property {number} losses
 * @property {Row[]} rows
 * @property {[track: number, Field[]][]} details The selected entity's fields.
 * @property {[track: number, Field[]][]} globals
 * @typedef {string | {id: string}} Phrase
 * @typedef {[time: number, kind: string, ids: string[], declared?: number | null, values?: Value[], phrases?: Phrase[]]} GameEvent
 * @typedef {{track: number, id: string, points: [time: number, ...Vector][]}} Path
 * @typedef {Record<string, string | number | boolean | null | undefined>} Values
 */

/** In milliseconds. */
const RETRY_DELAY = 1000;
const PATIENCE = 2500;
const BAD_GATEWAY = 502;

export class Refusal extends Error {
  /** @param {string} code @param {string} detail @param {Entry} [entry] The report that has changed meanwhile. */
  constructor(code, detail, entry) {
    super(say(`error_${code}`));
    this.code = code;
    this.detail = detail;
    this.entry = entry;
  }
}

/** Where trouble is shown, whichever part of the page has met it. */
export const alarm = make("div", { className: "alarm", role: "alert", hidden: true });
let isOffline = false;

/** @param {unknown} error @param {() => void} [retry] */
export function raise(error, retry) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  if (!(error instanceof Refusal)) throw error;
  const onclick = () => {
    alarm.hidden = true;
    retry?.();
  };
  const button = make("button", { onclick }, retry ? say("retry") : say("close"));
  fill(alarm, make("p", {}, error.message, make("small", {}, error.detail)), button).hidden = false;
}

/** @param {Values} values */
export function encode(values) {
  const given = Object.entries(values).filter(([, value]) => value !== null && value !== undefined && value !== "");
  return String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
}

function goOffline() {
  if (!isOffline) raise(new Refusal("connection", ""));
  isOffline = true;
}

function comeOnline() {
  if (isOffline) alarm.hidden = true;
  isOffline = false;
}

let isProbing = false;

/** A server that is only busy still answers this at once. One that is suspended does not. */
async function probe() {
  if (isProbing) return;
  isProbing = true;
  await fetch("healthz", { signal: AbortSignal.timeout(PATIENCE) }).then(comeOnline, goOffline);
  isProbing = false;
}

/**
 * Keeps trying for as long as the server is out of reach.
 * @param {string} route @param {Values} values @param {RequestInit} options
 */
export async function fetchBytes(route, values, options = {}) {
  const headers = token() ? { authorization: `Bearer ${token()}` } : undefined;
  for (;;) {
    const watchdog = setInterval(probe, PATIENCE);
    const answer = await fetch(`api/${route}?${encode(values)}`, { ...options, headers })
      .then(async (response) => ({ response, bytes: await response.arrayBuffer() }))
      .catch(() => options.signal?.throwIfAborted())
      .finally(() => clearInterval(watchdog));
    if (answer && answer.response.status !== BAD_GATEWAY) {
      comeOnline();
      if (answer.response.ok) return answer.bytes;
      const { code, detail, entry } = await new Response(answer.bytes)
        .json()
        .catch(() => ({ code: "store", detail: "" }));
      // Other data now stands under the names that this page has.
      if (code === "changed") location.reload();
      throw new Refusal(code, detail, entry);
    }
    goOffline();
    await new Promise((resume) => setTimeout(resume, RETRY_DELAY));
  }
}

/** @param {string} route @param {Values} [values] @param {RequestInit} [options] @returns {Promise<any>} */
export async function ask(route, values = {}, options = {}) {
  const bytes = await fetchBytes(route, values, options);
  options.signal?.throwIfAborted();
  return JSON.parse(new TextDecoder().decode(bytes));
}
