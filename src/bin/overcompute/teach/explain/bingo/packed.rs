//! The steps of `packed`, in order.

use overcompute::bingo::packed;
use overcompute::ndarray::Array3;

use super::Walk;
use crate::teach::explain::step::{Page, Step, numbers, shapes};

pub const INTRODUCTION: &str = "\
it computes the same tensor as scan, but packs the draws into 64-bit words, so that one operation \
handles 64 draws. Words are shown in draw order, with bit 0 on the left, and a dot is 0.";

/// The bit of `draw` in its `word`.
fn bit(word: u64, draw: usize) -> bool {
    word >> (draw % 64) & 1 == 1
}

impl Walk<'_> {
    pub fn through_packed(&self, page: &mut Page) {
        let hits = packed::hits(&self.draws, &self.boards);
        page.step(Step {
            title: "Look up each cell's draws as bits",
            sentence: &format!(
                "Bit i of word w is set if draw 64 w + i is the cell's number. A table holds the \
                 words of every number, and each cell looks up its own. {}",
                self.followed()
            ),
            shape: shapes(&[self.draws.shape(), self.boards.shape()], &[hits.shape()]),
            call: "packed::hits(&draws, &boards)",
            numpy: "word, bit = np.divmod(np.arange(len(draws), dtype=np.uint64), 64)\n\
                    shape = max(draws.max(), boards.max()) + 1, (len(draws) + 63) // 64\n\
                    table = np.zeros(shape, np.uint64)\n\
                    np.bitwise_or.at(table, (draws, word), 1 << bit)\n\
                    hits = table[boards].swapaxes(1, 2)",
            values: [self.inputs(), self.words("hits", &hits)].concat(),
            ..Step::default()
        });

        let marked = packed::marked(hits);
        page.step(Step {
            title: "Scan along the bits",
            sentence: "-x keeps the lowest 1 of x and flips every bit above it. So x | -x is all \
                       ones from the first hit on: a running OR in two instructions. After a word \
                       with a hit, every word is all ones.",
            shape: shapes(&[marked.shape()], &[marked.shape()]),
            call: "packed::marked(hits)",
            numpy: "marked = hits | -hits\n\
                    was_hit = np.logical_or.accumulate(hits != 0, axis=1)\n\
                    marked[:, 1:][was_hit[:, :-1]] = ~np.uint64(0)",
            values: self.words("marked", &marked),
            ..Step::default()
        });

        let ((height, width), (rows, columns)) =
            (self.shape, packed::full_lines(&marked, self.shape));
        page.step(Step {
            title: "Find the full lines",
            sentence: "A line is full when all its cells are marked, and on words `all` is AND.",
            shape: shapes(&[marked.shape()], &[rows.shape(), columns.shape()]),
            call: &format!("packed::full_lines(&marked, ({height}, {width}))"),
            numpy: &format!(
                "grids = marked.reshape(*marked.shape[:2], {height}, {width})\n\
                 rows = np.bitwise_and.reduce(grids, axis=3)\n\
                 columns = np.bitwise_and.reduce(grids, axis=2)"
            ),
            values: [self.words("rows   ", &rows), self.words("columns", &columns)].concat(),
            ..Step::default()
        });

        let has_won = packed::has_won(&rows, &columns);
        page.step(Step {
            title: "Flag the wins",
            sentence: "A board has won if any of its lines is full, and on words `any` is OR.",
            shape: shapes(&[rows.shape(), columns.shape()], &[has_won.shape()]),
            call: "packed::has_won(&rows, &columns)",
            numpy: "has_won = np.bitwise_or.reduce(np.dstack([rows, columns]), axis=2)",
            values: self.wins_by_draw(&|board, draw| bit(has_won[[board, draw / 64]], draw)),
            ..Step::default()
        });

        let waits = packed::waits(&has_won, self.draws.len());
        page.step(Step {
            title: "Count the draws before each win",
            sentence: "The zeros before the first 1 are the index of the winning draw, and \
                       trailing_zeros counts them. A board that never wins gets the number of draws.",
            shape: shapes(&[has_won.shape()], &[waits.shape()]),
            call: "packed::waits(&has_won, draws.len())",
            numpy: "zeros = np.unpackbits((~has_won).copy().view(np.uint8), axis=1)\n\
                    waits = np.minimum(zeros.sum(axis=1, dtype=int), len(draws))",
            values: vec![numbers("waits ", &waits, 1)],
            ..Step::default()
        });

        let unmarked = packed::unmarked(&self.boards, &marked, &waits);
        let inputs = [self.boards.shape(), marked.shape(), waits.shape()];
        let score = Step {
            sentence: "Test each cell's bit at the board's win, and add the numbers that are not marked.",
            shape: shapes(&inputs, &[unmarked.shape()]),
            call: "packed::unmarked(&boards, &marked, &waits)",
            numpy: "marks = lambda b, at: marked[b, at // 64] >> np.uint64(at % 64) & 1\n\
                    unmarked = lambda b: boards[b][marks(b, waits[b]) == 0].sum()",
            ..Step::default()
        };
        let is_marked =
            |[board, draw, cell]: [usize; 3]| bit(marked[[board, draw / 64, cell]], draw);
        self.finish(page, &waits, &unmarked, score, &is_marked);
    }

    /// The bits of the followed board's first few cells or lines, in `[boards, words, cells]`.
    fn words(&self, name: &str, tensor: &Array3<u64>) -> Vec<String> {
        const SHOWN: usize = 5;
        let (board, count) = (self.focus.0, tensor.dim().2);
        let row = |cell| {
            let flag = |draw| bit(tensor[[board, draw / 64, cell]], draw);
            self.along_draws(&format!("{name}[{board}, :, {cell}]"), &flag)
        };
        (0..count.min(SHOWN)).map(row).chain((count > SHOWN).then(|| "...".into())).collect()
    }
}
