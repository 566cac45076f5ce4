//! Outputs, with `ulimit`, `/dev`, named pipes, owners and symbolic links.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

use super::{BLINKER, FAR_BLOCKS, GRID, NEVER_RUNS, Shell};

#[test]
fn an_export_needs_no_memory_for_its_rows() {
    let shell = Shell::with(&[("in.rle", BLINKER)]);
    let flags = "--cycles 1e6 --threads 1 --export a.csv --export a.svg";
    shell.run(&format!("ulimit -d 12000; overcompute cubes in.rle {flags}")).ok();
    let rows = shell.read("a.csv");
    assert!(rows.len() > 12_000 << 10 && rows.ends_with("\n1000000,2,3,0,2,0,0\n"));
}

#[test]
fn what_is_kept_for_each_cycle_fits_in_memory_or_is_refused() {
    let shell = Shell::with(&[("in.rle", BLINKER)]);
    let limited = |flags| {
        shell.run(&format!("ulimit -d 40000; overcompute cubes in.rle --threads 1 {flags}"))
    };
    // The limit is about 19 MiB. The array has 3 × 3 bytes for each state, and a header of 128.
    limited("--cycles 1e5 --export run.npy").ok();
    assert_eq!(fs::metadata(shell.path("run.npy")).unwrap().len(), 128 + 9 * 100_001);
    limited("--cycles 2e5 --export run.npy").fails(1, &["--export", "the limit is"]);
    assert!(limited("--cycles 3e5 --history").ok().ends_with("\n2D: 3\n"));
    limited("--cycles 1e6 --history").fails(1, &["the answers need"]);
    // The array of `dense` grows in every cycle, but the frames that are kept must not.
    limited("--cycles 700 --every 1 --engine dense --picture run.gif").ok();
}

#[test]
fn a_stream_that_the_shell_opened_is_added_to() {
    let shell = Shell::with(&[]);
    let game = include_str!("../../../inputs/bingo.txt");
    for output in ["/dev/stdout >>", "log >>", "- >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"] {
        shell.run(&format!("echo old > log; overcompute generate bingo -o {output} log")).ok();
        assert_eq!(shell.read("log"), format!("old\n{game}"), "{output}");
    }
    let piped = shell.run("mkfifo pipe; overcompute generate bingo -o pipe & cat pipe");
    assert_eq!(piped.ok(), game);
    assert_eq!(shell.names(), ["log", "pipe"]);
}

#[test]
fn a_full_disk_changes_no_file_and_leaves_no_other() {
    let shell = Shell::with(&[("a.svg", "old"), ("b.npy", "old")]);
    shell.run("ln b.npy link; overcompute generate cubes --size 400 -o in.rle").ok();
    // The limit on a file's size stands in for a full disk. The chart fits, and the array does not.
    let script = "ulimit -f 32; overcompute cubes in.rle --export a.svg --save b.npy";
    assert!(shell.run(script).stderr.contains("cannot write b.npy"));
    assert_eq!([shell.read("a.svg"), shell.read("b.npy")], ["old", "old"]);
    assert_eq!(shell.names(), ["a.svg", "b.npy", "in.rle", "link"]);
}

#[test]
fn a_link_or_a_device_leads_to_the_same_file_as_its_target() {
    let shell = Shell::with(&[("in.txt", GRID), ("in.rle", BLINKER)]);
    shell.run("ln -s in.txt soft.txt; ln -s a.csv b.txt").ok();
    for arguments in ["/dev/stdin --part 1 --save in.txt", "- --part 1 --save soft.txt"] {
        let ended = shell.run(&format!("overcompute cubes {arguments} < in.txt"));
        ended.fails(2, &["would replace the input"]);
    }
    let ended = shell.run("overcompute cubes in.rle --export ./a.csv --save b.txt");
    ended.fails(2, &["--export ./a.csv and --save b.txt are the same file"]);
}

#[test]
fn a_link_that_leads_nowhere_is_refused_before_the_run() {
    let shell = Shell::with(&[("in.rle", BLINKER)]);
    shell.run("ln -s loop.rle loop.rle; ln -s missing/x.rle astray.rle").ok();
    for name in ["loop.rle", "astray.rle"] {
        let ended = shell.run(&format!("overcompute {NEVER_RUNS} --save {name}"));
        ended.fails(1, &[&format!("cannot write {name}")]);
    }
    assert_eq!(shell.names(), ["astray.rle", "in.rle", "loop.rle"]);
}

#[test]
fn a_full_stdout_changes_no_file() {
    let shell = Shell::with(&[("in.rle", FAR_BLOCKS), ("old.png", "old")]);
    let flags = "--save in.rle --picture old.png --export new.csv";
    shell.run(&format!("overcompute cubes in.rle {flags} > /dev/full")).fails(1, &["cannot write"]);
    assert_eq!([shell.read("in.rle"), shell.read("old.png")], [FAR_BLOCKS, "old"]);
    assert_eq!(shell.names(), ["in.rle", "old.png"]);
}

#[test]
fn a_save_keeps_symbolic_links_owner_and_permissions() {
    let shell = Shell::with(&[("in.rle", BLINKER), ("a.txt", "old"), ("c.txt", "")]);
    shell.run("ln a.txt hard; mkdir sub; ln -s ../new.txt sub/link.txt").ok();
    fs::set_permissions(shell.path("c.txt"), Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away. For anyone else, the owner to keep is their own.
    let _ = chown(shell.path("c.txt"), Some(1234), Some(4321));
    let access = || fs::metadata(shell.path("c.txt")).map(|it| (it.uid(), it.gid(), it.mode()));
    let before = access().unwrap();
    for (name, seen_in) in [("a.txt", "a.txt"), ("c.txt", "c.txt"), ("sub/link.txt", "new.txt")] {
        shell.run(&format!("overcompute cubes in.rle --save {name}")).ok();
        assert_eq!(shell.read(seen_in), "dims=2 rule=B3/S23 cycle=6 x=0 y=0\n\n###\n");
    }
    assert_eq!(shell.read("hard"), "old", "no file is written in place");
    assert!(shell.path("sub/link.txt").is_symlink());
    assert_eq!(access().unwrap(), before);
}

#[test]
fn every_subcommand_fails_on_a_full_stdout() {
    let shell = Shell::with(&[("in.txt", GRID), ("game.txt", "1,2\n\n1 2\n3 4")]);
    for arguments in [
        "--help",
        "--version",
        "help cubes",
        "cubes in.txt",
        "cubes in.txt --json",
        "cubes in.txt --export -",
        "bingo game.txt",
        "compare bingo game.txt --budget 1ms",
        "explain cubes",
        "check cubes in.txt --part 1 --answer 112",
        "generate cubes",
        "completions bash",
        "man",
    ] {
        shell.run(&format!("overcompute {arguments} > /dev/full")).fails(1, &["cannot write"]);
    }
}
