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

use make24::{
    Database, Generator, Hand, Lang, Options, Order, Position, Progress, RecordView, Rules, Solutions, Stats, Survey,
};
use pyo3::prelude::*;
use pyo3::types::PyString;

use job::{Job, on_hand};
use output::{OrRaise, json};
use scorer::Scorer;
use values::{Any, Keywords, Unreadable, finish, is_plain, options, options_with_db, to_json};

/// The base of `make24.Database`.
#[pyclass(frozen, subclass)]
struct Table(Database);

#[pymethods]
impl Table {
    #[new]
    fn open(path: PathBuf) -> PyResult<Self> {
        Database::open(path).map(Self).or_raise()
    }

    fn _rules(&self) -> String {
        json(self.0.rules())
    }

    fn _totals(&self) -> String {
        json(&self.0.totals())
    }

    fn _verify(&self, keywords: &Keywords) -> PyResult<Job> {
        let database = self.0.clone();
        Job::start(options(keywords)?, move |progress, _| database.verify_with(progress))
    }
}

fn lang(options: &mut Options) -> PyResult<Lang> {
    Ok(options.named("lang").or_raise()?.unwrap_or_default())
}

fn read_hand(hand: &Any, rules: &Rules, lang: Lang) -> PyResult<Hand> {
    Options::cards(&to_json(hand), rules).and_then(|cards| Hand::new(&cards)).or_raise_in(lang)
}

/// Gives a function that opens `db`, or else solves the table of the rules.
fn table(
    options: &mut Options,
    needs_ratings: bool,
) -> make24::Result<impl FnOnce(&dyn Progress) -> make24::Result<Database> + use<>> {
    let (rules, database) = (options.rules()?, options.database().cloned());
    let solutions = options.solutions(needs_ratings, &rules, rules.cards())?;
    Ok(move |progress: &dyn Progress| match database {
        Some(database) => Ok(database),
        None => Generator::new(&rules).solutions(solutions).progress(progress).in_memory(),
    })
}

#[pyfunction]
fn query(hand: &Any, keywords: &Keywords) -> PyResult<String> {
    let mut options = options_with_db(keywords)?;
    let lang = lang(&mut options)?;
    let view = options.view(lang).or_raise()?;
    let database = options.database().cloned().unwrap_or_else(Database::classic);
    Ok(json(&database.get(&read_hand(hand, database.rules(), lang)?).and_then(view).or_raise_in(lang)?))
}

#[pyfunction]
fn solve(py: Python, hand: &Any, keywords: &Keywords) -> PyResult<String> {
    let mut options = options(keywords)?;
    let (rules, lang) = (options.rules().or_raise()?, lang(&mut options)?);
    let (hand, view) = (read_hand(hand, &rules, lang)?, options.view(lang).or_raise()?);
    let solutions = options.solutions(false, &rules, hand.cards().len()).or_raise_in(lang)?;
    finish(&options)?;
    let work = || Ok(view(make24::solve(&hand, &rules, solutions)?)?.with_nearest(&rules));
    Ok(json(&on_hand(py, hand.cards().len(), "", work).or_raise_in(lang)?))
}

#[pyfunction]
fn check(py: Python, hand: &Any, reply: &Bound<PyString>, keywords: &Keywords) -> PyResult<String> {
    let mut options = options(keywords)?;
    let (rules, lang) = (options.rules().or_raise()?, lang(&mut options)?);
    let grader = options.grader(&rules).or_raise()?.lang(lang);
    finish(&options)?;
    let (cards, reply) = (Options::cards(&to_json(hand), &rules).or_raise_in(lang)?, reply.to_string_lossy());
    Ok(json(&on_hand(py, cards.len(), &reply, || grader.grade(&cards, &reply)).or_raise_in(lang)?))
}

/// `numbers` is text, or a tuple with the text of each number.
#[pyfunction]
fn moves(py: Python, numbers: &Any, keywords: &Keywords) -> PyResult<String> {
    let mut options = options(keywords)?;
    let rules = options.rules().or_raise()?;
    finish(&options)?;
    let position = match numbers.cast::<PyString>() {
        Ok(text) => Position::parse(&text.to_string_lossy(), &rules),
        Err(_) => {
            let words: Vec<Bound<PyString>> = numbers.extract()?;
            Position::from_words(&Vec::from_iter(words.iter().map(|word| word.to_string_lossy())), &rules)
        }
    };
    let position = position.or_raise()?;
    Ok(json(&on_hand(py, position.numbers().len(), "", || make24::moves(&position, &rules)).or_raise()?))
}

#[pyfunction]
fn deal(keywords: &Keywords) -> PyResult<Job> {
    let mut options = options_with_db(keywords)?;
    let (dealer, has_steps) = (options.dealer().or_raise()?, options.is_on("steps").or_raise()?);
    Job::start(options, move |progress, rows| {
        dealer.progress(progress).deal()?.for_each_view(
            |view| json(&view.with_steps(has_steps)),
            |row| {
                rows.push(&row);
                Ok(())
            },
        )
    })
}

#[pyfunction]
fn worksheet(keywords: &Keywords) -> PyResult<Job> {
    let mut options = options_with_db(keywords)?;
    let (dealer, lang) = (options.worksheet_dealer().or_raise()?, lang(&mut options)?);
    Job::start_for_one(options, move |progress| dealer.progress(progress).deal_sheets()?.worksheet(lang))
}

#[pyfunction]
fn list_hands(keywords: &Keywords) -> PyResult<Job> {
    let mut options = options_with_db(keywords)?;
    let filter = options.rules().and_then(|rules| options.filter(&rules)).or_raise()?;
    let order: Order = options.named("sort").or_raise()?.unwrap_or_default();
    let open = table(&mut options, filter.needs_ratings() || order.needs_ratings()).or_raise()?;
    let (reverse, has_steps) = (options.is_on("reverse").or_raise()?, options.is_on("steps").or_raise()?);
    Job::start(options, move |progress, rows| {
        let database = open(progress)?;
        for record in filter.list_with(&database, order, reverse, progress)?.take_while(|_| !progress.is_stopped()) {
            rows.push(&json(&RecordView::new(record?).with_steps(has_steps)));
        }
        Ok(())
    })
}

#[pyfunction]
fn stats(keywords: &Keywords) -> PyResult<Job> {
    let mut options = options_with_db(keywords)?;
    let open = table(&mut options, false).or_raise()?;
    Job::start_for_one(options, move |progress| Stats::of(&open(progress)?, progress))
}

#[pyfunction]
fn survey(keywords: &Keywords) -> PyResult<Job> {
    let mut options = options(keywords)?;
    let (rules, targets) = options.survey().or_raise()?;
    Job::start_for_one(options, move |progress| Survey::of(&rules, targets, progress))
}

#[pyfunction]
fn generate(out: PathBuf, keywords: &Keywords) -> PyResult<Job> {
    let mut options = options(keywords)?;
    let (rules, force) = (options.rules().or_raise()?, options.is_on("force").or_raise()?);
    let solutions = options.solutions(false, &rules, rules.cards()).or_raise()?;
    Job::start_for_one(options, move |progress| {
        Generator::new(&rules).solutions(solutions).force(force).progress(progress).write(out)
    })
}

#[pymodule]
mod _native {
    use super::*;
    #[pymodule_export]
    use super::{
        Job, Scorer, Table, Unreadable, check, deal, generate, is_plain, list_hands, moves, query, solve, stats,
        survey, worksheet,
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
