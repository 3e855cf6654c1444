//! `make24._native`. Each function converts its arguments, calls the library, and converts the result.
//! The signatures and docstrings that users see are in `python/make24`.

#[cfg(panic = "abort")]
compile_error!("a panic would abort the interpreter; build with panic = \"unwind\"");

mod job;
mod options;
mod output;
mod values;

use make24::{Database, Dealer, Generator, Grader, Lang, Record, RecordView, Rules, Solutions, Stats};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use options::{Options, about};
use output::{OrRaise, json, load};
use values::{Any, flag, named, whole};

/// The base of `make24.Database`.
#[pyclass(frozen, subclass)]
struct Table(Database);

#[pymethods]
impl Table {
    #[new]
    fn open(path: &Any) -> PyResult<Self> {
        Database::open(values::path(path)?).map(Self).or_raise()
    }

    fn _rules<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        load(py, &json(self.0.rules()))
    }

    fn _totals<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        load(py, &json(&self.0.totals()))
    }

    fn _verify(&self, py: Python, options: Options) -> PyResult<()> {
        job::run(py, options.threads()?, |progress, _| self.0.verify_with(progress)).map(drop)
    }
}

/// Takes the last options, which add to a record.
fn viewer(options: &Options, lang: Lang) -> PyResult<impl Fn(Record) -> make24::Result<RecordView> + Sync + use<>> {
    let (steps, hint) = (options.flag("steps")?, options.take("hint", whole)?);
    options.finish()?;
    Ok(move |record| {
        hint.into_iter().try_fold(RecordView::new(record).with_steps(steps), |view, level| view.with_hint(level, lang))
    })
}

fn lang(options: &Options) -> PyResult<Lang> {
    Ok(options.take("lang", named)?.unwrap_or_default())
}

#[pyfunction]
fn query<'py>(hand: &Any<'py>, options: Options) -> PyResult<Any<'py>> {
    let lang = lang(&options)?;
    let (database, view) = (options.database()?.unwrap_or_else(Database::classic), viewer(&options, lang)?);
    let view = database.get(&values::hand(hand, database.rules(), lang)?).and_then(view).or_raise_in(lang)?;
    load(hand.py(), &json(&view))
}

#[pyfunction]
fn solve<'py>(py: Python<'py>, hand: &Any, options: Options) -> PyResult<Any<'py>> {
    let (rules, lang) = (options.rules()?, lang(&options)?);
    let hand = values::hand(hand, &rules, lang)?;
    let (solutions, view) = (options.solutions(hand.cards().len())?, viewer(&options, lang)?);
    let view = job::on_hand(py, hand.cards().len(), "", || {
        Ok(view(make24::solve(&hand, &rules, solutions)?)?.with_nearest(&rules))
    });
    load(py, &json(&view.or_raise_in(lang)?))
}

#[pyfunction]
fn check<'py>(py: Python<'py>, hand: &Any, reply: &Bound<PyString>, options: Options) -> PyResult<Any<'py>> {
    let (rules, lang) = (options.rules()?, lang(&options)?);
    let grader = Grader::new(&rules).lang(lang);
    let grader = grader.strict(options.flag("strict")?).explain(options.flag("explain")?);
    options.finish()?;
    let (cards, reply) = (values::cards(hand, &rules, lang)?, reply.to_string_lossy());
    load(py, &json(&job::on_hand(py, cards.len(), &reply, || grader.grade(&cards, &reply)).or_raise_in(lang)?))
}

