//! `--reads` and `--save`: the user's own file is never lost.

use std::fs;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::program::solve;
use super::{quoted, styled};
use crate::common::command::{Run, as_from_a_terminal, program, run_in, status_of};
use crate::common::signal;

const OWN: &str = include_str!("../../../inputs/bingo.txt");
const ASIDE: &str = "input.txt.overcompute-original";

/// A solver's folder, and another for the files by which a test and the solver signal each other.
struct Desk {
    folder: TempDir,
    signals: TempDir,
}

impl Desk {
    fn empty() -> Self {
        Self { folder: TempDir::new().unwrap(), signals: TempDir::new().unwrap() }
    }

    fn new() -> Self {
        let desk = Self::empty();
        desk.write("input.txt", OWN);
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    #[track_caller]
    fn assert_untouched(&self) {
        assert_eq!(self.names(), ["input.txt"]);
        assert!(self.read("input.txt") == OWN);
    }

    /// Checks a solver that reads `path`.
    fn check_at(&self, path: &str, flags: &str, style: &str) -> Run {
        let command = quoted(&format!("{} {path}", styled("bingo", "none", style)));
        run_in(
            self.folder.path(),
            &format!("check bingo {flags} --reads {path} --run {command}"),
            "",
        )
    }

    fn check(&self, flags: &str, style: &str) -> Run {
        self.check_at("input.txt", flags, style)
    }

    /// Starts a check, and returns when its solver is running. That waits for [`Self::release`].
    fn start(&self) -> Child {
        let [started, go, late] = ["started", "go", "late"].map(|it| self.signals.path().join(it));
        let style = format!(
            "write {}|await {}|write {}|@a|@b",
            started.display(),
            go.display(),
            late.display()
        );
        let solver = format!("{} input.txt", styled("bingo", "none", &style));
        let mut command = as_from_a_terminal(program());
        command.args(["check", "bingo", "--reads", "input.txt", "--run", &solver]);
        command.env("TMPDIR", self.signals.path()).env("TMP", self.signals.path());
        command.current_dir(&self.folder).stdout(Stdio::null());
        let (child, began) = (signal::spawn(&mut command), Instant::now());
        while !started.exists() {
            assert!(began.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(5));
        }
        child
    }

    fn release(&self) {
        fs::write(self.signals.path().join("go"), "").unwrap();
    }

    /// Starts a check and ends it as `kill -9` does.
    fn kill_a_check(&self) {
        let mut child = self.start();
        child.kill().unwrap();
        child.wait().unwrap();
        self.release();
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn the_file_is_put_back_however_the_program_ends() {
    for (flags, style, verdict) in [
        ("", "@a|@b", "Right"),
        ("", "@a+1", "Wrong"),
        ("", "exit 3", "Failed"),
        ("--timeout 1s", "sleep 100", "Failed"),
        ("", "@a|remove input.txt", "Right"),
        ("", "@a|write input.txt", "Right"),
        ("input.txt", "@a|write input.txt", "Right in part 1, on all 13"),
    ] {
        let desk = Desk::new();
        let modified =
            || fs::metadata(desk.folder.path().join("input.txt")).unwrap().modified().unwrap();
        let (before, ended) = (modified(), desk.check(flags, style));
        assert!(ended.stdout.starts_with(verdict), "{style}: {ended:#?}");
        desk.assert_untouched();
        assert_eq!(modified(), before);
    }
}

#[test]
fn the_file_is_put_back_on_a_signal() {
    let signals = signal::STOPS.iter();
    #[cfg(unix)]
    let signals = signals.chain([&signal::HANGUP]);
    for signal in signals {
        let desk = Desk::new();
        let mut child = desk.start();
        signal.send(&mut child);
        assert_eq!(status_of(child.wait().unwrap()), signal.status());
        desk.assert_untouched();
    }
}

#[cfg(windows)] // Elsewhere, a session outlives the process that started it.
#[test]
fn the_program_ends_with_a_check_that_is_killed() {
    let desk = Desk::new();
    desk.kill_a_check();
    assert!(!desk.signals.path().join("late").exists());
}

#[test]
fn after_a_kill_the_next_check_puts_the_file_back_first() {
    let answer = solve("bingo", "none", OWN, 1).unwrap();
    for has_reads in [true, false] {
        let desk = Desk::new();
        desk.kill_a_check();
        assert!(desk.read(ASIDE) == OWN && desk.read("input.txt") != OWN);
        let next = match has_reads {
            true => desk.check("", "@a"),
            false => run_in(
                desk.folder.path(),
                &format!("check bingo input.txt --part 1 --answer {answer}"),
                "",
            ),
        };
        assert!(next.stderr.contains("put back input.txt") && next.status == 0, "{next:#?}");
        desk.assert_untouched();
    }
}

#[test]
fn a_new_file_after_a_kill_is_kept_and_so_is_the_old() {
    let desk = Desk::new();
    desk.kill_a_check();
    desk.write("input.txt", "new");
    for _ in 0..2 {
        desk.check("", "@a").fails(1, &[ASIDE, "rename or delete one"]);
        assert!(desk.read("input.txt") == "new" && desk.read(ASIDE) == OWN);
    }
}

#[test]
fn a_file_of_the_users_is_kept_even_if_it_equals_the_input_that_was_left() {
    let desk = Desk::empty();
    desk.kill_a_check();
    let same = desk.read("input.txt");
    desk.write("input.txt", &same);
    desk.check("", "@a").ok();
    assert!(desk.read("input.txt") == same);
}

#[test]
fn a_path_with_nothing_at_it_has_nothing_there_afterwards() {
    let desk = Desk::empty();
    desk.kill_a_check();
    for path in ["input.txt", "inputs/2021/day4.txt"] {
        desk.check_at(path, "", "@a").ok();
        assert_eq!(desk.names(), [""; 0]);
    }
}

#[test]
fn a_second_check_is_refused_while_the_first_runs() {
    let desk = Desk::new();
    let mut first = desk.start();
    desk.check("", "@a").fails(1, &["another check is using it"]);
    desk.release();
    assert!(first.wait().unwrap().success());
    desk.assert_untouched();
}

#[cfg(unix)] // On Windows, making a link takes a privilege.
#[test]
fn a_link_is_put_back_and_its_target_is_never_written() {
    for target in ["input.txt", "missing.txt"] {
        let desk = Desk::new();
        let link = desk.folder.path().join("link");
        std::os::unix::fs::symlink(target, &link).unwrap();
        desk.check_at("link", "input.txt", "@a|write link").ok();
        assert_eq!(fs::read_link(&link).unwrap().to_str(), Some(target));
        fs::remove_file(link).unwrap();
        desk.assert_untouched();
    }
}

#[test]
fn a_folder_is_refused() {
    let desk = Desk::new();
    desk.check_at(".", "", "@a").fails(1, &["not a regular file"]);
    desk.assert_untouched();
}

#[test]
fn the_inputs_end_their_lines_as_the_users_file_does() {
    let desk = Desk::empty();
    desk.write("input.txt", &OWN.trim_end().replace('\n', "\r\n"));
    desk.check("--save small.txt", "@a+1");
    let small = desk.read("small.txt");
    assert!(small.contains("\r\n") && !small.ends_with('\n'), "{small:?}");
}

#[test]
fn save_writes_the_small_input_but_never_over_the_users_file() {
    let desk = Desk::new();
    desk.check("--save ./input.txt", "@a+1").fails(2, &["would replace the input"]);
    desk.check_at("other.txt", "input.txt --save input.txt", "@a+1").fails(2, &["would replace"]);
    desk.check("--save small.txt", "@a").ok();
    desk.assert_untouched();

    let ended = desk.check("--save small.txt --json", "@a+1");
    let found: serde_json::Value = serde_json::from_str(&ended.stdout).unwrap();
    assert_eq!(found["input"], desk.read("small.txt"));
}
