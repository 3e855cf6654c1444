//! The charts of the statistics, each with its caption.

use std::cmp::Reverse;
use std::mem::discriminant;

use itertools::Itertools;
use make24::text::{counted, grouped};
use make24::{Lang, Op, Rules, Share, Stats, Technique};

use crate::page::{Chart, Part, Row, Section, Shape, named, percent, percent_to, ties};

/// Gives a caption, with a line for each paragraph, and a chart. `None` if the statistics lack that part.
type Draw = fn(&Stats) -> Option<(String, Chart)>;

/// What `--chart` calls each, and its title.
pub const CHARTS: [(&str, &str, Draw); 12] = [
    ("shares", "Solvable share", shares),
    ("cards", "Solvability by card", cards),
    ("pairs", "Solvability by pair of cards", pairs),
    ("solutions", "Solutions per hand", solutions),
    ("most-solutions", "Most solutions", most_solutions),
    ("levels", "Levels", levels),
    ("difficulty", "Difficulty", difficulty),
    ("hardest", "Hardest hands", hardest),
    ("needs-op", "Hands that need each operator", needs_op),
    ("techniques", "Techniques", techniques),
    ("last-steps", "Last steps", last_steps),
    ("forms", "Forms", forms),
];
/// The rows of a long ranking that get a bar. A longer run of numbers stands upright, and text shows twice as many.
const MAX_BARS: usize = 15;
/// How many forms are commonly taught, and so how many of the best are set beside them.
const TAUGHT_FORMS: usize = 6;

/// Every chart that has rows. Those rows that get no bar follow it as a list.
pub fn all(stats: &Stats, is_text: bool) -> Vec<Section> {
    let mut sections = Vec::new();
    for (name, title, draw) in CHARTS {
        let Some((mut caption, mut chart)) = draw(stats).filter(|(_, chart)| !chart.rows.is_empty()) else { continue };
        let count = chart.rows.len();
        let shown = match chart.shape {
            Shape::Bars => MAX_BARS,
            _ if is_text => 2 * MAX_BARS,
            _ => count,
        };
        let rest =
            chart.rows.drain(shown.min(count)..).map(|row| format!("{}: {}", row.label, row.figures.join(" / ")));
        let rest = (count > shown).then_some(Part::More(rest.collect()));
        caption.extend(rest.iter().map(|_| format!("\nThe bars show the first {shown} of {}.", grouped(count))));
        let section = caption.lines().fold(Section::new(name, title), Section::say).with(Part::Chart(chart));
        sections.push(rest.into_iter().fold(section, Section::with));
    }
    sections
}

fn upright_if_long(chart: Chart) -> Chart {
    Chart { shape: if chart.rows.len() > MAX_BARS { Shape::Upright(None) } else { Shape::Bars }, ..chart }
}

fn shares(stats: &Stats) -> Option<(String, Chart)> {
    let mut measures = vec![
        ("hands", stats.hands, "each set of values counts once"),
        ("deals", stats.deals, "hands come as often as a shuffled deck gives them"),
    ];
    // Draws are no one's chance if some cards have more copies than others.
    let deck = stats.rules.deck();
    if deck.cards().map(|card| deck.copies(card)).all_equal() {
        measures.push(("draws", stats.draws, "each ordered pick of values counts once"));
    }
    let (mut caption, mut rows) = (String::new(), Vec::new());
    for (unit, share @ Share { solvable, total }, meaning) in measures {
        caption += &format!("By {unit}, {} of {}: {meaning}.\n", grouped(solvable), grouped(total));
        rows.extend((total > 0).then(|| Row::new(unit, 100.0 * share.fraction(), [percent(solvable, total)])));
    }
    Some((caption, Chart::bars(["unit", "solvable (%)"], 100.0, &["solvable"], rows)))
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

fn cards(stats: &Stats) -> Option<(String, Chart)> {
    let rows = stats.by_card.iter().filter(|(_, hands)| hands.total > 0).map(|(card, hands)| {
        let deals = &stats.by_card_deals[card];
        Row::new(card, 100.0 * deals.fraction(), [deals, hands].map(|share| percent(share.solvable, share.total)))
    });
    let chart = Chart::bars(["card", "deals that are solvable (%)"], 100.0, &["of deals", "of hands"], rows);
    let caption = "The bars show the solvable share of the deals that hold each card.";
    Some((format!("{caption} {}", luckiest_cards(stats)), upright_if_long(chart)))
}

fn pairs(stats: &Stats) -> Option<(String, Chart)> {
    let by_pair = stats.by_pair.as_ref()?;
    let (lowest, highest) = by_pair.values().minmax_by_key(|share| share.fraction()).into_option()?;
    let range = highest.fraction() - lowest.fraction();
    let whole_percent = |share: &Share| percent_to(0, share.solvable, share.total);
    // Squaring spreads out the high shares, where most pairs are.
    let shade = |share: &Share| ((share.fraction() - lowest.fraction()) / range.max(f64::EPSILON)).powi(2);

    let cards = by_pair.keys().flat_map(|&(low, high)| [low, high]).sorted_unstable().dedup().collect_vec();
    let row = |&card: &u16| {
        let shares = cards.iter().map(|&other| by_pair.get(&(card.min(other), card.max(other))));
        let cells = shares.map(|share| share.map(|share| (shade(share), whole_percent(share))).unwrap_or_default());
        let (values, figures) = cells.unzip();
        Row { label: card.to_string(), values, figures }
    };
    let (columns, rows) = (cards.iter().map(u16::to_string).collect(), cards.iter().map(row).collect_vec());

    let (lowest, highest) = (whole_percent(lowest), whole_percent(highest));
    let mut caption = "The solvable share of the hands that hold both cards, in percent.".to_owned();
    caption.extend((range > 0.0).then(|| format!(" The shade deepens from {lowest} to {highest}.")));
    if rows.iter().flat_map(|row| &row.figures).any(String::is_empty) {
        caption += " A blank is a pair that no hand holds.";
    }
    Some((
        caption,
        Chart { shape: Shape::Heat, label_axis: "card", value_axis: "other card", full: 1.0, columns, rows },
    ))
}

fn solutions(stats: &Stats) -> Option<(String, Chart)> {
    let counts = stats.solution_counts.as_ref()?;
    // An axis must not skip the numbers that no hand has.
    let every = (*counts.keys().next()?..=*counts.keys().last()?).map(|n| (n, counts.get(&n).copied().unwrap_or(0)));
    let chart = upright_if_long(Chart::counts(["solutions", "hands"], every));
    Some(("Hands with each number of distinct solutions.".into(), chart))
}

fn most_solutions(stats: &Stats) -> Option<(String, Chart)> {
    let ranking = stats.most_solutions.as_ref()?;
    let counts = ranking.top().iter().map(|record| (record.hand(), record.solutions().len() as u64));
    let chart = Chart::counts(["hand", "solutions"], counts);
    // Where no hand has a second solution, as with `+` and `-` alone, there is nothing to rank.
    (chart.full > 1.0).then(|| (format!("By number of distinct solutions.{}", ties(ranking)), chart))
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
            " Under these rules it gives an order, but levels are not fifths, and don't compare with another game's."
        }
    };
    [basis, scale].concat()
}

