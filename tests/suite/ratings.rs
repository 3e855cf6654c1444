//! Techniques, difficulty and hints.

use itertools::Itertools;
use make24::{Database, Hand, Lang, Technique};

use crate::naive;
use crate::support::*;

#[test]
fn each_taught_example_gets_its_technique() {
    for (example, technique) in [
        ("(10-6/3)*3", "3x8"),
        ("9*10/6+9", "sum"),
        ("3*8+4-4", "zero-one"),
        ("11*(5-4)+13", "zero-one"),
        ("5*8-2*8", "shared-factor"),
        ("5*8-2*8", "difference"),
        ("(10*10-4)/4", "multiple"),
        ("8/(3-8/3)", "fraction"),
    ] {
        let record = Database::classic().get(&Hand::new(&naive::evaluate(example).unwrap().cards).unwrap()).unwrap();
        let technique: Technique = technique.parse().unwrap();
        assert!(record.techniques().contains(&technique), "{example}");
        for solution in record.solutions().iter().filter(|solution| solution.as_str() == example) {
            assert!(solution.techniques().contains(&technique), "{example}");
        }
    }
}

#[test]
fn techniques_describe_the_printed_form() {
    for solution in classic().iter().flat_map(|record| record.solutions()) {
        let (steps, techniques) = (solution.steps(), solution.techniques());
        let (last, (left, right)) = (steps[2].operator(), steps[2].operands());
        let values = steps.iter().map(|step| step.value()).collect_vec();
        assert_eq!(values, naive::evaluate(solution.as_str()).unwrap().steps);
        assert_eq!(
            techniques.contains(&Technique::Fraction),
            values.iter().any(|value| !value.is_integer()),
            "{solution}"
        );
        assert_eq!(techniques.contains(&Technique::Sum), last == '+', "{solution}");
        if let Technique::Factors(low, high) = techniques[0] {
            assert_eq!(
                (last, left.min(right), left.max(right)),
                ('*', i128::from(low).into(), i128::from(high).into())
            );
        }
        assert!(
            !steps
                .iter()
                .any(|step| step.operator() == '/' && step.operands().1 == 1.into() && step.value() != 1.into()),
            "{solution}"
        );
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
    ] {
        let difficulty = |cards| run(&format!("solve {cards} --format json")).json()["difficulty"].as_f64().unwrap();
        assert!(difficulty(easy) < difficulty(hard), "{easy} and {hard}");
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
        let steps_shown = [1, 2, 3].map(|level| record.hint(level, Lang::En).unwrap().matches('=').count());
        assert_eq!(steps_shown, [0, 1, 2], "{}", record.hand());
    }
    for format in ["text", "csv", "json"] {
        let hinted = run(&format!("query 3 3 8 8 --hint 1 --format {format}")).ok();
        assert!(hinted.contains("through a fraction") && !hinted.contains("8/"), "{hinted}");
    }
}
