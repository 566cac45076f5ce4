//! Finds the memory available on Linux, from the text files in `/proc` and `/sys`.
//!
//! It is the least that three limits leave: the machine's own memory, the process's `ulimit`s, and
//! its control groups, which are how containers are limited.

use std::path::Path;

/// Returns the text of a file, if it exists. Tests pass a function with made-up files.
type Read<'a> = &'a dyn Fn(&Path) -> Option<String>;

/// The bytes that can still be allocated under the tightest limit.
pub fn available(read: Read<'_>) -> Option<u64> {
    let ulimits = read("/proc/self/limits".as_ref()).unwrap_or_default();
    let machine = read("/proc/meminfo".as_ref()).unwrap_or_default();
    let mut rooms = vec![
        number_after(&machine, "MemAvailable:").map(|kib| kib.saturating_mul(1024)),
        room_under_ulimit(read, number_after(&ulimits, "Max address space"), "VmSize:"),
        room_under_ulimit(read, number_after(&ulimits, "Max data size"), "VmData:"),
    ];
    let groups = read("/proc/self/cgroup".as_ref()).unwrap_or_default();
    let groups = groups.lines().filter_map(memory_group);
    for (version, own) in groups.filter(|(version, own)| !states_no_limit(read, version, own)) {
        // Each ancestor of our group has its own limit, which all its descendants share. A
        // container may show its own group as the root, which is the last ancestor here.
        for group in own.ancestors() {
            rooms.push(room_in_group(read, version, &Path::new(version.root).join(group)));
        }
    }
    rooms.into_iter().flatten().min()
}

/// The soft `limit` minus the `usage` that counts against it. The files give these in bytes and in KiB.
fn room_under_ulimit(read: Read<'_>, limit: Option<u64>, usage: &str) -> Option<u64> {
    let limit = limit?;
    let used = read("/proc/self/status".as_ref()).and_then(|status| number_after(&status, usage));
    Some(limit.saturating_sub(used.unwrap_or(0).saturating_mul(1024)))
}

/// The names of the files in one version of control groups. A group's figures include its descendants.
struct Version {
    root: &'static str,
    /// The files that hold a limit in bytes. The least of them applies.
    limits: &'static [&'static str],
    usage: &'static str,
    /// The lines of `memory.stat` for caches, which count as usage but are freed when memory is needed.
    caches: &'static [&'static str],
}

/// The line of `memory.stat` in which version 1 states the least limit of a group and its ancestors.
const LEAST_LIMIT: &str = "hierarchical_memory_limit ";

const VERSION_1: Version = Version {
    root: "/sys/fs/cgroup/memory",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    caches: &["total_active_file ", "total_inactive_file "],
};

const VERSION_2: Version = Version {
    root: "/sys/fs/cgroup",
    // Above `memory.high` a process is not killed, but it is throttled until it all but stops.
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    caches: &["active_file ", "inactive_file ", "slab_reclaimable "],
};

/// The group in a line such as `4:memory:/a/b` (version 1) or `0::/a/b` (version 2).
fn memory_group(line: &str) -> Option<(&'static Version, &Path)> {
    let (_number, rest) = line.split_once(':')?;
    let (controllers, group) = rest.split_once(":/")?;
    if controllers.is_empty() {
        return Some((&VERSION_2, group.as_ref()));
    }
    controllers.split(',').any(|name| name == "memory").then_some((&VERSION_1, group.as_ref()))
}

/// Whether one file shows that neither `group` nor any ancestor has a limit. That is the usual case,
/// and reading all their files would take longer than a small job does.
fn states_no_limit(read: Read<'_>, version: &Version, group: &Path) -> bool {
    let details = || read(&Path::new(version.root).join(group).join("memory.stat"));
    let least = || number_after(&details()?, LEAST_LIMIT);
    // No limit is written as a number just below 2^63.
    version.root == VERSION_1.root && least().is_some_and(|bytes| bytes > 1 << 62)
}

fn room_in_group(read: Read<'_>, version: &Version, folder: &Path) -> Option<u64> {
    let number_in = |file: &str| read(&folder.join(file))?.trim().parse::<u64>().ok();
    let own_limit = version.limits.iter().filter_map(|file| number_in(file)).min()?;
    let details = read(&folder.join("memory.stat")).unwrap_or_default();
    // A container may not see its ancestors, though their limits apply.
    let limit = number_after(&details, LEAST_LIMIT).unwrap_or(own_limit);
    let cached = version.caches.iter().filter_map(|name| number_after(&details, name)).sum();
    let used = number_in(version.usage).unwrap_or(0).saturating_sub(cached);
    Some(limit.min(own_limit).saturating_sub(used))
}

/// The number that follows `name` at the start of a line. There is none for "unlimited".
fn number_after(text: &str, name: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(name))?;
    rest.split_whitespace().next()?.parse().ok()
}
