//! Quick tests of what a text looks like. Each puzzle uses them to notice the other's input.

use super::{head, split_line};

pub(crate) const SEPARATORS: [char; 4] = [' ', ',', ';', '\n'];

/// Whether `text` is one or more digits.
pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `word` is a number such as `-1.5e3`. `inf` and `NaN` count as words.
pub(crate) fn is_float(word: &str) -> bool {
    !word.ends_with(char::is_alphabetic) && word.parse::<f64>().is_ok()
}

/// Whether the first line of `text` starts with numbers or truth values. `1.5 hours` is a title.
pub(crate) fn starts_with_numbers(text: &str) -> bool {
    let is_value = |word: &str| is_float(word) || super::truth(word).is_some();
    let mut words = split_line(head(text, 100)).0.split(SEPARATORS).filter(|word| !word.is_empty());
    words.next().is_some_and(is_value) && words.next().is_none_or(is_value)
}

/// Whether `body` is rows of `#` and `.`, or one block of equally long rows of `0` and `1`.
pub(crate) fn looks_like_grid(body: &str) -> bool {
    if body.chars().all(|c| matches!(c, '#' | '.' | '…') || SEPARATORS.contains(&c)) {
        return body.contains(['#', '.']);
    }
    if !body.chars().all(|c| matches!(c, '0' | '1') || SEPARATORS.contains(&c)) {
        return false;
    }
    let width = |row: &str| row.bytes().filter(u8::is_ascii_digit).count();
    let (first, below) = split_line(body);
    let usual = width(first);
    usual > 1 && !below.is_empty() && body.lines().all(|row| width(row) == usual)
}

/// Whether `body` starts with a long line of numbers above a shorter one, as a bingo game does.
pub(crate) fn looks_like_bingo(body: &str) -> bool {
    let start = head(body, 1 << 20);
    let high_digits = start.bytes().filter(|byte| (b'2'..=b'9').contains(byte));
    let count = |line: &str| line.split(SEPARATORS).filter(|word| !word.is_empty()).count();
    let (first, below) = split_line(start);
    start.chars().all(|c| c.is_ascii_digit() || SEPARATORS.contains(&c))
        && count(first) > count(split_line(below).0).max(3)
        && !below.is_empty()
        && high_digits.count() >= 3
}
