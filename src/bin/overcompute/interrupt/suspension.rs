//! Handles Ctrl-Z on Unix, for work that must restore the terminal before it is suspended.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on, SIGTSTP only makes [`is_requested`] true.
pub fn listen() {
    #[cfg(unix)]
    {
        extern "C" fn record(_: libc::c_int) {
            IS_REQUESTED.store(true, SeqCst);
        }
        set_handler(record as *const () as libc::sighandler_t);
    }
}

pub fn stop_listening() {
    #[cfg(unix)]
    set_handler(libc::SIG_DFL);
}

/// Whether the signal has come since this was last asked.
pub fn is_requested() -> bool {
    IS_REQUESTED.swap(false, SeqCst)
}

/// Suspends the shell's whole job, and returns when it is resumed. If there is no shell to resume
/// it, the system ignores the request.
pub fn suspend() {
    #[cfg(unix)]
    {
        // Stop the job's other processes first. Then `raise` stops this thread before it returns.
        set_handler(libc::SIG_IGN);
        // SAFETY: sending a signal touches no memory.
        #[allow(unsafe_code)]
        unsafe {
            libc::kill(0, libc::SIGTSTP)
        };
        set_handler(libc::SIG_DFL);
        let _ = signal_hook::low_level::raise(libc::SIGTSTP);
    }
}

/// Uses libc, because signal-hook cannot restore the default action, which suspending needs.
#[cfg(unix)]
fn set_handler(handler: libc::sighandler_t) {
    // SAFETY: the handler is one of the system's own, or `record`, which only sets an atomic.
    #[allow(unsafe_code)]
    unsafe {
        libc::signal(libc::SIGTSTP, handler)
    };
}
