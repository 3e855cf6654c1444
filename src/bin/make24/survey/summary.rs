//! What a finished survey shows, as charts and in words.

use std::io;

use itertools::Itertools;
use make24::{Measure, Survey, SurveyedHand, SurveyedTarget};

use crate::output::{Bar, Page, named, percent, ties};
use crate::text::{counted, grouped};

/// More targets than this are charted in groups.
const MAX_BARS: usize = 100;
/// How many of the best and of the worst targets are named.
const NAMED: usize = 5;
const MEASURES: [(Measure, &str); 2] = [(Measure::Hands, "hands"), (Measure::Deals, "real deals")];

fn whole(survey: &Survey, measure: Measure) -> u64 {
    if measure == Measure::Hands { survey.hands } else { survey.deals }
}

fn share(survey: &Survey, targets: &[SurveyedTarget], measure: Measure) -> (String, f64) {
    let (part, whole) =
        (targets.iter().map(|row| row.count(measure)).sum(), whole(survey, measure) * targets.len() as u64);
    (percent(part, whole), part as f64 / whole as f64)
}

pub fn chart_targets(survey: &Survey, page: &mut Page) -> io::Result<()> {
    let count = survey.targets.len();
    let group = if count > MAX_BARS { count.div_ceil(MAX_BARS / 2).next_multiple_of(10) } else { 1 };
    let bar = |rows: &[SurveyedTarget]| {
        let label = [rows[0], rows[rows.len() - 1]].iter().map(|row| row.target).dedup().join("..");
        let ((hands, length), (deals, _)) = (share(survey, rows, Measure::Hands), share(survey, rows, Measure::Deals));
        let solvable = (group == 1).then(|| grouped(rows[0].solvable));
        Bar { label, length, figures: [hands, deals].into_iter().chain(solvable).collect() }
    };
    page.heading("Hands that make each target")?;
    let (columns, average) = match group {
        1 => (&["of hands", "of deals", "     hands"][..], ""),
        _ => (&["of hands", "of deals"][..], " Each is the average of its targets."),
    };
    page.paragraph(&format!("The bars show hands, not real deals.{average}"))?;
    page.chart(columns, &survey.targets.chunks(group).map(bar).collect_vec())
}

/// The totals, the best hands and targets, and how the game's own target stands if it was surveyed.
pub fn write(survey: &Survey, own_target: Option<u32>, page: &mut Page) -> io::Result<()> {
    let count = survey.targets.len() as u64;
    page.heading("In all")?;
    let (hands, pairs) = (counted(survey.hands, "hand"), survey.hands * count);
    let (solvable, share) = (grouped(survey.solvable_pairs), percent(survey.solvable_pairs, pairs));
    let (targets, pairs, perfect) = (counted(count, "target"), grouped(pairs), grouped(survey.perfect_hands));
    page.paragraph(&format!("{hands} and {targets}: {solvable} of {pairs} pairs are solvable ({share})."))?;
    page.paragraph(&format!("Hands that make every target: {perfect}."))?;
    if count == 1 {
        return Ok(());
    }
    if survey.targets.len() > NAMED {
        best_and_worst(survey, page)?;
    }
    furthest(survey, page)?;
    if let Some(own) = survey.targets.iter().find(|row| Some(row.target) == own_target) {
        page.heading(&format!("Why {}?", own.target))?;
        standing(*own, survey).iter().try_for_each(|sentence| page.paragraph(sentence))?;
    }
    Ok(())
}

fn best_and_worst(survey: &Survey, page: &mut Page) -> io::Result<()> {
    page.heading("Best and worst targets")?;
    for (measure, name) in MEASURES {
        let best = survey.ranked(measure);
        let worst = best.iter().rev().copied().collect();
        for (end, rows) in [("Best", best), ("Worst", worst)] {
            let (shown, rest) = rows.split_at(NAMED);
            let tied = rest.iter().take_while(|row| row.count(measure) == shown[NAMED - 1].count(measure)).count();
            let tied = (tied > 0).then(|| format!("and {} more that tie", grouped(tied)));
            page.paragraph(&format!(
                "{end}, by how many of the {} {name} make them:",
                grouped(whole(survey, measure))
            ))?;
            let shown = shown.iter().map(|row| format!("{} ({})", row.target, grouped(row.count(measure))));
            page.list(shown.chain(tied))?;
        }
    }
    Ok(())
}

fn furthest(survey: &Survey, page: &mut Page) -> io::Result<()> {
    let (low, count) = (survey.targets[0].target, survey.targets.len() as u32);
    let run = |row: &SurveyedHand| row.first_missed.map_or(count, |missed| missed - low);
    let bar = |row: &SurveyedHand| {
        let reached = low + run(row) - 1;
        let missed = row.first_missed.map_or("none".to_owned(), |missed| missed.to_string());
        let length = f64::from(run(row)) / f64::from(count);
        Bar { label: row.hand.to_string(), length, figures: vec![format!("reaches {reached}, misses {missed}")] }
    };
    let bars = survey.furthest.top().iter().filter(|row| run(row) > 0).map(bar).collect_vec();
    page.heading(&format!("Hands that count furthest from {low}"))?;
    if bars.is_empty() {
        return page.paragraph(&format!("No hand makes {low}."));
    }
    let ties = if bars.len() == survey.furthest.top().len() { ties(&survey.furthest) } else { String::new() };
    let wider = if survey.perfect_hands > 1 { " Wider --targets would tell apart those that miss none." } else { "" };
    page.paragraph(&format!("By the first target that each misses.{ties}{wider}"))?;
    page.chart(&[], &bars)
}

/// How the game's own target compares with the others, by each measure.
fn standing(own: SurveyedTarget, survey: &Survey) -> Vec<String> {
    let target = own.target;
    let by = |(measure, name): (Measure, &str)| {
        let better = survey.targets.iter().filter(|row| row.count(measure) > own.count(measure)).collect_vec();
        let higher = better.iter().map(|row| row.target).filter(|&other| other > target).collect_vec();
        let rivals = match (counted(better.len(), "target"), named(&higher)) {
            _ if better.is_empty() => "no target beats it".to_owned(),
            (all, _) if higher.is_empty() => format!("it is beaten by {all}, but by none above {target}"),
            (all, higher) => format!("it is beaten by {all}, and above {target} by {higher}"),
        };
        format!("{} of {name} make {target}. Ranked by {name}, {rivals}.", share(survey, &[own], measure).0)
    };
    let divisors = (1..=target).filter(|&factor| target.is_multiple_of(factor)).count();
    let products = (divisors > 2)
        .then(|| format!("It has {divisors} divisors, so {} products of whole numbers make it.", divisors.div_ceil(2)));
    MEASURES.map(by).into_iter().chain(products).collect()
}
