//! The long table that ends a survey's text: a row for each target, or for each hand.

use std::io;

use itertools::Itertools;
use make24::{Survey, SurveyedHand, SurveyedTarget};

use crate::output::{Bar, Page, percent};
use crate::text::grouped;

/// More targets than this are charted in groups.
const MAX_BARS: usize = 100;
/// Groups are of a round number of targets, and about this many are shown.
const GROUPS: usize = 50;
const HAND_COLUMNS: &[&str] = &["targets", "first missed"];

pub fn print_targets(survey: &Survey, page: &mut Page) -> io::Result<()> {
    let count = survey.targets.len();
    page.heading("Hands that make each target")?;
    if count > MAX_BARS {
        let groups = survey.targets.chunks(count.div_ceil(GROUPS).next_multiple_of(10));
        page.paragraph("The bars show hands, not real deals. Each is the average of its targets.")?;
        return page.chart(&["of hands", "of deals"], &groups.map(|group| average(group, survey)).collect_vec());
    }
    let mut bars = Vec::new();
    for &target in &survey.targets {
        let mut bar = average(&[target], survey);
        bar.figures.push(grouped(target.solvable));
        bars.push(bar);
    }
    page.paragraph("The bars show hands, not real deals.")?;
    // A column is as wide as its heading, and this one may hold millions.
    page.chart(&["of hands", "of deals", "     hands"], &bars)
}

/// The average share of the hands and of the deals that make these targets.
fn average(targets: &[SurveyedTarget], survey: &Survey) -> Bar {
    let (first, last, count) = (targets[0].target, targets[targets.len() - 1].target, targets.len() as u64);
    let hands: u64 = targets.iter().map(|target| target.solvable).sum();
    let deals: u64 = targets.iter().map(|target| target.deals_solvable).sum();
    Bar {
        label: if first == last { first.to_string() } else { format!("{first}..{last}") },
        length: hands as f64 / (survey.hands * count) as f64,
        figures: vec![percent(hands, survey.hands * count), percent(deals, survey.deals * count)],
    }
}

/// Prints hands as they come, since there may be millions.
pub struct HandTable<'a> {
    page: &'a mut Page,
    hand_width: usize,
    targets: usize,
}

impl<'a> HandTable<'a> {
    pub fn start(survey: &Survey, hand_width: usize, page: &'a mut Page) -> io::Result<Self> {
        page.heading("Targets that each hand makes")?;
        page.columns(HAND_COLUMNS, hand_width)?;
        Ok(Self { page, hand_width, targets: survey.targets.len() })
    }

    pub fn print(&mut self, row: &SurveyedHand) -> io::Result<()> {
        let length = row.targets as f64 / self.targets as f64;
        let bar = Bar { label: row.hand.to_string(), length, figures: vec![grouped(row.targets), first_missed(row)] };
        self.page.bar(&bar, HAND_COLUMNS, self.hand_width)
    }
}

pub fn first_missed(row: &SurveyedHand) -> String {
    row.first_missed.map_or("none".to_owned(), |target| target.to_string())
}
