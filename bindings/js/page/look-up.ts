/** Look up: whether four cards make 24, then a hint, then the solutions. With a joker, which cards would do. */

import { solve, type Lesson, type RuleOptions, type TypedPuzzle } from "make24";
import { instructions, lesson } from "make24/game";
import { byId, complaint, dim, drawCard, listSolutions, make, onSingleTap, settle, speak } from "./parts.js";
import { summary, tell, tile, type Card, type Message } from "./parts.js";
import { dealLookedUp, markKnown } from "./progress.js";
import { options, words } from "./settings.js";
import { drawKeys, HAND, isInPack, readBox, retype, sizeOf, type Reading } from "./typing.js";

/** Play has no other, but a hand may be typed with its own: `1 2 3 4 = 10`. */
const TARGET = 24;

let answer: Lesson | undefined;
let hintsShown = 0;
let showsSolutions = false;

export function show(): void {
  drawKeys();
  const before = String(answer?.hand);
  read();
  // Under another pack the same letters are another hand.
  if (String(answer?.hand) !== before) conceal();
}

function conceal(): void {
  hintsShown = 0;
  showsSolutions = false;
  reveal();
}

function readAnew(): void {
  read();
  conceal();
  // The verdict is all that there is to know of such a hand.
  if (answer?.target === TARGET && !answer.solvable) markKnown(answer);
}

/** Half-typed text is no fault, so only text that `isFinished` draws a complaint. */
function read(isFinished = false): void {
  const reading = readBox();
  const typed = reading instanceof Error ? [] : cardsOf(reading);
  byId("hand").replaceChildren(...Array.from({ length: HAND }, (_, place) => drawCard(make("div"), typed[place])));
  answer = undefined;
  byId("rescues").replaceChildren();
  const isWhole = !(reading instanceof Error) && typed.length === HAND;
  tell(byId("verdict"), isWhole ? lookUp(reading) : whatIsMissing(reading, isFinished));
  reveal();
}

function cardsOf({ cards, jokers }: TypedPuzzle): Card[] {
  return [...cards.map(tile), ...Array<Card>(jokers).fill({ value: words().jokerKey })];
}

const valuesOf = (typed: TypedPuzzle): string[] => cardsOf(typed).map(({ value }) => value);

/** A number that the pack lacks is answered too, but it may be a slip, so the answer says so. */
function lookUp(typed: TypedPuzzle): Message {
  const say = words();
  const rules = { ...options(), target: typed.target ?? TARGET };
  const strangers = [...new Set(typed.cards)].filter((value) => !isInPack(value));
  const remark = strangers.length > 0 ? say.notInPack(strangers) : "";
  try {
    const { text = "", ...found } = typed.jokers > 0 ? tryJokers(typed, rules) : tryHand(typed, rules);
    return { ...found, text: `${remark}\n${text}`, unseen: say.yourCards(valuesOf(typed)) };
  } catch (error) {
    return complaint(error);
  }
}

function tryHand({ cards }: TypedPuzzle, rules: RuleOptions): Message {
  const say = words();
  answer = lesson(cards, rules);
  if (answer.solvable) return { head: say.solvable(answer.target), text: summary(answer), tone: "good" };
  const { nearest } = solve(cards, rules);
  return { head: say.unsolvable(answer.target), text: nearest && say.nearest(nearest.value), tone: "bad" };
}

/** Each way to rescue the hand gets a button, which looks that hand up. */
function tryJokers(typed: TypedPuzzle, rules: RuleOptions): Message {
  const [say, target] = [words(), typed.target ?? TARGET];
  const tries = [solve(valuesOf(typed), rules)].flat();
  const buttons = tries.filter(({ solvable }) => solvable).map(({ hand }) => {
    const rescue = [...hand];
    for (const card of typed.cards) rescue.splice(rescue.indexOf(card), 1);
    const text = [...typed.cards, ...rescue].join(" ") + (target === TARGET ? "" : ` = ${target}`);
    return make("button", { onclick: () => choose(text) }, rescue.join(", "));
  });
  byId("rescues").replaceChildren(...buttons);
  if (buttons.length === 0) return { head: say.unsolvable(target), text: say.noRescue, tone: "bad" };
  return { head: say.solvable(target), text: say.rescues(typed.jokers, buttons.length, tries.length), tone: "good" };
}

/** The button that was pressed gives way to Hint and Solutions. */
function choose(hand: string): void {
  retype(hand);
  settle();
  byId("next-hint").focus();
}

function whatIsMissing(reading: Reading, isFinished: boolean): Message {
  const [say, size] = [words(), sizeOf(reading)];
  if (reading instanceof Error) return isFinished ? complaint(reading) : { text: say.unread };
  if (size === 0) return { text: instructions(options()).join("\n") };
  if (size > HAND) return { text: say.fourCards(size), tone: "bad" };
  if (isFinished) return { text: say.fourCards(size) };
  return { text: say.soFar(valuesOf(reading).join(" "), HAND - size) };
}

function reveal(): void {
  const hints = answer?.solvable ? answer.hints : [];
  byId("reveal").hidden = !answer?.solvable;
  byId("play-this").hidden = answer?.target !== TARGET;
  byId("hints").replaceChildren(...hints.slice(0, hintsShown).map((hint) => make("p", {}, hint)));
  dim(byId("next-hint"), hintsShown >= hints.length);
  byId("show").setAttribute("aria-expanded", String(showsSolutions));
  byId("solutions").hidden = !(answer && showsSolutions);
  if (answer) listSolutions(byId("solutions"), answer);
}

byId("typed").oninput = readAnew;
byId("typed").onchange = () => {
  if (readBox() instanceof Error) read(true);
};
byId("ask").onsubmit = (event) => {
  event.preventDefault();
  read(true);
  if (answer?.solvable) byId("next-hint").focus();
};
onSingleTap(byId("next-hint"), () => {
  const hint = answer?.hints[hintsShown];
  if (!hint) return;
  hintsShown += 1;
  reveal();
  speak(hint);
  byId("hints").scrollIntoView({ block: "nearest" });
});
onSingleTap(byId("show"), () => {
  showsSolutions = !showsSolutions;
  if (answer?.target === TARGET) markKnown(answer);
  reveal();
  byId("solutions").firstElementChild?.scrollIntoView({ block: "nearest" });
});
byId("play-this").onclick = () => {
  if (answer) dealLookedUp(answer.hand.map(tile));
  settle();
  location.hash = "play";
};
