// The pages are plain Markdown, and end with the files that their links lead to. Where a link is
// defined twice the first wins, so `rustdoc_links.txt` goes before each page and leads to modules.
#![doc = concat!(include_str!("rustdoc_links.txt"), "\n", include_str!("README.md"))]

macro_rules! pages {
    ($($module:ident: $file:literal,)+) => {$(
        #[doc = concat!(include_str!("rustdoc_links.txt"), "\n", include_str!($file))]
        pub mod $module {}
    )+};
}

pages! {
    ch01_views: "ch01_views.md",
    ch02_broadcasting: "ch02_broadcasting.md",
    ch03_scans: "ch03_scans.md",
    ch04_shifts: "ch04_shifts.md",
    ch05_everyday: "ch05_everyday.md",
    ch06_borders: "ch06_borders.md",
    ch07_overflow: "ch07_overflow.md",
    ch08_bingo_in_q: "ch08_bingo_in_q.md",
    ch09_overcomputing: "ch09_overcomputing.md",
    ch10_memory_order: "ch10_memory_order.md",
    ch11_bits: "ch11_bits.md",
    ch12_batches: "ch12_batches.md",
    ch13_hash_to_tiles: "ch13_hash_to_tiles.md",
    first_errors: "first_errors.md",
    phrases: "phrase_table.md",
}
