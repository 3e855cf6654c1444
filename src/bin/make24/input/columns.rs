//! What a column is for, by its name.

use std::fmt;
use std::ops::Range;

use anyhow::{Error, Result, anyhow, bail};
use itertools::Itertools;

use crate::text::excerpt;

const HAND_NAMES: [&str; 5] = ["hand", "cards", "numbers", "nums", "puzzles"];
/// With a number after them, these head a column for each card: `Card 1`, `card_2`, `牌3`.
const CARD_NAMES: [&str; 2] = ["card", "牌"];
const NUMBER_NAMES: [&str; 5] = ["number", "num", "n", "数字", "数"];
const CHINESE_ANSWER: &str = "答案";
/// The rules that a row may have of its own.
const RULES: [&str; 5] = ["target", "preset", "ops", "whole_steps", "spare_cards"];
/// A heading of targets is one of these, perhaps with one of the endings.
const TARGET_NAMES: [&str; 4] = ["target", "goal", "目标", "目標"];
const TARGET_ENDINGS: &str = "s number numbers num value values total result 数 數 值 数字 數字 数值 结果 点数";
/// Beside a heading that ends in one of these, `answer` is often the reference and not what is to be graded.
const REPLY_ENDINGS: &str = "response completion prediction predicted pred reply replie generation generated output \
    attempt submission modelanswer predictedanswer generatedanswer studentanswer 回答 作答 学生答案 模型答案";
/// What a column is called once `--ignore` has named it.
const IGNORED: &str = "(ignored)";

/// The ways to head cards. Each counts only where there is none of those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Heading {
    Hand,
    Card,
    /// It takes two, since `Number 1` alone could be anything.
    Number,
    /// 题目, which beside `hand` may be the wording of the question.
    Question,
}

/// The names that the flags give, in any case. What they leave out has its usual name.
#[derive(Default)]
pub struct Columns {
    pub hand: Option<String>,
    pub target: Option<String>,
    /// `None` if no answer is wanted. They may have `*` in them.
    pub answers: Option<Vec<String>>,
    pub kept: Vec<String>,
    /// A table need not have the columns to keep.
    pub may_lack_kept: bool,
    pub ignored: Vec<String>,
    /// Only the hands are wanted, whatever their targets and rules.
    pub ignores_rules: bool,
    /// The path of the hands. A target or a rule counts only if it lies along it.
    pub path: String,
}

/// Places in a row of a table, or among the keys of a JSON object.
pub struct Places {
    pub cards: CardPlaces,
    /// Each has its name in [`RULES`]. Those nearest to the hand come first.
    pub rules: Vec<(&'static str, usize)>,
    pub answers: Vec<usize>,
}

pub enum CardPlaces {
    /// The hand's place, and the unnamed places after it, which a spreadsheet leaves under a merged heading.
    Hand(Range<usize>),
    Each(Vec<usize>),
}

/// An error of names that have two readings. It is about the whole file, and not one row.
#[derive(Debug)]
pub struct Unclear(String);

impl fmt::Display for Unclear {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Columns {
    /// Every name that a row must have.
    pub fn named(&self) -> impl Iterator<Item = &str> {
        let answers = self.answers.iter().flatten();
        let usual = self.answers.as_ref().is_some_and(Vec::is_empty).then_some("answer");
        self.hand.iter().chain(&self.target).chain(answers).chain(&self.kept).map(String::as_str).chain(usual)
    }

    /// Whether a row may have answers in several columns.
    pub fn has_many_answers(&self) -> bool {
        self.answers.as_ref().is_some_and(|names| names.len() > 1 || names.iter().any(|name| name.contains('*')))
    }

    /// The name, or if it is to be ignored, one that means nothing.
    pub fn shown<'a>(&self, name: &'a str) -> &'a str {
        if self.ignored.iter().any(|ignored| fits(ignored, name)) { IGNORED } else { name }
    }

    /// Whether the hands' column may be given by its position, as in `--column 2`.
    pub fn is_by_position(&self) -> bool {
        self.hand.as_ref().is_some_and(|name| name.parse::<usize>().is_ok_and(|position| position > 0))
    }

    fn heading(&self, name: &str) -> Option<Heading> {
        match &self.hand {
            Some(wanted) => same_name(name, wanted).then_some(Heading::Hand),
            None if HAND_NAMES.iter().any(|wanted| name.eq_ignore_ascii_case(wanted)) => Some(Heading::Hand),
            None if is_numbered(name, &CARD_NAMES) => Some(Heading::Card),
            None if is_numbered(name, &NUMBER_NAMES) => Some(Heading::Number),
            None => (name == "题目").then_some(Heading::Question),
        }
    }

