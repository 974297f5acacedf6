import { button } from "../tests/support/board.ts";
import { after, seeded } from "../tests/support/endings.ts";
import { expect, test } from "../tests/support/site.ts";
import { corpus, heldOut, json, puzzlesOf, run } from "./corpus.ts";
import { median, report } from "./report.ts";

interface Analysis {
  lines: { score: { cp?: number; mate?: number }; moves: string[] }[];
}

function winPercent({ cp = 0, mate }: { cp?: number; mate?: number }): number {
  return 100 / (1 + Math.exp(-0.00368208 * (mate ? 1000 * Math.sign(mate) : Math.max(-1000, Math.min(1000, cp)))));
}

test("rating puzzles", () => {
  test.skip(!corpus, "set TABIYA_CORPUS");
  const puzzles = heldOut();
  const rated = json<{ rating: number }>(["puzzles", "rate", "-"], puzzles.map(({ row }) => row).join("\n"));
  const mean = puzzles.reduce((sum, { rating }) => sum + rating, 0) / puzzles.length;
  const error = (guess: (index: number) => number) => Math.sqrt(puzzles.reduce((sum, { rating }, index) => sum + (rating - guess(index)) ** 2, 0) / puzzles.length).toFixed(0);
  report(`Error of ${puzzles.length} held-out ratings`, error((index) => rated[index].rating), `always the mean  ${error(() => mean)}`, "(goal: 300)");
});

test("rechecking the bank", () => {
  const [bank, random] = [puzzlesOf(run(["puzzles", "export"])), seeded(200)];
  const drawn = Array.from({ length: 200 }, () => bank.splice(random(bank.length), 1)[0]);
  const turns = drawn.flatMap(({ id, fen, moves }) => moves.flatMap((move, ply) => (ply % 2 ? [{ id, move, fen: after(fen, moves.slice(0, ply)) }] : [])));
  const found = json<Analysis>(["analyse", "-", "--lines", "2", "--nodes", "1000000"], turns.map(({ fen }) => fen).join("\n"));
  const isSound = ({ lines: [best, rival] }: Analysis, move: string) => best.moves[0] === move && (!rival || Math.abs(winPercent(best.score) - winPercent(rival.score)) > 5);
  const flawed = new Set(turns.filter(({ move }, index) => !isSound(found[index], move)).map(({ id }) => id));
  report("Of 200 puzzles at a million nodes, wrong or with a rival as good", `${flawed.size} ${[...flawed].join(" ")}`, "goal  2 at most", `${turns.length} moves`);
});

test("assessing simulated learners", () => {
  const [adaptive, fixed] = json<{ questions: number; error: number; coverage: number }>(["quiz", "--simulate", "5000"]);
  const words = (found: typeof fixed) => `${found.questions.toFixed(1)} questions, error ${found.error.toFixed(0)}, coverage ${(100 * found.coverage).toFixed(1)}%`;
  report("The level of 5,000 simulated learners", words(adaptive), `fixed  ${words(fixed)}`, `${(adaptive.error / fixed.error).toFixed(2)} of its error (goal: 1.05)`);
});

test("the next puzzle", async ({ page }) => {
  await page.goto("#/practice/mix");
  const times = [];
  while (times.length < 30) {
    await expect(button(page, "Skip")).toBeVisible();
    await page.waitForTimeout(300);
    times.push(await page.evaluate(() => new Promise<number>((resolve) => {
      const start = performance.now();
      new MutationObserver(() => requestAnimationFrame(() => resolve(performance.now() - start))).observe(document.querySelector("[data-fen]")!, { attributeFilter: ["data-fen"] });
      document.querySelector<HTMLElement>(".skip")!.click();
    })));
  }
  report("From a click to the next puzzle's frame", `median ${median(times).toFixed(0)} ms, slowest ${Math.max(...times).toFixed(0)} ms`, "budget  50 ms", `${times.length} puzzles`);
});