fn levels(stats: &Stats) -> Option<(String, Chart)> {
    let caption = format!("Hands at each level, from 1 (easy) to 5 (hard). {}", difficulty_note(&stats.rules));
    Some((caption, Chart::counts(["level", "hands"], stats.levels.clone()?)))
}

/// The bands of difficulty, if any hand has one.
pub fn bands(stats: &Stats) -> impl Iterator<Item = (String, u64)> {
    (0..).step_by(10).map(|low| format!("{low}..{}", low + 10)).zip(stats.difficulties.into_iter().flatten())
}

fn difficulty(stats: &Stats) -> Option<(String, Chart)> {
    Some(("Hands in each band of difficulty.".into(), Chart::counts(["difficulty", "hands"], bands(stats))))
}

fn hardest(stats: &Stats) -> Option<(String, Chart)> {
    let rated = stats.hardest.as_ref()?.iter().filter_map(|record| Some((record.hand(), record.difficulty()?)));
    let rows = rated.map(|(hand, difficulty)| Row::new(hand, difficulty, [format!("{difficulty:.1}")])).collect_vec();
    let mut caption =
        "By difficulty, out of 100. Where that is equal, the unrounded cost behind it sets the order.".to_owned();
    if let tied @ 2.. = stats.hardest_tied? {
        caption += &format!(" {} hands round to {}.", grouped(tied), rows.first()?.figures[0]);
    }
    Some((caption, Chart::bars(["hand", "difficulty"], 100.0, &["difficulty"], rows)))
}

/// A lone `-` or `*` is easy to miss in a sentence or a picture.
pub fn operation(op: Op) -> &'static str {
    ["addition", "subtraction", "multiplication", "division", "power", "factorial"][op as usize]
}

fn needs_op(stats: &Stats) -> Option<(String, Chart)> {
    let needs = stats.needs_op.clone().filter(|_| stats.hands.solvable > 0)?;
    let solvable = counted(stats.hands.solvable, "solvable hand");
    let caption = format!("Of the {solvable}, those with no solution without each operator. A hand can need several.");
    Some((caption, Chart::counts(["operator", "hands"], needs.into_iter().map(|(op, hands)| (operation(op), hands)))))
}

/// The most used first.
pub fn ranked_techniques(stats: &Stats) -> Vec<(Technique, u64)> {
    stats.techniques.clone().into_iter().flatten().sorted_by_key(|&(_, hands)| Reverse(hands)).collect()
}

fn techniques(stats: &Stats) -> Option<(String, Chart)> {
    let mut caption = "Hands that have a solution by each method. A hand can have several.".to_owned();
    // One factor pair explains the others.
    for (technique, _) in ranked_techniques(stats).iter().unique_by(|(technique, _)| discriminant(technique)) {
        caption += &format!("\n{technique}: {}", technique.meaning(Lang::En));
    }
    Some((caption, Chart::counts(["technique", "hands"], ranked_techniques(stats))))
}

fn last_steps(stats: &Stats) -> Option<(String, Chart)> {
    let caption = "Hands that can end with each step, however a solution is rearranged. \
                   A technique describes a solution only as it is printed, so its count can differ.";
    Some((caption.into(), Chart::counts(["step", "hands"], stats.last_steps.clone()?)))
}

fn forms(stats: &Stats) -> Option<(String, Chart)> {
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
    Some((caption, Chart::counts(["form", "hands"], useful)))
}
