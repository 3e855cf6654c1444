// What the page needs of `make24/game`, beyond the package's own tests.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cards, play, shoe, space_cards } from "make24/game";

test("cards that are run together are spaced in the order typed", () => {
  const runs = { 8833: "8 8 3 3", A55: "A 5 5", 883: "8 8 3", 105: "10 5", 101044: "10 10 4 4", "８Ｋ": "８ Ｋ" };
  for (const [run, spaced] of Object.entries(runs)) assert.equal(space_cards(run), spaced);
  for (const other of ["", "12", "25 ", "3 38", "11213", "AsKh", "338x", "8".repeat(5000)]) {
    assert.equal(space_cards(other), other);
  }
  assert.equal(space_cards("12", { deck: "1..10" }), "1 2");
  assert.equal(space_cards("1002550", { preset: "countdown", target: 952 }), "100 2 5 50");
});

test("spacing a whole hand never changes what it is", () => {
  const rising = (values) => values.toSorted((a, b) => a - b);
  const reading = (text) => {
    try {
      return rising(cards(text));
    } catch {
      return "refused";
    }
  };
  const ranks = ["1", "2", "3", "10", "11", "12", "13", "K"];
  const pairs = ranks.flatMap((first) => ranks.map((second) => first + second));
  for (const run of pairs.flatMap((first) => pairs.map((second) => first + second))) {
    assert.deepEqual(reading(space_cards(run)), reading(run), run);
  }
});

test("a factorial is played with one number, and other steps need two", () => {
  const options = { ops: "+-*/!" };
  assert.deepEqual(play([4, 1], { left: 4, op: "!" }, options).numbers, ["1", "24"]);
  assert.equal(play([4], { left: 4, op: "!", right: null }, options).won, true);
  assert.throws(() => play([4, 1], { left: 4, op: "!", right: 1 }, options), /a step is like/);
  assert.throws(() => play([4, 1], { left: 4, op: "+" }, options), /a step is like/);
  assert.throws(() => play([4, 1], { left: 4, op: "!" }), /!/);
});

test("a shoe draws its own targets", () => {
  for (const [options, low, high] of [[{ targets: [30, 60] }, 30, 60], [{ preset: "countdown" }, 100, 999]]) {
    const hands = shoe({ ...options, seed: 1 });
    const targets = [hands.draw().target, hands.draw().target, hands.draw().target];
    assert.ok(new Set(targets).size > 1 && targets.every((target) => low <= target && target <= high), String(targets));
  }
});
