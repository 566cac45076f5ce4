//! Computes the totals at every point in every number of dimensions, as shifted sums of the table.
//!
//! Let S(d) be the shift of the table that means "one more coordinate at distance d". A coordinate
//! at distance d has its three neighbours at |d − 1|, d and d + 1, so summing along its axis is the
//! *factor* S(|d − 1|) + S(d) + S(d + 1). The total at a point with tallies `a` is the product over
//! d of that factor to the power `a[d]`, applied to the table and read at index 0.

use indexmap::IndexSet;
use ndarray::{Array1, Array2, Axis, Zip, s};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::table::{TallyTable, as_matrix, shift};
use crate::cubes::engines::OutOfMemory;
use crate::limits;

/// The state of one cycle's sums, and the memory that they have taken.
pub struct Sums {
    pub planes: Planes,
    /// No point has more extra coordinates than this, so no higher power is needed.
    pub most: usize,
    /// Whether the limit `most` has stopped a sequence of powers before it reached its fixed point.
    pub pruned: bool,
    /// The bytes of the old and new planes of cells, which are held apart from `planes`.
    pub held: f64,
    pub max_memory: u64,
    pub peak_bytes: f64,
}

impl Sums {
    /// Turns the table of each plane's own 3 × 3 totals into the table of whole totals. Those reach
    /// one distance further: `[c0, .., cn]` → `[c0, .., cn, cn+1]`.
    pub fn totals(&mut self, table: TallyTable) -> Result<TallyTable, OutOfMemory> {
        // For each combination of tallies so far, `which` holds the index of a row of `rest`. That row
        // is the table after those tallies' factors, over the distances that later factors still read.
        let (old_shape, mut new_shape) = (table.shape().to_vec(), Vec::new());
        let mut which: Array1<Id> = Array1::zeros(1);
        let mut rest = table.insert_axis(Axis(0));
        for distance in 0..=old_shape.len() {
            let powers = self.powers(rest, distance)?;
            let (distinct, next) = distinct_rows(&powers);
            let shape = [&[distinct.nrows()], &old_shape[distance..]].concat();
            rest = distinct.into_shape_with_order(shape).expect("the same size");

            self.reserve(which.len() as f64 * powers.len() as f64)?;
            // This is NumPy's `next[which]`.
            let look_up = |(entry, power): (usize, usize)| next[[which[entry] as usize, power]];
            which = Array2::from_shape_fn((which.len(), next.ncols()), look_up).into_flat();
            new_shape.push(powers.len());
        }
        let totals = which.mapv_into(|row| rest[[row as usize]]);
        Ok(totals.into_shape_with_order(new_shape).expect("an axis for each distance"))
    }

    /// Applies each power of the factor for `distance` to `sums`, until one changes nothing. The
    /// shape goes from `[rows, distance − 1, distance, ..]` to `[rows, the axes from distance on]`.
    ///
    /// The axis for `distance − 1` is read at 0, as no later factor shifts it. Distance 0 has none.
    fn powers(
        &mut self,
        mut sums: TallyTable,
        distance: usize,
    ) -> Result<Vec<Array2<Id>>, OutOfMemory> {
        // Beyond the last axis every plane is empty, and adds nothing.
        let axes = if distance == 0 { [1, 2, 2] } else { [1, 2, 3] };
        let kept: usize = sums.shape()[if distance == 0 { 1 } else { 2 }..].iter().product();
        let mut powers = Vec::new();
        loop {
            self.reserve(sums.len() as f64 * (powers.len() + 1) as f64)?;
            let mut power = Array2::zeros((sums.len_of(Axis(0)), kept));
            power.assign(&as_matrix(&sums, 1).slice(s![.., ..kept]));
            powers.push(power);

            let mut more = shift(&sums, axes[0]);
            for &axis in axes[1..].iter().filter(|&&axis| axis < sums.ndim()) {
                let (to, shifted) =
                    (more.as_slice_mut().expect("standard layout"), shift(&sums, axis));
                let shifted = shifted.as_slice().expect("standard layout");
                self.planes.add_to(to, shifted).map_err(|Full| self.out_of_memory())?;
            }
            self.reserve(0.0)?;
            // A fixed point proves that every higher tally gives the same.
            if more == sums {
                break;
            }
            if powers.len() > self.most {
                self.pruned = true;
                break;
            }
            sums = more;
        }
        while let [.., before, last] = &powers[..]
            && before == last
        {
            powers.pop();
        }
        Ok(powers)
    }

