import type { Locator, Page } from "@playwright/test";
import { button, lessonFile, status } from "./support/board.ts";
import { expect, test } from "./support/site.ts";

async function reach(page: Page, target: Locator): Promise<void> {
  const element = await target.elementHandle();
  const place = () => element?.evaluate((it) => document.activeElement?.compareDocumentPosition(it));
  const FOLLOWING = 4;
  for (let presses = 0, where; presses < 90 && (where = await place()); presses++) await page.keyboard.press(where & FOLLOWING ? "Tab" : "Shift+Tab");
  await expect(target).toBeFocused();
}

async function press(page: Page, target: Locator): Promise<void> {
  await reach(page, target);
  await page.keyboard.press("Enter");
}

async function enter(page: Page, text: string): Promise<void> {
  await reach(page, page.getByLabel("Move", { exact: true }));
  await page.keyboard.type(`${text}\n`);
}

const STEPS = {
  move: 'fen = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"\ngoal = "mate in 1"',
  square: 'fen = "empty"\nclick = "e1 h4"',
  choice: 'fen = "empty"\nchoices = [{ text = "Light", right = true, why = "It is." }, { text = "Dark", why = "It is not." }]',
};

async function solveAll(page: Page): Promise<void> {
  for (const [step, answers] of Object.entries({ move: ["Ra8"], square: ["e1", "h4"], choice: ["Light"] })) {
    await expect(page.getByRole("heading", { name: `Step ${step}` })).toBeVisible();
    for (const text of answers) await (step === "choice" ? press(page, button(page, text)) : enter(page, text));
    await expect(status(page)).toContainText("Correct");
    await press(page, page.locator("#lead"));
  }
}

test("a lesson and a quiz can be finished by keyboard alone", { tag: "@main" }, async ({ page, site }) => {
  site.files.set("lessons/own.md", lessonFile("own", STEPS));
  site.files.set("quizzes/own-quiz.md", lessonFile("own-quiz", STEPS, "quiz = { pass = 100 }"));
  await page.goto("#/lesson/own");
  await solveAll(page);
  await expect(page.getByRole("heading", { name: "Lesson complete" })).toBeVisible();
  await page.goto("#/quiz/own-quiz");
  await press(page, button(page, "Start the quiz"));
  await solveAll(page);
  await expect(page.getByRole("heading", { name: "You passed" })).toBeVisible();
});

test("a game can be finished by keyboard alone, with both sides' moves announced", { tag: "@main" }, async ({ page }) => {
  await page.goto("#/play");
  await press(page, button(page, "Start the game"));
  const said: string[] = [];
  await page.exposeFunction("hear", (text: string) => said.push(text));
  await page.locator("#announcement").evaluate((region) => new MutationObserver(() => window.hear(region.textContent)).observe(region, { childList: true, characterData: true, subtree: true }));
  await enter(page, "e4");
  await expect.poll(() => said.join()).toMatch(/White pawn from e2 to e4.*Black \w+ from/);
  await press(page, button(page, "Resign"));
  await press(page, button(page, "Yes, resign"));
  await expect(status(page)).toContainText("White resigned");
});
