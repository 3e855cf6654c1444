import assert from "node:assert/strict";
import { rows, tool } from "../tool.js";
import { chooseLevel, goTo, heard, pageTest, reload } from "./phone.js";

const sheet = (page) => page.getAttribute("#sheet", "srcdoc");
const toolsSheet = (flags) => tool(`deal --format html ${flags}`);

/** The size of each page's drawing, which differs if anything is added, moved or left out. */
async function printedPages(page) {
  const pdf = (await page.pdf({ format: "A4" })).toString("latin1");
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
  await assertRefused(/No hand of this level/);
  await page.selectOption("#signs", "+-");
  await page.selectOption("#signs", "+-*/");
  assert.equal(await page.inputValue("#method"), "zero-one");

  await page.selectOption("#method", "fraction");
  await page.fill("#count", "100");
  await assertRefused(/Choose 1 to \d+ puzzles/);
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
  const pool = rows("list --ops +- --percentile 0..20").length;
  assert.match(await page.innerText("#meaning"), new RegExp(`The ${pool} hands fill only 3 sheets`));
  await page.check("#repeat");
  assert.equal(await sheet(page), toolsSheet("--ops +- --percentile 0..20 --count 12 --sheets 10 --repeat --seed 7"));
  // Back leaves the view, and doesn't go through the earlier previews.
  await page.goBack();
  await page.locator("#typed").waitFor();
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
