import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { CLI, button, expectFen, status, type } from "./support/board.ts";
import { acceptConfirmation } from "./support/confirm.ts";
import { download } from "./support/download.ts";
import { test } from "./support/serve.ts";
import { expect } from "./support/site.ts";

const log = (page: Page) => page.getByRole("log");
const command = (page: Page) => page.getByLabel("Command");

async function runCommand(page: Page, line: string): Promise<string> {
  await command(page).fill(line);
  await command(page).press("Enter");
  await expect(button(page, "Stop")).toBeHidden();
  return log(page).locator("> *").last().innerText();
}

/** Adds a server's engines to the page first. */
async function openTournaments(page: Page, address: URL): Promise<void> {
  await page.goto(address.href);
  await expect(status(page)).toContainText("Added");
  await page.goto(`${address.origin}/#/tournament`);
}

test("the console completes, remembers, waits for an engine and for the user, and starts no process", async ({ page }) => {
  await page.goto("#/console");
  await command(page).fill("perf");
  await command(page).press("Tab");
  await expect(command(page)).toHaveValue("perft ");
  expect(await runCommand(page, "perft 3")).toBe("8902");
  await command(page).press("ArrowUp");
  await expect(command(page)).toHaveValue("perft 3");
  expect(await runCommand(page, 'module ChessEngineSessionModule -component ChessEngineAsProcess -function createNewEngineSession -options "./engine"')).toMatch(/Error.*process/);
  const id = await runCommand(page, "createNewEngineSession stockfish");
  await runCommand(page, `writeLineToEngine ${id}, isready`);
  expect(await runCommand(page, `readLineFromEngine ${id}`)).toMatch(/Stockfish|readyok/);
  await runCommand(page, "game.initialize 7k/8/6K1/8/8/8/8/R7 b - - 0 1");
  await command(page).fill("game.run alpha-beta, you");
  await command(page).press("Enter");
  await expect(command(page)).toHaveAttribute("placeholder", /move/);
  expect(await runCommand(page, "Kg8")).toContain("Ra8#");
  await runCommand(page, "module ChessBoardModule -component ChessBoardGraphical -function show");
  await expect(log(page).locator("svg").first()).toBeVisible();
});

test("an engine behind a URL answers the console, in the page and in the terminal", async ({ page, serve }) => {
  const address = await serve("--engine", "stockfish");
  const url = `${address.origin}/engines/1?${address.hash.split("?")[1]}`;
  const lines = [
    `module ChessEngineSessionModule -component ChessEngineAsWebGetResource -function createNewEngineSession -options "${url}"`,
    "setProtocol 1",
    "setPositionFen 1, r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1",
    "getMoveCalculations 1, depth 4",
  ];
  await page.goto(`${address.origin}/#/console`);
  for (const line of lines) await runCommand(page, line);
  await expect(log(page)).toContainText("bestmove a8a1");
  const running = promisify(execFile)(CLI, ["console"]);
  running.child.stdin?.end(lines.join("\n"));
  expect((await running).stdout).toContain("bestmove a8a1");
});

test("a scenario runs only on a click, and an error names its line", { tag: "@main" }, async ({ page }) => {
  await page.goto("#/console");
  await page.getByLabel("Add a file").setInputFiles({ name: "own.scenario", mimeType: "text/plain", buffer: Buffer.from("print begun\nexpect perft 1 == 21\n") });
  await expect(page.getByLabel("Scenario")).toHaveValue(/begun/);
  expect(await runCommand(page, "perft 1")).toBe("20");
  await expect(log(page)).not.toContainText("begun");
  await button(page, "Run").click();
  await expect(log(page)).toContainText(/begun.*line 2/s);
  await page.getByLabel("Examples").selectOption("tournament");
  await acceptConfirmation(page);
  await expect(page.getByLabel("Scenario")).toHaveValue(/round robin/);
  await button(page, "Run").click();
  await expect(button(page, "Download tournament.pgn")).toBeVisible({ timeout: 40_000 });
  await expect(log(page)).toContainText("6 of 6 games");
});

