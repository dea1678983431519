// The level and the bodies with depth, in WebGL 2. The page loads this only when it can be used.

import * as three from "../vendor/three.js";
import { add, distance, midpoint } from "../vector.js";
import { SolidBodies } from "./solid-bodies.js";
import { SolidLevel } from "./solid-level.js";
import { look } from "../look.js";

const [SKY_LIGHT, SUN_LIGHT] = [2.1, 1.3];

export class Solid {
  #scene = new three.Scene();
  #bodies = new SolidBodies();
  #perspective = new three.PerspectiveCamera();
  #orthographic = new three.OrthographicCamera();
  #size = "";
  #renderer;
  #level;

  /** @param {HTMLCanvasElement} canvas @param {WebGL2RenderingContext} context @param {import("../watch.js").Watch} watch */
  constructor(canvas, context, watch) {
    this.watch = watch;
    this.context = context;
    this.#renderer = new three.WebGLRenderer({ canvas, context });
    this.#renderer.setClearColor(look.colours.background);
    this.#level = new SolidLevel(watch.level);

    const sun = new three.DirectionalLight("#ffffff", SUN_LIGHT);
    sun.position.set(0.55, 0.8, 0.25);
    this.#scene.add(
      new three.HemisphereLight("#ffffff", "#8890a0", SKY_LIGHT),
      sun,
      this.#level.group,
      this.#bodies.group,
    );
  }

  /** @param {import("../dom.js").Size} size @param {import("./view.js").View} view @param {import("./ghosts.js").Ghost[]} ghosts @param {number} ceiling */
  draw({ width, height, ratio }, view, ghosts, ceiling) {
    const size = [width, height, ratio].join();
    if (size !== this.#size) this.#renderer.setDrawingBufferSize(width, height, ratio);
    this.#size = size;
    this.#level.update(ceiling);
    this.#bodies.place(this.watch, ghosts);
    this.#renderer.render(this.#scene, this.#camera(view));
  }

  /** @param {import("./view.js").View} view */
  #camera({ eye, forward, up, lens }) {
    const { low, high, extent, size } = this.watch.survey;
    const { group, radius } = this.#level;
    const toPlay = distance(eye, midpoint(low, high)) + 10 * (extent + size);
    const far = Math.max(toPlay, distance(eye, group.position.toArray()) + radius);
    const { width, height, focal, near, zoom } = lens;

    const camera = zoom ? this.#orthographic : this.#perspective;
    if (zoom) {
      const [right, top] = [width / 2 / zoom, height / 2 / zoom];
      Object.assign(camera, { left: -right, right, top, bottom: -top, near: 0, far });
    } else {
      const fov = (360 / Math.PI) * Math.atan(height / 2 / focal);
      Object.assign(camera, { fov, aspect: width / height, near, far });
    }
    camera.position.fromArray(eye);
    camera.up.fromArray(up);
    camera.lookAt(...add(eye, forward, far));
    camera.updateProjectionMatrix();
    return camera;
  }

  /** A browser allows only a few contexts at once. */
  dispose() {
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }
}
