//! The general engine: plain, for signed fractions and any operators. [`Step`] decides what is legal.
//!
//! It lists all that each small part makes, and works back from the goal through the larger parts.

use std::cell::OnceCell;
use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use num_integer::Roots;
use num_traits::Signed;

use super::arithmetic::Operation;
use super::part::{Part, Repeats};
use crate::expr::{MarkedTree, Tree};
use crate::game::{Foul, Number, Op, Rules, Step, is_same, is_within_bound};

/// Listing five numbers would cost more than it saves.
const MAX_LISTED: usize = 4;

/// How far an expression is from plain school arithmetic: 1 for each negative step, and more for each `^` and `!`
/// than all of those could add up to.
type Penalty = u16;
const POWER_PENALTY: Penalty = 8;

/// A number, and an expression that makes it.
#[derive(Clone, Copy)]
struct Made {
    value: Number,
    tree: MarkedTree,
    penalty: Penalty,
}

pub struct GeneralEngine<'a> {
    rules: &'a Rules,
    /// Ascending.
    numbers: &'a [Number],
    repeats: Repeats,
    /// For each part, each of its values by its plainest expression, in the order of [`key`].
    lists: Vec<OnceCell<Vec<Made>>>,
}

impl<'a> GeneralEngine<'a> {
    /// Refuses numbers so large that a step could overflow, since skipping that step might lose a solution.
    pub fn new(numbers: &'a [Number], rules: &'a Rules) -> Result<Self, Foul> {
        let fits = if rules.ops().grows_fast() {
            // A step on two numbers within the bound fits, and its result is within the bound or illegal.
            numbers.iter().all(|&number| is_within_bound(number))
        } else {
            // No result, forward or undone, passes the product of the heights: see `Fraction`.
            let grow = |product: i128, number: &Number| {
                product.checked_mul(number.numer().checked_abs()?.checked_add(*number.denom())?)
            };
            numbers.iter().try_fold(i128::from(rules.target()) + 1, grow).is_some()
        };
        let lists = std::iter::repeat_with(OnceCell::new).take(1 << numbers.len()).collect();
        let keys = ArrayVec::<_, { u8::BITS as usize }>::from_iter(numbers.iter().copied().map(key));
        fits.then_some(Self { rules, numbers, repeats: Repeats::of(&keys), lists }).ok_or(Foul::Overflow)
    }

    pub fn is_solvable(&self) -> bool {
        let target = self.rules.target_number();
        // Most positions that are asked about are one step from the end, and need no lists.
        if self.numbers.len() == 2 && !self.rules.allows(Op::Fact) && !self.rules.spare_cards() {
            let (a, b) = (self.number(0), self.number(1));
            let mut results = self.operations().filter_map(|operation| self.step(&a, operation, &b));
            return results.any(|made| is_same(made.value, target));
        }
        self.search(target, Best::any()).is_some()
    }

    /// The expression for the goal with the fewest `^` and `!`, and then the fewest negative steps.
    pub fn solve(&self, goal: Number) -> Option<MarkedTree> {
        self.search(goal, Best { takes_any: false, ..Best::any() }).map(|made| made.tree)
    }

    /// Gives every number that a solution could make, some more than once.
    pub fn each_value(&self, mut each: impl FnMut(Number)) {
        for part in self.usable_parts() {
            let _ = self.each_result(part, &mut |made| {
                each(made.value);
                Continue(())
            });
        }
    }

    fn search(&self, goal: Number, mut best: Best) -> Option<Made> {
        let _ = self.usable_parts().try_for_each(|part| best.offer(self.find(part, goal, best.after(0))));
        best.made
    }

    fn usable_parts(&self) -> impl Iterator<Item = Part> {
        self.repeats.usable_parts(self.numbers.len(), self.rules.spare_cards())
    }

    fn operations(&self) -> impl Iterator<Item = Operation> {
        Operation::ALL.into_iter().filter(|operation| self.rules.allows(operation.op))
    }

    /// The best way for all of the part to make the goal.
    fn find(&self, part: Part, goal: Number, mut best: Best) -> Option<Made> {
        // The largest parts are asked so few times that listing them doesn't pay.
        if part.len() <= self.numbers.len().saturating_sub(2).clamp(2, MAX_LISTED) {
            let list = self.list(part);
            let found = list.binary_search_by_key(&key(goal), |made| key(made.value)).ok()?;
            return Some(list[found]).filter(|made| made.penalty < best.limit);
        }
        if best.limit == 0 || !self.rules.admits(goal) {
            return None;
        }
        let _ = self.try_last_steps(part, goal, &mut best);
        best.made
    }

