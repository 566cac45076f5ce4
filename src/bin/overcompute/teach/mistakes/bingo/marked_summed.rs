use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "the marked numbers are summed",
    confirm: "Print the numbers that go into your sum. None of them may have been drawn.",
    answers: |case| {
        let win = case.win();
        let whole = case.boards().row(win.board).fold(0, |sum, &number| sum + u64::from(number));
        Ok(vec![u128::from(whole - win.unmarked) * u128::from(win.number)])
    },
};
