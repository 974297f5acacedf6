import { crc32 } from "node:zlib";
import { Chess, parseUci } from "chessops";
import { makeFen } from "chessops/fen";
import { START, button, status } from "../tests/support/board.ts";
import { expect, test } from "../tests/support/site.ts";
import { type Engine, engine } from "../tests/support/uci.ts";
import { corpus, json, unpack } from "./corpus.ts";
import { report, seconds } from "./report.ts";

interface Reason {
  kind: string;
  motif?: string;
  line: string[];
  material?: number;
  mate?: number;
}
interface Reviewed {
  moves: { move: string; class: string; reason?: Reason }[];
}

const DEEP = "nodes 250000";
const VALUES = { pawn: 1, knight: 3, bishop: 3, rook: 5, queen: 9, king: 0 };

test.skip(!corpus, "set TABIYA_CORPUS");
test.setTimeout(3_600_000);

/** The tenth of the games with Lichess's judgements that the review was not developed on. */
const heldOut = (): string[] =>
  unpack("games/lichess-evals.pgn.zst").split(/\n(?=\[Event )/).filter((game) => game.includes("Blunder.") && !game.includes("[FEN") && crc32(game) % 10 === 9);

/** Lichess's own blunders, ply by ply. */
const marked = (game: string): boolean[] =>
  game.replace(/^\[.*\]$/gm, "").replace(/\{[^}]*\}/g, "").replace(/\([^)]*\)/g, "").split(/\s+/).filter((word) => /^[a-hKQRBNO]/.test(word)).map((word) => word.endsWith("??"));

/** The side to move's win%, its moves to mate, and its line. */
async function weigh(stockfish: Engine, fen: string, moves: string[], limit: string): Promise<{ chance: number; mate?: number; line: string[] }> {
  const said = await stockfish.ask(`position fen ${fen} moves ${moves.join(" ")}`, `go ${limit}`);
  const [, unit, value, line] = /score (\w+) (-?\d+)(?:.* pv (.*))?/.exec(said.findLast((line) => / score /.test(line) && !/bound/.test(line)) ?? "") ?? [];
  const cp = unit === "cp" ? Math.max(-1000, Math.min(1000, Number(value))) : Number(value) > 0 ? 1000 : -1000;
  return { chance: 100 / (1 + Math.exp(-0.00368208 * cp)), mate: unit === "mate" ? Number(value) : undefined, line: line?.split(" ") ?? [] };
}

function after(start: Chess, moves: string[]): Chess {
  const position = start.clone();
  for (const move of moves.map((uci) => parseUci(uci)!)) {
    expect(position.isLegal(move)).toBe(true);
    position.play(move);
  }
  return position;
}

async function isFalse(stockfish: Engine, before: Chess, move: string, { kind, line, material, mate }: Reason): Promise<boolean> {
  const [start, other] = kind === "allows" ? [after(before, [move]), before] : [before, after(before, [move])];
  const end = after(start, line);
  const deep = async (position: Chess) => {
    const found = await weigh(stockfish, makeFen(position.toSetup()), [], DEEP);
    return { ...found, chance: position.turn === start.turn ? found.chance : 100 - found.chance };
  };
  const atStart = await deep(start);
  if (mate) return !end.isCheckmate() || !atStart.mate || atStart.mate < 0 || atStart.mate > mate;
  const worth = (position: Chess) => [...position.board].reduce((sum, [, { role, color }]) => sum + VALUES[role] * (color === start.turn ? 1 : -1), 0);
  const [atEnd, otherwise] = [await deep(end), await deep(other)];
  const kept = [4, 5, 6].map((plies) => worth(after(end, atEnd.line.slice(0, plies))) - worth(before));
  const isWonBack = Math.max(...kept) <= 0 && atEnd.mate === undefined;
  // The line must leave the winner clearly better off, and must not owe that to a bad defence.
  return worth(end) - worth(before) !== material || isWonBack || atEnd.chance - otherwise.chance < 5 || atEnd.chance - atStart.chance > 15;
}

