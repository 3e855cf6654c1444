use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::lang::Lang;
use crate::text::{excerpt, say};

/// A method that the game is taught with. It reads and displays as its name in the tables,
/// and also reads from its [label](Self::label).
///
/// A solution's ending is that of the part that does the work, so `3*8+4-4` is `3x8` and not `difference`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// `3x8`: it ends by multiplying this factor pair of the target, the smaller first.
    Factors(u32, u32),
    /// `sum`: it ends in an addition.
    Sum,
    /// `difference`: it ends in a subtraction.
    Difference,
    /// `multiple`: it builds a multiple of the target and divides.
    Multiple,
    /// `zero-one`: it uses up spare cards as a 0 or a 1.
    ZeroOne,
    /// `shared-factor`: it uses a repeated card through the distributive law.
    SharedFactor,
    /// `fraction`: it passes through a fraction.
    Fraction,
}

/// Those of one solution: how it ends, and three that can go with any ending.
pub type Techniques = arrayvec::ArrayVec<Technique, 4>;

const NAMES: [(Technique, &str); 6] = [
    (Technique::Sum, "sum"),
    (Technique::Difference, "difference"),
    (Technique::Multiple, "multiple"),
    (Technique::ZeroOne, "zero-one"),
    (Technique::SharedFactor, "shared-factor"),
    (Technique::Fraction, "fraction"),
];

impl Technique {
    /// Its short name in a list of solutions: `3x8` and `zero-one`, or `3×8` and `凑0凑1`.
    pub fn label(&self, lang: Lang) -> String {
        match *self {
            _ if lang != Lang::Zh => self.name(),
            Self::Factors(low, high) => format!("{low}×{high}"),
            Self::Sum => "相加".into(),
            Self::Difference => "相减".into(),
            Self::Multiple => "倍数相除".into(),
            Self::ZeroOne => "凑0凑1".into(),
            Self::SharedFactor => "公因数".into(),
            Self::Fraction => "分数".into(),
        }
    }

    /// The name that players know the method by: "See 3, make 8", or 见3凑8.
    pub fn player_name(&self, lang: Lang) -> String {
        match *self {
            Self::Factors(low, high) => say!(lang, "See {low}, make {high}", "见{low}凑{high}"),
            Self::Sum => say!(lang, "Add last", "最后相加"),
            Self::Difference => say!(lang, "Subtract last", "最后相减"),
            Self::Multiple => say!(lang, "Divide last", "倍数相除"),
            Self::ZeroOne => say!(lang, "Make a 0 or a 1", "凑0凑1"),
            Self::SharedFactor => say!(lang, "Shared factor", "提公因数"),
            Self::Fraction => say!(lang, "Use a fraction", "巧用分数"),
        }
    }

    /// One sentence on what a solution by this technique does.
    pub fn meaning(&self, lang: Lang) -> String {
        match *self {
            Self::Factors(low, high) => say!(lang, "Ends by multiplying {low} by {high}.", "最后算 {low} × {high}。"),
            Self::Sum => say!(lang, "Ends in an addition.", "最后做加法。"),
            Self::Difference => say!(lang, "Ends in a subtraction.", "最后做减法。"),
            Self::Multiple => say!(lang, "Builds a multiple of the target, then divides.", "先凑目标数的倍数，再除。"),
            Self::ZeroOne => {
                say!(lang, "Uses up spare cards without changing the result.", "用掉多余的牌，而不改变结果。")
            }
            Self::SharedFactor => {
                say!(
                    lang,
                    "Has a sum from which one card can be factored out.",
                    "相加减的各项可以提出同一张牌作公因数。"
                )
            }
            Self::Fraction => say!(lang, "Passes through a fraction.", "中间要用到分数。"),
        }
    }

    /// Their names, with spaces between.
    pub(crate) fn write_all(techniques: &[Self], out: &mut String) {
        for (i, technique) in techniques.iter().enumerate() {
            out.extend((i > 0).then_some(' '));
            technique.write(out);
        }
    }

    fn name(self) -> String {
        let mut name = String::new();
        self.write(&mut name);
        name
    }

    fn write(self, out: &mut String) {
        if let Self::Factors(low, high) = self {
            out.push_str(itoa::Buffer::new().format(low));
            out.push('x');
            out.push_str(itoa::Buffer::new().format(high));
        }
        out.extend(NAMES.iter().find(|(technique, _)| *technique == self).map(|(_, name)| *name));
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name())
    }
}

impl FromStr for Technique {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let factors = || {
            let (a, b) = text.trim_start_matches('见').split_once(['x', 'X', '×', '*', '凑'])?;
            let (a, b): (u32, u32) = (a.parse().ok()?, b.parse().ok()?);
            Some(Self::Factors(a.min(b), a.max(b)))
        };
        let named = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|(technique, _)| *technique);
        let is_called =
            |technique: &Self| [technique.label(Lang::Zh), technique.player_name(Lang::Zh)].contains(&text.into());
        let labelled = || NAMES.iter().map(|(technique, _)| *technique).find(is_called);
        named.or_else(factors).or_else(labelled).ok_or_else(|| {
            let (text, names) = (excerpt(text), NAMES.map(|(_, name)| name).join(", "));
            Error::invalid(format!("`{text}` is not a technique; choose a factor pair such as 3x8, or one of {names}"))
        })
    }
}

impl serde::Serialize for Technique {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
