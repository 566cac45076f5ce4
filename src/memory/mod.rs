//! Finds how much more memory this process can use, and tunes how the system provides it.

mod huge_pages;
#[cfg(target_os = "linux")]
mod linux;
mod reuse;

pub(crate) use self::huge_pages::allocate;
pub use self::reuse::keep_freed_memory;

/// `cells.extend(more)`, within the capacity that `cells` has. Unlike `extend`, it is always inlined, so
/// its loop is compiled for the caller's vector instructions.
#[inline(always)]
pub(crate) fn append<A>(cells: &mut Vec<A>, more: impl Iterator<Item = A>) {
    let mut length = cells.len();
    for (slot, cell) in cells.spare_capacity_mut().iter_mut().zip(more) {
        slot.write(cell);
        length += 1;
    }
    // SAFETY: the loop has just written every slot between the old length and this one.
    #[allow(unsafe_code)]
    unsafe {
        cells.set_len(length);
    }
}

/// The bytes that can still be allocated, if the system reports them.
#[cfg(target_os = "linux")]
pub(crate) fn available() -> Option<u64> {
    linux::available(&|path| {
        // These files state a size of 0, so `fs::read_to_string` would read them 32 bytes at first.
        let mut text = String::with_capacity(4096);
        let file = std::fs::File::open(path).ok()?;
        std::io::Read::read_to_string(&mut std::io::Read::take(file, 1 << 20), &mut text).ok()?;
        Some(text)
    })
}

/// The bytes that can still be allocated, if the system reports them.
#[cfg(not(target_os = "linux"))]
pub(crate) fn available() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // These systems swap or compress before they run out, so 0 means that the figure is unknown.
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}
