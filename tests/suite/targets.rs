//! One hand against many targets.

use itertools::Itertools;

use crate::naive;
use crate::support::*;

#[test]
fn each_target_has_a_row_that_the_naive_solver_agrees_with() {
    let hands: [&[u16]; 5] = [&[7], &[1, 2, 3, 4], &[3, 3, 8, 8], &[0, 5, 13], &[2, 2, 5, 9, 25]];
    for (cards, (whole_steps, spare_cards)) in hands.into_iter().cartesian_product([(false, false), (true, true)]) {
        let flags = if whole_steps { "--preset countdown --solutions one" } else { "" };
        let command = format!("solve {} --cards {} {flags} --format json", cards.iter().join(" "), cards.len());
        let rows = run(&format!("{command} --targets 0..70")).exits(0).json_lines();
        assert!(rows.iter().map(|row| &row["target"]).eq(&(0..=70).collect_vec()));
        let made = naive::reachable(cards, whole_steps, spare_cards);
        for (target, row) in (0..).zip(&rows) {
            let solutions = row["solutions"].as_array().unwrap();
            assert_eq!(row["solvable"], made.contains(&target), "{row}");
            assert_eq!(solutions.is_empty(), !made.contains(&target), "{row}");
            for solution in solutions {
                naive::assert_makes(solution.as_str().unwrap(), target, cards, whole_steps, spare_cards);
            }
        }
    }
}

#[test]
fn a_row_is_what_that_target_alone_gives() {
    let rows = run("solve 2 4 8 10 --targets 1..99 --steps --format csv --threads 3").exits(0).csv();
    assert_eq!(rows[23], run("solve 2 4 8 10 --steps --format csv").csv()[0]);
    let text = run("solve 3 8 --targets 9..11 --solutions one").ok();
    assert_eq!(text, " 9  no solution\n10  no solution\n11  3+8\n");
    assert!(!run("solve 3 8 --targets 11..11 --hint 1").ok().contains("3+8"));
    run("solve 3 8 --targets 6..10").exits(1);
}

#[test]
fn targets_that_cannot_be_tried_are_refused() {
    run("solve 3 8 --targets 9..1").refused(&["rising"]);
    run("solve 3 8 --targets 999990..1000001").refused(&["too large"]);
    run("solve 3 8 --targets 1..9 --target 5").refused(&["--target"]);
    run("solve --file hands.csv --targets 1..9").refused(&["--file"]);
}
