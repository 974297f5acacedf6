// Ordinary actions that must neither lose nor duplicate the user's games and texts.
import type { Page } from "@playwright/test";
import { board, button, expectFen, status, type } from "./support/board.ts";
import { addLearner } from "./support/progress.ts";
import { dumpIndexedDb } from "./support/browser_storage.ts";
import { acceptConfirmation } from "./support/confirm.ts";
import { expect, test } from "./support/site.ts";

const createGame = (round: number, white: string, black: string) =>
  `[Date "2026.11.03"]\n[Round "${round}"]\n[White "${white}"]\n[Black "${black}"]\n[Result "1-0"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n`;
const SAME_MOVES_FILE = { name: "club.pgn", mimeType: "text/plain", buffer: Buffer.from(createGame(1, "Player A", "Player B") + createGame(2, "Player C", "Player A")) };
const getGames = (page: Page) => page.locator(".games li");

test("two games with the same moves are two, the same file again adds none, and deleting them leaves no dead row", async ({ page }) => {
  await page.goto("#/review");
  for (const expectedStatus of ["Added 2 games", "You had 2 already"]) {
    await page.getByLabel("Open a file").setInputFiles(SAME_MOVES_FILE);
    await button(page, "Review them").click();
    await expect(status(page)).toContainText(expectedStatus);
    await expect(getGames(page)).toHaveCount(2, { timeout: 30_000 });
  }
  await page.goto("#/library");
  await expect(page.getByLabel("Collection").locator("option")).toHaveText(["All collections", "My reviewed games", "club.pgn"]);
  await page.getByLabel("Collection").selectOption({ label: "My reviewed games" });
  await button(page, "Delete").click();
  expect(await acceptConfirmation(page)).toContain("Their reviews go too");
  await expect(page.getByLabel("Collection").locator("option")).toHaveCount(2);
  await page.goto("#/review");
  await expect(page.getByText("Add games")).toBeVisible();
  await expect(getGames(page)).toHaveCount(0);
});

test("a deleted game in progress is no longer offered", async ({ page }) => {
  await page.goto("#/play");
  await button(page, "Start the game").click();
  await type(page, "e4");
  await page.goto("#/play");
  await expect(page.getByText("You have a game in progress")).toBeVisible();
  await page.goto("#/library");
  await button(page, "Delete this game").click();
  expect(await acceptConfirmation(page)).toContain("still in progress");
  await expect(page.getByText("Nothing here yet")).toBeVisible();
  await page.goto("#/play");
  await expect(button(page, "Start the game")).toBeVisible();
  await page.waitForTimeout(200);
  await expect(page.getByText("You have a game in progress")).toHaveCount(0);
});

test("saving a game again, after a reload or from the library, updates it", async ({ page }) => {
  const saveGame = async () => {
    await button(page, "Open and save").click();
    await button(page, "Save to library").dblclick();
    await expect(status(page)).toContainText("Saved");
  };
  await page.goto("#/analysis");
  await type(page, "e4", "e5");
  await saveGame();
  await page.reload();
  await type(page, "Nf3");
  await saveGame();
  await page.goto("#/library");
  await getGames(page).getByRole("link").click();
  await button(page, "Go to the end").click();
  await type(page, "Nc6", "Bb5");
  await saveGame();
  await page.goto("#/library");
  await expect(getGames(page)).toHaveText([/3 moves/]);
});

