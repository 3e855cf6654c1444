//! What a finished survey shows.

use std::cmp::Reverse;

use itertools::Itertools;
use make24::text::{counted, grouped};
use make24::{Op, Rules, Survey, SurveyedHand, SurveyedTarget};

use crate::page::{Chart, Part, Row, Section, Shape, named, percent, ties};

/// How many of the best and of the worst targets are named.
const NAMED_TARGETS: usize = 5;

/// A way to count, by hands or by deals. The two can rank the targets differently.
struct Measure {
    unit: &'static str,
    total: u64,
    making: fn(&SurveyedTarget) -> u64,
}

fn measures(survey: &Survey) -> [Measure; 2] {
    [
        Measure { unit: "hands", total: survey.hands, making: |target| target.solvable },
        Measure { unit: "real deals", total: survey.deals, making: |target| target.deals_solvable },
    ]
}

/// The totals, how the game's own target stands if it was surveyed, and the best targets and hands.
pub fn all(survey: &Survey, rules: &Rules, own_target: Option<u32>) -> Vec<Section> {
    let (count, own) = (survey.targets.len(), survey.targets.iter().find(|row| Some(row.target) == own_target));
    let sections = [
        Some(totals(survey)),
        own.filter(|_| count > 1).map(|own| standing(own, survey, rules)),
        (count > NAMED_TARGETS).then(|| best_and_worst(survey)),
        (count > 1).then(|| furthest(survey)),
    ];
    sections.into_iter().flatten().collect()
}

fn totals(survey: &Survey) -> Section {
    let (hands, targets) = (counted(survey.hands, "hand"), counted(survey.targets.len(), "target"));
    let (solvable, pairs) = (survey.solvable_pairs, survey.hands * survey.targets.len() as u64);
    let (share, solvable, pairs) = (percent(solvable, pairs), grouped(solvable), grouped(pairs));
    Section::new("totals", "In all")
        .say(format!("{hands} and {targets}: {solvable} of {pairs} pairs are solvable ({share})."))
        .say(format!("Hands that make every target: {}.", grouped(survey.perfect_hands)))
}

/// How the game's own target compares with the others, by each measure.
fn standing(own: &SurveyedTarget, survey: &Survey, rules: &Rules) -> Section {
    let target = own.target;
    let mut section = Section::new("standing", format!("Why {target}?"));
    for Measure { unit, total, making } in measures(survey) {
        let better = survey.targets.iter().filter(|row| making(row) > making(own)).collect_vec();
        let higher = better.iter().map(|row| row.target).filter(|&other| other > target).collect_vec();
        let beaten = format!("it is beaten by {}", counted(better.len(), "target"));
        let standing = if better.is_empty() {
            "no target beats it".to_owned()
        } else if higher.is_empty() {
            format!("{beaten}, but by none above {target}")
        } else {
            format!("{beaten}, and above {target} by {}", named(&higher))
        };
        let share = percent(making(own), total);
        section = section.say(format!("{share} of {unit} make {target}. Ranked by {unit}, {standing}."));
    }
    let divisors = (1..=target).filter(|&factor| target.is_multiple_of(factor)).count();
    if rules.allows(Op::Mul) && divisors > 2 {
        let products = divisors.div_ceil(2);
        section = section.say(format!("It has {divisors} divisors, so {products} products of whole numbers make it."));
    }
    section
}

fn best_and_worst(survey: &Survey) -> Section {
    let mut section = Section::new("best", "Best and worst targets");
    for Measure { unit, total, making } in measures(survey) {
        let counts = survey.targets.iter().map(|row| (row.target, making(row)));
        let best = counts.sorted_by_key(|&(_, count)| Reverse(count)).collect_vec();
        let worst = best.iter().rev().copied().collect();
        for (end, ranked) in [("Best", best), ("Worst", worst)] {
            let sentence = format!("{end}, by how many of the {} {unit} make them:", grouped(total));
            section = section.say(sentence).with(Part::List(first_targets(&ranked)));
        }
    }
    section
}

/// The first few targets with their counts, and how many more tie with the last of them.
fn first_targets(ranked: &[(u32, u64)]) -> Vec<String> {
    let (first, rest) = ranked.split_at(NAMED_TARGETS);
    let tied = rest.iter().take_while(|(_, count)| *count == first[NAMED_TARGETS - 1].1).count();
    let items = first.iter().map(|(target, count)| format!("{target} ({})", grouped(count)));
    items.chain((tied > 0).then(|| format!("and {} more that tie", grouped(tied)))).collect()
}

fn furthest(survey: &Survey) -> Section {
    let (low, count) = (survey.targets[0].target, survey.targets.len() as u32);
    let rows = survey.furthest.top().iter().filter_map(|row| {
        let in_a_row = row.first_missed.map_or(count, |missed| missed - low);
        let figure = format!("reaches {}, misses {}", low + in_a_row.checked_sub(1)?, first_missed(row));
        Some(Row::new(row.hand, in_a_row.into(), [figure]))
    });
    let chart = Chart::bars(["hand", "targets in a row"], count.into(), &["targets in a row"], rows);
    let section = Section::new("furthest", format!("Hands that count furthest from {low}"));
    if chart.rows.is_empty() {
        return section.say(format!("No hand makes {low}."));
    }
    let ties = if chart.rows.len() == survey.furthest.top().len() { ties(&survey.furthest) } else { String::new() };
    let wider = if survey.perfect_hands > 1 { " Wider --targets would tell apart those that miss none." } else { "" };
    section.say(format!("By the first target that each misses.{ties}{wider}")).with(Part::Chart(chart))
}

pub fn first_missed(row: &SurveyedHand) -> String {
    row.first_missed.map_or("none".to_owned(), |target| target.to_string())
}

/// The share of hands by target, with the game's own marked. Each row is the average of a `group` of targets.
pub fn by_target(survey: &Survey, own_target: Option<u32>, group: usize) -> Section {
    let rows = survey.targets.chunks(group).map(|targets| {
        let label = [targets[0].target, targets[targets.len() - 1].target].iter().dedup().join("..");
        let count = targets.len() as u64;
        let [hands, deals] = measures(survey).map(|by| (targets.iter().map(by.making).sum::<u64>(), by.total * count));
        let figures = [percent(hands.0, hands.1), percent(deals.0, deals.1), grouped(hands.0 / count)];
        Row::new(label, 100.0 * hands.0 as f64 / hands.1 as f64, figures)
    });
    let mut chart = Chart::bars(["target", "hands that make it (%)"], 100.0, &["of hands", "of deals", "hands"], rows);
    let marked = survey.targets.iter().position(|row| Some(row.target) == own_target);
    chart.shape = Shape::Upright(marked.map(|place| place / group));
    let averaged = if group > 1 { " A bar is the average of its targets." } else { "" };
    let caption = format!("The bars show hands, not real deals: each set of values counts once.{averaged}");
    Section::new("targets", "Hands that make each target").say(caption).with(Part::Chart(chart))
}
