//! Other rules: published totals, random rules against the naive solver, and the limits.

use itertools::Itertools;
use make24::{Database, Hand, Preset, Rules, Solutions};
use proptest::prelude::*;
use serde_json::json;

use crate::naive;
use crate::support::*;

#[test]
fn each_preset_has_its_published_totals() {
    for (flags, hands, deals, draws) in [
        ("--whole-steps", (1346, 1820), (216_181, 270_725), (22_425, 28_561)),
        ("--deck 1..10", (566, 715), (79_936, 91_390), (8558, 10_000)),
        ("--preset faces-one", (566, 715), (205_424, 270_725), (8558, 10_000)),
        ("--preset faces-ten", (566, 715), (201_956, 270_725), (8558, 10_000)),
        ("--preset make-ten", (552, 715), (75_737, 91_390), (8147, 10_000)),
    ] {
        let stats = run(&format!("stats --format json {flags}")).json();
        assert_eq!(json!([stats["solvable"], stats["hands"]]), json!(hands), "{flags}");
        assert_eq!(stats["deals"], json!({"solvable": deals.0, "total": deals.1}), "{flags}");
        assert_eq!(stats["draws"], json!({"solvable": draws.0, "total": draws.1}), "{flags}");
    }
}

#[test]
fn larger_tables_have_their_published_totals() {
    for (flags, totals) in [
        ("--cards 5", "6,175 hands, 6,095 solvable"),
        ("--cards 6", "18,395 hands, 18,392 solvable"),
        ("--cards 7", "49,205 hands, 49,205 solvable"),
        ("--cards 8", "120,055 hands, 120,055 solvable"),
        ("--deck 1..50", "292,825 hands, 102,247 solvable"),
        ("--deck 1..100", "4,421,275 hands, 722,562 solvable"),
    ] {
        let summary = run(&format!("generate --solutions one {flags}")).ok();
        assert!(summary.contains(totals), "{flags}: {summary}");
    }
}

#[test]
fn the_surveys_have_their_published_totals() {
    let classic = run("survey --format json").json();
    let solvable =
        classic["targets"].as_array().unwrap().iter().map(|row| row["solvable"].as_u64().unwrap()).collect_vec();
    assert_eq!(classic["solvable_pairs"], 92_368);
    assert_eq!((solvable.iter().position_max(), solvable[1], solvable[23]), (Some(1), 1758, 1362));
    assert_eq!(solvable.iter().filter(|&&hands| hands > 1362).count(), 18);

    let krypto = run("survey --deck 1..25x5 --cards 5 --whole-steps --targets 1..25 --format json").json();
    assert_eq!(json!([krypto["hands"], krypto["solvable_pairs"]]), json!([2_968_875 / 25, 2_968_875 - 61_910]));

    let countdown = run("survey --preset countdown --format json").json();
    assert_eq!(
        json!([countdown["hands"], countdown["solvable_pairs"], countdown["perfect_hands"]]),
        json!([13_243, 10_871_986, 1226])
    );
}

