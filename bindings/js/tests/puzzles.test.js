// A puzzle keeps its target and its rules from one function to the next.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { file } from "./installed.js";
import { rows, tool } from "./tool.js";

const make24 = await import(pathToFileURL(file("user.mjs", 'export * from "make24"; export * from "make24/game";')));
const { cards, check, deal, hint, lesson, moves, play, puzzle, query, solve, space_cards, worksheet } = make24;

function randomRules(seed) {
  let state = seed + 1;
  const oneOf = (...choices) => choices[(state = (state * 48271) % 2147483647) % choices.length];
  return {
    preset: oneOf("classic", "faces-one", "make-ten", "countdown", "krypto"),
    cards: oneOf(3, 4),
    ops: oneOf("+-*/", "+-", "+*", "+-*", "*/", "-*", "+-*/^", "+-*/!"),
    targets: [oneOf(0, 1, 5), oneOf(10, 24, 40)],
    whole_steps: oneOf(true, null, null),
    spare_cards: oneOf(true, null, null),
  };
}

/** All that a puzzle decides. Its level depends on the deck too, which a row doesn't name. */
const outcome = (row) => ({ ...row, difficulty: null, level: null, nearest: null });

test("a dealt row is solved and graded by its own rules", () => {
  const dealt = Array.from({ length: 24 }, (_, seed) => deal(8, { seed, unsolvable_share: 0.25, ...randomRules(seed) })).flat();
  assert.equal(dealt.length, 24 * 8);
  for (const row of dealt) {
    assert.deepEqual(outcome(solve(row)), outcome(row));
    assert.equal(check(row, row.solutions[0] ?? "no solution").correct, true);
    assert.equal(check(row, "no solution").correct, !row.solvable);
    assert.equal(moves(row).solvable, row.solvable);
  }
  const input = dealt.map((row) => JSON.stringify(row)).join("\n");
  assert.deepEqual(dealt.map((row) => solve(row)), rows("solve --file -", { input }));
});

test("a row's rules forbid as well as allow", () => {
  const row = solve([4, 6, 7, 7], { ops: "+-" });
  assert.equal(check(row, "4*6+7-7").verdict, "illegal_operator");
  assert.equal(hint(row, 2), rows("solve 4 6 7 7 --ops +- --hint 2")[0].hint);
  assert.deepEqual(lesson(row).solutions, row.solutions);
  assert.throws(() => play(row, { left: 4, op: "*", right: 6 }), { name: "Error" });
});

test("a puzzle brings its target", () => {
  const [[solved], [position]] = [rows("solve 1 2 3 4 --target 36"), rows("moves 1 2 3 4 --target 36")];
  for (const [given, options] of [
    ["1 2 3 4 = 36", {}],
    ["1,2,3,4=36", { target: 36 }],
    [{ hand: "1 2 3 4", target: 36, ops: "", preset: null, id: 7 }, {}],
    ["1 2 3 4 36", { target_last: true }],
    [[1, 2, 3, 4, 36], { target_last: true }],
  ]) {
    assert.deepEqual([solve(given, options), moves(given, options)], [solved, position]);
    assert.equal(hint(given, 3, options), hint("1 2 3 4", 3, { target: 36 }));
    assert.equal(check(given, "(1+2)*3*4", options).correct, true);
  }
});

test("a puzzle's own rule is never overruled", () => {
  assert.throws(() => solve("1 2 3 4 = 36", { target: 24 }), /36.*24/);
  assert.throws(() => check(solve("1 2 3 4", { ops: "+-" }), "1*2*3*4", { ops: "+-*/" }), /ops/);
  assert.deepEqual(query(query("3 3 8 8")), query("3 3 8 8 = 24"));
  for (const other of [solve("4 6 7 7", { ops: "+-" }), "1 2 3 4 = 36", { hand: "1234", preset: "make-ten" }]) {
    assert.throws(() => query(other), /solve\(/);
  }
});

test("jokers", () => {
  assert.deepEqual(query("1 1 7 ?"), rows("query 1 1 7 ?"));
  assert.deepEqual(query([1, "joker", 7, 1]), query("117?"));
  const records = solve("13 13 王 ?");
  assert.deepEqual([records.length, records.filter(({ solvable }) => solvable).length], [91, 39]);
  assert.deepEqual(records, rows("solve 13 13 ? ?"));
  assert.deepEqual(puzzle("8 ? 3 = 36"), { cards: [8, 3], jokers: 1, target: 36 });
  assert.equal(space_cards("33?"), "3 3 ?");
  for (const call of [hint, lesson, cards, (hand) => check(hand, "3*8")]) assert.throws(() => call("1 1 7 ?"), /joker/);
});

test("a sheet of given puzzles is whole and in order", () => {
  const dealt = deal(13, { seed: 1, targets: [30, 99] });
  const puzzles = [...dealt.slice(0, 5), "1 1 1 1 = 50", ...dealt.slice(5), "1 1 1 2"];
  const input = puzzles.map((each) => (each.hand ? `${each.hand.join(" ")} = ${each.target}` : each)).join("\n");
  const page = worksheet(undefined, { puzzles, title: "Quiz" });
  assert.equal(page, worksheet(undefined, { puzzles: input, title: "Quiz" }));
  assert.equal(page, tool("deal --file - --format html --title Quiz", { input }));
  const answers = [...page.matchAll(/<tr>.*?<\/td><td>(.*?)<\/td>/g)].map(([, answer]) => answer);
  assert.deepEqual([answers.length, answers[5], answers[14]], [15, "no solution", "no solution"]);
  puzzles.forEach((each, place) => assert.ok(check(each, answers[place]).correct, answers[place]));
  assert.throws(() => worksheet(undefined, { puzzles: "1 2 3 4\n1 x" }), /2/);
  assert.throws(() => worksheet(undefined, { puzzles, level: 1 }), /level/);
  assert.throws(() => worksheet(3, { puzzles }), /count/);
});
