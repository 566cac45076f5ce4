//! A chart of boards against draws, in which each board's bar ends at the draw on which it wins.

use std::path::Path;

use overcompute::bingo::{Game, Outcome, Win};
use overcompute::ndarray::{Array2, Axis};

use super::canvas::{Canvas, LINE, MARGIN, TITLE_LINE, text_width, title_width};
use super::palette::{FULL, INK, ORANGE, shade};
use crate::cli::prose::counted;
use crate::cli::{Failure, Result, files};
use crate::render::chart::round_step;
use crate::render::scene::Bins;

/// The maximum width and height of the plot, in pixels.
const PLOT: (usize, usize) = (700, 500);
/// The height of the title, the key and the labels of the draws.
const HEAD: usize = 62;

/// Refuses a file name whose extension is not `.png`.
pub fn check_name(path: &Path) -> Result {
    match &*files::extension(path) {
        "png" => Ok(()),
        _ => Err(Failure::usage("--picture writes a .png file")),
    }
}

pub fn png(game: &Game, outcome: &Outcome) -> Vec<u8> {
    let plot = Plot::new(game.boards().dim().0, game.draws().len());
    let title = format!("{}, {}", counted(plot.sizes.1, "board"), counted(plot.sizes.0, "draw"));
    let label =
        |which, win: Win| format!("{which}: board {}, draw {}", win.board + 1, win.draw + 1);
    let (first, last) = (outcome.first(), outcome.last());
    let labels = [label("first", first), label("last", last)];

    let (key, (right, bottom)) = (plot.key(), plot.corner(plot.draws.count, plot.boards.count));
    let widest = labels.iter().map(|label| text_width(label)).fold(0, usize::max);
    let width = (right + 10 + widest).max(MARGIN + title_width(&title).max(text_width(&key)));
    let mut canvas = Canvas::new((width + MARGIN, bottom + LINE + MARGIN));
    canvas.title((MARGIN, MARGIN), &title);
    canvas.text((MARGIN, MARGIN + TITLE_LINE), &key);
    plot.bars(&mut canvas, outcome);
    plot.axes(&mut canvas);

    // Two labels that would overlap move apart.
    let [mut first_y, mut last_y] = [first, last].map(|win| plot.centre(win).1 - 3);
    if last_y >= first_y {
        last_y = last_y.max(first_y + LINE);
    } else {
        first_y = first_y.max(last_y + LINE);
    }
    for ((win, label), y) in [first, last].into_iter().zip(&labels).zip([first_y, last_y]) {
        plot.point_at(&mut canvas, win);
        canvas.text((right + 10, y), label);
    }
    canvas.into_png()
}

struct Plot {
    /// The number of draws, and of boards.
    sizes: (usize, usize),
    draws: Bins,
    boards: Bins,
    /// The width and height of a bin in pixels.
    cell: (usize, usize),
    left: usize,
}

impl Plot {
    fn new(boards: usize, draws: usize) -> Self {
        let left = MARGIN + text_width("board").max(text_width(&boards.to_string())) + 6;
        let sizes = (draws, boards);
        let draws = Bins::at_most(PLOT.0, &(0..draws as i64));
        let boards = Bins::at_most(PLOT.1, &(0..boards as i64));
        let cell = ((PLOT.0 / draws.count).min(20), (PLOT.1 / boards.count).min(20));
        Self { sizes, draws, boards, cell, left }
    }

    fn corner(&self, column: usize, row: usize) -> (usize, usize) {
        (self.left + column * self.cell.0, MARGIN + HEAD + row * self.cell.1)
    }

    fn centre(&self, win: Win) -> (usize, usize) {
        let (x, y) = self.corner(self.draws.of(win.draw as i64), self.boards.of(win.board as i64));
        (x + self.cell.0 / 2, y + self.cell.1 / 2)
    }

    fn key(&self) -> String {
        match self.boards.step {
            1 => "a bar ends in a dark cell at the draw on which its board wins".into(),
            step => format!("a row is {step} boards: the darker, the fewer have won"),
        }
    }

    fn bars(&self, canvas: &mut Canvas, outcome: &Outcome) {
        let mut wins = Array2::<u32>::zeros((self.boards.count, self.draws.count));
        for win in outcome.ranking() {
            wins[[self.boards.of(win.board as i64), self.draws.of(win.draw as i64)]] += 1;
        }
        let mut won = wins.clone();
        won.accumulate_axis_inplace(Axis(1), |&before, now| *now += before);
        let step = self.boards.step as usize;
        // Bars that are thick enough get a gap between them.
        let (width, height) = self.cell;
        let size = (width, if height >= 4 { height - 1 } else { height });
        for ((row, column), &won) in won.indexed_iter() {
            let boards_in_row = step.min(self.sizes.1 - row * step);
            let playing = 1.0 - f64::from(won) / boards_in_row as f64;
            let colour = match step {
                1 if wins[[row, column]] > 0 => FULL,
                1 => shade(0.3 * playing),
                _ => shade(0.8 * playing),
            };
            canvas.fill(self.corner(column, row), size, colour);
        }
    }

    /// Numbers the draws along the top and the boards down the side, from 1.
    fn axes(&self, canvas: &mut Canvas) {
        let top = MARGIN + HEAD;
        canvas.text((self.left, top - 2 * LINE), "draw");
        canvas.text((MARGIN, top - LINE), "board");
        let room = text_width(&self.sizes.0.to_string()) + 12;
        for draw in ticks(self.sizes.0, self.draws.count * self.cell.0 / room) {
            let x = self.corner(self.draws.of(draw as i64 - 1), 0).0 + self.cell.0 / 2;
            let text = draw.to_string();
            canvas.text((x + 1 - text_width(&text) / 2, top - LINE), &text);
            canvas.fill((x, top - 3), (1, 3), INK);
        }
        for board in ticks(self.sizes.1, self.boards.count * self.cell.1 / (LINE + 6)) {
            let y = self.corner(0, self.boards.of(board as i64 - 1)).1 + self.cell.1 / 2;
            let text = board.to_string();
            canvas.text((self.left - 6 - text_width(&text), y - 3), &text);
            canvas.fill((self.left - 3, y), (3, 1), INK);
        }
    }

    /// Marks a win, and draws a line from it to its label at the right edge.
    fn point_at(&self, canvas: &mut Canvas, win: Win) {
        let ((x, y), right) = (self.centre(win), self.corner(self.draws.count, 0).0);
        canvas.fill((x, y), (right + 7 - x, 1), INK);
        canvas.fill((x - 5, y - 5), (11, 11), INK);
        canvas.fill((x - 4, y - 4), (9, 9), ORANGE);
    }
}

/// At most `room` round numbers from 1 to `last`.
fn ticks(last: usize, room: usize) -> impl Iterator<Item = usize> {
    let step = round_step(last as f64 / room.max(1) as f64) as usize;
    (step..=last).step_by(step)
}
