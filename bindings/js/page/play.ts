/** Play: a card, a sign and a card make a step. */

import type { Op } from "make24";
import { addLevels, byId, complaint, dim, drawCard, isSettling, listSolutions, make, onSingleTap } from "./parts.js";
import { settle, showLevel, summary, tell, type Message } from "./parts.js";
import { canScore, changeRound, chooseLevel, current, dealNext, fitsChoices, markKnown } from "./progress.js";
import { progress, resetScore, score } from "./progress.js";
import { cardsInWords, hintsOf, isBelowZero, lessonOf, mayHaveNoSolution, numbersOf, replay } from "./round.js";
import { solutionFound, type Round } from "./round.js";
import { words } from "./settings.js";

const places = [0, 1, 2, 3].map((place) => make("button", { onclick: onTable(() => tapCard(place)) }));
const signs = [...byId("ops").querySelectorAll("button")];
byId("cards").append(...places);

/** The round that the screen shows. */
let drawn: Round | undefined;
/** The step that is being tapped in. */
let picked: { from: number; op?: Op } | undefined;
/** Since the last step. */
let hintsShown = 0;

export function show(): void {
  const round = current();
  if (round !== drawn) clearStep();
  const isLevelWaiting = !fitsChoices(round) && !round.ending;
  render(isLevelWaiting ? { text: words().chosenForNext } : { ...standing(), unseen: cardsInWords(round) });
}

/** A tap is meant for the table that the player sees. If another tab has changed that unnoticed, it is shown instead. */
function onTable(act: () => void): () => void {
  return () => (current() === drawn ? act() : show());
}

function clearStep(): void {
  picked = undefined;
  hintsShown = 0;
}

/** The button that starts a round is hidden by it, so the focus moves to the cards. */
function start(deal: () => void): void {
  // The Enter that won the hand may be pressed twice.
  if (isSettling()) return;
  deal();
  show();
  settle();
  byId("cards").focus();
}

/** Every ending shows the solutions, so a hand scores only once. */
function end(ending: Round["ending"]): void {
  const [round, isSolved] = [current(), ending !== "shown"];
  const remark = isSolved && !canScore(round) ? words().known : "";
  changeRound({ ending, taps: ending === "won" ? round.taps : [] });
  score(round, isSolved);
  markKnown(lessonOf(round));
  clearStep();
  const news = standing();
  render({ ...news, text: `${news.text}\n${remark}`, unseen: scoreInWords() });
  settle();
  byId("next").focus({ preventScroll: true });
}

const scoreInWords = (): string => words().score(progress.read().solved, progress.read().streak);

/** What there is to say of the round as it stands. */
function standing(): Message {
  const [round, say] = [current(), words()];
  const hand = lessonOf(round);
  if (round.ending === "won") {
    const place = hand.solutions.indexOf(solutionFound(round) ?? "") + 1;
    return { head: say.won, text: say.found(place, hand.solutions.length), tone: "good" };
  }
  if (round.ending === "spotted") return { head: say.rightCall, text: say.cannot, tone: "good" };
  if (round.ending && hand.solvable) return { head: say.shown, text: summary(hand) };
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
  changeRound({ isBegun: true });
  if (!picked?.op || picked.from === place) {
    picked = { from: place };
    return render();
  }
  const next = { ...current(), taps: [...current().taps, { from: picked.from, op: picked.op, to: place }] };
  let table;
  try {
    table = replay(next);
  } catch (error) {
    picked.op = undefined;
    return render(complaint(error));
  }
  if (isBelowZero(next)) {
    picked = undefined;
    return render({ text: isBelowZero(current()) ? words().undoBelowZero : words().belowZero, tone: "bad" });
  }
  changeRound({ taps: next.taps });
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
  const { taps } = current();
  if (taps.length === 0) return;
  changeRound({ taps: taps.slice(0, -1) });
  clearStep();
  render({ text: words().undone(numbersOf(replay(current()).places)) });
}

/** One at a time and then round again, since all of them would leave no room for the cards. */
function hint(): void {
  const round = current();
  // A real hint would tell whether there is a solution, so the first is one that fits every hand.
  const isGeneral = mayHaveNoSolution(round) && !round.hasHadHint;
  changeRound({ isBegun: true, hasHadHint: true });
  if (isGeneral) return render({ text: words().workBack, tone: "hint" });
  const hints = hintsOf(round);
  render({ text: hints[hintsShown % hints.length], tone: "hint" });
  hintsShown += 1;
}

function callNoSolution(): void {
  const round = current();
  if (!lessonOf(round).solvable) return end("spotted");
  changeRound({ isBegun: true });
  score(round, false);
  render({ text: words().wrongCall, tone: "bad" });
}

function askToReset(): void {
  if (!confirm(words().askReset)) return;
  resetScore();
  render({ ...standing(), unseen: scoreInWords() });
}

/** Draws the round. With no news, the last message stays. */
function render(news?: Message): void {
  const round = current();
  drawn = round;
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
  showLevel(byId("play-level"), progress.read().level);
  byId("score").textContent = scoreInWords();
  byId("working").replaceChildren(...table.steps.map((step) => make("li", {}, step)));
  dim(byId("undo"), table.steps.length === 0);
  byId("deal-now").hidden = isOver || fitsChoices(round);
  byId("controls").hidden = isOver;
  byId("ending").hidden = !isOver;
  if (isOver) renderEnding(table.steps);
  if (news) tell(byId("news"), news);
}

function renderEnding(steps: string[]): void {
  const [hand, found] = [lessonOf(current()), solutionFound(current())];
  const listed = hand.worked.find(({ solution }) => solution === found)?.steps;
  byId("reordered").hidden = !listed || steps.every((step) => listed.includes(step));
  listSolutions(byId("ways"), hand, found);
}

addLevels(byId("play-level"), (level) => {
  chooseLevel(level);
  show();
});
for (const button of signs) button.onclick = onTable(() => tapSign(button.value as Op));
onSingleTap(byId("undo"), onTable(undo));
onSingleTap(byId("nudge"), onTable(hint));
byId("call").onclick = onTable(callNoSolution);
byId("give-up").onclick = onTable(() => end("shown"));
byId("again").onclick = onTable(() => start(() => changeRound({ taps: [], ending: undefined })));
byId("next").onclick = byId("deal-now").onclick = onTable(() => start(dealNext));
byId("reset").onclick = onTable(askToReset);

addEventListener("keydown", (event) => {
  if (!byId("controls").offsetParent || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = event.key === "Backspace" ? byId("undo") : signs.find(({ value }) => value === event.key);
  if (!button || button.hidden) return;
  event.preventDefault();
  button.click();
});
