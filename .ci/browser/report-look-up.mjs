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
  ["3 3 8 8 ?", "?"],
  ["3:3:8:8", "3:3:8:8"],
  ["3 3 8 8=", "8="],
  ["$3 3 8 8", "$3"],
  ["3 3 8 8 🙂", "🙂"],
  ["三 3 3 8 8", "三"],
  ["3 3 8 8 s", "s"],
  ["3 3 8 8 hand", "hand"],
  ["8/3 3 8", "8/3"],
  ["1² 3 8 8", "1²"],
  ["3 3 8 1001", "1001"],
  ["1,000 2 3", "1,000"],
  ["<b>1</b> 2 3 4", "<b>1</b>"],
  [`3 3 8 8${" ".repeat(300)}x`, "x"],
];
export const SPELLINGS = [
  ...CASES.trimEnd().split("\n").slice(1).map((line) => line.split("\t")[0]),
  ...["A❤️ 5❤️ 5♦️ 5♣️", "紅桃A 黑桃5 方塊5 梅花5", "SA H5 D5 C5", "AsKh5d5c", "3 3 8 8。", '"3 3 8 8"', "“2 4 8 10”"],
  ...["['3', '3', '8', '8']", "3.0 3.0 8.0 8.0", "1 1 1 1", "3,0 3,0", "【3；3；8；8】", "03 3 8 8"],
  ...UNREADABLE.map(([typed]) => typed),
];

/** @param {Page} page @param {string} typed */
async function ask(page, typed) {
  await page.locator("#hand").fill(typed);
  return page.locator("#answer").innerText();
}

/** @param {Page} page @param {string} db @param {string[]} spellings */
export async function checkLookUp(page, db, spellings) {
  for (const typed of spellings) {
    const [sentence] = (await ask(page, typed)).split("\n");
    const solutions = await page.locator("#answer .solution").allTextContents();
    const [, hand, verb] = /^([\d ]+) (makes|can't make) /.exec(sentence) ?? [];
    const query = make24("query", "--db", db, "--format", "json", "--", typed);
    const record = query.status === 2 ? undefined : JSON.parse(query.stdout);
    assert.deepEqual(
      { typed, hand, solvable: verb && verb === "makes", solutions },
      { typed, hand: record?.hand.join(" "), solvable: record?.solvable, solutions: record?.solutions ?? [] },
    );
    const place = await page.locator("#answer").boundingBox();
    assert(sentence && place && place.y + place.height <= PHONE.height + 1, `the answer to ${typed} is off the screen`);
  }
}

/** @param {Page} page */
export async function checkRefusals(page) {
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
