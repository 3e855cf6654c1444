/** The language, the cards and the signs, which all three views share, and what a level means under them. */

import { list_hands, type FilterOptions, type HandRecord, type Lang, type RuleOptions } from "make24";
import { recallText, rememberText } from "./store.js";
import { WORDS, type Words } from "./words.js";

const PIPS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
const PACK = [...PIPS, "J", "Q", "K"];

const GAMES = {
  thirteen: { ranks: PACK, rules: {} },
  ten: { ranks: PIPS, rules: { deck: "1..10" } },
  facesOne: { ranks: PACK, rules: { preset: "faces-one" } },
  facesTen: { ranks: PACK, rules: { preset: "faces-ten" } },
} satisfies Record<string, { ranks: string[]; rules: RuleOptions }>;

const ALL_SIGNS = "+-*/";
const SIGNS = [ALL_SIGNS, "+-*", "+-"];

export const LEVELS = [1, 2, 3, 4, 5];
export const ANY_LEVEL = 0;
const PERCENT_IN_A_LEVEL = 100 / LEVELS.length;

export interface Rules {
  game: keyof typeof GAMES;
  signs: string;
}

export const settings: Rules & { lang: Lang } = {
  lang: recallChoice<Lang>("lang", Object.keys(WORDS)) ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
  game: recallChoice<Rules["game"]>("game", Object.keys(GAMES)) ?? "thirteen",
  signs: recallChoice("signs", SIGNS) ?? ALL_SIGNS,
};

function recallChoice<Choice extends string>(name: string, choices: string[]): Choice | undefined {
  return choices.find((choice) => choice === recallText(name)) as Choice | undefined;
}

export function change(changes: Partial<typeof settings>): void {
  Object.assign(settings, changes);
  for (const [name, value] of Object.entries(changes)) rememberText(name, value);
}

export const words = (): Words => WORDS[settings.lang];
export const ranks = (): string[] => GAMES[settings.game].ranks;

/** For every call of the package. */
export function options({ game, signs }: Rules = settings): RuleOptions {
  return { ...GAMES[game].rules, ops: signs, lang: settings.lang };
}

/** The package's levels are made for all four signs. With fewer, a level is this fifth of that game's hands. */
export function percentileOf(level: number, rules: Rules = settings): [number, number] | undefined {
  if (level === ANY_LEVEL || rules.signs === ALL_SIGNS) return undefined;
  return [(level - 1) * PERCENT_IN_A_LEVEL, level * PERCENT_IN_A_LEVEL];
}

export function levelOptions(level: number, rules: Rules = settings): FilterOptions {
  if (level === ANY_LEVEL) return options(rules);
  const percentile = percentileOf(level, rules);
  return percentile ? { ...options(rules), percentile } : { ...options(rules), level };
}

const listed = new Map<string, HandRecord[]>();

/** The solvable hands of a level. Listing them solves the whole game, so each list is kept. */
export function handsOf(level: number, rules: Rules = settings): HandRecord[] {
  const key = `${rules.game} ${rules.signs} ${level}`;
  const hands = listed.get(key) ?? list_hands({ ...levelOptions(level, rules), solvable: true });
  listed.set(key, hands);
  return hands;
}

/** The level that deals this hand. With fewer signs, a hand from outside the deck has none. */
export function levelOf(record: HandRecord, rules: Rules): number | undefined {
  if (rules.signs === ALL_SIGNS) return record.level ?? undefined;
  const isThisHand = ({ hand }: HandRecord) => String(hand) === String(record.hand);
  return LEVELS.find((level) => handsOf(level, rules).some(isThisHand));
}
