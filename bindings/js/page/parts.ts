/** The pieces that the three views share. Text only ever enters the page as text. */

import type { Face, Lesson, Technique } from "make24";
import { technique } from "make24/game";
import { ANY_LEVEL, lang, LEVELS, words } from "./settings.js";

export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Unlike a disabled button, it keeps the keyboard's focus. */
export function dim(button: HTMLElement, isDim: boolean): void {
  button.setAttribute("aria-disabled", String(isDim));
}

const DOUBLE_TAP_MS = 400;

/** For a button whose second press would go too far, or hide what the first showed. A double tap counts once. */
export function onSingleTap(button: HTMLElement, act: () => void): void {
  button.onclick = (event) => {
    if (event.detail > 1) return;
    // A mouse counts its clicks but a phone may not, so the button also rests. The keyboard still reaches it.
    button.classList.add("resting");
    setTimeout(() => button.classList.remove("resting"), DOUBLE_TAP_MS);
    act();
  };
}

/** Longer than a child's double tap, and shorter than it takes to read what has appeared. */
const SETTLING_MS = 600;
let settling: number | undefined;

/** New buttons have come under the finger, so for a moment they take no taps. */
export function settle(): void {
  clearTimeout(settling);
  byId("views").classList.add("settling");
  settling = setTimeout(() => byId("views").classList.remove("settling"), SETTLING_MS);
}

export const isSettling = (): boolean => byId("views").classList.contains("settling");

export interface Message {
  head?: string;
  text?: string;
  tone?: "good" | "bad" | "hint";
  /** What others see on the table, for those who listen. */
  unseen?: string;
}

/** Shows a message, and has a screen reader say it. */
export function tell(place: HTMLElement, { head = "", text = "", tone, unseen = "" }: Message): void {
  const lines = text.split("\n").filter(Boolean);
  place.dataset.tone = tone ?? "";
  place.replaceChildren(...(head ? [make("h2", {}, head)] : []), ...lines.map((line) => make("p", {}, line)));
  speak(head, ...lines, unseen);
}

/** The page has one live region, outside the views, since one that has just been unhidden is not read out. */
export function speak(...sentences: string[]): void {
  const lines = sentences.filter(Boolean);
  // The same words would be said again.
  if (byId("spoken").textContent === lines.join("")) return;
  byId("spoken").replaceChildren(...lines.map((line) => make("p", {}, line)));
}

/** What the package threw, as a message. */
export function complaint(error: unknown): Message {
  const message = (error as Error).message.replace(/`(.*?)`/g, "“$1”");
  return { text: message.charAt(0).toUpperCase() + message.slice(1), tone: "bad" };
}

/** A number on the table: a card as it was dealt, or what a step made. */
export interface Card {
  value: string;
  face?: Face;
  /** How it was made. Steps alone can't tell the 6 that was dealt from the 6 that is 3 + 3. */
  origin?: string;
}

/** Draws a card, or with none the place for one. Its value is what stands out, since that is what one counts with. */
export function drawCard(place: HTMLElement, card?: Card): HTMLElement {
  place.className = card ? "card" : "card empty";
  place.replaceChildren();
  place.setAttribute("aria-hidden", String(!card));
  if (!card) return place;
  const value = card.value.replace("-", "−");
  const [top = "", bottom] = value.split("/");
  const fraction = bottom && [make("span", {}, top), make("span", {}, bottom)];
  place.append(make("b", { className: fraction ? "fraction" : "" }, ...(fraction || [value])));
  place.style.setProperty("--digits", String(Math.max(top.length, bottom?.length ?? 0)));

  const { rank = value, suit } = card.face ?? {};
  place.setAttribute("aria-label", rank === value ? value : words().counts(rank, value));
  place.classList.toggle("red", suit === "♥" || suit === "♦");
  place.classList.toggle("made", !card.face);
  place.classList.toggle("suited", Boolean(suit));
  Object.assign(place.dataset, { rank, suit });
  return place;
}

export function tile(value: number): Card {
  return { value: String(value), face: { value, rank: String(value), suit: null } };
}

/** "Level 5 of 5 · 1 solution · needs a fraction" */
export function summary({ level, solutions, needs_fractions }: Lesson): string {
  const say = words();
  const facts = [level && say.levelOf(level), say.solutionCount(solutions.length), needs_fractions && say.needsFraction];
  return facts.filter(Boolean).join("\u00A0· ");
}

export const inWords = (name: string): Technique => technique(name, { lang: lang() });

function explainMethod(name: string): HTMLElement {
  const { player_name, meaning } = inWords(name);
  return make("p", {}, make("b", {}, player_name), " ", meaning);
}

export function listSolutions(list: HTMLElement, { worked, target }: Lesson, found?: string | null): void {
  const items = worked.map(({ solution, school, steps, techniques }) => {
    const isFound = solution === found;
    return make(
      "li",
      { className: isFound ? "found" : "" },
      make("h3", {}, `${school} = ${target}`),
      make("ol", { className: "steps" }, ...steps.map((step) => make("li", {}, step))),
      isFound ? make("mark", {}, words().yours) : "",
      make("div", { className: "methods" }, ...techniques.map(explainMethod)),
    );
  });
  list.replaceChildren(...items);
}

/** Fills a fieldset with the choice of level. */
export function addLevels(fieldset: HTMLElement, choose: (level: number) => void): void {
  const title = make("span", { id: `${fieldset.id}-title` });
  title.dataset.say = "level";
  fieldset.setAttribute("aria-labelledby", title.id);
  fieldset.append(title);
  for (const level of LEVELS) {
    const name = make("span", {}, String(level));
    if (level === ANY_LEVEL) name.dataset.say = "anyLevel";
    const input = make("input", { type: "radio", name: fieldset.id, value: String(level) });
    input.onchange = () => choose(level);
    fieldset.append(make("label", {}, input, name));
  }
}

export function showLevel(fieldset: HTMLElement, level: number): void {
  for (const input of fieldset.querySelectorAll("input")) input.checked = input.value === String(level);
}
