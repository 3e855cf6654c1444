/** Look up: whether four cards make 24, then a hint, then the solutions. */

import { solve, type Lesson } from "make24";
import { cards, instructions, lesson, space_cards } from "make24/game";
import { byId, complaint, dim, drawCard, listSolutions, make, onSingleTap, settle, speak } from "./parts.js";
import { summary, tell, tile, type Message } from "./parts.js";
import { playThis } from "./play.js";
import { options, ranks, words } from "./settings.js";

const HAND = 4;
const typed = byId<HTMLInputElement>("typed");

let answer: Lesson | undefined;
let hintsShown = 0;
let showsSolutions = false;
let hasSeenSolutions = false;

export function show(): void {
  const keys = ranks().map((rank) => make("button", { onclick: (event) => tap(rank, event.detail > 1) }, rank));
  const back = make("button", { className: "back", onclick: takeBack }, "⌫");
  back.setAttribute("aria-label", words().backspace);
  byId("keys").replaceChildren(...keys, back);
  byId("keys").style.setProperty("--columns", String(Math.ceil((keys.length + 1) / 2)));
  read();
}

/** The cards so far in the order typed, or what the package threw. */
function cardsIn(text: string): number[] | Error {
  try {
    return cards(space_cards(text, options()), options());
  } catch (error) {
    return error as Error;
  }
}

/** A card is added to what is there. After a whole hand it starts the next, unless it is a double tap on the fourth. */
function tap(rank: string, isSecondTap: boolean): void {
  if (answer && isSecondTap) return;
  const kept = answer ? "" : space_cards(typed.value, options()).trim();
  retype(`${kept} ${rank}`.trim());
}

/** Takes back the last card, or after a typo the last character. */
function takeBack(): void {
  const before = cardsIn(typed.value);
  const characters = [...space_cards(typed.value, options()).trimEnd()];
  characters.pop();
  while (!(before instanceof Error) && characters.length > 0) {
    const after = cardsIn(characters.join(""));
    if (!(after instanceof Error) && after.length < before.length) break;
    characters.pop();
  }
  retype(characters.join(""));
}

function retype(text: string): void {
  typed.value = text;
  readAnew();
}

function readAnew(): void {
  hintsShown = 0;
  showsSolutions = hasSeenSolutions = false;
  read();
}

/** Half-typed text is no fault, so only text that `isFinished` draws a complaint. */
function read(isFinished = false): void {
  const reading = cardsIn(typed.value);
  const values = reading instanceof Error ? [] : reading;
  answer = values.length === HAND ? lesson(values, options()) : undefined;
  const places = Array.from({ length: HAND }, (_, place) => values[place]);
  byId("hand").replaceChildren(...places.map((value) => drawCard(make("div"), value === undefined ? value : tile(value))));
  tell(byId("verdict"), answer ? verdict(answer, values) : whatIsMissing(reading, isFinished));
  reveal();
}

function verdict(hand: Lesson, values: number[]): Message {
  const say = words();
  const unseen = say.yourCards(values.map(String));
  if (hand.solvable) return { head: say.solvable, text: summary(hand), tone: "good", unseen };
  const { nearest } = solve(values, options());
  return { head: say.unsolvable, text: nearest && say.nearest(nearest.value), tone: "bad", unseen };
}

function whatIsMissing(reading: number[] | Error, isFinished: boolean): Message {
  const say = words();
  if (reading instanceof Error) return isFinished ? complaint(reading) : { text: say.unread };
  if (reading.length === 0) return { text: instructions(options()).join("\n") };
  if (reading.length > HAND) return { text: say.fourCards(reading.length), tone: "bad" };
  if (isFinished) return { text: say.fourCards(reading.length) };
  return { text: say.soFar(reading.join(" "), HAND - reading.length) };
}

function reveal(): void {
  const hints = answer?.solvable ? answer.hints : [];
  byId("reveal").hidden = !answer?.solvable;
  byId("hints").replaceChildren(...hints.slice(0, hintsShown).map((hint) => make("p", {}, hint)));
  dim(byId("next-hint"), hintsShown >= hints.length);
  byId("show").setAttribute("aria-expanded", String(showsSolutions));
  byId("solutions").hidden = !(answer && showsSolutions);
  if (answer) listSolutions(byId("solutions"), answer);
}

typed.oninput = readAnew;
typed.onchange = () => {
  if (cardsIn(typed.value) instanceof Error) read(true);
};
byId("clear").onclick = () => retype("");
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
  hasSeenSolutions = true;
  reveal();
  byId("solutions").firstElementChild?.scrollIntoView({ block: "nearest" });
});
byId("play-this").onclick = () => {
  if (answer) playThis(answer.hand.map(tile), hasSeenSolutions);
  settle();
  location.hash = "play";
};
