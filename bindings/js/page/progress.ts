/** The player's level, score and unfinished hands, which outlast a reload and a change of choices. */

import type { Shoe } from "make24";
import { shoe } from "make24/game";
import { isLevel, type Card } from "./parts.js";
import { lessonOf, replay, type Choices, type Round } from "./round.js";
import { levelOptions, settings } from "./settings.js";
import { recall, remember } from "./store.js";

interface Progress {
  level: number;
  solved: number;
  streak: number;
  round?: Round;
  /** Unfinished hands that were left for another, at most one for each set of choices. */
  setAside: Record<string, Round>;
}

export const progress: Progress = recall("play", isUsable) ?? { level: 1, solved: 0, streak: 0, setAside: {} };

function isUsable({ level, solved, streak, round, setAside }: Progress): boolean {
  // The package throws for a hand or a step that it can't read.
  for (const kept of [round, ...Object.values(setAside)]) {
    if (!kept) continue;
    lessonOf(kept);
    replay(kept);
  }
  return isLevel(level) && Number.isInteger(solved) && Number.isInteger(streak);
}

export function save(): void {
  remember("play", progress);
}

const chosen = (): Choices => ({ game: settings.game, signs: settings.signs, level: progress.level });
const keyOf = ({ game, signs, level }: Choices): string => `${game} ${signs} ${level}`;

export const fitsChoices = (round: Round): boolean => keyOf(round.choices) === keyOf(chosen());

const shoes = new Map<string, Shoe>();

/** The hand that was set aside under the present choices, or else a new one. */
export function nextRound(): Round {
  const key = keyOf(chosen());
  const waiting = progress.setAside[key];
  delete progress.setAside[key];
  if (waiting) return waiting;

  const hands = shoes.get(key) ?? shoe(levelOptions(progress.level));
  shoes.set(key, hands);
  return newRound(hands.draw().faces.map((face) => ({ value: String(face.value), face })));
}

export const newRound = (dealt: Card[]): Round => ({ choices: chosen(), dealt, taps: [] });

/** Puts a round on the table. The one that was there is kept for later, if it is unfinished. */
export function putOnTable(round: Round): void {
  const left = progress.round;
  if (left && !left.ending && !left.isLookedUp) progress.setAside[keyOf(left.choices)] = left;
  progress.round = round;
}

/** A hand scores once, however often it is played again. */
export function score(round: Round, isSolved: boolean): void {
  if (round.isPractice) return;
  round.isPractice = true;
  if (isSolved) progress.solved += 1;
  progress.streak = isSolved ? progress.streak + 1 : 0;
}
