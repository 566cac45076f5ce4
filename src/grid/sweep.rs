//! Steps a band of a grid in place, one or more times in one pass over memory.
//!
//! A *sweep* is one step. Each layer is copied into the [`Window`], and once all its neighbours have
//! been copied too, the rule overwrites it. So there is no second array.
//!
//! Several sweeps can follow each other closely. As soon as one has finished a layer, the next takes
//! that layer in, while it is still in the cache:
//!
//! ```text
//! layers:   0 1 2 3 4 5 6 7 8 9
//! sweep 1:  # # # # # # . . . .    # has had this step
//! sweep 2:  # # # # # . . . . .
//! sweep 3:  # # # # . . . . . .
//! ```

use std::ops::Range;

use super::Neighbourhood;
use super::window::{Geometry, Window};
use crate::Result;
use crate::array::{Border, Number};

/// A sweep takes about this many bytes of layers before the next sweep has its turn. Its own window stays
/// in the nearest cache all through a turn, and the layers stay in the next cache for the other sweeps.
const TURN_BYTES: usize = 256 << 10;

/// What a rule sees of the cells around a cell: their sum, or each of them.
pub(super) trait Neighbours: Clone + Send + Sync + 'static {
    /// What the window holds for each cell.
    type Value: Copy;
    type Weight: Number;
    /// Whether [`check`](Self::check) can fail.
    const MAY_OVERFLOW: bool = false;

    /// `filler` is any value, with which the window is allocated.
    fn new<A>(
        neighbourhood: &Neighbourhood<Self::Weight>,
        geometry: &Geometry,
        borders: &[Border<A>],
        filler: Self::Value,
    ) -> Result<Self>;

    fn window(&mut self) -> &mut Window<Self::Value>;

    /// Notes that layers have entered the window, and that `ready` layers can now be updated.
    fn take_in(&mut self, ready: usize);

    /// Refuses `cells` whose measures could overflow a sum.
    fn check<A: Copy>(&self, _cells: &[A], _measure: &impl Fn(A) -> Self::Value) -> Result<()> {
        Ok(())
    }
}

/// All that the sweeps of one pass have in common.
pub(super) struct Pass<'a, A, M> {
    pub geometry: &'a Geometry,
    pub borders: &'a [Border<A>],
    pub measure: &'a M,
    pub steps: usize,
    /// Whether the cells have already passed [`Neighbours::check`]. If not, each sweep checks them.
    pub is_checked: bool,
}

/// Applies the rule to some whole layers.
pub(super) type Update<'a, A, N> = &'a mut dyn FnMut(&mut [A], &N);

/// Consecutive layers that one thread steps.
#[derive(Clone)]
pub(super) struct Band<A, N> {
    /// One for each step of a pass.
    sweeps: Vec<Sweep<N>>,
    /// For each step, the layers within the radius before the band and after it, as they are when that
    /// step starts. They are saved before the pass, because other threads are about to change them.
    halos: Vec<[Vec<A>; 2]>,
}

#[derive(Clone)]
struct Sweep<N> {
    neighbours: N,
    /// How many layers have entered the window, counting from the start of the halo before the band.
    entered: usize,
}

impl<A: Copy, N: Neighbours> Band<A, N> {
    pub fn new(neighbours: N) -> Self {
        Self { sweeps: vec![Sweep { neighbours, entered: 0 }], halos: Vec::new() }
    }

    pub fn neighbours(&mut self) -> &mut N {
        &mut self.sweeps[0].neighbours
    }

    /// Saves the halos of the band that has these `layers` of the whole grid's `cells`.
    pub fn save_halos(
        &mut self,
        cells: &[A],
        layers: Range<usize>,
        pass: &Pass<A, impl Fn(A) -> N::Value>,
        update: Update<A, N>,
    ) -> Result<()> {
        while self.sweeps.len() < pass.steps {
            self.sweeps.push(self.sweeps[0].clone());
        }
        self.halos.resize_with(self.sweeps.len(), Default::default);
        let radius = pass.geometry.radii[0] as isize;
        let (start, end) = (layers.start as isize, layers.end as isize);
        for (side, halo) in [start - radius..start, end..end + radius].into_iter().enumerate() {
            let is_outside = halo.end <= 0 || halo.start >= pass.geometry.shape[0] as isize;
            let is_fixed = radius == 0 || (is_outside && pass.borders[0].constant().is_some());
            for halos in &mut self.halos[..if is_fixed { pass.steps } else { 1 }] {
                pass.copy_layers(cells, 0, halo.clone(), &mut halos[side]);
            }
            if pass.steps > 1 && !is_fixed {
                self.save_later_halos(cells, halo, side, pass, update)?;
            }
        }
        Ok(())
    }

