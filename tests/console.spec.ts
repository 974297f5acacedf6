import { zstdCompressSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { button } from "./support/board.ts";
import { expect, test } from "./support/site.ts";

const LATIN1_GAME = Buffer.from('[White "Müller, Jürgen"]\n[Black "Groß, Jörg"]\n\n1. e4 e5 2. Nc3 Nc6 3. Nd5 Qh4 4. Nxc7+ *\n\n', "latin1");
const SKIPPABLE_FRAME = Buffer.from([0x50, 0x2a, 0x4d, 0x18, 0, 0, 0, 0]);

async function addFile(page: Page, name: string, buffer: Buffer): Promise<void> {
  await page.getByLabel("Add a file").setInputFiles({ name, mimeType: "application/octet-stream", buffer });
  await expect(page.getByRole("log")).toContainText(`Commands can now read ${name}.`);
}

/** Waits until the last entry of the transcript contains `expected`. */
async function expectScenarioResult(page: Page, scenario: string, expected: string): Promise<void> {
  await page.getByLabel("Scenario").fill(scenario);
  await button(page, "Run").click();
  await expect(page.getByRole("log").locator("> *").last()).toContainText(expected);
}

test("the console reads an added Latin-1 file with several zstd frames", async ({ page }) => {
  await page.goto("#/console");
  const frame = zstdCompressSync(LATIN1_GAME);
  await addFile(page, "games.pgn.zst", Buffer.concat([SKIPPABLE_FRAME, frame, SKIPPABLE_FRAME, frame]));
  await expectScenarioResult(page, "file.read games.pgn.zst", "Müller, Jürgen");
  await expectScenarioResult(page, "findInFile games.pgn.zst, fork", "game 2, ply 7");
  await expectScenarioResult(page, "file.read absent.pgn", "add it with Add a file");
});

test("a scenario in the page cannot pass by accident", async ({ page }) => {
  await page.goto("#/console");
  await expectScenarioResult(page, "expect perft 1 != 20 # twenty", "expected != 20, but it is 20");
  await expectScenarioResult(page, "scenario tournament, game = 2", "does not use $game as a parameter");
  await expectScenarioResult(page, "scenario tournament, out = games.pgn.zst", "line 9: cannot write games.pgn.zst");
  await expect(page.getByRole("log")).not.toContainText("6 of 6 games");

  const ladder = "7k/8/8/8/8/8/R7/1R4K1 w - -";
  await addFile(page, "suite.epd", Buffer.from(`${ladder} dm 2;\n${ladder} dm 1;\n${ladder}\n`));
  await expectScenarioResult(page, "let count = assess.suite suite.epd, mate-prover\nprint $count solved", "1 solved");
  await expect(page.getByRole("log")).toContainText("1 of 3 left out");

  await expectScenarioResult(page, "file.save early.txt, text\nrepeat 510\nprint filler\nend\nprint finished", "finished");
  await expect(button(page, "Download early.txt")).toHaveCount(1);
});
