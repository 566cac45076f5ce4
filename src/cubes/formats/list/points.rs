//! A list of the live cells' coordinates, with x first.
//!
//! ```text
//! 1 0        [(1, 0, 0), (2, 1, 0)]
//! 2 1
//! ```

use super::nest::Nesting;
use super::number;
use crate::cubes::Pattern;
use crate::cubes::formats::{Format, Read, Reader, Spec};
use crate::error::expected;
use crate::limits::MAX_DIMS;
use crate::{Error, Remedy, Result, text};

pub static SPEC: Spec = Spec {
    name: "points",
    extension: None,
    dims: 2..=MAX_DIMS,
    keeps: &[],
    // Only its numbers tell it from a grid, so the reader of lists decides.
    read: Read::Text { claims: |_| false, read: super::read },
    write: None,
    beyond_golly: |_| None,
};

/// Reads rows of numbers as points. `as_grid` says why they are no grid.
pub(super) fn read(reader: &mut Reader, body: &str, as_grid: Error) -> Result<Pattern> {
    let nesting = Nesting::of(body);
    let mut check_whole = |_: &[i64], item: &str| coordinate(item).map(drop);
    let &[points, dims] = &nesting.walk(reader.text, body, &mut check_whole)?[..] else {
        unreachable!("the rank is 2")
    };
    let dims = dims as usize;
    if !(2..=MAX_DIMS).contains(&dims) {
        return Err(as_grid);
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
    if pattern.population() < points {
        return Err(as_grid.with_help("if each row is a point, delete those that are given twice"));
    }
    if dims > 2 && reader.options.dims != Some(dims) && !are_bracketed(body, nesting, points, dims)
    {
        return Err(as_grid.with_remedies([Remedy::ReadAsPoints(dims)]));
    }
    (reader.format, reader.is_placed) = (Format::Points, true);
    Ok(pattern)
}

/// Whether brackets show the rows to be points. Square ones could as well be around the rows of a
/// grid with other values than 0 and 1, so they count only if the rows are short and many.
fn are_bracketed(body: &str, nesting: Nesting, points: u64, dims: usize) -> bool {
    let tokens = text::Tokens::new(body, body).map_while(Result::ok);
    let mut brackets = tokens.filter(|&(token, _)| token == text::Token::Open);
    match nesting.brackets.checked_sub(1).and_then(|outer| brackets.nth(outer)) {
        Some((_, "(")) => true,
        Some(_) => dims <= 4 && points > dims as u64,
        None => false,
    }
}

/// A whole number, which `savetxt` writes as a float.
fn coordinate(item: &str) -> Result<i64> {
    /// Beyond this, floats skip whole numbers.
    const EXACT: f64 = (1u64 << 53) as f64;
    let whole = || number(item).filter(|value| value.fract() == 0.0 && value.abs() < EXACT);
    let at = item.parse().ok().or_else(|| whole().map(|value| value as i64));
    at.ok_or_else(|| expected("a cell that is 0 or 1, or a whole coordinate", item))
}
