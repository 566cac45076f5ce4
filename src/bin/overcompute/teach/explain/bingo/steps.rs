//! The steps of `scan`, in order. Each writes itself out, and returns its array.

use overcompute::bingo::scan;
use overcompute::ndarray::{Array1, Array2, Array3, s};

use super::Walk;
use crate::cli::prose::counted;
use crate::teach::explain::snippets;
use crate::teach::explain::step::{Page, ROOM, Step, shapes};
use crate::teach::explain::values::{flags, line, numbers};

impl Walk<'_> {
    pub fn mark(&self, page: &mut Page) -> Array3<bool> {
        let (board, hits) = (self.focus.0, scan::hits(&self.draws, &self.boards));
        let inputs = [
            numbers("draws    ", self.draws, 1),
            numbers(&format!("boards[{board}]"), self.boards.row(board), 1),
            String::new(),
        ];
        page.step(Step {
            title: "Compare each cell with each draw",
            sentence: &format!(
                "Each board is one flat row of cells. Broadcasting stretches the boards over the \
                 draws, and the draws over the boards and cells, into a tensor of boards x draws x \
                 cells. The values follow boards[{board}], which will win {}.",
                if self.part == Some(2) { "last" } else { "first" }
            ),
            shape: shapes(&[self.draws.shape(), self.boards.shape()], &[hits.shape()]),
            call: "scan::hits(&draws, &boards)",
            ndarray: &snippets::scan("compare"),
            numpy: "hits = boards[:, None, :] == draws[None, :, None]",
            q: r"hits: boards =/:\: draws",
            values: inputs.into_iter().chain(self.cells_by_draw("hits", &hits)).collect(),
            ..Step::default()
        });
        let (before, marked) = (hits.shape().to_vec(), scan::marked(hits));
        page.step(Step {
            title: "Scan along the draws",
            sentence: "Once drawn, a cell stays marked. A running OR along the draws turns the hits \
                       into the state of every board after every draw.",
            shape: shapes(&[&before], &[marked.shape()]),
            call: "scan::marked(hits)",
            ndarray: &snippets::scan("scan"),
            numpy: "marked = np.logical_or.accumulate(hits, axis=1)",
            q: r"marked: (or\) each hits",
            values: self.cells_by_draw("marked", &marked),
            ..Step::default()
});
        marked
    }

    pub fn find_lines(&self, page: &mut Page, marked: &Array3<bool>) -> Array2<bool> {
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
            sentence: "Fold the cells back into rows and columns. A row is full if all is true \
                       along the last axis, and a column if all is true along the one before.",
            shape: shapes(&[marked.shape()], &[rows.shape(), columns.shape()]),
            call: &format!("scan::full_lines(&marked, ({height}, {width}))"),
            ndarray: &snippets::scan("lines"),
            numpy: &format!(
                "grids = marked.reshape(*marked.shape[:2], {height}, {width})\n\
                 rows, columns = grids.all(axis=3), grids.all(axis=2)"
            ),
            q: &format!("full: {{all each b, flip b: {width} cut x}}''[marked]"),
            values: around_win,
            ..Step::default()
        });

        let has_won = scan::has_won(&rows, &columns);
        // Where the draws do not fit in a line, it starts a little before the win.
        let from = if self.draws.len() + 24 <= ROOM { 0 } else { win.saturating_sub(10) };
        let digits = (self.places.len() - 1).to_string().len();
        let row = |&board: &usize| {
            let rest = if from == 0 { String::new() } else { format!(", {from}..") };
            let label = format!("has_won[{board:digits$}{rest}] ");
            flags(&label, has_won.slice(s![board, from..]), usize::MAX)
        };
        let more = (self.listed.len() < self.places.len()).then(|| "...".to_owned());
        page.step(Step {
            title: "Flag the wins",
            sentence: "A board has won if any of its lines is full. That leaves a flag for each \
                       board after each draw, and a flag that is set stays set.",
            shape: shapes(&[rows.shape(), columns.shape()], &[has_won.shape()]),
            call: "scan::has_won(&rows, &columns)",
            ndarray: &snippets::scan("wins"),
            numpy: "has_won = rows.any(axis=2) | columns.any(axis=2)",
            q: "won: any''[full]",
            values: self.listed.iter().map(row).chain(more).collect(),
            ..Step::default()
        });
        has_won
    }

    pub fn count(&self, page: &mut Page, has_won: &Array2<bool>) -> Array1<u32> {
        let waits = scan::waits(has_won);
        page.step(Step {
            title: "Count the draws before each win",
            sentence: &format!(
                "The number of false flags is the index of the winning draw. A board that never \
                 wins gets {}, the number of draws.",
                self.draws.len()
            ),
            shape: shapes(&[has_won.shape()], &[waits.shape()]),
            call: "scan::waits(&has_won)",
            ndarray: &snippets::scan("count"),
            numpy: "waits = (~has_won).sum(axis=1)",
            q: "waits: sum each not won",
            values: vec![numbers("waits ", &waits, 1)],
            ..Step::default()
        });
        waits
    }

    pub fn score(&self, page: &mut Page, marked: &Array3<bool>, waits: &Array1<u32>) {
        let (first, last) = scan::winners(waits, self.draws.len()).expect("the winners are kept");
        let both = [(1, "first", first), (2, "last", last)];
        let found =
            |(_, name, board)| format!("{name:5} = {board}, as waits[{board}] = {}", waits[board]);
        page.step(Step {
            title: "Search for the winners",
            sentence: "The least wait wins first, and the greatest that is a win wins last. Of \
                       boards that tie, the earliest counts.",
            shape: format!("{:?} -> two indices", waits.shape()),
            call: "scan::winners(&waits, draws.len())",
            ndarray: &snippets::scan("search"),
            numpy: "first = waits.argmin()\nlast = np.where(waits < len(draws), waits, -1).argmax()",
            q: "winners: waits ? (min waits; max waits)  / if every board wins",
            values: both.map(found).into(),
            ..Step::default()
});

        let unmarked = scan::unmarked(&self.boards, marked, waits);
        let (mut values, mut answers) = (Vec::new(), Vec::new());
        for (part, name, board) in both {
            if self.part.is_some_and(|asked| asked != part) {
                continue;
            }
            let (wait, sum) = (waits[board] as usize, unmarked[board]);
            let cells = self.boards.row(board).into_iter().zip(marked.slice(s![board, wait, ..]));
            let left =
                cells.filter(|&(_, &marked)| !marked).map(|(number, _)| format!(" {number}"));
            let (number, score) =
                (self.draws[wait], u128::from(sum) * u128::from(self.draws[wait]));
            values.push(line(&format!("{name:5}  unmarked"), left));
            values.push(format!("       {sum} x {number} = {score}"));
            answers.push(format!(
                "Part {part} is {score}: board {} of the file, after {}.",
                self.places[board] + 1,
                counted(wait + 1, "draw")
            ));
        }
        page.step(Step {
            title: "Score",
            sentence: "Take each board's marks at its win, and add the numbers that are not marked. \
                       The score is that sum times the number just drawn.",
            shape: shapes(&[self.boards.shape(), marked.shape(), waits.shape()], &[unmarked.shape()]),
            call: "scan::unmarked(&boards, &marked, &waits)",
            ndarray: &snippets::scan("score"),
            numpy: "unmarked = lambda b: boards[b][~marked[b, waits[b]]].sum()\n\
                    scores = [unmarked(b) * draws[waits[b]] for b in (first, last)]",
            q: "{draws[waits x] * sum boards[x] where not marked[x; waits x]}",
            values,
            ..Step::default()
});
        page.paragraph(&answers.join(" "));
    }
}
