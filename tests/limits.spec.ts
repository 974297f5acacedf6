import { EXCESS, bomb, capped } from "./support/excess.ts";
import { expect, test } from "./support/site.ts";

test("input past each limit is refused by name, under a memory cap", ({}, info) => {
  for (const [what, command, input, why] of EXCESS) {
    const { status, said } = capped(command, info.outputPath("input.md"), input());
    expect.soft([status, said.slice(0, 500)], what).toEqual([1, expect.stringMatching(why)]);
  }
});

test("a link that unpacks to a gigabyte is refused, and the page stays small", async ({ page }) => {
  await page.addInitScript(() => {
    const start = WebAssembly.instantiateStreaming;
    window.memories = [];
    WebAssembly.instantiateStreaming = (...given) => start(...given).then((made) => (window.memories.push(made.instance.exports.memory), made));
  });
  for (const kind of ["open", "game", "move", "result"]) {
    await page.goto(`#/${kind}/1/${bomb()}`);
    await page.reload();
    await expect(page.locator("main")).toContainText(/larger than 1 MB|cut short or changed/i);
    if (kind !== "move") await expect(page.getByRole("alert")).toContainText("larger than 1 MB");
    // A lazy chunk shares the main module's memory, and may export none.
    const sizes = await page.evaluate(() => window.memories.filter(Boolean).map((memory) => memory.buffer.byteLength));
    expect(sizes).not.toHaveLength(0);
    expect(Math.max(...sizes)).toBeLessThan(50e6);
  }
});
