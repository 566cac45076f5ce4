//! The generated inputs of every task. Each meets the preconditions that its task states.
//!
//! Large inputs are used to count the iterations of loops, and for timing. They have thousands of
//! cells but few rows, cycles and offsets, and a search in them cannot stop early.

use ndarray::prelude::*;

use crate::dice::Dice;
use crate::{ToValue, Value};

macro_rules! values {
    ($($value:expr),+) => { vec![$($value.to_value()),+] };
}

impl ToValue for Value {
    fn to_value(&self) -> Value {
        self.clone()
    }
}

/// The arguments for the task whose function has this name.
pub fn arguments(task: &str, d: &mut Dice) -> Vec<Value> {
    match task {
        // One array of small whole numbers.
        "worst_fall" => one::<1>(d, 1, 0..=30),
        "zero_negatives" | "balances" | "winners" => one::<2>(d, 1, -5..=5),
        "cheapest_ahead" | "skyline" | "rain" => one::<2>(d, 1, 0..=9),
        "odd_columns" | "changes" => one::<2>(d, 2, -9..=9),
        "peaks" => one::<2>(d, 3, -2..=4),
        "row_brightness" => one::<2>(d, 1, 0..=255),
        "channels_first" | "daily_totals" => one::<3>(d, 1, 0..=9),

        "filled" => values![d.roll(20) + 1, d.roll(20) + 1, d.int(-99..=99)],
        "count_up" | "checkerboard" => values![d.roll(20) + 1, d.roll(20) + 1],
        "column_by_column" => vec![table_in_any_order(d)],
        "read_digits" => {
            let [rows, columns] = d.sides(1);
            let mut line = |_| String::from_iter((0..columns).map(|_| d.roll(10).to_string()));
            let text = Vec::from_iter((0..rows).map(&mut line)).join("\n");
            values![text + &"\n".repeat(d.roll(2))]
        }
        "first_few" => {
            let [n] = d.sides(1);
            values![d.ints(&[n], -9..=9), d.roll(n + 4)]
        }
        "backwards" => {
            let [n] = d.sides(2);
            let start = 1 + d.roll(n - 1);
            values![d.ints(&[n], -9..=9), start, d.roll(start)]
        }
        "paint_square" => {
            let [rows, columns] = d.sides(1);
            let side = d.or_large(1..=rows.min(columns), |_| 60);
            let (top, left) = (d.roll(rows - side + 1), d.roll(columns - side + 1));
            values![d.ints(&[rows, columns], 0..=9), top, left, side]
        }
        "add_row" => {
            let (rows, [columns]) = (d.or_large(2..=9, |_| 3), d.sides(1));
            let order = d.shuffled(rows);
            values![d.ints(&[rows, columns], -9..=9), order[0], order[1]]
        }
        "is_between" => {
            let (shape, low) = (d.sides::<2>(1), d.int(-5..=5));
            values![d.ints(&shape, -9..=9), low, low + d.int(0..=6)]
        }
        "choose" => {
            let shape = d.sides::<2>(1);
            let yes = d.ints(&shape, 1..=9);
            vec![d.flags(&shape, 2), d.in_any_order(yes), d.ints(&shape, -9..=0)]
        }
        "values_above" => values![table_in_any_order(d), d.int(-9..=9)],
        "complete_rows" => {
            let shape = d.sides::<2>(1);
            vec![d.ints(&shape, -2..=2 * shape[1] as i32)]
        }
        "bills" => {
            let shape = d.sides::<2>(1);
            values![d.ints(&shape, 0..=9), d.ints(&shape[1..], 1..=20), d.int(0..=5)]
        }
        "scale_rows" => {
            let shape = d.sides::<2>(1);
            vec![d.ints(&shape, -9..=9), d.ints(&shape[..1], -9..=9)]
        }
        "gaps" => d.sides::<2>(1).map(|n| d.ints(&[n], 0..=59)).into(),
        "beats_record" => {
            let shape = d.sides::<2>(1);
            vec![d.ints(&shape, 0..=5), d.ints(&shape[1..], 0..=5)]
        }
        "tint" => {
            let shape = d.sides::<3>(1);
            vec![d.ints(&shape, 0..=255), d.ints(&shape[2..], 0..=255)]
        }
        "count_each" => {
            let [n, kinds] = d.sides(1);
            values![d.array(&[n], |d| d.roll(kinds)), kinds]
        }
        "block_sums" => {
            let (blocks, side) = (d.sides::<2>(1), d.or_large(1..=3, |_| 2));
            let table = d.ints(&blocks.map(|count| count * side), -9..=9);
            values![d.in_any_order(table), side]
        }
        "range_sums" => {
            let ([n], [ranges]) = (d.sides(1), d.sides(1));
            let ends = Array1::from_shape_fn(ranges, |_| d.roll(n + 1));
            values![d.ints(&[n], -9..=9), ends.mapv(|end| d.roll(end + 1)), ends]
        }
        "moving_median" => {
            let width = 2 * d.or_large(0..=3, |_| 1) + 1;
            let shape = d.sides::<1>(width);
            values![d.ints(&shape, -20..=20), width]
        }
        "find_pattern" => {
            let shape = d.sides::<2>(1);
            let small = shape.map(|side| d.or_large(1..=side.min(3), |_| 2));
            let absent = if d.is_large() { 2 } else { 0 };
            vec![d.ints(&shape, 0..=1), d.ints(&small, absent..=absent + 1)]
        }
        "roll" => {
            let shape = d.sides::<2>(1);
            values![d.ints(&shape, 0..=9), d.int(-25..=25), Axis(d.roll(2))]
        }
        "pad_edge" => values![one::<2>(d, 1, 0..=9)[0], d.roll(3) + 1],
        "pad_zeros" => vec![any_rank(d)],
        "damped_wave" => values![f64::from(d.int(1..=40)) / 8.0, d.sides::<1>(2)[0]],
        "standardise" => {
            let [rows, columns] = d.sides(2);
            let mut samples = Array2::from_shape_fn((rows, columns), |_| d.int(-9..=9));
            // No column is constant.
            let second = samples.row(0).mapv(|first| first + d.int(1..=9));
            samples.row_mut(1).assign(&second);
            values![samples.mapv(f64::from)]
        }
        "known_means" | "known_medians" => {
            let [rows, columns] = d.sides(1);
            let mut readings = Array2::from_shape_fn((rows, columns), |_| d.int(-9..=9) as f64);
            for mut row in readings.rows_mut() {
                let missing = d.roll(columns);
                d.shuffled(columns)[..missing].iter().for_each(|&at| row[at] = f64::NAN);
            }
            values![readings]
        }
        "softmax" => {
            let [rows, columns] = d.sides(1);
            let levels = Array1::from_shape_fn(rows, |_| 1000 * d.int(-1..=1));
            let score = |(row, _)| f64::from(levels[row] + d.int(-4..=4));
            values![Array2::from_shape_fn((rows, columns), score)]
        }
        "forecast" => {
            let [kinds, _] = d.sides(1);
            let weights = Array2::from_shape_fn((kinds + 1, kinds), |_| f64::from(d.int(1..=9)));
            let chances = &weights / &weights.sum_axis(Axis(1)).insert_axis(Axis(1));
            values![chances.row(0), chances.slice(s![1.., ..]), d.or_large(0..=6, |_| 2)]
        }
        "is_orthonormal" => values![nearly_orthonormal(d)],
        "heat_flow" => {
            let shape = d.sides::<2>(3);
            let (plate, rate) = (d.floats(&shape, 0..=90, 1.0), f64::from(d.int(1..=4)) / 16.0);
            values![d.in_any_order(plate), rate, d.or_large(1..=3, |_| 1)]
        }
        "filter_image" => {
            let shape = [(); 2].map(|_| d.or_large(1..=6, |_| 40));
            let kernel = [(); 2].map(|_| 2 * d.or_large(0..=2, |_| 2) + 1);
            // A sum of fifths never ends in .5, so the rounding of halves does not matter.
            vec![d.ints(&shape, 0..=255), d.floats(&kernel, -2..=3, 5.0)]
        }
        "traffic" => values![one::<2>(d, 1, 0..=2)[0], d.or_large(1..=4, |_| 1)],
        "bingo" => {
            let side = 2 * d.or_large(1..=2, |_| 2) + 1;
            let (boards, draws) = game(d, side, side);
            values![boards, draws]
        }
        "life" => {
            let dimensions = if d.is_large() { 2 } else { [2, 2, 2, 3, 3, 3, 4, 5][d.roll(8)] };
            // The work grows steeply with the dimensions.
            let (side, cycles) = [(8, 4), (4, 2), (3, 1), (2, 1)][dimensions - 2];
            let shape = [(); 2].map(|_| d.or_large(1..=side, |_| 80));
            values![d.ints(&shape, 0..=1), dimensions, d.or_large(1..=cycles, |_| 1)]
        }

        "hits" => {
            let [boards, draws, cells] = d.sides(1);
            vec![d.ints(&[boards, cells], 0..=9), d.ints(&[draws], 0..=9)]
        }
        "distances" => {
            let ([homes, shops], axes) = (d.sides(1), d.or_large(1..=4, |_| 3));
            vec![d.ints(&[homes, axes], -9..=9), d.ints(&[shops, axes], -9..=9)]
        }
        "unmarked_sums" => {
            let shape = d.sides::<2>(1);
            vec![d.ints(&shape, 1..=99), d.flags(&shape, 2)]
        }
        "cut_short" => {
            let [rows, columns] = d.sides(1);
            vec![d.ints(&[rows, columns], 1..=9), d.array(&[rows], |d| d.roll(columns + 1))]
        }
        "marked" => {
            let shape = d.sides::<3>(1);
            vec![d.flags(&shape, shape[1] + 1)]
        }
        "waits" => {
            let boards = d.or_large(1..=4, |cells| cells / 250);
            let draws = d.or_large(1..=8, |_| 30);
            let [rows, columns] = [(); 2].map(|_| d.or_large(1..=4, |_| 5));
            let times = Array3::from_shape_fn((boards, rows, columns), |_| d.roll(draws + 1));
            let is_marked = |(board, draw, y, x)| times[[board, y, x]] <= draw;
            values![Array4::from_shape_fn((boards, draws, rows, columns), is_marked)]
        }
        "streaks" => {
            let shape = d.sides::<2>(1);
            vec![d.array(&shape, |d| d.roll(3) > 0)]
        }
        "line_sums" => {
            let cells = any_rank(d);
            values![cells, Axis(d.roll(cells.shape().map_or(1, <[usize]>::len)))]
        }
        "nearest" => {
            let ([values], marks) = (d.sides(1), d.or_large(1..=8, |_| 16));
            vec![d.ints(&[values], -9..=9), d.ints(&[marks], -9..=9)]
        }
        "best_stretch" => {
            let width = d.or_large(1..=5, |_| 50);
            let shape = d.sides::<1>(width);
            values![d.ints(&shape, -4..=4), width]
        }
        "giant_squid" => {
            let [rows, columns] = [(); 2].map(|_| d.or_large(2..=5, |_| 5));
            let (boards, draws) = game(d, rows, columns);
            values![boards, draws]
        }
        "coldest" => {
            let shape = d.sides::<2>(1);
            let mut all_different = d.shuffled(shape[0] * shape[1]).into_iter();
            vec![d.array(&shape, |_| all_different.next().map(|n| n as f64 / 2.0 - 3.0))]
        }
        "quartiles" => {
            let shape = d.sides::<2>(1);
            vec![d.floats(&shape, -40..=40, 1.0)]
        }
        "histogram" => {
            let ([n], bins) = (d.sides(1), d.or_large(1..=5, |_| 5));
            let mut edges = Array1::from_shape_fn(bins + 1, |_| d.int(1..=4));
            edges.accumulate_axis_inplace(Axis(0), |&before, edge| *edge += before);
            values![d.ints(&[n], 0..=edges[bins] + 1), edges]
        }
        _ => panic!("exercises/src/inputs.rs has no inputs for `{task}`"),
    }
}