    fn try_last_steps(&self, part: Part, goal: Number, best: &mut Best) -> ControlFlow<()> {
        for (small, large) in self.repeats.splits(part) {
            for known in self.list(small) {
                if known.penalty < best.limit {
                    self.try_known(known, large, goal, best)?;
                }
            }
        }
        if self.rules.allows(Op::Fact)
            && let Some(operand) = factorial_operand(goal)
        {
            let operand = self.find(part, operand, best.after(POWER_PENALTY));
            best.offer(operand.and_then(|operand| self.factorial(&operand)))?;
        }
        Continue(())
    }

    /// Tries each step between a known number and something that the other part makes.
    fn try_known(&self, known: &Made, others: Part, goal: Number, best: &mut Best) -> ControlFlow<()> {
        let to_goal =
            |operation, other: &Made| self.step(known, operation, other).filter(|made| is_same(made.value, goal));
        if is_open_ended(known.value, goal, self.rules.allows(Op::Pow)) {
            return self.each_result(others, &mut |other| {
                self.operations().try_for_each(|operation| best.offer(to_goal(operation, &other)))
            });
        }
        for operation in self.operations() {
            for need in other_operands(known.value, operation, goal) {
                if let Some(other) = self.find(others, need, best.after(known.penalty)) {
                    best.offer(to_goal(operation, &other))?;
                }
            }
        }
        Continue(())
    }

    fn list(&self, part: Part) -> &[Made] {
        let part = self.repeats.earliest(part);
        self.lists[part.index()].get_or_init(|| {
            let mut list = Vec::new();
            let _ = self.each_result(part, &mut |made| {
                list.push(made);
                Continue(())
            });
            list.sort_by_key(|made| (key(made.value), made.penalty));
            list.dedup_by_key(|made| key(made.value));
            list
        })
    }

    /// Gives all that the part makes, some more than once, until `each` breaks.
    fn each_result(&self, part: Part, each: &mut dyn FnMut(Made) -> ControlFlow<()>) -> ControlFlow<()> {
        let mut with_factorials =
            |made: Option<Made>| std::iter::successors(made, |made| self.factorial(made)).try_for_each(&mut *each);
        if part.len() == 1 {
            return with_factorials(Some(self.number(part.first())));
        }
        for (small, large) in self.repeats.splits(part) {
            for (known, other) in itertools::iproduct!(self.list(small), self.list(large)) {
                self.operations().try_for_each(|operation| with_factorials(self.step(known, operation, other)))?;
            }
        }
        Continue(())
    }

    fn number(&self, place: usize) -> Made {
        Made { value: self.numbers[place], tree: Tree::card(self.repeats.first_copy(place)).into(), penalty: 0 }
    }

    fn step(&self, known: &Made, operation: Operation, other: &Made) -> Option<Made> {
        let (op, (left, right)) = (operation.op, operation.operands(known, other));
        let value = Step::new(left.value, op, right.value).ok()?.under(self.rules).ok()?.value;
        let own_penalty = Penalty::from(value.numer().is_negative()) + if op == Op::Pow { POWER_PENALTY } else { 0 };
        let penalty = left.penalty + right.penalty + own_penalty;
        Some(Made { value, tree: MarkedTree::join(op, left.tree, right.tree), penalty })
    }

    /// `None` too if it changes nothing, as `2!` doesn't.
    #[inline]
    fn factorial(&self, operand: &Made) -> Option<Made> {
        if !self.rules.allows(Op::Fact) {
            return None;
        }
        let value = Step::new(operand.value, Op::Fact, operand.value).ok()?.value;
        let made = Made { value, tree: operand.tree.factorial()?, penalty: operand.penalty + POWER_PENALTY };
        (!is_same(value, operand.value)).then_some(made)
    }
}

/// An order for the lists. `Ratio`'s own would divide.
fn key(number: Number) -> (i128, i128) {
    number.into_raw()
}

/// The plainest expression so far. Of equals, the first stays.
struct Best {
    made: Option<Made>,
    /// What the next one's penalty must be below.
    limit: Penalty,
    /// Whether any expression will do, and not only the plainest.
    takes_any: bool,
}

