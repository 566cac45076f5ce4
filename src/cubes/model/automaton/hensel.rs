//! Alan Hensel's letters, which tell apart the arrangements of a number of neighbours.
//!
//! `2a` is two neighbours side by side, and `2-a` any other two. An arrangement keeps its letter
//! when it is turned or mirrored.

use super::transition::MIDDLE;
use crate::error::{expected, quoted};
use crate::{Error, Result};

/// One arrangement for each letter, as three rows of three cells. An arrangement of 5 to 7
/// neighbours is not listed, because it has the same letter as its complement.
#[rustfmt::skip]
const ARRANGEMENTS: [(char, usize); 31] = [
    ('c', 0b100_000_000), ('e', 0b010_000_000),

    ('c', 0b101_000_000), ('e', 0b010_100_000), ('k', 0b100_001_000), ('a', 0b110_000_000),
    ('i', 0b010_000_010), ('n', 0b100_000_001),

    ('c', 0b101_000_100), ('e', 0b010_101_000), ('k', 0b100_001_010), ('a', 0b110_100_000),
    ('i', 0b111_000_000), ('n', 0b101_001_000), ('y', 0b101_000_010), ('q', 0b110_000_001),
    ('j', 0b110_001_000), ('r', 0b110_000_010),

    ('c', 0b101_000_101), ('e', 0b010_101_010), ('k', 0b101_100_010), ('a', 0b111_001_000),
    ('i', 0b101_101_000), ('n', 0b111_000_100), ('y', 0b101_001_100), ('q', 0b110_100_001),
    ('j', 0b110_001_010), ('r', 0b110_101_000), ('t', 0b111_000_010), ('w', 0b110_001_001),
    ('z', 0b110_000_011),
];

const NEIGHBOURS: usize = 0b111_101_111;

/// Whether `symbol` is one of the letters.
pub(super) fn is_letter(symbol: char) -> bool {
    ARRANGEMENTS.iter().any(|&(letter, _)| letter == symbol)
}

/// The letters of `count` neighbours in alphabetical order, each with one of its arrangements.
/// 0 and 8 have one arrangement, whose letter is a space.
fn letters(count: u32) -> Vec<(char, usize)> {
    let mut letters = match count {
        0 => vec![(' ', 0)],
        1..=4 => ARRANGEMENTS.into_iter().filter(|it| it.1.count_ones() == count).collect(),
        _ => letters(8 - count).iter().map(|&(letter, dead)| (letter, NEIGHBOURS ^ dead)).collect(),
    };
    letters.sort_unstable();
    letters
}

/// The eight ways to turn and mirror `cells`.
fn symmetries(cells: usize) -> impl Iterator<Item = usize> {
    // Each permutation gives the source of each of the nine cells.
    const TURN: [usize; 9] = [6, 3, 0, 7, 4, 1, 8, 5, 2];
    const MIRROR: [usize; 9] = [2, 1, 0, 5, 4, 3, 8, 7, 6];
    let apply =
        |cells: usize, from: [usize; 9]| (0..9).map(|to| (cells >> from[to] & 1) << to).sum();
    let turns = std::iter::successors(Some(cells), move |&cells| Some(apply(cells, TURN)));
    turns.take(4).flat_map(move |cells| [cells, apply(cells, MIRROR)])
}

/// The table for births and survivals such as `3` and `2-i34q`.
pub(super) fn parse(births: &str, survivals: &str) -> Result<[bool; 512]> {
    let mut table = [false; 512];
    for (mut rest, middle) in [(births, 0), (survivals, MIDDLE)] {
        // A count may be repeated only in the same form: bare, or with letters and no `-`.
        let mut forms = [None; 9];
        while let Some(first) = rest.chars().next() {
            let count = first.to_digit(9).ok_or_else(|| expected("a count from 0 to 8", rest))?;
            let end = rest[1..].find(|c: char| c.is_ascii_digit()).map_or(rest.len(), |at| at + 1);
            let item;
            (item, rest) = rest.split_at(end);
            let form = (item.len() == 1, item[1..].starts_with('-'));
            if forms[count as usize].replace(form).is_some_and(|was| was != form || form.1) {
                return Err(Error::input(format!("the count {count} is given twice")));
            }
            for cells in arrangements(count, &item[1..])?.into_iter().flat_map(symmetries) {
                table[cells | middle] = true;
            }
        }
    }
    Ok(table)
}

/// One arrangement for each letter of `count` that `choice` selects. An empty `choice` selects all.
fn arrangements(count: u32, choice: &str) -> Result<Vec<usize>> {
    let named = choice.strip_prefix('-').unwrap_or(choice);
    let is_except = choice.is_empty() || choice.starts_with('-');
    let letters = letters(count);
    let is_known = |symbol| is_letter(symbol) && letters.iter().any(|it| it.0 == symbol);
    if let Some(stray) = named.chars().find(|&symbol| !is_known(symbol)) {
        let stray = quoted(&stray.to_string());
        return Err(Error::input(format!("no arrangement of {count} has the letter {stray}")));
    }
    Ok(letters.iter().filter(|it| named.contains(it.0) != is_except).map(|it| it.1).collect())
}

/// The births and survivals of `table` in Golly's shortest notation, if the table is isotropic.
pub(super) fn spell(table: &[bool; 512]) -> Option<[String; 2]> {
    let is_isotropic = |cells: usize| symmetries(cells).all(|other| table[other] == table[cells]);
    let spell_count = |count: u32, middle: usize| {
        let chosen = |is_in: bool| -> String {
            let letters = letters(count).into_iter();
            letters.filter(|it| table[it.1 | middle] == is_in).map(|it| it.0).collect()
        };
        match (chosen(true), chosen(false)) {
            (taken, _) if taken.is_empty() => String::new(),
            (_, left) if left.is_empty() => count.to_string(),
            (taken, left) if left.len() + 1 < taken.len() => format!("{count}-{left}"),
            (taken, _) => format!("{count}{taken}"),
        }
    };
    let spell_half = |middle| (0..=8).map(|count| spell_count(count, middle)).collect();
    (0..512).all(is_isotropic).then(|| [0, MIDDLE].map(spell_half))
}
