import { mkdirSync, readFileSync, readdirSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Page, expect } from "@playwright/test";
import { button } from "./board.ts";

/** Firefox's driver reports no downloads, so its folder is watched. Each worker has its own. */
export const FIREFOX_DOWNLOADS = join(tmpdir(), `tabiya-downloads-${process.pid}`);

/** Presses a button, and gives the text of the file that it saves. */
export async function download(page: Page, name: string): Promise<string> {
  if (page.context().browser()?.browserType().name() !== "firefox") {
    const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
    return readFileSync(await file.path(), "utf8");
  }
  mkdirSync(FIREFOX_DOWNLOADS, { recursive: true });
  const before = readdirSync(FIREFOX_DOWNLOADS);
  const added = () => readdirSync(FIREFOX_DOWNLOADS).filter((file) => !before.includes(file)).map((file) => join(FIREFOX_DOWNLOADS, file));
  await button(page, name).click();
  await expect.poll(() => added().map((file) => !file.endsWith(".part") && statSync(file).size > 0)).toEqual([true]);
  return readFileSync(added()[0], "utf8");
}
