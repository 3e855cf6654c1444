//! The algebraic forms of four cards, such as `(a+b-c)*d`.
//!
//! A shape is an expression with the cards left blank. Shapes are one form if they differ only by rearranging
//! and by the order of the cards, as `(a+b-c)*d` and `a*(b-c+d)` do.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use serde::Serialize;

use crate::expr::{MarkedTree, Tree};
use crate::game::{Number, Op, Step};

/// The cards in a form.
pub const FORM_CARDS: usize = 4;

/// The forms that are commonly taught, spelled as they are taught.
pub const TAUGHT: [&str; 6] = ["(a+b-c)*d", "(a-b)*c+d", "(a-b/c)*d", "a*b+c-d", "(a-b)*(c+d)", "(a+b)/c*d"];

/// Numbers with no relation among them, at which different forms take different values.
const UNRELATED: [i128; FORM_CARDS] = [1009, 20_011, 300_007, 4_000_037];

/// An algebraic form of four cards, which may fill it in any order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Form {
    /// Such as `(a+b-c)*d`.
    pub form: String,
    /// The hands that it solves.
    pub hands: u64,
}

/// Every form that some operators can write.
pub struct Forms {
    names: Vec<String>,
    /// The index in `names` of the form of each shape. A shape is a tree with every card in place 0.
    by_shape: BTreeMap<Tree, usize>,
}

impl Forms {
    pub fn new(ops: &[Op]) -> Self {
        let shapes_by_value = shapes(FORM_CARDS, ops).into_iter().into_group_map_by(|&shape| least_value(shape));
        let mut forms = Self { names: Vec::new(), by_shape: BTreeMap::new() };
        for (name, shapes) in shapes_by_value.into_values().map(|shapes| (name(&shapes), shapes)).sorted_unstable() {
            forms.by_shape.extend(shapes.into_iter().map(|shape| (shape, forms.names.len())));
            forms.names.push(name);
        }
        forms
    }

    /// The index in `names` of the form of a way, if it uses four cards.
    pub fn of(&self, way: Tree) -> Option<usize> {
        self.by_shape.get(&way.fold(&mut |_| Tree::card(0), &mut Tree::step)).copied()
    }

    /// Every form, the most hands first and equals by name. `by_hand` has the indexes of each hand's forms.
    pub fn ranked(&self, by_hand: &[Vec<usize>]) -> Vec<Form> {
        let counts = by_hand.iter().flatten().counts();
        let hands = |index| counts.get(&index).map_or(0, |&count| count as u64);
        let forms = self.names.iter().enumerate().map(|(index, name)| Form { form: name.clone(), hands: hands(index) });
        forms.sorted_by_key(|form| Reverse(form.hands)).collect()
    }

    /// The hands that at least one of the chosen forms solves.
    pub fn cover(&self, chosen: &[&str], by_hand: &[Vec<usize>]) -> u64 {
        let is_chosen = |&index: &usize| chosen.contains(&self.names[index].as_str());
        by_hand.iter().filter(|forms| forms.iter().any(is_chosen)).count() as u64
    }
}

fn shapes(cards: usize, ops: &[Op]) -> Vec<Tree> {
    if cards == 1 {
        return vec![Tree::card(0)];
    }
    let mut all = Vec::new();
    for left_cards in 1..cards {
        for (&op, left, right) in iproduct!(ops, shapes(left_cards, ops), shapes(cards - left_cards, ops)) {
            all.push(Tree::step(op, left, right));
        }
    }
    all
}

/// The least value over all orders of the cards, which shapes of one form share.
fn least_value(shape: Tree) -> Option<Number> {
    UNRELATED.into_iter().permutations(FORM_CARDS).filter_map(|cards| value(shape, cards)).min()
}

/// The shape's value with these cards in it, from left to right.
fn value(shape: Tree, cards: Vec<i128>) -> Option<Number> {
    let mut cards = cards.into_iter();
    let mut work_out = |op, left: Option<Number>, right: Option<Number>| Some(Step::new(left?, op, right?).ok()?.value);
    shape.fold(&mut |_| cards.next().map(Number::from_integer), &mut work_out)
}

/// The taught spelling if there is one. Otherwise it is the shortest, with brackets first and `+` before `-`.
fn name(shapes: &[Tree]) -> String {
    let spellings = shapes.iter().copied().map(spell);
    spellings.min_by_key(|text| (!TAUGHT.contains(&text.as_str()), text.len(), text.clone())).unwrap_or_default()
}

fn spell(shape: Tree) -> String {
    let (mut text, mut letters) = (String::new(), 'a'..);
    MarkedTree::from(shape).print(
        &mut |_, out| out.extend(letters.next()),
        &|op, out| out.push(op.symbol()),
        &mut text,
    );
    text
}
