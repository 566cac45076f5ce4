//! Parses the world after a rule's `:`, such as `T30,20`, `P30,0`, `T30+5,20`, `K30*,20` or `S30`.

use crate::cubes::model::space::OppositeEdges::{LeftAndRight, TopAndBottom};
use crate::cubes::model::space::{Edge, Joining, Space, check_side};
use crate::error::expected;
use crate::text::is_number;
use crate::{Error, Result};

/// One item of the list, such as `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    /// The length of the side, or 0 if the axis is open.
    cells: u64,
    is_twisted: bool,
    shift: i64,
}

pub fn parse(text: &str) -> Result<Space> {
    let Some(list) = text.strip_prefix(['t', 'p', 'k', 'c', 's']) else {
        return Err(expected("a world such as `T30,20` after the `:`", text));
    };
    let list = list.strip_suffix(',').unwrap_or(list);
    let mut sides =
        list.split(',').map(|side| parse_side(side.trim())).collect::<Result<Vec<_>>>()?;
    if let [width] = sides[..] {
        sides.push(Side { is_twisted: false, shift: 0, ..width });
    }
    let joining = joining(text.as_bytes()[0], &sides).map_err(Error::input)?;
    let edge = if text.starts_with('p') { Edge::Dead } else { Edge::Wrap };
    Space::new(sides.iter().map(|side| edge.centred(side.cells, 0)).collect(), joining)
}

fn parse_side(text: &str) -> Result<Side> {
    let (cells, marks) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let cells = if cells.is_empty() { 0 } else { cells.parse().unwrap_or(u64::MAX) };
    check_side(cells)?;
    let shift = marks.strip_prefix('*').unwrap_or(marks);
    let is_twisted = shift.len() < marks.len();
    let is_shift = shift.strip_prefix(['+', '-']).is_some_and(is_number);
    match shift.parse::<i64>() {
        _ if shift.is_empty() => Ok(Side { cells, is_twisted, shift: 0 }),
        // Shifts wrap around, so a shift by the whole side is no shift.
        Ok(by) if is_shift && cells > 0 => Ok(Side { cells, is_twisted, shift: by % cells as i64 }),
        _ => Err(expected("a side such as `30`, `30+5` or `30*`", text)),
    }
}

/// How the world with this `letter` joins its `sides`, or why it cannot.
fn joining(letter: u8, sides: &[Side]) -> Result<Joining, &'static str> {
    let has_shift = sides.iter().any(|side| side.shift != 0);
    if letter != b'k' && sides.iter().any(|side| side.is_twisted) {
        return Err("only a Klein bottle has a `*`");
    }
    if has_shift && !b"tk".contains(&letter) {
        return Err("only a torus or a Klein bottle has a shift");
    }
    if b"tp".contains(&letter) && !has_shift {
        return Ok(Joining::Plain);
    }
    let &[width @ Side { cells: 1.., .. }, height @ Side { cells: 1.., .. }] = sides else {
        return Err("a world with shifted or twisted edges has two sides, and neither is 0");
    };
    match letter {
        b't' => match (width.shift, height.shift) {
            (by, 0) => Ok(Joining::Shifted { edges: TopAndBottom, by }),
            (0, by) => Ok(Joining::Shifted { edges: LeftAndRight, by }),
            _ => Err("a torus has a shift on only one side"),
        },
        b'k' => klein_bottle(width, height),
        b'c' => Ok(Joining::CrossSurface),
        _ if width.cells == height.cells => Ok(Joining::Sphere),
        _ => Err("the sides of a sphere are equal"),
    }
}

/// As in Golly, the second side is twisted by default, and a shift is 1, or 0 on an odd side.
fn klein_bottle(width: Side, height: Side) -> Result<Joining, &'static str> {
    let (twisted, side, other) = match width.is_twisted {
        true => (TopAndBottom, width, height),
        false => (LeftAndRight, height, width),
    };
    if other.is_twisted || other.shift != 0 {
        return Err("a Klein bottle has one side with a `*`, and only that may have a shift");
    }
    Ok(Joining::Klein { twisted, is_shifted: side.shift != 0 && side.cells.is_multiple_of(2) })
}

impl Space {
    /// The world as the suffix of a rule, such as `:T30,20`. It is empty for an open world.
    pub(in crate::cubes::model::automaton) fn suffix(&self) -> String {
        if self.is_open() {
            return String::new();
        }
        let mut sides: Vec<String> = self.sides().map(|side| side.to_string()).collect();
        let mut mark = |edges, mark: &str| sides[usize::from(edges == LeftAndRight)] += mark;
        let letter = match self.joining {
            Joining::Plain if self.edge() == Some(Edge::Dead) => 'P',
            Joining::Plain => 'T',
            Joining::Shifted { edges, by } => {
                mark(edges, &format!("{by:+}"));
                'T'
            }
            Joining::Klein { twisted, is_shifted } => {
                mark(twisted, if is_shifted { "*+1" } else { "*" });
                'K'
            }
            Joining::CrossSurface => 'C',
            Joining::Sphere => return format!(":S{}", sides[0]),
        };
        format!(":{letter}{}", sides.join(","))
    }
}
