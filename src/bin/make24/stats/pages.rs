//! The statistics as a page of text and as a report: findings, what is left out, charts, and lists of hands.

use std::collections::BTreeMap;

use anyhow::Result;
use make24::text::{counted, grouped};
use make24::{Filter, Hand, Lang, Order, Record, RecordView, Solutions, Source, Stats};
use maud::{Markup, PreEscaped, html};
use serde_json::json;

use super::charts;
use super::commands::Commands;
use crate::output::{Layout, Render, Shown};
use crate::page::{self, Page, Part, Section};

/// Text lists no more than this of anything.
const MAX_IN_TEXT: usize = 100;
/// The most hands and solutions, together, that a report carries for its look-up box: some 10 MB.
const MAX_CARRIED: u64 = 250_000;

pub struct Pages<'a> {
    pub stats: &'a Stats,
    /// The filter in words, unless every hand is counted.
    pub among: Option<String>,
    pub commands: Commands,
}

impl Pages<'_> {
    pub fn page(&self, sections: impl IntoIterator<Item = Section>) -> Page {
        let mut subject = self.stats.rules.in_words(Lang::En);
        subject.extend(
            self.among.iter().map(|among| format!(" Only the hands that pass these filters are counted: {among}.")),
        );
        let sections = sections.into_iter().filter(|section| !section.parts.is_empty()).collect();
        Page { title: format!("Making {}", self.stats.rules.target()), subject, sections }
    }

    /// The heat map and the unsolvable hands would swamp it, so only the report has them.
    pub fn text(&self) -> Page {
        let mut charts = charts::all(self.stats, true);
        charts.retain(|section| section.name != "pairs");
        for Section { parts, .. } in &mut charts {
            if let Some(Part::More(rows)) =
                parts.pop_if(|it| matches!(it, Part::More(rows) if rows.len() > MAX_IN_TEXT))
            {
                parts.extend(offer(&format!("To list the other {}, run:", grouped(rows.len())), &self.commands.as_csv));
            }
        }
        let first = [self.findings(), self.left_out()];
        self.page(first.into_iter().chain(charts).chain([self.fraction_hands(MAX_IN_TEXT)]))
    }

    pub fn report(&self, source: &Source, filter: &Filter) -> Result<String> {
        let Self { stats, commands, .. } = self;
        let (mut left_out, mut look_up) = (self.left_out(), Default::default());
        if stats.hands.total + stats.solutions.unwrap_or(stats.hands.solvable) <= MAX_CARRIED {
            look_up = self.look_up(source, filter)?;
        } else {
            let sentence = "The look-up box is left out, because the table is too large. To answer a hand, run:";
            left_out.parts.extend(offer(sentence, &commands.solve_example));
        }
        let (section, hands) = (Section::new("unsolvable", "Unsolvable hands"), &stats.unsolvable_hands);
        let unsolvable = hand_list(section, hands, stats.hands.unsolvable(), &commands.unsolvable);
        let last = [left_out, self.fraction_hands(usize::MAX), unsolvable];
        let page = self.page([self.findings()].into_iter().chain(charts::all(stats, false)).chain(last));
        Ok(page::html::report(&page, look_up))
    }

    /// The look-up box, and its scripts: what `query` prints for each hand, and the code that finds one.
    fn look_up(&self, source: &Source, filter: &Filter) -> Result<[Markup; 2]> {
        let Self { stats, commands, .. } = self;
        let as_queried = |record: Record| {
            let (hand, mut text) = (record.hand().to_string(), Vec::new());
            Shown { view: RecordView::new(record), layout: Layout::Full, lang: Lang::En }.text(&mut text)?;
            anyhow::Ok((hand, String::from_utf8(text)?))
        };
        let mut answers = BTreeMap::new();
        source.list(filter, Order::Hand, false, as_queried, |answer| answer.map(|answer| answers.extend([answer])))?;
        // Only numbers, operators and fixed words go in, so nothing can close the script element.
        let table = json!({ "rules": stats.rules, "solveFlags": commands.game_flags, "answers": answers });
        let scripts = html! {
            script #table type="application/json" { (PreEscaped(table.to_string())) }
            script type="module" { (PreEscaped(include_str!("report.js"))) }
        };
        let example = answers.keys().nth(answers.len() / 2);
        let look_up = html! {
            section #look-up {
                h2 { label for="hand" { "Look up a hand" } }
                input #hand type="text" placeholder=[example] autocomplete="off" spellcheck="false";
                output #answer for="hand" {}
                noscript {
                    p { "This box needs JavaScript, which is off here. Allow it, or run:" }
                    code.command { (commands.solve_example) }
                }
            }
        };
        Ok([look_up, scripts])
    }

    /// The totals, and what comes first in each chart.
    fn findings(&self) -> Section {
        let Self { stats, among, .. } = self;
        let (hands, solvable, unsolvable) = (stats.hands.total, stats.hands.solvable, stats.hands.unsolvable());
        let solutions = stats.solutions.map(|count| format!(", with {}", counted(count, "distinct solution")));
        let (hands, solutions) = (counted(hands, "hand"), solutions.unwrap_or_default());
        let mut findings =
            Vec::from_iter(among.iter().map(|among| format!("Among the hands that pass the filters ({among}):")));
        findings.push(format!("{hands}: {} solvable{solutions}, and {} not.", grouped(solvable), grouped(unsolvable)));
        findings.extend((stats.hands.total > 0).then(|| charts::luckiest_cards(stats)));

        let none = if among.is_some() { "None of them" } else { "No hand" };
        if let Some(hardest) = stats.hardest.iter().flatten().next() {
            findings.push(format!("{none} is harder than {}: {}.", hardest.hand(), hardest.solutions()[0]));
        }
        if let Some(record) = stats.most_solutions.as_ref().and_then(|ranking| ranking.top().first())
            && let count @ 2.. = record.solutions().len()
        {
            let (hand, count) = (record.hand(), grouped(count));
            findings.push(format!("{none} has more distinct solutions than {hand}, with {count}."));
        }
        if let Some(hands @ 1..) = stats.needs_fractions {
            findings.push(format!("{} can be solved only through a fraction.", counted(hands, "hand")));
        }
        if let Some((op, hands @ 1..)) = stats.needs_op.iter().flatten().max_by_key(|&(_, hands)| hands) {
            let (op, hands) = (charts::operation(*op), counted(hands, "hand"));
            findings.push(format!("No operator is needed more often than {op}, by {hands}."));
        }
        if let Some((step, hands)) = stats.last_steps.iter().flatten().next() {
            findings.push(format!("No last step is commoner than {step}, which can end {}.", counted(hands, "hand")));
        }
        if let Some(best) = stats.forms.iter().flatten().find(|form| form.hands > 0) {
            findings.push(format!("No form solves more than {}, with {}.", best.form, counted(best.hands, "hand")));
        }
        findings.into_iter().fold(Section::new("findings", "Findings"), Section::say)
    }

    /// What is left out and why, and then how to get it.
    pub fn left_out(&self) -> Section {
        let Self { stats, commands, .. } = self;
        let mut section = stats.left_out.iter().fold(Section::new("left-out", "Left out"), Section::say);
        if stats.solutions.is_none() && Solutions::choose(None, true, &stats.rules, stats.rules.cards()).is_ok() {
            let sentence = "For the hardest hands and the other ratings, find all solutions, which takes longer:";
            section.parts.extend(match &commands.all_solutions {
                Ok(command) => offer(sentence, command),
                Err(refusal) => vec![Part::Sentence(format!("Finding all solutions here is past a limit: {refusal}."))],
            });
            section = section.say(charts::difficulty_note(&stats.rules));
        }
        if stats.hands.unsolvable() > stats.unsolvable_hands.len() as u64 {
            section.parts.extend(offer("To list all the unsolvable hands, run:", &commands.unsolvable));
        }
        section
    }

    fn fraction_hands(&self, most: usize) -> Section {
        let section = Section::new("fractions", "Hands that need a fraction");
        let (hands, total) = (self.stats.fraction_hands.as_deref().unwrap_or_default(), self.stats.needs_fractions);
        hand_list(section, &hands[..hands.len().min(most)], total.unwrap_or(0), &self.commands.needs_fractions)
    }
}

/// A sentence, and the command that it leads up to.
fn offer(sentence: &str, command: &str) -> Vec<Part> {
    vec![Part::Sentence(sentence.to_owned()), Part::Command(command.to_owned())]
}

/// `hands` are the first of `total`, and `command` lists them all.
fn hand_list(mut section: Section, hands: &[Hand], total: u64, command: &str) -> Section {
    section.title += &format!(": {}", grouped(total));
    if (hands.len() as u64) < total {
        section.parts =
            offer(&format!("These are the first {}. To list them all, run:", grouped(hands.len())), command);
    }
    section.parts.extend((total > 0).then(|| Part::List(hands.iter().map(Hand::to_string).collect())));
    section
}
