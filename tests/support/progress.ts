// What a learner does on the Progress page.
import { type Page, expect } from "@playwright/test";
import { button, lessonFile, type } from "./board.ts";
import { download } from "./download.ts";

const createMateExercise = (firstRank: string): string => `fen = "6k1/5ppp/8/8/8/8/8/${firstRank} w - - 0 1"\ngoal = "mate in 1"`;
/** Step `a` is solved by Ra8, step `b` by Rb8, and so on. */
export const MATE_STEPS = { a: createMateExercise("R5K1"), b: createMateExercise("1R4K1"), c: createMateExercise("2R3K1") };
export const MATE_LESSON = lessonFile("new", MATE_STEPS);

export async function solveStep(page: Page, step: string): Promise<void> {
  await page.goto(`#/lesson/new/${step}`);
  await expect(page.getByRole("heading")).toHaveText(`Step ${step}`);
  await type(page, `R${step}8`);
}

export async function saveBackup(page: Page): Promise<string> {
  await page.goto("#/progress");
  return download(page, "Save a backup");
}

/** Picks the file, which only previews it. */
export async function openBackup(page: Page, text: string): Promise<void> {
  await page.goto("#/progress");
  await page.getByLabel("Restore a backup").setInputFiles({ name: "backup.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

export async function restoreBackup(page: Page, text: string): Promise<void> {
  await openBackup(page, text);
  await button(page, "Restore").click();
  await expect(page.getByRole("status")).toContainText("Restored");
}

export async function addLearner(page: Page, name: string): Promise<void> {
  await page.goto("#/progress");
  const options = page.getByLabel("Learner").locator("option");
  await expect(options.first()).toBeAttached();
  const previousCount = await options.count();
  page.once("dialog", (dialog) => dialog.accept(name));
  await button(page, "Add a learner").click();
  await expect(options).toHaveCount(previousCount + 1);
}
