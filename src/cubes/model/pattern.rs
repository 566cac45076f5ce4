//! A finite set of live cells: what files hold, and what engines start from and give back.

use std::ops::Range;

use ndarray::ArrayD;

use super::bounds::{Bounds, set_bits, volume};
use crate::limits::{self, MAX_COORDINATE, MAX_DIMS};
use crate::{Error, Result};

/// A finite set of live cells in two or more dimensions.
///
/// Coordinates come in the order of an array's axes, `[.., w, z, y, x]`, so the last two are the row
/// and the column. Two patterns are equal if the same cells live at the same coordinates.
///
/// Under an [`Automaton`](crate::cubes::Automaton) of more than two states, each of these cells has a state
/// from 1 to 255. They all count as live here.
///
/// ```
/// use overcompute::{cubes::Pattern, ndarray::array};
/// let pattern: Pattern = "...\n.##".parse()?;
/// assert_eq!(pattern, Pattern::from_points(2, [[1, 1], [1, 2]])?);
/// assert_eq!(pattern.bounds(), [1..2, 1..3]);
/// assert_eq!(pattern.to_array()?, array![[true, true]].into_dyn());
/// # Ok::<(), overcompute::Error>(())
/// ```
//
// The cells are stored as sorted strips of 64 along x, without the empty strips. So a soup costs a
// few bits per cell, and scattered cells cost one strip each, however far apart they lie.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// The coordinates of each strip's first cell, one after another. x is a multiple of 64.
    starts: Vec<i64>,
    /// Each strip's cells, the lowest bit first.
    bits: Vec<u64>,
    /// The bit planes of the cells' ages, where an age is a state minus 1. Each plane is laid out
    /// like `bits`, and the last plane is not all zeros.
    ages: Vec<Vec<u64>>,
    bounds: Bounds,
}

impl Pattern {
    /// Takes strips that are sorted, distinct and not empty.
    pub(crate) fn from_strips(
        dims: usize,
        starts: Vec<i64>,
        bits: Vec<u64>,
        ages: Vec<Vec<u64>>,
    ) -> Self {
        let mut pattern = Self { starts, bits, ages, bounds: Bounds::empty(dims) };
        let mut bounds = Bounds::empty(dims);
        for strip in pattern.strips() {
            bounds.include(strip.row.iter().map(|&at| at..at + 1));
            bounds.include_along(dims - 1, strip.span());
        }
        pattern.bounds = bounds;
        pattern
    }

    /// The number of dimensions.
    pub fn dims(&self) -> usize {
        self.bounds.len()
    }

    /// The number of live cells.
    pub fn population(&self) -> u64 {
        self.bits.iter().map(|bits| u64::from(bits.count_ones())).sum()
    }

    /// The smallest box that holds every live cell, a range for each axis. If there is none, every
    /// range is `0..0`.
    pub fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    /// The coordinates of each live cell, in sorted order.
    pub fn points(&self) -> impl Iterator<Item = Vec<i64>> {
        self.strips().flat_map(|strip| strip.columns().map(move |x| [strip.row, &[x]].concat()))
    }

    /// The state of each of [`points`](Self::points).
    pub fn states(&self) -> impl Iterator<Item = u8> {
        self.strips().flat_map(|strip| strip.columns().map(move |x| strip.state(x)))
    }

