//! `stats`, against the published figures.

mod charts;
mod filtered;

use std::collections::BTreeSet;

use itertools::Itertools;
use make24::{Database, Lang, Preset, Rules, Stats};
use serde_json::json;

use crate::naive;
use crate::support::*;

/// What a command prints, with its lines unwrapped.
pub fn prose(words: &str) -> String {
    run(words).ok().split_whitespace().join(" ")
}

#[test]
fn the_classic_counts_are_the_published_ones() {
    let stats = run("stats --format json").json();
    let expected = json!({
        "hands": 1820, "solvable": 1362, "unsolvable": 458, "solutions": 3017, "needs_fractions": 16,
        "needs_op": {"+": 215, "-": 705, "*": 623, "/": 199},
        "deals": {"total": 270_725, "solvable": 217_817},
        "draws": {"total": 28_561, "solvable": 22_615},
        "solution_counts": {"1": 515, "2": 427, "3": 216, "4": 125, "5": 30, "6": 18, "7": 17, "8": 8, "9": 2, "10": 3, "11": 1},
        "fraction_hands": [
            [1, 3, 4, 6], [1, 4, 5, 6], [1, 5, 5, 5], [1, 6, 6, 8], [1, 8, 12, 12], [2, 2, 11, 11], [2, 2, 13, 13], [2, 3, 5, 12],
            [2, 4, 10, 10], [2, 5, 5, 10], [2, 7, 7, 10], [3, 3, 7, 7], [3, 3, 8, 8], [4, 4, 7, 7], [5, 5, 7, 11], [5, 7, 7, 11],
        ],
        "top_six_forms": 847, "taught_six_forms": 847, "left_out": [],
    });
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&stats[key], value, "{key}"));
    assert_eq!(stats["most_solutions"][0]["hand"], json!([2, 4, 8, 10]));
    for (step, hands) in [
        ("2*12", 468),
        ("4*6", 453),
        ("3*8", 442),
        ("11+13", 270),
        ("10+14", 196),
        ("9+15", 170),
        ("4+20", 169),
        ("3+21", 126),
    ] {
        assert_eq!(stats["last_steps"][step], hands, "{step}");
    }
    let forms = stats["forms"].as_array().unwrap();
    let taught = [
        ("(a+b-c)*d", 320),
        ("(a-b)*c+d", 208),
        ("(a-b/c)*d", 190),
        ("a*b+c-d", 175),
        ("(a-b)*(c+d)", 169),
        ("(a+b)/c*d", 165),
    ];
    assert_eq!(
        (forms.len(), &forms[..6]),
        (93, &taught.map(|(form, hands)| json!({"form": form, "hands": hands}))[..])
    );

    let with_king =
        classic().iter().filter(|record| record.is_solvable() && record.hand().cards().contains(&13)).count();
    assert_eq!(stats["by_card"]["13"], json!({"total": 455, "solvable": with_king}));
    let hardest = classic().iter().filter_map(|record| record.difficulty()).fold(0.0, f64::max);
    assert_eq!(stats["hardest"][0]["difficulty"], hardest);
}

#[test]
fn each_format_labels_the_three_shares() {
    let text = run("stats").ok();
    for (label, share) in [("hands", "74.8%"), ("deals", "80.5%"), ("draws", "79.2%")] {
        assert!(text.lines().any(|line| line.trim_start().starts_with(label) && line.contains(share)), "{text}");
    }
    let csv = run("stats --format csv").ok();
    assert!(
        csv.starts_with("statistic,item,value,of\ntotal,hands,1820,\n")
            && csv.contains("\nsolvable_share,deals,217817,270725\n")
    );
    let page = run("stats --format html").ok();
    assert!(
        page.contains("<span>80.5%</span>")
            && page.contains("By deals, 217,817 of 270,725")
            && page.contains("<li>1 1 1 5</li>")
    );
    assert!(["http", "src=", "url("].iter().all(|link| !page.contains(link)));
    assert_eq!(page.matches("href=").count(), page.matches("href=\"#").count());
}

