//! Worlds as layered text, which states each frame's origin.

use std::io::Write;
use std::ops::Range;

use overcompute::cubes::{AutomatonFile, Format, Pattern};

use crate::cli::{Common, Failure, Result, terminal};
use crate::render::scene::{View, bulk};
use crate::render::text::{ROWS, view};
use crate::watchers::{Moment, Watcher};

/// The lines that a terminal gets in all. Most can scroll back that far.
const LINES: usize = 1000;

/// Prints the frames of one or more runs.
pub struct Frames {
    /// The cycles between frames. Without it there is only the last.
    every: Option<u64>,
    view: Option<View>,
    /// The box around every frame so far.
    whole: View,
    screen: Option<Screen>,
}

/// What a terminal will get. It waits for the end, or the progress bar would be drawn into it.
struct Screen {
    width: usize,
    lines_per_run: usize,
    lines_left: usize,
    text: Vec<u8>,
    is_cut: bool,
    /// Whether some frame was cut to its bulk.
    has_escapes: bool,
}

impl Frames {
    pub fn new(runs: usize, every: Option<u64>, view: Option<View>) -> Self {
        let screen = terminal::width().map(|width| Screen::new(width, runs));
        Self { every, view, whole: View::default(), screen }
    }

    pub fn finish(self, common: &Common) -> Result {
        if self.view.is_some_and(|view| view.misses(&self.whole)) {
            common.note(&self.whole.note_of_miss());
        }
        let Some(screen) = self.screen else { return Ok(()) };
        terminal::print(|out| Ok(out.write_all(&screen.text)?))?;
        if screen.is_cut {
            let escapes = if screen.has_escapes { ", with outlying cells left out" } else { "" };
            common.note(&format!(
                "cut to fit the terminal{escapes}. --view chooses a part, and --save writes it all"
            ));
        }
        Ok(())
    }
}

impl Watcher for Frames {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        let is_full = self.screen.as_ref().is_some_and(Screen::is_full);
        if is_full || terminal::reader_has_gone() {
            return None;
        }
        cycle.checked_next_multiple_of(self.every?)
    }

    fn look(&mut self, moment: &Moment<'_>) -> Result {
        let (view, whole) = (self.view.as_ref(), &mut self.whole);
        let mut frame = || {
            let mut file = moment.snapshot(Format::Layered)?;
            if let Some(view) = view {
                *whole = whole.join(&View::of(file.pattern.bounds()));
                file.pattern = view.cut(&file.pattern);
                file.frame.clear();
            }
            Ok(file)
        };
        match &mut self.screen {
            Some(screen) => {
                screen.add(frame, view)?;
                if moment.is_last {
                    screen.lines_left = screen.lines_per_run;
                }
                Ok(())
            }
            None if terminal::reader_has_gone() => Ok(()),
            None => print_whole(&frame()?, view),
        }
    }
}

/// The text of a frame, with the dead edges of its view or its world unless those are too large.
fn text_of(frame: &AutomatonFile, view: Option<&View>) -> Result<Vec<u8>> {
    if let Some(view) = view
        && let Some(text) = view::text(frame, view)?
    {
        return Ok(text);
    }
    frame.to_bytes().map_err(|error| Failure::Failed {
        message: format!("--show: {error}"),
        help: Some("choose a part with --view, or scale it down with --picture".into()),
    })
}

fn print_whole(frame: &AutomatonFile, view: Option<&View>) -> Result {
    let mut text = text_of(frame, view)?;
    text.push(b'\n');
    terminal::print_bytes(&text)
}

impl Screen {
    fn new(width: usize, runs: usize) -> Self {
        let lines_per_run = (LINES / runs).max(10);
        Self {
            width,
            lines_per_run,
            lines_left: lines_per_run,
            text: Vec::new(),
            is_cut: false,
            has_escapes: false,
        }
    }

    fn is_full(&self) -> bool {
        /// The first line, a layer's header and a row, with the blank lines between.
        const SMALLEST_FRAME: usize = 5;
        self.lines_left < SMALLEST_FRAME
    }

    /// Whether the layers in `text` fit. Its first line may wrap.
    fn has_room_for(&self, text: &[u8]) -> bool {
        let lines = || text.split(|&byte| byte == b'\n');
        lines().count() <= self.lines_left && lines().skip(1).all(|line| line.len() <= self.width)
    }

    /// All of a pattern if it fits, or else a window on it. `wants_bulk` puts that on its bulk.
    fn part_that_fits(&mut self, pattern: &Pattern, wants_bulk: bool) -> Pattern {
        let (width, lines) = (self.width, self.lines_left - 2);
        let shown = crop(pattern, width, lines);
        if !wants_bulk || shown.population() == pattern.population() {
            return shown;
        }
        let bulk = bulk(pattern);
        if bulk == View::of(pattern.bounds()) {
            return shown;
        }
        self.has_escapes = true;
        crop(&bulk.cut(pattern), width, lines)
    }

