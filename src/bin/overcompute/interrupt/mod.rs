//! Ctrl-C and SIGTERM: the first asks long work to stop where it can, and a second quits at once.
//!
//! Work that has no partial result to save never calls [`listen`], and then the first signal quits.

pub mod group;

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64};
use std::sync::{LazyLock, Once};
use std::time::Instant;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

/// Signals closer together than this count as one, because `timeout` sends each signal twice: to
/// the process and then to its group.
const ECHO_MILLISECONDS: u64 = 100;

/// The first signal, or 0 while there has been none.
static SIGNAL: AtomicI32 = AtomicI32::new(0);
/// When the first signal came, in milliseconds since the handlers were installed.
static FIRST_CAME: AtomicU64 = AtomicU64::new(u64::MAX);
static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);
static IS_LISTENING: AtomicBool = AtomicBool::new(false);
static MUST_QUIT: AtomicBool = AtomicBool::new(false);
static IS_SHIELDED: AtomicBool = AtomicBool::new(false);

/// From now on, the first signal only makes [`is_requested`] true.
pub fn listen() {
    IS_LISTENING.store(true, SeqCst);
    install_handlers();
}

fn install_handlers() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| [SIGINT, SIGTERM].into_iter().for_each(catch));
}

/// Also handles SIGHUP and SIGQUIT, for work that must clean up the terminal or a child process.
/// Under `nohup`, SIGHUP stays ignored.
pub fn listen_for_hangup() {
    #[cfg(unix)]
    {
        // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only fills it.
        #[allow(unsafe_code)]
        let is_ignored = unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
            action.sa_sigaction == libc::SIG_IGN
        };
        [libc::SIGQUIT].into_iter().chain((!is_ignored).then_some(libc::SIGHUP)).for_each(catch);
    }
}

fn catch(signal: i32) {
    let began = *BEGAN;
    // SAFETY: a handler may only do what is safe in the middle of any other code. This one reads
    // the clock, uses atomics and raises a signal. It neither allocates nor locks.
    #[allow(unsafe_code)]
    let registered = unsafe { low_level::register(signal, move || handle(signal, began)) };
    // Without a handler the signal still ends the process, only less gently.
    drop(registered);
}

/// Acts on a Ctrl-C that was read as a key.
pub fn press() {
    handle(SIGINT, *BEGAN);
}

/// Acts as if SIGHUP had come, for a terminal that was closed without sending it.
pub fn hang_up() {
    const SIGHUP: i32 = 1;
    if !is_requested() {
        handle(SIGHUP, *BEGAN);
    }
}

/// Acts on a Ctrl-Z that was read as a key: suspends the shell's whole job until it is resumed.
pub fn suspend() {
    // SAFETY: these calls touch no memory, and install no handler of ours.
    #[cfg(unix)]
    #[allow(unsafe_code)]
    unsafe {
        // Stop the job's other processes first. Then `raise` stops this thread before it returns.
        libc::signal(libc::SIGTSTP, libc::SIG_IGN);
        libc::kill(0, libc::SIGTSTP);
        libc::signal(libc::SIGTSTP, libc::SIG_DFL);
        libc::raise(libc::SIGTSTP);
    }
}

fn handle(signal: i32, began: Instant) {
    let now = began.elapsed().as_millis() as u64;
    let first_came = FIRST_CAME.fetch_min(now, SeqCst);
    let _ = SIGNAL.compare_exchange(0, signal, SeqCst, SeqCst);
    let is_second = now.saturating_sub(first_came) >= ECHO_MILLISECONDS;
    if is_second || !IS_LISTENING.load(SeqCst) {
        MUST_QUIT.store(true, SeqCst);
        quit_if_due();
    }
}

fn quit_if_due() {
    if MUST_QUIT.load(SeqCst) && !IS_SHIELDED.load(SeqCst) {
        end_if_requested();
    }
}

/// Whether the user has asked to stop.
pub fn is_requested() -> bool {
    SIGNAL.load(SeqCst) != 0
}

/// Re-raises the first signal, if one came. A shell stops its loop or script only if a command dies
/// from the signal, and not if it exits with a status.
pub fn end_if_requested() {
    let signal = SIGNAL.load(SeqCst);
    if signal == 0 {
        return;
    }
    // The first process of a container cannot be ended by its own signal.
    if cfg!(unix) && std::process::id() != 1 {
        let _ = low_level::emulate_default_handler(signal);
    }
    // This is how a shell reports a signal.
    low_level::exit(128 + signal);
}

/// Makes a write past `ulimit -f` return an ordinary error. By default SIGXFSZ would end the
/// process at once, and leave a temporary file behind.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(libc::SIGXFSZ, Default::default());
}

/// Runs `work` that must not be left half done. Even a second signal waits until it returns.
pub fn shielded<T>(work: impl FnOnce() -> T) -> T {
    install_handlers();
    IS_SHIELDED.store(true, SeqCst);
    let result = work();
    IS_SHIELDED.store(false, SeqCst);
    quit_if_due();
    result
}
