// The level, and the things that move in it.

import * as THREE from "three";

export const GOAL = new THREE.Vector3(11, 0, 0);
const RUNNER_HEIGHT = 2;

/** @param {THREE.BufferGeometry} geometry @param {number} color @param {[number, number, number]} position */
function part(geometry, color, position) {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  mesh.position.set(...position);
  return mesh;
}

export function makeLevel() {
  const sun = new THREE.DirectionalLight(0xffffff, 2);
  sun.position.set(3, 8, 5);
  const floor = part(new THREE.BoxGeometry(26, 1, 16), 0x3a3f4b, [0, -0.5, 0]);
  const pad = part(new THREE.BoxGeometry(2, 0.1, 3), 0x33b359, [GOAL.x, 0, GOAL.z]);
  const scene = new THREE.Scene().add(new THREE.AmbientLight(0xffffff, 1.2), sun, floor, pad);
  scene.background = new THREE.Color(0x171a21);
  return scene;
}

/** A skinned capsule, whose top half follows the bone `Spine`. */
function makeRunner() {
  const geometry = new THREE.CapsuleGeometry(0.45, RUNNER_HEIGHT - 0.9, 4, 12, 6).translate(0, RUNNER_HEIGHT / 2, 0);
  const { position } = geometry.attributes;
  const shares = Array.from({ length: position.count }, (_, vertex) => position.getY(vertex) / RUNNER_HEIGHT);
  const indices = shares.flatMap(() => [0, 1, 0, 0]);
  const weights = shares.flatMap((share) => [1 - share, share, 0, 0]);
  geometry.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(indices, 4));
  geometry.setAttribute("skinWeight", new THREE.Float32BufferAttribute(weights, 4));

  const hip = Object.assign(new THREE.Bone(), { name: "Hip" });
  const spine = Object.assign(new THREE.Bone(), { name: "Spine" });
  spine.position.y = RUNNER_HEIGHT / 2;
  spine.add(part(new THREE.BoxGeometry(0.65, 0.22, 0.45), 0xdddddd, [0, 0.5, 0.3]));
  const runner = new THREE.SkinnedMesh(geometry, new THREE.MeshLambertMaterial({ color: 0x408cff }));
  runner.add(hip.add(spine)).bind(new THREE.Skeleton([hip, spine]));
  return runner;
}

export const models = {
  runner: makeRunner(),
  turret: new THREE.Group().add(
    part(new THREE.CylinderGeometry(0.4, 0.6, 1.1), 0xd94033, [0, 0.55, 0]),
    part(new THREE.BoxGeometry(0.2, 0.2, 1), 0xdddddd, [0, 0.8, 0.6]),
  ),
  shot: new THREE.Group().add(part(new THREE.SphereGeometry(0.2), 0xffd933, [0, 0.8, 0])),
};
