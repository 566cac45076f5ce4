//! Signals on Linux and macOS.

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::low_level;

pub(super) fn catch_stops() {
    [SIGINT, SIGTERM].into_iter().for_each(catch);
}

/// Also handles SIGHUP and SIGQUIT, for work that must clean up the terminal or a child process.
/// Under `nohup`, SIGHUP stays ignored.
pub fn listen_for_hangup() {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only fills it.
    #[allow(unsafe_code)]
    let is_ignored = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    };
    [SIGQUIT].into_iter().chain((!is_ignored).then_some(SIGHUP)).for_each(catch);
}

fn catch(signal: i32) {
    let began = *super::BEGAN;
    // SAFETY: a handler may only do what is safe in the middle of any other code. This one reads
    // the clock, uses atomics and raises a signal. It neither allocates nor locks.
    #[allow(unsafe_code)]
    let registered = unsafe { low_level::register(signal, move || super::handle(signal, began)) };
    // Without a handler the signal still ends the process, only less gently.
    drop(registered);
}

/// Re-raises the signal. A shell stops its loop or script only if a command dies from the signal, and
/// not if it exits with a status.
pub(super) fn end_by(signal: i32) -> ! {
    // The first process of a container cannot be ended by its own signal.
    if std::process::id() != 1 {
        let _ = low_level::emulate_default_handler(signal);
    }
    // This is how a shell reports a signal.
    low_level::exit(128 + signal)
}

/// Acts on a Ctrl-Z that was read as a key: suspends the shell's whole job until it is resumed.
pub fn suspend() {
    // SAFETY: these calls touch no memory, and install no handler of ours.
    #[allow(unsafe_code)]
    unsafe {
        // Stop the job's other processes first. Then `raise` stops this thread before it returns.
        libc::signal(SIGTSTP, libc::SIG_IGN);
        libc::kill(0, SIGTSTP);
        libc::signal(SIGTSTP, libc::SIG_DFL);
        libc::raise(SIGTSTP);
    }
}

/// Makes a write past `ulimit -f` return an ordinary error. By default SIGXFSZ would end the
/// process at once, and leave a temporary file behind.
pub fn survive_file_size_limit() {
    let _ = signal_hook::flag::register(SIGXFSZ, Default::default());
}
