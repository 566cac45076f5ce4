use overcompute::array::{Border, box_sum, pad_axis, weighted_sum};
use overcompute::cubes::{Automaton, stencil::Stencil};
use overcompute::ndarray::{Slice, Zip, prelude::*};

fn stencil(rule: &str) -> Stencil {
    Stencil::new(&rule.parse::<Automaton>().unwrap(), 2).unwrap()
}

/// Cells of three states, some of them at the edges.
fn world() -> ArrayD<u8> {
    array![[0, 1, 1, 0], [0, 1, 2, 1], [0, 1, 1, 0]].into_dyn()
}

#[test]
#[rustfmt::skip]
fn the_lines_shown_lay_out_a_world() {
    let (grid, shape) = (array![[1u8, 1, 0], [1, 2, 1], [1, 1, 0]], vec![3, 4]);
    let place = [Slice::from(0..3), Slice::from(1..4)];
    // shown: lay out
    let mut state = ArrayD::zeros(shape);
    state.slice_each_axis_mut(|it| place[it.axis.0]).assign(&grid);

    assert_eq!(state, world());
}

#[test]
#[rustfmt::skip]
fn the_lines_shown_pad_as_stencil_does() {
    let (mut walled, mut joined, mut open, range) = (world(), world(), world(), 1);
    for axis in [Axis(0), Axis(1)] {
        let mut padded = walled;
        // shown: wall
        padded = pad_axis(&padded, axis, range, Border::Constant(0));

        (walled, padded) = (padded, joined);
        // shown: wrap
        padded = pad_axis(&padded, axis, range, Border::Wrap);

        (joined, padded) = (padded, open);
        // shown: open
        padded = pad_axis(&padded, axis, 2 * range, Border::Constant(0));

        open = padded;
    }
    assert_eq!(walled, stencil("23/3/3:P4,3").pad(&world()));
    assert_eq!(joined, stencil("23/3/3:T4,3").pad(&world()));
    assert_eq!(open, stencil("23/3/3").pad(&world()));
}

#[test]
#[rustfmt::skip]
fn the_lines_shown_sum_and_look_up_as_stencil_does() {
    let (square, diamond, range) = (stencil("23/3/3"), stencil("23/3/3V"), 1);
    let padded = square.pad(&world());
    // shown: live
    let live = padded.mapv(|state| u32::from(state == 1));

    let weights = array![[0, 1, 0], [1, 1, 1], [0, 1, 0]].into_dyn();
    // shown: weighted sum
    let sums = weighted_sum(&live, &weights);

    assert_eq!(sums, diamond.sum::<u32>(&padded));
    // shown: box sum
    let sums = box_sum(&live, range);

    assert_eq!(sums, square.sum::<u32>(&padded));
    let next_state = |&state: &u8, &sum: &u32| match (state, sum) {
        (0, 3) | (1, 3 | 4) => 1,
        (1, _) => 2,
        _ => 0,
    };
    // shown: look up
    let inner = Slice::from(range as isize..-(range as isize));
    let middle = padded.slice_each_axis(|_| inner);
    let state = Zip::from(&middle).and(&sums).map_collect(next_state);

    assert_eq!(state, square.look_up(&padded, &sums, 0));
    // shown: count nonzero
    let population = state.iter().filter(|&&cell| cell != 0).count();

    assert_eq!(population, 7); // Six that survive or age, and one that is born.
}
