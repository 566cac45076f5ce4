//! Layered text, for any dimension: a line of settings, then each layer as the puzzle prints it.
//!
//! ```text
//! dims=4 rule=B3/S23 cycle=1 x=0 y=1
//!
//! z=-1, w=0
//! #..
//! ..#
//! ```

use std::collections::HashSet;

use super::writing::{Rectangle, check_size};
use super::{PatternFile, Read, Reader, Spec, fields, grid};
use crate::Remedy;
use crate::cubes::Pattern;
use crate::cubes::builder::Builder;
use crate::cubes::pattern::{Strip, check_dims};
use crate::limits::MAX_DIMS;
use crate::{Error, Result, text};

pub(super) const SPEC: Spec = Spec {
    name: "layered",
    extension: Some("txt"),
    dims: 2..=MAX_DIMS,
    keeps_rule: true,
    read: Read::Text { claims, read },
    write: Some(write),
};

fn claims(body: &str) -> bool {
    fields::starts_with(body, "dims") || fields::starts_with(body, "z")
}

/// The names of the axes after x and y.
fn axes() -> impl Iterator<Item = String> {
    ["z".into(), "w".into()].into_iter().chain((5..).map(|axis: usize| format!("v{axis}")))
}

/// What the first line says about the layers.
#[derive(Default)]
struct Frame {
    dims: usize,
    left: i64,
    top: i64,
    /// Whether there is such a line. Without one, only their equal size lines the layers up.
    is_stated: bool,
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let (first, below) = text::split_line(body);
    let (frame, layers) = if fields::starts_with(first, "dims") {
        (read_settings(reader, first)?, below)
    } else {
        (Frame { dims: 2 + fields::split(first).count(), ..Frame::default() }, body)
    };
    check_dims(frame.dims).map_err(|error| error.at(reader.text, first))?;
    let layers = if frame.is_stated { without_answer(reader, layers, frame.dims) } else { layers };
    let mut cells = reader.builder(frame.dims);
    let outcome = if frame.dims == 2 {
        grid::read_rows(reader.text, layers, &mut [frame.top], frame.left, &mut cells).map(drop)
    } else {
        read_layers(reader, layers, &frame, &mut cells)
    };
    outcome.map_err(|error| second_frame(reader, layers).unwrap_or(error))?;
    Ok(cells.finish())
}

/// Leaves out the last line if it is the answer that `--show` prints under a frame: `112` or `3D: 112`.
fn without_answer<'a>(reader: &mut Reader, layers: &'a str, dims: usize) -> &'a str {
    let (above, last) = layers.split_at(layers.rfind('\n').unwrap_or(0));
    let (rows, last) = (above.trim_end(), last.trim_start());
    let labelled = last.strip_prefix(&format!("{dims}D: "));
    let number = labelled.unwrap_or(last);
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    let stands_apart = rows.is_empty() || above[rows.len()..].contains('\n');
    // A bare `11` could be a row of cells, except under rows of `#`, or where a header is due.
    let is_no_row = labelled.is_some() || rows.ends_with(['#', '.']) || rows.is_empty() && dims > 2;
    if !(is_number && stands_apart && is_no_row) {
        return layers;
    }
    reader.notes.push(text::skipped(reader.text, last, "an answer"));
    rows
}

/// The error for `layers` that hold further frames, as `--show` prints for several runs or cycles.
fn second_frame(reader: &Reader, layers: &str) -> Option<Error> {
    let line = layers.lines().map(str::trim).find(|line| fields::starts_with(line, "dims"))?;
    let error = Error::input("a second frame starts here, and a file holds one");
    let remedies = [Remedy::Edit("keep one frame".into()), Remedy::SaveOneState];
    Some(error.at(reader.text, line).with_remedies(remedies))
}

fn read_settings(reader: &mut Reader, line: &str) -> Result<Frame> {
    let mut frame = Frame { is_stated: true, ..Frame::default() };
    for (key, value) in fields::split(line) {
        match &*key.to_ascii_lowercase() {
            "dims" => {
                let expected = || reader.expected(&format!("2 to {MAX_DIMS} dimensions"), value);
                frame.dims = value.parse().map_err(|_| expected())?;
            }
            "rule" => reader.set_rule(value)?,
            "cycle" => reader.set_cycle(value)?,
            "x" => frame.left = reader.coordinate(value)?,
            "y" => frame.top = reader.coordinate(value)?,
            _ => return Err(reader.expected("`dims`, `rule`, `cycle`, `x` or `y`", key)),
        }
    }
    Ok(frame)
}

