import assert from "node:assert/strict";
import { technique } from "make24/game";
import { rows } from "../tool.js";
import { ascii, control, doubleTap, heard, pageTest, reload } from "./phone.js";

const BACK = "Take the last card back";

pageTest("tapped cards give each hint once, and then the solutions", "en-GB", async (page, press) => {
  const [record] = rows("query 3 3 6 10 --steps");
  await press("3", "3", "K", BACK, "6");
  await doubleTap(page, control(page, "10"));
  assert.match(await page.innerText("#verdict"), new RegExp(`^Yes.*${record.solutions.length} solutions`, "s"));
  await heard(page);
  await doubleTap(page, control(page, "Hint"));
  assert.equal(await page.innerText("#hints"), rows("query 3 3 6 10 --hint 1")[0].hint);
  assert.equal(await page.isVisible("#solutions"), false);
  await press("Hint", "Solutions");
  assert.deepEqual(await heard(page), await page.locator("#hints p").allInnerTexts());
  assert.deepEqual((await page.locator("#solutions h3").allInnerTexts()).map(ascii), record.solutions);
  const steps = await page.locator("#solutions .steps").allInnerTexts();
  assert.deepEqual(steps.map((lines) => lines.replaceAll("\n", ", ")), record.steps);
});

pageTest("the keys go on from what was typed", "en-US", async (page, press) => {
  for (const [typed, key, expected] of [
    ["8833", BACK, "8 8 3"],
    ["A55K", BACK, "A 5 5"],
    ["4 4 10 10", BACK, "4 4 10"],
    ["3 3 8 x", BACK, "3 3 8"],
    ["338x", BACK, "338"],
    ["红桃Q、Q、10", BACK, "红桃Q、Q、"],
    ["A55", "5", "A 5 5 5"],
    ["883", "3", "8 8 3 3"],
    ["12", "2", "12 2"],
    ["3 x", "8", "3 x 8"],
    ["3 3 8 8", "K", "K"],
  ]) {
    await page.fill("#typed", typed);
    await press(key);
    assert.equal((await page.inputValue("#typed")).trim(), expected);
  }
});

pageTest("a hand that is still being typed is no error", "en-US", async (page) => {
  await page.clock.install();
  for (const typed of ["A55", "1010", "11121", "红", "3 3 8 8.", "3 3"]) {
    await page.fill("#typed", typed);
    await page.clock.fastForward(60_000);
    assert.equal(await page.getAttribute("#verdict", "data-tone"), "", typed);
  }
  await page.fill("#typed", "883");
  assert.deepEqual(await page.locator("#hand b").allInnerTexts(), ["8", "8", "3"]);
  await page.fill("#typed", "11121");
  await page.press("#typed", "Enter");
  assert.match(await page.innerText("#verdict[data-tone=bad]"), /several ways/);
});

pageTest("typed cards follow the rules and the language, which are remembered", "zh-CN", async (page, press) => {
  const verdict = async (typed) => {
    await page.fill("#typed", typed);
    await page.press("#typed", "Enter");
    return page.innerText("#verdict");
  };
  assert.match(await verdict("红桃Q、Q、Ａ、A"), /^能算出/);
  await page.selectOption("#rules", { label: "J Q K 算 1" });
  assert.match(await page.innerText("#verdict"), /^算不出.*整数是 4。/s);
  assert.match(await verdict("1 2 3"), /3 张牌/);
  assert.match(await verdict("<b>x"), /<b>x/);
  await page.selectOption("#signs", "+-");
  await press("English");
  await reload(page);
  assert.match(await verdict("Q Q A A"), /^No/);
  assert.match(await verdict("1 2 3 4"), /^No/);
  const [{ hand }] = rows("list --preset faces-one --ops +- --percentile 60..80");
  assert.match(await verdict(hand.join(" ")), /Level 4 of 5/);
});

pageTest("a method is named and explained beside its solution", "zh-CN", async (page, press) => {
  await page.fill("#typed", "3 8 5 5");
  for (const lang of ["zh", "en"]) {
    if (lang === "zh") await press("看解法");
    else await press("English");
    const shown = await page.innerText("#solutions");
    for (const name of ["3x8", "zero-one"]) {
      const { player_name, meaning } = technique(name, { lang });
      assert.ok(shown.includes(`${player_name} ${meaning}`) && !shown.includes(name), shown);
    }
  }
});
