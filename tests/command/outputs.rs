//! The promises about the files that are written.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStdout, Stdio};

use crate::folder::{BLINKER, FAR_BLOCKS, Folder, GRID, NEVER_RUNS};

/// A blinker after six cycles.
const SAVED: &str = "dims=2 rule=B3/S23 cycle=6 x=0 y=0\n\n###\n";

/// Starts the command, and returns once it has printed a line.
fn start(folder: &Folder, arguments: &str) -> (Child, BufReader<ChildStdout>) {
    let mut command = folder.command(arguments);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    assert_ne!(stdout.read_line(&mut String::new()).unwrap(), 0);
    (child, stdout)
}

/// Runs the command as if into `head -1`, and checks that it ends well.
fn run_into_head(folder: &Folder, arguments: &str) {
    let (child, stdout) = start(folder, arguments);
    drop(stdout);
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty(), "{ended:?}");
}

/// Runs the command as a shell runs `ARGUMENTS < STDIN`, and returns its status and its stderr.
fn run_from(folder: &Folder, arguments: &str, stdin: &str) -> (i32, String) {
    let stdin = File::open(folder.path(stdin)).unwrap();
    let ended = folder.command(arguments).stdin(stdin).output().unwrap();
    (ended.status.code().unwrap(), String::from_utf8(ended.stderr).unwrap())
}

#[test]
fn a_closed_stdout_cancels_no_file() {
    let folder = Folder::with(&[("in.rle", BLINKER)]);
    // This prints far more text than a pipe holds.
    let files = "--save end.txt --picture end.png --export all.csv";
    run_into_head(&folder, &format!("cubes in.rle --cycles 20001 --show --history {files}"));
    assert_eq!(folder.read("end.txt"), "dims=2 rule=B3/S23 cycle=20001 x=1 y=-1\n\n#\n#\n#\n");
    assert!(folder.read("end.png").contains("PNG"));
    assert_eq!(folder.read("all.csv").lines().count(), 20_003);
}

#[test]
fn a_closed_stdout_ends_a_run_that_only_prints() {
    run_into_head(&Folder::with(&[("in.rle", BLINKER)]), "cubes in.rle --cycles 1e9 --export -");
}

#[test]
fn no_file_changes_unless_every_output_works() {
    let folder = Folder::with(&[("in.rle", FAR_BLOCKS), ("old.png", "old")]);
    let ended = folder.run("cubes in.rle --save in.rle --picture old.png --export new.csv --show");
    assert_eq!(ended.status, 1, "{ended:?}");
    assert_eq!([folder.read("in.rle"), folder.read("old.png")], [FAR_BLOCKS, "old"]);
    assert_eq!(folder.names(), ["in.rle", "old.png"]);
}

#[test]
fn an_output_that_is_blocked_during_the_run_changes_no_other() {
    let folder = Folder::with(&[("in.rle", BLINKER), ("a.csv", "old")]);
    // The run cannot end until we have read its frames, which are more than a pipe holds.
    let flags = "--cycles 9000 --show --history --export a.csv --export new.svg --save b.txt";
    let (mut child, mut frames) = start(&folder, &format!("cubes in.rle {flags}"));
    fs::create_dir(folder.path("b.txt")).unwrap();
    frames.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(folder.read("a.csv"), "old");
    assert_eq!(folder.names(), ["a.csv", "b.txt", "in.rle"]);
}

#[test]
fn a_save_replaces_its_input_and_other_old_files_together() {
    let start = SAVED.replace("cycle=6", "cycle=0");
    let folder = Folder::with(&[("my run.txt", &start), ("a b.csv", "old"), ("c.png", "old")]);
    let mut command =
        folder.command("cubes --export 'a b.csv' --picture c.png --save 'my run.txt'");
    assert!(command.arg(folder.path("my run.txt")).output().unwrap().status.success());
    assert_eq!(folder.read("my run.txt"), SAVED);
    assert!(folder.read("a b.csv").starts_with("cycle,") && folder.read("c.png").contains("PNG"));
    assert_eq!(folder.names(), ["a b.csv", "c.png", "my run.txt"]);
}

#[test]
fn the_input_is_guarded_under_any_name() {
    let folder = Folder::with(&[("in.txt", GRID)]);
    for name in ["hard.txt", "in.png", "in.csv"] {
        fs::hard_link(folder.path("in.txt"), folder.path(name)).unwrap();
    }
    for arguments in [
        "cubes --part 1 --save in.txt",
        "cubes in.txt --part 1 --save hard.txt",
        "cubes - --part 1 --save hard.txt",
        "cubes --part 1 --picture in.png",
        "cubes --export in.csv",
        "bingo --picture in.png",
        "compare cubes - --export in.csv",
    ] {
        let (status, stderr) = run_from(&folder, arguments, "in.txt");
        assert!(status == 2 && stderr.contains("would replace the input"), "{arguments}: {stderr}");
    }
    assert_eq!(folder.read("in.txt"), GRID);
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let folder = Folder::with(&[("in.rle", BLINKER)]);
    let run = |other: &str| folder.run(&format!("cubes in.rle --export ./a.npy --save {other}"));
    run("a.npy").fails(2, &["--export ./a.npy and --save a.npy are the same file\n"]);
    run("A.npy").fails(2, &["are the same file where case is ignored"]);
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_the_run() {
    let folder = Folder::with(&[("in.rle", BLINKER), ("locked.rle", "old")]);
    fs::create_dir(folder.path("dir.rle")).unwrap();
    let mut permissions = fs::metadata(folder.path("locked.rle")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked.rle"), permissions).unwrap();
    let long = "x".repeat(300) + ".rle";
    for name in ["x.rle/", "x.rle/.", "in.rle/", &long, "locked.rle", "dir.rle"] {
        let ended = folder.run(&format!("{NEVER_RUNS} --save {name}"));
        ended.fails(1, &[&format!("cannot write {name}")]);
    }
    assert_eq!(folder.names(), ["dir.rle", "in.rle", "locked.rle"]);
}

#[cfg(windows)] // Other systems can replace an open file, and allow these names.
#[test]
fn an_open_file_or_a_name_that_windows_forbids_is_refused_before_the_run() {
    let folder = Folder::with(&[("in.rle", BLINKER), ("a.csv", "old")]);
    let _spreadsheet = File::open(folder.path("a.csv")).unwrap();
    folder.run(&format!("{NEVER_RUNS} --export a.csv")).fails(1, &["cannot write a.csv"]);
    let (status, stderr) = run_from(&folder, "cubes --cycles 2e9 --save in.rle", "in.rle");
    assert!(status == 1 && stderr.contains("cannot write in.rle"), "{stderr}");
    for name in ["what?.rle", "12:30.rle"] {
        let ended = folder.run(&format!("{NEVER_RUNS} --save {name}"));
        ended.fails(1, &[&format!("cannot write {name}")]);
    }
    folder.run("generate bingo -o game.").fails(1, &["no file can have that name"]);
}

#[test]
fn a_size_that_the_format_cannot_hold_is_refused_before_the_run() {
    let folder = Folder::with(&[("in.rle", FAR_BLOCKS)]);
    folder.run(&format!("{NEVER_RUNS} --save a.npy")).fails(1, &["888 PiB as npy", "RLE"]);
    assert_eq!(folder.run("cubes in.rle --save a.rle").stderr, "");
}
