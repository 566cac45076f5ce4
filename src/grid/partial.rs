//! Partial sums, which make a wide neighbourhood cost little more than a narrow one.
//!
//! - Integers keep *running sums* down the first axis: add the layer that enters, and subtract the one
//!   that leaves. They may wrap on the way to a sum that fits.
//! - Floats never subtract, because a NaN or a rounding error would then spread to distant cells. A box
//!   of them is summed by doubling, axis by axis, on the two sides of its middle cell.

use indexmap::IndexSet;
use ndarray::ArrayD;
use num_traits::Zero;

use super::sums::numbers_in;
use super::window::{Arrangement, Geometry, Place, Window};
use super::{Neighbourhood, Summand};
use crate::array::{Arithmetic, Border, add, offset_of, offsets, sum_by_doubling};
use crate::simd::vectorised;

/// A column of the neighbourhood that is any taller is quicker to keep as a running sum.
const TALLEST_PLAIN_COLUMN: usize = 3;
/// A box with more cells than this is quicker to sum axis by axis: with running sums, and without.
const LARGEST_PLAIN_BOX: [f64; 2] = [9.0, 21.0];
/// A running sum works on a layer at a time, which is slow if a layer has fewer cells than this.
const SMALLEST_RUNNING_LAYER: usize = 16;
/// If a layer's sums would read fewer bytes than about this, it is quicker to sum many layers at a time.
const SMALLEST_RUNNING_BYTES: f64 = 4096.0;

/// How to sum a neighbourhood.
pub(super) struct Plan<S: Summand> {
    pub window: Window<S>,
    pub partial: Partial<S>,
    pub terms: Vec<(Place, S::Weight)>,
    /// The sum of the absolute values of the neighbourhood's weights.
    pub total_weight: u128,
}

/// The partial sums, which lie in the window's scratch space.
#[derive(Clone)]
pub(super) struct Partial<S: Summand> {
    /// For each running sum, the layer of the neighbourhood that enters it and the layer that leaves.
    columns: Vec<[usize; 2]>,
    /// For a box, the stride and the radius of each axis that is summed by doubling.
    axes: Vec<(usize, usize)>,
    /// The neighbourhood's height along the first axis.
    height: usize,
    doubling: [Vec<S::Weight>; 2],
    boxes: [Vec<S::Weight>; 2],
}

impl<S: Summand> Plan<S> {
    pub fn new<A>(
        neighbourhood: &Neighbourhood<S::Weight>,
        geometry: &Geometry,
        borders: &[Border<A>],
    ) -> Self {
        let widths = &geometry.widths;
        let layer: usize = geometry.shape.iter().zip(widths).skip(1).map(|(s, w)| s + w).product();
        let volume: f64 = widths.iter().map(|&width| width as f64).product();
        let suits_running = S::Weight::LARGEST.is_some() && layer >= SMALLEST_RUNNING_LAYER;
        let layer_bytes = (layer * size_of::<S>()) as f64;
        let has_columns = suits_running
            && widths[0] > TALLEST_PLAIN_COLUMN
            && layer_bytes * volume >= 4.0 * SMALLEST_RUNNING_BYTES;
        let may_run = suits_running && layer_bytes * widths[0] as f64 >= SMALLEST_RUNNING_BYTES;
        let is_wide = volume > LARGEST_PLAIN_BOX[usize::from(!may_run)];
        let even_box = neighbourhood.as_even_box().filter(|_| is_wide);
        let arrangement = match even_box {
            Some(_) if may_run => Arrangement::Ring,
            Some(_) => Arrangement::Contiguous,
            None if has_columns => Arrangement::Ring,
            None => Arrangement::Any,
        };

        let (columns, axes, doubling, boxes) = Default::default();
        let partial = Partial { columns, axes, height: widths[0], doubling, boxes };
        let window = Window::new(geometry, borders, arrangement);
        let mut plan = Self { window, partial, terms: Vec::new(), total_weight: 0 };
        if let Some((middle, around)) = even_box {
            let others = around.magnitude().saturating_mul(volume as u128 - 1);
            plan.total_weight = others.saturating_add(middle.magnitude());
            plan.add_box(&geometry.radii, middle, around, may_run);
        } else {
            let weights = neighbourhood.to_weights(widths.len());
            plan.total_weight = weights.fold(0, |sum, it| it.magnitude().saturating_add(sum));
            if has_columns {
                plan.add_columns(&weights);
            } else {
                plan.terms = plan.window.places(widths).zip(weights.iter().copied()).collect();
            }
        }
        plan.window.zero = (!plan.partial.columns.is_empty()).then_some(S::ZERO);
        plan
    }

