//! The operators, and the sets of them that rules allow.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, Result, invalid, refuse};
use crate::named::{one_of, serde_as_text};
use crate::text::{excerpt, narrow};

/// An operator. It reads, displays and serialises as its sign: `+`, `-`, `*`, `/`, `^` or `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Op {
    /// `+`
    Add,
    /// `-`
    Sub,
    /// `*`
    Mul,
    /// `/`
    Div,
    /// `^`, a power. It appears only under rules that [ask for it](crate::Setup::ops).
    Pow,
    /// `!`, a factorial, which takes one number. It appears only under rules that [ask for it](crate::Setup::ops).
    Fact,
}

impl Op {
    /// The four of the classic game, the power and the factorial.
    pub(crate) const EVERY: [Op; 6] = [Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Pow, Op::Fact];

    /// Its ASCII sign.
    pub fn symbol(self) -> char {
        ['+', '-', '*', '/', '^', '!'][self as usize]
    }

    /// The sign that schools use.
    pub(crate) fn school_symbol(self) -> char {
        ['+', '−', '×', '÷', '^', '!'][self as usize]
    }

    /// The word that stands for the sign where a shell would want it quoted.
    pub fn name(self) -> &'static str {
        ["add", "sub", "mul", "div", "pow", "fact"][self as usize]
    }

    /// `+` for `+ -`, and `*` for `* /`. A power and a factorial are each a family of their own.
    pub(crate) fn family(self) -> Op {
        match self {
            Op::Sub => Op::Add,
            Op::Div => Op::Mul,
            other => other,
        }
    }

    /// `-` for `+ -`, and `/` for `* /`.
    pub(crate) fn inverse(self) -> Op {
        if self.family() == Op::Add { Op::Sub } else { Op::Div }
    }

    /// The operand that does nothing: 0 for `+ -`, and 1 for `* /`.
    pub(crate) fn neutral(self) -> u64 {
        (self.family() != Op::Add).into()
    }

    pub(crate) fn commutes(self) -> bool {
        matches!(self, Op::Add | Op::Mul)
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

impl FromStr for Op {
    type Err = Error;

    fn from_str(sign: &str) -> Result<Self> {
        let by_name = Self::EVERY.into_iter().find(|op| op.name().eq_ignore_ascii_case(sign));
        let by_school_sign = Self::EVERY.into_iter().find(|op| sign.chars().eq([op.school_symbol()]));
        by_name.or(by_school_sign).map_or_else(|| one_of(&Self::EVERY, sign, "an operator"), Ok)
    }
}

serde_as_text!(Op, |op| op.symbol().encode_utf8(&mut [0; 4]));

/// One or more operators. It displays and serialises as `+-*/`, which is the default, and also reads `add,sub`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ops(u8);

impl Ops {
    /// `+ - * /`
    pub const CLASSIC: Self = Self(0b1111);

    /// Whether it has this operator.
    #[inline(always)]
    pub fn has(self, op: Op) -> bool {
        self.0 >> op as u8 & 1 == 1
    }

    /// Its operators, in the order `+ - * / ^ !`.
    pub fn iter(self) -> impl Iterator<Item = Op> {
        Op::EVERY.into_iter().filter(move |&op| self.has(op))
    }

    /// The others, if there are any.
    pub(crate) fn without(self, op: Op) -> Option<Self> {
        Some(Self(self.0 & !(1 << op as u8))).filter(|others| others.0 != 0)
    }

    /// Whether it is `+ - * /`.
    pub fn is_classic(&self) -> bool {
        *self == Self::CLASSIC
    }

    /// Whether it has `^` or `!`, whose results grow so fast that the rules must bound them.
    pub(crate) fn grows_fast(self) -> bool {
        self.has(Op::Pow) || self.has(Op::Fact)
    }

    /// Whether distinct solutions and ratings are defined for it.
    ///
    /// They are defined on ways with no negative step. Those reach every target only while `+` can turn
    /// `a-(b-c)` into `a+(c-b)`, or there is no `-` at all.
    pub(crate) fn can_rate(self) -> bool {
        !self.grows_fast() && (self.has(Op::Add) || !self.has(Op::Sub))
    }
}

impl Default for Ops {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl FromStr for Ops {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const WAY_OUT: &str = "give one or more of + - * / ^ ! in quotes, or their names, such as add,sub,mul";
        let mut ops = Self(0);
        let plain: String = text.chars().map(narrow).collect();
        for word in plain.split(|c: char| c.is_whitespace() || c == ',' || c == '、') {
            let by_signs = || word.chars().map(|sign| sign.to_string().parse().ok()).collect();
            let listed: Option<Vec<Op>> = word.parse().ok().map(|op| vec![op]).or_else(by_signs);
            let unknown = || invalid!("`{}` is not a set of operators; {WAY_OUT}", excerpt(word));
            for op in listed.ok_or_else(unknown)? {
                // `**` is a power to many people, so it must not pass as a product.
                if ops.has(op) {
                    refuse!("the operators have {op} twice; name each once, and write a power as ^");
                }
                ops.0 |= 1 << op as u8;
            }
        }
        if ops.0 == 0 { Err(invalid!("there are no operators; {WAY_OUT}")) } else { Ok(ops) }
    }
}

impl fmt::Display for Ops {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().join(""))
    }
}

impl Serialize for Ops {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// From its text, or from a list of signs or names.
impl<'de> Deserialize<'de> for Ops {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = r#"give text such as "+-", or a list such as ["add", "sub"]"#)]
        enum Given {
            Text(String),
            List(Vec<String>),
        }
        let text = match Given::deserialize(deserializer)? {
            Given::Text(text) => text,
            Given::List(words) => words.join(","),
        };
        text.parse().map_err(D::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_reads_from_signs_or_names_in_any_order() {
        for text in ["/*-+", "+ − × ÷", "add,sub, MUL,div", "＋－，×/"] {
            assert_eq!(text.parse::<Ops>().unwrap(), Ops::CLASSIC, "{text}");
        }
        assert_eq!("fact,^ -".parse::<Ops>().unwrap().to_string(), "-^!");
    }

    #[test]
    fn a_set_is_refused_if_it_is_empty_unknown_or_doubled() {
        for text in ["", " , ", "+%", "plus", "+-**"] {
            assert!(text.parse::<Ops>().is_err(), "{text}");
        }
    }
}
