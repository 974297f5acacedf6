import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { CLI } from "../tests/support/board.ts";
import { test } from "../tests/support/site.ts";
import { json } from "./corpus.ts";
import { report } from "./report.ts";

test("a match's own time for each move", async ({}, info) => {
  test.skip(process.platform !== "linux", "it reads /proc");
  for (const games of [200, 2000]) {
    const pgn = info.outputPath(`${games}.pgn`);
    const match = spawn(CLI, ["match", "stockfish", "stockfish", "--depth", "1", "--games", "100000", "--jobs", "1", "--pgn", pgn]);
    const started = performance.now();
    for await (const line of createInterface({ input: match.stderr })) if (line.startsWith(`Game ${games} `)) break;
    // User and system time in hundredths of a second, without that of the engines.
    const [user, system] = readFileSync(`/proc/${match.pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
    const elapsed = performance.now() - started;
    match.kill();
    await once(match, "exit");
    const plies = json<{ plies: number }>(["pgn", pgn]).reduce((sum, game) => sum + game.plies, 0);
    const each = (ms: number) => `${(ms / plies).toFixed(3)} ms a move`;
    report(`A match of ${games} games at depth 1`, each(10 * (user + system)), `with both engines' time  ${each(elapsed)}`, "(goal: under 0.2 ms of our own)");
  }
});
