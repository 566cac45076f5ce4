//! Layered text in any number of dimensions: a line of settings, then each layer as the puzzle prints it.
//!
//! ```text
//! dims=4 rule=B3/S23 cycle=1 x=0 y=1
//!
//! z=-1, w=0
//! #..
//! ..#
//! ```

mod layers;
mod rows;

use std::collections::BTreeSet;

use ndarray::Dimension;

use self::rows::Rows;
use super::saving::SMALL_WORLD;
use super::writing::{Rectangle, check_size};
use super::{AutomatonFile, Part, Read, Reader, Spec, fields};
use crate::cubes::model::pattern::check_dims;
use crate::cubes::{Bounds, Pattern};
use crate::limits::MAX_DIMS;
use crate::{Error, Remedy, Result, Skipped, text};

pub(super) static SPEC: Spec = Spec {
    name: "layered",
    extension: Some("txt"),
    dims: 2..=MAX_DIMS,
    keeps: &[Part::Rule, Part::Automaton, Part::States, Part::Origin],
    read: Read::Text { recognises, read },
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

/// What the first line says about the layers.
#[derive(Default)]
struct Settings {
    dims: usize,
    left: i64,
    top: i64,
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let (first, below) = text::split_line(body);
    let (settings, layers) = if fields::starts_with(first, "dims") {
        let settings = read_settings(reader, first)?;
        let layers = without_answer(reader, below, settings.dims);
        (settings, layers)
    } else {
        let axes = first.bytes().filter(|&byte| byte == b'=').count();
        (Settings { dims: 2 + axes, ..Settings::default() }, body)
    };
    check_dims(settings.dims).map_err(|error| error.at(reader.text, first))?;
    let pattern = if settings.dims == 2 {
        read_plane(reader, layers, &settings)
    } else {
        layers::read(reader, &settings, layers)
    };
    pattern.map_err(|error| second_frame(reader, layers).unwrap_or(error))
}

/// In two dimensions there is one layer, with no header.
fn read_plane(reader: &mut Reader, body: &str, settings: &Settings) -> Result<Pattern> {
    let (mut cells, mut rows) = (reader.builder(2), Rows::new(reader, settings, body));
    let size = rows.read(reader, body, &[], &mut cells)?;
    rows.finish(reader)?;
    reader.set_frame(&[settings.top, settings.left], &size);
    Ok(cells.finish())
}

/// Leaves out the last line if it is the answer that `--show` prints under a frame: `112`,
/// `3D: 112` or `3D: 112 dead cells on a live background`.
fn without_answer<'a>(reader: &mut Reader, layers: &'a str, dims: usize) -> &'a str {
    let (above, last) = layers.split_at(layers.rfind('\n').unwrap_or(0));
    let (rows, last) = (above.trim_ascii_end(), last.trim_ascii_start());
    let labelled = last.strip_prefix(&format!("{dims}D: "));
    let answer = labelled.unwrap_or(last);
    let number = answer.split(" dead cell").next().unwrap_or(answer);
    let stands_apart = rows.is_empty() || above[rows.len()..].contains('\n');
    // A bare `11` could be a row of cells, unless it is under rows of `#` or a layer's header must
    // come next.
    let is_under_states = rows::has_states(reader) && rows.contains(['#', '.', '=']);
    let is_no_row = number != last
        || rows.ends_with(['#', '.'])
        || is_under_states
        || rows.is_empty() && dims > 2;
    if !(text::is_number(number) && stands_apart && is_no_row) {
        return layers;
    }
    reader.skip(last, Skipped::Answer);
    rows
}

/// The error for `layers` that hold further frames, as `--show` prints for several runs or cycles.
fn second_frame(reader: &Reader, layers: &str) -> Option<Error> {
    let line = text::filled_lines(layers).find(|line| fields::starts_with(line, "dims"))?;
    let error = Error::input("a second frame starts here, and a file holds one");
    let remedies = [Remedy::Edit("keep one frame".into()), Remedy::SaveOneState];
    Some(error.at(reader.text, line).with_remedies(remedies))
}

fn read_settings(reader: &mut Reader, line: &str) -> Result<Settings> {
    let mut settings = Settings::default();
    for (key, value) in reader.fields(line)? {
        match &*key.to_ascii_lowercase() {
            "dims" => {
                let expected = || reader.expected(&format!("2 to {MAX_DIMS} dimensions"), value);
                settings.dims = value.parse().map_err(|_| expected())?;
            }
            "rule" => reader.name_rule(value)?,
            "cycle" => reader.set_cycle(value)?,
            "centre" => reader.set_centre(value)?,
            "x" => (settings.left, reader.is_placed) = (reader.coordinate(value)?, true),
            "y" => (settings.top, reader.is_placed) = (reader.coordinate(value)?, true),
            _ => return Err(reader.expected("`dims`, `rule`, `cycle`, `x`, `y` or `centre`", key)),
        }
    }
    Ok(settings)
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
            out.extend(header(layer).bytes());
        }
        check_size(out.len() as f64 + rectangle.bytes())?;
        let own = std::iter::from_fn(|| strips.next_if(|strip| strip.row.starts_with(layer)));
        rectangle.draw(own, b'#', &mut out);
    }
    Ok(out)
}

/// The line above the layer at these coordinates, such as `z=-1, w=0`.
fn header(layer: &[i64]) -> String {
    let fields = axes().zip(layer.iter().rev()).map(|(axis, at)| format!("{axis}={at}"));
    fields.collect::<Vec<_>>().join(", ") + "\n"
}

/// The layers to write even if they are empty: all those of a small world, or else the first and last
/// of the frame.
fn layers_that_show_the_frame(file: &AutomatonFile, drawn: &Bounds) -> Vec<Vec<i64>> {
    let outer: &Bounds = &drawn[..drawn.len() - 2].iter().cloned().collect();
    let cells = drawn.volume();
    if file.is_whole_world(drawn) && (1.0..=SMALL_WORLD).contains(&cells) {
        return points_of(outer);
    }
    if file.pattern.bounds().starts_with(outer) && file.pattern.strips().len() > 0 || cells == 0.0 {
        return Vec::new();
    }
    let first = outer.corner();
    let last = outer.iter().map(|side| side.end - 1).collect();
    if first == last { vec![first] } else { vec![first, last] }
}

/// Every point of a box, in sorted order.
fn points_of(sides: &Bounds) -> Vec<Vec<i64>> {
    let point = |index: ndarray::IxDyn| {
        sides.iter().zip(index.slice()).map(|(side, &at)| side.start + at as i64).collect()
    };
    ndarray::indices(sides.shape()).into_iter().map(point).collect()
}
