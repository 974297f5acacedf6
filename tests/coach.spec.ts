import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import type { Browser, Page } from "@playwright/test";
import { board, button, clickMove, drag, expectFen, lessonFile, status, type } from "./support/board.ts";
import { download } from "./support/download.ts";
import { ROOT, expect, test } from "./support/site.ts";

const FORK = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1";
const linkTo = (text: string): string => `#/open/1/${deflateSync(text).toString("base64url")}`;
const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const source = (page: Page) => page.getByLabel("Lesson file");

async function pupil(browser: Browser, link: string, name: string, moves: string[]): Promise<string> {
  const page = await browser.newPage();
  await page.goto(link);
  await page.getByRole("link", { name: "Start" }).click();
  for (const move of moves) {
    await type(page, move);
    await expect(status(page)).not.toContainText("Let me look");
  }
  await button(page, "Finish").click();
  await page.getByLabel("Your name").fill(name);
  const result = await page.getByLabel("Link to your results").inputValue();
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await expect(page.getByText("Your homework:").getByRole("link")).toHaveText("My lesson");
  await page.goto(result);
  await expect(page.getByRole("heading")).toHaveText("This link is for your coach");
  await page.close();
  return result;
}

test("a lesson is written on the board, solved by three pupils, and their results fill the grid", { tag: "@main" }, async ({ page, browser }) => {
  await page.goto("#/studio");
  await button(page, "New lesson").click();
  await button(page, "Set up").click();
  await page.getByLabel("FEN").fill(FORK);
  await button(page, "Use this position").click();
  await drag(page, "d5", "e7", "right");
  await clickMove(page, "d5b6");
  await button(page, "Wrong").click();
  await page.getByLabel("Comment on Nb6").pressSequentially("Mind the back rank.");
  await button(page, "Step back").click();
  await type(page, "Ne7+");
  await button(page, "Right").click();
  await type(page, "Kf8", "Nxc8");
  await page.getByLabel("What the pupil reads").fill("Win the rook.");
  await expect(button(page, "No problems")).toBeVisible({ timeout: 30_000 });
  await page.reload();
  await button(page, "Text").click();
  await expect(source(page)).toHaveValue(/Win the rook[^]*1\. Ne7\+\n {2}\(1\. Nb6\? \{ Mind the back rank\. \}\)\n1\.\.\. Kf8 2\. Nxc8[^]*Gd5e7/);
  await button(page, "Lesson").click();
  await page.getByLabel("It teaches").selectOption("Fork");
  await page.getByRole("link", { name: "Set as homework" }).click();
  await expect(page.locator(".picks")).toContainText("My lesson");
  await button(page, "Set the homework").click();
  const link = await page.getByLabel("Link to this homework").inputValue();
  await expect(page.getByText("not tamper-proof")).toBeVisible();

  const [one, two, three] = [
    await pupil(browser, link, "Pupil A", ["Ne7+", "Nxc8"]),
    await pupil(browser, link, "=1+1", ["Nb6", "Ne7+", "Nxc8"]),
    await pupil(browser, link, "Pupil C", ["Nb6", "Ne7+", "Nxc8"]),
  ];
  const wrapped = two.replace(/(1\/.{40})/, "$1\n> ");
  await page.getByLabel("Result links").fill(`Here: ${one}.\n${wrapped}\n${one}\n${three.slice(0, -9)}`);
  await button(page, "Add results").click();
  await expect(status(page)).toHaveText("Added 2 results. 1 result had been added already. Cut short or changed, at line 5: ask for it again.");
  await page.goto(three);
  await expect(page.locator(".grid tr")).toHaveText([/PupilFork/, /=1\+10 of 1/, /Pupil A1 of 1/, /Pupil C0 of 1/, /The class33%/]);
  await expect(page.locator(".misses")).toContainText("2 pupils tried Nb6");
  await expect(page.getByText(/Go over it with =1\+1 and Pupil C/)).toBeVisible();
  const grid = page.url();
  await page.goto("#/progress");
  const whole = JSON.parse(await download(page, "Save a backup"));
  // Another browser has only the pupils' first tries, and the backup adds the rest.
  const early = structuredClone(whole);
  for (const result of early.documents.filter(({ id }) => id.startsWith("result/"))) result.text = JSON.stringify({ ...JSON.parse(result.text), tries: JSON.parse(result.text).tries.slice(0, 1) });
  const other = await browser.newPage();
  await other.goto(page.url());
  for (const [backup, answer] of [[early, "1 draft and 3 homework results"], [whole, "Restored 2 homework results"]]) {
    await other.getByLabel("Restore a backup").setInputFiles(file("backup.json", JSON.stringify(backup)));
    await button(other, "Restore").click();
    await expect(status(other)).toContainText(answer);
  }
  await page.goto(grid);
  expect(await download(page, "Export CSV")).toBe("\ufeffPupil,Fork: right,Fork: answered of 1\n'=1+1,0,1\nPupil A,1,1\nPupil C,0,1\n");
});

