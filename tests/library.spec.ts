import { readFile, readdir } from "node:fs/promises";
import { button, expectFen, link, status } from "./support/board.ts";
import { acceptConfirmation } from "./support/confirm.ts";
import { download } from "./support/download.ts";
import { expect, test } from "./support/site.ts";

const games = (page) => page.locator(".games a");
const upload = (page, name, text) => page.getByLabel("Open a file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("every case is read in the page as in the CLI", async ({ page }) => {
  const expected = JSON.parse(await readFile("tests/fixtures/pgn/expected.json", "utf8"));
  for (const name of (await readdir("tests/fixtures/pgn")).filter((name) => name.endsWith(".pgn") && name !== "german-letters.pgn")) {
    const { games: all } = expected[name.replace(".pgn", "")];
    await page.goto("#/library");
    await page.getByLabel("Open a file").setInputFiles(`tests/fixtures/pgn/${name}`);
    await expect(status(page)).toContainText(`Read ${all.length} game`);
    await expect(page.getByLabel("Collection").locator(":checked")).toContainText(name);
    await expect(games(page)).toHaveCount(all.length);
    await games(page).last().click();
    await button(page, "Go to the end").click();
    await expectFen(page, all.at(-1).fen);
  }
});

test("a large file is read with progress, numbered across workers, searched, kept, exported and deleted", { tag: "@main" }, async ({ page }) => {
  const game = (number) => `[Event "Open"]\n[White "Player ${number}"]\n[Black "Müller"]\n\n1. e4 {${"x".repeat(400)}} ${number === 15_000 ? "Ke3" : "e5"} *\n\n`;
  const text = Array.from({ length: 20_000 }, (_, index) => game(index + 1)).join("");
  await page.goto("#/library");
  const bar = page.getByRole("progressbar").waitFor();
  await upload(page, "open.pgn", text);
  await bar;
  await expect(status(page)).toContainText("Read 20000 games from open.pgn, 1 with an error");
  await expect(page.locator(".problems")).toContainText('Game 15000, line 89999: cannot play "Ke3"');

  await page.reload();
  await page.getByLabel("Search").fill("MÜLLER 19999");
  await expect(games(page)).toHaveText([/Player 19999 – Müller/]);
  expect((await download(page, "Export")) === text).toBe(true);
  await button(page, "Delete").click();
  expect(await acceptConfirmation(page)).toBe("Delete “open.pgn” and its 20000 games from this browser?");
  await expect(page.getByText("Nothing here yet")).toBeVisible();
});

test("positions are kept, from EPD and from the board", async ({ page }) => {
  const fen = "8/8/4k3/8/8/4K3/4P3/8 w - - 0 1";
  await page.goto(link(fen));
  await button(page, "Open and save").click();
  await page.getByLabel("Title").fill("Opposition");
  await button(page, "Save to library").click();
  await status(page).getByRole("link").click();
  await upload(page, "suite.epd", `8/8/4k3/8/8/4K3/4P3/8 w - - bm Ke4; id "Key squares";\n`);
  await expect(games(page)).toHaveText([/Key squares/]);
  await page.getByLabel("Collection").selectOption("");
  await page.getByLabel("Search").fill("oppos");
  await expect(games(page)).toHaveText([/Opposition/]);
  await games(page).click();
  await expectFen(page, fen);
});

test("a file with no games says so", async ({ page }) => {
  await page.goto("#/library");
  await upload(page, "notes.txt", "Buy milk");
  await expect(status(page)).toHaveText("There are no games or positions in notes.txt.");
});
