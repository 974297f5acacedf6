import { readFile } from "node:fs/promises";
import { START, button, centre, drag, expectFen, link, square, status, type } from "./support/board.ts";
import { acceptConfirmation } from "./support/confirm.ts";
import { download } from "./support/download.ts";
import { expect, test } from "./support/site.ts";

const GAME = `[White "Ann"]\n[Black "Bo"]\n\n1. e4 { <b>Best</b> by test [%cal Gg1f3] } c5 (1... e5!? 2. Nf3) 2. Nf3 d6 1-0`;
const engineSwitch = (page) => page.getByRole("switch", { name: "Engine analysis" });

async function openText(page, text) {
  await button(page, "Open and save").click();
  await page.getByLabel("PGN", { exact: true }).fill(text);
  await button(page, "Open this text").click();
}

test("Stockfish gives lines, arrows and a bar from White's side, with nothing sent elsewhere", { tag: "@main" }, async ({ page, site }) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(link("r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1"));
  await engineSwitch(page).check();
  await page.getByLabel("Lines").selectOption("3");
  await expect(page.locator(".line").first()).toHaveText("#-11... Ra1#");
  await expect(page.locator(".shapes path")).toHaveCount(3);
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuenow", "2");
  await page.locator(".line").first().click();
  await expect(status(page)).toHaveText("Checkmate. Black wins.");
  await expect(page.locator(".state")).toHaveText("0-1");
  expect(requests.filter((url) => !url.startsWith(site.url))).toEqual([]);
});

test("holding an arrow key ends on analysis of the position shown", async ({ page }) => {
  await page.goto("#/analysis");
  await engineSwitch(page).check();
  await openText(page, "1. e4 e5 2. Nf3 Nc6 3. Ng1 Nb8 4. Bc4 Nc6 5. Qh5 Nf6");
  await expect(page.locator(".line").first()).toContainText("1.");
  for (let press = 0; press < 12; press++) await page.keyboard.press("ArrowRight");
  await expect(page.locator(".line").first()).toHaveText("#16. Qxf7#");
});

test("analysis, the coach and a review run concurrently without cancelling each other", async ({ page }) => {
  await page.goto("#/analysis");
  await type(page, "e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6");
  await expect(button(page, "Why?")).toBeEnabled();
  // Each request starts in its own task, before the engine has loaded and answered the previous one.
  await page.evaluate(async () => {
    const findButton = (label: string) => [...document.querySelectorAll("button")].find((element) => element.textContent === label);
    for (const control of [findButton("Why?"), document.querySelector<HTMLElement>("[role=switch][aria-label='Engine analysis']"), findButton("Review")]) {
      control?.click();
      await new Promise((resolve) => setTimeout(resolve));
    }
  });
  await expect(status(page)).toContainText("checkmate with Qxf7#");
  await expect(page.getByRole("button", { name: /Nf6 Blunder/ })).toBeVisible();
  await button(page, "Moves").click();
  await expect(page.locator(".line").first()).toHaveText("#14. Qxf7#");
});

test("deleting a move with a continuation requires confirmation", async ({ page }) => {
  await page.goto("#/analysis");
  await type(page, "e4", "e5", "Nf3");
  await button(page, "Step back").click();
  await button(page, "Notes").click();
  await button(page, "Delete from here").click();
  await acceptConfirmation(page);
  await expect(page.locator(".moves button")).toHaveCount(1);
});

test("an engine that cannot load says so", async ({ page, site }) => {
  site.files.set("engine/stockfish-19-lite-single.js", null);
  await page.goto("#/analysis");
  await engineSwitch(page).check();
  await expect(page.locator(".notice")).toContainText("could not be loaded");
});

