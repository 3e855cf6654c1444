// The report on a phone, on a desktop, in forced colours and on paper.

import assert from "node:assert/strict";

/** @typedef {import("playwright-core").Page} Page */

export const PHONE = { width: 360, height: 560 };
const DESKTOP = { width: 1280, height: 900 };
/** A4, less its margins. */
const PAPER = { width: 718, height: 1047 };

/** @param {Page} page */
export async function checkLayout(page) {
  await checkHeadings(page);
  for (const screen of [PHONE, DESKTOP]) {
    await page.setViewportSize(screen);
    assert.deepEqual(await overflowing(page, "html, section, section:not(.heat) .scrolls"), [], `too wide for ${screen.width} px`);
    const scrolls = (await overflowing(page, ".heat .scrolls")).length > 0;
    assert.equal(await page.locator(".cue").isVisible(), scrolls, "the cue must show just when the heat map scrolls");
  }
  await checkOpeningAList(page);
  await checkForcedColours(page);

  await page.setViewportSize(PAPER);
  await page.emulateMedia({ media: "print", forcedColors: "none" });
  assert.deepEqual(await overflowing(page, "html, section, ul, .scrolls, .heat td"), [], "cut off in print");
}

/**
 * The start of the text of each element that is too narrow for it.
 * @param {Page} page
 * @param {string} selector
 */
function overflowing(page, selector) {
  return page
    .locator(selector)
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent?.slice(0, 40)));
}

/** @param {Page} page */
async function checkHeadings(page) {
  for (const chart of await page.locator("table.chart").all()) {
    const headings = await chart.locator("th[scope=col]:not(:empty)").count();
    const columns = await chart.locator("tbody tr:first-child > :not(.bar)").count();
    assert.equal(headings, columns, `${await chart.getAttribute("aria-label")} lacks a column heading`);
  }
  const spoken = await page.getByRole("table", { name: "Solvability by card" }).ariaSnapshot();
  assert.match(spoken, /cell "\d+\.\d%/, "a screen reader gets no figures");
  assert.match(await page.locator(".legend").innerText(), /Lowest \S+%\s+highest \S+%/);
}

/** @param {Page} page */
async function checkOpeningAList(page) {
  const lefts = () => page.locator("section").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().left));
  const before = await lefts();
  await page.locator("details").evaluateAll((all) => all.forEach((one) => one.setAttribute("open", "")));
  assert.deepEqual(await lefts(), before, "opening a list moves charts between columns");
}

/** @param {Page} page */
async function checkForcedColours(page) {
  await page.emulateMedia({ forcedColors: "active" });
  const background = (/** @type {string} */ selector) =>
    page.locator(selector).first().evaluate((one) => getComputedStyle(one).backgroundColor);
  assert.notEqual(await background(".bar div"), await background("section"), "bars vanish in forced colours");
}
