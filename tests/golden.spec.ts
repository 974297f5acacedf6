// Opens the files that each release wrote, and compares what the user sees with what that release showed.
// tests/golden/README.md describes the files, and how to record a release's expected.json.
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Locator, Page } from "@playwright/test";
import {
  CAPTURE_END_TIME, CHESS_COM_GAMES_URL, CONTEXT_OPTIONS, DAY_MS, FIRST_LEARNER, HOMEWORK_TITLE, LESSON_URL, LICHESS_GAMES_URL, NAMED_LEARNER, SHARED_LESSON,
  blockExternalRequests, createLongHistory, fetchGames, getSelect, selectLearner,
} from "./golden/scenario.ts";
import { board, button, expectFen, status, type } from "./support/board.ts";
import { loadBrowserStorage } from "./support/browser_storage.ts";
import { download } from "./support/download.ts";
import { restoreBackup } from "./support/progress.ts";
import { expect, test } from "./support/site.ts";

const GOLDEN_DIRECTORY = join(import.meta.dirname, "golden");
const VERSIONS = readdirSync(GOLDEN_DIRECTORY).filter((name) => /^\d+\.\d+\.\d+$/.test(name));
/** The release whose missing `expected.json` entries this run records. */
const RECORDED_VERSION = process.env.TABIYA_RECORD;
const LEARNERS = [FIRST_LEARNER, NAMED_LEARNER];

/** One release's directory of golden files. */
class Release {
  readonly version: string;

  constructor(version: string) {
    this.version = version;
  }

  getPath(name: string): string {
    return join(GOLDEN_DIRECTORY, this.version, name);
  }

  readText(name: string): string {
    return readFileSync(this.getPath(name), "utf8");
  }

  readJson(name: string) {
    return JSON.parse(this.readText(name));
  }

  loadStorage(page: Page, siteUrl: string): Promise<void> {
    return loadBrowserStorage(page.context(), siteUrl, { indexedDb: this.readJson("indexeddb.json"), localStorage: this.readJson("local-storage.json") });
  }

  /** Polls `readContent` until it returns the entry `key` of `expected.json`. */
  async expectContent(key: string, readContent: () => Promise<unknown>): Promise<void> {
    const expected = existsSync(this.getPath("expected.json")) ? this.readJson("expected.json") : {};
    if (this.version === RECORDED_VERSION && !(key in expected)) {
      expected[key] = await waitForStableContent(key, readContent);
      writeFileSync(this.getPath("expected.json"), `${JSON.stringify(expected, null, 2)}\n`);
    }
    expect(Object.keys(expected)).toContain(key);
    await expect.poll(readContent, { message: key, intervals: [20, 50, 100] }).toEqual(expected[key]);
  }

  expectTexts(key: string, locator: Locator): Promise<void> {
    return this.expectContent(key, () => readTexts(locator));
  }
}

async function waitForStableContent(key: string, readContent: () => Promise<unknown>): Promise<unknown> {
  let previous: unknown;
  for (let attempt = 0; attempt < 20; attempt++) {
    await sleep(400);
    const content = await readContent();
    if (!isDeepStrictEqual(content, []) && isDeepStrictEqual(content, previous)) return content;
    previous = content;
  }
  throw new Error(`The content of "${key}" is empty or unstable: ${JSON.stringify(previous)}`);
}

