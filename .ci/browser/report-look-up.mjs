// The report's box reads a hand with a script of its own, so its answers are held to what `query` answers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE } from "./report-layout.mjs";
import { make24 } from "./tool.mjs";

/** @typedef {import("playwright-core").Page} Page */

const CASES = readFileSync(new URL("../../tests/cases/hands.tsv", import.meta.url), "utf8");
/** What is typed, and the word in it that the refusal must name. */
const UNREADABLE = [
  ["2个3 2个8", "2个3"],
  ["3 3 8 ?", "?"],
  ["3:3:8:8", "3:3:8:8"],
  ["3 3 8 8=", "8="],
  ["$3 3 8 8", "$3"],
  ["3 3 8 8 🙂", "🙂"],
  ["1) 3 3 8", "1)"],
  ["3 3 8 8 hand", "hand"],
  ["8/3 3 8", "8/3"],
  ["1² 3 8 8", "1²"],
  ["3 3 8 1001", "1001"],
  ["1,000 2 3", "000"],
  ["<b>1</b> 2 3 4", "<b>1</b>"],
  [`3 3 8 8${" ".repeat(300)}x`, "x"],
];
/** The box must answer these. */
export const SPELLINGS = ["8 3 8 3", "2 4 8 10", "1 1 1 1", "[3, 3, 8, 8]", "A、A、A、5", "t T 4 4", "A♠️ 5♥️ 5♦️ 5♣️", "3388", "A5JK"];
/** It may refuse these, but must not answer them otherwise than `query` does. */
const ODD_SPELLINGS = CASES.trimEnd().split("\n").slice(1).map((line) => line.split("\t")[0]);

/** @param {Page} page @param {string} typed */
async function ask(page, typed) {
  await page.locator("#hand").fill(typed);
  return page.locator("#answer").evaluate((output) => output.textContent ?? "");
}

/** @param {Page} page @param {string} db @param {string[]} spellings */
export async function checkLookUp(page, db, spellings) {
  for (const typed of spellings) {
    const answer = await ask(page, typed);
    assert.equal(answer, make24("query", "--db", db, "--", typed).stdout);
    const place = await page.locator("#answer").boundingBox();
    assert(answer && place && place.y + place.height <= PHONE.height + 1, `the answer to ${typed} is off the screen`);
  }
}

/** @param {Page} page */
export async function checkRefusals(page) {
  for (const typed of ODD_SPELLINGS) {
    const answer = await ask(page, typed);
    if (/^[\d ]+ (makes|can't make) /.test(answer)) assert.equal(answer, make24("query", "--", typed).stdout);
    else assert.match(answer, /is not a card|^Type a hand of 4|doesn't hold/);
  }
  for (const [typed, word] of UNREADABLE) {
    const answer = await ask(page, typed);
    assert(answer.startsWith(`“${word}”`), `${typed} is answered: ${answer}`);
  }
}

/**
 * Loads the classic page as far as its table, types a hand, and then loads the rest.
 * @param {Page} page
 * @param {string} html
 */
export async function checkTypingWhileLoading(page, html) {
  const table = html.indexOf("<script");
  await page.emulateMedia({ media: "screen" });
  await page.goto("about:blank");
  await page.evaluate((start) => document.open().write(start), html.slice(0, table));
  assert.equal(await ask(page, "3 3 8 8"), "");
  await page.evaluate((rest) => {
    document.write(rest);
    document.close();
  }, html.slice(table));
  await page.getByRole("status").getByText("8/(3-8/3)").waitFor();
}
