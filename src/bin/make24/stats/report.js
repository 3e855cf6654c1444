// The report's look-up box. The browser check holds its answers to those of `query`.

/**
 * @type {{
 *   rules: {target: number, cards: number, letters: Record<string, number>},
 *   hands: [hand: string, [level: number | null, solutions: string[]]][],
 * }}
 */
const table = JSON.parse(document.getElementById("table")?.textContent ?? "");
const [rules, hands] = [table.rules, new Map(table.hands)];
const box = /** @type {HTMLInputElement} */ (document.getElementById("hand"));

/** @param {number[]} cards */
const key = (cards) => [...cards].sort((a, b) => a - b).join(" ");

/** @type {(word: string) => number | undefined} */
const card = (word) => (/^\d{1,4}(\.00?)?$/.test(word) ? Number(word) : rules.letters[word]);

/**
 * Whatever isn't a Latin letter, a numeral or a sign of arithmetic parts the words, and so do suit letters.
 * @param {string} typed
 */
function words(typed) {
  const runs = typed.toUpperCase().match(/[A-Z\p{N}.+*/^−×÷-]+/gu) ?? [];
  return runs.flatMap((run) => (/^[\dATJQKSHDC]+$/.test(run) ? (run.match(/[^SHDC]+/g) ?? []) : [run]));
}

/**
 * A part such as 1,000 or 3,0, which could be one number or two cards. A hand of two may be written 3,0.
 * @param {string} typed
 */
function unclear(typed) {
  const runs = (rules.cards === 2 ? null : typed.match(/[\d.]+(,[\d.]+)*/g)) ?? [];
  return /\b1[ ,]000/.exec(typed)?.[0] ?? runs.find((run) => /^(\d+,00?|[1-9]\d{0,2},\d{3})$/.test(run));
}

/**
 * Each way to cut a word such as 101044 into this many cards.
 * @type {(word: string, count: number) => number[][]}
 */
function splits(word, count) {
  if (count === 0) return word === "" ? [[]] : [];
  const lengths = [1, 2, 3, 4].filter((length) => length <= word.length && (length === 1 || word[0] !== "0"));
  return lengths.flatMap((length) => {
    const first = card(word.slice(0, length));
    return first === undefined ? [] : splits(word.slice(length), count - 1).map((rest) => [first, ...rest]);
  });
}

/**
 * A sentence, and then any solutions.
 * @param {string} text
 */
function answer(text) {
  const narrow = text.replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0));
  const [typed, number] = [words(narrow), unclear(narrow)];
  if (number) return [`${number} could be one number or two cards. Type plain digits, with spaces between the cards.`];

  const cards = typed.flatMap((word) => card(word) ?? []);
  const isRunTogether = typed.length === 1 && rules.cards > 1 && !typed[0].includes(".");
  const readings = isRunTogether ? splits(typed[0], rules.cards) : cards.length === typed.length ? [cards] : [];
  const [hand, ...others] = [...new Set(readings.map(key))].filter((reading) => hands.has(reading));
  if (others.length > 0) return [`That could be ${[hand, ...others].join(", or ")}. Put spaces between the cards.`];

  const found = hands.get(hand);
  if (!found) {
    const stranger = typed.find((word) => card(word) === undefined);
    if (stranger) return [`${stranger} is not a card. Type numbers or A T J Q K, with spaces between.`];
    if (cards.length !== rules.cards) return [`Type a hand of ${rules.cards}, such as ${box.placeholder}.`];
    return [`This deck can't deal ${key(cards)}. The command make24 solve answers any hand.`];
  }
  const [level, solutions] = found;
  if (solutions.length === 0) return [`${hand} can't make ${rules.target}: no solution.`];
  const rating = level ? `: ${solutions.length} solution${solutions.length > 1 ? "s" : ""}, level ${level}` : "";
  return [`${hand} makes ${rules.target}${rating}.`, ...solutions];
}

box.addEventListener("input", () => {
  const [sentence, ...solutions] = box.value.trim() ? answer(box.value) : [""];
  const output = /** @type {HTMLOutputElement} */ (document.getElementById("answer"));
  output.textContent = sentence;
  // Real line breaks, so that copied solutions stay apart.
  for (const textContent of solutions) output.append("\n", Object.assign(document.createElement("code"), { textContent }));
  box.parentElement?.scrollIntoView({ block: "nearest" });
});
