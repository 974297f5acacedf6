// Storage failures, closed connections and concurrent tabs. crates/storage/tests/faults.rs fails the same operations natively.
import { isDeepStrictEqual } from "node:util";
import type { Locator, Page } from "@playwright/test";
import { board, button, lessonFile, type } from "./support/board.ts";
import { type IndexedDbDump, dumpIndexedDb } from "./support/browser_storage.ts";
import { acceptConfirmation } from "./support/confirm.ts";
import { download } from "./support/download.ts";
import { MATE_LESSON, MATE_STEPS, openBackup, saveBackup, solveStep } from "./support/progress.ts";
import { expect, test } from "./support/site.ts";
import { armFault, disarmFault, installFaultInjection } from "./support/storage_faults.ts";

const KILL_COUNT = Number(process.env.TABIYA_KILLS ?? 6);
const GAMES_FILE = { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from('[White "A"]\n\n1. e4 e5 *\n\n[White "B"]\n\n1. d4 d5 *\n') };
const getDoneSteps = (page: Page) => page.locator(".dots .done");
const countItems = (dump: IndexedDbDump) => Object.fromEntries(Object.entries(dump.stores).map(([name, items]) => [name, Object.keys(items).length]));

/**
 * Fails the first, second and each further request of an operation, until the operation completes. After each failure,
 * the page must show `error`, and the database must be unchanged. Returns the number of failures.
 */
async function failEachRequest(page: Page, start: (attempt: number) => Promise<unknown>, error: Locator, success: Locator): Promise<number> {
  const before = await dumpIndexedDb(page);
  for (let attempt = 0; ; attempt++) {
    await armFault(page, attempt >> 1, attempt % 2 === 0 ? "throw" : "abort");
    await start(attempt);
    await expect(error.or(success).first()).toBeVisible();
    const hasFired = await disarmFault(page);
    if (!hasFired || !isDeepStrictEqual(await dumpIndexedDb(page), before)) return attempt;
    await expect(error, `attempt ${attempt}`).toBeVisible();
  }
}

/** Starts an operation, and from then on retries it from its alert. */
function retryAfter(page: Page, start: () => Promise<unknown>) {
  return (attempt: number) => (attempt === 0 ? start() : page.getByRole("alert").getByRole("button", { name: "Try again" }).click());
}

async function createDraftAndGames(page: Page): Promise<void> {
  await page.goto("#/studio");
  await button(page, "New lesson").click();
  await expect(board(page)).toBeVisible();
  await page.goto("#/library");
  await page.getByLabel("Open a file").setInputFiles(GAMES_FILE);
  await expect(page.locator(".games li")).toHaveCount(2);
}

test.beforeEach(async ({ page, site }) => {
  site.files.set("lessons/new.md", MATE_LESSON);
  await installFaultInjection(page);
});

test("a failed save of progress, a game or a draft is named, and can be retried", async ({ page }) => {
  const saves = {
    "latest progress": [() => solveStep(page, "a").then(() => page.goto("#/lesson/new/b")), () => type(page, "Rb8"), "events"],
    "Your draft": [() => page.goto("#/studio").then(() => button(page, "New lesson").click()), () => page.getByLabel("Step title").fill("Changed"), "records"],
    "Your game": [() => page.goto("#/play").then(() => page.getByLabel("Against").selectOption({ index: 1 })).then(() => button(page, "Start the game").click()), () => type(page, "e4"), "games"],
  } as const;
  for (const [name, [open, change, table]] of Object.entries(saves)) {
    await open();
    await expect(board(page)).toBeVisible();
    await expect(page.getByText(/Step b|Step title|White to move/).first()).toBeVisible();
    await page.waitForTimeout(200);
    const before = await dumpIndexedDb(page);
    await armFault(page, 0, "abort");
    await change();
    await expect(page.getByRole("alert")).toContainText(`${name} could not be saved`);
    await disarmFault(page);
    expect(await dumpIndexedDb(page)).toEqual(before);
    await page.getByRole("alert").getByRole("button", { name: "Try again" }).click();
    await expect.poll(async () => (await dumpIndexedDb(page)).stores[table]).not.toEqual(before.stores[table]);
    await expect(page.getByRole("alert")).toHaveCount(0);
  }
});

test("whichever request of a backup or a restore fails, the user is told and nothing changes", async ({ page, browser, site }) => {
  await solveStep(page, "a");
  await createDraftAndGames(page);
  const expected = await saveBackup(page);
  const downloads: string[] = [];
  page.on("download", (file) => downloads.push(file.suggestedFilename()));
  const saveAgain = () => button(page, "Save a backup").click();
  await page.reload();
  await expect(button(page, "Save a backup")).toBeVisible();
  expect(await failEachRequest(page, saveAgain, page.getByText("No backup was saved"), page.getByText("in your downloads"))).toBeGreaterThan(20);
  await expect.poll(() => downloads).toHaveLength(1);
  expect(await download(page, "Save a backup")).toBe(expected);

  const other = await browser.newPage({ baseURL: site.url });
  await installFaultInjection(other);
  await openBackup(other, expected);
  await expect(button(other, "Restore")).toBeVisible();
  expect(await failEachRequest(other, () => button(other, "Restore").click(), other.getByText("was not restored"), other.getByText("Restored 1"))).toBeGreaterThan(20);
  expect(countItems(await dumpIndexedDb(other))).toEqual(countItems(await dumpIndexedDb(page)));
  await other.close();
});

