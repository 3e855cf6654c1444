//! `generate` loses nothing, whatever goes wrong.

use crate::support::*;

#[test]
fn other_rules_are_replaced_only_by_force() {
    let sandbox = Sandbox::new();
    sandbox.run("generate").ok();
    let before = contents(&sandbox.path("data"));
    sandbox.run("generate --target 10").refused(&["other rules", "--force"]);
    assert!(contents(&sandbox.path("data")) == before);
    sandbox.run("generate --target 10 --solutions one --force").ok();
    sandbox.run("verify --db data").ok();
    assert!(!sandbox.path("data/solutions.csv").exists());
}

#[test]
fn other_peoples_files_are_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("data/notes.txt", "mine");
    sandbox.write("data/solutions.csv", "mine too");
    sandbox.run("generate").refused(&["solutions.csv", "belongs to no database", "--force"]);
    assert_eq!(contents(&sandbox.path("data")).len(), 2);
    sandbox.run("generate --solutions one").ok();
    assert_eq!(contents(&sandbox.path("data"))["solutions.csv"], b"mine too");
    sandbox.run("generate --force").ok();
    assert_eq!(contents(&sandbox.path("data"))["notes.txt"], b"mine");
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, Stdio};

    use super::*;

    /// Asserts that the folder of a classic database is the same after `mishap`.
    fn survives(mishap: impl FnOnce(&Sandbox)) {
        let sandbox = Sandbox::new();
        sandbox.run("generate").ok();
        let before = contents(&sandbox.path("data"));
        mishap(&sandbox);
        assert!(contents(&sandbox.path("data")) == before);
    }

    /// It would take hours.
    const LONG_RUN: &str = "generate --force --cards 7 --target 999983 --threads 1";

    fn long_run(sandbox: &Sandbox) -> Child {
        begun(sandbox, sandbox.command(LONG_RUN))
    }

    /// The run, once it has begun to write.
    fn begun(sandbox: &Sandbox, mut command: Command) -> Child {
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        while !sandbox.path("data/.make24-new-manifest.json").exists() {
            assert!(child.try_wait().unwrap().is_none(), "it ended early");
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        child
    }

    #[test]
    fn a_second_run_is_refused_and_a_killed_one_is_cleared() {
        survives(|sandbox| {
            let mut first = long_run(sandbox);
            let second = sandbox.run("generate");
            first.kill().unwrap();
            first.wait().unwrap();
            second.refused(&["another run"]);
            sandbox.run("verify --db data").ok();
            sandbox.run("generate").ok();
        });
    }

    #[test]
    fn a_signal_leaves_no_litter_and_then_ends_the_process() {
        let hangup = cfg!(target_os = "linux").then_some(("HUP", 1));
        for (name, signal) in [("INT", 2), ("TERM", 15)].into_iter().chain(hangup) {
            stop_ignoring(signal);
            survives(|sandbox| {
                let mut child = long_run(sandbox);
                sandbox.shell(&format!("kill -{name} {}", child.id())).ok();
                assert_eq!(child.wait().unwrap().signal(), Some(signal));
            });
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_signal_that_the_parent_ignored_stays_ignored() {
        survives(|sandbox| {
            let mut command = Command::new("sh");
            command.args(["-c", &format!("trap '' INT; exec \"$0\" {LONG_RUN}"), MAKE24]).current_dir(sandbox.path(""));
            let mut child = begun(sandbox, command);
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            sandbox.shell(&format!("kill -TERM {}", child.id())).ok();
            assert_eq!(child.wait().unwrap().signal(), Some(15));
            let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
            let sigint = 0b10;
            assert_eq!(u128::from_str_radix(ignored.trim(), 16).unwrap() & sigint, sigint);
        });
    }

    #[test]
    fn a_refused_move_puts_the_old_database_back() {
        for name in ["index.bin", "hands.csv", "solutions.csv", "unsolvable.csv", "manifest.json"] {
            survives(|sandbox| {
                // No file can be moved onto a folder.
                let obstacle = sandbox.path(&format!("data/.make24-old-{name}"));
                fs::create_dir(&obstacle).unwrap();
                sandbox.run("generate --force --deck 1..5 --solutions one").refused(&[name, "Nothing was changed"]);
                fs::remove_dir(obstacle).unwrap();
            });
        }
    }

    #[test]
    fn work_goes_on_when_no_thread_can_start() {
        for command in ["stats", "verify", "list --deck 1..5", "deal --targets 1..9 --seed 1", "survey", "generate"] {
            // No thread gets a stack of this size.
            let starved =
                Sandbox::new().shell(&format!("RUST_MIN_STACK=1000000000000000000 make24 {command} --threads 4"));
            assert_eq!(starved.ok(), run(command).ok(), "{command}");
        }
    }

    #[test]
    fn a_full_disk_changes_nothing() {
        let cramped = "trap '' XFSZ; ulimit -f 40; make24 generate --force --target 10";
        survives(|sandbox| sandbox.shell(cramped).refused(&["cannot write", "free space"]));
    }

    #[test]
    fn a_read_only_folder_changes_nothing() {
        survives(|sandbox| {
            let set_mode = |name, mode| fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
            let mut command = sandbox.command("generate");
            // Root can write anywhere, so it hands a copy of the tool to an ordinary user.
            if sandbox.path("data").metadata().unwrap().uid() == 0 {
                sandbox.shell("cp \"$(command -v make24)\" .").ok();
                set_mode("", 0o755);
                command = Command::new(sandbox.path("make24"));
                command.arg("generate").current_dir(sandbox.path("")).uid(65534);
            }
            set_mode("data", 0o555);
            Run::of(command, "").refused(&["cannot write", "permissions"]);
            set_mode("data", 0o755);
        });
    }

    #[test]
    fn a_read_only_file_is_never_replaced_or_dropped() {
        for name in make24::Database::FILE_NAMES {
            survives(|sandbox| {
                fs::set_permissions(sandbox.path("data").join(name), Permissions::from_mode(0o444)).unwrap();
                sandbox.run("generate --force --deck 1..5 --solutions one").refused(&[name, "read-only"]);
            });
        }
    }

    #[test]
    fn new_files_have_the_owners_and_permissions_of_the_old() {
        let sandbox = Sandbox::new();
        sandbox.run("generate --deck 1..4").ok();
        let (hands, index) = (sandbox.path("data/hands.csv"), sandbox.path("data/index.bin"));
        fs::set_permissions(&hands, Permissions::from_mode(0o600)).unwrap();
        fs::set_permissions(&index, Permissions::from_mode(0o660)).unwrap();
        if index.metadata().unwrap().uid() == 0 {
            std::os::unix::fs::chown(&index, Some(65534), Some(65534)).unwrap();
        }
        let access = || [&hands, &index].map(|path| path.metadata().map(|it| (it.mode(), it.uid(), it.gid())).unwrap());
        let before = access();
        sandbox.run("generate --deck 1..5 --force").ok();
        assert_eq!(access(), before);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_acl_is_kept_and_none_is_gained_from_the_folder() {
        const ACL: &str = "system.posix_acl_access";
        // Version 2, and then a tag, permissions and an id each for the owner, one user, the group, the mask and others.
        let entries = [(1, 6, u32::MAX), (2, 4, 65534), (4, 0, u32::MAX), (16, 4, u32::MAX), (32, 0, u32::MAX)];
        let entries = entries.map(|(tag, may, id)| [[tag, 0, may, 0], id.to_le_bytes()].concat());
        let acl = [vec![2, 0, 0, 0], entries.concat()].concat();

        let sandbox = Sandbox::new();
        sandbox.run("generate --deck 1..4").ok();
        xattr::set(sandbox.path("data/hands.csv"), ACL, &acl).unwrap();
        xattr::set(sandbox.path("data"), "system.posix_acl_default", &acl).unwrap();
        sandbox.run("generate --deck 1..5 --force").ok();
        let kept = ["data/hands.csv", "data/index.bin"].map(|name| xattr::get(sandbox.path(name), ACL).unwrap());
        assert_eq!(kept, [Some(acl), None]);
    }
}
