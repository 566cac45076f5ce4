//! Programs that give no answer, and what is left of them.

use std::env::consts::EXE_SUFFIX;
use std::fs;

use serde_json::json;

#[cfg(target_os = "linux")]
use super::quoted;
#[cfg(unix)]
use super::solver;
use super::{LABELLED, check, judged, solver_path, styled};
use crate::common::command::{as_from_a_terminal, finish, program, run, run_in};

#[test]
fn each_failure_is_reported_as_what_it_is() {
    for (style, reason, words) in [
        ("5|stderr oh no|exit 3", "crash", "crashed (exit "),
        ("hello", "no_number", "printed no number"),
        ("380|@p", "unchanging", "No number that it prints depends on the input"),
        ("endless", "endless_output", "printed without end"),
    ] {
        let command = styled("bingo", "none", style);
        assert_eq!(judged("failed", "bingo", &command)["reason"], reason);
        assert!(check("bingo", &command).stdout.contains(words), "{style}");
    }
    assert_eq!(judged("failed", "bingo", "no-such-program-at-all")["reason"], "crash");
    let found =
        judged("failed", "bingo --timeout 3s", &styled("bingo", "none", "thinking|sleep 100"));
    assert_eq!((&found["reason"], &found["last_lines"]), (&json!("timeout"), &json!(["thinking"])));
}

#[test]
fn a_program_that_ignores_its_input_is_found_out_in_three_runs() {
    for puzzle in ["cubes", "bingo"] {
        let own = format!("inputs/{puzzle}-example.txt");
        for (style, file) in [
            ("@a|@b", &*own),
            ("Part 1: @a in @p ms|Part 2: @b|@p", &own),
            ("@a", "no-such-input.txt"),
        ] {
            let found =
                judged("failed", puzzle, &format!("{} {file}", styled(puzzle, "none", style)));
            let notes = found["notes"].to_string();
            assert!(found["runs"].as_u64().unwrap() <= 3, "{found}");
            assert!(notes.contains("--reads") && !notes.contains("memory"), "{notes}");
        }
    }
}

#[test]
fn a_constant_zero_is_wrong_and_may_come_from_not_getting_the_input() {
    let notes = judged("wrong", "bingo", "echo 0")["notes"].to_string();
    assert!(notes.contains("It printed the same every time. Does it get the input?"), "{notes}");
}

#[test]
fn numbers_that_vary_by_themselves_get_no_advice_about_memory() {
    for style in ["Part 1: @p", "Part 1: @a+1 in @p ms|@p"] {
        let found = judged("wrong", "bingo", &styled("bingo", "none", style));
        assert!(!found["notes"].to_string().contains("memory"), "{found}");
    }
}

#[test]
fn a_time_out_ends_all_that_the_program_started() {
    let folder = tempfile::tempdir().unwrap();
    let [go, late] = ["go", "late"].map(|name| folder.path().join(name));
    let style = format!("await {}|write {}", go.display(), late.display());
    judged(
        "failed",
        "bingo --timeout 1s",
        &format!("{} && echo 1", styled("bingo", "none", &style)),
    );
    fs::write(go, "").unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert!(!late.exists());
}

#[cfg(target_os = "linux")] // It needs `/dev/tty`, and the `script` of util-linux.
#[test]
fn a_program_that_touches_the_terminal_runs() {
    let command = format!("stty -echo < /dev/tty; {}", solver("bingo", "none"));
    let line = format!("overcompute check bingo --timeout 20s --run {}", quoted(&command));
    let ended = finish(as_from_a_terminal("script").args(["-qec", &line, "/dev/null"]), "");
    assert!(ended.ok().contains("in both parts"));
}

#[cfg(unix)] // Windows has no SIGHUP.
#[test]
fn under_nohup_it_outlives_its_terminal() {
    let command = format!("kill -HUP $PPID; {}", solver("bingo", "none"));
    let mut nohup = as_from_a_terminal("nohup");
    let ended = finish(nohup.arg(program()).args(["check", "bingo", "--run", &command]), "");
    assert!(ended.ok().starts_with("Right in both parts"));
}

