use std::io::{self, Write};
use std::path::Path;

use anstream::AutoStream;
use anyhow::Result;
use clap::builder::styling::{AnsiColor, Style};
use itertools::Itertools;
use make24::{Face, Grader, Lang, Record, Rules};

use super::Outcome;
use super::args::{FilterArgs, LangArg, SeedArg, SourceArgs};
use crate::input::Lines;
use crate::progress::Meter;
use crate::text::{counted, narrow, say};

const BLACK_CARD: Style = Style::new().bold();
const RED_CARD: Style = AnsiColor::Red.on_default().bold();
const RIGHT: Style = AnsiColor::Green.on_default();

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 play
  make24 play --level 1..2 --no-fractions
  make24 play --preset faces-one --lang zh")]
pub struct Play {
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    lang: LangArg,
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    filters: FilterArgs,
}

impl Play {
    pub fn run(self) -> Result<Outcome> {
        let (dealer, lang) = (self.seed.give(self.source.dealer(false)?), self.lang.lang);
        let rules = &dealer.rules().clone();
        let mut shoe = dealer.filter(self.filters.filter(rules)?).progress(&Meter::new("Solving")).shoe()?;
        self.seed.report(shoe.seed(), lang);

        let input = Lines::new(Box::new(io::stdin()));
        let mut quiz = Quiz { rules, lang, input, out: anstream::stdout(), played: 0, solved: 0 };
        quiz.welcome()?;
        loop {
            let (record, faces) = shoe.draw()?;
            if !quiz.round(&record, &faces)? {
                quiz.farewell()?;
                return Ok(Outcome::Yes);
            }
        }
    }
}

struct Quiz<'a> {
    rules: &'a Rules,
    lang: Lang,
    input: Lines,
    out: AutoStream<io::Stdout>,
    played: u64,
    solved: u64,
}

impl Quiz<'_> {
    fn tell(&mut self, text: &str) -> Result<()> {
        Ok(writeln!(self.out, "{text}")?)
    }

    fn welcome(&mut self) -> Result<()> {
        self.tell(&self.rules.instructions(self.lang).join("\n"))?;
        self.tell(&say!(
            self.lang,
            "Type an answer or \"no solution\". ? gives a hint, Enter shows the answer, x quits.",
            "请输入算式，或输入“无解”。输入 ? 看提示，直接回车看答案，输入 x 退出。",
        ))
    }

    fn farewell(&mut self) -> Result<()> {
        let (solved, played, hands) = (self.solved, self.played, counted(self.played, "hand"));
        self.tell(&say!(self.lang, "\nScore: {solved} of {hands}.", "\n得分：共 {played} 题，答对 {solved} 题。"))
    }

    /// Plays one hand, and returns whether the player goes on.
    fn round(&mut self, record: &Record, faces: &[Face]) -> Result<bool> {
        let (lang, number) = (self.lang, self.played + 1);
        let paint = |face: &Face| format!("{0}{face}{0:#}", if face.is_red() { RED_CARD } else { BLACK_CARD });
        let cards = faces.iter().map(paint).join("  ");
        self.tell(&say!(lang, "\nHand {number}:  {cards}", "\n第 {number} 题：  {cards}"))?;

        let mut hints = record.hints(lang).into_iter();
        while let Some(line) = self.ask()? {
            match line.trim().chars().map(narrow).collect::<String>().as_str() {
                "x" | "X" => break,
                "?" => self.give_hint(record, hints.next())?,
                "" => {
                    self.played = number;
                    self.reveal(record)?;
                    return Ok(true);
                }
                _ => {
                    // A hand that was never tried doesn't count against a player who quits.
                    self.played = number;
                    let grade = Grader { hand: record.hand(), rules: self.rules, lang }.grade(&line);
                    if grade.is_correct() {
                        self.solved += 1;
                        self.tell(&format!("{RIGHT}{}{RIGHT:#}", grade.message()))?;
                        return Ok(true);
                    }
                    self.tell(grade.message())?;
                }
            }
        }
        Ok(false)
    }

    /// `None` at the end of input.
    fn ask(&mut self) -> Result<Option<String>> {
        write!(self.out, "> ")?;
        self.out.flush()?;
        let line = self
            .input
            .next(&mut || ())
            .map_err(|cause| crate::input::unreadable(Path::new("standard input"), cause))?;
        Ok(line.map(|line| String::from_utf8_lossy(&line.bytes).into_owned()))
    }

    fn give_hint(&mut self, record: &Record, hint: Option<String>) -> Result<()> {
        let no_more = || {
            say!(self.lang, "There are no more hints. Enter shows the answer.", "没有更多提示了，直接回车可以看答案。")
        };
        if record.is_solvable() && record.level().is_none() {
            return self.tell(&say!(
                self.lang,
                "Hints need a table of every solution: start the quiz with --solutions all.",
                "提示需要全部解法：请加上 --solutions all 重新开始。"
            ));
        }
        self.tell(&hint.unwrap_or_else(no_more))
    }

    fn reveal(&mut self, record: &Record) -> Result<()> {
        let target = record.target();
        self.tell(&match record.solutions().first().map(|solution| solution.expr().school()) {
            Some(solution) => say!(self.lang, "Answer: {solution} = {target}", "答案：{solution} = {target}"),
            None => say!(self.lang, "Answer: no solution", "答案：无解"),
        })
    }
}
