//! Every dimension at once, from one small dense table. `docs/any-dimension.md` tells why it is exact.
//!
//! The start is flat, so the extra coordinates can be reordered and negated freely. The plane at a
//! point then depends only on its tallies: how many of them are 0, how many ±1, and so on. The table
//! has an axis for each distance, and names the plane for each set of tallies. Totals saturate, so
//! beyond a threshold a higher tally changes nothing, and an axis's last index means "or more".
//!
//! The symmetry classes are those of Justin Le and Michal Marsalek.

mod formula;
mod planes;
mod sums;
mod table;

use ndarray::{Array1, Array2, ArrayD, Axis, Slice, Zip};
use rustc_hash::FxHashMap;

pub use self::formula::{Formula, Term};
use self::planes::{EMPTY, Id, Planes};
use self::sums::{OutOfRoom, Sums};
use self::table::{Table, pad_distance, resize, trim, unpad_distances};
use super::{Spec, World};
use crate::array::{pad, shifted_sum};
use crate::cubes::builder::Builder;
use crate::cubes::{Engine, Pattern, Setup, setup};
use crate::limits::{self, MAX_DIMS};
use crate::{BigUint, Error, Result};

pub(super) const SPEC: Spec = Spec {
    name: "tally",
    has_cells: false,
    // A start that is not flat is refused for that, whatever its size.
    memory: |start, _| if start.is_flat() { 16.0 * start.grown_area(1) } else { 0.0 },
    start: |start, setup| Ok(Box::new(Tally::new(start, setup)?)),
};

struct Tally {
    /// `table[[c0, c1, ..]]` is the plane wherever c0 extra coordinates are 0, c1 are ±1, and so on.
    /// A point with a coordinate beyond the last axis has an empty plane.
    table: Table,
    /// The planes of 0 and 1 that the table names. The first is empty.
    planes: Vec<Array2<u8>>,
    setup: Setup,
    /// Whether entries that `setup.dims` cannot reach were left out.
    pruned: bool,
    cycle: u64,
    /// The most memory that each of the last two cycles used, or 0 for one before the start.
    peaks: [f64; 2],
}

impl Tally {
    fn new(start: &Pattern, setup: &Setup) -> Result<Self> {
        if !start.is_flat() {
            return Err(Error::setup(
                "the tally engine and its formula need a flat start, and this one has several layers",
            ));
        }
        let cells = start.fill(1);
        let &[.., rows, columns] = cells.shape() else { unreachable!("two axes at least") };
        let plane = cells.into_shape_with_order((rows, columns)).expect("one layer");
        let planes = vec![Array2::zeros(plane.dim()), plane];
        let table = ArrayD::from_elem(vec![1], 1);
        Ok(Self { table, planes, setup: setup.clone(), pruned: false, cycle: 0, peaks: [0.0; 2] })
    }

    /// The table and its planes a cycle later. These are the steps of `dense`: pad, sum, apply.
    fn next(&self, sums: &mut Sums) -> Result<(Table, Planes), OutOfRoom> {
        let (rule, cap) = (self.setup.rule, self.setup.rule.cap());
        sums.reserve(0.0)?;
        let planes: Vec<Array2<u8>> = self.planes.iter().map(|plane| pad(plane)).collect();

        let in_plane = |plane| {
            shifted_sum(&shifted_sum(plane, Axis(0)), Axis(1)).mapv_into(|sum| sum.min(cap))
        };
        let own = planes
            .iter()
            .map(|plane| sums.reserve(0.0).map(|()| sums.planes.name(in_plane(plane))));
        let own = own.collect::<Result<Vec<Id>, _>>()?;
        let totals = sums.totals(self.table.mapv(|id| own[id as usize]))?;
        let table = pad_distance(&self.table);

        let shape: Vec<usize> =
            totals.shape().iter().zip(table.shape()).map(|(a, b)| *a.max(b)).collect();
        let entries = shape.iter().map(|&len| len as f64).product();
        sums.reserve(entries)?;
        let next_state = rule.table();
        let mut next =
            Planes::new(planes[0].dim(), 1, sums.max_memory as f64 - sums.bytes(entries));
        let mut known = FxHashMap::default();
        let mut apply = |state: Id, total: Id| {
            *known.entry((state, total)).or_insert_with(|| {
                if next.is_full() {
                    return EMPTY;
                }
                let cells = Zip::from(&planes[state as usize]).and(sums.planes.get(total));
                next.name(cells.map_collect(|&cell, &total| {
                    next_state[usize::from(cell != 0)][usize::from(total)]
                }))
            })
        };
        let mut table = resize(table, &shape);
        // Most totals are empty, and no rule has a birth on 0.
        table.zip_mut_with(&resize(totals, &shape), |state, &total| {
            *state = if total == EMPTY { EMPTY } else { apply(*state, total) };
        });
        sums.held += next.bytes();
        sums.reserve(entries)?;
        Ok((unpad_distances(trim(table)), next))
    }
}

