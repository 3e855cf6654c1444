//! `moves`, and working that is followed through positions.

use std::collections::BTreeSet;

use itertools::Itertools;
use make24::{Grader, Lang, Op, Position, Preset, Rules, Status, moves};
use proptest::prelude::*;
use serde_json::json;

use crate::naive::{self, Exact};
use crate::support::*;

fn naive_can_win(table: &[Exact], rules: &Rules) -> bool {
    naive::reachable_from(table.to_vec(), rules.whole_steps(), rules.spare_cards()).contains(&rules.target().into())
}

/// A step as `(left, sign, right, value)`, and what it leaves.
type Move = ((Exact, char, Exact, Exact), Vec<Exact>);

fn naive_moves(table: &[Exact], rules: &Rules) -> BTreeSet<Move> {
    let steps = itertools::iproduct!(0..table.len(), 0..table.len(), "+-*/".chars());
    let steps = steps.filter(|&(i, j, sign)| i != j && (table[i] <= table[j] || "-/".contains(sign)));
    steps
        .filter_map(|(i, j, sign)| {
            let value = naive::apply(table[i], sign, table[j])?;
            let rest = (0..table.len()).filter(|&k| k != i && k != j).map(|k| table[k]);
            let is_legal = !rules.whole_steps() || (value.is_integer() && value >= 0.into());
            is_legal.then(|| ((table[i], sign, table[j], value), rest.chain([value]).sorted().collect()))
        })
        .collect()
}

#[test]
fn json_has_its_keys_and_the_winning_moves_come_first() {
    let listed = run("moves 8 8/3 3 --format json").exits(0).json();
    let first = json!({"left":"3","op":"-","right":"8/3","value":"1/3","numbers":["1/3","8"],"solvable":true});
    assert_eq!((&listed["numbers"], &listed["target"]), (&json!(["8/3", "3", "8"]), &json!(24)));
    assert_eq!((&listed["solvable"], &listed["moves"][0]), (&json!(true), &first));
    assert_eq!(listed["moves"].as_array().unwrap().len(), 18);
    assert_eq!(run("moves 1 1 --format json").exits(1).json()["moves"].as_array().unwrap().len(), 4);
    assert_eq!(run("moves 24 --format json").exits(0).json()["moves"], json!([]));
}

#[test]
fn numbers_are_read_as_people_write_them() {
    for (typed, numbers) in [
        ("-2 12 4", json!(["-2", "4", "12"])),
        ("-8/3 -0.5 K", json!(["-8/3", "-1/2", "13"])),
        ("4/2，６，−１", json!(["-1", "2", "6"])),
        ("1000000 ♠A", json!(["1", "1000000"])),
        ("3, 5,7", json!(["3", "5", "7"])),
        ("4.8 1.125 0.0078125", json!(["1/128", "9/8", "24/5"])),
        ("K 8 --preset faces-one", json!(["1", "8"])),
    ] {
        assert_eq!(run(&format!("moves {typed} --format json")).answer("solvable")["numbers"], numbers, "{typed}");
    }
    let rows =
        piped("moves --file - --format json", "{\"numbers\":[\"8/3\",3,8]}\n{\"numbers\":[0.5,-2],\"target\":1}\n");
    assert_eq!(rows.exits(0).json_lines().iter().map(|row| &row["solvable"]).collect_vec(), [true, false]);
    run("moves 1/0 2").refused(&["`1/0` is not a number"]);
    for typed in ["0,5 3", "-0,5 3", "1 000 2", "2,000 3", "3,0"] {
        run(&format!("moves {typed}")).refused(&["one number or several"]);
    }
    assert!(piped("moves --file -", "Card 1,Card 2\n1.000,2\n").exits(2).out.contains("could be 1 or 1000"));
    run("moves 1 2 3 4 5 6 7").refused(&["1 to 6"]);
}

#[test]
fn a_rounded_float_is_refused_and_never_called_unsolvable() {
    for float in ["2.6666666666666665", "2.666667", "333333333333333.3"] {
        let row = piped("moves --file -", format!("{{\"numbers\":[{float},3,8]}}")).exits(2).out;
        assert!(row.contains("may have been rounded"), "{row}");
    }
    let large = piped("moves --file - --format json", "{\"numbers\":[-9007199254740993]}").json();
    assert_eq!(large["numbers"][0], "-9007199254740993");
}

#[test]
fn any_position_from_play_is_answered_and_an_overflow_is_an_error() {
    run("moves 1/997000000000000000 991 983 --target 1000000").exits(1);
    run("moves 1000000000000000000000 1000 --target 0").exits(1);
    run(&format!("moves {0} {0}", "9".repeat(30))).refused(&["too large"]);
    run(&format!("moves {}", "9".repeat(60))).refused(&["too large"]);
}

