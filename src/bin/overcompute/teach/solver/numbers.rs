//! Extracts the numbers from a program's output, with the labels that they follow.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{OFTEN, Puzzle, Runner};

/// The possible thousands separators. `\n` stands for none, as no line contains it.
pub const SEPARATORS: [char; 8] = ['.', ' ', '\u{a0}', '\u{202f}', '\'', '_', '\n', ','];
/// Of a series of lines that differ only in their digits, this many are kept at each end.
const MOST_ALIKE: usize = 200;

/// A whole number in the output.
#[derive(Clone, Copy, Default)]
pub struct Number<'a> {
    pub value: i128,
    pub line: &'a str,
    /// The part of `line` that comes before the number.
    pub before: &'a str,
    /// The part that the latest label names, on this line or an earlier one.
    pub section: Option<usize>,
    /// Whether that label is on the same line.
    pub is_beside_label: bool,
    /// For each text of `--after`, whether this is the first number after it.
    pub is_after: [bool; 2],
    /// Whether it changes with the input, and not between two runs of one input.
    pub follows_input: bool,
    /// For each part, whether the number at this place is often its right answer.
    pub is_often_right: [bool; 2],
    /// Identifies it across runs, by the word before it and by how many later numbers follow that word.
    key: (u64, usize),
}

/// What the runs of a program have shown about its way of printing numbers.
pub struct Scanner<'a> {
    /// The texts of `--after`.
    pub after: &'a [String],
    /// The thousands separator with which the most right answers are found.
    separator: char,
    /// For each key, the flags `follows_input` and `is_often_right` of its number.
    flags: FxHashMap<(u64, usize), (bool, [bool; 2])>,
}

impl<'a> Scanner<'a> {
    pub fn new<P: Puzzle>(Runner { runs, repeats, after, .. }: &Runner<'a, P>) -> Self {
        let answers_seen = |&it: &char| runs.iter().map(|run| run.answers_shown(it)).sum::<usize>();
        let separator = SEPARATORS.into_iter().max_by_key(answers_seen).expect("there are several");
        let by_key = |run| {
            FxHashMap::from_iter(numbers(run, separator, after).into_iter().map(|it| (it.key, it)))
        };
        let [printed, again] =
            [runs, repeats].map(|runs| Vec::from_iter(runs.iter().map(|run| by_key(&run.text))));

        let (mut flags, mut constants) = (FxHashMap::default(), Vec::new());
        for (&key, sample) in FxHashMap::from_iter(printed.iter().flatten()) {
            let value = |all: &FxHashMap<_, Number>| all.get(&key).map(|it| it.value);
            let rows = || runs.iter().zip(printed.iter().map(value));
            let is_often_right =
                [0, 1].map(|part| rows().filter(|it| it.0.is_right(part, it.1)).count() >= OFTEN);
            let is_steady = again.iter().map(value).zip(rows()).all(|(again, row)| again == row.1);
            let values = Vec::from_iter(printed.iter().filter_map(value));
            let is_constant = values.len() > 1 && values.iter().all(|&it| it == sample.value);
            // Many bugs always give 0 or -1, so that may be an answer if it has a line of its own.
            let is_bare_zero = sample.line.trim().parse().is_ok_and(|it: i8| it <= 0);
            // An answer that is wrong at random is told from a timing by being often right.
            let follows_input =
                (is_steady && (!is_constant || is_bare_zero)) || is_often_right.contains(&true);
            flags.insert(key, (follows_input, is_often_right));
            constants.extend(is_steady.then_some((key, (true, is_often_right))));
        }
        // If no number changes with the input, the answer is a constant.
        if !flags.values().any(|it| it.0) {
            flags.extend(constants);
        }
        Self { after, separator, flags }
    }

    pub fn scan<'r>(&self, text: &'r str) -> Vec<Number<'r>> {
        let mut found = numbers(text, self.separator, self.after);
        for number in &mut found {
            let flags = self.flags.get(&number.key).copied();
            (number.follows_input, number.is_often_right) = flags.unwrap_or((true, [false; 2]));
        }
        found
    }
}

