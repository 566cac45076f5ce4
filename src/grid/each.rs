//! Shows a rule each of a cell's neighbours.

use super::Neighbourhood;
use super::sweep::Neighbours;
use super::window::{Arrangement, Geometry, Place, Window};
use crate::array::Border;
use crate::error::counted;
use crate::simd::vectorised;
use crate::{Error, Result};

/// `N` shifted slices of the window, one for each neighbour.
#[derive(Clone)]
pub(super) struct Each<A, const N: usize> {
    pub window: Window<A>,
    places: [Place; N],
    /// Where those places lie in the buffer at present.
    pub starts: [usize; N],
}

impl<A: Copy + Send + Sync + 'static, const N: usize> Neighbours for Each<A, N> {
    type Value = A;
    type Weight = u8;

    fn new<C>(
        neighbourhood: &Neighbourhood,
        geometry: &Geometry,
        borders: &[Border<C>],
        filler: A,
    ) -> Result<Self> {
        let mut window = Window::new(geometry, borders, Arrangement::Any);
        let weights = neighbourhood.to_weights(geometry.shape.len());
        let weighted = window.places(&geometry.widths).zip(weights.iter());
        let places: Vec<Place> =
            weighted.filter(|(_, weight)| **weight != 0).map(|it| it.0).collect();
        let places = places.try_into().map_err(|places: Vec<Place>| {
            let (taken, given) = (counted(N, "neighbour"), places.len());
            Error::setup(format!("the rule takes {taken}, and the neighbourhood has {given}"))
        })?;
        window.allocate(0, filler);
        Ok(Self { window, places, starts: [0; N] })
    }

    fn window(&mut self) -> &mut Window<A> {
        &mut self.window
    }

    fn take_in(&mut self, ready: usize) {
        self.starts = self.places.map(|place| self.window.locate(place, ready));
    }
}

/// Applies `rule` to each of the `cells`, and to its values in the `N` slices of the window at `starts`.
pub(super) fn apply<A: Copy, V: Copy, const N: usize>(
    cells: &mut [A],
    window: &Window<V>,
    starts: [usize; N],
    mut rule: impl FnMut(A, [V; N]) -> A,
) {
    let (buffer, rows) = (window.buffer(), &window.rows);
    let length = buffer.len() - starts.iter().max().unwrap_or(&0);
    let slices = starts.map(|start| &buffer[start..][..length]);
    vectorised!({
        // Slices of one known length need only one bounds check for each row.
        let mut slices = slices;
        (0..N).for_each(|neighbour| slices[neighbour] = &slices[neighbour][..length]);
        for (row, &start) in cells.chunks_mut(rows.length).zip(&rows.starts) {
            update_row(row, slices, start, buffer[0], &mut rule);
        }
    });
}

/// `N` is a constant, so the compiler unrolls the inner loops and vectorises the one along the row.
#[inline(always)]
fn update_row<A: Copy, V: Copy, const N: usize>(
    row: &mut [A],
    mut slices: [&[V]; N],
    start: usize,
    filler: V,
    rule: &mut impl FnMut(A, [V; N]) -> A,
) {
    let (length, mut values) = (row.len(), [filler; N]);
    for slice in &mut slices {
        *slice = &slice[start..][..length];
    }
    for index in 0..length {
        for neighbour in 0..N {
            // Slicing again lets the compiler drop the bounds check before it unrolls this loop.
            // Otherwise it leaves the last vector of every row to scalar code.
            values[neighbour] = slices[neighbour][..length][index];
        }
        row[index] = rule(row[index], values);
    }
}
