//! The `tally` engine, which counts the population in every number of dimensions at once, from one
//! small dense table. `docs/any-dimension.md` explains why it is exact.
//!
//! The start lies in one plane of y and x, so the world stays the same if the other, *extra*
//! coordinates are reordered or negated. The plane at a point then depends only on the point's
//! *tallies*: how many of its extra coordinates are 0, how many are ±1, and so on. The table has an
//! axis for each distance, and holds the id of the plane for each combination of tallies.
//!
//! Totals saturate, so above some threshold a higher tally changes nothing. The last index of each
//! axis therefore means "this many or more", and the table does not grow with the dimensions.
//!
//! The symmetry classes are those of Justin Le and Michal Marsalek.

mod sums;
mod table;

use std::collections::hash_map::Entry;

use ndarray::{Array1, Array2, ArrayD, Axis, Zip, s};
use rustc_hash::FxHashMap;

use self::sums::{EMPTY, Full, Id, Planes, Sums};
use self::table::{TallyTable, pad_distance, resize, trim, unpad_distances};
use super::spec::no_cells;
use super::{Ability, Advance, Estimate, Formula, Job, OutOfMemory, Spec, Stepper};
use crate::array::{occupied, pad, shifted_sum};
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Pattern};
use crate::limits::MAX_DIMS;
use crate::{BigUint, Result};

pub(super) static SPEC: Spec = Spec {
    name: "tally",
    summary: "one table that answers all dimensions",
    reason: "the start is flat, and there are many dimensions",
    abilities: &[Ability::Formula, Ability::FlatStart],
    estimate,
    start: |start, job| Ok(Box::new(Tally::new(start, job))),
};

/// The fixed time of a cycle, for each cell of a plane.
const PLANE_NS: f64 = 4.0;
/// The time spent on the table before it has grown, for each cell of a plane.
const TABLE_NS: f64 = 0.014;
/// Each cycle multiplies the table by this under B3/S23, in enough dimensions.
const GROWTH: f64 = 9.0;
/// For this many cycles, the table grows at the same rate in any number of dimensions.
const EARLY_CYCLES: f64 = 5.0;
/// The table's memory is proportional to its time. The ratio is 0.2 to 0.3 in many dimensions, and
/// up to 0.6 in few.
const BYTES_PER_NS: f64 = 0.3;
/// The memory of the first cycle, for each cell of a plane.
const PLANE_BYTES: f64 = 16.0;

/// Estimates a job, for which the table grows by a factor in each cycle.
fn estimate(job: &Job) -> Result<Estimate> {
    job.check_flat(if job.needs_formula { "the formula" } else { "the tally engine" })?;
    let (area, cycles) = (job.bounds.grown_area(job.cycles), job.cycles as f64);
    let table_ns = TABLE_NS * area * growth(job);
    let cycle_ns = PLANE_NS * area + table_ns / cycles.max(1.0);
    let least_bytes = PLANE_BYTES * job.bounds.grown_area(1);
    Ok(Estimate {
        cycle_ns,
        spreading_ns: cycle_ns,
        least_bytes,
        likely_bytes: least_bytes + BYTES_PER_NS * table_ns,
        is_suitable: job.dims > 2,
    })
}

/// How many times larger the table gets over the job. The factors are fitted to measured runs.
fn growth(job: &Job) -> f64 {
    // The table grows faster if the rule's cap is above Life's 5, as far as totals reach it.
    let more_totals = usize::from(job.rule().cap()).min(job.dims).saturating_sub(5);
    let full = GROWTH + 5.0 * (more_totals as f64).sqrt();
    // With fewer than seven extra axes, much of the table is pruned.
    let kept = ((1.0 + 1.3 * (job.dims - 2) as f64) / GROWTH).min(1.0);
    let cycles = job.cycles as f64;
    let early = cycles.min(EARLY_CYCLES);
    full.powf(early) * (kept * full).powf(cycles - early)
}

