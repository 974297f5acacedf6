// What a pupil does is what the coach sees.
import { deflateSync } from "node:zlib";
import type { Browser, Page } from "@playwright/test";
import { button, lessonFile, status, type } from "./support/board.ts";
import { acceptConfirmation } from "./support/confirm.ts";
import { MATE_STEPS } from "./support/progress.ts";
import { expect, test } from "./support/site.ts";

const createLink = (file: string) => `#/open/1/${deflateSync(`+++\nformat = 1\ncourse = "Week 1"\nhomework = "1"\n+++\n%%%\n${file}`).toString("base64url")}`;
const LESSON_LINK = createLink(lessonFile("lesson", { a: MATE_STEPS.a, b: MATE_STEPS.b }));
const QUIZ_LINK = createLink(lessonFile("quiz", { a: MATE_STEPS.a }, "quiz = { pass = 50, minutes = 1 }"));

async function takeResultLink(page: Page, name: string): Promise<string> {
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Link to your results").click();
  return page.getByLabel("Link to your results").inputValue();
}

async function expectGrid(browser: Browser, baseURL: string, homeworkLink: string, resultLinks: string[], rows: (string | RegExp)[]): Promise<void> {
  const coach = await browser.newPage({ baseURL });
  await coach.goto(homeworkLink);
  await expect(coach.getByRole("heading", { name: "Week 1" })).toBeVisible();
  for (const link of resultLinks) {
    await coach.goto(link);
    await expect(coach).toHaveURL(/#\/class\//);
  }
  await expect(coach.locator(".grid tbody tr")).toHaveText(rows);
  await coach.close();
}

async function takeQuiz(page: Page, move: string): Promise<void> {
  await page.locator(".cards a").click();
  await page.getByRole("button", { name: /Start the quiz|Take it again/ }).click();
  await type(page, move);
  await button(page, "See result").click();
  await page.getByRole("link", { name: "Back to the overview" }).click();
}

test("a retake after the time ran out leaves one mark for pupil and coach", async ({ page, browser, site }) => {
  await page.goto(QUIZ_LINK);
  await page.getByRole("link", { name: "Start" }).click();
  await button(page, "Start the quiz").click();
  await expect(page.getByRole("timer")).toBeVisible();
  await page.evaluate(() => void (Date.now = () => Math.round(performance.timeOrigin + performance.now()) + 61_000));
  await expect(page.getByText("Time ran out")).toBeVisible();
  await button(page, "Take it again").click();
  await type(page, "Ra8");
  await button(page, "See result").click();
  await expect(status(page)).toContainText("your coach sees your first go, 0%");
  await page.getByRole("link", { name: "Back to the overview" }).click();
  await expect(page.locator(".cards")).toContainText("0% at the first go, not passed");
  await expectGrid(browser, site.url, QUIZ_LINK, [await takeResultLink(page, "Pupil A")], [/Pupil A0 of 1\s*0%, not passed/]);
});

test("hints count after leaving the step and reloading", async ({ page, browser, site }) => {
  await page.goto(LESSON_LINK);
  await page.getByRole("link", { name: "Start" }).click();
  await button(page, "Hint").click();
  await expect(status(page)).toContainText("Hint");
  await page.getByRole("link", { name: "Step 2" }).click();
  await expect(page.getByRole("heading")).toHaveText("Step b");
  await type(page, "Rb8");
  await page.reload();
  await page.getByRole("link", { name: "Step 1" }).click();
  await expect(page.getByRole("heading")).toHaveText("Step a");
  await type(page, "Ra8");
  await page.getByRole("link", { name: "Homework" }).click();
  await expectGrid(browser, site.url, LESSON_LINK, [await takeResultLink(page, "Pupil A")], ["Pupil A1 of 2"]);
});

test("a pupil who only types over the last pupil's name gets a row with their own answers", async ({ page, browser, site }) => {
  const links: string[] = [];
  for (const [name, move] of [["Pupil A", "Ra7"], ["Pupil B", "Ra8"]]) {
    await page.goto(QUIZ_LINK);
    await takeQuiz(page, move);
    await page.getByLabel("Your name").fill(name);
    links.push(await page.getByLabel("Link to your results").inputValue());
  }
  await expectGrid(browser, site.url, QUIZ_LINK, links, [/Pupil A.*0%, not passed/, /Pupil B.*100%/]);
});

test("pupils at one computer get a row each, and a corrected name keeps its row", async ({ page, browser, site }) => {
  await page.goto(QUIZ_LINK);
  await takeQuiz(page, "Ra8");
  const links = [await takeResultLink(page, "Pupl A")];
  await page.getByLabel("Your name").fill("Pupil A");
  await button(page, "That was me").click();
  await acceptConfirmation(page);
  links.push(await takeResultLink(page, "Pupil A"));

  await takeQuiz(page, "Ra7");
  links.push(await takeResultLink(page, "Pupil B"));
  await expect(page.locator(".cards")).toContainText("Quiz: 0%");

  await page.reload();
  page.once("dialog", (dialog) => dialog.accept("Pupil C"));
  await button(page, "I am someone else").click();
  await expect(page.locator(".cards")).toContainText("Quiz: 1 question");
  await takeQuiz(page, "Ra8");
  await expect(page.getByLabel("Your name")).toHaveValue("Pupil C");
  links.push(await takeResultLink(page, "Pupil C"));

  page.once("dialog", (dialog) => dialog.accept("pupil b"));
  await button(page, "I am someone else").click();
  await acceptConfirmation(page);
  await expect(page.locator(".cards")).toContainText("Quiz: 0%");
  await expectGrid(browser, site.url, QUIZ_LINK, links, [/Pupil A.*100%/, /Pupil B.*0%, not passed/, /Pupil C.*100%/]);
});
