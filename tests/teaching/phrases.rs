//! Runs the Rust of the guide's phrase table. A table's cells cannot be doctests, so they are
//! repeated here, and must be the same to the letter.

use ndarray::{Slice, Zip, concatenate, prelude::*, stack};

const TABLE: &str = include_str!("../../src/guide/phrase_table.md");

/// The text and the value of each phrase. Each starts from a fresh `v`.
macro_rules! run {
    ($v:ident = $start:expr; $({ $($phrase:tt)+ })+) => {
        [$({
            #[allow(unused_mut, unused_variables)]
            let mut $v: Array1<i32> = $start;
            (stringify!($($phrase)+), { $($phrase)+ }.to_string())
        }),+]
    };
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The Rust and the value of each row.
fn rows() -> Vec<(String, String)> {
    let row = |line: &str| match line.split(" | ").collect::<Vec<_>>()[..] {
        [_, _, rust, value, _] if rust != "ndarray" => {
            let code = |cell: &str| without_spaces(cell.trim_matches('`')).replace("\\|", "|");
            Some((code(rust), code(value)))
        }
        _ => None,
    };
    TABLE.lines().filter_map(row).collect()
}

#[test]
fn each_rust_phrase_gives_the_value_in_its_row() {
    let m: Array2<i32> = array![[1, 2, 3], [4, 5, 6]];
    let mask = array![true, false, true, false];
    let results = run! {
        v = array![3, 1, 4, 1];
        { Array::from_iter(0..4) }
        { Array::linspace(0.0, 1.0, 3) }
        { Array1::<i32>::zeros(v.raw_dim()) }
        { Array::from_elem((1, 2), 7) }
        { Array2::<f64>::eye(2) }
        { v.mapv(f64::from) / 2.0 }
        { m.len_of(Axis(1)) }
        { m.len() }
        { v.to_shape((2, 2)).unwrap() }
        { m.t() }
        { m.slice(s![NewAxis, .., ..]).permuted_axes([2, 0, 1]) }
        { m.flatten() }
        { v.view().insert_axis(Axis(0)) }
        { concatenate![Axis(0), v, m.row(0)] }
        { stack![Axis(0), v, -&v] }
        { m[[1, 2]] }
        { m.slice(s![.., 1]) }
        { v.slice(s![..-1]) }
        { v.slice(s![..;2]) }
        { v.slice(s![..;-1]) }
        { v.slice(s![1..=2;-1]) }
        { m.diag() }
        { m.slice_axis(Axis(1), Slice::from(1..)) }
        { m.slice_each_axis(|_| Slice::from(1..)) }
        { v.select(Axis(0), &[2, 0]) }
        { m.mapv(|n| v[n.rem_euclid(4) as usize]) }
        { v.slice_mut(s![2..]).fill(0); v }
        { v.mapv(|n| n == 1) }
        { Array::from_iter(v.iter().zip(&mask).filter_map(|(&n, &keep)| keep.then_some(n))) }
        { Zip::from(&mask).and(&v).map_collect(|&keep, &n| if keep { n } else { 0 }) }
        { Array::from_iter((0..mask.len()).filter(|&i| mask[i])) }
        { v.clamp(2, 3) }
        { &m.slice(s![.., 0, NewAxis]) * &v }
        { Zip::from(&m).and_broadcast(v.slice(s![..3])).map_collect(|a, b| a > b) }
        { m.sum_axis(Axis(1)) }
        { mask.mapv(u32::from).sum() }
        { v.iter().any(|&n| n > 3) }
        { m.fold_axis(Axis(1), true, |&all, &n| all && n > 1) }
        { m.fold_axis(Axis(0), i32::MIN, |&a, &b| a.max(b)) }
        { v.mapv(f64::from).mean().unwrap() }
        { v.mapv(f64::from).var(0.0) }
        { m.dot(&v.slice(s![..3])) }
        { v.indexed_iter().min_by_key(|&(_, n)| n).unwrap().0 }
        { v.accumulate_axis_inplace(Axis(0), |&a, b| *b += a); v }
        { v.accumulate_axis_inplace(Axis(0), |&a, b| *b = a.max(*b)); v }
        { let mut all = v.to_vec(); all.sort(); Array::from_vec(all) }
        {
            let mut order = Vec::from_iter(0..v.len());
            order.sort_by_key(|&i| v[i]);
            Array::from_vec(order)
        }
        {
            let mut counts = Array1::<u32>::zeros(5);
            v.for_each(|&n| counts[n as usize] += 1);
            counts
        }
        { v.diff(1, Axis(0)) }
        { &v.slice(s![1..]) + &v.slice(s![..-1]) }
        { Zip::from(v.windows(3)).map_collect(|window| window.sum()) }
        {
            let mut padded = Array1::<i32>::zeros(v.len() + 2);
            padded.slice_mut(s![1..-1]).assign(&v);
            padded
        }
        { concatenate![Axis(0), v.slice(s![-1..]), v, v.slice(s![..1])] }
        { concatenate![Axis(0), v.slice(s![-1..]), v.slice(s![..-1])] }
    };
    let rows = rows();
    for (row, (rust, value)) in rows.iter().zip(&results) {
        assert_eq!(*row, (without_spaces(rust), without_spaces(value)));
    }
    assert_eq!(rows.len(), results.len());
}