#[test]
fn no_item_of_the_csv_is_a_date_or_a_formula() {
    let rows = run("stats --format csv").csv();
    let value = |statistic: &str, item: &str| {
        rows.iter().find(|row| row["statistic"] == statistic && row["item"] == item).map(|row| row["value"].as_str())
    };
    assert_eq!((value("last_steps", "24/1=24"), value("needs_op", "div")), (Some("231"), Some("199")));
    for item in rows.iter().map(|row| &row["item"]) {
        let is_date = item.contains(['/', '-']) && item.chars().all(|c| c.is_ascii_digit() || "/-".contains(c));
        assert!(!is_date && !item.starts_with(['=', '+', '-', '@']), "{item}");
    }
}

#[test]
fn a_large_table_says_what_it_leaves_out() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --deck 1..50 --solutions one").ok();
    let stats = sandbox.run("stats --db data --format json").json();
    assert_eq!(
        json!([stats["solvable"], stats["forms"], stats["last_steps"], stats["levels"], stats["needs_op"]]),
        json!([102_247, null, null, null, null])
    );
    assert!(["Last steps and forms", "need each operator"].iter().all(|it| stats["left_out"].to_string().contains(it)));
    // A filter can bring the hands within the limit.
    assert!(sandbox.run("stats --db data --with 7 --with 50 --format json").json()["needs_op"].is_object());
    let page = sandbox.run("stats --db data --format html").ok();
    assert!(page.contains("Left out") && !page.contains("<input"));
}

#[test]
fn a_table_with_nothing_solvable_one_card_or_no_hands_still_has_a_page() {
    for (flags, format) in
        itertools::iproduct!(["--target 999983", "--cards 1 --deck 24x1", "--with 99"], ["text", "csv", "json", "html"])
    {
        let page = run(&format!("stats {flags} --format {format}")).ok();
        assert!(page.contains("solvable") && !page.contains("NaN"), "{flags} as {format}");
    }
}

#[test]
fn the_library_gives_the_tools_json() {
    let stats = Stats::of(&Database::classic(), &()).unwrap();
    assert_eq!(serde_json::to_string(&stats).unwrap() + "\n", run("stats --format json").ok());
}

#[test]
fn each_card_is_measured_by_hands_and_by_deals() {
    let stats = run("stats --deck 1x9,2..4x2,6x5,9x1 --cards 3 --target 6 --format json").json();
    let pack =
        [(1, 9), (2, 2), (3, 2), (4, 2), (6, 5), (9, 1)].into_iter().flat_map(|(card, copies)| vec![card; copies]);
    let deals = pack.clone().combinations(3).collect_vec();
    let hands = deals.iter().unique().cloned().collect_vec();
    let solvable = hands.iter().filter(|hand| naive::reachable(hand, false, false).contains(&6)).collect_vec();
    for (key, measure, all) in [("by_card", "hands", &hands), ("by_card_deals", "deals", &deals)] {
        let share = |card: &u16| {
            let holding = all.iter().filter(|hand| hand.contains(card)).collect_vec();
            let (total, made) = (holding.len(), holding.iter().filter(|hand| solvable.contains(hand)).count());
            assert_eq!(stats[key][card.to_string()], json!({"total": total, "solvable": made}), "{key} {card}");
            naive::Exact::new(made as i128, total as i128)
        };
        assert_eq!(stats["luckiest_cards"][measure], json!(pack.clone().dedup().max_set_by_key(share)));
    }
}

#[test]
fn draws_are_no_headline_for_an_uneven_deck() {
    for format in ["text", "html"] {
        let page = run(&format!("stats --preset faces-one --format {format}")).ok();
        assert!(page.contains("75.9%") && !page.contains("draws"), "{format}");
    }
    assert_eq!(
        run("stats --preset faces-one --format json").json()["draws"],
        json!({"total": 10_000, "solvable": 8558})
    );
}

#[test]
fn the_heat_map_never_rounds_to_all_or_none() {
    for flags in ["--cards 5 --solutions one", "--deck 1..25 --target 4999 --solutions one"] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("generate {flags}")).ok();
        let stats = Stats::of(&Database::open(sandbox.path("data")).unwrap(), &()).unwrap();
        let page = sandbox.run("stats --db data --format html").ok();
        let map = page.split_once("class=\"heat\"").unwrap().1.split_once("</table>").unwrap().0;
        let cells = map.split("<span>").skip(1).map(|cell| cell.split_once('<').unwrap().0).collect_vec();
        let (by_pair, cards) = (stats.by_pair.unwrap(), stats.by_card.into_keys().collect_vec());
        let shares = itertools::iproduct!(&cards, &cards).map(|(&a, &b)| by_pair[&(a.min(b), a.max(b))]);
        for (cell, share) in cells.iter().zip_eq(shares) {
            assert_eq!((*cell == "100", *cell == "0"), (share.solvable == share.total, share.solvable == 0), "{cell}");
        }
        assert!(cells.contains(&"&gt;99") || cells.contains(&"&lt;1"), "{flags}");
    }
}

