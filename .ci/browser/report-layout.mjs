// The report on a phone, on a desktop, in forced colours and on paper.

import assert from "node:assert/strict";

/** @typedef {import("playwright-core").Page} Page */

export const PHONE = { width: 360, height: 560 };
const DESKTOP = { width: 1280, height: 900 };
/** A4, less its margins. */
const PAPER = { width: 718, height: 1047 };
/** The least length of a full bar. */
const MIN_BAR = 70;

/** @param {Page} page */
export async function checkLayout(page) {
  await checkWhatIsSpoken(page);
  await checkLinks(page);
  for (const screen of [PHONE, DESKTOP]) {
    await page.setViewportSize(screen);
    assert.deepEqual(await overflowing(page, "html, section, th, td"), [], `too wide for ${screen.width} px`);
    const scrolls = (await overflowing(page, ".scrolls")).length > 0;
    assert.equal(await page.locator(".cue").isVisible(), scrolls, "the cue must show just when the heat map scrolls");
    const tracks = await page.locator(".bars td[style] span:visible").evaluateAll((all) => all.map((one) => parseFloat(getComputedStyle(one).gridTemplateColumns)));
    assert(tracks.length > 0 && Math.min(...tracks) >= MIN_BAR, "a label leaves no room for its bar");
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

/**
 * The labels that stay put while the heat map scrolls must not lie on a column in print.
 * @param {Page} page
 */
export async function checkPrintAfterScrolling(page) {
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ media: "screen" });
  await page.locator(".scrolls").evaluate((map) => map.scrollTo(map.scrollWidth, 0));
  await page.emulateMedia({ media: "print" });
  const label = page.locator(".heat tbody th").first();
  // A browser keeps a sticky box's offset when it prints, though not when it only emulates print.
  assert.equal(await label.evaluate((one) => getComputedStyle(one).position), "static");
  const [own, next] = [await label.boundingBox(), await page.locator(".heat td").first().boundingBox()];
  assert(own && next && own.x + own.width <= next.x + 1, "a label hides a column");
}

/**
 * A screen reader gets a heading and a figure for each column, and no bar, arrow or picture.
 * @param {Page} page
 */
async function checkWhatIsSpoken(page) {
  for (const chart of await page.locator("table.bars").all()) {
    const cells = await chart.locator("tbody tr:first-child > *").allTextContents();
    const headings = await chart.locator("th[scope=col]:not(:empty)").count();
    assert(headings === cells.length && cells.every(Boolean), `${await chart.getAttribute("aria-label")} has a bare column`);
  }
  const spoken = await page.locator("main").ariaSnapshot();
  assert.match(spoken, /cell ".*\d/, "a screen reader gets no figures");
  assert.doesNotMatch(spoken, /- img|→/, "a screen reader gets decoration");
}

/** @param {Page} page */
async function checkLinks(page) {
  const links = await page.locator("nav a").evaluateAll((all) => all.map((one) => one.getAttribute("href")));
  assert.deepEqual(links, await page.locator("main section").evaluateAll((all) => all.map((one) => `#${one.id}`)));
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
  const bar = await page.locator(".bars td span").first().evaluate((one) => getComputedStyle(one, "::before").backgroundColor);
  const panel = await page.locator("section").first().evaluate((one) => getComputedStyle(one).backgroundColor);
  assert.notEqual(bar, panel, "bars vanish in forced colours");
}
