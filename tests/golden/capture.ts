// Uses a release through its UI over six simulated days, and saves what it stored. See README.md for the command.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Browser, Page } from "@playwright/test";
import { type Exercise, board, button, enter, expectFen, status, type } from "../support/board.ts";
import { dumpBrowserStorage, dumpLocalStorage, loadBrowserStorage } from "../support/browser_storage.ts";
import { download } from "../support/download.ts";
import { after } from "../support/endings.ts";
import { restoreBackup } from "../support/progress.ts";
import { SITE_DIRECTORY, type Site, expect, test } from "../support/site.ts";
import {
  CAPTURE_END_TIME, CHESS_COM_GAMES_URL, CONTEXT_OPTIONS, DAY_MS, FIRST_LEARNER, HOMEWORK_TITLE, LESSON_URL, LICHESS_GAMES_URL, NAMED_LEARNER, SHARED_LESSON,
  blockExternalRequests, createLongHistory, createTextFile, fetchGames, getSelect, selectLearner,
} from "./scenario.ts";

const CHECKOUT_DIRECTORY = dirname(SITE_DIRECTORY);
const CLI_PATH = join(CHECKOUT_DIRECTORY, "target/release/tabiya");
const VERSION = runCli("--version").trim().split(" ")[1];
const OUTPUT_DIRECTORY = join(import.meta.dirname, VERSION);
/** Replaces the test server's URL in saved files. */
const PUBLIC_SITE_URL = "https://tabiya.example/";

const LESSONS = parseJsonLines<{ id: string; exercises: Exercise[] }>(runCli("lessons", "check", "--no-engine", "--json"));
const PUZZLES = parseJsonLines<{ fen: string; moves: string }>(runCli("puzzles", "export", "--json"));
const PUZZLE_MOVES_BY_PLACEMENT = new Map(PUZZLES.map(({ fen, moves }) => [after(fen, moves.split(" ", 1)).split(" ")[0], moves.split(" ")]));

const HOMEWORK_LESSON = `+++
format = 1
id = "club-forks"
title = "Forks for the club"
teaches = ["fork"]
+++

## Win the rook {#rook}

One knight move attacks two pieces. **Win the rook.**

\`\`\`exercise
# The class saw this one on the wall board.
fen = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1"
line = "1. Ne7+ (1. Nb6? { Mind the back rank. }) Kf8 2. Nxc8"
hints = ["Which checks do you have?"]
\`\`\`

## Take the queen {#queen}

**Take the queen with the knight on c3.**

\`\`\`exercise
fen = "4k3/pp6/8/3q4/8/2N1N3/PP6/4K3 w - - 0 1"
line = "Ncxd5"
\`\`\`
`;

const HOMEWORK_QUIZ = `+++
format = 1
id = "quick-mates"
title = "Quick mates"
quiz = { pass = 60, minutes = 5 }
+++

## With the rook {#rook}

**Give mate.**

\`\`\`exercise
fen = "6k1/5ppp/8/8/8/8/8/2R3K1 w - - 0 1"
line = "Rc8#"
rules = true
lesson = "mate-in-one"
\`\`\`

## With the queen {#queen}

**Give mate.**

\`\`\`exercise
fen = "6k1/5ppp/8/8/8/8/8/3Q2K1 w - - 0 1"
line = "Qd8#"
rules = true
lesson = "mate-in-one"
\`\`\`
`;

const ANNOTATED_GAME = "1. e4 { A good start – the centre. [%cal Gg1f3] } c5 (1... e5!? 2. Nf3) 2. Nf3 d6 *";
const IMPORTED_PGN = `[Event "Club night"]\n[Date "2026.11.05"]\n[White "Player Ä"]\n[Black "Player B"]\n[Result "1/2-1/2"]

1. d4 { Solid, naïve or both? } d5 2. c4 e6 (2... c6 $1) 3. Nc3 Nf6 1/2-1/2

[Event "Club night"]\n[White "Player B"]\n[Black "Player C"]\n[Result "1-0"]\n[SetUp "1"]\n[FEN "7k/8/6K1/8/8/8/8/R7 w - - 0 1"]

1. Ra8# 1-0

[Event "Club night"]\n[White "Player C"]\n[Black "Player Ä"]\n[Result "*"]

1. e4 e5 2. Ke3 *
`;
const PUZZLE_CSV = `PuzzleId,FEN,Moves,Rating,Themes
club1,2r3k1/5ppp/2n5/3N4/8/7P/5PP1/6K1 b - - 0 1,c6a5 d5e7 g8f8 e7c8,900,fork clubNight
club2,3q2k1/5ppp/8/8/R7/7P/5PP1/3R2K1 b - - 0 1,d8d4 d1d4,700,hangingPiece
`;

