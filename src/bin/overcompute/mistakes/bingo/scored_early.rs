use overcompute::bingo::scan;

use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "the last board is scored before it wins",
    confirm: "Assert that the board you score has a full line. When one board is left, the \
              draws go on until it wins too.",
    answers: |case| {
        if case.part == 1 {
            return Ok(Vec::new());
        }
        let marked = case.marked()?;
        let mut order: Vec<_> = scan::waits(&case.has_won(&marked)).into_iter().zip(0..).collect();
        order.sort_unstable();
        Ok(match order[..] {
            [.., (alone, _), (wait, board)] if alone < wait => {
                vec![case.score(&marked, board, alone as usize)]
            }
            _ => Vec::new(),
        })
    },
};
