//! A growing grid against plain loops on a fixed array that is wide enough to hold all its growth.

use overcompute::array::{Border, pad_axis};
use overcompute::grid::{Grid, Neighbourhood};
use overcompute::ndarray::{Array2, ArrayD, Axis, Slice, array};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::seeded;
use crate::grid::{arrays, next, plain_sums};

proptest! {
    #![proptest_config(seeded(120))]

    /// Each axis either grows, which `None` stands for, or has a border.
    #[test]
    fn a_growing_grid_and_its_background_follow_the_rule(
        (cells, weights) in (1..=4usize).prop_flat_map(|rank| (
            vec(1..4usize, rank).prop_flat_map(|shape| arrays(shape, 0..5i64)),
            vec(prop::sample::select(if rank < 3 { vec![1, 3, 5] } else { vec![1, 3] }), rank)
                .prop_flat_map(|shape| arrays(shape, -2..3i64)),
        )),
        edges in vec(prop::sample::select(vec![None, None, Some(Border::Wrap), Some(Border::Reflect)]), 4),
        background in 0..5i64,
        steps in 1..3usize,
    ) {
        let rank = cells.ndim();
        let mut grid = Grid::growing(&cells, background);
        let (mut canvas, mut growth) = (cells.clone(), vec![0; rank]);
        for axis in 0..rank {
            match edges[axis] {
                Some(border) => grid.set_border_along(Axis(axis), border).unwrap(),
                None => growth[axis] = steps * (weights.shape()[axis] / 2),
            }
            // One more cell on each side stays pure background, which an `Edge` border continues.
            let width = edges[axis].map_or(growth[axis] + 1, |_| 0);
            canvas = pad_axis(&canvas, Axis(axis), width, Border::Constant(background));
        }
        let borders = Vec::from_iter(edges.iter().map(|edge| edge.unwrap_or(Border::Edge)));
        let (ours, mut run) = (Neighbourhood::weights(&weights), grid.clone());
        run.run(steps, &ours, |cell| cell, next).unwrap();
        for _ in 0..steps {
            grid.step(&ours, |cell| cell, next).unwrap();
            let sums = plain_sums(&canvas, &borders, &weights, |cell| cell);
            canvas.zip_mut_with(&sums, |cell, &sum| *cell = next(*cell, sum));
        }
        let grows = |axis: usize| edges[axis].is_none();
        let expected = canvas.slice_each_axis(|it| if grows(it.axis.0) { Slice::from(1..-1) } else { Slice::from(..) });
        let origin = Vec::from_iter(growth.iter().map(|&cells| -(cells as i64)));
        let background = canvas.first().copied().filter(|_| (0..rank).any(grows));
        for grid in [&grid, &run] {
            prop_assert_eq!((grid.cells(), grid.origin(), grid.background()), (expected.view(), &origin[..], background));
        }

        grid.trim();
        let differing = Vec::from_iter(expected.indexed_iter().filter(|&(_, &cell)| Some(cell) != background));
        let mut kept = expected.view();
        for axis in (0..rank).filter(|&axis| grows(axis)) {
            let along = || differing.iter().map(|(index, _)| index[axis]);
            let (first, end) = (along().min().unwrap_or(0), along().max().map_or(0, |last| last + 1));
            kept.slice_axis_inplace(Axis(axis), Slice::from(first..end));
            prop_assert_eq!(grid.origin()[axis], origin[axis] + first as i64);
        }
        prop_assert_eq!(grid.cells(), kept);
    }
}

#[test]
fn conway_cubes_grows_to_the_puzzles_answers() {
    for (shape, answer) in [(vec![1, 3, 3], 112), (vec![1, 1, 3, 3], 848)] {
        let start = ArrayD::from_shape_vec(shape, vec![0u8, 1, 0, 0, 0, 1, 1, 1, 1]).unwrap();
        let mut cubes = Grid::growing(start, 0);
        let life = |cell, around| u8::from(around == 3 || (around == 2 && cell == 1));
        cubes.run(6, &Neighbourhood::moore(1), |cell| cell, life).unwrap();
        assert_eq!(cubes.cells().mapv(u32::from).sum(), answer);
    }
}

#[test]
fn a_pattern_that_is_trimmed_away_can_still_be_stepped() {
    let mut grid = Grid::growing(array![[0u8]], 0);
    grid.trim();
    assert_eq!(grid.cells().dim(), (0, 0));
    grid.step_each(&Neighbourhood::von_neumann(1), |cell, [_, _, _, _]| cell + 1).unwrap();
    assert_eq!((grid.cells(), grid.background()), (array![[1, 1], [1, 1]].view(), Some(1)));
}

#[test]
fn a_wall_goes_on_for_ever_and_must_not_change_the_background() {
    for is_transposed in [false, true] {
        let turned = |cells: Array2<u8>| if is_transposed { cells.reversed_axes() } else { cells };
        let (start, around) = (turned(array![[0, 1, 0]]), Neighbourhood::moore(1));
        let mut channel = Grid::growing(&start, 0);
        channel.set_border_along(Axis(usize::from(!is_transposed)), Border::Constant(2)).unwrap();
        let error = channel.step(&around, |cell| cell, |_, sum| u8::from(sum == 6)).unwrap_err();
        assert!(error.to_string().contains("would change the background"), "{error}");
        assert_eq!((channel.cells(), channel.origin()), (start.view(), &[0, 0][..]));

        // Only a cell that sees three cells of the wall and the 1 has a sum of 7.
        channel.step(&around, |cell| cell, |_, sum| u8::from(sum == 7)).unwrap();
        assert_eq!(channel.cells(), turned(array![[1, 0, 1], [1, 0, 1], [1, 0, 1]]));
    }
}

#[test]
fn growth_beyond_the_memory_or_an_overflow_is_refused_and_changes_nothing() {
    let mut grid = Grid::growing(array![[[1u8]]], 0);
    let mut refusal = |steps| {
        grid.run(steps, &Neighbourhood::moore(1), |cell| cell, |_, sum| sum)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(usize::MAX).starts_with("the growing array needs"));
    assert!(refusal(5).starts_with("a sum could reach"));
    assert_eq!((grid.cells(), grid.origin()), (array![[[1]]].view(), &[0; 3][..]));
}
