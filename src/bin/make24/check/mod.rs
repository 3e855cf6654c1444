mod scores;

use std::io::{self, Write};
use std::sync::Mutex;

use anyhow::Result;
use itertools::Itertools;
use make24::{Explanation, Game, Grade, Grader, Grading, Lang, Status, TypedPuzzle, Variant};
use serde::Serialize;

use self::scores::Total;
use super::Outcome;
use super::args::{DbArg, HandArgs, LangArg};
use super::output::{Csv, OutArgs, Render, as_text};
use crate::input::{Entry, Reply};
use crate::text::say;

const COLUMNS: &str = "hand,target,answer,correct,verdict,value,message,error";
const EXPLAINED_COLUMNS: &str = ",expression,steps,fatal_step,solution";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 check 3 3 8 8 --answer '8 ÷ (3 − 8/3) = 24'
  make24 check 1 2 3 4 --answer '1+2=3, 3*3=9, 9+4=13' --explain
  make24 check 1 1 1 1 --answer 'no solution'
  make24 check --file replies.jsonl --answer-column reply --strict --keep id --out grades.csv
  make24 check --file run.json --rows results --answer-column 'tries.*.text' --by level")]
#[command(mut_arg("db", |db| db.conflicts_with("Setup").help("Grade by the rules of the database in this folder")))]
pub struct Check {
    #[command(flatten)]
    hands: HandArgs,
    /// An expression, a list of steps, "no solution", or a longer reply that holds one
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    answer: Option<String>,
    /// The file's column of answers, in which * stands for any text. Repeat it for several [default: answer or 答案]
    #[arg(long, value_name = "NAME", requires = "file", conflicts_with = "hand")]
    answer_column: Vec<String>,
    /// In place of the grades, a score for each value of this column. These need none: level, sample, column
    #[arg(long, value_name = "NAME", requires = "file", conflicts_with_all = ["hand", "keep", "explain"])]
    by: Option<String>,
    #[command(flatten)]
    grading: Grading,
    #[command(flatten)]
    db: DbArg,
    #[command(flatten)]
    lang: LangArg,
    #[command(flatten)]
    output: OutArgs,
    #[command(flatten)]
    rules: make24::Setup,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let lang = self.lang.lang;
        let out = self.output.open(self.db.inputs().chain(self.hands.file.clone()), lang)?;
        let game = if self.db.db.is_some() { Game::of(self.db.open()?.rules()) } else { Game::new(&self.rules)? };
        if let Some(by) = &self.by {
            let grade = |entry: &Entry<_>, reply: &_| self.grade(entry, reply);
            return scores::by_group(&self.hands, &game, self.answer_column.clone(), by, out, lang, grade);
        }
        let columns = &[COLUMNS, if self.grading.explain { EXPLAINED_COLUMNS } else { "" }].concat();
        let (out, total) = (out.rows(columns, game.rules.variant()), Mutex::new(Total::default()));
        let grade = |entry: &Entry<TypedPuzzle>, reply| {
            let reply = self.answer.clone().map_or(reply, Reply::from);
            let grade = self.grade(entry, &reply)?;
            total.lock().expect("counting doesn't panic").add(&grade);
            Ok([Graded { answer: reply.text, grade, lang }])
        };
        let answers = Some(self.answer_column.clone());
        let outcome = self.hands.answer(&game, answers, out, lang, grade, |graded| graded.grade.correct)?;
        if self.hands.file.is_some() {
            total.into_inner()?.report(&game, lang);
        }
        Ok(outcome)
    }

    fn grade(&self, Entry { subject, rules, .. }: &Entry<TypedPuzzle>, reply: &Reply) -> Result<Grade> {
        let grading = Grading { thinking: self.grading.thinking && !reply.is_after_thinking, ..self.grading };
        Ok(Grader::new(rules).grading(grading).lang(self.lang.lang).grade(subject.plain_cards()?, &reply.text)?)
    }
}

#[derive(Serialize)]
#[serde(transparent)]
struct Graded {
    grade: Grade,
    #[serde(skip)]
    answer: String,
    #[serde(skip)]
    lang: Lang,
}

impl Graded {
    fn hand(&self) -> String {
        // `join` formats each card, which slows a file of millions.
        let (mut text, mut digits) = (String::with_capacity(32), itoa::Buffer::new());
        self.grade.hand.iter().for_each(|&card| text.extend([digits.format(card), " "]));
        text.pop();
        text
    }

    fn write_explanation(&self, explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
        let (lang, target) = (self.lang, self.grade.target);
        for (number, step) in (1..).zip(&explanation.steps) {
            let remark = match step.status {
                Status::WrongCards => say!(lang, "   ← uses a number that isn't on the table", "   ← 用了桌上没有的数"),
                Status::Illegal => say!(lang, "   ← is not allowed", "   ← 不能这样算"),
                Status::False => say!(lang, "   ← is false", "   ← 算错了"),
                Status::Dead => {
                    say!(lang, "   ← after this, {target} can't be made", "   ← 这一步之后就算不出 {target} 了")
                }
                _ => String::new(),
            };
            writeln!(out, "  {number}. {}{remark}", step.text)?;
        }
        explanation.solution.iter().try_for_each(|solution| {
            let school = solution.expr().school();
            writeln!(out, "  {}", say!(lang, "This is the solution {solution}.", "这种解法就是 {school}。"))
        })
    }
}

impl Render for Graded {
    fn text(&self, out: &mut impl Write) -> io::Result<()> {
        let (hand, verdict, message) = (self.hand(), self.grade.verdict().label(self.lang), self.grade.message());
        let [colon, stop] = if self.lang == Lang::Zh { ["：", "。"] } else { [": ", ". "] };
        [&hand, colon, verdict, stop, message, "\n"].iter().try_for_each(|part| out.write_all(part.as_bytes()))?;
        self.grade.explanation().iter().try_for_each(|explanation| self.write_explanation(explanation, out))
    }

    fn csv(&self, out: &mut Csv) -> io::Result<()> {
        let grade = &self.grade;
        let explained = grade.explanation().map(|explanation| {
            [
                as_text(grade.expression.as_deref().unwrap_or_default()),
                as_text(&explanation.steps.iter().map(|step| format!("{} ({})", step.text, step.status)).join(", ")),
                explanation.fatal_step().iter().join(""),
                explanation.solution.iter().join(""),
            ]
        });
        let (hand, answer, message) = (self.hand(), as_text(&self.answer), as_text(grade.message()));
        let (mut target, value) = (itoa::Buffer::new(), grade.value.iter().join(""));
        let correct = if grade.is_correct() { "true" } else { "false" };
        let cells = [
            &hand,
            target.format(grade.target),
            &answer,
            correct,
            grade.verdict().label(Lang::En),
            &value,
            &message,
            "",
        ];
        out.row(cells.into_iter().chain(explained.iter().flatten().map(|cell| &**cell)))
    }

    fn variant(&self) -> Option<Variant> {
        Some(self.grade.variant)
    }
}
