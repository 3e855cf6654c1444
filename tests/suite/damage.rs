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
            assert_named(database.verify(&()).unwrap_err());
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
    sandbox.write("data/manifest.json", resealed(&manifest.replace("\"format_version\": 1", "\"format_version\": 3")));
    sandbox.run("query --db data 3 3 8 8").refused(&["manifest.json", "format_version 3", "Upgrade"]);
    sandbox.run("generate").refused(&["format_version 3", "--force"]);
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
        database.verify(&()).unwrap();
    }
}

#[test]
fn a_table_of_revision_2_keeps_its_doubled_solution_and_verifies() {
    let database = Database::open(project("tests/fixtures/format-1/revision-2")).unwrap();
    let record = database.get(&hand("1 10 11 11 13")).unwrap();
    let texts = record.solutions().iter().map(|solution| solution.as_str()).collect_vec();
    assert_eq!(texts[..2], ["1+10+13+11-11", "1+11-11+10+13"]);
    assert_eq!(database.records().map(Result::unwrap).count(), 5);
    database.verify(&()).unwrap();
}

#[test]
fn the_databases_of_format_2_open_whole() {
    for (name, ops, cards, solution) in [("all", "+-", "1 2 3", "1+2+3"), ("one", "+-*/^!", "1 1 1", "(1+1+1)!")] {
        let database = Database::open(project("tests/fixtures/format-2").join(name)).unwrap();
        assert_eq!(database.rules().ops().iter().join(""), ops);
        assert_eq!(database.records().map(Result::unwrap).count(), 35);
        assert_eq!(database.get(&hand(cards)).unwrap().solutions()[0].as_str(), solution);
        database.verify(&()).unwrap();
    }
}

#[test]
fn tables_of_revision_3_keep_their_own_ratings_and_verify() {
    for name in ["format-1/revision-3", "format-2/revision-3"] {
        let old = Database::open(project("tests/fixtures").join(name)).unwrap();
        old.verify(&()).unwrap();
        let new = make24::Generator::new(old.rules()).in_memory().unwrap();
        let levels = |table: &Database| table.records().map(|record| record.unwrap().level()).collect_vec();
        assert_eq!(old.totals(), new.totals());
        assert_ne!(levels(&old), levels(&new), "{name}");
    }
}

#[test]
fn verify_checks_what_generate_wrote_and_says_which() {
    let sandbox = Sandbox::new();
    sandbox.write("data/hands.csv", "mine");
    assert!(sandbox.run("verify").ok().starts_with("The built-in database is whole"));
    sandbox.run("generate --deck 1..4 --force").ok();
    sandbox.run("generate --deck 1..3 --out other").ok();
    for (command, start) in
        [("verify", "data is whole and right: 35"), ("verify other", "other is whole and right: 15")]
    {
        assert!(sandbox.run(command).ok().starts_with(start), "{command}");
    }
    sandbox.run("verify data --db other").refused(&["--db"]);
    for name in ["manifest.json", "index.bin"] {
        fs::remove_file(sandbox.path("data").join(name)).unwrap();
        assert!(sandbox.run("verify").exits(1).err.contains("manifest.json is missing"));
    }
}

/// A copy of a database with some text replaced, and its index and every checksum mended as `docs/reference.md` says.
fn forged(dir: &str, changes: &[(&str, &str)]) -> Sandbox {
    let (sandbox, mut files) = (Sandbox::new(), contents(&project(dir)));
    for (_, bytes) in files.iter_mut().filter(|(name, _)| *name != "index.bin") {
        let text = String::from_utf8(bytes.clone()).unwrap();
        *bytes = changes.iter().fold(text, |text, (old, new)| text.replace(old, new)).into();
    }
    let rows = |name: &str| str::from_utf8(&files[name]).unwrap().split_inclusive('\n').collect_vec();
    let tables =
        ["hands.csv", "solutions.csv"].into_iter().filter(|&name| files.contains_key(name)).map(rows).collect_vec();
    let mut offsets = tables.iter().map(|rows| rows[0].len()).collect_vec();
    let mut index = files["index.bin"][..16].to_vec();
    let rules = u32::from_le_bytes(index[12..].try_into().unwrap());
    for (block, hands) in (0..).zip(tables[0][1..].chunks(8)) {
        let names = hands.iter().map(|row| row.split(',').next()).collect_vec();
        let mut spans = Vec::new();
        for (rows, offset) in tables.iter().zip(&mut offsets) {
            let text = rows.iter().filter(|row| names.contains(&row.split(',').next())).join("");
            spans.extend((*offset as u64).to_le_bytes());
            spans.extend([text.len() as u32, crc32fast::hash(text.as_bytes())].map(u32::to_le_bytes).concat());
            *offset += text.len();
        }
        let mut seal = crc32fast::Hasher::new_with_initial(rules ^ block);
        seal.update(&spans);
        index.extend([spans, seal.finalize().to_le_bytes().into()].concat());
    }
    files.insert("index.bin".into(), index);
    let mut manifest: serde_json::Value = serde_json::from_slice(&files.remove("manifest.json").unwrap()).unwrap();
    for (name, bytes) in files {
        manifest["files"][&name] =
            serde_json::json!({"bytes": bytes.len(), "crc32": format!("{:08x}", crc32fast::hash(&bytes))});
        sandbox.write(&format!("data/{name}"), bytes);
    }
    manifest.as_object_mut().unwrap().remove("checksum");
    let body = manifest.to_string();
    sandbox.write("data/manifest.json", resealed(&format!("{},\n  \"checksum\"", &body[..body.len() - 1])));
    sandbox
}

#[test]
fn an_older_table_may_be_rated_and_printed_differently_but_may_not_lie() {
    let [all, one] = ["tests/fixtures/format-1/all", "tests/fixtures/format-1/one"];
    for (dir, changes) in [(all, &[][..]), (one, &[]), (all, &[("1+2+3", "3+2+1")])] {
        forged(dir, changes).run("verify --db data").ok();
    }
    for (dir, changes, words) in [
        (all, &[("1+2+3", "1+2*3")][..], "gives 1+2*3 for 1 2 3, which is wrong"),
        (all, &[("1+2+3", "1+2+7")], "wrong row for 1 2 3"),
        (one, &[("25-1", "25+1")], "gives 25+1 for 0 1 25, which is wrong"),
        (one, &[("0 1 25,true,25-1", "0 1 25,false,")], "not what solving 0 1 25 again gives"),
        (one, &[("0 1 25,true", "0 1 25,false")], "hands.csv is not what solving"),
        (all, &[("1 1 1\n", "1 2 3\n")], "unsolvable.csv is not what solving"),
        (all, &[("\"hands\": 35", "\"hands\": 36")], "manifest.json is not what solving"),
        ("data", &[("8/(3-8/3)", "8/(3+8/3)")], "gives 8/(3+8/3) for 3 3 8 8, which is wrong"),
        ("data", &[("8/(3-8/3)", "8/(3-(8/3))")], "solutions.csv is not what solving"),
    ] {
        let verified = forged(dir, changes).run("verify --db data").exits(1);
        assert!(verified.err.contains(words), "{verified:?}");
    }
}
