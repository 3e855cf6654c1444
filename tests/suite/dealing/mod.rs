//! Deals with no table, with their own targets, and as worksheets.

mod choices;
mod worksheets;

use std::collections::BTreeSet;

use itertools::Itertools;
use make24::options::{Given, Options};
use make24::{Database, Dealer, Filter, Hand, Preset, Rules, Source};
use serde_json::Value;

use crate::naive;
use crate::support::*;

fn puzzle(row: &Value) -> (Hand, u64) {
    (hand(&row["hand"].to_string()), row["target"].as_u64().unwrap())
}

#[test]
fn seeds_keep_their_hands() {
    for case in cases("seeds.tsv") {
        let rows = run(&format!("deal {} --count 4 --format csv", case[0])).csv();
        assert_eq!(rows.iter().map(|row| &row["hand"]).join(","), case[1], "{}", case[0]);
    }
}

#[test]
fn a_database_deals_and_plays_what_its_rules_do() {
    for rules in ["--preset make-ten", "--deck 1..20", "--cards 5 --deck 1..6 --target 50"] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("generate {rules}")).ok();
        for flags in ["", "--level 2..4 --with 5", "--percentile 10..60 --sort difficulty", "--unsolvable-share 0.25"] {
            let deal = |source| sandbox.run(&format!("deal {source} {flags} --count 8 --seed 3 --format json")).ok();
            assert_eq!(deal("--db data"), deal(rules), "{rules} {flags}");
        }
        let play = |source| Run::of(sandbox.command(&format!("play {source} --solvable --seed 3")), "\n\n\n").ok();
        assert_eq!(play("--db data"), play(rules), "{rules}");
    }
}

#[test]
fn text_has_a_heading_whenever_the_game_is_not_the_classic_one() {
    for (rules, heading, cells) in [
        ("--target 36", "hand\ttarget", "\t36"),
        ("--cards 5", "hand\ttarget", "\t24"),
        ("--ops +-", "hand\ttarget\tops", "\t24\tadd sub"),
        ("--preset countdown --target 100", "hand\ttarget\twhole_steps\tspare_cards", "\t100\ttrue\ttrue"),
    ] {
        let text = run(&format!("deal {rules} --count 3")).ok();
        assert_eq!(text.lines().next(), Some(heading));
        assert_eq!(text.lines().filter(|line| line.ends_with(cells)).count(), 3, "{text}");
    }
    assert!(!run("deal --deck 1..13 --target 24").ok().contains('\t'));
    let krypto = run("deal --preset krypto --count 100 --seed 1 --format json").json_lines();
    assert!(krypto.iter().all(|row| row["whole_steps"] == true && puzzle(row).0.cards().len() == 5));
    assert_eq!(krypto.iter().map(|row| puzzle(row).1).minmax().into_option(), Some((1, 25)));
}

#[test]
fn when_few_match_the_choices_to_loosen_are_named_in_each_language() {
    run("deal --level 1 --needs-fractions --count 5").refused(&["“level 1” or “needs fractions”"]);
    run("deal --count 2000").refused(&["1,362", "another target, deck"]);
    for flags in ["--level 1 --count 999", "--count 0", "--level 1 --sheets 2 --repeat --count 300", "--technique 3x7"]
    {
        let refusal = run(&format!("deal {flags} --lang zh")).exits(2).err.replace("error", "");
        assert!(!refusal.contains(|c: char| c.is_ascii_lowercase()), "{refusal}");
    }
}

#[test]
fn a_seed_gives_the_same_set_on_any_number_of_threads() {
    let deal =
        |threads| run(&format!("deal --deck 1..99 --targets 1..100 --count 3000 --seed 1 --threads {threads}")).ok();
    assert!(
        deal(1).starts_with("hand\ttarget\n8 59 59 93\t17\n6 38 41 43\t30\n3 19 33 67\t25\n"),
        "{}",
        &deal(1)[..80]
    );
    assert!(deal(1) == deal(2) && deal(1) == deal(5));
    assert_eq!(deal(1).lines().unique().count(), 3001);
}

#[test]
fn every_matching_puzzle_has_the_same_chance_and_all_can_be_dealt() {
    let rules = Rules::builder(Preset::Classic).deck("1..4x2").cards(3).build().unwrap();
    let hands = [1, 1, 2, 2, 3, 3, 4, 4].into_iter().combinations(3).filter(|cards| cards.contains(&2));
    let puzzles = hands.flat_map(|cards| {
        let targets = naive::reachable(&cards, false, false).into_iter().filter(|target| (5..=12).contains(target));
        targets.map(move |target| (cards.clone(), target as u32))
    });
    let puzzles = BTreeSet::from_iter(puzzles);
    let dealer =
        Dealer::new(&rules).targets(5..=12).filter(Filter { with_cards: vec![Given(2.into())], ..Filter::new() });
    assert_eq!(BTreeSet::from_iter(dealer.clone().count(puzzles.len()).deal().unwrap().puzzles()), puzzles);
    let too_many = dealer.clone().count(puzzles.len() + 1).deal().err().unwrap();
    assert!(too_many.to_string().contains(&format!("leave {} solvable puzzles", puzzles.len())), "{too_many}");

    let deals = (0..2000).map(|seed| dealer.clone().seed(seed).count(2).deal().unwrap().puzzles().collect_vec());
    let counts = deals.flatten().counts();
    let expected = 4000.0 / puzzles.len() as f64;
    let chi_squared: f64 = puzzles.iter().map(|puzzle| (counts[puzzle] as f64 - expected).powi(2) / expected).sum();
    assert!(chi_squared < 1.7 * puzzles.len() as f64, "{chi_squared} over {} puzzles", puzzles.len());
}

