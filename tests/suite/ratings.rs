//! Techniques, difficulty and hints.

use itertools::Itertools;
use make24::{Database, Expr, Hand, Lang, Number, Op, Preset, Record, Rules, Solutions, Step, Technique, solve};
use proptest::prelude::*;

use crate::forms::{any_record, working_part};
use crate::naive;
use crate::support::*;

#[test]
fn each_taught_example_gets_its_techniques() {
    for (example, techniques) in [
        ("(10-6/3)*3", "3x8"),
        ("3*7+8-5", "difference"),
        ("4*5+1+3", "sum"),
        ("3*8+4-4", "3x8 zero-one"),
        ("(5-4)*11+13", "sum zero-one"),
        ("5*8-2*8", "difference shared-factor"),
        ("(10*10-4)/4", "multiple"),
        ("8/(3-8/3)", "fraction"),
    ] {
        let record = Database::classic().get(&Hand::new(&naive::evaluate(example).unwrap().cards).unwrap()).unwrap();
        let solution = record.solutions().iter().find(|solution| solution.as_str() == example).expect(example);
        assert_eq!(solution.techniques().iter().join(" "), techniques, "{example}");
    }
}

#[test]
fn techniques_describe_the_part_that_does_the_work() {
    for solution in classic().iter().flat_map(|record| record.solutions()) {
        let (values, techniques) = (solution.steps().iter().map(Step::value).collect_vec(), solution.techniques());
        assert_eq!(values, naive::evaluate(solution.as_str()).unwrap().steps);
        assert_eq!(techniques.contains(&Technique::Fraction), !values.iter().all(Number::is_integer), "{solution}");

        let (left, op, right) = working_part(solution.expr()).parts().unwrap();
        let (low, high) = (left.value().min(right.value()), left.value().max(right.value()));
        assert_eq!(techniques.contains(&Technique::Sum), op == Op::Add, "{solution}");
        assert_eq!(techniques.contains(&Technique::Difference), op == Op::Sub, "{solution}");
        let factors = Technique::Factors(low.to_integer() as u32, high.to_integer() as u32);
        assert_eq!(techniques[0] == factors, op == Op::Mul && low.is_integer() && high.is_integer(), "{solution}");
    }
}

#[test]
fn levels_are_fifths_in_order_of_difficulty_and_fractions_are_level_5() {
    let mut rated = classic().into_iter().filter(|record| record.is_solvable()).collect_vec();
    rated.sort_by(|a, b| a.difficulty().partial_cmp(&b.difficulty()).unwrap());
    assert!(rated.iter().map(|record| record.level()).is_sorted());
    let sizes = rated.iter().counts_by(|record| record.level());
    assert!(sizes.len() == 5 && sizes.values().all(|size| (262..=282).contains(size)), "{sizes:?}");
    let fractions = rated.iter().filter(|record| record.needs_fractions() == Some(true));
    assert_eq!(fractions.map(|record| record.level()).collect_vec(), [Some(5); 16]);
}

#[test]
fn other_rules_get_a_sensible_order() {
    for (easy, hard) in [
        ("1 2 3 4 --target 10", "1 1 5 8 --target 10"),
        ("1 1 1 4 6", "1 1 1 11 13"),
        ("1 1 2 50 --target 100", "7 7 7 7 --target 48"),
        ("3 8", "2 3 9"),
        ("2 3 9", "2 5 8 11"),
        ("10 20 30 40 --target 100", "17 23 41 59 --target 373"),
        ("2 5 50 100 --target 600", "25 50 75 100 3 6 --target 952 --solutions all"),
    ] {
        let difficulty = |cards| run(&format!("solve {cards} --format json")).json()["difficulty"].as_f64().unwrap();
        assert!(difficulty(easy) < difficulty(hard), "{easy} and {hard}");
    }
}

#[test]
fn a_rating_does_not_depend_on_what_was_rated_before() {
    let puzzles = itertools::iproduct!([12, 24, 36, 2040], ["2 3 4 6", "1 4 6 12", "2 6 12 12", "2 4 510 1000"]);
    let rate = |(target, cards): (u32, &str)| {
        solve(&hand(cards), &Rules::builder(Preset::Classic).target(target).build().unwrap(), Solutions::All).unwrap()
    };
    for puzzle in puzzles {
        assert_eq!(rate(puzzle), std::thread::spawn(move || rate(puzzle)).join().unwrap());
    }
}

