//! Ctrl-Z, for work that must put the terminal right before it is suspended. Only Unix has it.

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

/// Suspends the shell's whole job, and returns when that goes on. With no shell that could wake it,
/// the system suspends nothing.
pub fn suspend() {
    #[cfg(unix)]
    {
        // The others first. Our own signal goes to this very thread, so it cannot run on meanwhile.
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

/// signal-hook cannot give a signal back to the system, as suspending needs.
#[cfg(unix)]
fn set_handler(handler: libc::sighandler_t) {
    // SAFETY: the handler is one of the system's own, or `record`, which only sets an atomic.
    #[allow(unsafe_code)]
    unsafe {
        libc::signal(libc::SIGTSTP, handler)
    };
}
