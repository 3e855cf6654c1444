use anyhow::{Result, bail};
use itertools::Itertools;
use make24::Game;

use super::Outcome;
use super::args::{DbArg, HandArgs};
use super::output::{DetailArgs, OutArgs};
use super::solve::answer_hands;
use crate::remedy::shell_word;
use crate::text::say;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 query 3 3 8 8
  make24 query A 5 5 5 --steps
  make24 query 1 1 7 joker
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
    pub fn run(self) -> Result<Outcome> {
        if self.rules.is_some() {
            let words = std::env::args_os().skip(2).map(|word| shell_word(word.as_ref())).join(" ");
            bail!(say!(
                self.detail.lang.lang,
                "query reads a database, which has its own rules. For others, run: make24 solve {words}",
                "query 只查数据库，不能改规则。要按这些规则算，请运行：make24 solve {words}"
            ));
        }
        let lang = self.detail.lang.lang;
        let out = self.output.open(self.db.inputs().chain(self.hands.file.clone()), lang)?;
        let database = self.db.open()?;
        if self.detail.extras.hint.is_some() {
            // A table with no ratings is refused once, and not for each row.
            database.get(&database.rules().example_hand())?.hint(1, lang)?;
        }
        let (game, out) = (Game::of(database.rules()), out.rows(&self.detail.columns(), database.rules().variant()));
        answer_hands(&self.hands, &game, &self.detail, out, |hand, rules, layout| {
            Ok(self.detail.view(database.get_under(hand, rules)?, layout)?)
        })
    }
}
