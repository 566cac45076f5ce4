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
mod world;

use ndarray::{ArrayD, ArrayRefD, Axis, Slice, Zip, array};
use num_traits::{PrimInt, Unsigned, cast};

pub(super) use self::world::SPEC;
use crate::Result;
use crate::array::{Border, box_sum, in_order, pad_axis, weighted_sum};
use crate::cubes::automaton::{Counts, Shape, Transition};
use crate::cubes::{Automaton, Extent};

/// A type to sum in: `u8`, `u16`, `u32` or `u64`. The narrowest that holds the sums is the fastest.
pub trait Count: PrimInt + Unsigned + From<u8> + Into<u64> + 'static {}

impl Count for u8 {}
impl Count for u16 {}
impl Count for u32 {}
impl Count for u64 {}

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
        automaton.check_in(dims)?;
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
        let (space, range) = (self.automaton.space(), self.automaton.range());
        let pad_along = |cells: &ArrayRefD<u8>, axis: usize| match space.axis(self.dims, axis) {
            Extent::Open => pad_axis(cells, Axis(axis), 2 * range, Border::Constant(0)),
            Extent::Wall(_) => pad_axis(cells, Axis(axis), range, Border::Constant(0)),
            Extent::Wrap(_) => pad_axis(cells, Axis(axis), range, Border::Wrap),
        };
        seams::pad(state, space.joining()).unwrap_or_else(|| {
            (1..self.dims).fold(pad_along(state, 0), |padded, axis| pad_along(&padded, axis))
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
        match self.automaton.shape() {
            Some(Shape::Box) => box_sum(&live, self.automaton.range()),
            Some(Shape::Hexagon) => weighted(array![[1, 1, 0], [1, 1, 1], [0, 1, 1]]),
            Some(round) => shapes::sum_by_columns(&live, round, self.automaton.range()),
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
        let is_chosen = match &self.transitions[(cycle % 2) as usize] {
            Transition::Table(table) => sums.mapv(|sum| table[sum.into() as usize]),
            Transition::Counting { births, survivals, .. } => {
                let mut is_chosen = ArrayD::from_elem(state.raw_dim(), false);
                choose(&mut is_chosen, &state, sums, 0, births);
                choose(&mut is_chosen, &state, sums, 1, survivals);
                is_chosen
            }
        };
        age(&state, &is_chosen, (self.automaton.states() - 1) as u8)
    }
}

/// Marks the cells in state `from` that have one of these `counts` of neighbours:
/// `is_chosen |= (state == from) & np.isin(sums - from, counts)`.
///
/// It compares with the ends of each range of counts, because that takes whole vectors of cells,
/// where indexing a table takes one cell at a time.
fn choose<C: Count>(
    is_chosen: &mut ArrayRefD<bool>,
    state: &ArrayRefD<u8>,
    sums: &ArrayRefD<C>,
    from: u8,
    counts: &Counts,
) {
    // A cell in state 1 is part of its own sum.
    let as_sum = |count: &u64| cast::<u64, C>(count.saturating_add(from.into()));
    for counts in counts.ranges() {
        let Some(least) = as_sum(counts.start()) else { break };
        let most = as_sum(counts.end()).unwrap_or(C::max_value());
        Zip::from(&mut *is_chosen).and(state).and(sums).for_each(move |is_chosen, &state, &sum| {
            *is_chosen |= (state == from) & (least <= sum) & (sum <= most);
        });
    }
}

/// Puts the chosen cells of states 0 and 1 into state 1. Every other cell that is not in state 0 goes
/// on to the next state, and from the `last` back to 0.
fn age(state: &ArrayRefD<u8>, is_chosen: &ArrayRefD<bool>, last: u8) -> ArrayD<u8> {
    Zip::from(state).and(is_chosen).map_collect(move |&state, &is_chosen| {
        let older = if (state == 0) | (state >= last) { 0 } else { state + 1 };
        if is_chosen & (state <= 1) { 1 } else { older }
    })
}