test("a tournament of worker, native and built-in engines survives a reload, with no game lost or doubled", async ({ page, serve }) => {
  const address = await serve("--engine", "fairymax");
  await openTournaments(page, address);
  await page.getByRole("checkbox", { name: "Fairy" }).check();
  await page.getByLabel("Games for each pair").fill("4");
  await page.getByLabel("Limit").fill("depth 2");
  await button(page, "Start").click();
  await expect(status(page)).toContainText(/Playing: [2-9] of 12/, { timeout: 40_000 });
  await page.reload();
  await expect(status(page)).toContainText("Finished: 12 of 12", { timeout: 60_000 });
  await expect(page.getByRole("row").filter({ hasText: /of 8/ })).toHaveCount(3);
  const pgn = await download(page, "Download PGN");
  expect([...pgn.matchAll(/Round "(\d+)"/g)].map(([, round]) => Number(round))).toEqual(Array.from({ length: 12 }, (_, index) => index + 1));
  expect(pgn.match(/Termination "(?!normal).*/g)).toBeNull();
});

test("a tournament says which games an engine lost by crashing, also after a reload", async ({ page, serve }) => {
  const address = await serve("--engine", "bash tests/fixtures/unruly-engine.sh dies");
  await openTournaments(page, address);
  await page.getByRole("checkbox", { name: "Stockfish" }).uncheck();
  await page.getByRole("checkbox", { name: "Unruly" }).check();
  await page.getByLabel("Games for each pair").fill("2");
  await button(page, "Start").click();
  await expect(page.getByRole("heading", { name: "2 games lost by a failure" })).toBeVisible({ timeout: 30_000 });
  await expect(status(page)).toContainText("Finished");
  await page.reload();
  await expect(page.locator(".problems li")).toHaveText([/Unruly.*engine failed/, /Unruly.*engine failed/]);
});

test("a tournament pauses with the cause of a set-up failure, and counts no game", async ({ page, serve }) => {
  const address = await serve("--engine", "bash tests/fixtures/unruly-engine.sh dies");
  await openTournaments(page, address);
  await page.getByRole("checkbox", { name: "Stockfish" }).uncheck();
  await page.getByRole("checkbox", { name: "Alpha-beta" }).uncheck();
  await page.getByRole("checkbox", { name: "Unruly" }).check();
  await page.getByRole("checkbox", { name: "Alpha-beta" }).check();
  await page.getByLabel("Openings from a file").setInputFiles("tests/fixtures/chess960-book.epd");
  await expect(page.getByText("Using 1 of yours")).toBeVisible();
  await button(page, "Start").click();
  await expect(status(page)).toContainText(/Paused: 0 of 10 games.*Unruly.*Chess960/, { timeout: 30_000 });
  await expect(button(page, "Resume")).toBeVisible();
});

test("two people play by sending links, and an old link is noticed", { tag: "@main" }, async ({ page, browser }) => {
  const [pages, links] = [[page, await browser.newPage()], [] as string[]];
  await page.goto("#/friend");
  await button(page, "Start a game").click();
  for (const [ply, move] of ["f3", "e5", "g4", "Qh4#"].entries()) {
    await expect(status(pages[ply % 2]).first()).toContainText("your move");
    await type(pages[ply % 2], move);
    links.push(await pages[ply % 2].getByLabel("Link to this move").inputValue());
    await pages[1 - (ply % 2)].goto(links[ply]);
  }
  await expect(status(page).first()).toContainText("0-1");
  await page.goto(links[1]);
  await expect(page.getByRole("alert")).toContainText("does not follow on");
  await page.goto(links[1].slice(0, -9));
  await expect(page.getByText("This link does not hold a game")).toBeVisible();
});

test("two profiles play live with clocks, through a lost connection and a reload", async ({ page, browser, serve }) => {
  const [address, friend] = [await serve("--lan", "127.0.0.2", "--engine", "stockfish"), await browser.newPage()];
  await page.goto(`${address.origin}/#/friend`);
  await button(page, "Open a room").click();
  const invitation = new URL(await page.getByLabel("Link to this room").inputValue());
  expect(invitation.hostname).toBe("127.0.0.2");
  await friend.goto(invitation.href);
  await expect(status(page).first()).toHaveText("Your move.");
  await type(page, "f3");
  await expect(status(friend).first()).toHaveText("Your move.");
  await friend.context().setOffline(true);
  await type(friend, "e5");
  await expect(status(friend).first()).toContainText("connection is lost");
  await expectFen(friend, /4p3/);
  await friend.context().setOffline(false);
  await expectFen(page, /4p3/);
  const clock = friend.getByRole("timer", { name: "White's clock" });
  await expect(clock).not.toHaveText(await clock.innerText());
  await type(page, "g4");
  await friend.reload();
  await expect(status(friend).first()).toHaveText("Your move.");
  await type(friend, "Qh4#");
  await expect(status(page).first()).toContainText("0-1");
  await button(page, "Review").click();
  await expect(page.getByRole("button", { name: /Go through \d key moment/ })).toBeVisible({ timeout: 30_000 });

  // Even with the token, the network's side has no engines.
  const engine = `/engines/1?${address.hash.split("?")[1]}&session=a&n=0&send=uci`;
  expect((await fetch(address.origin + engine)).status).toBe(200);
  expect((await fetch(invitation.origin + engine)).status).toBe(404);
});
