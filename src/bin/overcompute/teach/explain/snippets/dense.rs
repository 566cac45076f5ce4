use overcompute::cubes::{Rule, dense};
use overcompute::ndarray::{Slice, Zip, prelude::*};

#[test]
#[rustfmt::skip]
fn the_lines_shown_are_a_cycle_of_dense() {
    let (grid, dims) = (array![[0u8, 1, 0], [0, 0, 1], [1, 1, 1]].into_dyn(), 4);
    let lifted = dense::lift(grid.clone(), dims);
    // shown: lift
    let shape = [&vec![1; dims - grid.ndim()], grid.shape()].concat();
    let state = grid.into_shape_clone(shape).unwrap();

    assert_eq!(state, lifted);
    // shown: pad
    let shape = Vec::from_iter(state.shape().iter().map(|n| n + 2));
    let mut padded = ArrayD::zeros(shape);
    padded.slice_each_axis_mut(|_| Slice::from(1..-1)).assign(&state);

    let mut sums = padded.clone();
    for axis in (0..dims).map(Axis) {
        // shown: sum
        let (head, tail) = (Slice::from(..-1), Slice::from(1..));
        let add = |sum: &mut u8, x: &u8| *sum = sum.saturating_add(*x);
        let old = sums.clone();
        sums.slice_axis_mut(axis, tail)
            .zip_mut_with(&old.slice_axis(axis, head), add);
        sums.slice_axis_mut(axis, head)
            .zip_mut_with(&old.slice_axis(axis, tail), add);

    }
    assert_eq!(sums, dense::totals(&padded));

    let cases = [(false, 3, 3), (true, 3, 4)];
    // shown: apply
    let mut state = ArrayD::<u8>::zeros(padded.raw_dim());
    for (alive, least, most) in cases {
        let cells = Zip::from(&mut state).and(&padded).and(&sums);
        cells.for_each(|next, &cell, &total| {
            let is_within = (least <= total) & (total <= most);
            *next |= u8::from(((cell != 0) == alive) & is_within);
        });
    }

    assert_eq!(state, dense::step(&lifted, &Rule::LIFE));
    // shown: count
    let population = state.fold(0, |sum, &cell| sum + u64::from(cell));

    assert_eq!(population, 29); // As the puzzle shows.
}
