//! Layered text in any number of dimensions: a line of settings, then each layer as the puzzle prints it.
//!
//! ```text
//! dims=4 rule=B3/S23 cycle=1 x=0 y=1
//!
//! z=-1, w=0
//! #..
//! ..#
//! ```
//!
//! If the rule has more than two states, those above 1 are numbers. Each cell is one character, unless
//! some state has two digits, in which case spaces separate all cells.

use std::collections::{BTreeSet, HashSet};

use ndarray::Dimension;

use super::rows::RowReader;
use super::saving::SMALL_WORLD;
use super::writing::{Rectangle, check_size};
use super::{AutomatonFile, Part, Reader, Spec, fields, grid};
use crate::cubes::{Bounds, Builder, Pattern, check_dims};
use crate::error::expected;
use crate::limits::MAX_DIMS;
use crate::{Error, Result, Skipped, text};

pub(super) static SPEC: Spec = Spec {
    name: "layered",
    extension: Some("txt"),
    dims: 2..=MAX_DIMS,
    keeps: &[Part::Rule, Part::Automaton, Part::States, Part::Origin],
    read: Some((recognises, read)),
    write: Some(write),
    beyond_golly: |_| None,
};

fn recognises(body: &str) -> bool {
    fields::starts_with(body, "dims") || fields::starts_with(body, "z")
}

/// The names of the axes after x and y.
fn axes() -> impl Iterator<Item = String> {
    ["z".into(), "w".into()].into_iter().chain((5..).map(|axis: usize| format!("v{axis}")))
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let (first, below) = text::split_line(body);
    let (mut dims, mut corner, mut rest) = (2 + first.matches('=').count(), [0, 0], body);
    if fields::starts_with(first, "dims") {
        (dims, corner) = read_settings(reader, first)?;
        rest = without_answer(reader, below, dims);
    }
    check_dims(dims).map_err(|error| error.at(reader.text, first))?;

    let (names, text) = (Vec::from_iter(axes().take(dims - 2)), reader.text);
    let mut rows = RowReader::for_grid(if dims == 2 { rest } else { text::split_line(rest).1 });
    let (mut cells, mut seen, mut first_size) = (reader.builder(dims), HashSet::new(), None);
    let has_states = has_states(reader);
    while !rest.is_empty() {
        let (header, body);
        (header, body, rest) = split_layer(rest, dims);
        let refuse = |cause: String| Err(Error::input(cause).at(text, header));
        let layer = read_header(reader, header, &names)?;
        cells.set_aside(64 + 8 * layer.len() as u64).map_err(|error| error.at(text, header))?;
        let mut row = [&layer[..], &[0]].concat();
        if !seen.insert(layer) {
            return refuse("this layer was given before".into());
        } else if body.is_empty() {
            return Err(reader.expected("the layer's rows", &header[header.len()..]));
        }
        let is_spaced = |line: &str| line.contains([' ', ',', ';']);
        let is_first_spaced = has_states && is_spaced(text::split_line(body).0);
        let size = grid::read_rectangle(text, body, |line, y| {
            row[dims - 2] = corner[0] + y;
            if !has_states {
                return rows.read_row(reader, line, &row, corner[1], &mut cells);
            } else if is_spaced(line) != is_first_spaced {
                let what = "`.` for a dead cell, and the separators of the first row";
                return Err(reader.expected(what, line));
            }
            read_states(text, line, &row, corner[1], &mut cells)
        })?;
        // A layer of another size may be shifted or cut short.
        if size != *first_size.get_or_insert(size) {
            let [this, first] = [size, first_size.unwrap_or(size)].map(|[y, x]| format!("{x}x{y}"));
            return refuse(format!("this layer is {this}, and the first is {first}"));
        }
    }
    rows.check_spaces(reader)?;
    if let Some(size) = first_size {
        let along = |axis: usize| seen.iter().map(move |layer| layer[axis]);
        let side = |axis| Some(along(axis).min()?..along(axis).max()? + 1);
        reader.set_frame(&corner, &size);
        reader.file.frame =
            (0..names.len()).filter_map(side).chain(reader.file.frame.to_vec()).collect();
    }
    Ok(cells.finish())
}

/// Reads the first line. Returns the dimensions, and the y and x of each layer's first cell.
fn read_settings(reader: &mut Reader, line: &str) -> Result<(usize, [i64; 2])> {
    let (mut dims, mut corner) = (0, [0, 0]);
    for (key, value) in reader.fields(line)? {
        match &*key.to_ascii_lowercase() {
            "dims" => dims = value.parse().map_err(|_| reader.expected("the dimensions", value))?,
            "rule" => reader.name_rule(value)?,
            "cycle" => reader.set_cycle(value)?,
            "centre" => reader.set_centre(value)?,
            "x" => (corner[1], reader.is_placed) = (reader.coordinate(value)?, true),
            "y" => (corner[0], reader.is_placed) = (reader.coordinate(value)?, true),
            _ => return Err(reader.expected("`dims`, `rule`, `cycle`, `x`, `y` or `centre`", key)),
        }
    }
    Ok((dims, corner))
}

/// Whether the rows may hold more than two states.
fn has_states(reader: &Reader) -> bool {
    reader.states().max(reader.own_rule().states()) > 2
}

