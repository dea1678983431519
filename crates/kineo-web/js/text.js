import { coded } from "./errors.js";
import * as check from "./module.js";
import { Writer, read } from "./tape.js";

/**
 * Bytes as strings that JSON need not escape, for a store with a size limit. Write the entries in this order, which has
 * `key` last, and a reader sees the old value or the new one.
 * @param {string} key
 * @param {Uint8Array | ArrayBuffer} bytes
 * @param {{limit?: number, encoding?: "base91" | "base64"}} [options] The limit is in characters, 3,999,000 by default.
 * @returns {[key: string, value: string][]}
 */
export function splitText(key, bytes, { limit, encoding = "base91", ...rest } = {}) {
  check.noMore(rest);
  const most = limit === undefined ? limit : Math.max(0, Math.min(check.number("a limit", limit), 2 ** 31));
  return read(
    check
      .wasm()
      .split(check.text("a key", key), check.bytes("what is split", bytes), check.text("an encoding", encoding), most),
  );
}

/**
 * The bytes that were split under `key`. A chunk that is missing or damaged is named.
 * @param {string} key
 * @param {(key: string) => string | null | undefined | Promise<string | null | undefined>} get
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function joinText(key, get) {
  const [primary, writer] = [await get(check.text("a key", key)), new Writer()];
  if (typeof primary !== "string") throw coded("damaged", new Error(`key ${JSON.stringify(key)} is missing`));
  for (const chunk of read(check.wasm().chunk_keys(key, primary))) {
    const value = await get(chunk);
    if (typeof value !== "string") break;
    writer.text(chunk);
    writer.text(value);
  }
  return check.wasm().join(key, primary, ...writer.parts());
}