function normalizeWhitespace(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

async function readTexts(locator: Locator): Promise<string[]> {
  return (await locator.allInnerTexts()).map(normalizeWhitespace);
}

async function readSortedTexts(locator: Locator): Promise<string[]> {
  return (await readTexts(locator)).sort();
}

async function readBoard(page: Page): Promise<{ fen: string | null; orientation: string | null }> {
  return { fen: await board(page).getAttribute("data-fen"), orientation: await board(page).getAttribute("data-view") };
}

function readStepLabels(page: Page): Promise<string[]> {
  return page.locator(".dots a").evaluateAll((dots) => dots.map((dot) => `${dot.ariaLabel}${dot.ariaCurrent ? ", current" : ""}`));
}

/** Omits the concepts that are not yet met, so that a release can add concepts. */
function readConceptMap(page: Page): Promise<string[]> {
  return page.locator(".branch li").evaluateAll((items) =>
    items.map((item) => `${item.textContent}: ${item.querySelector("[role=img]")?.ariaLabel}`).filter((text) => !text.endsWith("Not yet met")).sort(),
  );
}

/** Returns the games of a downloaded PGN file, sorted and independent of line wrapping. */
async function downloadGames(page: Page, buttonName: string): Promise<string[]> {
  return (await download(page, buttonName)).split(/(?<=[^\]\s])\s*\n(?=\[\w+ ")/).map(normalizeWhitespace).sort();
}

async function openListItem(page: Page, fragment: string, name: string | RegExp): Promise<void> {
  await page.goto(fragment);
  await page.locator(".games").getByRole("link", { name }).first().click();
}

async function expectSelectedLabels(page: Page, labels: Record<string, string | RegExp>): Promise<void> {
  for (const [name, label] of Object.entries(labels)) await expect(getSelect(page, name).locator(":checked"), name).toHaveText(label);
}

/**
 * Fixes `Date` at `time`, in the current and later documents. Playwright's clock is not used: its timer ids exceed the
 * `i32` in which web-sys holds them, so the app could not cancel its timers.
 */
async function setFixedDate(page: Page, time: number): Promise<void> {
  const overrideDate = (fixedTime: number) => {
    globalThis.Date = new Proxy(Date, {
      construct: (target, parameters) => Reflect.construct(target, parameters.length > 0 ? parameters : [fixedTime]),
      get: (target, property) => (property === "now" ? () => fixedTime : Reflect.get(target, property)),
    });
  };
  await page.addInitScript(overrideDate, time);
  await page.evaluate(overrideDate, time);
}

/** Returns a live list of the UCI commands that the page sends to its workers. */
async function recordEngineCommands(page: Page): Promise<string[]> {
  const commands: string[] = [];
  await page.exposeFunction("recordEngineCommand", (command: string) => commands.push(command));
  await page.addInitScript(() => {
    Worker.prototype.postMessage = new Proxy(Worker.prototype.postMessage, {
      apply(postMessage, worker, parameters) {
        const [message] = parameters;
        // Stockfish takes plain lines, and Tabiya's own engines take worker requests.
        const command = Array.isArray(message) ? JSON.parse(message[0]).SendEngineLine?.line : message;
        if (typeof command === "string") Reflect.get(window, "recordEngineCommand")(command);
        return Reflect.apply(postMessage, worker, parameters);
      },
    });
  });
  return commands;
}

/** Ends with the first learner selected. */
async function expectProgress(page: Page, release: Release): Promise<void> {
  for (const learner of LEARNERS.toReversed()) {
    await selectLearner(page, learner);
    await expect(getSelect(page, "Learner").locator("option")).toHaveText(LEARNERS);
    // The total number of concepts is not stored data.
    await release.expectContent(`${learner}: figures`, async () => (await readTexts(page.locator(".figures li"))).map((text) => text.replace(/ of \d+/, "")));
    await release.expectTexts(`${learner}: rating`, page.getByText("Your puzzle rating is"));
    await release.expectContent(`${learner}: concept map`, () => readConceptMap(page));
    await page.goto("#/lesson/rook");
    await release.expectContent(`${learner}: steps of rook`, () => readStepLabels(page));
  }
  await page.goto("#/lesson/fork");
  await release.expectContent("steps of fork", () => readStepLabels(page));
  await page.goto("#/quiz/mates-quiz");
  await release.expectTexts("finished quiz", page.locator(".finale [role=status], .misses h3"));
  await page.goto("#/quiz/level");
  await release.expectTexts("level test", page.locator(".finale h1, .finale [role=status], .skills tbody tr"));
  await page.goto("#/practice");
  await release.expectTexts("best run and missed puzzles", page.locator(".ways small").filter({ hasText: /best|waiting/ }));
  await page.goto("#/quiz/first-steps-quiz");
  await expect(page.getByText(/Question 4 of/)).toBeVisible();
  await release.expectContent("quiz in progress", () => readBoard(page));
}

async function expectCollections(page: Page, release: Release, names: string[]): Promise<void> {
  await page.goto("#/library");
  for (const name of names) {
    await getSelect(page, "Collection").selectOption({ label: name });
    await release.expectContent(`${name}: rows`, () => readSortedTexts(page.locator(".games a")));
    await release.expectContent(`${name}: PGN`, () => downloadGames(page, "Export"));
  }
}

async function expectReview(page: Page, release: Release, opponent: string): Promise<void> {
  await page.goto("#/review");
  const link = page.getByRole("link", { name: `against ${opponent}` });
  await release.expectTexts(`review against ${opponent}: row`, link);
  await link.click();
  await release.expectTexts(`review against ${opponent}: summary`, page.locator(".finale h1, .finale [role=status]"));
  await release.expectContent(`review against ${opponent}: PGN`, () => downloadGames(page, "Download PGN"));
}

async function expectReviews(page: Page, release: Release): Promise<void> {
  const opponentsByLearner = { [NAMED_LEARNER]: ["Opponent_4", "Opponent_3"], [FIRST_LEARNER]: ["Opponent_2", "Opponent_1"] };
  for (const [learner, opponents] of Object.entries(opponentsByLearner)) {
    await selectLearner(page, learner);
    await page.goto("#/review");
    // The game against Opponent_4 is in the queue, and is listed once the site under test has reviewed it.
    await expect(page.locator(".games strong")).toContainText(opponents, { timeout: 30_000 });
    await expect(page.locator(".games li")).toHaveCount(opponents.length);
    await release.expectTexts(`${learner}: diagnosis`, page.locator(".rates tbody tr"));
    for (const opponent of opponents.filter((name) => name !== "Opponent_4")) await expectReview(page, release, opponent);
  }
}

async function expectDrafts(page: Page, release: Release): Promise<void> {
  await page.goto("#/studio");
  await release.expectContent("drafts", () => readSortedTexts(page.locator(".games a")));
  for (const title of ["Forks for the club", "Quick mates", "My lesson", "King and pawn"]) {
    await openListItem(page, "#/studio", title);
    await button(page, "Text").click();
    await release.expectContent(`draft: ${title}`, () => page.getByLabel("Lesson file").inputValue());
  }
}

async function expectGradebook(page: Page, release: Release): Promise<void> {
  await release.expectTexts("homework grid", page.locator(".grid tr"));
  await release.expectTexts("homework wrong answers", page.locator(".misses .given"));
  await release.expectContent("homework CSV", () => download(page, "Export CSV"));
}

async function expectAuthoredContent(page: Page, release: Release): Promise<void> {
  await expectDrafts(page, release);
  await openListItem(page, "#/class", HOMEWORK_TITLE);
  await expectGradebook(page, release);
  await page.goto("#/shared");
  await release.expectContent("shared lessons", () => readSortedTexts(page.locator(".games a")));
  await openListItem(page, "#/shared", "The back rank");
  await expect(page.locator(".cards li")).toContainText(["1 of 2 exercises solved"]);
}

async function openGameInProgress(page: Page, release: Release, players: string): Promise<void> {
  await openListItem(page, "#/library", new RegExp(`${players}.*Play on`));
  await release.expectContent(`game in progress: ${players}`, async () => ({
    ...(await readBoard(page)),
    playersAndClocks: await readTexts(page.locator(".seat")),
    moves: await readTexts(page.locator(".moves")),
  }));
}

test.use(CONTEXT_OPTIONS);

test.beforeEach(async ({ context, page }) => {
  await blockExternalRequests(context);
  await setFixedDate(page, CAPTURE_END_TIME);
});

for (const release of VERSIONS.map((version) => new Release(version))) {
  test.describe(`browser storage of ${release.version}`, () => {
    test.beforeEach(({ page, site }) => release.loadStorage(page, site.url));

    test("keeps each learner's progress, quizzes, reviews and review queue", async ({ page }) => {
      await expectProgress(page, release);
      await page.goto("#/");
      await release.expectTexts("daily plan", page.locator(".today .card-text"));
      await expectReviews(page, release);
    });

    test("keeps drafts, homework, the library and added puzzles", async ({ page }) => {
      await page.goto("#/");
      await expect(page.getByText(`Learning as ${NAMED_LEARNER}`)).toBeVisible();
      await page.getByText("Your homework:").getByRole("link", { name: HOMEWORK_TITLE }).click();
      await expect(page.getByLabel("Your name")).toHaveValue("Pupil C");
      await release.expectTexts("own homework", page.locator(".cards li"));

      await selectLearner(page, FIRST_LEARNER);
      await expectAuthoredContent(page, release);
      await page.goto("#/library");
      await release.expectContent("collections", () => readSortedTexts(getSelect(page, "Collection").locator("option")));
      await expectCollections(page, release, ["Played here", "Saved", "club-night.pgn"]);
      await page.goto("#/practice");
      await expect(page.locator("#added")).toContainText("2 of them from your files");
      await page.goto("#/practice/clubNight");
      await expectFen(page, /^2r3k1\/5ppp\/8\/n2N4\/8\/7P\/5PP1\/6K1 w/);
    });

    test("resumes games and the tournament", async ({ page }) => {
      const engineCommands = await recordEngineCommands(page);
      await selectLearner(page, FIRST_LEARNER);
      await page.goto("#/play");
      await page.getByRole("link", { name: "Play on" }).click();
      await expect(page.locator(".seat").first()).toContainText("Human-like 1600");

      await openGameInProgress(page, release, "Human-like 1600");
      await type(page, "Ba6");
      await expect(status(page)).toContainText("What does Black threaten after Ba6?");
      await button(page, "Play on").click();
      await expectFen(page, / w .* 4$/);
      // The player names are PGN tags, so only the commands show the strength that the game resumed with.
      expect(engineCommands).toContain("setoption name UCI_Elo value 1600");

      await openGameInProgress(page, release, "White – Black");
      await openGameInProgress(page, release, "Human-like 600");

      await openGameInProgress(page, release, "Stockfish, level 4");
      engineCommands.length = 0;
      await type(page, "a6");
      await expectFen(page, / b .* 3$/);
      expect(engineCommands).toEqual(expect.arrayContaining(["setoption name Skill Level value 6", "go depth 5"]));

      await openListItem(page, "#/tournament", "20 games");
      await release.expectTexts("tournament standings", page.locator("main h1, main [role=status], .grid tbody tr").or(page.getByText("SPRT of")));
      await release.expectContent("tournament PGN", () => downloadGames(page, "Download PGN"));
      const gamesBefore = await downloadGames(page, "Download PGN");
      engineCommands.length = 0;
      await button(page, "Resume").click();
      await expect.poll(async () => Number(/\d+/.exec(await status(page).innerText())), { intervals: [50], timeout: 30_000 }).toBeGreaterThan(gamesBefore.length);
      await button(page, "Pause").click();
      expect(engineCommands).toContain("go depth 2");
      const gamesAfter = await downloadGames(page, "Download PGN");
      expect(gamesAfter).toEqual(expect.arrayContaining(gamesBefore));
      expect(new Set(gamesAfter.map((game) => /\[Event "[^"]*"\]/.exec(game)?.[0])).size, "distinct Event tags").toBe(1);
      // The fourth game is the second one with the second opening of the user's file.
      expect(gamesAfter.filter((game) => game.includes('[Round "4"]'))).toEqual([expect.stringMatching(/1\. d4 d5 2\. c4 e6/)]);
    });

    test("keeps every setting", async ({ page, site }) => {
      await page.goto("#/play");
      await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
      await expect(button(page, "Turn sound on")).toBeVisible();
      await expectSelectedLabels(page, { Against: "A friend at this board", Clock: "10 min + 5 s a move" });
      await getSelect(page, "Against").selectOption({ label: "The computer" });
      await expectSelectedLabels(page, { Engine: "Stockfish", Strength: "Level 4" });
      await expect(page.getByLabel("Coach: stop me when I blunder")).toBeChecked();
      await getSelect(page, "Engine").selectOption({ label: "Human-like" });
      await expectSelectedLabels(page, { Strength: /^About 1600/ });

      await page.goto("#/analysis");
      await expectSelectedLabels(page, { Lines: "4 lines", Engine: "Alpha-beta", Attacks: "Black's attacks", "Your level": "Players rated 1400 often play" });
      await expect(page.getByRole("switch", { name: "Engine analysis" })).not.toBeChecked();

      await page.goto("#/engines");
      for (const [name, checked] of Object.entries({ "Beam search": true, Planner: false, chessdb: true, "Club engine": true })) {
        await expect(page.getByRole("switch", { name: `Use ${name}` })).toBeChecked({ checked });
      }
      await expect(page.getByRole("listitem", { name: "Club engine" })).toContainText("https://engine.example/uci");
      await page.getByRole("listitem", { name: /^Stockfish$/ }).getByRole("button", { name: "Settings" }).click();
      await expect(page.getByLabel("Hash")).toHaveValue("32");

      await page.goto("#/patterns");
      await expect(page.getByLabel("Pattern", { exact: true })).toHaveValue("pattern any-check on position\n  when check\n");

      await page.goto("#/console");
      await expect(page.getByLabel("Scenario")).toHaveValue("print begun\nexpect perft 1 == 20\n");
      for (const command of ["perft 2", "perft 1"]) {
        await page.getByLabel("Command").press("ArrowUp");
        await expect(page.getByLabel("Command")).toHaveValue(command);
      }

      const roomRequest = page.waitForRequest(`${site.url}rooms/test`);
      await page.goto("#/room/test");
      expect((await roomRequest).postData()).toContain(release.readJson("local-storage.json")["tabiya.1.seat"]);

      await page.goto("#/review");
      await page.getByText("Add games").click();
      await expectSelectedLabels(page, { Site: "chess.com" });
      await expect(page.getByLabel("User name or game link")).toHaveValue("Learner_B");
      for (const siteName of ["chess.com", "Lichess"]) {
        await fetchGames(page, siteName, "Learner_B");
        await expect(status(page)).toContainText(`${siteName} asks us to slow down`);
        await page.goto("#/tools");
      }

      // After the rate limits expire, each fetch continues from its stored cursor.
      await setFixedDate(page, CAPTURE_END_TIME + DAY_MS);
      await page.route(`${CHESS_COM_GAMES_URL}/archives`, (route) => route.fulfill({ json: { archives: [`${CHESS_COM_GAMES_URL}/2026/11`, `${CHESS_COM_GAMES_URL}/2026/12`] } }));
      // A request for November is aborted, and would show an error.
      await page.route(`${CHESS_COM_GAMES_URL}/2026/12`, (route) => route.fulfill({ json: { games: [] } }));
      await fetchGames(page, "chess.com", "Learner_B");
      await expect(status(page)).toHaveText("There are no new games.");
      await selectLearner(page, FIRST_LEARNER);
      const lichessRequest = page.waitForRequest(LICHESS_GAMES_URL);
      await page.route(LICHESS_GAMES_URL, (route) => route.fulfill({ body: "" }));
      await fetchGames(page, "Lichess", "Learner_A");
      expect((await lichessRequest).url()).toContain(`since=${Date.parse("2026-12-12T10:00:00Z") + 1}`);
    });
  });

  test.describe(`files and links of ${release.version}`, () => {
    test("the backup restores progress, games, drafts and results into an empty browser", async ({ page }) => {
      await restoreBackup(page, release.readText("backup.json"));
      await expectProgress(page, release);
      await openGameInProgress(page, release, "Human-like 1600");
      await expectCollections(page, release, ["Played here", "Saved"]);
      await expectAuthoredContent(page, release);
      await expectReviews(page, release);
    });

    test("every link and the result file open in an empty browser", async ({ page }) => {
      const links: Record<string, string> = release.readJson("links.json");
      const unopenedNames = new Set(Object.keys(links));
      const openLink = async (name: string) => {
        expect(unopenedNames.delete(name), `links.json has "${name}"`).toBe(true);
        await page.goto(links[name]);
      };

      for (const name of ["position", "positionFromBlack", "editor", "move", "lessonStep", "lesson"]) {
        await openLink(name);
        await release.expectContent(`link: ${name}`, () => readBoard(page));
        if (name === "move") await expect(status(page).first()).toContainText("Your friend offers a draw");
      }
      await openLink("game");
      await release.expectTexts("link: game", page.locator(".moves, .heading > p"));
      await openLink("play");
      await button(page, "Start the game").click();
      await release.expectContent("link: position", () => readBoard(page));
      for (const name of ["quiz", "practiceTheme", "practiceMix", "practiceRun", "practiceRepeats", "drill"]) {
        await openLink(name);
        await release.expectTexts(`link: ${name}`, page.locator(".finale h1, .panel-head .crumb").filter({ hasText: /\w/ }));
      }

      await page.route(LESSON_URL, (route) => route.fulfill({ body: SHARED_LESSON }));
      await openLink("sharedLessonByUrl");
      await button(page, "Open").click();
      await expect(page.getByRole("heading", { level: 1 })).toHaveText("The back rank");
      for (const name of ["course", "sharedLesson", "homework"]) {
        await openLink(name);
        await release.expectTexts(`link: ${name}`, page.locator("main h1, .cards li"));
      }
      await openLink("result");
      await expect(status(page)).toContainText("From Pupil A");
      await page.getByLabel("Open files").setInputFiles(release.getPath("homework-result.txt"));
      await expectGradebook(page, release);

      await openLink("fenQuery");
      await release.expectContent("link: fenQuery", () => readBoard(page));
      expect([...unopenedNames]).toEqual([]);
    });

    test("a long history with a cached summary gives the same daily plan", async ({ page, context, site }) => {
      await loadBrowserStorage(context, site.url, { indexedDb: createLongHistory(), localStorage: { "tabiya.1.summary.default": release.readText("summary.json") } });
      await page.goto("#/");
      await release.expectTexts("long history: daily plan", page.locator(".today .card-text"));
    });
  });
}
