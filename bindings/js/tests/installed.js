// The packed package, installed in an empty folder outside the checkout.

import { execSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

export const here = (path) => join(import.meta.dirname, path);
export const folder = realpathSync(mkdtempSync(join(tmpdir(), "make24-")));
after(() => rmSync(folder, { recursive: true }));

/** Writes a file in the folder, and gives its path. */
export function file(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const npm = (command) => execSync(`npm ${command} --silent`, { cwd: folder, encoding: "utf8" }).trim();
file("package.json", "{}");
// The package is built already, and other test files are reading it.
npm(`install --offline --no-audit ${npm(`pack --ignore-scripts "${here("..")}"`)}`);
