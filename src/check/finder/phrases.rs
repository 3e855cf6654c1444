//! Every phrase that the finder knows, by the part that it plays in a sentence.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

use crate::game::{Op, Rules};
use crate::text::narrow;

/// What a phrase does. [`PHRASES`] shows each by example.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    // What a claim of no solution is made of.
    Unsolvable, Impossible, Nothing, No, Not, Cannot, Solution, Way, Possible, Make, Solve,
    // What a sentence is about.
    Target, Number(u32), Letter(u32), Puzzle, It, Me,
    // What confines a claim, or makes it something less.
    If, Guess, Limit, Another, Only, Without, Sign(Op), Brackets, Fractions,
    // What takes something back.
    Retract, Wrong, Refusal, Doubt,
    // Grammar. A `Filler` adds nothing to a claim, a `Word` is any other word, and what is `Ignored` is left out.
    Comma, Turn, Reason, And, Or, To, With, Is, Filler, Word, Ignored,
}

/// In lower case, with `n't` as ` not` and no other apostrophes. A full stop is the end of the sentence.
/// The longest phrase wins, so "no doubt" is a `Word` and not a `No`.
#[rustfmt::skip]
const PHRASES: &[(Cue, &str)] = &[
    (Cue::Unsolvable, "unsolvable|insolvable|insoluble|unachievable|unattainable|unobtainable|unreachable|nosolution|none exists|\
        none exist|none found|none was found|solution not found|solution was not found|none of the combinations work|is no way .|theres no way .|\
        solvable , false|solvable , no .|possible , false|无解|無解|没解|没有解|沒有解|无答案|算不出|算不到|算不了|凑不出|\
        湊不出|凑不成|凑不到|得不到|得不出|做不出|解不出|解不了|不可解"),
    (Cue::Impossible, "impossible|infeasible|不可能|做不到|办不到|不可行"),
    (Cue::Nothing, "none .|无 .|無 .|没有 .|不能 .|不存在 ."),
    (Cue::No, "no|there is not|theres not|there are not|there was not|there does not exist|there do not exist|not have|not yield a|\
        not yield any|not admit|not be a|not be any|not seem to be a|not seem to be any|not appear to be a|not appear to be any|\
        not seem to have|not appear to have|not find|not found|not see a|not see any|failed to find|without finding|not think there|\
        not believe there|not think theres|not believe theres|没有|沒有|不存在|找不到|找不出|没找到|未找到|无有效|无可行|无任何"),
    (Cue::Not, "not|never|nothing|instead of|rather than|不是|并非|并不|不认为|不觉得|不等于"),
    (Cue::Cannot, "cannot|ca not|can not|could not|unable|not able|not been able|not be able|can never|will never|numbers do not|\
        numbers does not|numbers will not|cards do not|none of the possible|none of the combinations|none of the expressions|\
        none of the operations|无法|無法|不能|没法|没办法|没有办法|沒有辦法|未能|没能|不可以"),
    (Cue::Solution, "solution|solutions|answer|answers|expression|expressions|combination|combinations|equation|equations|formula|\
        arrangement|result|output ,|解|解法|答案|方案|组合|組合|算式|表达式|结果"),
    (Cue::Way, "way|ways|method|steps|sequence|operation|operations|方法|方式|办法"),
    (Cue::Possible, "possible|solvable|achievable|feasible|reachable|attainable|obtainable|doable|exist|exists"),
    (Cue::Make, "make|makes|made|making|reach|reached|get|obtain|obtained|achieve|achieved|form|formed|find|found|create|created|\
        produce|produced|yield|yields|give|gives|equal|equals|arrive|construct|constructed|calculate|calculated|compute|generate|\
        come up with|result in|results in|lead to|evaluate to|provide|derive|derived|attain|attained|获得|得到|得出|计算出|算出|算到|算成|凑|湊|组成|組成|构成|达到|等于|找到|实现"),
    (Cue::Solve, "solve|solved|be done|do it|do this|do that|do so|求解|解答|解决|解出|完成|做到"),
    (Cue::Target, "target|goal|twenty four|目标|二十四"),
    (Cue::Puzzle, "puzzle|problem|task|game|challenge|hand|cards|numbers|题"),
    (Cue::It, "it|its|this|that|thats|which|one|这|那"),
    (Cue::Me, "i|im|ive|my|we|我"),
    (Cue::If, "if|whether|unless|in case|when there|otherwise|suppose|either|thought|looked|not sure|doubt|impossible that|people think|\
        wrong to|said|say|says|\
        write|output|respond|reply|如果|若|假如|要是|是否|以为|否则"),
    (Cue::Guess, "maybe|perhaps|possibly|might|may|could be|可能|也许|或许"),
    (Cue::Limit, "yet|so far|at first|initially|from here|from there|this way|that way|\
        this approach|that approach|this path|this branch|this attempt|this order|remaining|other solution|other way|other order|\
        starts with|starting with|fewer|simpler|easier|shorter|better|or not|be used twice|be used more than once|to say|to tell|to know|to answer|needed|is required|are required|sometimes|not always|not all|\
        not every|some hands|some puzzles|some sets|暂时|目前|这样|这条路|剩下|起初|乍看|看似|有些"),
    (Cue::Another, "otherwise .|other|another|more|extra|further|additional|second|unique|different|alternative|first|earlier|previous|common|其他|别的|更"),
    (Cue::Only, "only|alone|just|只用|仅用|只靠"),
    (Cue::Without, "without|不用"),
    (Cue::Sign(Op::Add), "add|adding|addition|加"),
    (Cue::Sign(Op::Sub), "subtract|subtracting|subtraction|减|減"),
    (Cue::Sign(Op::Mul), "multiply|multiplying|multiplication|乘"),
    (Cue::Sign(Op::Div), "divide|dividing|division|除"),
    (Cue::Sign(Op::Pow), "power|powers|exponent|exponents|exponentiation|乘方"),
    (Cue::Sign(Op::Fact), "factorial|factorials|阶乘"),
    (Cue::Brackets, "brackets|parentheses|括号"),
    (Cue::Fractions, "fraction|fractions|分数"),
    (Cue::Retract, "i was wrong|that is wrong|thats wrong|that is incorrect|my mistake|my bad|scratch that|strike that|take that back|\
        take it back|i retract|i withdraw|never mind|ignore that|disregard|forget that|oops|i disagree|let me try again|lets try again|\
        let me redo|let me reconsider|start over|on second thought|不对|错了|重来|❌|✗"),
    (Cue::Wrong, "wrong|incorrect|invalid|fails|a mistake|an error|miscalculated|not valid|not allowed|not correct|not right|\
        not quite|not it .|not work|not a solution|not a valid|not the answer|not the solution|give up|dead end|不行|不正确|有误|是错的"),
    (Cue::Refusal, "no .|no ,|nope|不 ,|不 ."),
    (Cue::Doubt, "wait|hmm|actually ,|let me try|lets try|let us try|keep trying|keep looking|let me think|let me recheck|\
        let me check again|but maybe|or maybe|or else|but it is not .|but it works|but it can|there is a solution|there is one|\
        等等 ,|我再|再想|让我重新|我重新"),
    (Cue::Comma, ","),
    (Cue::Turn, "but|so|therefore|thus|hence|但|所以|因此"),
    (Cue::Reason, "because|since|closest|nearest|max|maximum|largest|highest|greatest|best|at most|因为|由于|最接近|最大|最多"),
    (Cue::And, "and"),
    (Cue::Or, "or|或"),
    (Cue::To, "to"),
    (Cue::With, "with|using|from|by|under|given|in|for|through"),
    (Cue::Is, "is|are|was|be|是"),
    (Cue::Filler, "there|theres|these|those|they|them|you|can|do|does|did|has|have|am|been|would|must|of|at|into|as|all|any|each|every|\
        four|number|card|set|input|inputs|value|provided|desired|stated|exactly|exact|only once|once|number twice|reusing|valid|correct|such|\
        mathematical|mathematically|really|truly|actually|simply|indeed|clearly|definitely|probably|likely|seem|seems|appear|\
        appears|think|believe|here|basic|standard|arithmetic|rules|constraints|conditions|use|used|uses|combine|combined|getting|\
        work|works|evaluates|required|when|这样的|可能的|问题|這|個|數|\
        其实|实际上|根本|确实|真|应该|似乎|看来|看起来|认为|觉得|发现|都|此|该|本|道|组|些|四|个|张|数|字|牌|点|任何|一种|一个|\
        有效|可行|合适|满足|符合|条件|给定|规则|四则|下|使用|用|通过|运算|能|可以|成|的|了|来|出"),
    (Cue::Word, "no doubt|no problem|no need|no matter|no wonder|no way .|not only|even if|as needed|or not at all|ca not wait|cannot wait|\
        ca not believe|cannot believe|safe to say|fair to say|have to say|sorry to say|would say|must say|can say|just once|\
        no answer given|no answer was given|no answer provided|no answer was provided|no answer submitted|\
        impossible , false|impossible , no .|unsolvable , false|unsolvable , no .|无解 , 否|不可能无解|\
        所有可能|各种可能|可能性|没有问题|没有错|对不对|不能重复|解释|解题|了解|理解|无论|除非"),
    (Cue::Ignored, "the|an|final|sorry|unfortunately|text|textbf|mathrm|mathbf|boxed"),
];

