//! What the test crates share.

// Each test crate uses its own part of this module.
#![allow(dead_code)]

#[cfg(feature = "cli")]
pub mod command;
pub mod numpy;
pub mod oracle;
pub mod programs;
pub mod signal;
pub mod wide_oracle;

use proptest::test_runner::{Config, RngSeed};

/// Settings for a property test of this many cases. The seed is fixed, so that a failure repeats.
/// `PROPTEST_RNG_SEED=5 cargo test` tries another, and `PROPTEST_CASES` more cases.
pub fn seeded(cases: u32) -> Config {
    let from_environment = Config::default();
    let rng_seed = match from_environment.rng_seed {
        RngSeed::Random => RngSeed::Fixed(17),
        given => given,
    };
    Config { cases, rng_seed, failure_persistence: None, ..from_environment }
}

/// `text` as editors, shells and browsers save it.
pub fn saved(text: &str) -> Vec<Vec<u8>> {
    let text = text.trim_end();
    let mut ends = ["\r\n", "\n", "\r\r\n"].into_iter().cycle();
    let mixed: String = text.lines().flat_map(|line| [line, ends.next().unwrap()]).collect();
    let mut texts =
        vec![text.to_owned(), mixed, format!("\n \n{text}\n\n\n"), format!("\u{FEFF}{text}\n")];
    texts.extend(
        ["\r\n", "\r", "\r\r\n", "  \n", "\n    ", "\t\n\t", "\u{A0}\n"]
            .map(|end| text.replace('\n', end)),
    );
    texts.extend(["\t", "\u{A0}"].map(|space| text.replace(' ', space)));
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|unit| windows.encode_utf16().flat_map(unit).collect());
    texts.into_iter().map(String::into_bytes).chain(utf16).collect()
}
