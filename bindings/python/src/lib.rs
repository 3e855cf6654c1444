//! `make24._native`. Each function converts its arguments, calls the library, and gives the result as JSON.
//! The signatures and docstrings that users see are in `python/make24`.
//!
//! Nothing here may call Python code. At exit, Python ends a daemon thread from inside the code that it is running,
//! and that aborts the process if there are Rust frames beneath. So arguments come as plain built-in values,
//! results leave as text, and Python itself waits for a long job.

#[cfg(panic = "abort")]
compile_error!("a panic would abort the interpreter; build with panic = \"unwind\"");

mod job;
mod output;
mod scorer;
mod values;

use std::path::PathBuf;

use make24::options::{Given, Options};
use make24::{
    Database, Dealer, Detail, Filter, Game, Generator, Grader, Hand, Lang, PuzzleList, RecordView, Result, Rules,
    Setup, Sheets, Solutions, Source, Stats, Survey, TypedPuzzle,
};
use pyo3::prelude::*;
use pyo3::types::PyString;

use job::{Job, Rows, on_hand};
use output::{OrRaise, json};
use scorer::Scorer;
use values::{Any, Keywords, Table, Unreadable, is_plain, read, take_database, to_json};

/// Reads the hand of a call, its language, and its other options.
fn read_with_hand<T>(
    hand: &Any,
    keywords: &Keywords,
    others: impl FnOnce(&mut Options) -> Result<T>,
) -> PyResult<(Given, Lang, T)> {
    read(keywords, |options| Ok((options.hand(to_json(hand))?, lang(options)?, others(options)?)))
}

fn lang(options: &mut Options) -> Result<Lang> {
    Ok(options.get("lang")?.unwrap_or_default())
}

/// The JSON of a puzzle's record or, if it has jokers, of a list with one for each hand that it can be.
fn each_hand(
    py: Python,
    (puzzle, rules): &(TypedPuzzle, Rules),
    lang: Lang,
    view: impl Fn(&Hand, &Rules) -> Result<RecordView> + Sync,
) -> PyResult<String> {
    let view = |hand: &Hand| on_hand(py, hand.cards().len(), "", || view(hand, rules)).or_raise_in(lang);
    if puzzle.jokers == 0 {
        return Ok(json(&view(&Hand::new(&puzzle.cards).or_raise_in(lang)?)?));
    }
    let hands = rules.hands_with_jokers(&puzzle.cards, puzzle.jokers).or_raise_in(lang)?;
    // Only the main thread runs signal handlers, and Python never ends that one from inside.
    let views = hands.iter().map(|hand| py.check_signals().and_then(|()| view(hand)));
    Ok(json(&views.collect::<PyResult<Vec<_>>>()?))
}

#[pyfunction]
fn query(py: Python, hand: &Any, keywords: &Keywords) -> PyResult<String> {
    let database = take_database(keywords)?.unwrap_or_else(Database::classic);
    let (hand, lang, detail) = read_with_hand(hand, keywords, Options::take::<Detail>)?;
    let puzzle = hand.puzzle(&Game::of(database.rules())).or_raise_in(lang)?;
    each_hand(py, &puzzle, lang, |hand, rules| detail.view(database.get_under(hand, rules)?, lang))
}

#[pyfunction]
fn solve(py: Python, hand: &Any, keywords: &Keywords) -> PyResult<String> {
    let others = |options: &mut Options| Ok((options.game()?, options.take::<Detail>()?, options.get("solutions")?));
    let (hand, lang, (game, detail, chosen)) = read_with_hand(hand, keywords, others)?;
    each_hand(py, &hand.puzzle(&game).or_raise_in(lang)?, lang, |hand, rules| {
        let solutions = Solutions::choose(chosen, detail.hint.is_some(), rules, hand.cards().len())?;
        Ok(detail.view(make24::solve(hand, rules, solutions)?, lang)?.with_nearest(rules))
    })
}

#[pyfunction]
fn hint(py: Python, hand: &Any, keywords: &Keywords) -> PyResult<String> {
    let others = |options: &mut Options| Ok((options.game()?, options.get("level")?));
    let (hand, lang, (game, level)) = read_with_hand(hand, keywords, others)?;
    let (puzzle, rules) = hand.puzzle(&game).or_raise_in(lang)?;
    let hand = puzzle.hand().or_raise_in(lang)?;
    let cards = hand.cards().len();
    let work = || make24::solve(&hand, &rules, Solutions::choose(None, true, &rules, cards)?);
    on_hand(py, cards, "", work).and_then(|record| record.hint(level.unwrap_or(1), lang)).or_raise_in(lang)
}

#[pyfunction]
fn check(py: Python, hand: &Any, reply: &Bound<PyString>, keywords: &Keywords) -> PyResult<String> {
    let database = take_database(keywords)?;
    let others = |options: &mut Options| Ok((options.take::<Setup>()?, options.take()?));
    let (hand, lang, (setup, grading)) = read_with_hand(hand, keywords, others)?;
    let game = match database {
        None => Game::new(&setup),
        Some(_) => Source::new(&setup, None, database).map(|source| Game::of(&source.rules)),
    };
    let (puzzle, rules) = game.and_then(|game| hand.puzzle(&game)).or_raise_in(lang)?;
    let (cards, reply) = (puzzle.plain_cards().or_raise_in(lang)?, reply.to_string_lossy());
    let grader = Grader::new(&rules).grading(grading).lang(lang);
    Ok(json(&on_hand(py, cards.len(), &reply, || grader.grade(cards, &reply)).or_raise_in(lang)?))
}

