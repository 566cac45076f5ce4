//! Works out the shape of the boards from the count of numbers on each line, and checks that they are whole.
//!
//! A group is a run of rows with no blank line between them. It must hold whole boards. The same
//! numbers can be divided into boards in many ways, and the best sign of a wrong way is a number that
//! occurs twice on a board. That is rare on a real board, and almost certain when several are merged.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::lines::{Lines, check_no_board};
use crate::error::counted;
use crate::{Error, Remedy, Result, text};

/// The shape of the boards that follow the lines of `draws` and hold `numbers`. It is square unless `given`.
pub fn shape(
    lines: &Lines,
    draws: Range<usize>,
    numbers: &[u32],
    given: Option<(usize, usize)>,
) -> Result<(usize, usize)> {
    /// A line of this many numbers could be a whole board of 3 x 3.
    const WIDE: usize = 9;
    let Some(first) = lines.next_filled(draws.end) else {
        return Err(lines.error_at_end("expected boards after the drawn numbers", draws.end - 1));
    };
    let width = lines.count(first);
    let shape = given.unwrap_or((width, width));
    let cells = shape.0.saturating_mul(shape.1);
    let (rows, columns) = match cells {
        0 => return Err(Error::setup("a board needs at least one row and one column")),
        // A line may also hold a whole board or a single number, which changes the lines per board.
        _ if width == cells => (1, cells),
        _ if width == 1 && cells <= numbers.len() => (cells, 1),
        _ => shape,
    };
    let boards = Boards { lines, first, rows, columns, is_given: given.is_some() };
    let groups = boards.count_groups(boards.double_spacing(draws.end - 1).unwrap_or(1))?;
    check_no_board(lines, draws, (rows, columns))?;

    let count = numbers.len() / cells;
    let has_repeats = || numbers.chunks(cells).any(|it| FxHashSet::from_iter(it).len() < cells);
    let is_guessed = given.is_none() && (count > groups || (count == 1 && width >= WIDE));
    let cause = if is_guessed && (width == 1 || has_repeats()) {
        "cannot tell the shape of the boards, as no blank lines show it"
    } else if rows < shape.0 && count.is_multiple_of(shape.0) && has_repeats() {
        "these lines have numbers twice, so they may be boards side by side"
    } else {
        return Ok(shape);
    };
    Err(lines.error(cause, first).with_remedies(boards.remedies(None)))
}

struct Boards<'a> {
    lines: &'a Lines<'a>,
    /// The line of the first row.
    first: usize,
    rows: usize,
    columns: usize,
    is_given: bool,
}

