//! `.npy` files, built here from NumPy's description of the format.

use overcompute::cubes::Pattern;
use overcompute::ndarray::{ArrayD, Dimension};

use crate::{assert_refused, gzip, points, read};

pub fn npy(version: u8, descr: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    let length = (header.len() as u32).to_le_bytes();
    let length = &length[..if version == 1 { 2 } else { 4 }];
    [b"\x93NUMPY", &[version, 0][..], length, header.as_bytes(), data].concat()
}

/// An array of shape (2, 3) with these `values`, in each type of integer that can hold them.
fn in_each_integer(values: [i64; 6], order: &str) -> Vec<Vec<u8>> {
    let types =
        [("|i1", 1), ("|u1", 1), ("<u2", 2), (">i2", 2), (">i4", 4), ("<i8", 8), (">u8", 8)];
    let holds = |code: &str, size: usize, value: i64| match code.contains('i') {
        true => i128::from(value).abs() < 1 << (8 * size - 1),
        false => (0..1i128 << (8 * size)).contains(&value.into()),
    };
    let fitting =
        types.iter().filter(|(code, size)| values.iter().all(|&it| holds(code, *size, it)));
    let file = |(version, &(code, size)): (u8, &(&str, usize))| {
        let stored = |value: i64| match code.starts_with('>') {
            true => value.to_be_bytes()[8 - size..].to_vec(),
            false => value.to_le_bytes()[..size].to_vec(),
        };
        npy(version, &format!("\"{code}\""), order, "(2, 3)", &values.map(stored).concat())
    };
    [1, 2, 3].into_iter().cycle().zip(fitting).map(file).collect()
}

#[test]
fn integers_are_0_and_1_or_0_and_255() {
    for live in [1, 255] {
        for (order, cells) in [("False", [[0, 1], [1, 1]]), ("True", [[1, 0], [0, 2]])] {
            for file in in_each_integer([0, live, 0, 0, live, 0], order) {
                assert_eq!(read(file).unwrap().pattern, points(cells));
            }
        }
    }
}

#[test]
fn any_other_integer_is_an_error_that_names_it() {
    for (values, found) in [
        ([1, -1, 1, 1, -1, -1], "found -1 at index [0, 1]"),
        ([0, 0, 0, 0, -1, 0], "found -1 at index [1, 1]"),
        ([0, 1, 2, 0, 0, 0], "found 2 at index [0, 2]"),
        ([35, 46, 35, 35, 46, 46], "found 35 at index [0, 0]"),
        ([0, 255, 0, 1, 0, 0], "found 1 at index [1, 0]"),
        ([0, 0, 0, 0, 0, 256], "found 256 at index [1, 2]"),
    ] {
        for file in in_each_integer(values, "False") {
            assert_refused(&file, None, found);
            assert_refused(&file, None, "cells == LIVE");
        }
    }
}

#[test]
fn a_file_that_is_cut_at_any_byte_is_an_error() {
    for file in ["False", "True"].map(|order| in_each_integer([1, 0, 1, 1, 0, 0], order)).concat() {
        for length in 0..file.len() {
            assert!(read(&file[..length]).is_err(), "{:?}", &file[..length]);
        }
    }
}

#[test]
fn arrays_may_be_packed_empty_or_from_python_2() {
    let file = npy(1, "'|u1'", "False", "(2L, 1L, 2L)", &[0, 0, 0, 1]);
    assert_eq!(read(gzip(file)).unwrap().pattern, points([[1, 0, 1]]));
    let empty = npy(1, "'|u1'", "False", &format!("({0}, {0}, 0)", u64::MAX), &[]);
    assert_eq!(read(empty).unwrap().pattern, points::<3>([]));
}

#[test]
fn arrays_of_any_shape_are_read_in_either_order() {
    let narrow = [1, 63, 64, 65, 130].map(|width| vec![2, 3, width]);
    let large = [vec![300, 1100], vec![1, 200, 1, 3, 131, 9], vec![2; 16], vec![1, 1]];
    for sides in narrow.into_iter().chain(large) {
        let scrambled =
            |index: &[usize]| index.iter().fold(7, |sum, at| (31 * sum + at * at) % 1009);
        let cells = ArrayD::from_shape_fn(&sides[..], |index| scrambled(index.slice()) % 3 == 1);
        let shape = format!("{sides:?}").replace('[', "(").replace(']', ")");
        for (order, stored) in [("False", cells.view()), ("True", cells.t())] {
            let data: Vec<u8> = stored.iter().map(|&is_live| is_live.into()).collect();
            let file = read(npy(1, "'|b1'", order, &shape, &data)).unwrap();
            assert_eq!(
                file.pattern,
                Pattern::from_states(&cells.mapv(u8::from), &vec![0; cells.ndim()]).unwrap(),
                "{shape} {order}"
            );
        }
    }
}

