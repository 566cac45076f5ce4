//! Any rule in any world, on one dense array: pad, sum, look up.
//!
//! The state is an array of bytes whose axes are `[.., w, z, y, x]`, and a cycle has three steps.
//!
//! 1. [Pad](Stencil::pad) by the neighbourhood's radius. The border depends on the world: zeros for
//!    a wall, the far side for a torus, and extra room to grow into if there is no edge.
//! 2. [Sum](Stencil::sum) the cells in state 1 around each cell. A box is a running sum along each
//!    axis, so a wide one costs little more than a narrow one.
//! 3. [Look up](Stencil::look_up) each cell's next state, from its state and its sum.
//!
//! The engine is a [`Grid`] with a table for its rule, and so takes all three steps in one pass. Under
//! birth on 0 the background changes too, and the array marks the cells that differ from it.
//!
//! ```
//! use overcompute::cubes::{Automaton, Edge, Space, stencil::Stencil};
//! use overcompute::ndarray::array;
//!
//! // A blinker at the edge of a torus turns, and one end shows on the far side.
//! let life = Automaton::default().with_space(Space::framed(&[0..4, 0..4], Edge::Wrap)?);
//! let stencil = Stencil::new(&life, 2)?;
//! let state = array![[1, 1, 1, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]].into_dyn();
//!
//! let padded = stencil.pad(&state);
//! let sums = stencil.sum::<u8>(&padded);
//! assert_eq!(sums, array![[2, 3, 2, 2], [2, 3, 2, 2], [0, 0, 0, 0], [2, 3, 2, 2]].into_dyn());
//! let next = stencil.look_up(&padded, &sums, 0);
//! assert_eq!(next, array![[0, 1, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0], [0, 1, 0, 0]].into_dyn());
//! # Ok::<(), overcompute::Error>(())
//! ```

mod seams;
mod stepper;

use ndarray::{ArrayD, ArrayRefD, Axis, IxDyn, Slice, array};
use num_traits::{PrimInt, Unsigned, cast};

pub(super) use self::stepper::SPEC;
use crate::Result;
use crate::array::{Border, Number, in_c_order, pad_axis};
use crate::cubes::model::automaton::{Counts, Neighbourhood, Transition};
use crate::cubes::{Automaton, Extent};
use crate::grid::{self, Grid, LONGEST_CHUNK};

/// A type to sum in: `u8`, `u16`, `u32` or `u64`. The narrowest that holds the sums is the fastest.
pub trait Count: PrimInt + Unsigned + From<u8> + Into<u64> + Number {}

impl<C: PrimInt + Unsigned + From<u8> + Into<u64> + Number> Count for C {}

/// The steps of one [`Automaton`], in one number of dimensions.
///
/// The shapes below are for a radius of `r`, and are alike at any rank. The steps panic on an array
/// of another rank.
#[derive(Clone, Debug)]
pub struct Stencil {
    automaton: Automaton,
    dims: usize,
    /// For even and for odd cycles. They differ only under birth on 0.
    transitions: [Transition; 2],
}

impl Stencil {
    /// The steps of `automaton`, for arrays of `dims` axes.
    ///
    /// # Errors
    /// The rule or the world does not exist in that many dimensions.
    pub fn new(automaton: &Automaton, dims: usize) -> Result<Self> {
        automaton.check_dims(dims)?;
        let transitions = [false, true].map(|is_odd| automaton.transition(dims, is_odd));
        Ok(Self { automaton: automaton.clone(), dims, transitions })
    }

    /// Adds a border that holds what lies beyond each edge: `[y, x]` → `[y + 2r, x + 2r]`.
    ///
    /// Along an axis with edges, the array is the whole world. An open axis gets twice the border:
    /// one for the cells that may be born, and one for their neighbours.
    pub fn pad(&self, state: &ArrayRefD<u8>) -> ArrayD<u8> {
        assert_eq!(state.ndim(), self.dims, "the state has an axis for each dimension");
        let (space, range) = (self.automaton.space(), self.automaton.range());
        seams::pad(state, space.joining).unwrap_or_else(|| {
            (0..self.dims).fold(state.to_owned(), |cells, axis| {
                let is_open = space.axis(self.dims, axis) == Extent::Open;
                let width = if is_open { 2 * range } else { range };
                pad_axis(&cells, Axis(axis), width, self.border(axis))
            })
        })
    }

