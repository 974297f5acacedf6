import { board, button, lessonFile, status, type } from "./support/board.ts";
import { acceptConfirmation, cancelConfirmation } from "./support/confirm.ts";
import { expect, test } from "./support/site.ts";

const MATE_STEP = 'fen = "6k1/5ppp/8/8/8/8/8/R3K3 w"\ngoal = "mate in 1"';

for (const fileName of ["split_games.wasm", "messages-lazy.txt", "lazy.css"]) {
  test(`a failed download of ${fileName} shows a notice, and the next navigation retries it`, async ({ page }) => {
    await page.goto("");
    await page.route(`**/${fileName}`, (route) => route.abort(), { times: 1 });
    const analysisLink = page.getByRole("link", { name: "Analyse", exact: true });
    await analysisLink.click();
    await expect(page.getByRole("alert")).toHaveText("Check your connection, then reload.");
    await page.getByRole("link", { name: "All lessons" }).click();
    await analysisLink.click();
    await expect(board(page)).toBeVisible();
  });
}

test("chunks load from a host that sends no WebAssembly content type", async ({ page }) => {
  await page.route("**/*.wasm", async (route) => route.fulfill({ response: await route.fetch(), contentType: "application/octet-stream" }));
  await page.goto("#/editor");
  await expect(board(page)).toBeVisible();
});

test("a valid lesson loads no chunk", async ({ page, site }) => {
  const modulePaths = [];
  page.on("request", (request) => request.url().endsWith(".wasm") && modulePaths.push(request.url()));
  site.files.set("lessons/new.md", lessonFile("new", { mate: MATE_STEP }));
  await page.goto("#/lesson/new");
  await type(page, "Ra8#");
  await expect(status(page)).toContainText("Correct");
  expect(modulePaths).toEqual([expect.stringContaining("app_bg.wasm")]);
});

test("the confirmation dialog ignores a double tap, and Escape or a navigation cancels it", async ({ page }) => {
  await page.goto("#/analysis");
  await type(page, "e4");
  await type(page, "e5");
  await button(page, "Step back").click();
  await page.getByRole("button", { name: "Notes" }).click();
  const deleteButton = page.getByRole("button", { name: /^Delete/ }).first();
  const dialog = page.getByRole("alertdialog");

  await deleteButton.click();
  await cancelConfirmation(page);
  await deleteButton.click();
  await page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);

  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await deleteButton.click();
  await page.clock.runFor(500);
  await dialog.locator("button.primary").click({ force: true });
  await expect(dialog).toBeVisible();
  await page.clock.resume();
  await acceptConfirmation(page);
  await expect(board(page)).toHaveAttribute("data-fen", /^rnbqkbnr\/pppppppp\/8\/8\/8\/8/);

  await type(page, "d4");
  await type(page, "d5");
  await button(page, "Step back").click();
  await deleteButton.click();
  await page.goto("#/tools");
  await expect(dialog).toHaveCount(0);
});
