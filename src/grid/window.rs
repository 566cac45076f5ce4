//! The padded copy of a few layers, which slides along the first axis of a grid.
//!
//! A *layer* is all the cells at one index of the first axis. In a plane it is a row, and in a line
//! it is one cell. The window holds the layers that the rule is about to update, and their neighbours.
//! So it stays in the cache however large the grid is. It is one flat buffer, in which each neighbour
//! is a shifted slice.
//!
//! - Large layers enter one at a time. The buffer is a ring, so each overwrites the oldest.
//! - Small layers enter many at a time, to spread the overhead of a loop over more cells. They lie
//!   end to end, and when the buffer is full, those that are still needed move to its start.
//!
//! Padding splits a layer into rows, and a short row cannot fill a vector. So an axis of short rows
//! is not padded. The window holds a shifted copy of the layers for each offset along that axis, as
//! `np.roll` would make, and the rows merge into one.

use crate::array::{Border, Margins, Rows, Segment, offset_of, offsets, strides};
use crate::simd::vectorised;

/// The size of a cache line. A vector that straddles two lines takes twice as long to load or store.
const LINE_BYTES: usize = 64;
/// Small layers enter about this many bytes at a time.
pub(super) const CHUNK_BYTES: usize = 16 << 10;
/// The largest layer that counts as small.
const SMALL_LAYER_BYTES: usize = CHUNK_BYTES / 4;
/// The longest row that counts as short, and the widest radius for which its copies pay.
const SHORT_ROW_BYTES: usize = 256;
const COPIED_RADIUS: usize = 2;

/// The shape of a grid, and the radius of a neighbourhood along each axis. It has at least one axis.
pub(super) struct Geometry {
    pub shape: Vec<usize>,
    pub radii: Vec<usize>,
    /// The sides of the neighbourhood's box.
    pub widths: Vec<usize>,
    /// The number of cells in a layer, without its padding.
    pub layer: usize,
}

/// How the layers of a window must lie in memory.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrangement {
    /// In whichever way is the fastest to read shifted slices from.
    Any,
    /// In a ring, which also keeps the layer that has just left the neighbourhood.
    Ring,
    /// End to end.
    Contiguous,
}

/// Where a shifted slice starts, relative to the first cell that is being updated.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The index of its layer within the neighbourhood, or `None` if it lies in the scratch space.
    pub layer: Option<usize>,
    pub offset: usize,
}

#[derive(Clone)]
pub(super) struct Window<V> {
    /// The buffer starts at `lead`, so that the rows of cells in it start on a cache line.
    memory: Vec<V>,
    lead: usize,
    /// Set if the window has running sums.
    pub zero: Option<V>,
    /// The distance in the buffer from a neighbour to the next along each axis.
    pub strides: Vec<usize>,
    /// The rows of as many layers as can enter at a time.
    pub rows: Rows,
    /// The most layers that can enter at a time. It is 1 for a ring.
    pub chunk: usize,
    /// The cells that the layers and their copies take. The scratch space starts here.
    pub scratch: usize,
    margins: Margins,
    copies: Vec<ShiftedCopy>,
    /// The distance from the corner of a cell's neighbourhood to the cell, within its layer.
    to_middle: usize,
    /// Where the unshifted layers start, how many fit there, and the index after the newest.
    start: usize,
    slots: usize,
    end: usize,
    /// The neighbourhood's radius along the first axis.
    radius: usize,
}

/// A copy of the layers that is shifted along an axis of short rows.
#[derive(Clone)]
struct ShiftedCopy {
    /// Where the copy starts in the buffer.
    start: usize,
    axis: usize,
    row: usize,
    /// The segments of a row, each with its position. They are counted in cells, the longest first.
    segments: Vec<(usize, Segment)>,
}

