//! A slow, plain solver and evaluator that share no code with the product.

mod distinct;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use distinct::normal;
use itertools::{Itertools, iproduct};

pub type Exact = num_rational::Ratio<i128>;

const BOUND: i128 = 10_i128.pow(18);

fn is_within_bound(value: &Exact) -> bool {
    value.numer().abs() <= BOUND && *value.denom() <= BOUND
}

/// `None` if the step has no result, or a power or a factorial passes the bound. A factorial ignores `b`.
pub fn apply(a: Exact, sign: char, b: Exact) -> Option<Exact> {
    let product = |mut factors: Box<dyn Iterator<Item = Exact>>| {
        factors.try_fold(Exact::from(1), |product, factor| Some(product * factor).filter(is_within_bound))
    };
    match sign {
        '+' => Some(a + b),
        '-' => Some(a - b),
        '*' => Some(a * b),
        '/' => (b != 0.into()).then(|| a / b),
        '^' if !b.is_integer() || (a == 0.into() && b <= 0.into()) => None,
        '^' => {
            // Only 0, 1 and -1 survive 100 factors, and their powers go round in twos.
            let times = b.numer().abs().min(100 + b.numer().abs() % 2) as usize;
            product(Box::new(std::iter::repeat_n(if b < 0.into() { a.recip() } else { a }, times)))
        }
        _ if !a.is_integer() || a < 0.into() => None,
        _ => product(Box::new((1..=a.to_integer()).map(Exact::from))),
    }
}

/// The rules that say what a solution is.
#[derive(Clone, Copy, Debug)]
pub struct Game<'a> {
    pub ops: &'a str,
    pub whole_steps: bool,
    pub spare_cards: bool,
}

impl Game<'_> {
    /// The result, if the step is legal.
    pub fn step(&self, a: Exact, sign: char, b: Exact) -> Option<Exact> {
        let value = self.ops.contains(sign).then(|| apply(a, sign, b))??;
        let is_whole = value.is_integer() && value >= 0.into();
        ((is_whole || !self.whole_steps) && (is_within_bound(&value) || !self.ops.contains(['^', '!'])))
            .then_some(value)
    }

    /// The whole numbers that can be made, negative steps allowed, each with the fewest `^` and `!` that it takes.
    pub fn makes(&self, numbers: &[Exact]) -> BTreeMap<i128, usize> {
        let values = self.usable(numbers).into_iter().flat_map(|numbers| self.values(&numbers));
        let wholes = values.filter(|(value, _)| value.is_integer()).map(|(value, count)| (value.to_integer(), count));
        wholes.into_grouping_map().min().into_iter().collect()
    }

    pub fn cards_make(&self, cards: &[u16]) -> BTreeMap<i128, usize> {
        self.makes(&cards.iter().map(|&card| Exact::from(i128::from(card))).collect_vec())
    }

    fn usable<T: Clone>(&self, numbers: &[T]) -> Vec<Vec<T>> {
        let is_usable = |some: &Vec<T>| some.len() == numbers.len() || (self.spare_cards && !some.is_empty());
        numbers.iter().cloned().powerset().filter(is_usable).collect()
    }

    fn values(&self, numbers: &[Exact]) -> Vec<(Exact, usize)> {
        let mut made = if let [only] = *numbers { vec![(only, 0)] } else { Vec::new() };
        for (left, right) in cuts(numbers) {
            let (lefts, rights) = (self.values(&left), self.values(&right));
            for (&(a, ours), sign, &(b, theirs)) in iproduct!(&lefts, "+-*/^".chars(), &rights) {
                made.extend(self.step(a, sign, b).map(|value| (value, ours + theirs + usize::from(sign == '^'))));
            }
        }
        let mut next = 0;
        while let Some(&(value, count)) = made.get(next) {
            made.extend(
                self.step(value, '!', value).filter(|&result| result != value).map(|result| (result, count + 1)),
            );
            next += 1;
        }
        made.sort_by_key(|(value, count)| (value.into_raw(), *count));
        made.dedup_by_key(|(value, _)| value.into_raw());
        made
    }

    /// Asserts that the text makes the value from the cards, by legal steps.
    #[track_caller]
    pub fn assert_makes(&self, text: &str, value: i128, cards: &[u16]) -> Worked {
        let worked = work(&parse(text), self).unwrap_or_else(|| panic!("{text} has an illegal step"));
        assert_eq!(worked.value, value.into(), "{text}");
        let (used, dealt) = (worked.cards.iter().counts(), cards.iter().counts());
        assert!(used.iter().all(|(card, count)| dealt.get(card) >= Some(count)), "{text} for {cards:?}");
        assert!(self.spare_cards || used == dealt, "{text} for {cards:?}");
        worked
    }
}

