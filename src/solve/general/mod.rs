//! The general engine: plain, for signed fractions and any operators. [`Step`] decides what is legal.
//!
//! It lists all that each small part makes, and works back from the goal through the larger parts.

mod undo;

use std::cell::OnceCell;
use std::ops::ControlFlow::{self, Break, Continue};

use num_traits::Signed;
use undo::Side;

use super::part::{Part, Repeats};
use crate::expr::{MarkedTree, Tree};
use crate::game::{Foul, Number, Op, Rules, Step, is_same, is_within_bound};

/// Listing five numbers would cost more than it saves.
const MAX_LISTED: usize = 4;
/// Each step with two operands, by which of them is known. `a+b` and `b+a` are one.
const MEETINGS: [(Op, Side); 8] = [
    (Op::Add, Side::Left),
    (Op::Sub, Side::Left),
    (Op::Sub, Side::Right),
    (Op::Mul, Side::Left),
    (Op::Div, Side::Left),
    (Op::Div, Side::Right),
    (Op::Pow, Side::Left),
    (Op::Pow, Side::Right),
];

/// How far an expression is from plain school arithmetic: 1 for each negative step, and more for each `^` and `!`
/// than all of those could add up to.
type Oddness = u16;
const ODDNESS_OF_POWER: Oddness = 8;

/// A number, and an expression that makes it.
#[derive(Clone, Copy)]
pub struct Made {
    pub value: Number,
    pub tree: MarkedTree,
    oddness: Oddness,
}

pub struct GeneralEngine<'a> {
    rules: &'a Rules,
    /// Ascending.
    numbers: &'a [Number],
    repeats: Repeats,
    /// For each part, each of its values by its least odd expression, in the order of [`key`].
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
        let keys = arrayvec::ArrayVec::<_, { u8::BITS as usize }>::from_iter(numbers.iter().copied().map(key));
        fits.then_some(Self { rules, numbers, repeats: Repeats::of(&keys), lists }).ok_or(Foul::Overflow)
    }

    pub fn is_solvable(&self) -> bool {
        let target = self.rules.target_number();
        // Most positions that are asked about are one step from the end, and need no lists.
        if self.numbers.len() == 2 && !self.rules.allows(Op::Fact) && !self.rules.spare_cards() {
            let (a, b) = (self.number(0), self.number(1));
            return self
                .meetings()
                .filter_map(|meeting| self.step(&a, meeting, &b))
                .any(|it| is_same(it.value, target));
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

    fn meetings(&self) -> impl Iterator<Item = (Op, Side)> {
        MEETINGS.into_iter().filter(|&(op, _)| self.rules.allows(op))
    }

    /// The best way for all of the part to make the goal.
    fn find(&self, part: Part, goal: Number, mut best: Best) -> Option<Made> {
        // The largest parts are asked so few times that listing them doesn't pay.
        if part.len() <= self.numbers.len().saturating_sub(2).clamp(2, MAX_LISTED) {
            let list = self.list(part);
            let found = list.binary_search_by_key(&key(goal), |made| key(made.value)).ok()?;
            return Some(list[found]).filter(|made| made.oddness < best.limit);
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
                if known.oddness < best.limit {
                    self.try_known(known, large, goal, best)?;
                }
            }
        }
        if self.rules.allows(Op::Fact)
            && let Some(operand) = undo::factorial_operand(goal)
        {
            let operand = self.find(part, operand, best.after(ODDNESS_OF_POWER));
            best.offer(operand.and_then(|operand| self.factorial(&operand)))?;
        }
        Continue(())
    }

    /// Tries each step between a known number and something that the other part makes.
    fn try_known(&self, known: &Made, others: Part, goal: Number, best: &mut Best) -> ControlFlow<()> {
        let to_goal = |meeting, other: &Made| self.step(known, meeting, other).filter(|made| is_same(made.value, goal));
        if undo::is_open_ended(known.value, goal, self.rules.allows(Op::Pow)) {
            return self.each_result(others, &mut |other| {
                self.meetings().try_for_each(|meeting| best.offer(to_goal(meeting, &other)))
            });
        }
        for (op, side) in self.meetings() {
            for need in undo::other_operands(known.value, side, op, goal) {
                if let Some(other) = self.find(others, need, best.after(known.oddness)) {
                    best.offer(to_goal((op, side), &other))?;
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
            list.sort_by_key(|made| (key(made.value), made.oddness));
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
                self.meetings().try_for_each(|meeting| with_factorials(self.step(known, meeting, other)))?;
            }
        }
        Continue(())
    }

    fn number(&self, place: usize) -> Made {
        Made { value: self.numbers[place], tree: Tree::card(self.repeats.first_copy(place)).into(), oddness: 0 }
    }

    fn step(&self, known: &Made, (op, side): (Op, Side), other: &Made) -> Option<Made> {
        let (left, right) = if side == Side::Left { (known, other) } else { (other, known) };
        let value = Step::new(left.value, op, right.value).ok()?.under(self.rules).ok()?.value;
        let own_oddness = Oddness::from(value.numer().is_negative()) + if op == Op::Pow { ODDNESS_OF_POWER } else { 0 };
        let oddness = left.oddness + right.oddness + own_oddness;
        Some(Made { value, tree: MarkedTree::join(op, left.tree, right.tree), oddness })
    }

    /// `None` too if it changes nothing, as `2!` doesn't.
    #[inline]
    fn factorial(&self, operand: &Made) -> Option<Made> {
        if !self.rules.allows(Op::Fact) {
            return None;
        }
        let value = Step::new(operand.value, Op::Fact, operand.value).ok()?.value;
        let made = Made { value, tree: operand.tree.factorial()?, oddness: operand.oddness + ODDNESS_OF_POWER };
        (!is_same(value, operand.value)).then_some(made)
    }
}

/// An order for the lists. `Ratio`'s own would divide.
fn key(number: Number) -> (i128, i128) {
    number.into_raw()
}

/// The least odd expression so far. Of equals, the first stays.
struct Best {
    made: Option<Made>,
    /// What the next must be less odd than.
    limit: Oddness,
    /// Whether any expression will do, and not only the least odd.
    takes_any: bool,
}

impl Best {
    fn any() -> Self {
        Self { made: None, limit: Oddness::MAX, takes_any: true }
    }

    /// A new search, for an operand that could beat the best though this much oddness is added to it.
    fn after(&self, added: Oddness) -> Self {
        Self { made: None, limit: self.limit.saturating_sub(added), takes_any: self.takes_any }
    }

    /// Breaks once there is no reason to look further.
    fn offer(&mut self, made: Option<Made>) -> ControlFlow<()> {
        let Some(made) = made.filter(|made| made.oddness < self.limit) else { return Continue(()) };
        (self.made, self.limit) = (Some(made), made.oddness);
        if self.takes_any || made.oddness == 0 { Break(()) } else { Continue(()) }
    }
}
