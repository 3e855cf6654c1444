/** Look up's box and its keys. Cards may be tapped, typed, or both. */

import type { TypedPuzzle } from "make24";
import { cards, puzzle, space_cards } from "make24/game";
import { byId, make } from "./parts.js";
import { options, ranks, words } from "./settings.js";

export const HAND = 4;

/** What has been typed so far, or else what the package threw. */
export type Reading = TypedPuzzle | Error;

/** The cards and the jokers together. Text that can't be read has none. */
export const sizeOf = (reading: Reading): number => (reading instanceof Error ? 0 : reading.cards.length + reading.jokers);

const box = byId<HTMLInputElement>("typed");

/** What the box held after the last tap. It ends in a space, so that typing starts a new card. */
let tapped = "";

export function drawKeys(): void {
  const key = (rank: string) => make("button", { onclick: (event) => tap(rank, event.detail > 1) }, rank);
  const joker = key(words().jokerKey);
  joker.title = words().joker;
  joker.setAttribute("aria-label", words().joker);
  const keys = [...ranks().map(key), joker];
  byId("keys").replaceChildren(...keys);
  byId("keys").style.setProperty("--columns", String(Math.ceil(keys.length / 2)));
}

export function readText(text: string): Reading {
  try {
    return puzzle(text, options());
  } catch (error) {
    return error as Error;
  }
}

export const readBox = (): Reading => readText(spaced());

/** Whether a card of the chosen pack counts this much. */
export const isInPack = (value: number): boolean => ranks().some((rank) => cards(rank, options())[0] === value);

/** The box's text with its cards apart. Cards may be run together after tapped ones too: `3 3`, and then `88`. */
function spaced(): string {
  if (!tapped || !box.value.startsWith(tapped)) return space_cards(box.value, options());
  const [rest, room] = [box.value.slice(tapped.length), HAND - sizeOf(readText(tapped))];
  if (room < 1 || isInPack(Number(rest))) return box.value;
  return tapped + space_cards(rest, { ...options(), cards: room });
}

const isWhole = (): boolean => sizeOf(readBox()) === HAND;

/** Fills the box as if by tapping. */
export function retype(text: string): void {
  const apart = space_cards(text, options()).trim();
  box.value = tapped = apart && `${apart} `;
  box.dispatchEvent(new Event("input"));
}

/** A card is added to what is there. After a whole hand it starts the next, unless it is a double tap on the fourth. */
function tap(rank: string, isSecondTap: boolean): void {
  if (!isWhole()) retype(`${spaced().trim()} ${rank} `);
  else if (!isSecondTap) retype(rank);
}

/** Takes back the last card, or after a typo the last character. */
function takeBack(): void {
  const before = readBox();
  const characters = [...spaced().trimEnd()];
  characters.pop();
  while (!(before instanceof Error) && characters.length > 0) {
    const after = readText(characters.join(""));
    if (!(after instanceof Error) && sizeOf(after) < sizeOf(before)) break;
    characters.pop();
  }
  retype(characters.join(""));
}

/** A key that is typed anywhere in the view goes to the box. Like a tap, it starts the next hand after a whole one. */
function catchKey(event: KeyboardEvent): void {
  if (!box.offsetParent || event.target === box || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Backspace") return takeBack();
  // Space presses a button, and keys such as Tab have longer names.
  if (!/^\S$/u.test(event.key)) return;
  box.focus();
  box.setSelectionRange(isWhole() ? 0 : box.value.length, box.value.length);
}

byId("back").onclick = takeBack;
byId("clear").onclick = () => retype("");
addEventListener("keydown", catchKey);
