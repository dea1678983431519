export { SceneRecorder } from "./recorder.js";
export { ScenePlayer } from "./player.js";

/**
 * @typedef {import("./model.js").Model} Model
 * @typedef {import("./model.js").Models} Models
 */
