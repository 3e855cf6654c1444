/** Print: the tool's worksheets. A choice that can't be met is explained, and never changed. */

import { list_hands, worksheet } from "make24";
import { showOnPaper } from "./paper.js";
import { addLevels, byId, complaint, inWords, isLevel, make, tell } from "./parts.js";
import { ANY_LEVEL, handsOf, levelOptions, percentileOf, words } from "./settings.js";
import { recall, remember } from "./store.js";

/** In all the sheets together. More would stall a phone. */
const MAX_PUZZLES = 2400;
const NUMBER_FIELDS = ["count", "sheets", "seed"] as const;

/** The numbers are kept as typed, so that a refused one stays in its box. */
interface Choices {
  level: number;
  method: string;
  count: string;
  sheets: string;
  seed: string;
  repeat: boolean;
}

interface Fault {
  field: "method" | (typeof NUMBER_FIELDS)[number];
  text: string;
}

const anySeed = (): string => String(1 + Math.floor(Math.random() * 999_999));

const firstChoices = { level: ANY_LEVEL, method: "", count: "12", sheets: "1", seed: anySeed(), repeat: false };
const choices: Choices = recall("print", isUsable) ?? firstChoices;
const method = byId<HTMLSelectElement>("method");
const repeat = byId<HTMLInputElement>("repeat");

/** How many hands the rules, the level and the method leave. */
let pool = 0;

function isUsable(kept: Choices): boolean {
  // The package throws for a method that it doesn't know.
  if (kept.method !== "") inWords(kept.method);
  return isLevel(kept.level) && NUMBER_FIELDS.every((field) => typeof kept[field] === "string");
}

const filters = () => ({ ...levelOptions(choices.level), technique: choices.method || undefined });

/** The menu has every method of the rules, and the chosen one even if these rules lack it. */
export function show(): void {
  const names = new Set(handsOf(ANY_LEVEL).flatMap(({ techniques }) => techniques ?? []));
  if (choices.method) names.add(choices.method);
  const sorted = [...names].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const items = sorted.map((name) => make("option", { value: name }, inWords(name).player_name));
  method.replaceChildren(make("option", { value: "" }, words().anyMethod), ...items);
  method.value = choices.method;
  countHands();
}

function countHands(): void {
  pool = (choices.method ? list_hands({ ...filters(), solvable: true }) : handsOf(choices.level)).length;
  render();
}

/** A Chinese keyboard may type wide digits. Anything but digits gives "". */
function digitsIn(field: (typeof NUMBER_FIELDS)[number]): string {
  const text = choices[field].normalize("NFKC").trim();
  return /^\d{1,19}$/.test(text) ? text : "";
}

function findFault(count: number, sheets: number): Fault | undefined {
  const say = words();
  if (pool === 0) return { field: "method", text: say.noHands(inWords(choices.method).player_name) };
  if (count < 1 || count > pool) return { field: "count", text: say.badCount(pool) };
  const [mostSheets, sheetsFilled] = [Math.floor(MAX_PUZZLES / count), Math.floor(pool / count)];
  if (sheets < 1 || sheets > mostSheets) return { field: "sheets", text: say.badSheets(mostSheets) };
  if (sheets > sheetsFilled && !choices.repeat) return { field: "sheets", text: say.tooFewHands(pool, sheetsFilled) };
  if (!digitsIn("seed")) return { field: "seed", text: say.badSeed };
}

function render(): void {
  remember("print", choices);
  const [count, sheets] = [Number(digitsIn("count")), Number(digitsIn("sheets"))];
  const fault = findFault(count, sheets);
  for (const field of ["method", ...NUMBER_FIELDS]) byId(field).setAttribute("aria-invalid", String(field === fault?.field));
  if (fault) {
    showOnPaper(undefined);
    return tell(byId("meaning"), { text: fault.text, tone: "bad" });
  }
  try {
    const seed = BigInt(digitsIn("seed"));
    const html = worksheet(count, { ...filters(), seed, sheets, repeat: choices.repeat });
    showOnPaper({ html, fileName: `make24-${seed}.html` });
    const percentile = percentileOf(choices.level);
    const lines = [
      choices.method && inWords(choices.method).meaning,
      words().made(String(seed), sheets, count, pool),
      percentile && words().asPercentile(choices.level, percentile.join("–")),
    ];
    tell(byId("meaning"), { text: lines.filter(Boolean).join("\n") });
  } catch (error) {
    showOnPaper(undefined);
    tell(byId("meaning"), complaint(error));
  }
}

addLevels(byId("print-level"), choices.level, (level) => {
  choices.level = level;
  countHands();
});
method.onchange = () => {
  choices.method = method.value;
  countHands();
};
for (const field of NUMBER_FIELDS) {
  const box = byId<HTMLInputElement>(field);
  box.value = choices[field];
  box.oninput = () => {
    choices[field] = box.value;
    render();
  };
}
repeat.checked = choices.repeat;
repeat.onchange = () => {
  choices.repeat = repeat.checked;
  render();
};
byId("shuffle").onclick = () => {
  byId<HTMLInputElement>("seed").value = choices.seed = anySeed();
  render();
};
byId("choices").onsubmit = (event) => event.preventDefault();