/// The phrases by their first word or Chinese character, the longest first.
static BY_BEGINNING: LazyLock<HashMap<&str, Vec<(&str, Cue)>>> = LazyLock::new(|| {
    let mut table: HashMap<_, Vec<_>> = HashMap::new();
    for &(cue, phrases) in PHRASES {
        phrases.split('|').for_each(|phrase| table.entry(first_word(phrase)).or_default().push((phrase, cue)));
    }
    table.values_mut().for_each(|phrases| phrases.sort_by_key(|(phrase, _)| usize::MAX - phrase.len()));
    table
});

/// The verbs that `n't` follows, as they are spelled before it.
const SHORTENED: [&str; 13] =
    ["is", "are", "was", "were", "do", "does", "did", "have", "has", "could", "would", "ca", "wo"];

/// A cross says as much as a word.
fn is_letter(c: char) -> bool {
    c.is_alphabetic() || matches!(c, '❌' | '✗')
}

pub fn has_words(text: &str) -> bool {
    text.contains(is_letter)
}

fn first_word(text: &str) -> &str {
    match text.chars().next() {
        Some(first) if !first.is_ascii() => &text[..first.len_utf8()],
        _ => text.split(' ').next().unwrap_or_default(),
    }
}

/// The sentence as the phrases are written, with a space after each word.
fn plain(sentence: &str) -> String {
    let mut plain = String::with_capacity(sentence.len() + 4);
    let chars = sentence.chars().map(narrow).filter(|c| !matches!(c, '\'' | '’'));
    for (last, c) in [' '].into_iter().chain(chars).chain([' ']).tuple_windows() {
        let is_in_word = |c: char| is_letter(c) || c.is_numeric();
        if is_in_word(last) && (!is_in_word(c) || c.is_ascii() != last.is_ascii()) {
            let verb = plain.strip_suffix("nt").and_then(|rest| rest.rsplit(' ').next());
            if verb.is_some_and(|verb| SHORTENED.contains(&verb)) {
                plain.replace_range(plain.len() - "nt".len().., " not");
            }
            plain.push(' ');
        }
        // A colon parts clauses as a comma does, and the commas in a list of signs don't.
        if matches!(c, ':' | '—') || (c == ',' && !"+-*/×÷−".contains(last)) {
            plain.push_str(", ");
        } else if is_in_word(c) {
            plain.push(c.to_ascii_lowercase());
        }
    }
    plain + ". "
}

