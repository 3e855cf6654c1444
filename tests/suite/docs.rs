//! The examples in the README and the manual are real.

#![cfg(unix)]

use std::fs;

use crate::support::*;

/// Each `$` line of a `console` block must print the lines below it. A line of `...` skips any.
#[test]
fn the_console_examples_print_what_they_show() {
    let pages = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|ending| ending == "md")).chain([project("README.md")])
    {
        let (text, sandbox) = (fs::read_to_string(&page).unwrap(), Sandbox::new());
        let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let printed = sandbox.shell(&format!("exec 2>&1; {command}")).out;
            assert!(shows(shown.trim_end(), printed.trim_end()), "{}: `{command}` printed\n{printed}", page.display());
            examples += 1;
        }
    }
    assert!(examples >= 10);
}

fn shows(shown: &str, printed: &str) -> bool {
    match shown.split_once("...") {
        None => shown == printed,
        Some((start, rest)) => printed.strip_prefix(start).is_some_and(|printed| {
            rest.is_empty() || printed.char_indices().any(|(at, _)| shows(rest, &printed[at..]))
        }),
    }
}
