//! Many worlds at once, as one array whose first axis numbers them.

mod bits;

use std::sync::Mutex;

use ndarray::{Array, Array1, ArrayView, ArrayViewMutD, Axis, CowArray, Dimension};

use super::engines::Job;
use super::{Bounds, Edge, Pattern, Setup, Simulation, Space};
use crate::array::into_c_order;
use crate::cubes::arrays::count_nonzero;
use crate::limits::check_memory;
use crate::{Error, Result, threads};

/// Worlds of one shape that never touch, and run under one rule: `[worlds, .., y, x]`.
///
/// Under a Life-like rule the worlds lie in the bits of a word, so that one instruction steps 256 of
/// them. Under any other, or if there are only a few, each is a [`Simulation`] of its own. Either way
/// the threads share them out, and each gives what it would alone. So under birth on 0, a 1 is a cell that
/// differs from the [background](super::Automaton::is_background_alive), going in and coming out.
///
/// ```
/// use overcompute::cubes::{Batch, Edge, Setup};
/// use overcompute::ndarray::{Array3, array, s};
///
/// // World k starts as a row of k cells.
/// let rows = Array3::from_shape_fn((5, 9, 9), |(k, y, x)| u8::from(y == 4 && x < k));
/// let mut batch = Batch::new(rows, Edge::Wrap, &Setup::new(2, 11))?;
/// batch.run()?;
/// assert_eq!(batch.populations(), array![0, 0, 0, 3, 6]);
/// assert_eq!(batch.worlds().slice(s![3, 3..6, 1]), array![1, 1, 1]);
/// # Ok::<(), overcompute::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch<D: Dimension> {
    /// In standard layout.
    worlds: Array<u8, D>,
    runner: Runner,
    cycle: u64,
}

/// All that does not depend on the array's rank.
#[derive(Clone, Debug)]
struct Runner {
    /// Its rule has the world's edges.
    setup: Setup,
    job: Job,
    is_in_bits: bool,
    /// The memory that each thread needs, or for a simulation may need.
    thread_bytes: f64,
}

/// An engine is given room for so many bytes for each cell, before another thread is started.
const ROOM_PER_CELL: f64 = 64.0;

impl<D: Dimension> Batch<D> {
    /// Sets the `worlds` up at cycle 0. Each cell is its state, and each world has this `edge` all round.
    ///
    /// # Errors
    /// The worlds do not have [`Setup::dims`] axes, have no cells, or have a state that the rule lacks.
    /// The edge is open, or the rule names a world of its own.
    pub fn new<'a>(
        worlds: impl Into<CowArray<'a, u8, D>>,
        edge: Edge,
        setup: &Setup,
    ) -> Result<Self> {
        let worlds = into_c_order(worlds.into());
        let runner = Runner::new(worlds.shape(), edge, setup)?;
        let states = worlds.as_slice().expect("standard layout");
        setup.rule.check_state(states.iter().fold(0, |highest, &state| highest.max(state)))?;
        Ok(Self { worlds, runner, cycle: 0 })
    }

    /// Runs on to cycle [`Setup::cycles`].
    ///
    /// # Errors
    /// As for [`advance_to`](Self::advance_to).
    pub fn run(&mut self) -> Result<()> {
        self.advance_to(self.runner.setup.cycles)
    }

    /// Runs on to `cycle`, unless that has been reached. Each call packs and unpacks the worlds, which
    /// takes as long as some dozens of cycles.
    ///
    /// # Errors
    /// A world does not fit in memory, or the engine that was named does not take it. Others may have
    /// run by then.
    pub fn advance_to(&mut self, cycle: u64) -> Result<()> {
        if cycle > self.cycle {
            self.runner.run(self.worlds.view_mut().into_dyn(), self.cycle, cycle - self.cycle)?;
            self.cycle = cycle;
        }
        Ok(())
    }

    /// Whether the worlds are stepped in the bits of a word, and not one by one.
    pub fn is_in_bits(&self) -> bool {
        self.runner.is_in_bits
    }

    /// The number of cycles run so far.
    pub fn cycle(&self) -> u64 {
        self.cycle
    }

    /// The worlds, in the shape that went in.
    pub fn worlds(&self) -> ArrayView<'_, u8, D> {
        self.worlds.view()
    }

    /// The number of cells in each world that are not 0.
    pub fn populations(&self) -> Array1<u64> {
        let worlds = self.worlds.view().into_dyn();
        worlds
            .outer_iter()
            .map(|world| count_nonzero(world.as_slice().expect("standard layout")))
            .collect()
    }
}

