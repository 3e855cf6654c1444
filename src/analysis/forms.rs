//! The algebraic forms of four cards: expressions that differ by more than the order of the cards.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use crate::expr::Tree;
use crate::game::{Number, Op};

/// The forms that are commonly taught, spelled as they are taught.
pub const TAUGHT: [&str; 6] = ["(a+b-c)*d", "(a-b)*c+d", "(a-b/c)*d", "a*b+c-d", "(a-b)*(c+d)", "(a+b)/c*d"];

/// Numbers with no relation among them, at which different forms take different values.
const UNRELATED: [i128; 4] = [1009, 20_011, 300_007, 4_000_037];

pub struct Forms {
    pub names: Vec<String>,
    /// The form of each shape: a tree with every card in place 0.
    by_shape: BTreeMap<Tree, usize>,
}

impl Forms {
    pub fn new() -> Self {
        let alike = shapes(UNRELATED.len()).into_iter().into_group_map_by(|&shape| least_value(shape));
        let mut forms = Self { names: Vec::new(), by_shape: BTreeMap::new() };
        for (name, shapes) in alike.into_values().map(|shapes| (name(&shapes), shapes)).sorted() {
            forms.by_shape.extend(shapes.into_iter().map(|shape| (shape, forms.names.len())));
            forms.names.push(name);
        }
        forms
    }

    /// The index in `names` of the form of a way, if it uses four cards.
    pub fn of(&self, way: Tree) -> Option<usize> {
        self.by_shape.get(&way.fold(&mut |_| Tree::card(0), &mut Tree::step)).copied()
    }
}

fn shapes(cards: usize) -> Vec<Tree> {
    if cards == 1 {
        return vec![Tree::card(0)];
    }
    let cuts = (1..cards).flat_map(|left| iproduct!(Op::ALL.iter().copied(), shapes(left), shapes(cards - left)));
    cuts.map(|(op, left, right)| Tree::step(op, left, right)).collect()
}

/// The least value over all orders of the cards, which shapes of one form share.
fn least_value(shape: Tree) -> Option<Number> {
    let value = |cards: Vec<i128>| {
        let mut cards = cards.into_iter();
        shape.fold(&mut |_| cards.next().map(Number::from_integer), &mut |op, left, right| {
            Some(crate::game::Step::new(left?, op, right?).ok()?.value)
        })
    };
    UNRELATED.into_iter().permutations(UNRELATED.len()).filter_map(value).min()
}

/// The taught spelling if there is one. Else the shortest, with brackets first and `+` before `-`.
fn name(shapes: &[Tree]) -> String {
    let spell = |shape: &Tree| {
        let (mut text, mut letters) = (String::new(), 'a'..);
        shape.print(&mut |_, out| out.extend(letters.next()), &|op, out| out.push(op.symbol()), &mut text);
        text
    };
    shapes
        .iter()
        .map(spell)
        .min_by_key(|text| (!TAUGHT.contains(&text.as_str()), text.len(), text.clone()))
        .unwrap_or_default()
}
