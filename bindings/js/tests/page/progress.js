// What the page remembers: across reloads, tabs, versions and changes of choice.

/* global window */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { rows, tool } from "../tool.js";
import { chooseLevel, goTo, news, onTable, PAGE, pageTest, playThis, pressOn, reload, reloadWith } from "./phone.js";

const WIN_1234 = ["1", "times", "2", "times", "3", "times", "4"];
const score = (page) => page.innerText("#score");
const handOnTable = async (page) => (await onTable(page)).sort((a, b) => a - b).join(" ");

/** Adds the first card to the last, and gives the numbers that are left. */
async function begin(page) {
  await page.locator("#cards button").first().click();
  await pressOn(page)("plus");
  await page.locator("#cards button").last().click();
  const numbers = await onTable(page);
  assert.equal(numbers.length, 3);
  return numbers;
}

async function openTab(page, script = () => {}) {
  const tab = await page.context().newPage();
  await tab.addInitScript(script);
  await tab.goto(`${PAGE.href}#play`);
  await tab.locator("#ops").waitFor();
  return tab;
}

pageTest("a game outlasts a reload, a stray tap on a level, and a looked-up hand", "en-US", async (page, press) => {
  await goTo(page, "play");
  await chooseLevel(page, "4");
  const dealt = await onTable(page);
  assert.equal(rows(`query ${dealt.join(" ")}`)[0].level, 4);
  await chooseLevel(page, "3");
  await chooseLevel(page, "4");
  assert.deepEqual(await onTable(page), dealt);

  const underWay = await begin(page);
  await reload(page);
  assert.equal(await page.inputValue("#play-level :checked"), "4");
  await chooseLevel(page, "5");
  assert.deepEqual(await onTable(page), underWay);
  assert.match(await news(page), /starts with the next hand/);
  await press("New hand");
  assert.equal(rows(`query ${await handOnTable(page)}`)[0].level, 5);
  await chooseLevel(page, "4");
  assert.deepEqual(await onTable(page), underWay);

  await playThis(page, "1 2 3 4");
  await press("Give up", "Next hand");
  assert.deepEqual(await onTable(page), underWay);
  await press("Undo");
  assert.deepEqual(await onTable(page), dealt);
});

pageTest("the hand on the table is always of the rules in the menus", "en-US", async (page, press) => {
  await goTo(page, "play");
  const underWay = await begin(page);
  await goTo(page, "print");
  await page.selectOption("#signs", "+-");
  await goTo(page, "play");
  assert.deepEqual(await page.locator("#ops button:visible").allInnerTexts(), ["+", "−"]);
  await press("Give up");
  assert.match(await page.innerText("#ways"), /^[^×÷]+= 24[^×÷]+$/);
  await page.selectOption("#signs", "+-*/");
  assert.deepEqual(await onTable(page), underWay);
  await page.selectOption("#rules", "facesOne");
  assert.ok((await onTable(page)).length === 4 && (await onTable(page)).every((value) => value <= 10));
  await page.selectOption("#rules", "thirteen");
  assert.deepEqual(await onTable(page), underWay);
});

pageTest("a hand from Look up is never lost, nor begun twice", "en-US", async (page, press) => {
  await playThis(page, "3 3 8 8");
  const first = await begin(page);
  await playThis(page, "1 5 5 5");
  await playThis(page, "3 3 7 7");
  await playThis(page, "8 3 8 3");
  assert.deepEqual(await onTable(page), first);
  await chooseLevel(page, "2");
  await press("New hand");
  await page.selectOption("#signs", "+-");
  await reload(page);
  await page.selectOption("#signs", "+-*/");
  await chooseLevel(page, "1");
  for (const hand of ["3 3 8 8", "3 3 7 7", "1 5 5 5"]) {
    await press("Give up");
    assert.equal(await handOnTable(page), hand);
    await press("Next hand");
  }
  assert.equal(rows(`query ${await handOnTable(page)}`)[0].level, 1);
});

