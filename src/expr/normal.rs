//! The one definition of "the same solution": equal normal forms. See `docs/distinct.md`.
//!
//! `tests/suite/naive.rs` has the same definition, written for reading and not for speed.

use arrayvec::ArrayVec;

use super::way::Operand;
use super::{Tree, Way, WorkedStep};
use crate::game::{Fraction, MAX_RATED_CARDS, Op, Value};

/// A card, or a sum or product as a sorted list of its members.
#[derive(Clone, Copy)]
pub struct Flat {
    /// The members in their order, as one expression. Equal trees have equal members.
    pub tree: Tree,
    value: Value,
    /// Where its members lie in the [`Flattener`]. A card has none.
    members: (u32, u32),
}

impl Flat {
    pub fn card(card: Operand) -> Self {
        Self { tree: card.tree, value: card.value, members: (0, 0) }
    }
}

/// An expression at both stages. A sum that goes on takes the first, so that all of it is flattened before
/// anything is dropped. Any other step takes the second.
#[derive(Clone, Copy)]
pub struct Flattened {
    /// Its outermost sum or product, with every member.
    pub whole: Flat,
    /// The same without the members that do nothing: its normal form.
    pub normal: Flat,
}

impl Flattened {
    pub fn card(card: Operand) -> Self {
        Self { whole: Flat::card(card), normal: Flat::card(card) }
    }
}

/// A term of a sum or a factor of a product, in normal form.
#[derive(Clone, Copy)]
struct Member {
    /// Whether it is subtracted, or divided by.
    is_inverse: bool,
    normal: Flat,
}

impl Member {
    fn op(&self, family: Op) -> Op {
        if self.is_inverse { family.inverse() } else { family }
    }
}

/// Holds the members of many sums and products, so that each of those is cheap to copy.
pub struct Flattener {
    members: Vec<Member>,
}

impl Flattener {
    pub fn with_capacity(members: usize) -> Self {
        Self { members: Vec::with_capacity(members) }
    }

    /// The sum or product that this step ends.
    pub fn flatten(&mut self, op: Op, left: &Flattened, right: &Flattened, value: Value) -> Flat {
        let start = self.members.len();
        self.push_members(op.family(), left, false);
        // Subtracting a sum, or dividing by a product, turns each of its members over.
        self.push_members(op.family(), right, !op.commutes());
        self.members[start..].sort_unstable_by_key(|member| (member.is_inverse, member.normal.tree));
        self.end_flat(start, op.family(), value)
    }

    /// Drops the largest proper group of members that adds 0 or multiplies by 1.
    pub fn finish(&mut self, whole: Flat) -> Flattened {
        let Some(family) = whole.tree.op().map(Op::family) else { return Flattened { whole, normal: whole } };
        let idle = largest_idle_group(&self.members[span(whole)], family);
        if idle == 0 {
            return Flattened { whole, normal: whole };
        }
        let start = self.members.len();
        for (bit, place) in span(whole).enumerate() {
            if idle >> bit & 1 == 0 {
                self.members.push(self.members[place]);
            }
        }
        let normal = match self.members[start..] {
            [only] => only.normal,
            _ => self.end_flat(start, family, whole.value),
        };
        Flattened { whole, normal }
    }

    /// Pushes what an operand brings to a sum or product: its own members if it is one too, and else itself.
    #[inline]
    fn push_members(&mut self, family: Op, operand: &Flattened, is_inverse: bool) {
        let flat = if operand.whole.tree.is_in(family) { operand.whole } else { operand.normal };
        if !flat.tree.is_in(family) {
            return self.members.push(Member { is_inverse, normal: flat });
        }
        for place in span(flat) {
            let member = self.members[place];
            self.members.push(Member { is_inverse: member.is_inverse != is_inverse, ..member });
        }
    }

    /// The sum or product of the members from `start` on. The first of them is never inverse.
    fn end_flat(&self, start: usize, family: Op, value: Value) -> Flat {
        let mut tree = self.members[start].normal.tree;
        for member in &self.members[start + 1..] {
            tree = Tree::step(member.op(family), tree, member.normal.tree);
        }
        Flat { tree, value, members: (start as u32, self.members.len() as u32) }
    }
}

fn span(flat: Flat) -> std::ops::Range<usize> {
    flat.members.0 as usize..flat.members.1 as usize
}

/// The largest proper group that adds 0 or multiplies by 1 and may be dropped, with a bit for each member.
fn largest_idle_group(members: &[Member], family: Op) -> usize {
    let neutral = family.neutral() as i64;
    // What each group adds, or multiplies by. A new member doubles the groups: each without it, and with it.
    let mut results: ArrayVec<Fraction<i64>, { 1 << MAX_RATED_CARDS }> = ArrayVec::new();
    results.push(Fraction::whole(neutral));
    for member in members {
        let (op, value) = (member.op(family), member.normal.value.to_fraction());
        for group in 0..results.len() {
            results.push(results[group].apply(op, value));
        }
    }
    let (everyone, is_idle) = (results.len() - 1, |group: usize| results[group].is(neutral));
    // Sorting put the members that are added or multiplied first.
    let direct = (1 << members.iter().filter(|member| !member.is_inverse).count()) - 1;
    let may_stay = |rest: usize| rest & direct != 0 || (rest.is_power_of_two() && is_idle(rest));
    let groups = (1..everyone).filter(|&group| is_idle(group) && may_stay(everyone ^ group));
    groups.max_by_key(|group| group.count_ones()).unwrap_or(0)
}

/// The normal form of one way.
pub fn normal_form(way: &Way) -> Tree {
    let mut flattener = Flattener::with_capacity(4 * MAX_RATED_CARDS);
    // The results that no step has used yet.
    let mut waiting: Vec<Flattened> = Vec::new();
    for &WorkedStep { op, left, right, value } in &way.steps {
        let [right, left] = [right, left]
            .map(|operand| operand.tree.op().and_then(|_| waiting.pop()).unwrap_or(Flattened::card(operand)));
        let whole = flattener.flatten(op, &left, &right, value);
        waiting.push(flattener.finish(whole));
    }
    waiting.pop().map_or(way.tree, |last| last.normal.tree)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::Expr;

    fn normal(text: &str) -> String {
        let cards = text.split(|c: char| !c.is_ascii_digit()).filter_map(|card| card.parse().ok());
        let hand = crate::game::Hand::new(&Vec::from_iter(cards)).unwrap();
        Expr::new(normal_form(&Way::new(Expr::read(text, &hand).unwrap().tree(), &hand)), &hand).to_string()
    }

    #[test]
    fn a_whole_sum_is_flattened_before_anything_is_dropped() {
        for text in ["1+10+13+11-11", "1+11-11+10+13", "13+(11-(11-10))+1"] {
            assert_eq!(normal(text), "11+13");
        }
    }

    #[test]
    fn what_is_left_of_a_member_joins_its_parent() {
        assert_eq!(normal("(5+6)*1+13"), "5+6+13");
        assert_eq!(normal("(8+4-4)*3"), "3*8");
        assert_eq!(normal("5-5-0"), "0");
    }
}