#[test]
fn floats_are_0_and_1_or_0_and_255() {
    let halves = [[0, 0], [0, 0x3C], [0, 0x80], [0, 0x3C]].concat();
    let singles = [0.0, 1.0, -0.0, 1.0f32].map(f32::to_be_bytes).concat();
    let white = [[0, 0], [0xF8, 0x5B], [0, 0], [0xF8, 0x5B]].concat();
    for (descr, data) in [("'<f2'", halves), ("'>f4'", singles), ("'<f2'", white)] {
        let file = read(npy(1, descr, "False", "(2, 2)", &data)).unwrap();
        assert_eq!(file.pattern, points([[0, 1], [1, 1]]));
    }
    for other in [0.5, -1.0, 2.0, 255.0, f64::NAN] {
        let data = [0.0, 1.0, 0.0, 0.0, other, 0.0].map(f64::to_le_bytes).concat();
        assert_refused(npy(1, "'<f8'", "False", "(2, 3)", &data), None, "index [1, 1]");
        assert_refused(npy(1, "'<f8'", "True", "(2, 3)", &data), None, "index [0, 2]");
    }
}

#[test]
fn floats_may_be_the_states_of_the_rule() {
    let (rule, states) = ("1/2/256".parse().unwrap(), Vec::from_iter(0..=255u8));
    let singles = states.iter().flat_map(|&state| f32::from(state).to_be_bytes()).collect();
    let doubles = states.iter().flat_map(|&state| f64::from(state).to_le_bytes()).collect();
    let read = |dtype, shape, data: Vec<u8>| {
        overcompute::cubes::npy::read(&npy(1, dtype, "False", shape, &data), &rule)
    };
    for (dtype, data) in [("'>f4'", singles), ("'<f8'", doubles)] {
        assert_eq!(read(dtype, "(16, 16)", data).unwrap().as_slice(), Some(&states[..]));
    }
    // In half precision, 3 is 0x4200.
    assert_eq!(read("'<f2'", "(1, 1)", vec![0, 0x42]).unwrap()[[0, 0]], 3);
    for other in [2.5, 256.0, -2.0, f64::INFINITY] {
        assert!(read("'<f8'", "(1, 1)", other.to_le_bytes().into()).is_err(), "{other}");
    }
}

#[test]
fn other_arrays_are_refused_by_name() {
    let huge = format!("({0}, {0})", 1u64 << 32);
    let deep = format!("({})", "1,".repeat(65));
    for (descr, shape, length, words) in [
        ("'<c8'", "(1, 1)", 8, "`<c8`"),
        ("'|O'", "(1, 1)", 8, "`|O`"),
        ("'<U1'", "(1, 1)", 4, "cells == '#'"),
        ("'|S1'", "(1, 1)", 1, "cells == b'#'"),
        ("'<U3'", "(1, 1)", 12, "strings"),
        ("[('a', '<i4')]", "(1, 1)", 4, "records"),
        ("'|b1'", "(4,)", 4, "found 1"),
        ("'|b1'", "()", 1, "found 0"),
        ("'|b1'", &deep, 1, "rank 2 to 64"),
        ("'|b1'", "(2, -2)", 4, "`shape`"),
        ("'|b1'", "(2, 2)", 3, "cut short"),
        ("'|b1'", &huge, 0, "cut short"),
        ("'|b1'", "(2, 2)", 5, "goes on"),
    ] {
        assert_refused(npy(1, descr, "False", shape, &vec![0; length]), None, words);
    }
    assert_refused(npy(4, "'|b1'", "False", "(1, 1)", &[1]), None, "version");
    assert_refused(&npy(1, "'|b1'", "False", "(1, 1)", &[1])[..20], None, "header");
}
