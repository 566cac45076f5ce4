//! Windows has no signals. It runs a handler, on a new thread, for each event of the console.

use std::time::Duration;

use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

/// Treats Ctrl-Break and a closed window as Ctrl-C.
pub(super) fn catch_stops() {
    extern "system" fn on_event(event: u32) -> i32 {
        super::press();
        // The process ends once this event is handled, so let the main thread clean up and exit first.
        if event == CTRL_CLOSE_EVENT {
            std::thread::sleep(Duration::MAX);
        }
        true.into()
    }
    // SAFETY: the handler lives as long as the process, and may run beside any other thread.
    #[allow(unsafe_code)]
    let _ = unsafe { SetConsoleCtrlHandler(Some(on_event), true.into()) };
}

pub(super) fn end_by(signal: i32) -> ! {
    std::process::exit(128 + signal)
}
