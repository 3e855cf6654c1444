/** The options and the results. Results have the keys of the tool's JSON. */

/** Text as people type it, such as `"3 3 8 8"` or `"A5JK"`, or a list of cards. */
export type Hand = string | Iterable<number | string>;
/** A hand with its own target and rules, such as a record. */
export interface Row extends Pick<RuleOptions, "preset" | "target" | "ops" | "whole_steps" | "spare_cards"> {
  hand: Hand;
}
/** A hand, text such as `"1 2 3 4 = 36"`, or a row. A target or a rule of its own must agree with the options. */
export type Puzzle = Hand | Row;
type Joker = `${string}${"?" | "？" | "joker" | "Joker" | "JOKER" | "王"}${string}`;
type WordsOf<Given> = Given extends { hand: infer Cards } ? WordsOf<Cards> : Given extends readonly (infer Card)[] ? Card : Given;
/**
 * The record of a puzzle, or with a joker a record for each value that it can take.
 * The compiler sees only a joker that is written out. For text that users type, `[solve(text)].flat()` is always a list.
 */
export type Found<Given> = [Extract<WordsOf<Given>, Joker>] extends [never] ? HandRecord : 0 extends 1 & Given ? HandRecord : HandRecord[];
/** One whole number, or a range with both ends. */
export type Span = number | readonly [low: number, high: number];
export type Lang = "en" | "zh";
export type Preset = "classic" | "faces-one" | "faces-ten" | "make-ten" | "countdown" | "krypto";
export type Op = "+" | "-" | "*" | "/" | "^" | "!";

export interface LangOption {
  /** The language of what players read, their errors included. */
  lang?: Lang;
}

export interface RuleOptions extends LangOption {
  /** The rules to start from, which the other options override. The default is `"classic"`. */
  preset?: Preset;
  /** The number to make: 0 to 1,000,000. */
  target?: number;
  /** The cards in a hand: 1 to 8. */
  cards?: number;
  /** Values or ranges, each with optional copies: `"1..10"` or `"1x16,2..10"`. */
  deck?: string;
  /** The operators allowed: signs such as `"+-"`, or a list of signs or of names such as `"add"`. The default is the classic four. */
  ops?: string | readonly string[];
  /** Every step must give a whole number, 0 or more. */
  whole_steps?: boolean;
  /** A solution may leave cards unused. */
  spare_cards?: boolean;
  /** What A, T, J, Q and K count, as in the `rules` of the statistics. By default the preset decides. */
  letters?: Record<string, number>;
}

export interface TargetLastOption {
  /** The last number of the hand is its target. */
  target_last?: boolean;
}

export interface StepsOption {
  /** Adds `steps` to each record. */
  steps?: boolean;
}

export interface ViewOptions extends StepsOption, TargetLastOption {
  /** Gives this hint, 1 to 3, in place of the solutions. */
  hint?: number;
}

export interface TableOptions extends RuleOptions {
  /** Every distinct solution, rated, or just one. The default is all up to five cards, or if ratings are needed. */
  solutions?: "all" | "one";
}

export interface FilterOptions extends TableOptions {
  solvable?: boolean;
  /** From 1 to 5. */
  level?: Span;
  /** From A% up to B% of the solvable puzzles, easiest first: `[0, 20]` is the easiest fifth. */
  percentile?: readonly [from: number, upTo: number];
  /** Hands with a solution by each of these, such as `"3x8"` or `"fraction"`. */
  technique?: string | readonly string[];
  /** Hands that hold each of these cards. */
  with_cards?: readonly (number | string)[];
  /** True keeps only the hands that need a fraction, and false leaves them out. */
  needs_fractions?: boolean;
  /** Solvable hands that have no solution without each of these, given as signs or as names such as `"div"`. */
  needs_op?: string | readonly string[];
  solution_count?: Span;
  /** Hands, or the records of an earlier deal. */
  exclude?: Iterable<Hand | { hand: Hand }>;
  /** Only these hands, or those of these records. */
  only?: Iterable<Hand | { hand: Hand }>;
  /** Exactly so many cards of 25 or more. */
  large?: number;
}

export interface ShoeOptions extends FilterOptions {
  /**
   * A seed gives the same hands as it does in the tool. From 2^53, give a `bigint` or text.
   * A sheet's number, such as `"944362-2"`, is a seed too: with the same options, it gives that sheet again.
   */
  seed?: number | bigint | string;
  /** Gives each puzzle its own target. Under `"countdown"` with no `target`, the default is 100 to 999, and under `"krypto"` 1 to 25. */
  targets?: Span;
}

export type Order = "hand" | "difficulty" | "solutions";

export interface DealOptions extends ShoeOptions {
  /** This share of the puzzles, 0 to 1, has no solution. */
  unsolvable_share?: number;
  sort?: Order;
  /** Allows more puzzles than match. None comes again until all have come. */
  repeat?: boolean;
  /** Puts the cards of each hand in a seeded random order. */
  shuffle?: boolean;
}

export interface WorksheetOptions extends DealOptions {
  /** This many sheets in one document, with no hand twice unless `repeat` allows it. */
  sheets?: number;
  /** The heading of each sheet. */
  title?: string;
  /**
   * Prints these in place of a deal: all of them, in order, and with their own targets. Text has a puzzle to a line.
   * It goes with the rules, `title`, `sort` and `lang`, and with no count.
   */
  puzzles?: string | Iterable<Puzzle>;
}

