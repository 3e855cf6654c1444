/** The 24 game, exactly. Bad input throws an `Error`. */

import "#start";
import * as wasm from "./glue.js";
import type * as T from "./types.js";
import { chance, json, read, text } from "./values.js";

export type * from "./types.js";

/** Looks a hand up in the classic table. With one or two jokers, as in `"1 1 7 ?"`, it gives a list of records. */
export function query<const Given extends T.Puzzle>(hand: Given, options: T.LangOption & T.ViewOptions = {}): T.Found<Given> {
  return read(wasm.query(json(hand), json(options)));
}

/** Solves any hand of up to eight cards, under any rules. With jokers it gives a list, as `query` does. */
export function solve<const Given extends T.Puzzle>(hand: Given, options: T.TableOptions & T.ViewOptions = {}): T.Found<Given> {
  return read(wasm.solve(json(hand), json(options)));
}

/** Grades an expression, a list of steps, a claim of no solution, or a longer reply that ends in one. */
export function check(hand: T.Puzzle, answer: string, options: T.CheckOptions = {}): T.Grade {
  return read(wasm.check(json(hand), text(answer, "the answer"), json(options)));
}

/** Whether the numbers on the table, such as `["8/3", 3, 8]`, can still make the target, and each legal step. */
export function moves(numbers: T.Puzzle, options: T.RuleOptions & T.TargetLastOption = {}): T.Moves {
  return read(wasm.moves(json(numbers), json(options)));
}

/** Random puzzles, with none twice unless `repeat` allows it. The default count is 12, or all that match if fewer. */
export function deal(count?: number, options: T.DealOptions & T.StepsOption = {}): T.HandRecord[] {
  return wasm.deal(json(count), chance(), json(options)).map(read<T.HandRecord>);
}

/** The same deal, or a list of `puzzles`, as a web page to print, with its answer key. */
export function worksheet(count?: number, options: T.WorksheetOptions = {}): string {
  return wasm.worksheet(json(count), chance(), json(options));
}

/** A hint toward the easiest solution. Level 1 names the method, 2 adds the key step, and 3 adds another. */
export function hint(hand: T.Puzzle, level?: number, options: T.RuleOptions & T.TargetLastOption = {}): string {
  return wasm.hint(json(hand), json(level), json(options));
}

/** Every hand of the rules that passes the filters. */
export function list_hands(options: T.ListOptions = {}): T.HandRecord[] {
  return wasm.list_hands(json(options)).map(read<T.HandRecord>);
}

/** The statistics of the hands of the rules that pass the filters. */
export function stats(options: T.FilterOptions = {}): T.Stats {
  return read(wasm.stats(json(options)));
}
