use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use itertools::Itertools;
use make24::{Hand, Position, Rules, Solutions, solve};
use rayon::prelude::*;

use super::Outcome;
use super::args::{HandArgs, Question, SolutionsArg, targets};
use super::output::{DetailArgs, Format, Layout, OutArgs, Shown, ignore_closed_pipe};
use crate::remedy::flags;
use crate::text::say;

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
    output: OutArgs,
    #[command(flatten)]
    rules: make24::Setup,
}

impl Solve {
    pub fn run(self) -> Result<Outcome> {
        let (rules, lang) = (self.rules.build_for(None)?.0, self.detail.lang.lang);
        self.refuse_position(&rules)?;
        if let Some(targets) = self.targets.clone() {
            return self.try_each(targets, &rules);
        }
        let (format, columns) = (self.output.format()?, &self.detail.columns());
        let question =
            Question { rules: &rules, target: crate::args::one_target(&self.rules), answer: None, columns, lang };
        self.hands.answer(question, &self.output, |hand: &Hand, rules, _| {
            let mut view = self.solve(hand, rules, Layout::Full)?;
            let is_solvable = view.view.record.is_solvable();
            // CSV has no column for it.
            if format != Some(Format::Csv) {
                view.view = view.view.with_nearest(rules);
            }
            Ok((view, is_solvable))
        })
    }

    /// Numbers that are negative or fractions are no hand, but `moves` takes them.
    fn refuse_position(&self, rules: &Rules) -> Result<()> {
        let Ok(position) = self.hands.typed::<Position>(rules) else { return Ok(()) };
        let no_card = position.numbers().iter().find(|number| !number.is_integer() || *number.numer() < 0);
        if let Some(number) = no_card
            && self.hands.typed::<Hand>(rules).is_err()
        {
            let flags = flags(rules);
            bail!(say!(
                self.detail.lang.lang,
                "`{number}` is not a card. For negative numbers and fractions, run: make24 moves {position}{flags}",
                "“{number}”不是一张牌。有负数或分数时，请运行：make24 moves {position}{flags}"
            ));
        }
        Ok(())
    }

    /// It is a yes if the hand makes any of them.
    fn try_each(&self, targets: RangeInclusive<u32>, rules: &Rules) -> Result<Outcome> {
        let (hand, highest) = (self.hands.typed(rules)?, rules.with_target(*targets.end())?.target());
        let (layout, mut sink) = (
            Layout::Target(highest.to_string().len()),
            self.output.open([], self.detail.lang.lang)?.rows(&self.detail.columns(), rules.variant()),
        );
        let mut makes_any = false;
        self.hands.threads.start();
        for batch in &targets.chunks(BATCH_TARGETS * rayon::current_num_threads()) {
            let solve = |target| self.solve(&hand, &rules.with_target(target)?, layout);
            let rows = batch.collect_vec().into_par_iter().map(solve).collect::<Result<Vec<_>>>()?;
            makes_any |= rows.iter().any(|row| row.view.record.is_solvable());
            let written = rows.iter().try_for_each(|row| sink.write(row)).and_then(|()| sink.flush());
            // With no reader left, the search goes on only until the exit code is known.
            if makes_any { written? } else { ignore_closed_pipe(written)? }
        }
        ignore_closed_pipe(sink.finish())?;
        Ok(makes_any.into())
    }

    fn solve(&self, hand: &Hand, rules: &Rules, layout: Layout) -> Result<Shown> {
        let needs_ratings = self.detail.extras.hint.is_some();
        let solutions = Solutions::choose(self.solutions.solutions, needs_ratings, rules, hand.cards().len())?;
        Ok(self.detail.view(solve(hand, rules, solutions)?, layout)?)
    }
}
