// What a person does at the board.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, type Locator, type Page } from "@playwright/test";
import { ROOT } from "./site.ts";

export const CLI = join(ROOT, "target/release/tabiya");
export const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const PIECES: Record<string, string> = { q: "Queen", r: "Rook", b: "Bishop", n: "Knight" };

export interface Exercise {
  id: string;
  title: string;
  kind: string;
  fen: string;
  accepted: string[];
  solution: string[];
}

export const board = (page: Page): Locator => page.locator("[data-fen]");
export const square = (page: Page, name: string): Locator => page.locator(`[data-square=${name}]`);
export const status = (page: Page): Locator => page.getByRole("status");
export const button = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });
export const link = (fen: string): string => `#/analysis/${fen.replaceAll(" ", "_")}`;

export async function expectFen(page: Page, fen: string | RegExp): Promise<void> {
  await expect(board(page)).toHaveAttribute("data-fen", fen);
}

export async function centre(page: Page, name: string): Promise<[number, number]> {
  const box = await square(page, name).boundingBox();
  if (!box) throw new Error(`${name} is not on the screen`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export async function clickMove(page: Page, uci: string): Promise<void> {
  await page.mouse.click(...(await centre(page, uci.slice(0, 2))));
  await page.mouse.click(...(await centre(page, uci.slice(2, 4))));
  if (uci[4]) await button(page, PIECES[uci[4]]).click();
}

export async function drag(page: Page, from: string, to: string, mouseButton: "left" | "right" = "left"): Promise<void> {
  await page.mouse.move(...(await centre(page, from)));
  await page.mouse.down({ button: mouseButton });
  await page.mouse.move(...(await centre(page, to)), { steps: 4 });
  await page.mouse.up({ button: mouseButton });
}

export async function type(page: Page, ...moves: string[]): Promise<void> {
  for (const move of moves) {
    await page.getByLabel("Move", { exact: true }).fill(move);
    await page.keyboard.press("Enter");
  }
}

async function followHints(page: Page): Promise<void> {
  const hint = button(page, "Hint");
  while (await hint.isVisible()) {
    await hint.click();
    await expect(status(page)).toContainText("Hint");
    const move = /on (\w\d) to (\w\d)/.exec(await status(page).innerText());
    if (!move) continue;
    const turn = / [wb] /.exec((await board(page).getAttribute("data-fen")) ?? "")?.[0];
    await clickMove(page, move[1] + move[2]);
    await expect(status(page)).not.toContainText(/Hint|Thinking|Not quite/);
    await expect(page.locator(`[data-fen*="${turn}"], [data-tone=right]`).first()).toBeVisible();
  }
}

export async function answer(page: Page, exercise: Exercise): Promise<void> {
  if (exercise.kind === "play") return followHints(page);
  for (const step of exercise.solution) {
    if (exercise.kind === "choice") await button(page, step).click();
    else if (exercise.kind === "click") await square(page, step).click();
    else await clickMove(page, step);
  }
}

/** Like `answer`, but moves are typed, so there is no waiting for the replies. */
export async function enter(page: Page, exercise: Exercise): Promise<void> {
  await (["line", "goal", "pattern"].includes(exercise.kind) ? type(page, ...exercise.solution) : answer(page, exercise));
}

export function shipped(): { id: string; quiz: boolean; exercises: Exercise[] }[] {
  const output = execFileSync(CLI, ["lessons", "check", "--no-engine", "--json"], { cwd: ROOT, encoding: "utf8", stdio: "pipe" });
  return output.trim().split("\n").map((line) => JSON.parse(line));
}

/** A lesson file with one step for each id and block. */
export function lessonFile(id: string, steps: Record<string, string>, header = ""): string {
  const step = ([name, block]: [string, string]) =>
    `## Step ${name} {#${name}}\n\nLook at e4.\n\n\`\`\`exercise\n${block}\n\`\`\`\n`;
  return `+++\nformat = 1\nid = "${id}"\ntitle = "Test"\n${header}\n+++\n\n${Object.entries(steps).map(step).join("\n")}`;
}
