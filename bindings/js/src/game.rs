//! What a game needs to show a hand and to play it.

use make24::options::Given;
use make24::{Dealer, Draw, Face, Filter, Lang, Op, Record, Setup, Solution, Solutions, Source, Technique};
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::values::{Failure, Result, call, json, parse};

const NO_STEP: Failure =
    Failure::Call(r#"a step is like { left: 8, op: "/", right: 3 }, or for a factorial { left: 4, op: "!" }"#);

#[wasm_bindgen]
pub fn cards(typed: &str, options: &str) -> Result<String, JsError> {
    call(options, |options, _| Ok(json(&Given(parse(typed)).cards(&options.game()?.rules)?)))
}

#[wasm_bindgen]
pub fn puzzle(typed: &str, options: &str) -> Result<String, JsError> {
    call(options, |options, _| {
        let puzzle = Given(parse(typed)).typed(&options.game()?.rules)?;
        Ok(json(&json!({ "cards": puzzle.cards, "jokers": puzzle.jokers, "target": puzzle.target })))
    })
}

#[wasm_bindgen]
pub fn space_cards(typed: &str, options: &str) -> Result<String, JsError> {
    call(options, |options, _| Ok(options.game()?.rules.space_cards(typed)))
}

#[wasm_bindgen]
pub fn instructions(options: &str) -> Result<Vec<String>, JsError> {
    call(options, |options, lang| Ok(options.take::<Setup>()?.build()?.instructions(lang)))
}

#[wasm_bindgen]
pub fn technique(name: &str, options: &str) -> Result<String, JsError> {
    call(options, |_, lang| {
        let technique: Technique = name.parse()?;
        Ok(json(&json!({
            "label": technique.label(lang),
            "player_name": technique.player_name(lang),
            "meaning": technique.meaning(lang),
        })))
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
    call(options, |options, lang| {
        let (puzzle, rules) = Given(parse(hand)).puzzle(&options.game()?)?;
        options.finish()?;
        let record = &make24::solve(&puzzle.hand()?, &rules, Solutions::All)?;
        let worked = record.solutions().iter().map(|solution| Worked {
            solution,
            school: solution.expr().school(),
            steps: solution.steps().iter().map(ToString::to_string).collect(),
            techniques: solution.techniques(),
        });
        Ok(json(&Lesson { record, hints: record.hints(lang), worked: worked.collect() }))
    })
}

#[derive(Deserialize)]
struct ChosenStep {
    left: Given,
    op: String,
    right: Option<Given>,
}

#[wasm_bindgen]
pub fn play(numbers: &str, step: &str, options: &str) -> Result<String, JsError> {
    call(options, |options, lang| {
        let (position, rules) = &Given(parse(numbers)).position(&options.game()?)?;
        let ChosenStep { left, op, right } = ChosenStep::deserialize(parse(step)).map_err(|_| NO_STEP)?;
        let (left, op) = (left.number(rules)?, op.parse()?);
        let right = match right {
            Some(right) if op != Op::Fact => right.number(rules)?,
            // A factorial ignores its second number.
            None if op == Op::Fact => left,
            _ => return Err(NO_STEP),
        };
        let (step, next) = position.play(left, op, right, rules)?;
        Ok(json(&json!({
            "text": step.to_string(),
            "value": step.value.to_string(),
            "numbers": next,
            "won": next.is_won(rules),
            "solvable": next.is_solvable(rules)?,
            "hints": next.hints(rules, lang)?,
        })))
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
        call(options, |options, lang| {
            let source = Source::read(options, None)?;
            let filter = Filter::read(options, &source.rules)?;
            let draw = Draw { seed: options.get("seed")?.or(Some(u64::from(chance).into())), ..Draw::default() };
            options.finish()?;
            Ok(Self(Dealer { source, filter, draw }.shoe()?, lang))
        })
    }

    pub fn draw(&mut self) -> Result<String, JsError> {
        let (record, faces) = self.0.draw().map_err(|error| Failure::from(error).thrown(self.1))?;
        Ok(json(&Drawn { record, faces }))
    }
}