    /// How a row of names heads its cards, if it does.
    fn best_heading(&self, names: &[&str]) -> Option<Heading> {
        let headings = || names.iter().filter_map(|name| self.heading(name));
        match headings().min()? {
            Heading::Number if headings().filter(|&other| other == Heading::Number).count() == 1 => {
                headings().find(|&other| other == Heading::Question)
            }
            best => Some(best),
        }
    }

    pub fn is_header(&self, names: &[&str]) -> bool {
        self.best_heading(names).is_some()
    }

    /// Whether it could head a hand or a card.
    pub fn names_cards(&self, name: &str) -> bool {
        self.heading(name).is_some()
    }

    /// Whether it heads a rule, the answers or a column to keep.
    pub fn is_wanted(&self, name: &str) -> bool {
        let is_named = |wanted| fits(wanted, name) || (wanted == "answer" && name == CHINESE_ANSWER);
        !name.is_empty() && !self.names_cards(name) && (rule_named(name).is_some() || self.named().any(is_named))
    }

    pub fn places(&self, names: &[&str]) -> Result<Places> {
        let (cards, mut rules) = (self.card_places(names)?, self.rule_places(names, &self.path)?);
        if let Some(wanted) = &self.target {
            rules.push(("target", require(names, wanted, "--target-column")?));
        }
        Ok(Places { cards, rules, answers: self.answer_places(names)? })
    }

    pub fn card_places(&self, names: &[&str]) -> Result<CardPlaces> {
        let best = self.best_heading(names);
        let is_best = |name: &str| best.is_some() && self.heading(name) == best;
        let place = match (&self.hand, best) {
            (Some(wanted), _) => find(names, wanted)?,
            (_, Some(Heading::Card | Heading::Number)) => {
                return Ok(CardPlaces::Each(names.iter().positions(|name| is_best(name)).collect()));
            }
            _ => only(names, is_best, "choose one with --column")?,
        };
        let place = place.ok_or_else(|| self.no_hand(names))?;
        let unnamed = names[place + 1..].iter().take_while(|name| name.is_empty()).count();
        Ok(CardPlaces::Hand(place..place + 1 + unnamed))
    }

    /// The rules that lie along a path, less a target if a flag names that. Beside `a.b.c` they are
    /// `a.b.target`, `a.target` and `target`, in that order.
    pub fn rule_places(&self, names: &[&str], path: &str) -> Result<Vec<(&'static str, usize)>> {
        let mut places = Vec::new();
        let parents = path.rmatch_indices('.').map(|(dot, _)| &path[..=dot]).chain([""]);
        for parent in parents.filter(|_| !self.ignores_rules) {
            let nearer = places.len();
            for (place, name) in names.iter().enumerate().filter(|(_, name)| !same_name(name, path)) {
                let Some(rule) = after(name, parent).and_then(|key| rule_named(self.shown(key))) else { continue };
                let is_answer = self.answers.iter().flatten().any(|answer| same_name(name, answer));
                if is_answer || (rule == "target" && self.target.is_some()) {
                    continue;
                }
                // `survey --by hand` heads its counts so.
                if *name == "targets" && names.contains(&"deals") {
                    bail!(Unclear("beside `deals`, `targets` may be a count; give --ignore or --target-column".into()));
                }
                if let Some(&(_, other)) = places[nearer..].iter().find(|(other, _)| *other == rule) {
                    let flag = if rule == "target" { "choose one with --target-column" } else { "rename one" };
                    return Err(unclear([names[other], *name].into_iter(), flag));
                }
                places.push((rule, place));
            }
        }
        Ok(places)
    }

    fn answer_places(&self, names: &[&str]) -> Result<Vec<usize>> {
        const FLAG: &str = "--answer-column";
        let Some(patterns) = &self.answers else { return Ok(Vec::new()) };
        let is_free = |name: &str| {
            let is_target = self.target.as_ref().is_some_and(|target| same_name(name, target));
            !(matches!(name, "" | IGNORED) || self.names_cards(name) || is_target || rule_named(name).is_some())
        };
        if patterns.is_empty() {
            let usual = find(names, "answer")?.or_else(|| names.iter().position(|name| *name == CHINESE_ANSWER));
            let place = usual.ok_or_else(|| missing("answer", names, FLAG))?;
            if let Some(reply) = names.iter().find(|&&name| name != names[place] && is_free(name) && means_reply(name))
            {
                bail!(unclear([names[place], reply].into_iter(), "choose the one to grade with --answer-column"));
            }
            return Ok(vec![place]);
        }
        let mut places = Vec::new();
        for pattern in patterns {
            let is_match = |name: &&str| fits(pattern, name) && is_free(name);
            let matches = if pattern.contains('*') { names.iter().positions(is_match).collect() } else { Vec::new() };
            places.extend(if matches.is_empty() { vec![require(names, pattern, FLAG)?] } else { matches });
        }
        Ok(if patterns.len() > 1 { places.into_iter().unique().collect() } else { places })
    }

