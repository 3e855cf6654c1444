//! Finds the answer in a longer reply.

use std::borrow::Cow;

use itertools::Itertools;

use crate::lang::Lang;
use crate::text::{grouped, is_blank, narrow, say};

const MAX_REPLY_BYTES: usize = 1 << 20;
const MAX_ANSWER_CHARS: usize = 1000;

pub enum Answer<'a> {
    NoSolution,
    Working(Cow<'a, str>),
}

/// The answer, or a message in `lang` that names the limit that it passes.
pub fn find_answer(reply: &str, lang: Lang) -> Result<Answer<'_>, String> {
    if reply.len() > MAX_REPLY_BYTES {
        return Err(say!(
            lang,
            "The reply is past the limit of 1 MiB. Give only the answer.",
            "回答超过了 1 MiB 的上限，请只写答案。"
        ));
    }
    let tagged = last_tagged(reply);
    let answer = last_boxed(tagged.unwrap_or(reply)).or(tagged).unwrap_or_else(|| last_line(reply));
    let answer: Cow<str> =
        if answer.contains("**") { bare(&without_bold(answer)).to_owned().into() } else { bare(answer).into() };
    if answer.chars().count() > MAX_ANSWER_CHARS {
        let limit = grouped(MAX_ANSWER_CHARS);
        return Err(say!(
            lang,
            "The answer is past the limit of {limit} characters. Write it shorter.",
            "算式超过了 {limit} 个字符的上限，请写短一些。"
        ));
    }
    Ok(if claims_no_solution(&answer) { Answer::NoSolution } else { Answer::Working(answer) })
}

fn last_tagged(reply: &str) -> Option<&str> {
    let last = |text: &str, tag: &str| {
        let is_tag = |&at: &usize| text.get(at..at + tag.len()).is_some_and(|found| found.eq_ignore_ascii_case(tag));
        text.rmatch_indices('<').map(|(at, _)| at).find(is_tag)
    };
    let before = &reply[..last(reply, "</answer>")?];
    Some(&before[last(before, "<answer>")? + "<answer>".len()..])
}

/// A reply that was cut off may end in a box that never closes, so the one before it is tried too.
fn last_boxed(reply: &str) -> Option<&str> {
    let boxes = reply.rmatch_indices('\\').filter_map(|(at, _)| reply[at..].strip_prefix("\\boxed"));
    boxes.take(2).find_map(|rest| {
        let inside = rest.trim_start().strip_prefix('{')?;
        let mut depth = 1;
        let end = inside.find(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        })?;
        Some(&inside[..end])
    })
}

/// The last line that does more than close a code block or a formula.
fn last_line(reply: &str) -> &str {
    let is_filler = |line: &str| matches!(line.trim_matches(is_blank), "" | "```" | "$$" | "\\]");
    let line = reply.rsplit(['\n', '\r']).find(|line| !is_filler(line)).unwrap_or("");
    line.rmatch_indices('<').find_map(|(at, _)| line[at..].strip_prefix("</think>")).unwrap_or(line)
}

/// Takes off Markdown's bold, and leaves the `**` of a power: bold never opens after a value,
/// nor closes between two.
fn without_bold(text: &str) -> String {
    let is_card = |c: char| c.is_numeric() || "ATJQK".contains(narrow(c).to_ascii_uppercase());
    let ends_value = |text: &str| text.trim_end().ends_with(|c| is_card(c) || ")]}".contains(narrow(c)));
    let starts_value = |text: &str| text.trim_start().starts_with(|c| is_card(c) || "([{".contains(narrow(c)));
    let pieces: Vec<&str> = text.split("**").collect();
    let (mut marks, mut open) = (vec!["**"; pieces.len() - 1], None);
    for (i, pair) in pieces.windows(2).enumerate() {
        match open {
            None if !ends_value(pair[0]) => open = Some(i),
            Some(first) if !(ends_value(pair[0]) && starts_value(pair[1])) => {
                (marks[first], marks[i], open) = ("", "", None)
            }
            _ => {}
        }
    }
    itertools::interleave(pieces, marks).collect()
}

fn bare(answer: &str) -> &str {
    undecorated(without_label(undecorated(answer)))
}

/// Takes off quotes, a heading's marks, and a full stop or a tick.
fn undecorated(mut text: &str) -> &str {
    loop {
        let trimmed =
            text.trim_matches(is_blank).trim_start_matches('#').trim_end_matches(['.', '。', '．', '✓', '✔', '✅']);
        let inside = [("__", "__"), ("\"", "\""), ("“", "”")]
            .into_iter()
            .find_map(|(open, close)| trimmed.strip_prefix(open)?.strip_suffix(close))
            .unwrap_or(trimmed);
        if inside.len() == text.len() {
            return text;
        }
        text = inside;
    }
}

/// Takes off `Final answer:`, `*Answer:*`, `答案：`, `The answer is` and the like.
fn without_label(line: &str) -> &str {
    const EMPHASIS: [(&str, &str); 5] = [("\\textbf{", "}"), ("\\text{", "}"), ("__", "__"), ("_", "_"), ("*", "*")];
    const LEADS: [&str; 6] = ["answer is ", "solution is ", "答案是", "答案为", "答案】", "答案"];
    let after_colon = || {
        let (label, rest) = line.split_once(|c| narrow(c) == ':')?;
        let (open, close) = EMPHASIS.into_iter().find(|(open, _)| label.starts_with(open)).unwrap_or_default();
        let words = label[open.len()..].trim_matches('*');
        // A colon also divides, as in `KxQ:2`, so a label has a word and no arithmetic.
        let is_label = words.contains(|c: char| c.is_alphabetic() && !"ATJQKXatjqkx".contains(narrow(c)))
            && !words.contains(|c| "+*/×÷=\\".contains(narrow(c)));
        is_label.then(|| rest.trim_start().strip_prefix(close).unwrap_or(rest))
    };
    let after_lead = || {
        let words = line.char_indices().take_while(|(_, c)| !c.is_ascii_digit());
        words.map(|(at, _)| &line[at..]).find_map(|rest| LEADS.iter().find_map(|lead| rest.strip_prefix(lead)))
    };
    let rest = after_colon().or_else(after_lead);
    // "No solution is possible" has a lead and no label.
    rest.filter(|_| !claims_no_solution(line)).unwrap_or(line)
}

fn claims_no_solution(answer: &str) -> bool {
    // Each list is of letters alone, in lower case. LaTeX's commands count as leads.
    const LEADS: &str = " textbf text mathrm thereis thereare itis 此题 本题 这题 这道题 该题";
    const CLAIMS: &str =
        "none nosolution nosolutions novalidsolution impossible notpossible unsolvable 无解 無解 没有解 沒有解";
    const TAILS: &str = " exists exist ispossible possible found";
    if answer.contains(char::is_numeric) {
        return false;
    }
    let letters: String =
        answer.chars().map(narrow).filter(|c| c.is_alphabetic()).map(|c| c.to_ascii_lowercase()).collect();
    let rests = LEADS.split(' ').filter_map(|lead| letters.strip_prefix(lead));
    let mut tails = rests.flat_map(|rest| CLAIMS.split(' ').filter_map(|claim| rest.strip_prefix(claim)));
    tails.any(|tail| TAILS.split(' ').contains(&tail))
}
