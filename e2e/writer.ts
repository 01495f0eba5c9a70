/** The least that a test of storage needs: one draft, whose words are typed. */
import { expect, type Page } from "@playwright/test";
import { talk, withArc } from "../test/writing";

export const drafted = withArc(talk, [{ cards: [{ id: "draft", text: "Once", cast: {} }] }]);

export const wordsOn = (page: Page) => page.locator("article.card");
export const statusOn = (page: Page) => page.getByRole("status", { name: "Save status" });

export async function beginWriting(page: Page) {
  await wordsOn(page).click();
  await page.keyboard.press("w");
  await expect(page.getByRole("textbox", { name: "What happens" })).toBeFocused();
}

export async function write(page: Page, text: string) {
  await beginWriting(page);
  await page.keyboard.type(text);
}

/** Runs a script at the start of a worker. */
export const tamper = (page: Page, worker: string, script: () => void) =>
  page.context().route(`**/${worker}.worker-*.js`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${script})();${await response.text()}` });
  });
