use super::Outcome;
use super::args::{DbArg, HandArgs, Question};
use super::output::{DetailArgs, FormatArg};
use anyhow::Error;
use make24::Hand;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 query 3 3 8 8
  make24 query A 5 5 5 --steps
  make24 query 3 3 6 10 --hint 1 --lang zh
  make24 query --file hands.csv --db data --format json")]
pub struct Query {
    #[command(flatten)]
    hands: HandArgs,
    #[command(flatten)]
    db: DbArg,
    #[command(flatten)]
    detail: DetailArgs,
    #[command(flatten)]
    format: FormatArg,
}

impl Query {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let database = self.db.open()?;
        if self.detail.hint.is_some() {
            // A table with no ratings is refused once, and not for each row.
            database.at(0)?.hint(1, self.detail.lang.lang)?;
        }
        let target = database.rules().target();
        let question =
            Question { rules: database.rules(), target: Some(target), answer: None, lang: self.detail.lang.lang };
        self.hands.answer(question, &mut self.detail.sink(self.format.format), |hand: Hand, rules, _| {
            if rules.target() != target {
                let (asked, flags) = (rules.target(), crate::remedy::flags(rules));
                return Err(Error::msg(format!(
                    "this row's target is {asked}, and the database's is {target}. To answer it, run: make24 solve {hand}{flags}"
                )));
            }
            let record = database.get(&hand)?;
            let is_solvable = record.is_solvable();
            Ok((self.detail.view(record)?, is_solvable))
        })
    }
}
