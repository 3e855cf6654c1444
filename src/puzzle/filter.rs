//! Which hands are wanted. A new filter is a field here, its words, and its test: in `passes` if a record tells, in
//! `stricter_rules` if it asks what a hand can't do without, or in `Candidates::admits` if the cards alone tell.

use std::fmt::Display;
use std::ops::RangeInclusive;

use itertools::{Itertools, chain};
use serde::Deserialize;

use crate::error::{Error, Result, refuse};
use crate::game::{Hand, Op, Rules};
use crate::options::{Given, Options, one_or_more, span};
use crate::rating::{Record, Technique};
use crate::text::{Lang, counted, grouped, say};

/// Which hands are wanted. Every condition must hold, and a new filter has none.
///
/// ```
/// use make24::{Database, Filter, Order};
///
/// let (database, filter) = (Database::classic(), Filter::new().needs_fractions(true));
/// assert_eq!(filter.list(&database, Order::Difficulty, false)?.count(), 16);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Filters"))]
#[must_use]
pub struct Filter {
    /// Only hands with a solution
    #[cfg_attr(feature = "cli", arg(long, num_args = 0, default_missing_value = "true"))]
    pub solvable: Option<bool>,
    /// Only this level, 1 to 5, or these: 2..4
    #[cfg_attr(feature = "cli", arg(long, value_name = "N|A..B", value_parser = crate::text::parse_range::<u8>))]
    #[serde(deserialize_with = "span")]
    pub level: Option<RangeInclusive<u8>>,
    /// Only this part of the solvable puzzles, from easiest to hardest: 0..20 is the easiest fifth of any rules
    #[cfg_attr(feature = "cli", arg(long, value_name = "A..B", value_parser = crate::text::parse_range::<f64>))]
    #[cfg_attr(feature = "cli", arg(allow_hyphen_values = true))]
    #[serde(deserialize_with = "span")]
    pub percentile: Option<RangeInclusive<f64>>,
    /// Only hands with a solution by this method, which then comes first: 3x8 (any factor pair), sum, difference,
    /// zero-one, shared-factor, multiple or fraction. There may be several
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    #[serde(deserialize_with = "one_or_more")]
    pub technique: Vec<Technique>,
    /// Only hands with this many distinct solutions: 1, or 5..11
    #[cfg_attr(feature = "cli", arg(long, value_name = "N|A..B", value_parser = crate::text::parse_range::<usize>))]
    #[serde(deserialize_with = "span")]
    pub solution_count: Option<RangeInclusive<usize>>,
    /// Only hands that are solvable only through a fraction
    #[cfg_attr(feature = "cli", arg(long, num_args = 0, default_missing_value = "true"))]
    pub needs_fractions: Option<bool>,
    /// Only solvable hands that have no solution without this operator, such as / or div. There may be several
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIGN"))]
    #[serde(deserialize_with = "one_or_more")]
    pub needs_op: Vec<Op>,
    /// Only hands that hold this card. There may be several, and one that is named twice must be held twice
    #[cfg_attr(feature = "cli", arg(long = "with", value_name = "CARD"))]
    #[serde(deserialize_with = "one_or_more")]
    pub with_cards: Vec<Given>,
    /// Only hands with exactly this many cards of 25 or more, as in Countdown
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", allow_negative_numbers = true))]
    pub large: Option<usize>,
    /// Only hands other than these, whatever their targets
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub exclude: Vec<Hand>,
    /// Only hands among these, whatever their targets
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub only: Option<Vec<Hand>>,
}

