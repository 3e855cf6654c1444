//! The charts of the statistics, each with its caption.

use std::cmp::Reverse;

use itertools::Itertools;
use make24::text::{counted, grouped};
use make24::{Lang, Op, Rules, Share, Stats, Technique};

use crate::page::{Chart, Part, Row, Section, Shape, named, percent, percent_to, ties};

/// What `--chart` takes.
pub const NAMES: [&str; 12] = [
    "shares",
    "cards",
    "pairs",
    "solutions",
    "most-solutions",
    "levels",
    "difficulty",
    "hardest",
    "needs-op",
    "techniques",
    "last-steps",
    "forms",
];
/// The rows of a long ranking that get a bar.
const MAX_BARS: usize = 15;
/// With more different cards than this, their bars stand upright.
const MAX_CARD_BARS: usize = 30;
/// How many forms are commonly taught, and so how many of the best are set beside them.
const TAUGHT_FORMS: usize = 6;

/// Every chart that has rows, in the order of `NAMES`.
pub fn all(stats: &Stats) -> Vec<Section> {
    let charts = [
        shares,
        cards,
        pairs,
        solutions,
        most_solutions,
        levels,
        difficulty,
        hardest,
        needs_op,
        techniques,
        last_steps,
        forms,
    ];
    let has_rows = |section: &Section| section.chart().is_some_and(|chart| !chart.rows.is_empty());
    charts.iter().filter_map(|chart| chart(stats)).filter(has_rows).collect()
}

fn share_row(label: impl ToString, share: Share, beside: String) -> Row {
    Row::new(label.to_string(), 100.0 * share.fraction(), [percent(share.solvable, share.total), beside])
}

fn shares(stats: &Stats) -> Option<Section> {
    let mut measures = vec![
        ("hands", stats.hands, "each set of values counts once"),
        ("deals", stats.deals, "hands come as often as a shuffled deck gives them"),
    ];
    // Draws are no one's chance if some cards have more copies than others.
    let deck = stats.rules.deck();
    if deck.cards().map(|card| deck.copies(card)).all_equal() {
        measures.push(("draws", stats.draws, "each ordered pick of values counts once"));
    }
    let (mut section, mut rows) = (Section::new("shares", "Solvable share"), Vec::new());
    for (unit, share, meaning) in measures.into_iter().filter(|(_, share, _)| share.total > 0) {
        section = section.say(format!("By {unit}: {meaning}."));
        rows.push(share_row(unit, share, format!("{} of {}", grouped(share.solvable), grouped(share.total))));
    }
    Some(section.with(Part::Chart(Chart::bars(["counting", "solvable (%)"], 100.0, &["solvable", "count"], rows))))
}

pub fn luckiest_cards(stats: &Stats) -> String {
    let held = stats.by_card.values().filter(|share| share.total > 0).count();
    let [by_deals, by_hands] =
        [&stats.luckiest_cards.deals, &stats.luckiest_cards.hands].map(|cards| match cards[..] {
            _ if cards.len() == held => "no card is luckier than another".to_owned(),
            [card] => format!("the luckiest card is {card}"),
            _ => format!("the luckiest cards are {}, which tie", named(cards)),
        });
    if by_deals == by_hands {
        format!("By deals and by hands, {by_deals}.")
    } else {
        format!("By deals, {by_deals}. By hands, {by_hands}.")
    }
}

fn cards(stats: &Stats) -> Option<Section> {
    let held = stats.by_card.iter().filter(|(_, hands)| hands.total > 0);
    let rows =
        held.map(|(card, hands)| share_row(card, stats.by_card_deals[card], percent(hands.solvable, hands.total)));
    let mut chart = Chart::bars(["card", "deals that are solvable (%)"], 100.0, &["of deals", "of hands"], rows);
    if chart.rows.len() > MAX_CARD_BARS {
        chart.shape = Shape::Upright(None);
    }
    let caption =
        format!("The bars show the solvable share of the deals that hold each card. {}", luckiest_cards(stats));
    Some(Section::new("cards", "Solvability by card").say(caption).with(Part::Chart(chart)))
}

