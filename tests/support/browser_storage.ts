// Dumps and loads the site's IndexedDB database and localStorage, in the format of the files in tests/golden.
import type { BrowserContext, Page } from "@playwright/test";

const DATABASE_NAME = "tabiya";

/** A string, or a `Uint8Array` that holds UTF-8. */
export type StoredValue = string | { utf8: string };

export interface IndexedDbDump {
  /** The database's schema version. */
  version: number;
  /** Values by object store name and key. */
  stores: Record<string, Record<string, StoredValue>>;
}

export type LocalStorageDump = Record<string, string>;

export interface BrowserStorageDump {
  indexedDb: IndexedDbDump;
  localStorage: LocalStorageDump;
}

/** Throws if the database is absent, or holds a key or value that `IndexedDbDump` cannot represent. */
export function dumpIndexedDb(page: Page): Promise<IndexedDbDump> {
  return page.evaluate(async (databaseName) => {
    const awaitRequest = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      });
    const openRequest = indexedDB.open(databaseName);
    openRequest.onupgradeneeded = () => openRequest.transaction?.abort();
    const database = await awaitRequest(openRequest);
    try {
      const storeNames = [...database.objectStoreNames];
      const transaction = database.transaction(storeNames);
      const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
      const stores: IndexedDbDump["stores"] = {};
      for (const storeName of storeNames) {
        const store = transaction.objectStore(storeName);
        const keys = await awaitRequest(store.getAllKeys());
        const values: unknown[] = await awaitRequest(store.getAll());
        stores[storeName] = {};
        for (const [index, key] of keys.entries()) {
          const value = values[index];
          if (typeof key !== "string") throw new Error(`Store "${storeName}" has a non-string key: ${key}`);
          if (typeof value === "string") stores[storeName][key] = value;
          else if (value instanceof Uint8Array) stores[storeName][key] = { utf8: decoder.decode(value) };
          else throw new Error(`Key "${key}" in store "${storeName}" holds neither a string nor a Uint8Array`);
        }
      }
      return { version: database.version, stores };
    } finally {
      database.close();
    }
  }, DATABASE_NAME);
}

/** Creates the database at `dump.version`, with out-of-line keys and no indexes. Throws if it already exists. */
export function loadIndexedDb(page: Page, dump: IndexedDbDump): Promise<void> {
  // Playwright serializes one string much faster than thousands of properties.
  const parameters = { databaseName: DATABASE_NAME, dumpJson: JSON.stringify(dump) };
  return page.evaluate(async ({ databaseName, dumpJson }) => {
    const { version, stores }: IndexedDbDump = JSON.parse(dumpJson);
    if ((await indexedDB.databases()).some(({ name }) => name === databaseName)) {
      throw new Error(`Database "${databaseName}" already exists: load the dump before the app starts`);
    }
    const request = indexedDB.open(databaseName, version);
    request.onupgradeneeded = () => {
      for (const [storeName, entries] of Object.entries(stores)) {
        const store = request.result.createObjectStore(storeName);
        for (const [key, value] of Object.entries(entries)) {
          store.put(typeof value === "string" ? value : new TextEncoder().encode(value.utf8), key);
        }
      }
    };
    await new Promise((resolve, reject) => {
      request.onsuccess = resolve;
      request.onerror = () => reject(request.error);
    });
    request.result.close();
  }, parameters);
}

/** Returns the entries sorted by key. */
export function dumpLocalStorage(page: Page): Promise<LocalStorageDump> {
  return page.evaluate(() => Object.fromEntries(Object.keys(localStorage).sort().map((key) => [key, localStorage[key]])));
}

/** Replaces all of localStorage with `dump`. */
export function loadLocalStorage(page: Page, dump: LocalStorageDump): Promise<void> {
  return page.evaluate((entries) => {
    localStorage.clear();
    for (const [key, value] of Object.entries(entries)) localStorage.setItem(key, value);
  }, dump);
}

/** Navigates to an empty document on the origin of `siteUrl`, where storage is accessible and the app does not run. */
async function openEmptyDocument(page: Page, siteUrl: string): Promise<void> {
  const url = new URL("empty-document.html", siteUrl).href;
  await page.route(url, (route) => route.fulfill({ contentType: "text/html", body: "<!doctype html>" }), { times: 1 });
  await page.goto(url);
}

/** Unloads the app from `page`, so that it cannot write during the dump, then dumps the origin of `siteUrl`. */
export async function dumpBrowserStorage(page: Page, siteUrl: string): Promise<BrowserStorageDump> {
  await openEmptyDocument(page, siteUrl);
  return { indexedDb: await dumpIndexedDb(page), localStorage: await dumpLocalStorage(page) };
}

/** Loads `dump` into the origin of `siteUrl`. Call it before any page of `context` opens the app. */
export async function loadBrowserStorage(context: BrowserContext, siteUrl: string, dump: BrowserStorageDump): Promise<void> {
  const page = context.pages()[0] ?? (await context.newPage());
  await openEmptyDocument(page, siteUrl);
  await loadIndexedDb(page, dump.indexedDb);
  await loadLocalStorage(page, dump.localStorage);
}