    /// The live cells, up to 64 at a time, which is far quicker than [`points`](Self::points).
    ///
    /// Each item is a point, a word and a state. Bit `i` of the word is set if the cell `i` columns
    /// to the right of the point is in that state. No word is 0. The points come in sorted order,
    /// and a point is repeated for each different state among its cells.
    ///
    /// ```
    /// use overcompute::{cubes::Pattern, ndarray::array};
    /// let pattern = Pattern::from_states(&array![[1, 2, 0, 1]], &[7, 0])?;
    /// assert_eq!(Vec::from_iter(pattern.words()), [(&[7, 0][..], 0b1001, 1), (&[7, 0], 0b10, 2)]);
    /// # Ok::<(), overcompute::Error>(())
    /// ```
    #[inline]
    pub fn words(&self) -> impl Iterator<Item = (&[i64], u64, u8)> {
        // `left` holds the cells of the current strip that have not been yielded yet.
        let (dims, mut begun, mut left) = (self.dims(), 0, 0);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if left == 0 {
                    left = *self.bits.get(begun)?;
                    begun += 1;
                }
                // Select the cells that match the first remaining cell in every plane of ages.
                let (strip, mut alike, mut age) = (begun - 1, left, 0);
                for (bit, plane) in self.ages.iter().enumerate() {
                    let is_set = plane[strip] >> left.trailing_zeros() & 1 == 1;
                    alike &= if is_set { plane[strip] } else { !plane[strip] };
                    age |= u8::from(is_set) << bit;
                }
                left &= !alike;
                Some((&self.starts[strip * dims..][..dims], alike, age + 1))
            },
        )
    }

    /// The highest state of any cell. It is 0 if there is none.
    pub fn highest_state(&self) -> u8 {
        if self.ages.is_empty() {
            return u8::from(!self.bits.is_empty());
        }
        self.words().map(|(_, _, state)| state).max().unwrap_or(0)
    }

    /// The cells within [`bounds`](Self::bounds), as an array.
    ///
    /// # Errors
    /// A box that is larger than [`limits::default_max_memory`].
    pub fn to_array(&self) -> Result<ArrayD<bool>> {
        check_room(&self.bounds).map(|()| self.fill(&self.bounds, |_| true))
    }

    /// The states within [`bounds`](Self::bounds), as the array that [`dense`](crate::cubes::dense) and
    /// [`Grid`](crate::grid::Grid) take. [`from_array`](Self::from_array) is the way back.
    ///
    /// # Errors
    /// As for [`Self::to_array`].
    pub fn to_states(&self) -> Result<ArrayD<u8>> {
        self.to_states_in(&self.bounds)
    }

    /// The states within `frame`, which has a range for each axis. The frame may have extra leading
    /// axes, and the pattern lies at 0 on those.
    ///
    /// ```
    /// use overcompute::{cubes::Pattern, ndarray::array};
    /// let pattern: Pattern = ".#".parse()?;
    /// assert_eq!(pattern.to_states_in(&[-1..1, 0..2])?, array![[0, 0], [0, 1]].into_dyn());
    /// # Ok::<(), overcompute::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::to_array`], or the frame does not hold the pattern.
    pub fn to_states_in(&self, frame: &[Range<i64>]) -> Result<ArrayD<u8>> {
        let spans = self.bounds.iter().rev().chain(std::iter::repeat(&(0..1)));
        let holds = |(side, span): (&Range<i64>, &Range<i64>)| match self.bits.is_empty() {
            true => side.start <= side.end,
            false => side.start <= span.start && span.end <= side.end,
        };
        if frame.len() < self.dims() || !frame.iter().rev().zip(spans).all(holds) {
            let cause = format!("the frame {frame:?} does not hold cells within {:?}", self.bounds);
            return Err(Error::setup(cause));
        }
        let frame = frame.iter().cloned().collect();
        check_room(&frame).map(|()| self.fill(&frame, |state| state))
    }

    /// An array over a `frame` that holds the pattern, with a `value` for each live cell's state. The
    /// pattern lies at 0 on any axes that it lacks. The caller has checked that the array fits.
    pub(crate) fn fill<A: Copy + Default>(
        &self,
        frame: &Bounds,
        value: impl Fn(u8) -> A,
    ) -> ArrayD<A> {
        let mut array = ArrayD::from_elem(frame.shape(), A::default());
        let cells = array.as_slice_mut().expect("standard layout");
        let added = std::iter::repeat_n(&0, frame.len() - self.dims());
        for strip in self.strips() {
            let first = strip.span().start;
            let index = frame.flat_index(added.clone().chain(strip.row).chain([&first]));
            for x in strip.columns() {
                cells[index + (x - first) as usize] = value(strip.state(x));
            }
        }
        array
    }

    /// The strips, in sorted order.
    pub(crate) fn strips(&self) -> impl ExactSizeIterator<Item = Strip<'_>> + Clone {
        let last = self.dims() - 1;
        let starts = self.starts.chunks_exact(last + 1);
        starts.zip(&self.bits).enumerate().map(move |(index, (at, &bits))| Strip {
            row: &at[..last],
            x: at[last],
            bits,
            ages: (&self.ages, index),
        })
    }

    /// The memory that the pattern takes, with the room that its lists have not used.
    pub(crate) fn bytes(&self) -> usize {
        let words = self.starts.capacity() + self.bits.capacity() * (1 + self.ages.len());
        size_of::<Self>() + size_of::<u64>() * words + size_of_val(&self.bounds[..])
    }

    /// Refuses a pattern whose coordinates are beyond the limit for an input.
    pub(crate) fn check_coordinates(&self) -> Result<()> {
        self.bounds.iter().try_for_each(|bound| {
            check_coordinate(bound.start).and_then(|()| check_coordinate(bound.end - 1))
        })
    }
}

