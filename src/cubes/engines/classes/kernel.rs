//! The three operations of `classes` on whole planes: sum 3 × 3 boxes, add totals, and apply the rule.
//!
//! In a plane of totals, each vector of 256 cells has one vector for each bit of their totals.

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use crate::cubes::engines::Job;
use crate::cubes::engines::adders::{
    Bits, Circuit, LANES, Words, add_columns, add_saturating, full_adder, load, store, with_circuit,
};

/// The arithmetic for one rule.
pub trait Kernel: Send {
    /// The 3 × 3 totals of a plane of this `width`, whose border is empty.
    fn own_totals(&self, plane: &[u64], width: usize, totals: &mut [Words]);

    /// The saturating sum of three planes of totals.
    fn add(&self, terms: [&[Words]; 3], sum: &mut [Words]);

    /// The `next` state of a plane.
    fn apply(&self, plane: &[u64], totals: &[Words], next: &mut [u64]);
}

pub fn for_job(job: &Job) -> Box<dyn Kernel> {
    let level = crate::simd::level();
    with_circuit!(job.rule(), job.dims, rule, P => Box::new(Adders::<P, _> { level, rule }))
}

/// The kernel for totals of `P` bits.
struct Adders<const P: usize, C> {
    level: Level,
    rule: C,
}

impl<const P: usize, C: Circuit> Kernel for Adders<P, C> {
    fn own_totals(&self, plane: &[u64], width: usize, totals: &mut [Words]) {
        // The shifted reads go one row and one cell beyond each end, so the plane is copied with padding.
        let guard = width / 64 + 2;
        let mut words = vec![0; plane.len() + 2 * guard];
        words[guard..][..plane.len()].copy_from_slice(plane);
        dispatch!(self.level, simd => {
            for (i, total) in totals.as_chunks_mut::<P>().0.iter_mut().enumerate() {
                let at = 64 * (guard + LANES * i);
                let left = column(simd, &words, at - 1, width);
                let middle = column(simd, &words, at, width);
                let right = column(simd, &words, at + 1, width);
                store(add_columns(simd, [left, middle, right]), total);
            }
        });
    }

    fn add(&self, terms: [&[Words]; 3], sum: &mut [Words]) {
        let [a, b, c] = terms.map(|term| term.as_chunks::<P>().0);
        dispatch!(self.level, simd => {
            for (((sum, a), b), c) in sum.as_chunks_mut::<P>().0.iter_mut().zip(a).zip(b).zip(c) {
                store(add_saturating(simd, [load(simd, a), load(simd, b), load(simd, c)]), sum);
            }
        });
    }

    fn apply(&self, plane: &[u64], totals: &[Words], next: &mut [u64]) {
        let (plane, totals) = (plane.as_chunks().0, totals.as_chunks::<P>().0);
        dispatch!(self.level, simd => {
            for ((next, alive), total) in next.as_chunks_mut().0.iter_mut().zip(plane).zip(totals) {
                let alive = Bits::load_array_ref(simd, alive);
                self.rule.next(simd, load(simd, total), alive).store_array(next);
            }
        });
    }
}

/// The sum of each of the 256 cells from bit `at` on, and the cells above and below it.
#[inline(always)]
fn column<S: Simd>(simd: S, words: &[u64], at: usize, width: usize) -> [Bits<S>; 2] {
    let (above, below) = (shifted(simd, words, at - width), shifted(simd, words, at + width));
    full_adder(above, shifted(simd, words, at), below)
}

/// The 256 cells from bit `at` on.
#[inline(always)]
fn shifted<S: Simd>(simd: S, words: &[u64], at: usize) -> Bits<S> {
    let (words, shift) = (&words[at / 64..][..LANES + 1], (at % 64) as u32);
    let (low, high) =
        (Bits::from_slice(simd, &words[..LANES]), Bits::from_slice(simd, &words[1..]));
    // A shift by 64 is not allowed, so the high words are shifted in two steps.
    (low >> shift) | (high << 1 << (63 - shift))
}
