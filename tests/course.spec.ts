import { readFileSync } from "node:fs";
import { answer, board, button, clickMove, enter, expectFen, shipped, status } from "./support/board.ts";
import { expect, test } from "./support/site.ts";

const files = shipped();
const lessons = files.filter((file) => !file.quiz);

const firstCourse = readFileSync("www/courses.toml", "utf8").split("[[course]]")[1];
const isFirst = ({ id }) => firstCourse.includes(`"${id}"`);

test("the curriculum is as large as promised", () => {
  expect(lessons.length).toBeGreaterThanOrEqual(72);
  expect(lessons.flatMap((lesson) => lesson.exercises).length).toBeGreaterThanOrEqual(720);
});

// The checker plays every exercise through the page's own player. Here the later courses show one of each lesson.
test("the last exercise of each later lesson can be solved", async ({ page }) => {
  test.slow();
  for (const lesson of lessons.filter((lesson) => !isFirst(lesson))) {
    const exercise = lesson.exercises.findLast(({ kind }) => kind !== "play")!;
    await page.goto(`#/lesson/${lesson.id}/${exercise.id}`);
    await expectFen(page, exercise.fen);
    await enter(page, exercise);
    await expect(status(page), `${lesson.id}/${exercise.id}`).toContainText("Correct");
  }
});

for (const lesson of lessons.filter(isFirst)) {
  test(`every exercise of ${lesson.id} can be solved`, async ({ page }) => {
    for (const exercise of lesson.exercises) {
      await page.goto(`#/lesson/${lesson.id}/${exercise.id}`);
      await expectFen(page, exercise.fen);
      await expect(status(page)).not.toContainText("Correct");
      await answer(page, exercise);
      await expect(status(page), exercise.id).toContainText("Correct");
    }
    await page.goto("#/");
    await expect(page.locator(`.card[href="#/lesson/${lesson.id}"]`)).toContainText("Done");
  });
}

// crates/tutor/tests/quiz_session.rs passes every shipped quiz.
test("a course's quiz can be passed with full marks", async ({ page }) => {
  const quiz = files.find((file) => file.id === "first-steps-quiz")!;
  await page.goto(`#/quiz/${quiz.id}`);
  await button(page, "Start the quiz").click();
  for (const exercise of quiz.exercises) {
    await expectFen(page, exercise.fen);
    await enter(page, exercise);
    await expect(status(page), exercise.id).toContainText("Correct");
    await page.locator("#lead").click();
  }
  await expect(page.getByRole("heading", { name: "You passed" })).toBeVisible();
  await expect(status(page)).toContainText("100%");
  await page.getByRole("link", { name: "All lessons" }).click();
  await expect(page.locator(`.card[href="#/quiz/${quiz.id}"]`)).toContainText("Passed with 100%");
});

test("a newcomer is one click and at most 500 KB from a first move, and is led through the lesson", { tag: "@main" }, async ({ page, site }) => {
  await page.goto("");
  await page.getByRole("link", { name: "Start the first lesson" }).click();
  const [first, ...rest] = lessons.find((lesson) => page.url().includes(`/lesson/${lesson.id}`))!.exercises;
  await expect(board(page)).toBeVisible();
  await clickMove(page, first.solution[0]);
  await expect(status(page)).toContainText("Correct");
  expect(site.transferred()).toBeLessThanOrEqual(500_000);

  for (const exercise of rest) {
    await button(page, "Next").click();
    await expect(page).toHaveURL(new RegExp(`/${exercise.id}$`));
    await expect(status(page)).not.toContainText("Correct");
    await answer(page, exercise);
  }
  await button(page, "Finish").click();
  await expect(page.getByRole("heading", { name: "Lesson complete" })).toBeVisible();
  await page.getByRole("link", { name: "Next lesson" }).click();
  await expect(page).toHaveURL(/lesson\/rook\//);
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await expect(page.locator(".card.next")).toContainText("rook");
});
