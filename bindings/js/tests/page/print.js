import assert from "node:assert/strict";
import { check } from "make24";
import { cards, lesson } from "make24/game";
import { rows, tool } from "../tool.js";
import { chooseLevel, goTo, heard, pageTest, reload, reloadWith } from "./phone.js";

const sheet = (page) => page.getAttribute("#sheet", "srcdoc");
const toolsSheet = (flags) => tool(`deal --format html ${flags}`);

/** The size of each page's drawing, which differs if anything is added, moved or left out. */
async function printedPages(page, paper = { format: "A4" }) {
  const pdf = (await page.pdf(paper)).toString("latin1");
  const contents = [...pdf.matchAll(/\/Contents (\d+) 0 R/g)];
  return contents.map(([, id]) => Number(pdf.match(new RegExp(`\\n${id} 0 obj\\s*<<[^>]*/Length (\\d+)`))[1]));
}

pageTest("the sheets are the tool's, and their choices are remembered", "zh-CN", async (page) => {
  await page.selectOption("#rules", { label: "用 1 到 10" });
  await goTo(page, "print");
  await chooseLevel(page, "2");
  await page.getByLabel("方法").selectOption({ label: "见3凑8" });
  await page.getByLabel("题数").fill("8");
  await page.getByLabel("份数").fill("３");
  await heard(page);
  await page.getByLabel("编号").fill("7");
  assert.match((await heard(page)).join("|"), /^[^|]*编号 7：共 3 份，每份 8 题[^|]*$/);
  const expected = toolsSheet("--deck 1..10 --level 2 --technique 3x8 --count 8 --sheets 3 --seed 7 --lang zh");
  assert.equal(await sheet(page), expected);
  await reload(page);
  assert.equal(await sheet(page), expected);

  const [opened] = await Promise.all([page.context().waitForEvent("page"), page.click("#open")]);
  await opened.getByText("参考答案").first().waitFor();
  assert.equal(await opened.locator(".puzzles li").count(), 24);
  assert.match(await opened.innerText(".page"), /见3凑8/);
  assert.match(await opened.innerText(".key"), /见3凑8/);
});

/** The cells of each row of the key: the cards, the answer and the level. */
async function keyRows(page) {
  const rows = await page.locator("#printout .key tr").all();
  return Promise.all(rows.map((row) => row.locator("td").allTextContents()));
}

/** How many hands the present choices leave. */
async function handsLeft(page) {
  const [, count] = (await page.innerText("#meaning")).match(/from ([\d,]+) hands/);
  return Number(count.replace(",", ""));
}

pageTest("with fewer signs, each level of each pack has 10% to 30% of its hands", "en-US", async (page) => {
  await goTo(page, "print");
  await page.fill("#count", "1");
  for (const signs of ["+-", "+-*"]) {
    await page.selectOption("#signs", signs);
    for (const pack of ["thirteen", "ten", "facesOne", "facesTen"]) {
      await page.selectOption("#rules", pack);
      await chooseLevel(page, "Any");
      const all = await handsLeft(page);
      for (const level of ["1", "2", "3", "4", "5"]) {
        await chooseLevel(page, level);
        const share = (await handsLeft(page)) / all;
        assert.ok(0.1 <= share && share <= 0.3, `${signs} ${pack} level ${level}: ${share}`);
      }
    }
  }
});

pageTest("under + and − level 1 only adds, level 5 subtracts, and the sheet names that level", "en-US", async (page) => {
  await page.selectOption("#signs", "+-");
  await goTo(page, "print");
  await page.fill("#count", "40");
  for (const [level, subtracts] of [["1", false], ["5", true]]) {
    await chooseLevel(page, level);
    const key = (await keyRows(page)).map(([, answer, printedLevel]) => [answer.includes("−"), printedLevel]);
    assert.deepEqual(key, Array(40).fill([subtracts, `level ${level}`]));
    assert.match(await page.locator("#printout header small").first().textContent(), new RegExp(`· level ${level} ·`));
  }
});

pageTest("the key of one method ends in its step, and has no level of another solution", "en-US", async (page) => {
  await goTo(page, "print");
  await page.selectOption("#method", "3x8");
  await page.fill("#seed", "7");
  await page.fill("#count", "60");
  const key = await keyRows(page);
  assert.equal(key.length, 60);
  for (const [hand, answer, level] of key) {
    assert.match(check(hand, answer, { explain: true }).steps.at(-1).text, /^(3 × 8|8 × 3) = 24$/, answer);
    const { worked: [easiest], level: easiestLevel } = lesson(hand);
    assert.equal(level, easiest.techniques.includes("3x8") ? `level ${easiestLevel}` : "", hand);
  }
});

