//! What the subcommands share: their common flags, and how they read, write and fail.

mod failure;
pub mod files;
pub mod json;
pub mod output;
pub mod progress;
pub mod prose;
pub mod remedies;
pub mod rule;
pub mod table;
pub mod terminal;
pub mod values;

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};
use std::thread;

use clap::Args;
use overcompute::cubes::Setup;
use overcompute::limits;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub use self::failure::Failure;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

/// The flags that every subcommand takes.
#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// The most threads to use [default: RAYON_NUM_THREADS, or one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = values::count)]
    pub threads: Option<usize>,
    /// Refuse a job whose cells need more memory, such as 512M or 4GiB. The bytes of files are not counted [default: half of what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = values::bytes)]
    pub max_memory: Option<u64>,
    /// Print no notes and no progress
    #[arg(long, short, global = true, conflicts_with = "verbose")]
    pub quiet: bool,
    /// Say which engine ran, why and how fast. In `compare`, print every pair, row and table
    #[arg(long, short, global = true)]
    pub verbose: bool,
    /// The topics of the notes that have been printed, so that none is printed twice.
    #[arg(skip)]
    noted: Mutex<HashSet<String>>,
}

impl Common {
    pub fn max_memory(&self) -> u64 {
        self.max_memory.unwrap_or_else(limits::default_max_memory)
    }

    pub fn pattern_options(&self) -> overcompute::cubes::ReadOptions {
        let mut options = overcompute::cubes::ReadOptions::new();
        options.max_memory = self.max_memory();
        options
    }

    pub fn game_options(&self, board: Option<(usize, usize)>) -> overcompute::bingo::ReadOptions {
        let mut options = overcompute::bingo::ReadOptions::new();
        (options.board, options.max_memory) = (board, self.max_memory());
        options
    }

    /// `setup` in `dims` dimensions, within the limits on memory and threads.
    pub fn cubes_setup(&self, mut setup: Setup, dims: usize) -> Setup {
        (setup.dims, setup.max_memory) = (dims, self.max_memory());
        // For the library, 0 means all available threads.
        setup.threads = self.threads.unwrap_or(0);
        setup
    }

    pub fn bingo_setup(&self) -> overcompute::bingo::Setup {
        let mut setup = overcompute::bingo::Setup::new();
        setup.max_memory = self.max_memory();
        setup
    }

    /// Starts the command's thread pool, with this thread in it, and returns its number of threads.
    /// The library would otherwise start rayon's global pool, where each cycle has to wake a worker
    /// and then be woken by it. If the system refuses a thread, this one does all the work.
    pub fn start_threads(&self) -> usize {
        static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
        let pool = POOL.get_or_init(|| {
            let cores = thread::available_parallelism().map_or(1, usize::from);
            // More threads than cores would only wait for each other.
            let threads = self.most_threads().map_or(cores, |most| most.min(cores));
            ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build().ok()
        });
        pool.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    fn most_threads(&self) -> Option<usize> {
        self.threads.or_else(|| values::count(&std::env::var("RAYON_NUM_THREADS").ok()?).ok())
    }

    /// Applies the limit on threads, and checks the environment's variables.
    pub fn follow_environment(&self) {
        // Rayon's global pool would ignore `--threads`, and obey even a huge RAYON_NUM_THREADS.
        if self.most_threads().is_some() {
            self.start_threads();
        }
        // The library silently ignores a SIMD level that it cannot use, so tell the user here.
        let Some(asked) = std::env::var_os("OVERCOMPUTE_SIMD") else { return };
        let used = overcompute::simd_level();
        if !asked.is_empty() && !asked.eq_ignore_ascii_case(used) {
            self.note(&format!(
                "OVERCOMPUTE_SIMD={asked:?} is not a vector level of this processor, so {used} is used"
            ));
        }
    }

    /// Prints a note on stderr, unless `--quiet` is given or it has been printed already.
    pub fn note(&self, text: &str) {
        self.note_on(text, text);
    }

    /// Like [`Self::note`], but prints only the first note on each `topic`.
    pub fn note_on(&self, topic: &str, text: &str) {
        let is_new = self.noted.lock().is_ok_and(|mut noted| noted.insert(topic.into()));
        if is_new && !self.quiet {
            terminal::tell(terminal::NOTE, "note", text);
        }
    }

    /// Like [`Self::note`], but only with `--verbose`.
    pub fn detail(&self, text: &str) {
        if self.verbose {
            self.note(text);
        }
    }
}
