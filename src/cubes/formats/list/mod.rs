//! An array as a program prints it or as source code spells it, and tables of numbers.
//!
//! ```text
//! [[0, 1, 0],        [[False  True False]        grid = [".#.",        0 255   0
//!  [0, 0, 1]]         [False False  True]]               "..#"]        0   0 255
//! ```

mod nest;
pub mod points;

use self::nest::Lists;
use super::npy::MAX_RANK;
use super::{Format, Reader, Spec, grid, rows, titles};
use crate::cubes::{Bounds, Pattern};
use crate::error::expected;
use crate::{Error, Remedy, Result, text};

pub(super) static SPEC: Spec =
    Spec { name: "list", dims: 3..=MAX_RANK, read: Some((recognises, read)), ..Spec::DEFAULT };

fn recognises(body: &str) -> bool {
    // Rows such as `010` and `0 1 0` are the puzzle's grid.
    let is_plain = |word: &str| word.len() < 2 && word.bytes().all(|digit| digit < b'2');
    let (line, below) = text::split_line(body);
    let is_table = || match body.contains([' ', ',', ';']) {
        true => !body.split([' ', ',', ';', '\n']).all(is_plain),
        false => !text::is_number(line),
    };
    let is_list = text::is_source(body)
        || (text::starts_with_numbers(body) && is_table())
        || (text::is_title(line) && titles::is_damaged_point(line, below));
    is_list && !points::has_header(body)
}

/// The value of a number or a truth value.
fn number(word: &str) -> Option<f64> {
    match word.as_bytes() {
        // `001` is a row, and not the number 1.
        [b'0', b'0'..=b'9', ..] => None,
        _ => text::truth(word).map(f64::from).or_else(|| text::without_type(word).parse().ok()),
    }
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let lists = &Lists::new(reader.text, body);
    if lists.depth > MAX_RANK {
        let cause = format!("lists may be nested at most {MAX_RANK} deep");
        return Err(Error::limit(cause).at(reader.text, body));
    }
    // A comment in the code may name the rule, as in `// Rule: B36/S23`.
    for line in body.lines().filter(|line| line.contains("ule") || line.contains('/')) {
        let comment = ["//", "/*", "#", "-- "].iter().find_map(|mark| line.split_once(mark));
        comment.inspect(|(_, comment)| reader.read_rule_label(comment.trim_end_matches('/')));
    }
    let pattern = read_grid_or_points(reader, lists)?;
    if lists.depth < 2 {
        grid::check_blank_lines(reader.text, body)?;
    }
    Ok(pattern)
}

fn read_grid_or_points(reader: &mut Reader, lists: &Lists) -> Result<Pattern> {
    let body = lists.body;
    if points::are_certain(lists) {
        return points::read(reader, lists, None);
    }
    // Other numbers than 0 and 1 are no states where they could be points, or are cast to booleans.
    let has_two_states = points::are_possible(reader, lists) || reader.states() == 2;
    let states = if has_two_states || body.contains("bool") { 2 } else { reader.states() };
    let mut cells = Cells { states, spellings: [None; 2], known: [None; 256], saw_number: false };
    let array = match lists.to_array(|item| cells.state(item)) {
        Err(error) if cells.saw_number && lists.is_matrix() => {
            return points::read_if_meant(reader, lists, error);
        }
        array => array?,
    };
    // Many programs store a whole grid as one flat list, which is possible unless its length is prime.
    let is_flat = lists.depth == 1 && lists.is_matrix() && array.shape()[0] == 1;
    if is_flat && (2..=array.len().isqrt()).any(|side| array.len().is_multiple_of(side)) {
        return Err(Error::input("cannot tell whether this flat list is one row or a whole grid")
            .with_help("put brackets around each row, and around all the rows")
            .at(reader.text, body));
    } else if lists.first_row.brackets == "{[" && lists.is_matrix() {
        return Err(Error::input("cannot tell whether these braces hold points or rows")
            .with_help("write points as tuples, or put square brackets around the rows")
            .at(reader.text, body));
    } else if points::has_tuples(lists) && array.iter().any(|&state| state > 1) {
        let as_rows = Remedy::Edit("put square brackets around each row of states".into());
        return Err(Error::input("cannot tell whether these tuples are points or rows of states")
            .with_remedies([as_rows, Remedy::ReadAsPoints(lists.first_row.width)])
            .at(reader.text, body));
    }
    let (mut builder, origin) = (reader.builder(array.ndim()), vec![0; array.ndim()]);
    builder.states(&origin, array.view())?;
    reader.file.frame = Bounds::from_shape(array.shape());
    reader.file.format = if array.ndim() == 2 { Format::Grid } else { Format::List };
    Ok(builder.finish())
}

/// Turns items into states. All dead cells must be written in one way, and so must all the others.
struct Cells {
    /// The number of states that a cell may have.
    states: usize,
    /// How the first dead cell is written, and the first that is not dead: as the symbol given here,
    /// as its state (`0`), or as the 255 of a black and white image (`2`).
    spellings: [Option<u8>; 2],
    /// The state of each one-byte item that has been accepted. Most items need only this lookup.
    known: [Option<u8>; 256],
    /// Whether an item was refused that is a number, and so could be a coordinate.
    saw_number: bool,
}

impl Cells {
    #[inline(always)]
    fn state(&mut self, item: &str) -> Result<u8> {
        let &[byte] = item.as_bytes() else { return self.parse(item) };
        if self.known[usize::from(byte)].is_none() {
            self.known[usize::from(byte)] = Some(self.parse(item)?);
        }
        Ok(self.known[usize::from(byte)].unwrap_or(0))
    }

    fn parse(&mut self, item: &str) -> Result<u8> {
        let (value, highest) = (number(item), self.states - 1);
        let is_state = |value: f64| value == f64::from(value as u8) && value <= highest as f64;
        self.saw_number = value.is_some();
        let (state, spelling) = match (item.as_bytes(), value) {
            (_, Some(value)) if is_state(value) => (value as u8, b'0'),
            (_, Some(255.0)) => (1, b'2'),
            (_, Some(_)) if highest == 1 => return Err(expected("the state 0 or 1", item)),
            (_, Some(_)) => return Err(expected(&format!("a state from 0 to {highest}"), item)),
            (&[dead @ (b'.' | b'-')], _) => (0, dead),
            (&[live], _) if live == b'#' || rows::is_live(live) => (1, live),
            (b"...", _) => return Err(expected("every cell, as np.save writes", item)),
            (b" ", _) => return Err(expected("`.` for a dead cell, or what ends a row", item)),
            _ => return Err(expected("a cell of this row, such as `.`, `#`, 0 or 1", item)),
        };
        let first = *self.spellings[usize::from(state > 0)].get_or_insert(spelling);
        let is_mixed =
            self.spellings.iter().flatten().any(|it| it.is_ascii_digit() != value.is_some());
        if first != spelling || is_mixed {
            return Err(expected("a cell that is written like those before it", item));
        }
        self.saw_number = false;
        Ok(state)
    }
}
