//! Extracts the numbers from a program's output, and finds the corresponding number in another run.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// The possible thousands separators. `\n` stands for none, as no line contains it.
pub const SEPARATORS: [char; 8] = ['.', ' ', '\u{a0}', '\u{202f}', '\'', '_', '\n', ','];
/// Of a series of lines that differ only in their digits, this many are kept at each end.
const MOST_ALIKE: usize = 200;

/// Cycle, board and draw numbers are at most this, whereas most answers are larger.
pub const SMALL: i128 = 100;

/// A whole number, and the rest of its line.
#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub value: i128,
    pub before: &'a str,
    pub after: &'a str,
    /// Hashes that identify the four sets in which its position can be counted: numbers on similar
    /// lines, numbers after the same word, all numbers, and numbers on the same side of [`SMALL`].
    sets: [u64; 4],
}

impl Number<'_> {
    pub fn ends_line(&self) -> bool {
        self.after.trim_start().is_empty()
    }

    pub fn is_time(&self) -> bool {
        let unit = self.after.trim_start_matches(['.', '0', ' ']).split(is_no_letter).next();
        let units = ["ns", "us", "µs", "μs", "ms", "s", "sec", "secs", "seconds", "milliseconds"];
        let label = self.label();
        unit.is_some_and(|unit| units.contains(&unit))
            || ["time", "took", "elapsed", "duration"].iter().any(|word| label.ends_with(word))
    }

    /// The words before it, without an `a` or `b` that may name a part. Words include `/` and `(`.
    pub fn wording(&self) -> Vec<&str> {
        let words = self.before.split(|symbol| is_no_letter(symbol) && !"/(".contains(symbol));
        words.filter(|word| !["", "a", "b", "A", "B"].contains(word)).collect()
    }

    /// The letters and digits before it on its line, in lower case, as in `part1`.
    pub fn label(&self) -> String {
        self.before.to_lowercase().replace(|symbol: char| !symbol.is_alphanumeric(), "")
    }
}

/// Where a number stands, as in "the last of those that follow the word `score`".
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    set: u64,
    from_end: bool,
    index: usize,
}

impl Place {
    /// Every way to describe the position of `numbers[at]`, most robust first. A low index is more
    /// robust, and so is one from the start, which a missing last line cannot shift.
    pub fn all_of(numbers: &[Number], at: usize) -> Vec<Self> {
        let mut places = Vec::new();
        for set in numbers[at].sets {
            let count = |some| Self { set, from_end: false, index: 0 }.among(some);
            places.push(Self { set, from_end: false, index: count(&numbers[..at]) });
            places.push(Self { set, from_end: true, index: count(&numbers[at + 1..]) });
        }
        // Counting by size stays last, as a wrong answer may well be small.
        places[..6].sort_by_key(|place| place.index + if place.from_end { 4 } else { 0 });
        places
    }

    /// How many of `numbers` are in the set that this place is counted in.
    pub fn among(&self, numbers: &[Number]) -> usize {
        numbers.iter().filter(|number| number.sets.contains(&self.set)).count()
    }

    /// The index of the number that stands here, if any does.
    pub fn find(&self, numbers: &[Number]) -> Option<usize> {
        let mut members = (0..numbers.len()).filter(|&at| numbers[at].sets.contains(&self.set));
        if self.from_end { members.nth_back(self.index) } else { members.nth(self.index) }
    }

    pub fn value(&self, numbers: &[Number]) -> Option<i128> {
        self.find(numbers).map(|at| numbers[at].value)
    }
}

/// The whole numbers in `text`, whose thousands may be set off by `separator`. `12.0` is whole.
pub fn numbers(text: &str, separator: char) -> Vec<Number<'_>> {
    let (mut found, mut word) = (Vec::new(), "");
    for line in text.lines() {
        let (shape, mut rest) = (shape(line), line);
        loop {
            let (gap, from_digit) = rest.split_at(rest.find(is_digit).unwrap_or(rest.len()));
            word = gap.rsplit(is_no_letter).find(|word| !word.is_empty()).unwrap_or(word);
            if from_digit.is_empty() {
                break;
            }
            let (digits, after) = whole_part(from_digit, separator);
            let (fraction, beyond) = after.strip_prefix('.').map_or(("", after), split_digits);
            rest = beyond;
            if let (Ok(size), "") = (digits.parse::<i128>(), fraction.trim_matches('0')) {
                let before = &line[..line.len() - from_digit.len()];
                // In `day-4` or `score:-7`, the dash is not a minus sign.
                let unsigned = before.strip_suffix('-');
                let unsigned =
                    unsigned.filter(|text| text.is_empty() || text.ends_with([' ', '=']));
                found.push(Number {
                    value: if unsigned.is_some() { -size } else { size },
                    before: unsigned.unwrap_or(before),
                    after,
                    sets: [shape, FxBuildHasher.hash_one(word), 0, 1 + u64::from(size > SMALL)],
                });
            }
        }
    }
    found
}

/// The digits that `text` starts with, joined to any groups of three that follow, and the rest.
fn whole_part(text: &str, separator: char) -> (String, &str) {
    let (first, mut rest) = split_digits(text);
    let mut digits = first.to_owned();
    while let Some((group, after)) = rest.strip_prefix(separator).map(split_digits)
        && (first.len() <= 3 && group.len() == 3)
    {
        digits += group;
        rest = after;
    }
    (digits, rest)
}

/// `text` without the middle of any long series of similar lines, such as the rows of many boards.
pub fn abridged(text: &str) -> String {
    let lines = || text.split(['\n', '\r']).map(|line| (line, shape(line)));
    // For each shape, how many of its lines lie behind and ahead.
    let mut counts: FxHashMap<u64, (usize, usize)> = FxHashMap::default();
    lines().for_each(|(_, shape)| counts.entry(shape).or_default().1 += 1);
    let kept = lines().filter(|(_, shape)| {
        let (behind, ahead) = counts.entry(*shape).or_default();
        (*behind, *ahead) = (*behind + 1, *ahead - 1);
        *behind <= MOST_ALIKE || *ahead < MOST_ALIKE
    });
    kept.flat_map(|(line, _)| [line, "\n"]).collect()
}

/// A hash that lines share if they differ only in the values of their numbers, and in spaces.
fn shape(line: &str) -> u64 {
    let mut symbols = Vec::from_iter(line.chars().map(|it| if is_digit(it) { '0' } else { it }));
    symbols.dedup();
    symbols.retain(|symbol| !symbol.is_whitespace());
    FxBuildHasher.hash_one(symbols)
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|symbol| !is_digit(symbol)).unwrap_or(text.len()))
}

pub fn is_digit(symbol: char) -> bool {
    symbol.is_ascii_digit()
}

fn is_no_letter(symbol: char) -> bool {
    !symbol.is_alphabetic()
}
