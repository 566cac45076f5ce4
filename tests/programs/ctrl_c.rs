//! `ctrl_c ID` presses Ctrl-C in the console of that Windows process.
//!
//! A process can do that only in its own console, and a test must not leave the one that it prints to.

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn FreeConsole() -> i32;
    safe fn AttachConsole(process: u32) -> i32;
    safe fn SetConsoleCtrlHandler(handler: Option<extern "system" fn(u32) -> i32>, add: i32)
    -> i32;
    safe fn GenerateConsoleCtrlEvent(event: u32, group: u32) -> i32;
}

const CTRL_C_EVENT: u32 = 0;
const ALL_PROCESSES: u32 = 0;

fn main() {
    let process = std::env::args().nth(1).unwrap().parse().unwrap();
    FreeConsole();
    // This fails if the process has ended, or has no console yet.
    if AttachConsole(process) != 0 {
        // With no handler, this makes our own process ignore the key.
        SetConsoleCtrlHandler(None, 1);
        assert_ne!(GenerateConsoleCtrlEvent(CTRL_C_EVENT, ALL_PROCESSES), 0);
    } else {
        std::process::exit(1);
    }
}
