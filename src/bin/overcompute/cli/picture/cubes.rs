//! The last cycle as a PNG, or the whole run as a GIF.

use std::ops::Range;
use std::path::Path;

use overcompute::cubes::{Automaton, Pattern};

use super::canvas::Film;
use super::tiles::Tiles;
use crate::cli::cubes::watch::{Moment, Watcher};
use crate::cli::output::{Ready, Target};
use crate::cli::prose::counted;
use crate::cli::view::length;
use crate::cli::{Common, Failure, Result, files};
use crate::worlds;

/// The frames after the first. Without `--every`, a longer run is sampled evenly.
const USUAL_FRAMES: u64 = 120;
/// The most that `--every` may ask for.
const MOST_FRAMES: u64 = 2000;
/// The most bytes of cells that are held for a film.
const KEPT_BYTES: u64 = 256 << 20;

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

struct Frame {
    title: String,
    world: Pattern,
}

impl Frame {
    fn of(moment: &Moment<'_>) -> Result<Self> {
        let world = moment.simulation.cells()?;
        let (automaton, parity) = (&moment.start.automaton, (moment.cycle() % 2) as u64);
        let population = if automaton.is_background_alive(world.dims(), parity) {
            counted(world.population(), "dead cell") + " on a live background"
        } else if automaton.states() > 2 {
            let live = world.states().filter(|&state| state == 1).count() as u64;
            format!("{}, {} dying", counted(live, "live cell"), world.population() - live)
        } else {
            counted(world.population(), "live cell")
        };
        Ok(Self { title: format!("cycle {}: {population}", moment.cycle()), world })
    }

    /// The most that it can take, which is when each cell is stored alone.
    fn bytes(&self) -> u64 {
        self.world.population() * 8 * (self.world.dims() as u64 + 1)
    }
}

/// A picture in the making. Nothing is drawn until the end, when the box of all frames is known.
pub struct Picture {
    target: Target,
    /// The cycles between the frames of a film. A still has none.
    every: Option<u64>,
    /// Every frame so far, for as long as they fit in `room`.
    kept: Option<Vec<Frame>>,
    room: u64,
    /// The box around every frame so far. Its open sides are empty while all frames were.
    bounds: Vec<Range<i64>>,
    states: usize,
    longest_title: String,
    /// The cycles that the run had, once it has ended.
    cycles: Option<u64>,
}

impl Picture {
    pub fn new(
        path: &Path,
        target: Target,
        automaton: &Automaton,
        dims: usize,
        cycles: u64,
        every: Option<u64>,
        common: &Common,
    ) -> Result<Self> {
        if dims > 4 {
            return Err(Failure::usage(format!(
                "--picture tiles layers by z and w, so it takes up to 4 dimensions, and this run has \
                 {dims}: --show and --save take any"
            )));
        }
        let every = every.unwrap_or(cycles.div_ceil(USUAL_FRAMES).max(1));
        let is_film = Kind::of(path)? == Kind::Film;
        if is_film && cycles.div_ceil(every) > MOST_FRAMES {
            return Err(Failure::usage(format!(
                "a GIF has up to {MOST_FRAMES} frames after the first: give --every {} or more",
                cycles.div_ceil(MOST_FRAMES)
            )));
        }
        Ok(Self {
            target,
            every: is_film.then_some(every),
            kept: Some(Vec::new()),
            room: if is_film { KEPT_BYTES.min(common.max_memory() / 4) } else { u64::MAX },
            bounds: first_bounds(automaton, dims),
            states: automaton.states(),
            longest_title: String::new(),
            cycles: None,
        })
    }

    /// Draws it, if the run came to an end. For frames that were too large to keep, `replay` runs
    /// so many cycles again: that doubles the time, where they would have multiplied the memory.
    pub fn finish(
        self,
        replay: impl FnOnce(u64, &mut dyn Watcher) -> Result,
    ) -> Result<Option<Ready>> {
        let Some(cycles) = self.cycles else { return Ok(None) };
        let tiles = Tiles::new(&self.bounds, self.states);
        let size = tiles.size(&self.longest_title);
        let Some(every) = self.every else {
            let Frame { title, world } = &self.kept.expect("a still has room")[0];
            return Ok(Some(self.target.holding(tiles.draw(size, title, world).png()?)));
        };
        // In hundredths of a second: a short run is slow enough to follow.
        let delay = (600 / cycles.div_ceil(every).max(1)).clamp(6, 70) as u16;
        let mut camera = Camera { film: Film::new(size)?, tiles, size, every, delay };
        match self.kept {
            Some(frames) => {
                for (index, frame) in frames.iter().enumerate() {
                    camera.shoot(frame, index + 1 == frames.len())?;
                }
            }
            None => replay(cycles, &mut camera)?,
        }
        Ok(Some(self.target.holding(camera.film.finish()?)))
    }

    fn make_room_for(&mut self, Frame { title, world }: &Frame) {
        if title.len() > self.longest_title.len() {
            self.longest_title.clone_from(title);
        }
        for (all, now) in self.bounds.iter_mut().zip(world.bounds()) {
            if all.is_empty() {
                all.clone_from(now);
            } else if !now.is_empty() {
                *all = all.start.min(now.start)..all.end.max(now.end);
            }
        }
    }
}

/// The box before any frame: the world along each axis with edges, unless those lie so far apart
/// that a pattern would be lost between them.
fn first_bounds(automaton: &Automaton, dims: usize) -> Vec<Range<i64>> {
    const LONGEST_SIDE: u64 = 4096;
    let world = worlds::frame(automaton.space(), &vec![0..0; dims], dims);
    world.into_iter().map(|side| if length(&side) <= LONGEST_SIDE { side } else { 0..0 }).collect()
}

impl Watcher for Picture {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        cycle.checked_next_multiple_of(self.every?)
    }

    fn look(&mut self, moment: &Moment<'_>) -> Result {
        let frame = Frame::of(moment)?;
        self.make_room_for(&frame);
        match (&mut self.kept, self.room.checked_sub(frame.bytes())) {
            (Some(frames), Some(left)) => {
                frames.push(frame);
                self.room = left;
            }
            _ => self.kept = None,
        }
        self.cycles = moment.is_last.then(|| moment.simulation.cycle());
        Ok(())
    }
}

/// Draws the frames of a film.
struct Camera {
    film: Film,
    tiles: Tiles,
    size: (usize, usize),
    every: u64,
    delay: u16,
}

impl Camera {
    fn shoot(&mut self, Frame { title, world }: &Frame, is_last: bool) -> Result {
        /// The end lingers for two seconds.
        const LAST_DELAY: u16 = 200;
        let canvas = self.tiles.draw(self.size, title, world);
        self.film.add(&canvas, if is_last { LAST_DELAY } else { self.delay })
    }
}

impl Watcher for Camera {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        cycle.checked_next_multiple_of(self.every)
    }

    fn look(&mut self, moment: &Moment<'_>) -> Result {
        self.shoot(&Frame::of(moment)?, moment.is_last)
    }
}
