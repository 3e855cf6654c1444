/** What a game needs to show a hand and to play it. Bad input throws an `Error`. */

import "#start";
import * as wasm from "./glue.js";
import type * as T from "./types.js";
import { chance, json, read, text } from "./values.js";

/** The values of the cards that someone has typed so far. */
export function cards(typed: T.Hand, options: T.RuleOptions = {}): number[] {
  return read(wasm.cards(json(typed), json(options)));
}

/** As `cards`, for text that may also have jokers, and a target after `=`. */
export function puzzle(typed: T.Hand, options: T.RuleOptions = {}): T.TypedPuzzle {
  return read(wasm.puzzle(json(typed), json(options)));
}

/**
 * Puts spaces between cards that were typed run together, even if the hand isn't finished: `"A55"` gives `"A 5 5"`.
 * Other text, and a run that spells more than one whole hand, comes back as it is.
 */
export function space_cards(typed: string, options: T.RuleOptions = {}): string {
  return wasm.space_cards(text(typed, "what was typed"), json(options));
}

/** What a player needs to know of the rules, a line each. */
export function instructions(options: T.RuleOptions = {}): string[] {
  return wasm.instructions(json(options));
}

/** A technique, in a pupil's words. */
export function technique(name: string, options: T.LangOption = {}): T.Technique {
  return read(wasm.technique(text(name, "a technique"), json(options)));
}

/** The record of a hand of up to six cards, with its hints and each solution worked out for a pupil. */
export function lesson(hand: T.Puzzle, options: T.RuleOptions = {}): T.Lesson {
  return read(wasm.lesson(json(hand), json(options)));
}

/** An endless supply of hands, as a shuffled pack gives them: some have no solution, unless a filter says otherwise. */
export function shoe(options: T.ShoeOptions = {}): T.Shoe {
  const hands = new wasm.Shoe(chance(), json(options));
  return { draw: () => read(hands.draw()) };
}

/** A step to play. A factorial takes one number, so its `right` is null or left out. */
export interface ChosenStep {
  left: number | string;
  op: T.Op;
  right?: number | string | null;
}

/** Plays one step with the numbers on the table. An illegal step throws. */
export function play(numbers: T.Puzzle, step: ChosenStep, options: T.RuleOptions = {}): T.Played {
  return read(wasm.play(json(numbers), json(step), json(options)));
}
