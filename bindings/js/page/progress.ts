/** The player's level, score and hands, which outlast a reload and a change of choices. */

import { list_hands } from "make24";
import { shoe } from "make24/game";
import type { Card } from "./parts.js";
import { handOf, isReadable, lessonOf, type Round } from "./round.js";
import { filterOf, LEVELS, rules, type Choices } from "./settings.js";
import { Stored } from "./store.js";

interface Progress {
  level: number;
  solved: number;
  streak: number;
  round?: Round;
  /** Unfinished hands that were left for another, the latest last. */
  setAside: Round[];
  /** For each set of choices, the hands that wait until all the others have come. */
  discards: Record<string, string[]>;
  /** The hands whose solutions the player has seen, which can't score. */
  known: string[];
}

export const progress = new Stored<Progress>("play", (found) => {
  const count = (value?: number) => (Number.isInteger(value) ? value! : 0);
  const round = isReadable(found.round) ? found.round : undefined;
  // Version 1.2 stored these in an object.
  const setAside = Object.values(found.setAside ?? []).filter(isReadable);
  const known = new Set(found.known);
  for (const kept of [round, ...setAside]) {
    if (kept?.isPractice) known.add(nameOf(lessonOf(kept), kept.choices.signs));
    delete kept?.isPractice;
  }
  return {
    level: LEVELS.find((level) => level === found.level) ?? 1,
    solved: count(found.solved),
    streak: count(found.streak),
    round,
    setAside,
    discards: { ...found.discards },
    known: [...known],
  };
});

const chosen = (): Choices => ({ ...rules(), level: progress.read().level });
const keyOf = ({ game, signs, level }: Choices): string => `${game} ${signs} ${level}`;

export const fitsChoices = (round: Round): boolean => keyOf(round.choices) === keyOf(chosen());

function fitsRules({ choices }: Round): boolean {
  const { game, signs } = rules();
  return choices.game === game && choices.signs === signs;
}

/** The round on the table. The first is dealt when it is first wanted. */
export function current(): Round {
  if (!progress.read().round) dealNext();
  return progress.read().round!;
}

export function changeRound(changes: Partial<Round>): void {
  progress.change(({ round }) => Object.assign(round!, changes));
}

/** The table always has a hand of the rules in the menus. A new level waits for a hand that is under way. */
export function followChoices(): void {
  const { round } = progress.read();
  if (!round || fitsChoices(round)) return;
  const isUnderWay = round.isBegun && !round.ending;
  if (!isUnderWay || !fitsRules(round)) dealNext();
}

export function chooseLevel(level: number): void {
  progress.change((now) => (now.level = level));
  followChoices();
}

/** The hand that was last set aside under the present choices, or else a new one. */
export function dealNext(): void {
  progress.change((now) => {
    clearTable(now);
    now.round = takeBack(now, fitsChoices) ?? { choices: chosen(), dealt: draw(now), taps: [] };
  });
}

/** Puts a hand from Look up on the table. If it was already begun, it goes on from there. */
export function dealLookedUp(dealt: Card[]): void {
  const round: Round = { choices: chosen(), dealt, taps: [], isLookedUp: true, isBegun: true };
  progress.change((now) => {
    clearTable(now);
    const begun = takeBack(now, (waiting) => fitsRules(waiting) && handOf(waiting) === handOf(round));
    now.round = begun ? { ...round, dealt: begun.dealt, taps: begun.taps } : round;
  });
}

function clearTable({ round, setAside, discards }: Progress): void {
  if (round?.ending) (discards[keyOf(round.choices)] ??= []).push(handOf(round));
  else if (round) setAside.push(round);
}

function takeBack({ setAside }: Progress, isWanted: (round: Round) => boolean): Round | undefined {
  const place = setAside.map(isWanted).lastIndexOf(true);
  return place < 0 ? undefined : setAside.splice(place, 1)[0];
}

/** When every hand has come, the discards go back in the pack, all but the last, which would come twice running. */
function draw({ discards }: Progress): Card[] {
  const [key, filter] = [keyOf(chosen()), filterOf(chosen())];
  let exclude = discards[key] ?? [];
  if (exclude.length > 0 && list_hands({ ...filter, exclude }).length === 0) {
    exclude = exclude.slice(-1);
    delete discards[key];
  }
  const { faces } = shoe({ ...filter, exclude }).draw();
  return faces.map((face) => ({ value: String(face.value), face }));
}

interface Answered {
  hand: number[];
  solvable: boolean;
}

/** A solution gives a hand away under any signs, but "no solution" only under its own. */
function nameOf({ hand, solvable }: Answered, signs: string): string {
  return solvable ? hand.join(" ") : `${hand.join(" ")} ${signs}`;
}

export function canScore(round: Round): boolean {
  return !progress.read().known.includes(nameOf(lessonOf(round), round.choices.signs));
}

export function markKnown(answer: Answered): void {
  const name = nameOf(answer, rules().signs);
  if (!progress.read().known.includes(name)) progress.change(({ known }) => known.push(name));
}

/** A hand that is known neither adds to the score nor ends the row. */
export function score(round: Round, isSolved: boolean): void {
  if (!canScore(round)) return;
  progress.change((now) => {
    if (isSolved) now.solved += 1;
    now.streak = isSolved ? now.streak + 1 : 0;
  });
}

/** Every hand can score again, but for the one whose solutions are on the screen. */
export function resetScore(): void {
  progress.change((now) => Object.assign(now, { solved: 0, streak: 0, known: [] }));
  markKnown(lessonOf(current()));
}
