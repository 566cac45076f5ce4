//! Runs another program, and makes sure that no process which it starts outlives the run.

use std::io;
use std::process::Command;

use process_wrap::std::{ChildWrapper, CommandWrap};

/// A running program. Dropping it kills the program and its descendants.
pub struct Group {
    processes: Box<dyn ChildWrapper>,
    /// Our children from before the start. We inherit those of a shell that `exec`s this program.
    #[cfg(target_os = "linux")]
    earlier_children: Vec<i32>,
}

impl Group {
    /// Starts `command` in a job object on Windows, and in a session of its own elsewhere. A session
    /// has no terminal, so opening `/dev/tty` fails at once, where a mere group would be suspended.
    pub fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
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