#[test]
fn the_text_counts_ties_and_idle_forms() {
    let text = prose("stats");
    assert!(text.contains("Of the 93 forms, 35 solve nothing") && !text.contains("a/b/c/d"), "{text}");

    let flags = "--deck 1..6 --cards 3 --target 2";
    let rows = run(&format!("list {flags} --solvable --format json")).json_lines();
    let hardest =
        rows.iter().max_set_by(|a, b| a["difficulty"].as_f64().partial_cmp(&b["difficulty"].as_f64()).unwrap());
    assert_eq!(run(&format!("stats {flags} --format json")).json()["hardest_tied"], hardest.len());
    let richest = rows.iter().max_set_by_key(|row| row["solutions"].as_array().unwrap().len()).len();
    let text = prose(&format!("stats {flags}"));
    assert!(text.contains(&format!("distinct solutions. {richest} hands tie for first place")), "{text}");
}

#[test]
fn the_text_leads_with_its_findings() {
    let text = prose("stats");
    let (findings, _) = text.split_once("Solvability by card").unwrap();
    for finding in ["1,362 solvable", "2 4 8 10, with 11", "16 hands can be", "2*12, which can end 468", "with 320"] {
        assert!(findings.contains(finding), "{finding}: {findings}");
    }
}

#[test]
fn hands_of_one_difficulty_are_ranked_by_their_cost() {
    let (sandbox, flags) = (Sandbox::new(), "--cards 5 --deck 2..9x2 --target 331");
    sandbox.run(&format!("generate {flags}")).ok();
    let stats = sandbox.run("stats --db data --format json").json();
    assert_eq!(stats, run(&format!("stats {flags} --format json")).json());

    let sorted = run(&format!("list {flags} --solvable --sort difficulty --reverse --format json")).json_lines();
    assert_eq!(stats["hardest"], json!(sorted[..10]));
    let tied = sorted.iter().filter(|record| record["difficulty"] == sorted[0]["difficulty"]).count();
    assert!(tied > 10 && stats["hardest_tied"] == tied, "{tied}");
    let hands = sorted[..10].iter().map(|record| record["hand"].to_string());
    assert!(!hands.is_sorted(), "the order of hands would have passed");
}

#[test]
fn a_table_of_another_revision_is_ranked_by_its_own_difficulty() {
    let database = Database::open(project("tests/fixtures/format-1/all")).unwrap();
    let stored = database.records().filter_map(|record| record.unwrap().difficulty());
    let hardest = Stats::of(&database, &()).unwrap().hardest.unwrap();
    assert_eq!(
        hardest.iter().map(|record| record.difficulty().unwrap()).collect_vec(),
        stored.sorted_by(|a, b| b.total_cmp(a)).take(10).collect_vec()
    );
}

#[test]
fn forms_and_last_steps_follow_the_operators() {
    // A hand solved by a+b+c+d is one that `+` alone solves, whatever else is allowed.
    for (ops, solvable, sums) in [("+", 77, 77), ("+-", 220, 77), ("+*", 272, 77), ("*/", 67, 0), ("+-/", 739, 77)] {
        let stats = run(&format!("stats --ops {ops} --format json")).json();
        let forms = stats["forms"].as_array().unwrap();
        let signs = |texts: Vec<&str>| texts.concat().chars().filter(|c| "+-*/".contains(*c)).collect::<BTreeSet<_>>();
        assert_eq!(signs(forms.iter().map(|form| form["form"].as_str().unwrap()).collect()), signs(vec![ops]));
        let last_steps = stats["last_steps"].as_object().unwrap().keys().map(String::as_str).collect();
        assert_eq!(signs(last_steps), signs(vec![ops]));

        let sum = forms.iter().find(|form| form["form"] == "a+b+c+d").map_or(json!(0), |form| form["hands"].clone());
        assert_eq!(json!([stats["solvable"], sum]), json!([solvable, sums]), "{ops}");
        if forms.len() <= 6 {
            assert_eq!(stats["top_six_forms"], solvable, "{ops}");
        }
    }
    let forms = |ops: &str| run(&format!("stats --ops {ops} --deck 1..2 --format json")).json()["forms"].clone();
    let unused = |names: &[&str]| json!(names.iter().map(|form| json!({"form": form, "hands": 0})).collect_vec());
    assert_eq!(
        (forms("*"), forms("+-")),
        (unused(&["a*b*c*d"]), unused(&["a+b+c+d", "a+b+c-d", "a+b-c-d", "a-b-c-d"]))
    );
    assert!(!prose("stats --ops +-").contains(['*', '×', '÷']));
}

