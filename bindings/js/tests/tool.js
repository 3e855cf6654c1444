import { spawnSync } from "node:child_process";

/** What the tool prints. Flags that hold no spaces may share one string. */
export function tool(flags, { args = [], input } = {}) {
  if (!process.env.MAKE24) throw new Error("set MAKE24 to the built tool");
  const all = [...flags.split(" ").filter(Boolean), ...args];
  const run = spawnSync(process.env.MAKE24, all, { input, encoding: "utf8", maxBuffer: 1 << 28 });
  if (run.error || run.status > 1) throw new Error(`make24 ${all.join(" ")}: ${run.error ?? run.stderr}`);
  return run.stdout;
}

/** The tool's JSON, a row a line. */
export function rows(flags, extras) {
  return tool(`${flags} --format json`, extras).split("\n").filter(Boolean).map((line) => JSON.parse(line));
}