#[test]
fn the_unsolvable_share_is_exact_mixed_and_true() {
    for rules in ["", "--preset make-ten", "--deck 1..99 --targets 1..100", "--deck 1..200"] {
        let rows = run(&format!("deal {rules} --count 50 --unsolvable-share 0.25 --seed 1 --format json")).json_lines();
        let solvable = rows.iter().map(|row| row["solvable"].as_bool().unwrap()).collect_vec();
        assert_eq!((solvable.len(), solvable.iter().filter(|&&is| !is).count()), (50, 13), "{rules}");
        assert!(solvable.iter().dedup().count() > 6, "{rules}");
        for ((hand, target), is_solvable) in rows.iter().map(puzzle).zip(solvable) {
            assert_eq!(naive::reachable(hand.cards(), false, false).contains(&target.into()), is_solvable);
        }
    }
    run("deal --unsolvable-share 1.5").refused(&["0 to 1"]);
    run("deal --unsolvable-share 1 --count 459").refused(&["458 unsolvable"]);
}

#[test]
fn filters_and_exclusions_hold_without_a_table() {
    let sandbox = Sandbox::new();
    let deal = "deal --deck 1..9 --targets 1..50 --format json";
    for format in ["text", "csv", "json"] {
        sandbox.run(&format!("deal --deck 1..9 --targets 1..50 --count 300 --format {format} --out train")).ok();
        let train = sandbox.run("solve --file train --format json").json_lines();
        let test = sandbox.run(&format!("{deal} --count 300 --exclude train")).json_lines();
        assert!(train.len() == 300 && train.iter().all(|row| row["solvable"] == true));
        assert!(test.len() == 300 && test.iter().all(|row| train.iter().all(|other| other["hand"] != row["hand"])));
    }
    type Holds = fn(&Value) -> bool;
    let filters: [(&str, Holds); 5] = [
        ("--level 4", |row| row["level"] == 4),
        ("--needs-fractions", |row| row["needs_fractions"] == true),
        ("--solution-count 2", |row| row["solutions"].as_array().unwrap().len() == 2),
        ("--technique 5x7", |row| row["target"] == 35),
        ("--with 9 --with 9", |row| puzzle(row).0.cards().ends_with(&[9, 9])),
    ];
    for (flags, holds) in filters {
        let rows = sandbox.run(&format!("{deal} {flags}")).json_lines();
        assert!(rows.len() == 12 && rows.iter().all(holds), "{flags}");
    }
}

#[test]
fn any_rules_can_be_dealt_and_played_or_are_refused_with_the_cause() {
    assert_eq!(run("deal --deck 0..1000x16 --cards 8 --count 2 --format json").json_lines().len(), 2);
    assert_eq!(run("deal --preset countdown --targets 100..999 --format json").json_lines().len(), 12);
    assert!(piped("play --deck 1..1000 --solvable --with 24", "\n").ok().contains(" = 24"));
    run("deal --deck 1..2x8 --cards 5 --targets 1000..1000000 --count 2").refused(&["too rare"]);
    run("deal --deck 1..30 --cards 5 --targets 1..100 --count 20000000 --solution-count 1")
        .refused(&["20,000,000", "ask for fewer"]);
    run("deal --targets 1..100 --count 30000000").refused(&["limit of 20,000,000"]);
    run("deal --targets 1..1000001").refused(&["1,000,000"]);
    run("deal --targets 1..9 --with 99").refused(&["0 solvable puzzles"]);
}

#[test]
fn a_deal_is_sorted_without_changing_what_was_drawn() {
    let rows = |flags| run(&format!("deal --seed 3 --count 40 --format json {flags}")).json_lines();
    let (by_hand, by_difficulty) = (rows("--sort hand"), rows("--sort difficulty"));
    assert!(rows("").iter().map(puzzle).sorted().eq(by_hand.iter().map(puzzle)));
    assert!(by_difficulty.iter().map(puzzle).sorted().eq(by_hand.iter().map(puzzle)));
    assert!(by_difficulty.iter().map(|row| row["difficulty"].as_f64().unwrap()).is_sorted());
}

#[test]
fn the_solution_by_the_chosen_technique_comes_first() {
    for command in ["list", "deal --count 100"] {
        for row in run(&format!("{command} --technique 3x8 --format csv")).csv() {
            let record = make24::Database::classic().get(&hand(&row["hand"])).unwrap();
            let first = record.solutions().iter().find(|solution| solution.as_str() == row["solution"]).unwrap();
            assert!(first.techniques().contains(&make24::Technique::Factors(3, 8)), "{first}");
        }
    }
}

#[test]
fn a_database_is_dealt_from_or_refused_and_never_passed_over() {
    let table = project("tests/fixtures/format-1/all");
    run_with("deal --targets 6..6 --level 1 --db", table.to_str().unwrap()).refused(&["one target", "from rules"]);
    run_with("deal --solutions one --db", table.to_str().unwrap()).refused(&["--solutions"]);
    let mut options = Options::new(serde_json::json!({ "solutions": "one" })).unwrap();
    assert!(Source::read(&mut options, Some(Database::open(table).unwrap())).is_err());
}
