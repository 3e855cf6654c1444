/* global document, window, MutationObserver */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

export const PAGE = new URL("../../dist/make24.html", import.meta.url);

const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
assert.ok(executablePath, "chromium is not on PATH; install it");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/** Runs in the page. It notes what every live region is given to say, as a screen reader would hear it. */
function listen() {
  window.heard = [];
  const observer = new MutationObserver((changes) => {
    const regions = new Set(changes.map(({ target }) => target.closest?.("[role=status], [role=alert], [aria-live]")));
    for (const region of regions) if (region) window.heard.push(region.textContent);
  });
  observer.observe(document, { subtree: true, childList: true });
}

/** Each test also fails if the page throws, asks the network for anything, or ends wider than the phone. */
export function pageTest(name, locale, work) {
  test(name, async () => {
    const viewport = { width: 360, height: 640 };
    const context = await browser.newContext({ locale, viewport, hasTouch: true, offline: true, reducedMotion: "reduce" });
    await context.addInitScript(listen);
    const [page, faults] = [await context.newPage(), []];
    context.on("weberror", (error) => faults.push(error.error()));
    context.on("request", (request) => request.url().startsWith("http") && faults.push(request.url()));
    await page.goto(PAGE.href);
    await page.locator("#app").waitFor();
    await work(page, pressOn(page));
    assert.deepEqual(faults, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
    await context.close();
  });
}

export const control = (page, name) => page.getByRole("button", { name, exact: true, disabled: false }).first();

export const pressOn = (page) => async (...names) => {
  for (const name of names) await control(page, name).click();
};

export const chooseLevel = (page, name) => page.getByRole("radio", { name, exact: true }).click();

export async function goTo(page, view) {
  await page.click(`nav [href="#${view}"]`);
  await page.locator(`[data-view=${view}]`).waitFor();
}

export async function reload(page) {
  await page.reload();
  await page.locator("#app").waitFor();
}

/** Opens the page again with these things stored. */
export async function reloadWith(page, stored) {
  await page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  await reload(page);
}

/** Looks a hand up and takes it to the table, and waits until the table takes taps. */
export async function playThis(page, hand) {
  await goTo(page, "look-up");
  await page.fill("#typed", hand);
  await page.click("#play-this");
  await page.locator("#views:not(.settling) #ops").waitFor();
}

/** Two taps on one spot, whatever comes under the finger between them. */
export async function doubleTap(page, locator) {
  await locator.click({ trial: true });
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.dblclick(x + width / 2, y + height / 2);
}

/** What a screen reader has heard since the last call. */
export const heard = (page) => page.evaluate(() => window.heard.splice(0));

export const onTable = (page) => page.locator("#cards b").allInnerTexts();

export const news = (page) => page.innerText("#news");

export const ascii = (school) => school.replace(/ = 24| /g, "").replaceAll("×", "*").replaceAll("÷", "/").replaceAll("−", "-");
