// A chart as an SVG of its own: it parses, and no text is cut off or lies on another.

import assert from "node:assert/strict";
import { make24 } from "./tool.mjs";

/**
 * Draws the charts of some sections of a report, by the command that made it.
 * @param {import("playwright-core").Page} page
 * @param {string[]} command
 * @param {string} sections
 */
export async function checkPictures(page, command, sections) {
  const names = await page.locator(sections).evaluateAll((all) => all.map((one) => one.id));
  assert(names.length > 0, `the report has no ${sections}`);
  for (const name of names) {
    const svg = make24(...command, ...(command[0] === "stats" ? ["--chart", name] : []), "--format", "svg").stdout;
    await page.goto(`data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`);
    assert.deepEqual(await page.evaluate(faults), [], `${command.join(" ")}: ${name}`);
  }
}

/** Runs in the browser. */
function faults() {
  if (document.querySelector("parsererror")) return ["it is not XML"];
  const frame = document.documentElement.getBoundingClientRect();
  const texts = [...document.querySelectorAll("text")].map((one) => ({ text: one.textContent, box: one.getBoundingClientRect() }));
  const isInside = (/** @type {DOMRect} */ box) =>
    box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
  const overlap = (/** @type {DOMRect} */ a, /** @type {DOMRect} */ b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  return texts.flatMap(({ text, box }, i) => [
    ...(isInside(box) ? [] : [`${text} is cut off`]),
    ...texts.slice(0, i).filter((other) => overlap(box, other.box)).map((other) => `${text} lies on ${other.text}`),
  ]);
}
