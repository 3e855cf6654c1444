use make24::{Hand, nearest, solve};

use super::Outcome;
use super::args::{HandArgs, Question, RuleArgs, SolutionsArg};
use super::output::{DetailArgs, Format, FormatArg};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 solve 1 3 8 14
  make24 solve 1 1 1 11 13 --steps
  make24 solve 25 50 75 100 3 6 --preset countdown --target 952
  make24 solve --file puzzles.jsonl --format json")]
pub struct Solve {
    #[command(flatten)]
    hands: HandArgs,
    #[command(flatten)]
    solutions: SolutionsArg,
    #[command(flatten)]
    detail: DetailArgs,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let (rules, format) = (self.rules.rules_for_any_target()?, self.format.format);
        let question =
            Question { rules: &rules, target: self.rules.target(), answer: None, lang: self.detail.lang.lang };
        self.hands.answer(question, &mut self.detail.sink(format), |hand: Hand, rules, _| {
            let record = solve(&hand, rules, self.solutions.for_cards(hand.cards().len()))?;
            let is_solvable = record.is_solvable();
            let mut view = self.detail.view(record)?;
            // CSV has no column for it.
            if !is_solvable && format != Format::Csv {
                view.view = view.view.with_nearest(nearest(&hand, rules));
            }
            Ok((view, is_solvable))
        })
    }
}
