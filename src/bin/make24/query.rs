use anyhow::{Error, bail};
use itertools::Itertools;
use make24::Hand;

use super::Outcome;
use super::args::{DbArg, HandArgs, Question};
use super::output::{DetailArgs, Layout, OutArgs};
use crate::remedy::shell_word;
use crate::text::say;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 query 3 3 8 8
  make24 query A 5 5 5 --steps
  make24 query 3 3 6 10 --hint 1 --lang zh
  make24 query --file hands.csv --db data --format json")]
#[command(mut_args(|flag| if flag.get_help_heading() == Some("Rules") { flag.hide(true) } else { flag }))]
#[command(mut_arg("db", |db| db.conflicts_with("Setup")))]
pub struct Query {
    #[command(flatten)]
    hands: HandArgs,
    #[command(flatten)]
    db: DbArg,
    #[command(flatten)]
    detail: DetailArgs,
    #[command(flatten)]
    output: OutArgs,
    // Taken only to say which command has them.
    #[command(flatten)]
    rules: Option<make24::Setup>,
}

impl Query {
    pub fn run(self) -> anyhow::Result<Outcome> {
        if self.rules.is_some() {
            let words = std::env::args_os().skip(2).map(|word| shell_word(word.as_ref())).join(" ");
            bail!(say!(
                self.detail.lang.lang,
                "query reads a database, which has its own rules. For others, run: make24 solve {words}",
                "query 只查数据库，不能改规则。要按这些规则算，请运行：make24 solve {words}"
            ));
        }
        drop(self.output.open(self.db.inputs(), self.detail.lang.lang)?);
        let database = self.db.open()?;
        if self.detail.extras.hint.is_some() {
            // A table with no ratings is refused once, and not for each row.
            database.at(0)?.hint(1, self.detail.lang.lang)?;
        }
        let (target, columns, lang) = (database.rules().target(), &self.detail.columns(), self.detail.lang.lang);
        let question = Question { rules: database.rules(), target: Some(target), answer: None, columns, lang };
        self.hands.answer(question, &self.output, |hand: &Hand, rules, _| {
            if rules.target() != target {
                let (asked, flags) = (rules.target(), crate::remedy::flags(rules));
                return Err(Error::msg(format!(
                    "this row's target is {asked}, and the database's is {target}. To answer it, run: make24 solve {hand}{flags}"
                )));
            }
            let record = database.get(hand)?;
            let is_solvable = record.is_solvable();
            Ok((self.detail.view(record, Layout::Full)?, is_solvable))
        })
    }
}
