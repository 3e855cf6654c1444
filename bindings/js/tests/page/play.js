import assert from "node:assert/strict";
import { rows } from "../tool.js";
import { ascii, chooseLevel, control, doubleTap, goTo, heard, news, onTable, pageTest } from "./phone.js";
import { playThis, reload, reloadWith } from "./phone.js";

/** Puts a hand on the table as though "Any" had dealt it. */
async function dealAny(page, hand) {
  const dealt = hand.map((value) => ({ value: String(value) }));
  const round = { choices: { game: "thirteen", signs: "+-*/", level: 0 }, dealt, taps: [] };
  await reloadWith(page, { "make24.play": JSON.stringify({ level: 0, round }) });
  await goTo(page, "play");
}

pageTest("a game is won through a fraction, after a hint and an undo", "en-US", async (page, press) => {
  await playThis(page, "3 3 8 8");
  await press("No solution");
  assert.match(await news(page), /were dealt can make 24/);
  await press("3", "times", "8");
  assert.match(await news(page), /You have 24, but every card must be used/);
  await press("Hint");
  assert.match(await news(page), /can't make 24. Undo/);
  await press("Undo", "8", "divided by", "3", "Hint", "Hint");
  assert.match(await news(page), /3 − 8\/3 = 1\/3/);
  await press("3", "minus", "8/3", "8", "divided by", "1/3");
  assert.match(await news(page), /You made 24!\s+That is the only solution/);
  assert.equal(ascii(await page.innerText("#ways .found h3")), rows("query 3 3 8 8")[0].solutions[0]);
  assert.equal(await page.isVisible("#reordered"), false);
});

pageTest("hints keep to their plan once it is followed", "en-US", async (page, press) => {
  await playThis(page, "1 4 7 12");
  await press("Hint");
  assert.match(await news(page), /Add them all/);
  await press("1", "plus", "4", "Hint", "Hint");
  assert.match(await news(page), /^Try \d+ \+ \d+/);
});

pageTest("no button moves as the steps pile up, and a win in another order says so", "en-US", async (page, press) => {
  await playThis(page, "10 11 12 13");
  const undo = () => page.locator("#undo").boundingBox();
  const before = await undo();
  await press("10", "divided by", "11", "divided by", "12", "divided by", "13");
  assert.match(await news(page), /makes 5\/858, not 24/);
  assert.deepEqual(await undo(), before);
  await press("Undo", "Undo", "Undo", "10", "minus", "11", "plus", "12", "plus", "13");
  assert.equal(await page.isVisible("#reordered"), true);
});

pageTest("a game by keyboard names the solution that was found", "en-US", async (page) => {
  await playThis(page, "3 3 6 10");
  await page.focus("#cards");
  // 3 + 3, then 6 − 10, which is undone, then 10 − 6, and the product. With the sixes swapped it is another solution.
  const keys = "Tab Enter + Tab Enter Tab Enter - Tab Enter Backspace Enter - Shift+Tab Enter * Shift+Tab Enter";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  const [{ solution }] = rows("check 3 3 6 10 --explain --answer (3+3)*(10-6)");
  assert.equal(ascii(await page.innerText("#ways .found h3")), solution);
  assert.equal(await page.innerText(":focus"), "Next hand");
});

pageTest("a double tap counts once, and so does a hand that is won twice", "en-US", async (page, press) => {
  await playThis(page, "1 2 3 4");
  // The two lower cards lie where "Play it again" and "Next hand" appear.
  for (const [third, last] of [["3", "4"], ["4", "3"]]) {
    await press("1");
    await doubleTap(page, control(page, "times"));
    await press("2", "times", third, "times");
    await doubleTap(page, control(page, last));
    assert.match(await news(page), /You made 24/);
    assert.equal(await page.innerText(":focus"), "Next hand");
    assert.equal(await page.innerText("#score"), "Solved 1 · In a row 1");
    await doubleTap(page, control(page, "Play it again"));
    assert.equal(await page.locator("#cards [aria-pressed=true]").count(), 0);
  }
  await press("Give up", "Next hand", "Give up");
  await reload(page);
  assert.equal(await page.innerText("#score"), "Solved 1 · In a row 0");
  page.once("dialog", (dialog) => dialog.accept());
  await press("Reset the score");
  assert.equal(await page.innerText("#score"), "Solved 0 · In a row 0");
});

pageTest("nothing gives away a hand with no solution, and calling it wins", "en-US", async (page, press) => {
  const said = [];
  for (const hand of [[1, 1, 7, 10], [1, 1, 7, 7]]) {
    await dealAny(page, hand);
    await press("Hint");
    const firstHint = await news(page);
    await press("1", "plus", "7");
    for (let step = 0; step < 2; step++) {
      await press("plus");
      await page.locator("#cards button:enabled[aria-pressed=false]").first().click();
    }
    said.push([firstHint, (await news(page)).replace(/\d+/, "")]);
  }
  assert.deepEqual(said[0], said[1]);
  assert.match(said[1][1], /tap “No solution”/);
  await press("Hint");
  assert.doesNotMatch(await news(page), /Undo/);
  await press("No solution");
  assert.match(await news(page), /Well spotted/);
  assert.equal(await page.innerText("#score"), "Solved 1 · In a row 1");
});

pageTest("with fewer signs a level is the tool's level of that game", "en-US", async (page, press) => {
  await goTo(page, "play");
  await chooseLevel(page, "5");
  for (const [ops, signs] of [["+-", "+−"], ["+-*", "+−×"]]) {
    await page.selectOption("#signs", ops);
    assert.equal((await page.locator("#ops button:visible").allInnerTexts()).join(""), signs);
    const hand = String((await onTable(page)).sort((a, b) => a - b));
    assert.ok(rows(`list --ops ${ops} --level 5`).some((record) => String(record.hand) === hand), hand);
    await press("Give up");
    assert.match(await news(page), /Level 5 of 5/);
    assert.doesNotMatch(await page.innerText("#ways"), /÷/);
  }
});

pageTest("a double tap on Undo takes back one step, by mouse or by finger", "en-US", async (page, press) => {
  await playThis(page, "1 2 3 4");
  await press("1", "plus", "2", "times", "4");
  await doubleTap(page, control(page, "Undo"));
  assert.deepEqual(await onTable(page), ["3", "3", "4"]);
  await press("3", "times", "4");
  await control(page, "Undo").click({ trial: true });
  const { x, y } = await control(page, "Undo").boundingBox();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  // The second lands too far from the first for the browser to count them as one double tap.
  await page.touchscreen.tap(x + 15, y + 20);
  await page.mouse.click(x + 45, y + 20);
  assert.deepEqual(await onTable(page), ["3", "3", "4"]);
  await page.clock.resume();
  await press("Undo");
  assert.deepEqual(await onTable(page), ["1", "2", "3", "4"]);
});

pageTest("without ÷ a step below 0 isn't played, and the page says why", "en-US", async (page, press) => {
  for (const signs of ["+-", "+-*"]) {
    await page.selectOption("#signs", signs);
    await playThis(page, "5 7 10 12");
    await press("5", "minus", "12");
    assert.match(await news(page), /below 0.*larger card first/);
    assert.deepEqual(await onTable(page), ["5", "7", "10", "12"]);
    await press("12", "minus", "5", "Hint", "Hint");
    assert.match(await news(page), /^Try \d+ [+−×] \d+ = \d+/);
    await press("7", "minus");
    await page.locator("#cards button").nth(1).click();
    assert.deepEqual(await onTable(page), ["0", "10"]);
  }
  await page.selectOption("#signs", "+-*/");
  await playThis(page, "5 7 10 12");
  await press("5", "minus", "12");
  assert.deepEqual(await onTable(page), ["7", "10", "−7"]);
});

pageTest("a screen reader hears the new cards and each hint once", "en-US", async (page, press) => {
  await heard(page);
  for (const deal of [() => goTo(page, "play"), () => chooseLevel(page, "2"), () => press("Give up", "Next hand")]) {
    await deal();
    const cards = `Your cards: ${(await onTable(page)).join(", ")}.`;
    assert.equal((await heard(page)).filter((said) => said.includes(cards)).length, 1);
  }
  await press("Hint");
  await page.locator("#cards button").first().click();
  await press("plus");
  assert.deepEqual(await heard(page), [await news(page)]);
});
