//! Hints: each is true, says what to do with every card, and keeps to one solution.

use itertools::Itertools;
use make24::{Database, Expr, Grader, Lang, Number, Op, Position, Record, Rules, Solutions, Step};
use proptest::prelude::*;

use crate::printing::{any_record, main_part};
use crate::support::*;

#[test]
fn hints_grow_and_never_give_the_whole_solution() {
    let record = Database::classic().get(&hand("1 1 1 8")).unwrap();
    assert_eq!(record.hint(1, Lang::Zh).unwrap(), "见8凑3。");
    assert_eq!(record.hint(2, Lang::En).unwrap(), "See the 8, make a 3. The last step is 3 × 8 = 24.");
    assert!(record.hint(3, Lang::En).unwrap().ends_with("The first step is 1 + 1 = 2."));
    assert!(record.hint(4, Lang::En).is_err());
    for record in classic().iter().filter(|record| record.is_solvable()) {
        assert!(record.hints(Lang::En).len() >= 2, "{}", record.hand());
        assert_hints_hold(record);
    }
    for format in ["text", "csv", "json"] {
        let hinted = run(&format!("query 3 3 8 8 --hint 1 --format {format}")).ok();
        assert!(hinted.contains("through a fraction") && !hinted.contains("8/"), "{hinted}");
    }
}

#[test]
fn hints_suit_the_solution() {
    for (words, hint) in [
        ("6 6 6 6", "Add them all."),
        ("2 5 8 8", "Go past 24, then subtract."),
        ("3 8 10 11", "See the 8, look for a 3. Make a 1 of the spare cards, and multiply by it."),
        ("1 5 6 13", "Add 3 of the cards. A 1 is spare: multiply by it."),
        ("3 4 4 8 --lang zh", "见8找3。两张 4 正好抵消：把它们凑成 0，再加上它。"),
        ("2 2 2 4 4", "See the 4, make a 6. Two 2s cancel out: make a 0 of them, and add it."),
        ("3 4 4 4 --target 4", "One card is already 4. Make a 0 of the spare cards, and add it."),
        ("1 2 3 4 5 6 --target 21", "Add them all."),
    ] {
        assert_eq!(run(&format!("solve {words} --hint 1 --format json")).json()["hint"], hint);
    }
}

#[test]
fn a_record_of_other_operators_still_gets_a_legal_hint() {
    let rules = |ops| Rules::builder(make24::Preset::Classic).ops(ops).build().unwrap();
    for (ops, cards) in [("+!", "1 3 4 13"), ("-", "1 1 11 13")] {
        let record = make24::solve(&hand(cards), &rules(ops), Solutions::One).unwrap();
        let step = Position::from(&record).winning_step(&Rules::default()).unwrap();
        assert!(record.is_solvable() && make24::Ops::CLASSIC.has(step.unwrap().op), "{cards}");
    }
}

#[test]
fn a_spare_pair_cancels_before_it_is_added() {
    let record = Database::classic().get(&hand("3 8 13 13")).unwrap();
    assert_eq!(record.solutions()[0].working(), "3 × 8 = 24, 13 − 13 = 0, 24 + 0 = 24");
}

/// The step that a hint spells out, played as a pupil would type it.
fn play_the_hint(hint: &str, position: &Position, rules: &Rules) -> Option<(Step, Position)> {
    let step = &hint[hint.find(|c: char| c.is_ascii_digit() || c == '(')?..];
    Grader::new(rules).play(position, step.trim_end_matches('.')).ok()?.pop()
}