/// The cues of a sentence, in order.
pub fn cues(sentence: &str, rules: &Rules) -> Vec<Cue> {
    let (plain, mut cues) = (if has_words(sentence) { plain(sentence) } else { String::new() }, Vec::new());
    let mut rest = plain.as_str();
    let is_listed = |cue: &Cue| matches!(cue, Cue::Number(_) | Cue::Letter(_) | Cue::Sign(_));
    while !matches!(rest, "" | ". ") {
        let (phrase, cue) = next_cue(rest, rules);
        rest = rest[phrase.len()..].trim_start();
        // The commas of "1, 2 and 3" part no clauses, and unknown Chinese characters make one word.
        let is_in_list = cue == Cue::Comma
            && cues.last().is_some_and(is_listed)
            && (rest.starts_with("and ") || is_listed(&next_cue(rest, rules).1));
        let is_same_word = cue == Cue::Word && !phrase.is_ascii() && cues.last() == Some(&Cue::Word);
        if cue != Cue::Ignored && !is_in_list && !is_same_word {
            cues.push(cue);
        }
        if phrase.ends_with(" ,") {
            cues.push(Cue::Comma);
        }
    }
    cues
}

/// The phrase or word that begins the text, and its cue.
fn next_cue<'a>(text: &'a str, rules: &Rules) -> (&'a str, Cue) {
    let word = first_word(text);
    let begins = |phrase| text.strip_prefix(phrase).is_some_and(|after| !word.is_ascii() || after.starts_with(' '));
    let known = BY_BEGINNING.get(word).and_then(|phrases| phrases.iter().find(|&&(phrase, _)| begins(phrase)));
    let card = word.parse().ok().and_then(|letter| rules.letters().value(letter));
    match (known, word.parse(), card) {
        (Some(&known), ..) => known,
        (_, Ok(number), _) => (word, if number == rules.target() { Cue::Target } else { Cue::Number(number) }),
        (.., card) => (word, card.map_or(Cue::Word, |card| Cue::Letter(card.into()))),
    }
}
