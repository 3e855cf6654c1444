//! The one definition of "the same solution": equal normal forms. See `docs/distinct.md`.

use arrayvec::ArrayVec;

use super::way::Operand;
use super::{Tree, Way, WorkedStep};
use crate::game::{MAX_RATED_CARDS, Op, Value};

/// A normal form: a card, a sum or a product.
#[derive(Clone, Copy)]
struct Form {
    tree: Tree,
    value: Value,
    /// Its terms or factors, a bit for each form that is one.
    members: u16,
    /// Those of them that are subtracted, or divided by.
    inverse: u16,
}

/// A term of a sum or a factor of a product.
#[derive(Clone, Copy)]
struct Member {
    is_inverse: bool,
    /// Its place among the forms.
    place: usize,
    tree: Tree,
    value: Value,
}

/// The way's tree with each sum and product flattened, sorted and rid of what does nothing.
pub fn normal_form(way: &Way) -> Tree {
    let mut forms: ArrayVec<Form, { 2 * MAX_RATED_CARDS }> = ArrayVec::new();
    // The results that no step has used yet, as places in `forms`.
    let mut waiting: ArrayVec<usize, MAX_RATED_CARDS> = ArrayVec::new();
    for step in &way.steps {
        let mut place = |operand: &Operand| {
            operand.tree.op().and_then(|_| waiting.pop()).unwrap_or_else(|| {
                forms.push(Form { tree: operand.tree, value: operand.value, members: 0, inverse: 0 });
                forms.len() - 1
            })
        };
        let (right, left) = (place(&step.right), place(&step.left));
        let form = combine(&forms, left, step, right);
        waiting.push(forms.len());
        forms.push(form);
    }
    forms.last().map_or(way.tree, |form| form.tree)
}

#[inline]
fn combine(forms: &[Form], left: usize, step: &WorkedStep, right: usize) -> Form {
    let (op, value, family) = (step.op, step.value, step.op.family());
    let flat = |form: usize| {
        let Form { tree, members, inverse, .. } = forms[form];
        if tree.is_in(family) { (members, inverse) } else { (1 << form, 0) }
    };
    let (ours, theirs) = (flat(left), flat(right));
    // Subtracting a sum, or dividing by a product, turns each of its members over.
    let turned = if op.commutes() { theirs.1 } else { theirs.0 & !theirs.1 };
    let (members, inverse) = (ours.0 | theirs.0, ours.1 | turned);
    // Most steps have nothing to flatten. Settling them here saves 8% of the instructions that solve and rate a table.
    if members == 1 << left | 1 << right {
        let (a, b, neutral) = (forms[left].tree, forms[right].tree, op.neutral());
        match (step.left.is(neutral), step.right.is(neutral)) {
            (false, false) => {
                let tree = if op.commutes() { Tree::step(op, a.min(b), a.max(b)) } else { Tree::step(op, a, b) };
                return Form { tree, value, members, inverse };
            }
            (false, true) => return forms[left],
            (true, false) if op.commutes() => return forms[right],
            _ => {}
        }
    }
    let mut sorted: ArrayVec<Member, MAX_RATED_CARDS> = ArrayVec::new();
    for place in places(members) {
        let Form { tree, value, .. } = forms[place];
        sorted.push(Member { is_inverse: inverse >> place & 1 == 1, place, tree, value });
    }
    sorted.sort_unstable_by_key(|member| (member.is_inverse, member.tree));
    let idle = if may_idle(&sorted, family) { largest_idle_group(&sorted, family) } else { 0 };
    let mut kept = sorted.iter().enumerate().filter(|(i, _)| idle >> i & 1 == 0).map(|(_, member)| member);
    let first = kept.next().expect("a proper group leaves a member");
    let (tree, members) = kept.fold((first.tree, 1 << first.place), |(tree, members), member| {
        let op = if member.is_inverse { family.inverse() } else { family };
        (Tree::step(op, tree, member.tree), members | 1 << member.place)
    });
    if members == 1 << first.place {
        forms[first.place]
    } else {
        Form { tree, value, members, inverse: inverse & members }
    }
}

/// The places whose bits are set.
fn places(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set ^= 1 << lowest;
        Some(lowest)
    })
}

/// False if no proper group can add 0 or multiply by 1. Not trying each group saves 3% of the instructions.
fn may_idle(sorted: &[Member], family: Op) -> bool {
    // Members above 0, or in a product above 1, are idle only if an inverse one undoes the others.
    let raises = |member: &Member| member.value.num > member.value.den * family.neutral();
    let cancel = |a: &Member, b: &Member| !a.is_inverse && b.is_inverse && a.value.num == b.value.num;
    !sorted.iter().all(raises)
        || match sorted {
            [a, b, c] => cancel(a, b) || cancel(a, c) || cancel(b, c),
            _ => sorted.iter().any(|member| member.is_inverse),
        }
}

/// The largest proper group that adds 0 or multiplies by 1 and may be dropped, a bit a member.
fn largest_idle_group(members: &[Member], family: Op) -> usize {
    // What each group adds, or multiplies by, as a fraction. `Value` shows why six cards fit.
    let mut effects: ArrayVec<(i64, i64), { 1 << MAX_RATED_CARDS }> = ArrayVec::new();
    let neutral = family.neutral() as i64;
    effects.push((neutral, 1));
    // A bit for each group: whether it is idle. A new member doubles the groups, each with it and without.
    let mut idle: u64 = 0;
    for member in members {
        let (num, den) = (member.value.num as i64, member.value.den as i64);
        // The member takes a/b to (a * times + b * plus) / (b * over).
        let (times, plus, over) = match (family, member.is_inverse) {
            (Op::Add, is_inverse) => (den, if is_inverse { -num } else { num }, den),
            (_, false) => (num, 0, den),
            (_, true) => (den, 0, num),
        };
        for group in 0..effects.len() {
            let (a, b) = effects[group];
            let (a, b) = (a * times + b * plus, b * over);
            idle |= u64::from(a == neutral * b) << effects.len();
            effects.push((a, b));
        }
    }
    // The group of all the members is not proper.
    idle &= !(1 << (effects.len() - 1));
    if idle == 0 {
        return 0;
    }
    let (everyone, is_idle) = (effects.len() - 1, |group: usize| idle >> group & 1 == 1);
    // Sorting put the members that are added or multiplied first.
    let direct = (1 << members.partition_point(|member| !member.is_inverse)) - 1;
    let may_stay = |rest: usize| rest & direct != 0 || (rest.is_power_of_two() && is_idle(rest));
    let groups = (1..everyone).filter(|&group| is_idle(group) && may_stay(everyone ^ group));
    groups.max_by_key(|group| group.count_ones()).unwrap_or(0)
}
