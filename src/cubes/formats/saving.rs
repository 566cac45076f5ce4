//! Writing a file: what a format can hold, what it leaves out, and which box it draws.

use std::ops::Range;

use super::file::widened;
use super::{AutomatonFile, Format, Part, writing};
use crate::cubes::{Automaton, Bounds};
use crate::{Error, Loss, Note, Result};

/// The most cells in a world that is written out whole. A larger world's size is only in its rule.
pub(super) const SMALL_WORLD: f64 = 65_536.0;

impl AutomatonFile {
    /// The file's contents.
    ///
    /// # Errors
    /// The format cannot hold the pattern, or [`read`](super::read) would refuse the result.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let Self { pattern, automaton, format, cycle, .. } = self;
        pattern.check_coordinates()?;
        let write = format.writer(pattern.dims())?;
        format.check_holds(automaton, pattern.highest_state() > 1)?;
        if automaton.is_background_alive(pattern.dims(), *cycle) && !format.keeps(Part::Automaton) {
            let what = format!("the background, which is alive at cycle {cycle}");
            return Err(Error::setup(format!("the {format} format cannot hold {what}"))
                .with_help("RLE (.rle) and layered text (.txt) hold it"));
        }
        automaton.check_joining()?;
        automaton.check_state(pattern.highest_state())?;
        automaton.space().check_holds(pattern)?;
        let bytes = write(self)?;
        writing::check_size(bytes.len() as f64)?;
        Ok(bytes)
    }

    /// What [`to_bytes`](Self::to_bytes) leaves out, and whether Golly can read the result.
    ///
    /// ```
    /// use overcompute::cubes::{self, Format, ReadOptions};
    /// use overcompute::{Loss, Note};
    /// let mut file = cubes::read(b"#N Blinker\n3o!", &ReadOptions::new())?;
    /// assert_eq!(file.notes_on_saving(), []);
    /// file.format = Format::Npy;
    /// assert_eq!(file.notes_on_saving(), [Note::Dropped { format: "npy", what: Loss::Comments }]);
    /// # Ok::<(), overcompute::Error>(())
    /// ```
    pub fn notes_on_saving(&self) -> Vec<Note> {
        let (format, drawn, mut losses) = (self.format, self.drawn_box(), Vec::new());
        if !format.keeps(Part::Rule) && self.automaton != Automaton::default() {
            losses.push(Loss::Rule(self.automaton.to_string()));
        }
        if format != Format::Rle3 && self.possible_wrap.is_some() {
            losses.push(Loss::PossibleWrap);
        }
        // A drawing of the whole world needs no origin along an axis with edges.
        let moves = |axis: usize| drawn[axis].start != 0 && self.world_along(axis).is_none();
        if !format.keeps(Part::Origin) && (0..drawn.len()).any(moves) {
            losses.push(Loss::Origin(drawn.iter().rev().map(|side| side.start).collect()));
        }
        if !format.keeps(Part::Comments) && !self.comments.is_empty() {
            losses.push(Loss::Comments);
        }
        let dropped = losses.into_iter().map(|what| Note::Dropped { format: format.name(), what });
        let beyond = (format.spec().beyond_golly)(self).map(|thing| Note::BeyondGolly { thing });
        dropped.chain(beyond).collect()
    }

    /// The box that is written, which is the part of the frame that lies in the world.
    pub(super) fn drawn_box(&self) -> Bounds {
        let (mut sides, has_origin) =
            (widened(&self.frame, &self.pattern), self.format.keeps(Part::Origin));
        for (axis, side) in sides.iter_mut().enumerate() {
            let Some(world) = self.world_along(axis) else { continue };
            let start = side.start.clamp(world.start, world.end);
            // Without an origin, the whole world is written, to show where the cells lie in it.
            *side = if has_origin { start..side.end.clamp(start, world.end) } else { world };
        }
        let cells = sides.volume();
        if has_origin && (cells == 0.0 || (cells > SMALL_WORLD && self.is_whole_world(&sides))) {
            return self.pattern.bounds().clone();
        }
        sides
    }

    /// Whether the world has edges, and `sides` reach all of them.
    pub(super) fn is_whole_world(&self, sides: &Bounds) -> bool {
        let is_whole = |(axis, side)| self.world_along(axis).is_none_or(|world| &world == side);
        !self.automaton.space().is_open() && sides.iter().enumerate().all(is_whole)
    }

    fn world_along(&self, axis: usize) -> Option<Range<i64>> {
        self.automaton.space().axis(self.pattern.dims(), axis).cells()
    }

    /// The world's centre as `x,y`, unless the rule already implies it. Stating a centre also stops
    /// the reader from adjusting the rule as Golly would.
    pub(super) fn stated_centre(&self) -> Option<String> {
        let (space, centre) = (self.automaton.space(), self.automaton.space().centre());
        let is_stated = centre.iter().any(|&at| at != 0)
            || (!space.is_open() && self.automaton.beyond_golly(2).is_some() && space.dims() == 2);
        is_stated.then(|| centre.iter().map(i64::to_string).collect::<Vec<_>>().join(","))
    }
}