impl<V: Copy> Window<V> {
    pub fn new<A>(geometry: &Geometry, borders: &[Border<A>], arrangement: Arrangement) -> Self {
        let Geometry { shape, radii, .. } = geometry;
        let last_padded = (1..shape.len()).rfind(|&axis| radii[axis] > 0);
        let copied = last_padded.filter(|&axis| {
            let row_bytes = shape[axis..].iter().product::<usize>() * size_of::<V>();
            let is_short = row_bytes <= SHORT_ROW_BYTES && radii[axis] <= COPIED_RADIUS;
            is_short && arrangement == Arrangement::Any
        });
        let mut widths = radii.clone();
        copied.inspect(|&axis| widths[axis] = 0);
        let mut padded =
            Vec::from_iter(shape.iter().zip(&widths).map(|(side, width)| side + 2 * width));
        if let Some(row) = padded[1..].last_mut().filter(|_| widths[shape.len() - 1] > 0) {
            let line = (LINE_BYTES / size_of::<V>().max(1)).max(1);
            *row = if *row > 4 * line { row.next_multiple_of(line) } else { *row };
        }
        let margins =
            Margins::new(&padded[1..], &shape[1..], &widths[1..], |axis| &borders[axis + 1]);
        let mut strides = strides(&padded);

        let (radius, layer_bytes) = (radii[0], (strides[0] * size_of::<V>()).max(1));
        let (chunk, slots) = match arrangement {
            Arrangement::Ring => (1, 2 * radius + 2),
            Arrangement::Any if layer_bytes > SMALL_LAYER_BYTES => (1, 2 * radius + 1),
            _ => {
                let copies = copied.map_or(1, |axis| 2 * radii[axis] + 1);
                let fitting = CHUNK_BYTES / copies / layer_bytes;
                let chunk = fitting.min(shape[0] + 2 * radius).max(2 * radius).max(1);
                (chunk, chunk + 2 * radius)
            }
        };
        let rows = Rows::new(&[&[chunk], &shape[1..]].concat(), &strides);
        let to_middle = offset_of(&widths[1..], &strides[1..]);

        let (size, mut start, mut copies) = (slots * strides[0], 0, Vec::new());
        if let Some(axis) = copied {
            for index in (0..=2 * radii[axis]).filter(|&index| index != radii[axis]) {
                let shift = index as isize - radii[axis] as isize;
                let segments = row_segments(&borders[axis], shape[axis], strides[axis], shift);
                let row = shape[axis] * strides[axis];
                copies.push(ShiftedCopy { start: index * size, axis, row, segments });
            }
            // The next neighbour along that axis is the same cell of the next copy.
            (start, strides[axis]) = (radii[axis] * size, size);
        }
        Self {
            memory: Vec::new(),
            lead: 0,
            zero: None,
            strides,
            rows,
            chunk,
            scratch: (copies.len() + 1) * size,
            margins,
            copies,
            to_middle,
            start,
            slots,
            end: 0,
            radius,
        }
    }

    /// The place of each cell in a box of these `widths`, in C order.
    pub fn places(&self, widths: &[usize]) -> impl Iterator<Item = Place> + use<V> {
        let within_layer = offsets(&widths[1..], &self.strides[1..]);
        (0..widths[0] * within_layer.len()).map(move |index| Place {
            layer: Some(index / within_layer.len()),
            offset: within_layer[index % within_layer.len()],
        })
    }

    /// Where `place` lies in the buffer, when the newest layers complete the neighbourhoods of `ready`
    /// layers.
    #[inline]
    pub fn locate(&self, place: Place, ready: usize) -> usize {
        let Some(layer) = place.layer else { return self.scratch + place.offset };
        // The slot is less than three times `slots`, so two subtractions do the work of a division.
        let wrap = |slot: usize| slot.min(slot.wrapping_sub(self.slots));
        let slot = wrap(wrap(self.end + self.slots + layer - ready - 2 * self.radius));
        slot * self.strides[0] + place.offset
    }

    /// Forgets the layers, for a new sweep. Running sums start again from `zero`.
    pub fn rewind(&mut self) {
        self.zero.inspect(|&zero| self.memory.fill(zero));
        self.end = 0;
        self.lead = self.memory[self.to_middle..].as_ptr().align_offset(LINE_BYTES) % LINE_BYTES;
    }

    /// Allocates the buffer, with so many cells of scratch space.
    pub fn allocate(&mut self, scratch: usize, filler: V) {
        self.memory = vec![filler; LINE_BYTES + self.scratch + scratch];
    }

    /// The layers, then any shifted copies of them, and then the scratch space.
    pub fn buffer(&self) -> &[V] {
        &self.memory[self.lead..]
    }

    /// The buffer, split where the scratch space starts.
    pub fn split_mut(&mut self) -> (&mut [V], &mut [V]) {
        self.memory[self.lead..].split_at_mut(self.scratch)
    }

