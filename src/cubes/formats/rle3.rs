//! RLE with layers, from the `3D.lua` script of Golly.
//!
//! ```text
//! 3D version=1 size=30 pos=0,0,0 gen=0
//! x=3 y=3 z=2 rule=3D5..7/6
//! bo$2bo$3o/bo$2bo$3o!
//! ```

use std::ops::{Range, RangeInclusive};

use super::{Part, Read, Reader, Saving, Spec, comments, runs};
use crate::cubes::Pattern;
use crate::{Note, Result, text};

pub(super) const SPEC: Spec = Spec {
    name: "rle3",
    extension: Some("rle3"),
    dims: 3..=3,
    keeps: &[Part::Rule, Part::Automaton, Part::States, Part::Origin, Part::Comments],
    read: Read::Text { claims, read },
    write: Some(write),
    beyond_golly: |file| {
        let is_too_long = |side: &Range<i64>| side.end - side.start > *SIZES.end();
        let side =
            file.pattern.bounds().iter().any(is_too_long).then_some("side of more than 100 cells");
        side.or(file.automaton.beyond_golly(3))
    },
};

/// The sides of grid that are written. Golly's script takes none above 100.
const SIZES: RangeInclusive<i64> = 30..=100;

/// The rule that Golly gives a file which names none.
const DEFAULT_RULE: &str = "3D5..7/6";

fn claims(body: &str) -> bool {
    // "3D glider" is a title.
    let is_settings = |rest: &str| rest.is_empty() || (rest.starts_with(' ') && rest.contains('='));
    body.strip_prefix("3D").is_some_and(|rest| is_settings(text::split_line(rest).0))
}

fn read(reader: &mut Reader, body: &str) -> Result<Pattern> {
    let (first, mut rest) = text::split_line(body);
    reader.count_header(first)?;
    let (mut position, mut origin, mut side) = ([0; 3], None, None);
    for (key, value) in first.split(' ').filter_map(|field| field.split_once('=')) {
        match key {
            "version" if value != "1" => return Err(reader.expected("version 1", value)),
            "size" => side = value.parse().ok(),
            "pos" => position = runs::position(reader, value)?,
            "origin" => origin = Some(runs::position(reader, value)?),
            "centre" => reader.set_centre(value)?,
            "gen" => reader.set_cycle(value)?,
            _ => {}
        }
    }
    reader.notes.push(Note::GollyWraps { side });
    reader.own = DEFAULT_RULE.parse().expect("it is a rule");
    reader.is_placed = true;

    let mut whole_rule = None;
    while rest.starts_with('#') {
        let line;
        (line, rest) = text::split_line(rest);
        runs::read_comment(reader, line, &mut whole_rule);
    }
    runs::read(reader, rest, &origin.unwrap_or(position), whole_rule)
}

fn write(file: &Saving) -> Result<Vec<u8>> {
    let [z, y, x] = file.pattern.bounds() else { unreachable!("the dimensions were checked") };
    let (corner, sides) = ([x, y, z].map(|it| it.start), [x, y, z].map(|it| it.end - it.start));
    let list = |[x, y, z]: [i64; 3]| format!("{x},{y},{z}");

    // Golly refuses a pattern outside its grid, and ignores keys that it does not know. So such a
    // pattern is moved to the middle, and `origin` says where it was.
    let reach = x.end.max(y.end).max(z.end);
    let mut place = if corner.iter().all(|&at| at >= 0) && reach <= *SIZES.end() {
        format!("size={} pos={}", reach.max(*SIZES.start()), list(corner))
    } else {
        let size = sides.into_iter().fold(*SIZES.start(), i64::max);
        let middle = sides.map(|side| (size - side) / 2);
        format!("size={size} pos={} origin={}", list(middle), list(corner))
    };
    place.extend(file.centre().map(|centre| format!(" centre={centre}")));
    let comments = comments::tagged(file.comments) + &runs::whole_rule(file.automaton, 3);
    let rule = file.automaton.within(3);
    let [width, height, depth] = sides;
    let header = format!(
        "3D version=1 {place} gen={}\n{comments}x={width} y={height} z={depth} rule={rule:#}\n",
        file.cycle
    );
    runs::write(header, file)
}
