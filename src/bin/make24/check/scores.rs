//! Counts of verdicts: for a whole batch, and with `--by` for each group.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use make24::{Game, Grade, Lang, Rules, Solutions, TypedPuzzle, Variant, Verdict};
use serde::Serialize;

use crate::args::HandArgs;
use crate::input::{Columns, Entry, FileRow, Reply};
use crate::output::{Csv, Format, Kept, Out, Render, as_text, ignore_closed_pipe};
use crate::remedy::explain;
use crate::text::{counted, excerpt, grouped, say};
use crate::{Outcome, note};

const MAX_GROUPS: usize = 100_000;
const MAX_GROUP_BYTES: usize = 1000;
/// The groups that a file needs no column for.
const KNOWN_GROUPS: [&str; 3] = ["level", "sample", "column"];
const BAR_WIDTH: usize = 20;

/// The verdicts of a batch, and the rules that gave them.
#[derive(Default)]
pub struct Total {
    score: Score,
    variants: Vec<Variant>,
    /// The lowest and the highest.
    targets: Option<(u32, u32)>,
}

impl Total {
    pub fn add(&mut self, &Grade { verdict, variant, target, .. }: &Grade) {
        self.score.add(verdict);
        self.targets = Some(self.targets.map_or((target, target), |(low, high)| (low.min(target), high.max(target))));
        self.variants.extend(Some(variant).filter(|variant| !self.variants.contains(variant)));
    }

    /// "Graded 3 answers: 2 correct, 1 syntax", and then the rules unless they are the classic ones.
    pub fn report(mut self, game: &Game, lang: Lang) {
        self.score.verdicts.entry(Verdict::Correct).or_default();
        let (total, answers) = (self.score.answers, counted(self.score.answers, "answer"));
        let counts = self
            .score
            .verdicts
            .iter()
            .rev()
            .map(|(verdict, count)| format!("{} {}", grouped(count), verdict.label(lang)));
        let counts = counts.collect_vec().join(&say!(lang, ", ", "，"));
        note(&say!(lang, "Graded {answers}: {counts}", "批改了 {total} 个答案：{counts}"));
        let is_classic = game.rules == Rules::default() && self.variants == [Variant::default()];
        if let Some((low, high)) = self.targets.filter(|_| !is_classic) {
            let rules = self.variants.iter().map(Variant::to_string).sorted_unstable().join("; or ");
            let targets = if low == high { low.to_string() } else { format!("{low}..{high}") };
            note(&say!(lang, "Graded for target {targets}, with {rules}", "目标数：{targets}；规则：{rules}"));
        }
    }
}

#[derive(Default, Serialize)]
struct Score {
    /// `None` for the rows that have no value.
    group: Option<Kept>,
    answers: u64,
    correct: u64,
    verdicts: BTreeMap<Verdict, u64>,
}

impl Score {
    fn add(&mut self, verdict: Verdict) {
        self.answers += 1;
        self.correct += u64::from(verdict == Verdict::Correct);
        *self.verdicts.entry(verdict).or_default() += 1;
    }

    /// Numbers go by their size, and come before text.
    fn place(&self) -> (bool, bool, f64, Option<&str>) {
        let text = self.group.as_ref().map(|group| &*group.text);
        let number = text.and_then(|text| text.parse().ok()).filter(|number: &f64| number.is_finite());
        (text.is_none(), number.is_none(), number.unwrap_or(0.0), text)
    }

    /// The name comes last, since in Chinese its width is not its length.
    fn line(&self, name: &str) -> String {
        let (answers, correct) = (grouped(self.answers), grouped(self.correct));
        let share = self.correct as f64 / self.answers.max(1) as f64;
        let bar = "█".repeat((share * BAR_WIDTH as f64) as usize);
        format!("{answers:>9} {correct:>9} {:>6.1}%  {bar:░<BAR_WIDTH$}  {name}", 100.0 * share)
    }
}

impl Render for Score {
    fn text(&self, out: &mut impl Write) -> std::io::Result<()> {
        writeln!(out, "{}", self.line(&self.group.as_ref().map_or("-".to_owned(), |group| excerpt(&group.text))))
    }

    fn csv(&self, out: &mut Csv) -> std::io::Result<()> {
        let counts = faults().map(|verdict| self.verdicts.get(&verdict).copied().unwrap_or(0));
        let counts = [self.answers, self.correct].into_iter().chain(counts).map(|count| count.to_string());
        let (_, is_text, _, name) = self.place();
        let name = name.unwrap_or_default();
        out.row([if is_text { as_text(name) } else { name.to_owned() }].into_iter().chain(counts))
    }
}

fn faults() -> impl Iterator<Item = Verdict> {
    Verdict::ALL.iter().copied().filter(|verdict| *verdict != Verdict::Correct)
}

