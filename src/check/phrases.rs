//! Every phrase that the grader knows, and whether a text claims that there is no solution.
//!
//! Phrases are in lower case with no apostrophes, and `|` parts them.

use itertools::Itertools;

use crate::game::Rules;
use crate::text::narrow;

const SOLUTION: &str = "solution|solutions|answer|answers|way|ways|expression|expressions|combination|combinations|equation|equations|\
                        formula|arrangement|sequence|method|operations";
const MAKE: &str = "make|made|reach|reached|get|obtain|obtained|achieve|achieved|form|formed|find|found|solve|solved|done|combine|\
                    combined|create|created|produce|produced|yield|equal|arrive|construct|calculate|calculated|used|come up|result|do it";

/// A claim is a phrase on the left, with one on the right soon after if there are any.
const CLAIMS: [(&str, &str); 12] = [
    ("impossible|unsolvable|insolvable|infeasible|unachievable|unattainable|unobtainable|unreachable|nosolution", ""),
    ("no", SOLUTION),
    ("not|isnt|doesnt|dont", "possible|solvable|achievable|feasible|reachable|attainable|obtainable|exist|exists"),
    ("cannot|cant|can not|couldnt|could not|unable|not able|not been able|wasnt able|can never", MAKE),
    (
        "there isnt|there is not|there arent|there are not|there doesnt|there does not|not have|doesnt have|dont have",
        SOLUTION,
    ),
    (
        "there may not|there might not|not seem to be|doesnt seem to be|not appear to be|doesnt appear to be|\
      not find|didnt find|not found|havent found|failed to find",
        SOLUTION,
    ),
    ("numbers do not|numbers dont|numbers does not|cards do not|cards dont", "solution|make|reach|yield|give|equal"),
    ("dont think there|do not think there|dont believe there|do not believe there", SOLUTION),
    (
        "none exists|none found|none of the possible|none of the combinations|none of the expressions|answer is none|result is none",
        "",
    ),
    (
        "无解|無解|没解|没有解|沒有解|算不出|算不到|算不了|凑不出|湊不出|凑不成|凑不到|得不到|得不出|做不到|做不出|解不出|不可能|不可解",
        "",
    ),
    (
        "无法|無法|不能|没法|没办法|没有办法|沒有辦法",
        "得到|得出|算出|算到|算成|凑|湊|组成|組成|达到|等于|求解|解决|找到|完成",
    ),
    ("不存在|没有|沒有|找不到|没找到|无|無", "解法|有效解|的解|可行解|答案|方法|方案|组合|算式|表达式"),
];
/// Claims that are a whole sentence.
const BARE_CLAIMS: [&str; 7] = ["no solution", "none", "n a", "无", "無", "没有", "不能"];
/// Before a claim in its sentence, these make it a guess.
const GUESSES: &str = "maybe|perhaps|possibly|might|may|could be|可能是|也许|或许";
/// Before a claim in its sentence, these make it a condition, an echo of the task or its opposite.
const UNSAYINGS: &str = "if|whether|unless|in case|otherwise|suppose|either|at first|initially|thought|not sure|isnt|not|nothing|never|\
                         dont think|dont believe|doubt|wrong to|you said|say|write|output|respond|reply|\
                         如果|若|假如|是否|乍看|起初|以为|不是|并非|并不|否则|不认为|不觉得";
/// Anywhere in its sentence, these confine a claim to some of the ways.
const LIMITS: &str = "yet|so far|from here|from there|this way|that way|this approach|that approach|this path|this branch|this attempt|\
                      this order|remaining|other solution|other solutions|other way|another|simpler|without fractions|without a fraction|\
                      only integers|or not|or maybe|or else|no problem|no need|暂时|目前|这样|这条路|剩下|其他解|别的解";
