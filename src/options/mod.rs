//! Options by name, read once here for every client that has them as data.

mod values;

use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::check::Grader;
use crate::database::Database;
use crate::error::{Error, Result};
use crate::game::{Preset, Rules, RulesBuilder, Solutions};
use crate::lang::Lang;
use crate::puzzle::{Dealer, Filter};
use crate::rating::Record;
use crate::solve::RecordView;
use crate::text::excerpt;

const FLAG: &str = "true or false";
const COUNT: &str = "a whole number, 1 or more, within the limit";
const SPAN: &str = "a whole number, or a rising pair of them such as [1, 5]";

/// The options of one call, by the names that the Python and JavaScript packages use.
///
/// Each method reads the options that it knows, and [`finish`](Self::finish) then refuses any others.
/// An option that is null counts as left out. Every method fails if a value is not one that its option takes,
/// with an error that names the option.
///
/// ```
/// let mut options = make24::Options::new(serde_json::json!({ "preset": "make-ten", "level": [1, 2], "count": 5 }))?;
/// let dealer = options.dealer()?;
/// options.finish()?;
/// assert!(dealer.deal()?.puzzles().all(|(_, target)| target == 10));
/// # Ok::<(), make24::Error>(())
/// ```
///
/// A range is one number, a pair, or a serialised [`RangeInclusive`]. A value that JSON can't hold may be given as
/// `{ "unreadable": "nan" }`: no option takes that, and the error shows its text.
#[derive(Clone, Debug)]
pub struct Options {
    given: Map<String, Value>,
    /// The names that some method has read, whether or not they were given.
    known: Vec<&'static str>,
    database: Option<Database>,
}

impl Options {
    /// What a survey tries, unless the options or the preset have targets.
    pub const SURVEYED_TARGETS: RangeInclusive<u32> = 1..=100;

    /// The options in a JSON object, such as `serde_json::to_value` makes of a struct.
    pub fn new(object: Value) -> Result<Self> {
        match object {
            Value::Object(given) => Ok(Self { given, known: Vec::new(), database: None }),
            _ => Err(Error::invalid("the options must be an object, such as { target: 36 }")),
        }
    }

    /// As [`new`](Self::new), with a database in place of the rules and `solutions`. Those options are refused,
    /// before the database is opened.
    pub fn with_database(object: Value, open: impl FnOnce() -> Result<Database>) -> Result<Self> {
        let mut options = Self::new(object)?;
        // Reading the rules tells which options they are.
        let _ = options.rules_builder()?;
        options.named::<Solutions>("solutions")?;
        match options.known.iter().find(|name| options.has(name)) {
            Some(name) => Err(conflict("db", name)),
            None => Ok(Self { database: Some(open()?), ..options }),
        }
    }

    /// The database that stands in place of the rules, if there is one.
    pub fn database(&self) -> Option<&Database> {
        self.database.as_ref()
    }

    /// Refuses an option that no method has read. Call it before any long work.
    pub fn finish(&self) -> Result<()> {
        let Some(name) = self.given.keys().find(|name| !self.known.contains(&name.as_str())) else { return Ok(()) };
        let (name, known) = (excerpt(name), self.known.join(", "));
        Err(Error::invalid(format!("`{name}` is not an option here; choose from {known}")))
    }

    /// Reads any one option. `wanted` says what it takes, for the error: "a whole number".
    pub fn get<T: DeserializeOwned>(&mut self, name: &'static str, wanted: &str) -> Result<Option<T>> {
        self.read(name, |value| values::typed(value, wanted))
    }

    /// Reads an option that is true or false, and false if it is left out.
    pub fn is_on(&mut self, name: &'static str) -> Result<bool> {
        Ok(self.get(name, FLAG)?.unwrap_or(false))
    }

