/** Where a worksheet goes: the preview, the links that open and save it, and the printer. */

import { byId, make } from "./parts.js";

/** A sheet of A4, in CSS pixels. */
const PAPER_WIDTH = 794;

const preview = byId<HTMLIFrameElement>("sheet");
const [open, save] = [byId<HTMLAnchorElement>("open"), byId<HTMLAnchorElement>("save")];

/**
 * A browser doesn't break a frame into pages, so what is printed is a copy in the page itself.
 * Its shadow root keeps the two style sheets apart.
 */
const printout = byId("printout").attachShadow({ mode: "open" });
/** The worksheet's `@page` rules, which have no effect inside a shadow root. */
const pageRules = document.head.appendChild(make("style"));

/** With no worksheet, the last one is taken away, so that it can't be printed by mistake. */
export function showOnPaper(worksheet?: { html: string; fileName: string }): void {
  for (const id of ["open", "save", "to-printer"]) byId(id).inert = !worksheet;
  byId("paper").hidden = !worksheet;
  document.body.classList.toggle("has-worksheet", Boolean(worksheet));
  if (!worksheet) return printout.replaceChildren();

  const { html, fileName } = worksheet;
  // Loading a frame that is in the page adds to the history, and Back would then show an old sheet.
  preview.remove();
  preview.srcdoc = html;
  byId("paper").append(preview);
  URL.revokeObjectURL(open.href);
  open.href = save.href = URL.createObjectURL(new Blob([html], { type: "text/html;charset=utf-8" }));
  save.download = fileName;

  printout.replaceChildren(new DOMParser().parseFromString(html, "text/html").documentElement);
  const rules = [...printout.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  pageRules.textContent = rules.flatMap((rule) => (rule instanceof CSSPageRule ? [rule.cssText] : [])).join("");
}

/** The preview is the whole document at its printed width, scaled down to the screen. */
function fitPreview(): void {
  const scale = byId("paper").clientWidth / PAPER_WIDTH;
  preview.style.width = `${PAPER_WIDTH}px`;
  const height = preview.contentDocument?.body?.offsetHeight ?? 0;
  Object.assign(preview.style, { height: `${height}px`, transform: `scale(${scale})` });
  byId("paper").style.height = `${height * scale}px`;
}

preview.onload = fitPreview;
// The form is watched, since it follows the screen as the preview must, and fitting the preview doesn't resize it.
new ResizeObserver(fitPreview).observe(byId("choices"));
byId("to-printer").onclick = () => print();