pageTest("a choice that can't be met is explained, and stays as it was", "en-US", async (page) => {
  const assertRefused = async (reason) => {
    assert.match(await page.innerText("#meaning[data-tone=bad]"), reason);
    assert.equal(await page.isVisible("#paper"), false);
    assert.equal(await page.locator("#to-printer[inert]").count(), 1);
  };
  await goTo(page, "print");
  await page.fill("#seed", "7");
  await page.selectOption("#method", "zero-one");
  await chooseLevel(page, "5");
  await assertRefused(/No hand fits.*Choose the level “Any”/s);
  await page.selectOption("#signs", "+-");
  await page.selectOption("#signs", "+-*/");
  assert.equal(await page.inputValue("#method"), "zero-one");

  await page.selectOption("#method", "fraction");
  await page.fill("#count", "100");
  await assertRefused(/only \d+ hands.*Choose “Any method” to have \d+ hands/s);
  await chooseLevel(page, "Any");
  await reload(page);
  assert.equal(await page.inputValue("#count"), "100");
  await page.selectOption("#method", "");
  assert.equal(await sheet(page), toolsSheet("--count 100 --seed 7"));
  await page.fill("#sheets", "5000");
  await assertRefused(/Choose 1 to 24 sheets/);
});

pageTest("a term of easy sheets repeats hands only when that is allowed", "en-US", async (page) => {
  await page.selectOption("#signs", "+-");
  await goTo(page, "print");
  await chooseLevel(page, "1");
  await page.fill("#seed", "7");
  await page.fill("#sheets", "10");
  const pool = rows("list --ops +- --level 1").length;
  assert.match(await page.innerText("#meaning"), new RegExp(`The ${pool} hands fill only ${Math.floor(pool / 12)} sheets`));
  await page.check("#repeat");
  assert.equal(await sheet(page), toolsSheet("--ops +- --level 1 --count 12 --sheets 10 --repeat --seed 7"));
  // Back leaves the view, and doesn't go through the earlier previews.
  await page.goBack();
  await page.locator("#typed").waitFor();
});

pageTest("too few hands names the choice to loosen", "en-US", async (page) => {
  await goTo(page, "print");
  const hands = (flags) => rows(`list --solvable ${flags}`).length.toLocaleString("en");
  for (const [pack, signs, level, count, advice] of [
    ["ten", "+-", "1", "40", `Choose the level “Any” to have ${hands("--deck 1..10 --ops +-")} hands`],
    ["ten", "+-*/", "Any", "600", `Choose “Cards 1–13” to have ${hands("")} hands`],
    ["thirteen", "+-", "Any", "300", `Choose all four signs to have ${hands("")} hands`],
  ]) {
    await page.selectOption("#rules", pack);
    await page.selectOption("#signs", signs);
    await chooseLevel(page, level);
    await page.fill("#count", count);
    const said = await page.innerText("#meaning[data-tone=bad]");
    assert.ok(said.includes(advice), said);
  }
});

pageTest("the number that a sheet has makes that sheet again", "en-US", async (page) => {
  await goTo(page, "print");
  await page.fill("#seed", "944362");
  await page.fill("#sheets", "3");
  const second = page.locator("#printout .page").nth(1);
  const [set, puzzles] = [await sheet(page), await second.locator(".puzzles").textContent()];
  const [number] = (await second.textContent()).match(/944362-\d/);
  await page.fill("#seed", number);
  assert.equal(await sheet(page), set);
  await page.fill("#sheets", "1");
  await page.fill("#seed", "９４４３６２－２");
  assert.equal(await second.locator(".puzzles").textContent(), puzzles);
  assert.match(await page.innerText("#meaning"), /Number 944362-2: 2 sheets/);
  assert.equal(await page.locator("#printout .page").count(), 2);
});

