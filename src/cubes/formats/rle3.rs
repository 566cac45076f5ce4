//! RLE with layers, from the `3D.lua` script of Golly.
//!
//! ```text
//! 3D version=1 size=30 pos=0,0,0 gen=0 edge=open
//! x=3 y=3 z=2 rule=3D5..7/6
//! bo$2bo$3o/bo$2bo$3o!
//! ```
//!
//! Golly runs it in a cube of side `size` that wraps, and ignores our keys `edge`, `origin` and `centre`.

use super::{AutomatonFile, Part, Reader, Spec, fields, runs};
use crate::cubes::{Automaton, Edge, Pattern, Space};
use crate::{Result, text};

pub(super) static SPEC: Spec = Spec {
    name: "rle3",
    extension: Some("rle3"),
    dims: 3..=3,
    keeps: &[Part::Rule, Part::Automaton, Part::States, Part::Origin, Part::Comments],
    read: Some((recognises, read)),
    write: Some(write),
    beyond_golly: |file| {
        let is_too_long = file.drawn_box().sides().any(|side| side > LARGEST_SIZE as u64);
        let side = is_too_long.then_some("side of more than 100 cells");
        side.or(rule_and_grid(&file.automaton).0.beyond_golly(3))
    },
};

/// The side lengths of Golly's grid. A file that gives none has the largest.
const SMALLEST_SIZE: i64 = 3;
const USUAL_SIZE: i64 = 30;
const LARGEST_SIZE: i64 = 100;

/// The rule that Golly gives a file which names none.
const DEFAULT_RULE: &str = "3D5..7/6";

fn recognises(body: &str) -> bool {
    // "3D glider" is a title.
    let is_settings = |rest: &str| rest.is_empty() || (rest.starts_with(' ') && rest.contains('='));
    body.strip_prefix("3D").is_some_and(|rest| is_settings(text::split_line(rest).0))
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let (first, below) = text::split_line(body);
    let (mut position, mut origin, mut size, mut edge) = ([0; 3], None, LARGEST_SIZE, None);
    let (mut has_version, mut has_cycle) = (false, false);
    for field in reader.fields(&first["3D".len()..])? {
        match field {
            ("version", "1") => has_version = true,
            ("version", other) => return Err(reader.expected("version 1", other)),
            ("size", side) => size = side.parse().map_err(|_| reader.expected("a size", side))?,
            ("pos", list) => position = runs::position(reader, list)?,
            ("origin", list) => origin = Some(runs::position(reader, list)?),
            ("centre", list) => reader.set_centre(list)?,
            ("gen", cycle) => has_cycle = reader.set_cycle(cycle).map(|()| true)?,
            ("edge", "open") => edge = Some(Edge::Open),
            ("edge", "wrap") => edge = Some(Edge::Wrap),
            ("edge", other) => return Err(reader.expected("`open` or `wrap`", other)),
            ("rule", rule) => reader.name_rule(rule)?,
            (key, _) => reader.note_lost_on_save("this setting", key),
        }
    }
    size = size.max(SMALLEST_SIZE);
    // Golly writes neither `origin` nor `gen=0`, and our first versions wrote a `gen` but no `edge`.
    let is_ours = origin.is_some() || (has_cycle && reader.file.cycle == 0);
    match edge.or(is_ours.then_some(Edge::Open)) {
        Some(Edge::Open) => {}
        None if has_cycle && reader.options.edge.is_none() => {
            reader.file.possible_wrap = Some(size)
        }
        _ => reader.usual_world = grid(size).map_err(|error| error.at(reader.text, first))?,
    }
    reader.usual_rule = DEFAULT_RULE.parse().expect("it is a rule");
    reader.is_placed = true;

    let (comments, rest) = fields::split_comments(below);
    runs::read(reader, text::filled_lines(comments), rest, &origin.unwrap_or(position), has_version)
}

/// Golly's world of this `size`.
fn grid(size: i64) -> Result<Space> {
    Space::framed(&[0..size, 0..size, 0..size], Edge::Wrap)
}

/// The rule to write, and the `size` of its world if Golly's header can express that world.
fn rule_and_grid(automaton: &Automaton) -> (Automaton, Option<i64>) {
    let size = automaton.space().axis(3, 0).cells().map_or(0, |cells| cells.end);
    if size >= SMALLEST_SIZE && grid(size).as_ref() == Ok(automaton.space()) {
        return (automaton.clone().with_space(Space::default()), Some(size));
    }
    (automaton.clone(), None)
}

fn write(file: &AutomatonFile) -> Result<Vec<u8>> {
    let [z, y, x] = &file.drawn_box()[..] else { unreachable!("the dimensions were checked") };
    let (corner, sides) = ([x, y, z].map(|it| it.start), [x, y, z].map(|it| it.end - it.start));
    let list = |[x, y, z]: [i64; 3]| format!("{x},{y},{z}");
    let reach = x.end.max(y.end).max(z.end);
    let lies_within = |size| corner.iter().all(|&at| at >= 0) && reach <= size;

    let (rule, wrapped_size) = rule_and_grid(&file.automaton);
    // If the input did not say whether it wraps, the save does not say so either.
    let kept_size = wrapped_size.or(file.possible_wrap).filter(|&size| lies_within(size));
    let place = match kept_size.or(lies_within(LARGEST_SIZE).then_some(reach.max(USUAL_SIZE))) {
        Some(size) => format!("size={size} pos={}", list(corner)),
        // Golly refuses a pattern outside its grid. So it is moved, and `origin` says where it was.
        None => {
            let size = sides.into_iter().fold(USUAL_SIZE, i64::max);
            let middle = sides.map(|side| (size - side) / 2);
            format!("size={size} pos={} origin={}", list(middle), list(corner))
        }
    };
    let world = match (wrapped_size, file.stated_centre()) {
        (Some(_), _) => " edge=wrap".into(),
        (None, Some(centre)) => format!(" centre={centre}"),
        _ if kept_size.is_none() && rule.space().is_open() => " edge=open".into(),
        _ => String::new(),
    };
    let comments = runs::comments(file, &rule);
    let ([width, height, depth], rule, cycle) =
        (sides, rule.without_impossible_counts(3), file.cycle);
    let header = format!(
        "3D version=1 {place} gen={cycle}{world}\n{comments}x={width} y={height} z={depth} rule={rule:#}\n"
    );
    runs::write(header, file)
}
