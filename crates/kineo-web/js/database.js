// IndexedDB's requests and transactions, as promises.

import { coded, misuse } from "./errors.js";

/** @param {string} name @returns {Promise<IDBDatabase>} */
export function open(name) {
  return new Promise((resolve, reject) => {
    if (!globalThis.indexedDB)
      throw coded("io", new Error("there is no IndexedDB here; a Store needs a browser or a worker"));
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      request.result
        .createObjectStore("entries", { keyPath: "entry.id" })
        .createIndex("terms", "terms", { multiEntry: true });
      request.result.createObjectStore("bodies");
    };
    request.onerror = () =>
      reject(
        coded(
          "io",
          new Error(`database "${name}" cannot be opened: ${request.error?.message}`, { cause: request.error }),
        ),
      );
    request.onsuccess = () => {
      const database = request.result;
      // Otherwise this tab would hold up another that deletes or upgrades the database.
      database.onversionchange = () => database.close();
      if (["entries", "bodies"].every((store) => database.objectStoreNames.contains(store))) return resolve(database);
      database.close();
      reject(misuse(`database "${name}" is not a Kineo store; choose another name`));
    };
  });
}

/**
 * Awaiting anything else inside a transaction would end it.
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Does all of some work or none of it, with no other tab's in between. Only `complete` proves a write.
 * @template Result
 * @param {IDBDatabase} database @param {IDBTransactionMode} mode
 * @param {(entries: IDBObjectStore, bodies: IDBObjectStore) => Promise<Result>} work
 * @returns {Promise<Result>}
 */
export async function transact(database, mode, work) {
  const transaction = database.transaction(["entries", "bodies"], mode, { durability: "strict" });
  const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = ({ type }) => resolve(type)));
  const working = work(transaction.objectStore("entries"), transaction.objectStore("bodies"));
  working.catch(() => transaction.abort()).catch(() => {});
  if ((await ended) === "complete") return working;
  const cause =
    transaction.error ??
    (await working.then(
      () => coded("io", new Error("the transaction was aborted")),
      (error) => error,
    ));
  if (cause?.name !== "QuotaExceededError") throw cause;
  const message = "the browser's storage is full, so nothing was changed; remove some replays and try again";
  throw Object.assign(coded("io", new Error(message, { cause })), { name: cause.name });
}
