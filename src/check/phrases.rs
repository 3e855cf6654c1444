//! Every phrase that the grader knows, and whether a text claims that there is no solution.
//!
//! Phrases are in lower case with no apostrophes, and `|` parts them.

use itertools::Itertools;

use crate::game::Rules;
use crate::text::narrow;

const SOLUTION: &str = "solution|solutions|answer|answers|way|ways|expression|expressions|combination|combinations|equation|equations|\
                        formula|arrangement|sequence|method";
const MAKE: &str = "make|made|reach|reached|get|obtain|obtained|achieve|achieved|form|formed|find|found|solve|solved|done|combine|\
                    combined|create|created|produce|produced|yield|equal|arrive|construct|calculate|calculated|used|come up|result|do it";

/// A claim is a phrase on the left, with one on the right soon after if there are any.
const CLAIMS: [(&str, &str); 10] = [
    ("impossible|unsolvable|insolvable|infeasible|unachievable|unattainable|unobtainable|unreachable|nosolution", ""),
    ("no", SOLUTION),
    ("not|isnt|doesnt|dont", "possible|solvable|achievable|feasible|reachable|attainable|obtainable|exist|exists"),
    ("cannot|cant|can not|couldnt|could not|unable|not able|not been able|wasnt able|can never", MAKE),
    (
        "there isnt|there is not|there arent|there are not|there doesnt|there does not|not have|doesnt have|dont have",
        SOLUTION,
    ),
    ("dont think there|do not think there|dont believe there|do not believe there", SOLUTION),
    ("none of the possible|none of the combinations|none of the expressions|answer is none|result is none", ""),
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
/// These are claims only as a whole answer.
const BARE_CLAIMS: &str = "none|无|無|没有";
/// Before a claim in its sentence, these make it a guess, a condition, an echo of the task or its opposite.
const HEDGES: &str = "if|whether|unless|when|in case|otherwise|suppose|maybe|perhaps|possibly|might|may|could be|either|at first|initially|\
                      thought|not sure|isnt|is not|its not|not|nothing|never|say|write|output|respond|reply|\
                      如果|若|假如|是否|可能是|也许|或许|乍看|起初|以为|不是|并非|并不|否则";
/// Anywhere in its sentence, these confine a claim to some of the ways.
const LIMITS: &str = "yet|so far|from here|from there|this way|that way|this approach|that approach|this path|this branch|this attempt|\
                      this order|remaining|other solution|other solutions|other way|another|simpler|without fractions|without a fraction|\
                      only integers|only addition|or not|or maybe|or else|no problem|no need|暂时|目前|这样|这条路|剩下|其他解|别的解";
/// After an answer or a claim, these take it back.
const DOUBTS: &str = "wait|hmm|oops|nope|actually|wrong|incorrect|mistake|invalid|not valid|not allowed|not correct|not right|\
                      doesnt work|does not work|twice|give up|let me try|lets try|let us try|keep trying|keep looking|let me think|\
                      let me recheck|let me reconsider|let me check again|on second thought|but maybe|or maybe|there is a solution|\
                      不对|错了|等等|再试|再想|重新";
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
    text.contains(char::is_alphabetic) && has(&plain(text), DOUBTS)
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

/// The last sentence that says these cards have no solution, unless what follows it takes it back.
pub fn claim<'a>(text: &'a str, cards: &[u16], rules: &Rules) -> Option<&'a str> {
    for sentence in sentences(text).rev() {
        if is_claim(sentence, cards, rules) {
            return Some(sentence.trim());
        }
        if takes_back(sentence) {
            break;
        }
    }
    None
}

/// Whether the text is one claim, and offers nothing else.
pub fn is_only_a_claim(text: &str, cards: &[u16], rules: &Rules) -> bool {
    sentences(text)
        .exactly_one()
        .is_ok_and(|sentence| is_claim(sentence, cards, rules) && !has(&plain(text), "or|but|if|unless|或|但"))
}

fn is_claim(sentence: &str, cards: &[u16], rules: &Rules) -> bool {
    let plain = plain(sentence);
    let words = plain.trim().trim_start_matches("text ");
    // Nearly every claim is one of these two, and they need no search.
    if words == "no solution" || BARE_CLAIMS.split('|').contains(&words) {
        return !sentence.ends_with(['?', '？']);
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
    let Some((start, end)) = CLAIMS.iter().filter_map(|claim| ends(claim).next()).min() else { return false };
    // What came before a "but" or a "so" is no longer what the sentence says.
    let clause =
        find(&plain[..start], "but|so|therefore|thus|hence|但|所以|因此").map(|(_, end)| end).max().unwrap_or(0);
    let before = plain[clause..start].replace("even if", "").replace("even when", "").replace("to say", "");
    !sentence.ends_with(['?', '？'])
        && !has(&before, HEDGES)
        && !has(&plain[clause..], LIMITS)
        && !has(&plain[end..], DOUBTS)
        && is_of_the_hand(&plain[clause..], cards, rules)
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
