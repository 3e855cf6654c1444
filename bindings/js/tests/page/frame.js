import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { chooseLevel, PAGE, pageTest, playThis } from "./phone.js";

test("the page is under 1 MB", () => assert.ok(statSync(PAGE).size < 1_000_000));

pageTest("a game fits the screen, upright and sideways, in both languages", "en-US", async (page, press) => {
  await playThis(page, "10 11 12 13");
  await press("10", "divided by", "11", "Hint");
  for (const language of ["en", "zh"]) {
    for (const [width, height] of [[568, 320], [667, 300], [844, 390], [320, 568]]) {
      await page.setViewportSize({ width, height });
      const bar = await page.locator("nav").boundingBox();
      const bottom = width > height ? height : bar.y;
      for (const part of await page.locator("#cards button, #controls button, #news").all()) {
        const box = await part.boundingBox();
        const isInside = box.y >= 0 && box.y + box.height <= bottom && box.x >= 0 && box.x + box.width <= width;
        assert.ok(isInside && box.height >= 16, `${await part.textContent()} at ${width} × ${height} in ${language}`);
      }
    }
    await page.click("#lang");
  }
});

pageTest("the focus is never dropped", "en-US", async (page, press) => {
  const assertFocus = async (when) => assert.ok(await page.isVisible("#app :focus:not(:disabled)"), when);
  await playThis(page, "1 2 3 4");
  await assertFocus("Play it");
  for (const name of ["1", "times", "2", "Undo", "Give up", "Play it again", "Give up", "Next hand", "Hint"]) {
    await press(name);
    await assertFocus(name);
  }
  await chooseLevel(page, "3");
  await press("New hand");
  await assertFocus("New hand");
  await page.goBack();
  await page.locator("#typed").waitFor();
  await assertFocus("the browser's Back");
});
