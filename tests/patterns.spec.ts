import { button, expectFen, lessonFile, link, status, type } from "./support/board.ts";
import { expect, test } from "./support/site.ts";

const GUARDED = "2r3k1/5ppp/2n5/3N4/8/7P/5PP1/6K1 b - - 0 1";
const FORK = "2r3k1/5ppp/8/3N4/8/7P/5PP1/6K1 w - - 0 1";

test("Why? explains a blunder, and its line can be stepped through", async ({ page }) => {
  await page.goto(link(GUARDED));
  await type(page, "Na5");
  await button(page, "Why?").click();
  await expect(status(page)).toContainText(/Your knight was guarding e7.*win a rook with Ne7\+.*forks/);
  await expect(page.locator(".shapes path.red")).toHaveCount(2);
  await button(page, "Next move").click();
  await button(page, "Next move").click();
  await expectFen(page, /^2N/);
  await button(page, "Close the line").click();
  await expectFen(page, /n2N4/);
  await type(page, "Ne7+");
  await button(page, "Why?").click();
  await expect(status(page)).toContainText("a good move");
});

test("a threat is named", async ({ page }) => {
  await page.goto(link(FORK.replace(" w ", " b ")));
  await button(page, "What is threatened?").click();
  await expect(status(page)).toContainText(/White threatens to win a rook with Ne7\+.*forks/);
});

test("a lesson's goal can be a pattern, and a wrong move gets a reason that nobody wrote", async ({ page, site }) => {
  site.files.set("lessons/new.md", lessonFile("new", {
    fork: `fen = "${FORK}"\ngoal = "pattern fork"\nsafe = true`,
    guard: `fen = "${GUARDED}"\nline = "Kf8"`,
  }));
  await page.goto("#/lesson/new");
  await type(page, "Nf6+");
  await expect(status(page)).toContainText("Not quite");
  await button(page, "Hint").click();
  await expect(status(page)).toContainText("knight on d5");
  await type(page, "Ne7+");
  await expect(status(page)).toContainText(/Correct.*forks/);
  await button(page, "Next").click();
  await expectFen(page, GUARDED);
  await type(page, "Na5");
  await expect(status(page)).toContainText(/Not quite.*forks/);
  await expectFen(page, /^2N/);
});

test("the editor matches as one types, points at errors, and searches the library", async ({ page }) => {
  await page.goto("#/library");
  const games = '[White "Ann"]\n[Black "Bo"]\n1. e4 d5 2. exd5 *\n\n[White "Cy"]\n1. d4 *';
  await page.getByLabel("Open a file").setInputFiles({ name: "two.pgn", mimeType: "text/plain", buffer: Buffer.from(games) });
  await expect(status(page)).toContainText("Read 2 games");
  await page.getByRole("link", { name: "search by pattern" }).click();
  await expect(status(page)).toContainText(/A match.*forks/);
  await page.getByLabel("Pattern", { exact: true }).fill("some man in our knigt");
  await expect(status(page)).toContainText('column 17: "knigt" is not known here; did you mean "knight"?');
  await page.getByLabel("Start from").selectOption("doubled-pawns");
  await expect(status(page)).toContainText("A match");
  await button(page, "Search my library").click();
  await expect(page.getByText("Found in 1 of 2 games.")).toBeVisible();
  await button(page, "Ann – Bo, move 2").click();
  await expectFen(page, /8\/3P4\/8/);
  await expect(status(page)).toContainText("A match");
  await button(page, "Step back").click();
  await expect(status(page)).toContainText("No match");
});
