//! A program that holds the tool open, and waits for each answer.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use super::*;

struct Conversation {
    tool: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Conversation {
    fn new(sandbox: &Sandbox, command: &str) -> Self {
        let mut command = sandbox.command(&format!("{command} --file - --format json"));
        let mut tool = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (input, output) = (tool.stdin.take().unwrap(), BufReader::new(tool.stdout.take().unwrap()).lines());
        Self { tool, input, output }
    }

    fn ask(&mut self, text: &str) -> Value {
        self.input.write_all(text.as_bytes()).unwrap();
        serde_json::from_str(&self.output.next().unwrap().unwrap()).unwrap()
    }

    fn exit_code(mut self) -> Option<i32> {
        drop(self.input);
        assert!(self.output.next().is_none());
        self.tool.wait().unwrap().code()
    }
}

#[test]
fn a_pipe_is_answered_line_by_line() {
    let sandbox = Sandbox::new();
    let mut grader = Conversation::new(&sandbox, "check");
    assert_eq!(grader.ask("{\"hand\":[1,2,3,4],\"answer\":\"1*2*3*4\"}\n")["verdict"], "correct");
    assert_eq!(grader.ask("{\"hand\":[1,2,3,4],\"answer\":\"24\"}\r\n")["verdict"], "wrong_cards");
    assert_eq!(grader.exit_code(), Some(0));
}

#[test]
fn a_stray_quote_does_not_stall_a_pipe() {
    let sandbox = Sandbox::new();
    let mut grader = Conversation::new(&sandbox, "check");
    assert_eq!(grader.ask("hand,answer\n3 8,\"Hm\n3*8\"\n")["correct"], true);
    assert!(grader.ask("3 8,\"3*8\n")["error"].as_str().unwrap().contains("quote"));
    assert_eq!(grader.ask("4 6,4*6\n")["correct"], true);
    assert_eq!(grader.exit_code(), Some(2));
}

#[test]
fn a_bad_first_row_does_not_stall_a_pipe() {
    let sandbox = Sandbox::new();
    let mut solver = Conversation::new(&sandbox, "solve");
    assert_eq!(solver.ask("hand,target\n3 z,24\n")["line"], 2);
    assert_eq!(summary(&solver.ask("3 8,11\n")), "3 8 for 11");
    assert_eq!(solver.exit_code(), Some(2));
}

#[test]
fn a_cut_array_and_an_endless_line_are_errors() {
    let cut = from_file("solve --format json", "[[3,8],[4,6]").exits(2);
    assert!(cut.json_lines().len() == 2 && cut.err.contains("no closing `]`"), "{cut:?}");
    let long = "1 ".repeat(9 << 20);
    let rows = from_file("solve --format json", format!("3 8\n{long}\n4 6\n")).exits(2).json_lines();
    assert_eq!(rows.iter().map(summary).join("; "), "3 8; error; 4 6");

    let sandbox = Sandbox::new();
    let mut command = sandbox.command("solve --file -");
    let mut tool = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = tool.stdin.take().unwrap();
    assert!((0..4).any(|_| input.write_all(long.as_bytes()).is_err()), "it reads on past the limit");
    let output = tool.wait_with_output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stdout).contains("16 MiB"));
}

#[test]
fn threads_change_no_byte() {
    let row =
        |id: u32| format!("{id},{} {} {},{}\n", id % 97, id % 89, if id % 1000 == 7 { "x" } else { "6" }, id % 50);
    let text = format!("id,hand,target\n{}", (0..9000).map(row).join(""));
    let solve = |flags: &str| from_file(&format!("solve --keep id --format csv {flags}"), &text).exits(2);
    let alone = solve("--threads 1");
    assert!(alone.csv().iter().map(|row| row["id"].parse()).eq((0..9000).map(Ok)));
    assert_eq!(solve("--threads 3"), alone);
    assert_eq!(piped("solve --keep id --format csv --file -", text.as_str()).exits(2), alone);
}