/// One array of whole numbers with `N` axes, none shorter than `least`.
fn one<const N: usize>(
    d: &mut Dice,
    least: usize,
    range: std::ops::RangeInclusive<i32>,
) -> Vec<Value> {
    let shape = d.sides::<N>(least);
    vec![d.ints(&shape, range)]
}

fn table_in_any_order(d: &mut Dice) -> Value {
    let table = one::<2>(d, 1, -9..=9).remove(0);
    d.in_any_order(table)
}

fn any_rank(d: &mut Dice) -> Value {
    let shape = match d.is_large() {
        true => d.sides::<2>(1).to_vec(),
        false => (0..d.or_large(1..=5, |_| 2)).map(|_| d.roll(3) + 1).collect(),
    };
    d.ints(&shape, 1..=9)
}

/// Columns of the identity matrix, with each pair of rows rotated. One element may then be
/// perturbed.
fn nearly_orthonormal(d: &mut Dice) -> Array2<f64> {
    let [columns, more] = d.sides(1);
    let rows = columns + more - 1;
    let order = d.shuffled(rows);
    let mut matrix = Array2::eye(rows).select(Axis(1), &order[..columns]);
    let turn = array![[0.6, -0.8], [0.8, 0.6]];
    for mut pair in matrix.exact_chunks_mut((2, columns)) {
        let turned = turn.dot(&pair);
        pair.assign(&turned);
    }
    let nudge = if d.is_large() { 0.0 } else { [0.0, 1e-12, 1e-3, 0.5][d.roll(4)] };
    matrix[[d.roll(rows), d.roll(columns)]] += nudge;
    matrix
}

/// Boards without repeated numbers, and the draws. A number may be drawn twice or never. Fewer
/// numbers are left out than a board has rows, so every board wins.
fn game(d: &mut Dice, rows: usize, columns: usize) -> (Array3<usize>, Array1<usize>) {
    let (boards, cells) = (d.or_large(1..=6, |cells| cells / 70), rows * columns);
    let numbers = cells + d.or_large(0..=9, |_| 75);
    let all = (0..boards).flat_map(|_| d.shuffled(numbers).into_iter().take(cells)).collect();
    let boards = Array3::from_shape_vec((boards, rows, columns), all).expect("full boards");

    let mut draws = d.shuffled(numbers);
    draws.truncate(numbers - d.roll(rows));
    for _ in 0..d.roll(3) {
        let again = draws[d.roll(draws.len())];
        draws.insert(d.roll(draws.len()), again);
    }
    (boards, Array1::from(draws))
}
