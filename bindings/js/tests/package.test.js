// The packed package, installed in an empty folder, against the tool.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { runInNewContext } from "node:vm";
import { file, folder, here } from "./installed.js";
import { rows, tool } from "./tool.js";

const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
const make24 = await import(pathToFileURL(file("user.mjs", 'export * from "make24"; export * from "make24/game";')));
const { cards, check, deal, hint, lesson, list_hands, moves, play, query, shoe, solve, stats, worksheet } = make24;

const lines = (name) => readFileSync(here(`../../../tests/cases/${name}`), "utf8").split("\n").filter(Boolean);
const table = (name) => lines(name).slice(1).map((line) => line.split("\t"));

/** `--target 36 --whole-steps` as options. */
function optionsOf(flags) {
  const pairs = [...flags.matchAll(/--(\S+)(?: (?!--)(\S+))?/g)];
  const value = (text = true) => (/^\d+$/.test(text) ? Number(text) : text);
  return Object.fromEntries(pairs.map(([, name, text]) => [name.replace("-", "_"), value(text)]));
}

test("all 1,820 hands", () => {
  const input = rows("list").map(({ hand }) => hand.join(" ")).join("\n");
  const hands = input.split("\n");
  assert.equal(hands.length, 1820);
  assert.deepEqual(hands.map((hand) => query(hand, { steps: true })), rows("query --steps --file -", { input }));
  assert.deepEqual(hands.map((hand) => solve(hand)), rows("solve --file -", { input }));
  const hints = rows("query --hint 2 --lang zh --file -", { input }).map((row) => row.hint);
  assert.deepEqual(hands.map((hand) => hint(hand, 2, { lang: "zh" })), hints);
});

test("other rules and larger hands", () => {
  for (const [hand, flags] of [
    ["25 50 75 100 3 6", "--preset countdown --target 952"],
    ["J Q 4 6", "--preset faces-one --steps"],
    ["1 1 1 11 13", "--hint 3"],
    ["3 3 8 8", "--whole-steps --spare-cards"],
    ["2 3 5 7 11 13", "--solutions all --target 997"],
    ["9 8 4 3", "--ops +- --steps"],
    ["1 1 1 1", "--ops +-*/^!"],
    ["25 50 75 100 3 6", "--preset countdown --target 952 --hint 1"],
    ["1000 999 998 997 996 995 994 993", "--target 1000000"],
  ]) {
    assert.deepEqual([solve(hand.split(" "), optionsOf(flags))], rows(`solve ${hand} ${flags}`));
  }
});

test("the cases of typed hands", () => {
  for (const [typed, meant] of table("hands.tsv")) {
    if (meant.startsWith("error")) assert.throws(() => query(typed), { name: "Error" }, typed);
    else assert.equal(query(typed).hand.join(" "), meant);
  }
  assert.deepEqual(query(new Uint8Array([8, 3, 8, 3])), query([3n, "3", "♥8", 8]));
  assert.deepEqual(cards("K a", { preset: "faces-ten" }), [10, 1]);
});

test("the cases of answers and replies", () => {
  const answers = table("answers.tsv").map(([hand, flags, answer, verdict]) => ({ hand, flags, answer, verdict }));
  for (const { hand, flags, answer, verdict } of [...answers, ...lines("replies.jsonl").map((line) => JSON.parse(line))]) {
    const grade = check(hand, answer, { ...optionsOf(flags), explain: true, lang: "zh" });
    assert.equal(grade.verdict, verdict, answer);
    assert.deepEqual([grade], rows(`check ${hand} ${flags} --explain --lang zh`, { args: [`--answer=${answer}`] }));
  }
});

test("open thinking and a unary minus", () => {
  for (const [answer, flags, correct] of [
    ["<answer>44-20</answer>", "--thinking", false],
    ["Hm.</think><answer>44-20</answer>", "--thinking", true],
    ["-20+44", "--unary-minus", true],
    ["44-20", "--ops +*", false],
  ]) {
    const grade = check("20 44", answer, optionsOf(flags));
    assert.equal(grade.correct, correct, answer);
    assert.deepEqual([grade], rows(`check 20 44 ${flags}`, { args: [`--answer=${answer}`] }));
  }
});

