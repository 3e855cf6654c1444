//! Hints toward a solution. Each is read off its expression, so each is true of it.

use itertools::Itertools;

use crate::expr::{Expr, Spare};
use crate::game::{Number, Op, Step};
use crate::text::{Lang, say};

pub const HINTS: u8 = 3;

/// The method, the step that makes the target, and one more. A step that does nothing is never given.
pub fn hints(solution: Expr, lang: Lang) -> Vec<String> {
    let solution = solution.with_pairs_cancelled();
    let steps = solution.steps();
    match steps.len() {
        0 => return vec![say!(lang, "Look at each card on its own.", "先一张一张地看。")],
        1 => return vec![say!(lang, "One step is enough.", "一步就能算出来。")],
        _ => {}
    }
    let (core, spares) = solution.core_and_spares();
    let mut hints = vec![opening(solution, core, &spares, lang)];

    let key_step = core.steps().pop();
    hints.extend(key_step.map(|step| match steps.last() == Some(&step) {
        true => say!(lang, "The last step is {step}.", "最后一步是 {step}。"),
        false => say!(lang, "The key step is {step}.", "关键一步是 {step}。"),
    }));
    let other_step = steps.iter().find(|&step| !does_nothing(step) && Some(*step) != key_step);
    hints.extend(other_step.map(|step| match *step == steps[0] {
        true => say!(lang, "The first step is {step}.", "第一步是 {step}。"),
        false => say!(lang, "Another step is {step}.", "还有一步是 {step}。"),
    }));
    // One step is always held back.
    hints.truncate(steps.len());
    hints
}

fn neutral(op: Op) -> Number {
    Number::from_integer(op.neutral().into())
}

fn does_nothing(step: &Step) -> bool {
    step.right == neutral(step.op) || (step.op.commutes() && step.left == neutral(step.op))
}

fn is_card(expr: Expr) -> bool {
    expr.parts().is_none()
}

/// The first hint: how many cards it takes, the method, what to do with spare cards, and whether it needs a fraction.
fn opening(solution: Expr, core: Expr, spares: &[Spare], lang: Lang) -> String {
    let cards_used = solution.tree().cards();
    let mut sentences = Vec::new();
    if cards_used < solution.hand().len() {
        sentences.push(say!(lang, "It takes only {cards_used} cards.", "只用 {cards_used} 张牌就够了。"));
    }
    sentences.push(method(core, core.tree().cards() == solution.hand().len(), lang));
    for (count, sentence) in spares.iter().map(|spare| use_of(spare, lang)).sorted_unstable().dedup_with_count() {
        sentences.push(sentence);
        if count > 1 {
            sentences.push(say!(lang, "Do that {count} times.", "这样做 {count} 次。"));
        }
    }
    if solution.steps().iter().any(|step| !step.value.is_integer()) {
        sentences.push(say!(lang, "Go through a fraction.", "中间要用到分数。"));
    }
    lang.join(&sentences)
}

/// How the cards that do the work make the target.
fn method(core: Expr, is_all: bool, lang: Lang) -> String {
    let Some((left, op, right)) = core.parts() else {
        return say!(lang, "One card is already {core}.", "有一张牌本身就是 {core}。");
    };
    let (steps, cards) = (core.steps(), core.tree().cards());
    let is_only = |ops: &[Op]| steps.iter().all(|step| ops.contains(&step.op));
    match op {
        _ if cards == 2 => two_cards(left, op, right, lang),
        Op::Add if is_only(&[op]) && is_all => say!(lang, "Add them all.", "全部加起来。"),
        Op::Add if is_only(&[op]) => say!(lang, "Add {cards} of the cards.", "找 {cards} 张牌相加。"),
        Op::Mul if is_only(&[op]) && is_all => say!(lang, "Multiply them all.", "全部乘起来。"),
        Op::Mul if is_only(&[op]) => say!(lang, "Multiply {cards} of the cards.", "找 {cards} 张牌相乘。"),
        Op::Sub if is_only(&[Op::Add, Op::Sub]) && is_all => say!(lang, "Only add and subtract.", "只用加减法。"),
        _ => ending(left, op, right, core.value(), lang),
    }
}

/// The method when two cards do all the work.
fn two_cards(left: Expr, op: Op, right: Expr, lang: Lang) -> String {
    match op {
        Op::Add => say!(lang, "Add two of the cards.", "找两张牌相加。"),
        Op::Sub => say!(lang, "Subtract one card from another.", "找两张牌相减。"),
        Op::Mul => {
            let a = article(left.value());
            say!(lang, "See the {right}, look for {a} {left}.", "见{right}找{left}。")
        }
        _ => say!(lang, "Divide one card by another.", "找两张牌相除。"),
    }
}

