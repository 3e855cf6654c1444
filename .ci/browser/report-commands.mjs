// Each command that a report prints must answer for the report's own game.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { make24, shell } from "./tool.mjs";

/** @typedef {{target: number, cards: number, deck: string, whole_steps: boolean, spare_cards: boolean}} Rules */

/** @param {Iterable<string>} commands @param {string} db */
export function checkCommands(commands, db) {
  const { rules } = JSON.parse(readFileSync(join(db, "manifest.json"), "utf8"));
  for (const command of commands) {
    if (command.startsWith("make24 list ")) checkList(command, db);
    else if (command.startsWith("make24 solve ")) checkSolve(command, rules);
    else if (command.startsWith("make24 stats ")) checkStats(command, rules);
    else assert.fail(`nothing checks ${command}`);
  }
}

/** @param {string} command @param {string} db */
function checkList(command, db) {
  const [listed, filter] = [shell(command), command.split(" ")[2]];
  assert(listed.status === 0 && listed.stdout, `${command}: ${listed.stderr}`);
  assert(listed.stdout === make24("list", filter, "--db", db).stdout, `${command} lists other hands than the table's`);
}

/** @param {string} command @param {Rules} rules */
function checkSolve(command, rules) {
  const record = JSON.parse(shell(`${command} --format json`).stdout);
  const flags = ["--target", String(rules.target), "--deck", rules.deck];
  if (rules.whole_steps) flags.push("--whole-steps");
  if (rules.spare_cards) flags.push("--spare-cards");
  assert.deepEqual(record, JSON.parse(make24("solve", record.hand.join(" "), ...flags, "--format", "json").stdout));
}

/** @param {string} command @param {Rules} rules */
function checkStats(command, rules) {
  const stats = JSON.parse(shell(`${command} --format json`).stdout);
  assert.deepEqual(stats.rules, rules);
  assert(stats.hardest.length > 0, `${command} gives no hardest hands`);
}
