// Each feature at its usual size and at ten times that, on the command line and in the page.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { CLI, START, board, button, lessonFile, status } from "../tests/support/board.ts";
import { EXCESS, bomb, capped } from "../tests/support/excess.ts";
import { expect, test } from "../tests/support/site.ts";
import { corpus, run, unpack } from "./corpus.ts";

test.skip(!corpus, "set TABIYA_CORPUS");

const first = (all: () => string[], header = "") => {
  let kept: string[];
  return (count: number) => `${header}${Array.from({ length: count }, (_, index) => (kept ??= all())[index % kept.length]).join("\n")}\n`;
};
const games = first(() => unpack("games/lichess.pgn.zst").split(/\n(?=\[Event )/));
const puzzles = first(() => unpack("puzzles/lichess.csv.zst").trim().split("\n").slice(1));
const suite = first(() => readFileSync(join(corpus, "formats/epd/sts/STS1-STS15_LAN_v3.epd"), "utf8").trim().split("\n"));
const fens = first(() => run(["epd", "-"], games(5000)).trim().split("\n").map((record) => record.split(" ", 4).join(" ")));
const lesson = (steps: number) =>
  lessonFile("long", Object.fromEntries(Array.from({ length: steps }, (_, step) => [`s${step}`, 'fen = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"\ngoal = "mate in 1"'])), 'teaches = ["checkmate"]');
const script = (lines: number) => "perft 2\n".repeat(lines);

/** The command with FILE for the input and N for the size, the unit, the usual size, the input, and a peer's command. */
const COMMANDS: [string, string, number, (size: number) => string, string?][] = [
  ["fen -", "positions", 10_000, fens],
  ["perft - 3", "positions", 500, fens],
  ["pgn FILE", "games", 4800, games, "pgn-extract -s FILE"],
  ["find fork FILE", "games", 1000, games],
  ["predict FILE", "games", 20, games],
  ["review FILE", "games", 1, games],
  ["analyse - --nodes 20000", "positions", 20, fens],
  ["solve FILE --with alpha-beta --nodes 10000", "positions", 150, suite],
  ["solve FILE --with planner --nodes 1000", "positions", 15, suite],
  ["mate - 2", "positions", 2000, fens],
  ["puzzles tag FILE", "puzzles", 2000, puzzles],
  ["puzzles rate FILE", "puzzles", 1000, puzzles],
  ["puzzles mine FILE --out OUT", "games", 4, games],
  ["lessons check --no-engine FILE", "steps", 20, lesson],
  ["lessons export FILE", "steps", 20, lesson],
  ["lessons import FILE --out OUT", "games", 64, games],
  ["quiz --simulate N", "learners", 200, String],
  ["selfplay human-800 human-1200 --games N", "games", 4, String],
  ["match alpha-beta alpha-beta --nodes 300 --games N", "games", 20, String],
  ["console FILE", "commands", 10_000, script],
];

test("every command at ten times the size", ({}, info) => {
  for (const [number, [command, unit, usual, input, peer]] of COMMANDS.entries()) {
    const timed = (line: string, size: number) => {
      const [file, measure] = [info.outputPath("long.md"), info.outputPath("time")];
      writeFileSync(file, input(size));
      const given: Record<string, string> = { FILE: file, N: String(size), OUT: info.outputPath(`${number}-${size}`), tabiya: CLI };
      const [words, start] = [line.split(" ").map((word) => given[word] ?? word), performance.now()];
      const { status, stderr } = spawnSync("sh", ["-c", 'exec "$@" < "$0" > /dev/null', file, "time", "-o", measure, "-f", "%M", ...words], { maxBuffer: 1 << 30 });
      expect.soft(status, `${line}: ${String(stderr).slice(-400)}`).toBe(0);
      return `${((performance.now() - start) / 1000).toFixed(2)} s, ${(Number(readFileSync(measure, "utf8")) / 1000).toFixed(0)} MB`;
    };
    const cells = [usual, 10 * usual].map((size) => timed(`tabiya ${command}`, size));
    console.log(`| \`${command}\` | ${usual} ${unit} | ${cells.join(" | ")} | ${peer ? `\`${peer}\`: ${timed(peer, 10 * usual)}` : ""} |`);
  }
});

let began = 0;
/** The clock starts again once the file is written. */
async function pick(page: Page, label: string, name: string, text: string): Promise<void> {
  const file = test.info().outputPath(name);
  writeFileSync(file, text);
  began = performance.now();
  await page.getByLabel(label).setInputFiles(file);
}

const code = (text: string) => deflateSync(text).toString("base64url");
const says = (page: Page, words: string | RegExp) => page.getByText(words).first().waitFor({ timeout: 120_000 });
const event = (number: number) => {
  const tried = { key: { origin: "built-in", lesson: "fork", step: `s${number % 9}`, fingerprint: "0" }, fen: START, tried: "e2e4", verdict: "solves", hints: 0, sitting: null };
  return { format: 1, id: String(1e9 + number), at: 17e11 + 6e5 * number, profile: "default", what: { tried } };
};

async function stock(page: Page, size: number): Promise<void> {
  await pick(page, "Open a file", "games.pgn", games(size));
  await says(page, `Read ${size} games`);
}

async function restore(page: Page, size: number): Promise<void> {
  await pick(page, "Restore a backup", "backup.json", JSON.stringify({ kind: "tabiya-backup", format: 1, events: Array.from({ length: size }, (_, number) => event(number)) }));
  await button(page, "Restore").click();
  await says(page, `Restored ${size} answers`);
}

type Step = (page: Page, size: number) => Promise<unknown>;
/** The job, the unit, the usual size, its page, the part that is timed, and what comes before that. */
const JOBS: [string, string, number, string, Step, Step?][] = [
  ["Read a file into the library", "games", 2000, "library", stock],
  ["Search the library", "games", 2000, "library", (page) => page.getByLabel("Search").fill("no such player").then(() => expect(page.locator(".games a")).toHaveCount(0)), stock],
  ["Search it by pattern", "games", 2000, "library", (page, size) => button(page, "Search my library").click().then(() => says(page, `of ${size} games`)), async (page, size) => {
    await stock(page, size);
    await page.goto("#/patterns");
    await page.getByLabel("Pattern", { exact: true }).fill("count(our knight) > 5");
  }],
  ["Open a game's link", "plies", 200, "analysis", async (page, size) => {
    await page.goto(`#/game/1/${code("Nf3 { Out. } (e4 e5) Nf6 Ng1 Ng8 ".repeat(size / 4))}`);
    await page.locator(".moves button").nth(size).waitFor();
  }],
  ["Open a lesson's link", "steps", 20, "tools", async (page, size) => {
    await page.goto(`#/open/1/${code(lesson(size))}`);
    await page.getByRole("link", { name: "Start" }).click();
    await board(page).waitFor();
  }],
  ["Check a lesson in the studio", "steps", 10, "studio", (page, size) => pick(page, "Open a file", "long.md", lesson(size)).then(() => says(page, "No problems"))],
  ["Take in pupils' results", "pupils", 30, "tools", async (page, size) => {
    const homework = page.url().split("/").at(-1);
    const tries = (pupil: number) => Array.from({ length: 20 }, (_, step) => ({ at: step, lesson: "long", step: `s${step}`, solves: (pupil + step) % 3 > 0, hints: 0, wrong: null }));
    const links = Array.from({ length: size }, (_, pupil) => `#/result/1/${code(JSON.stringify({ homework, id: `p${pupil}`, pupil: `Pupil ${pupil}`, sent: 1, tries: tries(pupil) }))}`);
    await pick(page, "Open files", "results.txt", links.join("\n"));
    await expect(page.locator(".grid tr")).toHaveCount(size + 2, { timeout: 120_000 });
  }, async (page) => {
    await page.goto("#/studio");
    await pick(page, "Open a file", "long.md", lesson(20));
    await button(page, "Lesson").click();
    await page.getByRole("link", { name: "Set as homework" }).click();
    await expect(page.locator(".picks")).toContainText("Test");
    await button(page, "Set the homework").click();
    await page.getByLabel("Result links").waitFor();
  }],
  ["Draw a worksheet", "puzzles", 6, "tools", (page, size) => page.goto(`#/print/puzzles/mix/1000/${size}/1`).then(() => page.locator(".key li").nth(size - 1).waitFor())],
  ["Add a puzzle file", "puzzles", 10_000, "practice", (page, size) => pick(page, "Add a puzzle file", "puzzles.csv", puzzles(size)).then(() => says(page, /Added \d+ puzzles/))],
  ["Restore a backup", "events", 5000, "progress", restore],
  ["Save a backup", "events", 5000, "progress", (page) => Promise.all([page.waitForEvent("download"), button(page, "Save a backup").click()]), restore],
  ["Run a scenario", "commands", 200, "console", (page) => button(page, "Run").click().then(() => page.getByRole("log").getByText("the end").waitFor({ timeout: 120_000 })), (page, size) =>
    page.getByLabel("Scenario").fill(`repeat ${size}\n${script(1)}end\nprint the end`)],
  ["Play a tournament at depth 1", "games", 6, "tournament", (page) => button(page, "Start").click().then(() => expect(status(page)).toContainText("Finished", { timeout: 120_000 })), async (page, size) => {
    await page.getByLabel("Games for each pair").fill(String(size));
    await page.getByLabel("Limit").fill("depth 1");
  }],
];

for (const [job, unit, usual, name, work, prepare] of JOBS) {
  test(`in the page at ten times the size: ${job}`, async ({ browser, site }) => {
    const cells = [];
    for (const size of [usual, 10 * usual]) {
      const page = await browser.newPage({ baseURL: site.url });
      await page.goto(`#/${name}`);
      await page.locator("main h1").waitFor();
      await prepare?.(page, size);
      await page.waitForTimeout(500);
      await page.evaluate(`longest = 0, new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (longest = Math.max(longest, duration)))).observe({ type: "longtask" })`);
      began = performance.now();
      await work(page, size);
      const time = (performance.now() - began) / 1000;
      await page.waitForTimeout(300);
      const longest = await page.evaluate<number>("longest");
      cells.push(`${time.toFixed(2)} s${longest ? `; a task of ${longest} ms` : ""}`);
      await page.close();
    }
    console.log(`| ${job} | ${usual} ${unit} | ${cells.join(" | ")} |`);
  });
}

test("refusals", async ({ page }, info) => {
  for (const [what, command, input] of EXCESS) console.log(`${what}: ${capped(command, info.outputPath("input.md"), input()).ms.toFixed(0)} ms`);
  await page.goto("#/tools");
  await page.locator("main h1").waitFor();
  const refused = (link: string) => new Promise<number>((resolve) => {
    const start = performance.now();
    new MutationObserver(() => document.querySelector("[role=alert]")?.textContent?.includes("1 MB") && resolve(performance.now() - start)).observe(document, { childList: true, subtree: true });
    location.hash = link;
  });
  console.log(`a link of a gigabyte: ${(await page.evaluate(refused, `#/open/1/${bomb()}`)).toFixed(0)} ms`);
});
