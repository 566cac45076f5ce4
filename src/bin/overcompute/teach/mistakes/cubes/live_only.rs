use overcompute::array::pad;
use overcompute::cubes::dense;

use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "only live cells are updated",
    confirm: "Run one cycle on the row ###. Cells must be born beside it, so the dead \
              neighbours of live cells need a visit too.",
    answers: |case| {
        case.run(|state| dense::step(state, &case.setup.rule) & pad(state))
    },
};
