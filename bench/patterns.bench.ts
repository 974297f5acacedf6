import { button, link, status, type } from "../tests/support/board.ts";
import { expect, test } from "../tests/support/site.ts";
import { corpus, heldOut, json } from "./corpus.ts";
import { median, report } from "./report.ts";

const BLUNDERS = [
  ["2r3k1/5ppp/2n5/3N4/8/7P/5PP1/6K1 b - - 0 1", "Na5"],
  ["r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3", "Nf6"],
  ["r1bqkbnr/pppp1ppp/8/4N3/2BnP3/8/PPPP1PPP/RNBQK2R b KQkq - 0 4", "h6"],
  ["rnbqkb1r/pppp1ppp/8/4N3/4n3/8/PPPPQPPP/RNB1KB1R b KQkq - 1 4", "Nf6"],
  ["r1bqkb1r/pppn1ppp/5n2/3p2B1/3P4/2N5/PP2PPPP/R2QKBNR w KQkq - 0 6", "Nxd5"],
];

test("explaining", async ({ page }) => {
  for (const [fen, move] of BLUNDERS) {
    await page.goto(link(fen));
    await type(page, move);
    await button(page, "Why?").click();
    await expect(button(page, "Close the line")).toBeVisible();
    await expect(status(page)).not.toContainText("Let me look");
  }
  const times = await page.evaluate(() => performance.getEntriesByName("explanation").map((entry) => entry.duration));
  report("One explanation in the page, engine time aside", `median ${median(times).toFixed(1)} ms, slowest ${Math.max(...times).toFixed(1)} ms`, "budget  5 ms", `${times.length} blunders, from cold`);
});

const THEMES =
  "fork pin skewer discoveredAttack doubleCheck hangingPiece trappedPiece capturingDefender deflection attraction interference intermezzo sacrifice promotion backRankMate smotheredMate".split(" ");

test("tagging puzzles", () => {
  test.skip(!corpus, "set TABIYA_CORPUS");
  const puzzles = heldOut();
  const tagged = json<{ themes: string[] }>(["puzzles", "tag", "-"], puzzles.map(({ row }) => row).join("\n"));
  const scores = THEMES.map((theme) => {
    const [ours, theirs] = [tagged, puzzles].map((rows) => rows.map((row) => row.themes.includes(theme)));
    const both = ours.filter((has, index) => has && theirs[index]).length;
    return (2 * both) / [...ours, ...theirs].filter(Boolean).length;
  });
  const [mean, worst] = [scores.reduce((sum, score) => sum + score) / scores.length, Math.min(...scores)];
  report(`Themes of ${puzzles.length} held-out puzzles`, `mean F1 ${mean.toFixed(3)}`, `lowest  ${THEMES[scores.indexOf(worst)]} ${worst.toFixed(3)}`, "(goal: 0.88)");
});
