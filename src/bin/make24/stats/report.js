"use strict";
const table = JSON.parse(document.getElementById("table").textContent);
const box = document.getElementById("hand");

const key = (cards) => [...cards].sort((a, b) => a - b).join(" ");
const card = (word) => (/^\d{1,4}$/.test(word) ? Number(word) : table.letters[word]);

// Each way to cut a word such as 101044 into this many cards.
function splits(word, count) {
  if (count === 0) return word === "" ? [[]] : [];
  const lengths = [1, 2, 3, 4].filter((n) => n <= word.length && (n === 1 || word[0] !== "0"));
  return lengths.flatMap((n) => {
    const first = card(word.slice(0, n));
    return first === undefined ? [] : splits(word.slice(n), count - 1).map((rest) => [first, ...rest]);
  });
}

// A sentence, and then any solutions.
function answer(typed) {
  const words = typed
    .replace(/[！-～]/g, (c) => String.fromCharCode(c.charCodeAt(0) - 0xfee0))
    .toUpperCase()
    .replace(/[黑红][桃心]|方[块片]|[梅草]花|(?<=[\dATJQK])[SHDC]/g, " ")
    .split(/[\s,;、()[\]{}【】♠-♧\uFE0F]+/)
    .filter(Boolean);
  if (words.length === 0) return [""];

  const readings = words.length === 1 ? splits(words[0], table.cards) : [words.map(card)];
  const hands = [...new Set(readings.map(key))].filter((hand) => Object.hasOwn(table.hands, hand));
  if (hands.length > 1) return [`That could be ${hands.join(", or ")}. Put spaces between the cards.`];
  if (hands.length === 0) {
    const stranger = words.find((word) => card(word) === undefined);
    if (stranger) return [`${stranger} is not a card. Type numbers or A T J Q K, with spaces between.`];
    if (words.length !== table.cards) return [`Type ${table.cards} cards, such as ${box.placeholder}.`];
    return [`This deck can't deal ${key(words.map(card))}. The command make24 solve answers any hand.`];
  }
  const [level, solutions] = table.hands[hands[0]];
  if (solutions.length === 0) return [`${hands[0]} can't make ${table.target}: no solution.`];
  const rating = level ? `: ${solutions.length} solution${solutions.length > 1 ? "s" : ""}, level ${level}` : "";
  return [`${hands[0]} makes ${table.target}${rating}.`, ...solutions];
}

box.addEventListener("input", () => {
  const line = (text, i) => Object.assign(document.createElement(i ? "code" : "span"), { textContent: text });
  document.getElementById("answer").replaceChildren(...answer(box.value).map(line));
});
