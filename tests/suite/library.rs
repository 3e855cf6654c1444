//! What only a program sees: errors, names, shared tables and progress.

use std::error::Error as _;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use make24::{Database, ErrorKind, Generator, Lang, Op, Order, Preset, Progress, Remedy, Rules, Solutions};

use crate::support::*;

#[test]
fn names_read_back() {
    fn read_back<T: ToString + std::str::FromStr + PartialEq>(all: &[T]) -> bool {
        all.iter().all(|item| item.to_string().parse().ok().as_ref() == Some(item)) && "?".parse::<T>().is_err()
    }
    assert!(read_back(Preset::ALL) && read_back(Lang::ALL) && read_back(Solutions::ALL));
    assert!(read_back(&[Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Pow, Op::Fact]) && read_back(Order::ALL));
}

#[test]
fn errors_keep_their_source_and_name_no_flag_or_command() {
    let (sandbox, classic) = (Sandbox::new(), Rules::default());
    sandbox.write("mine/hands.csv", "mine");
    let missing = Database::open(sandbox.path("nowhere")).unwrap_err();
    assert_eq!(
        missing.source().unwrap().downcast_ref::<std::io::Error>().unwrap().kind(),
        std::io::ErrorKind::NotFound
    );
    let outside = Database::classic().get(&hand("1 2 3 14")).unwrap_err();
    let Some(Remedy::Solve(lacked, choices)) = outside.remedy() else { panic!("{outside:?}") };
    assert_eq!((lacked.as_str(), choices.len()), ("1 2 3 14", 0));
    assert!(outside.message(Lang::Zh).contains("没有 14"));
    for error in [
        missing,
        outside,
        Generator::new(&classic).write(sandbox.path("mine")).unwrap_err(),
        Generator::new(&Rules::builder(Preset::Classic).deck("1..999").build().unwrap()).in_memory().unwrap_err(),
        Rules::builder(Preset::Countdown).build().unwrap_err(),
        make24::solve(&hand("1 2 3 4 5 6 7"), &classic, Solutions::All).unwrap_err(),
        make24::solve(&hand("3 8"), &classic, Solutions::One).unwrap().hint(1, Lang::En).unwrap_err(),
    ] {
        assert!(!error.to_string().contains("--") && !error.to_string().contains("make24 "), "{error}");
    }
}

#[test]
fn a_record_serialises_with_its_released_keys() {
    let json = |cards| serde_json::to_string(&Database::classic().get(&hand(cards)).unwrap()).unwrap();
    assert_eq!(
        json("3 3 8 8"),
        r#"{"hand":[3,3,8,8],"target":24,"solvable":true,"solutions":["8/(3-8/3)"],"complete":true,"needs_fractions":true,"difficulty":99.8,"level":5,"techniques":["fraction"]}"#
    );
    assert_eq!(
        json("1 1 1 1"),
        r#"{"hand":[1,1,1,1],"target":24,"solvable":false,"solutions":[],"complete":true,"needs_fractions":false,"difficulty":null,"level":null,"techniques":[]}"#
    );
}

#[test]
fn a_job_can_be_followed_and_stopped() {
    struct StopsAt(u64, AtomicU64);
    impl Progress for StopsAt {
        fn advance(&self, done: u64, total: u64) {
            assert_eq!(total, 715);
            self.1.fetch_max(done, Relaxed);
        }
        fn is_stopped(&self) -> bool {
            self.1.load(Relaxed) >= self.0
        }
    }
    let (sandbox, rules) = (Sandbox::new(), Rules::builder(Preset::MakeTen).build().unwrap());
    let stopped = Generator { progress: &StopsAt(100, 0.into()), ..Generator::new(&rules) }
        .write(sandbox.path("db"))
        .unwrap_err();
    assert!(stopped.kind() == ErrorKind::Interrupted && !sandbox.path("db").exists());
    let followed = StopsAt(u64::MAX, 0.into());
    Generator { progress: &followed, ..Generator::new(&rules) }.write(sandbox.path("db")).unwrap();
    assert_eq!(followed.1.into_inner(), 715);
}
