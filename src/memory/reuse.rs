//! Keeps the memory of one cycle for the next.

/// Has the allocator keep the `bytes` that a cycle frees, for the next one.
///
/// Each step of `dense` makes a new array, and so does `stencil` where it grows. glibc gives freed memory
/// back to the system once that passes twice the largest block it has seen freed, and fetching it
/// again, page by page, takes longer than the steps.
/// So this frees one large block, which is never touched. Other allocators lose nothing by it.
pub(crate) fn keep_freed_memory(bytes: f64) {
    /// glibc does not learn from blocks of 32 MiB or more.
    const MOST: usize = 30 << 20;
    let mut block = Vec::<u8>::new();
    let _ = block.try_reserve_exact((bytes as usize).min(MOST));
    std::hint::black_box(block);
}
