//! How many threads a run uses.

use crate::common::command::finish;
use crate::folder::Folder;

/// A folder with a soup that is large enough for every engine to share a cycle among threads.
pub fn with_a_large_soup() -> Folder {
    let folder = Folder::with(&[]);
    folder.run("generate cubes --size 2000 -o soup.npy").ok();
    folder
}

#[test]
fn a_process_that_may_start_no_thread_runs_on_one() {
    let folder = with_a_large_soup();
    folder.run("generate cubes --dims 3 --size 20 -o stack.npy").ok();
    // No system has room for a stack of a petabyte, so every new thread is refused, even to root.
    let without_threads = |arguments: &str| {
        finish(folder.command(arguments).env("RUST_MIN_STACK", "1000000000000000"), "").ok()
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
        let with_threads = folder.run(arguments).ok();
        assert_eq!(without_threads(arguments), with_threads, "{arguments}");
    }
    assert!(without_threads("compare cubes --budget 1ms").contains(" 1 thread,"));
}

#[test]
fn rayon_num_threads_holds_up_to_the_cores_unless_the_flag_is_given() {
    let report = |threads: &str, flag: &str| {
        let folder = Folder::with(&[]);
        let mut command = folder.command(&format!("{flag} compare cubes --budget 1ms"));
        finish(command.env("RAYON_NUM_THREADS", threads), "").ok()
    };
    let cores = std::thread::available_parallelism().unwrap();
    assert!(report("1", "").contains(" 1 thread,"));
    assert!(report("5000", "").contains(&format!(" {cores} thread")));
    assert!(report("3", "--threads 1").contains(" 1 thread,"));
}
