//! The steps of `array` against their NumPy counterparts, and against sums in plain loops.

use std::io::Write;
use std::panic::{RefUnwindSafe, catch_unwind};
use std::process::Command;

use overcompute::array::{self, Border, Number};
use overcompute::ndarray::{Array, Array1, ArrayD, Axis, Dimension, Slice, arr0, array};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::common::seeded;

/// Small numbers in no order, as an array of this shape.
fn scattered(shape: &[usize]) -> ArrayD<i64> {
    let values = (0..shape.iter().product::<usize>() as i64).map(|n| (n * n * 7 + n) % 23 - 9);
    Array::from_shape_vec(shape, values.collect()).unwrap()
}

/// The array as it is, transposed, and with every other cell backwards.
fn layouts<A>(array: ArrayD<A>) -> [ArrayD<A>; 3]
where
    A: Clone,
{
    let mut stepped = array.clone();
    stepped.slice_each_axis_inplace(|_| Slice::new(0, None, -2));
    [array.clone(), array.reversed_axes(), stepped]
}

fn as_json<A: Clone + Into<Value>>(array: &ArrayD<A>) -> Value {
    json!([array.shape(), array.iter().cloned().map(Into::into).collect::<Vec<Value>>()])
}

/// What each general step makes of `a`, beside the NumPy expression that it must equal.
fn steps<A>(a: &ArrayD<A>, fill: A) -> Vec<(String, Value)>
where
    A: Number + PartialOrd + Into<Value>,
{
    let mut steps = Vec::new();
    let mut add = |numpy: String, ours: ArrayD<A>| steps.push((numpy, as_json(&ours)));
    let borders = [
        (Border::Constant(fill), "'constant', constant_values=fill"),
        (Border::Edge, "'edge'"),
        (Border::Wrap, "'wrap'"),
        (Border::Reflect, "'reflect'"),
        (Border::Symmetric, "'symmetric'"),
    ];
    for (border, mode) in borders {
        for width in [0, 1, 4] {
            add(format!("np.pad(a, {width}, {mode})"), array::pad_with(a, width, border));
        }
        for axis in 0..a.ndim() {
            let widths = format!("[(11, 11) if n == {axis} else (0, 0) for n in range(a.ndim)]");
            add(format!("np.pad(a, {widths}, {mode})"), array::pad_axis(a, Axis(axis), 11, border));
        }
    }
    for axis in 0..a.ndim() {
        let along = Axis(axis);
        for by in [-50, -2, 0, 1, 3, 41] {
            add(format!("np.roll(a, {by}, {axis})"), array::roll(a, along, by));
            add(format!("shift(a, {by}, {axis}, fill)"), array::shift(a, along, by, fill));
        }
        add(format!("np.cumsum(a, {axis})"), array::running_sum(a, along));
        let greater = |&a: &A, &b: &A| if a > b { a } else { b };
        add(format!("np.maximum.accumulate(a, {axis})"), array::scan(a, along, greater));
        add(format!("np.subtract.accumulate(a, {axis})"), array::scan(a, along, |&a, &b| a - b));
        for width in 1..=a.len_of(along) {
            add(format!("windows(a, {width}, {axis}).sum(-1)"), array::window_sum(a, along, width));
        }
    }
    for range in 0..a.shape().iter().min().unwrap().div_ceil(2) {
        let boxes = format!("windows(a, [2 * {range} + 1] * a.ndim)");
        add(format!("{boxes}.sum(tuple(range(-a.ndim, 0)))"), array::box_sum(a, range));
    }
    let weights = a.slice_each_axis(|axis| Slice::from(..axis.len.min(3)));
    let numpy = "np.tensordot(windows(a, corner.shape), corner, a.ndim)";
    add(numpy.into(), array::weighted_sum(a, &weights));
    steps
}

/// The same for the steps that take one type of element.
fn steps_on_bytes(a: &ArrayD<u8>) -> Vec<(String, Value)> {
    let mut steps = vec![("np.pad(a, 1)".into(), as_json(&array::pad(a)))];
    let flags = a.mapv(|value| value > 100);
    for axis in 0..a.ndim() {
        let along = Axis(axis);
        let sum = format!("np.minimum(a + shift(a, 1, {axis}, 0) + shift(a, -1, {axis}, 0), 255)");
        let so_far = array::cumulative_or(flags.clone(), along);
        steps.extend([
            (sum, as_json(&array::shifted_sum(a, along))),
            (format!("np.logical_or.accumulate(a > 100, {axis})"), as_json(&so_far)),
            (format!("(a > 100).all({axis})"), as_json(&array::all(&flags, along))),
            (format!("(a > 100).any({axis})"), as_json(&array::any(&flags, along))),
        ]);
    }
    steps
}

