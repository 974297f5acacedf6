import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { CLI } from "../tests/support/board.ts";
import { ENDINGS, after, playEndings } from "../tests/support/endings.ts";
import { code, expect, test } from "../tests/support/site.ts";
import { engine } from "../tests/support/uci.ts";
import { corpus, heldOut, json, run, unpack } from "./corpus.ts";
import { median, report, seconds } from "./report.ts";

const summary = (...options: string[]): string => spawnSync(CLI, options, { encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] }).stderr.trim();

test("Win At Chess", () => {
  test.skip(!corpus, "set TABIYA_CORPUS");
  for (const nodes of ["1000", "10000"]) {
    const solve = (name: string) => summary("solve", join(corpus, "formats/epd/wac300.epd"), "--with", name, "--nodes", nodes);
    report(`Win At Chess within ${nodes} nodes`, `planner: ${solve("planner")}`, `Tabiya  alpha-beta: ${solve("alpha-beta")}`, `Stockfish  ${solve("stockfish")}`);
  }
});

test("proving mates", async () => {
  test.skip(!corpus, "set TABIYA_CORPUS");
  const [puzzles, stockfish] = [heldOut(), engine("stockfish")];
  await stockfish.ask("go depth 1");
  for (const length of [2, 3, 4]) {
    const fens = puzzles.filter(({ themes }) => themes.includes(`mateIn${length}`)).map(({ fen, moves }) => after(fen, moves.slice(0, 1)));
    const prove = (...options: string[]) => seconds(() => expect(run(["mate", "-", `${length}`, ...options], fens.join("\n"))).not.toContain("no mate"));
    const [first, all] = [await prove("--first"), await prove()];
    const theirs = await seconds(async () => {
      for (const fen of fens) await stockfish.move(fen, [], `mate ${length} movetime 5000`);
    });
    report(`${fens.length} mates in ${length}`, `${first.toFixed(3)} s; ${all.toFixed(2)} s for every key and defence`, `Stockfish  ${theirs.toFixed(2)} s`, `${(theirs / first).toFixed(1)}x (goal: 2x)`);
  }
  stockfish.close();
});

test("long-range plans", async () => {
  for (const [name, roles] of Object.entries(ENDINGS)) {
    const lengths = await playEndings(roles, 200, 10_000);
    report(`Mate with ${name}`, `${lengths.filter((moves) => moves <= 50).length} of 200 won`, "against Stockfish at 10,000 nodes", `median ${median(lengths)} moves, longest ${Math.max(...lengths)}`);
  }
});

test("predicting", () => {
  test.skip(!corpus, "set TABIYA_CORPUS");
  const keptOut = (game: string) => ["Black", "White"].map((side) => crc32(new RegExp(`\\[${side} "(.*)"`).exec(game)?.[1] ?? "") % 10 === 9);
  const games = unpack("games/lichess.pgn.zst").split(/\n(?=\[Event )/).filter((game) => keptOut(game).includes(true)).filter((_, index) => index % 3 === 0);
  const sides = games.map(keptOut);
  const moves = json<{ game: number; ply: number; played: string; predicted: string }>(["predict", "-"], games.join("\n")).filter(({ game, ply }) => ply > 10 && sides[game - 1][ply % 2]);
  const share = moves.filter(({ played, predicted }) => played === predicted).length / moves.length;
  report("Human moves matched after ply 10", `${(100 * share).toFixed(1)}%`, "goal  44%", `${moves.length} moves of held-out players`);
});

test("a prediction in the browser", async ({ page, site }) => {
  await page.goto("");
  const moves = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7 Nbd2 cxd4 cxd4 Nc6 Nb3 a5 Be3 a4 Nbd2 Bd7 Rc1 Qb7 dxe5 dxe5 Qe2 Rfe8 a3 h6".split(" ");
  const times = await page.evaluate(async ([address, moves]) => {
    const worker = new Worker(address, { type: "module" });
    const measurePrediction = async (ply: number) => {
      const job = { fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", moves: moves.slice(0, ply), task: { PredictMoves: { rating: 1500 } } };
      const start = performance.now();
      worker.postMessage([JSON.stringify({ RunCoachJob: job })]);
      const { data } = await new Promise<MessageEvent<string[]>>((resolve) => (worker.onmessage = resolve));
      return data[0].includes("Predictions") ? performance.now() - start : Infinity;
    };
    // The first request also loads the bundle and the model.
    await measurePrediction(0);
    const times: number[] = [];
    for (const ply of moves.keys()) times.push(await measurePrediction(ply));
    return times;
  }, [await code(page, site, "worker.js"), moves] as const);
  report("One prediction by the worker, with its messages", `median ${median(times).toFixed(1)} ms, slowest ${Math.max(...times).toFixed(1)} ms`, "budget  5 ms", `${times.length} positions, after the model has loaded`);
});

test("the opponents' order", () => {
  const match = (rating: number) => summary("selfplay", `human-${rating + 200}`, `human-${rating}`, "--games", rating < 1800 ? "200" : "120", "--nodes", "600000");
  console.log(`\n${[400, 600, 800, 1000, 1200, 1400, 1600, 1800].map(match).join("\n")}`);
});
