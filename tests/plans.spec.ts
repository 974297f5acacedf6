import { button, expectFen, lessonFile, link, status, type } from "./support/board.ts";
import { ENDINGS, playEndings } from "./support/endings.ts";
import { expect, test } from "./support/site.ts";

const FORK = "2r3k1/5ppp/8/3N4/8/7P/5PP1/6K1 w - - 0 1";

test("analysis shows the plan in words, with its tree", async ({ page }) => {
  await page.goto(link(FORK));
  await button(page, "Plan").click();
  await expect(status(page)).toContainText(/Fork the .* with the knight/);
  await expect(page.locator(".showing .moves")).toContainText(/Ne7\+.*Nxc8.*Take the rook/);
});

test("analysis says what players of a level often play, and loads the model only then", async ({ page }) => {
  const asked: string[] = [];
  page.context().on("request", (request) => asked.push(request.url()));
  await page.goto("#/analysis");
  await type(page, "e4", "d5");
  expect(asked.join()).not.toContain("human.bin");
  await page.getByLabel("Your level").selectOption("Players rated 1400 often play");
  await page.locator(".people button").first().click();
  await expectFen(page, /3P4.* b /);
});

test("with no words from the author, hints go from the planner's idea to the piece to the move", async ({ page, site }) => {
  site.files.set("lessons/new.md", lessonFile("new", { fork: `fen = "${FORK}"\nline = "Ne7+ Kf8 Nxc8"` }));
  await page.goto("#/lesson/new");
  for (const words of ["two things at once", "Look at your knight", "to e7"]) {
    await button(page, "Hint").click();
    await expect(status(page)).toContainText(words);
  }
});

test("an ending says which step of its plan comes next", async ({ page }) => {
  await page.goto("#/lesson/finishing/two-rooks");
  await type(page, "Ra4");
  await expect(status(page)).toContainText("Next step:");
});

for (const [name, roles] of Object.entries(ENDINGS)) {
  test(`the plan for ${name} mates Stockfish`, async () => {
    expect(Math.max(...(await playEndings(roles, 5, 5000)))).toBeLessThanOrEqual(50);
  });
}
