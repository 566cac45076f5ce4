use overcompute::array::any;
use overcompute::bingo::scan;
use overcompute::ndarray::Axis;

use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "only rows are checked",
    confirm: "Draw the numbers of one board's first column, and no others. That board must win.",
    answers: |case| {
        let marked = case.marked()?;
        let (rows, _) = scan::full_lines(&marked, case.shape());
        Ok(case.answer(&marked, &any(&rows, Axis(2))))
    },
};