/// Up to 64 live cells in one row, which is the unit that a pattern is stored in.
#[derive(Clone, Copy)]
pub(crate) struct Strip<'a> {
    /// Every coordinate but x.
    pub row: &'a [i64],
    /// The x of the lowest bit: a multiple of 64.
    pub x: i64,
    /// A bit for each cell whose state is not 0. At least one is set.
    pub bits: u64,
    /// The pattern's bit planes of ages, and this strip's index in each of them.
    ages: (&'a [Vec<u64>], usize),
}

impl Strip<'_> {
    /// The x of each live cell, in rising order.
    pub fn columns(self) -> impl Iterator<Item = i64> + use<> {
        let (x, rest) = (self.x, |&bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0));
        std::iter::successors(Some(self.bits), rest)
            .map(move |bits| x + i64::from(bits.trailing_zeros()))
    }

    /// The ages of this strip's cells, as one word for each bit of an age, lowest bit first. An age is
    /// a state minus 1, so a pattern of two states has no such words.
    pub fn ages(self) -> impl Iterator<Item = u64> {
        let (planes, strip) = self.ages;
        planes.iter().map(move |plane| plane[strip])
    }

    /// The state of the cell at `x`, which is one of [`Self::columns`].
    pub fn state(self, x: i64) -> u8 {
        let bit = |word: u64| (word >> (x - self.x)) as u8 & 1;
        1 + self.ages().enumerate().map(|(plane, word)| bit(word) << plane).sum::<u8>()
    }

    /// The range of x from the first live cell to the last.
    pub fn span(self) -> Range<i64> {
        set_bits(self.x, self.bits)
    }
}

/// Refuses a number of dimensions outside the limits.
pub(crate) fn check_dims(dims: usize) -> Result<()> {
    match dims {
        2..=MAX_DIMS => Ok(()),
        _ => Err(Error::limit(format!("dimensions go from 2 to {MAX_DIMS}, and this has {dims}"))),
    }
}

/// Refuses a coordinate outside the limits.
pub(crate) fn check_coordinate(at: i64) -> Result<()> {
    if at.unsigned_abs() > MAX_COORDINATE as u64 {
        return Err(Error::limit("a cell lies beyond the limit of ±10^18 for coordinates"));
    }
    Ok(())
}

fn check_room(frame: &Bounds) -> Result<()> {
    // Count an empty side as 1, because ndarray refuses a huge shape even if it has a 0 in it.
    let cells = volume(frame.sides().map(|side| side.max(1) as f64));
    limits::check_memory("the pattern's bounding box", cells, limits::default_max_memory())
}
