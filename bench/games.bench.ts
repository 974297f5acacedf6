import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CLI, status } from "../tests/support/board.ts";
import { expect, test } from "../tests/support/site.ts";
import { chessops, median, report } from "./report.ts";

const corpus = process.env.TABIYA_CORPUS;
test.skip(!corpus, "set TABIYA_CORPUS to a folder with games/lichess.pgn.zst");

let folder: string;
const file = (name: string): string => join(folder, name);
const seconds = (values: number[]): string => `${(median(values) / 1000).toFixed(2)} s`;
const ratio = (ours: number[], theirs: number[], goal: number): string => `${(median(theirs) / median(ours)).toFixed(1)}x (goal: ${goal}x)`;

test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), "tabiya-bench-"));
  execFileSync("zstd", ["-dq", join(corpus ?? "", "games/lichess.pgn.zst"), "-o", file("games.pgn")]);
});
test.afterAll(() => rmSync(folder, { recursive: true }));

function time(command: string, ...options: string[]): number {
  const start = performance.now();
  expect(spawnSync(command, options, { stdio: "ignore" }).status).toBe(0);
  return performance.now() - start;
}

test("checking games on the command line", () => {
  const rounds = [1, 2, 3, 4, 5].map(() => [time(CLI, "pgn", "--check", file("games.pgn")), time("pgn-extract", "-r", "-s", file("games.pgn"))]);
  const [ours, theirs] = [0, 1].map((who) => rounds.map((round) => round[who]));
  report("Checking every move of a game file", seconds(ours), `pgn-extract  ${seconds(theirs)}`, ratio(ours, theirs, 4));
});

test("searching games for a pattern", () => {
  const theirs = [1, 2, 3].map(() => time("pgn-extract", "-r", "-s", file("games.pgn")));
  for (const pattern of ["opposition", "outpost", "passed-pawn"]) {
    const ours = [1, 2, 3].map(() => time(CLI, "find", pattern, file("games.pgn"), "--json"));
    report(`Finding ${pattern} in that file`, seconds(ours), `pgn-extract, only reading  ${seconds(theirs)}`, ratio(ours, theirs, 1));
  }
});

test("memory on the command line", () => {
  for (let copy = 0; copy < 10; copy++) appendFileSync(file("tenfold.pgn"), readFileSync(file("games.pgn")));
  const peak = (name: string) => {
    const lines = spawnSync("time", ["-f", "%M %e", CLI, "pgn", "--check", file(name)], { encoding: "utf8" }).stderr.trim().split("\n");
    const [kilobytes, elapsed] = (lines.at(-1) ?? "").split(" ");
    return `${(Number(kilobytes) / 1000).toFixed(1)} MB in ${elapsed} s`;
  };
  report("Peak memory of that check", peak("games.pgn"), `ten times the file  ${peak("tenfold.pgn")}`, "(goal: the same)");
});

test("reading games in the page", async ({ browser, site }) => {
  const [ours, stored, theirs, pauses]: number[][] = [[], [], [], []];
  for (let round = 0; round < 3; round++) {
    const page = await browser.newPage();
    await page.goto(`${site.url}#/library`);
    await page.locator(".hollow").waitFor();
    await page.addScriptTag({ content: chessops });
    const measured = page.evaluate(async () => {
      let pause = 0;
      new PerformanceObserver((list) => list.getEntries().forEach((task) => (pause = Math.max(pause, task.duration)))).observe({ type: "longtask" });
      const file = await new Promise<File>((resolve) =>
        addEventListener("change", (event) => resolve((event.target as HTMLInputElement).files![0]), { capture: true }),
      );
      const start = performance.now();
      const said = document.querySelector("[role=status]")!;
      const until = (words: string) =>
        new Promise<number>((resolve) => {
          const look = () => said.textContent?.startsWith(words) && resolve(performance.now() - start);
          new MutationObserver(look).observe(said, { characterData: true, childList: true, subtree: true });
        });
      const [ours, stored] = await Promise.all([until("Checked "), until("Read ")]);
      await new Promise((resolve) => setTimeout(resolve, 2000));
      const [longest, peerStart] = [pause, performance.now()];
      return { ours, stored, longest, games: await window.chessops.read(file), theirs: performance.now() - peerStart };
    });
    // The time that it takes a person to pick a file.
    await page.waitForTimeout(1500);
    await page.getByLabel("Open a file").setInputFiles(file("games.pgn"));
    const result = await measured;
    await expect(status(page)).toHaveText(`Read ${result.games} games from games.pgn.`);
    ours.push(result.ours);
    stored.push(result.stored);
    theirs.push(result.theirs);
    pauses.push(result.longest);
    await page.close();
  }
  const pause = Math.max(...pauses) ? `longest task ${Math.max(...pauses)} ms` : "no task over 50 ms";
  report("Reading that file in the page", `${seconds(ours)} (${seconds(stored)} with storing); ${pause}`, `chessops  ${seconds(theirs)}`, ratio(ours, theirs, 15));
});