test("in a game by links, one's own link keeps the side, and an old link replaces nothing", async ({ page, browser }) => {
  const getLink = (player: Page) => player.getByLabel("Link to this move").inputValue();
  const friend = await browser.newPage();
  await page.goto("#/friend");
  await button(page, "Start a game").click();
  await type(page, "e4");
  const firstLink = await getLink(page);
  // The link is shown before the player's copy has been written.
  await expect.poll(async () => JSON.stringify(await dumpIndexedDb(page))).toContain("1. e4");
  await page.goto("#/tools");
  await page.goto(firstLink);
  await expect(status(page).first()).toContainText("You are White. Now send this link");
  await expect(board(page)).toHaveAttribute("data-view", "white");
  expect(await getLink(page)).toBe(firstLink);

  await friend.goto(firstLink);
  await button(friend, "Resign").click();
  await acceptConfirmation(friend);
  const resignationLink = await getLink(friend);
  await friend.goto(firstLink);
  await expect(friend.getByRole("alert")).toContainText("an old one");
  await type(friend, "e5");
  await expectFen(friend, /pppppppp.* b /);
  await friend.getByRole("link", { name: "Open your copy" }).click();
  await expect(status(friend).first()).toContainText("1-0");
  await expect(board(friend)).toHaveAttribute("data-view", "black");
  expect(await getLink(friend)).toBe(resignationLink);
  await friend.close();
});

test("a reply goes to the learner whose game it is, who can also resume it from the library", async ({ page, browser }) => {
  await page.goto("#/friend");
  await button(page, "Start a game").click();
  await type(page, "e4");
  const friend = await browser.newPage();
  await friend.goto(await page.getByLabel("Link to this move").inputValue());
  await type(friend, "e5");
  await addLearner(page, "Second");
  await page.goto(await friend.getByLabel("Link to this move").inputValue());
  await friend.close();
  await expect(page.getByRole("heading")).toHaveText("This game belongs to First learner");
  await button(page, "Switch learner and play on").click();
  await expect(status(page).first()).toContainText("You are White, and it is your move");
  await page.goto("#/library");
  await expect(getGames(page)).toHaveText([/1 move/]);
  await getGames(page).getByRole("link").click();
  await expect(status(page).first()).toContainText("You are White, and it is your move");
});

test("a double tap makes one draft and one homework", async ({ page }) => {
  await page.goto("#/studio");
  await button(page, "New lesson").dblclick();
  await expect(board(page)).toBeVisible();
  await page.goto("#/studio");
  await expect(getGames(page)).toHaveCount(1);
  await page.goto("#/class");
  await page.getByLabel("Add a lesson or quiz").selectOption("lessons/rook");
  await button(page, "Set the homework").dblclick();
  await expect(page.getByLabel("Link to this homework")).toBeVisible();
  await page.goto("#/class");
  await expect(getGames(page)).toHaveCount(1);
});

test("Set up keeps the solution unless its moves become illegal, and then asks and can be undone", async ({ page }) => {
  const usePosition = async (fen?: string) => {
    await button(page, "Set up").click();
    if (fen) await page.getByLabel("FEN").fill(fen);
    await button(page, "Use this position").click();
  };
  await page.goto("#/studio");
  await button(page, "New lesson").click();
  await usePosition("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1");
  await type(page, "Ra8");
  await page.getByLabel("Comment on Ra8#").fill("Back rank.");
  for (const fen of [undefined, "6k1/5ppp/8/8/8/8/8/R6K w - - 0 1"]) {
    await usePosition(fen);
    await expect(page.locator(".moves")).toContainText(/Ra8#.*Back rank/);
  }
  await usePosition("6k1/5ppp/8/8/8/8/8/1R5K w - - 0 1");
  expect(await acceptConfirmation(page)).toContain("cannot be played");
  await expect(page.getByText("Back rank.")).toHaveCount(0);
  await button(page, "Undo").click();
  await expect(page.locator(".moves")).toContainText(/Ra8#.*Back rank/);
  await button(page, "Redo").click();
  await expectFen(page, /1R5K/);
});

test("a pattern that an example replaces can be brought back, also after a reload", async ({ page }) => {
  const source = page.getByLabel("Pattern", { exact: true });
  await page.goto("#/patterns");
  await source.fill("check and mate");
  await page.getByLabel("Start from").selectOption("skewer");
  await button(page, "Undo").click();
  await expect(source).toHaveValue("check and mate");
  await page.getByLabel("Start from").selectOption("fork");
  await page.reload();
  await expect(source).toHaveValue(/fork/);
  await page.getByLabel("Your earlier texts").selectOption({ index: 1 });
  await expect(source).toHaveValue("check and mate");
});
