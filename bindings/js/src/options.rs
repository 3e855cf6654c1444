//! The options object of a call, read as the library's types.

use std::ops::RangeInclusive;
use std::str::FromStr;

use make24::{
    Database, Dealer, Filter, Generator, Hand, Lang, Preset, Record, RecordView, Rules, RulesBuilder, Solutions,
};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::values::{Failure, OneOrMore, Result, Span, Word, read_cards};

/// A million records fill about half a gigabyte of JavaScript's heap.
const MAX_DEALT: u64 = 1_000_000;
const COUNT: &str = "a whole number, 0 or more";
const SPAN: &str = "a whole number, or two such as [1, 2]";

/// A function takes the options that it knows, and [`finish`](Self::finish) refuses the rest.
pub struct Options {
    given: Map<String, Value>,
    known: Vec<&'static str>,
    pub lang: Lang,
}

impl Options {
    pub fn new(json: &str) -> Result<Self> {
        let given = serde_json::from_str(json).map_err(|_| "the options must be an object, such as { target: 36 }")?;
        let mut options = Self { given, known: Vec::new(), lang: Lang::default() };
        options.lang = options.name("lang")?.unwrap_or_default();
        Ok(options)
    }

    /// Call it before any long work, so that a misspelt option is refused at once.
    pub fn finish(&self) -> Result<()> {
        let Some(name) = self.given.keys().next() else { return Ok(()) };
        Err(Failure::Call(format!("`{name:.40}` is not an option here; choose from {}", self.known.join(", "))))
    }

    /// An option that is null counts as left out.
    pub fn take<T: DeserializeOwned>(&mut self, name: &'static str, what: &str) -> Result<Option<T>> {
        self.known.push(name);
        let value = self.given.remove(name).unwrap_or_default();
        serde::Deserialize::deserialize(&value)
            .map_err(|_| Failure::Call(format!("`{name}` can't be {:.40}; give {what}", value.to_string())))
    }

    pub fn flag(&mut self, name: &'static str) -> Result<Option<bool>> {
        self.take(name, "true or false")
    }

    pub fn is_on(&mut self, name: &'static str) -> Result<bool> {
        Ok(self.flag(name)? == Some(true))
    }

    /// One of the library's named values.
    pub fn name<T: FromStr<Err = make24::Error>>(&mut self, name: &'static str) -> Result<Option<T>> {
        Ok(self.take::<String>(name, "a name")?.map(|text| text.parse()).transpose()?)
    }

    fn span<T: DeserializeOwned + Copy>(&mut self, name: &'static str) -> Result<Option<RangeInclusive<T>>> {
        Ok(self.take::<Span<T>>(name, SPAN)?.map(Span::range))
    }

