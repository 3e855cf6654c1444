use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Mutex;

use anyhow::Result;
use itertools::Itertools;
use make24::{Explanation, Grade, Lang, Status, Verdict};
use serde::Serialize;

use super::args::{GradingArgs, HandArgs, LangArg, Question};
use super::output::{Csv, OutArgs, Render, as_text};
use super::{Outcome, note};
use crate::text::{counted, grouped, say};

const COLUMNS: &str = "hand,target,answer,correct,verdict,value,message,error";
const EXPLAINED_COLUMNS: &str = ",expression,steps,fatal_step,solution";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 check 3 3 8 8 --answer '8 ÷ (3 − 8/3) = 24'
  make24 check 1 2 3 4 --answer '1+2=3, 3*3=9, 9+4=13' --explain
  make24 check 1 1 1 1 --answer 'no solution'
  make24 check --file replies.jsonl --answer-column reply --strict --keep id --out grades.csv
  make24 check --file run.json --rows results --answer-column samples --format json")]
pub struct Check {
    #[command(flatten)]
    hands: HandArgs,
    /// An expression, a list of steps, "no solution", or a longer reply that holds one
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    answer: Option<String>,
    /// The file's column of answers [default: answer or 答案]
    #[arg(long, value_name = "NAME", requires = "file", conflicts_with = "hand")]
    answer_column: Option<String>,
    #[command(flatten)]
    grading: GradingArgs,
    #[command(flatten)]
    lang: LangArg,
    #[command(flatten)]
    output: OutArgs,
    #[command(flatten)]
    rules: make24::Setup,
}

impl Check {
    pub fn run(self) -> Result<Outcome> {
        let (rules, lang) = (self.rules.build_for(None)?.0, self.lang.lang);
        let answer =
            Some((self.answer.as_deref().unwrap_or_default(), self.answer_column.as_deref().unwrap_or("answer")));
        let columns = &[COLUMNS, if self.grading.explain { EXPLAINED_COLUMNS } else { "" }].concat();
        let question = Question { rules: &rules, target: crate::args::one_target(&self.rules), answer, columns, lang };
        let verdicts = Mutex::new(BTreeMap::from([(Verdict::Correct, 0_u64)]));
        let outcome = self.hands.answer(question, &self.output, |cards: &Vec<u16>, rules, answer| {
            let grade = self.grading.grader(rules, lang).grade(cards, &answer)?;
            *verdicts.lock().expect("counting doesn't panic").entry(grade.verdict()).or_default() += 1;
            let is_correct = grade.is_correct();
            Ok((Graded { answer, grade, lang }, is_correct))
        })?;
        if self.hands.file.is_some() {
            note(&summary(&verdicts.into_inner()?, lang));
        }
        Ok(outcome)
    }
}

/// "Graded 3 answers: 2 correct, 1 syntax"
fn summary(verdicts: &BTreeMap<Verdict, u64>, lang: Lang) -> String {
    let total: u64 = verdicts.values().sum();
    let mut counts =
        verdicts.iter().rev().map(|(verdict, count)| format!("{} {}", grouped(count), verdict.label(lang)));
    let (answers, counts) = (counted(total, "answer"), counts.join(&say!(lang, ", ", "，")));
    say!(lang, "Graded {answers}: {counts}", "批改了 {total} 个答案：{counts}")
}

struct Graded {
    answer: String,
    grade: Grade,
    lang: Lang,
}

impl Graded {
    fn hand(&self) -> String {
        self.grade.cards().iter().join(" ")
    }

    fn write_explanation(&self, explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
        let (lang, target) = (self.lang, self.grade.target());
        for (number, step) in (1..).zip(explanation.steps()) {
            let remark = match step.status() {
                Status::WrongCards => say!(lang, "   ← uses a number that isn't on the table", "   ← 用了桌上没有的数"),
                Status::Illegal => say!(lang, "   ← is not allowed", "   ← 不能这样算"),
                Status::False => say!(lang, "   ← is false", "   ← 算错了"),
                Status::Dead => {
                    say!(lang, "   ← after this, {target} can't be made", "   ← 这一步之后就算不出 {target} 了")
                }
                _ => String::new(),
            };
            writeln!(out, "  {number}. {}{remark}", step.text())?;
        }
        explanation.solution().iter().try_for_each(|solution| {
            let school = solution.expr().school();
            writeln!(out, "  {}", say!(lang, "This is the solution {solution}.", "这种解法就是 {school}。"))
        })
    }
}

impl Render for Graded {
    fn text(&self, out: &mut impl Write) -> io::Result<()> {
        let (hand, verdict, message) = (self.hand(), self.grade.verdict().label(self.lang), self.grade.message());
        out.write_all(say!(self.lang, "{hand}: {verdict}. {message}\n", "{hand}：{verdict}。{message}\n").as_bytes())?;
        self.grade.explanation().iter().try_for_each(|explanation| self.write_explanation(explanation, out))
    }

    fn csv(&self, out: &mut Csv) -> io::Result<()> {
        let grade = &self.grade;
        let explained = grade.explanation().map(|explanation| {
            [
                as_text(grade.expression().unwrap_or_default()),
                as_text(
                    &explanation.steps().iter().map(|step| format!("{} ({})", step.text(), step.status())).join(", "),
                ),
                explanation.fatal_step().iter().join(""),
                explanation.solution().iter().join(""),
            ]
        });
        let (hand, answer, message) = (self.hand(), as_text(&self.answer), as_text(grade.message()));
        let (mut target, value) = (itoa::Buffer::new(), grade.value().iter().join(""));
        let correct = if grade.is_correct() { "true" } else { "false" };
        let cells = [
            &hand,
            target.format(grade.target()),
            &answer,
            correct,
            grade.verdict().label(Lang::En),
            &value,
            &message,
            "",
        ];
        out.row(cells.into_iter().chain(explained.iter().flatten().map(|cell| &**cell)))
    }

    fn json(&self) -> impl Serialize {
        &self.grade
    }

    fn variant(&self) -> Option<make24::Variant> {
        None
    }
}
