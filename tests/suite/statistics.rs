//! `stats`, against the published figures.

use serde_json::json;

use crate::support::*;

#[test]
fn the_classic_counts_are_the_published_ones() {
    let stats = run("stats --format json").json();
    let expected = json!({
        "hands": 1820, "solvable": 1362, "unsolvable": 458, "solutions": 3017, "needs_fractions": 16,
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
    assert!(page.contains("<strong>80.5%</strong> of real deals") && page.contains("<li>1 1 1 5</li>"));
    assert!(["http", "src=", "href=", "url("].iter().all(|link| !page.contains(link)));
}

#[test]
fn a_large_table_says_what_it_leaves_out() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --deck 1..50 --solutions one").ok();
    let stats = sandbox.run("stats --db data --format json").json();
    assert_eq!(
        json!([stats["solvable"], stats["forms"], stats["last_steps"], stats["levels"]]),
        json!([102_247, null, null, null])
    );
    assert!(stats["left_out"].to_string().contains("Last steps and forms"));
    let page = sandbox.run("stats --db data --format html").ok();
    assert!(page.contains("Left out") && !page.contains("<input"));
}

#[test]
fn a_table_with_nothing_solvable_or_one_card_still_has_a_page() {
    for (flags, format) in
        itertools::iproduct!(["--target 999983", "--cards 1 --deck 24x1"], ["text", "csv", "json", "html"])
    {
        let page = run(&format!("stats {flags} --format {format}")).ok();
        assert!(page.contains("solvable") && !page.contains("NaN"), "{flags} as {format}");
    }
}