fn pairs(stats: &Stats) -> Option<Section> {
    let by_pair = stats.by_pair.as_ref()?;
    let (lowest, highest) = by_pair.values().minmax_by_key(|share| share.fraction()).into_option()?;
    let range = highest.fraction() - lowest.fraction();
    let whole_percent = |share: &Share| percent_to(0, share.solvable, share.total);
    // Squaring spreads out the high shares, where most pairs are.
    let shade = |share: &Share| ((share.fraction() - lowest.fraction()) / range.max(f64::EPSILON)).powi(2);

    let cards = by_pair.keys().flat_map(|&(low, high)| [low, high]).sorted().dedup().collect_vec();
    let row = |&card: &u16| {
        let shares = cards.iter().map(|&other| by_pair.get(&(card.min(other), card.max(other))));
        let cells = shares.map(|share| share.map(|share| (shade(share), whole_percent(share))).unwrap_or_default());
        let (values, figures) = cells.unzip();
        Row { label: card.to_string(), values, figures }
    };
    let (columns, rows) = (cards.iter().map(u16::to_string).collect(), cards.iter().map(row).collect_vec());

    let (lowest, highest) = (whole_percent(lowest), whole_percent(highest));
    let mut caption = "The solvable share of the hands that hold both cards, in percent. ".to_owned();
    caption += &if range > 0.0 {
        format!("The shade deepens from {lowest} to {highest}.")
    } else {
        format!("All have {lowest}.")
    };
    if rows.iter().flat_map(|row| &row.figures).any(String::is_empty) {
        caption += " A blank is a pair that no hand holds.";
    }
    let chart = Chart { shape: Shape::Heat, label_axis: "card", value_axis: "other card", full: 1.0, columns, rows };
    Some(Section::new("pairs", "Solvability by pair of cards").say(caption).with(Part::Chart(chart)))
}

fn solutions(stats: &Stats) -> Option<Section> {
    let counts = stats.solution_counts.as_ref()?;
    let section = Section::new("solutions", "Solutions per hand").say("Hands with each number of distinct solutions.");
    let most = counts.keys().last().copied()?;
    if most <= MAX_BARS {
        return Some(section.with(Part::Chart(Chart::counts(["solutions", "hands"], counts.clone()))));
    }
    // An axis must not skip the numbers that no hand has.
    let every = (1..=most).map(|solutions| (solutions, counts.get(&solutions).copied().unwrap_or(0)));
    Some(
        section
            .with(Part::Chart(Chart { shape: Shape::Upright(None), ..Chart::counts(["solutions", "hands"], every) })),
    )
}

fn most_solutions(stats: &Stats) -> Option<Section> {
    let ranking = stats.most_solutions.as_ref()?;
    let counts = ranking.top().iter().map(|record| (record.hand(), record.solutions().len() as u64));
    let chart = Chart::counts(["hand", "solutions"], counts);
    let caption = format!("By number of distinct solutions.{}", ties(ranking));
    // Where no hand has a second solution, as with `+` and `-` alone, there is nothing to rank.
    (chart.full > 1.0).then(|| Section::new("most-solutions", "Most solutions").say(caption).with(Part::Chart(chart)))
}

/// How far difficulty can be trusted under these rules.
pub fn difficulty_note(rules: &Rules) -> String {
    let basis = if rules.is_sums() {
        "With no multiplying or dividing, difficulty is a stated cost, and is not fitted to people's times."
    } else {
        "Difficulty is fitted to people's solving times in the classic game."
    };
    let scale = match rules.has_own_scale() {
        _ if *rules == Rules::default() => "",
        true => " This game has a scale of its own, on which each level is about a fifth of its solvable puzzles.",
        false => {
            " Under these rules it gives an order, but its levels are not fifths, and can't be compared with another game's."
        }
    };
    [basis, scale].concat()
}

fn levels(stats: &Stats) -> Option<Section> {
    let caption = format!("Hands at each level, from 1 (easy) to 5 (hard). {}", difficulty_note(&stats.rules));
    let chart = Chart::counts(["level", "hands"], stats.levels.clone()?);
    Some(Section::new("levels", "Levels").say(caption).with(Part::Chart(chart)))
}

/// The bands of difficulty, if any hand has one.
pub fn bands(stats: &Stats) -> impl Iterator<Item = (String, u64)> {
    (0..).step_by(10).map(|low| format!("{low}..{}", low + 10)).zip(stats.difficulties.into_iter().flatten())
}

fn difficulty(stats: &Stats) -> Option<Section> {
    let chart = Chart::counts(["difficulty", "hands"], bands(stats));
    Some(Section::new("difficulty", "Difficulty").say("Hands in each band of difficulty.").with(Part::Chart(chart)))
}

fn hardest(stats: &Stats) -> Option<Section> {
    let rated = stats.hardest.as_ref()?.iter().filter_map(|record| Some((record.hand(), record.difficulty()?)));
    let rows = rated.map(|(hand, difficulty)| Row::new(hand, difficulty, [format!("{difficulty:.1}")])).collect_vec();
    let mut caption =
        "By difficulty, out of 100. Where that is equal, the unrounded cost behind it sets the order.".to_owned();
    if let tied @ 2.. = stats.hardest_tied? {
        caption += &format!(" {} hands round to {}.", grouped(tied), rows.first()?.figures[0]);
    }
    let chart = Chart::bars(["hand", "difficulty"], 100.0, &["difficulty"], rows);
    Some(Section::new("hardest", "Hardest hands").say(caption).with(Part::Chart(chart)))
}

