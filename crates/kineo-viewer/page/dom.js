// Making elements. Text only ever becomes text nodes, so nothing in a replay can be markup.

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {{width: number, height: number, ratio: number}} Size In the page's pixels, with the screen's in each.
 */

const SHARPEST = 2;
/** In milliseconds. */
const DOWNLOAD_PATIENCE = 60_000;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {Child[]} children
 * @returns {NoInfer<HTMLElementTagNameMap[Tag]>}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  return fill(element, ...children);
}

/**
 * @template {HTMLElement} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 * @returns {Parent}
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return parent;
}

/** Leaves the page alone if nothing has changed. @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLElement} button @param {boolean} isPressed */
export function setPressed(button, isPressed) {
  if (button.ariaPressed !== String(isPressed)) button.ariaPressed = String(isPressed);
}

/** A dot of a colour, to put before a name. @param {string} colour */
export function colourDot(colour) {
  const dot = make("span", { className: "dot" });
  dot.style.backgroundColor = colour;
  return dot;
}

/** Offers a file to be saved. @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_PATIENCE);
}

/** @param {HTMLElement} element @returns {Size} */
export function sizeOf(element) {
  return { width: element.clientWidth, height: element.clientHeight, ratio: Math.min(devicePixelRatio, SHARPEST) };
}

/** @param {number} pixels */
export const font = (pixels, weight = 400) => `${weight} ${pixels}px system-ui, sans-serif`;

/**
 * Clears a canvas, and has it take coordinates in the page's pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function prepare(canvas, { width, height, ratio } = sizeOf(canvas)) {
  const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, width, height);
  Object.assign(pen, { globalAlpha: 1, lineJoin: "round", lineCap: "round", font: font(12), textAlign: "start" });
  return { pen, width, height };
}
