//! Layered text, for any dimension: a line of settings, then each layer as the puzzle prints it.
//!
//! ```text
//! dims=4 rule=B3/S23 cycle=1 x=0 y=1
//!
//! z=-1, w=0
//! #..
//! ..#
//! ```

mod layers;
mod states;

use std::ops::Range;

use ndarray::Dimension;

use self::layers::Layers;
use self::states::Drawing;
use super::writing::{Rectangle, check_size};
use super::{Part, Read, Reader, Saving, Spec, fields, grid};
use crate::cubes::Pattern;
use crate::cubes::model::pattern::{Strip, check_dims};
use crate::limits::MAX_DIMS;
use crate::{Error, Remedy, Result, Skipped, text};

pub(super) const SPEC: Spec = Spec {
    name: "layered",
    extension: Some("txt"),
    dims: 2..=MAX_DIMS,
    keeps: &[Part::Rule, Part::Automaton, Part::States, Part::Origin],
    read: Read::Text { claims, read },
    write: Some(write),
    beyond_golly: |_| None,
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
struct Settings {
    dims: usize,
    left: i64,
    top: i64,
    /// Whether there is such a line. Without one, only their equal size lines the layers up.
    is_stated: bool,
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
        Layers::new(reader, &settings).read(reader, layers)
    };
    pattern.map_err(|error| second_frame(reader, layers).unwrap_or(error))
}

/// What reads a row, if it may hold more than two states.
fn row_reader(reader: &Reader) -> Option<grid::ReadRow> {
    (reader.states().max(reader.own.states()) > 2).then_some(states::read_row)
}

/// In two dimensions there is one layer, with no header.
fn read_plane(reader: &mut Reader, rows: &str, settings: &Settings) -> Result<Pattern> {
    let Settings { left, top, .. } = *settings;
    let mut cells = reader.builder(2);
    let (width, height) =
        grid::read_rows(reader.text, rows, &mut [top], left, &mut cells, row_reader(reader))?;
    reader.set_frame(&[top, left], &[height as u64, width as u64]);
    Ok(cells.finish())
}

/// Leaves out the last line if it is the answer that `--show` prints under a frame: `112` or `3D: 112`.
fn without_answer<'a>(reader: &mut Reader, layers: &'a str, dims: usize) -> &'a str {
    let (above, last) = layers.split_at(layers.rfind('\n').unwrap_or(0));
    let (rows, last) = (above.trim_ascii_end(), last.trim_ascii_start());
    let labelled = last.strip_prefix(&format!("{dims}D: "));
    let number = labelled.unwrap_or(last);
    let stands_apart = rows.is_empty() || above[rows.len()..].contains('\n');
    // A bare `11` could be a row of cells, except under rows of `#`, or where a header is due.
    let is_under_states = row_reader(reader).is_some() && rows.contains(['#', '.', '=']);
    let is_no_row = labelled.is_some()
        || rows.ends_with(['#', '.'])
        || is_under_states
        || rows.is_empty() && dims > 2;
    if !(text::is_number(number) && stands_apart && is_no_row) {
        return layers;
    }
    reader.notes.push(text::skipped(reader.text, last, Skipped::Answer));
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
    let mut settings = Settings { is_stated: true, ..Settings::default() };
    for (key, value) in reader.fields(line)? {
        match &*key.to_ascii_lowercase() {
            "dims" => {
                let expected = || reader.expected(&format!("2 to {MAX_DIMS} dimensions"), value);
                settings.dims = value.parse().map_err(|_| expected())?;
            }
            "rule" => reader.name_rule(value),
            "cycle" => reader.set_cycle(value)?,
            "centre" => reader.set_centre(value)?,
            "x" => (settings.left, reader.is_placed) = (reader.coordinate(value)?, true),
            "y" => (settings.top, reader.is_placed) = (reader.coordinate(value)?, true),
            _ => return Err(reader.expected("`dims`, `rule`, `cycle`, `x`, `y` or `centre`", key)),
        }
    }
    reader.settle_rule()?;
    Ok(settings)
}

fn write(file: &Saving) -> Result<Vec<u8>> {
    let Saving { pattern, automaton, cycle, .. } = *file;
    let (dims, world) = (pattern.dims(), file.small_world());
    let rectangle = Rectangle::of(world.as_deref().unwrap_or(pattern.bounds()));
    let Rectangle { left, top, .. } = rectangle;
    let centre = file.centre().map(|centre| format!(" centre={centre}")).unwrap_or_default();
    let mut out = format!("dims={dims} rule={automaton} cycle={cycle} x={left} y={top}{centre}\n")
        .into_bytes();

    let drawing = Drawing::new(rectangle, pattern.highest_state());
    let drawings = layers(pattern, world.as_deref()).count() as f64 * drawing.bytes();
    check_size(drawings)?;
    out.reserve(drawings as usize);
    for (layer, strips) in layers(pattern, world.as_deref()) {
        out.push(b'\n');
        if dims > 2 {
            out.extend(header(&layer).bytes());
        }
        check_size(out.len() as f64 + drawing.bytes())?;
        drawing.draw(&strips, &mut out);
    }
    Ok(out)
}

/// The line above the layer at these coordinates, such as `z=-1, w=0`.
fn header(layer: &[i64]) -> String {
    let fields = axes().zip(layer.iter().rev()).map(|(axis, at)| format!("{axis}={at}"));
    fields.collect::<Vec<_>>().join(", ") + "\n"
}

/// Each layer of the `world` if one is given, and otherwise each that has live cells: its coordinates
/// without y and x, and its strips.
fn layers<'a>(
    pattern: &'a Pattern,
    world: Option<&[Range<i64>]>,
) -> impl Iterator<Item = (Vec<i64>, Vec<Strip<'a>>)> {
    let (mut strips, axes) = (pattern.strips().peekable(), pattern.dims() - 2);
    let mut every_layer = world.map(|world| points_of(&world[..axes]).into_iter());
    std::iter::from_fn(move || {
        let layer = match &mut every_layer {
            Some(layers) => layers.next()?,
            None => strips.peek()?.row[..axes].to_vec(),
        };
        let own = std::iter::from_fn(|| strips.next_if(|strip| strip.row.starts_with(&layer)));
        let own = own.collect();
        Some((layer, own))
    })
}

/// Every point of a box, in sorted order.
fn points_of(sides: &[Range<i64>]) -> Vec<Vec<i64>> {
    let shape: Vec<usize> = sides.iter().map(|side| side.clone().count()).collect();
    let point = |index: ndarray::IxDyn| {
        sides.iter().zip(index.slice()).map(|(side, &at)| side.start + at as i64).collect()
    };
    ndarray::indices(shape).into_iter().map(point).collect()
}
