//! `Grid` against a loop over each cell and each of its neighbours.

use std::fmt::Debug;

use approx::assert_abs_diff_eq;
use overcompute::array::Border;
use overcompute::grid::{self, Grid, Neighbourhood, Summand};
use overcompute::ndarray::{Array2, ArrayD, Dimension, Slice, arr0, array, s};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::allocations;
use crate::common::seeded;

/// The index that is seen `at` a place along an axis, found by stepping back inside.
fn inside(mut at: i64, side: i64, border: Border<i64>) -> Option<usize> {
    while !(0..side).contains(&at) {
        at = match (border, at < 0) {
            (Border::Constant(_), _) => return None,
            (Border::Edge, true) => 0,
            (Border::Edge, false) => side - 1,
            (Border::Wrap, true) => at + side,
            (Border::Wrap, false) => at - side,
            (Border::Reflect, _) if side == 1 => 0,
            (Border::Reflect, true) => -at,
            (Border::Reflect, false) => 2 * side - 2 - at,
            (_, true) => -at - 1,
            (_, false) => 2 * side - 1 - at,
        };
    }
    Some(at as usize)
}

/// The weighted sum of `measure` around each cell.
fn plain_sums(
    cells: &ArrayD<i64>,
    border: Border<i64>,
    weights: &ArrayD<i64>,
    measure: fn(i64) -> i64,
) -> ArrayD<i64> {
    let outside = if let Border::Constant(value) = border { value } else { 0 };
    let terms: Vec<_> = weights.indexed_iter().filter(|&(_, &weight)| weight != 0).collect();
    ArrayD::from_shape_fn(cells.shape(), |cell| {
        let mut sum = 0;
        for (offset, weight) in &terms {
            let along = |axis: usize| {
                let at = (cell[axis] + offset[axis]) as i64 - weights.shape()[axis] as i64 / 2;
                inside(at, cells.shape()[axis] as i64, border)
            };
            let seen: Option<Vec<usize>> = (0..cells.ndim()).map(along).collect();
            sum += *weight * measure(seen.map_or(outside, |index| cells[&index[..]]));
        }
        sum
    })
}

fn arrays(
    shape: Vec<usize>,
    values: impl Strategy<Value = i64>,
) -> impl Strategy<Value = ArrayD<i64>> {
    vec(values, shape.iter().product::<usize>())
        .prop_map(move |values| ArrayD::from_shape_vec(&shape[..], values).unwrap())
}

/// Cells from 0 to 4, in a shape that may be smaller than a mask, or have long rows.
fn cells(rank: usize) -> impl Strategy<Value = ArrayD<i64>> {
    let (side, row) = [(1, 600), (9, 300), (4, 40), (3, 9)][rank - 1];
    (vec(1..=side as usize, rank - 1), prop_oneof![1..4usize, 1..=row as usize])
        .prop_flat_map(|(outer, row)| arrays([outer, vec![row]].concat(), 0..5i64))
}

fn borders() -> impl Strategy<Value = Border<i64>> {
    let copied =
        prop::sample::select(vec![Border::Edge, Border::Wrap, Border::Reflect, Border::Symmetric]);
    prop_oneof![1 => (0..5i64).prop_map(Border::Constant), 3 => copied]
}

/// Masks that are mostly full have the tall columns that become running sums.
fn weights(rank: usize) -> impl Strategy<Value = ArrayD<i64>> {
    let across = if rank <= 2 { 3usize } else { 1 };
    (0..4usize, vec(0..=across, rank - 1)).prop_flat_map(|(first, others)| {
        let shape: Vec<usize> = [first].iter().chain(&others).map(|range| 2 * range + 1).collect();
        let mostly = |usual| prop_oneof![6 => Just(usual), 1 => Just(0)];
        prop_oneof![
            arrays(shape.clone(), 0..2i64).boxed(),
            arrays(shape.clone(), mostly(1)).boxed(),
            arrays(shape.clone(), mostly(-2)).boxed(),
            arrays(shape, -3..4i64).boxed(),
        ]
    })
}

fn next(cell: i64, sum: i64) -> i64 {
    (3 * cell + sum).rem_euclid(5)
}

