//! Puts together what a [`Reader`] has collected: the cells, the rule, and the world that they lie in.

use std::ops::Range;

use super::file::widened;
use super::{AutomatonFile, Format, Reader};
use crate::cubes::model::bounds::length;
use crate::cubes::{Automaton, Bounds, Edge, Pattern, Space};
use crate::{Error, Note, Result};

impl Reader<'_> {
    pub fn finish(mut self, pattern: Pattern) -> Result<AutomatonFile> {
        pattern.check_coordinates()?;
        self.check_rule()?;
        let rule = self.options.rule.as_ref().unwrap_or(self.own_rule()).clone();
        let is_meant_for_3d = rule.is_spelled_for_3d() && !self.is_meant_as_2d(&rule);
        let automaton = rule.with_space(self.world()?);
        automaton.check_state(pattern.highest_state())?;
        let header_frame = std::mem::take(&mut self.file.frame);
        let frame = widened(&header_frame, &pattern);
        self.file = AutomatonFile { pattern, automaton, frame, is_meant_for_3d, ..self.file };
        self.place(&header_frame)?;
        self.file.automaton.check_joining()?;
        if self.options.edge.is_some() || !self.file.automaton.space().is_open() {
            self.file.possible_wrap = None;
        }
        Ok(self.file)
    }

    /// Whether a 2-D file under its own 3-D `rule` is meant to stay 2-D, because it states its
    /// dimensions or we saved it.
    fn is_meant_as_2d(&self, rule: &Automaton) -> bool {
        let is_our_spelling = |spelling| spelling == self.own_rule().to_string();
        self.own_rule().clone().with_space(rule.space().clone()) == *rule
            && self.named_rule().is_some_and(|named| {
                self.file.format == Format::Layered || is_our_spelling(named.spelling)
            })
    }

    /// The world of the rule in the options if that has one, and otherwise the file's.
    fn world(&mut self) -> Result<Space> {
        let given = self.options.rule.as_ref().map(Automaton::space);
        let world = match given.filter(|world| !world.is_open()) {
            _ if self.options.edge == Some(Edge::Open) => return Ok(Space::default()),
            Some(world) => world.clone(),
            None => self.own_world()?,
        };
        match &self.centre {
            Some(centre) if world.centre().iter().all(|&at| at == 0) => world.centred_on(centre),
            _ => Ok(world),
        }
    }

    fn own_world(&mut self) -> Result<Space> {
        let mut own = self.own_rule().clone();
        // The file's rule may name a world even if it cannot run and the options replace it.
        if let Some(named) = self.named_rule().filter(|named| named.automaton.is_err())
            && let Some((_, world)) = named.spelling.split_once(':')
        {
            let life_there = format!("Life:{world}").parse();
            own = life_there.map_err(|error: Error| error.at(self.text, world))?;
        }
        if own.space().is_open() {
            return Ok(self.usual_world.clone());
        }
        if self.file.format != Format::Rle || self.centre.is_some() {
            return Ok(own.space().clone());
        }
        let as_golly = match own.as_golly_reads_it() {
            Err(_) if self.options.rule.is_some() => own.clone(),
            as_golly => as_golly?,
        };
        if as_golly != own {
            self.file.notes.push(Note::WorldWidened { rule: as_golly.to_string() });
        }
        Ok(as_golly.space().clone())
    }

    /// Gives the world any edges that the options ask for, and puts the pattern in it.
    fn place(&mut self, header_frame: &Bounds) -> Result<()> {
        let file = &mut self.file;
        let (space, max_memory) = (file.automaton.space().clone(), self.options.max_memory);
        if let Some(edge) = self.options.edge.filter(|&edge| edge != Edge::Open) {
            let space = if space.is_open() {
                Space::framed(&file.frame, edge)?
            } else {
                space.with_edge(edge)
            };
            file.automaton = file.automaton.clone().with_space(space);
        }
        if space.is_open() {
            return Ok(());
        }
        if !self.is_placed {
            let offset = match file.format {
                Format::Rle if !header_frame.is_empty() => as_golly(header_frame, &space),
                _ => to_middle(&file.frame, &space),
            };
            file.move_by(&offset, max_memory)?;
        }
        let is_world_given = self.options.rule.as_ref().is_some_and(|it| !it.space().is_open());
        if is_world_given && space.check_holds(&file.pattern).is_err() {
            // If the frame fits, it is centred, so that the cells keep their place within it.
            let mut offset = as_golly(&file.frame, &space);
            if offset != to_middle(&file.frame, &space) {
                offset = to_middle(file.pattern.bounds(), &space);
            }
            file.move_by(&offset, max_memory)?;
            file.notes.push(Note::MovedIntoWorld);
        }
        let advice = "make the world larger, or move the pattern into it";
        space.check_holds(&file.pattern).map_err(|error| error.with_help(advice))
    }
}

/// The offset along each axis that moves `frame` to the middle of `space`. As in Golly, the middle of
/// a side is half its length, rounded down. If only some axes have edges, the others are centred on
/// 0.
pub(super) fn to_middle(frame: &Bounds, space: &Space) -> Vec<i64> {
    let middle = |side: &Range<i64>| side.start + (side.end - side.start) / 2;
    let step = |(axis, side)| match space.axis(frame.len(), axis).cells() {
        Some(world) => middle(&world) - middle(side),
        None if !space.is_open() && axis + 2 >= frame.len() => -middle(side),
        None => 0,
    };
    frame.iter().enumerate().map(step).collect()
}

/// Where Golly puts an RLE with no position, whose header gives `frame`: in the middle if the sizes
/// are known and fit, and otherwise at the world's first corner.
fn as_golly(frame: &Bounds, space: &Space) -> Vec<i64> {
    let world = |axis: usize| space.axis(frame.len(), axis).cells();
    let fits = |(axis, side): (usize, &Range<i64>)| {
        !side.is_empty() && world(axis).is_none_or(|world| length(side) <= length(&world))
    };
    if frame.iter().enumerate().all(fits) {
        return to_middle(frame, space);
    }
    let step =
        |(axis, side): (usize, &Range<i64>)| world(axis).map_or(0, |it| it.start - side.start);
    frame.iter().enumerate().map(step).collect()
}
