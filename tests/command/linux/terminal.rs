//! A pseudo-terminal with a shell script in it, and the screen that a user would see.

use std::ffi::CStr;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::os::unix::process::CommandExt;
use std::process::Child;
use std::thread;
use std::time::{Duration, Instant};

use super::Shell;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    /// The user's end. Once it is dropped, the terminal has hung up.
    master: Option<File>,
    parser: vt100::Parser,
    child: Child,
}

// SAFETY of each call in here: it gets an open descriptor, and pointers to live values of the types
// that it expects. Between fork and exec there are only system calls.
#[allow(unsafe_code, clippy::undocumented_unsafe_blocks)]
impl Terminal {
    /// Runs `script` on 80 x 24.
    pub fn start(shell: &Shell, script: &str) -> Self {
        let open = |path: &str, flags| {
            let mut options = File::options();
            options.read(true).write(true).custom_flags(libc::O_NOCTTY | flags).open(path).unwrap()
        };
        let master = open("/dev/ptmx", libc::O_NONBLOCK);
        let mut name = [0; 64];
        assert_eq!(unsafe { libc::unlockpt(master.as_raw_fd()) }, 0);
        assert_eq!(unsafe { libc::ptsname_r(master.as_raw_fd(), name.as_mut_ptr(), 64) }, 0);
        let slave = open(unsafe { CStr::from_ptr(name.as_ptr()) }.to_str().unwrap(), 0);
        Self::set_size(&master, 80, 24);

        let (mut command, end) = (shell.command(script), || slave.try_clone().unwrap());
        command.stdin(end()).stdout(end()).stderr(end());
        let take_control = || match unsafe { (libc::setsid(), libc::ioctl(0, libc::TIOCSCTTY, 0)) }
        {
            (-1, _) | (_, -1) => Err(io::Error::last_os_error()),
            _ => Ok(()),
        };
        let child = unsafe { command.pre_exec(take_control) }.spawn().unwrap();
        Self { master: Some(master), parser: vt100::Parser::new(24, 80, 0), child }
    }

    fn set_size(master: &File, columns: u16, rows: u16) {
        let size = libc::winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
        assert_eq!(unsafe { libc::ioctl(master.as_raw_fd(), libc::TIOCSWINSZ, &size) }, 0);
    }

    /// Whether the terminal is as a shell expects it.
    pub fn is_restored(&self) -> bool {
        let mut modes: libc::termios = unsafe { std::mem::zeroed() };
        assert_eq!(unsafe { libc::tcgetattr(self.master().as_raw_fd(), &mut modes) }, 0);
        let (cooked, screen) = (libc::ICANON | libc::ECHO | libc::ISIG, self.screen());
        modes.c_lflag & cooked == cooked && !screen.alternate_screen() && !screen.hide_cursor()
    }

    /// Sends a signal to the script, which `exec` can have made the command itself.
    pub fn signal(&self, signal: i32) {
        assert_eq!(unsafe { libc::kill(self.child.id() as i32, signal) }, 0);
    }
}

impl Terminal {
    fn master(&self) -> &File {
        self.master.as_ref().expect("not hung up")
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.master().write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows, columns);
        Self::set_size(self.master(), columns, rows);
    }

    pub fn hang_up(&mut self) {
        self.master = None;
    }

    fn read(&mut self) {
        let mut bytes = [0; 4096];
        while let Some(Ok(count @ 1..)) = self.master.as_ref().map(|mut it| it.read(&mut bytes)) {
            self.parser.process(&bytes[..count]);
        }
    }

    #[track_caller]
    pub fn wait_until(&mut self, mut is_there: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let began = Instant::now();
        self.read();
        while !is_there(self) {
            assert!(began.elapsed() < PATIENCE, "still shown:\n{}", self.screen().contents());
            thread::sleep(Duration::from_millis(2));
            self.read();
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|terminal| terminal.screen().contents().contains(text))
    }

    /// Waits for the script to end, and gives its exit status, or minus its signal.
    #[track_caller]
    pub fn status(&mut self) -> i32 {
        self.wait_until(|terminal| terminal.child.try_wait().unwrap().is_some()).read();
        crate::common::command::status_of(self.child.wait().unwrap())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