    /// Reads an option that is one of the library's named values, such as a [`Lang`].
    pub fn named<T: FromStr<Err = Error>>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.read(name, values::named)
    }

    /// Reads a hand as the options do: text as people type it, or a list of numbers and letters.
    pub fn cards(hand: &Value, rules: &Rules) -> Result<Vec<u16>> {
        values::cards(hand, rules)
    }

    /// Reads `preset`, `target`, `cards`, `deck`, `ops`, `whole_steps` and `spare_cards`.
    pub fn rules(&mut self) -> Result<Rules> {
        match &self.database {
            Some(database) => Ok(database.rules().clone()),
            None => self.rules_builder()?.build(),
        }
    }

    /// Reads `solutions`, and [chooses](Solutions::choose) for hands of so many cards. A `hint` needs ratings too.
    pub fn solutions(&mut self, needs_ratings: bool, rules: &Rules, cards: usize) -> Result<Solutions> {
        Solutions::choose(self.named("solutions")?, needs_ratings || self.has("hint"), rules, cards)
    }

    /// Reads `steps` and `hint`, and gives a function that adds them to a record.
    pub fn view(&mut self, lang: Lang) -> Result<impl Fn(Record) -> Result<RecordView> + Sync + use<>> {
        let (has_steps, hint) = (self.is_on("steps")?, self.get("hint", "1, 2 or 3")?);
        // A record doesn't know its rules, so it would advise all solutions even where they can't be had.
        if let Some(database) = self.database.as_ref().filter(|_| hint.is_some()) {
            Solutions::choose(None, true, database.rules(), database.rules().cards())?;
        }
        Ok(move |record| {
            let view = RecordView::new(record).with_steps(has_steps);
            match hint {
                Some(level) => view.with_hint(level, lang),
                None => Ok(view),
            }
        })
    }

    /// Reads `strict`, `explain`, `thinking` and `unary_minus`.
    pub fn grader<'a>(&mut self, rules: &'a Rules) -> Result<Grader<'a>> {
        Ok(Grader::new(rules)
            .strict(self.is_on("strict")?)
            .explain(self.is_on("explain")?)
            .thinking(self.is_on("thinking")?)
            .unary_minus(self.is_on("unary_minus")?))
    }

    /// Reads `solvable`, `level`, `percentile`, `solution_count`, `needs_fractions`, `technique`, `with_cards`,
    /// `large`, `exclude` and `only`. The rules say what the letters count.
    pub fn filter(&mut self, rules: &Rules) -> Result<Filter> {
        let mut filter = Filter::new();
        if let Some(solvable) = self.get("solvable", FLAG)? {
            filter = filter.solvable(solvable);
        }
        if let Some(levels) = self.read("level", |value| values::range(value, SPAN))? {
            filter = filter.levels(levels);
        }
        if let Some(band) = self.read("percentile", values::band)? {
            filter = filter.percentile(band);
        }
        if let Some(count) = self.read("solution_count", |value| values::range(value, SPAN))? {
            filter = filter.solution_count(count);
        }
        if let Some(needs_fractions) = self.get("needs_fractions", FLAG)? {
            filter = filter.needs_fractions(needs_fractions);
        }
        for technique in self.read_each("technique", values::named)? {
            filter = filter.technique(technique);
        }
        for card in self.read_each("with_cards", |value| values::card(value, rules))? {
            filter = filter.with_card(card);
        }
        if let Some(count) = self.get("large", "a whole number from 0 to 8")? {
            filter = filter.large(count);
        }
        if let Some(hands) = self.read("exclude", |value| values::hands(value, rules))? {
            filter = filter.exclude(hands);
        }
        if let Some(hands) = self.read("only", |value| values::hands(value, rules))? {
            filter = filter.only(hands);
        }
        Ok(filter)
    }

    /// A dealer for a [shoe](Dealer::shoe). Reads the rules, `targets`, `solutions`, `seed` and the filters.
    pub fn shoe_dealer<'a>(&mut self) -> Result<Dealer<'a>> {
        let targets = self.targets()?;
        let mut dealer = match &self.database {
            Some(database) => Dealer::from_database(database),
            None if targets.is_some() => Dealer::new(&self.rules_builder()?.build_for_any_target()?),
            None => Dealer::new(&self.rules()?),
        };
        if let Some(targets) = targets {
            dealer = dealer.targets(targets);
        }
        if let Some(solutions) = self.named("solutions")? {
            dealer = dealer.solutions(solutions);
        }
        if let Some(seed) = self.get("seed", "a whole number from 0 to 2^64 - 1")? {
            dealer = dealer.seed(seed);
        }
        let filter = self.filter(dealer.rules())?;
        Ok(dealer.filter(filter))
    }

    /// A dealer for a [deal](Dealer::deal). Reads what a shoe does, and `count`, `unsolvable_share`, `sort`,
    /// `repeat` and `shuffle`.
    pub fn dealer<'a>(&mut self) -> Result<Dealer<'a>> {
        let mut dealer = self.shoe_dealer()?;
        if let Some(count) = self.get("count", COUNT)? {
            dealer = dealer.count(count);
        }
        if let Some(share) = self.get("unsolvable_share", "a number from 0 to 1")? {
            dealer = dealer.unsolvable_share(share);
        }
        if let Some(order) = self.named("sort")? {
            dealer = dealer.sort(order);
        }
        Ok(dealer.repeat(self.is_on("repeat")?).shuffle(self.is_on("shuffle")?))
    }

    /// A dealer for a [worksheet](crate::Deal::worksheet). Reads what a deal does, and `sheets` and `title`.
    pub fn worksheet_dealer<'a>(&mut self) -> Result<Dealer<'a>> {
        let mut dealer = self.dealer()?;
        if let Some(sheets) = self.get("sheets", COUNT)? {
            dealer = dealer.sheets(sheets);
        }
        if let Some(title) = self.get::<String>("title", "text")? {
            dealer = dealer.title(&title);
        }
        Ok(dealer)
    }

    /// The rules and the targets of a [`Survey`](crate::Survey). Reads the rules and `targets`.
    pub fn survey(&mut self) -> Result<(Rules, RangeInclusive<u32>)> {
        let rules = self.rules_builder()?.build_for_any_target()?;
        let usual = if self.has("target") { rules.target()..=rules.target() } else { Self::SURVEYED_TARGETS };
        Ok((rules, self.targets()?.unwrap_or(usual)))
    }

    fn rules_builder(&mut self) -> Result<RulesBuilder> {
        let mut rules = Rules::builder(self.preset()?);
        if let Some(target) = self.get("target", "a whole number from 0 up to the limit of 1,000,000")? {
            rules = rules.target(target);
        }
        if let Some(cards) = self.get("cards", "a whole number from 1 to 8")? {
            rules = rules.cards(cards);
        }
        if let Some(deck) = self.get::<String>("deck", r#"text, such as "1..99" or "1x16,2..10""#)? {
            rules = rules.deck(&deck);
        }
        if let Some(ops) = self.read("ops", values::ops)? {
            rules = rules.ops(&ops);
        }
        if let Some(whole_steps) = self.get("whole_steps", FLAG)? {
            rules = rules.whole_steps(whole_steps);
        }
        if let Some(spare_cards) = self.get("spare_cards", FLAG)? {
            rules = rules.spare_cards(spare_cards);
        }
        Ok(rules)
    }

    fn preset(&mut self) -> Result<Preset> {
        Ok(self.named("preset")?.unwrap_or_default())
    }

    /// The targets that were given or, if there is no `target` either, those of the preset.
    fn targets(&mut self) -> Result<Option<RangeInclusive<u32>>> {
        match (self.read("targets", |value| values::range(value, SPAN))?, self.has("target")) {
            (Some(_), true) => Err(conflict("targets", "target")),
            (None, false) => Ok(self.preset()?.targets()),
            (targets, _) => Ok(targets),
        }
    }

    fn has(&self, name: &str) -> bool {
        self.given.get(name).is_some_and(|value| !value.is_null())
    }

    fn read<T>(&mut self, name: &'static str, reader: impl FnOnce(&Value) -> Result<T>) -> Result<Option<T>> {
        if !self.known.contains(&name) {
            self.known.push(name);
        }
        let Some(value) = self.given.get(name).filter(|value| !value.is_null()) else { return Ok(None) };
        reader(value)
            .map(Some)
            .map_err(|error| Error::said(error.kind(), |lang| format!("{name}: {}", error.message(lang))))
    }

    /// Reads an option that takes one value or a list of them.
    fn read_each<T>(&mut self, name: &'static str, reader: impl Fn(&Value) -> Result<T>) -> Result<Vec<T>> {
        let all = self.read(name, |value| values::one_or_more(value).iter().map(reader).collect())?;
        Ok(all.unwrap_or_default())
    }
}

