// The report's look-up box. It reads a hand as the library does, and the browser check holds its answers to `query`'s.

/**
 * @type {{
 *   rules: {target: number, cards: number, letters: Record<string, number>},
 *   solveFlags: string,
 *   hands: [hand: string, [level: number | null, solutions: string[]]][],
 * }}
 */
const table = JSON.parse(document.getElementById("table")?.textContent ?? "");
const rules = table.rules;
const hands = new Map(table.hands);
const letters = new Map(Object.entries(rules.letters));
const box = /** @type {HTMLInputElement} */ (document.getElementById("hand"));
const output = /** @type {HTMLOutputElement} */ (document.getElementById("answer"));

const MAX_CARD = 1000;
const MAX_CARD_DIGITS = 4;
/** How much of a word an answer repeats. */
const MAX_QUOTED = 40;
const SUIT_WORDS = /黑桃|[红紅][桃心]|方[块塊片]|梅花|草花|葵扇/g;
/** Only these marks and commas part cards. Any other stays in its word, which is then refused by name. */
const SEPARATORS = /[\s;、。♠-♧❤()[\]{}【】"'‘’“”]|[\u0085\u200B-\u200F\u2060]|\uFE0E|\uFE0F/g;

/**
 * A sentence, and the solutions or the command that follow it.
 * @typedef {{sentence: string, solutions?: string[], command?: string}} Answer
 */

/**
 * The text with full-width signs made narrow, and with spaces for its suit words and separators.
 * @param {string} typed
 */
function plainText(typed) {
  const narrow = typed.replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
  return narrow.replace(SUIT_WORDS, " ").replace(SEPARATORS, " ");
}

/**
 * Cuts `AsKh` at its suits, but leaves a word such as `hand` whole.
 * @param {string} word
 */
function withoutSuitLetters(word) {
  const hasSuits = /^[\dATJQKSHDC]{2,}$/i.test(word) && !/[SHDC]{2}/i.test(word);
  return hasSuits ? word.split(/[SHDC]/i) : [word];
}

/**
 * The card that a word names, if it names one.
 * @param {string} word
 */
function readCard(word) {
  if (/^\d+(\.00?)?$/.test(word)) return Number(word) <= MAX_CARD ? Number(word) : undefined;
  return letters.get(word.toUpperCase());
}

/**
 * A part such as 1,000 or 3,0, which could be one number or two cards. A hand of two may be just 3,0.
 * @param {string} text
 */
function oneNumberOrTwo(text) {
  const thousand = /\b1[ ,]+000\b/.exec(text)?.[0];
  const parts = text.split(" ").map((part) => part.replace(/^,+|,+$/g, "")).filter(Boolean);
  if (rules.cards === 2 && parts.length === 1) return thousand;
  return thousand ?? parts.find((part) => /^\d+,00?$/.test(part));
}

/**
 * Each way to cut a word such as 101044 into this many cards.
 * @param {string} word
 * @param {number} count
 * @returns {number[][]}
 */
function splits(word, count) {
  if (count === 0) return word === "" ? [[]] : [];
  const found = [];
  const longest = Math.min(word.length, word.startsWith("0") ? 1 : MAX_CARD_DIGITS);
  for (let length = 1; length <= longest; length++) {
    const first = readCard(word.slice(0, length));
    if (first === undefined) continue;
    for (const rest of splits(word.slice(length), count - 1)) found.push([first, ...rest]);
  }
  return found;
}

/**
 * A hand as the table writes it.
 * @param {number[]} cards
 */
function handName(cards) {
  return [...cards].sort((a, b) => a - b).join(" ");
}

/**
 * @param {string} hand
 * @returns {Answer}
 */
function lookUp(hand) {
  const found = hands.get(hand);
  if (!found) {
    const command = `make24 solve ${hand}${table.solveFlags}`;
    return { sentence: `This deck can't deal ${hand}. To answer it, run:`, command };
  }
  const [level, solutions] = found;
  if (solutions.length === 0) return { sentence: `${hand} can't make ${rules.target}: no solution.` };
  const rating = level ? `: ${solutions.length} solution${solutions.length > 1 ? "s" : ""}, level ${level}` : "";
  return { sentence: `${hand} makes ${rules.target}${rating}.`, solutions };
}

/**
 * @param {string} word
 * @returns {Answer}
 */
function notACard(word) {
  const characters = [...word];
  const quoted = characters.length > MAX_QUOTED ? `${characters.slice(0, MAX_QUOTED).join("")}…` : word;
  return { sentence: `“${quoted}” is not a card. Type whole numbers up to 1000 or A T J Q K, with spaces between.` };
}

/**
 * @param {string} typed
 * @returns {Answer}
 */
function answer(typed) {
  const text = plainText(typed);
  const unclear = oneNumberOrTwo(text);
  if (unclear) {
    return { sentence: `“${unclear}” could be one number or two cards. Type plain digits, with spaces between cards.` };
  }

  const words = text.split(/[ ,]/).flatMap(withoutSuitLetters).filter(Boolean);
  if (words.length === 1 && !words[0].includes(".")) {
    const readings = [...new Set(splits(words[0], rules.cards).map(handName))].filter((hand) => hands.has(hand));
    if (readings.length === 1) return lookUp(readings[0]);
    if (readings.length > 1) return { sentence: `That could be ${readings.join(", or ")}. Put spaces between the cards.` };
  }

  const cards = [];
  for (const word of words) {
    const card = readCard(word);
    if (card === undefined) return notACard(word);
    cards.push(card);
  }
  if (cards.length !== rules.cards) return { sentence: `Type a hand of ${rules.cards}, such as ${box.placeholder}.` };
  return lookUp(handName(cards));
}

/**
 * @param {string} textContent
 * @param {string} className
 */
function code(textContent, className) {
  return Object.assign(document.createElement("code"), { textContent, className });
}

function showAnswer() {
  /** @type {Answer} */
  const { sentence, solutions = [], command } = box.value.trim() ? answer(box.value) : { sentence: "" };
  output.textContent = sentence;
  // Real line breaks, so that copied solutions stay apart.
  for (const solution of solutions) output.append("\n", code(solution, "solution"));
  if (command) output.append(" ", code(command, "command"));
}

box.addEventListener("input", () => {
  showAnswer();
  box.parentElement?.scrollIntoView({ block: "nearest" });
});
// A hand may have been typed while the table was still loading.
showAnswer();