test("positions", () => {
  const withFactorial = moves("4 1", { ops: ["mul", "!"] });
  assert.deepEqual([withFactorial], rows("moves 4 1 --ops *!"));
  assert.equal(withFactorial.moves.find(({ op }) => op === "!").right, null);
  for (const numbers of [["8/3", 3, 8], [-2, 12, 0.5], [1, 1], ["K", "-7/2", 4, 4, 9]]) {
    assert.deepEqual([moves(numbers)], rows(`moves ${numbers.join(" ")}`));
  }
  assert.deepEqual([moves("3 8 5", { whole_steps: true })], rows("moves 3 8 5 --whole-steps"));
  const { value, numbers, won, solvable, hints } = play([3, 3, 8, 8], { left: 8, op: "/", right: 3 }, { lang: "zh" });
  assert.deepEqual([value, numbers, won, solvable], ["8/3", ["8/3", "3", "8"], false, true]);
  assert.equal(play("1/3 8", { left: 8, op: "/", right: "1/3" }).won, true);
  assert.match(hints.at(-1), /^试试 3 − 8\/3/);
});

test("seeded deals and worksheets", () => {
  for (const [options, flags] of [
    [{ seed: 7 }, "--seed 7"],
    [{ seed: 2n ** 64n - 1n, level: [1, 2], with_cards: ["K"] }, "--seed 18446744073709551615 --level 1..2 --with K"],
    [{ seed: 3, preset: "faces-one", technique: "3x8", sort: "difficulty" }, "--seed 3 --preset faces-one --technique 3x8 --sort difficulty"],
    [{ seed: 1, deck: "1..99", targets: [1, 100], unsolvable_share: 0.25 }, "--seed 1 --deck 1..99 --targets 1..100 --unsolvable-share 0.25"],
    [{ seed: 5, preset: "countdown", targets: [100, 999] }, "--seed 5 --preset countdown --targets 100..999"],
    [{ seed: 5, preset: "countdown", large: 2 }, "--seed 5 --preset countdown --large 2"],
    [{ seed: 4, ops: "+-", percentile: [0, 50.5], shuffle: true }, "--seed 4 --ops +- --percentile 0..50.5 --shuffle"],
    [{ seed: 6, preset: "krypto" }, "--seed 6 --preset krypto"],
    [{ seed: 8, needs_op: ["div", "-"] }, "--seed 8 --needs-op div --needs-op sub"],
    [{ seed: "944362-2" }, "--seed 944362-2"],
    [{ seed: 2, needs_fractions: true, repeat: true }, "--seed 2 --needs-fractions --repeat"],
  ]) {
    assert.deepEqual(deal(20, options), rows(`deal --count 20 ${flags}`));
    const sheets = worksheet(6, { ...options, sheets: 2, lang: "zh" });
    assert.equal(sheets, tool(`deal --count 6 --sheets 2 --lang zh ${flags}`));
  }
});

test("a sheet of a teacher's own hands", () => {
  const own = ["3 3 8 8", "1 2 3 4", "A 5 5 5"];
  const printed = tool("deal --seed 1 --only - --title <Class>", { input: own.join("\n") });
  assert.equal(worksheet(undefined, { seed: 1, only: own, title: "<Class>" }), printed);
});

test("a deal with no seed differs each time, and can leave out an earlier one", () => {
  assert.notDeepEqual(deal(), deal());
  const first = deal(10, { needs_fractions: true });
  const rest = deal(undefined, { needs_fractions: true, exclude: first });
  assert.equal(new Set([...first, ...rest].map(({ hand }) => String(hand))).size, 16);
  assert.equal(rest.length, 6);
});