/// The whole numbers in `text`, but for timings. Their thousands may be set off by `separator`,
/// and `12.0` is whole. `after` holds the texts of `--after`.
pub fn numbers<'a>(text: &'a str, separator: char, after: &[String]) -> Vec<Number<'a>> {
    let (mut found, mut section, mut is_after) = (Vec::new(), None, [false; 2]);
    for line in text.lines() {
        let (labels, mut rest, mut previous, mut word) = (labels(line), line, 0usize, "");
        loop {
            let (gap, from_digit) = rest.split_at(rest.find(is_digit).unwrap_or(rest.len()));
            let start = line.len() - from_digit.len();
            let label = labels.iter().rfind(|(label, _)| label.start < start);
            word = gap.rsplit(is_no_letter).find(|word| !word.is_empty()).unwrap_or(word);
            section = label.map(|&(_, part)| part).or(section);
            for (is_after, text) in is_after.iter_mut().zip(after) {
                // The text ends after the previous number starts, but it may include that number.
                let recent = &line.as_bytes()[previous.saturating_sub(text.len() - 1)..start];
                *is_after |= recent.windows(text.len()).any(|it| it == text.as_bytes());
            }
            if from_digit.is_empty() {
                break;
            }
            let (digits, beyond) = whole_part(from_digit, separator);
            let fraction;
            (fraction, rest) = beyond.strip_prefix('.').map_or(("", beyond), split_digits);
            previous = start;
            if label.is_some_and(|(label, _)| label.contains(&start)) {
                continue;
            }
            let (before, is_after) = (&line[..start], std::mem::take(&mut is_after));
            let is_wanted = is_after.contains(&true) || !is_timing(gap, rest);
            if is_wanted
                && let (Ok(size), "") = (digits.parse::<i128>(), fraction.trim_matches('0'))
            {
                // In `day-4` or `score:-7`, the dash is not a minus sign.
                let unsigned = before.strip_suffix('-');
                let unsigned = unsigned.filter(|it| it.is_empty() || it.ends_with([' ', '=']));
                let value = if unsigned.is_some() { -size } else { size };
                let before = unsigned.unwrap_or(before);
                let key = (FxBuildHasher.hash_one((label.map(|it| it.1), word)), 0);
                // `Scanner::scan` sets the flags that depend on other runs.
                let flags = Number { is_beside_label: label.is_some(), ..Number::default() };
                found.push(Number { value, line, before, section, is_after, key, ..flags });
            }
        }
    }
    let mut counts = FxHashMap::default();
    for Number { key: (word, later), .. } in found.iter_mut().rev() {
        *later = *counts.entry(*word).and_modify(|count| *count += 1).or_default();
    }
    found
}

/// Where `line` has labels such as `Part 2`, `part_two` or `Part B`, and the part that each names.
pub fn labels(line: &str) -> Vec<(Range<usize>, usize)> {
    const NAMES: [[&str; 4]; 2] = [["1", "one", "i", "a"], ["2", "two", "ii", "b"]];
    let line = line.to_ascii_lowercase();
    let label = |(start, word): (usize, &str)| {
        let rest = line[start + word.len()..].trim_start_matches([' ', '_', '-', '#', '0']);
        let name = rest.split(|symbol: char| !symbol.is_alphanumeric()).next()?;
        let part = NAMES.iter().position(|names| names.contains(&name))?;
        let extension = rest[name.len()..].strip_prefix('.').unwrap_or_default();
        let is_path =
            line[..start].ends_with(['/', '\\']) || extension.starts_with(char::is_alphabetic);
        (!is_path).then_some((start..line.len() - rest.len() + name.len(), part))
    };
    line.match_indices("part").filter_map(label).collect()
}

/// Whether the number between these two texts is a duration.
fn is_timing(before: &str, after: &str) -> bool {
    let units = ["ns", "us", "µs", "μs", "ms", "s", "sec", "secs", "seconds", "milliseconds"];
    let unit = after.trim_start().split(is_no_letter).next();
    let label = before.trim_end_matches([' ', ':', '=']).to_lowercase();
    unit.is_some_and(|unit| units.contains(&unit))
        || ["time", "took", "elapsed", "duration"].iter().any(|word| label.ends_with(word))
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
