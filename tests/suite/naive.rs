//! A slow, plain solver and evaluator that share no code with the product.

use std::collections::BTreeSet;

use itertools::Itertools;

pub type Exact = num_rational::Ratio<i128>;

pub fn apply(a: Exact, op: char, b: Exact) -> Option<Exact> {
    match op {
        '+' => Some(a + b),
        '-' => Some(a - b),
        '*' => Some(a * b),
        _ => (b != 0.into()).then(|| a / b),
    }
}

/// The whole numbers that the cards make: replace any two by any result, negative ones too, and go on.
pub fn reachable(cards: &[u16], whole_steps: bool, spare_cards: bool) -> BTreeSet<i128> {
    reachable_from(cards.iter().map(|&card| Exact::from(i128::from(card))).collect(), whole_steps, spare_cards)
}

pub fn reachable_from(table: Vec<Exact>, whole_steps: bool, spare_cards: bool) -> BTreeSet<i128> {
    let mut tables = BTreeSet::from([table]);
    let mut made = BTreeSet::new();
    while !tables.is_empty() {
        for table in std::mem::take(&mut tables) {
            if spare_cards || table.len() == 1 {
                made.extend(table.iter().filter(|value| value.is_integer()).map(Exact::to_integer));
            }
            for (i, j, op) in itertools::iproduct!(0..table.len(), 0..table.len(), "+-*/".chars()) {
                let Some(value) = apply(table[i], op, table[j]).filter(|_| i != j) else { continue };
                if !whole_steps || (value.is_integer() && value >= 0.into()) {
                    let rest = (0..table.len()).filter(|&k| k != i && k != j).map(|k| table[k]);
                    tables.insert(rest.chain([value]).sorted().collect());
                }
            }
        }
    }
    made
}

#[derive(Debug, Default)]
pub struct Worked {
    pub value: Exact,
    /// Ascending.
    pub cards: Vec<u16>,
    pub steps: Vec<Exact>,
}

/// Evaluates plain ASCII by cutting it at its last loosest operator. `None` on division by zero.
pub fn evaluate(text: &str) -> Option<Worked> {
    if let Ok(card) = text.parse::<u16>() {
        return Some(Worked { value: i128::from(card).into(), cards: vec![card], steps: Vec::new() });
    }
    let depth = |at: usize| text[..at].matches('(').count() - text[..at].matches(')').count();
    let last = |ops: [char; 2]| text.rmatch_indices(ops).map(|(at, _)| at).find(|&at| depth(at) == 0);
    let Some(at) = last(['+', '-']).or(last(['*', '/'])) else {
        return evaluate(text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).expect("an expression"));
    };
    let (left, right) = (evaluate(&text[..at])?, evaluate(&text[at + 1..])?);
    let value = apply(left.value, text.as_bytes()[at].into(), right.value)?;
    let cards = left.cards.into_iter().merge(right.cards).collect();
    Some(Worked { value, cards, steps: [left.steps, right.steps, vec![value]].concat() })
}

/// Asserts that the text makes the value from the cards, by the rules and with no negative step.
#[track_caller]
pub fn assert_makes(text: &str, value: i128, cards: &[u16], whole_steps: bool, spare_cards: bool) {
    let worked = evaluate(text).unwrap();
    assert_eq!(worked.value, value.into(), "{text}");
    let (used, dealt) = (worked.cards.iter().counts(), cards.iter().counts());
    assert!(used.iter().all(|(card, count)| dealt.get(card) >= Some(count)), "{text} for {cards:?}");
    assert!(spare_cards || used == dealt, "{text} for {cards:?}");
    assert!(worked.steps.iter().all(|step| *step >= 0.into() && (step.is_integer() || !whole_steps)), "{text}");
}
