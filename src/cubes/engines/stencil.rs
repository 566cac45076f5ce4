//! Any rule in any world, on one dense array: pad, sum, look up.
//!
//! The state is an array of bytes whose axes are `[.., w, z, y, x]`, and a cycle has three steps.
//!
//! 1. [Pad](Stencil::pad) by the range. What fills the border is the world: zeros make a wall, the
//!    far side makes a torus, and more room makes no edge at all.
//! 2. [Sum](Stencil::sum) the cells in state 1 around each cell. A box is a running sum along each
//!    axis, so a wide one costs little more than a narrow one.
//! 3. [Look up](Stencil::look_up) each cell's next state, from its state and its sum.
//!
//! Birth on 0 changes only the background, so the array holds the cells that differ from that.
//!
//! ```
//! use overcompute::cubes::{Automaton, Edge, Space, stencil::Stencil};
//! use overcompute::ndarray::array;
//!
//! // A blinker on the rim of a torus turns, and one end shows on the far side.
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

mod bands;
mod estimate;
mod seams;
mod shapes;
mod stepper;

use ndarray::{ArrayD, ArrayRefD, Axis, Slice, array};
use num_traits::cast;

pub(super) use self::stepper::SPEC;
use crate::Result;
use crate::array::{Border, box_sum, in_order, pad_axis, weighted_sum, zip_with};
use crate::cubes::model::automaton::{Counts, Neighbourhood, Transition};
use crate::cubes::{Automaton, Extent};

/// A type to sum in: `u8`, `u16`, `u32` or `u64`. The narrowest that holds the sums is the fastest.
pub trait Count: sealed::Word {}

impl<C: sealed::Word> Count for C {}

/// Private, so that no other type can be a [`Count`], and what one must do can change.
mod sealed {
    use num_traits::{PrimInt, Unsigned};

    pub trait Word: PrimInt + Unsigned + From<u8> + Into<u64> + 'static {}

    impl Word for u8 {}
    impl Word for u16 {}
    impl Word for u32 {}
    impl Word for u64 {}
}

/// The steps of one [`Automaton`], in one number of dimensions.
///
/// The shapes below are for a range of `r`, and are alike at any rank. The steps panic on an array
/// of another rank.
#[derive(Clone, Debug)]
pub struct Stencil {
    automaton: Automaton,
    dims: usize,
    /// For even and for odd cycles. They differ only under birth on 0.
    transitions: [Transition; 2],
    most_sum: u64,
}

impl Stencil {
    /// The steps of `automaton`, for arrays of `dims` axes.
    ///
    /// # Errors
    /// The rule or the world does not exist in that many dimensions.
    pub fn new(automaton: &Automaton, dims: usize) -> Result<Self> {
        automaton.check_dims(dims)?;
        Ok(Self {
            automaton: automaton.clone(),
            dims,
            transitions: [false, true].map(|is_odd| automaton.transition(dims, is_odd)),
            most_sum: shapes::most_sum(automaton, dims),
        })
    }

    /// Adds a border that holds what lies beyond each edge: `[y, x]` → `[y + 2r, x + 2r]`.
    ///
    /// Along an axis with edges, the array is the whole world. An open axis gets twice the border:
    /// one for the cells that may be born, and one for their neighbours.
    pub fn pad(&self, state: &ArrayRefD<u8>) -> ArrayD<u8> {
        assert_eq!(state.ndim(), self.dims, "the state has an axis for each dimension");
        seams::pad(state, self.automaton.space().joining()).unwrap_or_else(|| {
            let (width, border) = self.border(0);
            self.pad_other_axes(pad_axis(state, Axis(0), width, border))
        })
    }

    /// How thick the border is along `axis`, and what fills it.
    fn border(&self, axis: usize) -> (usize, Border<u8>) {
        let range = self.automaton.range();
        match self.automaton.space().axis(self.dims, axis) {
            Extent::Open => (2 * range, Border::Constant(0)),
            Extent::Wall(_) => (range, Border::Constant(0)),
            Extent::Wrap(_) => (range, Border::Wrap),
        }
    }