test("a shoe gives the tool's hands", () => {
  const { faces, ...record } = shoe({ seed: 9, level: 2 }).draw();
  assert.deepEqual(record, query(faces.map(({ rank }) => rank)));
  const shown = tool("play --seed 9 --level 2", { input: "" });
  for (const { rank, suit } of faces) assert.ok(shown.includes(rank + suit), shown);
});

test("a shoe can give each puzzle its own target", () => {
  const targetsOf = (hands) => new Set(Array.from({ length: 40 }, () => hands.draw().target));
  assert.deepEqual(targetsOf(shoe({ seed: 1, targets: [10, 12] })), new Set([10, 11, 12]));
  const countdown = [...targetsOf(shoe({ seed: 1, preset: "countdown" }))];
  assert.ok(countdown.length > 1 && countdown.every((target) => target >= 100 && target <= 999), String(countdown));
});

test("lists and statistics", () => {
  assert.deepEqual(list_hands({ preset: "make-ten", percentile: [80, 100] }), rows("list --preset make-ten --percentile 80..100"));
  const options = { solution_count: [1, 2], needs_fractions: false, sort: "difficulty", reverse: true };
  assert.deepEqual(list_hands(options), rows("list --solution-count 1..2 --no-fractions --sort difficulty --reverse"));
  assert.deepEqual(list_hands({ preset: "make-ten", solvable: false }), rows("list --preset make-ten --unsolvable"));
  assert.deepEqual([stats()], rows("stats"));
  assert.deepEqual([stats({ with_cards: [7], needs_op: "/" })], rows("stats --with 7 --needs-op /"));
  assert.deepEqual([stats({ deck: "1..10", solutions: "one" })], rows("stats --deck 1..10 --solutions one"));
});

test("bad input throws an Error that names it, and the module goes on", () => {
  for (const [call, message] of [
    [() => query([1, 3, 8, 14]), /solve\("1 3 8 14"\)/],
    [() => query(), /a hand is text, a list/],
    [() => query([3, 3, 8, null]), /null is not a card/],
    [() => solve([3, 3, 8, NaN]), /`NaN` is not a card/],
    [() => solve([3, 3, 8, 1.5]), /`1.5` is not a card/],
    [() => solve([], { lang: "zh" }), /这手牌/],
    [() => solve("3388", 36), /must be an object/],
    [() => solve("3388", { wholeSteps: true }), /`wholeSteps` is not an option.*whole_steps/],
    [() => solve("3388", { target: NaN }), /^target: "NaN" is not/],
    [() => solve("3388", { target: 2 ** 32 + 24 }), /^target: 4294967320 is not/],
    [() => solve("3388", { preset: "countdown" }), /target: 999/],
    [() => hint("3388", 4), /no hint 4/],
    [() => check("3388", 24), /must be text/],
    [() => moves(["1/0", 2]), /1\/0/],
    [() => moves([8 / 3, 3, 8]), /rounded.*"8\/3"/],
    [() => deal(1, { seed: 2 ** 60 }), /rounded/],
    [() => play([3, 8], { left: 3, op: "*", right: 9 }), /no 9 left/],
    [() => play([0, 8], { left: 8, op: "/", right: 0 }), /divided by 0/],
    [() => deal(-1), /count/],
    [() => deal(1, { count: 2 }), /first argument/],
    [() => deal(1, { title: "Mine" }), /`title` is not an option/],
    [() => deal(1, { percentile: 20 }), /a percentile is a rising range/],
    [() => deal(1, { ops: [1] }), /^ops: /],
    [() => shoe({ repeat: true }), /`repeat` is not an option/],
    [() => worksheet(1000, { sheets: 1000, deck: "1..999" }), /100,000/],
    [() => deal(2000), /1,362/],
    [() => deal(4e9), /limit/],
    [() => deal(1, { seed: -1 }), /seed/],
    [() => deal(1, { level: [4, 2] }), /level/],
    [() => list_hands({ deck: "1..1000" }), /limit/],
  ]) {
    assert.throws(call, { name: "Error", message });
  }
  assert.equal(check([3, 3, 8, 8], "(".repeat(100_000)).verdict, "syntax");
  assert.equal(check([3, 3, 8, 8], "8/(3-8/3)", { target: 24 }).correct, true);
});

