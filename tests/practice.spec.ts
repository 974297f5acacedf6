import { execFileSync } from "node:child_process";
import { CLI, board, button, clickMove, expectFen, lessonFile, square, status, type } from "./support/board.ts";
import { after } from "./support/endings.ts";
import { expect, test } from "./support/site.ts";

const FORK = { id: "fork", fen: "2r3k1/5ppp/2n5/3N4/8/7P/5PP1/6K1 b - - 0 1", moves: "c6a5 d5e7 g8f8 e7c8", rating: 900, themes: "fork" };
// Either rook can take the queen.
const TWO_WAYS = { id: "two", fen: "3q2k1/5ppp/8/8/R7/7P/5PP1/3R2K1 b - - 0 1", moves: "d8d4 d1d4", rating: 700, themes: "hangingPiece" };

function stubPuzzleBank(site, puzzle) {
  site.files.set("puzzles/index.json", JSON.stringify({ format: 1, bands: [{ source: "own", rating: 900, puzzles: 1, themes: { [puzzle.themes]: 1 } }] }));
  site.files.set("puzzles/own/900-0.json", JSON.stringify([puzzle]));
}

const getPlacement = (fen) => fen.split(" ")[0];
const shippedPuzzles = execFileSync(CLI, ["puzzles", "export", "--json"], { encoding: "utf8", maxBuffer: 1 << 26 }).trim().split("\n").map((line) => JSON.parse(line));
const puzzlesByPlacement = new Map(shippedPuzzles.map((puzzle) => [getPlacement(after(puzzle.fen, [puzzle.moves.split(" ")[0]])), puzzle]));

async function getShownPuzzle(page) {
  await expect(button(page, "Skip")).toBeVisible();
  return puzzlesByPlacement.get(getPlacement(await board(page).getAttribute("data-fen")));
}

async function solvePuzzle(page, puzzle) {
  await type(page, ...puzzle.moves.split(" ").filter((_, ply) => ply % 2));
  await expect(status(page)).toContainText("Correct");
}

test("a wrong move is explained, and the puzzle comes back as a repeat that is not rated", { tag: "@main" }, async ({ page, site }) => {
  stubPuzzleBank(site, FORK);
  await page.goto("#/practice");
  await page.getByRole("link", { name: "Fork" }).click();
  await type(page, "Nf6+");
  await expect(status(page)).toContainText(/Not quite.*knight/);
  await button(page, "Hint").click();
  await expect(status(page)).toContainText("two things at once");
  await solvePuzzle(page, FORK);
  await button(page, "Next").click();
  await page.getByRole("link", { name: "All practice" }).click();
  const rating = await page.getByText("Your puzzle rating").innerText();
  await page.getByRole("link", { name: /Missed puzzles.*1 puzzle/ }).click();
  await expect(page.locator(".panel-head")).toContainText(/Missed puzzles.*Not rated/);
  await solvePuzzle(page, FORK);
  await page.goto("#/practice");
  await expect(page.getByRole("link", { name: /Missed puzzles.*0 puzzles/ })).toBeVisible();
  await expect(page.getByText("Your puzzle rating")).toHaveText(rating);
});

test("an equally good move solves a puzzle", async ({ page, site }) => {
  stubPuzzleBank(site, TWO_WAYS);
  await page.goto("#/practice/mix");
  await type(page, "Raxd4");
  await expect(status(page)).toContainText(/Correct.*just as good/);
});

test("a timed run goes on by itself, and ends with the clock", async ({ page }) => {
  await page.clock.install();
  await page.goto("#/practice/run");
  const first = await getShownPuzzle(page);
  await type(page, ...first.moves.split(" ").filter((_, ply) => ply % 2));
  await expect(page.locator(".panel-head")).toContainText("1 solved");
  await expect.poll(async () => (await getShownPuzzle(page))?.id ?? first.id).not.toBe(first.id);
  await page.clock.fastForward(180_000);
  await expect(page.getByRole("heading", { name: "1 puzzle solved" })).toBeVisible();
  await page.getByRole("link", { name: "Run again" }).click();
  await expect(page.locator(".panel-head")).toContainText("0 solved");
});

