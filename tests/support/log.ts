// A history, written straight into the browser's database.
import type { Page } from "@playwright/test";

/** Each try is a lesson, a step, a verdict and an age in milliseconds. The page is then reloaded. */
export async function plant(page: Page, tries: (string | number)[][]): Promise<void> {
  await page.locator("main h1").waitFor();
  await page.evaluate((tries) => new Promise((resolve) => {
    const request = indexedDB.open("tabiya");
    request.onsuccess = () => {
      const [transaction, now] = [request.result.transaction("events", "readwrite"), Date.now()];
      for (const [number, [lesson, step, verdict, age]] of tries.entries()) {
        const at = now - Number(age);
        const id = `${at.toString(16).padStart(11, "0")}-${number.toString().padStart(16, "0")}`;
        const tried = { key: { origin: "built-in", lesson, step, fingerprint: "00000000" }, fen: "8/8/8/8/8/8/8/R3K2k w - - 0 1", tried: "a1a8", verdict, hints: 0, sitting: null };
        transaction.objectStore("events").put(JSON.stringify({ format: 1, id, at, profile: "default", what: { tried } }), id);
      }
      transaction.oncomplete = resolve;
    };
  }), tries);
  await page.reload();
}
