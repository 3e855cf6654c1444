/** Play: a card, a sign and a card make a step. */

import type { Op } from "make24";
import { addLevels, byId, complaint, dim, drawCard, isSettling, listSolutions, make, onSingleTap } from "./parts.js";
import { settle, summary, tell, type Card, type Message } from "./parts.js";
import { fitsChoices, newRound, nextRound, progress, putOnTable, save, score } from "./progress.js";
import { cardsInWords, hintsOf, lessonOf, mayHaveNoSolution, numbersOf, replay, solutionFound } from "./round.js";
import type { Round } from "./round.js";
import { words } from "./settings.js";

const places = [0, 1, 2, 3].map((place) => make("button", { onclick: () => tapCard(place) }));
const signs = [...byId("ops").querySelectorAll("button")];
byId("cards").append(...places);

/** The step that is being tapped in. */
let picked: { from: number; op?: Op } | undefined;
/** Since the last step. */
let hintsShown = 0;

/** `show` puts one on the table before any button can be pressed. */
const current = (): Round => progress.round!;

/** A new level or new rules deal at once, unless a hand is under way. That one is played by its own rules. */
export function show(): void {
  const { round } = progress;
  if (round && fitsChoices(round)) render({ ...standing(), unseen: cardsInWords(round) });
  else if (round?.isBegun && !round.ending) render({ text: words().chosenForNext });
  else start(nextRound());
}

/** Puts a hand from Look up on the table, for `show` to draw. */
export function playThis(dealt: Card[], isPractice: boolean): void {
  putOnTable({ ...newRound(dealt), isLookedUp: true, isBegun: true, isPractice });
  clearStep();
}

function clearStep(): void {
  picked = undefined;
  hintsShown = 0;
}

function start(round: Round): void {
  putOnTable(round);
  clearStep();
  render({ ...standing(), unseen: cardsInWords(round) });
}

/** The button that starts a round is hidden by it, so the focus moves to the cards. */
function startByButton(round: () => Round): void {
  // The Enter that won the hand may be pressed twice.
  if (isSettling()) return;
  start(round());
  settle();
  byId("cards").focus();
}

function end(ending: Round["ending"]): void {
  const round = current();
  round.ending = ending;
  if (ending !== "won") round.taps = [];
  score(round, ending !== "shown");
  clearStep();
  render({ ...standing(), unseen: words().score(progress.solved, progress.streak) });
  settle();
  byId("next").focus({ preventScroll: true });
}

/** What there is to say of the round as it stands. */
function standing(): Message {
  const [round, say] = [current(), words()];
  const hand = lessonOf(round);
  if (round.ending === "won") {
    const place = hand.solutions.indexOf(solutionFound(round) ?? "") + 1;
    return { head: say.won, text: say.found(place, hand.solutions.length), tone: "good" };
  }
  if (round.ending === "spotted") return { head: say.rightCall, text: say.cannot, tone: "good" };
  if (round.ending && hand.solvable) return { head: say.shown, text: summary(hand, round.choices) };
  if (round.ending) return { head: say.noSolution, text: say.cannot };

  // These words are the same whether or not the hand has a solution, so they give nothing away.
  const isOpen = mayHaveNoSolution(round);
  const { places, steps } = replay(round);
  const [numbers, lastStep] = [numbersOf(places), steps.at(-1)];
  if (!lastStep) return { text: isOpen ? say.howToPlayAny : say.howToPlay };
  if (numbers.length === 1) return { text: (isOpen ? say.missedAny : say.missed)(numbers.join()), tone: "bad" };
  return { text: numbers.includes(String(hand.target)) ? say.useAll(numbers) : say.left(lastStep, numbers) };
}

