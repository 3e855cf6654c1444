// `make24/table` of the packed package, against the tool.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { file } from "./installed.js";
import { rows } from "./tool.js";

const script = file("table.mjs", 'export * from "make24/table";');
const { lookup } = await import(pathToFileURL(script));

test("all 1,820 hands, in any order", () => {
  const records = rows("list");
  assert.equal(records.length, 1820);
  for (const { hand: [a, b, c, d], solvable, solutions, level } of records) {
    assert.deepEqual(lookup([d, a, c, b]), { solvable, solutions, level });
  }
});

test("the caller keeps its hand, and may change a result", () => {
  const hand = Uint8Array.of(8, 3, 8, 3);
  lookup(hand).solutions.pop();
  assert.deepEqual(lookup(hand).solutions, ["8/(3-8/3)"]);
  assert.deepEqual([...hand], [8, 3, 8, 3]);
});

test("what isn't four cards of 1 to 13 throws", () => {
  const withCard = [0, 14, 1.5, NaN, "8", null, [8]].map((card) => [3, 3, 8, card]);
  for (const hand of [...withCard, [3, 3, 8], [3, 3, 8, 8, 1], Array(4), "3388", 3388, null, undefined]) {
    assert.throws(() => lookup(hand), { name: "Error", message: /four whole numbers from 1 to 13/ });
  }
});

test("a bundle has no WebAssembly, and is at most 25 kB gzipped", (t) => {
  const [{ text }] = buildSync({ entryPoints: [script], bundle: true, minify: true, format: "esm", write: false }).outputFiles;
  const bytes = gzipSync(text).length;
  t.diagnostic(`${bytes} bytes`);
  assert.doesNotMatch(text, /WebAssembly/);
  assert.ok(bytes <= 25_000, `${bytes} bytes`);
});