/// With some of the operations but not all, these confine a claim too: "impossible without division".
const RESTRICTIONS: &str = "only|alone|just|without|只用|仅用|只靠|不用";
const OPERATIONS: [&str; 4] = [
    "add|adding|addition|加",
    "subtract|subtracting|subtraction|减|減",
    "multiply|multiplying|multiplication|乘",
    "divide|dividing|division|除",
];
/// Straight after a claim, these make it a refusal to answer.
const REFUSALS: &str = "to say|to tell|to know|to answer|for me to";
/// After an answer or a claim, these take it back.
const DOUBTS: &str = "wait|hmm|oops|nope|actually|i was wrong|that is wrong|thats wrong|my mistake|let me try|lets try|let us try|\
                      keep trying|keep looking|let me think|let me recheck|let me reconsider|let me check again|on second thought|\
                      but maybe|or maybe|there is a solution|there is one|i disagree|不对|错了|等等|再试|再想|重新";
/// After an answer, these take it back too.
const OBJECTIONS: &str =
    "wrong|incorrect|mistake|invalid|not valid|not allowed|not correct|not right|doesnt work|does not work|give up";
const TURNS: &str = "but|so|therefore|thus|hence|但|所以|因此";
const REASONS: &str = "because|since|因为";
/// What stands before an answer, and means that it isn't one.
const DENIALS: &str = "not|isnt|instead of|rather than|不是";
/// What stands between two answers when neither is chosen.
pub const ALTERNATIVES: [&str; 3] = ["or", "或", "或者"];
/// What begins a note of the numbers that are left.
pub const NOTES: [&str; 6] = ["left", "remaining", "剩", "剩下", "剩余", "还剩"];
/// What ends a label, as in `Final answer:`.
pub const LABELS: [&str; 6] = ["answer", "答案", "答案是", "答案为", "最终答案", "最终答案是"];
/// How far after a claim's first phrase its second may begin, in words or Chinese characters.
const REACH: [usize; 2] = [3, 16];

/// False if the text has none of the `LABELS`.
pub fn may_hold_a_label(text: &str) -> bool {
    let is_in_answer =
        |at: usize| text.get(at.saturating_sub(3)..at + 3).is_some_and(|word| word.eq_ignore_ascii_case("answer"));
    memchr::memchr2_iter(b'w', b'W', text.as_bytes()).any(is_in_answer) || (!text.is_ascii() && text.contains("答案"))
}

/// Words in lower case, with a space on each side. A comma is a word, so that no phrase spans one.
fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len() + 2);
    plain.push(' ');
    for c in text.chars().map(narrow).filter(|c| !matches!(c, '\'' | '’')) {
        let last = plain.chars().next_back().unwrap_or(' ');
        if last != ' ' && (!c.is_alphanumeric() || c.is_ascii() != last.is_ascii() || last == ',') {
            plain.push(' ');
        }
        if c.is_alphanumeric() || c == ',' {
            plain.push(c.to_ascii_lowercase());
        }
    }
    plain.push(' ');
    plain
}

/// Where each phrase begins and ends. An English one must be whole words.
fn find<'a>(plain: &'a str, phrases: &'a str) -> impl Iterator<Item = (usize, usize)> {
    let is_whole = |&(start, end): &(usize, usize)| {
        !plain.as_bytes()[start].is_ascii() || (plain[..start].ends_with(' ') && plain[end..].starts_with(' '))
    };
    let present = phrases.split('|').filter(|phrase| plain.contains(phrase));
    present.flat_map(|phrase| plain.match_indices(phrase).map(|(at, found)| (at, at + found.len()))).filter(is_whole)
}

fn has(plain: &str, phrases: &str) -> bool {
    find(plain, phrases).next().is_some()
}

pub fn takes_back(text: &str) -> bool {
    text.contains(char::is_alphabetic) && {
        // It asks "is that right?".
        let plain = plain(text).replace("对不对", "");
        has(&plain, DOUBTS) || has(&plain, OBJECTIONS)
    }
}

/// Whether what comes next is said not to be the answer.
pub fn denies(text: &str) -> bool {
    let plain = plain(text);
    find(&plain, DENIALS).any(|(_, end)| plain[end..].trim().is_empty())
}

/// Each sentence, with its closing mark.
fn sentences(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_inclusive(['.', '!', '?', ';', '\n', '。', '！', '？', '；'])
        .filter(|sentence| sentence.contains(char::is_alphabetic))
}

