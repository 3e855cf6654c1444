/** The frame of the page: its three views, its language and its rules. */

import * as lookUp from "./look-up.js";
import { byId, isSettling, onSingleTap } from "./parts.js";
import * as play from "./play.js";
import * as print from "./print.js";
import { followChoices } from "./progress.js";
import { choose, lang, rules, words } from "./settings.js";
import { onChangeElsewhere } from "./store.js";
import type { Words } from "./words.js";

const VIEWS = { "look-up": lookUp, play, print };
const gameMenu = byId<HTMLSelectElement>("rules");
const signsMenu = byId<HTMLSelectElement>("signs");
const all = (selector: string) => document.querySelectorAll<HTMLElement>(selector);

function translate(): void {
  const say = (key?: string) => words()[key as keyof Words] as string;
  for (const element of all("[data-say]")) element.textContent = say(element.dataset.say);
  for (const element of all("[data-label]")) element.setAttribute("aria-label", say(element.dataset.label));
  for (const element of all("[data-example]")) element.setAttribute("placeholder", say(element.dataset.example));
  byId("sheet").title = words().sheet;
  document.title = words().title;
  [document.documentElement.lang, byId("lang").lang] = lang() === "zh" ? ["zh-Hans", "en"] : ["en", "zh-Hans"];
}

/** Draws all that is on the screen from what is stored. */
function show(): void {
  translate();
  gameMenu.value = rules().game;
  signsMenu.value = rules().signs;
  const name = Object.hasOwn(VIEWS, location.hash.slice(1)) ? location.hash.slice(1) : "look-up";
  for (const view of all("[data-view]")) view.hidden = view.dataset.view !== name;
  for (const link of all("nav a")) {
    link.setAttribute("aria-current", link.getAttribute("href") === `#${name}` ? "page" : "false");
  }
  document.body.dataset.shows = name;
  VIEWS[name as keyof typeof VIEWS].show();
}

function chooseRule(rule: "game" | "signs", choice: string): void {
  choose(rule, choice);
  followChoices();
  show();
}

gameMenu.onchange = () => chooseRule("game", gameMenu.value);
signsMenu.onchange = () => chooseRule("signs", signsMenu.value);
onSingleTap(byId("lang"), () => {
  choose("lang", lang() === "zh" ? "en" : "zh");
  show();
});
onChangeElsewhere(show);
addEventListener("hashchange", () => {
  show();
  // What had the focus may have gone with the last view.
  if (!document.activeElement?.closest("nav")) all("[data-view]:not([hidden])")[0]?.focus();
  scrollTo(0, 0);
});
// A tap that is ignored must not take the focus away either.
addEventListener("mousedown", (event) => {
  if (isSettling() && !(event.target as Element).closest("header, nav")) event.preventDefault();
});

byId("waiting").remove();
byId("app").hidden = false;
followChoices();
show();
