use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Mutex;

use itertools::Itertools;
use make24::{Grade, Grader, Hand, Verdict};
use serde::Serialize;

use super::args::{HandArgs, LangArg, Question, RuleArgs};
use super::output::{Csv, FormatArg, Render, Sink, as_text};
use super::{Outcome, note};
use crate::text::{counted, grouped};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  make24 check 3 3 8 8 --answer '8 ÷ (3 − 8/3) = 24'
  make24 check 1 2 3 4 --answer '1+2=3, 3+3=6, 6*4=24'
  make24 check 1 1 1 1 --answer 'no solution'
  make24 check --file replies.jsonl --answer-column reply --format csv")]
pub struct Check {
    #[command(flatten)]
    hands: HandArgs,
    /// An expression, a list of steps, "no solution", or a longer reply that ends in one
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    answer: Option<String>,
    /// The file's column of answers
    #[arg(long, value_name = "NAME", default_value = "answer")]
    answer_column: String,
    #[command(flatten)]
    lang: LangArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    rules: RuleArgs,
}

impl Check {
    pub fn run(self) -> anyhow::Result<Outcome> {
        let rules = self.rules.rules_for_any_target()?;
        let answer = Some((self.answer.as_deref().unwrap_or_default(), self.answer_column.as_str()));
        let question = Question { rules: &rules, target: self.rules.target(), answer, lang: self.lang.lang };
        let mut sink = Sink::new(self.format.format, "hand,target,answer,correct,verdict,value,message,error");
        let verdicts: Mutex<BTreeMap<Verdict, u64>> = Mutex::default();
        let outcome = self.hands.answer(question, &mut sink, |hand: Hand, rules, answer| {
            let grade = Grader { hand: &hand, rules, lang: self.lang.lang }.grade(&answer);
            *verdicts.lock().expect("no thread panics").entry(grade.verdict()).or_default() += 1;
            let is_correct = grade.is_correct();
            Ok((Graded { hand, target: rules.target(), answer, grade }, is_correct))
        })?;
        if self.hands.file.is_some() {
            let mut verdicts = verdicts.into_inner()?;
            let answers = counted(verdicts.values().sum::<u64>(), "answer");
            verdicts.entry(Verdict::Correct).or_default();
            let counts =
                verdicts.iter().rev().map(|(verdict, count)| format!("{} {verdict}", grouped(count))).join(", ");
            note(&format!("Graded {answers}: {counts}"));
        }
        Ok(outcome)
    }
}

struct Graded {
    hand: Hand,
    target: u32,
    answer: String,
    grade: Grade,
}

impl Graded {
    fn value(&self) -> Option<String> {
        self.grade.value().map(|value| value.to_string())
    }
}

impl Render for Graded {
    fn text(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}: {}. {}", self.hand, self.grade.verdict(), self.grade.message())
    }

    fn csv(&self, out: &mut Csv) -> io::Result<()> {
        out.row([
            self.hand.to_string().as_str(),
            itoa::Buffer::new().format(self.target),
            &as_text(&self.answer),
            if self.grade.is_correct() { "true" } else { "false" },
            &self.grade.verdict().to_string(),
            &self.value().unwrap_or_default(),
            &as_text(self.grade.message()),
            "",
        ])
    }

    fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<'a> {
            hand: &'a [u16],
            target: u32,
            correct: bool,
            verdict: String,
            value: Option<String>,
            message: &'a str,
        }
        let Self { hand, target, grade, .. } = self;
        let (verdict, message) = (grade.verdict().to_string(), grade.message());
        Json { hand: hand.cards(), target: *target, correct: grade.is_correct(), verdict, value: self.value(), message }
    }
}