test("an added file is kept, its bad rows are named, and its puzzles come first", async ({ page }) => {
  await page.goto("#/practice");
  const addFile = (text) => page.getByLabel("Add a puzzle file").setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  await addFile("nothing,at all");
  await expect(status(page)).toContainText(/Nothing has changed.*Line 1/);
  await addFile(`PuzzleId;FEN;Moves;Rating;Themes\r\n${Object.values(FORK).join(";")}\r\nbad;8/8 w;e2e4 e7e5;900;pin\r\n`);
  await expect(status(page)).toContainText(/Added 1 puzzle.*line 3/);
  await page.goto("#/practice/mix");
  await page.reload();
  await solvePuzzle(page, FORK);
  await expect(page.getByText("Rated 900")).toBeVisible();
});

test("the test starts with the rules, and sends someone who lacks them to the lessons", async ({ page }) => {
  await page.goto("#/quiz/level");
  await button(page, "Start the test").click();
  for (const number of [1, 2, 3, 4]) {
    await expect(page.getByText(`Rules question ${number} of 4`)).toBeVisible();
    await button(page, "Skip").click();
  }
  await expect(page.getByRole("heading", { name: "Start with the rules" })).toBeVisible();
});

test("the test adapts, resumes after a reload, reports, and charts a second attempt", async ({ page }) => {
  await page.goto("#/quiz/level");
  await button(page, "Start the test").click();
  for (const squares of [["a3", "d2"], ["e3", "e4", "f3"]]) {
    for (const name of squares) await square(page, name).click();
    await button(page, "Next").click();
  }
  for (const move of ["e3f1", "h1h8"]) {
    await clickMove(page, move);
    await button(page, "Next").click();
  }
  const takeTest = async (level) => {
    for (let number = 1; number <= 20; number++) {
      await expect(page.getByText(`Puzzle ${number} of 20`)).toBeVisible();
      const puzzle = await getShownPuzzle(page);
      if (number === 3) {
        await page.reload();
        await expectFen(page, new RegExp(getPlacement(after(puzzle.fen, [puzzle.moves.split(" ")[0]]))));
      }
      if (puzzle.rating < level) await solvePuzzle(page, puzzle);
      await button(page, puzzle.rating < level ? "Next" : "Skip").click();
    }
    await expect(status(page)).toContainText("Very likely");
    const [low, high] = /between (\d+) and (\d+)/.exec(await status(page).innerText()).slice(1).map(Number);
    expect(low < level && level < high).toBe(true);
  };
  await takeTest(900);
  await expect(page.getByText("It is not a game rating")).toBeVisible();
  await expect(page.locator(".skills")).toContainText("Not enough evidence");
  await expect(page.locator(".misses > li").first()).toContainText("Right answer");
  await button(page, "Take it again").click();
  await takeTest(1600);
  await expect(page.getByText("more than chance")).toBeVisible();
  await expect(page.locator(".chart")).toBeVisible();
});

test("a coach's own method has its time limit and its scoring", async ({ page, site }) => {
  await page.clock.install();
  site.files.set("quizzes/club.md", lessonFile("club", {}, 'quiz = { pass = 50 }\nassessment = { order = "fixed", questions = 2, seconds = 20, scoring = "percent" }'));
  await page.goto("#/quiz/club");
  await button(page, "Start the test").click();
  await solvePuzzle(page, await getShownPuzzle(page));
  await button(page, "Next").click();
  await getShownPuzzle(page);
  await page.clock.fastForward(21_000);
  await expect(status(page)).toContainText("Time is up");
  await button(page, "Next").click();
  await expect(page.getByRole("heading", { name: "You passed" })).toBeVisible();
  await expect(status(page)).toContainText("1 of 2");
});