test("inherited options count", () => {
  class Settings {
    get target() {
      return 36;
    }
    save() {}
  }
  for (const options of [Object.create({ target: 36 }), new Settings(), runInNewContext("({ target: 36 })")]) {
    assert.equal(solve("1 2 3 4", options).target, 36);
    assert.equal(hint("1 2 3 4", 3, options), hint("1 2 3 4", 3, { target: 36 }));
  }
  assert.throws(() => solve("1 2 3 4", Object.create({ taget: 36 })), /`taget` is not an option/);
});

test("the types describe the results, with no key missing or left over", () => {
  const variant = { ops: "+-", whole_steps: true, spare_cards: true };
  const results = {
    HandRecord: [solve("1111", { steps: true }), query("3388", { hint: 1 }), solve("3388", { solutions: "one", ...variant })],
    Grade: [check("3388", "8/(3-8/3)", { explain: true }), check("3388", "", variant)],
    Moves: [moves("3 8"), moves("3 2", { ...variant, ops: "^!" })],
    Stats: [stats({ deck: "1..5" }), stats({ deck: "1..5", ops: "+-", solutions: "one" })],
    Technique: [make24.technique("3x8")],
    TypedPuzzle: [make24.puzzle("3 ?"), make24.puzzle("3 = 3")],
    Lesson: [lesson("3388")],
    Drawn: [shoe().draw()],
    Played: [play("3 8", { left: 3, op: "*", right: 8 })],
  };
  const claims = Object.entries(results).map(([type, all]) => `(${JSON.stringify(all)}) satisfies make24.${type}[];`);
  const calls = `
    import { lookup } from "make24/table";
    declare const typed: string;
    const row: make24.HandRecord = make24.query(typed);
    [make24.solve(row), make24.solve([3, "K"]), make24.query(JSON.parse(typed)), make24.query(Uint8Array.of(1))] satisfies make24.HandRecord[];
    [make24.query("1 1 7 ?"), make24.solve([1, "joker"]), make24.solve({ hand: "1 ?" })] satisfies make24.HandRecord[][];
    lookup(row.hand) satisfies Pick<make24.HandRecord, "solvable" | "solutions" | "level">;`;
  const source = file("user.mts", ['import * as make24 from "make24";', calls, ...claims].join("\n"));
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  assert.equal(node(tsc, "--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022", source), "");
});

test("the packed README links to nothing that the package lacks", () => {
  const installed = (path) => join(folder, "node_modules/make24", path);
  const links = [...readFileSync(installed("README.md"), "utf8").matchAll(/\]\((.*?)\)/g)].map(([, link]) => link);
  assert.deepEqual(links.filter((link) => !link.startsWith("https://") && !existsSync(installed(link))), []);
  for (const name of ["MIT", "APACHE", "fflate"]) assert.ok(existsSync(installed(`dist/LICENSE-${name}`)), name);
});

test("each entry can be required", () => {
  const entries = 'require("make24").query("3388").level + require("make24/game").cards("K")[0] + require("make24/table").lookup([3, 3, 8, 8]).level';
  assert.equal(node("--no-warnings", "--print", `String(${entries})`), "23\n");
});

test("the examples in the docs run", () => {
  const pages = ["../README.md", "../../../docs/games.md"];
  const examples = pages.flatMap((page) => [...readFileSync(here(page), "utf8").matchAll(/```js\n(.*?)```/gs)]);
  assert.ok(examples.length > 0);
  for (const [, example] of examples) {
    // A line that ends in a comment with `=>` states its value.
    const checked = example.replace(/^(.+); +\/\/ => (.+)$/gm, "assert.deepEqual($1, $2);");
    node(file("example.mjs", `import assert from "node:assert/strict";\n${checked}`));
  }
});
