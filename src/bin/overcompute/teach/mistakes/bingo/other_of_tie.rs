use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "another board of a tie is scored",
    confirm: "Print every board that wins on the deciding draw. There are several, and the \
              earliest in the file counts here. The puzzle leaves ties open, so your program \
              may be sound.",
    answers: |case| {
        Ok(case.outcome.tied_with(case.win()).map(|win| win.score()).collect())
    },
};
