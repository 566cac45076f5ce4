//! Allocates large arrays as NumPy does.

/// An empty `Vec` with room for `length` cells.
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