pageTest("a hand whose answer was shown doesn't score, until the score is reset", "en-US", async (page, press) => {
  await playThis(page, "1 2 3 4");
  await press("Give up");
  await reload(page);
  await playThis(page, "4 3 2 1");
  await press(...WIN_1234);
  assert.match(await news(page), /You made 24.*doesn't score/s);
  assert.equal(await score(page), "Solved 0 · In a row 0");

  // A peek at the hand that is on the table.
  await playThis(page, "1 1 4 6");
  await goTo(page, "look-up");
  await press("Solutions");
  await goTo(page, "play");
  await press("4", "times", "6", "times", "1", "times", "1");
  assert.equal(await score(page), "Solved 0 · In a row 0");

  page.once("dialog", (dialog) => dialog.accept());
  await press("Reset the score", "Play it again", "4", "times", "6", "times", "1", "times", "1");
  assert.equal(await score(page), "Solved 0 · In a row 0");
  for (let wins = 0; wins < 2; wins++) {
    await playThis(page, "1 2 3 4");
    await press(...WIN_1234);
    assert.equal(await score(page), "Solved 1 · In a row 1");
  }
});

pageTest("no hand comes again until all the others have come, even across reloads", "en-US", async (page, press) => {
  await page.selectOption("#rules", "ten");
  await page.selectOption("#signs", "+-");
  await goTo(page, "play");
  const level = rows("list --deck 1..10 --ops +- --level 1").map(({ hand }) => hand.join(" "));
  await page.clock.install();
  const came = [];
  while (came.length < level.length + 2) {
    came.push(await handOnTable(page));
    for (const name of ["Give up", "Next hand"]) {
      await press(name);
      await page.clock.fastForward(1000);
    }
    if (came.length % 8 === 3) await reload(page);
  }
  assert.deepEqual(came.slice(0, level.length).sort(), level.sort());
  assert.notEqual(came.at(-3), came.at(-2));
  assert.notEqual(came.at(-2), came.at(-1));
});

pageTest("a second tab follows the first, and either may go on", "en-US", async (page, press) => {
  const older = await openTab(page);
  await page.bringToFront();
  await playThis(page, "1 2 3 4");
  await press(...WIN_1234);
  await page.selectOption("#signs", "+-*");
  const underWay = await begin(page);
  await older.locator("#working li").waitFor();
  await older.locator("#cards button:disabled.empty").waitFor();
  assert.deepEqual(await onTable(older), underWay);
  assert.equal(await older.inputValue("#signs"), "+-*");
  assert.equal(await score(older), "Solved 1 · In a row 1");
  await pressOn(older)("Undo");
  await page.locator("#working li").waitFor({ state: "detached" });
  assert.deepEqual(await onTable(page), await onTable(older));
});

pageTest("an older tab that has heard of no change overwrites nothing", "en-US", async (page, press) => {
  const older = await openTab(page, () => window.addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await page.bringToFront();
  await playThis(page, "1 2 3 4");
  await press(...WIN_1234, "Next hand");
  const underWay = await begin(page);
  await goTo(page, "print");
  await page.fill("#title", "Class 3");
  assert.equal(await score(older), "Solved 0 · In a row 0");
  await pressOn(older)("Give up");
  await goTo(older, "print");
  await older.fill("#count", "6");
  await page.locator("#meaning", { hasText: "6 puzzles" }).waitFor();
  await reload(page);
  assert.equal(await page.inputValue("#title"), "Class 3");
  await goTo(page, "play");
  assert.deepEqual(await onTable(page), underWay);
  assert.equal(await score(page), "Solved 1 · In a row 1");
});

pageTest("all that version 1.2 saved is loaded", "en-US", async (page, press) => {
  await reloadWith(page, JSON.parse(readFileSync(new URL("saved-by-1.2.json", import.meta.url), "utf8")));
  await goTo(page, "play");
  assert.equal(await score(page), "答对 2 题 · 连对 2 题");
  assert.deepEqual(await onTable(page), ["11", "8", "−5"]);
  await press("English", "Hint");
  assert.match(await news(page), /went below 0. Undo/);
  await press("Undo");
  assert.deepEqual(await onTable(page), ["11", "8", "7", "12"]);
  await goTo(page, "print");
  assert.equal(await page.getAttribute("#sheet", "srcdoc"), tool("deal --format html --ops +- --count 8 --sheets 2 --seed 944362"));
  await page.selectOption("#signs", "+-*/");
  await goTo(page, "play");
  await chooseLevel(page, "4");
  assert.deepEqual(await onTable(page), ["117", "11", "2"]);
});

pageTest("what can't be read is left behind, and the rest is kept", "en-US", async (page, press) => {
  const round = (hand) => ({ choices: { game: "thirteen", signs: "+-*/", level: 1 }, dealt: [...hand].map((value) => ({ value })), taps: [] });
  const play = { level: 1, solved: 7, streak: 3, round: round("x"), setAside: { old: { ...round("1234"), isPractice: true } } };
  await reloadWith(page, { "make24.play": JSON.stringify(play), "make24.print": "{", "make24.signs": "%" });
  await goTo(page, "play");
  await press(...WIN_1234);
  assert.match(await news(page), /doesn't score/);
  assert.equal(await score(page), "Solved 7 · In a row 3");
  await goTo(page, "print");
  assert.match(await page.innerText("#meaning"), /1 sheet of 12 puzzles, from 1,362 hands/);
  await reloadWith(page, { "make24.print": JSON.stringify({ method: "guess", own: "3 3 8 8" }) });
  assert.deepEqual([await page.inputValue("#method"), await page.inputValue("#own")], ["", "3 3 8 8"]);
});

pageTest("with no storage, things last until the page is closed", "en-US", async (page) => {
  const tab = await openTab(page, () => {
    window.Storage.prototype.getItem = window.Storage.prototype.setItem = () => {
      throw new Error("denied");
    };
  });
  await tab.selectOption("#signs", "+-*");
  await playThis(tab, "1 2 3 4");
  await pressOn(tab)(...WIN_1234);
  assert.equal(await score(tab), "Solved 1 · In a row 1");
  assert.equal(await tab.inputValue("#signs"), "+-*");
});
