//! What a writer is given, and what a person should know about the file that it makes.

use std::ops::Range;

use super::file::widened;
use super::{Comment, Format, Part, writing};
use crate::cubes::{Automaton, Pattern, grown_volume};
use crate::{Loss, Note, Result};

/// The parts of either kind of file.
pub(super) struct Saving<'a> {
    pub pattern: &'a Pattern,
    pub automaton: &'a Automaton,
    pub cycle: u64,
    pub format: Format,
    pub frame: &'a [Range<i64>],
    pub comments: &'a [Comment],
}

impl Saving<'_> {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.pattern.check_coordinates()?;
        let write = self.format.writer(self.pattern.dims())?;
        self.format.check_holds(self.automaton, self.pattern.highest_state() > 1)?;
        self.automaton.check_joining()?;
        self.automaton.check_states(self.pattern)?;
        self.automaton.space().check_holds(self.pattern)?;
        let bytes = write(self)?;
        writing::check_size(bytes.len() as f64)?;
        Ok(bytes)
    }

    pub fn notes(&self) -> Vec<Note> {
        let (spec, dims, mut notes) = (self.format.spec(), self.pattern.dims(), Vec::new());
        let mut note_loss = |part, what| {
            if !spec.keeps.contains(&part) {
                notes.push(Note::Dropped { format: spec.name, what });
            }
        };
        if *self.automaton != Automaton::default() {
            note_loss(Part::Rule, Loss::Rule(self.automaton.to_string()));
        }
        let is_alive = |cycle| self.automaton.is_background_alive(dims, cycle);
        if is_alive(self.cycle) != is_alive(0) {
            note_loss(Part::Automaton, Loss::OddCycle);
        }
        // A drawing of the whole world needs no origin along an axis with edges.
        let drawn = self.drawn_box();
        if (0..dims).any(|axis| drawn[axis].start != 0 && self.world_along(axis).is_none()) {
            note_loss(Part::Origin, Loss::Origin(drawn.iter().rev().map(|it| it.start).collect()));
        }
        if !self.comments.is_empty() {
            note_loss(Part::Comments, Loss::Comments);
        }
        notes.extend((spec.beyond_golly)(self).map(|thing| Note::BeyondGolly { thing }));
        notes
    }

    /// The box that is written. It is the cells' bounds, but the puzzle's grid keeps its dead edges,
    /// and a format with no origin shows where the cells lie in their world by drawing all of it.
    pub fn drawn_box(&self) -> Vec<Range<i64>> {
        let mut sides = match self.format {
            Format::Grid => widened(self.frame, self.pattern),
            _ => self.pattern.bounds().to_vec(),
        };
        if !self.format.spec().keeps.contains(&Part::Origin) {
            for (axis, side) in sides.iter_mut().enumerate() {
                *side = self.world_along(axis).unwrap_or(side.clone());
            }
        }
        sides
    }

    /// The frame, if it is all of a world with edges and small enough to be drawn dead cells and all.
    pub fn small_world(&self) -> Option<Vec<Range<i64>>> {
        const MOST_CELLS: f64 = 65_536.0;
        let frame = widened(self.frame, self.pattern);
        let is_whole = |(axis, side)| self.world_along(axis).is_none_or(|world| &world == side);
        let is_world = !self.automaton.space().is_open() && frame.iter().enumerate().all(is_whole);
        let cells = grown_volume(&frame, frame.len(), 0);
        (is_world && (1.0..=MOST_CELLS).contains(&cells)).then_some(frame)
    }

    fn world_along(&self, axis: usize) -> Option<Range<i64>> {
        self.automaton.space().axis(self.pattern.dims(), axis).cells()
    }

    /// The world's centre as `x,y`, unless the rule's spelling says all there is to say. A file that
    /// states it is also read as it stands where Golly would change its rule.
    pub fn centre(&self) -> Option<String> {
        let (space, centre) = (self.automaton.space(), self.automaton.space().centre());
        let is_stated = centre.iter().any(|&at| at != 0)
            || (!space.is_open() && self.automaton.beyond_golly(2).is_some() && space.dims() == 2);
        is_stated.then(|| centre.iter().map(i64::to_string).collect::<Vec<_>>().join(","))
    }
}
