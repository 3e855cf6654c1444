use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use anstream::AutoStream;
use anyhow::Result;
use clap::builder::styling::{AnsiColor, Style};
use itertools::Itertools;
use make24::{Face, Grader, Lang, Position, Record, Rules, Step};

use super::Outcome;
use super::args::{FilterArgs, LangArg, SeedArg, SourceArgs};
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

        let mut quiz = Quiz { rules, lang, out: anstream::stdout(), played: 0, solved: 0 };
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

/// One hand, as far as the player has come.
struct Game<'a> {
    record: &'a Record,
    played: Vec<(Step, Position)>,
    /// Since the last step.
    hints_given: usize,
}

impl Game<'_> {
    fn position(&self) -> Position {
        self.played.last().map_or_else(|| self.record.hand().into(), |(_, position)| position.clone())
    }

    fn undo(&mut self) {
        self.played.pop();
        self.hints_given = 0;
    }
}

struct Quiz<'a> {
    rules: &'a Rules,
    lang: Lang,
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
            "Type an answer, one step at a time, or \"no solution\".\n? gives a hint, u undoes a step, Enter shows the answer, x quits.",
            "请输入算式，可以一步一步地算；算不出就输入“无解”。\n输入“提示”看提示，“撤销”退回一步，直接回车看答案，“退出”结束。",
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

        let mut game = Game { record, played: Vec::new(), hints_given: 0 };
        while let Some(line) = self.ask()? {
            match line.trim().chars().map(narrow).collect::<String>().to_lowercase().as_str() {
                "x" | "quit" | "退出" => break,
                "?" | "hint" | "提示" => self.give_hint(&mut game)?,
                "h" | "help" | "帮助" => {
                    self.welcome()?;
                    self.show(&game.position())?;
                }
                "u" | "undo" | "撤销" => {
                    game.undo();
                    self.show(&game.position())?;
                }
                "" | "答案" => {
                    self.played = number;
                    self.reveal(record)?;
                    return Ok(true);
                }
                _ => {
                    // A hand that was never tried doesn't count against a player who quits.
                    self.played = number;
                    if self.is_won_by(&line, &mut game)? {
                        self.solved += 1;
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// Takes a whole answer, the rest of one, or some more steps.
    fn is_won_by(&mut self, line: &str, game: &mut Game) -> Result<bool> {
        let (grader, cards) = (Grader::new(self.rules).lang(self.lang), game.record.hand().cards());
        let working = game.played.iter().map(|(step, _)| format!("{step}\n")).join("") + line;
        let grade = grader.grade(cards, &working)?;
        if grade.is_correct() {
            self.tell(&format!("{RIGHT}{}{RIGHT:#}", grade.message()))?;
            return Ok(true);
        }
        let (position, lang) = (game.position(), self.lang);
        match grader.play(&position, line) {
            Ok(steps) => match steps.last() {
                Some((_, next)) if next.numbers().len() > 1 => {
                    self.tell(&steps.iter().map(|(step, _)| step).join("\n"))?;
                    self.show(next)?;
                    game.played.extend(steps);
                    game.hints_given = 0;
                }
                Some(_) => {
                    self.tell(grade.message())?;
                    self.tell(&say!(lang, "That wasn't played.", "这次输入不算。"))?;
                    self.show(&position)?;
                }
                None => self.tell(grade.message())?,
            },
            Err(error) => self.tell(error.message(lang))?,
        }
        Ok(false)
    }

    fn show(&mut self, position: &Position) -> Result<()> {
        self.tell(&say!(self.lang, "On the table: {position}", "桌上还有：{position}"))
    }

    /// `None` at the end of input.
    fn ask(&mut self) -> Result<Option<String>> {
        write!(self.out, "> ")?;
        self.out.flush()?;
        let mut line = Vec::new();
        let read = io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        let bytes = read.map_err(|cause| unreadable(Path::new("standard input"), cause))?;
        Ok((bytes > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
    }

    fn give_hint(&mut self, game: &mut Game) -> Result<()> {
        let (lang, position) = (self.lang, game.position());
        // At the start, hints lead to the hand's first solution. One that isn't rated has only its first step to give.
        let mut hints =
            if game.played.is_empty() { game.record.hints(lang) } else { position.hints(self.rules, lang)? };
        if hints.is_empty() {
            let first = game.record.solutions().first().and_then(|solution| solution.steps().into_iter().next());
            hints.extend(first.map(|step| say!(lang, "Try {step}.", "试试 {step}。")));
        }
        game.hints_given += 1;
        self.tell(&hints.into_iter().nth(game.hints_given - 1).unwrap_or_else(|| {
            say!(lang, "There are no more hints. Enter shows the answer.", "没有更多提示了，直接回车可以看答案。")
        }))
    }

    fn reveal(&mut self, record: &Record) -> Result<()> {
        let target = record.target();
        self.tell(&match record.solutions().first().map(|solution| solution.expr().school()) {
            Some(solution) => say!(self.lang, "Answer: {solution} = {target}", "答案：{solution} = {target}"),
            None => say!(self.lang, "Answer: no solution", "答案：无解"),
        })
    }
}