    /// Adds the layered file that `frame` gives, which is not asked for if there is no room for it.
    fn add(
        &mut self,
        frame: impl FnOnce() -> Result<AutomatonFile>,
        view: Option<&View>,
    ) -> Result {
        if self.is_full() {
            self.is_cut = true;
            return Ok(());
        }
        let mut file = frame()?;
        let shown = self.part_that_fits(&file.pattern, view.is_none());
        let hidden = file.pattern.population() - shown.population();
        file.pattern = shown;
        let mut text = text_of(&file, view)?;
        if hidden > 0 || !self.has_room_for(&text) {
            // The dead parts of a view or a world with edges are the first to go.
            file.frame.clear();
            text = file.to_bytes()?;
        }
        if hidden > 0 {
            self.is_cut = true;
            writeln!(text, "... and {hidden} more live")?;
        }
        writeln!(text)?;
        let lines = text.iter().filter(|&&byte| byte == b'\n').count();
        self.lines_left = self.lines_left.saturating_sub(lines);
        self.text.extend(text);
        Ok(())
    }
}

/// The cells that fit in `width` columns and `lines` lines: a window on the first layers.
fn crop(pattern: &Pattern, width: usize, lines: usize) -> Pattern {
    let Some(first) = pattern.points().next() else { return pattern.clone() };
    let (y, x) = (pattern.dims() - 2, pattern.dims() - 1);
    let rows = window(&pattern.bounds()[y], ROWS.min(lines - 2), first[y]);
    let columns = window(&pattern.bounds()[x], (width / view::pitch(pattern)).max(1), first[x]);
    // A layer has a header and a blank line beside its rows.
    let mut layers_left = lines / ((rows.end - rows.start) as usize + 2);
    let mut last_layer: Option<Vec<i64>> = None;
    pattern.filter(|point| {
        if !rows.contains(&point[y]) || !columns.contains(&point[x]) {
            return false;
        }
        if last_layer.as_deref() != Some(&point[..y]) {
            if layers_left == 0 {
                return false;
            }
            (last_layer, layers_left) = (Some(point[..y].to_vec()), layers_left - 1);
        }
        true
    })
}

/// At most `length` of `side`: from its start, unless that would miss `wanted` and might be empty.
fn window(side: &Range<i64>, length: usize, wanted: i64) -> Range<i64> {
    let length = length as i64;
    let start = if wanted - side.start < length { side.start } else { wanted - length / 2 };
    start..side.end.min(start + length)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a terminal of 80 columns gets for these frames, and whether that is cut.
    fn screen(pattern: &Pattern, frames: usize) -> (String, bool) {
        let mut screen = Screen::new(80, 1);
        for _ in 0..frames {
            let file = AutomatonFile::new(pattern.clone(), Default::default(), Format::Layered);
            screen.add(|| Ok(file), None).unwrap();
        }
        (String::from_utf8(screen.text).unwrap(), screen.is_cut)
    }

    #[test]
    fn a_small_world_is_whole() {
        let text = "dims=2 rule=B3/S23 cycle=0 x=0 y=0\n\n#.#\n\n";
        assert_eq!(screen(&"#.#".parse().unwrap(), 1), (text.into(), false));
    }

    #[test]
    fn a_vast_world_shows_a_live_cell_and_counts_the_rest() {
        let far = 10i64.pow(18);
        let (text, is_cut) =
            screen(&Pattern::from_points(2, [[-far, far], [far, -far]]).unwrap(), 1);
        assert!(is_cut && text.ends_with("\n#\n... and 1 more live\n\n"), "{text}");
    }

    #[test]
    fn a_world_that_does_not_fit_shows_its_bulk() {
        let cells = [[-5000, -5000], [0, 0], [0, 1], [1, 0], [1, 1]];
        let (text, is_cut) = screen(&Pattern::from_points(2, cells).unwrap(), 1);
        assert!(is_cut && text.ends_with("x=0 y=0\n\n##\n##\n... and 1 more live\n\n"), "{text}");
    }

    #[test]
    fn wide_deep_and_long_runs_stay_within_the_terminal() {
        let block =
            (0..90).flat_map(|z| (0..30).flat_map(move |y| (0..99).map(move |x| [z, y, x])));
        let block = Pattern::from_points(3, block).unwrap();
        for (pattern, frames) in [(block, 3), ("#".parse().unwrap(), 5000)] {
            let (text, is_cut) = screen(&pattern, frames);
            assert!(is_cut && text.lines().all(|line| line.len() <= 80));
            assert!((LINES - 40..=LINES + 1).contains(&text.lines().count()));
        }
    }
}
