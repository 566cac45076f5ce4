use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "it runs a cycle too few",
    confirm: "Print a line in each cycle and count them: there must be six. The input is the \
              state before the first.",
    answers: |case| {
        case.solve(|setup| setup.cycles -= 1)
    },
};
