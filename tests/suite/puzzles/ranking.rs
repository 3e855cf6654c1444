//! The order of difficulty, and percentiles of it.

use itertools::Itertools;
use make24::{Dealer, Filter, Hand, Preset, Rules};

use super::hands_of;
use crate::support::*;

const FIFTHS: [&str; 5] = ["0..20", "20..40", "40..60", "60..80", "80..100"];

#[test]
fn five_bands_split_a_game_into_fifths_in_order_of_difficulty() {
    for rules in ["--preset make-ten", "--spare-cards", "--cards 3", "--cards 5 --target 100"] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("generate {rules}")).ok();
        let list =
            |flags: &str| hands_of(sandbox.run(&format!("list --db data --sort difficulty --format csv {flags}")));
        let (all, bands) = (list("--solvable"), FIFTHS.map(|band| list(&format!("--percentile {band}"))));
        assert_eq!(bands.concat(), all, "{rules}");
        assert!(bands.iter().all(|band| (5 * band.len()).abs_diff(all.len()) < 5), "{rules}");

        // With no table, the hands are ranked by their costs alone.
        let deal = format!("deal {rules} --percentile 80..100 --sort difficulty --format csv --count");
        assert_eq!(hands_of(run(&format!("{deal} {}", bands[4].len()))), bands[4], "{rules}");
    }
}

#[test]
fn hands_of_one_rounded_difficulty_keep_their_order() {
    let rows = run("list --preset countdown --cards 5 --target 952 --solvable --sort difficulty --format csv").csv();
    assert!(rows.iter().map(|row| row["difficulty"].parse::<f64>().unwrap()).is_sorted());
    let hardest = rows.iter().filter(|row| row["difficulty"] == "100.0").collect_vec();
    assert!(hardest.len() > 100 && !hardest.iter().map(|row| hand(&row["hand"])).is_sorted());
    // More solutions make a hand easier.
    let solutions = |rows: &[&std::collections::BTreeMap<String, String>]| -> u32 {
        rows.iter().map(|row| row["solutions"].parse::<u32>().unwrap()).sum()
    };
    assert!(solutions(&hardest[..50]) > solutions(&hardest[hardest.len() - 50..]));
}

#[test]
fn an_older_table_keeps_its_own_difficulty_first() {
    let table = project("tests/fixtures/format-1/all");
    let list =
        |flags: &str| run_with(&format!("list --sort difficulty --format csv {flags} --db"), table.to_str().unwrap());
    assert!(list("--solvable").csv().iter().map(|row| row["difficulty"].parse::<f64>().unwrap()).is_sorted());
    let halves = ["0..50", "50..100"].map(|band| hands_of(list(&format!("--percentile {band}"))));
    assert_eq!(halves.concat(), hands_of(list("--solvable")));
}

#[test]
fn other_filters_leave_the_cuts_where_they_are() {
    let list = |flags: &str| hands_of(run(&format!("list --percentile 10..35.5 --format csv {flags}")));
    let with_a_seven = list("").into_iter().filter(|hand| hand.cards().contains(&7)).collect_vec();
    assert_eq!(list("--with 7"), with_a_seven);
}

#[test]
fn with_targets_the_puzzles_of_all_of_them_are_ranked_together() {
    let deal = |flags: String| run(&format!("deal --cards 3 --deck 1..6 --targets 1..30 --sort difficulty {flags}"));
    let solvable = (1..=6).combinations_with_replacement(3).map(|cards| {
        crate::naive::reachable(&cards, false, false).into_iter().filter(|target| (1..=30).contains(target)).count()
    });
    let count: usize = solvable.sum();
    let (all, easiest) = (deal(format!("--count {count}")).ok(), count.div_ceil(5));
    assert!(all.starts_with(&deal(format!("--count {easiest} --percentile 0..20")).ok()));
    deal(format!("--count {} --percentile 0..20", easiest + 1)).refused(&[&format!("leave {easiest} solvable")]);
}

#[test]
fn cuts_from_a_sample_split_a_large_table_nearly_evenly_and_hold_without_it() {
    let (sandbox, rules) = (Sandbox::new(), "--cards 3 --deck 1..106 --target 12 --spare-cards");
    sandbox.run(&format!("generate {rules}")).ok();
    let list = |flags: &str| hands_of(sandbox.run(&format!("list --db data --format csv {flags}")));
    let (all, easy, hard) = (list("--solvable"), list("--percentile 0..30"), list("--percentile 30..100"));
    assert!(easy.iter().merge(&hard).eq(&all));
    assert!((0.29..0.31).contains(&(easy.len() as f64 / all.len() as f64)), "{} of {}", easy.len(), all.len());
    let dealt = hands_of(run(&format!("deal {rules} --percentile 0..30 --count 500 --format csv")));
    assert!(dealt.iter().all(|hand| easy.binary_search(hand).is_ok()));
    run("deal --targets 1..120 --percentile 99.9999..100").refused(&["sample", "wider"]);
}

#[test]
fn a_sampled_band_gives_the_same_set_on_any_number_of_threads() {
    let deal = "deal --deck 1..30 --targets 10..100 --count 100 --percentile 0..20 --seed 1 --threads";
    let alone = run(&format!("{deal} 1")).ok();
    assert_eq!(alone.lines().unique().count(), 101);
    assert_eq!(run(&format!("{deal} 3")).ok(), alone);
}

#[test]
fn a_shoe_keeps_to_its_band() {
    let rules = Rules::builder(Preset::MakeTen).build().unwrap();
    let band: Vec<Hand> = hands_of(run("list --preset make-ten --percentile 80..100 --format csv"));
    let dealer = Dealer::new(&rules).filter(Filter { percentile: Some(80.0..=100.0), ..Filter::new() });
    for dealer in [dealer.clone(), dealer.targets(10..=10)] {
        let mut shoe = dealer.seed(1).shoe().unwrap();
        assert!((0..100).all(|_| band.contains(shoe.draw().unwrap().0.hand())));
    }
}

#[test]
fn ratings_imply_all_solutions_up_to_six_cards() {
    for flags in ["--level 1..5", "--percentile 0..50", "--technique sum", "--sort difficulty", "--no-fractions"] {
        for command in ["list --solvable", "deal"] {
            let rows = run(&format!("{command} --cards 6 --deck 5..7 --target 100 {flags} --format json")).json_lines();
            assert!(!rows.is_empty() && rows.iter().all(|row| row["level"].is_u64()), "{command} {flags}");
            run(&format!("{command} --cards 7 {flags}")).refused(&["6 cards"]);
            run(&format!("{command} --solutions one {flags}")).refused(&["--solutions all"]);
        }
    }
}

#[test]
fn a_bad_band_is_refused() {
    for band in ["20", "20..20", "40..20", "-1..20", "0..101", "nan..20", "easy"] {
        run(&format!("list --percentile {band}")).refused(&["rising range"]);
    }
}
