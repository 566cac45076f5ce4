//! Sizes and places patterns in worlds that may have edges.

use overcompute::Result;
use overcompute::cubes::{AutomatonFile, Bounds, Format, Pattern, Space};

use crate::cli::rule::RuleFlags;

/// The world's side along `axis` of `dims`, if it has edges there.
pub fn side(space: &Space, dims: usize, axis: usize) -> Option<usize> {
    space.axis(dims, axis).cells().map(Iterator::count)
}

/// Centres a pattern that was generated in `shape` in the world of `--rule`. If that world is open,
/// `--edge` turns `shape` into the world. Otherwise it changes only the kind of its edges.
pub fn place(pattern: Pattern, shape: &[usize], flags: &RuleFlags) -> Result<AutomatonFile> {
    let mut file = AutomatonFile::new(pattern, flags.automaton(), Format::Layered);
    file.frame = Bounds::from_shape(shape);
    file.centre()?;
    if let Some(edge) = flags.edge {
        let space = match file.automaton.space() {
            open if open.is_open() => Space::framed(&file.frame, edge)?,
            bounded => bounded.with_edge(edge),
        };
        file.automaton = file.automaton.with_space(space);
    }
    Ok(file)
}