#[test]
fn a_survey_prints_by_target_and_by_hand() {
    assert_eq!(run("survey --targets 24 --format csv").ok(), "target,solvable,deals_solvable\n24,1362,217817\n");
    // 1 1 makes 0, 1 and 2; 1 2 makes 1, 2 and 3; 2 2 makes 0, 1 and 4.
    let by_hand = "survey --deck 1..2 --cards 2 --targets 2..4 --by hand --format";
    assert_eq!(run(&format!("{by_hand} csv")).ok(), "hand,targets,deals\n1 1,1,6\n1 2,2,16\n2 2,1,6\n");
    let json = run(&format!("{by_hand} json")).json();
    assert_eq!(
        (&json["by_hand"][1], &json["solvable_pairs"]),
        (&json!({"hand": [1, 2], "targets": 2, "deals": 16, "first_missed": 4}), &json!(4))
    );
    assert!(run("survey").ok().contains("Why 24?"));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_tables_and_surveys_agree_with_the_naive_solver(
        deck in prop::collection::btree_map(prop_oneof![0..6u16, 0..30u16], 1..4usize, 4..6),
        cards in 1..=4usize,
        target in prop_oneof![0..3u32, 0..40u32],
        (whole, spare, all) in any::<(bool, bool, bool)>(),
    ) {
        let spec = deck.iter().map(|(card, copies)| format!("{card}x{copies}")).join(",");
        let rules = Rules::builder(Preset::Classic).deck(&spec).cards(cards).target(target);
        let rules = rules.whole_steps(whole).spare_cards(spare).build().unwrap();
        let sandbox = Sandbox::new();
        let solutions = if all { Solutions::All } else { Solutions::One };
        make24::Generator { solutions: Some(solutions), ..make24::Generator::new(&rules) }.write(sandbox.path("db")).unwrap();
        let database = Database::open(sandbox.path("db")).unwrap();
        database.verify(&()).unwrap();

        let switches = [("--whole-steps", whole), ("--spare-cards", spare)].iter().filter(|(_, on)| *on).map(|(flag, _)| flag).join(" ");
        let survey = run(&format!("survey --deck {spec} --cards {cards} {switches} --targets {target}..60 --by hand --format csv")).csv();
        let pack = deck.iter().flat_map(|(&card, &copies)| vec![card; copies]);
        let deals = pack.combinations(cards).counts().into_iter().sorted();
        for (((dealt, deals), record), row) in deals.zip_eq(database.records()).zip_eq(survey) {
            let (record, made) = (record.unwrap(), naive::reachable(&dealt, whole, spare));
            prop_assert_eq!((record.hand().cards(), record.deals()), (&dealt[..], deals as u64));
            prop_assert_eq!(&database.get(record.hand()).unwrap(), &record);
            prop_assert_eq!(record.is_solvable(), made.contains(&target.into()), "{:?}", dealt);
            prop_assert_eq!(&row["targets"], &made.range(i128::from(target)..=60).count().to_string());
            for solution in record.solutions() {
                naive::assert_makes(solution.as_str(), target.into(), &dealt, whole, spare);
            }
        }
    }

    #[test]
    fn solving_five_cards_agrees_with_the_naive_solver_on_the_nearest_too(
        cards in prop::collection::vec(prop_oneof![0..4u16, 0..30u16, 990..=1000u16], 5),
        target in prop_oneof![0..3i128, 0..2000i128, 990_000..=1_000_000i128],
        (whole, spare) in any::<(bool, bool)>(),
    ) {
        let flags = [if whole { "--whole-steps" } else { "" }, if spare { "--spare-cards" } else { "" }].join(" ");
        let found = run(&format!("solve {} --target {target} {flags} --format json", cards.iter().join(" "))).answer("solvable");
        let made = naive::reachable(&cards, whole, spare);
        let nearest = *made.range(0..).min_by_key(|&&value| value.abs_diff(target)).unwrap();
        prop_assert_eq!(&found["solvable"], nearest == target);
        let mut texts = found["solutions"].as_array().unwrap().iter().chain(found["nearest"].get("solution"));
        texts.try_for_each(|text| text.as_str().map(|text| naive::assert_makes(text, nearest, &cards, whole, spare))).unwrap();
        prop_assert_eq!(found["nearest"]["value"].as_u64(), (nearest != target).then_some(nearest as u64));
    }

    /// Too large for the naive solver, so the target is built from the cards.
    #[test]
    fn a_target_that_eight_large_cards_make_is_found(cards in prop::array::uniform8(900..=1000u16), shape in 0..3usize) {
        let [a, b, c, d, e, f, g, h] = cards.map(i128::from);
        let target = [a * b - c - d - e - f - g - h, (a * b - c * d).abs() + e + f + g + h, ((a - b) * (c - d) * (e - f) + g - h).abs()][shape];
        prop_assume!(target <= 1_000_000);
        let rules = Rules::builder(Preset::Classic).target(target as u32).build().unwrap();
        let record = make24::solve(&Hand::new(&cards).unwrap(), &rules, Solutions::One).unwrap();
        naive::assert_makes(record.solutions()[0].as_str(), target, &cards, false, false);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// With `*` and `/` alone, these primes leave no way but to cancel, and undoing the steps passes 64 bits.
    #[test]
    fn eight_large_cards_that_must_divide_are_solved_exactly(
        primes in prop::sample::subsequence(vec![941_u16, 947, 953, 967, 971, 977, 983, 991, 997], 5).prop_shuffle(),
        ops in prop::sample::select(&["*/", "+*/", "+-*/"][..]),
    ) {
        let [a, b, c, d, e] = primes[..] else { unreachable!() };
        let (cards, target) = ([a, a, b, b, c, c, d, e], u32::from(d) * u32::from(e));
        let solve = |ops, target| {
            let rules = Rules::builder(Preset::Classic).ops(ops).target(target).build().unwrap();
            make24::solve(&Hand::new(&cards).unwrap(), &rules, Solutions::One).unwrap()
        };
        naive::assert_makes(solve(ops, target).solutions()[0].as_str(), target.into(), &cards, false, false);
        prop_assert!(!solve("*/", target + 1).is_solvable());
    }
}

#[test]
fn the_extremes_are_exact() {
    for (cards, target, code) in [
        ("0 0 0 0", 0, 0),
        ("0 0 0 0", 1, 1),
        ("0 0 0 0 0 0 0 7", 7, 0),
        ("1000 1000 1000 1000 1000 1000 1000 1000", 1_000_000, 0),
        ("1000 1000", 999_999, 1),
        ("1 1 1 1 1 1 1 1", 18, 0),
        ("1 1 1 1 1 1 1 1", 17, 1),
        ("24", 24, 0),
    ] {
        let found = run(&format!("solve {cards} --target {target} --format json")).exits(code).json();
        for text in found["solutions"].as_array().unwrap() {
            naive::assert_makes(text.as_str().unwrap(), target, hand(cards).cards(), false, false);
        }
    }
}

#[test]
fn a_database_carries_its_rules() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --preset faces-one --whole-steps --target 10 --solutions one --out db").ok();
    sandbox.run("verify --db db").ok();
    let found = sandbox.run("query --db db K Q J 7 --format json").exits(0).json();
    assert_eq!(
        json!([found["hand"], found["target"], found["complete"], found["level"]]),
        json!([[1, 1, 1, 7], 10, false, null])
    );
    sandbox
        .run("query --db db 1 2 3 11")
        .refused(&["make24 solve 1 2 3 11 --preset faces-one --target 10 --whole-steps"]);
    for unrated in ["query 1 2 3 4 --hint 1", "list --level 1", "list --technique sum", "list --sort difficulty"] {
        sandbox.run(&format!("{unrated} --db db")).refused(&["--solutions all"]);
    }
}

