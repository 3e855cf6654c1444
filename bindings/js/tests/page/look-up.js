import assert from "node:assert/strict";
import { technique } from "make24/game";
import { rows } from "../tool.js";
import { ascii, control, doubleTap, goTo, heard, pageTest, reload } from "./phone.js";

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
    ["338x", BACK, "3 3 8"],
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

const shownCards = async (page) => (await page.locator("#hand b").allInnerTexts()).join(" ");

pageTest("typing after a tap starts a new card", "en-US", async (page, press) => {
  for (const [taps, typed, expected] of [
    [["3", "3", "8"], "8", "3 3 8 8"],
    [["3", "3"], "88", "3 3 8 8"],
    [["3", "3"], "12", "3 3 12"],
    [["3", "3"], "1213", "3 3 12 13"],
    [["A"], "55k", "1 5 5 13"],
    [["3", "3", "8"], "25", "3 3 8 25"],
    [["3", "3", "8", "K", BACK], "8", "3 3 8 8"],
  ]) {
    await press("Clear", ...taps);
    await page.focus("#typed");
    await page.keyboard.press("End");
    await page.keyboard.type(typed);
    assert.equal(await shownCards(page), expected);
  }
});

pageTest("keys that are typed before the box has the focus go into it", "en-US", async (page, press) => {
  await page.keyboard.type("3388");
  assert.equal(await shownCards(page), "3 3 8 8");
  // Enter moves the focus to Hint, and the next key starts the next hand.
  await page.keyboard.type("\n1 5");
  await press("5");
  await page.keyboard.type("10");
  assert.equal(await shownCards(page), "1 5 5 10");
  await page.focus("#rules");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("J");
  assert.equal(await shownCards(page), "1 5 5 11");
  await goTo(page, "play");
  await page.keyboard.type("7");
  assert.equal(await page.inputValue("#typed"), "1 5 5 J");
});

pageTest("a number that the pack lacks is answered, with a remark", "en-US", async (page) => {
  for (const [pack, typed, expected] of [
    ["thirteen", "25 1 1 1", /^Yes.*has no 25\./s],
    ["thirteen", "0 0 0 14", /^No.*has no 0 or 14\./s],
    ["ten", "12 2 1 1", /^Yes.*has no 12\./s],
    ["facesTen", "13 2 1 1", /^Yes.*has no 13\./s],
    ["facesTen", "K 2 1 1", /^(?!.*has no)/s],
  ]) {
    await page.selectOption("#rules", pack);
    await page.fill("#typed", typed);
    assert.match(await page.innerText("#verdict"), expected);
  }
});

pageTest("a joker shows which cards rescue a hand", "en-US", async (page, press) => {
  const rescues = () => page.locator("#rescues button").allInnerTexts();
  const values = Array.from({ length: 13 }, (_, place) => place + 1);
  const expected = values.filter((value) => rows(`query 1 1 7 ${value}`)[0].solvable).map(String);
  await press("A", "Joker", "A", "7");
  assert.equal(await shownCards(page), "1 1 7 ?");
  assert.deepEqual(await rescues(), expected);
  assert.match(await page.innerText("#verdict"), new RegExp(`^Yes.*${expected.length} of the 13 values`, "s"));
  for (const typed of ["117?", "1 joker 1 7", "王 1 1 7", "1 1 7 ？"]) {
    await page.fill("#typed", typed);
    assert.deepEqual(await rescues(), expected, typed);
  }
  await doubleTap(page, page.locator("#rescues button").last());
  assert.equal(await shownCards(page), `1 1 7 ${expected.at(-1)}`);
  assert.equal(await page.innerText(":focus"), "Hint");
  assert.deepEqual(await rescues(), []);

  await page.selectOption("#rules", "ten");
  await page.selectOption("#signs", "+-");
  await press("Clear", "2", "3", "Joker", "Joker");
  assert.deepEqual(await rescues(), ["9, 10"]);
  await press(BACK, "4");
  assert.match(await page.innerText("#verdict"), /^No.*joker/s);
  await page.fill("#typed", "2 ? ? ?");
  await page.press("#typed", "Enter");
  assert.match(await page.innerText("#verdict[data-tone=bad]"), /joker/);
});

pageTest("a hand may be typed with its own target, but isn't played", "en-US", async (page, press) => {
  await page.fill("#typed", "1 1 1 2 = 5");
  await press("Solutions");
  assert.match(await page.innerText("#verdict"), /^Yes, they make 5/);
  assert.equal(ascii(await page.innerText("#solutions h3")), `${rows("solve 1 1 1 2 --target 5")[0].solutions[0]}=5`);
  assert.equal(await page.isVisible("#play-this"), false);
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
  const [{ hand }] = rows("list --preset faces-one --ops +- --level 4");
  assert.match(await verdict(hand.join(" ")), /Level 4 of 5/);
});

pageTest("solutions that are open don't give away the hand that another pack makes", "en-US", async (page, press) => {
  await page.fill("#typed", "K Q 2 2");
  await press("Solutions");
  await page.selectOption("#rules", "facesTen");
  assert.match(await page.innerText("#verdict"), /^Yes/);
  assert.equal(await page.isVisible("#solutions"), false);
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
