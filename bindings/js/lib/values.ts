/** Arguments reach the module as JSON, and results come back as JSON. */

export function json(argument: unknown): string {
  return JSON.stringify(argument ?? null, (_key, value: unknown) => {
    if (typeof value === "object" && value !== null) {
      return Symbol.iterator in value ? Array.from(value as Iterable<unknown>) : withInherited(value);
    }
    if (typeof value === "number" && Number.isInteger(value) && !Number.isSafeInteger(value)) {
      throw new Error(`${value} may have been rounded; give it as text or a bigint`);
    }
    // JSON would turn NaN or a function into nothing, and the option would count as left out.
    if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
    return typeof value === "bigint" || (typeof value === "number" && !isFinite(value)) ? String(value) : value;
  });
}

/** An object's properties as its user reads them. JSON would drop those of its prototypes, and so a class's getters. */
function withInherited(given: object): object {
  if (Object.getPrototypeOf(given) === Object.prototype) return given;
  const all: Record<string, unknown> = {};
  for (let holder: unknown = given; holder && holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
    for (const [name, property] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      // An object from another frame has that frame's `Object.prototype`, whose one getter this is.
      const isData = property.enumerable || (property.get !== undefined && name !== "__proto__");
      if (isData) all[name] = Reflect.get(given, name);
    }
  }
  return all;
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
