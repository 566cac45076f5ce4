//! Programs that give no answer, and what is left of them.

use std::fs;

use serde_json::json;

use super::{check, judged, quoted, solver};
use crate::common::command::{PROGRAM, as_from_a_terminal, finish, run};

#[test]
fn each_failure_is_reported_as_what_it_is() {
    for (command, reason, words) in [
        ("echo 5; echo oh no >&2; exit 3", "crash", "crashed (exit status: 3)"),
        ("no-such-program-at-all", "crash", "could not be started"),
        ("echo hello", "no_number", "printed no number"),
        ("echo 380; echo $$", "unchanging", "seems to read a file of its own"),
        ("yes 12345678901234567890", "endless_output", "printed without end"),
    ] {
        assert_eq!(judged("failed", "bingo", command)["reason"], reason);
        assert!(check("cubes", command).stdout.contains(words), "{command}");
    }
    let found = judged("failed", "cubes --timeout 1s", "echo thinking; sleep 100");
    assert_eq!((&found["reason"], &found["last_lines"]), (&json!("timeout"), &json!(["thinking"])));
}

#[test]
fn a_program_that_may_not_get_its_input_is_told_so() {
    for (command, words) in [
        ("echo 0", "It printed the same every time. Does it get the input?"),
        ("echo $$", "Two runs on one input printed different numbers."),
    ] {
        assert!(check("bingo --json", command).stdout.contains(words), "{command}");
    }
}

#[test]
fn the_input_of_a_crash_is_shrunk() {
    let command =
        format!("case $(cat {{}}) in '#'*) exit 1; esac; {} < {{}}", solver("cubes", "none"));
    let input = format!("#.......\n{}", "........\n".repeat(7));
    assert_eq!(judged("failed", "cubes", &command)["input"], input);
}

#[test]
fn last_lines_cannot_command_the_terminal() {
    let command = r"printf '\033]0;title\007\033[2Jtext\342\200\256 \377'; false";
    let mut coloured = as_from_a_terminal(PROGRAM);
    coloured.args(["check", "cubes", "--run", command]).env("CLICOLOR_FORCE", "1");
    let words = finish(&mut coloured, "").stdout;
    assert!(words.contains("lines:\n  text\\u{202e} \u{fffd}\n"), "{words:?}");
}

#[test]
fn any_name_stays_a_name_and_no_file_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let odd = folder.path().join("it's \"$(touch made)\" *");
    fs::create_dir(&odd).unwrap();
    fs::copy("inputs/bingo.txt", odd.join("$x `y`")).unwrap();
    for read in ["cat {}", "cat '{}'", "cat \"{}\"", "echo \"$(cat '{}')\"", "cat /dev/stdin"] {
        let mut command = as_from_a_terminal(PROGRAM);
        command.args(["check", "bingo", "--run", &format!("{read} | {}", solver("bingo", "none"))]);
        command.arg(odd.join("$x `y`")).env("TMPDIR", &odd).current_dir(&odd);
        assert!(finish(&mut command, "").ok().contains("On your file it is right."), "{read}");
        assert_eq!(fs::read_dir(&odd).unwrap().count(), 1);
    }
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    run("check cubes inputs/cubes.txt").fails(2, &["--run", "--answer"]);
    run("check cubes inputs/cubes.txt --answer 5").fails(2, &["--part"]);
    run("check cubes --run true --answer 5 --part 1").fails(2, &["cannot be used with"]);
    run("check cubes inputs/acorn.rle --run true").fails(1, &["plain grid"]);
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_is_left_running() {
    use std::path::Path;

    let solve = solver("bingo", "none");
    for (ending, timeout, status) in [
        (&*solve, "60s", 0),
        ("wait", "1s", 1),
        ("yes 12345678901234567890", "60s", 1),
        ("kill -INT $PPID; wait", "60s", -2),
        ("kill -TERM $PPID; wait", "60s", -15),
        ("kill -HUP $PPID; wait", "60s", -1),
    ] {
        let (notes, temporary) =
            (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
        let list = quoted(notes.path().to_str().unwrap());
        // Both children hold the pipes open, and the second leaves the process group.
        let script =
            format!("sleep 100 & a=$!; setsid sleep 100 & echo $$ $a $! >> {list}; {ending}");
        let mut command = as_from_a_terminal(PROGRAM);
        command.args(["check", "bingo", "--timeout", timeout, "--run", &script]);
        assert_eq!(finish(command.env("TMPDIR", temporary.path()), "").status, status, "{ending}");

        let ids = fs::read_to_string(notes.path()).unwrap();
        assert!(!ids.is_empty());
        assert!(ids.split_whitespace().all(|id| !Path::new("/proc").join(id).exists()), "{ending}");
        assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0, "{ending}");
    }
}
