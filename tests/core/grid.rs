//! `Grid` against a loop over each cell and each of its neighbours.

use std::fmt::Debug;

use approx::assert_abs_diff_eq;
use overcompute::array::{Border, Number};
use overcompute::grid::{self, Grid, Neighbourhood};
use overcompute::ndarray::{Array2, ArrayD, Axis, Dimension, IxDyn, Slice, arr0, array, s};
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

/// The cell that is seen at an `index`, which may lie beyond the edge. Where constant borders meet,
/// the later axis wins.
fn seen(cells: &ArrayD<i64>, borders: &[Border<i64>], index: impl Fn(usize) -> i64) -> i64 {
    let mut within = vec![0; cells.ndim()];
    for axis in (0..cells.ndim()).rev() {
        match (inside(index(axis), cells.shape()[axis] as i64, borders[axis]), borders[axis]) {
            (Some(at), _) => within[axis] = at,
            (None, Border::Constant(value)) => return value,
            (None, _) => unreachable!("only a constant border lies outside"),
        }
    }
    cells[&within[..]]
}

/// For each cell, its neighbours in reading order, each with its weight.
fn plain_neighbours(
    cells: &ArrayD<i64>,
    borders: &[Border<i64>],
    weights: &ArrayD<i64>,
) -> ArrayD<Vec<(i64, i64)>> {
    let terms: Vec<_> = weights.indexed_iter().filter(|&(_, &weight)| weight != 0).collect();
    ArrayD::from_shape_fn(cells.shape(), |cell| {
        let neighbour = |(offset, weight): &(IxDyn, &i64)| {
            let at =
                |axis: usize| (cell[axis] + offset[axis]) as i64 - weights.shape()[axis] as i64 / 2;
            (seen(cells, borders, at), **weight)
        };
        terms.iter().map(neighbour).collect()
    })
}

/// The weighted sum of `measure` around each cell.
pub fn plain_sums(
    cells: &ArrayD<i64>,
    borders: &[Border<i64>],
    weights: &ArrayD<i64>,
    measure: fn(i64) -> i64,
) -> ArrayD<i64> {
    let around = plain_neighbours(cells, borders, weights);
    around.map(|around| around.iter().map(|&(cell, weight)| weight * measure(cell)).sum())
}

/// A grid that has the first of the `borders` along its first axis, and so on.
pub fn grid_with<A>(cells: ArrayD<A>, borders: &[Border<A>]) -> Grid<A, IxDyn>
where
    A: Copy + Send + Sync + 'static,
{
    let (rank, mut grid) = (cells.ndim(), Grid::new(cells, Border::Edge));
    (0..rank).for_each(|axis| grid.set_border_along(Axis(axis), borders[axis]).unwrap());
    grid
}

