//! The last cycle as a PNG, or the whole run as a GIF.

use std::ops::Range;
use std::path::Path;

use overcompute::cubes::{Pattern, Simulation};

use super::canvas::Film;
use super::tiles::Tiles;
use crate::cli::files::{self, Target};
use crate::cli::prose::counted;
use crate::cli::{Failure, Result};

/// The most frames after the first. A longer run is sampled evenly.
const FRAMES: u64 = 120;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Still,
    Film,
}

impl Kind {
    pub fn of(path: &Path) -> Result<Self> {
        match &*files::extension(path) {
            "png" => Ok(Self::Still),
            "gif" => Ok(Self::Film),
            _ => Err(Failure::usage(
                "--picture writes .png for the last cycle, or .gif for the whole run",
            )),
        }
    }
}

/// A picture in the making.
pub struct Picture {
    target: Target,
    kind: Kind,
    /// The cycles that lie behind the start, and those of this run.
    cycles: (u64, u64),
    /// The box around every frame so far, unless all were empty.
    bounds: Option<Vec<Range<i64>>>,
    longest_title: String,
    dims: usize,
}

impl Picture {
    pub fn new(path: &Path, kind: Kind, dims: usize, cycles: (u64, u64)) -> Result<Self> {
        if dims > 4 {
            let message = format!(
                "--picture tiles layers by z and w, so it takes up to 4 dimensions, and this run has \
                 {dims}: --show and --save take any"
            );
            return Err(Failure::usage(message));
        }
        let target = Target::new(path)?;
        Ok(Self { target, kind, cycles, bounds: None, longest_title: String::new(), dims })
    }

    /// Sees each cycle of the run. A still is written at the last, and a film only takes measure.
    pub fn watch(&mut self, simulation: &Simulation) -> Result {
        if !self.is_frame(simulation.cycle()) {
            return Ok(());
        }
        let world = simulation.cells()?;
        let title = self.title(simulation.cycle(), &world);
        if self.kind == Kind::Still {
            let tiles = Tiles::new(world.bounds());
            return self.target.write(&tiles.draw(tiles.size(&title), &title, &world).png()?);
        }
        if title.len() > self.longest_title.len() {
            self.longest_title = title;
        }
        if world.population() > 0 {
            let all = self.bounds.get_or_insert_with(|| world.bounds().to_vec());
            for (all, now) in all.iter_mut().zip(world.bounds()) {
                *all = all.start.min(now.start)..all.end.max(now.end);
            }
        }
        Ok(())
    }

    /// Writes a film. Its fixed frame is known only now, so it has `replay` run the cycles again:
    /// that doubles the time, where keeping every frame's cells would multiply the memory.
    pub fn finish(
        self,
        replay: impl FnOnce(&mut dyn FnMut(&Simulation) -> Result) -> Result,
    ) -> Result {
        if self.kind == Kind::Still {
            return Ok(());
        }
        let tiles = Tiles::new(self.bounds.as_deref().unwrap_or(&vec![0..0; self.dims]));
        let (size, last) = (tiles.size(&self.longest_title), self.cycles.1);
        // In hundredths of a second: a short run is slow enough to follow, and the end lingers.
        let delay = (600 / last.clamp(1, FRAMES)).clamp(6, 70) as u16;
        let mut film = Film::new(size)?;
        replay(&mut |simulation| {
            let cycle = simulation.cycle();
            if self.is_frame(cycle) {
                let world = simulation.cells()?;
                let canvas = tiles.draw(size, &self.title(cycle, &world), &world);
                film.add(&canvas, if cycle == last { 200 } else { delay })?;
            }
            Ok(())
        })?;
        self.target.write(&film.finish()?)
    }

    fn is_frame(&self, cycle: u64) -> bool {
        let last = self.cycles.1;
        cycle == last || self.kind == Kind::Film && cycle.is_multiple_of(last.div_ceil(FRAMES))
    }

    fn title(&self, cycle: u64, world: &Pattern) -> String {
        let cycle = u128::from(self.cycles.0) + u128::from(cycle);
        format!("cycle {cycle}: {}", counted(world.population(), "live cell"))
    }
}
