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
        let waits = scan::waits(&case.has_won(&marked));
        let mut boards = Vec::from_iter(0..waits.len());
        boards.sort_by_key(|&board| waits[board]);
        let [.., last_but_one, last] = boards[..] else { return Ok(Vec::new()) };
        let alone_from = waits[last_but_one];
        if alone_from == waits[last] {
            return Ok(Vec::new());
        }
        Ok(vec![case.score(&marked, last, alone_from as usize)])
    },
};
