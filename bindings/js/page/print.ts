/** Print: the tool's worksheet, for a level, a method, a count and a seed. */

import { list_hands, worksheet } from "make24";
import { byId, inWords, levelPicker, make, tell } from "./parts.js";
import { options, words } from "./settings.js";

/** A sheet of A4, in CSS pixels. */
const PAPER_WIDTH = 794;

const level = levelPicker(byId("print-level"), 0);
const method = byId<HTMLSelectElement>("method");
const count = byId<HTMLInputElement>("count");
const seed = byId<HTMLInputElement>("seed");
const sheet = byId<HTMLIFrameElement>("sheet");
const [open, save] = [byId<HTMLAnchorElement>("open"), byId<HTMLAnchorElement>("save")];

/** The methods of each hand that the rules and the level leave. */
let pool: string[][] = [];
/** The count that was asked for, which comes back when a wider choice has room for it. */
let wanted = count.valueAsNumber;

export function show(): void {
  pool = list_hands({ ...options(), solvable: true, level: level() }).map(({ techniques }) => techniques ?? []);
  const chosen = method.value;
  const names = [...new Set(pool.flat())].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const choices = names.map((name) => {
    const { label } = inWords(name);
    return make("option", { value: name, selected: name === chosen }, label);
  });
  method.replaceChildren(make("option", { value: "" }, words().anyMethod), ...choices);
  fitCount();
}

const available = (): number => pool.filter((names) => !method.value || names.includes(method.value)).length;

function fitCount(): void {
  count.max = String(available());
  count.valueAsNumber = Math.min(wanted, available());
  render();
}

function render(): void {
  const say = words();
  const fault = !count.validity.valid ? say.badCount(available()) : !seed.validity.valid ? say.badSeed : "";
  const meaning = method.value && inWords(method.value).meaning;
  tell(byId("meaning"), fault ? { text: fault, tone: "bad" } : { text: `${meaning}\n${say.pool(available())}` });
  for (const id of ["open", "save", "to-printer", "paper"]) byId(id).inert = Boolean(fault);
  if (fault) return;

  const choices = { level: level(), technique: method.value || undefined, seed: BigInt(seed.value) };
  sheet.srcdoc = worksheet(count.valueAsNumber, { ...options(), ...choices });
  URL.revokeObjectURL(open.href);
  open.href = save.href = URL.createObjectURL(new Blob([sheet.srcdoc], { type: "text/html;charset=utf-8" }));
  save.download = `make24-${seed.value}.html`;
}

function shuffle(): void {
  seed.value = String(1 + Math.floor(Math.random() * 999_999));
}

/** The preview is the whole document at its printed width, scaled down to the screen. */
function fitPaper(): void {
  const scale = byId("paper").clientWidth / PAPER_WIDTH;
  const height = sheet.contentDocument?.body?.offsetHeight ?? 0;
  Object.assign(sheet.style, { width: `${PAPER_WIDTH}px`, height: `${height}px`, transform: `scale(${scale})` });
  byId("paper").style.height = `${height * scale}px`;
}

shuffle();
sheet.onload = fitPaper;
addEventListener("resize", fitPaper);
byId("choices").onsubmit = (event) => event.preventDefault();
byId("print-level").onchange = show;
method.onchange = fitCount;
seed.oninput = render;
count.oninput = () => {
  if (count.validity.valid) wanted = count.valueAsNumber;
  render();
};
byId("shuffle").onclick = () => {
  shuffle();
  render();
};
byId("to-printer").onclick = () => sheet.contentWindow?.print();
