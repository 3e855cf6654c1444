//! The classic table, against a naive solver and the published totals.

use itertools::Itertools;
use make24::{Database, ErrorKind, Rules, Solutions};

use crate::naive;
use crate::support::*;

#[test]
fn the_totals_are_the_published_ones() {
    let histogram = classic().iter().counts_by(|record| record.solutions().len());
    let histogram = histogram.into_iter().sorted().map(|(_, hands)| hands).collect_vec();
    assert_eq!(histogram, [458, 515, 427, 216, 125, 30, 18, 17, 8, 2, 3, 1]);
    assert_eq!(classic().iter().map(|record| record.solutions().len()).sum::<usize>(), 3017);
}

#[test]
fn every_hand_agrees_with_the_naive_solver() {
    let hands = (1..=13).combinations_with_replacement(4).collect_vec();
    for (cards, record) in hands.iter().zip_eq(classic()) {
        assert_eq!(record.hand().cards(), cards);
        let makes_24 = |whole_steps| naive::reachable(cards, whole_steps, false).contains(&24);
        assert_eq!(record.is_solvable(), makes_24(false), "{cards:?}");
        assert_eq!(record.needs_fractions(), Some(record.is_solvable() && !makes_24(true)), "{cards:?}");
    }
}

#[test]
fn every_solution_makes_24_and_needs_each_of_its_brackets() {
    for record in classic() {
        for text in record.solutions().iter().map(|solution| solution.as_str()) {
            naive::assert_makes(text, 24, record.hand().cards(), false, false);
            // A bracket may keep the value by luck, so it is tried with unrelated numbers.
            let mut primes = ["101", "211", "307", "401"].into_iter();
            let runs = text.chars().chunk_by(char::is_ascii_digit);
            let shape = runs
                .into_iter()
                .map(|(is_card, run)| if is_card { primes.next().unwrap().into() } else { String::from_iter(run) })
                .join("");
            let value = |text: &str| naive::evaluate(text).map(|worked| worked.value);
            let mut open = Vec::new();
            for (at, bracket) in shape.match_indices(['(', ')']) {
                if bracket == "(" {
                    open.push(at);
                } else {
                    let from = open.pop().unwrap();
                    assert_ne!(
                        value(&[&shape[..from], &shape[from + 1..at], &shape[at + 1..]].concat()),
                        value(&shape),
                        "{text}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_fresh_run_equals_the_committed_data_on_any_number_of_threads() {
    let mut committed = contents(&project("data"));
    committed.remove("README.md");
    for threads in [1, 2, 7] {
        let sandbox = Sandbox::new();
        let summary = sandbox.run(&format!("generate --threads {threads}")).ok();
        assert_eq!(summary, "Wrote data: 1,820 hands, 1,362 solvable, 458 unsolvable, 3,017 distinct solutions\n");
        assert!(contents(&sandbox.path("data")) == committed, "data/ is stale: run `cargo run --release -- generate`");
    }
}

#[test]
fn the_csv_files_agree_with_each_other() {
    let column = |name: &str, wanted: fn(&csv::StringRecord) -> bool| {
        let rows = csv::Reader::from_path(project("data").join(name)).unwrap().into_records().map(Result::unwrap);
        rows.filter(wanted).map(|row| row[0].to_owned()).dedup().collect_vec()
    };
    assert_eq!(column("unsolvable.csv", |_| true), column("hands.csv", |row| &row[1] == "false"));
    assert_eq!(column("solutions.csv", |_| true), column("hands.csv", |row| &row[1] == "true"));
    assert_eq!(column("unsolvable.csv", |_| true).len(), 458);
}

#[test]
fn looking_up_and_solving_give_the_same_record() {
    let database = Database::classic();
    for record in classic() {
        assert_eq!(database.get(record.hand()).unwrap(), record);
        assert_eq!(make24::solve(record.hand(), &Rules::default(), Solutions::All).unwrap(), record);
    }
    assert_eq!(database.get(&hand("1 2 3 14")).unwrap_err().kind(), ErrorKind::NotInTable);
    database.verify(&()).unwrap();
}

#[test]
fn the_hands_that_trip_other_solvers_are_right() {
    for cards in ["3 3 8 8", "3 7 9 13", "1 11 11 13", "5 5 5 5", "1 1 2 7"] {
        run(&format!("query {cards}")).exits(0);
    }
    assert!(run("query 5 10 12 12").exits(1).out.contains("no solution"));
    run("solve 1 1 1 11 13").exits(0);
}
