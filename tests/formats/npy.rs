//! `.npy` files, built here from NumPy's description of the format.

use overcompute::cubes::Pattern;
use overcompute::ndarray::Array3;

use crate::{assert_refused, gzip, points, read};

pub fn npy(version: u8, descr: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}\n");
    let length = (header.len() as u32).to_le_bytes();
    let length = &length[..if version == 1 { 2 } else { 4 }];
    [b"\x93NUMPY", &[version, 0][..], length, header.as_bytes(), data].concat()
}

#[test]
fn any_byte_of_any_integer_makes_a_cell_live() {
    let types = [("'|b1'", 1), ("'|i1'", 1), ("'<u2'", 2), ("'>i4'", 4), ("\"<i8\"", 8)];
    for (version, (descr, size)) in [1, 2, 3].into_iter().cycle().zip(types) {
        for byte in 0..size {
            let mut data = vec![0; 6 * size];
            data[size + byte] = 0x80;
            let cells = |order| read(npy(version, descr, order, "(2, 3)", &data)).unwrap().pattern;
            assert_eq!((cells("False"), cells("True")), (points([[0, 1]]), points([[1, 0]])));
        }
    }
}

#[test]
fn arrays_may_be_packed_empty_or_from_python_2() {
    let file = npy(1, "'|u1'", "False", "(2L, 1L, 2L)", &[0, 0, 0, 9]);
    assert_eq!(read(gzip(file)).unwrap().pattern, points([[1, 0, 1]]));
    let empty = npy(1, "'|u1'", "False", &format!("({0}, {0}, 0)", u64::MAX), &[]);
    assert_eq!(read(empty).unwrap().pattern, points::<3>([]));
}

#[test]
fn rows_of_any_width_are_read_in_either_order() {
    for width in [1, 63, 64, 65, 130] {
        let cells = Array3::from_shape_fn((2, 3, width), |(z, y, x)| (x * x + 2 * y + z) % 3 == 1);
        let shape = format!("(2, 3, {width})");
        for (order, stored) in [("False", cells.view()), ("True", cells.t())] {
            let data: Vec<u8> = stored.iter().map(|&is_live| is_live.into()).collect();
            let file = read(npy(1, "'|b1'", order, &shape, &data)).unwrap();
            assert_eq!(file.pattern, Pattern::from_array(&cells).unwrap(), "{shape} {order}");
        }
    }
}

#[test]
fn floats_must_all_be_zero_or_one() {
    let halves = [[0, 0], [0, 0x3C], [0, 0x80], [0, 0x3C]].concat();
    let singles = [0.0, 1.0, -0.0, 1.0f32].map(f32::to_be_bytes).concat();
    for (descr, data) in [("'<f2'", halves), ("'>f4'", singles)] {
        let file = read(npy(1, descr, "False", "(2, 2)", &data)).unwrap();
        assert_eq!(file.pattern, points([[0, 1], [1, 1]]));
    }
    for other in [0.5, -1.0, 2.0, f64::NAN] {
        let data = [0.0, 1.0, 0.0, 0.0, other, 0.0].map(f64::to_le_bytes).concat();
        assert_refused(npy(1, "'<f8'", "False", "(2, 3)", &data), None, "index [1, 1]");
        assert_refused(npy(1, "'<f8'", "True", "(2, 3)", &data), None, "index [0, 2]");
    }
}

#[test]
fn other_arrays_are_refused_by_name() {
    let huge = format!("({0}, {0})", 1u64 << 32);
    let deep = format!("({})", "1,".repeat(65));
    for (descr, shape, length, words) in [
        ("'<c8'", "(1, 1)", 8, "complex"),
        ("'|O'", "(1, 1)", 8, "objects"),
        ("'<U1'", "(1, 1)", 4, "strings"),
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
