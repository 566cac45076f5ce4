//! Makes the allocator keep the memory that one cycle frees, so that the next can reuse it.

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
