//! Hints toward the easiest solution.

use crate::error::{Error, Result};
use crate::game::{Number, Step};
use crate::lang::Lang;
use crate::rating::{Record, Solution, Technique};
use crate::text::say;

pub const HINTS: u8 = 3;

impl Record {
    /// A hint toward the easiest solution. Level 1 names the method, 2 adds the last step, and 3
    /// adds the first. One step is always held back. For an unsolvable hand, it says so.
    ///
    /// ```
    /// # use make24::{Database, Lang};
    /// let record = Database::classic().get(&"3 3 6 10".parse()?)?;
    /// println!("{}", record.hint(1, Lang::Zh)?);
    /// # Ok::<(), make24::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the level is not 1 to 3, or the record was made under [`Solutions::One`](crate::Solutions::One).
    pub fn hint(&self, level: u8, lang: Lang) -> Result<String> {
        if !(1..=HINTS).contains(&level) {
            return Err(Error::invalid(format!("there is no hint {level}; choose 1 to {HINTS}")));
        }
        self.wanted.require_ratings("a hint")?;
        let hints = self.hints(lang);
        Ok(lang.join(&hints[..hints.len().min(level.into())]))
    }

    /// The hints in order, each saying only what is new. There are none if the hand is solvable and not rated.
    pub fn hints(&self, lang: Lang) -> Vec<String> {
        let Some(solution) = self.solutions.first() else {
            return vec![say!(lang, "There is no solution.", "这手牌无解。")];
        };
        if self.rating.is_none() {
            return Vec::new();
        }
        let steps = solution.steps();
        let mut hints = vec![match steps.as_slice() {
            [] => say!(lang, "Look at each card on its own.", "先一张一张地看。"),
            [_] => say!(lang, "One step is enough.", "一步就能算出来。"),
            [.., last] => self.method(solution, last, lang),
        }];
        if let [_, .., last] = steps.as_slice() {
            hints.push(say!(lang, "The last step is {last}.", "最后一步是 {last}。"));
        }
        if let [first, _, .., _] = steps.as_slice() {
            hints.push(say!(lang, "The first step is {first}.", "第一步是 {first}。"));
        }
        hints
    }

    fn method(&self, solution: &Solution, last: &Step, lang: Lang) -> String {
        let target = self.target;
        let name = |technique: &Technique| match *technique {
            Technique::Factors(low, high) => factors(low, high, last_card(solution, last), lang),
            Technique::Sum => say!(lang, "Make two numbers that add up to {target}.", "凑出两个数，相加得 {target}。"),
            Technique::Difference => {
                say!(lang, "Go past {target}, then subtract.", "先凑一个比 {target} 大的数，再减。")
            }
            Technique::Multiple => {
                say!(lang, "Build a multiple of {target}, then divide.", "先凑 {target} 的倍数，再除。")
            }
            Technique::ZeroOne => say!(lang, "Use up the spare cards as a 0 or a 1.", "把多余的牌当作 0 或 1 用掉。"),
            Technique::SharedFactor => {
                say!(lang, "Use the repeated card as a shared factor.", "把相同的牌当作公因数。")
            }
            Technique::Fraction => say!(lang, "Go through a fraction.", "中间要用到分数。"),
        };
        lang.join(&Vec::from_iter(solution.techniques.iter().map(name)))
    }
}

/// The operand of the last step that is a card as dealt, if one is. It is printed on the right.
fn last_card(solution: &Solution, last: &Step) -> Option<Number> {
    solution.text.ends_with(|c: char| c.is_ascii_digit()).then_some(last.right)
}

fn factors(low: u32, high: u32, card: Option<Number>, lang: Lang) -> String {
    let is_card = |factor: u32| card == Some(Number::from_integer(factor.into()));
    let (seen, made) = if is_card(high) { (high, low) } else { (low, high) };
    if is_card(seen) {
        let a = article(made);
        return say!(lang, "See the {seen}, make {a} {made}.", "见{seen}凑{made}。");
    }
    let (a, another) = (article(low), article(high));
    say!(lang, "Make {a} {low} and {another} {high}, then multiply.", "分别凑出 {low} 和 {high}，再相乘。")
}

/// "an 8", "an 11", "an 18,000".
fn article(number: u32) -> &'static str {
    let leading = if number >= 1000 { number / 1000 } else { number };
    if matches!(leading, 8 | 11 | 18 | 80..=89 | 800..=899) { "an" } else { "a" }
}
