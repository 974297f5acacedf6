// Learners who share a device or exchange backups, and the device's clock and eviction policy.
import type { Page } from "@playwright/test";
import { button, expectFen, lessonFile, status, type } from "./support/board.ts";
import { acceptConfirmation } from "./support/confirm.ts";
import { MATE_LESSON, MATE_STEPS, addLearner, openBackup, restoreBackup, saveBackup, solveStep } from "./support/progress.ts";
import { expect, test } from "./support/site.ts";

const DAY_MS = 86_400_000;
const getLearnerOptions = (page: Page) => page.getByLabel("Learner").locator("option");
const getPreview = (page: Page) => page.getByRole("group", { name: "This backup holds" });

async function expectDoneSteps(page: Page, learner: string, stepNumbers: number[]): Promise<void> {
  await page.goto("#/progress");
  await page.getByLabel("Learner").selectOption({ label: learner });
  await page.goto("#/lesson/new");
  await expect(page.locator(".dots a")).toHaveCount(3);
  await expect.poll(() => page.locator(".dots .done").evaluateAll((dots) => dots.map((dot) => dot.ariaLabel))).toEqual(stepNumbers.map((number) => `Step ${number}, done`));
}

/** Shifts `Date.now` in the current document and in later ones. */
async function setClockOffset(page: Page, offset: number): Promise<void> {
  const shiftClock = (milliseconds: number) => void (Date.now = () => Math.round(performance.timeOrigin + performance.now()) + milliseconds);
  await page.addInitScript(shiftClock, offset);
  await page.evaluate(shiftClock, offset);
}

test.beforeEach(({ site }) => void site.files.set("lessons/new.md", MATE_LESSON));

test("another person's backup is previewed, and becomes a second learner", { tag: "@main" }, async ({ page, browser, site }) => {
  await solveStep(page, "a");
  const backup = await saveBackup(page);
  const other = await browser.newPage({ baseURL: site.url });
  await solveStep(other, "c");
  await openBackup(other, backup);
  await expect(getPreview(other)).toContainText("a separate learner, “First learner (2)”, with 1 answer");
  await button(other, "Cancel").click();
  await expect(getLearnerOptions(other)).toHaveCount(1);
  await restoreBackup(other, backup);
  await expectDoneSteps(other, "First learner (2)", [1]);
  await expectDoneSteps(other, "First learner", [3]);

  await button(page, "Start again").click();
  await acceptConfirmation(page);
  await expect(status(page)).toContainText("cleared");
  await openBackup(other, await saveBackup(page));
  await expect(status(other)).toContainText("already here");
  await expectDoneSteps(other, "First learner (2)", [1]);
  await other.close();
  await restoreBackup(page, backup);
  await expectDoneSteps(page, "First learner", [1]);
});

test("one person's two devices are joined on request", async ({ page, browser, site }) => {
  await solveStep(page, "a");
  const other = await browser.newPage({ baseURL: site.url });
  await solveStep(other, "c");
  await openBackup(other, await saveBackup(page));
  await other.getByLabel("Who is First learner?").selectOption({ index: 1 });
  await expect(getPreview(other)).toContainText("Adds 1 answer to “First learner”");
  await button(other, "Restore").dblclick();
  await expect(status(other)).toContainText("Restored 1 answer");
  await expectDoneSteps(other, "First learner", [1, 3]);
  await other.close();
});

test("two learners with one name are told apart, and share no game or homework", async ({ page }) => {
  await addLearner(page, "Twin");
  await page.goto("#/play");
  await page.getByLabel("Strength").selectOption({ index: 4 });
  await button(page, "Start the game").click();
  await type(page, "e4");
  await expectFen(page, / w .* 2$/);
  await page.goto("#/shared");
  const homework = `+++\nformat = 1\ncourse = "Week 1"\nhomework = "1"\n+++\n%%%\n${lessonFile("new", MATE_STEPS)}`;
  await page.getByLabel("Open a file").setInputFiles({ name: "week.md", mimeType: "text/plain", buffer: Buffer.from(homework) });
  await page.getByLabel("Your name").fill("Pupil A");

  await addLearner(page, "twin");
  await expect(getLearnerOptions(page)).toHaveText(["First learner", "Twin", "twin (2)"]);
  for (const [learner, count] of [["twin (2)", 0], ["Twin", 1]] as const) {
    await page.goto("#/progress");
    await page.getByLabel("Learner").selectOption({ label: learner });
    await page.goto("#/");
    await expect(page.getByText(`Learning as ${learner}`)).toBeVisible();
    await expect(page.getByText("Your homework:")).toHaveCount(count);
    await page.goto("#/play");
    await expect(page.getByLabel("Strength").locator(":checked")).toContainText(count ? "1200" : "400");
    await expect(page.getByText("You have a game in progress")).toHaveCount(count);
    await page.goto("#/library");
    await expect(page.getByText(count ? "1 game" : "Nothing here yet")).toBeVisible();
    await page.goto("#/shared");
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(page.locator(".games li")).toHaveCount(count);
  }
});

test("a wrong clock loses no answer, and does not undo starting again", async ({ page }) => {
  await setClockOffset(page, 365 * DAY_MS);
  await solveStep(page, "a");
  await setClockOffset(page, -7 * DAY_MS);
  await solveStep(page, "b");
  await page.reload();
  await expectDoneSteps(page, "First learner", [1, 2]);
  const backup = await saveBackup(page);
  await setClockOffset(page, 0);
  await button(page, "Start again").click();
  await acceptConfirmation(page);
  await expectDoneSteps(page, "First learner", []);
  await setClockOffset(page, -7 * DAY_MS);
  await restoreBackup(page, backup);
  await expectDoneSteps(page, "First learner", [1, 2]);
});

for (const [browserName, isGranted, userAgent, expectedNotice] of [
  ["a browser that grants it", true, undefined, null],
  ["a browser that refuses it", false, undefined, "runs short of space"],
  ["Safari", true, "Mozilla/5.0 (iPad; CPU OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Version/17.5 Mobile/15E148 Safari/604.1", "seven days"],
] as const) {
  test.describe(() => {
    test.use({ userAgent });

    test(`persistent storage is requested after the first answer, in ${browserName}`, async ({ page }) => {
      let requestCount = 0;
      await page.exposeFunction("answerPersistRequest", () => ++requestCount && isGranted);
      await page.addInitScript(() => void (navigator.storage.persist = Reflect.get(window, "answerPersistRequest")));
      await page.goto("#/lesson/new/a");
      await expect(page.getByRole("heading")).toHaveText("Step a");
      expect(requestCount).toBe(0);
      await solveStep(page, "a");
      await solveStep(page, "b");
      expect(requestCount).toBe(1);
      const notice = page.getByRole("complementary", { name: "Keeping your progress" });
      await page.goto("#/");
      await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
      if (expectedNotice) {
        await expect(notice).toContainText(expectedNotice);
        await notice.getByRole("link", { name: "Save a backup" }).click();
      } else {
        await expect(notice).toHaveCount(0);
        await page.goto("#/progress");
      }
      await expect(page.locator("#backups")).toContainText(expectedNotice ?? "agreed to keep");
      await page.goto("#/");
      await page.reload();
      await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
      await expect(notice).toHaveCount(0);
    });
  });
}
