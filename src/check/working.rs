//! Reads an answer as one expression or as a list of steps.

use super::{Grade, Verdict};
use crate::expr::{Formula, Kind, Token, parse, tokenize};
use crate::game::{Letters, Number, Op};
use crate::lang::Lang;
use crate::text::{excerpt, say};

/// An expression and, in a list of steps, the result that it claims.
pub struct Line<'a> {
    pub formula: Formula<'a>,
    pub claim: Option<Number>,
}

pub fn read_working(text: &str, letters: Letters, lang: Lang) -> Result<Vec<Line<'_>>, Grade> {
    let syntax = |message: String| Grade::new(Verdict::Syntax, message);
    let mut tokens = tokenize(text, letters);
    let steps = tokens.split(|token| matches!(token.kind, Kind::Comma | Kind::Newline)).filter(|step| !step.is_empty());
    if steps.clone().filter(|step| step[1..].iter().any(is_equals) && !is_equals(&step[0])).count() >= 2 {
        steps.clone().try_for_each(|step| check_operators(step, true, lang))?;
        return (1..).zip(steps).map(|(n, step)| read_step(n, step, lang).map_err(syntax)).collect();
    }

    tokens.retain(|token| token.kind != Kind::Newline);
    let mut sides = tokens.split(is_equals).filter(|side| !side.is_empty());
    let Some(graded) = sides.clone().find(|side| !is_bare_number(side)).or_else(|| sides.next()) else {
        let message = say!(
            lang,
            "The answer is empty. Write an expression, or \"no solution\".",
            "答案是空的。请写出算式，或者写“无解”。"
        );
        return Err(syntax(message));
    };
    check_operators(graded, false, lang)?;
    Ok(vec![Line { formula: parse(graded, lang).map_err(syntax)?, claim: None }])
}

fn is_equals(token: &Token) -> bool {
    token.kind == Kind::Equals
}

fn is_bare_number(side: &[Token]) -> bool {
    matches!(side, [Token { kind: Kind::Number(_), .. }])
}

fn read_step<'a>(n: usize, step: &[Token<'a>], lang: Lang) -> Result<Line<'a>, String> {
    let unclear = || {
        say!(
            lang,
            "Write step {n} as a calculation and its result, like 3 + 5 = 8.",
            "第 {n} 步请写成“算式 = 结果”，例如 3 + 5 = 8。"
        )
    };
    let Some([left, right]) = itertools::Itertools::collect_array(step.split(is_equals)) else { return Err(unclear()) };
    let (formula, result) = if is_bare_number(left) { (right, left) } else { (left, right) };
    let formula = parse(formula, lang)?;
    let claim = parse(result, lang)?.as_result().ok_or_else(unclear)?;
    Ok(Line { formula, claim: Some(claim) })
}

/// In a list of steps, a minus before a number may be the sign of a result. The pool decides.
fn check_operators(tokens: &[Token], in_steps: bool, lang: Lang) -> Result<(), Grade> {
    for (i, token) in tokens.iter().enumerate() {
        if token.kind == Kind::Illegal {
            let text = excerpt(token.text);
            let message =
                say!(lang, "`{text}` is not allowed. Use only + − × and ÷.", "不能用“{text}”，只能用 + − × ÷。");
            return Err(Grade::new(Verdict::IllegalOperator, message));
        }
        let before = i.checked_sub(1).map(|before| tokens[before].kind);
        let after = tokens.get(i + 1).map(|after| after.kind);
        let is_unary = token.kind == Kind::Op(Op::Sub)
            && matches!(before, None | Some(Kind::Op(_) | Kind::Open(_) | Kind::Equals | Kind::Frac));
        if is_unary && !(in_steps && matches!(after, Some(Kind::Number(_)))) {
            return Err(unary_minus(lang));
        }
    }
    Ok(())
}

pub fn unary_minus(lang: Lang) -> Grade {
    let message = say!(
        lang,
        "A minus sign can't make a number negative. Put it between two numbers.",
        "减号不能当负号用，只能放在两个数之间。",
    );
    Grade::new(Verdict::IllegalOperator, message)
}