fn read_layers(
    reader: &mut Reader,
    mut rest: &str,
    frame: &Frame,
    cells: &mut Builder,
) -> Result<()> {
    let (mut seen, mut first_size, mut is_uneven) = (HashSet::new(), None, false);
    while !rest.is_empty() {
        let (header, below) = text::split_line(rest);
        let mut row = read_header(reader, header, frame.dims)?;
        if !seen.insert(row.clone()) {
            return Err(Error::input("this layer was given before").at(reader.text, header));
        }
        cells.set_aside(64 + 8 * row.len() as u64)?;
        row.push(frame.top);

        let next = below.lines().find(|line| line.contains('='));
        rest = next.map_or("", |line| text::onward(below, line.trim_start()));
        let rows = below[..below.len() - rest.len()].trim_end();
        if rows.is_empty() {
            return Err(reader.expected("the layer's rows", &header[header.len()..]));
        }
        let size @ (width, height) =
            grid::read_rows(reader.text, rows, &mut row, frame.left, cells)?;
        let usual = *first_size.get_or_insert(size);
        if size != usual && !std::mem::replace(&mut is_uneven, true) {
            let cause =
                format!("this layer is {width}x{height}, and the first is {}x{}", usual.0, usual.1);
            let error = Error::input(cause).at(reader.text, header);
            if !frame.is_stated {
                return Err(error);
            }
            reader.notes.push(format!("{error}: all start at the same top-left cell"));
        }
    }
    Ok(())
}

/// The coordinates in a line such as `z=-1, w=0`, in the order of an array's axes.
fn read_header(reader: &Reader, line: &str, dims: usize) -> Result<Vec<i64>> {
    if !fields::starts_with(line, "z") {
        return Err(reader.expected("a layer's header, such as `z=0`", line));
    }
    let mut fields = fields::split(line);
    let coordinate = |axis: String| match fields.next() {
        Some((key, value)) if key.eq_ignore_ascii_case(&axis) => reader.coordinate(value),
        other => {
            let found = other.map_or(&line[line.len()..], |field| field.0);
            Err(reader.expected(&format!("`{axis}=` in {dims} dimensions"), found))
        }
    };
    let mut layer = axes().take(dims - 2).map(coordinate).collect::<Result<Vec<_>>>()?;
    if let Some((key, _)) = fields.next() {
        return Err(reader.expected(&format!("no more axes in {dims} dimensions"), key));
    }
    layer.reverse();
    Ok(layer)
}

fn write(file: &PatternFile) -> Result<Vec<u8>> {
    let PatternFile { pattern, rule, cycle, .. } = file;
    let (dims, rectangle) = (pattern.dims(), Rectangle::around(pattern));
    let Rectangle { left, top, .. } = rectangle;
    let mut out = format!("dims={dims} rule={rule} cycle={cycle} x={left} y={top}\n").into_bytes();

    let drawings = layers(pattern).count() as f64 * rectangle.bytes();
    check_size(drawings)?;
    out.reserve(drawings as usize);
    for (layer, strips) in layers(pattern) {
        let named = axes().zip(layer.iter().rev()).map(|(axis, at)| format!("{axis}={at}"));
        out.push(b'\n');
        if dims > 2 {
            out.extend((named.collect::<Vec<_>>().join(", ") + "\n").bytes());
        }
        check_size(out.len() as f64 + rectangle.bytes())?;
        rectangle.draw(strips.into_iter(), b'#', &mut out);
    }
    Ok(out)
}

/// Each layer that has live cells: its coordinates without y and x, and its strips.
fn layers(pattern: &Pattern) -> impl Iterator<Item = (&[i64], Vec<Strip<'_>>)> {
    let (mut strips, axes) = (pattern.strips().peekable(), pattern.dims() - 2);
    std::iter::from_fn(move || {
        let layer = &strips.peek()?.row[..axes];
        let own = std::iter::from_fn(|| strips.next_if(|strip| strip.row.starts_with(layer)));
        Some((layer, own.collect()))
    })
}