fn rules() -> impl Strategy<Value = Rules> {
    (prop_oneof![Just(24), 0..40u32], prop::bool::weighted(0.3), prop::bool::weighted(0.3)).prop_map(
        |(target, whole, spare)| {
            Rules::builder(Preset::Classic).target(target).whole_steps(whole).spare_cards(spare).build().unwrap()
        },
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_random_game_is_followed_as_the_naive_solver_follows_it(
        rules in rules(),
        cards in prop::collection::vec(0..14u16, 2..=4),
        choices in prop::collection::vec((any::<prop::sample::Index>(), prop::bool::weighted(0.6)), 3),
        falsified in 0..8usize,
    ) {
        let mut table = cards.iter().map(|&card| Exact::from(i128::from(card))).sorted().collect_vec();
        let (mut lines, mut fatal) = (Vec::new(), None);
        for (number, (choice, plays_well)) in (1..cards.len()).zip(choices) {
            let listed = moves(&Position::new(&table).unwrap(), &rules).unwrap();
            prop_assert_eq!(listed.solvable, naive_can_win(&table, &rules));
            let found = listed.moves().iter().map(|next| {
                let (left, right, step) = (next.step.left, next.step.right, next.step);
                ((left, step.op.symbol(), right, step.value), next.numbers.numbers().to_vec())
            });
            prop_assert_eq!(found.sorted().collect_vec(), Vec::from_iter(naive_moves(&table, &rules)));
            for next in listed.moves() {
                prop_assert_eq!(next.solvable, naive_can_win(next.numbers.numbers(), &rules));
            }

            let winning = listed.moves().partition_point(|next| next.solvable);
            let next = choice.get(if plays_well && winning > 0 { &listed.moves()[..winning] } else { listed.moves() });
            let line = next.step().to_string();
            if number == falsified {
                lines.push(format!("{} = {}", line.split_once(" = ").unwrap().0, next.step.value + 1000));
                fatal = fatal.or(Some((number, Status::False)));
            } else {
                lines.push(line);
                fatal = fatal.or((listed.solvable && !next.solvable).then_some((number, Status::Dead)));
            }
            table = next.numbers.numbers().to_vec();
        }
        let grade = Grader::new(&rules).explain(true).grade(&cards, &lines.join("\n")).unwrap();
        let explanation = grade.explanation().unwrap();
        let found = explanation.fatal_step().map(|number| (number, explanation.steps[number - 1].status));
        prop_assert_eq!(found, fatal, "{:?}", lines);
        prop_assert_eq!(explanation.steps.len(), fatal.map_or(lines.len(), |(number, _)| number));
        if falsified == 0 {
            prop_assert_eq!(grade.is_correct(), table == [Exact::from(i128::from(rules.target()))], "{:?}", lines);
        }
    }
}

/// Each way to win from here, as lines of steps.
fn winning_plays(position: &Position, rules: &Rules) -> Vec<String> {
    if position.is_won(rules) {
        return vec![String::new()];
    }
    let listed = moves(position, rules).unwrap();
    let winning = listed.moves().iter().filter(|next| next.solvable);
    winning
        .flat_map(|next| winning_plays(&next.numbers, rules).into_iter().map(|rest| format!("{}\n{rest}", next.step())))
        .collect()
}

#[test]
fn every_winning_play_is_one_of_its_hands_solutions_and_all_of_them_occur() {
    let (rules, mut total) = (Rules::default(), 0);
    for record in classic() {
        let found = winning_plays(&record.hand().into(), &rules).into_iter().map(|play| {
            let grade = Grader::new(&rules).explain(true).grade(record.hand().cards(), &play).unwrap();
            grade.explanation().unwrap().solution.as_ref().unwrap_or_else(|| panic!("{play}: {grade:?}")).to_string()
        });
        let found = BTreeSet::from_iter(found);
        assert_eq!(found, record.solutions().iter().map(ToString::to_string).collect(), "{}", record.hand());
        total += found.len();
    }
    assert_eq!(total, 3017);
}

#[test]
fn a_status_is_the_first_that_applies() {
    for (flags, reply, statuses) in [
        ("", "4 + 5 = 9\n9 + 3 = 12\n12 * 2 = 24", "alive alive alive"),
        ("", "Step 1: 2 * 5 = 10 (left: 3 4 10)\nStep 2: 10 + 3 = 13 (left: 4 13)", "dead"),
        ("", "4 + 5 = 9\n9 + 4 = 14", "alive wrong_cards"),
        ("", "4 + 5 = 10\n10 + 2 = 12", "false"),
        ("--whole-steps", "2 - 5 = -4", "illegal"),
        ("", "2 - 5 = -3\n-3 + 3 = 0\n4 / 0 = 24", "alive dead"),
        ("--target 1000", "2 - 5 = -3\n-3 + 3 = 0\n4 / 0 = 24", "alive alive illegal"),
        ("", "(4 + 5 + 3) / 2", "alive alive dead"),
        ("", "(4 + 5 + 3) * 2 = 25", "alive alive false"),
        ("", "(4 + 5 + 7) * 2", "alive wrong_cards"),
        ("", "no solution", ""),
    ] {
        let grade =
            run_with(&format!("check 2 3 4 5 {flags} --explain --format json --answer"), reply).answer("correct");
        let steps = grade["steps"].as_array().unwrap();
        assert_eq!(steps.iter().map(|step| step["status"].as_str().unwrap()).join(" "), statuses, "{reply}");
        let is_sound = statuses.is_empty() || statuses.ends_with("alive");
        assert_eq!(grade["fatal_step"], json!((!is_sound).then_some(steps.len())), "{reply}");
        assert_eq!(grade["solution"].is_string(), grade["correct"] == true, "{reply}");
    }
}

#[test]
fn hints_from_any_classic_position_lead_to_a_win() {
    let rules = Rules::default();
    for record in classic().iter().step_by(7) {
        let mut position = Position::from(record.hand());
        while let Some(step) = position.winning_step(&rules).unwrap() {
            assert!(position.hints(&rules, Lang::Zh).unwrap()[1].contains(&step.to_string()));
            position = position.play(step.left, step.op, step.right, &rules).unwrap().1;
        }
        assert_eq!(position.is_won(&rules), record.is_solvable());
    }
    let refused = Position::from(&hand("3 8")).play(3.into(), Op::Mul, 3.into(), &rules).unwrap_err();
    assert!(refused.to_string().contains("no 3 left"), "{refused}");
}
