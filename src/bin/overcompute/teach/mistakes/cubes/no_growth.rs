use overcompute::cubes::dense;
use overcompute::ndarray::{Axis, Slice};

use super::Mistake;

pub const MISTAKE: Mistake = Mistake {
    name: "the grid never grows sideways",
    confirm: "Print the least and greatest x and y of your live cells after each cycle. They \
              must be able to leave the input's rectangle: space is unbounded on every axis. \
              The puzzle's pictures hide this, as their frame moves.",
    answers: |case| {
        case.run(|state| {
            let mut next = dense::step(state, &case.setup.rule);
            for axis in state.ndim() - 2..state.ndim() {
                next.slice_axis_inplace(Axis(axis), Slice::from(1..-1));
            }
            next
        })
    },
};