    /// What lies beyond the edge along `axis`.
    fn border(&self, axis: usize) -> Border<u8> {
        match self.automaton.space().axis(self.dims, axis) {
            Extent::Wrap(_) => Border::Wrap,
            Extent::Open | Extent::Wall(_) => Border::Constant(0),
        }
    }

    /// A grid of this `state`, with the world's borders. A further axis may number separate worlds.
    pub(crate) fn grid(&self, state: ArrayD<u8>) -> Grid<u8, IxDyn> {
        let rank = state.ndim();
        let mut grid = Grid::growing(state, 0);
        // The engine keeps to the limit of its own job.
        grid.max_memory = Some(u64::MAX);
        let space = self.automaton.space();
        for axis in
            (0..rank).filter(|&at| at >= self.dims || space.axis(self.dims, at) != Extent::Open)
        {
            let border = if axis < self.dims { self.border(axis) } else { Border::Edge };
            grid.set_border_along(Axis(axis), border).expect("an axis of the state");
        }
        grid
    }

    /// Takes a `grid` from `cycle` to the next.
    pub(crate) fn step<C: Count>(
        &self,
        grid: &mut Grid<u8, IxDyn>,
        neighbourhood: &grid::Neighbourhood<C>,
        cycle: u64,
    ) {
        let table = &self.table::<C>(cycle);
        let stepped = grid.step_chunks(
            neighbourhood,
            live,
            #[inline(always)]
            move |cells, sums| table.apply(cells, sums),
        );
        stepped.expect("a type that holds every sum");
    }

    /// The cells that count towards a sum, with the cell itself.
    pub(crate) fn neighbourhood<C: Count>(&self) -> grid::Neighbourhood<C> {
        let range = self.automaton.range();
        match self.automaton.neighbourhood() {
            Some(Neighbourhood::Box) => grid::Neighbourhood::whole_box(range),
            Some(shape) => {
                let mask = grid::mask_of(range, self.dims, &|offset| shape.covers(range, offset));
                grid::Neighbourhood::mask(&mask)
            }
            None => {
                let weights = array![[256, 128, 64], [32, 16, 8], [4, 2, 1]];
                grid::Neighbourhood::weights(&weights.mapv(|it| cast(it).expect("less than a sum")))
            }
        }
    }

    /// The rule in the step from `cycle` to the next.
    fn table<C: Count>(&self, cycle: u64) -> Table<C> {
        Table::new(&self.transitions[(cycle % 2) as usize], self.automaton.states())
    }

    /// A padded array without its border.
    fn middle<A: Clone>(&self, padded: &ArrayRefD<A>) -> ArrayD<A> {
        let range = self.automaton.range() as isize;
        in_c_order(&padded.slice_each_axis(|_| Slice::from(range..-range))).into_owned()
    }

    /// The cells in state 1 in each cell's neighbourhood, itself included. The border is dropped:
    /// `[y + 2r, x + 2r]` → `[y, x]`.
    ///
    /// A non-totalistic rule asks which neighbours live, and not how many. For such a rule the nine cells
    /// weigh 256, 128, .., 1, so that the sum spells their arrangement in binary.
    ///
    /// # Panics
    /// If `C` cannot hold the highest sum. For a circle that is taken to be the sum of its box.
    pub fn sum<C: Count>(&self, padded: &ArrayRefD<u8>) -> ArrayD<C> {
        assert_eq!(padded.ndim(), self.dims, "the state has an axis for each dimension");
        let most_sum = most_sum(&self.automaton, self.dims);
        assert!(most_sum <= C::max_value().into(), "the type holds every sum");
        let mut grid = Grid::new(padded.mapv(live::<C>), Border::Constant(C::zero()));
        grid.threads = 1;
        let summed = grid.step_chunks(&self.neighbourhood(), |live| live, <[C]>::copy_from_slice);
        summed.expect("a type that holds every sum");
        self.middle(&grid.cells())
    }

    /// Each cell's state after the step from `cycle` to the next: `[y + 2r, x + 2r]` and `[y, x]` →
    /// `[y, x]`. The cycle matters only under birth on 0.
    ///
    /// # Panics
    /// If the `sums` are not those of `padded`.
    pub fn look_up<C: Count>(
        &self,
        padded: &ArrayRefD<u8>,
        sums: &ArrayRefD<C>,
        cycle: u64,
    ) -> ArrayD<u8> {
        let (mut next, sums, table) = (self.middle(padded), in_c_order(sums), self.table(cycle));
        assert_eq!(next.shape(), sums.shape(), "a sum for each cell");
        let (cells, sums) = next.as_slice_mut().zip(sums.as_slice()).expect("standard layout");
        for (cells, sums) in cells.chunks_mut(LONGEST_CHUNK).zip(sums.chunks(LONGEST_CHUNK)) {
            table.apply(cells, sums);
        }
        next
    }
}

