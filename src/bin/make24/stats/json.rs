//! The statistics as one JSON object.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use make24::{Hand, Record, Rules, Share, Stats};

#[derive(Serialize)]
pub struct StatsJson<'a> {
    rules: &'a Rules,
    hands: u64,
    solvable: u64,
    unsolvable: u64,
    solutions: Option<u64>,
    needs_fractions: Option<u64>,
    deals: Share,
    draws: Share,
    solution_counts: Option<InOrder<'a, u64>>,
    levels: Option<InOrder<'a, u64>>,
    techniques: Option<InOrder<'a, u64>>,
    by_card: InOrder<'a, Share>,
    hardest: Option<&'a [Record]>,
    most_solutions: Option<&'a [Record]>,
    fraction_hands: Option<Vec<&'a [u16]>>,
    last_steps: Option<InOrder<'a, u64>>,
    forms: Option<Vec<Form<'a>>>,
    top_six_forms: Option<u64>,
    taught_six_forms: Option<u64>,
    left_out: &'a [String],
}

#[derive(Serialize)]
struct Form<'a> {
    form: &'a str,
    hands: u64,
}

/// An object whose keys keep their order, where a map would put "10" before "2".
struct InOrder<'a, V>(Vec<(String, &'a V)>);

impl<'a, V> InOrder<'a, V> {
    fn new(pairs: impl IntoIterator<Item = (impl Display, &'a V)>) -> Self {
        Self(pairs.into_iter().map(|(key, value)| (key.to_string(), value)).collect())
    }
}

impl<V: Serialize> Serialize for InOrder<'_, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

pub fn of<'a>(stats: &'a Stats, rules: &'a Rules) -> StatsJson<'a> {
    let (rated, ways) = (stats.rated.as_ref(), stats.ways.as_ref());
    let forms = ways.and_then(|ways| ways.forms.as_ref());
    StatsJson {
        rules,
        hands: stats.hands.total,
        solvable: stats.hands.solvable,
        unsolvable: stats.unsolvable(),
        solutions: rated.map(|rated| rated.solutions),
        needs_fractions: rated.map(|rated| rated.needs_fractions),
        deals: stats.deals,
        draws: stats.draws,
        solution_counts: rated.map(|rated| InOrder::new(&rated.solution_counts)),
        levels: rated.map(|rated| InOrder::new(&rated.levels)),
        techniques: rated.map(|rated| InOrder::new(&rated.techniques)),
        by_card: InOrder::new(stats.by_card.iter().map(|(card, share)| (card, share))),
        hardest: rated.map(|rated| &rated.hardest[..]),
        most_solutions: rated.map(|rated| &rated.most_solutions[..]),
        fraction_hands: rated.map(|rated| rated.fraction_hands.iter().map(Hand::cards).collect()),
        last_steps: ways.map(|ways| InOrder::new(ways.last_steps.iter().map(|(step, hands)| (step, hands)))),
        forms: forms.map(|forms| forms.ranking.iter().map(|(form, hands)| Form { form, hands: *hands }).collect()),
        top_six_forms: forms.map(|forms| forms.top_six_cover),
        taught_six_forms: forms.map(|forms| forms.taught_six_cover),
        left_out: &stats.left_out,
    }
}
