//! Charts as pictures. `.ci/browser` checks how they look.

use std::fs;

use itertools::Itertools;

use super::prose;
use crate::support::*;

/// What the picture says, in the order that it is drawn.
fn texts(svg: &str) -> Vec<&str> {
    assert!(svg.starts_with("<svg xmlns=") && svg.ends_with("</svg>\n") && !svg.contains("NaN"), "{svg}");
    svg.split("<text ").skip(1).map(|text| text.split(['>', '<']).nth(1).unwrap()).collect()
}

#[test]
fn the_readmes_picture_is_fresh() {
    let drawn = fs::read_to_string(project("docs/targets.svg")).unwrap();
    assert!(drawn == run("survey --format svg").ok(), "it is stale; run: make24 survey --out docs/targets.svg");
}

#[test]
fn each_chart_of_the_report_is_a_picture_with_its_title_and_rules() {
    let page = run("stats --deck 1..7 --format html").ok();
    let sections = page.split("<section").filter(|section| section.contains("<table")).collect_vec();
    assert_eq!(sections.len(), 12);
    for section in sections {
        let between = |start: &str, end: char| section.split_once(start).unwrap().1.split_once(end).unwrap().0;
        let (name, title) = (between("id=\"", '"'), between("<h2>", '<'));
        let svg = run(&format!("stats --deck 1..7 --chart {name} --format svg")).ok();
        let said = texts(&svg).join(" ");
        assert!(said.starts_with(&format!("Making 24: {}", title.to_lowercase())), "{said}");
        assert!(said.contains("4 copies each of 1 to 7. Combine them with + − × ÷"), "{said}");
        assert!(page.contains(&format!("href=\"#{name}\"")), "{name}");
    }
}

#[test]
fn a_picture_has_the_figures_and_names_its_axes() {
    let svg = run("stats --chart needs-op --format svg").ok();
    let said = "addition 215 subtraction 705 multiplication 623 division 199 hands operator";
    assert!(texts(&svg).join(" ").ends_with(said), "{svg}");
    let ends = svg.split("stroke-width").filter_map(|bar| bar.rsplit_once("<path d=\"M")?.1.split_once('"'));
    let length = |path: &str| path.split([' ', 'H']).step_by(2).map(|x| x.parse::<f64>().unwrap()).reduce(|a, b| b - a);
    let lengths = ends.filter_map(|(path, _)| length(path)).collect_vec();
    assert!((lengths[0] / lengths[1] - 215.0 / 705.0).abs() < 0.001, "{lengths:?}");

    // Of the 91 hands of 13 13 ? ?, 39 are solvable.
    assert!(prose("stats --chart pairs").ends_with(" 74 43"));
    assert!(texts(&run("stats --chart pairs --format svg").ok()).join(" ").contains(" 74 43 1 2 3 "));
}

#[test]
fn a_survey_marks_the_games_own_target() {
    let sandbox = Sandbox::new();
    let written = |words: &str, file: &str| {
        sandbox.run(&format!("{words} --out {file}")).ok();
        fs::read_to_string(sandbox.path(file)).unwrap()
    };
    let svg = written("survey --targets 20..30", "s.svg");
    assert!(texts(&svg).ends_with(&["24: 74.8%", "target", "hands that make it (%)"]), "{svg}");
    assert!(!written("survey --deck 1..6 --targets 30..40", "s.svg").contains(">24:"));
    let page = written("survey --preset make-ten --targets 0..20", "s.html");
    assert!(page.starts_with("<!DOCTYPE html>") && page.contains("Why 10?") && page.contains(">10: 77.2%<"));
}

#[test]
fn a_chart_that_cant_be_drawn_is_refused() {
    run("stats --format svg").refused(&["--chart", "cards", "pairs"]);
    run("stats --chart cards --preset countdown").refused(&["countdown", "--target"]);
    run("stats --chart pie").refused(&["levels", "techniques"]);
    run("stats --chart cards --format csv").refused(&["leave out --chart"]);
    run("stats --chart levels --solutions one --deck 1..6")
        .refused(&["choose one of shares, cards", "--solutions all"]);
    run("stats --chart cards --with 99").refused(&["loosen the filters"]);
    run("survey --by hand --out s.html").refused(&["--by"]);
}