pub fn arrays(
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

/// A border for each of up to four axes.
pub fn borders() -> impl Strategy<Value = Vec<Border<i64>>> {
    let copied =
        prop::sample::select(vec![Border::Edge, Border::Wrap, Border::Reflect, Border::Symmetric]);
    vec(prop_oneof![1 => (0..5i64).prop_map(Border::Constant), 3 => copied], 4)
}

/// Masks that are mostly full have the tall columns that become running sums.
pub fn weights(rank: usize) -> impl Strategy<Value = ArrayD<i64>> {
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

pub fn next(cell: i64, sum: i64) -> i64 {
    (3 * cell + sum).rem_euclid(5)
}

/// Checks two steps with sums in `S`, so that the second finds what the first has left.
fn check<S>(
    cells: &ArrayD<i64>,
    borders: &[Border<i64>],
    ours: &Neighbourhood<S>,
    weights: &ArrayD<i64>,
    measure: fn(i64) -> i64,
) where
    S: Number + TryFrom<i64, Error: Debug> + Into<i64>,
{
    let (mut grid, mut expected) = (grid_with(cells.clone(), borders), cells.clone());
    for _ in 0..2 {
        let narrow = |cell| S::try_from(measure(cell)).unwrap();
        grid.step(ours, narrow, |cell, sum| next(cell, sum.into())).unwrap();
        let sums = plain_sums(&expected, borders, weights, measure);
        expected.zip_mut_with(&sums, |cell, &sum| *cell = next(*cell, sum));
        assert_eq!(grid.cells(), expected);
    }
    let mut grid = grid_with(cells.clone(), borders);
    let narrow = |cell| S::try_from(measure(cell)).unwrap();
    grid.run(2, ours, narrow, |cell, sum| next(cell, sum.into())).unwrap();
    assert_eq!(grid.cells(), expected);
}

/// Checks a rule that depends on the order of its `N` neighbours, in single steps and in a run.
fn check_each<const N: usize>(cells: &ArrayD<i64>, borders: &[Border<i64>], mask: &ArrayD<i64>) {
    let rule =
        |cell, around: &[i64]| around.iter().fold(cell, |hash, cell| (7 * hash + cell) % 1009);
    let (ours, mut expected) = (Neighbourhood::mask(&mask.mapv(|it| it != 0)), cells.clone());
    let [mut stepped, mut run] = [(); 2].map(|()| grid_with(cells.clone(), borders));
    for _ in 0..2 {
        stepped.step_each(&ours, |cell, around: [i64; N]| rule(cell, &around)).unwrap();
        let around = plain_neighbours(&expected, borders, mask);
        expected.zip_mut_with(&around, |cell, around| {
            *cell = rule(*cell, &Vec::from_iter(around.iter().map(|&(cell, _)| cell)));
        });
        assert_eq!(stepped.cells(), expected);
    }
    run.run_each(2, &ours, |cell, around: [i64; N]| rule(cell, &around)).unwrap();
    assert_eq!(run.cells(), expected);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_weights_give_the_plain_sums(
        (cells, weights) in (1..=4usize).prop_flat_map(|rank| (cells(rank), weights(rank))),
        borders in borders(),
    ) {
        let signed = Neighbourhood::weights(&weights.mapv(|weight| weight as i16));
        check(&cells, &borders, &signed, &weights, |cell| cell - 2);
        let mask = weights.mapv(|weight| weight != 0);
        check::<u8>(&cells, &borders, &Neighbourhood::mask(&mask), &mask.mapv(i64::from), |cell| cell % 2);
    }

    #[test]
    fn the_named_neighbourhoods_give_the_plain_sums(
        (cells, range) in (1..=4usize).prop_flat_map(|rank| (cells(rank), 0..=[12usize, 5, 2, 1][rank - 1])),
        borders in borders(),
    ) {
        let within = |distance: fn(Vec<usize>) -> usize| {
            ArrayD::from_shape_fn(vec![2 * range + 1; cells.ndim()], |index| {
                let steps = index.slice().iter().map(|at| at.abs_diff(range)).collect();
                i64::from((1..=range).contains(&distance(steps)))
            })
        };
        let (square, diamond) = (within(|steps| steps.into_iter().max().unwrap()), within(|steps| steps.iter().sum()));
        check::<u8>(&cells, &borders, &Neighbourhood::moore(range), &square, |cell| cell % 2);
        check::<i16>(&cells, &borders, &Neighbourhood::moore(range), &square, |cell| cell - 2);
        check::<u8>(&cells, &borders, &Neighbourhood::von_neumann(range), &diamond, |cell| cell);
    }

    #[test]
    fn each_neighbour_comes_in_reading_order(
        (cells, shape) in (1..=4usize).prop_flat_map(|rank| (cells(rank), vec(0..4usize, rank))),
        borders in borders(),
        picks: [prop::sample::Index; 3],
    ) {
        let mut mask = ArrayD::zeros(Vec::from_iter(shape.iter().map(|radius| 2 * radius + 1)));
        picks.iter().for_each(|pick| *pick.get_mut(mask.as_slice_mut().unwrap()) = 1);
        let check = [check_each::<1>, check_each::<2>, check_each::<3>][mask.sum() as usize - 1];
        check(&cells, &borders, &mask);
    }

    /// Such a box is summed axis by axis. Its sides differ, and its middle has a weight of its own.
    #[test]
    fn an_even_box_gives_the_plain_sums_in_integers_and_floats(
        (cells, radii) in (1..=3usize).prop_flat_map(|rank| (cells(rank), vec(0..=[30usize, 5, 2][rank - 1], rank))),
        borders in borders(),
        middle in -2..3i64,
    ) {
        let mut weights = ArrayD::from_elem(Vec::from_iter(radii.iter().map(|radius| 2 * radius + 1)), 2);
        weights[&radii[..]] = middle;
        check(&cells, &borders, &Neighbourhood::weights(&weights.mapv(|it| it as i32)), &weights, |cell| cell - 2);

        let (mut grid, floats) = (grid_with(cells.clone(), &borders), weights.mapv(|it| it as f32));
        let measure = |cell| [cell as f32, -1.0];
        grid.step(&Neighbourhood::weights(&floats), measure, |_, [sum, ones]| (sum + ones) as i64).unwrap();
        assert_eq!(grid.cells(), plain_sums(&cells, &borders, &weights, |cell| cell - 1));
    }

    #[test]
    fn floats_and_several_sums_at_once_give_the_plain_sums(
        (cells, weights) in (1..=3usize).prop_flat_map(|rank| (cells(rank), weights(rank))),
    ) {
        let mut grid = Grid::new(cells.mapv(|cell| [cell as f64, 0.0]), Border::Wrap);
        let tenths = Neighbourhood::weights(&weights.mapv(|weight| weight as f64 / 10.0));
        grid.step(&tenths, |[cell, _]| [cell, cell * cell], |_, sums| sums).unwrap();
        for (part, measure) in [|cell| cell, |cell| cell * cell].into_iter().enumerate() {
            let expected = plain_sums(&cells, &[Border::Wrap; 3], &weights, measure).mapv(|sum| sum as f64 / 10.0);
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
            assert_eq!(grid.cells(), plain_sums(&view.to_owned(), &[Border::Edge; 4], &ones, |cell| cell));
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
fn a_wrong_count_of_neighbours_or_a_wrong_axis_is_an_error() {
    let mut grid = Grid::new(array![[1, 2]], Border::Wrap);
    let error = grid.step_each(&Neighbourhood::moore(1), |_, [a, _, _, _]| a).unwrap_err();
    assert_eq!(error.to_string(), "the rule takes 4 neighbours, and the neighbourhood has 8");
    assert!(grid.run_each(9, &Neighbourhood::moore(1), |_, [a]| a).is_err());
    let error = grid.set_border_along(Axis(2), Border::Edge).unwrap_err();
    assert_eq!(error.to_string(), "a grid of rank 2 has no axis 2");
    assert_eq!(grid.cells(), array![[1, 2]]);
}

#[test]
fn a_nan_spoils_only_the_sums_that_it_is_part_of() {
    for (radius, count) in [(2, 24.0), (13, 728.0)] {
        let mut cells = Array2::<f64>::ones((90, 70));
        cells[[0, 0]] = f64::NAN;
        let mut grid = Grid::new(cells, Border::Constant(1.0));
        grid.step(&Neighbourhood::moore(radius), |cell| cell, |_, sum| sum).unwrap();
        let mut expected = Array2::from_elem((90, 70), Some(count));
        expected.slice_mut(s![..=radius, ..=radius]).fill(None);
        expected[[0, 0]] = Some(count);
        assert_eq!(grid.cells().mapv(|sum| Some(sum).filter(|sum| !sum.is_nan())), expected);
    }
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
