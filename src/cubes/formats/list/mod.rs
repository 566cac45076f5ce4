//! An array as a program prints it or as source code spells it, and tables of numbers.
//!
//! ```text
//! [[0, 1, 0],        [[False  True False]        grid = [".#.",        0 255   0
//!  [0, 0, 1]]         [False False  True]]               "..#"]        0   0 255
//! ```

mod nest;
pub mod points;

use self::nest::Lists;
use super::{Format, Read, Reader, Spec, grid, rows, titles};
use crate::cubes::Pattern;
use crate::error::{expected, quoted};
use crate::{Error, Result, text};

pub(super) static SPEC: Spec = Spec {
    name: "list",
    extension: None,
    dims: 3..=MAX_RANK,
    keeps: &[],
    read: Read::Text { recognises, read },
    write: None,
    beyond_golly: |_| None,
};

/// NumPy's limit on the number of axes.
const MAX_RANK: usize = 64;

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
    let lists = Lists::new(reader.text, body);
    if lists.depth > MAX_RANK {
        let cause = format!("lists may be nested at most {MAX_RANK} deep");
        return Err(Error::limit(cause).at(reader.text, body));
    }
    read_comments(reader, body);
    let pattern = read_grid_or_points(reader, &lists)?;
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
    // NumPy wraps a long row over several lines, and many programs store a grid as one flat list.
    let is_flat = lists.depth == 1 && lists.is_matrix() && array.shape()[0] == 1;
    let is_square = array.len() > 1 && array.len().isqrt().pow(2) == array.len();
    if is_flat && (is_square || reader.text.trim_ascii().contains('\n')) {
        return Err(Error::input("cannot tell whether this flat list is one row or a whole grid")
            .with_help("put brackets around each row, and around all the rows")
            .at(reader.text, body));
    }
    let (mut builder, origin) = (reader.builder(array.ndim()), vec![0; array.ndim()]);
    builder.states(&origin, array.view())?;
    reader.frame = array.shape().iter().map(|&side| 0..side as i64).collect();
    reader.format = if array.ndim() == 2 { Format::Grid } else { Format::List };
    Ok(builder.finish())
}

/// How a cell is written: as its state, as the 255 of a black and white image, or as a symbol.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    State,
    White,
    Symbol(u8),
}

/// Turns items into states. All dead cells must be written in one way, and so must all the others.
struct Cells {
    /// The number of states that a cell may have.
    states: usize,
    /// The spelling of the first dead cell, and of the first that is not dead.
    spellings: [Option<Spelling>; 2],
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
            (_, Some(value)) if is_state(value) => (value as u8, Spelling::State),
            (_, Some(255.0)) => (1, Spelling::White),
            (_, Some(_)) if highest == 1 => return Err(expected("the state 0 or 1", item)),
            (_, Some(_)) => return Err(expected(&format!("a state from 0 to {highest}"), item)),
            (&[dead @ (b'.' | b'-')], _) => (0, Spelling::Symbol(dead)),
            (&[live], _) if live == b'#' || rows::is_live(live) => (1, Spelling::Symbol(live)),
            _ => return Err(no_cell(item)),
        };
        let first = *self.spellings[usize::from(state > 0)].get_or_insert(spelling);
        let is_symbol = |spelling: &Spelling| matches!(spelling, Spelling::Symbol(_));
        if first != spelling
            || self.spellings.iter().flatten().any(|it| is_symbol(it) == value.is_some())
        {
            let found = quoted(item);
            return Err(Error::input(format!("{found} is not written like the cells before it")));
        }
        self.saw_number = false;
        Ok(state)
    }
}

fn no_cell(item: &str) -> Error {
    match item {
        "..." => Error::input("part of this array was left out when it was printed")
            .with_help("write all of it, as with np.save or np.savetxt"),
        " " => Error::input("cannot tell whether this space is a dead cell or ends a row")
            .with_help("write each dead cell as `.`, and give each row its own line or string"),
        _ => expected("a cell of this row, such as `.`, `#`, 0 or 1", item),
    }
}

/// Takes any rule that a comment in the code names, as in `// Rule: B36/S23`.
fn read_comments(reader: &mut Reader, body: &str) {
    for line in text::lines(body).filter(|line| line.contains("ule") || line.contains('/')) {
        let comment = ["//", "/*", "#", "-- "].iter().find_map(|mark| line.split_once(mark));
        comment.inspect(|(_, comment)| {
            reader.rules.read_label(reader.text, comment.trim_end_matches('/'))
        });
    }
}
