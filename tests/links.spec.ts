import { readFileSync } from "node:fs";
import { START, board, button, expectFen, link, status, type } from "./support/board.ts";
import { expect, test } from "./support/site.ts";

const cases: { input: string; fen: string | null; why: string }[] = JSON.parse(readFileSync("tests/fixtures/fen.json", "utf8"));
const ENDING = "8/8/4k3/8/8/4K3/4P3/8 b - - 3 7";

const ways = {
  "the fragment": (input: string) => `#/analysis/${encodeURIComponent(input)}`,
  "the query": (input: string) => `?fen=${encodeURIComponent(input)}`,
};
for (const [name, address] of Object.entries(ways)) {
  test(`each FEN case opens from ${name}`, async ({ page }) => {
    for (const { input, fen } of cases) {
      await page.goto(address(input));
      if (fen) await expectFen(page, fen);
      else await expect(page.getByRole("alert")).toContainText(/in check|pawn on a8/);
    }
  });
}

test("each FEN case can be pasted", async ({ page }) => {
  for (const { input, fen, why } of cases) {
    await page.goto("#/analysis");
    await expectFen(page, START);
    await page.getByLabel("FEN", { exact: true }).fill(input);
    await button(page, "Open").click();
    await expectFen(page, fen ?? START);
    if (!fen) await expect(status(page), why).toContainText(/in check|pawn on a8/);
  }
});

test("the address follows the moves, and a friend sees the same board", async ({ page, context, browser, site }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  const fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
  await page.goto("#/analysis");
  await type(page, "e4", "c5");
  await button(page, "Flip the board").click();
  await expect(page).toHaveURL(`${site.url}${link(fen)}?color=black`);
  await button(page, "Copy FEN").click();
  await expect.poll(clipboard).toBe(fen);
  await button(page, "Copy link").click();
  await expect.poll(clipboard).toBe(page.url());

  const friend = await browser.newPage();
  await friend.goto(await clipboard());
  await expectFen(friend, fen);
  await expect(board(friend)).toHaveAttribute("data-view", "black");
  await friend.close();
});

test("Reload and Back keep the moves", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("#/analysis");
  await type(page, "d4", "d5");
  await expect(page).toHaveURL(/3p4\/3P4/);
  await page.reload();
  await expect(page.locator(".moves")).toContainText("1.d4 d5");
  await page.evaluate((text) => navigator.clipboard.writeText(text), ENDING);
  await page.keyboard.press("ControlOrMeta+v");
  await expectFen(page, ENDING);
  await page.goBack();
  await expect(page.locator(".moves")).toContainText("1.d4 d5");
  await page.keyboard.press("Home");
  await expectFen(page, START);
});

test("a bad link says what is wrong, and can be mended", async ({ page }) => {
  await page.goto("#/analysis/8/8/4k3/8/8/4K4/4P3/8_b");
  await expect(page.getByRole("alert")).toContainText('Rank 3 ("4K4") has 9 squares');
  await page.getByLabel("FEN", { exact: true }).fill(ENDING);
  await page.keyboard.press("Enter");
  await expectFen(page, ENDING);
  await page.goto(`${link(START)}?v=2`);
  await expect(page.getByRole("heading")).toContainText("newer Tabiya");
  await page.goto("#/nowhere");
  await expect(page.getByRole("heading")).toContainText("no such page");
});
