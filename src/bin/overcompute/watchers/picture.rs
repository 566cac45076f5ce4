//! `--picture`: the last cycle as a PNG, or the whole run as a GIF.

use std::path::Path;

use overcompute::cubes::Simulation;
use overcompute::limits::MAX_CYCLES;

use super::{Moment, Request, Watcher};
use crate::cli::output::{Ready, Stream, Target};
use crate::cli::progress::Progress;
use crate::cli::prose::counted;
use crate::cli::{Common, Failure, Result, files};
use crate::render::pixels::{Page, Style, cubes, gif, layers};
use crate::render::scene::framing::{Crop, Framing};
use crate::render::scene::{Frame, View};

/// The most bytes of cells that are held for a GIF.
const KEPT_BYTES: u64 = 256 << 20;
/// Above this population, only the first and the last frame are searched for outliers.
const OUTLIER_SEARCH_LIMIT: u64 = 100_000;
/// The most frames after the first, unless `--every` asks for more.
const USUAL_FRAMES: u64 = 120;
/// The most frames that `--every` may ask for.
const MOST_FRAMES: u64 = 2000;
/// One step in every this many may be longer than the others.
const ROUND: u64 = 5;
/// The first prime above the commonest periods, which are 2 and 3.
const LEAST_STEP: u64 = 5;

/// Whether the file name ends in `.gif`. Any other extension than `.png` is an error.
pub fn is_gif(path: &Path) -> Result<bool> {
    match &*files::extension(path) {
        "png" => Ok(false),
        "gif" => Ok(true),
        _ => Err(Failure::usage(
            "--picture writes .png for the last cycle, or .gif for the whole run",
        )),
    }
}

/// Collects the frames of a picture. It draws them at the end, when their common box is known.
pub struct Picture<'a> {
    request: &'a Request<'a>,
    target: Target,
    style: Style,
    /// The cycles that become frames of a GIF, or `None` for a PNG.
    sampling: Option<Sampling>,
    framing: Framing,
    /// The cycle of the run and the population in each frame so far.
    seen: Vec<(u64, u64)>,
    /// The cells of those frames, or `None` once they need more than `room` bytes.
    kept: Option<Vec<Frame>>,
    room: u64,
    last_cycle: Option<u128>,
}

impl<'a> Picture<'a> {
    pub fn new(request: &'a Request, target: Target, is_gif: bool, style: Style) -> Result<Self> {
        let (Request { start, setup, every, .. }, dims) = (request, request.setup.dims);
        if dims > 4 {
            let problem = format!("--picture draws up to 4 dimensions, and this run has {dims}");
            return Err(Failure::usage(problem + ": --show and --save take any"));
        }
        Ok(Self {
            request,
            target,
            style,
            sampling: is_gif.then(|| Sampling::new(setup.cycles, *every)).transpose()?,
            framing: Framing::new(request.view.clone(), &start.automaton, setup.dims),
            seen: Vec::new(),
            kept: Some(Vec::new()),
            room: KEPT_BYTES.min(setup.max_memory / 4),
            last_cycle: None,
        })
    }

    /// Writes the GIF, and returns the most cells that any frame left out. Frames that were too
    /// large to keep are simulated again, which doubles the time but needs little memory.
    fn gif(&mut self, page: &Page<'_>, out: &mut Stream, common: &Common) -> Result<u64> {
        common.start_threads();
        overcompute::keep_freed_memory(f64::INFINITY);
        let (Request { start, setup, .. }, count) = (self.request, self.seen.len());
        if let Some(frames) = self.kept.take() {
            return gif::encode(page, &mut frames.into_iter().map(Ok), count, self.room, out);
        }
        let mut simulation = Simulation::new(&start.pattern, setup)?;
        let progress = Progress::new("frame".into(), count as u64, common);
        let mut frames = self.seen.iter().zip(0..).map(|(&(cycle, _), done)| {
            progress.set(done as f64);
            simulation.advance_to(cycle)?;
            Ok(Frame { cycle: self.request.shown_cycle(cycle), cells: simulation.cells()? })
        });
        gif::encode(page, &mut frames, count, self.room, out)
    }

    /// Says which cycles and cells the picture lacks, unless the user chose that.
    fn note_gaps(&self, step: Option<String>, outliers: u64, common: &Common) {
        if let (Some(step), None) = (step, self.request.every) {
            common.note(&format!(
                "the GIF has {step}, so that no oscillator stands still: --every sets the step"
            ));
        }
        let whole = View::of(&self.framing.whole);
        if outliers > 0 {
            let up_to = if self.sampling.is_some() { "up to " } else { "" };
            let cells = counted(outliers, "escaping or outlying cell");
            let remedy = format!("--view {whole} shows them all");
            common.note(&format!("the picture leaves out {up_to}{cells}: {remedy}"));
        }
        self.request.view.iter().for_each(|view| view.note_if_beside(&whole, common));
    }
}

