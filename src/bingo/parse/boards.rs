//! Works out the shape of the boards from the count of numbers on each line, and checks it.
//!
//! A group is a run of rows with no blank line between them. It must hold whole boards.

use super::ambiguity;
use super::draws::{self, Draws};
use super::lines::Lines;
use crate::error::counted;
use crate::{Error, Remedy, Result};

/// The shape of the boards that follow `draws` and hold `numbers`. It is square unless `given`.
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
        // A line may also hold a whole board or a single number, which changes the lines per board.
        cells if width == cells => (1, cells),
        cells if width == 1 && cells <= numbers.len() => (cells, 1),
        _ => shape,
    };
    let mut boards =
        Boards { lines, first, rows, columns, is_given: given.is_some(), line_step: 1 };
    boards.line_step = boards.double_spacing(draws).unwrap_or(1);

    let groups = boards.check().map_err(|error| {
        if let Some(error) = ambiguity::side_by_side(lines, first, numbers, given) {
            error
        } else if first == draws.lines.end && error.remedies().is_empty() {
            // With no blank line after the draws, the real mistake may be in where they end.
            error.with_help(
                "only the first line is taken as draws, unless each break in them is at a comma and a blank line follows",
            )
        } else {
            error
        }
    })?;
    boards.check_no_board_in_draws(draws)?;
    match given {
        None => ambiguity::check_squares(numbers, width, groups),
        Some(_) if rows < shape.0 => ambiguity::check_whole_lines(numbers, shape),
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
    /// The number of lines from one row to the next: 1, or more if the text is double-spaced.
    line_step: usize,
}

/// Where a group ends, and how many rows it has.
#[derive(Clone, Copy)]
struct Group {
    last: usize,
    height: usize,
}

impl Boards<'_> {
    /// The line step of a double-spaced text. Each row could also be a board of its own, so this is
    /// `None` unless the shape is given or wider gaps separate the boards.
    fn double_spacing(&self, draws: &Draws) -> Option<usize> {
        let lines = self.lines;
        let line_step = lines.next_filled(self.first + 1)? - self.first;
        if line_step == 1 || self.rows == 1 {
            return None;
        }
        let (mut line, mut height, mut has_wider_gap) = (self.first, 1, false);
        while let Some(next) = lines.next_filled(line + 1) {
            if next - line < line_step {
                return None;
            }
            has_wider_gap |= next - line > line_step;
            (line, height) = (next, height + 1);
        }
        let gap_above = self.first - (draws.lines.end - 1);
        let is_one_board = height == self.rows && gap_above > line_step;
        (self.is_given || has_wider_gap || is_one_board).then_some(line_step)
    }

    /// Checks the width of every row, and that blank lines come only between boards. Returns the
    /// number of groups.
    fn check(&self) -> Result<usize> {
        let first = self.group_at(self.first)?;
        let (mut group, mut groups) = (first, 1);
        let (mut are_alike, mut misfit) = (true, None);
        loop {
            are_alike &= group.height == first.height;
            if misfit.is_none() && !self.holds_boards(group) {
                misfit = Some(group);
            }
            let Some(start) = self.lines.next_filled(group.last + 1) else { break };
            group = self.group_at(start)?;
            groups += 1;
        }
        if groups > 1 && are_alike && first.height != self.rows {
            return Err(self.other_height(first.height));
        }
        misfit.map_or(Ok(groups), |group| Err(self.wrong_height(group, groups)))
    }

    /// The group whose first row is on line `start`.
    #[inline(always)]
    fn group_at(&self, start: usize) -> Result<Group> {
        let height = self.lines.count_alike(start, self.line_step, self.columns);
        let past = start + height * self.line_step;
        if self.lines.count(past) != 0 {
            return Err(self.wrong_width(past));
        }
        Ok(Group { last: past - self.line_step, height })
    }

    fn holds_boards(&self, group: Group) -> bool {
        // Double spacing was inferred from the gaps, so a wider gap must follow every board.
        let may_hold_several = self.line_step == 1 || self.is_given;
        group.height == self.rows || (may_hold_several && group.height.is_multiple_of(self.rows))
    }

    /// Checks that no board was taken for draws, which could happen if its rows end in commas.
    fn check_no_board_in_draws(&self, draws: &Draws) -> Result<()> {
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

    /// The error for groups that all have this `height`, which is not that of a board.
    fn other_height(&self, height: usize) -> Error {
        let Self { rows, columns, .. } = *self;
        let cause = format!(
            "expected boards of {rows}x{columns}, but the blank lines show boards of {height}x{columns}"
        );
        let flattened = ambiguity::square_of(height * columns).filter(|_| height.min(columns) == 1);
        let mut remedies = vec![flattened.unwrap_or(Remedy::UseBoard(height, columns))];
        if height == 1 {
            let edit = "remove the blank lines inside boards, and give each row its own line";
            remedies.insert(0, Remedy::Edit(edit.into()));
        }
        self.lines.error(cause, self.first).with_remedies(remedies)
    }

    /// The error for `group`, one of this many `groups`, which does not hold whole boards.
    fn wrong_height(&self, group: Group, groups: usize) -> Error {
        let found = if groups == 1 { group.height % self.rows } else { group.height };
        let fault = if found > self.rows {
            "this board is too long"
        } else if self.lines.next_filled(group.last + 1).is_none() {
            "the last board is unfinished"
        } else {
            "this board ends here"
        };
        let cause = format!("{fault}: expected {}, found {found}", counted(self.rows, "row"));
        let remedy = (groups == 1 && !self.is_given).then(|| ambiguity::shape_advice(self.columns));
        self.lines.error_at_end(cause, group.last).with_remedies(remedy)
    }

    #[cold]
    fn wrong_width(&self, line: usize) -> Error {
        let lines = self.lines;
        // The first row sets the width, but is itself the wrong one if the next two agree.
        let is_second = lines.next_filled(self.first + 1) == Some(line);
        let third = lines.next_filled(line + 1).map(|third| lines.count(third));
        let is_first_wrong = !self.is_given && is_second && third == Some(lines.count(line));
        let (odd, width) =
            if is_first_wrong { (self.first, lines.count(line)) } else { (line, self.columns) };

        let (expected, found) = (counted(width, "number"), lines.count(odd));
        let why = if self.is_given { "the shape that was given" } else { "the other rows" };
        self.lines.error_at_end(format!("expected {expected} as in {why}, found {found}"), odd)
    }
}
