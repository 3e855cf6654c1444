// Opens reports on a phone's screen, and holds their look-up box to what `query` answers.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "./chromium.mjs";

/** @typedef {import("playwright-core").Page} Page */

const PHONE = { width: 360, height: 560 };
const CASES = readFileSync(new URL("../../tests/cases/hands.tsv", import.meta.url), "utf8");
const TYPED = [
  ...CASES.trimEnd().split("\n").slice(1).map((line) => line.split("\t")[0]),
  ...["A❤️ 5❤️ 5♦️ 5♣️", "紅桃A 黑桃5 方塊5 梅花5", "SA H5 D5 C5", "AsKh5d5c", "3 3 8 8。", '"3 3 8 8"', "“2 4 8 10”"],
  ...["['3', '3', '8', '8']", "3.0 3.0 8.0 8.0", "1 1 1 1", "8/3 3 8", "1² 3 8 8", "1,000 2 3", "<b>1</b> 2 3 4"],
];

/** @param {string[]} args */
function make24(...args) {
  assert(process.env.MAKE24, "set MAKE24 to the path of the built tool");
  const run = spawnSync(process.env.MAKE24, args, { encoding: "utf8", maxBuffer: 1 << 26 });
  assert.ifError(run.error);
  return run;
}

/** @param {Page} page @param {string} db */
async function checkLookUp(page, db) {
  const [box, output] = [page.getByLabel("Look up a hand"), page.getByRole("status")];
  for (const typed of TYPED) {
    await box.clear();
    await box.pressSequentially(typed);
    const [sentence, ...solutions] = (await output.innerText()).split("\n");
    const [, hand, verb] = /^([\d ]+) (makes|can't make) /.exec(sentence) ?? [];
    const query = make24("query", "--db", db, "--format", "json", "--", typed);
    const record = query.status === 2 ? undefined : JSON.parse(query.stdout);
    assert.deepEqual(
      { typed, hand, solvable: verb && verb === "makes", solutions },
      { typed, hand: record?.hand.join(" "), solvable: record?.solvable, solutions: record?.solutions ?? [] },
    );
    const place = await output.boundingBox();
    assert(sentence && place && place.y + place.height <= PHONE.height + 1, `the answer to ${typed} is off the screen`);
  }
}

/** @param {Page} page */
async function checkLayout(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width, "wider than a phone");
  const spoken = await page.getByRole("table", { name: "Solvability by card" }).ariaSnapshot();
  assert.match(spoken, /cell "\d+\.\d%/, "a screen reader gets no figures");

  await page.setViewportSize({ width: 1280, height: 900 });
  const lefts = () => page.locator("section").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().left));
  const before = await lefts();
  await page.locator("summary").first().click();
  assert.deepEqual(await lefts(), before, "opening a list moves charts between columns");

  await page.emulateMedia({ media: "print" });
  const isCut = (/** @type {Element} */ one) => one.scrollHeight > one.clientHeight || one.scrollWidth > one.clientWidth;
  for (const part of await page.locator("ul, .scrolls").all()) assert(!(await part.evaluate(isCut)), "cut off in print");
}

const [browser, folder] = [await launch(), mkdtempSync(join(tmpdir(), "make24-"))];
try {
  for (const preset of ["classic", "faces-one"]) {
    const db = join(folder, preset);
    assert.equal(make24("generate", "--preset", preset, "--out", db).status, 0);
    const page = await browser.newPage({ viewport: PHONE });
    page.on("pageerror", assert.ifError);
    await page.setContent(make24("stats", "--db", db, "--format", "html").stdout);
    await checkLookUp(page, db);
    await checkLayout(page);
    console.log(`The ${preset} report answers ${TYPED.length} spellings as query does, on a phone, and prints whole.`);
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
