// The report's look-up box. The page carries what `query` prints for each hand, so this has only to find the hand.
// It reads the plainest spellings and refuses the rest. The browser check holds its answers to `query`'s.

/** @type {{rules: {cards: number, letters: Record<string, number>}, solveFlags: string, answers: Record<string, string>}} */
const { rules, solveFlags, answers } = JSON.parse(document.getElementById("table")?.textContent ?? "");
const box = /** @type {HTMLInputElement} */ (document.getElementById("hand"));
const output = /** @type {HTMLOutputElement} */ (document.getElementById("answer"));

const SEPARATORS = /[\s,，、[\]♠-♧]|\uFE0F/;

/**
 * The card that a word names, if it names one.
 * @param {string} word
 */
function readCard(word) {
  return /^(0|[1-9]\d{0,2}|1000)$/.test(word) ? Number(word) : rules.letters[word.toUpperCase()];
}

/** @param {string} typed */
function answer(typed) {
  let words = typed.split(SEPARATORS).filter(Boolean);
  if (words.length === 0) return "";
  // 3388 and A5JK have a character for each card.
  if (words.length === 1 && words[0].length === rules.cards) words = [...words[0]];

  const unread = words.find((word) => readCard(word) === undefined);
  if (unread) return `“${unread}” is not a card. Type whole numbers or A T J Q K, with spaces between.`;
  if (words.length !== rules.cards) return `Type a hand of ${rules.cards}, such as ${box.placeholder}.`;
  const hand = words.map(readCard).sort((a, b) => a - b).join(" ");
  return answers[hand] ?? `This report doesn't hold ${hand}. To answer it, run:\nmake24 solve ${hand}${solveFlags}`;
}

box.addEventListener("input", () => {
  output.textContent = answer(box.value);
  box.parentElement?.scrollIntoView({ block: "nearest" });
});
// A hand may have been typed while the table was still loading.
output.textContent = answer(box.value);
