//! Finds how much more memory this process can use, and tunes how the system provides it.

#[cfg(target_os = "linux")]
mod linux;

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

/// An empty `Vec` with room for `length` cells, allocated as NumPy does.
///
/// On Linux, a large one is given huge pages. Otherwise the first write to each 4 KiB causes a page
/// fault, and those faults take several times as long as copying the array does.
pub(crate) fn allocate<A>(length: usize) -> Vec<A> {
    let cells = Vec::<A>::with_capacity(length);
    #[cfg(target_os = "linux")]
    if length * size_of::<A>() >= 4 << 20 {
        let start = cells.as_ptr().cast::<u8>().cast_mut();
        let lead = start.addr() % 4096;
        let (page, bytes) = (start.wrapping_sub(lead), lead + length * size_of::<A>());
        // SAFETY: this advice changes no byte and no permission, so it is harmless on any range. If
        // the system refuses it, the array keeps its small pages.
        #[allow(unsafe_code)]
        unsafe {
            libc::madvise(page.cast(), bytes, libc::MADV_HUGEPAGE);
        }
    }
    cells
}

/// Asks the allocator to keep up to about `bytes` of freed memory, and not return it to the system.
///
/// Call it before a loop that makes new arrays, as each [`step`](crate::cubes::dense::step) does. glibc
/// returns freed memory to the system once there is more than twice its largest freed allocation, and
/// faulting those pages in again takes longer than the steps. So this makes and frees one allocation of
/// up to 30 MiB, without touching it. It does no harm with other allocators.
pub fn keep_freed_memory(bytes: f64) {
    /// glibc does not raise its threshold for allocations of 32 MiB or more.
    const MOST: usize = 30 << 20;
    let mut unused = Vec::<u8>::new();
    let _ = unused.try_reserve_exact((bytes as usize).min(MOST));
    std::hint::black_box(unused);
}
