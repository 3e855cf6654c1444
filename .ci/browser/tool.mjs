// Runs the built tool, whose path is in MAKE24.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";

assert(process.env.MAKE24, "set MAKE24 to the path of the built tool");
const TOOL = resolve(process.env.MAKE24);
const MAX_OUTPUT_BYTES = 1 << 26;

/** An empty folder, which commands run in. */
export const folder = mkdtempSync(join(tmpdir(), "make24-"));

/** @param {string} program @param {string[]} args */
function run(program, args) {
  const env = { ...process.env, PATH: dirname(TOOL) + delimiter + process.env.PATH };
  const result = spawnSync(program, args, { cwd: folder, env, encoding: "utf8", maxBuffer: MAX_OUTPUT_BYTES });
  assert.ifError(result.error);
  return result;
}

/** @param {string[]} args */
export function make24(...args) {
  return run(TOOL, args);
}

/**
 * Runs a command as a user would paste it.
 * @param {string} command
 */
export function shell(command) {
  return run("sh", ["-c", command]);
}
