//! `--save`: the last state as a file.

use std::path::Path;

use overcompute::Note;
use overcompute::cubes::{Automaton, AutomatonFile, Format, Pattern, grown_volume};
use overcompute::limits::MAX_INPUT_BYTES;

use super::{Moment, Watcher};
use crate::cli::output::{Plan, Ready, Target};
use crate::cli::{Common, Failure, Result, files, remedies};
use crate::worlds;

pub struct Save {
    target: Target,
    format: Format,
    bytes: Option<Vec<u8>>,
    notes: Vec<Note>,
}

impl Save {
    /// The format that the name asks for.
    pub fn format(path: &Path) -> Result<Format> {
        Format::for_extension(&files::extension(path))
            .map_err(|error| Failure::usage(format!("--save: {error}")))
    }

    pub fn new(
        path: &Path,
        start: &AutomatonFile,
        dims: usize,
        plan: &mut Plan,
        common: &Common,
    ) -> Result<Self> {
        let format = Self::format(path)?;
        format.check_dims(dims)?;
        format.check_automaton(&start.automaton)?;
        check_world(&start.automaton, dims, format)?;
        // A state may be carried on in place, but a puzzle's grid is not given up for one.
        let target = if format == start.format {
            plan.add_even_over_input("--save", path)?
        } else {
            plan.add("--save", path)?
        };
        if is_too_wide(start, format) {
            common.note(&format!(
                "the start is too large for a {format} file, so --save fails unless it shrinks"
            ));
        } else if may_widen_too_far(start, format) {
            common.note(
                "layered text takes more room once a cell reaches state 10, and --save may then \
                 fail: RLE spends no bytes on empty space",
            );
        }
        Ok(Self { target, format, bytes: None, notes: Vec::new() })
    }
}

impl Watcher for Save {
    fn next_wanted(&self, _: u64) -> Option<u64> {
        None
    }

    fn look(&mut self, moment: &Moment<'_>) -> Result {
        let mut file = moment.snapshot(self.format)?;
        file.comments = moment.start.comments.clone();
        self.bytes = Some(file.to_bytes()?);
        self.notes = file.notes_on_saving();
        Ok(())
    }

    fn finish(self: Box<Self>, common: &Common) -> Result<Option<Ready>> {
        self.notes.iter().for_each(|note| common.note(&remedies::of_note(note)));
        let Self { target, bytes, .. } = *self;
        Ok(bytes.map(|bytes| target.holding(bytes)))
    }
}

/// Whether `format` cannot hold even the start. Only a vast box is worth the trial.
fn is_too_wide(start: &AutomatonFile, format: Format) -> bool {
    let pattern = &start.pattern;
    grown_volume(pattern.bounds(), pattern.dims(), 0) > MAX_INPUT_BYTES as f64
        && format.check_dims(pattern.dims()).is_ok()
        && AutomatonFile::new(pattern.clone(), start.automaton.clone(), format).to_bytes().is_err()
}

/// Refuses a world with edges that is too large to draw, if `format` draws all of it.
fn check_world(automaton: &Automaton, dims: usize, format: Format) -> Result {
    if worlds::grown_volume(automaton, &[0..1, 0..1], dims, 0) > MAX_INPUT_BYTES as f64 {
        let empty = Pattern::from_points(dims, Vec::<Vec<i64>>::new())?;
        AutomatonFile::new(empty, automaton.clone(), format).to_bytes()?;
    }
    Ok(())
}

/// Whether layered text could not hold the start's box once it has the rule's highest state. From
/// state 10 up, every cell takes that many digits and a space.
fn may_widen_too_far(start: &AutomatonFile, format: Format) -> bool {
    let (pattern, highest) = (&start.pattern, start.automaton.states() - 1);
    let bytes_per_cell = (highest.to_string().len() + 1) as f64;
    let bytes = bytes_per_cell * grown_volume(pattern.bounds(), pattern.dims(), 0);
    format == Format::Layered && highest >= 10 && bytes > MAX_INPUT_BYTES as f64
}
