//! A list of the live cells' coordinates, with x first.
//!
//! ```text
//! 1 0        [(1, 0, 0), (2, 1, 0)]
//! 2 1
//! ```

use rustc_hash::FxHashSet;

use super::nest::Nesting;
use super::number;
use crate::cubes::Pattern;
use crate::cubes::formats::{Format, Read, Reader, Spec};
use crate::cubes::model::pattern::check_dims;
use crate::error::expected;
use crate::limits::MAX_DIMS;
use crate::text::{self, Token, Tokens};
use crate::{Error, Remedy, Result};

pub static SPEC: Spec = Spec {
    name: "points",
    extension: None,
    dims: 2..=MAX_DIMS,
    keeps: &[],
    // With no header, only its numbers tell it from a grid, and the reader of lists decides.
    read: Read::Text { claims: has_header, read: read_table },
    write: None,
    beyond_golly: |_| None,
};

/// Whether `body` starts with a line such as `x,y,z`, and has numbers below it.
pub(super) fn has_header(body: &str) -> bool {
    let (line, below) = text::split_line(body);
    let first = Vec::from_iter(column_names(line).take(2));
    (first == ["x", "y"] || first == ["y", "x"]) && text::starts_with_numbers(below)
}

/// The names in a header, which spreadsheets may quote or write in capitals.
fn column_names(header: &str) -> impl Iterator<Item = String> {
    header.split([' ', ',', ';', '"']).filter(|name| !name.is_empty()).map(str::to_lowercase)
}

fn read_table(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let (header, rows) = text::split_line(body);
    if !column_names(header).zip(["x", "y", "z", "w", ""]).all(|(name, axis)| name == axis) {
        return Err(reader.expected("only the axes `x`, `y`, `z` and `w`, in that order", header));
    }
    read(reader, rows, None)
}

/// Reads rows of numbers as points. If they might have been a grid, `as_grid` says why they are none.
pub(super) fn read(reader: &mut Reader, body: &str, as_grid: Option<Error>) -> Result<Pattern> {
    let nesting = Nesting::of(body);
    let mut check_whole = |_: &[i64], item: &str| coordinate(item).map(drop);
    let &[points, dims] = &nesting.walk(reader.text, body, &mut check_whole)?[..] else {
        unreachable!("the rank is 2")
    };
    let dims = dims as usize;
    if let Err(error) = check_dims(dims) {
        return Err(as_grid.unwrap_or(error.at(reader.text, body)));
    }

    let (mut cells, mut point) = (reader.builder(dims), vec![0; dims]);
    let mut add_point = |index: &[i64], item: &str| {
        // The axes of a pattern are an array's, with x last.
        let axis = dims - 1 - index[1] as usize;
        point[axis] = coordinate(item)?;
        if axis == 0 { cells.run(&point[..dims - 1], point[dims - 1], 1) } else { Ok(()) }
    };
    nesting.walk(reader.text, body, &mut add_point)?;
    let pattern = cells.finish();
    match as_grid {
        Some(error) if pattern.population() < points => {
            return Err(
                error.with_help("if each row is a point, delete those that are given twice")
            );
        }
        Some(error) if dims > 2 && !are_meant_as_points(reader, body, &pattern) => {
            let is_likely = points >= dims as u64 && !has_two_values(&pattern);
            return Err(error.with_remedies(is_likely.then_some(Remedy::ReadAsPoints(dims))));
        }
        _ => {}
    }
    (reader.format, reader.is_placed) = (Format::Points, true);
    Ok(pattern)
}

/// Whether rows of more than two numbers are `points`, and not a grid of other values than 0 and 1.
fn are_meant_as_points(reader: &Reader, body: &str, points: &Pattern) -> bool {
    let dims = points.dims();
    let are_short_and_many = dims <= 4 && points.population() > dims as u64;
    match brackets(body)[..] {
        _ if has_two_values(points) => false,
        _ if reader.options.dims == Some(dims) => true,
        ["("] | ["[", "("] => true,
        [] => false,
        // These could as well be around a grid's rows, whose numbers may be the states of the rule.
        _ => are_short_and_many && reader.states() == 2,
    }
}

/// Whether the coordinates of `points` have only two values, as a grid of -1 and 1 has.
fn has_two_values(points: &Pattern) -> bool {
    let mut seen = FxHashSet::default();
    points.points().flatten().all(|value| {
        seen.insert(value);
        seen.len() <= 2
    })
}

/// Whether `body` is a set of tuples. A set has no order, so these are no rows, whatever their values.
pub(super) fn is_set(body: &str) -> bool {
    brackets(body) == ["{", "("]
}

/// The brackets around the first number.
fn brackets(body: &str) -> Vec<&str> {
    let tokens = Tokens::new(body, body).map_while(Result::ok);
    let before = tokens.take_while(|(token, _)| !matches!(token, Token::Word | Token::String));
    before.filter(|&(token, _)| token == Token::Open).map(|(_, bracket)| bracket).collect()
}

/// A whole number, which `savetxt` writes as a float.
fn coordinate(item: &str) -> Result<i64> {
    /// Beyond this, floats skip whole numbers.
    const EXACT: f64 = (1u64 << 53) as f64;
    let whole = || number(item).filter(|value| value.fract() == 0.0 && value.abs() < EXACT);
    let at = item.parse().ok().or_else(|| whole().map(|value| value as i64));
    at.ok_or_else(|| expected("a cell that is 0 or 1, or a whole coordinate", item))
}
