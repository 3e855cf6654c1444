//! The statistics as one flat JSON object. What is left out is null.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{CardStats, Measure, Share, Stats};

impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rated, ways) = (self.rated.as_ref(), self.ways.as_ref());
        let forms = ways.and_then(|ways| ways.forms.as_ref());
        let by_card = |share: fn(&CardStats) -> Share| object(self.by_card.iter().map(|(card, of)| (card, share(of))));
        let luckiest =
            [("hands", Measure::Hands), ("deals", Measure::Deals)].map(|(key, by)| (key, self.luckiest_cards(by)));
        let form_list =
            forms.map(|forms| Vec::from_iter(forms.ranking.iter().map(|(form, hands)| FormRow { form, hands })));

        let mut json = serializer.serialize_map(None)?;
        json.serialize_entry("rules", &self.rules)?;
        json.serialize_entry("hands", &self.hands.total)?;
        json.serialize_entry("solvable", &self.hands.solvable)?;
        json.serialize_entry("unsolvable", &self.unsolvable())?;
        json.serialize_entry("solutions", &rated.map(|rated| rated.solutions))?;
        json.serialize_entry("needs_fractions", &rated.map(|rated| rated.needs_fractions))?;
        json.serialize_entry("deals", &self.deals)?;
        json.serialize_entry("draws", &self.draws)?;
        json.serialize_entry("solution_counts", &rated.map(|rated| object(&rated.solution_counts)))?;
        json.serialize_entry("levels", &rated.map(|rated| object(&rated.levels)))?;
        json.serialize_entry("techniques", &rated.map(|rated| object(&rated.techniques)))?;
        json.serialize_entry("by_card", &by_card(|card| card.hands))?;
        json.serialize_entry("by_card_deals", &by_card(|card| card.deals))?;
        json.serialize_entry("luckiest_cards", &object(luckiest))?;
        json.serialize_entry("hardest", &rated.map(|rated| &rated.hardest))?;
        json.serialize_entry("hardest_tied", &rated.map(|rated| rated.hardest.tied_first()))?;
        json.serialize_entry("most_solutions", &rated.map(|rated| &rated.most_solutions))?;
        json.serialize_entry("fraction_hands", &rated.map(|rated| &rated.fraction_hands))?;
        json.serialize_entry("last_steps", &ways.map(|ways| object(ways.last_steps.clone())))?;
        json.serialize_entry("forms", &form_list)?;
        json.serialize_entry("top_six_forms", &forms.map(|forms| forms.top_six_cover))?;
        json.serialize_entry("taught_six_forms", &forms.map(|forms| forms.taught_six_cover))?;
        json.serialize_entry("left_out", &self.left_out())?;
        json.end()
    }
}

#[derive(serde::Serialize)]
struct FormRow<'a> {
    form: &'a str,
    hands: &'a u64,
}

/// A map whose keys keep their order, and are text in every format, as they are in JSON.
struct Object<V>(Vec<(String, V)>);

fn object<V>(pairs: impl IntoIterator<Item = (impl ToString, V)>) -> Object<V> {
    Object(pairs.into_iter().map(|(key, value)| (key.to_string(), value)).collect())
}

impl<V: Serialize> Serialize for Object<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
