use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use make24::{Database, Hand, Record, Setup};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;

pub const MAKE24: &str = env!("CARGO_BIN_EXE_make24");

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn hand(text: &str) -> Hand {
    text.parse().unwrap()
}

pub fn classic() -> Vec<Record> {
    Database::classic().records().map(Result::unwrap).collect()
}

/// Sets the fields of a setup that have no method of their own, so that a test's rules fit a line.
pub trait MoreRules {
    fn cards(self, cards: usize) -> Self;
    fn ops(self, ops: &str) -> Self;
    fn whole_steps(self, whole_steps: bool) -> Self;
    fn spare_cards(self, spare_cards: bool) -> Self;
}

impl MoreRules for Setup {
    fn cards(self, cards: usize) -> Self {
        Self { cards: Some(cards), ..self }
    }

    fn ops(self, ops: &str) -> Self {
        Self { ops: Some(ops.parse().unwrap()), ..self }
    }

    fn whole_steps(self, whole_steps: bool) -> Self {
        Self { whole_steps: Some(whole_steps), ..self }
    }

    fn spare_cards(self, spare_cards: bool) -> Self {
        Self { spare_cards: Some(spare_cards), ..self }
    }
}

/// Makes sure that the tool doesn't inherit this signal as ignored, as it would under `nohup`: a signal that is
/// handled here has its default action there.
#[cfg(unix)]
pub fn stop_ignoring(signal: i32) {
    signal_hook::flag::register_conditional_default(signal, std::sync::Arc::new(true.into())).unwrap();
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(24), failure_persistence: None, ..Config::default() }
}

/// The rows of a file in `tests/cases`, less its header.
pub fn cases(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(project("tests/cases").join(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// The name and bytes of each file in a folder.
pub fn contents(dir: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.file_name().unwrap().to_str().unwrap().into(), fs::read(path).unwrap())).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
    /// The code that the test expects. The output is read only if the tool ended with it.
    expected: i32,
}

impl Run {
    pub fn of(mut command: Command, input: impl Into<Vec<u8>>) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
        // The tool may end before it has read everything.
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let code = output.status.code().expect("no signal");
        Self { code, out: text(output.stdout), err: text(output.stderr), expected: 0 }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        Self { expected: code, ..self }
    }

    /// Asserts the exit code that the result itself calls for: 0 if this key of its JSON is true, and else 1.
    #[track_caller]
    pub fn answer(&self, key: &str) -> Value {
        let result: Value = serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:#?}"));
        assert_eq!(self.code, i32::from(result[key] != true), "{self:#?}");
        result
    }

    /// Asserts the exit code that the rows call for: 2 if any is an error, and else 0.
    #[track_caller]
    pub fn rows(&self) -> Vec<Value> {
        let rows = Vec::from_iter(self.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
        assert_eq!(self.code, if rows.iter().any(|row| row.get("error").is_some()) { 2 } else { 0 }, "{self:#?}");
        rows
    }

    #[track_caller]
    pub fn ok(self) -> String {
        self.exits(0).out
    }

    /// Asserts an error with no output, and these words in its message.
    #[track_caller]
    pub fn refused(self, words: &[&str]) {
        assert!(self.code == 2 && self.out.is_empty() && words.iter().all(|word| self.err.contains(word)), "{self:#?}");
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(self.checked_out()).unwrap_or_else(|_| panic!("{self:#?}"))
    }

    #[track_caller]
    pub fn json_lines(&self) -> Vec<Value> {
        self.checked_out().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn csv(&self) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_reader(self.checked_out().as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    #[track_caller]
    fn checked_out(&self) -> &str {
        assert_eq!(self.code, self.expected, "{self:#?}");
        &self.out
    }
}

/// An empty folder to run the tool in.
pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(MAKE24);
        command.args(words.split_whitespace()).current_dir(self.0.path());
        command
    }

    pub fn run(&self, words: &str) -> Run {
        Run::of(self.command(words), "")
    }

    /// Runs a line of shell, with the tool on its path.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Run {
        let path = format!("{}:{}", Path::new(MAKE24).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", line]).env("PATH", path).current_dir(self.0.path());
        Run::of(command, "")
    }
}

pub fn run(words: &str) -> Run {
    Sandbox::new().run(words)
}

/// Adds a last argument that may hold spaces.
pub fn run_with(words: &str, last: &str) -> Run {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(words);
    command.arg(last);
    Run::of(command, "")
}

pub fn piped(words: &str, input: impl Into<Vec<u8>>) -> Run {
    Run::of(Sandbox::new().command(words), input)
}