#[test]
fn operators_with_no_ratings_say_what_is_left_out() {
    for (ops, signs) in [("-*/", "− × ÷"), ("+^", "+ ^")] {
        let flags = format!("--deck 1..5 --ops {ops}");
        let stats = run(&format!("stats {flags} --format json")).json();
        assert!(["hardest", "levels", "last_steps", "forms"].iter().all(|key| stats[key].is_null()), "{stats}");
        assert_eq!(stats["solvable"], run(&format!("list {flags} --solvable --format json")).json_lines().len());
        for format in ["text", "html"] {
            let page = prose(&format!("stats {flags} --format {format}"));
            assert_eq!(page.matches(&format!("the operators {signs} give only one")).count(), 2, "{page}");
            assert!(!page.contains("--solutions all"), "{page}");
        }
    }
}

#[cfg(unix)]
#[test]
fn each_printed_command_answers_for_the_same_table() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --preset make-ten --cards 3 --deck 0..25 --ops +-* --solutions one").ok();
    let text = sandbox.run("stats --db data").ok();
    let commands = text.lines().map(str::trim).filter(|line| line.starts_with("make24 ")).collect_vec();
    let [all_solutions, unsolvable, ..] = commands[..] else { panic!("{text}") };

    let rated = sandbox.shell(&format!("{all_solutions} --format json")).json();
    assert_eq!(rated["rules"], sandbox.run("stats --db data --format json").json()["rules"]);
    assert_eq!(rated["hardest"].as_array().unwrap().len(), 10);
    assert_eq!(sandbox.shell(unsolvable).ok(), sandbox.run("list --db data --unsolvable").ok());
}

#[test]
fn a_command_that_would_be_refused_is_not_offered() {
    // The limit for all solutions of six cards is 50,000 hands. Few operators keep these 54,264 quick.
    let text = prose("stats --cards 6 --deck 1..16x6 --ops + --target 6");
    assert!(text.contains("past a limit") && !text.contains("--solutions all"), "{text}");
}

#[test]
fn the_rules_are_put_in_words() {
    let rules = Rules::builder;
    for (rules, english, chinese) in [
        (rules(Preset::Classic), "a pack of 52, in which A counts 1, J counts 11,", "Q 算 12"),
        (rules(Preset::FacesTen), "J, Q and K count 10.", "J、Q、K 都算 10"),
        (rules(Preset::Classic).deck("1x16,2..10"), "16 copies of 1, and 4 copies each of 2 to 10.", "1 有 16 张"),
        (rules(Preset::MakeTen), "a deck of 40: 4 copies each of 0 to 9.", "0 到 9 各 4 张"),
        (rules(Preset::Countdown).target(952), "and 1 copy each of 25, 50, 75 and 100.", "每张牌最多用一次"),
        (rules(Preset::Classic).whole_steps(true), "Every step must give a whole number", "非负整数"),
    ] {
        let words = Lang::ALL.iter().map(|&lang| rules.clone().build().unwrap().in_words(lang)).collect_vec();
        assert!(words[0].contains(english) && words[1].contains(chinese), "{words:?}");
    }
    let instructions = Rules::builder(Preset::FacesOne).build().unwrap().instructions(Lang::En);
    assert_eq!(instructions, ["Make 24 with + − × ÷ and brackets, using every card once.", "A, J, Q and K count 1."]);
}
