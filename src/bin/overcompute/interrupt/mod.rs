//! Ctrl-C and SIGTERM: the first asks long work to stop where it can, and a second quits at once.
//!
//! Work that has no partial result to save never calls [`listen`], and then the first signal quits.

pub mod group;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64};
use std::sync::{LazyLock, Once};
use std::time::Instant;

#[cfg(unix)]
pub use self::system::{listen_for_hangup, survive_file_size_limit, suspend};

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
    ONCE.call_once(system::catch_stops);
}

/// Acts on a Ctrl-C that was read as a key.
pub fn press() {
    const SIGINT: i32 = 2;
    handle(SIGINT, *BEGAN);
}

/// Acts as if SIGHUP had come, for a terminal that was closed without sending it.
pub fn hang_up() {
    const SIGHUP: i32 = 1;
    if !is_requested() {
        handle(SIGHUP, *BEGAN);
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

/// Ends the process as the first signal would have, if one came.
pub fn end_if_requested() {
    if is_requested() {
        system::end_by(SIGNAL.load(SeqCst));
    }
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
