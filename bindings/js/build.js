// Builds the package in dist/, and with it the page, dist/make24.html. `--page` builds the page alone.
// `npm pack` runs this, and scripts read the name that it prints, so all that is said here goes to standard error.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

const WASM = "wasm32-unknown-unknown";
const TO_STDERR = { stdio: ["ignore", 2, 2] };

process.chdir(import.meta.dirname);
installTools();
const { buildSync } = await import("esbuild");
if (!process.argv.includes("--page")) await buildPackage();
buildPage();

async function run(command, ...args) {
  const [status] = await once(spawn(command, args, TO_STDERR), "exit");
  if (status !== 0) fail(`failed: ${command} ${args.join(" ")}`);
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

function installTools() {
  if (existsSync("node_modules/esbuild")) return;
  // npm hands its own flags down to this script, and `npm pack --dry-run` needs the tools too.
  const install = "npm ci --include=dev --no-dry-run --no-audit --no-fund";
  if (spawnSync(install, { ...TO_STDERR, shell: true }).status !== 0) fail(`failed: ${install}`);
}

function addTarget() {
  if (spawnSync("rustc", ["--version"]).error) fail("cannot run rustc; install Rust with rustup, from https://rustup.rs");
  const library = execFileSync("rustc", ["--print", "target-libdir", "--target", WASM], { encoding: "utf8" });
  if (existsSync(library.trim()) || spawnSync("rustup", ["target", "add", WASM], TO_STDERR).status === 0) return;
  fail(`Rust's target ${WASM} is missing, and \`rustup target add ${WASM}\` failed.
Install the target with the package manager that gave you Rust, or install Rust with rustup, from https://rustup.rs`);
}

async function buildPackage() {
  await buildModule();
  writeText("packed", gzipSync(readFileSync("dist/glue_bg.wasm"), { level: 9 }).toString("base64"));
  for (const spent of ["glue_bg.wasm", "glue_bg.wasm.d.ts"]) rmSync(`dist/${spent}`);
  writeText("solved", solvedHands());
  for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../../${licence}`, `dist/${licence}`);
  await run(process.execPath, "node_modules/typescript/bin/tsc");
  copyGunzipIn("dist/start-browser.js");
}

/** Compiles the WebAssembly, and starts a new dist/ with it and the script that calls it. */
async function buildModule() {
  addTarget();
  const target = resolve(process.env.CARGO_TARGET_DIR ?? "../../target");
  const glue = ["--locked", "--manifest-path", "glue/Cargo.toml", "--target-dir", join(target, "glue")];
  // Side by side, since most of the module's build uses one core.
  await Promise.all([
    run("cargo", "build", "--locked", "--profile", "wasm", "--target", WASM, "--target-dir", target),
    run("cargo", "build", ...glue),
  ]);
  rmSync("dist", { recursive: true, force: true });
  await run("cargo", "run", ...glue, "--", join(target, WASM, "wasm", "make24_js.wasm"), "dist");
}

/** Writes a script in dist/ that exports this text. */
function writeText(name, text) {
  writeFileSync(`dist/${name}.js`, `export default ${JSON.stringify(text)};\n`);
  writeFileSync(`dist/${name}.d.ts`, "declare const text: string;\nexport default text;\n");
}

/** The classic table, as lib/table.ts reads it: a line for each solvable hand, with its level and then its solutions. */
function solvedHands() {
  const lines = new Map();
  for (const { hand, solvable, level } of rowsOf("hands.csv")) if (solvable === "true") lines.set(hand, level);
  for (const { hand, solution } of rowsOf("solutions.csv")) lines.set(hand, `${lines.get(hand)} ${solution}`);
  return [...lines.values()].join("\n");
}

/** The rows of a file in data/, where no cell holds a comma or a quotation mark. */
function rowsOf(file) {
  const [names, ...rows] = readFileSync(`../../data/${file}`, "utf8").trimEnd().split("\n").map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(names.map((name, column) => [name, cells[column]])));
}

/** Copies what a script takes from fflate into it, so that the package has no dependencies. */
function copyGunzipIn(script) {
  const external = ["./glue.js", "./unpack.js"];
  const banner = { js: "/*! Includes gunzip from fflate, by Arjun Barrett, under the MIT licence: see LICENSE-fflate. */" };
  buildSync({ entryPoints: [script], outfile: script, allowOverwrite: true, bundle: true, format: "esm", external, banner });
  copyFileSync("node_modules/fflate/LICENSE", "dist/LICENSE-fflate");
}

function buildPage() {
  const settings = { bundle: true, minify: true, write: false, charset: "utf8", format: "esm", conditions: ["make24-page"] };
  const bundle = (file) => buildSync({ ...settings, entryPoints: [file], target: ["safari16.4", "chrome108"] }).outputFiles[0].text;
  const page = readFileSync("page/index.html", "utf8")
    .replace('<link rel="stylesheet" href="style.css">', () => `<style>${bundle("page/style.css")}</style>`)
    .replace(' src="main.ts">', () => `>${bundle("page/main.ts")}`);
  writeFileSync("dist/make24.html", page);
  console.error(`dist/make24.html: ${Math.round(Buffer.byteLength(page) / 1000)} kB`);
}
