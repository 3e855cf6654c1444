//! Hints toward a solution. Each is read off its expression, so each is true of it.

use crate::expr::Expr;
use crate::game::{Number, Op, Step};
use crate::lang::Lang;
use crate::text::say;

pub const HINTS: u8 = 3;

/// The method, the step that makes the target, and one more. A step that does nothing is never given.
pub fn hints(solution: Expr, cards_held: usize, lang: Lang) -> Vec<String> {
    let steps = solution.steps();
    let first = match steps.len() {
        0 => return vec![say!(lang, "Look at each card on its own.", "先一张一张地看。")],
        1 => return vec![say!(lang, "One step is enough.", "一步就能算出来。")],
        _ => steps[0],
    };
    let (work, pair) = working_part(solution);
    let mut real = real_steps(work);

    let mut hints = vec![opening(solution, work, cards_held, lang)];
    hints.extend(real.pop().map(|step| match work == solution {
        true => say!(lang, "The last step is {step}.", "最后一步是 {step}。"),
        false => say!(lang, "The key step is {step}.", "关键一步是 {step}。"),
    }));
    // If one card is the target, the only work is in using up the others.
    if work.parts().is_none() {
        real = real_steps(before_pairs(solution));
    }
    hints.extend(real.first().map(|&step| match step == first {
        true => say!(lang, "The first step is {step}.", "第一步是 {step}。"),
        false => say!(lang, "An earlier step is {step}.", "前面有一步是 {step}。"),
    }));
    hints.extend(pair.map(|card| say!(lang, "Two {card}s cancel out.", "两张 {card} 一加一减，正好抵消。")));
    // One step is always held back.
    hints.truncate(steps.len().min(HINTS.into()));
    hints
}

/// The part that first makes the target, and the card of a spare pair that follows it.
fn working_part(solution: Expr) -> (Expr, Option<Expr>) {
    if let Some((rest, card)) = solution.spare_pair() {
        return (working_part(rest).0, Some(card));
    }
    idle_and_rest(solution).map_or((solution, None), |(_, rest)| working_part(rest))
}

/// If the last step only adds 0 or multiplies by 1: that operand, and the other.
fn idle_and_rest(expr: Expr) -> Option<(Expr, Expr)> {
    let (left, op, right) = expr.parts()?;
    let mut orders = [(right, left)].into_iter().chain(op.commutes().then_some((left, right)));
    orders.find(|(idle, _)| idle.value() == neutral(op))
}

fn neutral(op: Op) -> Number {
    Number::from_integer(op.neutral().into())
}

fn before_pairs(solution: Expr) -> Expr {
    solution.spare_pair().map_or(solution, |(rest, _)| before_pairs(rest))
}

/// The steps that do more than add 0 or multiply by 1.
fn real_steps(expr: Expr) -> Vec<Step> {
    let is_idle = |step: &Step| step.right == neutral(step.op) || (step.op.commutes() && step.left == neutral(step.op));
    expr.steps().into_iter().filter(|step| !is_idle(step)).collect()
}

/// The first hint: how many cards it takes, the method, and what is unusual on the way.
fn opening(solution: Expr, work: Expr, cards_held: usize, lang: Lang) -> String {
    let steps = solution.steps();
    let (cards_used, cards_at_work) = (steps.len() + 1, work.steps().len() + 1);
    let is_only = |ops: &[Op]| work.steps().iter().all(|step| ops.contains(&step.op));
    let mut sentences = Vec::new();
    if cards_used < cards_held {
        sentences.push(say!(lang, "It takes only {cards_used} cards.", "只用 {cards_used} 张牌就够了。"));
    }
    let is_plain = cards_at_work == cards_used && (is_only(&[Op::Add]) || is_only(&[Op::Mul]));
    sentences.push(match work.parts() {
        None => say!(lang, "One card is already {work}.", "有一张牌本身就是 {work}。"),
        Some((_, Op::Add, _)) if is_plain => say!(lang, "Add them all.", "全部加起来。"),
        Some(_) if is_plain => say!(lang, "Multiply them all.", "全部乘起来。"),
        Some((left, op, right)) if cards_at_work == 2 => two_cards(left, op, right, lang),
        Some((_, Op::Sub, _)) if cards_at_work == cards_used && is_only(&[Op::Add, Op::Sub]) => {
            say!(lang, "Only add and subtract.", "只用加减法。")
        }
        Some((left, op, right)) => ending(left, op, right, lang),
    });
    if !is_plain {
        sentences.extend(spare(before_pairs(solution), lang));
    }
    if steps.iter().any(|step| !step.value.is_integer()) {
        sentences.push(say!(lang, "Go through a fraction.", "中间要用到分数。"));
    }
    lang.join(&sentences)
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
fn ending(left: Expr, op: Op, right: Expr, lang: Lang) -> String {
    let (a, b) = (left.value(), right.value());
    let target = Step::new(a, op, b).map(|step| step.value).unwrap_or_default();
    let is_card = |operand: Expr| operand.parts().is_none();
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
        (Op::Mul, Some(card)) if are_whole => {
            let a = article(made);
            say!(lang, "See the {card}, make {a} {made}.", "见{card}凑{made}。")
        }
        (Op::Mul, Some(card)) => say!(lang, "Keep the {card} to multiply by at the end.", "把 {card} 留到最后再乘。"),
        (Op::Mul, None) => {
            say!(lang, "Split the cards in two, and multiply the results.", "把牌分成两组，算出的两个数相乘。")
        }
        (Op::Div, Some(card)) if is_card(left) => {
            say!(lang, "Keep the {card} to be divided at the end.", "把 {card} 留到最后做被除数。")
        }
        (Op::Div, _) if are_whole => {
            say!(lang, "Build a multiple of {target}, then divide.", "先凑 {target} 的倍数，再除。")
        }
        _ => say!(lang, "End with a division.", "最后做除法。"),
    }
}

/// How spare cards are used up, if a step adds 0 or multiplies by 1.
fn spare(solution: Expr, lang: Lang) -> Option<String> {
    let Some((idle, _)) = idle_and_rest(solution) else {
        let (left, _, right) = solution.parts()?;
        return spare(left, lang).or_else(|| spare(right, lang));
    };
    let neutral = idle.value();
    Some(match idle.parts() {
        None => say!(lang, "A {neutral} is spare.", "有一张 {neutral} 是多余的。"),
        Some(_) => say!(lang, "Use up the spare cards as a {neutral}.", "把多余的牌凑成 {neutral} 用掉。"),
    })
}

/// "an 8", "an 11", "an 18,000".
fn article(number: Number) -> &'static str {
    let number = number.to_integer();
    let leading = if number >= 1000 { number / 1000 } else { number };
    if matches!(leading, 8 | 11 | 18 | 80..=89 | 800..=899) { "an" } else { "a" }
}
