// What is written over the ghosts: names, health bars, and who is selected or out of sight.

import { add, clamp } from "../vector.js";
import { look, say } from "../look.js";
import { font } from "../dom.js";

/**
 * @typedef {import("./ghosts.js").Ghost} Ghost
 * @typedef {import("../watch.js").Watch} Watch
 * @typedef {{left: number, right: number, top: number, bottom: number}} Area
 */

/** Without labels, entities are named only if there are this few. */
const FEW = 16;
/** A name for each this many square pixels, and never more than the most. */
const [AREA_PER_NAME, MOST_NAMES] = [12_000, 24];
/** With more entities on the screen than the first, only the second have names and health bars. */
const [MOST_BARS, MOST_NAMES_IN_CROWD] = [60, 10];
const LONGEST_NAME = 24;
/** In pixels. */
const [LINE_HEIGHT, BAR_WIDTH, BAR_HEIGHT, GAP] = [14, 26, 4, 3];
const [HURT, BADLY_HURT] = [0.6, 0.3];
/** Where the page has its camera buttons. */
const BUTTONS = { left: 0, right: 340, top: 0, bottom: 44 };
const HEALTHY = "#7ee08a";
/** The line of the selected entity's aim is this share of the play's extent. */
const AIM_LENGTH = 0.2;

/** Returns the share of its health that an entity has, if that is known. @param {import("../survey.js").Survey} survey @param {import("./ghosts.js").Placed} placed */
export function healthOf(survey, { track, traits }) {
  const most = traits.max_health || survey.fullHealth.get(track);
  return traits.health === undefined || !most ? undefined : clamp(traits.health / most, 0, 1);
}

/** @param {Watch} watch @param {Ghost} ghost @param {number} time */
export function captionOf({ cast }, { id, traits }, time) {
  const own = [...cast.name(id, time)];
  const name = own.length > LONGEST_NAME ? `${own.slice(0, LONGEST_NAME).join("")}…` : own.join("");
  return traits.unseen ? say("hidden", { name }) : name;
}

/** @param {Area} one @param {Area} other */
function overlap(one, other) {
  return one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
}

/** @param {CanvasRenderingContext2D} pen @param {Ghost} ghost @param {number} health */
function drawBar(pen, { x, y, radius }, health) {
  const [left, top] = [x - BAR_WIDTH / 2, y - radius - GAP - BAR_HEIGHT];
  pen.fillStyle = look.colours.background;
  pen.fillRect(left - 1, top - 1, BAR_WIDTH + 2, BAR_HEIGHT + 2);
  pen.fillStyle = look.colours.gap;
  pen.fillRect(left, top, BAR_WIDTH, BAR_HEIGHT);
  pen.fillStyle = health > HURT ? HEALTHY : health > BADLY_HURT ? look.colours.cut : look.colours.damage;
  pen.fillRect(left, top, BAR_WIDTH * health, BAR_HEIGHT);
  return { left, right: left + BAR_WIDTH, top, bottom: top + BAR_HEIGHT };
}

/** @param {CanvasRenderingContext2D} pen @param {import("./view.js").View} view @param {Watch} watch @param {Ghost[]} ghosts */
function drawRings(pen, view, { selected, survey, camera }, ghosts) {
  Object.assign(pen, { strokeStyle: look.colours.text, lineWidth: 1 });
  for (const { id, x, y, radius, facing, eye, traits, isMinor, shape } of ghosts) {
    const isMarked = id === selected || camera.focus.includes(id);
    if (!isMarked && (!traits.unseen || isMinor)) continue;
    pen.globalAlpha = 0.5;
    pen.setLineDash(traits.unseen ? [3, 4] : []);
    pen.beginPath();
    pen.arc(x, y, 1.15 * radius + 2, 0, 2 * Math.PI);
    if (id === selected && facing && shape !== "ball") {
      view.trace(pen, [eye, add(eye, facing[0], AIM_LENGTH * survey.extent)], false);
    }
    pen.stroke();
  }
  pen.setLineDash([]);
  pen.globalAlpha = 1;
}

/**
 * The selected and the nearest come first, and no name covers another.
 * @param {CanvasRenderingContext2D} pen @param {import("./view.js").View} view @param {Watch} watch
 * @param {Ghost[]} ghosts Those on the screen. @param {number} time
 */
export function drawTags(pen, view, watch, ghosts, time) {
  const { cast, survey, selected, camera } = watch;
  const { width, height } = view.lens;
  drawRings(pen, view, watch, ghosts);

  const main = ghosts.filter(({ isMinor, x, y }) => !isMinor && x > 0 && x < width && y > 0 && y < height);
  const rank = (/** @type {Ghost} */ { id }) => (id === selected ? 0 : camera.focus.includes(id) ? 1 : 2);
  const isCrowd = main.length > MOST_BARS;
  const marked = main.filter((ghost) => rank(ghost) < 2).sort((one, other) => rank(one) - rank(other));
  const others = main.filter((ghost) => rank(ghost) === 2);
  // In a crowd, the nearest change all the time. So the same few keep their names.
  const rest = isCrowd
    ? others.filter(({ id }) => cast.labels.has(id)).slice(0, MOST_NAMES_IN_CROWD)
    : others.sort((one, other) => one.depth - other.depth);
  const tagged = [...marked, ...rest];

  /** @type {Area[]} */
  const taken = [BUTTONS];
  const drawHealth = (/** @type {Ghost} */ ghost) => {
    const health = healthOf(survey, ghost);
    if (health) taken.push(drawBar(pen, ghost, health));
  };
  if (!isCrowd) tagged.forEach(drawHealth);

  const isNamed = (/** @type {Ghost} */ ghost) => rank(ghost) < 2 || cast.labels.has(ghost.id) || main.length <= FEW;
  const most = Math.min(MOST_NAMES, Math.ceil((width * height) / AREA_PER_NAME));
  Object.assign(pen, { textAlign: "center", font: font(12, 500), lineWidth: 3, strokeStyle: look.colours.background });
  for (const ghost of tagged.filter(isNamed).slice(0, most)) {
    const text = captionOf(watch, ghost, time);
    const half = pen.measureText(text).width / 2 + 2;
    const x = clamp(ghost.x, half, width - half);
    const above = ghost.y - ghost.radius - GAP - (ghost.traits.health ? BAR_HEIGHT + 1 : 0) - LINE_HEIGHT;
    const places = [above, ghost.y + ghost.radius + GAP];
    const areas = places.map((top) => ({ left: x - half, right: x + half, top, bottom: top + LINE_HEIGHT }));
    const free = areas.find((area) => !taken.some((other) => overlap(area, other)));
    if (!free) continue;
    taken.push(free);
    if (isCrowd) drawHealth(ghost);
    pen.fillStyle = (ghost.traits.health ?? 1) > 0 ? look.colours.text : look.colours.muted;
    pen.strokeText(text, x, free.bottom - GAP);
    pen.fillText(text, x, free.bottom - GAP);
  }
}