#[test]
fn contradictory_or_oversized_rules_are_refused_and_write_nothing() {
    for (command, words) in [
        ("generate --cards 9", &["1 to 8"][..]),
        ("generate --cards 0", &["1 to 8"]),
        ("generate --target 1000001", &["1,000,000"]),
        ("generate --deck 1..1001", &["1,000"]),
        ("generate --deck 5..1", &["5..1"]),
        ("generate --deck 1x17", &["16 copies"]),
        ("generate --deck 1..5,3", &["names 3 again"]),
        ("generate --deck 1..3x1", &["3 cards", "too few"]),
        ("generate --preset countdown", &["--target"]),
        ("generate --cards 7 --solutions all", &["6 cards", "--solutions one"]),
        ("generate --deck 1..1000 --solutions one", &["41,917,125,250", "100,000,000"]),
        ("generate --deck 0..1000x16 --cards 8", &["limit"]),
        ("generate --threads 0", &["--threads"]),
        ("list --deck 1..100", &["4,421,275", "1,000,000"]),
        ("list --db data --target 10", &["--db", "--target"]),
        ("survey --cards 7", &["6 cards"]),
        ("survey --targets 1..10001", &["10,001", "10,000"]),
        ("solve 1 2 3 4 5 6 7 8 9", &["9 cards"]),
        ("solve 1 2 3 4 5 6 --preset countdown", &["--target"]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(command).refused(words);
        assert!(contents(&sandbox.path("")).is_empty(), "{command}");
    }
}

#[test]
fn looking_hands_up_gives_the_records_in_order_in_small_and_large_tables() {
    for deck in ["0..2x2,5x1,7..12x3", "0..2x2,5x1,7..30x3"] {
        let rules = Rules::builder(Preset::Classic).deck(deck).build().unwrap();
        let database = make24::Generator::new(&rules).in_memory().unwrap();
        let records = database.records().map(Result::unwrap).collect_vec();
        assert_eq!(records.len() as u64, database.totals().hands);
        assert!(records.iter().all(|record| database.get(record.hand()).unwrap() == *record), "{deck}");
    }
}