    pub fn kept_places(&self, names: &[&str]) -> Result<Vec<Option<usize>>> {
        let place = |wanted: &String| match self.may_lack_kept {
            true => find(names, wanted),
            false => require(names, wanted, "--keep or --by").map(Some),
        };
        self.kept.iter().map(place).collect()
    }

    pub fn no_hand(&self, names: &[&str]) -> Error {
        let flag = "--column, or head a column for each card Card 1, Card 2 and so on";
        missing(self.hand.as_deref().unwrap_or("hand, cards, numbers, nums or puzzles"), names, flag)
    }
}

/// The rule that a heading names. `Goal`, `Target number` and `target (whole)` name the target, but not `target_text`.
fn rule_named(name: &str) -> Option<&'static str> {
    let plain = |byte: u8| if matches!(byte, b' ' | b'-') { b'_' } else { byte.to_ascii_lowercase() };
    RULES.into_iter().find(|rule| name.bytes().map(plain).eq(rule.bytes())).or_else(|| {
        let rest = TARGET_NAMES.iter().find_map(|start| after(name, start))?;
        let ending = letters(rest.split(['(', '（']).next()?);
        let is_plain = ending.is_empty() || TARGET_ENDINGS.split(' ').contains(&&*ending);
        (is_plain && !rest.contains(char::is_numeric)).then_some("target")
    })
}

/// `response`, `Replies`, `model_output` or `generated_text`, but not `response_time`.
fn means_reply(name: &str) -> bool {
    let name = letters(name);
    let stem = name.trim_end_matches("text").trim_end_matches('s');
    REPLY_ENDINGS.split(' ').any(|ending| stem.ends_with(ending))
}

/// Just its letters, in lower case.
fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphabetic()).map(|c| c.to_ascii_lowercase()).collect()
}

/// What follows this start of the name, in any case.
fn after<'a>(name: &'a str, start: &str) -> Option<&'a str> {
    name.split_at_checked(start.len()).filter(|(own, _)| own.eq_ignore_ascii_case(start)).map(|(_, rest)| rest)
}

/// Whether it is one of these stems, and then a number.
fn is_numbered(name: &str, stems: &[&str]) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let has_number = name[stem.len()..].parse::<u8>().is_ok();
    has_number && stems.iter().any(|wanted| stem.trim_end_matches([' ', '_', '-', '#']).eq_ignore_ascii_case(wanted))
}

fn same_name(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || (!b.is_ascii() && a.to_lowercase() == b.to_lowercase())
}

/// Whether the name is this pattern, in which `*` stands for any text.
pub fn fits(pattern: &str, name: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else { return same_name(name, pattern) };
    let Some(rest) = after(name, start) else { return false };
    pattern.is_empty() || rest.char_indices().any(|(at, _)| fits(pattern, &rest[at..]))
}

/// The place of the name as it is spelt, or else in any case.
pub fn position<'a>(mut names: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> Option<usize> {
    names.clone().position(|name| name == wanted).or_else(|| names.position(|name| same_name(name.trim(), wanted)))
}

/// As `position`, but it doesn't choose between equals.
fn find(names: &[&str], wanted: &str) -> Result<Option<usize>> {
    match only(names, |name| name == wanted, "rename one")? {
        None => only(names, |name| same_name(name, wanted), "rename one"),
        place => Ok(place),
    }
}

fn require(names: &[&str], wanted: &str, flag: &str) -> Result<usize> {
    find(names, wanted)?.ok_or_else(|| missing(wanted, names, flag))
}

fn only(names: &[&str], is_wanted: impl Fn(&str) -> bool, remedy: &str) -> Result<Option<usize>> {
    let places = names.iter().positions(|name| is_wanted(name));
    places.at_most_one().map_err(|places| unclear(places.map(|place| names[place]), remedy))
}

fn unclear<'a>(names: impl Iterator<Item = &'a str>, remedy: &str) -> Error {
    let names = names.map(excerpt).take(8).join("` and `");
    anyhow!(Unclear(format!("the columns `{names}` could each be the one meant; {remedy}")))
}

fn missing(wanted: &str, names: &[&str], flag: &str) -> Error {
    let names = names.iter().take(12).map(|name| excerpt(name)).join(", ");
    anyhow!("there is no column named {} among `{names}`; name the right one with {flag}", excerpt(wanted))
}