#[test]
fn following_the_hints_ends_on_the_solution_that_they_began() {
    let rules = Rules::default();
    for record in classic().iter().filter(|record| record.is_solvable()) {
        let start = Position::from(record.hand());
        // Hint 2 or 3 may name a step that can be played at once. A player may also ask for a step from the start.
        let hints = record.hints(Lang::En).into_iter().skip(1).filter(|hint| !hint.starts_with("The last step"));
        let named = hints.filter_map(|hint| play_the_hint(&hint, &start, &rules));
        for first in named.map(Some).chain([None]) {
            let (mut played, mut position) = first.map_or((vec![], start.clone()), |(step, next)| (vec![step], next));
            while !position.is_won(&rules) {
                let hint = position.hints(&rules, Lang::En).unwrap().pop().unwrap();
                let (step, next) = play_the_hint(&hint, &position, &rules).expect(&hint);
                position = next;
                played.push(step);
            }
            let spelled = |steps: Vec<Step>| {
                steps.iter().filter(|step| !does_nothing(step)).map(Step::to_string).sorted().collect_vec()
            };
            assert_eq!(spelled(played), spelled(record.solutions()[0].steps()), "{}", record.hand());
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn each_hint_is_true_and_new_under_any_rules(record in any_record(Solutions::All)) {
        if record.is_solvable() {
            assert_hints_hold(&record);
        }
    }
}

fn does_nothing(step: &Step) -> bool {
    let (left, right, value) = (step.left, step.right, step.value);
    match step.op {
        Op::Add => left == value || right == value,
        Op::Sub => left == value,
        Op::Mul => left == 1.into() || right == 1.into(),
        _ => right == 1.into(),
    }
}

fn assert_hints_hold(record: &Record) {
    let (solution, hints) = (record.solutions()[0].expr(), record.hints(Lang::En));
    assert!(hints.iter().all_unique() && hints.len() <= solution.steps().len().clamp(1, 3), "{solution}: {hints:?}");
    for (english, chinese) in hints.iter().zip_eq(record.hints(Lang::Zh)) {
        let digits = |text: &str| text.chars().filter(char::is_ascii_digit).unique().sorted().collect_vec();
        assert_eq!(digits(english), digits(&chinese));
        assert!(!chinese.contains(|c: char| c.is_ascii_alphabetic()), "{chinese}");
        for claim in english.split_terminator('.') {
            assert!(holds(claim.trim(), record), "{solution}: {claim}");
        }
    }
    let has_spares = solution.steps().len() > 1 && record.solutions()[0].steps().iter().any(does_nothing);
    assert_eq!(has_spares, hints[0].contains(" it."), "{solution}: {hints:?}");
}

/// The expression less any last steps that leave its value as it is.
fn core(expr: Expr) -> Expr {
    let work = main_part(expr);
    let neutral = |op| Number::from(i128::from(matches!(op, Op::Mul | Op::Div)));
    match work.parts() {
        Some((left, op, right)) if right.value() == neutral(op) => core(left),
        Some((_, _, right)) if does_nothing(work.steps().last().unwrap()) => core(right),
        _ => work,
    }
}

/// The operators of the steps that do the work, and so one fewer than the cards that do.
fn real_ops(expr: Expr) -> String {
    core(expr).parts().map_or(String::new(), |(left, op, right)| format!("{}{op}{}", real_ops(left), real_ops(right)))
}

/// Whether one sentence of a hint is true of the first solution.
fn holds(claim: &str, record: &Record) -> bool {
    let (solution, target) = (record.solutions()[0].expr(), Number::from(i128::from(record.target())));
    let (steps, work) = (record.solutions()[0].steps(), core(solution));
    if let Some((which, given)) = claim.split_once(" step is ").filter(|_| claim.contains('=')) {
        let is_given = |step: &Step| step.to_string() == given && !does_nothing(step);
        return match which {
            "The first" => is_given(&steps[0]),
            "The last" => steps.last().is_some_and(is_given),
            "The key" => work.steps().last().is_some_and(is_given),
            _ => which == "Another" && steps[1..].iter().any(is_given),
        };
    }

    let runs = claim.chars().chunk_by(char::is_ascii_digit);
    let runs = runs.into_iter().map(|(_, run)| run.collect::<String>()).collect_vec();
    let n: Vec<Number> = runs.iter().filter_map(|run| run.parse().ok()).collect();
    let wording = runs.iter().map(|run| if run.parse::<u32>().is_ok() { "N" } else { run }).join("");
    let count = |count: usize| Number::from(count as i128);
    let is_card = |expr: Expr, value: Number| expr.parts().is_none() && expr.value() == value;
    let only = |ops: &str| steps.iter().all(|step| ops.contains(step.op.symbol()));
    let works_by = |op: char| real_ops(work).chars().all(|sign| sign == op) && n[0] == count(real_ops(work).len() + 1);
    let ends = |wanted: Op, test: &dyn Fn(Expr, Expr) -> bool| {
        let (commutes, parts) =
            (matches!(wanted, Op::Add | Op::Mul), work.parts().map(|(a, op, b)| (core(a), op, core(b))));
        parts.is_some_and(|(a, op, b)| op == wanted && (test(a, b) || (commutes && test(b, a))))
    };
    let two_cards = |a: Expr, b: Expr| a.parts().is_none() && b.parts().is_none();
    let two_results = |a: Expr, b: Expr| a.parts().is_some() && b.parts().is_some();
    let copies = |value: Number| record.hand().cards().iter().filter(|&&card| count(card.into()) == value).count();
    let sees_and_makes = || ends(Op::Mul, &|a, b| is_card(a, n[0]) && b.value() == n[1] && b.parts().is_some());
    let is_made = |value: Number| steps.iter().any(|step| step.value == value);

    let uses = [("add it", '+'), ("subtract it", '-'), ("multiply by it", '*'), ("divide by it", '/')];
    if let Some((spare, sign)) = uses.iter().find_map(|(words, sign)| Some((wording.strip_suffix(words)?, *sign))) {
        let neutral = *n.last().unwrap();
        return neutral == count("*/".contains(sign).into())
            && steps.iter().any(|step| step.op.symbol() == sign && does_nothing(step))
            && match spare {
                "A N is spare: " => copies(neutral) > 0,
                "Two Ns cancel out: make a N of them, and " => {
                    steps.iter().any(|step| (step.left, step.right) == (n[0], n[0]) && step.value == neutral)
                }
                _ => spare == "Make a N of the spare cards, and " && is_made(neutral),
            };
    }
    match wording.replace(" an ", " a ").as_str() {
        "Look at each card on its own" => steps.is_empty(),
        "One step is enough" => steps.len() == 1,
        "It takes only N cards" => n[0] == count(steps.len() + 1),
        "One card is already N" => is_card(work, n[0]) && n[0] == target,
        "Add them all" => only("+"),
        "Multiply them all" => only("*"),
        "Add N of the cards" => works_by('+'),
        "Multiply N of the cards" => works_by('*'),
        "Only add and subtract" => only("+-"),
        "Add two of the cards" => ends(Op::Add, &two_cards),
        "Subtract one card from another" => ends(Op::Sub, &two_cards),
        "Divide one card by another" => ends(Op::Div, &two_cards),
        "See the N, look for a N" => ends(Op::Mul, &|a, b| is_card(a, n[0]) && is_card(b, n[1])),
        "See the N, make a N" => sees_and_makes() && copies(n[1]) == usize::from(n[0] == n[1]),
        "See the N, and work out a new N from the other cards" => sees_and_makes() && copies(n[1]) > 0,
        "Let the N do the work" => [Op::Mul, Op::Div].iter().any(|&op| ends(op, &|a, _| is_card(a, n[0]))),
        "Make a N first" => [Op::Mul, Op::Div].iter().any(|&op| ends(op, &|a, _| a.value() == n[0])),
        "Make two equal numbers" => [Op::Sub, Op::Div].iter().any(|&op| ends(op, &|a, b| a.value() == b.value())),
        "Keep the N to add at the end" => ends(Op::Add, &|a, _| is_card(a, n[0])),
        "Keep the N to subtract from at the end" => ends(Op::Sub, &|a, _| is_card(a, n[0])),
        "Keep the N to multiply by at the end" => ends(Op::Mul, &|a, _| is_card(a, n[0])),
        "Keep the N to be divided at the end" => ends(Op::Div, &|a, _| is_card(a, n[0])),
        "Split the cards in two, and add the results" => ends(Op::Add, &two_results),
        "Split the cards in two, and multiply the results" => ends(Op::Mul, &two_results),
        "Go past N, then subtract" => n[0] == target && ends(Op::Sub, &|a, _| a.value() > target),
        "Go past N, then subtract the N" => ends(Op::Sub, &|a, b| a.value() > n[0] && is_card(b, n[1])),
        "Build a multiple of N, then divide" => {
            ends(Op::Div, &|a, _| a.value() > n[0] && (a.value() / n[0]).is_integer())
        }
        "End with a division" => ends(Op::Div, &|_, _| true),
        "Do that N times" => count(steps.iter().filter(|step| does_nothing(step)).count()) >= n[0],
        "Go through a fraction" => steps.iter().any(|step| !step.value.is_integer()),
        _ => false,
    }
}
