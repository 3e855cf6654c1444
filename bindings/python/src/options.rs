//! Keyword arguments. Each is taken once, and any that is left over is refused.

use make24::{Database, Dealer, Filter, Generator, Lang, Preset, Progress, Rules, RulesBuilder, Solutions};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::Table;
use crate::output::OrRaise;
use crate::values::{Any, card, deck, flag, hands, named, one_or_more, path, refusal, share, span, whole};

const RULES: [&str; 6] = ["preset", "target", "cards", "deck", "whole_steps", "spare_cards"];
const MAX_THREADS: usize = 256;

#[derive(FromPyObject)]
pub struct Options<'py>(Bound<'py, PyDict>);

impl Options<'_> {
    /// `None` is the same as leaving the option out.
    fn has(&self, name: &str) -> PyResult<bool> {
        Ok(self.0.get_item(name)?.is_some_and(|value| !value.is_none()))
    }

    pub fn take<T>(&self, name: &str, read: impl FnOnce(&Any) -> PyResult<T>) -> PyResult<Option<T>> {
        let Some(value) = self.0.get_item(name)? else { return Ok(None) };
        self.0.del_item(name)?;
        (!value.is_none()).then(|| read(&value).map_err(|error| about(name, error, value.py()))).transpose()
    }

    /// Gives the option, if it is there, to a builder's method.
    pub fn set<B, T>(&self, builder: B, name: &str, read: fn(&Any) -> PyResult<T>, set: fn(B, T) -> B) -> PyResult<B> {
        Ok(self.take(name, read)?.into_iter().fold(builder, set))
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.take(name, flag)?.unwrap_or(false))
    }

    pub fn finish(&self) -> PyResult<()> {
        match self.0.iter().next() {
            Some((name, _)) => Err(PyTypeError::new_err(format!("got an unexpected keyword argument {name:?}"))),
            None => Ok(()),
        }
    }

    fn exclusive(&self, one: &str, others: &[&str]) -> PyResult<()> {
        for other in others {
            if self.has(one)? && self.has(other)? {
                return Err(PyValueError::new_err(format!("{one} and {other} can't go together; give one of them")));
            }
        }
        Ok(())
    }

    /// 0 leaves the choice to rayon.
    pub fn threads(&self) -> PyResult<usize> {
        let read = |value: &Any| match whole(value)? {
            threads @ 1..=MAX_THREADS => Ok(threads),
            _ => Err(refusal(value, "from 1 to 256")),
        };
        Ok(self.take("threads", read)?.unwrap_or(0))
    }

    pub fn rules(&self) -> PyResult<Rules> {
        let mut rules = Rules::builder(self.take("preset", named::<Preset>)?.unwrap_or_default());
        rules = self.set(rules, "target", whole, RulesBuilder::target)?;
        rules = self.set(rules, "cards", whole, RulesBuilder::cards)?;
        rules = self.set(rules, "deck", deck, |rules, deck| rules.deck(&deck))?;
        rules = self.set(rules, "whole_steps", flag, RulesBuilder::whole_steps)?;
        rules = self.set(rules, "spare_cards", flag, RulesBuilder::spare_cards)?;
        if self.has("targets")? { rules.build_for_any_target() } else { rules.build() }.or_raise()
    }

    pub fn solutions(&self, cards: usize) -> PyResult<Solutions> {
        Ok(self.take("solutions", named)?.unwrap_or(Solutions::default_for(cards)))
    }

    pub fn database(&self) -> PyResult<Option<Database>> {
        self.take("db", |value| match value.cast::<Table>() {
            Ok(table) => Ok(table.get().0.clone()),
            Err(_) => Database::open(path(value)?).or_raise(),
        })
    }

    pub fn source(&self) -> PyResult<Source> {
        self.exclusive("db", &RULES)?;
        self.exclusive("db", &["solutions"])?;
        self.exclusive("targets", &["target"])?;
        let (database, rules) = (self.database()?, self.rules()?);
        let solutions = self.solutions(rules.cards())?;
        Ok(database.map_or(Source::Rules(rules, solutions), Source::Database))
    }

    pub fn filter(&self, rules: &Rules) -> PyResult<Filter> {
        let mut filter = self.set(Filter::new(), "solvable", flag, Filter::solvable)?;
        filter = self.set(filter, "level", span, Filter::levels)?;
        filter = self.set(filter, "solution_count", span, Filter::solution_count)?;
        filter = self.set(filter, "needs_fractions", flag, Filter::needs_fractions)?;
        let techniques = self.take("technique", |value| one_or_more(value, named))?;
        filter = techniques.into_iter().flatten().fold(filter, Filter::technique);
        let held = self.take("with_cards", |value| one_or_more(value, |item| card(item, rules, Lang::En)))?;
        filter = held.into_iter().flatten().fold(filter, Filter::with_card);
        Ok(filter.exclude(self.take("exclude", |value| hands(value, rules))?.into_iter().flatten()))
    }

    pub fn dealer<'a>(&self) -> PyResult<Dealer<'a>> {
        let mut dealer = match self.source()? {
            Source::Database(database) => Dealer::from_database(&database),
            Source::Rules(rules, solutions) => Dealer::new(&rules).solutions(solutions),
        };
        dealer = self.set(dealer, "count", whole, Dealer::count)?;
        dealer = self.set(dealer, "seed", whole, Dealer::seed)?;
        dealer = self.set(dealer, "targets", span, Dealer::targets)?;
        dealer = self.set(dealer, "unsolvable_share", share, Dealer::unsolvable_share)?;
        dealer = self.set(dealer, "sort", named, Dealer::sort)?;
        let filter = self.filter(dealer.rules())?;
        Ok(dealer.filter(filter))
    }
}

/// Names the argument in a refusal of its value.
pub fn about(name: &str, error: PyErr, py: Python) -> PyErr {
    if error.is_instance_of::<PyValueError>(py) {
        return PyValueError::new_err(format!("{name}: {}", error.value(py)));
    }
    error
}

/// A database, or the rules to solve one by.
pub enum Source {
    Database(Database),
    Rules(Rules, Solutions),
}

impl Source {
    pub fn rules(&self) -> &Rules {
        match self {
            Self::Database(database) => database.rules(),
            Self::Rules(rules, _) => rules,
        }
    }

    pub fn open(self, progress: &dyn Progress) -> make24::Result<Database> {
        match self {
            Self::Database(database) => Ok(database),
            Self::Rules(rules, solutions) => Generator::new(&rules).solutions(solutions).progress(progress).in_memory(),
        }
    }
}