test("a game is opened, named, annotated, exported and shared by link", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("#/analysis");
  await openText(page, GAME);
  await expect(page.locator(".moves q")).toHaveText("<b>Best</b> by test");
  await page.keyboard.press("End");
  await expect(page.locator(".heading")).toContainText("Ann – Bo, 1-0 · B50 Sicilian Defense");
  await page.locator(".variation button").first().click();
  await drag(page, "d4", "d4", "right");
  await button(page, "Notes").click();
  await page.getByLabel("Comment").fill("Solid.");
  await button(page, "Good").click();
  await button(page, "Make main line").click();

  await button(page, "Open and save").click();
  expect((await download(page, "Download")).replaceAll("\n", " ")).toContain("1... e5 $1 { Solid. [%csl Gd4] } (1... c5 2. Nf3 d6) 2. Nf3 1-0");
  await button(page, "Copy game link").click();
  await expect(status(page)).toContainText("Link copied");
  const address = await page.evaluate(() => navigator.clipboard.readText());
  const friend = await context.newPage();
  await friend.goto(address);
  await expect(friend.locator(".moves")).toContainText("e5! Solid.");
  await friend.goto(address.slice(0, -9));
  await expect(friend.getByRole("alert")).toContainText("cut short");
});

test("an empty board offers the way back to the last one", async ({ page }) => {
  await page.goto("#/analysis");
  await type(page, "e4", "e5");
  await page.getByRole("link", { name: "Library" }).click();
  await page.getByRole("link", { name: "Analyse" }).click();
  await page.getByRole("link", { name: "Go back to the last one" }).click();
  await expect(page.locator(".moves")).toContainText("1.e4 e5");
});

test("what is skipped in pasted text is reported", async ({ page }) => {
  await page.goto("#/analysis");
  await openText(page, `Look at this\n\n${GAME}`);
  await expect(page.locator(".problems")).toContainText("Look at this");
  await expect(page.locator(".games a")).toHaveCount(1);
});

test("a bad game keeps its moves up to the error", async ({ page }) => {
  await page.goto("#/analysis");
  await openText(page, "1. e4 e5\n2. Ke3 Nc6");
  await expect(status(page)).toContainText('Line 2: cannot play "Ke3"');
  await expect(page.locator(".moves button")).toHaveCount(2);
});

test("a dropped file is opened, in its own encoding", async ({ page }) => {
  await page.goto("#/analysis");
  await expectFen(page, START);
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "game.pgn"));
    return transfer;
  }, [...(await readFile("tests/fixtures/pgn/latin1.pgn"))]);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(page.locator(".heading")).toContainText("Wéiß, Ä.");
});

test("attacked and undefended squares show on request", async ({ page }) => {
  await page.goto(link("4k3/3p4/8/n7/8/8/8/R3K3 w - - 0 1"));
  await page.getByLabel("Attacks").selectOption("White's attacks");
  await expect(square(page, "a4")).toHaveClass(/attacked/);
  await expect(square(page, "a6")).not.toHaveClass(/attacked/);
  await expect(status(page)).toContainText("Undefended: a5.");
});

test("the editor sets up a position, and lets only a legal one out", async ({ page }) => {
  await page.goto("#/analysis");
  await page.getByRole("link", { name: "Edit" }).click();
  await button(page, "Clear").click();
  await expect(status(page)).toContainText("White has no king");
  await expect(button(page, "Analyse")).toBeDisabled();
  for (const [piece, name] of [["white king", "e1"], ["black king", "e8"], ["white rook", "h1"], ["black pawn", "a5"], ["black queen", "d4"]]) {
    await button(page, `Add a ${piece}`).click();
    await square(page, name).click();
  }
  await button(page, "Move pieces").click();
  await drag(page, "a5", "c6");
  await page.mouse.move(...(await centre(page, "d4")));
  await page.mouse.down();
  await page.mouse.move(2, 400);
  await page.mouse.up();
  await page.getByLabel("White O-O", { exact: true }).check();
  await page.getByLabel("Side to move").selectOption("black");
  await button(page, "Analyse").click();
  await type(page, "c5", "O-O");
  await expectFen(page, "4k3/8/8/2p5/8/8/8/5RK1 b - - 1 2");
});