/// Checks two steps with sums in `S`, so that the second finds what the first has left.
fn check<S>(
    cells: &ArrayD<i64>,
    border: Border<i64>,
    ours: &Neighbourhood<S>,
    weights: &ArrayD<i64>,
    measure: fn(i64) -> i64,
) where
    S: Summand<Weight = S> + TryFrom<i64, Error: Debug> + Into<i64>,
{
    let (mut grid, mut expected) = (Grid::new(cells, border), cells.clone());
    for _ in 0..2 {
        let narrow = |cell| S::try_from(measure(cell)).unwrap();
        grid.step(ours, narrow, |cell, sum| next(cell, sum.into())).unwrap();
        let sums = plain_sums(&expected, border, weights, measure);
        expected.zip_mut_with(&sums, |cell, &sum| *cell = next(*cell, sum));
        assert_eq!(grid.cells(), expected);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_weights_give_the_plain_sums(
        (cells, weights) in (1..=4usize).prop_flat_map(|rank| (cells(rank), weights(rank))),
        border in borders(),
    ) {
        let signed = Neighbourhood::weights(&weights.mapv(|weight| weight as i16));
        check(&cells, border, &signed, &weights, |cell| cell - 2);
        let mask = weights.mapv(|weight| weight != 0);
        check::<u8>(&cells, border, &Neighbourhood::mask(&mask), &mask.mapv(i64::from), |cell| cell % 2);
    }

    #[test]
    fn the_named_neighbourhoods_give_the_plain_sums(
        (cells, range) in (1..=4usize).prop_flat_map(|rank| (cells(rank), 0..=[12usize, 5, 2, 1][rank - 1])),
        border in borders(),
    ) {
        let within = |distance: fn(Vec<usize>) -> usize| {
            ArrayD::from_shape_fn(vec![2 * range + 1; cells.ndim()], |index| {
                let steps = index.slice().iter().map(|at| at.abs_diff(range)).collect();
                i64::from((1..=range).contains(&distance(steps)))
            })
        };
        let (square, diamond) = (within(|steps| steps.into_iter().max().unwrap()), within(|steps| steps.iter().sum()));
        check::<u8>(&cells, border, &Neighbourhood::moore(range), &square, |cell| cell % 2);
        check::<i16>(&cells, border, &Neighbourhood::moore(range), &square, |cell| cell - 2);
        check::<u8>(&cells, border, &Neighbourhood::von_neumann(range), &diamond, |cell| cell);
    }

    #[test]
    fn floats_and_several_sums_at_once_give_the_plain_sums(
        (cells, weights) in (1..=3usize).prop_flat_map(|rank| (cells(rank), weights(rank))),
    ) {
        let mut grid = Grid::new(cells.mapv(|cell| [cell as f64, 0.0]), Border::Wrap);
        let tenths = Neighbourhood::weights(&weights.mapv(|weight| weight as f64 / 10.0));
        grid.step(&tenths, |[cell, _]| [cell, cell * cell], |_, sums| sums).unwrap();
        for (part, measure) in [|cell| cell, |cell| cell * cell].into_iter().enumerate() {
            let expected = plain_sums(&cells, Border::Wrap, &weights, measure).mapv(|sum| sum as f64 / 10.0);
            assert_abs_diff_eq!(grid.cells().mapv(|sums| sums[part]), expected, epsilon = 1e-9);
        }
    }

    #[test]
    fn views_in_any_memory_order_are_read_by_their_indices(cells in (1..=4usize).prop_flat_map(cells)) {
        let backwards = cells.slice_each_axis(|_| Slice::new(0, None, -2));
        for view in [cells.t(), backwards] {
            assert_eq!(Grid::new(view.view(), Border::Edge).into_cells(), view);
            let ones = ArrayD::ones(vec![3; view.ndim()]);
            let mut grid = Grid::new(view.to_owned(), Border::Edge);
            grid.step(&Neighbourhood::weights(&ones), |cell| cell, |_, sum| sum).unwrap();
            assert_eq!(grid.cells(), plain_sums(&view.to_owned(), Border::Edge, &ones, |cell| cell));
        }
    }
}

/// The error of a step on a plane of `cell`, which must leave it as it was.
fn refusal(neighbourhood: Neighbourhood, cell: u8, border: Border<u8>) -> String {
    let cells = Array2::from_elem((3, 4), cell);
    let mut grid = Grid::new(&cells, border);
    let error = grid.step(&neighbourhood, |cell| cell, |_, _| 7).unwrap_err();
    assert_eq!(grid.cells(), cells);
    error.to_string()
}

#[test]
fn a_neighbourhood_that_does_not_suit_is_an_error_that_says_why() {
    for (neighbourhood, cause) in [
        (
            Neighbourhood::weights(&array![1, 1, 1]),
            "shape [3], and needs a side for each axis of the grid, which has 2",
        ),
        (Neighbourhood::weights(&Array2::ones((3, 2))), "shape [3, 2], and needs odd sides"),
        (Neighbourhood::weights(&Array2::ones((0, 3))), "needs odd sides"),
        (Neighbourhood::moore(usize::MAX), "of memory"),
        (Neighbourhood::von_neumann(1 << 30), "of memory"),
    ] {
        let error = refusal(neighbourhood, 0, Border::Wrap);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_sum_that_could_overflow_is_an_error_and_the_largest_that_fits_is_right() {
    let cause = |highest| {
        format!("a sum could reach {highest}, and `u8` stops at 255: measure in a wider type")
    };
    assert_eq!(refusal(Neighbourhood::moore(1), 32, Border::Wrap), cause(256));
    assert_eq!(refusal(Neighbourhood::moore(1), 0, Border::Constant(200)), cause(1600));
    assert_eq!(refusal(Neighbourhood::moore(8), 1, Border::Wrap), cause(288));

    // With the cell itself, this box would not fit.
    let mut grid = Grid::new(Array2::from_elem((3, 4), 5u8), Border::Wrap);
    grid.step(&Neighbourhood::moore(3), |cell| cell, |_, sum| sum).unwrap();
    assert_eq!(grid.cells(), Array2::from_elem((3, 4), 240));

    let mut line = Grid::new(array![i64::MIN, 0], Border::Wrap);
    assert!(line.step(&Neighbourhood::moore(1), |cell| cell, |_, sum| sum).is_err());
}

#[test]
fn a_nan_spoils_only_the_sums_that_it_is_part_of() {
    let mut cells = Array2::<f64>::ones((12, 5));
    cells[[0, 2]] = f64::NAN;
    let mut grid = Grid::new(cells, Border::Constant(1.0));
    grid.step(&Neighbourhood::moore(2), |cell| cell, |_, sum| sum).unwrap();
    assert!(grid.cells()[[2, 0]].is_nan());
    assert_eq!(grid.cells()[[0, 2]], 24.0);
    assert_eq!(grid.cells().slice(s![3.., ..]), Array2::from_elem((9, 5), 24.0));
}

#[test]
fn an_empty_array_stays_empty_and_a_lone_value_has_no_neighbours() {
    let mut empty = Grid::new(Array2::<u8>::zeros((0, 5)), Border::Wrap);
    empty.step(&Neighbourhood::moore(1), |cell| cell, |_, _| 1).unwrap();
    assert_eq!(empty.cells().dim(), (0, 5));
    let mut lone = Grid::new(arr0(5u8), Border::Wrap);
    lone.step(&Neighbourhood::moore(1), |cell| cell, |cell, sum| cell + 1 + sum).unwrap();
    assert_eq!(lone.cells(), arr0(6));
}

#[test]
fn the_border_and_the_neighbourhood_may_change_between_steps() {
    let mut line = Grid::new(array![1u8, 0, 0], Border::Constant(0));
    let mut step = |border, range| {
        line.set_border(border);
        line.step(&Neighbourhood::moore(range), |cell| cell, |_, sum| sum).unwrap();
        line.cells().to_vec()
    };
    assert_eq!(step(Border::Constant(0), 1), [0, 1, 0]);
    assert_eq!(step(Border::Constant(2), 1), [3, 0, 3]);
    assert_eq!(step(Border::Wrap, 1), [3, 6, 3]);
    assert_eq!(step(Border::Wrap, 2), [18, 12, 18]);
}

#[test]
fn the_rule_sees_each_cell_once_and_in_order() {
    let cells = Array2::from_shape_vec((3, 301), Vec::from_iter(0..903)).unwrap();
    let mut seen = Vec::new();
    let note = |cell: i32, _| {
        seen.push(cell);
        cell
    };
    Grid::new(cells, Border::Wrap).step(&Neighbourhood::moore(1), |_| 0u8, note).unwrap();
    assert_eq!(seen, Vec::from_iter(0..903));
}

#[test]
fn only_the_first_step_allocates() {
    let mut grid = Grid::new(ArrayD::<u8>::ones(vec![5; 5]), Border::Reflect);
    for neighbourhood in [Neighbourhood::moore(2), Neighbourhood::von_neumann(4)] {
        let mut step = || grid.step(&neighbourhood, u16::from, |_, sum| (sum % 3) as u8).unwrap();
        assert!(allocations::during(&mut step) > 0);
        assert_eq!(allocations::during(&mut step), 0);
    }
}

#[test]
fn a_picture_is_read_as_people_save_it_or_refused_with_its_place() {
    let picture = array![[b'#', b'.'], [b'.', b'#']];
    for text in ["#.\n.#", "\u{FEFF}#.\r\n.#\r\n\r\n", "\n  #.  \n\t.#\n", "#.\r.#\r"] {
        assert_eq!(grid::parse(text, ".#").unwrap(), picture, "{text:?}");
    }
    assert_eq!(grid::parse(" #\n# \n", " #").unwrap(), array![[b' ', b'#'], [b'#', b' ']]);
    for (text, cause) in [
        ("#.\n.é", "line 2, column 2: expected one of `.#`, found `é`"),
        ("#.\n.", "line 2, column 1: expected 2 cells as in the first row, found 1"),
        ("#.\n\n.#", "line 2, column 1: expected 2 cells as in the first row, found 0"),
        (" \n", "expected a picture, found nothing"),
    ] {
        assert_eq!(grid::parse(text, ".#").unwrap_err().to_string(), cause);
    }
}