#[test]
#[ignore = "needs NumPy"]
fn every_step_equals_its_numpy_counterpart() {
    const SCRIPT: &str = "
import json, sys
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view as windows

def shift(a, by, axis, fill):
    rolled = np.roll(a, by, axis)
    np.moveaxis(rolled, axis, 0)[slice(0, by) if by >= 0 else slice(by, None)] = fill
    return rolled

checked = 0
for (shape, values), fill, steps in json.load(open(sys.argv[1])):
    a = np.reshape(values, shape)
    corner = a[(slice(3),) * a.ndim]
    for numpy, (shape, values) in steps:
        assert np.array_equal(eval(numpy), np.reshape(values, shape)), (numpy, a.shape, a.dtype)
        checked += 1
print(checked)
";
    let shapes: [&[usize]; 6] = [&[1], &[9], &[1, 2], &[13, 37], &[5, 6, 7], &[3, 2, 4, 3, 1]];
    let mut cases = Vec::new();
    for whole in shapes.into_iter().flat_map(|shape| layouts(scattered(shape))) {
        // Eighths add up exactly, in any order.
        let (eighths, bytes) = (whole.mapv(|n| n as f64 / 8.0), whole.mapv(|n| (n * 11) as u8));
        cases.push((as_json(&whole), json!(77), steps(&whole, 77)));
        cases.push((as_json(&eighths), json!(0.5), steps(&eighths, 0.5)));
        cases.push((as_json(&bytes), json!(0), steps_on_bytes(&bytes)));
    }
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(json!(cases).to_string().as_bytes()).unwrap();
    let python = std::env::var_os("PYTHON").unwrap_or("python3".into());
    let output = Command::new(python).args(["-c", SCRIPT]).arg(file.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let count: usize = cases.iter().map(|(_, _, steps)| steps.len()).sum();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), count.to_string());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn sums_equal_those_of_ndarrays_own_windows(
        mut shape in vec(1..7usize, 0..3),
        last in 1..45usize,
        axis in 0..3usize,
        width in 1..14usize,
    ) {
        shape.push(last);
        for cells in layouts(scattered(&shape)) {
            let mut window = vec![1; cells.ndim()];
            let axis = axis % cells.ndim();
            window[axis] = width;
            let expected: Vec<i64> = cells.windows(window).into_iter().map(|w| w.sum()).collect();
            let found = array::window_sum(&cells, Axis(axis), width);
            prop_assert_eq!(found.into_iter().collect::<Vec<_>>(), expected);

            let weights = scattered(&vec![2; cells.ndim()]);
            let windows = cells.windows(weights.raw_dim().slice());
            let expected: Vec<i64> = windows.into_iter().map(|w| (&w * &weights).sum()).collect();
            let found = array::weighted_sum(&cells, &weights);
            prop_assert_eq!(found.into_iter().collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn a_window_sum_needs_room_only_for_one_window() {
    let cells = Array::from_elem((600, 40), 1u8);
    assert_eq!(array::window_sum(&cells, Axis(0), 255), Array::from_elem((346, 40), 255));
    assert_eq!(array::window_sum(&cells.t(), Axis(1), 255), Array::from_elem((40, 346), 255));
}

#[test]
fn arrays_without_cells_or_axes_and_extreme_arguments_are_taken() {
    let empty = Array::<i32, _>::zeros((0, 2));
    assert_eq!(array::pad_with(&empty, 1, Border::Constant(5)), Array::from_elem((2, 4), 5));
    assert_eq!(array::roll(&empty, Axis(0), 3), empty);
    assert_eq!(array::running_sum(&empty, Axis(0)), empty);
    assert_eq!(array::box_sum(&array![[1, 2, 3]], 1).shape(), [0, 1]);
    assert_eq!(array::box_sum(&array![[1, 2, 3]], usize::MAX).shape(), [0, 0]);
    assert_eq!(array::box_sum(&arr0(4), 2), arr0(4));
    assert_eq!(array::weighted_sum(&arr0(4), &arr0(2)), arr0(8));
    assert_eq!(array::roll(&array![1, 2], Axis(0), isize::MIN), array![1, 2]);
    assert_eq!(array::shift(&array!["a", "b"], Axis(0), isize::MIN, ""), array!["", ""]);
}

#[test]
#[should_panic(expected = "no cells to fill a border with")]
fn an_empty_axis_cannot_wrap() {
    array::pad_with(&Array::<u8, _>::zeros(0), 1, Border::Wrap);
}

proptest! {
    #![proptest_config(seeded(300))]

    /// These go through memory in its own order, so each order of the axes is a case of its own.
    #[test]
    fn all_any_and_cumulative_or_do_not_depend_on_the_layout(
        shape in vec(0..5usize, 3), order in Just(vec![0, 1, 2]).prop_shuffle(), axis in 0..3usize,
    ) {
        for flags in layouts(scattered(&shape).mapv(|n| n > -2).permuted_axes(order)) {
            let axis = Axis(axis);
            let all = flags.map_axis(axis, |lane| lane.iter().all(|&flag| flag));
            let any = flags.map_axis(axis, |lane| lane.iter().any(|&flag| flag));
            prop_assert_eq!((array::all(&flags, axis), array::any(&flags, axis)), (all, any));

            let so_far = ArrayD::from_shape_fn(flags.raw_dim(), |mut index| {
                (0..=index[axis.index()]).any(|earlier| {
                    index[axis.index()] = earlier;
                    flags[&index]
                })
            });
            prop_assert_eq!(array::cumulative_or(flags, axis), so_far);
        }
    }
}

/// The sum of each window, added up from its own cells.
fn windows_added_afresh(cells: &ArrayD<f64>, window: Vec<usize>) -> Vec<f64> {
    cells.windows(window).into_iter().map(|window| window.iter().sum()).collect()
}

/// Whether two sums of eighths agree. They are exact, unless a window holds the outlier.
fn agree(found: f64, expected: f64) -> bool {
    let is_near =
        expected.abs() > 1e15 && approx::relative_eq!(found, expected, max_relative = 1e-12);
    found == expected || is_near || (found.is_nan() && expected.is_nan())
}

proptest! {
    #![proptest_config(seeded(120))]

    /// The sides lie around the widths of vectors, and around the length of a chunk.
    #[test]
    fn a_float_sum_depends_only_on_the_cells_of_its_window(
        rows in 1..24usize,
        columns in prop_oneof![4 => 1..70usize, 1 => 1020..1030usize, 1 => 2045..2052usize],
        width in 1..18usize,
        outlier in prop::sample::select(vec![f64::NAN, f64::INFINITY, 1e30, -1e18]),
        place: prop::sample::Index,
    ) {
        let mut cells = scattered(&[rows, columns]).mapv(|n| n as f64 / 8.0);
        *place.get_mut(cells.as_slice_mut().unwrap()) = outlier;
        for cells in layouts(cells) {
            let radius = width % 3;
            for (sums, window) in [
                (array::window_sum(&cells, Axis(0), width), vec![width, 1]),
                (array::window_sum(&cells, Axis(1), width), vec![1, width]),
                (array::box_sum(&cells, radius), vec![2 * radius + 1; 2]),
            ] {
                let expected = windows_added_afresh(&cells, window);
                prop_assert_eq!(sums.len(), expected.len());
                prop_assert!(sums.into_iter().zip(expected).all(|(a, b)| agree(a, b)));
            }
        }
    }

    #[test]
    fn an_integer_sum_is_right_or_panics(
        cells in vec(any::<i8>(), 1..80), shrink in 0..6u32, weights in vec(any::<i8>(), 1..5),
    ) {
        let cells = Array::from_iter(cells.iter().map(|cell| cell >> shrink));
        let weights = Array::from_iter(weights.iter().map(|weight| weight >> (7 - shrink)));
        let (wide, wide_weights) = (cells.mapv(i64::from), weights.mapv(i64::from));
        let windows = || wide.windows(weights.len()).into_iter();
        let check = |expected: Vec<i64>, sums: &(dyn Fn() -> Array1<i8> + RefUnwindSafe)| {
            match catch_unwind(sums) {
                Ok(sums) => assert_eq!(sums.mapv(i64::from).to_vec(), expected),
                Err(panic) => assert!(panic.downcast::<String>().unwrap().contains("wider type")),
            }
        };
        let products = windows().map(|window| window.dot(&wide_weights));
        check(products.collect(), &|| array::weighted_sum(&cells, &weights));
        let sums = windows().map(|window| window.sum());
        check(sums.collect(), &|| array::window_sum(&cells, Axis(0), weights.len()));
        let so_far = (1..=wide.len()).map(|count| wide.iter().take(count).sum());
        check(so_far.collect(), &|| array::running_sum(&cells, Axis(0)));
    }

    #[test]
    fn a_result_has_the_memory_order_of_the_array_and_the_same_values_in_any_order(
        shape in vec(3..6usize, 3), order in Just(vec![0, 1, 2]).prop_shuffle(), axis in 0..3usize,
    ) {
        let permuted = scattered(&shape).mapv(|n| n as f32 / 7.0).permuted_axes(order);
        let (in_c_order, axis) = (permuted.as_standard_layout().into_owned(), Axis(axis));
        let weights = scattered(&[2, 1, 2]).mapv(|n| n as f32 / 3.0);
        let results = |cells: &ArrayD<f32>| [
            array::pad(cells),
            array::pad_with(cells, 2, Border::Reflect),
            array::pad_axis(cells, axis, 1, Border::Wrap),
            array::roll(cells, axis, 2),
            array::shift(cells, axis, -1, 9.0),
            array::running_sum(cells, axis),
            array::window_sum(cells, axis, 2),
            array::weighted_sum(cells, &weights),
        ];
        let outermost_first = |array: &ArrayD<f32>| {
            let mut axes = [0, 1, 2];
            axes.sort_by_key(|&axis| -array.strides()[axis]);
            axes
        };
        for (found, expected) in results(&permuted).iter().zip(results(&in_c_order)) {
            prop_assert_eq!(found, &expected);
            prop_assert_eq!(outermost_first(found), outermost_first(&permuted));
        }
    }
}

#[test]
#[should_panic(expected = "overflows `u8`: convert the array to a wider type")]
fn nine_bytes_of_200_do_not_wrap() {
    array::box_sum(&Array::from_elem((3, 3), 200u8), 1);
}

#[test]
#[should_panic(expected = "wider type")]
fn the_least_integer_has_no_negative() {
    array::weighted_sum(&array![-1i8], &array![i8::MIN]);
}

#[test]
fn every_product_that_fits_is_given_down_to_the_least_integer() {
    for weight in i8::MIN..=i8::MAX {
        let fitting =
            (i8::MIN..=i8::MAX).filter_map(|cell| Some((cell, cell.checked_mul(weight)?)));
        let (cells, products): (Vec<i8>, Vec<i8>) = fitting.unzip();
        assert_eq!(array::weighted_sum(&Array1::from(cells), &array![weight]).to_vec(), products);
    }
}

/// The lengths lie around each size of chunk that a reduction keeps in registers, and past the cache.
#[test]
fn all_and_any_equal_a_fold_at_any_length_of_layer() {
    for length in [2, 3, 4, 5, 15, 16, 17, 63, 64, 65, 129, 30_000] {
        let a = scattered(&[2, 3, length]).mapv(|value| value > 0);
        assert_eq!(array::all(&a, Axis(1)), a.fold_axis(Axis(1), true, |all, value| all & value));
        assert_eq!(array::any(&a, Axis(1)), a.fold_axis(Axis(1), false, |any, value| any | value));
    }
}

#[test]
fn outer_pairs_each_value_with_each_in_any_layout() {
    let shapes: [&[usize]; 4] = [&[], &[0], &[3, 2], &[2, 70]];
    let arrays = shapes.map(scattered).map(layouts).concat();
    for (a, b) in arrays.iter().flat_map(|a| arrays.iter().map(move |b| (a, b))) {
        let pairs = a.iter().flat_map(|&a| b.iter().map(move |&b| (a, b))).collect();
        let expected = ArrayD::from_shape_vec([a.shape(), b.shape()].concat(), pairs).unwrap();
        assert_eq!(array::outer(a, b, |a, b| (a, b)), expected);
    }
}
