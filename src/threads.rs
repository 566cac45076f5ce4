//! Shares work among rayon's threads, and starts them only when there is work to share.
//!
//! Nearly every function of rayon starts its global pool, even `current_num_threads`, and panics if
//! the system refuses a thread. So the library reaches rayon only through this module.

use std::error::Error;
use std::sync::{LazyLock, OnceLock};
use std::{env, thread};

use rayon::prelude::*;

/// The number of threads in the global pool once we have used it, or 1 if it could not be started.
static GLOBAL_THREADS: OnceLock<usize> = OnceLock::new();

/// The number of threads that rayon gives its global pool by default.
static DEFAULT_THREADS: LazyLock<usize> = LazyLock::new(|| {
    let asked = env::var("RAYON_NUM_THREADS").ok().and_then(|text| text.parse().ok());
    let cores = || thread::available_parallelism().map_or(1, usize::from);
    asked.filter(|&threads| threads > 0).unwrap_or_else(cores)
});

/// How many threads to split work for, if it could keep `useful` threads busy and the caller allows
/// `most`, where 0 means no limit. The result is at least 1. This never starts a thread.
pub(crate) fn count(useful: usize, most: usize) -> usize {
    match if most == 0 { useful } else { useful.min(most) } {
        0 | 1 => 1,
        wanted if is_in_pool() => wanted.min(rayon::current_num_threads()),
        wanted => wanted.min(*GLOBAL_THREADS.get().unwrap_or_else(|| &DEFAULT_THREADS)),
    }
}

/// Calls `work` on each of the `tasks`, in parallel on the current rayon pool.
///
/// A single task runs on the calling thread, with no allocation and without starting the pool.
/// If the process may not start threads, all the tasks run on the calling thread.
pub(crate) fn for_each<T: Send>(tasks: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
    let mut rest = tasks.into_iter().peekable();
    let first = rest.next();
    let is_parallel =
        rest.peek().is_some() && (is_in_pool() || *GLOBAL_THREADS.get_or_init(start_pool) > 1);
    let tasks = first.into_iter().chain(rest);
    if is_parallel {
        Vec::from_iter(tasks).into_par_iter().for_each(&work);
    } else {
        tasks.for_each(work);
    }
}

fn is_in_pool() -> bool {
    rayon::current_thread_index().is_some()
}

/// Starts the global pool, unless the program already has, and returns its number of threads.
fn start_pool() -> usize {
    // Rayon cannot tell a pool that is running from one that failed to start earlier, so we first
    // try a thread of our own. Of rayon's errors, only the system's refusal has a source.
    let is_running = thread::Builder::new().spawn(|| ()).is_ok_and(|probe| probe.join().is_ok())
        && !rayon::ThreadPoolBuilder::new().build_global().is_err_and(|it| it.source().is_some());
    if is_running { rayon::current_num_threads() } else { 1 }
}