/// A strict `check` that builds no dict, since a trainer calls it for every sample.
#[pyfunction]
fn reward(hand: &Any, target: &Any, reply: &Bound<PyString>, whole_steps: &Any, spare_cards: &Any) -> PyResult<f64> {
    let py = hand.py();
    let is_on =
        |name, rule: &Any| Ok::<_, PyErr>(!rule.is_none() && flag(rule).map_err(|error| about(name, error, py))?);
    let rules = match (is_on("whole_steps", whole_steps)?, is_on("spare_cards", spare_cards)?) {
        (false, false) => Rules::default(),
        (whole, spare) => {
            Rules::builder(Default::default()).whole_steps(whole).spare_cards(spare).build().or_raise()?
        }
    };
    let rules = rules.with_target(whole(target).map_err(|error| about("target", error, py))?).or_raise()?;
    let (cards, reply) = (values::cards(hand, &rules, Lang::En)?, reply.to_string_lossy());
    let grade = job::on_hand(py, cards.len(), &reply, || Grader::new(&rules).strict(true).grade(&cards, &reply));
    Ok(grade.or_raise()?.is_correct().into())
}

#[pyfunction]
fn moves<'py>(py: Python<'py>, numbers: &Any, options: Options) -> PyResult<Any<'py>> {
    let rules = options.rules()?;
    options.finish()?;
    let position = values::position(numbers, &rules)?;
    let moves = job::on_hand(py, position.numbers().len(), "", || make24::moves(&position, &rules));
    load(py, &json(&moves.or_raise()?))
}

#[pyfunction]
fn deal<'py>(py: Python<'py>, options: Options) -> PyResult<Bound<'py, PyList>> {
    let (dealer, threads, steps) = (options.dealer()?, options.threads()?, options.flag("steps")?);
    options.finish()?;
    job::run(py, threads, |progress, rows| {
        dealer.progress(progress).deal()?.for_each(
            |record| json(&RecordView::new(record).with_steps(steps)),
            |row| {
                rows.push(&row);
                Ok(())
            },
        )
    })
}

#[pyfunction]
fn worksheet<'py>(py: Python<'py>, options: Options) -> PyResult<Any<'py>> {
    let dealer = options.set(options.dealer()?, "sheets", whole, Dealer::sheets)?;
    let (threads, lang) = (options.threads()?, lang(&options)?);
    options.finish()?;
    job::run_for_one(py, threads, |progress| dealer.progress(progress).deal()?.worksheet(lang))
}

#[pyfunction]
fn list_hands<'py>(py: Python<'py>, options: Options) -> PyResult<Bound<'py, PyList>> {
    let (source, threads) = (options.source()?, options.threads()?);
    let (order, reverse) = (options.take("sort", named)?.unwrap_or_default(), options.flag("reverse")?);
    let (filter, steps) = (options.filter(source.rules())?, options.flag("steps")?);
    options.finish()?;
    job::run(py, threads, |progress, rows| {
        let database = source.open(progress)?;
        for record in filter.list(&database, order, reverse)?.take_while(|_| !progress.is_stopped()) {
            rows.push(&json(&RecordView::new(record?).with_steps(steps)));
        }
        Ok(())
    })
}

#[pyfunction]
fn stats<'py>(py: Python<'py>, options: Options) -> PyResult<Any<'py>> {
    let (source, threads) = (options.source()?, options.threads()?);
    options.finish()?;
    job::run_for_one(py, threads, |progress| Stats::of(&source.open(progress)?, progress))
}

#[pyfunction]
fn generate<'py>(py: Python<'py>, out: &Any, options: Options) -> PyResult<Any<'py>> {
    let (out, rules, threads) = (values::path(out)?, options.rules()?, options.threads()?);
    let generator = Generator::new(&rules).solutions(options.solutions(rules.cards())?).force(options.flag("force")?);
    options.finish()?;
    job::run_for_one(py, threads, |progress| generator.progress(progress).write(out))
}

#[pymodule]
mod _native {
    use super::*;
    #[pymodule_export]
    use super::{Table, check, deal, generate, list_hands, moves, query, reward, solve, stats, worksheet};

    /// Builds now what the library builds on first use. A fork during that would leave its lock held in the child.
    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        let rules = Rules::default();
        make24::solve(&"1 2 3 4".parse().or_raise()?, &rules, Solutions::All).or_raise()?;
        Database::classic();
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
