//! Formats cells as layered text, whose first line gives the frame's origin.

use std::io::Write;

use overcompute::cubes::{AutomatonFile, Bounds, Format, Pattern};

use super::{ROWS, window};
use crate::cli::prose::join;
use crate::cli::{Failure, Result};
use crate::render::scene::{View, layers, length, outliers};

/// The largest view, in cells over all layers, that is drawn with its dead margins.
const MOST_CELLS: u64 = 1 << 22;

/// Formats all of `file`. If there is a `view`, the cells must already be cropped to it.
pub fn whole(file: &AutomatonFile, view: Option<&View>) -> Result<Vec<u8>> {
    let cells_in = |view: &View| {
        let layers = layers::populations(&file.pattern).len().max(1) as u64;
        layers.saturating_mul(length(&view.y)).saturating_mul(length(&view.x))
    };
    match view.filter(|view| cells_in(view) <= MOST_CELLS) {
        Some(view) => with_dead_edges(file, view),
        None => file.to_bytes().map_err(|error| Failure::Failed {
            message: format!("--show: {error}"),
            help: Some("choose a part with --view, or scale it down with --picture".into()),
        }),
    }
}

/// Formats the whole `view`, including its dead cells. A saved file has only the bounding box of
/// the live cells, which would hide their movement from frame to frame.
fn with_dead_edges(file: &AutomatonFile, view: &View) -> Result<Vec<u8>> {
    // Take the header line from an empty file, and set its origin to the corner of the view.
    let nothing = file.pattern.filter(|_| false);
    let mut empty = AutomatonFile::new(nothing, file.automaton.clone(), Format::Layered);
    (empty.cycle, empty.frame) = (file.cycle, Bounds::default());
    let corner = format!(" x={} y={}", view.x.start, view.y.start);
    let first_line = String::from_utf8_lossy(&empty.to_bytes()?).replacen(" x=0 y=0", &corner, 1);

    let (mut text, pitch) = (first_line.into_bytes(), pitch(&file.pattern));
    // The cells are sorted, so they come in the order in which they are written.
    let mut cells = file.pattern.points().zip(file.pattern.states()).peekable();
    for (layer, _) in layers::populations(&file.pattern) {
        writeln!(text)?;
        if !layer.is_empty() {
            writeln!(text, "{}", join(layers::labels(layer), ", "))?;
        }
        for y in view.y.clone() {
            for x in view.x.clone() {
                match cells.next_if(|(point, _)| point.strip_suffix(&[y, x]) == Some(layer)) {
                    None => write!(text, "{:>pitch$}", '.')?,
                    Some((_, 1)) => write!(text, "{:>pitch$}", '#')?,
                    Some((_, state)) => write!(text, "{state:>pitch$}")?,
                }
            }
            writeln!(text)?;
        }
    }
    Ok(text)
}

/// The width of a cell in characters. Cells are separated by a space if a state has several digits.
fn pitch(cells: &Pattern) -> usize {
    match cells.highest_state() {
        ..10 => 1,
        most => most.to_string().len() + 1,
    }
}

/// As much of a frame as fits a terminal.
pub struct Excerpt {
    pub text: Vec<u8>,
    pub is_cut: bool,
    pub lacks_outliers: bool,
}

/// Like [`whole`], but cropped to `width` columns and `lines` lines.
pub fn excerpt(
    mut file: AutomatonFile,
    view: Option<&View>,
    width: usize,
    lines: usize,
) -> Result<Excerpt> {
    let (all, mut lacks_outliers) = (file.pattern, false);
    file.pattern = crop(&all, width, lines - 2);
    if view.is_none() && file.pattern.population() < all.population() {
        let best = outliers::best_view(&all);
        if best != View::of(all.bounds()) {
            (file.pattern, lacks_outliers) = (crop(&best.crop(&all), width, lines - 2), true);
        }
    }
    let hidden = all.population() - file.pattern.population();
    if hidden == 0 {
        let text = whole(&file, view)?;
        let rows = || text.split(|&byte| byte == b'\n');
        // The first line may wrap.
        if rows().count() <= lines && rows().skip(1).all(|row| row.len() <= width) {
            return Ok(Excerpt { text, is_cut: false, lacks_outliers });
        }
    }
    // To save space, drop the dead margins of the view or of the bounded world.
    file.frame = Bounds::default();
    let mut text = file.to_bytes()?;
    if hidden > 0 {
        writeln!(text, "... and {hidden} more live")?;
    }
    Ok(Excerpt { text, is_cut: hidden > 0, lacks_outliers })
}

/// The cells that fit in `width` columns and `lines` lines, taken from the first layers.
fn crop(cells: &Pattern, width: usize, lines: usize) -> Pattern {
    // A window that holds the first cell is never empty.
    let Some(first) = cells.points().next() else { return cells.clone() };
    let (all, axes) = (View::of(cells.bounds()), cells.dims() - 2);
    let y = window(&all.y, ROWS.min(lines - 2), first[axes]);
    let x = window(&all.x, width / pitch(cells), first[axes + 1]);
    // Besides its rows, each layer takes a header and a blank line.
    let most_layers = lines / (length(&y) as usize + 2);
    let seen = View { x, y }.crop(cells);
    match layers::populations(&seen).get(most_layers) {
        Some(&(first_hidden, _)) => seen.filter(|point| &point[..axes] < first_hidden),
        None => seen,
    }
}
