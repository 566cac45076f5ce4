use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "it runs in the other part's dimension",
    confirm: "The first part has three dimensions, and the second has four. Check it again with \
              the other --part.",
    answers: |case| {
        case.solve(|setup| setup.dims = if setup.dims == 3 { 4 } else { 3 })
    },
};
