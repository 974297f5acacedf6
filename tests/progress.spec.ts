import { button, expectFen, lessonFile, status, type } from "./support/board.ts";
import { MATE_LESSON, MATE_STEPS, openBackup, restoreBackup, saveBackup, solveStep } from "./support/progress.ts";
import { expect, test } from "./support/site.ts";

const createMateStep = (rook: string) => `fen = "6k1/5ppp/8/8/8/8/8/${rook} w - - 0 1"\ngoal = "mate in 1"`;
const getDoneDots = (page) => page.locator(".dots .done");

test.beforeEach(({ site }) => void site.files.set("lessons/new.md", MATE_LESSON));

test("a solved exercise survives a reload at once, and the lesson resumes after it", { tag: "@main" }, async ({ page }) => {
  await solveStep(page, "a");
  await page.reload();
  await expect(getDoneDots(page)).toHaveCount(1);
  await page.goto("#/lesson/new");
  await expectFen(page, /1R4K1/);
});

test("two tabs add to each other's progress", async ({ page, context }) => {
  const other = await context.newPage();
  await other.goto("#/lesson/new/b");
  await solveStep(page, "a");
  await expect(getDoneDots(other)).toHaveCount(1);
  await solveStep(other, "b");
  await expect(getDoneDots(page)).toHaveCount(2);
  await page.reload();
  await expect(getDoneDots(page)).toHaveCount(2);
});

test("editing a lesson keeps the exercises that did not change", async ({ page, site }) => {
  await solveStep(page, "a");
  await solveStep(page, "b");
  const edited = { d: createMateStep("3R2K1"), b: createMateStep("4R1K1"), a: `${MATE_STEPS.a}\nhints = ["Back rank."]` };
  site.files.set("lessons/new.md", lessonFile("new", edited).replaceAll("Look at", "Study"));
  await page.reload();
  await expect(getDoneDots(page)).toHaveAccessibleName("Step 3, done");
});

test("a backup carries games and drafts to another browser, and replaces nothing", async ({ page, browser, site }) => {
  await page.goto("#/play");
  await button(page, "Start the game").click();
  await type(page, "e4");
  await expectFen(page, / w .* 2$/);
  const game = page.url();
  await page.goto("#/studio");
  await button(page, "New lesson").click();
  await page.getByLabel("What the pupil reads").fill("First wording.");
  await page.reload();
  await expect(page.getByLabel("What the pupil reads")).toHaveValue("First wording.");
  const [draft, backup] = [page.url(), await saveBackup(page)];

  const other = await browser.newPage({ baseURL: site.url });
  await restoreBackup(other, backup);
  await expect(status(other)).toContainText("Restored 1 game for First learner; 1 draft");
  await other.goto(game);
  await expectFen(other, /4P3.* w .* 2$/);
  await other.goto(draft);
  await expect(other.getByLabel("What the pupil reads")).toHaveValue("First wording.");
  await other.getByLabel("What the pupil reads").fill("Second wording.");
  await restoreBackup(other, backup);
  await expect(status(other)).toContainText("Restored 1 draft");
  await openBackup(other, backup);
  await expect(status(other)).toContainText("already here");
  const mergedBackup = await saveBackup(other);
  expect(["First wording", "Second wording"].filter((text) => mergedBackup.includes(text))).toHaveLength(2);
});

test("a bad backup is refused with its cause", async ({ page }) => {
  await solveStep(page, "a");
  const backup = await saveBackup(page);
  const invalidBackups = { "not a Tabiya backup": "[Event]", "stops short": backup.slice(0, -30), "newer Tabiya": backup.replace('"format":2', '"format":3') };
  for (const [cause, text] of Object.entries(invalidBackups)) {
    await openBackup(page, text);
    await expect(status(page)).toContainText(cause);
  }
  expect(await saveBackup(page)).toBe(backup);
});

test("saved data that cannot be read is kept, and goes into backups", async ({ page }) => {
  await solveStep(page, "a");
  await page.evaluate(() => new Promise((resolve) => {
    const request = indexedDB.open("tabiya");
    request.onsuccess = () => {
      const transaction = request.result.transaction("events", "readwrite");
      transaction.objectStore("events").put('{"format":9,"id":"later"}', "later");
      transaction.objectStore("events").put("{torn", "torn");
      transaction.oncomplete = resolve;
    };
  }));
  await page.reload();
  await solveStep(page, "b");
  await expect(getDoneDots(page)).toHaveCount(2);
  const backup = await saveBackup(page);
  await expect(page.getByText("2 saved records could not be read")).toBeVisible();
  expect(JSON.parse(backup).events).toEqual(expect.arrayContaining([{ format: 9, id: "later" }, { id: "torn", damaged: "{torn" }]));
});

test("full storage gives a warning, harms nothing, and catches up when there is room", async ({ page }) => {
  await solveStep(page, "a");
  await page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await solveStep(page, "b");
  await expect(page.getByRole("alert")).toContainText("could not be saved");
  await page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
  await solveStep(page, "c");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expect(getDoneDots(page)).toHaveCount(3);
});

test("with storage blocked, lessons work and a backup still holds the progress", async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, name, { get: () => { throw new DOMException("blocked", "SecurityError"); } });
    }
  });
  await solveStep(page, "a");
  await expect(status(page)).toContainText("Correct");
  await expect(page.getByRole("alert")).toContainText("does not let Tabiya save");
  expect(JSON.parse(await saveBackup(page)).events).toHaveLength(1);
});
