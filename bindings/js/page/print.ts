/** Print: the tool's worksheets, dealt or of one's own hands. A choice that can't be met is explained, and never changed. */

import { worksheet } from "make24";
import { showOnPaper } from "./paper.js";
import { addLevels, byId, complaint, inWords, make, showLevel, tell, type Message } from "./parts.js";
import { ANY_LEVEL, options, rules, words } from "./settings.js";
import { anySeed, BOXES, findFault, handsOf, hasOwnHands, numberIn, plain, poolFilter, poolOf } from "./sheets.js";
import { request, sheetCount, type Request } from "./sheets.js";
import { HAND, readText, sizeOf } from "./typing.js";

const method = byId<HTMLSelectElement>("method");
const repeat = byId<HTMLInputElement>("repeat");

/** The menu has every method of the rules, and the chosen one even if these rules lack it. */
export function show(): void {
  const asked = request.read();
  const hands = handsOf({ ...rules(), level: ANY_LEVEL, method: "" });
  const names = new Set(hands.flatMap(({ techniques }) => techniques ?? []));
  if (asked.method) names.add(asked.method);
  const sorted = [...names].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const items = sorted.map((name) => make("option", { value: name }, inWords(name).player_name));
  method.replaceChildren(make("option", { value: "" }, words().anyMethod), ...items);
  render();
}

function ask(changes: Partial<Request>): void {
  request.change((asked) => Object.assign(asked, changes));
  render();
}

function render(): void {
  const asked = request.read();
  const fault = findFault(asked);
  showLevel(byId("print-level"), asked.level);
  repeat.checked = asked.repeat;
  for (const field of ["method", ...BOXES] as const) {
    const box = byId<HTMLInputElement>(field);
    // Setting a box's text would break off a Chinese word that is being typed.
    if (box.value !== asked[field]) box.value = asked[field];
    box.setAttribute("aria-invalid", String(field === fault?.field));
  }
  byId<HTMLFieldSetElement>("dealing").disabled = byId("shuffle").hidden = hasOwnHands(asked);

  if (fault) return refuse({ text: fault.text, tone: "bad" });
  try {
    if (hasOwnHands(asked)) printOwn(asked);
    else printDealt(asked);
  } catch (error) {
    refuse(complaint(error));
  }
}

function refuse(reason: Message): void {
  showOnPaper(undefined);
  tell(byId("meaning"), reason);
}

const titleOf = ({ title }: Request): string | undefined => title.trim() || undefined;

function printOwn(asked: Request): void {
  const html = worksheet(undefined, { ...options(), puzzles: asked.own, title: titleOf(asked) });
  showOnPaper({ html, fileName: "make24.html" });
  tell(byId("meaning"), { text: `${oddLine(asked)}\n${words().madeOwn}` });
}

/** A hand of any size is printed, but a fifth number may be a target or the line's own number, so the page says so. */
function oddLine({ own }: Request): string {
  const sizes = own.split("\n").map((line) => sizeOf(readText(line)));
  const place = sizes.findIndex((size) => size > 0 && size !== HAND);
  return place < 0 ? "" : words().oddLine(place + 1, sizes[place]!);
}

function printDealt(asked: Request): void {
  const [pool, seed] = [poolOf(asked), plain(asked.seed)];
  const [count, sheets] = [numberIn(asked.count), sheetCount(asked)];
  const html = worksheet(count, { ...poolFilter(pool), seed, sheets, repeat: asked.repeat, title: titleOf(asked) });
  showOnPaper({ html, fileName: `make24-${seed}.html` });
  const meaning = asked.method && inWords(asked.method).meaning;
  tell(byId("meaning"), { text: `${meaning}\n${words().made(seed, sheets, count, handsOf(pool).length)}` });
}

addLevels(byId("print-level"), (level) => ask({ level }));
method.onchange = () => ask({ method: method.value });
for (const field of BOXES) {
  const box = byId<HTMLInputElement>(field);
  box.oninput = () => {
    // Chromium tells of inserted text twice for each line, and each time would make the whole sheet again.
    if (box.value !== request.read()[field]) ask({ [field]: box.value });
  };
}
repeat.onchange = () => ask({ repeat: repeat.checked });
byId("shuffle").onclick = () => ask({ seed: anySeed() });
byId("choices").onsubmit = (event) => event.preventDefault();
// The first sheet number is stored at once, so that a reload gives the same sheet.
request.change(() => {});