impl Best {
    fn any() -> Self {
        Self { made: None, limit: Penalty::MAX, takes_any: true }
    }

    /// A new search, for an operand that could beat the best though this much penalty is added to it.
    fn after(&self, added: Penalty) -> Self {
        Self { made: None, limit: self.limit.saturating_sub(added), takes_any: self.takes_any }
    }

    /// Breaks once there is no reason to look further.
    fn offer(&mut self, made: Option<Made>) -> ControlFlow<()> {
        let Some(made) = made.filter(|made| made.penalty < self.limit) else { return Continue(()) };
        (self.made, self.limit) = (Some(made), made.penalty);
        if self.takes_any || made.penalty == 0 { Break(()) } else { Continue(()) }
    }
}

/// Whether more operands than a few may take `known` to `goal`, as in `0*x`, `1^x` and `x^0`.
/// Such steps can't be undone.
fn is_open_ended(known: Number, goal: Number, has_powers: bool) -> bool {
    let largest = i128::from(has_powers);
    [known, goal].iter().all(|number| number.is_integer() && number.numer().abs() <= largest)
}

/// A step undone: what the other operand could be, unless the step is open-ended.
/// These are only candidates. The engine takes each step forward before it believes it.
#[inline]
fn other_operands(known: Number, operation: Operation, goal: Number) -> ArrayVec<Number, 2> {
    if operation.op == Op::Pow {
        return other_operands_of_power(known, operation, goal);
    }
    let (left, op, right) = operation.undo(known, goal);
    Step::new(left, op, right).into_iter().map(|step| step.value).collect()
}

fn other_operands_of_power(known: Number, power: Operation, goal: Number) -> ArrayVec<Number, 2> {
    let size = if power.swapped { root(known, goal) } else { logarithm(known, goal) };
    let makes_goal = |&other: &Number| {
        let (base, exponent) = power.operands(known, other);
        Step::new(base, Op::Pow, exponent).is_ok_and(|step| is_same(step.value, goal))
    };
    size.into_iter().flat_map(|size| [size, -size]).filter(makes_goal).collect()
}

/// The size of the only exponent that could take the base to the goal.
fn logarithm(base: Number, goal: Number) -> Option<Number> {
    let larger_part = |number: Number| number.numer().abs().max(*number.denom());
    larger_part(goal).checked_ilog(larger_part(base)).map(|exponent| Number::from_integer(exponent.into()))
}

/// The size of the only base that the exponent could take to the goal.
fn root(exponent: Number, goal: Number) -> Option<Number> {
    if !exponent.is_integer() || *exponent.numer() == 0 {
        return None;
    }
    let degree = exponent.numer().abs().min(i128::BITS.into()) as u32;
    let (numer, denom) = (goal.numer().abs().nth_root(degree), goal.denom().nth_root(degree));
    let (numer, denom) = if exponent.is_negative() { (denom, numer) } else { (numer, denom) };
    // If they are true roots, they are in lowest terms as the goal is.
    (denom != 0).then(|| Number::new_raw(numer, denom))
}

/// The other number whose factorial is the goal.
fn factorial_operand(goal: Number) -> Option<Number> {
    let goal = goal.is_integer().then(|| *goal.numer())?;
    let (mut operand, mut factorial) = (0, 1);
    while factorial < goal {
        operand += 1;
        factorial *= operand;
    }
    (factorial == goal && operand != goal).then(|| Number::from_integer(operand))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_power_is_undone_with_every_sign() {
        let [base, exponent] = [false, true].map(|swapped| Operation::new(Op::Pow, swapped));
        let others = |known: &str, known_as, goal: &str| {
            other_operands(known.parse().unwrap(), known_as, goal.parse().unwrap()).iter().join(" ")
        };
        assert_eq!(others("2", exponent, "4/9"), "2/3 -2/3");
        assert_eq!(others("-3", exponent, "-8"), "-1/2");
        assert_eq!(others("-2/3", base, "-27/8"), "-3");
        assert_eq!(others("2", base, "24") + &others("2", exponent, "24"), "");
    }

    #[test]
    fn a_factorial_is_undone_unless_it_changes_nothing() {
        let operands = [1, 2, 6, 24, 25, 0, -6].map(|goal| factorial_operand(goal.into()).map(|it| it.to_integer()));
        assert_eq!(operands, [Some(0), None, Some(3), Some(4), None, None, None]);
    }
}
