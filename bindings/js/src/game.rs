//! What a game needs to show a hand and to play it.

use make24::{Face, Lang, Op, Record, Rules, Solution, Solutions, Technique};
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::values::{Word, call, json, parse, read_cards, read_hand, read_position};

/// The largest card is 1000.
const MAX_CARD_DIGITS: usize = 4;
const STEP_FORM: &str = r#"a step is like { left: 8, op: "/", right: 3 }, or for a factorial { left: 4, op: "!" }"#;

#[wasm_bindgen]
pub fn cards(text: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| json(&read_cards(parse(text), &options.rules()?)?))
}

#[wasm_bindgen]
pub fn space_cards(typed: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        Ok(cards_of_a_run(typed, &options.rules()?).map_or(typed.to_owned(), |cards| cards.join(" ")))
    })
}

/// The cards that were run together, in the order typed. The library's reader decides what a whole hand is.
fn cards_of_a_run<'a>(typed: &'a str, rules: &Rules) -> Option<Vec<&'a str>> {
    let (run, reading) = (typed.trim(), rules.read_cards(typed));
    if let Some(whole_hand) = cut(run, rules.cards(), rules) {
        return reading.is_ok().then_some(whole_hand);
    }
    // `12` is one card, and so is `25` once a space has ended it.
    let is_one_card = is_deck_card(run, rules) || (reading.is_ok() && typed.ends_with(char::is_whitespace));
    if is_one_card {
        return None;
    }
    (2..rules.cards()).rev().find_map(|count| cut(run, count, rules))
}

/// One way to cut a run into exactly so many cards of the deck.
fn cut<'a>(run: &'a str, count: usize, rules: &Rules) -> Option<Vec<&'a str>> {
    if count == 0 {
        return run.is_empty().then(Vec::new);
    }
    for (start, last) in run.char_indices().take(MAX_CARD_DIGITS) {
        let (card, rest) = run.split_at(start + last.len_utf8());
        if is_deck_card(card, rules)
            && let Some(mut cards) = cut(rest, count - 1, rules)
        {
            cards.insert(0, card);
            return Some(cards);
        }
    }
    None
}

/// Whether this is one letter or a plain number, which the deck holds.
fn is_deck_card(word: &str, rules: &Rules) -> bool {
    let is_number = word.chars().all(char::is_numeric) && !word.starts_with(['0', '０']);
    let is_plain = is_number || word.chars().count() == 1;
    is_plain && rules.read_card(word).is_ok_and(|card| rules.deck().copies(card) > 0)
}

#[wasm_bindgen]
pub fn instructions(options: &str) -> Result<Vec<String>, JsError> {
    call(options, |options| Ok(options.rules()?.instructions(options.lang)))
}

#[wasm_bindgen]
pub fn technique(name: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let technique: Technique = name.parse()?;
        json(&json!({
            "label": technique.label(options.lang),
            "player_name": technique.player_name(options.lang),
            "meaning": technique.meaning(options.lang),
        }))
    })
}

#[derive(Serialize)]
struct Worked<'a> {
    solution: &'a Solution,
    school: String,
    steps: Vec<String>,
    techniques: &'a [Technique],
}

#[derive(Serialize)]
struct Lesson<'a> {
    #[serde(flatten)]
    record: &'a Record,
    hints: Vec<String>,
    worked: Vec<Worked<'a>>,
}

#[wasm_bindgen]
pub fn lesson(hand: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let (rules, lang) = (options.rules()?, options.lang);
        options.finish()?;
        let record = &make24::solve(&read_hand(hand, &rules)?, &rules, Solutions::All)?;
        let worked = record.solutions().iter().map(|solution| Worked {
            solution,
            school: solution.expr().school(),
            steps: solution.steps().iter().map(ToString::to_string).collect(),
            techniques: solution.techniques(),
        });
        json(&Lesson { record, hints: record.hints(lang), worked: worked.collect() })
    })
}

#[derive(Deserialize)]
struct ChosenStep {
    left: Word,
    op: String,
    right: Option<Word>,
}

#[wasm_bindgen]
pub fn play(numbers: &str, step: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let rules = &options.rules()?;
        let ChosenStep { left, op, right } = ChosenStep::deserialize(parse(step)).map_err(|_| STEP_FORM)?;
        let (left, op) = (left.number(rules)?, op.parse()?);
        let right = match right {
            Some(right) if op != Op::Fact => right.number(rules)?,
            // A factorial ignores its second number.
            None if op == Op::Fact => left,
            _ => return Err(STEP_FORM.into()),
        };
        let (step, next) = read_position(numbers, rules)?.play(left, op, right, rules)?;
        json(&json!({
            "text": step.to_string(),
            "value": step.value().to_string(),
            "numbers": next,
            "won": next.is_won(rules),
            "solvable": next.is_solvable(rules)?,
            "hints": next.hints(rules, options.lang)?,
        }))
    })
}

#[derive(Serialize)]
struct Drawn {
    #[serde(flatten)]
    record: Record,
    faces: Vec<Face>,
}

#[wasm_bindgen]
pub struct Shoe(make24::Shoe, Lang);

#[wasm_bindgen]
impl Shoe {
    #[wasm_bindgen(constructor)]
    pub fn new(chance: u32, options: &str) -> Result<Self, JsError> {
        call(options, |options| {
            let dealer = options.shoe_dealer()?;
            options.finish()?;
            Ok(Self(options.seeded(dealer, chance).shoe()?, options.lang))
        })
    }

    pub fn draw(&mut self) -> Result<String, JsError> {
        let drawn = self.0.draw().map_err(Into::into).and_then(|(record, faces)| json(&Drawn { record, faces }));
        drawn.map_err(|failure| failure.thrown(self.1))
    }
}
