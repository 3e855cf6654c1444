//! Whether any numbers can make the target. It works back from it, as the solver does, but with signs and no tables.

use super::{Foul, Number, Rules};
use crate::error::{Error, Result};

/// Seven that miss take some seconds, and eight would take minutes.
const MAX_SEARCHED: usize = 7;

/// A fraction in any terms, with any signs.
///
/// Call `|num| + |den|` its height. No operator gives more than the product of its operands' heights, so
/// nothing overflows if the product of the heights of the numbers and the target doesn't.
#[derive(Clone, Copy)]
struct Fraction {
    num: i128,
    den: i128,
}

impl Fraction {
    fn height(self) -> Option<i128> {
        self.num.checked_abs()?.checked_add(self.den)
    }

    /// Whether one of `a+b`, `a-b`, `b-a`, `a*b`, `a/b` and `b/a` passes the test.
    ///
    /// Unless `a` is 0, these are also the values that one step with `a` turns into `b`.
    #[inline(always)]
    fn any_step(a: Self, b: Self, mut test: impl FnMut(Self) -> bool) -> bool {
        let (left, right, den) = (a.num * b.den, b.num * a.den, a.den * b.den);
        let mut test = |num, den| test(Self { num, den });
        test(left + right, den)
            || test(left - right, den)
            || test(right - left, den)
            // With a 0 these give only 0, as the product does, or nothing.
            || test(a.num * b.num, den)
            || (left != 0 && right != 0 && (test(left, right) || test(right, left)))
    }
}

struct Search<'a> {
    numbers: &'a [Fraction],
    whole_steps: bool,
}

/// Some of the numbers, a bit for each.
type Part = u32;

pub fn can_win(numbers: &[Number], rules: &Rules) -> Result<bool> {
    if numbers.len() > MAX_SEARCHED {
        let count = numbers.len();
        return Err(Error::invalid(format!(
            "a position of {count} numbers is past the limit of {MAX_SEARCHED} for a search; use fewer"
        )));
    }
    let fraction = |number: &Number| Fraction { num: *number.numer(), den: *number.denom() };
    let numbers = arrayvec::ArrayVec::<_, MAX_SEARCHED>::from_iter(numbers.iter().map(fraction));
    let target = Fraction { num: rules.target().into(), den: 1 };
    numbers
        .iter()
        .chain([&target])
        .try_fold(1, |bound: i128, next| bound.checked_mul(next.height()?))
        .ok_or(Foul::Overflow)?;

    let (search, all) = (Search { numbers: &numbers, whole_steps: rules.whole_steps() }, (1 << numbers.len()) - 1);
    Ok((if rules.spare_cards() { 1 } else { all }..=all).any(|part| search.makes(part, target)))
}

/// Each way to cut the part in two, the smaller side first.
fn splits(part: Part) -> impl Iterator<Item = (Part, Part)> {
    let others = part & (part - 1);
    // Each choice among the others, against the lowest number and the rest.
    let choices =
        std::iter::successors(Some(others), move |&choice| Some((choice - 1) & others).filter(|&next| next != 0));
    choices.map(
        move |side| if 2 * side.count_ones() <= part.count_ones() { (side, part ^ side) } else { (part ^ side, side) },
    )
}

impl Search<'_> {
    fn first(&self, part: Part) -> Fraction {
        self.numbers[part.trailing_zeros() as usize]
    }

    fn allows(&self, value: Fraction) -> bool {
        !self.whole_steps || (value.num % value.den == 0 && value.num.signum() * value.den.signum() >= 0)
    }

    fn makes(&self, part: Part, goal: Fraction) -> bool {
        let is_goal = |value: Fraction| value.num * goal.den == goal.num * value.den;
        let others = part & (part - 1);
        if others == 0 {
            return is_goal(self.first(part));
        }
        if others.is_power_of_two() {
            return Fraction::any_step(self.first(part), self.first(others), is_goal) && self.allows(goal);
        }
        self.allows(goal)
            && splits(part).any(|(small, large)| {
                self.any_value(small, &mut |known| match known.num {
                    // A 0 can only be added or subtracted, unless the goal is 0: then it multiplies all the rest away.
                    0 => {
                        goal.num == 0
                            || [1, -1].iter().any(|sign| self.makes(large, Fraction { num: sign * goal.num, ..goal }))
                    }
                    _ => Fraction::any_step(known, goal, |need| self.makes(large, need)),
                })
            })
    }

    /// Whether something that the part makes passes the test.
    fn any_value(&self, part: Part, test: &mut dyn FnMut(Fraction) -> bool) -> bool {
        if part.is_power_of_two() {
            return test(self.first(part));
        }
        splits(part).any(|(small, large)| {
            self.any_value(small, &mut |a| {
                self.any_value(large, &mut |b| Fraction::any_step(a, b, |value| self.allows(value) && test(value)))
            })
        })
    }
}
