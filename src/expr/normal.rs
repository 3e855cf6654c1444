//! The one definition of "the same solution": equal normal forms. See `docs/distinct.md`.

use arrayvec::ArrayVec;

use super::{Tree, Way};
use crate::number::{Op, Value};

/// Every solution is found for no more cards than this.
const MAX_CARDS: usize = 6;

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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    is_inverse: bool,
    tree: Tree,
    /// Its place among the forms.
    form: usize,
}

/// The way's tree with each sum and product flattened, sorted and rid of what does nothing.
pub fn normal_form(way: &Way) -> Tree {
    let mut forms: ArrayVec<Form, { 2 * MAX_CARDS }> = ArrayVec::new();
    // The results that no step has used yet, as places in `forms`.
    let mut waiting: ArrayVec<usize, MAX_CARDS> = ArrayVec::new();
    for step in &way.steps {
        let family = step.op.family();
        let [right, left] = [step.right, step.left].map(|operand| {
            let form = operand.tree.op().and_then(|_| waiting.pop()).unwrap_or_else(|| {
                forms.push(Form { tree: operand.tree, value: operand.value, members: 0, inverse: 0 });
                forms.len() - 1
            });
            let Form { tree, members, inverse, .. } = forms[form];
            if tree.is_in(family) { (members, inverse) } else { (1 << form, 0) }
        });
        let inverse = left.1 | if step.op.commutes() { right.1 } else { right.0 ^ right.1 };
        let form = combine(&forms, family, left.0 | right.0, inverse, step.value);
        waiting.push(forms.len());
        forms.push(form);
    }
    forms.last().map_or(way.tree, |form| form.tree)
}

fn combine(forms: &[Form], family: Op, mut all: u16, inverse: u16, value: Value) -> Form {
    let mut members: ArrayVec<Member, MAX_CARDS> = ArrayVec::new();
    while all != 0 {
        let form = all.trailing_zeros() as usize;
        members.push(Member { is_inverse: inverse >> form & 1 == 1, tree: forms[form].tree, form });
        all &= all - 1;
    }
    members.sort_unstable();
    let idle = largest_idle_group(&members, forms, family);
    let mut kept = members.iter().enumerate().filter(|(i, _)| idle >> i & 1 == 0).map(|(_, member)| member);
    let first = kept.next().expect("a proper group leaves a member");
    if idle.count_ones() as usize + 1 == members.len() {
        return forms[first.form];
    }
    let (tree, members) = kept.fold((first.tree, 1 << first.form), |(tree, members), member| {
        let op = if member.is_inverse { family.inverse() } else { family };
        (Tree::step(op, tree, member.tree), members | 1 << member.form)
    });
    Form { tree, value, members, inverse: inverse & members }
}

/// The largest proper group that adds 0 or multiplies by 1 and may be dropped, a bit a member.
fn largest_idle_group(members: &[Member], forms: &[Form], family: Op) -> usize {
    // What each group adds, or multiplies by, as a fraction. `Value` shows why six cards fit.
    let mut effects: ArrayVec<(i64, i64), { 1 << MAX_CARDS }> = ArrayVec::new();
    let neutral = i64::from(family == Op::Mul);
    effects.push((neutral, 1));
    let mut idle: u64 = 0;
    for member in members {
        let (num, den) = (forms[member.form].value.num as i64, forms[member.form].value.den as i64);
        for group in 0..effects.len() {
            let (a, b) = effects[group];
            let (a, b) = match (family, member.is_inverse) {
                (Op::Add, false) => (a * den + b * num, b * den),
                (Op::Add, true) => (a * den - b * num, b * den),
                (_, false) => (a * num, b * den),
                (_, true) => (a * den, b * num),
            };
            idle |= u64::from(a == neutral * b) << effects.len();
            effects.push((a, b));
        }
    }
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
