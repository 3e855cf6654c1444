// Builds the package in dist/, and with it the page, dist/make24.html. `--page` builds the page alone.

import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const WASM = "wasm32-unknown-unknown";

process.chdir(import.meta.dirname);
if (!process.argv.includes("--page")) buildPackage();
buildPage();

function run(command, ...args) {
  const { error, status } = spawnSync(command, args, { stdio: "inherit" });
  if (error) fail(`cannot run ${command}; install Rust with rustup, from https://rustup.rs`);
  if (status !== 0) fail(`failed: ${command} ${args.join(" ")}`);
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

function addTarget() {
  run("rustc", "--version");
  const library = execFileSync("rustc", ["--print", "target-libdir", "--target", WASM], { encoding: "utf8" });
  if (existsSync(library.trim()) || spawnSync("rustup", ["target", "add", WASM], { stdio: "inherit" }).status === 0) return;
  fail(`Rust's target ${WASM} is missing, and \`rustup target add ${WASM}\` failed.
Install the target with the package manager that gave you Rust, or install Rust with rustup, from https://rustup.rs`);
}

function buildPackage() {
  addTarget();
  const target = resolve(process.env.CARGO_TARGET_DIR ?? "../../target");
  run("cargo", "build", "--locked", "--profile", "wasm", "--target", WASM, "--target-dir", target);
  rmSync("dist", { recursive: true, force: true });
  const glue = ["--locked", "--manifest-path", "glue/Cargo.toml", "--target-dir", join(target, "glue")];
  run("cargo", "run", ...glue, "--", join(target, WASM, "wasm", "make24_js.wasm"), "dist");

  const packed = gzipSync(readFileSync("dist/glue_bg.wasm"), { level: 9 }).toString("base64");
  writeFileSync("dist/packed.js", `export default "${packed}";\n`);
  writeFileSync("dist/packed.d.ts", "declare const packed: string;\nexport default packed;\n");
  for (const spent of ["glue_bg.wasm", "glue_bg.wasm.d.ts"]) rmSync(`dist/${spent}`);
  for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(`../../${licence}`, `dist/${licence}`);
  run(process.execPath, "node_modules/typescript/bin/tsc");
  copyGunzipIn("dist/start-browser.js");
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
  console.log(`dist/make24.html: ${Math.round(Buffer.byteLength(page) / 1000)} kB`);
}