/// Writes a score for each value of the column `by`. Only the counts stay in memory. A bad row has no place among
/// them, so its error goes to standard error.
pub fn by_group(
    hands: &HandArgs,
    game: &Game,
    answers: Vec<String>,
    by: &str,
    mut out: Out,
    lang: Lang,
    grade: impl Fn(&Entry<TypedPuzzle>, &Reply) -> Result<Grade> + Sync,
) -> Result<Outcome> {
    let path = hands.file.as_ref().context("--by needs a --file")?;
    let known = KNOWN_GROUPS.into_iter().find(|name| name.eq_ignore_ascii_case(by));
    let (answers, kept) = (Some(answers), vec![by.to_owned()]);
    let columns = Columns { answers, kept, may_lack_kept: known.is_some(), ..Columns::default() };
    let mut rows = hands.layout.open(path, game, columns)?;
    let has_column = rows.first()?.0.iter().any(|row| !row.kept[0].text.trim().is_empty());
    out.is_for_spreadsheet |= rows.stream.is_from_spreadsheet;

    let grade_row = |FileRow { line, kept, entry }: FileRow<TypedPuzzle>| {
        let Kept { text, json } = &kept[0];
        let grades = entry.and_then(|entry| {
            let known = known.filter(|_| text.trim().is_empty() && !has_column);
            let level = if known == Some("level") { level_of(&entry)? } else { None };
            let grade = |reply: &Reply| {
                let group = match known {
                    Some("level") => level.map(|level| numbered(level.into())),
                    Some("sample") => Some(numbered(reply.sample.unwrap_or(0))),
                    Some(_) => reply.column.clone().map(|text| Kept { text, json: None }),
                    None => (!text.trim().is_empty()).then(|| Kept { text: text.clone(), json: json.clone() }),
                };
                grade(&entry, reply).map(|grade| (group, grade))
            };
            entry.replies.iter().flatten().map(grade).collect::<Result<Vec<_>>>()
        });
        grades.map_err(|error| (line, explain(&error, lang)))
    };
    let (mut groups, mut total, mut outcome) = (HashMap::<_, Score>::new(), Total::default(), Outcome::Yes);
    hands.threads.start();
    rows.answer(
        |rows| rows.map(grade_row).collect_vec(),
        |parts| {
            let (grades, errors): (Vec<_>, Vec<_>) = parts.into_iter().flatten().partition_result();
            for (line, error) in errors {
                note(&say!(lang, "line {line}: error: {error}", "第 {line} 行：错误：{error}"));
                outcome = Outcome::Error;
            }
            for (group, grade) in grades.into_iter().flatten() {
                let name = group.as_ref().map_or("", |group: &Kept| group.text.trim()).to_owned();
                ensure!(name.len() <= MAX_GROUP_BYTES, "--by takes values of up to 1,000 bytes; choose another column");
                groups.entry(name).or_insert_with(|| Score { group, ..Score::default() }).add(grade.verdict);
                ensure!(
                    groups.len() <= MAX_GROUPS,
                    "--by takes up to 100,000 groups; choose a column with fewer values"
                );
                total.add(&grade);
            }
            Ok(())
        },
    )?;
    if known.is_none() && groups.len() == 1 && groups.contains_key("") {
        note(&format!("warning: no row has a value under {}; check the name after --by", excerpt(by)));
    }
    let scores = groups.into_values().sorted_by(|a, b| a.place().partial_cmp(&b.place()).expect("none is NaN"));
    ignore_closed_pipe(write_scores(scores, &total.score, by, out, lang))?;
    total.report(game, lang);
    Ok(outcome)
}

fn level_of(Entry { subject, rules, .. }: &Entry<TypedPuzzle>) -> Result<Option<u8>> {
    let solutions = Solutions::choose(None, true, rules, subject.cards.len())?;
    Ok(make24::solve(&subject.hand()?, rules, solutions)?.level())
}

fn numbered(number: usize) -> Kept {
    Kept { text: number.to_string(), json: serde_json::value::to_raw_value(&number).ok() }
}

fn write_scores(
    mut scores: impl Iterator<Item = Score>,
    total: &Score,
    by: &str,
    mut out: Out,
    lang: Lang,
) -> Result<()> {
    if out.format == Format::Text {
        let heading = say!(lang, "  answers   correct   share", "   答案数    正确数  正确率");
        writeln!(out, "{heading}  {:BAR_WIDTH$}  {}", "", excerpt(by))?;
        scores.try_for_each(|score| score.text(&mut out))?;
        return out.document(&(total.line(&say!(lang, "total", "合计")) + "\n"));
    }
    let mut rows = out.rows(&format!("group,answers,correct,{}", faults().join(",")), Variant::default());
    scores.try_for_each(|score| rows.write(&score))?;
    rows.finish()
}
