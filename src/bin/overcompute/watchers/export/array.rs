//! The whole run as one array, with time as its first axis.
//!
//! The box of all the cycles is known only at the end, so their cells are kept until then.

use std::iter;

use overcompute::cubes::{Bounds, npy};
use overcompute::limits::format_bytes;

use crate::cli::output::{Ready, Target};
use crate::cli::rule::Counted;
use crate::cli::{Common, Failure, Result, prose};
use crate::watchers::{Moment, Request, Watcher};

/// The cells of one cycle. For each of `Pattern::words` it has the point, the bits and the state.
/// A `Pattern` itself takes several allocations, which would be most of the memory of a long run.
type State = Box<[i64]>;

/// The memory of a state beyond its cells: its pointer in a list that may have just doubled, and up to
/// 32 bytes of the allocator's own.
const BYTES_PER_STATE: f64 = (2 * size_of::<State>() + 32) as f64;

pub struct Array<'a> {
    request: &'a Request<'a>,
    target: Target,
    every: u64,
    states: Vec<State>,
    /// The memory that the states take beyond [`BYTES_PER_STATE`].
    cell_bytes: f64,
    /// The bounding box of all the states, which is empty until one has a live cell.
    bounds: Bounds,
    /// Whether the run came to its last cycle, or was stopped, and did not fail.
    is_complete: bool,
}

impl<'a> Array<'a> {
    /// Refuses an array that is already known to be too large, or to need a live background.
    pub fn new(target: Target, request: &'a Request<'a>) -> Result<Self> {
        let (start, dims) = (request.start, request.dims[0]);
        let (every, cycles) = (request.every.unwrap_or(1), request.setup.cycles);
        npy::header(&vec![0; dims + 1], &start.automaton)?;
        // The background has a period of at most 2, so checking these cycles covers all of them.
        for cycle in [0, every.min(cycles), cycles] {
            check_background(request, cycle)?;
        }
        let bounds = start.pattern.bounds().clone();
        let (states, cell_bytes, is_complete) = Default::default();
        let array = Self { request, target, every, states, cell_bytes, bounds, is_complete };
        array.check_room()?;
        Ok(Self { bounds: Bounds::empty(dims), ..array })
    }

    /// The world where that has edges, and otherwise the box of the cycles so far.
    fn frame(&self) -> Bounds {
        self.request.start.automaton.space().frame(&self.bounds, self.request.dims[0])
    }

    fn check_room(&self) -> Result {
        let Request { setup, is_endless, .. } = self.request;
        let planned = if *is_endless { 0 } else { setup.cycles.div_ceil(self.every) + 1 };
        let count = planned.max(self.states.len() as u64);
        let array = count as f64 * self.frame().volume();
        let kept = count as f64 * BYTES_PER_STATE + self.cell_bytes;
        if array.max(kept) <= setup.max_memory as f64 {
            return Ok(());
        }
        let [array, needed, limit] =
            [array, array.max(kept), setup.max_memory as f64].map(format_bytes);
        let making =
            if needed == array { String::new() } else { format!(", and {needed} to make") };
        let message = format!(
            "--export: an array of {} states takes at least {array}{making}, and the limit is {limit}",
            prose::grouped(count)
        );
        Err(Failure::with_help(message, "export fewer cycles with --every, or raise --max-memory"))
    }
}

fn check_background(request: &Request<'_>, cycles: u64) -> Result {
    if Counted::after(request.start, request.dims[0], cycles) == Counted::Live {
        return Ok(());
    }
    let cycle = request.shown_cycle(cycles);
    let message =
        format!("--export: a .npy cannot hold the background, which is alive at cycle {cycle}");
    Err(Failure::with_help(message, "if it only flashes, take the even cycles with --every 2"))
}

/// The cells of `state` as a flat array over a `frame` that holds them all.
fn draw(state: &State, frame: &Bounds) -> Vec<u8> {
    let mut cells = vec![0; frame.shape().iter().product()];
    for word in state.chunks_exact(frame.len() + 2) {
        let &[ref row @ .., x, bits, state] = word else { unreachable!("see `State`") };
        // The word may start to the left of the frame, but its first live cell does not.
        let skipped = bits.trailing_zeros();
        let first = frame.flat_index(row.iter().chain([&(x + i64::from(skipped))]));
        let mut rest = bits as u64 >> skipped;
        while rest != 0 {
            cells[first + rest.trailing_zeros() as usize] = state as u8;
            rest &= rest - 1;
        }
    }
    cells
}

impl Watcher for Array<'_> {
    fn next_wanted(&self, cycle: u64) -> Option<u64> {
        cycle.checked_next_multiple_of(self.every)
    }

    fn observe(&mut self, moment: &Moment<'_>) -> Result {
        check_background(self.request, moment.simulation.cycle())?;
        let cells = moment.simulation.cells()?;
        self.bounds.include(cells.bounds().iter().cloned());
        let mut state = Vec::with_capacity(cells.words().count() * (cells.dims() + 2));
        for (point, bits, cell_state) in cells.words() {
            state.extend(point.iter().chain(&[bits as i64, cell_state.into()]));
        }
        self.cell_bytes += size_of_val(&state[..]) as f64;
        self.states.push(state.into());
        self.check_room()?;
        self.is_complete = moment.is_last;
        Ok(())
    }

    fn finish(self: Box<Self>, common: &Common) -> Result<Option<Ready>> {
        if !self.is_complete {
            return Ok(None);
        }
        let (frame, rule) = (self.frame(), &self.request.start.automaton);
        let shape: Vec<usize> = iter::once(self.states.len()).chain(frame.shape()).collect();
        let mut stream = self.target.stream()?;
        stream.write(&npy::header(&shape, rule)?)?;
        for state in self.states {
            stream.write(&draw(&state, &frame))?;
        }
        let axes = frame.iter().rev().enumerate();
        let first = axes.map(|(axis, side)| format!("{}={}", prose::axis_name(axis), side.start));
        let first = prose::join(first, ", ");
        common.note(&format!("the run's array has the shape {shape:?}, and starts at {first}"));
        stream.finish()
    }
}
