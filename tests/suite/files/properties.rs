//! Seeded random tables, saved in many ways.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::*;

const TITLES: [&str; 7] =
    ["Puzzles", "Cards, week 3", "Name: ____", "Class 3;Ms Li", "", "12 March 2024", "Target: 10"];
const NOTES: [&str; 6] = ["", "24, from 4*6", "a;b", "cards", "5\" tall", "two\nlines"];

/// Text that looks like a header, a hand, JSON, or the end of a cell or a row.
fn awkward() -> impl Strategy<Value = String> {
    let words = "hand|cards|nums|Card 1|target|answer|sep=|1 2 3 4|5 5|24|NaN|null|题|🂡";
    prop::string::string_regex(&format!(r#"{words}|({words}|[,;|\t\r\n "\\:{{}}\[\]]){{0,6}}"#)).unwrap()
}

/// The rows as a table with each separator, as JSON Lines, and as one array in two layouts.
fn saved_every_way(names: [&str; 4], rows: &[[String; 4]], line_end: csv::Terminator) -> Vec<Vec<u8>> {
    let table = |separator| {
        let mut table = csv::WriterBuilder::new().delimiter(separator).terminator(line_end).from_writer(Vec::new());
        table.write_record(names).unwrap();
        rows.iter().for_each(|row| table.write_record(row).unwrap());
        table.into_inner().unwrap()
    };
    let objects = rows.iter().map(|row| Value::from_iter(names.into_iter().zip(row.clone()))).collect_vec();
    let json = [objects.iter().join("\n"), json!(objects).to_string(), format!("{:#}", json!(objects))];
    b",;\t".map(table).into_iter().chain(json.map(String::into_bytes)).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn each_row_gives_one_result_or_one_error_in_order(
        rows in prop::collection::vec((awkward(), prop::option::weighted(0.7, [1..=13_u16, 1..=13]), awkward()), 1..6),
        has_crlf: bool,
    ) {
        let hand = |cards: &Option<[u16; 2]>, bad: &str| cards.map_or(bad.into(), |cards| cards.iter().sorted().join(" "));
        let cells = rows.iter().enumerate().map(|(id, (before, cards, after))| {
            [before.clone(), hand(cards, "1 z"), id.to_string(), after.clone()]
        });
        let expected = rows.iter().enumerate().map(|(id, (_, cards, after))| {
            (hand(cards, "error"), json!({"id": id.to_string(), "note": after}))
        });
        let line_end = if has_crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
        for bytes in saved_every_way(["source", "nums", "id", "note"], &cells.collect_vec(), line_end) {
            let command = "solve --keep id --keep note --format json --file";
            let sandbox = Sandbox::new();
            sandbox.write("input", &bytes);
            let outcome = sandbox.run(&format!("{command} input"));
            let found = outcome.rows().iter().map(|row| (summary(row), row["kept"].clone())).collect_vec();
            prop_assert_eq!(found, expected.clone().collect_vec(), "{:?}", String::from_utf8_lossy(&bytes));
            prop_assert_eq!(outcome.code == 0, rows.iter().all(|(_, cards, _)| cards.is_some()));
            prop_assert_eq!(piped(&format!("{command} -"), bytes), outcome);
        }
    }

    #[test]
    fn a_table_gives_its_rows_with_a_title_or_no_header_and_any_decimal_mark(
        rows in prop::collection::vec((prop::collection::vec(1..=13_u16, 3..=4), 0..100_u32, select(&NOTES[..])), 1..4),
        title in subsequence(&TITLES[..], 0..=3).prop_shuffle(),
        order in Just([0, 1, 2, 3]).prop_shuffle(),
        decimals in select(&["", ".0", ",0", ",00"][..]),
        between_cards in select(&[" ", ",", ", "][..]),
    ) {
        let expected = rows.iter().map(|(cards, target, _)| summary(&json!({
            "hand": cards.iter().sorted().collect_vec(), "target": target,
        })));
        let expected = expected.collect_vec().join("; ");
        let position = |column| order.iter().position(|&other| other == column).unwrap() + 1;
        let by_position = format!("solve --column {} --target-column {}", position(0), position(1));
        for separator in *b",;\t|" {
            let mut table = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
            table.write_record(order.map(|column| ["hand", "target", "id", "note"][column])).unwrap();
            for (id, (cards, target, note)) in (1234..).zip(&rows) {
                let cells = [cards.iter().join(between_cards), format!("{target}{decimals}"), format!("{id}"), note.to_string()];
                table.write_record(order.map(|column| &cells[column])).unwrap();
            }
            let table = String::from_utf8(table.into_inner().unwrap()).unwrap();
            let titled = title.iter().copied().chain([table.as_str()]).join("\n");
            prop_assert_eq!(read("solve", &titled), expected.clone(), "{}", titled);

            // With no header, a row may hold a hand by two separators. Then the one that is named must work.
            let bare = table.split_once('\n').unwrap().1;
            let mut command = by_position.clone();
            if from_file(&command, bare).err.contains("--separator") {
                command += &format!(" --separator {}", char::from(separator)).replace('\t', "tab");
            }
            prop_assert_eq!(read(&command, bare), expected.clone(), "{}: {}", command, bare);
        }
    }
}
