//! Inputs at and beyond each limit.

use overcompute::ErrorKind;
use overcompute::cubes::{self, Format, ReadOptions, Rule};

use crate::{assert_refused, gzip, points, read, writable, write};

const FAR: i64 = 1_000_000_000_000_000_000;

#[test]
fn coordinates_and_runs_go_up_to_ten_to_the_eighteenth() {
    assert_eq!(read(format!("o{FAR}${FAR}bo!")).unwrap().pattern, points([[0, 0], [FAR, FAR]]));
    let twenty = |symbol: char| format!("{FAR}{symbol}").repeat(20);
    assert_eq!(
        read(format!("o{}{}!", twenty('b'), twenty('$'))).unwrap().pattern,
        points([[0, 0]])
    );
    for (text, place) in [
        (format!("o{FAR}bo!"), Some((1, 23))),
        (format!("{}o!", twenty('b')), Some((1, 402))),
        (format!("{}o!", twenty('$')), Some((1, 402))),
        (format!("{}bo!", FAR + 1), Some((1, 19))),
        (format!("{}o!", "9".repeat(40)), Some((1, 19))),
        (format!("#CXRLE Pos=0,-{}\no!", FAR + 1), Some((1, 14))),
        (format!("#Life 1.06\n{} 0", "9".repeat(40)), Some((2, 1))),
        (format!("#Life 1.05\n#P {FAR} 0\n**"), None),
        (format!("!\n{}O", format!("{FAR}.").repeat(20)), None),
        (format!("dims=2 y={FAR}\n#\n#"), None),
    ] {
        assert_refused(text, place, "10^18");
    }
    assert_refused("dims=100001", Some((1, 1)), "100000");
}

#[test]
fn cells_are_held_within_the_memory_limit() {
    assert_refused(format!("{FAR}o!"), Some((1, 20)), "max_memory");
    let mut options = ReadOptions::new();
    options.max_memory = 10_000;
    for dims in [2, 3] {
        let soup = cubes::generate::soup(&[1000, 4, 4][..dims], 0.5, 1, u64::MAX).unwrap();
        for format in writable(dims) {
            let error = cubes::read(&write(&soup, format, Rule::LIFE).unwrap(), &options);
            assert_eq!(error.unwrap_err().kind(), ErrorKind::Limit, "{format}");
        }
    }
    let empty_layers: String = (0..1000).map(|z| format!("z={z}\n.\n")).collect();
    assert_eq!(
        cubes::read(empty_layers.as_bytes(), &options).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn runs_are_costed_before_any_is_expanded() {
    let assert_too_large = |text: &str, place: (usize, usize), need: &str| {
        let mut options = ReadOptions::new();
        options.max_memory = 1 << 30;
        let error = cubes::read(text.as_bytes(), &options).unwrap_err();
        assert_eq!(error.place().map(|at| (at.line, at.column)), Some(place));
        assert!(error.message().contains(need), "{error}");
    };
    assert_too_large("10000000000o!", (1, 12), "3.5 GiB");
    // Each run alone would fit, but the first already knows of all 4,000 × 2^14 strips of 24 bytes.
    assert_too_large(&"1048576o$".repeat(4000), (1, 8), "1.5 GiB");
    assert_too_large(&format!("!\n{}", "1048576O\n".repeat(4000)), (2, 1), "1.5 GiB");
    let mut options = ReadOptions::new();
    options.max_memory = 10 << 30;
    let error = cubes::read(b"10000000000o!", &options).unwrap_err();
    assert!(error.message().contains("a run from 3.5 GiB of cells"), "{error}");
    let in_prose = "#C 99999999999o\n200o\n#C 99999999999o\n!99999999999o";
    assert_eq!(read(format!("x = 0, y = 0\n{in_prose}")).unwrap().pattern.population(), 200);
}

#[test]
fn what_would_multiply_the_work_of_reading_is_refused() {
    assert_refused(format!("x = 1{}\no!", ", a=1".repeat(300_000)), Some((1, 1)), "1 MiB");
    assert_refused(format!("#r B{}\no!", "3".repeat(5000)), Some((1, 4)), "4096");
}

#[test]
fn the_size_limit_applies_after_unpacking() {
    assert_refused(gzip(vec![b'.'; 1 << 20]).repeat(257), None, "256 MiB");
    assert_refused(gzip(vec![0x85; 2 << 20]), None, "another encoding");
    assert_refused("\u{85}".repeat((1 << 20) + 1), None, "binary");
    assert_refused(gzip(gzip(gzip("3o!"))), None, "archive");
}

#[test]
fn far_cells_are_written_only_where_empty_space_is_free() {
    for far in [1_000_000_000, FAR] {
        for pattern in [points([[-far, far], [far, -far]]), points([[0, -far], [0, far]])] {
            for format in writable(2) {
                let bytes = write(&pattern, format, Rule::LIFE);
                if matches!(format, Format::Rle | Format::Life105 | Format::Life106) {
                    assert_eq!(read(bytes.unwrap()).unwrap().pattern, pattern, "{format}");
                } else {
                    assert!(bytes.unwrap_err().message().contains("256 MiB"), "{format}");
                }
            }
        }
        let pattern = points([[-far, 0, 0], [far, 0, 0]]);
        for format in [Format::Rle3, Format::Layered] {
            assert_eq!(
                read(write(&pattern, format, Rule::LIFE).unwrap()).unwrap().pattern,
                pattern
            );
        }
    }
}
