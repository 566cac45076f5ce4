//! The command's allocator: the system's, with huge pages for large blocks and a count for `compare`.
//!
//! Every subcommand runs on it, and so do the timed runs. Outside [`peak`] the count adds one load
//! and one branch to each call.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

#[global_allocator]
static ALLOCATOR: Counting = Counting::new();

/// What `work` returns, and the most heap bytes that were held at once beyond those held before.
/// It counts every thread, so calls must not overlap.
pub fn peak<T>(work: impl FnOnce() -> T) -> (T, u64) {
    ALLOCATOR.peak(work)
}

/// Has glibc keep up to 60 MiB of freed memory, as it does once it has seen a block of half that size
/// freed. Work that makes the same arrays again and again then does not pay for fresh pages each time.
pub fn keep_freed_memory() {
    let mut block = Vec::<u8>::new();
    let _ = block.try_reserve_exact(30 << 20);
    std::hint::black_box(block);
}

struct Counting {
    is_on: AtomicBool,
    /// Signed, as a block from before the count began may be freed during it.
    held: AtomicIsize,
    most: AtomicIsize,
}

impl Counting {
    const fn new() -> Self {
        Self { is_on: AtomicBool::new(false), held: AtomicIsize::new(0), most: AtomicIsize::new(0) }
    }

    fn peak<T>(&self, work: impl FnOnce() -> T) -> (T, u64) {
        self.held.store(0, Relaxed);
        self.most.store(0, Relaxed);
        self.is_on.store(true, Relaxed);
        let result = work();
        self.is_on.store(false, Relaxed);
        (result, self.most.load(Relaxed) as u64)
    }

    #[inline]
    fn count(&self, change: isize) {
        if self.is_on.load(Relaxed) {
            self.most.fetch_max(self.held.fetch_add(change, Relaxed).wrapping_add(change), Relaxed);
        }
    }
}

/// Returns `block`, having asked Linux to back it with huge pages if it is large, as NumPy does.
/// Otherwise half the time of loading a large file goes on faults, one for every 4 KiB.
#[inline]
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn prefer_huge_pages(block: *mut u8, size: usize) -> *mut u8 {
    #[cfg(target_os = "linux")]
    if size >= 2 << 20 && !block.is_null() {
        let lead = block.addr() % 4096;
        // SAFETY: this advice changes no byte and no permission, so it is harmless on any range. If
        // it is refused, the block keeps its small pages.
        #[allow(unsafe_code)]
        unsafe {
            libc::madvise(block.wrapping_sub(lead).cast(), lead + size, libc::MADV_HUGEPAGE);
        }
    }
    block
}

// `realloc` and `alloc_zeroed` are passed on too. The trait's own versions copy and clear by hand,
// where the system can often remap pages, or hand out fresh ones that are already zero.
//
// SAFETY: each method passes its arguments to `System` unchanged and returns its result, so the
// caller's promises and `System`'s carry over. Counting and advising neither allocate nor unwind.
#[allow(unsafe_code, unsafe_op_in_unsafe_fn)]
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.count(layout.size() as isize);
        prefer_huge_pages(System.alloc(layout), layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.count(layout.size() as isize);
        prefer_huge_pages(System.alloc_zeroed(layout), layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        self.count(new_size as isize - layout.size() as isize);
        prefer_huge_pages(System.realloc(block, layout, new_size), new_size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.count(-(layout.size() as isize));
        System.dealloc(block, layout);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_peak_is_the_most_held_at_once_while_counting() {
        let counter = Counting::new();
        let peak =
            |changes: &[isize]| counter.peak(|| changes.iter().for_each(|&c| counter.count(c))).1;
        counter.count(5000);
        assert_eq!(peak(&[100, 50, -100, 70]), 150);
        assert_eq!(peak(&[30]), 30);
        assert_eq!(peak(&[-5000]), 0);
    }
}
