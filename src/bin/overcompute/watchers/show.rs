//! `--show`: prints the frames of one or more runs.

use overcompute::cubes::{AutomatonFile, Bounds, Format};

use super::{Moment, Watcher};
use crate::cli::{Common, Result, terminal};
use crate::render::scene::View;
use crate::render::text::cubes as text;

/// The most lines printed on a terminal in total. Most terminals can scroll back that far.
const LINES: usize = 1000;
/// The first line, a layer's header and a row, with the blank lines between.
const SMALLEST_FRAME: usize = 5;

pub struct Show {
    /// The cycles between frames, or `None` to show only the last cycle.
    every: Option<u64>,
    view: Option<View>,
    /// The box around every frame so far.
    whole: View,
    scrollback: Option<Scrollback>,
}

impl Show {
    pub fn new(runs: usize, every: Option<u64>, view: Option<View>) -> Self {
        let scrollback = terminal::width().map(|width| Scrollback::new(width, runs));
        Self { every, view, whole: View::default(), scrollback }
    }

    fn has_room(&self) -> bool {
        self.scrollback.as_ref().is_none_or(Scrollback::has_room) && !terminal::reader_has_gone()
    }

    fn add(&mut self, mut file: AutomatonFile) -> Result {
        if let Some(view) = &self.view {
            self.whole = self.whole.join(&View::of(file.pattern.bounds()));
            (file.pattern, file.frame) = (view.crop(&file.pattern), Bounds::default());
        }
        if let Some(scrollback) = &mut self.scrollback {
            return scrollback.add(file, self.view.as_ref());
        }
        let mut text = text::whole(&file, self.view.as_ref())?;
        text.push(b'\n');
        terminal::print_bytes(&text)
    }
}

impl Watcher for Show {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        cycle.checked_next_multiple_of(self.every?).filter(|_| self.has_room())
    }

    fn observe(&mut self, moment: &Moment<'_>) -> Result {
        let has_room = self.has_room();
        if has_room {
            self.add(moment.file(Format::Layered)?)?;
        }
        if let Some(scrollback) = self.scrollback.as_mut().filter(|_| moment.is_last) {
            scrollback.is_cut |= !has_room;
            scrollback.lines_left = scrollback.lines_per_run;
        }
        Ok(())
    }

    fn close(&mut self, common: &Common) -> Result {
        if let Some(note) = self.view.as_ref().and_then(|view| view.note_if_beside(&self.whole)) {
            common.note_on("an empty view", &note);
        }
        let Some(Scrollback { text, is_cut, lacks_outliers, .. }) = &self.scrollback else {
            return Ok(());
        };
        terminal::print_bytes(text)?;
        if *is_cut {
            let outliers = if *lacks_outliers { ", with outlying cells left out" } else { "" };
            common.note(&format!(
                "cut to fit the terminal{outliers}. --view chooses a part, and --save writes it all"
            ));
        }
        Ok(())
    }
}

/// The text for a terminal. It is printed at the end, so that the progress bar cannot garble it.
#[derive(Default)]
struct Scrollback {
    width: usize,
    lines_per_run: usize,
    lines_left: usize,
    text: Vec<u8>,
    is_cut: bool,
    lacks_outliers: bool,
}

impl Scrollback {
    fn new(width: usize, runs: usize) -> Self {
        let lines_per_run = (LINES / runs).max(10);
        Self { width, lines_per_run, lines_left: lines_per_run, ..Self::default() }
    }

    fn has_room(&self) -> bool {
        self.lines_left >= SMALLEST_FRAME
    }

    fn add(&mut self, file: AutomatonFile, view: Option<&View>) -> Result {
        let mut excerpt = text::excerpt(file, view, self.width, self.lines_left)?;
        excerpt.text.push(b'\n');
        let lines = excerpt.text.iter().filter(|&&byte| byte == b'\n').count();
        self.lines_left = self.lines_left.saturating_sub(lines);
        self.is_cut |= excerpt.is_cut;
        self.lacks_outliers |= excerpt.lacks_outliers;
        self.text.extend(excerpt.text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use overcompute::cubes::Pattern;

    use super::*;

    /// What a terminal of 80 columns gets for these frames, and whether that is cut.
    fn screen(pattern: &Pattern, frames: usize) -> (String, bool) {
        let mut scrollback = Scrollback::new(80, 1);
        for _ in 0..frames {
            let file = AutomatonFile::new(pattern.clone(), Default::default(), Format::Layered);
            if scrollback.has_room() {
                scrollback.add(file, None).unwrap();
            }
        }
        let is_cut = scrollback.is_cut || !scrollback.has_room();
        (String::from_utf8(scrollback.text).unwrap(), is_cut)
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
