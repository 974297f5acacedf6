import { button, clickMove, expectFen, lessonFile, square, status, type } from "./support/board.ts";
import { expect, test } from "./support/site.ts";

const FORK = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1";
const MATE = `fen = "6k1/5ppp/8/8/8/8/8/R3R1K1 w - - 0 1"\nline = "Ra8#"\nrules = true\nlesson = "checkmate"`;
const steps = {
  fork: `fen = "${FORK}"
line = "1. Ne7+ (1. Nb6? { Mind the back rank. [%remedy easy] } Rc1#) Kf8 2. Nxc8"
hints = ["Which checks do you have?"]`,
  easy: `${MATE}\nremedial = true`,
};

test.beforeEach(({ site }) => void site.files.set("lessons/new.md", lessonFile("new", steps)));

test("a wrong move is refuted on the board, and a remedy leads there and back", async ({ page }) => {
  await page.goto("#/lesson/new");
  await clickMove(page, "d5b6");
  await expect(status(page)).toContainText("Mind the back rank.");
  await expectFen(page, /2r3K1 w/);
  await button(page, "Look at an easier one first").click();
  await expectFen(page, /R3R1K1/);
  await type(page, "Re8");
  await button(page, "Go back").click();
  await expectFen(page, FORK);
  await clickMove(page, "d5b6");
  await button(page, "Try again").click();
  await expectFen(page, FORK);
});

test("hints go from words to the piece to the move", async ({ page }) => {
  await page.goto("#/lesson/new");
  for (const words of ["Which checks do you have?", "Look at your knight on d5.", "Move the knight on d5 to e7."]) {
    await button(page, "Hint").click();
    await expect(status(page)).toContainText(words);
  }
  await expect(page.locator(".shapes path.blue")).toHaveCount(1);
  await type(page, "Ne7");
  await expectFen(page, /^2r2k2/);
  await type(page, "Nxc8");
  await expect(status(page)).toContainText("Correct");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Lesson complete" })).toBeVisible();
});

test("the engine weighs a move that the author did not list", async ({ page, site }) => {
  site.files.set("lessons/new.md", lessonFile("new", { take: `fen = "4k3/pp6/8/3q4/8/2N1N3/PP6/4K3 w"\nline = "Ncxd5"` }));
  await page.goto("#/lesson/new");
  await type(page, "Nexd5");
  await expect(status(page)).toContainText("A good move");
  await type(page, "a3");
  await expect(status(page)).toContainText("Not quite");
  await expectFen(page, / w - - \d 2$/);
});

test("with no engine to be had, lessons go on and no move is called wrong", async ({ page, site }) => {
  site.files.set("engine/stockfish-19-lite-single.js", null);
  await page.goto("#/lesson/new");
  await type(page, "h3");
  await expect(status(page)).toContainText("does not count against you");
  await type(page, "Ne7", "Nxc8");
  await expect(status(page)).toContainText("Correct");
});

test("a square in the text lights up when pointed at", async ({ page }) => {
  await page.goto("#/lesson/new");
  await page.locator("[data-move=e4]").hover();
  await expect(page.locator(".shapes circle")).toHaveCount(1);
});

test("a lesson's text stays text", async ({ page, site }) => {
  site.files.set("lessons/new.md", lessonFile("new", steps).replace("Look at e4.", "<img src=x onerror=alert(1)> [go](javascript:alert)"));
  await page.goto("#/lesson/new");
  await expect(page.locator(".panel-body")).toContainText("<img src=x");
  await expect(page.locator(".panel-body :is(img, a)")).toHaveCount(0);
});

test("a lesson saved as UTF-16 plays, and a broken or missing one says why", async ({ page, site }) => {
  site.files.set("lessons/wide.md", Buffer.from(`\ufeff${lessonFile("wide", steps)}`, "utf16le"));
  site.files.set("lessons/bad.md", lessonFile("bad", { one: `fen = "start"\nline = "1. e5"` }));
  await page.goto("#/lesson/wide");
  await expectFen(page, FORK);
  await page.goto("#/lesson/bad");
  await expect(page.getByRole("alert")).toContainText('line 14: cannot play "e5"');
  await page.goto("#/lesson/nothing");
  await expect(page.getByRole("alert")).toContainText("no lesson called");
});

test.describe("a quiz", () => {
  const questions = { one: MATE, two: `fen = "empty"\nclick = "c5"\npoints = 2`, three: MATE };

  test("gives one try, survives a reload, and reviews each miss", async ({ page, site }) => {
    site.files.set("quizzes/q.md", lessonFile("q", questions, "quiz = { pass = 75 }"));
    await page.goto("#/quiz/q");
    await button(page, "Start the quiz").click();
    await expect(button(page, "Hint")).toBeHidden();
    await type(page, "Re7", "Ra8");
    await expect(status(page)).toContainText("Not quite");
    await page.reload();
    await expect(page.getByText("Question 2 of 3")).toBeVisible();
    await square(page, "c5").click();
    await button(page, "Next").click();
    await button(page, "Skip").click();
    await expect(page.getByRole("heading", { name: "Not this time" })).toBeVisible();
    await expect(status(page)).toContainText("2 of 4 points, or 50%. The pass mark is 75%.");
    await expect(page.locator(".misses > li")).toHaveText([/Your answer: Re7.*Right answer: Ra8#/, /You gave no answer/]);
    await page.getByRole("link", { name: "Go over the lesson" }).first().click();
    await expect(page).toHaveURL(/lesson\/checkmate/);
    await page.goto("#/quiz/q");
    await button(page, "Take it again").click();
    await expect(page.getByText("Question 1 of 3")).toBeVisible();
  });

  test("ends when its time is up", async ({ page, site }) => {
    site.files.set("quizzes/q.md", lessonFile("q", questions, "quiz = { pass = 75, minutes = 2 }"));
    await page.clock.install();
    await page.goto("#/quiz/q");
    await button(page, "Start the quiz").click();
    await page.clock.fastForward("01:00");
    await expect(page.getByRole("timer")).toContainText(/^(1:00|0:5\d) left/);
    await page.clock.fastForward("01:01");
    await expect(page.locator(".misses > li").first()).toContainText("Time ran out");
  });
});
