use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use anyhow::Result;
use clap::builder::styling::{AnsiColor, Style};
use itertools::Itertools;
use make24::{Dealer, Draw, Face, Grader, Lang, Op, Position, Record, Rules, Seed, Shoe, Solutions, Step, Targets};

use super::Outcome;
use super::args::{FilterArgs, LangArg, SourceArgs, TargetsArg, report_seed};
use crate::input::unreadable;
use crate::progress::Meter;
use crate::text::{counted, narrow, say};

/// Past the grader's limit, which then names it.
const MAX_LINE_BYTES: u64 = 2 << 20;
const BLACK_CARD: Style = Style::new().bold();
const RED_CARD: Style = AnsiColor::Red.on_default().bold();
const RIGHT: Style = AnsiColor::Green.on_default();

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 play
  make24 play --level 1..2 --no-fractions
  make24 play --preset faces-one --lang zh
  make24 play --preset countdown --large 1 --percentile 0..20")]
pub struct Play {
    /// The same seed gives the same hands on every machine [default: chosen, and reported]
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
    #[command(flatten)]
    targets: TargetsArg,
    #[command(flatten)]
    lang: LangArg,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

impl Play {
    pub fn run(self) -> Result<Outcome> {
        let (lang, meter) = (self.lang.lang, Meter::new("Solving"));
        let source = self.source.source(self.targets.targets, &meter)?;
        let (rules, shows_targets) = (source.rules.clone(), matches!(source.targets, Targets::Range(_)));
        let draw = Draw { seed: self.seed, ..Draw::default() };
        let mut shoe = Dealer { source, filter: self.filters.filter(&rules)?, draw }.shoe()?;
        if self.seed.is_none() {
            report_seed(shoe.seed, lang);
        }

        let (help, mut played, mut solved) = (help(&shoe, &rules, lang), 0, 0);
        tell(&help)?;
        loop {
            let ((record, faces), number) = (shoe.draw()?, played + 1);
            let paint = |face: &Face| format!("{0}{face}{0:#}", if face.is_red() { RED_CARD } else { BLACK_CARD });
            let (cards, target) = (faces.iter().map(paint).join("  "), record.target());
            tell(&say!(lang, "\nHand {number}:  {cards}", "\n第 {number} 题：  {cards}"))?;
            if shows_targets {
                tell(&say!(lang, "Target: {target}", "目标数：{target}"))?;
            }
            let round = Round { rules: rules.with_target(target)?, record, lang, steps: Vec::new(), hints_given: 0 };
            match round.play(&help)? {
                End::Next { is_won } => (played, solved) = (number, solved + u64::from(is_won)),
                // A hand that was never tried doesn't count against a player who quits.
                End::Quit { was_tried } => {
                    let played = played + u64::from(was_tried);
                    let hands = counted(played, "hand");
                    tell(&say!(lang, "\nScore: {solved} of {hands}.", "\n得分：共 {played} 题，答对 {solved} 题。"))?;
                    return Ok(Outcome::Yes);
                }
            }
        }
    }
}

/// The rules, and what can be typed.
fn help(shoe: &Shoe, rules: &Rules, lang: Lang) -> String {
    let mut lines = shoe.instructions(lang);
    if rules.allows(Op::Pow) {
        lines.push(say!(lang, "Type a power as 2^3.", "乘方写作 2^3。"));
    }
    if rules.allows(Op::Fact) {
        lines.push(say!(lang, "Type a factorial as 4!, which uses no other card.", "阶乘写作 4!，不用别的牌。"));
    }
    lines.push(say!(
        lang,
        "Type an answer, one step at a time, or \"no solution\".\n? gives a hint, u undoes a step, Enter shows the answer, x quits.",
        "请输入算式，可以一步一步地算；算不出就输入“无解”。\n输入“提示”看提示，“撤销”退回一步，直接回车看答案，“退出”结束。",
    ));
    lines.join("\n")
}

fn tell(text: &str) -> Result<()> {
    Ok(writeln!(anstream::stdout(), "{text}")?)
}

/// `None` at the end of input.
fn ask() -> Result<Option<String>> {
    write!(io::stdout(), "> ")?;
    io::stdout().flush()?;
    let mut line = Vec::new();
    let read = io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
    let bytes = read.map_err(|cause| unreadable(Path::new("standard input"), cause))?;
    Ok((bytes > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
}

/// One hand, as far as the player has come.
struct Round {
    /// They have this hand's target.
    rules: Rules,
    record: Record,
    lang: Lang,
    steps: Vec<(Step, Position)>,
    /// Since the last step.
    hints_given: usize,
}

enum End {
    Next { is_won: bool },
    Quit { was_tried: bool },
}

impl Round {
    fn play(mut self, help: &str) -> Result<End> {
        let mut was_tried = false;
        while let Some(line) = ask()? {
            match line.trim().chars().map(narrow).collect::<String>().to_lowercase().as_str() {
                "x" | "quit" | "退出" => break,
                "?" | "hint" | "提示" => tell(&self.next_hint())?,
                "h" | "help" | "帮助" => tell(&format!("{help}\n{}", self.table()))?,
                "u" | "undo" | "撤销" => {
                    self.steps.pop();
                    self.hints_given = 0;
                    tell(&self.table())?;
                }
                "" | "答案" => return tell(&self.answer()).map(|()| End::Next { is_won: false }),
                _ if self.is_won_by(&line)? => return Ok(End::Next { is_won: true }),
                _ => was_tried = true,
            }
        }
        Ok(End::Quit { was_tried })
    }

    /// Takes a whole answer, the rest of one, or some more steps.
    fn is_won_by(&mut self, line: &str) -> Result<bool> {
        let (grader, lang) = (Grader::new(&self.rules).lang(self.lang), self.lang);
        let working = self.steps.iter().map(|(step, _)| format!("{step}\n")).join("") + line;
        let grade = grader.grade(self.record.hand().cards(), &working)?;
        let message = grade.message();
        if grade.is_correct() {
            return tell(&format!("{RIGHT}{message}{RIGHT:#}")).map(|()| true);
        }
        match grader.play(&self.position(), line) {
            Ok(steps) => match steps.last() {
                // A factorial can go on from a lone number.
                Some((_, next)) if next.numbers().len() > 1 || self.rules.allows(Op::Fact) => {
                    tell(&steps.iter().map(|(step, _)| step).join("\n"))?;
                    self.steps.extend(steps);
                    self.hints_given = 0;
                    tell(&self.table())?;
                }
                Some(_) => {
                    tell(&[message, &say!(lang, "That wasn't played.", "这次输入不算。"), &self.table()].join("\n"))?
                }
                None => tell(message)?,
            },
            Err(error) => tell(error.message(lang))?,
        }
        Ok(false)
    }

    fn position(&self) -> Position {
        self.steps.last().map_or_else(|| Position::from(&self.record), |(_, position)| position.clone())
    }

    fn table(&self) -> String {
        let position = self.position();
        say!(self.lang, "On the table: {position}", "桌上还有：{position}")
    }

    fn answer(&self) -> String {
        let target = self.record.target();
        match self.record.solutions().first().map(|solution| solution.expr().school()) {
            Some(solution) => say!(self.lang, "Answer: {solution} = {target}", "答案：{solution} = {target}"),
            None => say!(self.lang, "Answer: no solution", "答案：无解"),
        }
    }

    fn next_hint(&mut self) -> String {
        let lang = self.lang;
        let hint = match self.hints() {
            Ok(hints) => hints.into_iter().nth(self.hints_given),
            // A position may have too many numbers to search, which is no reason to end the quiz.
            Err(error) => Some(error.message(lang).to_owned()),
        };
        self.hints_given += 1;
        hint.unwrap_or(say!(
            lang,
            "There are no more hints. Enter shows the answer.",
            "没有更多提示了，直接回车可以看答案。"
        ))
    }

    /// The hints for the position, in order. At the start they lead to the hand's easiest solution.
    fn hints(&mut self) -> make24::Result<Vec<String>> {
        let (hand, lang) = (*self.record.hand(), self.lang);
        if !self.steps.is_empty() && self.record.is_solvable() {
            return self.position().hints(&self.rules, lang);
        }
        if !self.record.is_complete() && Solutions::choose(None, true, &self.rules, hand.cards().len()).is_ok() {
            self.record = make24::solve(&hand, &self.rules, Solutions::All)?;
        }
        if self.record.is_complete() {
            return Ok(self.record.hints(lang));
        }
        // A hand that can't be rated has only the first step of its one solution to give.
        Ok(vec![match self.record.solutions()[0].steps().first() {
            Some(step) => say!(
                lang,
                "Try {step}.\n(Fuller hints stop at 6 cards. There are none with ^ or !, or with − and no +.)",
                "试试 {step}。\n（超过 6 张牌、用到 ^ 或 !、或有 − 没有 + 时，只有这一条提示。）",
            ),
            None => say!(lang, "Look at each card on its own.", "先一张一张地看。"),
        }])
    }
}