    /// The memory of all planes, and of the working copies of a table of this many entries.
    pub fn bytes(&self, entries: f64) -> f64 {
        const COPIES: f64 = 6.0;
        self.held + self.planes.bytes() + COPIES * size_of::<Id>() as f64 * entries
    }

    /// Checks that those [`bytes`](Self::bytes) fit.
    pub fn reserve(&mut self, entries: f64) -> Result<(), OutOfMemory> {
        let bytes = self.bytes(entries);
        self.peak_bytes = self.peak_bytes.max(bytes);
        if limits::fits(bytes, self.max_memory) { Ok(()) } else { Err(OutOfMemory::Part(bytes)) }
    }

    /// The error to report when the planes are [`Full`].
    pub fn out_of_memory(&self) -> OutOfMemory {
        OutOfMemory::Part(self.bytes(0.0))
    }
}

/// The distinct rows of all the powers, and the index among them of each `[row, power]`. It is
/// NumPy's `np.unique(.., return_inverse=True)`. Most rows repeat, so this saves most of the work.
fn distinct_rows(powers: &[Array2<Id>]) -> (Array2<Id>, Array2<Id>) {
    let (rows, width) = powers[0].dim();
    let mut seen: IndexSet<&[Id], FxBuildHasher> = IndexSet::default();
    let which = Array2::from_shape_fn((rows, powers.len()), |(row, power)| {
        seen.insert_full(powers[power].row(row).to_slice().expect("standard layout")).0 as Id
    });
    let distinct = Array2::from_shape_vec((seen.len(), width), Vec::from_iter(seen).concat());
    (distinct.expect("rows of one width"), which)
}

/// The index of a plane in a [`Planes`].
pub type Id = u32;

/// The plane of zeros.
pub const EMPTY: Id = 0;

/// The error for planes that need more memory than they were allowed.
pub struct Full;

/// Planes of one shape. Each distinct one is stored once, so that the table can hold small ids in place
/// of planes. The sum of each pair is also remembered, so most additions are a single look-up.
pub struct Planes {
    all: IndexSet<Array2<u8>, FxBuildHasher>,
    sums: FxHashMap<(Id, Id), Id>,
    /// The value at which sums saturate.
    cap: u8,
    /// The most bytes that the planes may take.
    room: f64,
}

impl Planes {
    pub fn new(shape: (usize, usize), cap: u8, room: f64) -> Self {
        let all = IndexSet::from_iter([Array2::zeros(shape)]);
        Self { all, sums: FxHashMap::default(), cap, room }
    }

    /// The id of `plane`, which is stored if it is new.
    pub fn id_of(&mut self, plane: Array2<u8>) -> Result<Id, Full> {
        let (index, _) = self.all.insert_full(plane);
        if self.bytes() > self.room { Err(Full) } else { Ok(index as Id) }
    }

    pub fn get(&self, id: Id) -> &Array2<u8> {
        &self.all[id as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Array2<u8>> {
        self.all.iter()
    }

    /// Adds each plane in `more` to the plane at the same index in `sums`, with saturation.
    pub fn add_to(&mut self, sums: &mut [Id], more: &[Id]) -> Result<(), Full> {
        // Most of a table is empty, and one vector instruction finds that out for a whole chunk.
        for (sums, more) in sums.chunks_mut(16).zip(more.chunks(16)) {
            if more.iter().fold(EMPTY, |any, id| any | id) != EMPTY {
                for (sum, &id) in sums.iter_mut().zip(more) {
                    *sum = self.add(*sum, id)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, a: Id, b: Id) -> Result<Id, Full> {
        let (low, high) = (a.min(b), a.max(b));
        if low == EMPTY {
            return Ok(high);
        }
        match self.sums.get(&(low, high)) {
            Some(&known) => Ok(known),
            None => self.compute_sum(low, high),
        }
    }

    #[inline(never)]
    fn compute_sum(&mut self, a: Id, b: Id) -> Result<Id, Full> {
        let cap = self.cap;
        let sum = Zip::from(self.get(a))
            .and(self.get(b))
            .map_collect(|a, &b| a.saturating_add(b).min(cap));
        let id = self.id_of(sum)?;
        self.sums.insert((a, b), id);
        Ok(id)
    }

    /// The memory in use, with an allowance for the two hash tables as they grow.
    pub fn bytes(&self) -> f64 {
        (self.all.len() * (self.get(EMPTY).len() + 160) + self.sums.len() * 40) as f64
    }
}