/** Fragments by name, which the steps below add to. */
const links: Record<string, string> = {
  lessonStep: "#/lesson/rook/no-jumping",
  lesson: "#/lesson/bishop",
  quiz: "#/quiz/tactics-quiz",
  practiceTheme: "#/practice/backRankMate",
  practiceMix: "#/practice/mix",
  practiceRun: "#/practice/run",
  practiceRepeats: "#/practice/repeats",
  drill: "#/drill/knight-move",
  fenQuery: `?fen=${encodeURIComponent("8/8/4k3/8/8/4K3/4P3/8 b - - 3 7")}`,
};

function runCli(...commandArguments: string[]): string {
  return execFileSync(CLI_PATH, commandArguments, { cwd: CHECKOUT_DIRECTORY, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });
}

function parseJsonLines<Item>(text: string): Item[] {
  return text.trim().split("\n").map((line) => JSON.parse(line));
}

function writeOutput(name: string, content: string | object): void {
  mkdirSync(OUTPUT_DIRECTORY, { recursive: true });
  writeFileSync(join(OUTPUT_DIRECTORY, name), typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`);
}

function getFragment(url: string): string {
  return new URL(url).hash;
}

async function readLink(page: Page, label: string): Promise<string> {
  return getFragment(await page.getByLabel(label).inputValue());
}

async function copyLink(page: Page, buttonName: string): Promise<string> {
  await button(page, buttonName).click();
  await expect(status(page)).toContainText("Link copied");
  return getFragment(await page.evaluate(() => navigator.clipboard.readText()));
}

async function clickAndAcceptDialog(page: Page, buttonName: string, promptText?: string): Promise<void> {
  page.once("dialog", (dialog) => dialog.accept(promptText));
  await button(page, buttonName).click();
}

/** Opens a page in a new browser context, with its clock at `time`. */
async function openBrowser(browser: Browser, site: Site, time: number): Promise<Page> {
  const context = await browser.newContext({ ...CONTEXT_OPTIONS, baseURL: site.url, permissions: ["clipboard-read", "clipboard-write"] });
  await blockExternalRequests(context);
  await context.clock.setSystemTime(time);
  return context.newPage();
}

function getTime(page: Page): Promise<number> {
  return page.evaluate(() => Date.now());
}

async function startDay(page: Page, daysBeforeEnd: number): Promise<void> {
  await page.goto("#/tools");
  await page.clock.setSystemTime(CAPTURE_END_TIME - daysBeforeEnd * DAY_MS - 3_600_000);
  await page.reload();
}

function getExercises(lessonId: string): Exercise[] {
  const lesson = LESSONS.find(({ id }) => id === lessonId);
  if (!lesson) throw new Error(`The release has no lesson or quiz with id "${lessonId}"`);
  return lesson.exercises;
}

async function solveExercises(page: Page, lessonId: string, exercises: Exercise[]): Promise<void> {
  for (const exercise of exercises) {
    await page.goto(`#/lesson/${lessonId}/${exercise.id}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(exercise.title);
    await enter(page, exercise);
    await expect(status(page)).toContainText("Correct");
  }
}

/** Answers the first `answerCount` questions, and skips those whose index is in `skippedIndexes`. */
async function takeQuiz(page: Page, quizId: string, answerCount: number, skippedIndexes: number[]): Promise<void> {
  await page.goto(`#/quiz/${quizId}`);
  await button(page, "Start the quiz").click();
  for (const [index, exercise] of getExercises(quizId).slice(0, answerCount).entries()) {
    await expect(page.getByText(`Question ${index + 1} of`)).toBeVisible();
    if (skippedIndexes.includes(index)) {
      await button(page, "Skip").click();
    } else {
      await enter(page, exercise);
      await page.getByRole("button", { name: /^(Next|See result)$/ }).click();
    }
  }
}