#[pyfunction]
fn moves(py: Python, numbers: &Any, keywords: &Keywords) -> PyResult<String> {
    let (numbers, lang, game) = read_with_hand(numbers, keywords, Options::game)?;
    let (position, rules) = numbers.position(&game).or_raise_in(lang)?;
    Ok(json(&on_hand(py, position.numbers().len(), "", || make24::moves(&position, &rules)).or_raise_in(lang)?))
}

/// Starts work on the hands that the rules or `db`, and the filters, ask for. It also gets its `others` options.
fn start_on_hands<T: Send + 'static>(
    keywords: &Keywords,
    others: impl FnOnce(&mut Options) -> Result<T>,
    work: impl FnOnce(Source, Filter, T, &mut Rows) -> Result<()> + Send + 'static,
) -> PyResult<Job> {
    let database = take_database(keywords)?;
    let (source, filter, others, threads) = read(keywords, |options| {
        let source = Source::read(options, database)?;
        let filter = Filter::read(options, &source.rules)?;
        Ok((source, filter, others(options)?, options.take()?))
    })?;
    Job::start(threads, move |progress, rows| {
        rows.warn(filter.warnings(&source.rules));
        work(Source { progress, ..source }, filter, others, rows)
    })
}

#[pyfunction]
fn deal(keywords: &Keywords) -> PyResult<Job> {
    let others = |options: &mut Options| Ok((options.take()?, options.get("steps")?.unwrap_or(false)));
    start_on_hands(keywords, others, |source, filter, (draw, has_steps), rows| {
        let deal = Dealer { source, filter, draw }.deal()?;
        rows.warn(deal.warning.clone());
        deal.for_each(|view| json(&RecordView { has_steps, ..view }), |row| rows.push(&row))
    })
}

#[pyfunction]
fn worksheet(keywords: &Keywords) -> PyResult<Job> {
    let others = |options: &mut Options| Ok((options.take()?, options.take::<Sheets>()?, lang(options)?));
    start_on_hands(keywords, others, |source, filter, (draw, sheets, lang), rows| {
        let worksheet = Dealer { source, filter, draw }.worksheet(&sheets, lang)?;
        rows.warn(worksheet.warning);
        rows.push(&json(&worksheet.html))
    })
}

#[pyfunction]
fn worksheet_of(puzzles: &Any, keywords: &Keywords) -> PyResult<Job> {
    let (game, title, order, lang, threads) = read(keywords, |options| {
        Ok((options.game()?, options.get::<String>("title")?, options.get("sort")?, lang(options)?, options.take()?))
    })?;
    let mut list = PuzzleList::read(&Given(to_json(puzzles)), &game).or_raise_in(lang)?;
    Job::start(threads, move |progress, rows| {
        if let Some(order) = order {
            list.sort(order, progress)?;
        }
        rows.push(&json(&list.worksheet(title.as_deref(), lang, progress)?))
    })
}

#[pyfunction]
fn list_hands(keywords: &Keywords) -> PyResult<Job> {
    let others = |options: &mut Options| Ok((options.get("sort")?, options.get("reverse")?, options.get("steps")?));
    start_on_hands(keywords, others, |source, filter, (order, reverse, steps), rows| {
        let row = |record| json(&RecordView { has_steps: steps == Some(true), ..RecordView::new(record) });
        source.list(&filter, order.unwrap_or_default(), reverse == Some(true), row, |row| rows.push(&row))
    })
}

#[pyfunction]
fn stats(keywords: &Keywords) -> PyResult<Job> {
    start_on_hands(keywords, |_| Ok(()), |source, filter, (), rows| rows.push(&json(&Stats::among(&source, &filter)?)))
}

#[pyfunction]
fn survey(keywords: &Keywords) -> PyResult<Job> {
    let (setup, targets, threads) =
        read(keywords, |options| Ok((options.take::<Setup>()?, options.targets()?, options.take()?)))?;
    let (rules, _) = setup.build_for(targets.clone()).or_raise()?;
    let targets = targets.unwrap_or_else(|| Survey::usual_targets(&setup));
    Job::start(threads, move |progress, rows| rows.push(&json(&Survey::of(&rules, targets, progress)?)))
}

#[pyfunction]
fn generate(out: PathBuf, keywords: &Keywords) -> PyResult<Job> {
    let (rules, solutions, force, threads) = read(keywords, |options| {
        Ok((options.take::<Setup>()?.build()?, options.get("solutions")?, options.get("force")?, options.take()?))
    })?;
    Job::start(threads, move |progress, rows| {
        let generator = Generator { solutions, force: force == Some(true), progress, rules };
        rows.push(&json(&generator.write(out)?))
    })
}

#[pyfunction]
fn verify(table: &Table, keywords: &Keywords) -> PyResult<Job> {
    let database = table.0.clone();
    Job::start(read(keywords, Options::take)?, move |progress, _| database.verify(progress))
}

#[pymodule]
mod _native {
    use super::*;
    #[pymodule_export]
    use super::{
        Job, Scorer, Table, Unreadable, check, deal, generate, hint, is_plain, list_hands, moves, query, solve, stats,
        survey, verify, worksheet, worksheet_of,
    };

    /// Builds now what the library builds on first use. A fork during that would leave its lock held in the child.
    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        let (hand, rules) = ("1 2 3 4".parse().or_raise()?, Rules::default());
        make24::solve(&hand, &rules, Solutions::All).or_raise()?;
        make24::check(&hand, "There is no solution.", &rules);
        Database::classic();
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