    /// A mask is a bundle of columns along the first axis. Columns with the same top and bottom are
    /// shifted slices of one running sum.
    fn add_columns(&mut self, weights: &ArrayD<S::Weight>) {
        let (height, strides) = (self.partial.height, &self.window.strides);
        let offsets = offsets(&weights.shape()[1..], &strides[1..]);
        let weights = weights.to_shape((height, offsets.len())).expect("the same weights");
        let mut columns = IndexSet::new();
        for (column, offset) in weights.columns().into_iter().zip(offsets) {
            let mut top = 0;
            for run in column.to_vec().chunk_by(PartialEq::eq) {
                let layers = top..top + run.len();
                top = layers.end;
                if run.len() > TALLEST_PLAIN_COLUMN && !run[0].is_zero() {
                    // The ring has `height + 1` layers, so the one before layer 0 is layer `height`.
                    let (index, _) = columns.insert_full([layers.end - 1, layers.start + height]);
                    let offset = index * strides[0] + offset;
                    self.terms.push((Place { layer: None, offset }, run[0]));
                } else {
                    self.terms.extend(layers.map(|at| (Place { layer: Some(at), offset }, run[0])));
                }
            }
        }
        self.partial.columns = columns.into_iter().collect();
    }

    fn add_box(&mut self, radii: &[usize], middle: S::Weight, around: S::Weight, may_run: bool) {
        let Self { window, partial, terms, .. } = self;
        let axes = window.strides.iter().copied().zip(radii.iter().copied());
        partial.axes = axes.skip(usize::from(may_run)).filter(|&(_, radius)| radius > 0).collect();
        let offset = offset_of(&radii[1..], &window.strides[1..]);
        let own_cell = Place { layer: Some(radii[0]), offset };
        let in_scratch = |offset| Place { layer: None, offset };
        if may_run {
            partial.columns = vec![[partial.height - 1, partial.height]];
            let whole_box = in_scratch(partial.axes.len() * window.strides[0]);
            return terms.extend([(whole_box, around), (own_cell, middle.minus(around))]);
        }
        for (index, &(stride, radius)) in partial.axes.iter().enumerate() {
            let to_middle: usize = partial.axes[index + 1..].iter().map(|(s, r)| s * r).sum();
            let before = index * window.scratch + to_middle;
            terms.extend(
                [before, before + (radius + 1) * stride].map(|it| (in_scratch(it), around)),
            );
        }
        terms.push((own_cell, middle));
    }
}

impl<S: Summand> Partial<S> {
    /// The number of cells that the partial sums need in the scratch space.
    pub fn scratch(&self, window: &Window<S>) -> usize {
        match self.columns.len() {
            0 => self.axes.len() * window.scratch,
            columns => (columns + self.axes.len()) * window.strides[0],
        }
    }

    /// Takes in the layers that have just entered the window. They complete `ready` neighbourhoods.
    #[inline]
    pub fn update(&mut self, window: &mut Window<S>, ready: usize) {
        if !self.columns.is_empty() {
            self.update_running_sums(window, ready > 0);
        } else if !self.axes.is_empty() && ready > 0 {
            self.sum_box_sides(window, ready);
        }
    }

    /// Moves each running sum on by a layer. A box then needs a window sum along each other axis.
    #[inline(never)]
    fn update_running_sums(&mut self, window: &mut Window<S>, is_ready: bool) {
        let (layer, parts) = (window.strides[0], numbers_in::<S>());
        vectorised!({
            for (index, column) in self.columns.iter().enumerate() {
                let start = |layer| window.locate(Place { layer: Some(layer), offset: 0 }, 1);
                let (entering, leaving) = (start(column[0]), start(column[1]));
                let (ring, scratch) = window.split_mut();
                let sums = S::numbers_mut(&mut scratch[index * layer..][..layer]);
                let changes =
                    S::numbers(&ring[entering..]).iter().zip(S::numbers(&ring[leaving..]));
                for (sum, (&enters, &leaves)) in sums.iter_mut().zip(changes) {
                    *sum = sum.plus(enters).minus(leaves);
                }
            }
            for (index, &(stride, radius)) in self.axes.iter().enumerate().filter(|_| is_ready) {
                let layers = &mut window.split_mut().1[index * layer..];
                let (cells, sums) = S::numbers_mut(layers).split_at_mut(layer * parts);
                sum_by_doubling(cells, stride * parts, 2 * radius + 1, &mut self.doubling, sums);
            }
        });
    }

    /// Along each axis in turn, sums every `radius` consecutive cells. Two of those sums lie on the
    /// two sides of a middle cell, and are terms. With that cell they make the input of the next axis.
    #[inline(never)]
    fn sum_box_sides(&mut self, window: &mut Window<S>, ready: usize) {
        let first = window.locate(Place { layer: Some(0), offset: 0 }, ready);
        let (length, parts) = ((ready + self.height - 1) * window.strides[0], numbers_in::<S>());
        let (layers, scratch) = window.split_mut();
        let [boxes, wider] = &mut self.boxes;
        let axes = self.axes.iter().zip(scratch.chunks_mut(layers.len())).enumerate();
        vectorised!(for (index, (&(stride, radius), sides)) in axes {
            let cells =
                if index == 0 { S::numbers(&layers[first..][..length]) } else { &boxes[..] };
            let (sides, stride) = (S::numbers_mut(sides), stride * parts);
            sum_by_doubling(cells, stride, radius, &mut self.doubling, sides);
            if index + 1 < self.axes.len() {
                wider.resize(cells.len() - 2 * radius * stride, S::Weight::zero());
                add(wider, sides, &cells[radius * stride..], Some(&sides[(radius + 1) * stride..]));
                std::mem::swap(boxes, wider);
            }
        });
    }
}