/// What a cell adds to a sum.
#[inline(always)]
fn live<C: Count>(state: u8) -> C {
    u8::from(state == 1).into()
}

/// An upper bound on the sums. Counting the cells of a wide circle is slow, so its box is used.
fn most_sum(automaton: &Automaton, dims: usize) -> u64 {
    let cells = |shape: Neighbourhood| shape.neighbours(automaton.range(), dims).saturating_add(1);
    match automaton.neighbourhood() {
        Some(Neighbourhood::Circle) => cells(Neighbourhood::Box),
        Some(shape) => cells(shape),
        None => 0b111_111_111,
    }
}

/// The bytes of the narrowest [`Count`] that holds every sum.
pub(crate) fn count_bytes(automaton: &Automaton, dims: usize) -> usize {
    (most_sum(automaton, dims).ilog2() as usize / 8 + 1).next_power_of_two()
}

/// Evaluates `$body` with `$count` as the narrowest [`Count`] that holds every sum of a job.
macro_rules! with_count {
    ($job:expr, $count:ident => $body:expr) => {
        match $crate::cubes::engines::stencil::count_bytes(&$job.automaton, $job.dims) {
            1 => with_count!(@u8 as $count, $body),
            2 => with_count!(@u16 as $count, $body),
            4 => with_count!(@u32 as $count, $body),
            _ => with_count!(@u64 as $count, $body),
        }
    };
    (@$word:ident as $count:ident, $body:expr) => {{
        type $count = $word;
        $body
    }};
}
pub(crate) use with_count;

/// An automaton's rule, as a table from a cell's state and sum to its next state.
struct Table<C> {
    /// When a cell is born or survives.
    lives: Lives<C>,
    last_state: u8,
}

enum Lives<C> {
    /// Each entry is a state, and the least and the greatest sum on which a cell in that state lives.
    /// Comparisons can be vectorised, and indexing into a table cannot.
    Within(Vec<(u8, C, C)>),
    /// A table that is indexed by the sum, which spells the 3 × 3 cells in binary.
    BySum(Box<[bool; 512]>),
}

impl<C: Count> Table<C> {
    fn new(transition: &Transition, states: usize) -> Self {
        let lives = match transition {
            Transition::Counting { births, survivals, .. } => {
                Lives::Within(sum_ranges(births, 0).chain(sum_ranges(survivals, 1)).collect())
            }
            Transition::Table(table) => Lives::BySum(table.clone()),
        };
        Self { lives, last_state: (states - 1) as u8 }
    }

    /// Gives each of a chunk of `cells` its next state.
    #[inline(always)]
    fn apply(&self, cells: &mut [u8], sums: &[C]) {
        let lives = &mut [0; LONGEST_CHUNK][..cells.len()];
        match &self.lives {
            Lives::Within(ranges) => {
                for &(from, least, most) in ranges {
                    for ((lives, &state), &sum) in lives.iter_mut().zip(&*cells).zip(sums) {
                        *lives |= u8::from((state == from) & (least <= sum) & (sum <= most));
                    }
                }
            }
            Lives::BySum(table) => {
                for ((lives, &state), &sum) in lives.iter_mut().zip(&*cells).zip(sums) {
                    *lives = u8::from((state <= 1) & table[sum.into() as usize % 512]);
                }
            }
        }
        // Any other cell moves on to the next state, except that 0 stays 0 and the last state becomes 0.
        let last = self.last_state;
        for (state, &lives) in cells.iter_mut().zip(&*lives) {
            let older = if (*state == 0) | (*state >= last) { 0 } else { state.wrapping_add(1) };
            *state = if lives == 0 { older } else { 1 };
        }
    }
}

/// The sums for each range of neighbour `counts`, around a cell that adds its `state` to them.
fn sum_ranges<C: Count>(counts: &Counts, state: u8) -> impl Iterator<Item = (u8, C, C)> {
    let as_sum = move |count: &u64| cast::<u64, C>(count.saturating_add(state.into()));
    counts.ranges().iter().map_while(move |range| {
        Some((state, as_sum(range.start())?, as_sum(range.end()).unwrap_or(C::max_value())))
    })
}