    /// Adds the `measure` of `count` layers, which come from one of the `sources` after another, and
    /// pads them.
    pub fn push<A: Copy>(
        &mut self,
        sources: [&[A]; 3],
        count: usize,
        borders: &[Border<A>],
        measure: &impl Fn(A) -> V,
    ) {
        self.make_room(count);
        let (offset, length) = (self.end * self.strides[0], count * self.strides[0]);
        self.end += count;
        let buffer = &mut self.memory[self.lead..];
        let padded = &mut buffer[self.start + offset..][..length];
        let (rows, middle) = (&self.rows, &mut padded[self.to_middle..]);
        vectorised!({
            // If the rows have merged into one, a source may end in the middle of it.
            let (mut row, mut within) = (0, 0);
            for mut cells in sources {
                while !cells.is_empty() {
                    let taken = cells.len().min(rows.length - within);
                    let values = &mut middle[rows.starts[row] + within..][..taken];
                    measure_row(values, &cells[..taken], measure);
                    cells = &cells[taken..];
                    within += taken;
                    if within == rows.length {
                        (row, within) = (row + 1, 0);
                    }
                }
            }
        });

        let constant = |axis: usize| measure(*borders[axis].constant().expect("a constant border"));
        self.margins.fill(padded, |axis| constant(axis + 1));
        for copy in &self.copies {
            let ranges = [self.start, copy.start].map(|at| at + offset..at + offset + length);
            let [from, to] = buffer.get_disjoint_mut(ranges).expect("separate copies");
            copy.fill(from, to, || constant(copy.axis));
        }
    }

    fn make_room(&mut self, count: usize) {
        if self.end + count <= self.slots {
            return;
        }
        let kept = if self.chunk == 1 { 0 } else { 2 * self.radius };
        let (layer, starts) = (self.strides[0], self.copies.iter().map(|copy| copy.start));
        for start in starts.chain([self.start]).filter(|_| kept > 0) {
            let newest = start + (self.end - kept) * layer..start + self.end * layer;
            self.memory[self.lead..].copy_within(newest, start);
        }
        self.end = kept;
    }
}

#[inline(always)]
fn measure_row<A: Copy, V>(mut values: &mut [V], mut cells: &[A], measure: &impl Fn(A) -> V) {
    // The compiler vectorises a copy of cells such as `[f32; 3]` only in chunks of a fixed length.
    if const { !size_of::<A>().is_power_of_two() } {
        while let Some((&chunk, rest)) = cells.split_first_chunk::<16>() {
            let values = values.split_off_mut(..16).expect("a value for each cell");
            for index in 0..16 {
                values[index] = measure(chunk[index]);
            }
            cells = rest;
        }
    }
    for (value, &cell) in values.iter_mut().zip(cells) {
        *value = measure(cell);
    }
}

/// The segments of a row that is shifted along an axis of this `side` and `stride`.
fn row_segments<A>(
    border: &Border<A>,
    side: usize,
    stride: usize,
    shift: isize,
) -> Vec<(usize, Segment)> {
    let (mut segments, mut position) = (Vec::new(), 0);
    for Segment { source, count } in border.segments(shift..side as isize + shift, side) {
        let (source, count) = (source.map(|index| index * stride), count * stride);
        segments.push((position, Segment { source, count }));
        position += count;
    }
    segments.sort_by_key(|(_, segment)| std::cmp::Reverse(segment.count));
    segments
}

impl ShiftedCopy {
    /// Copies the longest segment of every row in one long pass, and then corrects the ends of the rows.
    fn fill<V: Copy>(&self, from: &[V], to: &mut [V], constant: impl Fn() -> V) {
        for (index, &(at, Segment { source, count })) in self.segments.iter().enumerate() {
            match source {
                Some(source) if index == 0 => {
                    let length = from.len() - self.row + count;
                    to[at..][..length].copy_from_slice(&from[source..][..length]);
                }
                // Going down each column is quicker than copying a cell or two in each row.
                Some(source) => {
                    for cell in 0..count {
                        for start in (cell..from.len()).step_by(self.row) {
                            to[start + at] = from[start + source];
                        }
                    }
                }
                None => {
                    for cell in at..at + count {
                        let value = constant();
                        (cell..from.len()).step_by(self.row).for_each(|index| to[index] = value);
                    }
                }
            }
        }
    }
}
