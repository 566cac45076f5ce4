//! `--save`: the last state as a file.

use std::path::Path;

use overcompute::Note;
use overcompute::cubes::{AutomatonFile, Format, Pattern};
use overcompute::limits::{MAX_INPUT_BYTES, format_bytes};

use super::{Moment, Request, Watcher};
use crate::cli::output::{Plan, Ready, Target};
use crate::cli::{Common, Failure, Result, files, remedies};

pub struct Save {
    target: Target,
    format: Format,
    replaces_input: bool,
    bytes: Option<Vec<u8>>,
    notes: Vec<Note>,
}

impl Save {
    /// The format that the file name's extension asks for.
    pub fn format(path: &Path) -> Result<Format> {
        Format::for_extension(&files::extension(path))
            .map_err(|error| Failure::usage(format!("--save: {error}")))
    }

    /// Refuses a save that is already known to fail, or to lose part of the input.
    pub fn new(path: &Path, request: &Request<'_>, dims: usize, plan: &mut Plan) -> Result<Self> {
        let (start, cycles) = (request.start, request.setup.cycles);
        let format = Self::format(path)?;
        format.check_dims(dims)?;
        format.check_automaton(&start.automaton)?;
        // Check now that the format can hold the world, the background and the final cycle number.
        let mut empty = start.after(cycles, Pattern::from_points(dims, Vec::<Vec<i64>>::new())?)?;
        empty.format = format;
        empty.to_bytes()?;
        check_start_fits(start, format)?;

        // A save may overwrite an earlier state that it continues, but never a puzzle input.
        let replaces_input = format == start.format && plan.is_input(path);
        let target = if replaces_input {
            let name = files::name_of(path);
            start.check_replaceable().map_err(|error| Failure::in_file(&name, &error))?;
            plan.add_even_over_input("--save", path)?
        } else {
            plan.add("--save", path)?
        };
        Ok(Self { target, format, replaces_input, bytes: None, notes: Vec::new() })
    }
}

impl Watcher for Save {
    fn observe(&mut self, moment: &Moment<'_>) -> Result {
        let mut file = moment.file(self.format)?;
        if self.replaces_input && matches!(self.format, Format::Npy | Format::Plaintext) {
            // These formats have no origin, so keep the dead margins that give the cells' position.
            file.frame.clone_from(&moment.start.frame);
        }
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

/// Refuses a format that stores every cell of a box, if the start's box is already too large.
fn check_start_fits(start: &AutomatonFile, format: Format) -> Result {
    let bounds = start.pattern.bounds();
    let area = bounds.grown_area(0);
    let digits = (start.automaton.states() - 1).to_string().len();
    let bytes = match format {
        Format::Npy => bounds.volume(),
        // From state 10 up, every cell takes that many digits and a space.
        Format::Layered if digits > 1 => area * (digits + 1) as f64,
        Format::Layered | Format::Plaintext => area,
        _ => 0.0,
    };
    if bytes <= MAX_INPUT_BYTES as f64 {
        return Ok(());
    }
    let (bytes, most) = (format_bytes(bytes), format_bytes(MAX_INPUT_BYTES as f64));
    let help = "RLE (.rle in 2 dimensions, .rle3 in 3) spends no bytes on empty space";
    let message =
        format!("--save: this pattern takes {bytes} as {format}, and a file has at most {most}");
    Err(Failure::with_help(message, help))
}