impl Watcher for Picture<'_> {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        let cycles = &self.sampling.as_ref()?.cycles;
        cycles.get(cycles.partition_point(|&frame| frame < cycle)).copied()
    }

    /// Extracting the cells costs as much as many cycles, so it is done only if they are needed.
    fn observe(&mut self, moment: &Moment<'_>) -> Result {
        let simulation = moment.simulation;
        let population = u64::try_from(simulation.population()).unwrap_or(u64::MAX);
        self.seen.push((simulation.cycle(), population));
        let cells_in_all = self.seen.iter().map(|&(_, cells)| cells).fold(0, u64::saturating_add);
        if self.sampling.is_some() && Frame::most_bytes(cells_in_all, moment.dims[0]) > self.room {
            self.kept = None;
        }
        let is_framed =
            population <= OUTLIER_SEARCH_LIMIT || simulation.cycle() == 0 || moment.is_last;
        if is_framed || self.kept.is_some() {
            let frame = moment.frame()?;
            self.framing.whole.include(frame.cells.bounds().to_vec());
            if is_framed {
                self.framing.add_bulk(&frame.cells);
            }
            if let Some(frames) = &mut self.kept {
                frames.push(frame);
            }
        } else if let Some(bounds) = simulation.bounds() {
            self.framing.whole.include(bounds.to_vec());
        }
        self.last_cycle = moment.is_last.then(|| moment.cycle());
        Ok(())
    }

    fn finish(mut self: Box<Self>, common: &Common) -> Result<Option<Ready>> {
        let Some(last_cycle) = self.last_cycle else { return Ok(None) };
        let ((scene, crop), automaton) = (self.framing.scene(), &self.request.start.automaton);
        let panels = match self.style {
            Style::Layers => layers::panels(scene, automaton.states(), self.sampling.is_some()),
            Style::Cubes => cubes::panels(scene, automaton.states()),
        };
        let step = self.sampling.as_ref().and_then(|sampling| sampling.step_in_words.clone());
        let highest = self.seen.iter().map(|&(_, population)| population).fold(0, u64::max);
        let page = Page::new(panels, automaton, crop, step.clone(), (last_cycle, highest));
        let (ready, left_out) = match (&self.sampling, &self.kept) {
            (None, Some(last)) => {
                let (canvas, left_out) = page.draw(&last[0]);
                (Some(self.target.clone().holding(canvas.into_png())), left_out)
            }
            _ => {
                let mut stream = self.target.clone().stream()?;
                let left_out = self.gif(&page, &mut stream, common)?;
                (stream.finish()?, left_out)
            }
        };
        self.note_gaps(step, if crop == Some(Crop::Outliers) { left_out } else { 0 }, common);
        Ok(ready)
    }
}

/// Which cycles of a run become the frames of a GIF.
///
/// An oscillator seems to stand still if its period divides the step between frames. With a prime
/// step, only one period does: the step itself. So every fifth step is two cycles longer. No period
/// divides both lengths, and as both are odd, a blinker turns in every frame.
struct Sampling {
    /// The cycles that become frames. The run's last cycle is always a frame, and is not listed.
    cycles: Vec<u64>,
    /// A description of the step between frames, or `None` if every cycle is a frame.
    step_in_words: Option<String>,
}

impl Sampling {
    fn new(last: u64, every: Option<u64>) -> Result<Self> {
        // The simulation will refuse a longer run, so do not list its frames.
        let last = last.min(MAX_CYCLES);
        let is_prime = |&number: &u64| (2..=number.isqrt()).all(|factor| number % factor != 0);
        let mut primes = (last.div_ceil(USUAL_FRAMES).max(LEAST_STEP)..).filter(is_prime);
        let (step, extra) = match every {
            Some(step) if last.div_ceil(step) > MOST_FRAMES => {
                let problem = format!("a GIF has up to {MOST_FRAMES} frames after the first");
                let least = last.div_ceil(MOST_FRAMES);
                return Err(Failure::usage(format!("{problem}: give --every {least} or more")));
            }
            Some(step) => (step, 0),
            None if last <= USUAL_FRAMES => (1, 0),
            None => (primes.next().expect("the primes do not end"), 2),
        };
        let step_in_words = match (step, extra) {
            (1, _) => None,
            (_, 0) => Some(format!("steps of {step} cycles")),
            _ => Some(format!("steps of {step} cycles, every fifth of {}", step + extra)),
        };
        let all = (0..).map(|frame| frame * step + frame / ROUND * extra);
        let cycles = all.take_while(|&cycle| cycle < last).collect();
        Ok(Self { cycles, step_in_words })
    }
}
