import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { button, expectFen, status, type } from "./support/board.ts";
import { acceptConfirmation } from "./support/confirm.ts";
import { download } from "./support/download.ts";
import { expect, test } from "./support/site.ts";

test("a review names the blunder and its reason, even if the learner steps about, and adds its notes to the game", { tag: "@main" }, async ({ page }) => {
  await page.goto("#/analysis");
  await type(page, "e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#");
  await button(page, "Review").click();
  await button(page, "Step back").click();
  await button(page, "Step back").click();
  await page.getByRole("button", { name: /Nf6 Blunder.*mate/ }).click();
  await expectFen(page, /2n2n2.* w /);
  await expect(page.getByRole("button", { name: /Qxf7# Well found/ })).toBeVisible();
  await button(page, "Add these notes to the game").click();
  await button(page, "Moves").click();
  await expect(page.locator(".moves")).toContainText(/Nf6\?\?.*mate/);
});

const pgn = (day: number, moves: string) => `[White "rival"]\n[Black "Me_1"]\n[UTCDate "2026.03.${10 + day}"]\n[UTCTime "10:00:00"]\n\n${moves}\n`;
const FORKED = "1. e4 e5 2. Nc3 Nc6 3. Nd5 Qh4 4. Nxc7+ Kd8 5. Nxa8 1-0";
const MATED = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
const games = (page: Page) => page.locator(".games li");

async function fetchGames(page: Page, name: string): Promise<void> {
  await page.getByLabel("User name or game link").fill(name);
  await button(page, "Fetch games").click();
}

test("Lichess: a token after a 404, no variants, only new games, and a one-minute delay after a 429", async ({ page }) => {
  const game = (day: number, moves: string, variant = "standard") => ({ createdAt: 1.78e12 + day, variant, pgn: pgn(day, moves) });
  const serverGames = [game(2, FORKED), game(1, MATED, "crazyhouse"), game(0, FORKED)];
  let requestCount = 0;
  let isRateLimited = false;
  await page.route("https://lichess.org/api/games/user/me_1?*", (route) => {
    requestCount++;
    if (isRateLimited) return route.fulfill({ status: 429, headers: { "access-control-allow-origin": "*" } });
    const since = Number(new URL(route.request().url()).searchParams.get("since"));
    const body = serverGames.filter(({ createdAt }) => createdAt >= since).map((one) => `${JSON.stringify(one)}\n`).join("");
    return route.fulfill(route.request().headers().authorization === "Bearer lip_a" ? { body } : { status: 404, body: "<html>" });
  });
  await page.goto("#/review");
  await fetchGames(page, "Me_1");
  await expect(status(page)).toContainText(/token.*open the file/);
  await page.getByLabel("Lichess token").fill("lip_a");
  await button(page, "Fetch games").click();
  await expect(status(page)).toHaveText("Added 2 games. Skipped 1 game of other variants.");
  await expect(page.getByRole("row", { name: /^Fork/ })).toContainText("2 times");
  serverGames.unshift(game(3, MATED));
  await button(page, "Fetch games").click();
  await expect(status(page)).toHaveText("Added 1 game.");
  await expect(games(page)).toHaveCount(3);
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("lip_a");

  isRateLimited = true;
  await button(page, "Fetch games").click();
  await expect(status(page)).toContainText("Trying again in 60 seconds");
  await page.reload();
  await page.getByText("Add games").click();
  await button(page, "Fetch games").click();
  await expect(status(page)).toContainText("asks us to slow down");
  expect(requestCount).toBe(4);

  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await expect(page.locator(".today .card").first()).toContainText(/Lesson: Fork.*2 times in your last 3 games/);
});

test("chess.com's real archive is reviewed in the background, across a reload and on another page", async ({ page }) => {
  test.skip(!process.env.TABIYA_CORPUS, "set TABIYA_CORPUS");
  const archive = JSON.parse(readFileSync(`${process.env.TABIYA_CORPUS}/games/exports/chesscom/api-archive.json`, "utf8"));
  const base = "https://api.chess.com/pub/player/megaloblasto/games";
  const requestedPaths: string[] = [];
  const months: Record<string, object> = {
    archives: { archives: [`${base}/2021/04`, `${base}/2021/05`] },
    "2021/04": { games: archive.games.slice(0, 2) },
    "2021/05": { games: archive.games.slice(2, 6) },
  };
  await page.route(`${base}/**`, (route) => {
    requestedPaths.push(route.request().url().slice(base.length + 1));
    return route.fulfill({ json: months[requestedPaths.at(-1) ?? ""] });
  });
  await page.goto("#/review");
  await page.getByLabel("Site").selectOption("chess.com");
  await fetchGames(page, "Megaloblasto");
  await expect(status(page)).toHaveText("Added 6 games.");
  await page.goto("#/");
  await page.reload();
  await expect.poll(() => page.evaluate(() => localStorage["tabiya.1.reviewing"]), { timeout: 60_000 }).toBe("false");
  await page.goto("#/review");
  await expect(page.getByText("From 6 games")).toBeVisible();
  await expect(page.getByRole("heading", { name: "By time left" })).toBeVisible();
  await page.getByText("Add games").click();
  await button(page, "Fetch games").click();
  await expect(status(page)).toHaveText("There are no new games.");
  expect(requestedPaths).toEqual(["archives", "2021/05", "2021/04", "archives", "2021/05"]);
});

test("a game by link or file is walked through, and its mistake comes back the next day", async ({ page }) => {
  await page.route("https://lichess.org/game/export/aB3dE5gH?*", (route) => route.fulfill({ json: { createdAt: 1, variant: "standard", pgn: pgn(0, MATED) } }));
  await page.goto("#/review");
  await fetchGames(page, "https://lichess.org/aB3dE5gH/black");
  await page.getByLabel("Which player are you?").selectOption("Me_1 (1 game)");
  await button(page, "Review them").click();
  await expect(status(page)).toHaveText("Added 1 game.");
  await page.getByLabel("Open a file").setInputFiles({ name: "mine.pgn", mimeType: "text/plain", buffer: Buffer.from(pgn(0, MATED)) });
  await button(page, "Review them").click();
  await expect(status(page)).toHaveText("There are no new games. You had 1 already.");

  await page.getByRole("link", { name: /Lost as Black against rival/ }).click();
  expect(await download(page, "Download PGN")).toMatch(/Nf6\s\$4\s\{.*checkmate/s);
  await button(page, "Go through 1 key moment").click();
  await expect(page.locator(".panel-body")).not.toContainText("Qxf7");
  await type(page, "a6");
  await expect(status(page)).toContainText(/Not quite.*checkmate/);
  await type(page, "g6");
  await button(page, "See why").click();
  await expect(page.locator(".panel-body")).toContainText("checkmate with Qxf7#");

  await page.goto("#/drill/~mistakes");
  await expect(page.getByRole("heading", { name: "No mistake is due" })).toBeVisible();
  // The mock clock cannot cancel timers that a loaded page has started.
  await page.goto("about:blank");
  await page.clock.install({ time: Date.now() + 86_400_000 });
  await page.goto("#/");
  await page.getByRole("link", { name: /Your mistakes, again/ }).click();
  await expect(page.locator(".panel-body")).toContainText("White has just played Qh5");
  await type(page, "g6");
  await button(page, "Next").click();
  await expect(status(page)).toContainText("You solved 1 of 1");

  await page.goto("#/review");
  await button(page, "Remove this game").click();
  await acceptConfirmation(page);
  await expect(games(page)).toHaveCount(0);
});

test("the coach stops a blunder, asks for the threat, and gives the move back", async ({ page }) => {
  await page.goto("#/play/r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR_b_KQkq_-_3_3");
  await page.getByLabel("Coach: stop me when I blunder").check();
  await button(page, "Start the game").click();
  await type(page, "Nf6");
  await expect(status(page)).toContainText("What does White threaten after Nf6?");
  await type(page, "Qxf7");
  await expect(status(page)).toContainText(/Yes\. .*checkmate with Qxf7#/);
  await button(page, "Take it back").click();
  await type(page, "g6");
  await expectFen(page, /2n3p1.* b KQkq - \d 4$/);
  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
  await button(page, "Review").click();
  await expect(status(page)).toContainText("Your accuracy was");
});