/// Leaves out the last line if it is the answer that `--show` prints under a frame: `112`,
/// `3D: 112` or `3D: 112 dead cells on a live background`.
fn without_answer<'a>(reader: &mut Reader, layers: &'a str, dims: usize) -> &'a str {
    let (above, last) = layers.split_at(layers.rfind('\n').unwrap_or(0));
    let (rows, last) = (above.trim_ascii_end(), last.trim_ascii_start());
    let answer = last.strip_prefix(&format!("{dims}D: ")).unwrap_or(last);
    let number = answer.split(" dead cell").next().unwrap_or(answer);
    let stands_apart = rows.is_empty() || above[rows.len()..].contains('\n');
    // A bare `11` could be a row, unless it is under rows of `#` or a layer's header must come next.
    let is_under_states = has_states(reader) && rows.contains(['#', '.', '=']);
    let is_no_row = rows.ends_with(['#', '.']) || is_under_states || (rows.is_empty() && dims > 2);
    if !(text::is_number(number) && stands_apart && (is_no_row || number != last)) {
        return layers;
    }
    reader.skip(last, Skipped::Answer);
    rows
}

/// The first layer's header, its rows, and the rest. In two dimensions there is one layer, with no header.
fn split_layer(layers: &str, dims: usize) -> (&str, &str, &str) {
    let (header, below) = if dims == 2 { layers.split_at(0) } else { text::split_line(layers) };
    let line_start = |at: usize| below[..at].rfind('\n').unwrap_or(0);
    let next_header = if dims == 2 { None } else { below.find('=').map(line_start) };
    let (rows, rest) = below.split_at(next_header.unwrap_or(below.len()));
    (header, rows.trim_ascii_end(), rest.trim_ascii_start())
}

/// The coordinates in a line such as `z=-1, w=0`, in the order of an array's axes.
fn read_header(reader: &Reader, line: &str, names: &[String]) -> Result<Vec<i64>> {
    /// The most bytes that a header may spend on each axis.
    const LONGEST_FIELD: usize = 100;
    let dims = names.len() + 2;
    if dims > 2 && (!fields::starts_with(line, "z") || line.len() > LONGEST_FIELD * dims.max(100)) {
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

/// Adds the cells of `line`, whose first lies in `row` at `left`, and returns how many there are.
fn read_states(text: &str, line: &str, row: &[i64], left: i64, cells: &mut Builder) -> Result<i64> {
    let mut width = 0;
    let mut add = |cell: &str| {
        let what = "`.`, `#` or a state up to 255";
        let state = match cell {
            "." => 0,
            "#" => 1,
            _ => cell.parse().map_err(|_| expected(what, cell).at(text, cell))?,
        };
        width += 1;
        if state == 0 { Ok(()) } else { cells.word_in_state(row, left + width - 1, 1, state) }
    };
    if line.contains([',', ';']) {
        line.split_terminator([',', ';']).try_for_each(|cell| add(cell.trim_ascii()))?;
    } else if line.contains(' ') {
        line.split_ascii_whitespace().try_for_each(add)?;
    } else {
        line.split_inclusive(|_| true).try_for_each(add)?;
    }
    Ok(width)
}

fn write(file: &AutomatonFile) -> Result<Vec<u8>> {
    let AutomatonFile { pattern, automaton, cycle, .. } = file;
    let (dims, drawn) = (pattern.dims(), file.drawn_box());
    let rectangle = Rectangle::of(&drawn).with_room_for(pattern.highest_state());
    let Rectangle { left, top, .. } = rectangle;
    let centre = file.stated_centre().map(|centre| format!(" centre={centre}")).unwrap_or_default();
    let mut out = format!("dims={dims} rule={automaton} cycle={cycle} x={left} y={top}{centre}\n")
        .into_bytes();

    let even_if_empty = layers_that_show_the_frame(file, &drawn);
    let mut layers = BTreeSet::from_iter(even_if_empty.iter().map(Vec::as_slice));
    layers.extend(pattern.strips().map(|strip| &strip.row[..dims - 2]));
    let drawings = layers.len() as f64 * rectangle.bytes();
    check_size(drawings)?;
    out.reserve(drawings as usize);

    let mut strips = pattern.strips().peekable();
    for layer in layers {
        out.push(b'\n');
        if dims > 2 {
            let fields = axes().zip(layer.iter().rev()).map(|(axis, at)| format!("{axis}={at}"));
            out.extend((Vec::from_iter(fields).join(", ") + "\n").bytes());
        }
        check_size(out.len() as f64 + rectangle.bytes())?;
        let own = std::iter::from_fn(|| strips.next_if(|strip| strip.row.starts_with(layer)));
        rectangle.draw(own, b'#', &mut out);
    }
    Ok(out)
}

/// The layers to write even if they are empty: all those of a small world, or else the first and last
/// of the frame.
fn layers_that_show_the_frame(file: &AutomatonFile, drawn: &Bounds) -> Vec<Vec<i64>> {
    let outer: &Bounds = &drawn[..drawn.len() - 2].iter().cloned().collect();
    let cells = drawn.volume();
    if file.is_whole_world(drawn) && (1.0..=SMALL_WORLD).contains(&cells) {
        let point = |index: ndarray::IxDyn| {
            outer.iter().zip(index.slice()).map(|(side, &at)| side.start + at as i64).collect()
        };
        return ndarray::indices(outer.shape()).into_iter().map(point).collect();
    }
    if file.pattern.bounds().starts_with(outer) && file.pattern.strips().len() > 0 || cells == 0.0 {
        return Vec::new();
    }
    vec![outer.corner(), outer.iter().map(|side| side.end - 1).collect()]
}
