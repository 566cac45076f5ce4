//! Puts together what a [`Reader`] has collected: the cells, the rule, and the world that they lie in.

use super::file::widened;
use super::{AutomatonFile, Format, Reader, placing};
use crate::cubes::{Automaton, Edge, Pattern, Space};
use crate::{Error, Note, Result};

impl Reader<'_> {
    pub fn finish(mut self, pattern: Pattern) -> Result<AutomatonFile> {
        pattern.check_coordinates()?;
        self.check_rule()?;
        let rule = self.options.rule.as_ref().unwrap_or(self.own_rule()).clone();
        let is_meant_for_3d = rule.is_spelled_for_3d() && !self.is_meant_as_2d(&rule);
        let mut file = AutomatonFile::new(pattern, rule.with_space(self.world()?), self.format);
        file.frame = widened(&self.frame, &file.pattern);
        file.automaton.check_states(&file.pattern)?;
        self.place(&mut file)?;
        file.automaton.check_joining()?;

        let is_edge_stated = self.options.edge.is_some() || !file.automaton.space().is_open();
        let possible_wrap = self.possible_wrap.filter(|_| !is_edge_stated);
        let Self { cycle, comments, notes, lost_on_save, .. } = self;
        Ok(AutomatonFile {
            cycle,
            comments,
            notes,
            is_meant_for_3d,
            possible_wrap,
            lost_on_save,
            ..file
        })
    }

    /// Whether a 2-D file under its own 3-D `rule` is meant to stay 2-D, because it states its
    /// dimensions or we saved it.
    fn is_meant_as_2d(&self, rule: &Automaton) -> bool {
        let is_our_spelling = |spelling| spelling == self.own_rule().to_string();
        self.own_rule().clone().with_space(rule.space().clone()) == *rule
            && self.rules.first().is_some_and(|named| {
                self.format == Format::Layered || is_our_spelling(named.spelling)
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
        if let Some(named) = self.rules.first().filter(|named| named.automaton.is_err())
            && let Some((_, world)) = named.spelling.split_once(':')
        {
            let life_there = format!("Life:{world}").parse();
            own = life_there.map_err(|error: Error| error.at(self.text, world))?;
        }
        if own.space().is_open() {
            return Ok(self.usual_world.clone());
        }
        if self.format != Format::Rle || self.centre.is_some() {
            return Ok(own.space().clone());
        }
        let as_golly = match own.as_golly_reads_it() {
            Err(_) if self.options.rule.is_some() => own.clone(),
            as_golly => as_golly?,
        };
        if as_golly != own {
            self.notes.push(Note::WorldWidened { rule: as_golly.to_string() });
        }
        Ok(as_golly.space().clone())
    }

    /// Gives the world any edges that the options ask for, and puts the pattern in it.
    fn place(&mut self, file: &mut AutomatonFile) -> Result<()> {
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
            let offset = match self.format {
                Format::Rle if !self.frame.is_empty() => placing::as_golly(&self.frame, &space),
                _ => placing::to_middle(&file.frame, &space),
            };
            file.move_by(&offset, max_memory)?;
        }
        let is_world_given = self.options.rule.as_ref().is_some_and(|it| !it.space().is_open());
        if is_world_given && space.check_holds(&file.pattern).is_err() {
            // If the frame fits, it is centred, so that the cells keep their place within it.
            let mut offset = placing::as_golly(&file.frame, &space);
            if offset != placing::to_middle(&file.frame, &space) {
                offset = placing::to_middle(file.pattern.bounds(), &space);
            }
            file.move_by(&offset, max_memory)?;
            self.notes.push(Note::MovedIntoWorld);
        }
        space
            .check_holds(&file.pattern)
            .map_err(|error| error.with_help("make the world larger, or move the pattern into it"))
    }
}