fn conflict(one: &str, other: &str) -> Error {
    Error::invalid(format!("{one} and {other} can't go together; give one of them"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn puzzles(options: Value) -> Result<Vec<(crate::Hand, u32)>> {
        let mut options = Options::new(options)?;
        let dealer = options.dealer()?;
        options.finish()?;
        Ok(dealer.deal()?.puzzles().collect())
    }

    #[test]
    fn options_deal_what_the_builders_do() {
        let rules = Rules::builder(Preset::MakeTen).cards(3).build().unwrap();
        let dealer = Dealer::new(&rules).targets(5..=9).filter(Filter::new().with_card(1)).seed(3).count(4);
        let expected = Vec::from_iter(dealer.deal().unwrap().puzzles());
        for targets in [json!([5, 9]), json!(5..=9)] {
            let options = json!({
                "preset": "make-ten", "cards": 3, "targets": targets, "with_cards": "A", "seed": 3, "count": 4,
                "level": null,
            });
            assert_eq!(puzzles(options).unwrap(), expected);
        }
    }

    #[test]
    fn an_error_names_its_option() {
        for (options, start) in [
            (json!({ "taget": null }), "`taget` is not an option"),
            (json!({ "sheets": 2 }), "`sheets` is not an option"),
            (json!({ "target": 24.5 }), "target: 24.5 is not"),
            (json!({ "target": { "unreadable": "nan" } }), "target: nan is not"),
            (json!({ "level": [4, 2] }), "level: [4,2] is not"),
            (json!({ "exclude": [[1, "x"]] }), "exclude: `x` is not a card"),
            (json!({ "target": 1, "targets": [1, 9] }), "targets and target can't"),
        ] {
            let error = puzzles(options).unwrap_err().to_string();
            assert!(error.starts_with(start), "{error}");
        }
    }

    #[test]
    fn a_database_takes_the_place_of_the_rules() {
        let open = || Ok(Database::classic());
        assert!(Options::with_database(json!({ "deck": null, "level": 1 }), open).is_ok());
        for options in [json!({ "deck": "1..9" }), json!({ "solutions": "one" })] {
            assert!(Options::with_database(options, open).is_err());
        }
    }
}
