//! The one definition of "the same solution": equal normal forms. See "Distinct solutions" in `docs/reference.md`.
//!
//! `tests/suite/naive/distinct.rs` has the same definition, written for reading and not for speed.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::tree::Tree;
use super::ways::{Operand, Way, WorkedStep};
use crate::game::{Fraction, MAX_RATED_CARDS, Op, Value};

/// A card, or a sum or product as a sorted list of its members.
#[derive(Clone, Copy)]
pub struct Flat {
    /// The members in their order, as one expression. Equal trees have equal members.
    pub tree: Tree,
    /// Where its members begin in the [`Flattener`], and end. A card has none.
    start: u32,
    end: u32,
}

impl Flat {
    /// It sorts before any other.
    pub const NONE: Self = Self { tree: Tree::from_number(0), start: 0, end: 0 };

    fn members(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// An expression before and after its idle members are dropped. A sum that goes on takes the first, so that all of it
/// is flattened before anything is dropped. Any other step takes the second.
#[derive(Clone, Copy)]
pub struct Stages {
    /// Its outermost sum or product, with every member.
    pub whole: Flat,
    /// Its normal form.
    pub normal: Flat,
    /// The place of that in the [`Flattener`].
    place: u32,
}

/// A term of a sum or a factor of a product, in normal form. It is one number, so that members sort fast.
///
/// From the top, it holds whether it is subtracted or divided by, its tree of up to five cards, and its place among
/// the normal forms.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member(u64);

impl Member {
    const PLACE_BITS: u32 = 27;

    fn new(tree: Tree, place: u32) -> Self {
        Self(tree.as_number() << Self::PLACE_BITS | u64::from(place))
    }

    fn turned_if(self, turns: bool) -> Self {
        Self(self.0 ^ u64::from(turns) << 63)
    }

    fn is_inverse(self) -> bool {
        self.0 >> 63 == 1
    }

    fn tree(self) -> Tree {
        Tree::from_number(self.0 << 1 >> (Self::PLACE_BITS + 1))
    }

    fn place(self) -> usize {
        (self.0 % (1 << Self::PLACE_BITS)) as usize
    }

    fn op(self, family: Op) -> Op {
        if self.is_inverse() { family.inverse() } else { family }
    }
}

/// Holds the members of many sums and products, so that each of those is cheap to copy.
#[derive(Default)]
pub struct Flattener {
    members: Vec<Member>,
    normal_forms: Vec<(Flat, Value)>,
}

impl Flattener {
    pub fn clear(&mut self) {
        self.members.clear();
        self.normal_forms.clear();
    }

    pub fn card(&mut self, tree: Tree, value: Value) -> Stages {
        let card = Flat { tree, start: 0, end: 0 };
        self.keep(card, card, value)
    }

    /// The sum or product that this step ends.
    #[inline(always)]
    pub fn flatten(&mut self, op: Op, left: &Stages, right: &Stages) -> Flat {
        let (start, family) = (self.members.len(), op.family());
        self.push_members(start, family, left, false);
        // Subtracting a sum, or dividing by a product, turns each of its members over.
        self.push_members(start, family, right, !op.commutes());
        self.end_flat(start, family)
    }

    /// Drops from a sum or product the largest proper group of members that adds 0 or multiplies by 1.
    #[inline(always)]
    pub fn finish(&mut self, whole: Flat, value: Value) -> Stages {
        let family = if whole.tree.is_in(Op::Add) { Op::Add } else { Op::Mul };
        let members = &self.members[whole.members()];
        let idle = if self.may_have_idle_group(members, family) { self.largest_idle_group(members, family) } else { 0 };
        if idle == 0 {
            return self.keep(whole, whole, value);
        }
        let start = self.members.len();
        for (bit, place) in whole.members().enumerate() {
            if idle >> bit & 1 == 0 {
                self.members.push(self.members[place]);
            }
        }
        let normal = match self.members[start..] {
            [only] => self.normal_forms[only.place()].0,
            _ => self.end_flat(start, family),
        };
        self.keep(whole, normal, value)
    }

    fn keep(&mut self, whole: Flat, normal: Flat, value: Value) -> Stages {
        self.normal_forms.push((normal, value));
        Stages { whole, normal, place: self.normal_forms.len() as u32 - 1 }
    }

    /// Adds what an operand brings to a sum or product: its own members if it is one too, and else itself.
    #[inline(always)]
    fn push_members(&mut self, start: usize, family: Op, operand: &Stages, is_inverse: bool) {
        let flat = if operand.whole.tree.is_in(family) { operand.whole } else { operand.normal };
        if !flat.tree.is_in(family) {
            return self.insert(start, Member::new(flat.tree, operand.place).turned_if(is_inverse));
        }
        for place in flat.members() {
            self.insert(start, self.members[place].turned_if(is_inverse));
        }
    }

    /// Puts a member in its place among those from `start` on, which are sorted.
    #[inline(always)]
    fn insert(&mut self, start: usize, mut member: Member) {
        for held in &mut self.members[start..] {
            (*held, member) = (member.min(*held), member.max(*held));
        }
        self.members.push(member);
    }

    /// The sum or product of the members from `start` on. The first of them is never inverse.
    #[inline(always)]
    fn end_flat(&self, start: usize, family: Op) -> Flat {
        let mut tree = self.members[start].tree();
        for member in &self.members[start + 1..] {
            tree = Tree::step(member.op(family), tree, member.tree());
        }
        Flat { tree, start: start as u32, end: self.members.len() as u32 }
    }

    /// False spares trying each group.
    #[inline(always)]
    fn may_have_idle_group(&self, members: &[Member], family: Op) -> bool {
        let (neutral, value) = (family.neutral(), |member: &Member| self.normal_forms[member.place()].1);
        if let [a, b] = members {
            // A proper group of two members is one of them.
            return [value(a), value(b)].iter().any(|value| value.num == neutral * value.den);
        }
        // Members above 0, or in a product above 1, are idle only if an inverse one undoes others.
        members.iter().any(|member| member.is_inverse() || value(member).num <= neutral * value(member).den)
    }

    /// The largest proper group that adds 0 or multiplies by 1 and may be dropped, with a bit for each member.
    #[inline(never)]
    fn largest_idle_group(&self, members: &[Member], family: Op) -> usize {
        let neutral = family.neutral() as i64;
        let value = |member: &Member| self.normal_forms[member.place()].1.to_fraction();
        // What each group adds, or multiplies by. A new member doubles the groups: each without it, and with it.
        let mut results: ArrayVec<Fraction<i64>, { 1 << MAX_RATED_CARDS }> = ArrayVec::new();
        results.push(Fraction::whole(neutral));
        for member in members {
            let (op, value) = (member.op(family), value(member));
            for group in 0..results.len() {
                results.push(results[group].apply(op, value));
            }
        }
        let (everyone, is_idle) = (results.len() - 1, |group: usize| results[group].is(neutral));
        // Sorting put the members that are added or multiplied first.
        let direct = (1 << members.iter().filter(|member| !member.is_inverse()).count()) - 1;
        let may_stay = |rest: usize| rest & direct != 0 || (rest.is_power_of_two() && is_idle(rest));
        let groups = (1..everyone).filter(|&group| is_idle(group) && may_stay(everyone ^ group));
        groups.max_by_key(|group| group.count_ones()).unwrap_or(0)
    }
}

/// The normal form of one way.
pub fn normal_form(way: &Way) -> Tree {
    let mut flattener = Flattener { members: Vec::with_capacity(32), normal_forms: Vec::with_capacity(16) };
    // The results that no step has used yet.
    let mut waiting: ArrayVec<Stages, MAX_RATED_CARDS> = ArrayVec::new();
    for &WorkedStep { op, left, right, value } in &way.steps {
        let [right, left] = [right, left].map(|Operand { tree, value }| {
            tree.op().and_then(|_| waiting.pop()).unwrap_or_else(|| flattener.card(tree, value))
        });
        let whole = flattener.flatten(op, &left, &right);
        waiting.push(flattener.finish(whole, value));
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
