//! `--out` replaces a file only with a whole one.

use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::*;

const OLD: &str = "hand\n1 2 3 4\n";

/// Asserts that the folder holds just the old `k.csv` after `mishap`.
fn survives(mishap: impl FnOnce(&Sandbox)) {
    let sandbox = Sandbox::new();
    sandbox.write("k.csv", OLD);
    mishap(&sandbox);
    assert_eq!(contents(&sandbox.path("")), [("k.csv".into(), OLD.into())].into());
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(name)).unwrap()
}

#[test]
fn the_file_gets_what_would_be_printed_in_the_format_of_its_extension() {
    let sandbox = Sandbox::new();
    sandbox.write("hands", "3 8\n3 z\n");
    for command in [
        "check 3 8 --answer 3+8",
        "solve 3 8",
        "solve 3 8 --targets 1..30",
        "solve --file hands",
        "query 1 1 1 1",
        "moves 8/3 9",
        "list --deck 1..3",
        "deal --seed 1",
        "stats --deck 1..3",
        "survey --deck 1..3",
    ] {
        for (name, format) in [("a.txt", "text"), ("a.csv", "csv"), ("a.jsonl", "json")] {
            let printed = sandbox.run(&format!("{command} --format {format}"));
            assert_eq!(sandbox.run(&format!("{command} --out {name}")).exits(printed.code).out, "");
            assert_eq!(text(&sandbox, name), printed.out, "{command} --out {name}");
        }
    }
    assert_eq!(contents(&sandbox.path("")).len(), 4);
}

#[test]
fn a_name_that_promises_another_format_is_refused_with_the_way_to_get_one() {
    for (command, way_out) in [
        ("deal --out w.pdf", ".html"),
        ("deal --format html --out w.DOCX", ".html"),
        ("deal --out w.svg", "stats"),
        ("list --out l.xlsx", ".csv"),
        ("list --out l.parquet", ".jsonl"),
        ("list --out l.csv.gz", "compress"),
        ("solve 3 8 --out s.html", "deal"),
        ("stats --out s.png", ".svg"),
    ] {
        survives(|sandbox| sandbox.run(command).refused(&["can't write", way_out]));
    }
}

#[test]
fn a_json_file_is_one_value() {
    let sandbox = Sandbox::new();
    sandbox.write("hands", "3 8\n".repeat(9000) + "3 z\n");
    sandbox.write("none", "");
    for (command, code) in [
        ("list", 0),
        ("list --with 1 --with 1 --with 1 --with 1 --solvable", 0),
        ("deal --seed 1 --count 1", 0),
        ("solve 3 8 --targets 1..99", 0),
        ("solve --file hands", 2),
        ("solve --file none", 0),
        ("survey --deck 1..3 --by pair", 0),
    ] {
        let rows = sandbox.run(&format!("{command} --format json")).exits(code).json_lines();
        sandbox.run(&format!("{command} --out a.json")).exits(code);
        assert_eq!(serde_json::from_str::<Vec<Value>>(&text(&sandbox, "a.json")).unwrap(), rows, "{command}");
    }
    for command in ["query 3 3 8 8", "stats --deck 1..3", "survey --deck 1..3 --by hand"] {
        sandbox.run(&format!("{command} --out a.json")).ok();
        assert_eq!(text(&sandbox, "a.json"), sandbox.run(&format!("{command} --format json")).ok());
    }
}

#[test]
fn a_csv_file_in_chinese_begins_with_a_byte_order_mark_and_reads_back() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run("deal --seed 1 --lang zh --format csv").ok();
    sandbox.run("deal --seed 1 --lang zh --out zh.csv").ok();
    assert_eq!(text(&sandbox, "zh.csv").strip_prefix('\u{FEFF}'), Some(printed.as_str()));
    assert_eq!(sandbox.run("query --file zh.csv --format csv").ok(), printed);
}

#[test]
fn a_failure_leaves_the_old_file() {
    survives(|sandbox| sandbox.shell("trap '' XFSZ; ulimit -f 4; make24 list --out k.csv").refused(&["cannot write"]));
    #[cfg(target_os = "linux")]
    survives(|sandbox| _ = sandbox.shell("ulimit -c 0; ulimit -f 4; make24 list --out k.csv || exit 9").exits(9));
    survives(|sandbox| sandbox.run("solve 3 z --out k.csv").refused(&["`z`"]));
    survives(|sandbox| sandbox.shell("echo '[[3,8],' | make24 solve --file - --out k.csv").refused(&["no closing"]));
    survives(|sandbox| sandbox.run("solve 3 8 --out nowhere/k.csv").refused(&["cannot write nowhere/k.csv"]));
}

