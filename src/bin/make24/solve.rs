use std::ops::RangeInclusive;

use anyhow::Result;
use itertools::Itertools;
use make24::{Hand, Rules, Solutions, solve};
use rayon::prelude::*;

use super::Outcome;
use super::args::{HandArgs, Question, RuleArgs, SolutionsArg, targets};
use super::output::{DetailArgs, Format, FormatArg, Layout, Shown};

/// The targets that are solved between one write and the next, for each thread.
const BATCH_TARGETS: usize = 16;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 solve 1 3 8 14
  make24 solve 1 1 1 11 13 --steps
  make24 solve 25 50 75 100 3 6 --preset countdown --target 952
  make24 solve 1 2 3 4 --targets 1..40
  make24 solve --file puzzles.jsonl --format json")]
pub struct Solve {
    #[command(flatten)]
    hands: HandArgs,
    /// A row for each of these targets: what the hand can make, and how
    #[arg(long, value_name = "A..B", value_parser = targets, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["target", "file"])]
    targets: Option<RangeInclusive<u32>>,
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
    pub fn run(self) -> Result<Outcome> {
        let (rules, format) = (self.rules.rules_for_any_target()?, self.format.format);
        if let Some(targets) = self.targets.clone() {
            return self.try_each(targets, &rules);
        }
        let question =
            Question { rules: &rules, target: self.rules.target(), answer: None, lang: self.detail.lang.lang };
        self.hands.answer(question, &mut self.detail.sink(format), |hand: Hand, rules, _| {
            let mut view = self.solve(&hand, rules, Layout::Full)?;
            let is_solvable = view.view.record().is_solvable();
            // CSV has no column for it.
            if format != Format::Csv {
                view.view = view.view.with_nearest(rules);
            }
            Ok((view, is_solvable))
        })
    }

    /// It is a yes if the hand makes any of them.
    fn try_each(&self, targets: RangeInclusive<u32>, rules: &Rules) -> Result<Outcome> {
        let (hand, highest) = (self.hands.typed(rules)?, rules.with_target(*targets.end())?.target());
        let (layout, mut sink) = (Layout::Target(highest.to_string().len()), self.detail.sink(self.format.format));
        let mut makes_any = false;
        self.hands.threads.start();
        for batch in &targets.chunks(BATCH_TARGETS * rayon::current_num_threads()) {
            let solve = |target| self.solve(&hand, &rules.with_target(target)?, layout);
            for row in batch.collect_vec().into_par_iter().map(solve).collect::<Result<Vec<_>>>()? {
                makes_any |= row.view.record().is_solvable();
                sink.write(&row)?;
            }
            sink.finish()?;
        }
        Ok(makes_any.into())
    }

    fn solve(&self, hand: &Hand, rules: &Rules, layout: Layout) -> Result<Shown> {
        Ok(self.detail.view(
            solve(hand, rules, Solutions::choose(self.solutions.solutions, false, rules, hand.cards().len())?)?,
            layout,
        )?)
    }
}
