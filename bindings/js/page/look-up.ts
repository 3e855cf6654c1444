/** Look up: whether four cards make 24, then a hint, then the solutions. */

import { solve, type Lesson } from "make24";
import { cards, instructions, lesson } from "make24/game";
import { byId, complaint, dim, drawCard, listSolutions, make, summary, tell, tile, type Message } from "./parts.js";
import { playThis } from "./play.js";
import { options, ranks, words } from "./settings.js";

const HAND = 4;
const PAUSE_MS = 1000;
const typed = byId<HTMLInputElement>("typed");

let values: number[] = [];
let answer: Lesson | undefined;
let hintsShown = 0;
let showsSolutions = false;
let pause: number | undefined;

export function show(): void {
  const keys = ranks().map((rank) => make("button", { onclick: () => tap(rank) }, rank));
  const back = make("button", { className: "back", onclick: takeBack }, "⌫");
  back.setAttribute("aria-label", words().backspace);
  byId("keys").replaceChildren(...keys, back);
  byId("keys").style.setProperty("--columns", String(Math.ceil((keys.length + 1) / 2)));
  read();
}

function tap(rank: string): void {
  const kept = values.length > 0 && values.length < HAND ? typed.value.trim() : "";
  retype(`${kept} ${rank}`.trim());
}

function takeBack(): void {
  // Cards that were typed run together have no last word to take.
  const parts = typed.value.trim().split(" ");
  retype((parts.length === values.length ? parts : values).slice(0, -1).join(" "));
}

function retype(text: string): void {
  typed.value = text;
  readAnew();
}

function readAnew(): void {
  [hintsShown, showsSolutions] = [0, false];
  read();
}

/** Half-typed text is no fault, so a complaint waits for Enter or for a pause. */
function read(isFinished = false): void {
  clearTimeout(pause);
  const say = words();
  let message: Message = { text: instructions(options()).join("\n") };
  [values, answer] = [[], undefined];
  try {
    values = cards(typed.value, options());
    if (values.length > 0) message = { text: say.soFar(values.join(" "), HAND - values.length) };
    if (isFinished || values.length > HAND) message = { text: say.fourCards(values.length), tone: "bad" };
  } catch (error) {
    if (isFinished) message = complaint(error);
    else pause = setTimeout(() => read(true), PAUSE_MS);
  }
  if (values.length === HAND) {
    answer = lesson(values, options());
    const nearest = answer.solvable ? undefined : solve(values, options()).nearest;
    message = answer.solvable
      ? { head: say.solvable, text: summary(answer), tone: "good" }
      : { head: say.unsolvable, text: nearest && say.nearest(nearest.value), tone: "bad" };
  }
  byId("hand").replaceChildren(...Array.from({ length: HAND }, (_, place) => {
    const value = values[place];
    return drawCard(make("div"), value === undefined ? undefined : tile(value));
  }));
  tell(byId("verdict"), message);
  reveal();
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
byId("clear").onclick = () => retype("");
byId("ask").onsubmit = (event) => {
  event.preventDefault();
  read(true);
  if (answer?.solvable) byId("next-hint").focus();
};
byId("next-hint").onclick = () => {
  hintsShown += 1;
  reveal();
  byId("hints").scrollIntoView({ block: "nearest" });
};
byId("show").onclick = () => {
  showsSolutions = !showsSolutions;
  reveal();
  byId("solutions").firstElementChild?.scrollIntoView({ block: "nearest" });
};
byId("play-this").onclick = () => {
  if (answer) playThis(answer);
  location.hash = "play";
};
