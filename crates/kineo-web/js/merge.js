import * as check from "./module.js";
import { Replay, handle } from "./replay.js";
import { optionsTape, takeBytes } from "./write.js";
import { read } from "./tape.js";
import { wrongType } from "./errors.js";

/**
 * @typedef {import("./types.js").Id} Id
 * @typedef {Omit<import("./replay.js").WriteOptions, "metadata" | "tags" | "participants">} MergeOptions
 */

/**
 * Writes several replays as one file, without adding any error.
 *
 * Replays that follow each other in time keep their ids. Those that overlap, as laps in a race do, play side by side, and
 * an id that an earlier one has is replaced. For each replay, `newIds` maps the ids that it gave up to their new ones.
 * @param {Iterable<Replay | {replay: Replay, offset?: number}>} replays An offset is added to all of a replay's times.
 * @param {MergeOptions} [options] These apply to the merged replay.
 * @returns {{bytes: Uint8Array<ArrayBuffer>, newIds: Map<Id, Id>[]}}
 */
export function mergeReplays(replays, options = {}) {
  if (typeof replays?.[Symbol.iterator] !== "function") throw wrongType("the replays must be in an array");
  const addition = ["metadata", "tags", "participants"].find((name) => name in options);
  if (addition) throw wrongType(`merging has no option \`${addition}\`; give it to \`toBytes\` of the merged replay`);

  const merge = new (check.wasm().Merge)();
  try {
    for (const item of replays) {
      const { replay, offset = 0, ...rest } = isPlaced(item) ? item : { replay: item };
      check.noMore(rest);
      merge.add(handle(replay), check.number("an offset", offset));
    }
    const written = merge.write(...optionsTape(options));
    const newIds = read(written.new_ids()).map((/** @type {[Id, Id][]} */ pairs) => new Map(pairs));
    return { bytes: takeBytes(written, options.warn), newIds };
  } finally {
    merge.free();
  }
}

/** @param {any} item @returns {item is {replay: Replay, offset?: number}} */
function isPlaced(item) {
  return !(item instanceof Replay) && item?.replay !== undefined;
}