/// The planes, cut to the rows and columns in which any of them has a live cell.
fn crop(planes: &Planes) -> Vec<Array2<u8>> {
    let any = planes.iter().fold(planes.get(EMPTY).clone(), |any, plane| any | plane);
    let used = |axis| {
        let lives = |lane: ndarray::ArrayView1<'_, u8>| lane.iter().any(|&cell| cell == 1);
        let first = any.axis_iter(axis).position(lives).unwrap_or(0);
        Slice::from(first..any.axis_iter(axis).rposition(lives).map_or(0, |last| last + 1))
    };
    let used = [used(Axis(0)), used(Axis(1))];
    planes
        .iter()
        .map(|plane| plane.slice_each_axis(|axis| used[axis.axis.index()]).to_owned())
        .collect()
}

impl World for Tally {
    fn step(&mut self) -> Result<u64> {
        let Setup { dims, rule, max_memory, needs_formula, .. } = self.setup;
        let most = if needs_formula { MAX_DIMS } else { dims } - 2;
        let (rows, columns) = self.planes[0].dim();
        // The old planes, their padded copies, and three for the sums within one of them.
        let held = ((2 * self.planes.len() + 3) * (rows + 2) * (columns + 2)) as f64;
        let planes = Planes::new((rows + 2, columns + 2), rule.cap(), max_memory as f64 - held);
        let pruned = self.pruned;
        let mut sums = Sums { planes, most, pruned, held, max_memory, peak_bytes: 0.0 };
        // The forecast in `memory` comes from past growth. This catches a cycle that outgrows it.
        let (table, planes) = self.next(&mut sums).map_err(|OutOfRoom(bytes)| {
            let what = format!("even a part of cycle {} on the tally engine", self.cycle + 1);
            limits::too_large(&what, bytes, max_memory)
                .with_help("lower --cycles, or raise --max-memory")
        })?;
        (self.cycle, self.peaks) = (self.cycle + 1, [self.peaks[1], sums.peak_bytes]);
        let touched = sums.planes.iter().map(|plane| plane.len() as u64).sum();
        (self.table, self.pruned) = (table, sums.pruned);
        // The cropped copies take the room that these leave.
        drop((sums, std::mem::take(&mut self.planes)));
        self.planes = crop(&planes);
        Ok(touched)
    }

    fn population(&self) -> BigUint {
        let population =
            self.formula().and_then(|(formula, _)| formula.population(self.setup.dims));
        population.expect("the dimensions were checked")
    }

    fn memory(&self, cycles: u64) -> f64 {
        /// Below this a cycle is over in a moment, and its growth says little about later ones.
        const TELLING: f64 = (4 << 20) as f64;
        // In a pruned table the growth slows down, so it tells only about the next cycle.
        let cycles = if self.pruned { 1.0 } else { cycles as f64 };
        match self.peaks {
            [before, last] if self.cycle > 2 && last >= TELLING => {
                last * (last / before).max(1.0).powf(cycles)
            }
            _ => 0.0,
        }
    }

    fn cells(&self, _: &mut Builder) -> Result<()> {
        Err(setup::no_cells(Engine::Tally))
    }

    fn formula(&self) -> Option<(Formula, usize)> {
        let count = |plane: &Array2<u8>| plane.fold(0, |sum, &cell| sum + i64::from(cell));
        let populations: Array1<i64> = self.planes.iter().map(count).collect();
        let formula = Formula::new(self.table.mapv(|id| populations[id as usize]));
        Some((formula, if self.pruned { self.setup.dims } else { MAX_DIMS }))
    }
}