/// A lone `-` or `*` is easy to miss in a sentence or a picture.
pub fn operation(op: Op) -> &'static str {
    ["addition", "subtraction", "multiplication", "division", "power", "factorial"][op as usize]
}

fn needs_op(stats: &Stats) -> Option<Section> {
    let needs = stats.needs_op.clone().filter(|_| stats.hands.solvable > 0)?;
    let solvable = counted(stats.hands.solvable, "solvable hand");
    let caption = format!("Of the {solvable}, those with no solution without each operator. A hand can need several.");
    let chart = Chart::counts(["operator", "hands"], needs.into_iter().map(|(op, hands)| (operation(op), hands)));
    Some(Section::new("needs-op", "Hands that need each operator").say(caption).with(Part::Chart(chart)))
}

/// The most used first.
pub fn ranked_techniques(stats: &Stats) -> Vec<(Technique, u64)> {
    stats.techniques.clone().into_iter().flatten().sorted_by_key(|&(_, hands)| Reverse(hands)).collect()
}

fn techniques(stats: &Stats) -> Option<Section> {
    let (caption, ranked) =
        ("Hands that have a solution by each method. A hand can have several.", ranked_techniques(stats));
    let section = ranking(Section::new("techniques", "Techniques"), caption.to_owned(), "technique", ranked.clone());
    // One factor pair explains the others.
    let explained = ranked.into_iter().map(|(technique, _)| technique).unique_by(std::mem::discriminant);
    Some(
        explained
            .fold(section, |section, technique| section.say(format!("{technique}: {}", technique.meaning(Lang::En)))),
    )
}

fn last_steps(stats: &Stats) -> Option<Section> {
    let steps = stats.last_steps.clone()?;
    let contrast = ranked_techniques(stats).into_iter().find_map(|(technique, by_technique)| {
        let Technique::Factors(low, high) = technique else { return None };
        let (step, by_step) =
            steps.iter().find(|(step, hands)| *step == format!("{low}*{high}") && *hands != by_technique)?;
        let (by_technique, by_step) = (grouped(by_technique), grouped(by_step));
        Some(format!(
            " A technique describes a solution only as it is printed, \
             so {technique} ({by_technique}) and the last step {step} ({by_step}) differ."
        ))
    });
    let caption = "Hands that can end with each step, however a solution is rearranged.".to_owned();
    Some(ranking(Section::new("last-steps", "Last steps"), caption + &contrast.unwrap_or_default(), "step", steps))
}

fn forms(stats: &Stats) -> Option<Section> {
    let forms = stats.forms.as_ref()?;
    let useful = forms.iter().filter(|form| form.hands > 0).map(|form| (&form.form, form.hands)).collect_vec();
    let mut caption = "Hands that each algebraic form solves, using all four cards in any order.".to_owned();
    let (all, idle) = (counted(forms.len(), "form"), forms.len() - useful.len());
    if idle > 0 {
        caption += &format!(" Of the {all}, {idle} {} nothing.", if idle == 1 { "solves" } else { "solve" });
    }
    if useful.len() > TAUGHT_FORMS {
        let cover = |hands: u64| format!("{} ({})", grouped(hands), percent(hands, stats.hands.solvable));
        caption += &format!(" Of the solvable hands, the top six cover {} together.", cover(stats.top_six_forms?));
        // The taught forms use all four of the classic operators.
        if stats.rules.ops().is_classic() {
            caption += &format!(" The six that are commonly taught cover {}.", cover(stats.taught_six_forms?));
        }
    }
    Some(ranking(Section::new("forms", "Forms"), caption, "form", useful))
}

/// Bars for the first of these counts of hands, and a list of the rest.
fn ranking(
    section: Section,
    caption: String,
    label_axis: &'static str,
    counts: Vec<(impl std::fmt::Display, u64)>,
) -> Section {
    let mut chart = Chart::counts([label_axis, "hands"], counts);
    if chart.rows.len() <= MAX_BARS {
        return section.say(caption).with(Part::Chart(chart));
    }
    let caption = format!("{caption} The bars show the first {MAX_BARS} of {}.", grouped(chart.rows.len()));
    let rest = chart.rows.drain(MAX_BARS..).map(|row| format!("{}: {}", row.label, row.figures[0])).collect();
    section.say(caption).with(Part::Chart(chart)).with(Part::More(rest))
}
