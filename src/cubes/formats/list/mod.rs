//! An array as a program prints it or as source code spells it, and tables of numbers.
//!
//! ```text
//! [[0, 1, 0],        [[False  True False]        grid = [".#.",        0 255   0
//!  [0, 0, 1]]         [False False  True]]               "..#"]        0   0 255
//! ```

mod nest;
pub mod points;

use self::nest::Nesting;
use super::{Format, Read, Reader, Spec, rows};
use crate::cubes::Pattern;
use crate::error::{expected, quoted};
use crate::{Error, Result, text};

pub(super) static SPEC: Spec = Spec {
    name: "list",
    extension: None,
    dims: 3..=MAX_RANK,
    keeps: &[],
    read: Read::Text { claims, read },
    write: None,
    beyond_golly: |_| None,
};

/// As in NumPy.
const MAX_RANK: usize = 64;

fn claims(body: &str) -> bool {
    // Rows such as `010` and `0 1 0` are the puzzle's grid.
    let is_plain = |word: &str| word.len() < 2 && word.bytes().all(|digit| digit < b'2');
    let is_table = || match body.contains([' ', ',', ';']) {
        true => !body.split([' ', ',', ';', '\n']).all(is_plain),
        false => !text::is_number(text::split_line(body).0),
    };
    (text::is_source(body) && !points::has_header(body))
        || (text::starts_with_numbers(body) && is_table())
}

/// The value of a number or a truth value.
fn number(word: &str) -> Option<f64> {
    match word.as_bytes() {
        b"0" => Some(0.0),
        b"1" => Some(1.0),
        // `001` is a row, and not the number 1.
        [b'0', b'0'..=b'9', ..] => None,
        _ => text::without_type(word).parse().ok().or_else(|| text::truth(word).map(f64::from)),
    }
}

/// 0 for a dead cell, and for a live one a number that tells its way of being written from others.
fn cell(item: &str) -> Option<u16> {
    match (item.as_bytes(), number(item)) {
        (b".", _) | (_, Some(0.0)) => Some(0),
        (_, Some(value @ (1.0 | 255.0))) => Some(value as u16),
        (&[symbol], _) if symbol == b'#' || rows::is_live(symbol) => Some(symbol.into()),
        _ => None,
    }
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let nesting = Nesting::of(body);
    let rank = nesting.rank();
    if rank > MAX_RANK {
        return Err(Error::limit(format!("lists go {MAX_RANK} deep at most")).at(reader.text, body));
    }
    read_comments(reader, body);
    if rank == 2 && points::is_set(body) {
        return points::read(reader, body, None);
    }
    let (mut cells, mut first_live, mut has_other_number) = (reader.builder(rank), None, false);
    let mut add_cell = |index: &[i64], item: &str| match cell(item) {
        Some(0) => Ok(()),
        Some(live) if live == *first_live.get_or_insert(live) => {
            cells.word(&index[..rank - 1], index[rank - 1], 1)
        }
        other => {
            has_other_number = number(item).is_some();
            Err(no_cell(item, other.is_some()))
        }
    };
    match nesting.walk(reader.text, body, &mut add_cell) {
        Ok(shape) => {
            reader.set_frame(&vec![0; rank], &shape);
            reader.format = if rank == 2 { Format::Grid } else { Format::List };
            Ok(cells.finish())
        }
        Err(error) if has_other_number && rank == 2 => points::read(reader, body, Some(error)),
        Err(error) => Err(error),
    }
}

/// Takes any rule that a comment in the code is labelled with.
fn read_comments(reader: &mut Reader, body: &str) {
    for line in text::lines(body).filter(|line| line.contains("ule")) {
        let comment = ["//", "# ", "-- "].iter().find_map(|mark| line.split_once(mark));
        comment.inspect(|(_, comment)| reader.rules.read_label(reader.text, comment));
    }
}

/// The error for an `item` that is no cell, or that `is_live` in another way than the first live one.
fn no_cell(item: &str, is_live: bool) -> Error {
    match item {
        "..." => Error::input("part of this array was left out when it was printed")
            .with_help("write all of it, as with np.save or np.savetxt"),
        " " => Error::input("cannot tell whether this space is a dead cell")
            .with_help("write each dead cell as `.`, with nothing between cells"),
        _ if is_live => Error::input(format!(
            "{} is not how the live cells before it are written",
            quoted(item)
        )),
        _ => expected("a cell that is `.` or `#`, or 0 or 1", item),
    }
}
