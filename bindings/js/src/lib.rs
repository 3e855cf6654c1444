//! The library for JavaScript. Each function is documented where `lib/` gives it its types.

mod game;
mod values;

use make24::options::{Given, Options};
use make24::{
    Database, Dealer, Detail, Draw, Filter, Game, Grader, Hand, Lang, PuzzleList, RecordView, Rules, Solutions, Source,
    Stats, TypedPuzzle,
};
use wasm_bindgen::prelude::*;

use values::{Failure, Result, argument, call, json, parse};

/// A million records fill about half a gigabyte of JavaScript's heap.
const MAX_DEALT: usize = 1_000_000;

/// The JSON of a puzzle's record or, if it has jokers, of a list with one for each hand that it can be.
fn each_hand(puzzle: TypedPuzzle, rules: &Rules, view: impl Fn(&Hand) -> Result<RecordView>) -> Result<String> {
    if puzzle.jokers == 0 {
        return Ok(json(&view(&puzzle.hand()?)?));
    }
    let hands = rules.hands_with_jokers(&puzzle.cards, puzzle.jokers)?;
    Ok(json(&hands.iter().map(view).collect::<Result<Vec<_>>>()?))
}

#[wasm_bindgen]
pub fn query(hand: &str, options: &str) -> Result<String, JsError> {
    call(options, |options, lang| {
        let (database, detail) = (Database::classic(), options.take::<Detail>()?);
        let (puzzle, rules) = options.hand(parse(hand))?.puzzle(&Game::of(database.rules()))?;
        each_hand(puzzle, &rules, |hand| Ok(detail.view(database.get_under(hand, &rules)?, lang)?))
    })
}

#[wasm_bindgen]
pub fn solve(hand: &str, options: &str) -> Result<String, JsError> {
    call(options, |options, lang| {
        let (puzzle, rules) = options.hand(parse(hand))?.puzzle(&options.game()?)?;
        let (detail, chosen) = (options.take::<Detail>()?, options.get("solutions")?);
        options.finish()?;
        each_hand(puzzle, &rules, |hand| {
            let solutions = Solutions::choose(chosen, detail.hint.is_some(), &rules, hand.cards().len())?;
            Ok(detail.view(make24::solve(hand, &rules, solutions)?, lang)?.with_nearest(&rules))
        })
    })
}

#[wasm_bindgen]
pub fn hint(hand: &str, level: &str, options: &str) -> Result<String, JsError> {
    call(options, |options, lang| {
        let (puzzle, rules) = options.hand(parse(hand))?.puzzle(&options.game()?)?;
        let (hand, level) = (puzzle.hand()?, argument("level", level)?.unwrap_or(1));
        let solutions = Solutions::choose(None, true, &rules, hand.cards().len())?;
        Ok(make24::solve(&hand, &rules, solutions)?.hint(level, lang)?)
    })
}

#[wasm_bindgen]
pub fn check(hand: &str, answer: &str, options: &str) -> Result<String, JsError> {
    call(options, |options, lang| {
        let (puzzle, rules) = options.hand(parse(hand))?.puzzle(&options.game()?)?;
        let grader = Grader::new(&rules).grading(options.take()?).lang(lang);
        Ok(json(&grader.grade(puzzle.plain_cards()?, answer)?))
    })
}

#[wasm_bindgen]
pub fn moves(numbers: &str, options: &str) -> Result<String, JsError> {
    call(options, |options, _| {
        let (position, rules) = options.hand(parse(numbers))?.position(&options.game()?)?;
        Ok(json(&make24::moves(&position, &rules)?))
    })
}

/// The count is an argument of its own. WebAssembly has no chance, so `chance` stands in for a seed that is left out.
fn read_dealer(count: &str, chance: u32, options: &mut Options) -> Result<Dealer<'static>> {
    let (source, draw) = (Source::read(options, None)?, options.take::<Draw>()?);
    if draw.count.is_some() {
        return Err(Failure::Call("`count` is not an option; give it as the first argument"));
    }
    let draw = Draw { count: argument("count", count)?, seed: draw.seed.or(Some(u64::from(chance).into())), ..draw };
    Ok(Dealer { filter: Filter::read(options, &source.rules)?, source, draw })
}

#[wasm_bindgen]
pub fn deal(count: &str, chance: u32, options: &str) -> Result<Vec<String>, JsError> {
    call(options, |options, _| {
        let (dealer, has_steps) = (read_dealer(count, chance, options)?, options.get("steps")? == Some(true));
        options.finish()?;
        if dealer.draw.count > Some(MAX_DEALT) {
            return Err(Failure::Call("that is past the limit of 1,000,000 puzzles in a deal; ask for fewer"));
        }
        let mut rows = Vec::new();
        dealer.deal()?.for_each(|view| json(&RecordView { has_steps, ..view }), push_to(&mut rows))?;
        Ok(rows)
    })
}

#[wasm_bindgen]
pub fn worksheet(count: &str, chance: u32, options: &str) -> Result<String, JsError> {
    call(options, |options, lang| match options.get("puzzles")? {
        Some(puzzles) if parse(count).is_null() => worksheet_of(&puzzles, options, lang),
        Some(_) => Err(Failure::Call("all of `puzzles` are printed, so give undefined as the count")),
        None => {
            let (dealer, sheets) = (read_dealer(count, chance, options)?, options.take()?);
            options.finish()?;
            Ok(dealer.worksheet(&sheets, lang)?.html)
        }
    })
}

fn worksheet_of(puzzles: &Given, options: &mut Options, lang: Lang) -> Result<String> {
    let (game, title, order) = (options.game()?, options.get::<String>("title")?, options.get("sort")?);
    options.finish()?;
    let mut list = PuzzleList::read(puzzles, &game)?;
    if let Some(order) = order {
        list.sort(order, &())?;
    }
    Ok(list.worksheet(title.as_deref(), lang, &())?)
}

#[wasm_bindgen]
pub fn list_hands(options: &str) -> Result<Vec<String>, JsError> {
    call(options, |options, _| {
        let source = Source::read(options, None)?;
        let (filter, order) = (Filter::read(options, &source.rules)?, options.get("sort")?.unwrap_or_default());
        let (reverse, has_steps) = (options.get("reverse")? == Some(true), options.get("steps")? == Some(true));
        options.finish()?;
        let mut rows = Vec::new();
        let row = |record| json(&RecordView { has_steps, ..RecordView::new(record) });
        source.list(&filter, order, reverse, row, push_to(&mut rows))?;
        Ok(rows)
    })
}

#[wasm_bindgen]
pub fn stats(options: &str) -> Result<String, JsError> {
    call(options, |options, _| {
        let source = Source::read(options, None)?;
        let filter = Filter::read(options, &source.rules)?;
        options.finish()?;
        Ok(json(&Stats::among(&source, &filter)?))
    })
}

/// Rows go one by one, since a JavaScript string has a limit that a whole deal can pass.
fn push_to(rows: &mut Vec<String>) -> impl FnMut(String) -> Result<()> {
    |row| {
        rows.push(row);
        Ok(())
    }
}