struct Tally {
    /// `table[[c0, c1, ..]]` is the plane wherever c0 extra coordinates are 0, c1 are ±1, and so on.
    /// A point with a coordinate beyond the last axis has an empty plane.
    table: TallyTable,
    /// The planes of cells, indexed by the ids in the table. The first is empty.
    planes: Vec<Array2<u8>>,
    job: Job,
    /// Whether the table lacks entries that only a run in more than `job.dims` dimensions would need.
    pruned: bool,
    cycle: u64,
    /// The most memory that each of the last two cycles used, or 0 for one before the start.
    peaks: [f64; 2],
}

impl Tally {
    fn new(start: &Pattern, job: &Job) -> Self {
        let cells = start.fill(start.bounds(), |_| 1);
        let &[.., rows, columns] = cells.shape() else { unreachable!("two axes at least") };
        let plane = cells.into_shape_with_order((rows, columns)).expect("one layer");
        let planes = vec![Array2::zeros(plane.dim()), plane];
        let table = ArrayD::from_elem(vec![1], 1);
        Self { table, planes, job: job.clone(), pruned: false, cycle: 0, peaks: [0.0; 2] }
    }

    /// The table and its planes a cycle later. These are the steps of `dense`: pad, sum, apply.
    fn next(&self, sums: &mut Sums) -> Result<(TallyTable, Planes), OutOfMemory> {
        sums.reserve(0.0)?;
        let padded: Vec<Array2<u8>> = self.planes.iter().map(|plane| pad(plane)).collect();

        let cap = self.job.rule().cap();
        let mut own_totals: Vec<Id> = Vec::new();
        for plane in &padded {
            let totals = shifted_sum(&shifted_sum(plane, Axis(0)), Axis(1));
            let named = sums.planes.id_of(totals.mapv_into(|total| total.min(cap)));
            own_totals.push(named.map_err(|Full| sums.out_of_memory())?);
        }
        let totals = sums.totals(self.table.mapv(|id| own_totals[id as usize]))?;
        let states = pad_distance(&self.table);

        let shape: Vec<usize> =
            totals.shape().iter().zip(states.shape()).map(|(a, b)| *a.max(b)).collect();
        let entries = shape.iter().map(|&len| len as f64).product();
        sums.reserve(entries)?;
        let (mut table, totals) = (resize(states, &shape), resize(totals, &shape));
        let room = sums.max_memory as f64 - sums.bytes(entries);
        let mut next = Planes::new(padded[0].dim(), 1, room);
        let applied = self.apply(&mut table, &padded, (&totals, &sums.planes), &mut next);
        sums.held += next.bytes();
        applied.map_err(|Full| OutOfMemory::Part(sums.bytes(entries)))?;
        sums.reserve(entries)?;
        Ok((unpad_distances(trim(table)), next))
    }

    /// Applies the rule. Each id in `table` refers to `states`, and is replaced by the id in `next`
    /// of that plane's next state. Each distinct pair of a state and a total is computed only once.
    fn apply(
        &self,
        table: &mut TallyTable,
        states: &[Array2<u8>],
        (totals, total_planes): (&TallyTable, &Planes),
        next: &mut Planes,
    ) -> Result<(), Full> {
        let rule = self.job.rule().table();
        let next_state = |&cell: &u8, &total: &u8| rule[usize::from(cell != 0)][usize::from(total)];
        let mut known = FxHashMap::default();
        let entries = table.as_slice_mut().expect("standard layout");
        for (entry, &total) in entries.iter_mut().zip(totals.as_slice().expect("standard layout")) {
            // Most totals are empty, and this engine takes no rule with birth on 0.
            if total == EMPTY {
                *entry = EMPTY;
                continue;
            }
            *entry = match known.entry((*entry, total)) {
                Entry::Occupied(pair) => *pair.get(),
                Entry::Vacant(pair) => {
                    let cells = Zip::from(&states[*entry as usize]).and(total_planes.get(total));
                    *pair.insert(next.id_of(cells.map_collect(next_state))?)
                }
            };
        }
        Ok(())
    }

