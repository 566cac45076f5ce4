//! How much memory Linux leaves, from made-up files of `/proc` and `/sys`.

// The module is private to the library, and needs nothing else of it.
#[path = "../../src/memory/linux.rs"]
mod linux;

use std::path::Path;

use linux::available;

/// A machine with 8,192,000 bytes available.
const MACHINE: (&str, &str) =
    ("/proc/meminfo", "MemTotal:  16000 kB\nMemFree:  100 kB\nMemAvailable:  8000 kB\n");

fn available_with(files: &[(&str, &str)]) -> Option<u64> {
    available(&|path| Some(files.iter().find(|file| path == Path::new(file.0))?.1.into()))
}

#[test]
fn no_memory_differs_from_no_answer() {
    assert_eq!(available_with(&[MACHINE]), Some(8_192_000));
    assert_eq!(available_with(&[("/proc/meminfo", "MemAvailable: 0 kB\n")]), Some(0));
    assert_eq!(available_with(&[]), None);
}

#[test]
fn a_soft_ulimit_leaves_what_the_process_has_not_mapped() {
    let under = |data: &str, space: &str| {
        let limits = format!(
            "Limit              Soft Limit  Hard Limit  Units\n\
             Max data size      {data}      unlimited   bytes\n\
             Max stack size     1000        unlimited   bytes\n\
             Max address space  {space}     7000000     bytes\n"
        );
        let status = "VmPeak:\t 3000 kB\nVmSize:\t 1000 kB\nVmData:\t 100 kB\n";
        available_with(&[MACHINE, ("/proc/self/limits", &limits), ("/proc/self/status", status)])
    };
    assert_eq!(under("unlimited", "unlimited"), Some(8_192_000));
    assert_eq!(under("unlimited", "5024000"), Some(4_000_000));
    assert_eq!(under("2102400", "5024000"), Some(2_000_000));
    assert_eq!(under("unlimited", "1000"), Some(0));
}

#[test]
fn other_groups_use_up_a_parents_limit_in_version_2() {
    let with_usage = |usage| {
        available_with(&[
            MACHINE,
            ("/proc/self/cgroup", "0::/pod/job\n"),
            ("/sys/fs/cgroup/pod/job/memory.max", "max\n"),
            ("/sys/fs/cgroup/pod/job/memory.current", "10\n"),
            ("/sys/fs/cgroup/pod/memory.max", "1000\n"),
            ("/sys/fs/cgroup/pod/memory.current", usage),
            ("/sys/fs/cgroup/pod/memory.stat", "anon 700\ninactive_file 150\nactive_file 50\n"),
        ])
    };
    assert_eq!(with_usage("900\n"), Some(300));
    assert_eq!(with_usage("1250\n"), Some(0));
}

#[test]
fn the_lower_of_the_hard_and_the_throttling_limit_applies_in_version_2() {
    let under = |max, high| {
        available_with(&[
            MACHINE,
            ("/proc/self/cgroup", "0::/pod/job\n"),
            ("/sys/fs/cgroup/pod/memory.max", max),
            ("/sys/fs/cgroup/pod/memory.high", high),
            ("/sys/fs/cgroup/pod/memory.current", "100\n"),
        ])
    };
    assert_eq!(under("max\n", "600\n"), Some(500));
    assert_eq!(under("1000\n", "600\n"), Some(500));
    assert_eq!(under("400\n", "600\n"), Some(300));
    assert_eq!(under("max\n", "max\n"), Some(8_192_000));
}

#[test]
fn other_groups_use_up_a_parents_limit_in_version_1() {
    let available = available_with(&[
        MACHINE,
        ("/proc/self/cgroup", "5:cpu:/elsewhere\n4:blkio,memory:/pod/job\n0::/\n"),
        ("/sys/fs/cgroup/memory/elsewhere/memory.limit_in_bytes", "1\n"),
        ("/sys/fs/cgroup/memory/pod/job/memory.limit_in_bytes", "9223372036854771712\n"),
        ("/sys/fs/cgroup/memory/pod/job/memory.usage_in_bytes", "10\n"),
        ("/sys/fs/cgroup/memory/pod/memory.limit_in_bytes", "1000\n"),
        ("/sys/fs/cgroup/memory/pod/memory.usage_in_bytes", "900\n"),
        ("/sys/fs/cgroup/memory/pod/memory.stat", "inactive_file 1\ntotal_inactive_file 200\n"),
    ]);
    assert_eq!(available, Some(300));
}

#[test]
fn ancestors_are_read_only_if_version_1_states_a_limit_among_them() {
    let available = |least: &str| {
        let details = format!("hierarchical_memory_limit {least}\n");
        available_with(&[
            MACHINE,
            ("/proc/self/cgroup", "4:memory:/pod/job\n"),
            ("/sys/fs/cgroup/memory/pod/job/memory.stat", &details),
            ("/sys/fs/cgroup/memory/pod/memory.limit_in_bytes", "1000\n"),
        ])
    };
    assert_eq!(available("1000"), Some(1000));
    assert_eq!(available("9223372036854771712"), Some(8000 * 1024));
}

#[test]
fn a_container_may_see_its_own_group_as_the_root() {
    let available = available_with(&[
        MACHINE,
        ("/proc/self/cgroup", "4:memory:/docker/3f2a\n"),
        ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"),
        ("/sys/fs/cgroup/memory/memory.usage_in_bytes", "100\n"),
        ("/sys/fs/cgroup/memory/memory.stat", "hierarchical_memory_limit 600\n"),
    ]);
    assert_eq!(available, Some(500));
}
