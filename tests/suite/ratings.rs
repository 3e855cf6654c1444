//! Techniques and difficulty.

use itertools::Itertools;
use make24::{Database, Hand, Number, Op, Preset, Rules, Solutions, Technique, solve};

use crate::naive;
use crate::printing::main_part;
use crate::support::*;

#[path = "../../examples/scales.rs"]
#[expect(dead_code, reason = "its `main` rewrites the table")]
mod scales;

const PACKS: [&str; 4] = ["", "--deck 1..10", "--preset faces-one", "--preset faces-ten"];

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
            (solution.expr().steps().iter().map(|step| step.value).collect_vec(), solution.techniques());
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

/// The level and the first solution of each solvable puzzle that the command gives.
fn levels(command: &str) -> Vec<(u8, String)> {
    let rows = run(&format!("{command} --solutions all --format csv")).csv();
    let solvable = rows.iter().filter(|row| row["solvable"] == "true");
    solvable.map(|row| (row["level"].parse().unwrap(), row["solution"].clone())).collect()
}

#[test]
fn each_level_of_a_named_game_holds_10_to_30_percent() {
    let packs =
        itertools::iproduct!(PACKS, ["+-*/", "+-*", "+-"]).map(|(pack, ops)| format!("list {pack} --ops {ops}"));
    let others = [
        "list --preset make-ten",
        "list --preset make-ten --ops +-",
        "deal --preset krypto --count 400 --seed 1",
        "deal --preset krypto --ops +- --count 400 --seed 1",
        "deal --preset countdown --count 200 --seed 1",
    ];
    for command in packs.chain(others.map(String::from)) {
        let levels = levels(&command);
        let sizes = levels.iter().counts_by(|(level, _)| level);
        let is_fair = |size: &usize| (levels.len()..=3 * levels.len()).contains(&(10 * size));
        assert!(sizes.len() == 5 && sizes.values().all(is_fair), "{command}: {sizes:?}");
    }
}

#[test]
fn under_plus_and_minus_level_1_is_plain_sums_and_level_5_subtracts() {
    for pack in PACKS {
        let levels = levels(&format!("list {pack} --ops +-"));
        for (level, subtracts) in [(1, false), (5, true)] {
            let mut solutions = levels.iter().filter(|(own, _)| *own == level).peekable();
            assert!(solutions.peek().is_some(), "{pack}");
            assert_eq!(solutions.find(|(_, text)| text.contains('-') != subtracts), None, "{pack}");
        }
    }
}

#[test]
fn the_cost_of_sums_is_the_stated_one() {
    let sizes = |operands: &[u16]| operands.iter().map(|&operand| f64::from(operand + 1).ln()).sum::<f64>();
    for (cards, target, operands, carries, subtractions) in [
        ("1 3 10 10", 24, &[1, 3, 4, 10, 14, 10][..], 0, 0),
        ("6 6 6 6", 24, &[6, 6, 12, 6, 18, 6], 2, 0),
        ("5 5 11 13", 24, &[11, 13, 5, 5, 24, 0], 0, 1),
        ("1 999", 1000, &[1, 999], 3, 0),
        ("8 103", 95, &[103, 8], 2, 1),
    ] {
        let rules = Rules::builder(Preset::Classic).ops("+-").target(target).build().unwrap();
        let stated = sizes(operands) + f64::from(carries + 6 * subtractions);
        assert!((make24::cost(&hand(cards), &rules).unwrap().unwrap() - stated).abs() < 1e-4, "{cards}");
    }
}

#[test]
fn sorting_and_percentiles_agree_with_the_levels() {
    for game in ["--ops +-", "--ops +- --deck 1..10", "--preset make-ten"] {
        let sorted = levels(&format!("list {game} --sort difficulty"));
        assert!(sorted.is_sorted_by_key(|(level, _)| level), "{game}");
        for (band, level) in [("0..15", 1), ("45..55", 3), ("85..100", 5)] {
            let found = levels(&format!("list {game} --percentile {band}"));
            assert_eq!(found.iter().map(|(level, _)| *level).dedup().collect_vec(), [level], "{game} {band}");
        }
    }
}

#[test]
fn other_rules_keep_the_classic_scale() {
    let difficulty = |flags| run(&format!("solve 1 1 5 8 --format json {flags}")).json()["difficulty"].clone();
    assert_eq!(difficulty("--target 10"), difficulty("--preset make-ten --deck 0..10"));
    assert_ne!(difficulty("--target 10"), difficulty("--preset make-ten"));
    let mut own = Preset::ALL.iter().filter(|preset| preset.rules().has_own_scale());
    assert_eq!(own.join(" "), "make-ten countdown krypto");
}

#[test]
fn a_countdown_puzzle_keeps_its_level_with_no_flag() {
    let sandbox = Sandbox::new();
    sandbox.run("deal --preset countdown --count 5 --seed 1 --out rounds.jsonl").ok();
    let levels = |flags: &str| {
        let rows = sandbox.run(&format!("solve --file rounds.jsonl --solutions all --format json {flags}")).rows();
        rows.iter().map(|row| row["level"].as_u64().unwrap()).collect_vec()
    };
    assert_eq!(levels(""), levels("--preset countdown"));
    assert!(!levels("").iter().all_equal());
}

/// The sampled games are too slow for a test. They have the same two costs, so they go stale together with these.
#[test]
fn the_table_of_scales_is_fresh() {
    let table = std::fs::read_to_string(project("src/rating/scales.rs")).unwrap();
    for (preset, ops) in scales::GAMES.into_iter().filter(|(preset, _)| preset.rules().cards() == 4) {
        let is_fresh = table.contains(&scales::row(preset, ops).unwrap());
        assert!(is_fresh, "the scales are stale: run `cargo run --release --example scales`");
    }
}

/// A table has the same bytes everywhere only if these four functions give the same bits. The checksums are those
/// of libm 0.2.16, over the arguments that ratings use.
#[test]
fn libm_gives_the_bits_that_ratings_were_made_with() {
    let checksum = |function: fn(f64) -> f64| {
        crc32fast::hash(&Vec::from_iter((1..=20_000).flat_map(|step| function(step.into()).to_le_bytes())))
    };
    let checksums = [
        checksum(|step| libm::log1pf((step * step / 49.0) as f32).into()),
        checksum(|step| libm::exp2f((step / 199.0 - 80.0) as f32).into()),
        checksum(|step| libm::log(step * step * step / 1e9)),
        checksum(|step| libm::exp(step / 199.0 - 50.0)),
    ];
    assert_eq!(checksums, [3_664_281_762, 358_240_072, 1_760_044_415, 3_486_782_356]);
}
