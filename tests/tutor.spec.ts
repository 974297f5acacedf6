import { board, button, enter, lessonFile, shipped, status, type } from "./support/board.ts";
import { plant } from "./support/log.ts";
import { expect, test } from "./support/site.ts";

const files = shipped();
const getExercises = (id) => files.find((file) => file.id === id)!.exercises;
const DAY_MS = 86_400_000;
const getPlanCards = (page) => page.locator(".today .card");

/** The exercise on the board, from among these lessons. */
async function findShownExercise(page, lessons = files.filter((file) => !file.quiz)) {
  await expect(button(page, "Skip")).toBeVisible();
  const [fen, title] = [await board(page).getAttribute("data-fen"), await page.getByRole("heading", { level: 1 }).innerText()];
  const found = lessons.flatMap((lesson) => lesson.exercises.filter((exercise) => exercise.fen === fen && exercise.title === title).map((exercise) => ({ lesson: lesson.id, exercise })));
  return found[0];
}

test("the placement test skips what is known, and no more", async ({ page }) => {
  const unknown = new Set(files.map(({ id }) => id).filter((id) => !/^(board|rook|bishop|queen|king|knight|pawn|capturing|piece-values|defending|check|out-of-check|checkmate|stalemate|promotion|castling|en-passant|notation|first-game|finishing|free-capture|mate-in-one|winning-exchange|seeing-threats)$/.test(id)));
  await page.goto("");
  await page.getByRole("link", { name: "take the placement test" }).click();
  for (let number = 1; ; number++) {
    const ending = page.getByRole("heading", { name: "I know where to start" });
    await expect(page.getByText(`Question ${number} of`).or(ending)).toBeVisible();
    if (await ending.isVisible()) break;
    const { lesson, exercise } = await findShownExercise(page);
    if (!unknown.has(lesson)) await enter(page, exercise);
    await button(page, unknown.has(lesson) ? "Skip" : "Next").click();
  }
  await page.getByRole("link", { name: "Progress" }).click();
  const getNode = (name) => page.locator(".branch li").filter({ has: button(page, name) }).getByRole("img");
  await expect(getNode("The rook's move")).toHaveAccessibleName(/known|Mastered/);
  await expect(getNode("Lucena position")).toHaveAccessibleName(/Not yet|Learning/);
});

test("a learner who fails is taken to a check of a prerequisite", async ({ page }) => {
  await page.goto("");
  await plant(page, [["skewer", "a", "wrong", 0], ["skewer", "b", "wrong", 0]]);
  await expect(getPlanCards(page).first()).toContainText(/Quick check: Pin.*Skewer.* trouble/);
  await getPlanCards(page).first().click();
  const ending = page.getByRole("link", { name: "Go on" });
  await enter(page, (await findShownExercise(page)).exercise);
  await button(page, "Next").click();
  await expect(ending.or(button(page, "Skip"))).toBeVisible();
});

test("a learner who succeeds may skip to a lesson's last exercise", async ({ page }) => {
  const [all, shortcut] = [getExercises("mate-in-one"), page.getByRole("button", { name: "skip to the last one" })];
  for (const exercise of all) {
    await page.goto(`#/lesson/mate-in-one/${exercise.id}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(exercise.title);
    await enter(page, exercise);
    await expect(status(page)).toContainText("Correct");
    if (await shortcut.isVisible()) break;
  }
  await shortcut.click();
  await expect(page).toHaveURL(new RegExp(`${all.at(-1)!.id}$`));
});

test("a review falls due with its reason, on a position that is not the lesson's", async ({ page }) => {
  await page.goto("");
  await plant(page, getExercises("fork").map(({ id }) => ["fork", id, "solves", 6 * DAY_MS]));
  await expect(getPlanCards(page).first()).toContainText(/Review: Fork.*6 days ago/);
  await getPlanCards(page).first().click();
  expect(await findShownExercise(page)).toBeUndefined();
  await button(page, "Skip").click();
  await expect(page.getByRole("heading", { name: "Reviews done" })).toBeVisible();
  await page.getByRole("link", { name: "Back to today" }).click();
  await expect(getPlanCards(page).first()).not.toContainText("Review");
});

test("a concept in any text opens its definition, and leads to its lesson", async ({ page, site }) => {
  site.files.set("lessons/new.md", lessonFile("new", { a: 'fen = "start"\nline = "e4"' }).replace("Look at", "Mind the skewer on"));
  await page.goto("#/lesson/new");
  await button(page, "skewer").click();
  const dialog = page.getByRole("dialog", { name: "Skewer" });
  await expect(dialog.locator(".diagram")).toBeVisible();
  await dialog.getByRole("link", { name: "Open the lesson" }).click();
  await expect(page).toHaveURL(/lesson\/skewer/);
  await expect(dialog).toBeHidden();
});

test("two learners share a browser, each with their own progress", async ({ page, site }) => {
  site.files.set("lessons/new.md", lessonFile("new", { a: 'fen = "start"\nline = "e4"' }));
  const expectDoneCount = async (count) => {
    await page.goto("#/lesson/new");
    await expect(board(page)).toBeVisible();
    await expect(page.locator(".dots .done")).toHaveCount(count);
  };
  await expectDoneCount(0);
  await type(page, "e4");
  await page.goto("#/progress");
  page.once("dialog", (dialog) => dialog.accept("<b>Second"));
  await button(page, "Add a learner").click();
  await expect(page.getByLabel("Learner")).toContainText("<b>Second");
  await page.goto("#/");
  await page.reload();
  await expect(page.getByText("Learning as <b>Second")).toBeVisible();
  await expectDoneCount(0);
  await page.goto("#/progress");
  await page.getByLabel("Learner").selectOption("First learner");
  await page.waitForTimeout(200);
  await expectDoneCount(1);
});

test("a long log is read whole, behind its summary", async ({ page }) => {
  await page.goto("");
  await plant(page, [...Array.from({ length: 4500 }, (_, number) => ["board", `${number}`, "solves", 1000]), ["skewer", "a", "wrong", 0], ["skewer", "b", "wrong", 0]]);
  await expect(getPlanCards(page).first()).toContainText("Skewer");
  await expect.poll(() => page.evaluate(() => localStorage["tabiya.2.summary.default"])).toContain("skewer");
  await page.reload();
  await expect(getPlanCards(page).first()).toContainText("Skewer");
});