async function solvePuzzle(page: Page): Promise<void> {
  await expect(button(page, "Skip")).toBeVisible();
  const fen = (await board(page).getAttribute("data-fen")) ?? "";
  const moves = PUZZLE_MOVES_BY_PLACEMENT.get(fen.split(" ")[0]);
  if (!moves) throw new Error(`No shipped puzzle starts at ${fen}`);
  await type(page, ...moves.filter((_, ply) => ply % 2 === 1));
  await expect(status(page)).toContainText("Correct");
}

async function skipQuestion(page: Page): Promise<void> {
  await expect(button(page, "Skip")).toBeVisible();
  const fen = await board(page).getAttribute("data-fen");
  await button(page, "Skip").click();
  await expect(page.locator(`[data-fen="${fen}"]`)).toHaveCount(0);
}

async function studyFirstLessons(page: Page): Promise<void> {
  await solveExercises(page, "rook", getExercises("rook"));
  await page.goto("#/lesson/fork");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("One jump, two targets");
  while (page.url().endsWith("one-jump-two-targets")) await page.locator(".panel button.primary:visible").click();
  await expect(page.locator(".dots .done")).toHaveCount(1);
  const [firstExercise, ...otherExercises] = getExercises("fork");
  await button(page, "Hint").click();
  await expect(status(page)).toContainText("Hint");
  await enter(page, firstExercise);
  await expect(status(page)).toContainText("Correct");
  await solveExercises(page, "fork", [otherExercises[0], otherExercises[2]]);
  await page.goto("#/lesson/checkmate");
  await solveExercises(page, "checkmate", getExercises("checkmate").slice(0, 2));
}

async function takeDrill(page: Page): Promise<void> {
  await page.goto("#/drill/bishop-move");
  await expect(button(page, "Skip")).toBeVisible();
  const title = await page.getByRole("heading", { level: 1 }).innerText();
  const exercise = getExercises("bishop").find((candidate) => candidate.title === title);
  if (!exercise) throw new Error(`Lesson "bishop" has no exercise titled "${title}"`);
  await enter(page, exercise);
  await button(page, "Next").click();
  await skipQuestion(page);
}

async function practisePuzzles(page: Page, solvedCount: number, skippedCount: number): Promise<void> {
  await page.goto("#/practice/mix");
  await expect(page.getByText("At your level")).toBeVisible();
  for (let index = 0; index < solvedCount; index++) {
    await solvePuzzle(page);
    await button(page, "Next").click();
  }
  for (let index = 0; index < skippedCount; index++) await skipQuestion(page);
}

async function repeatPuzzleAndTakeTimedRun(page: Page): Promise<void> {
  await page.goto("#/practice/repeats");
  await expect(page.getByText("Not rated")).toBeVisible();
  await solvePuzzle(page);
  await page.goto("#/practice/run");
  await expect(page.getByText("0 solved")).toBeVisible();
  await solvePuzzle(page);
  for (let index = 0; index < 3; index++) await skipQuestion(page);
  await expect(page.getByRole("heading", { name: "1 puzzle solved" })).toBeVisible();
}

async function takeLevelTest(page: Page): Promise<void> {
  await page.goto("#/quiz/level");
  await button(page, "I know the rules: skip them").click();
  for (let number = 1; number <= 20; number++) {
    await expect(page.getByText(`Puzzle ${number} of 20`)).toBeVisible();
    if (number % 2 === 0) {
      await skipQuestion(page);
    } else {
      await solvePuzzle(page);
      await button(page, "Next").click();
    }
  }
  await expect(page.getByRole("heading", { name: /^Puzzle rating/ })).toBeVisible();
}

function formatPgn(white: string, black: string, day: number, moves: string): string {
  return `[White "${white}"]\n[Black "${black}"]\n[Result "${moves.split(" ").at(-1)}"]\n[UTCDate "2026.12.${day}"]\n[UTCTime "10:00:00"]\n\n${moves}\n`;
}

