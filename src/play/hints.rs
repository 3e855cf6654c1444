//! The next step from a position. While play follows the solution that a hand's hints began, so do these.

use itertools::Itertools;

use super::Position;
use super::position::Start;
use crate::error::Result;
use crate::expr::Expr;
use crate::game::{Op, Rules, Solutions, Step};
use crate::solve::solve;
use crate::text::{Lang, say};

impl Position {
    /// A step after which the target can still be made. `None` if the position is won or lost.
    ///
    /// If play began from a record or a hand, and has kept to its first solution, this is the next step of that
    /// solution. Otherwise it is the plainest step that wins. A hand is solved [as usual](Solutions::choose),
    /// so to follow the [hints](crate::Record::hints) of six cards, begin from their record.
    pub fn winning_step(&self, rules: &Rules) -> Result<Option<Step>> {
        if self.is_won(rules) || !self.is_solvable(rules)? {
            return Ok(None);
        }
        match self.plans(rules).into_iter().find_map(|plan| self.next_step_of(plan, rules)) {
            Some(step) => Ok(Some(step)),
            None => self.plainest_winning_step(rules),
        }
    }

    /// Hints from here, each saying more than the one before. A won or lost position has one, which says so.
    pub fn hints(&self, rules: &Rules, lang: Lang) -> Result<Vec<String>> {
        let target = rules.target();
        let Some(step @ Step { left, right, .. }) = self.winning_step(rules)? else {
            return Ok(vec![if self.is_won(rules) {
                say!(lang, "You have made {target}.", "已经算出 {target} 了。")
            } else {
                say!(
                    lang,
                    "These numbers can't make {target}. Undo a step.",
                    "剩下的数算不出 {target} 了，请撤销一步。"
                )
            }]);
        };
        let (_, next) = self.play(left, step.op, right, rules)?;
        let first = if next.numbers().len() == 1 && next.is_won(rules) {
            say!(lang, "One more step makes {target}.", "再算一步就能得到 {target}。")
        } else if step.op == Op::Fact {
            say!(
                lang,
                "You can still make {target}. Use {left} on its own next.",
                "还能算出 {target}。下一步只用 {left}。"
            )
        } else {
            say!(
                lang,
                "You can still make {target}. Use {left} and {right} next.",
                "还能算出 {target}。下一步用 {left} 和 {right}。"
            )
        };
        Ok(vec![first, say!(lang, "Try {step}.", "试试 {step}。")])
    }

    /// The solution that hints lead to, as it is printed and then as a player may take it, who leaves spare cards to the end.
    fn plans(&self, rules: &Rules) -> Vec<Expr> {
        let Some(plan) = self.first_solution(rules).map(|solution| solution.with_pairs_cancelled()) else {
            return Vec::new();
        };
        // The plan may come from a record of other rules, so its own steps decide.
        let is_plain = plan.steps().iter().all(|step| step.op < Op::Pow && *step.value.numer() >= 0);
        if is_plain && rules.can_rate() { vec![plan, plan.with_spares_last()] } else { vec![plan] }
    }

    /// Of the hand that play began from.
    fn first_solution(&self, rules: &Rules) -> Option<Expr> {
        match self.start {
            Start::Numbers => None,
            Start::Solution(solution) => Some(solution),
            Start::Hand(hand) => {
                let record = solve(&hand, rules, Solutions::usual(rules, hand.len())).ok()?;
                Some(record.solutions().first()?.expr())
            }
        }
    }

    /// The first step of the plan that is still to be played, if some of its steps, in any order, lead here.
    fn next_step_of(&self, plan: Expr, rules: &Rules) -> Option<Step> {
        let steps = plan.steps();
        let play = |from: &Self, places: &[usize]| {
            let mut played = places.iter().map(|&place| steps[place]);
            played.try_fold(from.clone(), |position, step| {
                Some(position.after(step.left, step.op, step.right, rules).ok()?.1)
            })
        };
        let start = Self::from(plan.hand());
        (0..steps.len()).powerset().filter(|played| play(&start, played).as_ref() == Some(self)).find_map(|played| {
            let left_to_play = (0..steps.len()).filter(|place| !played.contains(place)).collect_vec();
            play(self, &left_to_play).filter(|end| end.is_won(rules))?;
            Some(steps[*left_to_play.first()?])
        })
    }

    fn plainest_winning_step(&self, rules: &Rules) -> Result<Option<Step>> {
        let plainness =
            |(step, _): &(Step, Self)| (step.op >= Op::Pow, *step.value.numer() < 0, step.op == Op::Div, step.value);
        for rules in [&rules.with_whole_steps(), rules] {
            for (step, next) in self.steps(rules)?.into_iter().sorted_by_cached_key(plainness) {
                // `2!` is legal, and leads nowhere.
                if next != *self && next.is_solvable(rules)? {
                    return Ok(Some(step));
                }
            }
        }
        Ok(None)
    }
}
