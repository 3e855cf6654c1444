/** One hand in play, as plain data that can be stored. The package works out all that follows from it. */

import { check, type Lesson, type Op } from "make24";
import { lesson, play } from "make24/game";
import type { Card } from "./parts.js";
import { ANY_LEVEL, options, words, type Rules } from "./settings.js";

/** The rules and the level that a hand was dealt for. */
export interface Choices extends Rules {
  level: number;
}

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
  /** It has been scored, or its solutions have been shown, so it can't score now. */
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

/** The hints from here. No step can mend a hand with no solution, so that one keeps the hints of its deal. */
export function hintsOf(round: Round): string[] {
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