async function reviewLichessGames(page: Page): Promise<void> {
  const clockedMoves = [
    "1. e4 { [%clk 0:03:00] } e5 { [%clk 0:03:00] } 2. Nc3 { [%clk 0:02:55] } Nc6 { [%clk 0:01:40] }",
    "3. Nd5 { [%clk 0:02:50] } Qh4 { [%clk 0:00:25] } 4. Nxc7+ { [%clk 0:02:45] } Kd8 { [%clk 0:00:20] } 5. Nxa8 1-0",
  ].join(" ");
  const games = [
    { createdAt: Date.parse("2026-12-12T10:00:00Z"), variant: "standard", pgn: formatPgn("Opponent_2", "Learner_A", 12, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0") },
    { createdAt: Date.parse("2026-12-11T10:00:00Z"), variant: "standard", pgn: formatPgn("Opponent_1", "Learner_A", 11, clockedMoves) },
  ];
  await page.route(LICHESS_GAMES_URL, (route) => route.fulfill({ body: games.map((game) => `${JSON.stringify(game)}\n`).join("") }));
  await fetchGames(page, "Lichess", "Learner_A");
  await expect(page.locator(".games li")).toHaveCount(2);
  await page.getByRole("link", { name: /against Opponent_2/ }).click();
  await button(page, "Go through 1 key moment").click();
  await type(page, "g6");
  await expect(button(page, "See why")).toBeVisible();
}

async function retryMistake(page: Page): Promise<void> {
  await page.goto("#/drill/~mistakes");
  await expect(button(page, "Skip")).toBeVisible();
  await type(page, "Ba3");
  await expect(status(page)).toContainText("Not quite");
}

async function reviewChessComGame(page: Page): Promise<void> {
  const pgn = formatPgn("Learner_B", "Opponent_3", 13, "1. e4 e5 2. Nf3 Qg5 3. Nxg5 h6 4. Qh5 hxg5 5. Qxh8 Nf6 6. Qh5 Nxh5 0-1");
  await page.route(`${CHESS_COM_GAMES_URL}/archives`, (route) => route.fulfill({ json: { archives: [`${CHESS_COM_GAMES_URL}/2026/12`] } }));
  await page.route(`${CHESS_COM_GAMES_URL}/2026/12`, (route) => route.fulfill({ json: { games: [{ end_time: Date.parse("2026-12-13T10:10:00Z") / 1000, rules: "chess", pgn }] } }));
  await fetchGames(page, "chess.com", "Learner_B");
  await expect(page.locator(".games li")).toHaveCount(1);
}

async function saveBackup(page: Page): Promise<string> {
  await page.goto("#/progress");
  return download(page, "Save a backup");
}

async function addLearner(page: Page, name: string): Promise<void> {
  await page.goto("#/progress");
  await clickAndAcceptDialog(page, "Add a learner", name);
  await expect(getSelect(page, "Learner").locator(":checked")).toHaveText(name);
  await page.reload();
}

/** Writes `deleted` events that stay in force, and others that a `restored` event reverts. */
async function deleteAndRestoreProgress(page: Page): Promise<void> {
  const backup = await saveBackup(page);
  await clickAndAcceptDialog(page, "Start again");
  await expect(status(page)).toContainText("cleared");
  await restoreBackup(page, backup);
  await addLearner(page, "Removed learner");
  await solveExercises(page, "king", getExercises("king").slice(0, 1));
  await page.goto("#/progress");
  await clickAndAcceptDialog(page, "Remove");
  await expect(getSelect(page, "Learner").locator("option")).toHaveText([FIRST_LEARNER, NAMED_LEARNER]);
  await page.reload();
}

async function importDraft(page: Page, text: string): Promise<void> {
  await page.goto("#/studio");
  await expect(button(page, "New lesson")).toBeVisible();
  await page.getByLabel("Open a file").setInputFiles(createTextFile("lesson.md", text));
  await expect(button(page, "Preview")).toBeVisible();
}

async function editDraftText(page: Page, text: string): Promise<void> {
  await page.getByLabel("What the pupil reads").fill(text);
  await page.reload();
  await expect(page.getByLabel("What the pupil reads")).toHaveValue(text);
}

/** Restoring an older version of the draft stores it as a second draft, under a key with a hash suffix. */
async function writeDraftAndRestoreOlderVersion(page: Page): Promise<void> {
  await page.goto("#/studio");
  await button(page, "New lesson").click();
  await editDraftText(page, "Unfinished – ask about the “opposition” ♔.");
  const draftUrl = page.url();
  const backup = await saveBackup(page);
  await page.goto(draftUrl);
  await button(page, "Lesson").click();
  await page.getByLabel("Title").fill("King and pawn");
  await button(page, "Board").click();
  await editDraftText(page, "Put your king in front of the pawn.");
  await restoreBackup(page, backup);
}

async function setHomework(page: Page): Promise<void> {
  await importDraft(page, HOMEWORK_LESSON);
  await importDraft(page, HOMEWORK_QUIZ);
  await page.goto("#/class");
  for (const label of ["Forks for the club", "Quick mates"]) await page.getByLabel("Add a lesson or quiz").selectOption({ label });
  await page.getByLabel("Title").fill("Club course");
  await button(page, "Share as a course, with no results").click();
  links.course = await readLink(page, "Link to this course");
  await page.getByLabel("Title").fill(HOMEWORK_TITLE);
  await button(page, "Set the homework").click();
  links.homework = await readLink(page, "Link to this homework");
}

/** With `makesMistakes`, the pupil gives a wrong answer in the lesson and the quiz, takes a hint, and plays a good alternative. */
async function doHomework(page: Page, pupilName: string, makesMistakes: boolean): Promise<void> {
  await page.goto(links.homework);
  await page.getByRole("link", { name: "Start" }).click();
  if (makesMistakes) {
    await type(page, "Nb6");
    await expect(status(page)).toContainText("Mind the back rank");
    await button(page, "Hint").click();
  }
  await type(page, "Ne7+", "Nxc8");
  await button(page, "Next").click();
  await expectFen(page, /3q4/);
  if (makesMistakes) {
    await type(page, "Nexd5");
    await expect(status(page)).toContainText("A good move");
  }
  await type(page, "Ncxd5");
  await button(page, "Finish").click();
  await page.getByRole("link", { name: /Quick mates/ }).click();
  await button(page, "Start the quiz").click();
  await type(page, "Rc8#");
  await button(page, "Next").click();
  await expectFen(page, /3Q2K1/);
  await type(page, makesMistakes ? "Qd7" : "Qd8#");
  await button(page, "See result").click();
  await page.getByRole("link", { name: "Back to the overview" }).click();
  await page.getByLabel("Your name").fill(pupilName);
  await expect(page.getByLabel("Link to your results")).toBeVisible();
}

async function collectResults(page: Page, browser: Browser, site: Site): Promise<void> {
  const firstPupilPage = await openBrowser(browser, site, await getTime(page));
  await doHomework(firstPupilPage, "Pupil A", false);
  links.result = await readLink(firstPupilPage, "Link to your results");
  await firstPupilPage.context().close();
  const secondPupilPage = await openBrowser(browser, site, await getTime(page));
  await doHomework(secondPupilPage, "Pupil B", true);
  const resultFile = (await download(secondPupilPage, "Download file")).replace(site.url, PUBLIC_SITE_URL);
  await secondPupilPage.context().close();
  writeOutput("homework-result.txt", resultFile);
  await page.goto(links.result);
  await expect(status(page)).toContainText("From Pupil A");
  await page.getByLabel("Open files").setInputFiles(createTextFile("result.txt", resultFile));
  await expect(page.locator(".grid tbody tr")).toHaveCount(2);
}

async function receiveSharedLesson(page: Page, browser: Browser, site: Site): Promise<void> {
  const authorPage = await openBrowser(browser, site, await getTime(page));
  await importDraft(authorPage, SHARED_LESSON);
  await button(authorPage, "Lesson").click();
  links.sharedLesson = await readLink(authorPage, "Link to this lesson");
  await authorPage.goto("#/shared");
  await authorPage.getByLabel("Address").fill(LESSON_URL);
  links.sharedLessonByUrl = await readLink(authorPage, "Link that fetches it");
  await authorPage.context().close();
  await page.goto(links.sharedLesson);
  await page.getByRole("link", { name: "Start" }).click();
  await type(page, "Ra8#");
  await expect(status(page)).toContainText("Correct");
}

async function useAnalysisBoardAndLibrary(page: Page): Promise<void> {
  await page.goto("#/analysis");
  await page.getByRole("switch", { name: "Engine analysis" }).uncheck();
  await type(page, "e4", "c5");
  links.position = await copyLink(page, "Copy link");
  links.editor = (await page.getByRole("link", { name: "Edit" }).getAttribute("href")) ?? "";
  links.play = (await page.getByRole("link", { name: "Play on" }).getAttribute("href")) ?? "";
  await type(page, "Nf3");
  await button(page, "Flip the board").click();
  links.positionFromBlack = await copyLink(page, "Copy link");
  await button(page, "Open and save").click();
  await page.getByLabel("PGN", { exact: true }).fill(ANNOTATED_GAME);
  await button(page, "Open this text").click();
  await expect(page.locator(".moves")).toContainText("A good start");
  await button(page, "Open and save").click();
  await page.getByLabel("Title").fill("Sicilian notes");
  links.game = await copyLink(page, "Copy game link");
  await button(page, "Save to library").click();
  await status(page).getByRole("link").click();
  await expect(page.getByRole("heading", { name: "Library" })).toBeVisible();
  await page.getByLabel("Open a file").setInputFiles(createTextFile("club-night.pgn", IMPORTED_PGN));
  await expect(status(page)).toContainText("Read 3 games");
}

async function playByLinks(page: Page, browser: Browser, site: Site): Promise<void> {
  const friendPage = await openBrowser(browser, site, await getTime(page));
  await page.goto("#/friend");
  await button(page, "Start a game").click();
  await type(page, "c4");
  await friendPage.goto(await readLink(page, "Link to this move"));
  await type(friendPage, "e5");
  await page.goto(await readLink(friendPage, "Link to this move"));
  await expect(status(page).first()).toContainText("your move");
  await page.getByLabel("Offer a draw with my move").check();
  await type(page, "g3");
  links.move = await readLink(page, "Link to this move");
  await friendPage.context().close();
}

/** Proxies the site's room requests to `tabiya serve`, so that the game is stored under the site's origin. */
async function playInRoom(page: Page, browser: Browser, site: Site): Promise<void> {
  const server = spawn(CLI_PATH, ["serve", "--port", "0", "--site", SITE_DIRECTORY]);
  try {
    const serverUrl = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "";
    await page.route(`${site.url}rooms{,/*}`, async (route) => {
      await route.fulfill({ response: await route.fetch({ url: route.request().url().replace(site.url, serverUrl), timeout: 0 }) });
    });
    const friendPage = await openBrowser(browser, site, await getTime(page));
    await page.goto("#/friend");
    await button(page, "Open a room").click();
    await friendPage.goto(await page.getByLabel("Link to this room").inputValue());
    for (const [ply, move] of ["f3", "e5", "g4", "Qh4#"].entries()) {
      const playerPage = ply % 2 === 0 ? page : friendPage;
      await expect(status(playerPage).first()).toHaveText("Your move.");
      await type(playerPage, move);
    }
    await expect(status(page).first()).toContainText("0-1");
    await friendPage.context().close();
    await page.goto("#/tools");
    await page.unrouteAll({ behavior: "ignoreErrors" });
  } finally {
    server.kill();
  }
}

async function chooseGameOptions(page: Page, labels: Record<string, string | RegExp>): Promise<void> {
  await page.goto("#/play");
  for (const [name, label] of Object.entries(labels)) {
    const option = getSelect(page, name).locator("option").filter({ hasText: label }).first();
    await getSelect(page, name).selectOption({ label: (await option.textContent()) ?? "" });
  }
}

async function playGames(page: Page): Promise<void> {
  await chooseGameOptions(page, { Against: "A friend at this board", Game: "Chess960" });
  await button(page, "Start the game").click();
  await type(page, "e4", "e5");
  await expectFen(page, / w .* 2$/);

  await chooseGameOptions(page, { Against: "The computer", Strength: "About 600" });
  await button(page, "Start the game").click();
  await type(page, "d4");
  await expectFen(page, / w .* 2$/);
  const gameUrl = page.url();
  const backup = await saveBackup(page);
  await page.goto(gameUrl);
  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
  await expect(status(page)).toContainText("White resigned");
  // The unfinished version comes back as a second game, under a key with a hash suffix.
  await restoreBackup(page, backup);

  await chooseGameOptions(page, { Engine: "Stockfish", Strength: "Level 4", "You play": "Black" });
  await button(page, "Start the game").click();
  await expectFen(page, / b .* 1$/);
  await type(page, "e6");
  await expectFen(page, / b .* 2$/);

  // 1200 is the engine's default rating, and would not show that the stored one is used.
  await chooseGameOptions(page, { Engine: "Human-like", Strength: "About 1600", Clock: "10 min" });
  await page.getByLabel("Coach: stop me when I blunder").check();
  await button(page, "Start the game").click();
  await type(page, "e3");
  await expectFen(page, / w .* 2$/);
  await page.clock.fastForward(47_000);
  await type(page, "Be2");
  await expectFen(page, / w .* 3$/);
}

async function startAndPauseTournament(page: Page): Promise<void> {
  await page.goto("#/tournament");
  await page.getByLabel("Games for each pair").fill("20");
  await page.getByLabel("Limit").fill("depth 2");
  await getSelect(page, "Games at once").selectOption({ label: "1" });
  await getSelect(page, "Adjudication").selectOption({ label: "Call clear wins and dead draws" });
  await page.getByLabel("SPRT bounds").fill("0,5");
  await page.getByLabel("Openings from a file").setInputFiles(createTextFile("openings.pgn", "1. e4 e5 2. Nf3 Nc6 *\n\n1. d4 d5 2. c4 e6 *\n\n1. b3 g6 2. Bb2 Nf6 *\n"));
  await expect(page.getByText("Using 3 of yours")).toBeVisible();
  await button(page, "Start").click();
  // Polling from outside the page is too slow to stop at an exact game count.
  await page.waitForFunction(() => {
    if (!/Playing: [3-9] of/.test(document.querySelector("[role=status]")?.textContent ?? "")) return false;
    [...document.querySelectorAll("button")].find((element) => element.textContent === "Pause")?.click();
    return true;
  }, null, { timeout: 120_000 });
  await expect(status(page)).toContainText("Paused");
}

async function changeSettings(page: Page): Promise<void> {
  await page.goto("#/practice");
  await page.getByLabel("Add a puzzle file").setInputFiles(createTextFile("club.csv", PUZZLE_CSV));
  await expect(status(page)).toContainText("Added 2 puzzles");
  await button(page, "Mute sound").click();
  await button(page, "Switch between light and dark").click();
  await chooseGameOptions(page, { Engine: "Stockfish", Against: "A friend at this board" });

  await page.goto("#/engines");
  await page.getByRole("listitem", { name: /^Stockfish$/ }).getByRole("button", { name: "Settings" }).click();
  await page.getByLabel("Hash").fill("32");
  await page.keyboard.press("Tab");
  await page.getByRole("switch", { name: "Use Beam search" }).check();
  await page.getByRole("switch", { name: "Use Planner" }).uncheck();
  await page.getByRole("switch", { name: "Use chessdb" }).check();
  await page.getByLabel("Name").fill("Club engine");
  await page.getByPlaceholder("https://").fill("https://engine.example/uci");
  await button(page, "Add engine").click();

  await page.goto("#/analysis");
  await getSelect(page, "Lines").selectOption({ label: "4 lines" });
  await getSelect(page, "Engine").selectOption({ label: "Alpha-beta" });
  await getSelect(page, "Attacks").selectOption({ label: "Black's attacks" });
  await getSelect(page, "Your level").selectOption({ label: "Players rated 1400 often play" });

  await page.goto("#/patterns");
  await page.getByLabel("Pattern", { exact: true }).fill("pattern any-check on position\n  when check\n");

  await page.goto("#/console");
  for (const [command, output] of [["perft 1", "20"], ["perft 2", "400"]]) {
    await page.getByLabel("Command").fill(command);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("log")).toContainText(output);
  }
  await page.getByLabel("Scenario").fill("print begun\nexpect perft 1 == 20\n");
}

/** The game has no mistake, so its review leaves the learner's concept map unchanged. */
async function queueReview(page: Page, site: Site): Promise<void> {
  // With Stockfish unavailable, the game stays in the queue.
  site.files.set("engine/stockfish-19-lite-single.js", null);
  await page.goto("#/review");
  await page.getByText("Add games").click();
  await page.getByLabel("Games as PGN").fill(formatPgn("Learner_B", "Opponent_4", 19, "1. d4 d5 2. Nf3 Nf6 1/2-1/2"));
  await button(page, "Read them").click();
  await page.getByLabel("Which player are you?").selectOption({ label: "Learner_B (1 game)" });
  await button(page, "Review them").click();
  await expect(page.getByText("1 game still to review")).toBeVisible();
}

/** Both rate limits are still in force at `CAPTURE_END_TIME`. */
async function triggerRateLimits(page: Page): Promise<void> {
  await page.clock.setFixedTime(CAPTURE_END_TIME);
  for (const [siteName, username, url] of [["Lichess", "Learner_A", LICHESS_GAMES_URL], ["chess.com", "Learner_B", `${CHESS_COM_GAMES_URL}/archives`]]) {
    await page.route(url, (route) => route.fulfill({ status: 429, headers: { "access-control-allow-origin": "*" } }));
    await page.reload();
    await fetchGames(page, siteName, username);
    await expect(status(page)).toContainText(`${siteName} asks us to slow down`);
  }
}

test("capture a used browser, its backup and its links", async ({ browser, site }) => {
  const page = await openBrowser(browser, site, CAPTURE_END_TIME - 6 * DAY_MS);

  await startDay(page, 5);
  await studyFirstLessons(page);
  await practisePuzzles(page, 3, 2);
  await reviewLichessGames(page);

  await startDay(page, 4);
  await takeDrill(page);
  await takeQuiz(page, "mates-quiz", 10, [1, 5]);
  await retryMistake(page);
  await repeatPuzzleAndTakeTimedRun(page);
  await takeLevelTest(page);

  await startDay(page, 3);
  await addLearner(page, NAMED_LEARNER);
  await solveExercises(page, "knight", getExercises("knight"));
  await solveExercises(page, "rook", getExercises("rook").slice(0, 3));
  await practisePuzzles(page, 1, 1);
  await reviewChessComGame(page);
  await deleteAndRestoreProgress(page);

  await startDay(page, 2);
  await writeDraftAndRestoreOlderVersion(page);
  await setHomework(page);
  await receiveSharedLesson(page, browser, site);
  await useAnalysisBoardAndLibrary(page);
  await playByLinks(page, browser, site);
  await playInRoom(page, browser, site);

  await startDay(page, 1);
  await collectResults(page, browser, site);
  await takeQuiz(page, "first-steps-quiz", 3, [1]);
  await playGames(page);
  await startAndPauseTournament(page);

  await startDay(page, 0);
  await changeSettings(page);
  await selectLearner(page, NAMED_LEARNER);
  await doHomework(page, "Pupil C", true);
  await queueReview(page, site);
  await triggerRateLimits(page);

  writeOutput("backup.json", await saveBackup(page));
  const dump = await dumpBrowserStorage(page, site.url);
  writeOutput("indexeddb.json", dump.indexedDb);
  writeOutput("local-storage.json", dump.localStorage);
  writeOutput("links.json", links);
});

test("capture the summary of a long history", async ({ browser, site }) => {
  const page = await openBrowser(browser, site, CAPTURE_END_TIME);
  await loadBrowserStorage(page.context(), site.url, { indexedDb: createLongHistory(), localStorage: {} });
  await page.goto("#/");
  const readSummary = async () => (await dumpLocalStorage(page))["tabiya.1.summary.default"];
  await expect.poll(readSummary).toContain("skewer");
  writeOutput("summary.json", await readSummary());
});