impl Filter {
    /// A filter that every hand passes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads each field from the option of its name. The rules say what the letters count in `exclude` and `only`.
    pub fn read(options: &mut Options, rules: &Rules) -> Result<Self> {
        let mut hands = |name: &'static str| -> Result<Option<Vec<Hand>>> {
            let read = |hand: &Given| hand.cards(rules).and_then(|cards| Hand::new(&cards));
            let hands = options.get::<Vec<Given>>(name)?.map(|hands| hands.iter().map(read).collect());
            hands.transpose().map_err(|error: Error| Error::said(|lang| format!("{name}: {}", error.message(lang))))
        };
        Ok(Self { exclude: hands("exclude")?.unwrap_or_default(), only: hands("only")?, ..options.take()? })
    }

    /// Sets the levels.
    pub fn levels(self, levels: RangeInclusive<u8>) -> Self {
        Self { level: Some(levels), ..self }
    }

    /// Keeps the hands that are solvable only through a fraction, or all the others.
    pub fn needs_fractions(self, needs_fractions: bool) -> Self {
        Self { needs_fractions: Some(needs_fractions), ..self }
    }

    /// Whether it has a condition that needs [all the solutions](crate::Solutions::All) of a hand.
    pub fn needs_ratings(&self) -> bool {
        self.reads_records() || self.percentile.is_some() || self.needs_fractions.is_some()
    }

    /// Each condition in a few words, such as `level 1–2` and `with 7`.
    pub fn in_words(&self, lang: Lang) -> Vec<String> {
        let mut words = self.choices_in_words(lang);
        if let Some(only) = &self.only {
            let count = only.iter().unique().count();
            let (count, hands) = (grouped(count), counted(count, "chosen hand"));
            words.push(say!(lang, "from {hands}", "取自 {count} 手自选牌"));
        }
        if let count @ 1.. = self.exclude.iter().unique().count() {
            let (count, hands) = (grouped(count), counted(count, "hand"));
            words.push(say!(lang, "{hands} left out", "排除 {count} 手牌"));
        }
        words
    }

    /// The conditions other than the lists of hands.
    fn choices_in_words(&self, lang: Lang) -> Vec<String> {
        let solvable = self.solvable.map(|is_solvable| match is_solvable {
            true => say!(lang, "solvable", "有解"),
            false => say!(lang, "unsolvable", "无解"),
        });
        let fractions = self.needs_fractions.map(|needs| match needs {
            true => say!(lang, "needs fractions", "要用分数"),
            false => say!(lang, "no fractions", "不用分数"),
        });
        let cards = self.with_cards.iter().map(|Given(card)| card.to_string().replace('"', "")).join(" ");
        let words = chain![
            solvable,
            self.level.iter().map(ends).map(|levels| say!(lang, "level {levels}", "{levels} 级")),
            self.percentile.iter().map(ends).map(|band| say!(lang, "percentile {band}", "难度百分位 {band}")),
            self.technique.iter().map(|it| it.player_name(lang)).map(|it| say!(lang, "method: {it}", "方法：{it}")),
            self.solution_count.iter().map(ends).map(|count| say!(lang, "solutions: {count}", "{count} 种解法")),
            fractions,
            self.needs_op.iter().map(|op| op.school_symbol()).map(|sign| say!(lang, "needs {sign}", "要用 {sign}")),
            (!cards.is_empty()).then(|| say!(lang, "with {cards}", "含 {cards}")),
            self.large.map(|large| say!(lang, "{large} large", "{large} 张大数")),
        ];
        words.collect()
    }

    /// What is likely a slip, though it is no error: cards and hands that these rules can't deal.
    pub fn warnings(&self, rules: &Rules) -> Vec<String> {
        let (deck, mut warnings) = (rules.deck(), Vec::new());
        for card in self.held(rules).into_iter().flatten().filter(|&card| deck.copies(card) == 0).unique() {
            warnings
                .push(format!("{card} is not in the deck {deck}, so no hand holds it; choose another card or deck"));
        }
        let only = self.only.as_deref().unwrap_or_default();
        for (name, hands) in [("exclude", self.exclude.as_slice()), ("only", only)] {
            if let count @ 1.. = hands.iter().filter(|hand| hand.len() != rules.cards()).count() {
                let (rows, cards) = (counted(count, "row"), counted(rules.cards(), "card"));
                warnings.push(format!(
                    "`{name}` has {rows} not of {cards}, which can match nothing; \
                     if they come from a file with other columns, give it a header"
                ));
            }
        }
        let outside = only.iter().filter(|hand| deck.deals(hand) == 0).unique().collect_vec();
        if let Some(example) = outside.first() {
            let hands = counted(outside.len(), "hand");
            warnings
                .push(format!("the deck {deck} can't deal {hands} of `only`, such as {example}; choose another deck"));
        }
        warnings
    }

    /// Refuses conditions that make no sense under these rules.
    pub(super) fn check(&self, rules: &Rules) -> Result<()> {
        let (cards, ops) = (rules.cards(), rules.ops());
        if self.level.as_ref().is_some_and(|levels| !is_within(levels, 1..=5)) {
            refuse!("choose a level from 1 to 5, or a rising range of them");
        } else if self.percentile.as_ref().is_some_and(|it| !is_within(it, 0.0..=100.0) || it.start() == it.end()) {
            refuse!("a percentile is a rising range within 0 to 100, such as 0..20 for the easiest fifth");
        } else if let Some(large) = self.large.filter(|&large| large > cards) {
            refuse!("a hand of {cards} can't hold {large} large cards; choose 0 to {cards}");
        } else if let Some(op) = self.needs_op.iter().find(|&&op| !ops.has(op)) {
            refuse!("no hand needs {op}, which these rules don't allow; choose one of the operators {ops}");
        }
        Ok(())
    }

    /// The cards that a hand must hold.
    pub(super) fn held(&self, rules: &Rules) -> Result<Vec<u16>> {
        self.with_cards.iter().map(|card| card.card(rules)).collect()
    }

    /// The targets that a solvable puzzle can have and still match. A factor pair leaves only its product.
    pub(super) fn solvable_targets(&self, mut targets: RangeInclusive<u32>) -> Result<RangeInclusive<u32>> {
        for technique in &self.technique {
            let Technique::Factors(a, b) = *technique else { continue };
            let Some(product) = a.checked_mul(b).filter(|product| targets.contains(product)) else {
                let targets = ends(&targets);
                refuse!(
                    "{technique} is not a factor pair of the target; choose two numbers that multiply to {targets}",
                    "{a} × {b} 得不到目标数；请选两个乘积是 {targets} 的数"
                );
            };
            targets = product..=product;
        }
        Ok(targets)
    }

    /// Whether a hand can be tested only by its whole record.
    pub(super) fn reads_records(&self) -> bool {
        self.level.is_some() || !self.technique.is_empty() || self.solution_count.is_some()
    }

    /// Whether the record of a solvable hand meets the conditions that a record can tell.
    pub(super) fn passes(&self, record: &Record) -> bool {
        self.level.as_ref().is_none_or(|levels| record.level().is_some_and(|level| levels.contains(&level)))
            && self.technique.iter().all(|technique| record.techniques().contains(technique))
            && self.solution_count.as_ref().is_none_or(|count| count.contains(&record.solutions.len()))
            && self.needs_fractions.is_none_or(|needs| Some(needs) == record.needs_fractions())
    }

    /// Rules that each forbid something, and whether a hand must need that thing, and so have no solution under them.
    pub(super) fn stricter_rules(&self, rules: &Rules) -> Vec<(Rules, bool)> {
        let fractions = self.needs_fractions.map(|needs| (rules.with_whole_steps(), needs));
        let fewer_ops = self.needs_op.iter().unique().filter_map(|&op| rules.without(op));
        chain(fractions, fewer_ops.map(|rules| (rules, true))).collect()
    }

    /// Whether a hand with no solution meets the conditions on solutions.
    pub(super) fn passes_unsolvable(&self) -> bool {
        self.solvable != Some(true)
            && self.level.is_none()
            && self.percentile.is_none()
            && self.technique.is_empty()
            && self.solution_count.as_ref().is_none_or(|count| count.contains(&0))
            && self.needs_fractions != Some(true)
            && self.needs_op.is_empty()
    }

    /// The record, with a solution by the chosen techniques first.
    pub(super) fn lead_with_techniques(&self, mut record: Record) -> Record {
        record.lead_with(&self.technique);
        record
    }

    /// The error for when too few puzzles match, which ends with the choices to loosen. `problem` says how few.
    pub(super) fn too_few(&self, problem: impl Fn(Lang) -> String) -> Error {
        Error::said(|lang| {
            let choices = self.choices_in_words(lang).iter().map(|it| say!(lang, "“{it}”", "“{it}”")).collect_vec();
            let (problem, choices) = (problem(lang), choices.join(&say!(lang, " or ", "或")));
            if !choices.is_empty() {
                say!(lang, "{problem} loosen the choice {choices}", "{problem}放宽{choices}这个条件")
            } else if self.only.is_some() || !self.exclude.is_empty() {
                say!(lang, "{problem} loosen the filters", "{problem}放宽筛选条件")
            } else {
                say!(lang, "{problem} choose another target, deck or set of operators", "{problem}换目标数、牌堆或运算")
            }
        })
    }
}

/// `3`, or `1–2`.
pub fn ends<T: Display + PartialEq>(range: &RangeInclusive<T>) -> String {
    [range.start(), range.end()].into_iter().dedup().join("–")
}

/// Whether the range rises and lies within the bounds.
fn is_within<T: PartialOrd>(range: &RangeInclusive<T>, bounds: RangeInclusive<T>) -> bool {
    !range.is_empty() && bounds.contains(range.start()) && bounds.contains(range.end())
}
