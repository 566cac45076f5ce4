//! The steps of `turns`, in order.

use overcompute::bingo::turns;
use overcompute::ndarray::Axis;

use super::Walk;
use crate::teach::explain::step::{Page, Step, numbers, shapes};

pub const INTRODUCTION: &str = "\
a cell stays marked once it is drawn, so one number, its draw time, replaces the whole axis of \
draws. With eight boards or more, the engine runs these steps on eight boards at a time.";

impl Walk<'_> {
    pub fn through_turns(&self, page: &mut Page) {
        /// The rows of the followed board that are shown.
        const SHOWN: usize = 10;
        let (board, (height, width)) = (self.focus.0, self.shape);
        let grids =
            self.boards.to_shape((self.places.len(), height, width)).expect("the same cells");
        let drawn_at = turns::drawn_at(&self.draws, &grids);
        let (mut values, digits) = (self.inputs(), self.draws.len().to_string().len());
        for (y, row) in drawn_at.index_axis(Axis(0), board).outer_iter().enumerate().take(SHOWN) {
            values.push(numbers(&format!("drawn_at[{board}, {y}] "), row, digits));
        }
        values.extend((height > SHOWN).then(|| "...".into()));
        page.step(Step {
            title: "Look up each cell's draw time",
            sentence: &format!(
                "A table has the index of each number's first draw, or {} if it is never drawn. {}",
                self.draws.len(),
                self.followed()
            ),
            shape: shapes(&[self.draws.shape(), grids.shape()], &[drawn_at.shape()]),
            call: "turns::drawn_at(&draws, &boards)",
            numpy: &format!(
                "time = np.full(max(draws.max(), boards.max()) + 1, len(draws))\n\
                 np.minimum.at(time, draws, np.arange(len(draws)))\n\
                 drawn_at = time[boards].reshape(-1, {height}, {width})"
            ),
            values,
            ..Step::default()
        });

        let (rows, columns) = turns::full_at(&drawn_at);
        page.step(Step {
            title: "Find when each line is full",
            sentence: "A line is full once its last cell is drawn, which is the maximum of its \
                       cells' times. So max takes the place of `all`.",
            shape: shapes(&[drawn_at.shape()], &[rows.shape(), columns.shape()]),
            call: "turns::full_at(&drawn_at)",
            numpy: "rows, columns = drawn_at.max(axis=2), drawn_at.max(axis=1)",
            values: vec![
                numbers(&format!("rows   [{board}] "), rows.row(board), digits),
                numbers(&format!("columns[{board}] "), columns.row(board), digits),
            ],
            ..Step::default()
        });

        let waits = turns::waits(&rows, &columns);
        page.step(Step {
            title: "Take each board's earliest line",
            sentence: "A board wins at the minimum of its lines' times. So min replaces `any`.",
            shape: shapes(&[rows.shape(), columns.shape()], &[waits.shape()]),
            call: "turns::waits(&rows, &columns)",
            numpy: "waits = np.minimum(rows.min(axis=1), columns.min(axis=1))",
            values: vec![numbers("waits ", &waits, 1)],
            ..Step::default()
        });

        let unmarked = turns::unmarked(&grids, &drawn_at, &waits);
        let score = Step {
            sentence: "Add the numbers that are drawn after the board's win.",
            shape: shapes(&[grids.shape(), drawn_at.shape(), waits.shape()], &[unmarked.shape()]),
            call: "turns::unmarked(&boards, &drawn_at, &waits)",
            numpy: "unmarked = lambda b: boards[b][drawn_at[b].ravel() > waits[b]].sum()",
            ..Step::default()
        };
        let is_marked = |[board, draw, cell]: [usize; 3]| {
            drawn_at[[board, cell / width, cell % width]] as usize <= draw
        };
        self.finish(page, &waits, &unmarked, score, &is_marked);
    }
}