    /// Pads every axis but the first.
    fn pad_other_axes(&self, cells: ArrayD<u8>) -> ArrayD<u8> {
        (1..self.dims).fold(cells, |cells, axis| {
            let (width, border) = self.border(axis);
            pad_axis(&cells, Axis(axis), width, border)
        })
    }

    /// The cells in state 1 in each cell's neighbourhood, itself included. This uses the border up:
    /// `[y + 2r, x + 2r]` → `[y, x]`.
    ///
    /// A non-totalistic rule asks which neighbours live, and not how many. There the nine cells
    /// weigh 256, 128, .., 1, so that the sum spells their arrangement in binary.
    ///
    /// # Panics
    /// If `C` cannot hold the highest sum. For a circle that is taken to be the sum of its box.
    pub fn sum<C: Count>(&self, padded: &ArrayRefD<u8>) -> ArrayD<C> {
        assert_eq!(padded.ndim(), self.dims, "the state has an axis for each dimension");
        assert!(self.most_sum <= C::max_value().into(), "the type holds every sum");
        let live: ArrayD<C> = padded.mapv(|state| u8::from(state == 1).into());
        let weighted = |weights: ndarray::Array2<u16>| {
            let weights = weights.mapv(|weight| cast(weight).expect("less than a sum"));
            weighted_sum(&live, &weights.into_dyn())
        };
        match self.automaton.neighbourhood() {
            Some(Neighbourhood::Box) => box_sum(&live, self.automaton.range()),
            Some(Neighbourhood::Hexagon) => weighted(array![[1, 1, 0], [1, 1, 1], [0, 1, 1]]),
            Some(round @ (Neighbourhood::Diamond | Neighbourhood::Circle)) => {
                shapes::sum_by_columns(&live, round, self.automaton.range())
            }
            None => weighted(array![[256, 128, 64], [32, 16, 8], [4, 2, 1]]),
        }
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
        let range = self.automaton.range() as isize;
        let middle = padded.slice_each_axis(|_| Slice::from(range..-range));
        let state = in_order(&middle);
        let mut next = age(&state, (self.automaton.states() - 1) as u8);
        match &self.transitions[(cycle % 2) as usize] {
            Transition::Counting { births, survivals, .. } => {
                let births = sum_ranges(births, 0).map(|range| (0, range));
                let survivals = sum_ranges(survivals, 1).map(|range| (1, range));
                for (from, (least, most)) in births.chain(survivals) {
                    let lives = move |state, sum| (state == from) & (least <= sum) & (sum <= most);
                    set_live(&mut next, &state, sums, lives);
                }
            }
            Transition::Table(table) => {
                let outcomes = sums.mapv(|sum| table[sum.into() as usize]);
                set_live(&mut next, &state, &outcomes, |state, lives| (state <= 1) & lives);
            }
        }
        next
    }
}

/// What becomes of each cell unless it is born or survives. State 0 stays, and any other goes on to
/// the next, and from the `last` back to 0.
fn age(state: &ArrayRefD<u8>, last: u8) -> ArrayD<u8> {
    state.mapv(move |state| if (state == 0) | (state >= last) { 0 } else { state + 1 })
}

/// Puts the cells that are born or survive into state 1: `next[lives(state, around)] = 1`.
fn set_live<A: Copy>(
    next: &mut ArrayRefD<u8>,
    state: &ArrayRefD<u8>,
    around: &ArrayRefD<A>,
    lives: impl Fn(u8, A) -> bool + Copy,
) {
    zip_with(next, state, around, move |next, state, around| {
        // A mask in place of an `if`, so that the loop takes whole vectors.
        let is_live = u8::from(lives(state, around));
        *next = is_live | (*next & is_live.wrapping_sub(1));
    });
}

/// The least and the most sum for each range of neighbour `counts`, where the cell itself adds `own`.
/// Comparing with those takes whole vectors of cells, where indexing a table takes one at a time.
fn sum_ranges<C: Count>(counts: &Counts, own: u64) -> impl Iterator<Item = (C, C)> {
    let as_sum = move |count: &u64| cast::<u64, C>(count.saturating_add(own));
    counts.ranges().iter().map_while(move |range| {
        Some((as_sum(range.start())?, as_sum(range.end()).unwrap_or(C::max_value())))
    })
}
