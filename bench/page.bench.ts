import { START, board } from "../tests/support/board.ts";
import { code, expect, test } from "../tests/support/site.ts";
import { chessops, median, report } from "./report.ts";

const POSITIONS: [string, number][] = [
  [START, 5],
  ["r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4],
  ["8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5],
];

test("perft", async ({ page, site }) => {
  await page.goto("");
  await page.evaluate(async (address) => {
    const bundle = await import(address);
    await bundle.default();
    window.tabiya = bundle;
  }, await code(page, site, "tabiya-worker.js"));
  await page.addScriptTag({ content: chessops });
  const run = (who: "tabiya" | "chessops") =>
    page.evaluate(([who, positions]) => {
      const start = performance.now();
      const nodes = positions.reduce((sum, [fen, depth]) => sum + window[who].perft(fen, depth), 0);
      return { nodes, speed: nodes / (performance.now() - start) / 1000 };
    }, [who, POSITIONS] as const);
  const [ours, theirs]: number[][] = [[], []];
  // The first rounds let the browser optimise both.
  for (let round = -4; round < 7; round++) {
    const [one, other] = [await run("tabiya"), await run("chessops")];
    expect(one.nodes).toBe(other.nodes);
    if (round < 0) continue;
    ours.push(one.speed);
    theirs.push(other.speed);
  }
  const speed = (values: number[]) => `${median(values).toFixed(1)} million nodes/s`;
  report("Perft in Chromium", speed(ours), `chessops  ${speed(theirs)}`, `${(median(ours) / median(theirs)).toFixed(1)}x (goal: 20x)`);
});

test("size", async ({ page, site }) => {
  await page.goto("");
  await page.getByRole("link", { name: "Start the first lesson" }).click();
  await expect(board(page)).toBeVisible();
  const kilobytes = site.transferred() / 1000;
  report("Gzipped transfer from the home page to the first lesson", `${kilobytes.toFixed(0)} KB`, "budget  500 KB", `${(kilobytes / 5).toFixed(0)}% of it`);
});
