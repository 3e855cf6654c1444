//! The definition of distinct solutions in `docs/reference.md`, word for word.

use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::{Itertools, iproduct};

use super::{Exact, Game, Tree, apply, cuts};

/// A card, or a sum or product of members. Each member has the sign that takes it in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Normal {
    Card(u16),
    Sum(Vec<Member>),
    Product(Vec<Member>),
}

type Member = (char, Normal);

impl Game<'_> {
    /// The normal form of every expression that makes the target with no negative step.
    pub fn distinct_solutions(&self, cards: &[u16], target: i128) -> BTreeSet<Normal> {
        let ways = self.usable(cards).into_iter().flat_map(|cards| self.expressions(&cards));
        ways.filter(|(value, _)| *value == target.into()).map(|(_, tree)| normal(&tree)).collect()
    }

    fn expressions(&self, cards: &[u16]) -> Vec<(Exact, Rc<Tree>)> {
        if let [card] = *cards {
            return vec![(i128::from(card).into(), Tree::Card(card).into())];
        }
        let mut all = Vec::new();
        for (left, right) in cuts(cards) {
            let (lefts, rights) = (self.expressions(&left), self.expressions(&right));
            for ((a, left_tree), sign, (b, right_tree)) in iproduct!(&lefts, self.ops.chars(), &rights) {
                // `b+a` adds nothing to `a+b`.
                if ("-/".contains(sign) || left <= right)
                    && let Some(value) = self.step(*a, sign, *b).filter(|value| *value >= 0.into())
                {
                    all.push((value, Tree::Step(left_tree.clone(), sign, right_tree.clone()).into()));
                }
            }
        }
        all
    }
}

pub fn normal(tree: &Tree) -> Normal {
    let signs = match tree {
        Tree::Card(card) => return Normal::Card(*card),
        Tree::Step(_, '+' | '-', _) => ['+', '-'],
        Tree::Step(..) => ['*', '/'],
    };
    let mut members = Vec::new();
    flatten(tree, signs, false, &mut members);
    members.sort_by_key(|(sign, member)| {
        (*sign, spelling(member).len(), spelling(member).into_iter().rev().collect_vec())
    });
    match without_idle_group(members, signs) {
        members if members.len() == 1 => members[0].1.clone(),
        members if signs[0] == '+' => Normal::Sum(members),
        members => Normal::Product(members),
    }
}

/// Lists the members of a whole sum or product. One whose normal form is of the same kind gives its own members.
fn flatten(tree: &Tree, signs: [char; 2], is_inverse: bool, members: &mut Vec<Member>) {
    if let Tree::Step(left, sign, right) = tree
        && signs.contains(sign)
    {
        flatten(left, signs, is_inverse, members);
        return flatten(right, signs, is_inverse != (*sign == signs[1]), members);
    }
    let own = match (normal(tree), signs[0]) {
        (Normal::Sum(own), '+') | (Normal::Product(own), '*') => own,
        (other, _) => vec![(signs[0], other)],
    };
    members
        .extend(own.into_iter().map(|(sign, member)| (signs[usize::from(is_inverse != (sign == signs[1]))], member)));
}

fn without_idle_group(members: Vec<Member>, [direct, _]: [char; 2]) -> Vec<Member> {
    let neutral = Exact::from(i128::from(direct == '*'));
    let is_idle = |group: &[Member]| total(neutral, group) == neutral;
    let may_stay = |rest: &[Member]| rest.iter().any(|(sign, _)| *sign == direct) || (rest.len() == 1 && is_idle(rest));
    let mut shortest = members.clone();
    for group in 1..(1 << members.len()) - 1 {
        let pick = |is_in_group: bool| {
            let places = (0..members.len()).filter(|place| (group >> place & 1 == 1) == is_in_group);
            places.map(|place| members[place].clone()).collect_vec()
        };
        if is_idle(&pick(true)) && may_stay(&pick(false)) && pick(false).len() <= shortest.len() {
            shortest = pick(false);
        }
    }
    shortest
}

fn total(start: Exact, members: &[Member]) -> Exact {
    members.iter().fold(start, |total, (sign, member)| {
        let value = match member {
            Normal::Card(card) => i128::from(*card).into(),
            Normal::Sum(terms) => self::total(0.into(), terms),
            Normal::Product(factors) => self::total(1.into(), factors),
        };
        apply(total, *sign, value).unwrap()
    })
}

/// Prefix notation, with the signs numbered after the cards. Members sort by its length, and then from its end.
fn spelling(normal: &Normal) -> Vec<usize> {
    match normal {
        Normal::Card(card) => vec![usize::from(*card)],
        Normal::Sum(members) | Normal::Product(members) => {
            let signs = members[1..].iter().rev().map(|(sign, _)| 10_000 + "+-*/".find(*sign).unwrap());
            signs.chain(members.iter().flat_map(|(_, member)| spelling(member))).collect()
        }
    }
}
