use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "it runs a cycle too many",
    confirm: "Print a line in each cycle and count them: there must be six. A range from zero \
              that includes its end has seven.",
    answers: |case| {
        case.solve(|setup| setup.cycles += 1)
    },
};
