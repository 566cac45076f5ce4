//! Worlds as layered text, which states each frame's origin.

use std::io::Write;
use std::ops::Range;

use overcompute::cubes::{Pattern, PatternFile};

use super::{ROWS, terminal_width};
use crate::cli::{Common, Failure, Result, terminal};

/// The lines that a terminal gets in all. Most can scroll back that far.
const LINES: usize = 1000;

/// Prints the frames of one or more runs.
pub struct Frames {
    screen: Option<Screen>,
}

/// What a terminal will get. It waits for the end, or the progress bar would be drawn into it.
struct Screen {
    width: usize,
    lines_per_run: usize,
    lines_left: usize,
    text: Vec<u8>,
    is_cut: bool,
}

impl Frames {
    pub fn new(runs: usize) -> Self {
        Self::of_width(terminal_width(), runs)
    }

    fn of_width(width: Option<usize>, runs: usize) -> Self {
        let lines_per_run = (LINES / runs).max(10);
        let screen =
            |width| Screen { width, lines_per_run, lines_left: 0, text: Vec::new(), is_cut: false };
        Self { screen: width.map(screen) }
    }

    pub fn start_run(&mut self) {
        if let Some(screen) = &mut self.screen {
            screen.lines_left = screen.lines_per_run;
        }
    }

    /// Adds the layered file that `frame` gives, which is not asked for if there is no room for it.
    pub fn add(&mut self, frame: impl FnOnce() -> Result<PatternFile>) -> Result {
        /// The first line, a layer's header and a row, with the blank lines between.
        const SMALLEST: usize = 5;
        let Some(screen) = &mut self.screen else {
            let text = frame()?.to_bytes().map_err(|error| Failure::Failed {
                message: format!("--show: {error}"),
                help: Some("try --picture, which scales it down, or --save as RLE".into()),
            })?;
            return terminal::print(|out| Ok(out.write_all(&text).and_then(|()| writeln!(out))?));
        };
        if screen.lines_left < SMALLEST {
            screen.is_cut = true;
            return Ok(());
        }
        let mut file = frame()?;
        let shown = crop(&file.pattern, screen.width, screen.lines_left - 2)?;
        let hidden = file.pattern.population() - shown.population();
        file.pattern = shown;
        let mut text = file.to_bytes()?;
        if hidden > 0 {
            screen.is_cut = true;
            writeln!(text, "... and {hidden} more live")?;
        }
        writeln!(text)?;
        let lines = text.iter().filter(|&&byte| byte == b'\n').count();
        screen.lines_left = screen.lines_left.saturating_sub(lines);
        screen.text.extend(text);
        Ok(())
    }

    pub fn finish(self, common: &Common) -> Result {
        let Some(screen) = self.screen else { return Ok(()) };
        terminal::print(|out| Ok(out.write_all(&screen.text)?))?;
        if screen.is_cut {
            common
                .note("cut to fit the terminal. For all of it, redirect the output or use --save");
        }
        Ok(())
    }
}

/// The cells that fit in `width` columns and `lines` lines: a window on the first layers.
fn crop(pattern: &Pattern, width: usize, lines: usize) -> Result<Pattern> {
    let (dims, Some(first)) = (pattern.dims(), pattern.points().next()) else {
        return Ok(pattern.clone());
    };
    // The window starts at the corner, unless it would miss the first cell and might be empty.
    let window = |axis: usize, length: usize| -> Range<i64> {
        let (Range { start, end }, length) = (pattern.bounds()[axis].clone(), length as i64);
        let start = if first[axis] - start < length { start } else { first[axis] - length / 2 };
        start..end.min(start + length)
    };
    let (rows, columns) = (window(dims - 2, ROWS.min(lines - 2)), window(dims - 1, width.max(1)));
    let mut layers_left = lines / ((rows.end - rows.start) as usize + 2);
    let inside =
        |point: &Vec<i64>| rows.contains(&point[dims - 2]) && columns.contains(&point[dims - 1]);
    let mut layer = first[..dims - 2].to_vec();
    let points = pattern.points().filter(inside).take_while(|point| {
        if point[..dims - 2] != layer {
            (layer, layers_left) = (point[..dims - 2].to_vec(), layers_left - 1);
        }
        layers_left > 0
    });
    Ok(Pattern::from_points(dims, points)?)
}

#[cfg(test)]
mod tests {
    use overcompute::cubes::Format;

    use super::*;

    /// What a terminal of 80 columns gets for these frames, and whether that is cut.
    fn screen(pattern: &Pattern, frames: usize) -> (String, bool) {
        let mut all = Frames::of_width(Some(80), 1);
        all.start_run();
        for _ in 0..frames {
            all.add(|| Ok(PatternFile::new(pattern.clone(), Format::Layered))).unwrap();
        }
        let screen = all.screen.unwrap();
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
