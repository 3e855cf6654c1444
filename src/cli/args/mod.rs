//! The flags that several commands take.

mod filters;
mod hands;
mod rules;
mod source;

use clap::builder::{PossibleValuesParser, TypedValueParser};

pub use filters::FilterArgs;
pub use hands::{HandArgs, Question};
pub use rules::RuleArgs;
pub use source::{DbArg, SourceArgs};

use super::note;
use crate::deal::Dealer;
use crate::record::Solutions;
use crate::text::Lang;

/// Parses a library type by name, so that the library's API need not show clap.
fn one_of<T, const N: usize>(all: [T; N], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let named = move |text: String| all.into_iter().find(|&item| name(item) == text).ok_or("no such value");
    PossibleValuesParser::new(all.map(name)).try_map(named)
}

#[derive(clap::Args)]
pub struct LangArg {
    /// The language of the text for players
    #[arg(long, default_value = "en", value_parser = one_of([Lang::En, Lang::Zh], Lang::name))]
    pub lang: Lang,
}

#[derive(clap::Args)]
pub struct SolutionsArg {
    /// Every distinct solution, rated, or just one [default: all up to 5 cards, one above]
    #[arg(long, value_parser = one_of([Solutions::All, Solutions::One], Solutions::name))]
    solutions: Option<Solutions>,
}

impl SolutionsArg {
    pub fn for_cards(&self, cards: usize) -> Solutions {
        self.solutions.unwrap_or(Solutions::default_for(cards))
    }
}

#[derive(clap::Args)]
pub struct SeedArg {
    /// The same seed gives the same hands on every machine [default: chosen, and reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SeedArg {
    pub fn dealer(&self) -> Dealer {
        self.seed.map_or_else(Dealer::unseeded, Dealer::new)
    }

    /// Says which seed the dealer chose, if none was given.
    pub fn report(&self, dealer: &Dealer) {
        if self.seed.is_none() {
            note(&format!("To get these hands again, add --seed {}", dealer.seed()));
        }
    }
}
