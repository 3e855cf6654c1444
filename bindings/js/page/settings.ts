/** The language, the cards and the signs, which all three views share. */

import type { FilterOptions, Lang, RuleOptions } from "make24";
import { recall, remember } from "./store.js";
import { WORDS, type Words } from "./words.js";

const PIPS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
const PACK = [...PIPS, "J", "Q", "K"];

const GAMES = {
  thirteen: { ranks: PACK, rules: {} },
  ten: { ranks: PIPS, rules: { deck: "1..10" } },
  facesOne: { ranks: PACK, rules: { preset: "faces-one" } },
  facesTen: { ranks: PACK, rules: { preset: "faces-ten" } },
} satisfies Record<string, { ranks: string[]; rules: RuleOptions }>;

const SIGNS = ["+-*/", "+-*", "+-"];

export const ANY_LEVEL = 0;
export const LEVELS = [1, 2, 3, 4, 5, ANY_LEVEL];

export interface Rules {
  game: keyof typeof GAMES;
  signs: string;
}

export const CLASSIC: Rules = { game: "thirteen", signs: "+-*/" };

function recallChoice<Choice extends string>(name: string, choices: string[]): Choice | undefined {
  return choices.find((choice) => choice === recall(name)) as Choice | undefined;
}

export function lang(): Lang {
  return recallChoice<Lang>("lang", Object.keys(WORDS)) ?? (navigator.language.startsWith("zh") ? "zh" : "en");
}

export function rules(): Rules {
  return {
    game: recallChoice<Rules["game"]>("game", Object.keys(GAMES)) ?? CLASSIC.game,
    signs: recallChoice("signs", SIGNS) ?? CLASSIC.signs,
  };
}

export const choose = (setting: keyof Rules | "lang", choice: string): void => remember(setting, choice);

export const words = (): Words => WORDS[lang()];
export const ranks = (): string[] => GAMES[rules().game].ranks;

/** For every call of the package. */
export function options({ game, signs }: Rules = rules()): RuleOptions {
  return { ...GAMES[game].rules, ops: signs, lang: lang() };
}

/** The rules and the level that hands are dealt for. */
export interface Choices extends Rules {
  level: number;
}

export function filterOf(choices: Choices): FilterOptions {
  return { ...options(choices), level: choices.level === ANY_LEVEL ? undefined : choices.level };
}
