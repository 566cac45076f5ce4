//! Life 1.06: the `x y` of one live cell on each line.

use std::io::Write;

use super::life105::{has_version, read};
use super::writing::{beyond_32_bits, check_size};
use super::{AutomatonFile, Part, Spec, fields};
use crate::{Result, text};

pub(super) static SPEC: Spec = Spec {
    name: "life106",
    keeps: &[Part::Origin],
    read: Some((recognises, read)),
    write: Some(write),
    beyond_golly: beyond_32_bits,
    ..Spec::DEFAULT
};

/// Some programs write points under the header of Life 1.05.
fn recognises(body: &str) -> bool {
    let has_points = || text::starts_with_numbers(fields::split_comments(body).1);
    has_version(body, "1.06") || (has_version(body, "1.05") && has_points())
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
