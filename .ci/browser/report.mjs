// Opens reports of several games in a browser, and checks their box, their commands, their layout and their pictures.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { launch } from "./chromium.mjs";
import { checkCommands } from "./report-commands.mjs";
import { PHONE, checkLayout, checkPrintAfterScrolling } from "./report-layout.mjs";
import { SPELLINGS, checkLookUp, checkRefusals, checkTypingWhileLoading } from "./report-look-up.mjs";
import { checkPictures } from "./report-pictures.mjs";
import { folder, make24 } from "./tool.mjs";

/**
 * `typed` is held to `query`. `outsider` is a hand that the deck can't deal. `commands` are those that the page prints.
 * @type {{name: string, flags: string, typed: string[], outsider: string, commands: string[]}[]}
 */
const GAMES = [
  { name: "classic", flags: "", typed: SPELLINGS, outsider: "1 3 8 14", commands: ["solve"] },
  { name: "faces-one", flags: "--preset faces-one", typed: ["A J Q K", "TQ46"], outsider: "1 3 8 11", commands: ["solve"] },
  {
    name: "countdown",
    flags: "--preset countdown --target 952",
    typed: ["25 50 75 100 3 6", "1 1 2 2 3 3", "25,100 3 6 7 8"],
    outsider: "3 6 25 25 75 100",
    commands: ["list", "solve", "stats"],
  },
  {
    name: "1..30",
    flags: "--deck 1..30",
    typed: ["30 29 28 27"],
    outsider: "1 2 3 31",
    commands: ["list", "solve"],
  },
];

const browser = await launch();
try {
  for (const { name, flags, typed, outsider, commands } of GAMES) {
    const db = join(folder, name);
    assert.equal(make24("generate", ...flags.split(" ").filter(Boolean), "--out", db).status, 0);
    const html = make24("stats", "--db", db, "--format", "html").stdout;
    const page = await browser.newPage({ viewport: PHONE });
    page.on("pageerror", assert.ifError);
    await page.setContent(html);

    await checkLookUp(page, db, typed);
    if (name === "classic") await checkRefusals(page);
    await page.getByLabel("Look up a hand").fill(outsider);
    const printed = await page.locator(".command").allTextContents();
    printed.push((await page.locator("#answer").innerText()).split("\n")[1], await commandWithoutScripts(html));
    assert.deepEqual([...new Set(printed.map((command) => command.split(" ")[1]))].sort(), commands);
    checkCommands(new Set(printed), db);

    await checkLayout(page);
    await checkPrintAfterScrolling(page);
    await checkPictures(page, ["stats", "--db", db], name === "classic" ? "section:has(table)" : "#pairs");
    if (name === "classic") await checkTypingWhileLoading(page, html);
    await page.close();
    console.log(`${name}: ${typed.length} spellings, ${new Set(printed).size} commands and the layout are right.`);
  }
  // The last two have the longest labels.
  for (const command of ["survey", "survey --preset countdown --deck 1..3,25x1,50x1,75x1,100x1", "stats --preset countdown --deck 10x2,25x1,50x1,75x1,100x3 --target 950 --solutions all"]) {
    const page = await browser.newPage({ viewport: PHONE });
    await page.setContent(make24(...command.split(" "), "--format", "html").stdout);
    await checkLayout(page);
    await checkPictures(page, command.split(" "), command.startsWith("stats") ? "#hardest" : "#targets");
    await page.close();
    console.log(`${command}: the layout and the pictures are right.`);
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}

/**
 * With scripts off, the box must say so, and offer a command in its place.
 * @param {string} html
 */
async function commandWithoutScripts(html) {
  const page = await browser.newPage({ javaScriptEnabled: false });
  await page.setContent(html);
  assert.match(await page.locator("#look-up").innerText(), /needs JavaScript/);
  const command = await page.locator("#look-up .command").innerText();
  await page.close();
  return command;
}