    /// Works out a `halo` for each later step, by stepping a copy of the few layers that it depends on.
    fn save_later_halos(
        &mut self,
        cells: &[A],
        halo: Range<isize>,
        side: usize,
        pass: &Pass<A, impl Fn(A) -> N::Value>,
        update: Update<A, N>,
    ) -> Result<()> {
        let (length, radius) = (pass.geometry.shape[0] as isize, pass.geometry.radii[0] as isize);
        let needed_for = |steps_left: usize| {
            let reach = steps_left as isize * radius;
            if matches!(pass.borders[0], Border::Wrap) {
                return halo.start - reach..halo.end + reach;
            }
            // Beyond the edge, a mirror shows the `radius + 1` layers that are nearest to that edge.
            let (start, end) = (halo.start.min(length - 1 - radius), halo.end.max(radius + 1));
            (start - reach).max(0)..(end + reach).min(length)
        };
        let [mut copy, mut kept] = [Vec::new(), Vec::new()];
        let (mut known, mut around) = (needed_for(pass.steps - 1), [Vec::new(), Vec::new()]);
        pass.copy_layers(cells, 0, known.clone(), &mut copy);
        for step in 1..pass.steps {
            let next = needed_for(pass.steps - 1 - step);
            pass.copy_layers(&copy, known.start, next.start - radius..next.start, &mut around[0]);
            pass.copy_layers(&copy, known.start, next.end..next.end + radius, &mut around[1]);
            pass.copy_layers(&copy, known.start, next.clone(), &mut kept);
            std::mem::swap(&mut copy, &mut kept);
            known = next;
            self.sweeps[0].rewind();
            let all = known.len() + 2 * radius as usize;
            self.sweeps[0].advance(&mut copy, &around, all, pass, update)?;
            pass.copy_layers(&copy, known.start, halo.clone(), &mut self.halos[step][side]);
        }
        Ok(())
    }

    /// Steps the band's own `cells`, once its halos have been saved.
    pub fn run(
        &mut self,
        cells: &mut [A],
        pass: &Pass<A, impl Fn(A) -> N::Value>,
        update: Update<A, N>,
    ) -> Result<()> {
        let (radius, chunk) = (pass.geometry.radii[0], self.neighbours().window().chunk);
        let layer_bytes = (pass.geometry.layer * size_of::<A>()).max(1);
        let turn = (TURN_BYTES / layer_bytes).max(1).next_multiple_of(chunk);
        let all = cells.len() / pass.geometry.layer + 2 * radius;
        let sweeps = &mut self.sweeps[..pass.steps];
        sweeps.iter_mut().for_each(Sweep::rewind);
        while sweeps[0].entered < all {
            let mut limit = if pass.steps == 1 { all } else { all.min(sweeps[0].entered + turn) };
            for (sweep, halos) in sweeps.iter_mut().zip(&self.halos) {
                sweep.advance(cells, halos, limit, pass, update)?;
                // The next sweep may take in the layers that this one has finished.
                limit =
                    if sweep.entered == all { all } else { sweep.entered.saturating_sub(radius) };
            }
        }
        Ok(())
    }
}

impl<A: Copy, M> Pass<'_, A, M> {
    /// Makes `copy` hold the layers at `indices`, which may lie in the border. `cells` starts at the
    /// layer `first`.
    fn copy_layers(&self, cells: &[A], first: isize, indices: Range<isize>, copy: &mut Vec<A>) {
        copy.clear();
        let indices = indices.start - first..indices.end - first;
        self.borders[0].append(cells, self.geometry.layer, indices, copy);
    }
}

impl<N: Neighbours> Sweep<N> {
    fn rewind(&mut self) {
        self.entered = 0;
        self.neighbours.window().rewind();
    }

    /// Takes in layers until `limit` of them have entered, and updates those that are then ready.
    fn advance<A: Copy>(
        &mut self,
        band: &mut [A],
        [before, after]: &[Vec<A>; 2],
        limit: usize,
        pass: &Pass<A, impl Fn(A) -> N::Value>,
        update: Update<A, N>,
    ) -> Result<()> {
        let (layer, radius) = (pass.geometry.layer, pass.geometry.radii[0]);
        while self.entered < limit {
            let count = (limit - self.entered).min(self.neighbours.window().chunk);
            let (mut start, mut end) = (self.entered * layer, (self.entered + count) * layer);
            let entering = [&before[..], band, after].map(|cells| {
                let part = &cells[start.min(cells.len())..end.min(cells.len())];
                (start, end) = (start.saturating_sub(cells.len()), end.saturating_sub(cells.len()));
                part
            });
            for cells in entering.iter().filter(|cells| !pass.is_checked && !cells.is_empty()) {
                self.neighbours.check(cells, pass.measure)?;
            }
            self.neighbours.window().push(entering, count, pass.borders, pass.measure);

            let first = self.entered.saturating_sub(2 * radius);
            self.entered += count;
            let ready = self.entered.saturating_sub(2 * radius) - first;
            self.neighbours.take_in(ready);
            if ready > 0 {
                update(&mut band[first * layer..][..ready * layer], &self.neighbours);
            }
        }
        Ok(())
    }
}
