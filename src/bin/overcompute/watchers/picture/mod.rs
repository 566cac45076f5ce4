//! The last cycle as a PNG, or the whole run as a GIF.

mod camera;
mod frame;
mod sampling;

use std::path::Path;

use overcompute::cubes::Automaton;

use self::camera::Camera;
use self::frame::{Frame, title};
use self::sampling::Sampling;
use crate::allocator;
use crate::cli::output::{Ready, Target};
use crate::cli::prose::counted;
use crate::cli::{Common, Failure, Result, files};
use crate::render::pixels::Style;
use crate::render::pixels::canvas::title_width;
use crate::render::pixels::framing::{Crop, Framing};
use crate::render::pixels::page::{Page, Subject};
use crate::render::scene::View;
use crate::watchers::{Moment, Watcher};

/// The most bytes of cells that are held for a film.
const KEPT_BYTES: u64 = 256 << 20;
/// The bulk of a larger population is looked for only in the first frame and the last.
const QUICKLY_FRAMED: u64 = 100_000;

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

/// What the flags ask of a picture.
pub struct Request {
    pub kind: Kind,
    pub style: Style,
    pub view: Option<View>,
    pub dims: usize,
    pub cycles: u64,
    pub every: Option<u64>,
}

/// The bytes of cells that a film may hold.
fn film_room(common: &Common) -> u64 {
    KEPT_BYTES.min(common.max_memory() / 4)
}

/// A picture in the making. Nothing is drawn until the end, when the box of all frames is known.
pub struct Picture {
    target: Target,
    style: Style,
    states: usize,
    /// A still has none.
    sampling: Option<Sampling>,
    framing: Framing,
    /// Every frame so far, for as long as they fit in `room`.
    kept: Option<Vec<Frame>>,
    room: u64,
    /// No frame has a wider title, or more cells.
    widest_title: String,
    most_cells: u64,
    /// The cycles that the run had, once it has ended.
    cycles: Option<u64>,
}

impl Picture {
    pub fn new(
        request: Request,
        target: Target,
        automaton: &Automaton,
        common: &Common,
    ) -> Result<Self> {
        let Request { kind, style, view, dims, cycles, every } = request;
        if dims > 4 {
            return Err(Failure::usage(format!(
                "--picture draws up to 4 dimensions, and this run has {dims}: --show and --save \
                 take any"
            )));
        }
        let (sampling, room) = match kind {
            Kind::Still => (None, u64::MAX),
            Kind::Film => (Some(Sampling::new(cycles, every)?), film_room(common)),
        };
        Ok(Self {
            target,
            style,
            states: automaton.states(),
            sampling,
            framing: Framing::new(view, automaton, dims),
            kept: Some(Vec::new()),
            room,
            widest_title: String::new(),
            most_cells: 0,
            cycles: None,
        })
    }

    /// Draws it, if the run came to an end. For frames that were too large to keep, `replay` runs
    /// so many cycles again: that doubles the time, where they would have multiplied the memory.
    pub fn finish(
        self,
        replay: impl FnOnce(u64, &mut dyn Watcher) -> Result,
        common: &Common,
    ) -> Result<Option<Ready>> {
        let Some(cycles) = self.cycles else { return Ok(None) };
        let (bounds, crop) = self.framing.finish();
        let subject = Subject::new(&bounds, self.states, self.sampling.is_some());
        let step = self.sampling.and_then(Sampling::describe);
        let page = Page::new(self.style, &subject, crop, step.clone());
        let size = page.size(&self.widest_title, self.most_cells);

        let (bytes, left_out) = match self.sampling {
            None => {
                let Frame { title, world } = &self.kept.expect("a still has room")[0];
                let (canvas, left_out) = page.draw(size, title, world);
                (canvas.png()?, left_out)
            }
            Some(sampling) => {
                common.start_threads();
                allocator::keep_freed_memory();
                let mut camera = Camera::new(page, size, sampling, cycles, film_room(common))?;
                match self.kept {
                    Some(frames) => {
                        let count = frames.len();
                        for (number, frame) in (1..).zip(frames) {
                            camera.add(frame, number == count)?;
                        }
                    }
                    None => replay(cycles, &mut camera)?,
                }
                camera.finish()?
            }
        };

        if let Some(step) = step.filter(|_| self.sampling.is_some_and(Sampling::is_chosen)) {
            common.note(&format!(
                "the GIF has {step}, so that no oscillator stands still: --every sets the step"
            ));
        }
        if crop == Crop::Bulk && left_out > 0 {
            let up_to = if subject.is_film { "up to " } else { "" };
            let (cells, whole) =
                (counted(left_out, "escaping or outlying cell"), self.framing.whole());
            common.note(&format!(
                "the picture frames the bulk, and leaves out {up_to}{cells}: --view {whole} has all"
            ));
        }
        if self.framing.misses_every_cell() {
            common.note(&self.framing.whole().note_of_miss());
        }
        Ok(Some(self.target.holding(bytes)))
    }

    /// Takes the room for one more frame, or gives up keeping them.
    fn make_room(&mut self, population: u64, dims: usize) {
        match self.room.checked_sub(frame::most_bytes(population, dims)) {
            Some(left) => self.room = left,
            None => self.kept = None,
        }
    }
}

impl Watcher for Picture {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        self.sampling?.next(cycle)
    }

    /// Copying the cells out costs many cycles' time, so it is done only if they are needed.
    fn look(&mut self, moment: &Moment<'_>) -> Result {
        let simulation = moment.simulation;
        let population = u64::try_from(simulation.population()).unwrap_or(u64::MAX);
        self.make_room(population, moment.dims[0]);
        let is_framed = population <= QUICKLY_FRAMED || simulation.cycle() == 0 || moment.is_last;
        if is_framed || self.kept.is_some() {
            let frame = Frame::of(moment)?;
            self.framing.add_bounds(frame.world.bounds());
            if is_framed {
                self.framing.add_bulk(&frame.world);
            }
            if let Some(frames) = &mut self.kept {
                frames.push(frame);
            }
        } else if let Some(bounds) = simulation.bounds() {
            self.framing.add_bounds(&bounds);
        }

        let widest = title(moment, population, if self.states > 2 { population } else { 0 });
        if title_width(&widest) > title_width(&self.widest_title) {
            self.widest_title = widest;
        }
        self.most_cells = self.most_cells.max(population);
        self.cycles = moment.is_last.then(|| simulation.cycle());
        Ok(())
    }
}
