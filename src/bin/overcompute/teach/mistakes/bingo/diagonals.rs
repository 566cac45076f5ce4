use overcompute::array::all;
use overcompute::ndarray::Axis;

use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "diagonals count as lines",
    confirm: "Draw the numbers on one board's diagonal, and no others. That board must not win: \
              only rows and columns count.",
    answers: |case| {
        let (side, columns) = case.shape();
        if side != columns {
            return Ok(Vec::new());
        }
        let marked = case.marked()?;
        let is_full = |cells: Vec<usize>| all(&marked.select(Axis(2), &cells), Axis(2));
        let falling = is_full((0..side).map(|row| row * side + row).collect());
        let rising = is_full((0..side).map(|row| row * side + side - 1 - row).collect());
        Ok(case.answer(&marked, &(case.has_won(&marked) | falling | rising)))
    },
};