function tapCard(place: number): void {
  const round = current();
  round.isBegun = true;
  if (!picked?.op || picked.from === place) {
    picked = { from: place };
    return render();
  }
  const taps = [...round.taps, { from: picked.from, op: picked.op, to: place }];
  let table;
  try {
    table = replay({ ...round, taps });
  } catch (error) {
    picked.op = undefined;
    return render(complaint(error));
  }
  round.taps = taps;
  if (table.isWon) return end("won");
  clearStep();
  if (numbersOf(table.places).length > 1) picked = { from: place };
  render(standing());
}

function tapSign(op: Op): void {
  if (numbersOf(replay(current()).places).length === 1) return;
  if (!picked) return render({ text: words().cardFirst });
  picked.op = op;
  render();
}

function undo(): void {
  if (!current().taps.pop()) return;
  clearStep();
  render({ text: words().undone(numbersOf(replay(current()).places)) });
}

/** One at a time and then round again, since all of them would leave no room for the cards. */
function hint(): void {
  const round = current();
  // A real hint would tell whether there is a solution, so the first is one that fits every hand.
  const isGeneral = mayHaveNoSolution(round) && !round.hasHadHint;
  round.isBegun = round.hasHadHint = true;
  if (isGeneral) return render({ text: words().workBack, tone: "hint" });
  const hints = hintsOf(round);
  render({ text: hints[hintsShown % hints.length], tone: "hint" });
  hintsShown += 1;
}

function callNoSolution(): void {
  const round = current();
  if (!lessonOf(round).solvable) return end("spotted");
  round.isBegun = true;
  if (!round.isPractice) progress.streak = 0;
  render({ text: words().wrongCall, tone: "bad" });
}

function resetScore(): void {
  if (!confirm(words().askReset)) return;
  progress.solved = progress.streak = 0;
  render({ ...standing(), unseen: words().score(0, 0) });
}

/** Draws the round and saves it. With no news, the last message stays. */
function render(news?: Message): void {
  const round = current();
  const table = replay(round);
  const isOver = Boolean(round.ending);
  const cards = isOver ? round.dealt : table.places;
  places.forEach((button, place) => {
    drawCard(button, cards[place]);
    button.disabled = isOver || !cards[place];
    button.setAttribute("aria-pressed", String(place === picked?.from));
  });
  for (const button of signs) {
    button.hidden = !round.choices.signs.includes(button.value);
    button.setAttribute("aria-pressed", String(button.value === picked?.op));
  }
  byId("game").classList.toggle("over", isOver);
  byId("game").classList.toggle("won", round.ending === "won");
  byId("score").textContent = words().score(progress.solved, progress.streak);
  byId("working").replaceChildren(...table.steps.map((step) => make("li", {}, step)));
  dim(byId("undo"), table.steps.length === 0);
  byId("deal-now").hidden = isOver || fitsChoices(round);
  byId("controls").hidden = isOver;
  byId("ending").hidden = !isOver;
  if (isOver) renderEnding(table.steps);
  if (news) tell(byId("news"), news);
  save();
}

function renderEnding(steps: string[]): void {
  const [hand, found] = [lessonOf(current()), solutionFound(current())];
  const listed = hand.worked.find(({ solution }) => solution === found)?.steps;
  byId("reordered").hidden = !listed || steps.every((step) => listed.includes(step));
  listSolutions(byId("ways"), hand, found);
}

addLevels(byId("play-level"), progress.level, (level) => {
  progress.level = level;
  show();
});
for (const button of signs) button.onclick = () => tapSign(button.value as Op);
byId("undo").onclick = undo;
onSingleTap(byId("nudge"), hint);
byId("call").onclick = callNoSolution;
byId("give-up").onclick = () => end("shown");
byId("again").onclick = () => startByButton(() => ({ ...current(), taps: [], ending: undefined }));
byId("next").onclick = byId("deal-now").onclick = () => startByButton(nextRound);
byId("reset").onclick = resetScore;

addEventListener("keydown", (event) => {
  if (!byId("controls").offsetParent || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = event.key === "Backspace" ? byId("undo") : signs.find(({ value }) => value === event.key);
  if (!button || button.hidden) return;
  event.preventDefault();
  button.click();
});
