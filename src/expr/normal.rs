//! The one definition of "the same solution": equal normal forms. See `docs/distinct.md`.

use arrayvec::ArrayVec;

use super::{Node, Tree};
use crate::hand::{Hand, MAX_CARDS};
use crate::number::{Op, Value};

/// A term of a sum or a factor of a product.
#[derive(Clone, Copy)]
struct Member {
    /// Subtracted, or divided by.
    inverse: bool,
    tree: Tree,
    value: Value,
}

type Members = ArrayVec<Member, MAX_CARDS>;

/// The tree with each sum and product flattened, sorted and rid of what does nothing.
///
/// It must have no negative step, and at most six cards.
pub fn normal_form(tree: Tree, hand: &Hand) -> Tree {
    tree.fold(&mut Tree::card, &mut |op, left, right| {
        let family = op.family();
        let mut members = Members::new();
        flatten(left, family, false, hand, &mut members);
        flatten(right, family, !op.commutes(), hand, &mut members);
        members.sort_unstable_by_key(|member| (member.inverse, member.tree));
        let idle = largest_idle_group(&members, family);
        let inverse_op = if family == Op::Add { Op::Sub } else { Op::Div };
        let mut kept = members.iter().enumerate().filter(|(i, _)| idle >> i & 1 == 0).map(|(_, member)| member);
        let first = kept.next().expect("a proper group leaves a member").tree;
        kept.fold(first, |tree, member| Tree::step(if member.inverse { inverse_op } else { family }, tree, member.tree))
    })
}

/// Collects the members of a normal form, which lie along its left edge.
fn flatten(mut tree: Tree, family: Op, inverse: bool, hand: &Hand, members: &mut Members) {
    let mut push = |tree: Tree, inverse: bool| {
        let value = tree.value(hand).expect("a member of a solution has a value");
        members.push(Member { inverse, tree, value });
    };
    while tree.is_in(family)
        && let Node::Step(op, rest, member) = tree.root()
    {
        push(member, if op.commutes() { inverse } else { !inverse });
        tree = rest;
    }
    push(tree, inverse);
}

/// The largest proper group that adds 0 or multiplies by 1 and may be dropped, a bit a member.
fn largest_idle_group(members: &[Member], family: Op) -> u32 {
    let neutral = Value::whole((family == Op::Mul).into());
    let everyone = (1 << members.len()) - 1;
    // Sorting put the members that are added or multiplied first.
    let direct = (1 << members.partition_point(|member| !member.inverse)) - 1;
    let total = |mut group: u32| {
        let mut total = neutral;
        while group != 0 {
            total = total.apply(family, members[group.trailing_zeros() as usize].value).expect("six cards fit");
            group &= group - 1;
        }
        total
    };
    let is_idle = |group: u32| total(group & direct) == total(group & !direct);
    let may_stay = |rest: u32| rest & direct != 0 || (rest.is_power_of_two() && is_idle(rest));
    (1..everyone)
        .filter(|&group| is_idle(group) && may_stay(everyone ^ group))
        .max_by_key(|group| group.count_ones())
        .unwrap_or(0)
}