test("the checker names a fault as it is typed and offers a good move, and the board and the text stay in step", async ({ page, context }) => {
  const text = lessonFile("rooks", { one: `# Keep me.\nfen = "6k1/5pp1/7p/3q4/8/2N1N2P/5PP1/6K1 w"\nline = "Ncxd5"` });
  await page.goto("#/studio");
  await page.getByLabel("Open a file").setInputFiles(file("rooks.md", text));
  await button(page, "Count 1. Nexd5 as right").click();
  await button(page, "Text").click();
  const mended = text.replace('"Ncxd5"', '"""\n1. Ncxd5\n  (1. Nexd5)\n"""');
  await expect(source(page)).toHaveValue(mended);
  await source(page).fill(mended.replace('title = "Test"', "title = “Test”"));
  await expect(page.locator(".findings")).toContainText("Line 4: this line has curly quotes");
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(board(other)).toBeVisible();
  await source(page).fill(mended.replace("7p", "6p1").replace("5pp1", "5p1p"));
  await expectFen(page, /6p1/);
  await expectFen(other, /6p1/);
});

test("the longest shipped lesson passes through every tab of the studio unchanged", async ({ page }) => {
  const folder = join(ROOT, "www/lessons");
  const [text] = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8")).sort((a, b) => b.length - a.length);
  await page.goto("#/studio");
  await page.getByLabel("Open a file").setInputFiles(file("lesson.md", text));
  for (const index of text.match(/^## /gm)!.keys()) await page.getByLabel("Step", { exact: true }).selectOption({ index });
  for (const tab of ["Preview", "Text", "Lesson"]) await button(page, tab).click();
  expect(await download(page, "Download file")).toBe(text);
});

test("a study comes in by its link, with its wrong-move feedback", async ({ page }) => {
  const body = `[StudyName "Forks"]\n[ChapterName "One"]\n[ChapterMode "gamebook"]\n[FEN "${FORK}"]\n\n{ Win it. } 1. Ne7+ (1. h3 { Too slow. }) *`;
  await page.route("https://lichess.org/api/study/aB3dE5gH.pgn?orientation=true", (route) => route.fulfill({ body }));
  await page.goto("#/studio");
  await page.getByLabel("Study link").fill("https://lichess.org/study/aB3dE5gH");
  await button(page, "Import").click();
  await button(page, "Preview").click();
  await type(page, "h3");
  await expect(status(page)).toContainText("Too slow.");
});

test("a quiz is filled from the bank, shared, and printed with its key on a page of its own", async ({ page }) => {
  await page.goto("#/studio");
  await button(page, "New quiz").click();
  await button(page, "Lesson").click();
  await page.getByLabel("Theme").selectOption("Fork");
  await button(page, "Add them").click();
  await expect(status(page)).toHaveText("Added 6 puzzles.");
  await page.getByText("QR code").click();
  await expect(page.getByRole("img", { name: "The link as a QR code" })).toBeVisible();
  await page.goto(await page.getByLabel("Link to this lesson").inputValue());
  await expect(page.getByText("Quiz: 6 questions, pass mark 70%")).toBeVisible();
  await page.getByRole("link", { name: "Print" }).click();
  await expect(page.locator(".key li")).toHaveCount(6);
  expect((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(2);
});

test("a stranger's lesson runs nothing, loads nothing, and leaves the built-in one's progress alone", async ({ page, site }) => {
  const own = readFileSync(join(ROOT, "www/lessons/checkmate.md"), "utf8");
  const bait = `<img src="${site.url}seen" onerror="alert(1)"> ![x](${site.url}seen) [x](javascript:alert(1))`;
  const mate = `fen = "6k1/5ppp/8/8/8/8/8/R3K3 w"\ngoal = "mate in 1"`;
  site.files.set("lessons/checkmate.md", lessonFile("checkmate", { one: mate }));
  site.files.set("far.md", lessonFile("checkmate", { one: mate }).replace("Look at e4.", bait));
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(`#/open?url=${encodeURIComponent(`${site.url}far.md`)}`);
  await expect(button(page, "Open")).toBeVisible();
  expect(requests.filter((url) => url.endsWith("/far.md"))).toEqual([]);
  await button(page, "Open").click();
  await page.getByRole("link", { name: "Start" }).click();
  await expect(page.getByText("Not one of Tabiya's own")).toBeVisible();
  await expect(page.locator(".panel-body")).toContainText("<img src=");
  await expect(page.locator(".panel-body :is(img, [href^=javascript])")).toHaveCount(0);
  await type(page, "Ra8");
  await expect(page.getByRole("link", { name: "Step 1, done" })).toBeVisible();
  await page.goto("#/lesson/checkmate");
  await expect(page.getByRole("link", { name: "Step 1", exact: true })).toBeVisible();
  expect(requests.filter((url) => url.endsWith("/seen"))).toEqual([]);

  await page.goto(linkTo(own).slice(0, -20));
  await expect(page.getByRole("alert")).toContainText("cut short");
});