impl Runner {
    fn new(shape: &[usize], edge: Edge, setup: &Setup) -> Result<Self> {
        let dims = setup.dims;
        if shape.len() != dims.saturating_add(1) {
            return Err(Error::setup(format!(
                "a batch needs an axis for its worlds and {dims} for their cells, and this has the shape {shape:?}"
            ))
            .with_help("for a batch of one world, put an axis in front, as `cells[None]` does in NumPy"));
        }
        if edge == Edge::Open || !setup.rule.space().is_open() {
            return Err(Error::setup(
                "the worlds of a batch have the array's shape: they need an edge, and a rule that names no world",
            ));
        }
        let frame = Bounds::from_shape(&shape[1..]);
        let mut setup = setup.clone();
        setup.rule = setup.rule.with_space(Space::framed(&frame, edge)?);
        setup.needs_cells = true;
        let job = setup.job(&Pattern::from_points(dims, Vec::<Vec<i64>>::new())?)?;
        let cells = frame.volume();
        check_memory("the batch", shape[0] as f64 * cells, setup.max_memory)?;

        let suits_bits = setup.engine.is_none() && shape[0] >= bits::fewest_worlds(&shape[1..]);
        let bytes_in_bits = job.life_like.map(|rule| bits::bytes(&shape[1..], &rule));
        let bytes_in_bits = bytes_in_bits.filter(|&bytes| suits_bits && job.fits(bytes));
        let (is_in_bits, thread_bytes) =
            (bytes_in_bits.is_some(), bytes_in_bits.unwrap_or(ROOM_PER_CELL * cells));
        Ok(Self { setup, job, is_in_bits, thread_bytes })
    }

    fn run(&self, mut worlds: ArrayViewMutD<'_, u8>, from: u64, cycles: u64) -> Result<()> {
        let group = if self.is_in_bits { bits::WORLDS } else { 1 };
        let groups = worlds.len_of(Axis(0)).div_ceil(group);
        let fitting = (self.setup.max_memory as f64 / self.thread_bytes) as usize;
        let threads = self.job.threads_for(groups.min(fitting));

        let mut setup = self.setup.clone();
        (setup.cycles, setup.first_cycle) = (cycles, setup.first_cycle.wrapping_add(from));
        if threads > 1 {
            (setup.threads, setup.max_memory) = (1, setup.max_memory / threads as u64);
        }
        // Each thread takes the next group as soon as it is free.
        let waiting = Mutex::new(worlds.axis_chunks_iter_mut(Axis(0), group));
        let next = || waiting.lock().expect("no thread panics with the lock").next();
        let mut results = vec![Ok(()); threads];
        threads::for_each(&mut results, |result| {
            *result = std::iter::from_fn(next).try_for_each(|group| match self.is_in_bits {
                true => {
                    bits::run(group, &self.job, cycles);
                    Ok(())
                }
                false => run_alone(group.index_axis_move(Axis(0), 0), &setup),
            });
        });
        results.into_iter().collect()
    }
}

fn run_alone(mut world: ArrayViewMutD<'_, u8>, setup: &Setup) -> Result<()> {
    let mut simulation = Simulation::new(&Pattern::from_array(&world)?, setup)?;
    simulation.run()?;
    world.assign(&simulation.to_states()?);
    Ok(())
}
