//! Life 1.06: the `x y` of one live cell on each line.

use std::io::Write;

use super::life105::{block_position, has_version, lines, read_hash_line, read_point};
use super::writing::{beyond_32_bits, check_size};
use super::{AutomatonFile, Part, Read, Reader, Spec, fields};
use crate::cubes::Pattern;
use crate::{Result, text};

pub(super) static SPEC: Spec = Spec {
    name: "life106",
    extension: None,
    dims: 2..=2,
    keeps: &[Part::Origin],
    read: Read::Text { recognises, read },
    write: Some(write),
    beyond_golly: beyond_32_bits,
};

/// Some programs write points under the header of Life 1.05.
fn recognises(body: &str) -> bool {
    let has_points = || text::starts_with_numbers(fields::split_comments(body).1);
    has_version(body, "1.06") || (has_version(body, "1.05") && has_points())
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    reader.is_placed = true;
    let mut cells = reader.builder(2);
    for line in lines(body) {
        if block_position(line).is_some() {
            return Err(reader.expected("a point, since Life 1.06 has no blocks", line));
        } else if line.starts_with('#') {
            read_hash_line(reader, line)?;
        } else {
            let [y, x] = read_point(reader, line)?;
            cells.word(&[y], x, 1)?;
        }
    }
    Ok(cells.finish())
}

fn write(file: &AutomatonFile) -> Result<Vec<u8>> {
    // No line is shorter than `0 0`.
    check_size(4.0 * file.pattern.population() as f64)?;
    // The format holds no world. A world that is given later is centred on 0, so the points are too.
    let centre = file.automaton.space().centre();
    let mut out = b"#Life 1.06\n".to_vec();
    for strip in file.pattern.strips() {
        for x in strip.columns() {
            writeln!(out, "{} {}", x - centre[0], strip.row[0] - centre[1])
                .expect("a Vec takes any bytes");
        }
        check_size(out.len() as f64)?;
    }
    Ok(out)
}
