//! Puts together what a [`Reader`] has collected: the cells, the rule, and the world that they lie in.

use super::file::widened;
use super::{AutomatonFile, Format, Reach, Reader, placing};
use crate::cubes::{Automaton, Pattern, Space};
use crate::{Note, Result};

impl Reader<'_> {
    pub fn finish(mut self, pattern: Pattern) -> Result<AutomatonFile> {
        pattern.check_coordinates()?;
        let automaton = self.final_automaton()?;
        let mut file = AutomatonFile::new(pattern, automaton, self.format);
        file.frame = widened(&self.frame, &file.pattern);
        file.automaton.check_states(&file.pattern)?;
        self.place(&mut file)?;
        if self.options.edge.is_some() || !file.automaton.space().is_open() {
            self.notes.retain(|note| !matches!(note, Note::GollyWraps { .. }));
        }
        if file.automaton.space().is_open() && !self.own.space().is_open() {
            self.notes.push(Note::WorldDropped { rule: self.own.to_string() });
        }
        file.cycle = self.cycle;
        (file.comments, file.notes) = self.into_remarks();
        Ok(file)
    }

    /// The rule that counts, in the world that it spells.
    fn final_automaton(&mut self) -> Result<Automaton> {
        let given = self.options.given();
        let mut automaton = given.clone().unwrap_or_else(|| self.own.clone());
        if self.options.edge.is_some() && automaton.space().is_open() && self.reach == Reach::Any {
            // A saved run goes on in the world that it had, which is larger than its frame.
            automaton = automaton.with_space(self.own.space().clone());
        }
        let is_centred = automaton.space().centre().iter().all(|&at| at == 0);
        match &self.centre {
            Some(centre) if is_centred => {
                let space = automaton.space().centred_on(centre)?;
                Ok(automaton.with_space(space))
            }
            None if given.is_none() && self.format == Format::Rle => {
                let as_golly = automaton.as_golly_reads_it()?;
                if as_golly != automaton {
                    self.notes.push(Note::WorldWidened { rule: as_golly.to_string() });
                }
                Ok(as_golly)
            }
            _ => Ok(automaton),
        }
    }

    /// Gives the world any edges that the options ask for, and puts the pattern in it.
    fn place(&mut self, file: &mut AutomatonFile) -> Result<()> {
        let space = file.automaton.space().clone();
        if let Some(edge) = self.options.edge {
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
            placing::move_by(file, &offset, self.max_memory)?;
        }
        let is_world_given = self.options.given().is_some_and(|it| !it.space().is_open());
        if is_world_given && space.check_holds(&file.pattern).is_err() {
            // The frame keeps the cells where they were among its dead edges, if it fits.
            let mut offset = placing::as_golly(&file.frame, &space);
            if offset != placing::to_middle(&file.frame, &space) {
                offset = placing::to_middle(file.pattern.bounds(), &space);
            }
            placing::move_by(file, &offset, self.max_memory)?;
            self.notes.push(Note::MovedIntoWorld);
        }
        space.check_holds(&file.pattern).map_err(|error| {
            error.with_help("make the world larger, or move the pattern: a world is centred on 0")
        })
    }
}
