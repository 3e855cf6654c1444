use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use anstream::AutoStream;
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

        let help = help(&shoe, &rules, lang);
        let mut quiz = Quiz { help, shows_targets, lang, out: anstream::stdout(), played: 0, solved: 0 };
        quiz.tell(&quiz.help.clone())?;
        loop {
            let (record, faces) = shoe.draw()?;
            let game = Game { rules: rules.with_target(record.target())?, record, played: Vec::new(), hints_given: 0 };
            if !quiz.round(game, &faces)? {
                let (solved, played, hands) = (quiz.solved, quiz.played, counted(quiz.played, "hand"));
                quiz.tell(&say!(lang, "\nScore: {solved} of {hands}.", "\n得分：共 {played} 题，答对 {solved} 题。"))?;
                return Ok(Outcome::Yes);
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

/// One hand, as far as the player has come.
struct Game {
    /// They have this hand's target.
    rules: Rules,
    record: Record,
    played: Vec<(Step, Position)>,
    /// Since the last step.
    hints_given: usize,
}

impl Game {
    fn position(&self) -> Position {
        self.played.last().map_or_else(|| Position::from(&self.record), |(_, position)| position.clone())
    }

    fn undo(&mut self) {
        self.played.pop();
        self.hints_given = 0;
    }

    /// The hints for the position, in order. At the start they lead to the hand's easiest solution.
    fn hints(&mut self, lang: Lang) -> make24::Result<Vec<String>> {
        if !self.played.is_empty() && self.record.is_solvable() {
            return self.position().hints(&self.rules, lang);
        }
        if !self.record.is_complete() {
            let hand = *self.record.hand();
            match Solutions::choose(None, true, &self.rules, hand.cards().len()) {
                Ok(all) => self.record = make24::solve(&hand, &self.rules, all)?,
                Err(_) => return Ok(vec![self.first_step_for_a_hint(lang)]),
            }
        }
        Ok(self.record.hints(lang))
    }

    /// A hand that can't be rated has only the first step of its one solution to give.
    fn first_step_for_a_hint(&self, lang: Lang) -> String {
        match self.record.solutions().first().and_then(|solution| solution.steps().into_iter().next()) {
            Some(step) => say!(
                lang,
                "Try {step}.\n(Fuller hints stop at 6 cards. There are none with ^ or !, or with − and no +.)",
                "试试 {step}。\n（超过 6 张牌、用到 ^ 或 !、或有 − 没有 + 时，只有这一条提示。）",
            ),
            None => say!(lang, "Look at each card on its own.", "先一张一张地看。"),
        }
    }
}

struct Quiz {
    help: String,
    /// Whether each hand has its own target.
    shows_targets: bool,
    lang: Lang,
    out: AutoStream<io::Stdout>,
    played: u64,
    solved: u64,
}

impl Quiz {
    fn tell(&mut self, text: &str) -> Result<()> {
        Ok(writeln!(self.out, "{text}")?)
    }

    /// Plays one hand, and returns whether the player goes on.
    fn round(&mut self, mut game: Game, faces: &[Face]) -> Result<bool> {
        let (lang, number) = (self.lang, self.played + 1);
        let paint = |face: &Face| format!("{0}{face}{0:#}", if face.is_red() { RED_CARD } else { BLACK_CARD });
        let cards = faces.iter().map(paint).join("  ");
        self.tell(&say!(lang, "\nHand {number}:  {cards}", "\n第 {number} 题：  {cards}"))?;
        if self.shows_targets {
            let target = game.record.target();
            self.tell(&say!(lang, "Target: {target}", "目标数：{target}"))?;
        }

        while let Some(line) = self.ask()? {
            match line.trim().chars().map(narrow).collect::<String>().to_lowercase().as_str() {
                "x" | "quit" | "退出" => break,
                "?" | "hint" | "提示" => self.give_hint(&mut game)?,
                "h" | "help" | "帮助" => {
                    self.tell(&self.help.clone())?;
                    self.show(&game.position())?;
                }
                "u" | "undo" | "撤销" => {
                    game.undo();
                    self.show(&game.position())?;
                }
                "" | "答案" => {
                    self.played = number;
                    self.reveal(&game.record)?;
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
        let (grader, cards) = (Grader::new(&game.rules).lang(self.lang), game.record.hand().cards());
        let working = game.played.iter().map(|(step, _)| format!("{step}\n")).join("") + line;
        let grade = grader.grade(cards, &working)?;
        if grade.is_correct() {
            self.tell(&format!("{RIGHT}{}{RIGHT:#}", grade.message()))?;
            return Ok(true);
        }
        let (position, lang) = (game.position(), self.lang);
        match grader.play(&position, line) {
            Ok(steps) => match steps.last() {
                // A factorial can go on from a lone number.
                Some((_, next)) if next.numbers().len() > 1 || game.rules.allows(Op::Fact) => {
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
        let lang = self.lang;
        let hint = match game.hints(lang) {
            Ok(hints) => hints.into_iter().nth(game.hints_given),
            // A position may have too many numbers to search, which is no reason to end the quiz.
            Err(error) => Some(error.message(lang).to_owned()),
        };
        game.hints_given += 1;
        self.tell(&hint.unwrap_or_else(|| {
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