/// Each way to deal the items into a left and a right pile, with neither empty.
fn cuts<T: Copy + Ord>(items: &[T]) -> BTreeSet<(Vec<T>, Vec<T>)> {
    let pile = |chosen: usize| (0..items.len()).filter(|i| chosen >> i & 1 == 1).map(|i| items[i]).sorted().collect();
    (1..(1 << items.len()) - 1).map(|chosen| (pile(chosen), pile(!chosen))).collect()
}

/// The whole numbers that the cards make with `+ - * /`.
pub fn reachable(cards: &[u16], whole_steps: bool, spare_cards: bool) -> BTreeSet<i128> {
    Game { ops: "+-*/", whole_steps, spare_cards }.cards_make(cards).into_keys().collect()
}

pub fn reachable_from(table: Vec<Exact>, whole_steps: bool, spare_cards: bool) -> BTreeSet<i128> {
    Game { ops: "+-*/", whole_steps, spare_cards }.makes(&table).into_keys().collect()
}

/// An expression. A factorial has its operand on both sides.
#[derive(Debug)]
pub enum Tree {
    Card(u16),
    Step(Rc<Tree>, char, Rc<Tree>),
}

/// Reads plain ASCII by cutting it at its loosest operator: the last of those, or the first `^`.
pub fn parse(text: &str) -> Rc<Tree> {
    if let Ok(card) = text.parse() {
        return Tree::Card(card).into();
    }
    let depth = |at: usize| text[..at].matches('(').count() - text[..at].matches(')').count();
    let outside =
        |signs: &[char]| text.match_indices(signs).map(|(at, _)| at).filter(|&at| depth(at) == 0).collect_vec();
    let loosest = outside(&['+', '-']).pop().or(outside(&['*', '/']).pop()).or(outside(&['^']).first().copied());
    if let Some(at) = loosest {
        Tree::Step(parse(&text[..at]), text.as_bytes()[at].into(), parse(&text[at + 1..])).into()
    } else if let Some(operand) = text.strip_suffix('!').map(parse) {
        Tree::Step(operand.clone(), '!', operand).into()
    } else {
        parse(text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).expect("an expression"))
    }
}

#[derive(Debug, Default)]
pub struct Worked {
    pub value: Exact,
    /// Ascending.
    pub cards: Vec<u16>,
    pub steps: Vec<Exact>,
}

fn work(tree: &Tree, game: &Game) -> Option<Worked> {
    let (left, sign, right) = match tree {
        Tree::Card(card) => return Some(Worked { value: i128::from(*card).into(), cards: vec![*card], steps: vec![] }),
        Tree::Step(left, '!', _) => (work(left, game)?, '!', Worked::default()),
        Tree::Step(left, sign, right) => (work(left, game)?, *sign, work(right, game)?),
    };
    let value = game.step(left.value, sign, right.value)?;
    let cards = left.cards.into_iter().merge(right.cards).collect();
    Some(Worked { value, cards, steps: [left.steps, right.steps, vec![value]].concat() })
}

/// Evaluates plain ASCII with `+ - * /`. `None` on division by zero.
pub fn evaluate(text: &str) -> Option<Worked> {
    work(&parse(text), &Game { ops: "+-*/", whole_steps: false, spare_cards: false })
}

/// Asserts that the text makes the value from the cards with `+ - * /`, and has no negative step.
#[track_caller]
pub fn assert_makes(text: &str, value: i128, cards: &[u16], whole_steps: bool, spare_cards: bool) {
    let worked = Game { ops: "+-*/", whole_steps, spare_cards }.assert_makes(text, value, cards);
    assert!(worked.steps.iter().all(|step| *step >= 0.into()), "{text}");
}
