import { START, board, button, clickMove, expectFen, square, status, type } from "./support/board.ts";
import { expect, test } from "./support/site.ts";

async function start(page, choices, fen = "") {
  await page.goto(`#/play/${fen.replaceAll(" ", "_")}`);
  for (const [label, choice] of Object.entries(choices)) await page.getByRole("combobox", { name: label }).selectOption(choice);
  await button(page, "Start the game").click();
  await expect(board(page)).toBeVisible();
}

const STOCKFISH = { Engine: "Stockfish", Strength: "7" };
const FRIEND = { Against: "A friend at this board" };

test("the engine answers, a move can be taken back, and the game survives a reload and Back", { tag: "@main" }, async ({ page }) => {
  await start(page, {});
  await clickMove(page, "e2e4");
  await expectFen(page, / w .* 2$/);
  await button(page, "Take back").click();
  await expectFen(page, START);
  await type(page, "d4");
  await page.reload();
  await expectFen(page, /3P4.* w .* 2$/);
  const fen = await board(page).getAttribute("data-fen");
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await expect(page.getByText("You have a game in progress")).toBeVisible();
  await page.goBack();
  await expectFen(page, fen);
  await button(page, "Offer draw").click();
  await expect(status(page)).toContainText("declines");
  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
  await expect(status(page)).toHaveText("White resigned. Black wins.");
  await page.getByRole("link", { name: "Library" }).click();
  await expect(page.locator(".games a")).toHaveText([/You – Human-like 400\s*0-1/]);
});

test("a premove is played as soon as the engine has moved", async ({ page }) => {
  await start(page, { ...STOCKFISH, "You play": "Black" });
  await expect(board(page)).toHaveAttribute("data-view", "black");
  await clickMove(page, "g8f6");
  await expect(square(page, "f6")).toHaveClass(/premove/);
  await expectFen(page, /^rnbqkb1r\/pppppppp\/5n2/);
});

test("the engine mates from a given position", async ({ page }) => {
  await start(page, { ...STOCKFISH, "You play": "White" }, "r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1");
  await expect(status(page)).toHaveText("Checkmate. Black wins.");
  await button(page, "Analyse").click();
  await expect(page.locator(".moves")).toContainText("Ra1#");
});

test("two people play Chess960, and agree a draw", async ({ page }) => {
  await start(page, { ...FRIEND, Game: "Chess960" });
  await expectFen(page, /^[a-r]{8}\/pppppppp\/.* w \w{4} - 0 1$/);
  await type(page, "e4", "e5");
  await button(page, "Offer draw").click();
  await button(page, "Accept the draw").click();
  await page.reload();
  await expect(status(page)).toHaveText("The players agreed to a draw.");
});

test("the clock survives a reload, and a flag against a bare king is a draw", async ({ page }) => {
  await page.clock.install();
  await start(page, { ...FRIEND, Clock: "1 min" }, "4k3/8/8/8/8/8/8/3QK3 w - - 0 1");
  await type(page, "Kf1", "Kf8");
  await page.clock.fastForward(30_000);
  const clock = page.getByRole("timer", { name: "White's clock" });
  await expect(clock).toHaveText(/0:2\d/);
  await page.reload();
  await expect(clock).toHaveText(/0:2\d/);
  await page.clock.fastForward(30_000);
  await expect(status(page)).toHaveText("White ran out of time, but Black could never mate. It is a draw.");
});

test("a second tab takes a game over, and the first cannot overwrite it", async ({ page, context }) => {
  await start(page, FRIEND);
  await type(page, "e4");
  const other = await context.newPage();
  await other.goto(page.url());
  await type(other, "e5", "Nf3");
  await expect(status(page)).toContainText("another tab");
  await button(page, "Play on here").click();
  await expect(page.locator(".moves")).toContainText("Nf3");
});
