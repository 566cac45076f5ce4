//! A chart of boards against draws, in which each board's bar ends at the draw on which it wins.

use overcompute::bingo::{Game, Outcome};
use overcompute::ndarray::{Array2, Axis};

use super::canvas::{Canvas, LINE, MARGIN, TITLE_LINE, text_width, title_width};
use super::palette::{FULL, INK, ORANGE, shade};
use crate::cli::prose::counted;
use crate::render::chart::round_step;
use crate::render::scene::Bins;

/// The maximum width and height of the plot, in pixels.
const PLOT: (usize, usize) = (700, 500);
/// The height of the title, the key and the labels of the draws.
const HEAD: usize = 62;

pub fn png(game: &Game, outcome: &Outcome) -> Vec<u8> {
    let (boards, draws) = (game.boards().dim().0, game.draws().len());
    let columns = Bins::at_most(PLOT.0, &(0..draws as i64));
    let rows = Bins::at_most(PLOT.1, &(0..boards as i64));
    // The size of a bin, and the edges of the plot, in pixels.
    let (width, height) = ((PLOT.0 / columns.count).min(20), (PLOT.1 / rows.count).min(20));
    let left = MARGIN + text_width("board").max(text_width(&boards.to_string())) + 6;
    let (top, right) = (MARGIN + HEAD, left + columns.count * width);
    let x_of = |draw: usize| left + columns.of(draw as i64) * width + width / 2;
    let y_of = |board: usize| top + rows.of(board as i64) * height + height / 2;

    let title = format!("{}, {}", counted(boards, "board"), counted(draws, "draw"));
    let key = match rows.step {
        1 => "a bar ends in a dark cell at the draw on which its board wins".into(),
        step => format!("a row is {step} boards: the darker, the fewer have won"),
    };
    let mut marks = [("first", outcome.first()), ("last", outcome.last())].map(|(which, win)| {
        let label = format!("{which}: board {}, draw {}", win.board + 1, win.draw + 1);
        (x_of(win.draw), y_of(win.board), label)
    });
    let widest = marks.iter().map(|mark| text_width(&mark.2)).fold(0, usize::max);
    let used = (right + 10 + widest).max(MARGIN + title_width(&title).max(text_width(&key)));
    let mut canvas = Canvas::new((used + MARGIN, top + rows.count * height + LINE + MARGIN));
    canvas.title((MARGIN, MARGIN), &title);
    canvas.text((MARGIN, MARGIN + TITLE_LINE), &key);

    // Bars that are thick enough get a gap between them.
    let size = (width, if height >= 4 { height - 1 } else { height });
    for ((row, column), &colour) in bars(outcome, rows, columns).indexed_iter() {
        canvas.fill((left + column * width, top + row * height), size, colour);
    }

    // Number the draws along the top and the boards down the side, from 1.
    canvas.text((left, top - 2 * LINE), "draw");
    canvas.text((MARGIN, top - LINE), "board");
    for draw in ticks(draws, (right - left) / (text_width(&draws.to_string()) + 12)) {
        let (x, text) = (x_of(draw - 1), draw.to_string());
        canvas.text((x + 1 - text_width(&text) / 2, top - LINE), &text);
        canvas.fill((x, top - 3), (1, 3), INK);
    }
    for board in ticks(boards, rows.count * height / (LINE + 6)) {
        let (y, text) = (y_of(board - 1), board.to_string());
        canvas.text((left - 6 - text_width(&text), y - 3), &text);
        canvas.fill((left - 3, y), (3, 1), INK);
    }

    // A line runs from each mark to its label. The lower label moves down if they would overlap.
    marks.sort_by_key(|mark| mark.1);
    for ((x, y, label), highest) in marks.iter().zip([0, marks[0].1 + LINE]) {
        canvas.fill((*x, *y), (right + 7 - x, 1), INK);
        canvas.fill((x - 5, y - 5), (11, 11), INK);
        canvas.fill((x - 4, y - 4), (9, 9), ORANGE);
        canvas.text((right + 10, highest.max(*y) - 3), label);
    }
    canvas.into_png()
}

/// The colour of each bin, `[boards, draws]`, which shows how many of its boards are still playing.
fn bars(outcome: &Outcome, rows: Bins, columns: Bins) -> Array2<u8> {
    let mut wins = Array2::<u32>::zeros((rows.count, columns.count));
    for win in outcome.ranking() {
        wins[[rows.of(win.board as i64), columns.of(win.draw as i64)]] += 1;
    }
    let mut won = wins.clone();
    won.accumulate_axis_inplace(Axis(1), |&before, now| *now += before);
    Array2::from_shape_fn(wins.dim(), |at @ (row, _)| {
        let playing = 1.0 - f64::from(won[at]) / (rows.first(row + 1) - rows.first(row)) as f64;
        match rows.step {
            1 if wins[at] > 0 => FULL,
            1 => shade(0.3 * playing),
            _ => shade(0.8 * playing),
        }
    })
}

/// At most `room` round numbers from 1 to `last`.
fn ticks(last: usize, room: usize) -> impl Iterator<Item = usize> {
    let step = round_step(last as f64 / room.max(1) as f64) as usize;
    (step..=last).step_by(step)
}