#[test]
fn hints_grow_and_never_give_the_whole_solution() {
    let record = Database::classic().get(&hand("1 1 1 8")).unwrap();
    assert_eq!(record.hint(1, Lang::Zh).unwrap(), "见8凑3。");
    assert_eq!(record.hint(2, Lang::En).unwrap(), "See the 8, make a 3. The last step is 3 × 8 = 24.");
    assert!(record.hint(3, Lang::En).unwrap().ends_with("The first step is 1 + 1 = 2."));
    assert!(record.hint(4, Lang::En).is_err());
    for record in classic().iter().filter(|record| record.is_solvable()) {
        assert_eq!(record.hints(Lang::En).len(), 3, "{}", record.hand());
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
        ("6 6 6 6 --hint 1", "Add them all."),
        ("2 5 8 8 --hint 1", "Go past 24, then subtract."),
        ("3 4 4 8 --hint 3", "See the 8, look for a 3. The key step is 3 × 8 = 24. Two 4s cancel out."),
        ("3 4 4 8 --hint 3 --lang zh", "见8找3。关键一步是 3 × 8 = 24。两张 4 一加一减，正好抵消。"),
        ("3 4 4 4 --target 4 --hint 1", "One card is already 4. Use up the spare cards as a 0."),
    ] {
        assert_eq!(run(&format!("solve {words} --format json")).json()["hint"], hint);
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
    let ((left, right), value) = (step.operands(), step.value());
    match step.op() {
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
        assert!(english.chars().filter(char::is_ascii_digit).eq(chinese.chars().filter(char::is_ascii_digit)));
        assert!(!chinese.contains(|c: char| c.is_ascii_alphabetic()), "{chinese}");
        for claim in english.split_terminator('.') {
            assert!(holds(claim.trim(), record), "{solution}: {claim}");
        }
    }
}

/// The smallest part that makes the target, where all that follows leaves it as it is.
fn core(expr: Expr) -> Expr {
    let work = working_part(expr);
    match (work.parts(), work.steps().last()) {
        (Some((left, ..)), Some(last)) if does_nothing(last) && left.value() == last.value() => core(left),
        (Some((.., right)), Some(last)) if does_nothing(last) => core(right),
        _ => work,
    }
}

/// Whether one sentence of a hint is true of the first solution.
fn holds(claim: &str, record: &Record) -> bool {
    let (solution, target) = (record.solutions()[0].expr(), Number::from(i128::from(record.target())));
    let (steps, work) = (solution.steps(), core(solution));
    if let Some((which, given)) = claim.split_once(" step is ").filter(|_| claim.contains('=')) {
        let is_given = |step: &Step| step.to_string() == given && !does_nothing(step);
        return match which {
            "The first" => is_given(&steps[0]),
            "The last" => steps.last().is_some_and(is_given),
            "The key" => work.steps().last().is_some_and(is_given),
            _ => which == "An earlier" && steps[..steps.len() - 1].iter().any(is_given),
        };
    }

    let runs = claim.chars().chunk_by(char::is_ascii_digit);
    let runs = runs.into_iter().map(|(_, run)| run.collect::<String>()).collect_vec();
    let n: Vec<Number> = runs.iter().filter_map(|run| run.parse().ok()).collect();
    let wording = runs.iter().map(|run| if run.parse::<u32>().is_ok() { "N" } else { run }).join("");
    let is_card = |expr: Expr, value: Number| expr.parts().is_none() && expr.value() == value;
    let only = |ops: &str| steps.iter().all(|step| ops.contains(step.operator()));
    let ends = |wanted: Op, test: &dyn Fn(Expr, Expr) -> bool| {
        let commutes = matches!(wanted, Op::Add | Op::Mul);
        work.parts().is_some_and(|(a, op, b)| op == wanted && (test(a, b) || (commutes && test(b, a))))
    };
    let two_cards = |a: Expr, b: Expr| a.parts().is_none() && b.parts().is_none();
    let two_results = |a: Expr, b: Expr| a.parts().is_some() && b.parts().is_some();
    let idles = |step: &Step| does_nothing(step) && [step.operands().0, step.operands().1].contains(&n[0]);
    let holds_card = |value: Number| record.hand().cards().contains(&(value.to_integer() as u16));
    match wording.replace(" an ", " a ").as_str() {
        "Look at each card on its own" => steps.is_empty(),
        "One step is enough" => steps.len() == 1,
        "It takes only N cards" => n[0] == Number::from(steps.len() as i128 + 1),
        "One card is already N" => is_card(work, n[0]) && n[0] == target,
        "Add them all" => only("+"),
        "Multiply them all" => only("*"),
        "Only add and subtract" => only("+-"),
        "Add two of the cards" => ends(Op::Add, &two_cards),
        "Subtract one card from another" => ends(Op::Sub, &two_cards),
        "Divide one card by another" => ends(Op::Div, &two_cards),
        "See the N, look for a N" => ends(Op::Mul, &|a, b| is_card(a, n[0]) && is_card(b, n[1])),
        "See the N, make a N" => ends(Op::Mul, &|a, b| is_card(a, n[0]) && b.value() == n[1] && b.parts().is_some()),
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
        "A N is spare" => holds_card(n[0]) && steps.iter().any(idles),
        "Use up the spare cards as a N" => steps.iter().any(idles) && steps.iter().any(|step| step.value() == n[0]),
        "Go through a fraction" => steps.iter().any(|step| !step.value().is_integer()),
        "Two Ns cancel out" => solution.to_string().contains(&format!("+{0}-{0}", n[0])),
        _ => false,
    }
}
