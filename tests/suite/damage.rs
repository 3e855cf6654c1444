//! A damaged database gives the right answer or an error, and `verify` always notices.

use std::fs;

use itertools::Itertools;
use make24::{Database, ErrorKind, Remedy};

use crate::support::*;

const FILES: [&str; 5] = ["index.bin", "hands.csv", "solutions.csv", "unsolvable.csv", "manifest.json"];

fn generated(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("generate {flags}")).ok();
    sandbox
}

/// Gives a changed manifest a good checksum of its own.
fn resealed(manifest: &str) -> String {
    let (body, _) = manifest.rsplit_once(",\n  \"checksum\"").unwrap();
    format!("{body},\n  \"checksum\": \"{:08x}\"\n}}\n", crc32fast::hash(body.as_bytes()))
}

#[test]
fn any_changed_byte_gives_the_right_answer_or_names_the_file() {
    let sandbox = generated("--deck 1..4 --cards 3 --target 6");
    let dir = sandbox.path("data");
    let truth = Database::open(&dir).unwrap().records().map(Result::unwrap).collect_vec();
    for (name, bytes) in contents(&dir) {
        let assert_named = |error: make24::Error| {
            assert_eq!(error.kind(), ErrorKind::Damaged, "{error}");
            assert!(
                error.to_string().contains(&name) && matches!(error.remedy(), Some(Remedy::Generate(..))),
                "{error}"
            );
        };
        for (at, flip) in (0..bytes.len()).cartesian_product([0x01, 0x80]) {
            let mut changed = bytes.clone();
            changed[at] ^= flip;
            fs::write(dir.join(&name), changed).unwrap();
            let Ok(database) = Database::open(&dir).map_err(assert_named) else { continue };
            for record in &truth {
                database.get(record.hand()).map_or_else(assert_named, |found| assert_eq!(&found, record));
            }
            assert_named(database.verify().unwrap_err());
        }
        fs::write(dir.join(&name), bytes).unwrap();
    }
}

#[test]
fn a_cut_missing_or_resaved_file_is_named_and_generate_mends_it() {
    let sandbox = generated("");
    let whole = contents(&sandbox.path("data"));
    for (name, harm) in FILES.into_iter().cartesian_product(["cut", "emptied", "removed", "resaved"]) {
        let (path, bytes) = (sandbox.path("data").join(name), &whole[name]);
        match harm {
            "cut" => fs::write(path, &bytes[..bytes.len() - 1]),
            "emptied" => fs::write(path, ""),
            "removed" => fs::remove_file(path),
            _ => fs::write(
                path,
                format!("\u{FEFF}{}", String::from_utf8_lossy(bytes).replace('\n', "\r\n").replace("true", "TRUE")),
            ),
        }
        .unwrap();
        sandbox.run("query --db data 3 3 8 8").refused(&[name, "make24 generate"]);
        assert!(sandbox.run("verify --db data").exits(1).err.contains(name));
        sandbox.run("generate").ok();
        assert!(contents(&sandbox.path("data")) == whole, "{name} {harm}");
    }
}

#[test]
fn verify_solves_again_and_so_catches_a_lie_with_good_checksums() {
    let sandbox = generated("");
    let honest = fs::read_to_string(sandbox.path("data/unsolvable.csv")).unwrap();
    let lie = honest.replace("\n1 1 1 7\n", "\n1 1 1 8\n");
    let crc = |text: &str| format!("{:08x}", crc32fast::hash(text.as_bytes()));
    let manifest = fs::read_to_string(sandbox.path("data/manifest.json")).unwrap();
    sandbox.write("data/manifest.json", resealed(&manifest.replace(&crc(&honest), &crc(&lie))));
    sandbox.write("data/unsolvable.csv", lie);
    assert!(sandbox.run("verify --db data").exits(1).err.contains("unsolvable.csv is not what solving"));
}

#[test]
fn a_newer_format_is_neither_read_nor_replaced() {
    let sandbox = generated("");
    let manifest = fs::read_to_string(sandbox.path("data/manifest.json")).unwrap();
    sandbox.write("data/manifest.json", resealed(&manifest.replace("\"format_version\": 1", "\"format_version\": 2")));
    sandbox.run("query --db data 3 3 8 8").refused(&["manifest.json", "format_version 2", "Upgrade"]);
    sandbox.run("generate").refused(&["format_version 2", "--force"]);
    assert_eq!(Database::open(sandbox.path("data")).unwrap_err().kind(), ErrorKind::NewerFormat);
}

#[test]
fn a_kill_between_the_moves_is_detected_and_mended() {
    let new = contents(&generated("--target 25").path("data"));
    for moved in 1..FILES.len() {
        let sandbox = generated("");
        FILES[..moved].iter().for_each(|&name| sandbox.write(&format!("data/{name}"), &new[name]));
        sandbox.run("query --db data 3 3 8 8").refused(&["make24 generate"]);
        sandbox.run("verify --db data").exits(1);
        sandbox.run("generate --target 25").ok();
        assert!(contents(&sandbox.path("data")) == new);
    }
}

#[test]
fn a_folder_with_no_database_is_an_error_and_not_damage() {
    run("verify --db nowhere").refused(&["holds no database", "make24 generate"]);
}

#[test]
fn the_databases_of_format_1_open_whole() {
    for (name, hands, cards, solution) in [("all", 35, "1 2 3", "1+2+3"), ("one", 26, "0 1 25", "25-1")] {
        let database = Database::open(project("tests/fixtures/format-1").join(name)).unwrap();
        assert_eq!(database.records().map(Result::unwrap).count(), hands);
        let record = database.get(&hand(cards)).unwrap();
        let value = |text: &str| crate::naive::evaluate(text).map(|worked| (worked.value, worked.cards));
        assert_eq!(value(record.solutions()[0].as_str()), value(solution));
        database.verify().unwrap();
    }
}