    /// Refuses a run whose memory will pass the limit if it keeps growing as it has. Otherwise the
    /// error would come only after the slowest cycles.
    fn check_forecast(&self) -> Result<(), OutOfMemory> {
        /// A cycle with less memory than this is quick, and its growth says little about later cycles.
        const FORECAST_FROM_BYTES: f64 = (4 << 20) as f64;
        let [before, last] = self.peaks;
        // In a pruned table the growth slows down.
        if self.pruned || self.cycle <= 2 || last < FORECAST_FROM_BYTES || last <= before {
            return Ok(());
        }
        // The growth is uneven, so we assume only the square root of its last factor, for a lower bound.
        let growth = (last / before).sqrt();
        let fitting = (self.job.max_memory as f64 / last).log(growth) as u64;
        // If even the next cycle may not fit, we let it run and report its real need.
        if fitting == 0 || fitting >= self.job.cycles.saturating_sub(self.cycle) {
            return Ok(());
        }
        let ahead = fitting + 1;
        Err(OutOfMemory::Forecast { ahead, bytes: last * growth.powf(ahead as f64) })
    }
}

/// The planes, cropped to the rows and columns in which any of them has a live cell.
fn crop(planes: &Planes) -> Vec<Array2<u8>> {
    let any = planes.iter().fold(planes.get(EMPTY).clone(), |any, plane| any | plane);
    let used = occupied(&any, |cell| cell != 0).unwrap_or_else(|| vec![0..0; 2]);
    let used = s![used[0].clone(), used[1].clone()];
    planes.iter().map(|plane| plane.slice(used).to_owned()).collect()
}

impl Stepper for Tally {
    fn advance(&mut self, _: u64) -> Result<Advance, OutOfMemory> {
        self.check_forecast()?;
        let Job { dims, max_memory, needs_formula, .. } = self.job;
        let most = if needs_formula { MAX_DIMS } else { dims } - 2;
        let (rows, columns) = self.planes[0].dim();
        // We hold the old planes, their padded copies, and three temporary planes for the 3 × 3 sums.
        let held = ((2 * self.planes.len() + 3) * (rows + 2) * (columns + 2)) as f64;
        let cap = self.job.rule().cap();
        let planes = Planes::new((rows + 2, columns + 2), cap, max_memory as f64 - held);
        let pruned = self.pruned;
        let mut sums = Sums { planes, most, pruned, held, max_memory, peak_bytes: 0.0 };
        let (table, planes) = self.next(&mut sums)?;
        (self.cycle, self.peaks) = (self.cycle + 1, [self.peaks[1], sums.peak_bytes]);
        let touched = sums.planes.iter().map(|plane| plane.len() as u64).sum();
        (self.table, self.pruned) = (table, sums.pruned);
        // Free these first, to make room for the cropped copies.
        drop((sums, std::mem::take(&mut self.planes)));
        self.planes = crop(&planes);
        Ok(Advance::one_cycle(touched))
    }

    fn population(&self) -> BigUint {
        let population = self.formula().and_then(|(formula, _)| formula.population(self.job.dims));
        population.expect("the dimensions were checked")
    }

    fn is_empty(&self) -> bool {
        // The planes are cropped to the live cells, so they have no area if there are none.
        self.planes[0].is_empty()
    }

    fn cells(&self, _: &mut Builder) -> Result<()> {
        Err(no_cells(SPEC.name))
    }

    fn bounds(&self) -> Option<Bounds> {
        None
    }

    fn formula(&self) -> Option<(Formula, usize)> {
        let count = |plane: &Array2<u8>| plane.fold(0, |sum, &cell| sum + i64::from(cell));
        let populations: Array1<i64> = self.planes.iter().map(count).collect();
        let formula = Formula::new(self.table.mapv(|id| populations[id as usize]));
        Some((formula, if self.pruned { self.job.dims } else { MAX_DIMS }))
    }
}
