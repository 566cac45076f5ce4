//! Stops a command as a user or the system would.

use std::process::{Child, Command};

/// A signal's number. Of these, Windows has only Ctrl-C.
#[derive(Clone, Copy)]
pub struct Signal(i32);

pub const CTRL_C: Signal = Signal(2);
/// SIGTERM where there is one, because a shell makes its background jobs ignore Ctrl-C.
pub const STOP: Signal = if cfg!(unix) { Signal(15) } else { CTRL_C };
pub const STOPS: &[Signal] = if cfg!(unix) { &[CTRL_C, STOP] } else { &[CTRL_C] };
#[cfg(unix)]
pub const HANGUP: Signal = Signal(1);

impl Signal {
    /// What `status_of` gives for a command that has caught this signal, and then ended by it.
    pub fn status(self) -> i32 {
        if cfg!(unix) { -self.0 } else { 128 + self.0 }
    }

    /// Sends it to a child that [`spawn`] has started, unless that has ended.
    pub fn send(self, child: &mut Child) {
        while child.try_wait().unwrap().is_none() {
            if self.sender(child.id()).output().unwrap().status.success() {
                return;
            }
        }
    }

    #[cfg(unix)]
    fn sender(self, process: u32) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("kill -{} {process}", self.0)]);
        shell
    }

    #[cfg(windows)]
    fn sender(self, process: u32) -> Command {
        static PROGRAM: std::sync::OnceLock<std::path::PathBuf> = std::sync::OnceLock::new();
        let mut sender = Command::new(PROGRAM.get_or_init(|| super::programs::compiled("ctrl_c")));
        sender.arg(process.to_string());
        sender
    }
}

/// Starts `command` so that a signal reaches it alone. On Windows, that takes a console of its own.
pub fn spawn(command: &mut Command) -> Child {
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        #[allow(unsafe_code)] // With no handler, the function only sets a flag of this process.
        unsafe extern "system" {
            safe fn SetConsoleCtrlHandler(handler: Option<extern "system" fn()>, add: i32) -> i32;
        }
        // Whatever started the tests may ignore Ctrl-C, and a child would inherit that.
        SetConsoleCtrlHandler(None, 0);
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NO_WINDOW);
    }
    command.spawn().unwrap()
}
