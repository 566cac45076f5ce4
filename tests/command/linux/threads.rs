use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::Shell;

/// A shell with a soup that is large enough for every engine to share a cycle among threads.
fn with_a_large_soup() -> Shell {
    let shell = Shell::with(&[]);
    shell.run("overcompute generate cubes --size 2000 -o soup.npy").ok();
    shell
}

#[test]
fn a_process_that_may_start_no_thread_runs_on_one() {
    let shell = with_a_large_soup();
    shell.run("overcompute generate cubes --dims 3 --size 20 -o stack.npy").ok();
    // No system has room for a stack of a petabyte, so every new thread is refused, even to root.
    let without_threads = |arguments: &str| {
        shell.run(&format!("RUST_MIN_STACK=1000000000000000 overcompute {arguments}")).ok()
    };
    for arguments in [
        "cubes soup.npy --cycles 4 --engine packed",
        "cubes soup.npy --cycles 4 --engine packed --threads 2",
        "cubes soup.npy --cycles 4 --engine tiles",
        "cubes soup.npy --cycles 1 --engine stencil",
        "cubes stack.npy --batch --edge wrap",
        "cubes stack.npy --cycles 2 --picture run.gif",
        "fate soup.npy --cycles 2",
    ] {
        let with_threads = shell.run(&format!("overcompute {arguments}")).ok();
        assert_eq!(without_threads(arguments), with_threads, "{arguments}");
    }
    assert!(without_threads("compare cubes --budget 1ms").contains(" 1 thread,"));
}

#[test]
fn a_run_starts_no_more_threads_than_it_uses() {
    let shell = with_a_large_soup();
    let cores = std::thread::available_parallelism().unwrap().get();
    for (flag, expected) in [("--threads 1", 1), ("--threads 2", cores.min(2)), ("", cores)] {
        let script = format!("exec overcompute cubes soup.npy --cycles 1e6 --export - -q {flag}");
        let mut command = shell.command(&script);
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
