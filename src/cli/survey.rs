use std::cmp::Reverse;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use anyhow::Result;
use itertools::Itertools;

use super::Outcome;
use super::args::RuleArgs;
use super::output::{Bar, Csv, Format, FormatArg, Page, percent};
use super::progress::{Progress, ThreadsArg};
use crate::deck::parse_range;
use crate::rules::{Preset, Rules};
use crate::survey::{HandRow, Plan, Survey, TargetRow};
use crate::text::{counted, grouped};

/// More targets than this are charted in groups.
const MAX_BARS: usize = 100;
/// How many of the best and of the worst targets are named.
const NAMED: usize = 5;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 survey
  make24 survey --by hand --format csv
  make24 survey --preset countdown --format json")]
pub struct SurveyArgs {
    /// The targets, with both ends [default: 1..100, or 100..999 for countdown]
    #[arg(long, value_name = "A..B", value_parser = targets, allow_hyphen_values = true, conflicts_with = "target")]
    targets: Option<RangeInclusive<u32>>,
    /// What each row counts
    #[arg(long, default_value = "target")]
    by: By,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum By {
    Target,
    Hand,
}

fn targets(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    parse_range(text).ok_or("write a rising range within 0 to 1000000, such as 1..100")
}

impl SurveyArgs {
    pub fn run(self) -> Result<Outcome> {
        let rules = self.rules.rules_for_any_target()?;
        let usual = if self.rules.preset() == Preset::Countdown { 100..=999 } else { 1..=100 };
        let targets = self.targets.clone().or(self.rules.target.map(|target| target..=target)).unwrap_or(usual);
        let plan = Plan::new(&rules, targets.clone())?;
        self.threads.start()?;
        match self.format.format {
            Format::Text => self.print_text(&plan, &rules, targets)?,
            Format::Csv => self.print_csv(&plan)?,
            Format::Json => self.print_json(&plan)?,
        }
        Ok(Outcome::Yes)
    }

    /// Runs the survey, printing each hand if that is asked for.
    fn survey(&self, plan: &Plan, mut print: impl FnMut(HandRow) -> io::Result<()> + Send) -> Result<Survey> {
        plan.run(&Progress::new("Surveying"), |row| if self.by == By::Hand { Ok(print(row)?) } else { Ok(()) })
    }

    fn print_csv(&self, plan: &Plan) -> Result<()> {
        let mut csv =
            Csv::new(if self.by == By::Hand { "hand,targets,deals" } else { "target,solvable,deals_solvable" });
        let survey =
            self.survey(plan, |row| csv.row([row.hand.to_string(), row.targets.to_string(), row.deals.to_string()]))?;
        for row in survey.targets.iter().filter(|_| self.by == By::Target) {
            csv.row([row.target.into(), row.solvable, row.deals_solvable].map(|cell| cell.to_string()))?;
        }
        Ok(csv.finish()?)
    }

    /// Hands come first in the object, so that millions of them can stream.
    fn print_json(&self, plan: &Plan) -> Result<()> {
        let (mut out, mut before) = (BufWriter::new(io::stdout()), r#"{"by_hand":["#);
        let survey = self.survey(plan, |HandRow { hand, targets, deals }| {
            let (before, cards) = (std::mem::replace(&mut before, ","), hand.cards().iter().format(","));
            write!(out, r#"{before}{{"hand":[{cards}],"targets":{targets},"deals":{deals}}}"#)
        })?;
        let totals = serde_json::to_string(&survey)?;
        writeln!(out, "{}", if self.by == By::Hand { totals.replacen('{', "],", 1) } else { totals })?;
        Ok(out.flush()?)
    }

    fn print_text(&self, plan: &Plan, rules: &Rules, targets: RangeInclusive<u32>) -> Result<()> {
        let mut page = Page::new(&format!("{}, targets {} to {}", rules.dealing(), targets.start(), targets.end()))?;
        page.heading(if self.by == By::Hand { "Targets that each hand makes" } else { "Hands that make each target" })?;
        let (count, width) = (targets.count() as u64, rules.hand_width());
        let survey = self.survey(plan, |row| {
            let length = row.targets as f64 / count as f64;
            page.bar(&Bar { label: row.hand.to_string(), length, figure: grouped(row.targets) }, width)
        })?;
        if self.by == By::Target {
            page.chart(&target_bars(&survey))?;
        }

        page.heading("In all")?;
        let (hands, pairs) = (counted(survey.hands, "hand"), survey.hands * count);
        let (solvable, share) = (grouped(survey.solvable_pairs), percent(survey.solvable_pairs, pairs));
        let (targets, pairs, perfect) = (counted(count, "target"), grouped(pairs), grouped(survey.perfect_hands));
        page.paragraph(&format!("{hands} and {targets}: {solvable} of {pairs} pairs are solvable ({share})."))?;
        page.paragraph(&format!("Hands that make every target: {perfect}."))?;
        let ranking = survey.targets.iter().sorted_by_key(|row| Reverse(row.solvable)).collect_vec();
        let name = |row: &&TargetRow| format!("{} ({})", row.target, grouped(row.solvable));
        if ranking.len() > NAMED {
            page.paragraph(&format!("Most hands: {}.", ranking.iter().take(NAMED).map(name).join(", ")))?;
            page.paragraph(&format!("Fewest hands: {}.", ranking.iter().rev().take(NAMED).map(name).join(", ")))?;
            if let Some(own) = ranking.iter().find(|row| Some(row.target) == self.rules.target()) {
                page.heading(&format!("Why {}?", own.target))?;
                page.paragraph(&standing(own, &survey))?;
            }
        }
        Ok(page.finish()?)
    }
}

fn target_bars(survey: &Survey) -> Vec<Bar> {
    let count = survey.targets.len();
    let group = if count > MAX_BARS { count.div_ceil(MAX_BARS / 2).next_multiple_of(10) } else { 1 };
    let bar = |rows: &[TargetRow]| {
        let (solvable, pairs) = (rows.iter().map(|row| row.solvable).sum(), survey.hands * rows.len() as u64);
        let (length, share) = (solvable as f64 / pairs as f64, percent(solvable, pairs));
        match rows {
            [first, .., last] => Bar {
                label: format!("{}..{}", first.target, last.target),
                length,
                figure: format!("{share:>6} on average"),
            },
            _ => {
                Bar { label: rows[0].target.to_string(), length, figure: format!("{share:>6}  {}", grouped(solvable)) }
            }
        }
    };
    survey.targets.chunks(group).map(bar).collect()
}

/// How the game's own target compares with the others.
fn standing(own: &TargetRow, survey: &Survey) -> String {
    let (target, better) = (own.target, survey.targets.iter().filter(|row| row.solvable > own.solvable).collect_vec());
    let (hands, deals) = (percent(own.solvable, survey.hands), percent(own.deals_solvable, survey.deals));
    let rivals = match better.last() {
        None => "No target beats it.".to_owned(),
        Some(largest) => {
            let (count, largest) = (counted(better.len(), "target"), largest.target);
            let verdict = if largest < target {
                format!(": no target above {target} here is made by more hands")
            } else {
                String::new()
            };
            format!("It is beaten by {count}, of which the largest is {largest}{verdict}.")
        }
    };
    let divisors = counted((1..=target).filter(|&factor| target.is_multiple_of(factor)).count(), "divisor");
    format!(
        "{target} is made by {hands} of hands and {deals} of real deals. {rivals} It has {divisors}, and each pair of them is a way to finish."
    )
}
