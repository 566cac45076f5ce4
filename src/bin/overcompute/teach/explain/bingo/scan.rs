//! The steps of `scan`, in order.

use overcompute::bingo::scan;
use overcompute::ndarray::{Array2, Array3, s};

use super::Walk;
use crate::teach::explain::snippets::snippet;
use crate::teach::explain::step::{Page, Step, flags, numbers, shapes};

pub const INTRODUCTION: &str = "\
work out every board after every draw, then search for the wins. In the values, 1 is true and a dot \
is false. The q lines follow \"Day 4: Giant Squid\" in qbists/studyq.";

impl Walk<'_> {
    pub fn through_scan(&self, page: &mut Page) {
        let marked = self.mark(page);
        let has_won = self.find_lines(page, &marked);
        let waits = scan::waits(&has_won);
        page.step(Step {
            title: "Count the draws before each win",
            sentence: &format!(
                "The number of false flags is the index of the winning draw. A board that never \
                 wins gets {}, the number of draws.",
                self.draws.len()
            ),
            shape: shapes(&[has_won.shape()], &[waits.shape()]),
            call: "scan::waits(&has_won)",
            ndarray: &snippet("waits"),
            numpy: "waits = (~has_won).sum(axis=1)",
            q: "waits: sum each not won",
            values: vec![numbers("waits ", &waits, 1)],
            ..Step::default()
        });
        let unmarked = scan::unmarked(&self.boards, &marked, &waits);
        let inputs = [self.boards.shape(), marked.shape(), waits.shape()];
        let score = Step {
            sentence: "Take each board's marks at its win, and add the numbers that are not marked.",
            shape: shapes(&inputs, &[unmarked.shape()]),
            call: "scan::unmarked(&boards, &marked, &waits)",
            ndarray: &snippet("score"),
            numpy: "unmarked = lambda b: boards[b][~marked[b, waits[b]]].sum()",
            q: "unmarked: {sum boards[x] where not marked[x; waits x]}\n\
                scores: {draws[waits x] * unmarked x} each winners",
            ..Step::default()
        };
        self.finish(page, &waits, &unmarked, score, &|index| marked[index]);
    }

    fn mark(&self, page: &mut Page) -> Array3<bool> {
        let hits = scan::hits(&self.draws, &self.boards);
        page.step(Step {
            title: "Compare each cell with each draw",
            sentence: &format!(
                "Each board is one flat row of cells. Broadcasting compares every cell of every \
                 board with every draw, which gives a tensor of boards x draws x cells. {}",
                self.followed()
            ),
            shape: shapes(&[self.draws.shape(), self.boards.shape()], &[hits.shape()]),
            call: "scan::hits(&draws, &boards)",
            ndarray: &snippet("compare"),
            numpy: "hits = boards[:, None, :] == draws[None, :, None]",
            q: r"hits: boards =/:\: draws",
            values: [self.inputs(), self.cells_by_draw("hits", &hits)].concat(),
            ..Step::default()
        });
        let (before, marked) = (hits.shape().to_vec(), scan::marked(hits));
        page.step(Step {
            title: "Scan along the draws",
            sentence: "Once drawn, a cell stays marked. A running OR along the draws turns the hits \
                       into the state of every board after every draw.",
            shape: shapes(&[&before], &[marked.shape()]),
            call: "scan::marked(hits)",
            ndarray: &snippet("scan"),
            numpy: "marked = np.logical_or.accumulate(hits, axis=1)",
            q: r"marked: (or\) each hits",
            values: self.cells_by_draw("marked", &marked),
            ..Step::default()
});
        marked
    }

    fn find_lines(&self, page: &mut Page, marked: &Array3<bool>) -> Array2<bool> {
        let ((board, win), (height, width)) = (self.focus, self.shape);
        let (rows, columns) = scan::full_lines(marked, self.shape);
        let mut around_win = Vec::new();
        for draw in win.saturating_sub(1)..=win {
            for (name, full) in [("rows   ", &rows), ("columns", &columns)] {
                let label = format!("{name}[{board}, {draw}] ");
                around_win.push(flags(&label, full.slice(s![board, draw, ..]), usize::MAX));
            }
        }
        page.step(Step {
            title: "Find the full lines",
            sentence: "Reshape the cells into rows and columns. Reducing with AND along the last \
                       axis finds the full rows, and along the axis before it the full columns.",
            shape: shapes(&[marked.shape()], &[rows.shape(), columns.shape()]),
            call: &format!("scan::full_lines(&marked, ({height}, {width}))"),
            ndarray: &snippet("lines"),
            numpy: &format!(
                "grids = marked.reshape(*marked.shape[:2], {height}, {width})\n\
                 rows, columns = grids.all(axis=3), grids.all(axis=2)"
            ),
            q: &format!("full: {{all each b, flip b: {width} cut x}}''[marked]"),
            values: around_win,
            ..Step::default()
        });

        let has_won = scan::has_won(&rows, &columns);
        page.step(Step {
            title: "Flag the wins",
            sentence: "A board has won if any of its lines is full. That leaves a flag for each \
                       board after each draw, and a flag that is set stays set.",
            shape: shapes(&[rows.shape(), columns.shape()], &[has_won.shape()]),
            call: "scan::has_won(&rows, &columns)",
            ndarray: &snippet("wins"),
            numpy: "has_won = rows.any(axis=2) | columns.any(axis=2)",
            q: "won: any''[full]",
            values: self.wins_by_draw(&|board, draw| has_won[[board, draw]]),
            ..Step::default()
        });
        has_won
    }

    /// The shown board's cells after each draw up to its win. A long game's middle is left out.
    fn cells_by_draw(&self, name: &str, tensor: &Array3<bool>) -> Vec<String> {
        let ((board, win), (_, columns)) = (self.focus, self.shape);
        let shown: Vec<usize> =
            (0..=win).filter(|&draw| win < 12 || draw < 4 || draw + 6 >= win).collect();
        let highest = shown.iter().map(|&draw| self.draws[draw]).max().unwrap_or(0);
        let (draw_width, number_width) = (win.to_string().len(), highest.to_string().len());
        let mut lines = Vec::new();
        for (index, &draw) in shown.iter().enumerate() {
            let number = self.draws[draw];
            let label =
                format!("{name}[{board}, {draw:draw_width$}]  drew {number:number_width$} ");
            lines.push(flags(&label, tensor.slice(s![board, draw, ..]), columns));
            let next_shown = shown.get(index + 1).copied().unwrap_or(self.draws.len());
            if next_shown > draw + 1 {
                lines.push("...".into());
            }
        }
        lines
    }
}
