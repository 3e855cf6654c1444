//! Grades an answer exactly.

mod grade;
mod pool;
mod reply;
mod working;

pub use grade::{Grade, Verdict};
use pool::Pool;
use working::{Line, read_working};

use crate::expr::Formula;
use crate::game::{Hand, Number, Rules, Step};
use crate::lang::Lang;
use crate::solve::Solver;
use crate::text::say;
use reply::{Answer, find_answer};

/// Grades an answer: an expression, a list of steps, a claim of "no solution", or a longer reply
/// that ends in one. The hand is taken as given, whatever the deck and hand size of the rules.
///
/// ```
/// use make24::{Rules, Verdict, check};
///
/// let (hand, rules) = ("3 3 8 8".parse()?, Rules::default());
/// assert!(check(&hand, "8 ÷ (3 − 8/3) = 24", &rules).is_correct());
/// assert_eq!(check(&hand, "3 × 8", &rules).verdict(), Verdict::WrongCards);
/// # Ok::<(), make24::Error>(())
/// ```
pub fn check(hand: &Hand, answer: &str, rules: &Rules) -> Grade {
    Grader { hand, rules, lang: Lang::En }.grade(answer)
}

#[allow(missing_docs)]
pub struct Grader<'a> {
    pub hand: &'a Hand,
    pub rules: &'a Rules,
    pub lang: Lang,
}

#[allow(missing_docs)]
impl Grader<'_> {
    pub fn grade(&self, reply: &str) -> Grade {
        let graded = match find_answer(reply, self.lang) {
            Ok(Answer::NoSolution) => Ok(self.grade_claim()),
            Ok(Answer::Working(text)) => self.grade_working(&text),
            Err(message) => Err(Grade::new(Verdict::Syntax, message)),
        };
        graded.unwrap_or_else(|fault| fault)
    }

    fn grade_claim(&self) -> Grade {
        let (lang, target) = (self.lang, self.rules.target());
        if Solver::for_hand(self.hand, self.rules).first(self.hand).is_some() {
            let message = say!(lang, "These cards can make {target}. Keep looking.", "这手牌能算出 {target}，再想想。");
            return Grade::new(Verdict::WrongClaim, message);
        }
        Grade::new(
            Verdict::Correct,
            say!(lang, "Right: these cards can't make {target}.", "对了，这手牌算不出 {target}。"),
        )
    }

    /// The stages come in the order of the verdicts, and the first fault ends it.
    fn grade_working(&self, text: &str) -> Result<Grade, Grade> {
        let lines = read_working(text, self.rules.letters(), self.lang)?;
        Pool::new(self).account_for(&lines)?;

        let (lang, target) = (self.lang, self.rules.target());
        let mut illegal = None;
        let (mut value, mut false_step) = (None, None);
        for (n, Line { formula, claim }) in (1..).zip(&lines) {
            let made = self.evaluate(formula, &mut illegal)?;
            if let Some(claim) = claim.filter(|&claim| claim != made) {
                // Later steps rest on this one, so the answer has no value.
                let message = say!(
                    lang,
                    "Step {n} is false: it makes {made}, not {claim}.",
                    "第 {n} 步算错了：结果是 {made}，不是 {claim}。"
                );
                (value, false_step) = (None, Some(message));
                break;
            }
            value = Some(made);
        }
        let (verdict, message) = match (illegal, false_step, value) {
            (Some(step), ..) => (
                Verdict::IllegalStep,
                say!(
                    lang,
                    "{step} is not allowed: every step must give a whole number, 0 or more.",
                    "不能这样算：{step}。每一步都必须得到非负整数。"
                ),
            ),
            (_, Some(message), _) => (Verdict::WrongValue, message),
            (_, _, Some(value)) if value != Number::from_integer(target.into()) => (
                Verdict::WrongValue,
                say!(lang, "That makes {value}, not {target}.", "结果是 {value}，不是 {target}。"),
            ),
            _ => (Verdict::Correct, say!(lang, "Right: that makes {target}.", "对了，正好是 {target}。")),
        };
        Ok(Grade { verdict, value, message })
    }

    /// Its numbers are cards or true results, eight cards in all, so nothing can overflow.
    fn evaluate(&self, formula: &Formula, illegal: &mut Option<Step>) -> Result<Number, Grade> {
        let Formula::Step(op, operands) = formula else {
            return Ok(formula.as_result().expect("the pool held this number"));
        };
        let (left, right) = (self.evaluate(&operands[0], illegal)?, self.evaluate(&operands[1], illegal)?);
        let value = op.exact(left, right).ok_or_else(|| {
            let message = say!(
                self.lang,
                "You divide {left} by 0, and nothing can be divided by 0.",
                "这里用 {left} 除以了 0，而 0 不能作除数。"
            );
            Grade::new(Verdict::DivisionByZero, message)
        })?;
        if self.rules.whole_steps() && !(value.is_integer() && *value.numer() >= 0) {
            illegal.get_or_insert(Step { left, op: *op, right, value });
        }
        Ok(value)
    }
}
