use std::cmp::Reverse;

use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "the last board of the file is dropped",
    confirm: "Print how many boards you read, and the last of them. A parser that stores a \
              board when it meets a blank line misses the one that ends the file.",
    answers: |case| {
        let dropped = case.boards().nrows() - 1;
        let mut wins = case.outcome.ranking().into_iter().filter(|win| win.board != dropped);
        let win = if case.part == 1 { wins.next() } else { wins.min_by_key(|win| Reverse(win.draw)) };
        Ok(Vec::from_iter(win.map(|win| win.score())))
    },
};
