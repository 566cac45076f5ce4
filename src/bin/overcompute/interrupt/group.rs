//! Runs another program, and makes sure that no process which it starts outlives the run.

use std::io;
use std::process::{Child, Command};

/// A running program. Dropping it kills the program and its descendants.
pub struct Group {
    pub leader: Child,
    /// Our children from before the start. We inherit those of a shell that `exec`s this program.
    #[cfg(unix)]
    earlier_children: Vec<i32>,
}

impl Group {
    /// Starts `command` in a process group of its own, which Ctrl-C does not reach.
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        // A descendant may leave the group, as `timeout` and daemons do. This makes it our child
        // once its parent is dead, so that we can still find it.
        #[cfg(target_os = "linux")]
        #[allow(unsafe_code)]
        // SAFETY: the call sets a flag of this process, and touches no memory.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong)
        };
        Ok(Self {
            #[cfg(unix)]
            earlier_children: children(),
            leader: command.spawn()?,
        })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.leader.kill();
        let _ = self.leader.wait();
        #[cfg(unix)]
        {
            kill(-(self.leader.id() as i32));
            let is_new = |child: &i32| !self.earlier_children.contains(child);
            while children().into_iter().find(is_new).is_some_and(kill) {}
        }
    }
}

/// Our child processes. Only Linux lists them.
#[cfg(unix)]
fn children() -> Vec<i32> {
    let list = std::fs::read_to_string("/proc/thread-self/children").unwrap_or_default();
    list.split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

/// Kills a process, or a group if `id` is negative. Returns whether it reaped a child of ours.
#[cfg(unix)]
#[allow(unsafe_code)]
fn kill(id: i32) -> bool {
    // SAFETY: neither call touches memory, as `waitpid` takes a null for the status.
    unsafe { libc::kill(id, libc::SIGKILL) == 0 && libc::waitpid(id, std::ptr::null_mut(), 0) > 0 }
}
