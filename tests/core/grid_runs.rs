//! `run` against single steps, on grids that are large enough for threads and for several steps a pass.

use overcompute::array::Border;
use overcompute::grid::{Grid, Neighbourhood};
use overcompute::ndarray::{Array2, ArrayD};
use proptest::prelude::*;

use crate::common::seeded;
use crate::grid::{borders, grid_with, next};

/// Layers that are large, small, a single cell, and made of short rows.
const SHAPES: [&[usize]; 6] =
    [&[331, 700], &[2203, 101], &[220_001], &[40_003, 5], &[259, 290, 3], &[131, 12, 11, 13]];

fn on_threads(threads: usize, work: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work);
}

proptest! {
    #![proptest_config(seeded(36))]

    #[test]
    fn a_run_equals_single_steps_bit_for_bit(
        shape in prop::sample::select(&SHAPES[..]),
        borders in borders(),
        (radius, is_box) in (1..=3usize, any::<bool>()),
        steps in 2..=9usize,
        threads in 1..=3usize,
    ) {
        let radius = if shape.len() > 2 { 1 } else { radius };
        let cells = (0..shape.iter().product::<usize>() as i64).map(|n| n * n % 1013 % 5);
        let start = grid_with(ArrayD::from_shape_vec(shape, cells.collect()).unwrap(), &borders);
        let (ints, floats) = match is_box {
            true => (Neighbourhood::moore(radius), Neighbourhood::moore(radius)),
            false => (Neighbourhood::von_neumann(radius), Neighbourhood::von_neumann(radius)),
        };
        // The last bits of each float sum decide the next state, so any other rounding would show.
        let (measure, rule) = (|cell| (cell as f32 + 0.1) / 7.0, |cell, sum: f32| next(cell, sum.to_bits().into()));
        let pair = ArrayD::from_shape_fn(vec![3; shape.len()], |at| (0..shape.len()).all(|axis| at[axis] == at[0]) && at[0] != 1);
        let (pair, mix) = (Neighbourhood::mask(&pair), |cell, [before, after]: [i64; 2]| next(cell, 2 * before + after));

        let (mut run, mut stepped) = (start.clone(), start);
        on_threads(threads, || {
            run.run(steps, &ints, |cell| cell, next).unwrap();
            run.run(steps, &floats, measure, rule).unwrap();
            run.run_each(steps, &pair, mix).unwrap();
        });
        (0..steps).for_each(|_| stepped.step(&ints, |cell| cell, next).unwrap());
        (0..steps).for_each(|_| stepped.step(&floats, measure, rule).unwrap());
        (0..steps).for_each(|_| stepped.step_each(&pair, mix).unwrap());
        prop_assert!(run.cells() == stepped.cells());
    }
}

#[test]
fn an_overflow_in_a_later_step_leaves_the_cells_as_they_were_before_the_run() {
    for (side, threads) in [(5, 1), (900, 1), (900, 2)] {
        let mut cells = Array2::<u8>::zeros((side, side));
        cells[[side - 2, 3]] = 2;
        let mut grid = Grid::new(&cells, Border::Wrap);
        let double = |grid: &mut Grid<u8, _>, steps| {
            grid.run(steps, &Neighbourhood::moore(1), |cell| cell, |cell, _| 2 * cell)
        };
        on_threads(threads, || {
            let error = double(&mut grid, 5).unwrap_err();
            assert!(error.to_string().starts_with("a sum could reach 256"), "{error}");
            assert_eq!(grid.cells(), cells);
            double(&mut grid, 4).unwrap();
            assert_eq!(grid.cells(), &cells * 16);
        });
    }
}

#[test]
fn no_steps_change_nothing() {
    let mut grid = Grid::growing(Array2::<u8>::ones((2, 2)), 0);
    grid.run(0, &Neighbourhood::moore(1), |cell| cell, |_, _| 9).unwrap();
    grid.set_border(Border::Wrap);
    grid.run(0, &Neighbourhood::moore(1), |cell| cell, |_, _| 9).unwrap();
    assert_eq!((grid.cells(), grid.background()), (Array2::ones((2, 2)).view(), None));
}
