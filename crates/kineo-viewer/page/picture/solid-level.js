// The level in WebGL.

import * as three from "../vendor/three.js";
import {
  BYTES_PER_SURFACE,
  HAS_COLOUR,
  IS_SEE_THROUGH,
  NUMBERS_PER_TRIANGLE,
  meshOfQuads,
  squareAround,
} from "./level.js";
import { lightOfBand, shade } from "./sketch-level.js";
import { look } from "../look.js";

/** @typedef {import("./level.js").Mesh} Mesh */

/** A level is dimmed, so that the ghosts stand out from it. */
const [PLAIN_LIGHT, COLOURED_LIGHT] = [0.62, 0.5];
/** A coloured surface gets this share of the plain colour, so that a dark one still shows. */
const PLAIN_SHARE = 0.2;
const GLASS_OPACITY = 0.25;
/** Lines on a floor show motion and distance. They are about this many ghosts' heights apart. */
const GRID_SPACING = 2;
const GLASS_ORDER = 3;

/**
 * Leaves out each triangle that is wholly above the ceiling, and draws lines on whatever faces up.
 * @param {three.Material} material @param {{spacing: {value: number}, ceiling: {value: number}}} uniforms
 */
function adapt(material, uniforms) {
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    const placing = `$&
      place = position;
      if (lowest > ceiling) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);`;
    const ofVertex = "varying vec3 place;\nattribute float lowest;\nuniform float ceiling;\n";
    shader.vertexShader = ofVertex + shader.vertexShader.replace("#include <project_vertex>", placing);

    const lines = `$&
      vec2 cell = place.xz / spacing;
      vec2 width = max(fwidth(cell), 1e-5);
      vec2 away = abs(fract(cell - 0.5) - 0.5) / width;
      float flatness = step(0.7, abs(normalize(cross(dFdx(place), dFdy(place))).y));
      float line = (1.0 - min(min(away.x, away.y), 1.0)) * (1.0 - smoothstep(0.05, 0.3, max(width.x, width.y)));
      diffuseColor.rgb *= mix(1.0, 0.45 + 0.3 * line, flatness);`;
    const ofFragment = "varying vec3 place;\nuniform float spacing;\n";
    shader.fragmentShader = ofFragment + shader.fragmentShader.replace("#include <color_fragment>", lines);
  };
}

/** @param {Mesh} mesh @param {(triangle: number) => three.Color} colourOf @param {(triangle: number) => boolean} isWanted */
function geometryOf({ corners, surfaces }, colourOf, isWanted) {
  const count = surfaces.length / BYTES_PER_SURFACE;
  const [places, colours] = [new Float32Array(corners.length), new Float32Array(corners.length)];
  const lowests = new Float32Array(3 * count);
  let length = 0;
  for (let triangle = 0; triangle < count; triangle++) {
    if (!isWanted(triangle)) continue;
    const own = corners.subarray(NUMBERS_PER_TRIANGLE * triangle, NUMBERS_PER_TRIANGLE * (triangle + 1));
    const colour = colourOf(triangle);
    places.set(own, 3 * length);
    lowests.fill(Math.min(own[1], own[4], own[7]), length, length + 3);
    for (let corner = 0; corner < 3; corner++) colour.toArray(colours, 3 * length++);
  }
  const geometry = new three.BufferGeometry();
  geometry.setAttribute("position", new three.BufferAttribute(places.slice(0, 3 * length), 3));
  geometry.setAttribute("color", new three.BufferAttribute(colours.slice(0, 3 * length), 3));
  geometry.setAttribute("lowest", new three.BufferAttribute(lowests.slice(0, length), 1));
  return geometry;
}

export class SolidLevel {
  group = new three.Group();
  /** How far it reaches from its origin. */ radius = 0;
  /** @type {Mesh | import("./level.js").Tiles | undefined} */ #shown;
  /** @type {three.Mesh[]} */ #meshes = [];
  #uniforms = { spacing: { value: 1 }, ceiling: { value: 0 } };

  /** @param {import("./level.js").Level} level */
  constructor(level) {
    this.level = level;
  }

  /** @param {number} ceiling What is wholly above this height is left out. */
  update(ceiling) {
    const { mesh, watch } = this.level;
    const tiles = this.level.tiles();
    if (this.#shown !== (mesh ?? tiles)) {
      this.#shown = mesh ?? tiles;
      for (const old of this.#meshes.splice(0)) old.removeFromParent().geometry.dispose();
      this.radius = 0;
      if (mesh) this.#addMesh(mesh);
      else if (tiles) this.#addTiles(tiles);
    }
    this.#uniforms.spacing.value = 2 ** Math.round(Math.log2(GRID_SPACING * watch.survey.size));
    this.#uniforms.ceiling.value = Math.min(ceiling - this.group.position.y, 2 * this.radius);
  }

  /** @param {three.BufferGeometry} geometry @param {three.Material} material @param {import("../vector.js").Vector} origin */
  #add(geometry, material, origin, renderOrder = 0) {
    if (!geometry.attributes.position.count) return;
    geometry.computeBoundingSphere();
    const { center, radius } = geometry.boundingSphere ?? new three.Sphere();
    this.radius = Math.max(this.radius, center.length() + radius);
    const mesh = Object.assign(new three.Mesh(geometry, material), { renderOrder });
    this.#meshes.push(mesh);
    this.group.add(mesh).position.fromArray(origin);
  }

  /** @param {Mesh} mesh */
  #addMesh(mesh) {
    const { surfaces } = mesh;
    const plain = new three.Color(look.colours.level).multiplyScalar(PLAIN_LIGHT);
    const own = new three.Color();
    const has = (/** @type {number} */ triangle, /** @type {number} */ flag) =>
      (surfaces[BYTES_PER_SURFACE * triangle + 3] & flag) !== 0;
    const colourOf = (/** @type {number} */ triangle) => {
      if (!has(triangle, HAS_COLOUR)) return plain;
      return own
        .fromArray(surfaces, BYTES_PER_SURFACE * triangle)
        .multiplyScalar(COLOURED_LIGHT / 255)
        .lerp(plain, PLAIN_SHARE);
    };
    const common = { vertexColors: true, flatShading: true, side: three.DoubleSide };

    const solid = new three.MeshLambertMaterial(common);
    adapt(solid, this.#uniforms);
    this.#add(
      geometryOf(mesh, colourOf, (triangle) => !has(triangle, IS_SEE_THROUGH)),
      solid,
      mesh.origin,
    );
    const glass = new three.MeshLambertMaterial({
      ...common,
      transparent: true,
      opacity: GLASS_OPACITY,
      depthWrite: false,
    });
    adapt(glass, this.#uniforms);
    this.#add(
      geometryOf(mesh, colourOf, (triangle) => has(triangle, IS_SEE_THROUGH)),
      glass,
      mesh.origin,
      GLASS_ORDER,
    );
  }

  /** @param {import("./level.js").Tiles} tiles */
  #addTiles({ side, bands }) {
    const mesh = meshOfQuads(
      bands.flat().map((middle) => squareAround(middle, 0.46 * side)),
      bands.flat()[0],
    );
    const colours = bands.flatMap((middles, band) => {
      const colour = new three.Color(shade(lightOfBand(band)));
      return middles.map(() => colour);
    });
    const geometry = geometryOf(
      mesh,
      (triangle) => colours[Math.floor(triangle / 2)],
      () => true,
    );
    // Tiles are only a guess at the ground, so they hide nobody.
    this.#add(
      geometry,
      new three.MeshBasicMaterial({ vertexColors: true, side: three.DoubleSide, depthWrite: false }),
      mesh.origin,
    );
  }
}
