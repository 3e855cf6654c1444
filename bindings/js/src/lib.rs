//! The library for JavaScript. Each function is documented where `lib/` gives it its types.

mod game;
mod options;
mod values;

use make24::{Database, Order, RecordView, Stats};
use wasm_bindgen::prelude::*;

use values::{call, json, parse, read_cards, read_hand, read_position};

#[wasm_bindgen]
pub fn query(hand: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let database = Database::classic();
        let record = database.get(&read_hand(hand, database.rules())?)?;
        let lang = options.lang;
        json(&options.view(lang)?(record)?)
    })
}

#[wasm_bindgen]
pub fn solve(hand: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let (rules, lang) = (options.rules()?, options.lang);
        let hand = read_hand(hand, &rules)?;
        let (solutions, view) = (options.solutions(false, &rules, hand.cards().len())?, options.view(lang)?);
        options.finish()?;
        json(&view(make24::solve(&hand, &rules, solutions)?)?.with_nearest(&rules))
    })
}

#[wasm_bindgen]
pub fn check(hand: &str, answer: &str, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let rules = options.rules()?;
        let grader = options.grader(&rules)?.lang(options.lang);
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
        let dealer = options.dealer()?;
        let dealer = options.counted(dealer, count, 1)?;
        options.finish()?;
        options
            .seeded(dealer, chance)
            .deal()?
            .for_each_view(|view| json(&view.with_steps(has_steps)), |row| row.map(|row| rows.push(row)))?;
        Ok(rows)
    })
}

#[wasm_bindgen]
pub fn worksheet(count: &str, chance: u32, options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let dealer = options.worksheet_dealer()?;
        let sheets = options.get("sheets", "a whole number, 1 or more")?.unwrap_or(1);
        let dealer = options.counted(dealer, count, sheets)?;
        options.finish()?;
        Ok(options.seeded(dealer, chance).deal_sheets()?.worksheet(options.lang)?)
    })
}

#[wasm_bindgen]
pub fn list_hands(options: &str) -> Result<Vec<String>, JsError> {
    call(options, |options| {
        let rules = options.rules()?;
        let (filter, order) = (options.filter(&rules)?, options.named::<Order>("sort")?.unwrap_or_default());
        let (reverse, has_steps) = (options.is_on("reverse")?, options.is_on("steps")?);
        let database = options.database(&rules, filter.needs_ratings() || order.needs_ratings())?;
        let records = filter.list(&database, order, reverse)?;
        records.map(|record| json(&RecordView::new(record?).with_steps(has_steps))).collect()
    })
}

#[wasm_bindgen]
pub fn stats(options: &str) -> Result<String, JsError> {
    call(options, |options| {
        let rules = options.rules()?;
        json(&Stats::of(&options.database(&rules, false)?, &())?)
    })
}