test("whichever request of an import or a deletion fails, the user is told and nothing changes", async ({ page }) => {
  await page.goto("#/library");
  await expect(page.getByText("Nothing here yet")).toBeVisible();
  const importFile = retryAfter(page, () => page.getByLabel("Open a file").setInputFiles(GAMES_FILE));
  expect(await failEachRequest(page, importFile, page.getByRole("alert"), page.getByText("Read 2 games"))).toBeGreaterThan(6);
  await page.reload();
  await expect(page.locator(".games li")).toHaveCount(2);

  const deleteGames = retryAfter(page, async () => {
    await button(page, "Delete").click();
    await acceptConfirmation(page);
  });
  expect(await failEachRequest(page, deleteGames, page.getByRole("alert"), page.getByText("Nothing here yet"))).toBeGreaterThan(6);
  expect(countItems(await dumpIndexedDb(page))).toMatchObject({ rows: 0, games: 0, records: 0 });
});

test("a failed read does not look like an empty history or library", async ({ page }) => {
  await solveStep(page, "a");
  await createDraftAndGames(page);
  await page.goto("#/tools");
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await armFault(page, 0, "abort");
  await page.goto("#/studio");
  await expect(page.getByRole("alert")).toContainText("Your drafts could not be read");

  await page.addInitScript(() => Reflect.set(window, "storageFault", { remainingCalls: 0, mode: "abort", hasFired: false }));
  await page.goto("#/lesson/new");
  await page.reload();
  await expect(page.getByRole("heading")).toHaveText("Your progress could not be read");
  await disarmFault(page);
  await button(page, "Try again").click();
  await expect(getDoneSteps(page)).toHaveCount(1);
});

test("a database from a newer release is refused and left unchanged", async ({ page }) => {
  await solveStep(page, "a");
  await page.evaluate(() => new Promise((resolve) => {
    const request = indexedDB.open("tabiya", 3);
    request.onsuccess = () => resolve(request.result.close());
  }));
  const before = await dumpIndexedDb(page);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("newer Tabiya");
  await button(page, "Go on without it").click();
  await solveStep(page, "b");
  await expect(page.getByText("latest progress could not be saved")).toBeVisible();
  expect(await dumpIndexedDb(page)).toEqual(before);
});

test("a closed connection is reopened", async ({ page }) => {
  await page.addInitScript(() => {
    IDBDatabase.prototype.transaction = new Proxy(IDBDatabase.prototype.transaction, {
      apply(transaction, database, parameters) {
        Reflect.set(window, "lastConnection", database);
        return Reflect.apply(transaction, database, parameters);
      },
    });
  });
  await solveStep(page, "a");
  await page.evaluate(() => Reflect.get(window, "lastConnection").close());
  await solveStep(page, "b");
  await expect.poll(async () => countItems(await dumpIndexedDb(page)).events).toBe(2);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("two tabs that write at once lose nothing", async ({ page, context, site }) => {
  const stepIds = Array.from({ length: 16 }, (_, index) => `s${index}`);
  site.files.set("lessons/long.md", lessonFile("long", Object.fromEntries(stepIds.map((id) => [id, MATE_STEPS.a]))));
  const tabs = [page, await context.newPage()];
  await Promise.all(tabs.map(async (tab, tabIndex) => {
    for (const id of stepIds.filter((_, index) => index % 2 === tabIndex)) {
      await tab.goto(`#/lesson/long/${id}`);
      await expect(tab.getByRole("heading")).toHaveText(`Step ${id}`);
      await type(tab, "Ra8");
    }
  }));
  for (const tab of tabs) await expect(getDoneSteps(tab)).toHaveCount(stepIds.length);
  await page.reload();
  await expect(getDoneSteps(page)).toHaveCount(stepIds.length);
});

test("tabs that are killed at random moments lose no acknowledged answer", async ({ context, site }) => {
  test.setTimeout(60_000 + 5000 * KILL_COUNT);
  const stepIds = Array.from({ length: 2 * KILL_COUNT + 1 }, (_, index) => `s${index}`);
  site.files.set("lessons/long.md", lessonFile("long", Object.fromEntries(stepIds.map((id) => [id, MATE_STEPS.a]))));
  const readDoneLabels = (page: Page) => getDoneSteps(page).evaluateAll((dots) => dots.map((dot) => dot.ariaLabel));
  let acknowledged: unknown[] = [];
  let randomState = 16;
  for (let round = 0; ; round++) {
    const page = await context.newPage();
    await page.goto(`#/lesson/long/s${2 * round}`);
    await expect(board(page)).toBeVisible();
    await expect.poll(() => readDoneLabels(page)).toEqual(expect.arrayContaining(acknowledged));
    if (round === KILL_COUNT) break;
    const devtools = await context.newCDPSession(page);
    await type(page, "Ra8");
    await button(page, "Next").click();
    await expect(page.getByRole("heading")).toHaveText(`Step s${2 * round + 1}`);
    acknowledged = await readDoneLabels(page);
    expect(acknowledged).toContain(`Step ${2 * round + 1}, done`);
    // The tab dies before, during or after the second answer's write. Every other one crashes, and so cannot unload.
    await page.getByLabel("Move", { exact: true }).fill("Ra8");
    void page.keyboard.press("Enter").catch(() => {});
    randomState = (randomState * 48_271) % 2_147_483_647;
    await new Promise((resolve) => setTimeout(resolve, randomState % 30));
    if (round % 2 === 0) await Promise.all([page.waitForEvent("crash"), void devtools.send("Page.crash").catch(() => {})]);
    await page.close();
  }
});