export interface ListOptions extends FilterOptions, StepsOption {
  sort?: Order;
  reverse?: boolean;
}

export interface CheckOptions extends RuleOptions, TargetLastOption {
  /** For rewards: only an answer in `<answer>…</answer>` or `\boxed{…}` counts. */
  strict?: boolean;
  /** Adds `steps`, `fatal_step` and `solution`. */
  explain?: boolean;
  /** The prompt opened the thinking, so a reply with no `</think>` holds no answer. */
  thinking?: boolean;
  /** Allows a minus sign before a number, as in `-19+44`. */
  unary_minus?: boolean;
}

/** The rules that a result was found under. Each is there only if it differs from the classic game. */
export interface Variant {
  /** Signs, such as `"+-"`. */
  ops?: string;
  whole_steps?: boolean;
  spare_cards?: boolean;
}

/** All that is known of one hand. What needs ratings is null if only one solution was looked for. */
export interface HandRecord extends Variant {
  hand: number[];
  target: number;
  solvable: boolean;
  /** The distinct solutions, easiest first. */
  solutions: string[];
  /** Whether `solutions` holds them all. */
  complete: boolean;
  needs_fractions: boolean | null;
  /** From 0 to 100. */
  difficulty: number | null;
  /** From 1 to 5. */
  level: number | null;
  techniques: string[] | null;
  /** The working of each solution, if it was asked for. */
  steps?: string[];
  hint?: string;
  /** From `solve`, for an unsolvable hand of up to six cards: the nearest whole number that it makes. */
  nearest?: { value: number; solution: string };
}

export type Verdict =
  | "correct"
  | "illegal_operator"
  | "syntax"
  | "wrong_cards"
  | "division_by_zero"
  | "illegal_step"
  | "wrong_value"
  | "wrong_claim";

export interface Grade extends Variant {
  hand: number[];
  target: number;
  /** The text that was graded, or null if the reply holds no answer. */
  expression: string | null;
  correct: boolean;
  verdict: Verdict;
  /** Exact, such as `"8/3"`. */
  value: string | null;
  /** A sentence for the player. */
  message: string;
  /** With `explain`: the working, up to its first fault. */
  steps?: { text: string; status: "wrong_cards" | "illegal" | "false" | "dead" | "alive" }[];
  /** With `explain`: the number, from 1, of the step that isn't alive. */
  fatal_step?: number | null;
  /** With `explain`: which of the hand's solutions a correct answer is. */
  solution?: string | null;
}

/** A legal step, and the numbers that it leaves. Numbers are exact, such as `"-8/3"`. */
export interface Move {
  left: string;
  op: Op;
  /** Null for a factorial. */
  right: string | null;
  value: string;
  numbers: string[];
  solvable: boolean;
}

export interface Moves extends Variant {
  numbers: string[];
  target: number;
  solvable: boolean;
  /** Those that can still win come first. */
  moves: Move[];
}

export interface Share {
  total: number;
  solvable: number;
}

/** What a table is too large or too bare for is null, and `left_out` says why. */
export interface Stats {
  /** It has `ops` only if they are not the classic four. */
  rules: Required<Omit<RuleOptions, "preset" | "lang" | "ops">> & { ops?: string };
  hands: number;
  solvable: number;
  unsolvable: number;
  solutions: number | null;
  needs_fractions: number | null;
  /** For each operator's sign, the solvable hands that have no solution without it. */
  needs_op: Record<string, number> | null;
  deals: Share;
  draws: Share;
  solution_counts: Record<string, number> | null;
  levels: Record<string, number> | null;
  techniques: Record<string, number> | null;
  by_card: Record<string, Share>;
  by_card_deals: Record<string, Share>;
  luckiest_cards: { hands: number[]; deals: number[] };
  hardest: HandRecord[] | null;
  hardest_tied: number | null;
  most_solutions: HandRecord[] | null;
  fraction_hands: number[][] | null;
  last_steps: Record<string, number> | null;
  forms: { form: string; hands: number }[] | null;
  top_six_forms: number | null;
  taught_six_forms: number | null;
  left_out: string[];
}

/** What was typed, whether or not it is a whole hand. */
export interface TypedPuzzle {
  /** In the order typed, less the jokers. */
  cards: number[];
  jokers: number;
  /** What follows `=`. */
  target: number | null;
}

/** A technique, in a pupil's words. */
export interface Technique {
  label: string;
  /** What players call it, such as 见3凑8. */
  player_name: string;
  meaning: string;
}

export interface WorkedSolution {
  solution: string;
  /** With × and ÷. */
  school: string;
  steps: string[];
  techniques: string[];
}

export interface Lesson extends HandRecord {
  /** Each says only what is new. */
  hints: string[];
  /** In the order of `solutions`. */
  worked: WorkedSolution[];
}

/** A playing card, or with no suit a number tile. */
export interface Face {
  value: number;
  rank: string;
  suit: "♠" | "♥" | "♦" | "♣" | null;
}

export interface Drawn extends HandRecord {
  /** The cards as they lie on the table. */
  faces: Face[];
}

export interface Shoe {
  draw(): Drawn;
}

/** The table after a step. */
export interface Played {
  /** The step as a pupil writes it, and as `check` reads it. */
  text: string;
  value: string;
  numbers: string[];
  won: boolean;
  solvable: boolean;
  /** From here, each saying more than the one before. A won or lost table has one, which says so. */
  hints: string[];
}
