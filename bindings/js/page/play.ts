/** Play: a card, an operator and a card make a step. The package says what each step comes to. */

import { check, type Lesson, type Op, type Shoe } from "make24";
import { lesson, play, shoe } from "make24/game";
import { byId, complaint, dim, drawCard, levelPicker, listSolutions, make, summary, tell, tile } from "./parts.js";
import type { Card, Message } from "./parts.js";
import { options, settings, words, type GameName } from "./settings.js";

/** The four places. A step leaves its result in that of the second card, and the first empty. */
type Table = (Card | undefined)[];

/** What is said is kept as a function, so that it follows a change of language. */
interface Round {
  game: GameName;
  dealt: Card[];
  steps: { text: string; table: Table; hints: () => string[] }[];
  picked?: number;
  op?: Op;
  news: () => Message;
  /** Since the last step. */
  hintsShown: number;
  isOver?: boolean;
  /** The solution that won it. */
  found?: string | null;
}

const level = levelPicker(byId("play-level"), 1);
const places = [0, 1, 2, 3].map((place) => make("button", { onclick: () => tapCard(place) }));
const ops = [...byId("ops").querySelectorAll("button")];
byId("cards").append(...places);

let hands: Shoe | undefined;
let handsFor = "";
let round: Round;

const table = (): Table => round.steps.at(-1)?.table ?? round.dealt;
const numbers = (cards: Table = table()): string[] => cards.flatMap((card) => (card ? [card.value] : []));
const dealtLesson = () => lesson(numbers(round.dealt), options());

export function show(): void {
  if (round?.game === settings.game) render();
  else dealNext();
}

/** A hand that was looked up. The next ones are of its level. */
export function playThis({ hand, level }: Lesson): void {
  byId("play-level").querySelector<HTMLInputElement>(`[value="${level}"]`)!.checked = true;
  playHand(hand.map(tile));
}

function playHand(dealt: Card[]): void {
  const news = () => ({ text: level() ? words().howToPlay : words().howToPlayAny });
  round = { game: settings.game, dealt, steps: [], hintsShown: 0, news };
  render();
}

function dealNext(): void {
  const wanted = `${settings.game} ${level()}`;
  if (!hands || handsFor !== wanted) [hands, handsFor] = [shoe({ ...options(), level: level() }), wanted];
  playHand(hands.draw().faces.map((face) => ({ value: String(face.value), face })));
}

function update(changes: Partial<Round>): void {
  const wasOver = round.isOver;
  Object.assign(round, changes);
  render();
  if (round.isOver && !wasOver) byId("next").focus({ preventScroll: true });
}

function tapCard(place: number): void {
  const { picked, op } = round;
  const [left, right] = [picked === undefined ? undefined : table()[picked], table()[place]];
  if (!left || !right || !op || picked === place) return update({ picked: place, op: undefined });
  const before = numbers();
  const played = () => play(before, { left: left.value, op, right: right.value }, options());
  try {
    const { text, value, won } = played();
    const origin = `(${left.origin ?? left.value} ${op} ${right.origin ?? right.value})`;
    const after = table().map((card, at) => (at === place ? { value, origin } : at === picked ? undefined : card));
    round.steps.push({ text, table: after, hints: () => played().hints });
    const rest = numbers();
    if (won) return win(origin);
    const news = (): Message =>
      rest.length === 1 ? { text: words().missed(value), tone: "bad" } : { text: words().left(text, rest) };
    update({ picked: rest.length === 1 ? undefined : place, op: undefined, hintsShown: 0, news });
  } catch (error) {
    update({ op: undefined, news: () => complaint(error) });
  }
}

function tapOp(op: Op): void {
  if (numbers().length === 1) return;
  if (round.picked === undefined) update({ news: () => ({ text: words().cardFirst }) });
  else update({ op: op === round.op ? undefined : op });
}

function undo(): void {
  if (!round.steps.pop()) return;
  update({ picked: undefined, op: undefined, hintsShown: 0, news: () => ({ text: words().undone(numbers()) }) });
}

/** One at a time and then round again, since all of them would push the buttons away from the finger. */
function hint(): void {
  const hints = round.steps.at(-1)?.hints ?? (() => dealtLesson().hints);
  const next = round.hintsShown % hints().length;
  update({ hintsShown: next + 1, news: () => ({ text: hints()[next], tone: "hint" }) });
}

function win(answer: string): void {
  const found = check(numbers(round.dealt), answer, { ...options(), explain: true }).solution;
  const { solutions } = dealtLesson();
  const text = () => words().found(solutions.indexOf(found ?? "") + 1, solutions.length);
  update({ isOver: true, found, news: () => ({ head: words().won, text: text(), tone: "good" }) });
}

function callNoSolution(): void {
  if (dealtLesson().solvable) return update({ news: () => ({ text: words().wrongCall, tone: "bad" }) });
  update({ isOver: true, steps: [], news: () => ({ head: words().rightCall, text: words().cannot, tone: "good" }) });
}

function giveUp(): void {
  const hand = dealtLesson();
  const news = (): Message =>
    hand.solvable ? { head: words().shown, text: summary(hand) } : { head: words().noSolution, text: words().cannot };
  update({ isOver: true, steps: [], news });
}

function render(): void {
  const { isOver = false, picked, op, steps } = round;
  const cards = isOver ? round.dealt : table();
  places.forEach((button, place) => {
    drawCard(button, cards[place]);
    button.disabled = isOver || !cards[place];
    button.setAttribute("aria-pressed", String(!isOver && place === picked));
  });
  ops.forEach((button) => button.setAttribute("aria-pressed", String(button.value === op)));
  byId("table").classList.toggle("over", isOver);
  byId("table").classList.toggle("won", Boolean(round.found));
  byId("working").replaceChildren(...steps.map(({ text }) => make("li", {}, text)));
  dim(byId("undo"), steps.length === 0);
  byId("controls").hidden = isOver;
  byId("ending").hidden = !isOver;
  if (isOver) renderEnding();
  tell(byId("news"), round.news());
}

function renderEnding(): void {
  const hand = dealtLesson();
  const listed = hand.worked.find(({ solution }) => solution === round.found)?.steps;
  byId("reordered").hidden = !listed || round.steps.every(({ text }) => listed.includes(text));
  listSolutions(byId("ways"), hand, round.found);
}

/** The button that starts a round is hidden by it, so the focus moves to the cards. */
const thenFocus = (start: () => void) => () => {
  start();
  byId("cards").focus();
};

for (const button of ops) button.onclick = () => tapOp(button.value as Op);
byId("play-level").onchange = dealNext;
byId("undo").onclick = undo;
byId("nudge").onclick = hint;
byId("call").onclick = callNoSolution;
byId("give-up").onclick = giveUp;
byId("again").onclick = thenFocus(() => playHand(round.dealt));
byId("next").onclick = thenFocus(dealNext);

addEventListener("keydown", (event) => {
  if (!byId("controls").offsetParent || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = event.key === "Backspace" ? byId("undo") : ops.find(({ value }) => value === event.key);
  if (!button) return;
  event.preventDefault();
  button.click();
});
