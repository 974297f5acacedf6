import { type Page, expect } from "@playwright/test";

async function answerDialog(page: Page, selector: string): Promise<string> {
  const dialog = page.getByRole("alertdialog");
  const question = await dialog.locator("p").innerText();
  await dialog.locator(selector).click();
  await expect(dialog).toHaveCount(0);
  return question;
}

/** Confirms the open confirmation dialog, and returns its question. */
export const acceptConfirmation = (page: Page): Promise<string> => answerDialog(page, "button.primary");

/** Cancels the open confirmation dialog, and returns its question. */
export const cancelConfirmation = (page: Page): Promise<string> => answerDialog(page, "button:not(.primary)");
