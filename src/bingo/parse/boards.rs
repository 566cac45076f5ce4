//! Works out the shape of the boards from the count of numbers on each line, and checks it.
//!
//! A block is a run of rows with no break between them. It must hold whole boards.

use super::draws::{self, Draws};
use super::guesses;
use super::lines::Lines;
use crate::error::counted;
use crate::{Error, Remedy, Result};

/// The rows and columns of the boards that follow `draws` and hold `numbers`. They are square
/// unless `given`.
pub fn shape(
    lines: &Lines,
    draws: &Draws,
    numbers: &[u32],
    given: Option<(usize, usize)>,
) -> Result<(usize, usize)> {
    let Some(first) = lines.next_filled(draws.lines.end) else {
        let last = draws.lines.end - 1;
        return Err(lines.error_at_end("expected boards after the drawn numbers", last));
    };
    let width = lines.count(first);
    let shape = given.unwrap_or((width, width));
    let (rows, columns) = match shape.0.saturating_mul(shape.1) {
        0 => return Err(Error::setup("a board needs at least one row and one column")),
        // The lines that a board takes, if each holds all of it or a single number.
        cells if width == cells => (1, cells),
        cells if width == 1 && cells <= numbers.len() => (cells, 1),
        _ => shape,
    };
    let mut boards = Boards { lines, first, rows, columns, is_given: given.is_some(), pitch: 1 };
    boards.pitch = boards.double_spacing(draws).unwrap_or(1);

    let blocks = boards.check().map_err(|error| {
        if let Some(error) = guesses::side_by_side(lines, first, numbers, given) {
            error
        } else if first == draws.lines.end && error.remedies().is_empty() {
            // With no blank line after the draws, the fault may lie in where they end.
            error.with_help(
                "only the first line is taken as draws, unless each break in them is at a comma and a blank line follows",
            )
        } else {
            error
        }
    })?;
    boards.check_none_among(draws)?;
    match given {
        None => guesses::check_squares(numbers, width, blocks),
        Some(_) if rows < shape.0 => guesses::check_whole_lines(numbers, shape),
        Some(_) => Ok(()),
    }
    .map_err(|error| error.at(lines.text, lines.line(first)))?;
    Ok(shape)
}

struct Boards<'a> {
    lines: &'a Lines<'a>,
    /// The line of the first row.
    first: usize,
    rows: usize,
    columns: usize,
    is_given: bool,
    /// From one row of a block to the next, in lines: 1, or more if the text is double-spaced.
    pitch: usize,
}

/// Where a block ends, and how many rows it has.
#[derive(Clone, Copy)]
struct Block {
    last: usize,
    height: usize,
}

