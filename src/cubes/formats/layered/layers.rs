//! Reads layers, each under a header such as `z=-1, w=0`.

use std::collections::HashSet;

use super::{Rows, Settings, axes};
use crate::cubes::Pattern;
use crate::cubes::formats::{Reader, fields};
use crate::{Error, Result, text};

/// The most bytes that a header may spend on each axis.
const LONGEST_FIELD: usize = 100;

pub fn read(reader: &mut Reader, settings: &Settings, mut rest: &str) -> Result<Pattern> {
    let names: Vec<String> = axes().take(settings.dims - 2).collect();
    let mut row_reader = Rows::new(reader, settings, text::split_line(rest).1);
    let mut cells = reader.builder(settings.dims);
    let (mut seen, mut first_size) = (HashSet::new(), None);
    while !rest.is_empty() {
        let (header, below) = text::split_line(rest);
        let at_header = |error: Error| error.at(reader.text, header);
        let layer = read_header(reader, header, &names)?;
        cells.set_aside(64 + 8 * layer.len() as u64).map_err(at_header)?;
        if !seen.insert(layer.clone()) {
            return Err(at_header(Error::input("this layer was given before")));
        }

        let rows;
        (rows, rest) = split_at_header(below);
        if rows.is_empty() {
            return Err(reader.expected("the layer's rows", &header[header.len()..]));
        }
        let size = row_reader.read(reader, rows, &layer, &mut cells)?;
        check_size(size, *first_size.get_or_insert(size)).map_err(at_header)?;
    }
    row_reader.finish(reader)?;

    if let Some(size) = first_size {
        let along = |axis: usize| seen.iter().map(move |layer| layer[axis]);
        let side = |axis| Some(along(axis).min()?..along(axis).max()? + 1);
        reader.set_frame(&[settings.top, settings.left], &size);
        reader.frame = (0..names.len()).filter_map(side).chain(reader.frame.to_vec()).collect();
    }
    Ok(cells.finish())
}

/// The coordinates in a line such as `z=-1, w=0`, in the order of an array's axes.
fn read_header(reader: &Reader, line: &str, names: &[String]) -> Result<Vec<i64>> {
    let dims = names.len() + 2;
    if !fields::starts_with(line, "z") || line.len() > LONGEST_FIELD * dims.max(100) {
        return Err(reader.expected("a layer's header, such as `z=0`", line));
    }
    let (mut fields, mut layer) = (fields::split(line), vec![0; names.len()]);
    for (name, at) in names.iter().zip(layer.iter_mut().rev()) {
        let (key, value) = fields.next().unwrap_or((&line[line.len()..], ""));
        if !key.eq_ignore_ascii_case(name) {
            return Err(reader.expected(&format!("`{name}=` in {dims} dimensions"), key));
        }
        *at = reader.coordinate(value)?;
    }
    match fields.next() {
        Some((key, _)) => Err(reader.expected(&format!("no more axes in {dims} dimensions"), key)),
        None => Ok(layer),
    }
}

/// Refuses a layer that is not as large as the `first`, and so may be shifted or cut short.
fn check_size(size: [u64; 2], first: [u64; 2]) -> Result<()> {
    if size != first {
        let [this, first] = [size, first].map(|[height, width]| format!("{width}x{height}"));
        return Err(Error::input(format!("this layer is {this}, and the first is {first}")));
    }
    Ok(())
}

/// The rows at the start of `text`, and all from the next header on.
fn split_at_header(text: &str) -> (&str, &str) {
    let Some(equals) = text.find('=') else { return (text.trim_ascii_end(), &text[text.len()..]) };
    let start = text.as_bytes()[..equals].iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
    (text[..start].trim_ascii_end(), text[start..].trim_ascii_start())
}
