mod findings;
mod pairs;
mod tables;

use std::ops::RangeInclusive;

use anyhow::Result;
use make24::{Lang, Rules, Survey, SurveyByHand};

use crate::Outcome;
use crate::args::targets;
use crate::output::{Format, Out, OutArgs, Page, hand_width};
use crate::progress::{Meter, ThreadsArg};

/// Text prints its findings before its hands, and holds up to this many hands until then: some 50 MB.
const MAX_HELD_HANDS: usize = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 survey
  make24 survey --by hand --out hands.csv
  make24 survey --by pair --out pairs.csv
  make24 survey --preset countdown --format json")]
pub struct SurveyArgs {
    /// The targets, with both ends [default: 1..100, or 100..999 for countdown]
    #[arg(long, value_name = "A..B", value_parser = targets, allow_hyphen_values = true, conflicts_with = "target")]
    targets: Option<RangeInclusive<u32>>,
    /// A row for each target, for each hand, or for each pair of a hand and a target that it makes
    #[arg(long, default_value = "target")]
    by: By,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    output: OutArgs,
    #[command(flatten)]
    rules: make24::Setup,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum By {
    Target,
    Hand,
    Pair,
}

fn totals(job: &SurveyByHand) -> make24::Result<Survey> {
    job.run(|_| Ok(()))
}

impl SurveyArgs {
    pub fn run(self) -> Result<Outcome> {
        let rules = self.rules.build_for(None)?.0;
        let meter = Meter::new("Surveying");
        let job = SurveyByHand::new(&rules, self.targets(), &meter)?;
        self.threads.start();
        let out = self.output.open([], Lang::En)?;
        match out.format {
            _ if self.by == By::Pair => pairs::print(&job, &rules, out)?,
            Format::Csv => self.print_csv(&job, out)?,
            Format::Json if self.by == By::Hand => out.json(&job)?,
            Format::Json => out.json(&totals(&job)?)?,
            _ => self.print_text(&job, &rules, out)?,
        }
        Ok(Outcome::Yes)
    }

    fn targets(&self) -> RangeInclusive<u32> {
        match (&self.targets, self.rules.target) {
            (Some(targets), _) => targets.clone(),
            (None, Some(target)) => target..=target,
            (None, None) => match self.rules.preset.unwrap_or_default().targets() {
                make24::Targets::Range(targets) => targets,
                make24::Targets::One(_) => 1..=100,
            },
        }
    }

    fn print_csv(&self, job: &SurveyByHand, out: Out) -> Result<()> {
        let columns = if self.by == By::Hand { "hand,targets,deals" } else { "target,solvable,deals_solvable" };
        let mut csv = out.rows(columns, Default::default());
        if self.by == By::Hand {
            job.run(|row| {
                anyhow::Ok(csv.write_cells([row.hand.to_string(), row.targets.to_string(), row.deals.to_string()])?)
            })?;
        } else {
            for row in totals(job)?.targets {
                csv.write_cells([row.target.into(), row.solvable, row.deals_solvable].map(|cell| cell.to_string()))?;
            }
        }
        csv.finish()
    }

    fn print_text(&self, job: &SurveyByHand, rules: &Rules, out: Out) -> Result<()> {
        let (low, high) = self.targets().into_inner();
        let title = if low == high { format!("Making {low}") } else { format!("Making each of {low} to {high}") };
        let mut page = Page::new(out, &title)?;
        page.paragraph(&rules.in_words(Lang::En))?;

        let mut held = Vec::new();
        let survey = job.run(|row| {
            if self.by == By::Hand && held.len() < MAX_HELD_HANDS {
                held.push(row);
            }
            anyhow::Ok(())
        })?;
        findings::print(&survey, rules, crate::args::one_target(&self.rules), &mut page)?;

        if self.by == By::Hand {
            let mut table = tables::HandTable::start(&survey, hand_width(rules), &mut page)?;
            if held.len() as u64 == survey.hands {
                held.iter().try_for_each(|row| table.print(row))?;
            } else {
                job.run(|row| anyhow::Ok(table.print(&row)?))?;
            }
        } else {
            tables::print_targets(&survey, &mut page)?;
        }
        page.finish()
    }
}
