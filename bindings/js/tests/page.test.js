// The built page, opened from disk in Chromium at the size of a small phone.

import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { rows, tool } from "./tool.js";

const PAGE = new URL("../dist/make24.html", import.meta.url);
const WIDTH = 360;

const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
assert.ok(executablePath, "chromium is not on PATH; install it");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/** Each test also fails if the page throws, asks the network for anything, or ends wider than the phone. */
function pageTest(name, locale, work) {
  test(name, async () => {
    const context = await browser.newContext({ locale, viewport: { width: WIDTH, height: 640 }, offline: true });
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (request) => request.url().startsWith("http") && faults.push(request.url()));
    await page.goto(PAGE.href);
    const press = (name, role = "button") => page.getByRole(role, { name, exact: true, disabled: false }).first().click();
    await work(page, press);
    assert.deepEqual(faults, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), WIDTH);
    await context.close();
  });
}

const ascii = (school) => school.replace(/ = 24| /g, "").replaceAll("×", "*").replaceAll("÷", "/").replaceAll("−", "-");

async function playThis(page, press, hand) {
  await page.fill("#typed", hand);
  await press("Play it");
  await page.locator("#ops").waitFor();
}

test("it is under 1 MB", () => assert.ok(statSync(PAGE).size < 1_000_000));

pageTest("looking up tapped cards shows a hint, and then the solutions", "en-GB", async (page, press) => {
  const [record] = rows("query 3 3 6 10 --steps");
  for (const name of ["3", "3", "K", "Take the last card back", "6", "10"]) await press(name);
  assert.match(await page.innerText("#verdict"), new RegExp(`^Yes.*${record.solutions.length} solutions`, "s"));
  await press("Hint");
  assert.equal(await page.innerText("#hints"), rows("query 3 3 6 10 --hint 1")[0].hint);
  assert.equal(await page.isVisible("#solutions"), false);
  await press("Solutions");
  assert.deepEqual((await page.locator("#solutions h3").allInnerTexts()).map(ascii), record.solutions);
  const steps = await page.locator("#solutions .steps").allInnerTexts();
  assert.deepEqual(steps.map((lines) => lines.replaceAll("\n", ", ")), record.steps);
});

pageTest("typed cards follow the rules and the language, which are remembered", "zh-CN", async (page, press) => {
  const verdict = async (typed) => {
    await page.fill("#typed", typed);
    await page.press("#typed", "Enter");
    return page.innerText("#verdict");
  };
  assert.match(await verdict("红桃Q、Q、Ａ、A"), /^能算出/);
  await page.selectOption("#rules", { label: "J Q K 算 1" });
  assert.match(await page.innerText("#verdict"), /^算不出.*是 4。/s);
  assert.match(await verdict("1 2 3"), /3 张牌/);
  assert.match(await verdict("<b>x"), /<b>x/);
  await press("English");
  await page.reload();
  assert.match(await verdict("Q Q A A"), /^No/);
});

pageTest("a game is won through a fraction, after a hint and an undo", "en-US", async (page, press) => {
  await playThis(page, press, "3 3 8 8");
  await press("No solution");
  assert.match(await page.innerText("#news"), /were dealt can make 24/);
  for (const name of ["3", "plus", "8", "Hint"]) await press(name);
  assert.match(await page.innerText("#news"), /can't make 24. Undo/);
  for (const name of ["Undo", "8", "divided by", "3", "Hint", "Hint"]) await press(name);
  assert.equal(await page.innerText("#news"), "Try 3 − 8/3 = 1/3.");
  for (const name of ["3", "minus", "8/3", "8", "divided by", "1/3"]) await press(name);
  assert.match(await page.innerText("#news"), /You made 24!\s+That is the only solution/);
  assert.equal(ascii(await page.innerText("#ways .found h3")), rows("query 3 3 8 8")[0].solutions[0]);
  assert.equal(await page.isVisible("#reordered"), false);
});

pageTest("no button moves as the steps pile up, and a win in another order says so", "en-US", async (page, press) => {
  await playThis(page, press, "10 11 12 13");
  const undo = () => page.locator("#undo").boundingBox();
  const before = await undo();
  for (const name of ["10", "divided by", "11", "divided by", "12", "divided by", "13"]) await press(name);
  assert.match(await page.innerText("#news"), /makes 5\/858, not 24/);
  assert.deepEqual(await undo(), before);
  for (const name of ["Undo", "Undo", "Undo", "10", "minus", "11", "plus", "12", "plus", "13"]) await press(name);
  assert.equal(await page.isVisible("#reordered"), true);
});

pageTest("a game by keyboard names the solution that was found", "en-US", async (page, press) => {
  await playThis(page, press, "3 3 6 10");
  await page.focus("#cards");
  // 3 + 3, then 6 − 10, which is undone, then 10 − 6, and the product. With the sixes swapped it is another solution.
  const keys = "Tab Enter + Tab Enter Tab Enter - Tab Enter Backspace Enter - Shift+Tab Enter * Shift+Tab Enter";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  const [{ solution }] = rows("check 3 3 6 10 --explain --answer (3+3)*(10-6)");
  assert.equal(ascii(await page.innerText("#ways .found h3")), solution);
  assert.equal(await page.innerText(":focus"), "Next hand");
});

pageTest("a level deals its own hands, and a true call of no solution wins", "en-US", async (page, press) => {
  await press("Play", "link");
  await press("4", "radio");
  const dealt = async () => rows(`query ${(await page.locator("#cards b").allInnerTexts()).join(" ")}`)[0];
  assert.equal((await dealt()).level, 4);
  await press("Any", "radio");
  while ((await dealt()).solvable) for (const name of ["Give up", "Next hand"]) await press(name);
  await press("No solution");
  assert.match(await page.innerText("#news"), /Well spotted/);
});

pageTest("the worksheet is the tool's, and opens", "zh-CN", async (page, press) => {
  await page.selectOption("#rules", { label: "用 1 到 10" });
  await press("打印", "link");
  await press("2", "radio");
  await page.getByLabel("方法").selectOption("3x8");
  await page.getByLabel("题数").fill("5000");
  assert.match(await page.innerText("#meaning"), /题数请填/);
  await page.getByLabel("题数").fill("8");
  await page.getByLabel("编号").fill("7");
  const flags = "--deck 1..10 --level 2 --technique 3x8 --count 8 --seed 7 --lang zh";
  assert.equal(await page.getAttribute("#sheet", "srcdoc"), tool(`deal --format html ${flags}`));
  const [opened] = await Promise.all([page.context().waitForEvent("page"), press("打开", "link")]);
  await opened.getByText("参考答案").waitFor();
  assert.equal(await opened.locator(".puzzles li").count(), 8);
});
