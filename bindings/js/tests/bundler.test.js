// The manual's worker, in a project that uses the packed package with Vite's default settings.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";
import { file, folder, here } from "./installed.js";

const manual = readFileSync(here("../../../docs/games.md"), "utf8");
for (const [, name, code] of manual.matchAll(/```javascript\n\/\/ (\S+)\n(.*?)```/gs)) file(name, code);
file("title.js", 'import { query } from "make24"; document.title = query("3 3 8 8").solutions[0];');
file("index.html", '<!doctype html><script type="module" src="main.js"></script><script type="module" src="title.js"></script>');

const executablePath = process.env.PATH.split(delimiter).map((each) => join(each, "chromium")).find(existsSync);
assert.ok(executablePath, "chromium is not on PATH; install it");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

const address = { host: "127.0.0.1", port: 0 };
const settings = { root: folder, configFile: false, logLevel: "error", server: address, preview: address };

async function checkBothThreads(server) {
  const page = await browser.newPage();
  try {
    await page.goto(server.resolvedUrls.local[0]);
    await page.getByText("552 of 715 hands").waitFor();
    assert.equal(await page.title(), "8/(3-8/3)");
  } finally {
    await page.close();
    await server.close();
  }
}

test("a built worker answers its first message, and the main thread can call too", async () => {
  await build(settings);
  await checkBothThreads(await preview(settings));
});

test("the same holds under the development server", async () => {
  await checkBothThreads(await (await createServer(settings)).listen());
});
