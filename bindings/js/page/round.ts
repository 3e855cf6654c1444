/** One hand in play, as plain data that can be stored. The package works out all that follows from it. */

import { check, type Lesson, type Op } from "make24";
import { lesson, play } from "make24/game";
import type { Card } from "./parts.js";
import { ANY_LEVEL, options, words, type Choices } from "./settings.js";

/** A step, by the places of its two cards. It leaves its result in the second place, and the first empty. */
export interface Taps {
  from: number;
  op: Op;
  to: number;
}

export interface Round {
  choices: Choices;
  dealt: Card[];
  taps: Taps[];
  /** It came from Look up, so the player knows that it has a solution. */
  isLookedUp?: boolean;
  /** The player has touched it. */
  isBegun?: boolean;
  /** How version 1.2 stored that a hand can't score. It is read when the round is loaded. */
  isPractice?: boolean;
  hasHadHint?: boolean;
  ending?: "won" | "spotted" | "shown";
}

/** The table after the steps so far. */
export interface Table {
  places: (Card | undefined)[];
  steps: string[];
  /** The package's hints from the last step, if there is one. */
  hints?: string[];
  isWon: boolean;
}

export const numbersOf = (places: Table["places"]): string[] => places.flatMap((card) => (card ? [card.value] : []));

export const lessonOf = ({ dealt, choices }: Round): Lesson => lesson(numbersOf(dealt), options(choices));

/** The cards in rising order, as the package reads them: "3 3 8 8". */
export const handOf = (round: Round): string => lessonOf(round).hand.join(" ");

export const mayHaveNoSolution = (round: Round): boolean => round.choices.level === ANY_LEVEL && !round.isLookedUp;

/** Throws if a step is illegal. */
export function replay({ dealt, taps, choices }: Round): Table {
  const table: Table = { places: [...dealt], steps: [], isWon: false };
  for (const { from, op, to } of taps) {
    const [left, right] = [table.places[from]!, table.places[to]!];
    const played = play(numbersOf(table.places), { left: left.value, op, right: right.value }, options(choices));
    const origin = `(${left.origin ?? left.value} ${op} ${right.origin ?? right.value})`;
    table.places[from] = undefined;
    table.places[to] = { value: played.value, origin };
    table.steps.push(played.text);
    table.hints = played.hints;
    table.isWon = played.won;
  }
  return table;
}

/** Whether the package can read a stored round's cards and steps. */
export function isReadable(round?: Round): boolean {
  try {
    return Boolean(round && lessonOf(round) && replay(round));
  } catch {
    return false;
  }
}

/** The games without ÷ are for children who haven't met negative numbers, and none of their hands needs one. */
export function isBelowZero(round: Round): boolean {
  return !round.choices.signs.includes("/") && numbersOf(replay(round).places).some((number) => Number(number) < 0);
}

/** The hints from here. No step can mend a hand with no solution, so that one keeps the hints of its deal. */
export function hintsOf(round: Round): string[] {
  // Version 1.2 played such a step, so a stored game may hold one.
  if (isBelowZero(round)) return [words().undoBelowZero];
  const hand = lessonOf(round);
  return hand.solvable ? (replay(round).hints ?? hand.hints) : hand.hints;
}

/** Which of the hand's solutions won it, if it is won. */
export function solutionFound(round: Round): string | undefined {
  if (round.ending !== "won") return undefined;
  const answer = replay(round).places.find(Boolean)?.origin ?? "";
  return check(numbersOf(round.dealt), answer, { ...options(round.choices), explain: true }).solution ?? undefined;
}

/** "Your cards: 3, 3, 8, 8." */
export const cardsInWords = (round: Round): string => words().yourCards(numbersOf(replay(round).places));