    fn builder(&mut self) -> Result<RulesBuilder> {
        let mut rules = Rules::builder(self.name::<Preset>("preset")?.unwrap_or_default());
        rules =
            self.take("target", "a whole number from 0 to 1,000,000")?.into_iter().fold(rules, RulesBuilder::target);
        rules = self.take("cards", "a whole number from 1 to 8")?.into_iter().fold(rules, RulesBuilder::cards);
        let deck: Option<String> = self.take("deck", r#"text such as "1..10""#)?;
        rules = deck.as_deref().into_iter().fold(rules, RulesBuilder::deck);
        rules = self.flag("whole_steps")?.into_iter().fold(rules, RulesBuilder::whole_steps);
        Ok(self.flag("spare_cards")?.into_iter().fold(rules, RulesBuilder::spare_cards))
    }

    pub fn rules(&mut self) -> Result<Rules> {
        Ok(self.builder()?.build()?)
    }

    pub fn solutions(&mut self, cards: usize) -> Result<Solutions> {
        Ok(self.name("solutions")?.unwrap_or(Solutions::default_for(cards)))
    }

    /// Adds to a record what `steps` and `hint` ask for.
    pub fn view(&mut self) -> Result<impl Fn(Record) -> make24::Result<RecordView> + use<>> {
        let (has_steps, hint, lang) = (self.is_on("steps")?, self.take("hint", "1, 2 or 3")?, self.lang);
        Ok(move |record| {
            let view = RecordView::new(record).with_steps(has_steps);
            hint.into_iter().try_fold(view, |view, level| view.with_hint(level, lang))
        })
    }

    pub fn filter(&mut self, rules: &Rules) -> Result<Filter> {
        let mut filter = self.flag("solvable")?.into_iter().fold(Filter::new(), Filter::solvable);
        filter = self.span("level")?.into_iter().fold(filter, Filter::levels);
        filter = self.span("solution_count")?.into_iter().fold(filter, Filter::solution_count);
        filter = self.flag("needs_fractions")?.into_iter().fold(filter, Filter::needs_fractions);
        let techniques = self.take::<OneOrMore<String>>("technique", r#"a name such as "3x8", or a list of them"#)?;
        for name in techniques.into_iter().flat_map(OneOrMore::all) {
            filter = filter.technique(name.parse()?);
        }
        for card in self.take::<OneOrMore<Word>>("with_cards", "a list of cards")?.into_iter().flat_map(OneOrMore::all)
        {
            filter = filter.with_card(card.card(rules)?);
        }
        for item in self.take::<Vec<Value>>("exclude", "a list of hands or of records")?.unwrap_or_default() {
            let hand = item.get("hand").cloned().unwrap_or(item);
            filter = filter.exclude([Hand::new(&read_cards(hand, rules)?)?]);
        }
        Ok(filter)
    }

    /// The table of the rules, solved now unless it is the classic one. No option can be taken after it.
    pub fn database(&mut self, rules: &Rules) -> Result<Database> {
        let solutions = self.solutions(rules.cards())?;
        self.finish()?;
        Ok(Generator::new(rules).solutions(solutions).in_memory()?)
    }

    /// A dealer for a shoe. WebAssembly has no chance of its own, so `chance` stands in for a seed that is left out.
    pub fn dealer(&mut self, rules: &Rules, chance: u32) -> Result<Dealer<'static>> {
        let seed = match self.take::<Word>("seed", COUNT)? {
            Some(seed) => seed.text()?.parse().map_err(|_| "`seed` must be a whole number from 0 to 2^64 - 1")?,
            None => chance.into(),
        };
        Ok(Dealer::new(rules).seed(seed).solutions(self.solutions(rules.cards())?).filter(self.filter(rules)?))
    }

    /// A dealer of so many sheets, each of `count` puzzles. No option can be taken after it.
    pub fn sheet_dealer(&mut self, count: &str, sheets: u32, chance: u32) -> Result<Dealer<'static>> {
        let count: Option<u32> =
            serde_json::from_str(count).map_err(|_| "the count must be a whole number, 1 or more")?;
        if u64::from(count.unwrap_or(1)) * u64::from(sheets) > MAX_DEALT {
            return Err("that is past the limit of 1,000,000 puzzles in a deal; ask for fewer".into());
        }
        let targets: Option<RangeInclusive<u32>> = self.span("targets")?;
        if targets.is_some() && self.given.get("target").is_some_and(|target| !target.is_null()) {
            return Err("`targets` takes the place of `target`; give one of them".into());
        }
        let rules = if targets.is_some() { self.builder()?.build_for_any_target()? } else { self.rules()? };
        let mut dealer = self.dealer(&rules, chance)?.sheets(sheets as usize);
        dealer = count.into_iter().fold(dealer, |dealer, count| dealer.count(count as usize));
        dealer = targets.into_iter().fold(dealer, Dealer::targets);
        dealer = self.name("sort")?.into_iter().fold(dealer, Dealer::sort);
        dealer =
            self.take("unsolvable_share", "a number from 0 to 1")?.into_iter().fold(dealer, Dealer::unsolvable_share);
        self.finish()?;
        Ok(dealer)
    }
}
