/** The pieces that the three views share. Text only ever enters the page as text. */

import type { Face, Lesson, Technique } from "make24";
import { technique } from "make24/game";
import { settings, words } from "./settings.js";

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

export interface Message {
  head?: string;
  text?: string;
  tone?: "good" | "bad" | "hint";
}

export function tell(place: HTMLElement, { head = "", text = "", tone }: Message): void {
  const lines = text.split("\n").filter(Boolean);
  // A screen reader would say it again.
  if (place.textContent === head + lines.join("")) return;
  place.dataset.tone = tone ?? "";
  place.replaceChildren(...(head ? [make("h2", {}, head)] : []), ...lines.map((line) => make("p", {}, line)));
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
  return facts.filter(Boolean).join(" · ");
}

export const inWords = (name: string): Technique => technique(name, { lang: settings.lang });

export function listSolutions(list: HTMLElement, { worked, target }: Lesson, found?: string | null): void {
  const items = worked.map(({ solution, school, steps, techniques }) => {
    const tags = techniques.map(inWords).map(({ label, meaning }) => make("small", { title: meaning }, label));
    if (solution === found) tags.unshift(make("mark", {}, words().yours));
    return make(
      "li",
      { className: solution === found ? "found" : "" },
      make("h3", {}, `${school} = ${target}`),
      make("ol", { className: "steps" }, ...steps.map((step) => make("li", {}, step))),
      make("p", { className: "tags" }, ...tags),
    );
  });
  list.replaceChildren(...items);
}

/** Fills a fieldset with the choice of level, and returns a way to read it. */
export function levelPicker(fieldset: HTMLElement, first: number): () => number | undefined {
  const title = make("span", { id: `${fieldset.id}-title` });
  title.dataset.say = "level";
  fieldset.setAttribute("aria-labelledby", title.id);
  fieldset.append(title);
  for (const level of [1, 2, 3, 4, 5, 0]) {
    const name = make("span", {}, String(level));
    if (level === 0) name.dataset.say = "anyLevel";
    const input = make("input", { type: "radio", name: fieldset.id, value: String(level), checked: level === first });
    fieldset.append(make("label", {}, input, name));
  }
  return () => Number(fieldset.querySelector<HTMLInputElement>(":checked")?.value) || undefined;
}
