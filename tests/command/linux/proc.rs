//! What takes `/proc` to see in a running command.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use crate::common::signal::{self, CTRL_C};
use crate::folder::Folder;
use crate::threads::with_a_large_soup;

#[test]
fn a_run_starts_no_more_threads_than_it_uses() {
    let folder = with_a_large_soup();
    let cores = std::thread::available_parallelism().unwrap().get();
    for (flag, expected) in [("--threads 1", 1), ("--threads 2", cores.min(2)), ("", cores)] {
        let arguments = format!("cubes soup.npy --cycles 1e6 --export - -q {flag}");
        let mut command = folder.command(&arguments);
        command.env_remove("RAYON_NUM_THREADS").stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
        rows.nth(10).unwrap().unwrap();
        let threads = fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(threads, expected, "{flag}");
    }
}

#[test]
fn a_signal_during_a_save_leaves_the_whole_file_and_no_other() {
    const SIGINT_BIT: u64 = 1 << 1;
    let folder = Folder::with(&[]);
    let mut child =
        signal::spawn(&mut folder.command("generate cubes --size 4000 --density 0 -o a.txt"));
    let path = format!("/proc/{}/status", child.id());
    let is_catching = || {
        let status = fs::read_to_string(&path).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & SIGINT_BIT != 0
    };
    // This command catches signals only from the moment that it begins to write.
    while !is_catching() && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(2));
    }
    CTRL_C.send(&mut child);
    child.wait().unwrap();
    assert_eq!(folder.names(), ["a.txt"]);
    assert_eq!(folder.read("a.txt").len(), 4000 * 4001);
}
