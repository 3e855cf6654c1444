//! The library for JavaScript. Each function is documented where `lib/` gives it its types.

mod game;
mod options;
mod values;

use make24::{Database, Grader, RecordView, Stats};
use wasm_bindgen::prelude::*;

use values::{call, json, parse, read_cards, read_hand, read_position};

#[wasm_bindgen]
pub fn query(hand: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let database = Database::classic();
        let record = database.get(&read_hand(hand, database.rules())?)?;
        json(&options.view()?(record)?)
    })
}

#[wasm_bindgen]
pub fn solve(hand: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let rules = options.rules()?;
        let hand = read_hand(hand, &rules)?;
        let (solutions, view) = (options.solutions(hand.cards().len())?, options.view()?);
        options.finish()?;
        json(&view(make24::solve(&hand, &rules, solutions)?)?.with_nearest(&rules))
    })
}

#[wasm_bindgen]
pub fn check(hand: &str, answer: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let rules = options.rules()?;
        let grader = Grader::new(&rules).lang(options.lang);
        let grader = grader.strict(options.is_on("strict")?).explain(options.is_on("explain")?);
        json(&grader.grade(&read_cards(parse(hand), &rules)?, answer)?)
    })
}

#[wasm_bindgen]
pub fn moves(numbers: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let rules = options.rules()?;
        json(&make24::moves(&read_position(numbers, &rules)?, &rules)?)
    })
}

#[wasm_bindgen]
pub fn deal(count: &str, chance: u32, options: &str) -> Result<Vec<String>, JsError> {
    call(options, |options| {
        let (has_steps, mut rows) = (options.is_on("steps")?, Vec::new());
        let deal = options.sheet_dealer(count, 1, chance)?.deal()?;
        deal.for_each(
            |record| json(&RecordView::new(record).with_steps(has_steps)),
            |row| row.map(|row| rows.push(row)),
        )?;
        Ok(rows)
    })
}

#[wasm_bindgen]
pub fn worksheet(count: &str, chance: u32, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let sheets = options.take("sheets", "a whole number, 1 or more")?.unwrap_or(1);
        Ok(options.sheet_dealer(count, sheets, chance)?.deal()?.worksheet(options.lang)?)
    })
}

#[wasm_bindgen]
pub fn list_hands(options: &str) -> Result<Vec<String>, JsError> {
    call(options, |options| {
        let rules = options.rules()?;
        let (filter, order) = (options.filter(&rules)?, options.name("sort")?.unwrap_or_default());
        let (reverse, has_steps) = (options.is_on("reverse")?, options.is_on("steps")?);
        let database = options.database(&rules)?;
        let records = filter.list(&database, order, reverse)?;
        records.map(|record| json(&RecordView::new(record?).with_steps(has_steps))).collect()
    })
}

#[wasm_bindgen]
pub fn stats(options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let rules = options.rules()?;
        json(&Stats::of(&options.database(&rules)?, &())?)
    })
}
