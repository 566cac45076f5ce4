//! The system allocator, plus huge pages for large allocations and a byte count for `compare`.
//!
//! All subcommands use it, including the timed runs. Outside [`peak`], counting adds only one load
//! and one branch to each call.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

#[global_allocator]
static ALLOCATOR: Counting = Counting::new();

/// Runs `work`, and returns its result with the peak number of heap bytes that it added. The count
/// covers every thread, so calls must not overlap.
pub fn peak<T>(work: impl FnOnce() -> T) -> (T, u64) {
    ALLOCATOR.peak(work)
}

struct Counting {
    is_on: AtomicBool,
    /// The bytes held. It is signed, because memory from before the count may be freed during it.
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

/// Asks Linux to back a large allocation with huge pages, as NumPy does, and returns `memory`.
/// Otherwise page faults, one for every 4 KiB, take half the time of loading a large file.
#[inline]
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn prefer_huge_pages(memory: *mut u8, size: usize) -> *mut u8 {
    #[cfg(target_os = "linux")]
    if size >= 2 << 20 && !memory.is_null() {
        let lead = memory.addr() % 4096;
        // SAFETY: this advice changes no byte and no permission, so it is harmless on any range. If
        // it is refused, the memory keeps its small pages.
        #[allow(unsafe_code)]
        unsafe {
            libc::madvise(memory.wrapping_sub(lead).cast(), lead + size, libc::MADV_HUGEPAGE);
        }
    }
    memory
}

// `realloc` and `alloc_zeroed` are forwarded too. Their default versions copy and clear every byte,
// whereas the system can often remap pages, or hand out fresh ones that are already zero.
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
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        self.count(new_size as isize - layout.size() as isize);
        prefer_huge_pages(System.realloc(memory, layout, new_size), new_size)
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        self.count(-(layout.size() as isize));
        System.dealloc(memory, layout);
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
