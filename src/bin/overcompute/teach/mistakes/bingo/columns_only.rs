use overcompute::array::any;
use overcompute::bingo::scan;
use overcompute::ndarray::Axis;

use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "only columns are checked",
    confirm: "Draw the numbers of one board's first row, and no others. That board must win.",
    answers: |case| {
        let marked = case.marked()?;
        let (_, columns) = scan::full_lines(&marked, case.shape());
        Ok(case.answer(&marked, &any(&columns, Axis(2))))
    },
};
