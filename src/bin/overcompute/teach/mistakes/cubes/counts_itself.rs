use overcompute::array::pad;
use overcompute::cubes::dense;

use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "a cell counts itself as a neighbour",
    confirm: "Count the neighbours of a lone live cell. It must have none: skip the offset that \
              is zero on every axis.",
    answers: |case| {
        case.run(|state| {
            let padded = pad(state);
            // `apply` takes the cell out of its total once, so it goes in twice.
            dense::apply(&case.setup.rule, &padded, &(dense::totals(&padded) + &padded))
        })
    },
};
