//! Seeded patterns. A seed gives the same pattern on every machine.
//!
//! A `shape` is an array's, `[.., z, y, x]`, with two or more axes. Its first cell is at 0 on each.

use ndarray::{Dimension, indices};

use super::model::bounds::volume;
use super::model::builder::pack;
use super::{Builder, Pattern, check_dims};
use crate::Remedy::{Lower, Raise};
use crate::Setting::{Density, Dims, MaxMemory, Size};
use crate::limits::{self, MAX_COORDINATE};
use crate::random::Random;
use crate::{Error, Result};

/// A soup: each cell of `shape` is alive with probability `density`.
///
/// ```
/// let soup = overcompute::cubes::generate::soup(&[100, 100], 0.35, 1, 1 << 30)?;
/// assert!((3300..3700).contains(&soup.population()));
/// # Ok::<(), overcompute::Error>(())
/// ```
///
/// # Errors
/// A density outside 0 to 1, or a shape that is empty or too large for `max_memory` bytes.
pub fn soup(shape: &[usize], density: f64, seed: u64, max_memory: u64) -> Result<Pattern> {
    check(shape, density)?;
    let (&width, outer) = shape.split_last().expect("checked");
    let strips = volume(outer.iter().chain([&width.div_ceil(64)]).map(|&side| side as f64));
    let bytes = strips * 16.0 * (shape.len() + 1) as f64;
    limits::check_memory("a soup of this size", bytes, max_memory)
        .map_err(|error| error.with_remedies([Lower(Size), Lower(Dims), Raise(MaxMemory)]))?;

    let (mut random, mut cells) = (Random::new(seed), Builder::new(shape.len(), u64::MAX));
    for index in indices(outer) {
        let row: Vec<i64> = index.slice().iter().map(|&at| at as i64).collect();
        for x in (0..width).step_by(64) {
            let bits = pack((x..width.min(x + 64)).map(|_| random.chance(density)));
            cells.word(&row, x as i64, bits)?;
        }
    }
    Ok(cells.finish())
}

/// Oscillators scattered over `shape`, which keep `occupancy` of its cells alive under B3/S23.
///
/// In a plane they are blinkers. A blinker explodes in more dimensions, so there they are 2 × 2
/// blocks, of period 1. They lie on a lattice that keeps them apart, which bounds `occupancy`:
/// 18.75% in a plane, 8.3% in 3-D, and a third as much for each further axis.
///
/// # Errors
/// An occupancy above that bound or below one oscillator, or a pattern too large for `max_memory` bytes.
pub fn oscillators(shape: &[usize], occupancy: f64, seed: u64, max_memory: u64) -> Result<Pattern> {
    check(shape, occupancy)?;
    let dims = shape.len();
    let cells_each = if dims == 2 { 3.0 } else { 4.0 };
    let lattice = lattice(shape);
    let places = lattice.iter().try_fold(1u64, |all, &(places, _)| all.checked_mul(places));
    let places = places.ok_or_else(|| Error::limit("this size has more than 2^64 places"))?;

    let cells = volume(shape.iter().map(|&side| side as f64));
    let count = (occupancy * cells / cells_each).round();
    if count > places as f64 {
        let most = (1e4 * cells_each * places as f64 / cells).floor() / 1e4;
        let cause =
            format!("oscillators fill at most {most} of this size, so {occupancy} needs a soup");
        return Err(Error::setup(cause));
    }
    if count == 0.0 && occupancy > 0.0 {
        let cause = format!("a density of {occupancy} is less than one oscillator in this size");
        return Err(Error::setup(cause).with_remedies([Raise(Size), Raise(Density)]));
    }
    let bytes = count * 100.0 * (dims + 1) as f64;
    limits::check_memory("this many oscillators", bytes, max_memory)
        .map_err(|error| error.with_remedies([Lower(Size), Lower(Density), Raise(MaxMemory)]))?;

    let (mut random, mut cells) = (Random::new(seed), Builder::new(dims, u64::MAX));
    let chosen: Vec<u64> = random.distinct(count as u64, places).collect();
    for mut place in chosen {
        // The places of the lattice are counted in row-major order.
        let mut corner = vec![0; dims];
        for (at, (places, pitch)) in corner.iter_mut().zip(&lattice).rev() {
            *at = (place % places * pitch) as i64;
            place /= places;
        }
        let rows: &[u64] = match dims {
            2 if random.chance(0.5) => &[0, 0b111],
            2 => &[0b010; 3],
            _ => &[0b11; 2],
        };
        for &bits in rows {
            cells.word(&corner[..dims - 1], corner[dims - 1], bits)?;
            corner[dims - 2] += 1;
        }
    }
    Ok(cells.finish())
}

/// For each axis, the number of positions for an oscillator and the distance between them. The
/// distance is large enough that no two oscillators interact.
fn lattice(shape: &[usize]) -> Vec<(u64, u64)> {
    // A blinker turns within a square of side 3. A block has side 2, and is one layer thick.
    let side_in_plane = if shape.len() == 2 { 3 } else { 2 };
    let along = |(axis, &length): (usize, &usize)| {
        let (pitch, side) = if axis + 2 < shape.len() { (3, 1) } else { (4, side_in_plane) };
        ((length as u64 + pitch - side) / pitch, pitch)
    };
    shape.iter().enumerate().map(along).collect()
}

fn check(shape: &[usize], density: f64) -> Result<()> {
    check_dims(shape.len())?;
    if shape.iter().any(|&side| side == 0 || side as u64 > MAX_COORDINATE as u64) {
        return Err(Error::setup("a side must have from 1 to 10^18 cells"));
    }
    if !(0.0..=1.0).contains(&density) {
        return Err(Error::setup(format!("a density goes from 0 to 1, and this is {density}")));
    }
    Ok(())
}
