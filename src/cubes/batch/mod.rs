//! Many worlds at once, as one array whose first axis numbers them.

mod bits;
mod bytes;

use std::ops::Range;
use std::sync::Mutex;

use ndarray::{Array, Array1, ArrayView, ArrayViewMutD, Axis, CowArray, Dimension};

use crate::array::into_c_order;
use crate::cubes::arrays::count_nonzero;
use crate::cubes::engines::Job;
use crate::cubes::run::check_cycles;
use crate::cubes::{Bounds, Edge, Pattern, Setup, Simulation, Space};
use crate::limits::check_memory;
use crate::{Error, Result, threads};

/// Worlds of one shape that never touch, and run under one rule: `[worlds, .., y, x]`.
///
/// Under a Life-like rule the worlds lie in the bits of a word, so that one instruction steps 256 of
/// them. Under any other rule they are the innermost axis of a [`Grid`](crate::grid::Grid). Where it is
/// quicker, as it is once most have settled, each world runs as a [`Simulation`] of its own.
///
/// Each world always ends as it would alone. So under birth on 0, a 1 marks a cell that differs from
/// the [background](super::Automaton::is_background_alive), both in the input and in the result.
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
    /// In C order.
    worlds: Array<u8, D>,
    runner: Runner,
    cycle: u64,
}

/// Some worlds of the batch, as `[worlds, .., y, x]`.
type Worlds<'a> = ArrayViewMutD<'a, u8>;
type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The part of a batch that does not depend on the array's rank.
#[derive(Clone, Debug)]
struct Runner {
    /// Its rule includes the edges of a world.
    setup: Setup,
    job: Job,
    /// Whether the worlds are stepped together in groups, and not each alone.
    is_grouped: bool,
    /// The number of worlds that a thread takes at a time.
    group_size: usize,
    /// The memory that each thread needs, or for a simulation may need.
    thread_bytes: f64,
    /// The time of one cycle of a whole group, divided by that of one world alone.
    break_even: f64,
}

/// Another thread runs worlds alone only if each thread can have this many bytes for each cell.
const ROOM_PER_CELL: f64 = 64.0;
/// The time in nanoseconds of one cycle of a world alone: a fixed cost, and a cost for each cell. The
/// first pair is for `packed`, which takes Life-like rules, and the second is for `stencil`.
const ALONE_NS: [(f64, f64); 2] = [(300.0, 0.02), (600.0, bytes::CELL_NS)];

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
        let states = worlds.as_slice().expect("C order");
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
        self.advance(cycle, &|| false).map(drop)
    }

    /// Runs on to `cycle`, and asks `should_stop` all the while. If that says yes, the worlds are at
    /// different cycles, so the batch is dropped and the result is `None`. Clone it first to keep it.
    ///
    /// # Errors
    /// As for [`advance_to`](Self::advance_to).
    pub fn advance_unless(
        mut self,
        cycle: u64,
        should_stop: impl Fn() -> bool + Sync,
    ) -> Result<Option<Self>> {
        Ok(self.advance(cycle, &should_stop)?.then_some(self))
    }

    /// Returns whether the worlds reached the `cycle`.
    fn advance(&mut self, cycle: u64, should_stop: Stop) -> Result<bool> {
        check_cycles(cycle)?;
        let (cycles, worlds) = (self.cycle..cycle, self.worlds.view_mut().into_dyn());
        let is_done = cycles.is_empty() || self.runner.run(worlds, cycles, should_stop)?;
        self.cycle = self.cycle.max(cycle);
        Ok(is_done)
    }

    /// Whether the worlds are stepped in the bits of a word.
    pub fn is_in_bits(&self) -> bool {
        self.runner.is_grouped && self.runner.job.life_like.is_some()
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
        worlds.outer_iter().map(|world| count_nonzero(world.as_slice().expect("C order"))).collect()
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

        let padded: f64 = shape[1..].iter().map(|&side| side as f64 + 2.0).product();
        let (group_size, thread_bytes, group_ns) = if let Some(rule) = &job.life_like {
            (bits::WORLDS, bits::bytes(padded, dims, rule), bits::CELL_NS * padded)
        } else {
            let for_each_thread = shape[0].div_ceil(job.threads_for(shape[0]));
            let size = bytes::group_size(cells).min(for_each_thread).max(1);
            let group_ns = bytes::CELL_NS * padded * size as f64;
            (size, bytes::bytes(size, &shape[1..], &job), group_ns)
        };
        let (fixed_ns, cell_ns) = ALONE_NS[usize::from(job.life_like.is_none())];
        let break_even = group_ns / (fixed_ns + cell_ns * padded);
        let is_quicker = shape[0].min(group_size) as f64 > break_even.max(1.0);
        let is_grouped = is_quicker && setup.engine.is_none() && job.fits(thread_bytes);
        let (group_size, thread_bytes) =
            if is_grouped { (group_size, thread_bytes) } else { (1, ROOM_PER_CELL * cells) };
        Ok(Self { setup, job, is_grouped, group_size, thread_bytes, break_even })
    }

    /// Takes the `worlds` through these `cycles`, and returns whether they all got to the end.
    fn run(&self, mut worlds: Worlds, cycles: Range<u64>, stop: Stop) -> Result<bool> {
        let groups = worlds.len_of(Axis(0)).div_ceil(self.group_size);
        let fitting = (self.setup.max_memory as f64 / self.thread_bytes) as usize;
        let threads = self.job.threads_for(groups.min(fitting));

        let mut setup = self.setup.clone();
        setup.cycles = cycles.end - cycles.start;
        setup.first_cycle = setup.first_cycle.wrapping_add(cycles.start);
        if threads > 1 {
            (setup.threads, setup.max_memory) = (1, setup.max_memory / threads as u64);
        }
        // Each thread takes the next group as soon as it is free.
        let waiting = Mutex::new(worlds.axis_chunks_iter_mut(Axis(0), self.group_size));
        let next = || waiting.lock().expect("no thread panics with the lock").next();
        let mut results = vec![Ok(true); threads];
        threads::for_each(&mut results, |result| {
            while let (Ok(true), Some(group)) = (&result, next()) {
                *result = self.run_group(group, setup.clone(), stop);
            }
        });
        results.into_iter().try_fold(true, |all, is_done| Ok(all & is_done?))
    }

    /// Runs the `worlds` together while that pays, and then runs alone those that need more cycles.
    fn run_group(&self, mut worlds: Worlds, mut setup: Setup, stop: Stop) -> Result<bool> {
        let count = worlds.len_of(Axis(0));
        let mut needs = vec![setup.cycles; count];
        if self.is_grouped {
            let mut packed = match self.job.life_like {
                Some(_) => bits::pack(worlds.view(), &self.job),
                None => bytes::pack(worlds.view(), &self.job, setup.first_cycle),
            };
            let ran = run_together(&mut *packed, count, setup.cycles, self.break_even, stop);
            let Some((cycles, rest)) = ran else { return Ok(false) };
            packed.unpack(worlds.view_mut());
            (setup.first_cycle, needs) = (setup.first_cycle.wrapping_add(cycles), rest);
        }
        for (mut world, need) in worlds.outer_iter_mut().zip(needs).filter(|(_, need)| *need > 0) {
            setup.cycles = need;
            let mut simulation = Simulation::new(&Pattern::from_array(&world)?, &setup)?;
            while simulation.cycle() < need {
                if stop() {
                    return Ok(false);
                }
                simulation.step_toward(need)?;
            }
            world.assign(&simulation.to_states()?);
        }
        Ok(true)
    }
}

