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
        let mut is_removed = vec![false; case.boards().nrows()];
        let mut last_removal = None;
        for (draw, has_won) in case.has_won(&marked).columns().into_iter().enumerate() {
            let is_new_winner = |&board: &usize| has_won[board] && !is_removed[board];
            if let Some(board) = (0..is_removed.len()).find(is_new_winner) {
                is_removed[board] = true;
                last_removal = Some((board, draw));
            }
        }
        Ok(Vec::from_iter(last_removal.map(|(board, draw)| case.score(&marked, board, draw))))
    },
};
