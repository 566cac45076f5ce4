//! `--show`: prints the frames of one or more runs as layered text. A terminal gets what fits it.

use std::io::Write;
use std::ops::Range;

use overcompute::cubes::{AutomatonFile, Bounds, Format, Pattern};

use super::{Moment, Watcher};
use crate::cli::{Common, Failure, Result, terminal};
use crate::render::scene::{View, framing, layers, length};

/// The most lines printed on a terminal in total. Most terminals can scroll back that far.
const LINES: usize = 1000;
/// The most rows of a layer that are printed on a terminal.
const ROWS: usize = 100;
/// The first line, a layer's header and a row, with the blank lines between.
const SMALLEST_FRAME: usize = 5;
/// The largest view, in cells over all layers, that is drawn with its dead margins.
const MOST_CELLS: f64 = (1 << 22) as f64;

#[derive(Default)]
pub struct Show {
    /// The cycles between frames, or `None` to show only the last cycle.
    every: Option<u64>,
    view: Option<View>,
    /// The box around every frame so far.
    whole: View,
    /// The width of the terminal, or `None` for a file or a pipe.
    width: Option<usize>,
    lines_per_run: usize,
    lines_used: usize,
    /// The text for a terminal. It is printed at the end, so that the progress bar cannot garble it.
    held: Vec<u8>,
    is_cut: bool,
}

impl Show {
    pub fn new(runs: usize, every: Option<u64>, view: Option<View>) -> Self {
        let (width, lines_per_run) = (terminal::width(), (LINES / runs).max(10));
        Self { every, view, width, lines_per_run, ..Self::default() }
    }

    fn has_room(&self) -> bool {
        self.lines_used + SMALLEST_FRAME <= self.lines_per_run && !terminal::reader_has_gone()
    }

    fn add(&mut self, mut file: AutomatonFile) -> Result {
        if let Some(view) = &self.view {
            self.whole = self.whole.join(&View::of(file.pattern.bounds()));
            file.pattern = view.crop(&file.pattern);
            file.frame = frame_of(view, &file.pattern);
        }
        let Some(width) = self.width else { return terminal::print_bytes(&text(&file)?) };
        let (all, lines) = (file.pattern.population(), self.lines_per_run - self.lines_used);
        if self.view.is_none() {
            file.pattern = framing::best_view(&file.pattern).crop(&file.pattern);
        }
        file.pattern = excerpt(&file.pattern, width, lines - 2);
        let hidden = all - file.pattern.population();
        // The first line may wrap.
        let fits = |text: &Vec<u8>| {
            rows(text).count() <= lines && rows(text).skip(1).all(|row| row.len() <= width)
        };
        let with_margins = (hidden == 0).then(|| text(&file).ok()).flatten().filter(fits);
        file.frame = Bounds::default();
        let mut shown = with_margins.map_or_else(|| text(&file), Ok)?;
        if hidden > 0 {
            shown.pop();
            writeln!(shown, "... and {hidden} more live\n")?;
        }
        self.is_cut |= hidden > 0;
        self.lines_used += rows(&shown).count() - 1;
        self.held.extend(shown);
        Ok(())
    }
}

impl Watcher for Show {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        cycle.checked_next_multiple_of(self.every?).filter(|_| self.has_room())
    }

    fn observe(&mut self, moment: &Moment<'_>) -> Result {
        match self.has_room() {
            true => self.add(moment.file(Format::Layered)?)?,
            false => self.is_cut = self.width.is_some(),
        }
        if moment.is_last {
            self.lines_used = 0;
        }
        Ok(())
    }

    fn close(&mut self, common: &Common) -> Result {
        self.view.iter().for_each(|view| view.note_if_beside(&self.whole, common));
        terminal::print_bytes(&self.held)?;
        if self.is_cut {
            common.note("cut to fit the terminal. --view chooses a part, and --save writes it all");
        }
        Ok(())
    }
}

/// A frame's text, and a blank line.
fn text(file: &AutomatonFile) -> Result<Vec<u8>> {
    let help = "choose a part with --view, or scale it down with --picture";
    let mut text =
        file.to_bytes().map_err(|it| Failure::with_help(format!("--show: {it}"), help))?;
    text.push(b'\n');
    Ok(text)
}

fn rows(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n')
}

/// The box to write for a `view` of `cells`. Its dead margins show how they move between frames.
fn frame_of(view: &View, cells: &Pattern) -> Bounds {
    let outer = cells.bounds()[..cells.dims() - 2].iter();
    let outer = outer.map(|side| side.start..side.end.max(side.start + 1));
    let frame: Bounds = outer.chain([view.y.clone(), view.x.clone()]).collect();
    let drawn = frame.grown_area(0) * layers::populations(cells).len().max(1) as f64;
    if drawn <= MOST_CELLS { frame } else { Bounds::default() }
}

/// The cells that fit in `width` columns and `lines` lines, taken from the first layers.
fn excerpt(cells: &Pattern, width: usize, lines: usize) -> Pattern {
    // A window that holds the first cell is never empty.
    let Some(first) = cells.points().next() else { return cells.clone() };
    let (all, axes) = (View::of(cells.bounds()), cells.dims() - 2);
    // Cells are separated by a space if a state has several digits.
    let digits = cells.highest_state().to_string().len();
    let y = window(&all.y, ROWS.min(lines - 2), first[axes]);
    let x = window(&all.x, width / (digits + usize::from(digits > 1)), first[axes + 1]);
    // Besides its rows, each layer takes a header and a blank line.
    let most_layers = lines / (length(&y) as usize + 2);
    let seen = View { x, y }.crop(cells);
    match layers::populations(&seen).get(most_layers) {
        Some(&(first_hidden, _)) => seen.filter(|point| &point[..axes] < first_hidden),
        None => seen,
    }
}

/// At most `room` indices of `side`: the first ones if they include `wanted`, else those around it.
fn window(side: &Range<i64>, room: usize, wanted: i64) -> Range<i64> {
    let room = room.max(1) as i64;
    let start = if wanted - side.start < room { side.start } else { wanted - room / 2 };
    let end = side.end.min(start + room);
    side.start.max(end - room)..end
}