test("a review's speed and blunders", async () => {
  const [games, stockfish] = [heldOut().slice(0, 40), engine("stockfish")];
  const [ours, plain, time] = [[] as boolean[], [] as boolean[], [0, 0]];
  let reviewed: Reviewed[] = [];
  for (const index of games.keys()) {
    // The two take turns, ten games each, so that the machine's load weighs on both alike.
    const next = games.slice(index, index + 10).join("\n");
    if (index % 10 === 0) time[0] += await seconds(() => (reviewed = json<Reviewed>(["review", "-", "--jobs", "1"], next)));
    const { moves } = reviewed[index % 10];
    const [line, looks] = [moves.map(({ move }) => move), [] as Awaited<ReturnType<typeof weigh>>[]];
    time[1] += await seconds(async () => {
      for (let ply = 0; ply <= line.length; ply++) looks.push(await weigh(stockfish, START, line.slice(0, ply), "depth 16"));
    });
    ours.push(...moves.map((move) => move.class === "blunder"));
    plain.push(...line.map((move, ply) => move !== looks[ply].line[0] && looks[ply].chance - (100 - looks[ply + 1].chance) >= 15));
  }
  stockfish.close();
  const theirs = games.flatMap(marked);
  expect(theirs).toHaveLength(ours.length);
  const f1 = (found: boolean[]) => (2 * found.filter((is, ply) => is && theirs[ply]).length) / [...found, ...theirs].filter(Boolean).length;
  const words = (found: boolean[], time: number) => `${time.toFixed(1)} s, blunder F1 ${f1(found).toFixed(3)}`;
  report(`Reviewing ${games.length} games with one engine`, words(ours, time[0]), `depth 16  ${words(plain, time[1])}`, `${(time[1] / time[0]).toFixed(1)}x (goal: 10x, and an F1 within 0.02)`);
});

test("a review's reasons", async () => {
  const [games, stockfish] = [heldOut().slice(0, 100), engine("stockfish")];
  let [blunders, concrete, claims, wrong] = [0, 0, 0, 0];
  for (const { moves } of json<Reviewed>(["review", "-"], games.join("\n"))) {
    let position = Chess.default();
    for (const { move, class: kind, reason } of moves) {
      blunders += Number(kind === "blunder");
      if (kind === "blunder" && reason && (reason.mate || reason.material)) {
        [claims, concrete] = [claims + 1, concrete + Number(Boolean(reason.motif))];
        wrong += Number(await isFalse(stockfish, position, move, reason));
      }
      position = after(position, [move]);
    }
  }
  stockfish.close();
  const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;
  report(`Reasons for the blunders in ${games.length} games`, `${percent(concrete, blunders)} are concrete`, `a deep search  ${percent(wrong, claims)} are false`, "goals: 80% and 1%");
});

test("a batch of reviews in the page", async ({ page }) => {
  const games = unpack("games/lichess.pgn.zst").split(/\n(?=\[Event )/, 200);
  const text = games.map((game) => game.replace(/\[White ".*"\]/, '[White "me"]')).join("\n");
  let longest = 0;
  await page.exposeFunction("noteTask", (time: number) => (longest = Math.max(longest, time)));
  await page.addInitScript("new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => noteTask(duration))).observe({ type: 'longtask' })");
  await page.goto("#/review");
  await page.getByLabel("Open a file").setInputFiles({ name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(text) });
  const time = await seconds(async () => {
    await button(page, "Review them").click();
    await expect(status(page)).toContainText(/Added (19\d|200) games/, { timeout: 60_000 });
    await expect(page.getByText(/From [5-9]\d games/)).toBeVisible({ timeout: 600_000 });
    await page.reload();
    await expect(page.getByText(/From (19\d|200) games/)).toBeVisible({ timeout: 900_000 });
    await expect(page.locator("#reviewing")).toBeHidden({ timeout: 60_000 });
  });
  const reviewed = /From (\d+) games/.exec(await page.locator("main").innerText())?.[1];
  await page.screenshot({ path: test.info().outputPath("diagnosis.png"), fullPage: true });
  report(`Reviewing ${reviewed} games in the page, with a reload on the way`, `${time.toFixed(0)} s`, `longest task  ${longest ? `${longest} ms` : "under 50 ms"}`, "goal: the page stays responsive");
});