/// The worlds are compared with the remembered state once in this many cycles. It is a multiple of the
/// common periods. It is also even, because a rule with birth on 0 alternates between two tables.
const INTERVAL: u64 = 60;
/// Starting a world alone costs about as much as this many of its cycles.
const START_CYCLES: u64 = 100;

/// Some worlds that are stepped together.
trait Group {
    fn cycle(&mut self);
    /// Keeps a copy of the present state.
    fn remember(&mut self);
    /// For each of the `worlds`, whether it differs from the remembered state.
    fn differences(&self, worlds: usize) -> Vec<bool>;
    /// Writes the present state to `[worlds, .., y, x]`.
    fn unpack(&self, worlds: Worlds);
}

/// Runs a `group` of so many `worlds` for at most `cycles`, while that is quicker than running each alone.
/// One of its cycles costs as much as one cycle of `break_even` worlds alone.
///
/// Returns the cycles that the group ran, and how many more each world needs. It returns `None` as soon
/// as `should_stop` says so.
///
/// A world that runs alone skips ahead once it has settled. A group cannot, because its worlds settle
/// at different times. So it finds each world's period by Brent's method: it remembers the state at
/// cycles that double, and notes when a world returns to that state. A world with a known period needs
/// only the remainder of the cycles that are left.
fn run_together(
    group: &mut dyn Group,
    worlds: usize,
    cycles: u64,
    break_even: f64,
    should_stop: &dyn Fn() -> bool,
) -> Option<(u64, Vec<u64>)> {
    let (mut periods, mut remembered_at) = (vec![None; worlds], None);
    for now in 0..=cycles {
        let left = cycles - now;
        // Counting from the end means that a world whose period divides the interval needs no more cycles.
        if left.is_multiple_of(INTERVAL) {
            let since = remembered_at.map(|then: u64| now - then);
            if let Some(since) = since {
                let repeats = periods.iter_mut().zip(group.differences(worlds));
                repeats
                    .filter(|(_, differs)| !differs)
                    .for_each(|(period, _)| _ = period.get_or_insert(since));
            }
            if left == 0 || since.is_none_or(|since| (since / INTERVAL).is_power_of_two()) {
                let needs =
                    periods.iter().map(|period| period.map_or(left, |period| left % period));
                let alone: u64 =
                    needs.clone().filter(|&need| need > 0).map(|it| it + START_CYCLES).sum();
                if alone as f64 <= break_even * left as f64 {
                    return Some((now, needs.collect()));
                }
            }
            if remembered_at.is_none_or(|then| now >= 2 * then) {
                group.remember();
                remembered_at = Some(now);
            }
        }
        if should_stop() {
            break;
        }
        group.cycle();
    }
    None
}
