use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "only one winner is removed per draw",
    confirm: "Several boards can win on one draw, which never happens in the puzzle's example. \
              After each draw, assert that no board still in play has a full line.",
    answers: |case| {
        if case.part == 1 {
            return Ok(Vec::new());
        }
        let marked = case.marked()?;
        let (mut removed, mut last) = (vec![false; case.boards().nrows()], None);
        for (draw, has_won) in case.has_won(&marked).columns().into_iter().enumerate() {
            if let Some(board) = (0..removed.len()).find(|&at| has_won[at] && !removed[at]) {
                (removed[board], last) = (true, Some((board, draw)));
            }
        }
        Ok(Vec::from_iter(last.map(|(board, draw)| case.score(&marked, board, draw))))
    },
};
