import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { board, button, expectFen, lessonFile, status, type } from "./support/board.ts";
import { test } from "./support/serve.ts";
import { ROOT, expect } from "./support/site.ts";

test.use({ serviceWorkers: "allow" });

const FORK = 'fen = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1"\nline = "1. Ne7+"';
const codeIn = (folder: string) => readdirSync(folder).find((name) => name.startsWith("code-"));
const release = (page: Page) => page.locator("meta[name=release]").getAttribute("content");
const lesson = (page: Page) => page.evaluate(async () => (await fetch("lessons/fork.md")).text());
const update = (page: Page) => page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));

async function visit(page: Page, origin = ""): Promise<void> {
  await page.goto(`${origin}#/tools`);
  await expect(page.getByText("works here with no connection")).toBeVisible({ timeout: 30_000 });
  await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
}

test("after one visit, lessons, quizzes, puzzles, play and review work with the server gone", async ({ page, site }) => {
  await visit(page);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  await expect(page.getByText(/^Puzzles: .* downloaded/)).toBeVisible();
  site.close();
  await devtools.send("Network.clearBrowserCache");
  await page.reload();
  await page.goto("#/lesson/fork/the-royal-fork");
  await type(page, "Nf3+");
  await expectFen(page, /4K3/);
  await page.goto("#/quiz/first-steps-quiz");
  await expect(page.locator(".facts")).toBeVisible();
  await page.goto("#/practice/mix");
  await expect(board(page)).toBeVisible();
  await page.goto("#/play");
  await button(page, "Start the game").click();
  await type(page, "e4");
  await expectFen(page, / w .* 2$/);
  // Stockfish would stand in for an opponent that failed.
  await expect(status(page)).toHaveText("White to move.");
  expect(page.workers().map((worker) => worker.url())).toEqual([expect.stringContaining("/worker.js")]);
  await page.goto("#/console");
  await page.getByLabel("Command").fill("match.play 2, 50 nodes, planner, alpha-beta");
  await page.getByLabel("Command").press("Enter");
  await expect(page.getByRole("log")).toContainText("2 of 2 games", { timeout: 30_000 });
  await page.goto("#/review");
  await page.getByLabel("Games as PGN").fill('[White "First"]\n[Black "Second"]\n[Result "1-0"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0');
  await button(page, "Read them").click();
  await page.getByLabel("Which player are you?").selectOption("Second (1 game)");
  await button(page, "Review them").click();
  await page.getByRole("link", { name: /Lost as Black/ }).click();
  await expect(button(page, "Go through 1 key moment")).toBeVisible({ timeout: 30_000 });
});

test("a new release waits for the game, never mixes with the old, and keeps progress", async ({ page, site }, info) => {
  const next = info.outputPath("site");
  cpSync(join(ROOT, "dist"), next, { recursive: true });
  writeFileSync(join(next, "lessons/fork.md"), `${readFileSync(join(next, "lessons/fork.md"), "utf8")}\nA new line.\n`);
  // An empty custom section makes a lazy chunk another program.
  appendFileSync(join(next, codeIn(next), "split_games.wasm"), Buffer.from([0, 2, 1, 120]));
  execFileSync("node", [join(ROOT, "scripts/seal.js"), next]);
  const publish = (...names: string[]) => names.forEach((name) => site.files.set(name, readFileSync(join(next, name))));
  const code = (folder: string) => readdirSync(join(folder, codeIn(folder))).map((name) => `${codeIn(folder)}/${name}`);
  expect(codeIn(next)).not.toBe(codeIn(join(ROOT, "dist")));
  const workers = () => page.evaluate(() => navigator.serviceWorker.ready.then(({ installing, waiting }) => (installing ? "installing" : waiting ? "waiting" : "none")));

  await visit(page);
  const old = await release(page);
  await page.goto("#/lesson/fork/the-royal-fork");
  await type(page, "Nf3+");
  await expectFen(page, /4K3/);
  await type(page, "Nxe5");
  await expect(status(page)).toContainText("royal fork");
  await page.goto("#/play");
  await button(page, "Start the game").click();
  await type(page, "e4");
  await expectFen(page, / w .* 2$/);

  // Half of an upload is not a release.
  publish("sw.js", "index.html");
  await update(page);
  await expect.poll(workers).toBe("none");
  publish("lessons/fork.md", ...code(next));
  code(join(ROOT, "dist")).forEach((name) => site.files.set(name, null));
  await update(page);
  await expect.poll(workers).toBe("waiting");
  const other = await page.context().newPage();
  await other.goto("#/tools");
  await expect(other.getByText("A new version is ready")).toBeVisible();
  for (const tab of [page, other]) expect([await release(tab), (await lesson(tab)).includes("A new line")]).toEqual([old, false]);
  await type(page, "a3");
  await expectFen(page, / w .* 3$/);
  const fen = await board(page).getAttribute("data-fen");

  // A file that the browser has cleared is not replaced by the new release's.
  await page.evaluate(async () => (await caches.open((await caches.keys())[0])).delete("lessons/fork.md"));
  await expect(lesson(page)).rejects.toThrow(/Failed to fetch/);

  await other.close();
  await page.reload();
  await expect(page.locator("meta[name=release]")).not.toHaveAttribute("content", old ?? "");
  expect(await lesson(page)).toContain("A new line");
  await expectFen(page, fen ?? "");
  await page.goto("#/lesson/fork");
  await expect(page.getByRole("link", { name: "Step 3, done" })).toBeVisible();
  expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
});

test("a checkout's edited lesson shows at the next reload", async ({ page, serve }, info) => {
  const overlay = info.outputPath("www");
  cpSync(join(ROOT, "www/lessons/fork.md"), join(overlay, "lessons/fork.md"));
  await visit(page, (await serve("--overlay", overlay)).href);
  writeFileSync(join(overlay, "lessons/fork.md"), lessonFile("fork", { edited: FORK }));
  expect(await lesson(page)).toContain("{#edited}");
});

test("the page runs no script but its own", async ({ browser, site }) => {
  const page = await browser.newPage();
  await page.goto(site.url);
  await expect(page.locator(".course").first()).toBeVisible();
  await expect(page.addScriptTag({ content: "window.hasRun = true" })).rejects.toThrow(/Content Security Policy/);
  expect(await page.evaluate("window.hasRun")).toBeUndefined();
});
