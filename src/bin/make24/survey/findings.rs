//! What a finished survey shows, which its text leads with.

use std::io;

use itertools::Itertools;
use make24::{Measure, Op, Rules, Survey, SurveyedTarget};

use super::tables::first_missed;
use crate::output::{Bar, Page, named, percent, ties};
use crate::text::{counted, grouped};

/// How many of the best and of the worst targets are named.
const NAMED_TARGETS: usize = 5;
const MEASURES: [(Measure, &str); 2] = [(Measure::Hands, "hands"), (Measure::Deals, "real deals")];

/// The totals, how the game's own target stands if it was surveyed, and the best targets and hands.
pub fn print(survey: &Survey, rules: &Rules, own_target: Option<u32>, page: &mut Page) -> io::Result<()> {
    print_totals(survey, page)?;
    if survey.targets.len() == 1 {
        return Ok(());
    }
    if let Some(&own) = survey.targets.iter().find(|row| Some(row.target) == own_target) {
        print_standing(own, survey, rules, page)?;
    }
    if survey.targets.len() > NAMED_TARGETS {
        print_best_and_worst(survey, page)?;
    }
    print_furthest(survey, page)
}

/// How many hands or deals the rules have.
fn total(survey: &Survey, measure: Measure) -> u64 {
    if measure == Measure::Hands { survey.hands } else { survey.deals }
}

fn print_totals(survey: &Survey, page: &mut Page) -> io::Result<()> {
    let pairs = survey.hands * survey.targets.len() as u64;
    page.heading("In all")?;
    page.paragraph(&format!(
        "{} and {}: {} of {} pairs are solvable ({}).",
        counted(survey.hands, "hand"),
        counted(survey.targets.len(), "target"),
        grouped(survey.solvable_pairs),
        grouped(pairs),
        percent(survey.solvable_pairs, pairs),
    ))?;
    page.paragraph(&format!("Hands that make every target: {}.", grouped(survey.perfect_hands)))
}

/// How the game's own target compares with the others, by each measure.
fn print_standing(own: SurveyedTarget, survey: &Survey, rules: &Rules, page: &mut Page) -> io::Result<()> {
    let target = own.target;
    page.heading(&format!("Why {target}?"))?;
    for (measure, unit) in MEASURES {
        let better = survey.targets.iter().filter(|row| row.count(measure) > own.count(measure)).collect_vec();
        let higher = better.iter().map(|row| row.target).filter(|&other| other > target).collect_vec();
        let beaten = format!("it is beaten by {}", counted(better.len(), "target"));
        let standing = if better.is_empty() {
            "no target beats it".to_owned()
        } else if higher.is_empty() {
            format!("{beaten}, but by none above {target}")
        } else {
            format!("{beaten}, and above {target} by {}", named(&higher))
        };
        let share = percent(own.count(measure), total(survey, measure));
        page.paragraph(&format!("{share} of {unit} make {target}. Ranked by {unit}, {standing}."))?;
    }
    let divisors = (1..=target).filter(|&factor| target.is_multiple_of(factor)).count();
    if rules.allows(Op::Mul) && divisors > 2 {
        let products = divisors.div_ceil(2);
        page.paragraph(&format!("It has {divisors} divisors, so {products} products of whole numbers make it."))?;
    }
    Ok(())
}

fn print_best_and_worst(survey: &Survey, page: &mut Page) -> io::Result<()> {
    page.heading("Best and worst targets")?;
    for (measure, unit) in MEASURES {
        let best = survey.ranked(measure);
        let worst = best.iter().rev().copied().collect();
        for (end, ranked) in [("Best", best), ("Worst", worst)] {
            page.paragraph(&format!(
                "{end}, by how many of the {} {unit} make them:",
                grouped(total(survey, measure))
            ))?;
            page.list(first_targets(&ranked, measure).into_iter())?;
        }
    }
    Ok(())
}

/// The first few targets with their counts, and how many more tie with the last of them.
fn first_targets(ranked: &[SurveyedTarget], measure: Measure) -> Vec<String> {
    let (first, rest) = ranked.split_at(NAMED_TARGETS);
    let mut items = first.iter().map(|row| format!("{} ({})", row.target, grouped(row.count(measure)))).collect_vec();
    let tied = rest.iter().take_while(|row| row.count(measure) == first[NAMED_TARGETS - 1].count(measure)).count();
    if tied > 0 {
        items.push(format!("and {} more that tie", grouped(tied)));
    }
    items
}

fn print_furthest(survey: &Survey, page: &mut Page) -> io::Result<()> {
    let (low, count) = (survey.targets[0].target, survey.targets.len() as u32);
    let mut bars = Vec::new();
    for row in survey.furthest.top() {
        let made_in_a_row = row.first_missed.map_or(count, |missed| missed - low);
        if made_in_a_row > 0 {
            let figure = format!("reaches {}, misses {}", low + made_in_a_row - 1, first_missed(row));
            let length = f64::from(made_in_a_row) / f64::from(count);
            bars.push(Bar { label: row.hand.to_string(), length, figures: vec![figure] });
        }
    }
    page.heading(&format!("Hands that count furthest from {low}"))?;
    if bars.is_empty() {
        return page.paragraph(&format!("No hand makes {low}."));
    }
    let ties = if bars.len() == survey.furthest.top().len() { ties(&survey.furthest) } else { String::new() };
    let wider = if survey.perfect_hands > 1 { " Wider --targets would tell apart those that miss none." } else { "" };
    page.paragraph(&format!("By the first target that each misses.{ties}{wider}"))?;
    page.chart(&[], &bars)
}