impl Boards<'_> {
    /// The pitch of a text that has blank lines after every row, if that is sure to be spacing.
    /// Each row could also be a board, unless the shape is given or wider gaps mark the boards.
    fn double_spacing(&self, draws: &Draws) -> Option<usize> {
        let lines = self.lines;
        let pitch = lines.next_filled(self.first + 1)? - self.first;
        if pitch == 1 || self.rows == 1 {
            return None;
        }
        let (mut line, mut height, mut has_wider_gap) = (self.first, 1, false);
        while let Some(next) = lines.next_filled(line + 1) {
            if next - line < pitch {
                return None;
            }
            has_wider_gap |= next - line > pitch;
            (line, height) = (next, height + 1);
        }
        let gap_above = self.first - (draws.lines.end - 1);
        let is_one_board = height == self.rows && gap_above > pitch;
        (self.is_given || has_wider_gap || is_one_board).then_some(pitch)
    }

    /// Checks the width of every row, and that breaks come only between boards. Counts the blocks.
    fn check(&self) -> Result<usize> {
        let first = self.block_at(self.first)?;
        let (mut block, mut blocks) = (first, 1);
        let (mut are_alike, mut misfit) = (true, None);
        loop {
            are_alike &= block.height == first.height;
            if misfit.is_none() && !self.holds_boards(block) {
                misfit = Some(block);
            }
            let Some(start) = self.lines.next_filled(block.last + 1) else { break };
            block = self.block_at(start)?;
            blocks += 1;
        }
        if blocks > 1 && are_alike && first.height != self.rows {
            return Err(self.other_height(first.height));
        }
        misfit.map_or(Ok(blocks), |block| Err(self.wrong_height(block, blocks)))
    }

    /// The block whose first row is on line `start`.
    #[inline(always)]
    fn block_at(&self, start: usize) -> Result<Block> {
        let height = self.lines.streak(start, self.pitch, self.columns);
        let past = start + height * self.pitch;
        if self.lines.count(past) != 0 {
            return Err(self.wrong_width(past));
        }
        Ok(Block { last: past - self.pitch, height })
    }

    fn holds_boards(&self, block: Block) -> bool {
        // Spacing was guessed from the gaps, so they must mark every board.
        let may_hold_several = self.pitch == 1 || self.is_given;
        block.height == self.rows || (may_hold_several && block.height.is_multiple_of(self.rows))
    }

    /// With commas at the ends of its lines, a first board would pass for more draws.
    fn check_none_among(&self, draws: &Draws) -> Result<()> {
        let is_row = |line| self.lines.count(line) == self.columns;
        let (start, mut rest) = (draws.lines.start, draws.lines.start + 1..draws.lines.end);
        let is_like_a_board = draws.lines.len() == self.rows && draws.lines.clone().all(is_row);
        if self.rows > 1 && is_like_a_board && self.lines.has_commas(self.first) {
            return Err(draws::missing(self.lines, start));
        }
        if self.rows > 1 && rest.len() == self.rows && !is_row(start) && rest.all(is_row) {
            let cause = "cannot tell whether this is the first board or more draws";
            let error = self.lines.error(cause, start + 1);
            return Err(error.with_help("put the draws on one line, and a blank line after them"));
        }
        Ok(())
    }

    /// The error for blocks that all have this `height`, which is not that of a board.
    fn other_height(&self, height: usize) -> Error {
        let Self { rows, columns, .. } = *self;
        let cause = format!(
            "expected boards of {rows}x{columns}, but the blank lines show boards of {height}x{columns}"
        );
        let flattened = guesses::square_of(height * columns).filter(|_| height.min(columns) == 1);
        let mut remedies = vec![flattened.unwrap_or(Remedy::UseBoard(height, columns))];
        if height == 1 {
            let edit = "remove the blank lines inside boards, and give each row its own line";
            remedies.insert(0, Remedy::Edit(edit.into()));
        }
        self.lines.error(cause, self.first).with_remedies(remedies)
    }

    /// The error for `block`, one of this many `blocks`, which does not hold whole boards.
    fn wrong_height(&self, block: Block, blocks: usize) -> Error {
        let found = if blocks == 1 { block.height % self.rows } else { block.height };
        let fault = if found > self.rows {
            "this board is too long"
        } else if self.lines.next_filled(block.last + 1).is_none() {
            "the last board is unfinished"
        } else {
            "this board ends here"
        };
        let cause = format!("{fault}: expected {}, found {found}", counted(self.rows, "row"));
        let remedy = (blocks == 1 && !self.is_given).then(|| guesses::cure(self.columns));
        self.lines.error_at_end(cause, block.last).with_remedies(remedy)
    }

    #[cold]
    fn wrong_width(&self, line: usize) -> Error {
        let lines = self.lines;
        // The first row sets the width, but is itself to blame if the next two agree against it.
        let is_second = lines.next_filled(self.first + 1) == Some(line);
        let third = lines.next_filled(line + 1).map(|third| lines.count(third));
        let is_outvoted = !self.is_given && is_second && third == Some(lines.count(line));
        let (odd, width) =
            if is_outvoted { (self.first, lines.count(line)) } else { (line, self.columns) };

        let (expected, found) = (counted(width, "number"), lines.count(odd));
        let why = if self.is_given { "the shape that was given" } else { "the other rows" };
        self.lines.error_at_end(format!("expected {expected} as in {why}, found {found}"), odd)
    }
}
