/** Arguments reach the module as JSON, and results come back as JSON. */

export function json(argument: unknown): string {
  return JSON.stringify(argument ?? null, (_key, value: unknown) => {
    if (typeof value === "object" && value !== null) {
      return Symbol.iterator in value ? Array.from(value as Iterable<unknown>) : value;
    }
    // JSON would turn NaN or a function into nothing, and the option would count as left out.
    if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
    return typeof value === "bigint" || (typeof value === "number" && !isFinite(value)) ? String(value) : value;
  });
}

export function read<Result>(result: string): Result {
  return JSON.parse(result) as Result;
}

export function text(value: unknown, what: string): string {
  if (typeof value !== "string") throw new Error(`${what} must be text`);
  return value;
}

/** A seed for when none is given, short enough to type. */
export function chance(): number {
  return Math.floor(Math.random() * 1e9);
}