/** Fifteen puzzles with their own targets. The third and the last have no solution. */
const OWN = [
  "8 3 8 3 = 24",
  "1 2 3 4 = 10",
  "1 1 1 1 = 24",
  ...[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((card) => `${card} 5 2 1 = ${card + 8}`),
  "2 2 2 2 = 99",
];

pageTest("one's own hands print whole and in order, under a title that stays text", "en-US", async (page) => {
  await goTo(page, "print");
  await page.getByLabel("Title").fill("<b>Class 3</b>");
  assert.equal(await page.locator("#printout h1").first().textContent(), "<b>Class 3</b>");
  await page.getByLabel("your own hands").fill(OWN.map((line, place) => `${place + 1}) ${line}\n`).join("\n"));
  await reload(page);
  assert.equal(await page.locator("#printout h1").first().textContent(), "<b>Class 3</b>");
  assert.equal(await page.isDisabled("#count"), true);

  const puzzles = await page.locator("#printout .puzzles li").all();
  const printed = await Promise.all(puzzles.map(async (puzzle) => {
    const ranks = await puzzle.locator(".card span:first-child").allTextContents();
    return `${cards(ranks).join(" ")} ${await puzzle.locator(".line").textContent()}`;
  }));
  assert.deepEqual(printed, OWN);
  const key = await page.locator("#printout .key tr").allTextContents();
  assert.deepEqual(key.map((row) => row.includes("no solution")), OWN.map((_, place) => place === 2 || place === 14));
  assert.match(await page.innerText("#meaning"), /^Your hands, in your order/);

  await page.fill("#own", "3 3 8 8\n\n1 2 3 4 10");
  assert.match(await page.innerText("#meaning"), /^Line 3 has 5 cards. A target goes after “=”/);
  assert.equal(await page.locator("#printout .puzzles li").count(), 2);
  await page.fill("#own", "3 3 8 8\n1 2 x 4");
  assert.match(await page.innerText("#meaning[data-tone=bad]"), /^Line 2.*“x”/s);
  await page.fill("#own", "");
  assert.equal(await page.locator("#printout .puzzles li").count(), 12);
});

pageTest("a list that comes all at once makes one sheet, and not one for each line", "en-US", async (page) => {
  await goTo(page, "print");
  await page.evaluate(() => {
    const makeLink = URL.createObjectURL;
    globalThis.sheetsMade = 0;
    URL.createObjectURL = (sheet) => {
      globalThis.sheetsMade += 1;
      return makeLink(sheet);
    };
  });
  await page.focus("#own");
  await page.keyboard.insertText(OWN.join("\n"));
  assert.equal(await page.evaluate(() => globalThis.sheetsMade), 1);
});

pageTest("no refusal is in English under Chinese", "zh-CN", async (page) => {
  await goTo(page, "print");
  for (const [box, text] of [
    ["#count", "0"],
    ["#count", "2000"],
    ["#sheets", "200"],
    ["#sheets", "201"],
    ["#seed", "7-"],
    ["#seed", "7-0"],
    ["#seed", "7-99999"],
    ["#title", "题".repeat(200)],
    ["#own", "3 3 8 题"],
    ["#own", "3 3 8 ?"],
    ["#own", "3 3 8 8 ="],
    ["#own", "3 3 8 8 = 99999999"],
    ["#own", "1 2 3 4 5 6 7 8 9"],
  ]) {
    const before = await page.inputValue(box);
    await page.fill(box, text);
    assert.match(await page.innerText("#meaning[data-tone=bad]"), /^(?!.*[a-z]{2}).*\p{Script=Han}/su, text);
    await page.fill(box, before);
  }
  // Chromium is slow to fill a box with so many lines, so these are stored.
  await reloadWith(page, { "make24.print": JSON.stringify({ own: "3 3 8 8\n".repeat(2401) }) });
  assert.match(await page.innerText("#meaning[data-tone=bad]"), /最多放 2400 行/);
});

pageTest("a sheet that is printed sideways is not cut", "en-US", async (page) => {
  await goTo(page, "print");
  await page.fill("#title", "A title so long that it takes a line of its own, for Class 3");
  for (const format of ["A4", "Letter"]) {
    // The sheet has one page, and its key the other.
    assert.equal((await printedPages(page, { format, landscape: true })).length, 2, format);
  }
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: 950, height: 695 });
  const spilling = (parts) =>
    parts.filter((part) => part.scrollHeight > part.clientHeight || part.scrollWidth > part.clientWidth).length;
  assert.equal(await page.locator("#printout .puzzles li").count(), 12);
  assert.equal(await page.locator("#printout .page, #printout .puzzles li").evaluateAll(spilling), 0);
});

pageTest("the browser's own Print gives the worksheet's pages, and nothing else", "en-US", async (page) => {
  await goTo(page, "print");
  await page.fill("#sheets", "2");
  const [opened] = await Promise.all([page.context().waitForEvent("page"), page.click("#open")]);
  await opened.locator(".key").first().waitFor();
  const [expected, printed] = [await printedPages(opened), await printedPages(page)];
  assert.equal(printed.length, expected.length);
  assert.ok(printed.length >= 3);
  printed.forEach((size, at) => assert.ok(Math.abs(size / expected[at] - 1) < 0.1, `${printed} against ${expected}`));
  await page.emulateMedia({ media: "print" });
  assert.equal(await page.isVisible("#choices"), false);
  assert.equal(await page.locator("#printout .page:visible").count(), 2);
});
