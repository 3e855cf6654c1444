//! The examples in the README and the manual are real, and so are its layers.

#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::*;

/// Each `$` line of a `console` block must print the lines below it, where `...` skips any text. It must exit with 0,
/// or with the code that ends it as `# exits with 1`.
#[test]
fn the_console_examples_print_what_they_show() {
    let pages = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let mut examples = 0;
    for page in pages.chain([project("README.md")]) {
        let (text, sandbox) = (fs::read_to_string(&page).unwrap(), Sandbox::new());
        let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            // A command that types a file runs to the line that ends it.
            let end = example.find("\nEND").map_or(0, |at| at + 1);
            let (command, shown) = example.split_at(example[end..].find('\n').map_or(example.len(), |at| end + at));
            let shown = shown.strip_prefix('\n').unwrap_or_default();
            let code = command.split_once("# exits with ").map_or(0, |(_, code)| code.parse().unwrap());
            let run = sandbox.shell(&format!("exec 2>&1; {command}"));
            assert!(
                shows(shown.trim_end(), run.out.trim_end()),
                "{}: `{command}` printed\n{}",
                page.display(),
                run.out
            );
            assert_eq!(run.code, code, "{}: `{command}`", page.display());
            assert!(!shown.contains("error: ..."), "{}: `{command}` must show which error it gives", page.display());
            examples += 1;
        }
    }
    assert!(examples >= 25);
}

fn shows(shown: &str, printed: &str) -> bool {
    match shown.split_once("...") {
        None => shown == printed,
        Some((start, rest)) => printed.strip_prefix(start).is_some_and(|printed| {
            rest.is_empty() || printed.char_indices().any(|(at, _)| shows(rest, &printed[at..]))
        }),
    }
}

#[test]
fn each_layer_imports_only_from_the_layers_above() {
    let page = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let table = page.split_once("| Place in `src/` |").unwrap().1.split_once("\n\n").unwrap().0;
    let mut allowed = Vec::new();
    for row in table.lines().skip(2) {
        let modules = Vec::from_iter(row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2));
        for module in &modules {
            for file in source_files(&project(&format!("src/{module}"))) {
                let source = fs::read_to_string(&file).unwrap();
                for import in source.lines().filter_map(|line| Some(line.split_once("use crate::")?.1)) {
                    let from = import.split([':', ';']).next().unwrap();
                    assert!(from == *module || allowed.contains(&from), "{} imports {import}", file.display());
                }
            }
        }
        allowed.extend(modules);
    }
    let library = fs::read_to_string(project("src/lib.rs")).unwrap();
    assert_eq!(allowed.len(), library.lines().filter(|line| line.contains("mod ") && line.ends_with(';')).count());
}

/// Of a module that is a folder or one file.
fn source_files(module: &Path) -> Vec<PathBuf> {
    match fs::read_dir(module) {
        Ok(entries) => entries.flat_map(|entry| source_files(&entry.unwrap().path())).collect(),
        Err(_) if module.extension().is_some() => vec![module.to_owned()],
        Err(_) => vec![module.with_extension("rs")],
    }
}
