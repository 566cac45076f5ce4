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
    ch1_views: "ch1_views.md",
    ch2_broadcasting: "ch2_broadcasting.md",
    ch3_scans: "ch3_scans.md",
    ch4_shifts: "ch4_shifts.md",
    ch5_any_rank: "ch5_any_rank.md",
    ch6_overflow: "ch6_overflow.md",
    ch7_overcomputing: "ch7_overcomputing.md",
    ch8_bits: "ch8_bits.md",
    ch9_everyday: "ch9_everyday.md",
    ch10_borders: "ch10_borders.md",
    ch11_hash_to_tiles: "ch11_hash_to_tiles.md",
    first_errors: "first_errors.md",
    phrases: "phrase_table.md",
}