/// The method, by the operands of the step that makes the target. At least one of them is a result.
fn ending(left: Expr, op: Op, right: Expr, target: Number, lang: Lang) -> String {
    let (a, b) = (left.value(), right.value());
    let (card, made) = if is_card(left) { (Some(a), b) } else { (is_card(right).then_some(b), a) };
    let (zero, are_whole) = (Number::default(), a.is_integer() && b.is_integer());
    match (op, card) {
        (Op::Mul | Op::Div, Some(card)) if card == zero => say!(lang, "Let the 0 do the work.", "用好那张 0。"),
        (Op::Mul | Op::Div, _) if target == zero => say!(lang, "Make a 0 first.", "先凑出一个 0。"),
        (Op::Sub | Op::Div, _) if a == b => say!(lang, "Make two equal numbers.", "凑出两个相等的数。"),
        (Op::Add, Some(card)) => say!(lang, "Keep the {card} to add at the end.", "把 {card} 留到最后再加。"),
        (Op::Add, None) => {
            say!(lang, "Split the cards in two, and add the results.", "把牌分成两组，算出的两个数相加。")
        }
        (Op::Sub, Some(card)) if is_card(left) => {
            say!(lang, "Keep the {card} to subtract from at the end.", "把 {card} 留到最后做被减数。")
        }
        (Op::Sub, Some(card)) => {
            say!(lang, "Go past {target}, then subtract the {card}.", "先凑一个比 {target} 大的数，再减 {card}。")
        }
        (Op::Sub, None) => say!(lang, "Go past {target}, then subtract.", "先凑一个比 {target} 大的数，再减。"),
        (Op::Mul, Some(card)) if are_whole => see_and_make(card, made, left, lang),
        (Op::Mul, Some(card)) => say!(lang, "Keep the {card} to multiply by at the end.", "把 {card} 留到最后再乘。"),
        (Op::Mul, None) => {
            say!(lang, "Split the cards in two, and multiply the results.", "把牌分成两组，算出的两个数相乘。")
        }
        (_, Some(card)) if is_card(left) => {
            say!(lang, "Keep the {card} to be divided at the end.", "把 {card} 留到最后做被除数。")
        }
        _ if are_whole => say!(lang, "Build a multiple of {target}, then divide.", "先凑 {target} 的倍数，再除。"),
        _ => say!(lang, "End with a division.", "最后做除法。"),
    }
}

/// "See the 8, make a 3". If a 3 is on the table too, a pupil must be told not to take that one.
fn see_and_make(card: Number, made: Number, operand: Expr, lang: Lang) -> String {
    let copies = operand.hand().cards().iter().filter(|&&held| made == Number::from_integer(held.into())).count();
    if copies > usize::from(card == made) {
        return say!(
            lang,
            "See the {card}, and work out a new {made} from the other cards.",
            "见{card}凑{made}：用其余的牌另算出一个 {made}。"
        );
    }
    let a = article(made);
    say!(lang, "See the {card}, make {a} {made}.", "见{card}凑{made}。")
}

/// What to do with spare cards. A pupil who only leaves them out is marked wrong.
fn use_of(Spare { op, operand }: &Spare, lang: Lang) -> String {
    let number = operand.value();
    let take_it_in = match op {
        Op::Add => say!(lang, "add", "加上"),
        Op::Sub => say!(lang, "subtract", "减去"),
        Op::Mul => say!(lang, "multiply by", "乘以"),
        _ => say!(lang, "divide by", "除以"),
    };
    let pair = operand.parts().filter(|&(left, _, right)| is_card(left) && left == right);
    match pair {
        None if is_card(*operand) => {
            say!(lang, "A {number} is spare: {take_it_in} it.", "有一张 {number} 是多余的，{take_it_in}它就用掉了。")
        }
        Some((card, ..)) => say!(
            lang,
            "Two {card}s cancel out: make a {number} of them, and {take_it_in} it.",
            "两张 {card} 正好抵消：把它们凑成 {number}，再{take_it_in}它。"
        ),
        None => say!(
            lang,
            "Make a {number} of the spare cards, and {take_it_in} it.",
            "把多余的牌凑成 {number}，再{take_it_in}它。"
        ),
    }
}

/// "an 8", "an 11", "an 18,000".
fn article(number: Number) -> &'static str {
    let number = number.to_integer();
    let leading = if number >= 1000 { number / 1000 } else { number };
    if matches!(leading, 8 | 11 | 18 | 80..=89 | 800..=899) { "an" } else { "a" }
}
