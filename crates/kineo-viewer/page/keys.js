// The keyboard.

import { CAMERAS } from "./picture/camera.js";
import { ZOOM_STEP } from "./timeline/timeline.js";

/** In microseconds. */
const [SHORT_JUMP, JUMP, LONG_JUMP] = [1e6, 5e6, 10e6];
/** A key moves the camera as a drag of this many pixels does. */
const NUDGE = 40;
const MAGNIFICATION = 1.25;

/** For the page's own list: the keys, and the name of the string that says what they do. */
export const KEY_HELP = [
  ["Space, K", "keys_play"],
  ["← → J L Home End", "keys_seek"],
  [", . [ ] PgUp PgDn", "keys_step"],
  ["− + R", "keys_speed"],
  ["1 2 3 4 F", "keys_camera"],
  ["W A S D Q E", "keys_move"],
  ["N, Shift+N, Esc", "keys_select"],
  ["Z X", "keys_zoom"],
  ["/", "keys_search"],
  ["I O", "keys_span"],
];

/** Whether the focused element has its own use for a key. @param {KeyboardEvent} event */
export function isTaken({ target, key }) {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches("input:not([type=checkbox]), textarea")) return true;
  if (target.matches("select")) return key !== "Escape";
  return key === " " && target.matches("button, summary, input");
}

/** Returns whether the key means anything here. @param {import("./watch.js").Watch} watch @param {KeyboardEvent} event */
export function press(watch, { key, shiftKey }) {
  const { transport, stage, side, replay } = watch;
  const jump = (/** @type {number} */ micros) => watch.seek(watch.time + micros);
  const togglePlaying = () => watch.setPlaying(!watch.isPlaying);
  /** @type {Record<string, (() => void) | false>} */
  const actions = {
    " ": togglePlaying,
    k: togglePlaying,
    arrowleft: () => jump(shiftKey ? -SHORT_JUMP : -JUMP),
    arrowright: () => jump(shiftKey ? SHORT_JUMP : JUMP),
    j: () => jump(-LONG_JUMP),
    l: () => jump(LONG_JUMP),
    home: () => watch.seek(replay.start),
    end: () => watch.seek(replay.end),
    ",": () => watch.stepFrame(true),
    ".": () => watch.stepFrame(false),
    "[": () => watch.stepEvent(true),
    "]": () => watch.stepEvent(false),
    pageup: replay.chapters.length > 0 && (() => transport.timeline.chapters.step(true)),
    pagedown: replay.chapters.length > 0 && (() => transport.timeline.chapters.step(false)),
    "-": () => transport.changeGear(-1),
    "<": () => transport.changeGear(-1),
    "+": () => transport.changeGear(1),
    "=": () => transport.changeGear(1),
    ">": () => transport.changeGear(1),
    r: () => watch.setSpeed(-watch.speed),
    i: () => transport.clipping.markStart(),
    o: () => transport.clipping.markEnd(),
    ...Object.fromEntries(CAMERAS.map((mode, index) => [index + 1, () => watch.setCamera(mode)])),
    f: () => watch.setCamera(watch.camera.mode),
    w: () => stage.drag(0, NUDGE, shiftKey),
    s: () => stage.drag(0, -NUDGE, shiftKey),
    a: () => stage.drag(NUDGE, 0, shiftKey),
    d: () => stage.drag(-NUDGE, 0, shiftKey),
    q: () => stage.magnify(1 / MAGNIFICATION),
    e: () => stage.magnify(MAGNIFICATION),
    n: () => watch.selectNext(shiftKey ? -1 : 1),
    z: () => transport.timeline.magnify(ZOOM_STEP),
    x: () => transport.timeline.magnify(1 / ZOOM_STEP),
    "/": () => {
      side.show("events");
      side.events.search.focus();
    },
    "?": () => side.show("display"),
    escape: () => (watch.span ? watch.clearSpan() : watch.select(null)),
  };
  const action = Object.hasOwn(actions, key.toLowerCase()) && actions[key.toLowerCase()];
  if (action) action();
  return !!action;
}
