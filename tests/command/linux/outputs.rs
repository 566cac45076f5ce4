use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

use super::{BLINKER, FAR_BLOCKS, GRID, Shell};

/// Far more text than a pipe holds.
const LONG_SHOW: &str = "overcompute cubes in.rle --cycles 20001 --show --history";
/// A run that is refused for its cycles, unless something else is refused first.
const NEVER_RUNS: &str = "overcompute cubes in.rle --cycles 2e9";

#[test]
fn a_closed_stdout_cancels_no_file() {
    let shell = Shell::with(&[("in.rle", BLINKER)]);
    let files = "--save end.txt --picture end.png --export all.csv";
    let ended = shell.run(&format!("({LONG_SHOW} {files}; echo $? >&2) | head -1"));
    assert_eq!(ended.stderr, "0\n");
    assert_eq!(shell.read("end.txt"), "dims=2 rule=B3/S23 cycle=20001 x=1 y=-1\n\n#\n#\n#\n");
    assert!(shell.read("end.png").contains("PNG"));
    assert_eq!(shell.read("all.csv").lines().count(), 20_003);
}

#[test]
fn a_closed_stdout_ends_a_run_that_only_prints() {
    let shell = Shell::with(&[("in.rle", BLINKER)]);
    let ended =
        shell.run("(overcompute cubes in.rle --cycles 1e9 --export -; echo $? >&2) | head -2");
    assert_eq!((ended.stdout.lines().count(), &*ended.stderr), (2, "0\n"));
}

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
fn no_file_changes_unless_every_output_works() {
    let shell = Shell::with(&[("in.rle", FAR_BLOCKS), ("old.png", "old")]);
    for rest in ["--show", "> /dev/full"] {
        let flags = "--save in.rle --picture old.png --export new.csv";
        let ended = shell.run(&format!("overcompute cubes in.rle {flags} {rest}"));
        assert_eq!(ended.status, 1, "{ended:?}");
        assert_eq!([shell.read("in.rle"), shell.read("old.png")], [FAR_BLOCKS, "old"]);
        assert_eq!(shell.names(), ["in.rle", "old.png"]);
    }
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
fn the_input_is_guarded_under_any_name() {
    let shell = Shell::with(&[("in.txt", GRID)]);
    shell.run("ln in.txt hard.txt; ln -s in.txt soft.txt; ln in.txt in.png; ln in.txt in.csv").ok();
    for arguments in [
        "cubes --part 1 --save in.txt < in.txt",
        "cubes /dev/stdin --part 1 --save in.txt < in.txt",
        "cubes in.txt --part 1 --save hard.txt",
        "cubes - --part 1 --save soft.txt < hard.txt",
        "cubes --part 1 --picture in.png < in.txt",
        "cubes --export in.csv < in.txt",
        "bingo --picture in.png < in.txt",
        "compare cubes - --export in.csv < in.txt",
    ] {
        shell.run(&format!("overcompute {arguments}")).fails(2, &["would replace the input"]);
    }
    assert_eq!(shell.read("in.txt"), GRID);
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let shell = Shell::with(&[("in.rle", BLINKER)]);
    let script = "ln -s a.csv b.txt; overcompute cubes in.rle --export ./a.csv --save b.txt";
    shell.run(script).fails(2, &["--export ./a.csv and --save b.txt are the same file"]);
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
fn a_place_that_cannot_be_written_is_refused_before_the_run() {
    let shell = Shell::with(&[("in.rle", BLINKER), ("locked.rle", "old")]);
    shell.run("chmod 444 locked.rle; mkdir dir.rle; ln -s loop.rle loop.rle").ok();
    shell.run("ln -s missing/x.rle astray.rle").ok();
    let long = "x".repeat(300) + ".rle";
    for name in
        ["x.rle/", "x.rle/.", "in.rle/", &long, "locked.rle", "dir.rle", "loop.rle", "astray.rle"]
    {
        let ended = shell.run(&format!("{NEVER_RUNS} --save {name}"));
        ended.fails(1, &[&format!("cannot write {name}")]);
    }
    assert_eq!(shell.names(), ["astray.rle", "dir.rle", "in.rle", "locked.rle", "loop.rle"]);
}

#[test]
fn a_size_that_the_format_cannot_hold_is_refused_before_the_run() {
    let shell = Shell::with(&[("in.rle", FAR_BLOCKS)]);
    shell.run(&format!("{NEVER_RUNS} --save a.npy")).fails(1, &["888 PiB as npy", "RLE"]);
    assert_eq!(shell.run("overcompute cubes in.rle --save a.rle").stderr, "");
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

#[test]
fn rayon_num_threads_holds_up_to_the_cores_unless_the_flag_is_given() {
    let shell = Shell::with(&[("in.txt", GRID)]);
    let first_lines =
        |script: &str| shell.run(&format!("{script} compare cubes --budget 1ms")).ok();
    assert!(first_lines("RAYON_NUM_THREADS=1 overcompute").contains(" 1 thread,"));
    let cores = std::thread::available_parallelism().unwrap();
    assert!(
        first_lines("RAYON_NUM_THREADS=5000 overcompute").contains(&format!(" {cores} thread"))
    );
    assert!(first_lines("RAYON_NUM_THREADS=3 overcompute --threads 1").contains(" 1 thread,"));
}