/// A sentence that says that the cards have no solution.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub text: &'a str,
    /// "It may be impossible" can be wrong, but never right.
    pub is_guess: bool,
}

/// The last claim in the text, unless what follows it takes it back.
pub fn claim<'a>(text: &'a str, cards: &[u16], rules: &Rules) -> Option<Claim<'a>> {
    for sentence in sentences(text).rev() {
        let claim = as_claim(sentence, cards, rules);
        if claim.is_some() || has(&plain(sentence), DOUBTS) {
            return claim;
        }
    }
    None
}

/// The claim, if the text is one and offers nothing else.
pub fn only_claim<'a>(text: &'a str, cards: &[u16], rules: &Rules) -> Option<Claim<'a>> {
    let claim = as_claim(sentences(text).exactly_one().ok()?, cards, rules)?;
    (!has(&plain(text), "or|but|if|unless|或|但")).then_some(claim)
}

fn as_claim<'a>(sentence: &'a str, cards: &[u16], rules: &Rules) -> Option<Claim<'a>> {
    let text = Some(sentence.trim()).filter(|text| !text.ends_with(['?', '？']))?;
    // A label of one word says nothing, as in `Output: none`.
    let unlabelled =
        text.split_once([':', '：']).filter(|(label, _)| !label.contains(' ')).map_or(text, |(_, rest)| rest);
    let plain = plain(unlabelled);
    if BARE_CLAIMS.contains(&plain.trim().trim_start_matches("text ")) {
        return Some(Claim { text, is_guess: false });
    }
    let ends = |&(first, second): &(&'static str, &'static str)| {
        let plain = plain.as_str();
        find(plain, first).filter_map(move |(start, end)| {
            let is_near = |&(at, _): &(usize, usize)| {
                let gap = &plain[end..end + at];
                let length = if first.is_ascii() { gap.split_whitespace().count() } else { gap.chars().count() };
                !gap.contains(',') && length <= REACH[usize::from(!first.is_ascii())]
            };
            let second = if second.is_empty() { Some((0, 0)) } else { find(&plain[end..], second).find(is_near) };
            second.map(|(_, length)| (start, end + length))
        })
    };
    let (start, end) = CLAIMS.iter().filter_map(|claim| ends(claim).next()).min()?;
    // What came before a "but" or a "so" is no longer what the sentence says, and nor is the reason for it.
    let clause = find(&plain[..start], TURNS).map(|(_, end)| end).max().unwrap_or(0);
    let reason = find(&plain[end..], REASONS).map(|(at, _)| end + at).min().unwrap_or(plain.len());
    let before = plain[clause..start].replace("even if", "").replace("to say", "to");
    let operations = OPERATIONS.iter().filter(|names| has(&plain[clause..reason], names)).count();
    let is_restricted = (1..OPERATIONS.len()).contains(&operations) && has(&plain[clause..reason], RESTRICTIONS);
    let stands = !has(&before, UNSAYINGS)
        && !has(&plain[clause..], LIMITS)
        && !is_restricted
        && !find(&plain[end..], REFUSALS).any(|(at, _)| at == 1)
        && !has(&plain[end..], DOUBTS)
        && is_of_the_hand(&plain[clause..reason], cards, rules);
    stands.then(|| Claim { text, is_guess: has(&plain[clause..end], GUESSES) })
}

/// Whether a sentence names all the cards or none: "5 and 7 can't make 24" is of some other position.
fn is_of_the_hand(plain: &str, cards: &[u16], rules: &Rules) -> bool {
    let digits =
        plain.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<u32>().ok()).collect_vec();
    let letters = plain.split(' ').filter_map(|word| rules.letters().value(word.chars().exactly_one().ok()?));
    let named = digits.iter().copied().chain(letters.map(u32::from)).collect_vec();
    digits.iter().all(|&number| number == rules.target() || number as usize == cards.len())
        || cards.iter().all(|&card| named.contains(&card.into()))
}
