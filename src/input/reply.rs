//! Finds the answer in a longer reply.

use crate::text::{Lang, grouped, is_blank, narrow, say};

const MAX_REPLY_BYTES: usize = 1 << 20;
const MAX_ANSWER_CHARS: usize = 1000;

pub enum Answer<'a> {
    NoSolution,
    Working(&'a str),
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
    let answer = undecorated(without_label(undecorated(answer)));
    if answer.chars().count() > MAX_ANSWER_CHARS {
        let limit = grouped(MAX_ANSWER_CHARS);
        return Err(say!(
            lang,
            "The answer is past the limit of {limit} characters. Write it shorter.",
            "算式超过了 {limit} 个字符的上限，请写短一些。"
        ));
    }
    Ok(if claims_no_solution(answer) { Answer::NoSolution } else { Answer::Working(answer) })
}

fn last_tagged(reply: &str) -> Option<&str> {
    let last = |text: &str, tag: &str| {
        let is_tag = |&at: &usize| text.get(at..at + tag.len()).is_some_and(|found| found.eq_ignore_ascii_case(tag));
        text.rmatch_indices('<').map(|(at, _)| at).find(is_tag)
    };
    let before = &reply[..last(reply, "</answer>")?];
    Some(&before[last(before, "<answer>")? + "<answer>".len()..])
}

fn last_boxed(reply: &str) -> Option<&str> {
    let inside = reply.rsplit_once("\\boxed")?.1.trim_start().strip_prefix('{')?;
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    })?;
    Some(&inside[..end])
}

/// The last line that does more than close a code block or a formula.
fn last_line(reply: &str) -> &str {
    reply
        .rsplit(['\n', '\r'])
        .find(|line| !matches!(line.trim_matches(is_blank), "" | "```" | "$$" | "\\]"))
        .unwrap_or("")
}

/// Takes off Markdown emphasis, quotes and a full stop. Stars go only in pairs: `3*8**` keeps its own.
fn undecorated(mut text: &str) -> &str {
    loop {
        let trimmed = text.trim_matches(is_blank).trim_end_matches(['.', '。', '．']);
        let inside = [("**", "**"), ("__", "__"), ("\"", "\""), ("“", "”")]
            .into_iter()
            .find_map(|(open, close)| trimmed.strip_prefix(open)?.strip_suffix(close))
            .unwrap_or(trimmed);
        if inside.len() == text.len() {
            return text;
        }
        text = inside;
    }
}

/// Takes off `Final answer:`, `**Answer:**`, `答案：`, `The answer is` and the like.
fn without_label(line: &str) -> &str {
    let is_colon = |c: char| narrow(c) == ':';
    // A colon also divides, as in `KxQ:2`, so a label has a word and no arithmetic.
    let is_label = |label: &str| {
        let words = label.trim_matches(['*', '_', '#', '>', ' ']);
        words.contains(|c: char| c.is_alphabetic() && !"ATJQKXatjqkx".contains(narrow(c)))
            && !words.contains(|c| "+*/×÷=\\".contains(narrow(c)))
    };
    if let Some((label, rest)) = line.split_once(is_colon).filter(|(label, _)| is_label(label)) {
        let is_emphasis_open = label.matches("**").count() % 2 == 1;
        return rest.trim_start().strip_prefix("**").filter(|_| is_emphasis_open).unwrap_or(rest);
    }
    ["answer is ", "solution is ", "答案是", "答案为"]
        .into_iter()
        .find_map(|lead| line.split_once(lead).filter(|(before, _)| !before.contains(|c: char| c.is_ascii_digit())))
        .map_or(line, |(_, rest)| rest)
}

fn claims_no_solution(answer: &str) -> bool {
    const CLAIMS: [&str; 15] = [
        "none",
        "nosolution",
        "nosolutions",
        "thereisnosolution",
        "therearenosolutions",
        "nosolutionexists",
        "impossible",
        "itisimpossible",
        "notpossible",
        "unsolvable",
        "无解",
        "無解",
        "此题无解",
        "没有解",
        "沒有解",
    ];
    const LATEX: [&str; 3] = ["textbf", "text", "mathrm"];
    if answer.contains(char::is_numeric) {
        return false;
    }
    let letters: String =
        answer.chars().map(narrow).filter(|c| c.is_alphabetic()).map(|c| c.to_ascii_lowercase()).collect();
    CLAIMS.contains(&LATEX.iter().find_map(|command| letters.strip_prefix(command)).unwrap_or(&letters))
}
