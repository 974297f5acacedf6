import { button, expectFen, lessonFile, link, type } from "./support/board.ts";
import { expect, test } from "./support/site.ts";

test("a game goes on when its engine's worker dies, and analysis too", async ({ page }) => {
  const crash = () => Promise.all(page.workers().map((worker) => worker.evaluate(() => void (onmessage = () => reportError(new Error("dead"))))));
  await page.goto("#/play");
  await button(page, "Start the game").click();
  await type(page, "e4");
  await expectFen(page, / w .* 2$/);
  expect(await crash()).not.toHaveLength(0);
  await type(page, "a3");
  await expectFen(page, / w .* 3$/);
  await page.goto(link("r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1"));
  await page.getByRole("switch", { name: "Engine analysis" }).check();
  await expect(page.locator(".line").first()).toContainText("Ra1#");
  await crash();
  await type(page, "Ra2");
  await expect(page.locator(".line").first()).toContainText("2. ");
});

test("with the browser's quota really used up, nothing saved is lost, and saving resumes when there is room", async ({ page, site }) => {
  const mate = 'fen = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"\ngoal = "mate in 1"';
  site.files.set("lessons/new.md", lessonFile("new", { a: mate, b: mate, c: mate }));
  const solve = async (step: string) => {
    await page.goto(`#/lesson/new/${step}`);
    await expect(page.getByRole("heading")).toHaveText(`Step ${step}`);
    await type(page, "Ra8");
  };
  const [devtools, { origin }] = [await page.context().newCDPSession(page), new URL(site.url)];
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 200_000 });
  await solve("a");
  await page.evaluate(() => new Promise((resolve) => {
    const opening = Object.assign(indexedDB.open("ballast"), { onupgradeneeded: () => opening.result.createObjectStore("all") });
    const fill = (size: number) => {
      const writing = opening.result.transaction("all", "readwrite");
      writing.objectStore("all").put(crypto.getRandomValues(new Uint8Array(size)), Math.random());
      Object.assign(writing, { oncomplete: () => fill(size), onabort: () => (size > 1 ? fill(size >> 2) : resolve(opening.result.close())) });
    };
    opening.onsuccess = () => fill(16_384);
  }));
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await solve("b");
  await expect(page.getByRole("alert")).toContainText("could not be saved");
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await solve("c");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expect(page.locator(".dots .done")).toHaveCount(3);
});
