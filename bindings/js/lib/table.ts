/** The classic table alone, with no WebAssembly: four cards of 1 to 13 must make 24 with `+ - * /`. */

import solved from "./solved.js";

/** What the table holds of a hand. These keys mean what they do in the record that `query` gives. */
export interface Entry {
  solvable: boolean;
  /** The distinct solutions, easiest first. */
  solutions: string[];
  /** From 1 to 5, or null if the hand has no solution. */
  level: number | null;
}

const keyOf = (cards: readonly number[]) => [...cards].sort((a, b) => a - b).join(" ");
const isCard = (card: number) => Number.isInteger(card) && card >= 1 && card <= 13;

// A line is a level and then the solutions: "5 8/(3-8/3)". It leaves its hand out, since any solution spells that.
const lines = new Map(
  solved.split("\n").map((line) => {
    const [, solution = ""] = line.split(" ");
    return [keyOf(Array.from(solution.matchAll(/\d+/g), ([card]) => Number(card))), line];
  }),
);

/** Looks up four cards in any order, such as `[8, 3, 8, 3]`. Anything but four whole numbers from 1 to 13 throws an `Error`. */
export function lookup(hand: ArrayLike<number>): Entry {
  const cards = hand?.length === 4 ? Array.from(hand) : undefined;
  if (!cards?.every(isCard)) {
    throw new Error('a hand here is four whole numbers from 1 to 13, such as [3, 3, 8, 8]; for any other, import solve from "make24"');
  }
  const [level, ...solutions] = lines.get(keyOf(cards))?.split(" ") ?? [];
  return { solvable: solutions.length > 0, solutions, level: level ? Number(level) : null };
}
