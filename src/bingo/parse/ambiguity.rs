//! The same numbers can be divided into boards in many ways. These checks refuse a doubtful way.
//!
//! The best sign of a wrong division is a number that occurs twice on a board. That is rare on a real
//! board, and almost certain when several boards are merged.

use rustc_hash::FxHashSet;

use super::lines::Lines;
use crate::{Error, Remedy, Result};

const ONE_BELOW_ANOTHER: &str = "put each board below the one before, with a line for each row";

/// Checks that `numbers` are likely to be square boards of this `side`, given that blank lines
/// separate them into this many `groups`.
pub fn check_squares(numbers: &[u32], side: usize, groups: usize) -> Result<()> {
    /// A line of this many numbers could be a whole board of 3 x 3.
    const WIDE: usize = 9;
    let boards = numbers.len() / (side * side);
    let is_guessed = boards > groups || (boards == 1 && side >= WIDE);
    let sign = match side {
        _ if !is_guessed => return Ok(()),
        1 => "each line has a single number".into(),
        _ if has_repeats(numbers, side * side) => {
            format!("boards of {side}x{side} would have numbers twice")
        }
        _ => return Ok(()),
    };
    let cause = format!("cannot tell the shape of the boards: no blank lines show it, and {sign}");
    Err(Error::input(cause)
        .with_remedies([shape_advice(side), Remedy::Edit(ONE_BELOW_ANOTHER.into())]))
}

/// Checks that lines which each have as many numbers as a board are not boards side by side.
pub fn check_whole_lines(numbers: &[u32], (rows, columns): (usize, usize)) -> Result<()> {
    let cells = rows * columns;
    if (numbers.len() / cells).is_multiple_of(rows) && has_repeats(numbers, cells) {
        let cause = "these lines have numbers twice, so they may be boards side by side";
        return Err(Error::input(cause).with_help(ONE_BELOW_ANOTHER));
    }
    Ok(())
}

fn has_repeats(numbers: &[u32], cells: usize) -> bool {
    numbers.chunks(cells).any(|board| FxHashSet::from_iter(board).len() < cells)
}

/// A more exact error for boards of the wrong shape, if the rows from line `first` on are wide enough
/// to be several boards side by side.
pub fn side_by_side(
    lines: &Lines,
    first: usize,
    numbers: &[u32],
    given: Option<(usize, usize)>,
) -> Option<Error> {
    let width = lines.count(first);
    let height = lines.count_alike(first, 1, width);
    let (rows, columns) = given.unwrap_or((height, height));
    if rows == 1
        || width <= columns
        || !width.is_multiple_of(columns)
        || !height.is_multiple_of(rows)
    {
        return None;
    }
    let boards = width / columns;
    let cause = format!("these rows look like {boards} boards of {rows}x{columns} side by side");
    // If no blank lines separate the boards, each line could also be a whole board.
    let other_shape = match lines.next_filled(first + height) {
        _ if given.is_some() => None,
        Some(_) => {
            (!has_repeats(numbers, height * width)).then_some(Remedy::UseBoard(height, width))
        }
        None => Some(shape_advice(width)),
    };
    let remedies = [Remedy::Edit(ONE_BELOW_ANOTHER.into())].into_iter().chain(other_shape);
    Some(lines.error(cause, first).with_remedies(remedies))
}

/// The advice for giving the shape of boards whose lines have `width` numbers.
pub fn shape_advice(width: usize) -> Remedy {
    square_of(width).unwrap_or(Remedy::StateBoard)
}

/// The advice to read boards as squares of this many `cells`, if that is a square number.
pub fn square_of(cells: usize) -> Option<Remedy> {
    let side = cells.isqrt();
    (side > 1 && side * side == cells).then_some(Remedy::UseBoard(side, side))
}
