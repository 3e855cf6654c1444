//! What a game needs to show a hand and to play it.

use make24::{Face, Lang, Record, Solution, Solutions, Technique};
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::values::{Word, call, json, parse, read_cards, read_hand, read_position};

#[wasm_bindgen]
pub fn cards(text: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| json(&read_cards(parse(text), &options.rules()?)?))
}

#[wasm_bindgen]
pub fn instructions(options: &str) -> Result<Vec<String>, JsError> {
    call(options, |options| Ok(options.rules()?.instructions(options.lang)))
}

#[wasm_bindgen]
pub fn technique(name: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let technique: Technique = name.parse()?;
        json(&json!({ "label": technique.label(options.lang), "meaning": technique.meaning(options.lang) }))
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
struct Chosen {
    left: Word,
    op: String,
    right: Word,
}

#[wasm_bindgen]
pub fn play(numbers: &str, step: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let rules = &options.rules()?;
        let Chosen { left, op, right } =
            Chosen::deserialize(parse(step)).map_err(|_| r#"a step is like { left: 8, op: "/", right: 3 }"#)?;
        let (step, next) =
            read_position(numbers, rules)?.play(left.number(rules)?, op.parse()?, right.number(rules)?, rules)?;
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
            let rules = options.rules()?;
            let dealer = options.dealer(&rules, chance)?;
            options.finish()?;
            Ok(Self(dealer.shoe()?, options.lang))
        })
    }

    pub fn draw(&mut self) -> Result<String, JsError> {
        let drawn = self.0.draw().map_err(Into::into).and_then(|(record, faces)| json(&Drawn { record, faces }));
        drawn.map_err(|failure| failure.thrown(self.1))
    }
}
