//! The buffers that a grid keeps between steps, and how its work is divided among threads and passes.

use std::any::Any;

use super::Neighbourhood;
use super::sweep::{Band, Neighbours, Pass, Update};
use super::window::{CHUNK_BYTES, Geometry};
use crate::array::Border;
use crate::{Result, threads};

/// Fewer updates of a cell than this are not worth waking another thread for.
pub(crate) const UPDATES_PER_THREAD: usize = 400_000;
/// A grid up to this size stays in a core's own cache, so several steps in a pass would gain nothing.
const CACHED_BYTES: usize = 512 << 10;
/// The most steps in one pass. A pass still takes the fewest if its windows outgrow the core's cache,
/// because the shared cache is faster than memory too.
const STEPS_PER_PASS: std::ops::RangeInclusive<usize> = 4..=16;

/// The workspace of the last step. Its type depends on the rule.
#[derive(Default)]
pub(super) struct Cache(Option<Box<dyn Any + Send + Sync>>);

/// With this, a step allocates nothing if the one before had the same neighbourhood and shape.
pub(super) struct Workspace<A, N: Neighbours> {
    neighbourhood: Neighbourhood<N::Weight>,
    geometry: Geometry,
    /// There is at least one.
    pub bands: Vec<Band<A, N>>,
}

impl Cache {
    /// The workspace for a grid of this `shape`, which has cells: the last one if it suits, or a new one.
    pub fn workspace<A: Copy + Send + Sync + 'static, N: Neighbours>(
        &mut self,
        neighbourhood: &Neighbourhood<N::Weight>,
        shape: &[usize],
        borders: &[Border<A>],
        filler: N::Value,
    ) -> Result<&mut Workspace<A, N>> {
        if shape.is_empty() {
            // A lone value is stepped as a line of one cell.
            let weights = neighbourhood.to_weights(0).into_owned().into_flat();
            return self.workspace(&Neighbourhood::weights(&weights), &[1], borders, filler);
        }
        let last = self.0.as_ref().and_then(|any| any.downcast_ref::<Workspace<A, N>>());
        if !last.is_some_and(|it| it.geometry.shape == shape && it.neighbourhood == *neighbourhood)
        {
            self.0 = None;
            let radii = Vec::from_iter((0..shape.len()).map(|axis| neighbourhood.radius(axis)));
            let widths = radii.iter().map(|radius| 2 * radius + 1).collect();
            let layer = shape[1..].iter().product();
            let geometry = Geometry { shape: shape.to_vec(), radii, widths, layer };
            let bands = vec![Band::<A, N>::new(N::new(neighbourhood, &geometry, borders, filler)?)];
            let neighbourhood = neighbourhood.clone();
            self.0 = Some(Box::new(Workspace { neighbourhood, geometry, bands }));
        }
        Ok(self.0.as_mut().and_then(|any| any.downcast_mut()).expect("a workspace of this type"))
    }
}

impl<A: Copy + Send + Sync, N: Neighbours> Workspace<A, N> {
    /// One step, which updates the cells in order on the calling thread.
    pub fn step_in_order(
        &mut self,
        cells: &mut [A],
        borders: &[Border<A>],
        measure: &impl Fn(A) -> N::Value,
        update: Update<A, N>,
    ) -> Result<()> {
        let pass = Pass { geometry: &self.geometry, borders, measure, steps: 1, is_checked: true };
        self.bands[0].save_halos(cells, 0..self.geometry.shape[0], &pass, update)?;
        self.bands[0].run(cells, &pass, update)
    }

    /// Takes `steps` steps on at most `most_threads` threads, where 0 means all, and with at most
    /// `most_sweeps` windows in memory. The cells of a single step must have been checked.
    pub fn run(
        &mut self,
        cells: &mut [A],
        borders: &[Border<A>],
        steps: usize,
        (most_threads, most_sweeps): (usize, usize),
        measure: &(impl Fn(A) -> N::Value + Sync),
        update: &(dyn Fn(&mut [A], &N) + Sync),
    ) -> Result<()> {
        let (layers, layer) = (self.geometry.shape[0], self.geometry.layer);
        let useful = cells.len() * steps.min(*STEPS_PER_PASS.start()) / UPDATES_PER_THREAD;
        let threads = threads::count(useful.min(layers).min(most_sweeps), most_threads);
        let thickness = layers.div_ceil(threads);
        let per_pass =
            self.steps_per_pass(size_of_val(cells), thickness).min(most_sweeps / threads);
        while self.bands.len() < threads {
            self.bands.push(self.bands[0].clone());
        }

        let (geometry, is_checked) = (&self.geometry, steps == 1);
        let mut results = vec![Ok(()); threads];
        for done in (0..steps).step_by(per_pass) {
            let steps = per_pass.min(steps - done);
            let pass = Pass { geometry, borders, measure, steps, is_checked };
            let bands = self.bands.iter_mut().zip(&mut results).zip((0..layers).step_by(thickness));
            let save_halos =
                |((band, result), start): ((&mut Band<A, N>, &mut Result<()>), usize)| {
                    let own = start..layers.min(start + thickness);
                    *result = band.save_halos(cells, own, &pass, &mut &*update);
                };
            // The halos of a single step are only copied, which is too quick to share.
            if steps == 1 {
                bands.for_each(save_halos)
            } else {
                threads::for_each(bands, save_halos)
            }
            results.iter().try_for_each(Clone::clone)?;

            let bands = self.bands.iter_mut().zip(&mut results);
            let bands = bands.zip(cells.chunks_mut(thickness * layer));
            threads::for_each(bands, |((band, result), cells)| {
                *result = band.run(cells, &pass, &mut &*update);
            });
            results.iter().try_for_each(Clone::clone)?;
        }
        Ok(())
    }

    /// How many steps to take in one pass over a grid of so many `bytes`, in bands of this `thickness`.
    fn steps_per_pass(&mut self, bytes: usize, thickness: usize) -> usize {
        if bytes <= CACHED_BYTES {
            return 1;
        }
        let window_bytes = size_of_val(self.bands[0].neighbours().window().buffer());
        let fitting = CACHED_BYTES / window_bytes.max(1);
        // The layers near the ends of a band are stepped twice, to find the halos. Keep that share small.
        let worthwhile = thickness / (16 * self.geometry.radii[0]).max(1);
        fitting.clamp(*STEPS_PER_PASS.start(), *STEPS_PER_PASS.end()).min(worthwhile).max(1)
    }
}

/// The most memory that one sweep takes, for a grid of these `sides` whose window holds values of
/// `element` bytes.
pub(crate) fn sweep_bytes(
    sides: impl Iterator<Item = f64>,
    radius: impl Fn(usize) -> usize,
    element: usize,
) -> f64 {
    let mut padded = sides.enumerate().map(|(axis, side)| side + 2.0 * radius(axis) as f64);
    let Some(layers) = padded.next() else { return element as f64 };
    let layer = padded.product::<f64>() * element as f64;
    // The window, the halos and the partial sums each have a few layers for each step of the radius.
    (8.0 * radius(0) as f64 + 8.0) * layer + (layers * layer * 3.0).min(2.0 * CHUNK_BYTES as f64)
}
