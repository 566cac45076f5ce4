//! Runs another program, and makes sure that no process which it starts outlives the run.

use std::io;
use std::process::Command;

use process_wrap::std::{self as wrappers, ChildWrapper, CommandWrap};

/// A running program. Dropping it kills the program and its descendants.
pub struct Group {
    processes: Box<dyn ChildWrapper>,
    /// Our children from before the start. We inherit those of a shell that `exec`s this program.
    #[cfg(target_os = "linux")]
    earlier_children: Vec<i32>,
}

impl Group {
    /// Starts `command` apart from our terminal, so that Ctrl-C reaches only this process.
    pub fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        // In a session of its own, opening `/dev/tty` fails at once. A mere group would be suspended.
        #[cfg(unix)]
        command.wrap(wrappers::ProcessSession);
        // With `KillOnDrop`, Windows ends the whole job even if this process is killed.
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            command.wrap(wrappers::CreationFlags(CREATE_NO_WINDOW));
            command.wrap(wrappers::KillOnDrop).wrap(wrappers::JobObject);
        }
        // A descendant may leave the group, as `timeout` and daemons do. This makes it our child
        // once its parent is dead, so that we can still find it.
        #[cfg(target_os = "linux")]
        rustix::process::set_child_subreaper(Some(rustix::process::getpid())).ok();
        Ok(Self {
            #[cfg(target_os = "linux")]
            earlier_children: children(),
            processes: command.spawn()?,
        })
    }

    /// The process that was started, without its descendants.
    pub fn leader(&mut self) -> &mut dyn ChildWrapper {
        self.processes.inner_mut()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.processes.kill();
        #[cfg(target_os = "linux")]
        while let Some(id) = children().into_iter().find(|id| !self.earlier_children.contains(id))
            && let Some(id) = rustix::process::Pid::from_raw(id)
            && rustix::process::kill_process(id, rustix::process::Signal::KILL).is_ok()
            && rustix::process::waitpid(Some(id), rustix::process::WaitOptions::empty()).is_ok()
        {
        }
    }
}

/// Our child processes.
#[cfg(target_os = "linux")]
fn children() -> Vec<i32> {
    let list = std::fs::read_to_string("/proc/thread-self/children").unwrap_or_default();
    list.split_whitespace().filter_map(|id| id.parse().ok()).collect()
}
