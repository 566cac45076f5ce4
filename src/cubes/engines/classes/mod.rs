//! The `classes` engine, which stores one plane for each symmetry class. It suits many dimensions
//! with many cycles, and `docs/any-dimension.md` explains it in full.
//!
//! The start lies in one plane of y and x, so the world stays the same if the other, *extra*
//! coordinates are reordered or negated. The plane at a point then depends only on the point's
//! *class*: the sorted list of its distances from the start's plane along each extra axis.
//!
//! A table gives the id of each class's plane (`order`), and a cycle sums that table by shifted slices,
//! one axis at a time (`cycle`). A plane has one bit for each cell (`frame`, `kernel`). Most planes are
//! empty or repeated, so each is stored once, and empty ones are never added (`store`).
//!
//! The symmetry classes are those of Justin Le and Michal Marsalek.

mod cycle;
mod estimate;
mod frame;
mod kernel;
mod order;
mod points;
mod store;

use num_traits::ToPrimitive;

use self::frame::{Frame, Plane, RowBits};
use self::order::Order;
use self::store::{EMPTY, Id, MemoryUse, TotalsStack};
use super::{Ability, Advance, Job, OutOfMemory, Spec, Stepper};
use crate::cubes::model::builder::Builder;
use crate::cubes::{Bounds, Pattern};
use crate::{BigUint, Result};

pub(super) static SPEC: Spec = Spec {
    name: "classes",
    summary: "a plane for each symmetry class",
    reason: "the start is flat, so most planes are copies of others",
    abilities: &[Ability::Cells, Ability::FlatStart],
    estimate: estimate::estimate,
    start: |start, job| Ok(Box::new(Classes::new(start, job))),
};

/// The id of each class's plane, in their [`Order`]. Empty classes at the end are left out.
type ClassTable = Vec<Id>;

struct Classes {
    table: ClassTable,
    /// The distinct planes. The first is empty.
    planes: Vec<Plane>,
    frame: Frame,
    /// The rows and columns that have live cells, or last had some if the world has died.
    live: Frame,
    /// The greatest distance from the start's plane at which a cell is alive.
    reach: usize,
    /// The extra coordinates of the start's plane.
    centre: Vec<i64>,
    totals: TotalsStack,
    job: Job,
    cycle: u64,
    /// The memory that the last cycle took.
    used_bytes: f64,
}

impl Classes {
    fn new(start: &Pattern, job: &Job) -> Self {
        let [.., rows, columns] = &start.bounds()[..] else { unreachable!("two axes at least") };
        let frame = Frame { rows: rows.clone(), columns: columns.clone() };
        let y = start.dims() - 2;
        let words = start.strips().map(|it| RowBits { y: it.row[y], x: it.x, bits: it.bits });
        Self {
            table: if rows.is_empty() { ClassTable::new() } else { vec![1] },
            planes: vec![frame.empty_plane(), frame.draw(words)],
            live: frame.clone(),
            frame,
            reach: 0,
            centre: job.bounds.lifted(job.dims).take(job.dims - 2).map(|side| side.start).collect(),
            totals: TotalsStack::new(job),
            job: job.clone(),
            cycle: 0,
            used_bytes: 0.0,
        }
    }

    /// Each class that has live cells, with the id of its plane.
    fn classes(&self) -> impl Iterator<Item = (Vec<usize>, usize)> {
        let order = Order::new(self.centre.len(), self.reach);
        let live = self.table.iter().enumerate().filter(|&(_, &id)| id != EMPTY);
        live.map(move |(index, &id)| (order.class(index), id as usize))
    }

    /// The sum of `measure` over the planes at all points of the unfolded world.
    fn sum_over_points(&self, measure: impl Fn(&Plane) -> u64) -> BigUint {
        let measures: Vec<u64> = self.planes.iter().map(measure).collect();
        self.classes().map(|(class, plane)| points::count(&class) * measures[plane]).sum()
    }
}

impl Stepper for Classes {
    fn advance(&mut self, _: u64) -> Result<Advance, OutOfMemory> {
        if self.reach as u64 == self.cycle {
            estimate::check_forecast(&self.job, self.cycle, self.used_bytes)?;
        }
        let (axes, padded) = (self.centre.len(), self.live.padded());
        let mut memory = MemoryUse { used: 0.0, limit: self.job.max_memory };
        memory.take(estimate::table_bytes(axes, self.reach as u64 + 1))?;
        // We need the old planes, the new empty plane, and two planes to work in.
        memory
            .take((self.planes.len() + 3) as f64 * estimate::plane_bytes(padded.area() as f64))?;

        // Copy the planes into a frame that has a border of one cell around the live cells.
        for plane in &mut self.planes {
            *plane = padded.draw(self.frame.words(plane));
        }
        self.frame = padded;
        let applied = cycle::step(self, &mut memory)?;
        self.cycle += 1;
        if let Some(live) = self.frame.around(&self.planes) {
            // The last class in the table begins with the greatest distance.
            let last = Order::new(axes, self.reach + 1).class(self.table.len() - 1);
            (self.live, self.reach) = (live, last.first().copied().unwrap_or(0));
        }
        self.used_bytes = memory.used;
        Ok(Advance::one_cycle(applied * self.frame.area() as u64))
    }

    fn population(&self) -> BigUint {
        self.sum_over_points(|plane| plane.iter().map(|word| u64::from(word.count_ones())).sum())
    }

    fn is_empty(&self) -> bool {
        self.table.is_empty()
    }

    fn cells(&self, cells: &mut Builder) -> Result<()> {
        // Reserve all the memory first, so that a world that is too large to unfold is refused at once.
        let axes = self.centre.len();
        let at_most_u64 = |count: BigUint| count.to_u64().unwrap_or(u64::MAX);
        let words = self.sum_over_points(|plane| self.frame.words(plane).count() as u64);
        cells.reserve(at_most_u64(words))?;
        let count = at_most_u64(self.sum_over_points(|_| 1));
        cells
            .set_aside(count * (size_of::<(Vec<i64>, usize)>() + size_of::<i64>() * axes) as u64)?;

        let mut all = Vec::with_capacity(count as usize);
        for (class, plane) in self.classes() {
            points::for_each(class, &self.centre, |point| all.push((point, plane)));
        }
        all.sort_unstable();
        let mut row = vec![0; axes + 1];
        for (point, plane) in all {
            row[..axes].copy_from_slice(&point);
            for RowBits { y, x, bits } in self.frame.words(&self.planes[plane]) {
                row[axes] = y;
                cells.word(&row, x, bits)?;
            }
        }
        Ok(())
    }

    fn bounds(&self) -> Option<Bounds> {
        let (reach, Frame { rows, columns }) = (self.reach as i64, self.live.clone());
        let extra = self.centre.iter().map(|centre| centre - reach..centre + reach + 1);
        (!self.is_empty()).then(|| extra.chain([rows, columns]).collect())
    }

    fn cycle_ns(&self) -> Option<f64> {
        Some(estimate::cycle_ns(&self.job, self.reach as u64 + 1, self.frame.area() as f64))
    }
}
