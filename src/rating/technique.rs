//! The methods that the game is taught with, and which of them a solution uses.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;

use crate::error::{Error, Result, invalid};
use crate::expr::{Operand, Tree, Way, WorkedStep};
use crate::game::{Hand, MAX_RATED_CARDS, Op};
use crate::named::serde_as_text;
use crate::text::{Lang, excerpt, say};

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
pub type Techniques = ArrayVec<Technique, 4>;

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
            _ if lang != Lang::Zh => {
                let mut name = String::with_capacity(16);
                self.write(&mut name);
                name
            }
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
        f.pad(&self.label(Lang::En))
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
            invalid!("`{text}` is not a technique; choose a factor pair such as 3x8, or one of {names}")
        })
    }
}

serde_as_text!(Technique, |technique| &technique.label(Lang::En));

/// The techniques that a solution uses. `main_steps` are the way's steps less those of its spare pairs.
pub fn techniques(way: &Way, main_steps: &[WorkedStep], normal: Tree, hand: &Hand) -> Techniques {
    let makes_zero = way.steps.iter().any(|step| step.op.family() == Op::Mul && step.has_operand(0));
    let has_repeats = hand.groups().count() < hand.len();
    let techniques = [
        main_steps.last().and_then(ending),
        (normal.cards() < way.tree.cards() || makes_zero).then_some(Technique::ZeroOne),
        (has_repeats && !way.has_fraction() && shares_factor(main_steps, hand)).then_some(Technique::SharedFactor),
        way.has_fraction().then_some(Technique::Fraction),
    ];
    techniques.into_iter().flatten().collect()
}

fn ending(last: &WorkedStep) -> Option<Technique> {
    let wholes = last.left.value.as_whole().zip(last.right.value.as_whole());
    match (last.op, wholes) {
        (Op::Add, _) => Some(Technique::Sum),
        (Op::Sub, _) => Some(Technique::Difference),
        // Neither is 0, so both divide the target and fit.
        (Op::Mul, Some((a @ 1.., b @ 1..))) => Some(Technique::Factors(a.min(b) as u32, a.max(b) as u32)),
        (Op::Div, Some((1.., 2..))) => Some(Technique::Multiple),
        _ => None,
    }
}

/// Whether a card can be factored out of a sum in whole numbers: `5*8-2*8` and `5*6-6`, but not `10-10/5`.
fn shares_factor(steps: &[WorkedStep], hand: &Hand) -> bool {
    let is_whole_sum = |(place, step): &(usize, &WorkedStep)| {
        let tree = step.tree();
        let goes_on =
            |later: &WorkedStep| later.op.family() == Op::Add && [later.left.tree, later.right.tree].contains(&tree);
        step.op.family() == Op::Add && !steps[place + 1..].iter().any(goes_on)
    };
    steps.iter().enumerate().filter(is_whole_sum).any(|(_, sum)| {
        let mut terms = ArrayVec::new();
        push_terms(sum, steps, &mut terms);
        let shared_cards = terms.iter().fold(u8::MAX, |shared, term| shared & multiplying_cards(term.tree));
        let mut shared =
            hand.cards().iter().enumerate().filter(|&(place, &card)| shared_cards >> place & 1 == 1 && card > 1);
        shared.any(|(_, &card)| {
            let mut values = terms.iter().map(|term| term.value.num);
            values.clone().all(|value| value.is_multiple_of(card.into())) && values.any(|value| value > card.into())
        })
    })
}

fn push_terms(sum: &WorkedStep, steps: &[WorkedStep], terms: &mut ArrayVec<Operand, MAX_RATED_CARDS>) {
    for operand in [sum.left, sum.right] {
        let makes_it = |step: &&WorkedStep| step.tree() == operand.tree;
        match operand.tree.is_in(Op::Add).then(|| steps.iter().find(makes_it)).flatten() {
            Some(inner_sum) => push_terms(inner_sum, steps, terms),
            None => terms.push(operand),
        }
    }
}

/// The cards that multiply a term, with a bit for each place.
fn multiplying_cards(term: Tree) -> u8 {
    match term.parts() {
        None => 1 << term.place(),
        Some((left, Op::Mul, right)) => multiplying_cards(left) | multiplying_cards(right),
        Some((left, Op::Div, _)) => multiplying_cards(left),
        Some(_) => 0,
    }
}
