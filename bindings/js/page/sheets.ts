/** What the teacher has asked for in Print, and whether it can be met. */

import { list_hands, type FilterOptions, type HandRecord } from "make24";
import { inWords } from "./parts.js";
import { ANY_LEVEL, CLASSIC, filterOf, LEVELS, rules, words, type Choices } from "./settings.js";
import { Stored } from "./store.js";

/** In all the sheets together. More would stall a phone. */
const MAX_PUZZLES = 2400;

/** They are kept as typed, so that what is refused stays in its box. */
export const BOXES = ["count", "sheets", "seed", "title", "own"] as const;
type Box = (typeof BOXES)[number];

export interface Request extends Record<Box, string> {
  level: number;
  method: string;
  repeat: boolean;
}

export const anySeed = (): string => String(1 + Math.floor(Math.random() * 999_999));

export const request = new Stored<Request>("print", (found) => {
  const mended = { count: "12", sheets: "1", seed: anySeed(), title: "", own: "" };
  for (const box of BOXES) if (typeof found[box] === "string") mended[box] = found[box];
  const level = LEVELS.find((level) => level === found.level) ?? ANY_LEVEL;
  const method = found.method && isMethod(found.method) ? found.method : "";
  return { ...mended, level, method, repeat: Boolean(found.repeat) };
});

/** The package throws for a method that it doesn't know. */
function isMethod(name: string): boolean {
  try {
    inWords(name);
    return true;
  } catch {
    return false;
  }
}

/** The choices that narrow the hands. */
export interface Pool extends Choices {
  method: string;
}

export const poolOf = ({ level, method }: Request): Pool => ({ ...rules(), level, method });

export const poolFilter = (pool: Pool): FilterOptions => ({ ...filterOf(pool), technique: pool.method || undefined });

const listed = new Map<string, HandRecord[]>();

/** Listing the hands solves the whole game, so each list is kept. */
export function handsOf(pool: Pool): HandRecord[] {
  const key = `${pool.game} ${pool.signs} ${pool.level} ${pool.method}`;
  const hands = listed.get(key) ?? list_hands({ ...poolFilter(pool), solvable: true });
  listed.set(key, hands);
  return hands;
}

/** A Chinese keyboard may type wide digits and dashes. */
export const plain = (text: string): string => text.normalize("NFKC").trim();

/** Anything but digits gives 0. */
export const numberIn = (text: string): number => (/^\d+$/.test(plain(text)) ? Number(plain(text)) : 0);

/** A sheet of a set has its place after the number, as in 944362-2. */
const SHEET_NUMBER = /^\d{1,19}(?:-([1-9]\d*))?$/;

/** Such a number asks for a set that holds its sheet, whatever the box of sheets says. */
export function sheetCount(asked: Request): number {
  const place = SHEET_NUMBER.exec(plain(asked.seed))?.[1];
  return place ? Math.max(numberIn(asked.sheets), Number(place), 2) : numberIn(asked.sheets);
}

export interface Fault {
  field: Box | "method";
  text: string;
}

export const hasOwnHands = ({ own }: Request): boolean => own.trim() !== "";

export function findFault(asked: Request): Fault | undefined {
  if (!hasOwnHands(asked)) return findFaultOfDeal(asked);
  if (asked.own.trim().split("\n").length > MAX_PUZZLES) return { field: "own", text: words().longList(MAX_PUZZLES) };
}

function findFaultOfDeal(asked: Request): Fault | undefined {
  const [say, pool, count, sheets] = [words(), poolOf(asked), numberIn(asked.count), sheetCount(asked)];
  const hands = handsOf(pool).length;
  if (hands === 0) return { field: "method", text: `${say.noHands}\n${loosening(pool, count)}` };
  if (count < 1) return { field: "count", text: say.badCount(hands) };
  if (count > hands) return { field: "count", text: `${say.fewHands(hands)}\n${loosening(pool, count)}` };
  const [mostSheets, sheetsFilled] = [Math.floor(MAX_PUZZLES / count), Math.floor(hands / count)];
  if (sheets < 1 || sheets > mostSheets) return { field: "sheets", text: say.badSheets(mostSheets) };
  if (sheets > sheetsFilled && !asked.repeat) {
    return { field: "sheets", text: `${say.fewSheets(hands, sheetsFilled)}\n${loosening(pool, count * sheets)}` };
  }
  if (!SHEET_NUMBER.test(plain(asked.seed))) return { field: "seed", text: say.badSeed };
}

/** Names the first choice that gives enough hands when it is loosened, or else the one that gives the most. */
function loosening(pool: Pool, wanted: number): string {
  const say = words();
  const ways: [string, Partial<Pool>][] = [
    [say.loosenLevel, { level: ANY_LEVEL }],
    [say.loosenMethod, { method: "" }],
    [say.loosenCards, { game: CLASSIC.game }],
    [say.loosenSigns, { signs: CLASSIC.signs }],
  ];
  let best = { advice: "", hands: handsOf(pool).length };
  for (const [advice, change] of ways) {
    const hands = handsOf({ ...pool, ...change }).length;
    if (hands > best.hands) best = { advice, hands };
    if (hands > 0 && hands >= wanted) break;
  }
  return best.advice && say.loosened(best.advice, best.hands);
}
