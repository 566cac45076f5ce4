use overcompute::ndarray::Axis;

use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "a zero on a board is taken as marked",
    confirm: "If you mark a cell by setting it to zero, or test a line by its sum, a real zero \
              looks drawn from the start. Assert that no cell is marked before the first draw.",
    answers: |case| {
        let zeros = case.boards().mapv(|number| number == 0).insert_axis(Axis(1));
        let marked = case.marked()? | zeros;
        Ok(case.answer(&marked, &case.has_won(&marked)))
    },
};