impl Boards<'_> {
    /// The number of lines from one row to the next in a double-spaced text. Each row could also be a
    /// board of its own, so this is `None` unless the shape is given or wider gaps separate the boards.
    fn double_spacing(&self, last_draws: usize) -> Option<usize> {
        let Self { lines, first, .. } = *self;
        let line_step = lines.next_filled(first + 1)? - first;
        if line_step == 1 || self.rows == 1 {
            return None;
        }
        let (mut line, mut height, mut has_wider_gap) = (first, 1, false);
        while let Some(next) = lines.next_filled(line + 1) {
            if next - line < line_step {
                return None;
            }
            has_wider_gap |= next - line > line_step;
            (line, height) = (next, height + 1);
        }
        let is_one_board = height == self.rows && first - last_draws > line_step;
        (self.is_given || has_wider_gap || is_one_board).then_some(line_step)
    }

    /// Checks the width of every row, and that blank lines come only between boards.
    fn count_groups(&self, line_step: usize) -> Result<usize> {
        let Self { lines, first, rows, columns, is_given } = *self;
        // Double spacing was inferred from the gaps, so a wider gap must follow every board.
        let may_hold_several = line_step == 1 || is_given;
        let first_height = lines.count_alike(first, line_step, columns);
        let (mut next, mut groups, mut are_alike, mut misfit) = (Some(first), 0, true, None);
        while let Some(start) = next {
            let height = lines.count_alike(start, line_step, columns);
            let past = start + height * line_step;
            if lines.count(past) != 0 {
                let (usual, found) = (counted(columns, "number"), lines.count(past));
                let why = if is_given { "the shape that was given" } else { "the first row" };
                let cause = format!("expected {usual} as in {why}, found {found}");
                let error = lines.error_at_end(cause, past);
                return Err(error.with_remedies((past == first).then(one_below_another)));
            }
            let last = past - line_step;
            if height != rows && !(may_hold_several && height.is_multiple_of(rows)) {
                misfit = misfit.or(Some((last, height)));
            }
            (next, groups) = (lines.next_filled(last + 1), groups + 1);
            are_alike &= height == first_height;
        }
        if groups > 1 && are_alike && first_height != rows {
            let cause = format!(
                "expected boards of {rows}x{columns}, but the blank lines show boards of {first_height}x{columns}"
            );
            return Err(lines.error(cause, first).with_remedies(self.remedies(Some(first_height))));
        }
        let Some((last, height)) = misfit else { return Ok(groups) };
        let found = if groups == 1 { height % rows } else { height };
        let cause = format!("expected {} in this board, found {found}", counted(rows, "row"));
        let error = lines.error_at_end(cause, last);
        Err(if groups == 1 { error.with_remedies(self.remedies(None)) } else { error })
    }

    /// The remedies for boards of an unclear shape. Blank lines may show their `height`.
    fn remedies(&self, height: Option<usize>) -> Vec<Remedy> {
        let (rows, columns) = (height.unwrap_or(1), self.columns);
        // A single row or column may be a whole square board.
        let side = (rows * columns).isqrt();
        let is_flat_square = rows.min(columns) == 1 && side > 1 && side * side == rows * columns;
        let shape = match height {
            None if self.is_given => return vec![one_below_another()],
            _ if is_flat_square => Remedy::UseBoard(side, side),
            Some(_) => Remedy::UseBoard(rows, columns),
            None => Remedy::StateBoard,
        };
        // Rows that are several times as long as a board is high are most likely side by side.
        let is_wide = rows > 1 && columns > rows && columns.is_multiple_of(rows);
        if is_wide { vec![one_below_another(), shape] } else { vec![shape, one_below_another()] }
    }
}

fn one_below_another() -> Remedy {
    let edit =
        "give each row its own line, with no blank lines inside a board and no boards side by side";
    Remedy::Edit(edit.into())
}

/// Refuses a game that stops within its last line, if that shows. `is_lone` says that a single number
/// follows the `draws`, and that no shape was given.
///
/// Most cuts leave a short row or a short board, which the check of the boards' shape finds. A cut
/// exactly between two boards leaves no sign.
pub fn check_not_cut_short(lines: &Lines, draws: usize, is_lone: bool) -> Result<()> {
    /// The numbers on a board of 3 x 3. With fewer draws, a board of one number is plausible.
    const MANY_DRAWS: usize = 9;
    /// The number of lines at the end that are compared.
    const LINES: usize = 20;
    let is_ended = text::onward(lines.text, lines.body)[lines.body.len()..].contains('\n');
    let (last, mut lines_upwards) = (lines.counts.len() - 1, lines.body.rsplit('\n'));
    if is_lone && (draws >= MANY_DRAWS || !is_ended) {
        let cause = "only one number follows the draws, so the file may be cut short";
        let remedies = [Remedy::Edit("get the whole file".into()), Remedy::UseBoard(1, 1)];
        return Err(lines.error_at_end(cause, last).with_remedies(remedies));
    }
    // Where numbers are padded into columns, a row that is cut is spaced like the others, but shorter.
    let last_row = lines_upwards.next().unwrap_or_default();
    let Some(gap) = last_row.rfind(' ').filter(|_| !is_ended) else { return Ok(()) };
    let is_row = |line: &&str| line.split_ascii_whitespace().count() == lines.count(last);
    let above = lines_upwards.take(LINES).filter(is_row);
    let length = above.clone().next().map_or(0, str::len);
    let is_aligned =
        |row: &str| row.len() == length && row.get(gap..=gap) == Some(" ") && !row.ends_with(' ');
    if length > last_row.len()
        && above.clone().all(is_aligned)
        && above.clone().any(|row| row.contains("  "))
    {
        let error = lines.error_at_end("the file seems to be cut short in its last number", last);
        return Err(error.with_help("get the whole file, or end this line if it is complete"));
    }
    Ok(())
}
