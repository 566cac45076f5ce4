use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "it is the other part's answer",
    confirm: "The first part scores the first board to win, and the second part the last. Check \
              it again with the other --part.",
    answers: |case| {
        let other = if case.part == 1 { case.outcome.last() } else { case.outcome.first() };
        Ok(vec![other.score()])
    },
};