#[test]
fn an_input_is_never_written_over() {
    for command in [
        "deal --exclude - --out k.csv < k.csv",
        "solve --file - --out k.csv < k.csv",
        "query --file ./k.csv --out k.csv",
    ] {
        survives(|sandbox| sandbox.shell(&format!("make24 {command}")).refused(&["would destroy k.csv"]));
    }
    let sandbox = Sandbox::new();
    sandbox.run("generate --deck 1..3").ok();
    sandbox.run("query 1 2 3 3 --db data --out data/hands.csv").refused(&["would destroy"]);
}

#[test]
fn a_signal_leaves_the_old_file_even_if_the_input_ends_with_it() {
    for (name, signal, ends_input) in [("INT", 2, false), ("TERM", 15, false), ("TERM", 15, true)] {
        stop_ignoring(signal);
        survives(|sandbox| {
            let mut child = sandbox.command("solve --file - --out k.csv").stdin(Stdio::piped()).spawn().unwrap();
            let mut input = child.stdin.take();
            input.as_mut().unwrap().write_all(b"3 8\n").unwrap();
            while contents(&sandbox.path("")).values().filter(|bytes| !bytes.is_empty()).count() < 2 {
                assert!(child.try_wait().unwrap().is_none(), "it ended early");
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            sandbox.shell(&format!("kill -{name} {}", child.id())).ok();
            input.take_if(|_| ends_input);
            assert_eq!(child.wait().unwrap().signal(), Some(signal));
        });
    }
}

#[test]
fn pipes_and_devices_are_written_as_they_are() {
    let (sandbox, expected) = (Sandbox::new(), run("solve 3 8").ok());
    for line in [
        "make24 solve 3 8 --out - && test ! -e ./-",
        "make24 solve 3 8 --out /dev/stdout",
        "make24 solve 3 8 --out /dev/null && make24 solve 3 8",
        "mkfifo pipe; cat pipe & make24 solve 3 8 --out pipe; wait; test -p pipe",
    ] {
        assert_eq!(sandbox.shell(line).ok(), expected, "{line}");
    }
    for flags in ["--out /dev/stdout >> log", "--out /dev/fd/3 3>> log"] {
        sandbox.write("log", OLD);
        sandbox.shell(&format!("make24 solve 3 8 {flags}")).ok();
        assert_eq!(text(&sandbox, "log"), format!("{OLD}{expected}"));
    }
}

#[test]
fn a_link_stays_a_link_and_permissions_stay() {
    let (sandbox, expected) = (Sandbox::new(), run("solve 3 8").ok());
    let mode = |name| sandbox.path(name).metadata().unwrap().mode() & 0o777;
    sandbox.write("folder/old", OLD);
    fs::set_permissions(sandbox.path("folder/old"), Permissions::from_mode(0o640)).unwrap();
    for (name, expected_mode) in [("old", 0o640), ("new", 0o644)] {
        symlink(name, sandbox.path("folder/link")).unwrap();
        sandbox.shell("umask 022; make24 solve 3 8 --out folder/link").ok();
        assert!(sandbox.path("folder/link").is_symlink());
        assert_eq!((text(&sandbox, &format!("folder/{name}")), mode("folder/link")), (expected.clone(), expected_mode));
        fs::remove_file(sandbox.path("folder/link")).unwrap();
    }
}

#[test]
fn a_file_that_is_read_only_or_cannot_be_replaced_whole_is_refused() {
    let sandbox = Sandbox::new();
    let set_mode = |name, mode| fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
    sandbox.write("folder/k.txt", OLD);
    sandbox.shell("cp \"$(command -v make24)\" .").ok();
    set_mode("", 0o755);
    let solve = || {
        let mut command = Command::new(sandbox.path("make24"));
        command.args(["solve", "3", "8", "--out", "folder/k.txt"]).current_dir(sandbox.path(""));
        // Root can write anywhere, so it hands the tool to an ordinary user.
        if sandbox.path("").metadata().unwrap().uid() == 0 {
            command.uid(65534);
        }
        Run::of(command, "")
    };
    set_mode("folder", 0o777);
    set_mode("folder/k.txt", 0o444);
    solve().refused(&["cannot write folder/k.txt"]);
    assert_eq!(text(&sandbox, "folder/k.txt"), OLD);

    set_mode("folder", 0o555);
    set_mode("folder/k.txt", 0o666);
    solve().refused(&["cannot write folder/k.txt"]);
    assert_eq!(text(&sandbox, "folder/k.txt"), OLD);
    set_mode("folder", 0o755);
}
