/** The language and the rules, which the browser remembers if it may. */

import type { Lang, RuleOptions } from "make24";
import { WORDS, type Words } from "./words.js";

const PIPS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
const PACK = [...PIPS, "J", "Q", "K"];

const GAMES = {
  thirteen: { ranks: PACK, rules: {} },
  ten: { ranks: PIPS, rules: { deck: "1..10" } },
  facesOne: { ranks: PACK, rules: { preset: "faces-one" } },
  facesTen: { ranks: PACK, rules: { preset: "faces-ten" } },
} satisfies Record<string, { ranks: string[]; rules: RuleOptions }>;

export type GameName = keyof typeof GAMES;

export const settings: { lang: Lang; game: GameName } = {
  lang: recall("lang", WORDS) ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
  game: recall("game", GAMES) ?? "thirteen",
};

export const words = (): Words => WORDS[settings.lang];
export const ranks = (): string[] => GAMES[settings.game].ranks;
/** For every call of the package. */
export const options = (): RuleOptions => ({ ...GAMES[settings.game].rules, lang: settings.lang });

export function change(changes: Partial<typeof settings>): void {
  Object.assign(settings, changes);
  try {
    for (const [name, value] of Object.entries(changes)) localStorage.setItem(`make24.${name}`, value);
  } catch {
    // Some browsers give a file no storage. The choice then lasts until the page is closed.
  }
}

function recall<Choice extends string>(name: string, choices: Record<Choice, unknown>): Choice | undefined {
  try {
    return (Object.keys(choices) as Choice[]).find((choice) => choice === localStorage.getItem(`make24.${name}`));
  } catch {
    return undefined;
  }
}