#[test]
fn the_input_of_a_crash_is_shrunk() {
    let command = styled("cubes", "none", &format!("if starts #|exit 1|{LABELLED}"));
    let input = format!("#.......\n{}", "........\n".repeat(7));
    assert_eq!(judged("failed", "cubes", &command)["input"], input);
}

#[test]
fn last_lines_cannot_command_the_terminal() {
    let bytes = [b"\x1b]0;title\x07\x1b[2J", "text\u{202e} ".as_bytes(), b"\xff"].concat();
    let hex = Vec::from_iter(bytes.iter().map(|byte| format!("{byte:x}"))).join(" ");
    let command = styled("cubes", "none", &format!("bytes {hex}|exit 1"));
    let mut coloured = as_from_a_terminal(program());
    coloured.args(["check", "cubes", "--run", &command]).env("CLICOLOR_FORCE", "1");
    let words = finish(&mut coloured, "").stdout;
    assert!(words.contains("lines:\n  text\\u{202e} \u{fffd}\n"), "{words:?}");
}

#[test]
fn a_path_with_symbols_of_the_shell_stays_one_name() {
    let folder = tempfile::tempdir().unwrap();
    // There is no `%PATH%` among them, because the cmd of Wine expands a variable's value again.
    let odd = folder.path().join("a & b 100% ^(c) !PATH! $PATH");
    fs::create_dir(&odd).unwrap();
    for file in ["{}", "\"{}\"", "< {}"] {
        let mut command = as_from_a_terminal(program());
        command.args([
            "check",
            "bingo",
            "--run",
            &format!("{} {file}", styled("bingo", "none", "@a")),
        ]);
        assert!(finish(command.env("TMPDIR", &odd).env("TMP", &odd), "").ok().starts_with("Right"));
    }
}

#[test]
fn a_program_is_found_by_a_path_with_slashes_in_any_shell() {
    let folder = tempfile::tempdir_in(solver_path().parent().unwrap()).unwrap();
    fs::create_dir(folder.path().join("bin")).unwrap();
    fs::hard_link(solver_path(), folder.path().join(format!("bin/solve{EXE_SUFFIX}"))).unwrap();
    for path in ["./bin/solve", "bin/solve", "cd bin && ./solve"] {
        let ended = run_in(folder.path(), &format!("check bingo --run '{path} bingo none'"), "");
        assert!(ended.ok().starts_with("Right in both parts"), "{path}");
    }
}

#[cfg(unix)] // Windows does not allow these names.
#[test]
fn any_name_stays_a_name_and_no_file_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let odd = folder.path().join("it's \"$(touch made)\" *");
    fs::create_dir(&odd).unwrap();
    fs::copy("inputs/bingo.txt", odd.join("$x `y`")).unwrap();
    for read in ["cat {}", "cat '{}'", "cat \"{}\"", "echo \"$(cat '{}')\"", "cat /dev/stdin"] {
        let mut command = as_from_a_terminal(program());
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
    run("check cubes --run true --after a --after b --after c").fails(2, &["at most twice"]);
    run("check cubes --run true --save -").fails(2, &["needs a file"]);
    run("check cubes inputs/acorn.rle --run true").fails(1, &["plain grid"]);
}

#[cfg(target_os = "linux")] // It needs /proc and setsid.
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
        let mut command = as_from_a_terminal(program());
        command.args(["check", "bingo", "--timeout", timeout, "--run", &script]);
        assert_eq!(finish(command.env("TMPDIR", temporary.path()), "").status, status, "{ending}");

        let ids = fs::read_to_string(notes.path()).unwrap();
        assert!(!ids.is_empty());
        assert!(ids.split_whitespace().all(|id| !Path::new("/proc").join(id).exists()), "{ending}");
        assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0, "{ending}");
    }
}
