//! Techniques and difficulty.

use itertools::Itertools;
use make24::{Database, Hand, Number, Op, Preset, Rules, Solutions, Step, Technique, solve};

use crate::naive;
use crate::printing::main_part;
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
        ("(10-10/5)*3", "3x8"),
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
        let (values, techniques) =
            (solution.expr().steps().iter().map(Step::value).collect_vec(), solution.techniques());
        assert_eq!(values, naive::evaluate(solution.as_str()).unwrap().steps);
        assert_eq!(techniques.contains(&Technique::Fraction), !values.iter().all(Number::is_integer), "{solution}");

        let (left, op, right) = main_part(solution.expr()).parts().unwrap();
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
