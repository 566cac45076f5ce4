//! Finds how much more memory this process can use, and tunes how the system provides it.

mod huge_pages;
#[cfg(target_os = "linux")]
mod linux;
mod reuse;

pub(crate) use self::huge_pages::allocate;
pub(crate) use self::reuse::keep_freed_memory;

/// The bytes that can still be allocated, if the system reports them.
#[cfg(target_os = "linux")]
pub(crate) fn available() -> Option<u64> {
    linux::available(&|path| std::fs::read_to_string(path).ok())
}

/// The bytes that can still be allocated, if the system reports them.
#[cfg(not(target_os = "linux"))]
pub(crate) fn available() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // These systems swap or compress before they run out, so 0 means that the figure is unknown.
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}
