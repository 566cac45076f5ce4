//! Bit-sliced arithmetic on 256 cells at once, shared by every engine that keeps a bit for each cell.
//!
//! A number is an array of *bit planes*, the lowest first: plane k is a vector that holds bit k of
//! all 256 numbers. Addition is then done as in hardware, with XOR for the sum and majority for the
//! carry. A cell's *total* is the number of live cells in the box around it, itself included.

use std::borrow::{Borrow, BorrowMut};

use fearless_simd::{Simd, prelude::*, u64x4};

use crate::cubes::Rule;

/// One bit for each of 256 cells.
pub type Bits<S> = u64x4<S>;

/// The number of 64-bit words in a vector.
pub const LANES: usize = 4;

/// A vector in memory, at any alignment.
pub type Words = [u64; LANES];

/// A vector in memory, aligned so that it never straddles two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Stored(pub Words);

impl Borrow<Words> for Stored {
    fn borrow(&self) -> &Words {
        &self.0
    }
}

impl BorrowMut<Words> for Stored {
    fn borrow_mut(&mut self) -> &mut Words {
        &mut self.0
    }
}

#[inline(always)]
pub fn load<S: Simd, const P: usize>(simd: S, stored: &[impl Borrow<Words>; P]) -> [Bits<S>; P] {
    let mut total = [Bits::splat(simd, 0); P];
    for plane in 0..P {
        total[plane] = Bits::load_array_ref(simd, stored[plane].borrow());
    }
    total
}

#[inline(always)]
pub fn store<S: Simd, const P: usize>(total: [Bits<S>; P], out: &mut [impl BorrowMut<Words>; P]) {
    for plane in 0..P {
        total[plane].store_array(out[plane].borrow_mut());
    }
}

/// The number of bit planes that a total needs. It must either reach the rule's cap, above which
/// all totals are treated alike, or count a whole box of 3^`dims` cells.
pub fn total_bits(rule: &Rule, dims: usize) -> usize {
    match (rule.cap(), dims) {
        _ if *rule == Rule::LIFE => 3,
        (..16, _) | (_, 2) => 4,
        (..32, _) | (_, 3) => 5,
        _ => 8,
    }
}

/// Evaluates `$body` with the best [`Circuit`] for a rule, so that the body is compiled for each.
///
/// The first form is for one plane, whose totals are at most 9. The second is for any number of
/// dimensions, and also defines a constant that is the rule's [`total_bits`].
macro_rules! with_circuit {
    ($rule:expr, $circuit:ident => $body:expr) => {{
        use $crate::cubes::engines::adders::{Life, Polynomial, with_circuit};
        match *$rule == $crate::cubes::Rule::LIFE {
            true => with_circuit!(@bind $circuit = Life, _BITS = 4, $body),
            false => with_circuit!(@bind $circuit = Polynomial::<10>::new($rule), _BITS = 4, $body),
        }
    }};
    ($rule:expr, $dims:expr, $circuit:ident, $bits:ident => $body:expr) => {{
        use $crate::cubes::engines::adders::{Life, Polynomial, total_bits, with_circuit};
        match total_bits($rule, $dims) {
            3 => with_circuit!(@bind $circuit = Life, $bits = 3, $body),
            4 => with_circuit!(@bind $circuit = Polynomial::<16>::new($rule), $bits = 4, $body),
            5 => with_circuit!(@bind $circuit = Polynomial::<32>::new($rule), $bits = 5, $body),
            _ => with_circuit!(@bind $circuit = Polynomial::<256>::new($rule), $bits = 8, $body),
        }
    }};
    (@bind $circuit:ident = $value:expr, $bits:ident = $count:literal, $body:expr) => {{
        const $bits: usize = $count;
        let $circuit = $value;
        $body
    }};
}
pub(crate) use with_circuit;

/// The sum and the carry of three bits.
#[inline(always)]
pub fn full_adder<S: Simd>(a: Bits<S>, b: Bits<S>, c: Bits<S>) -> [Bits<S>; 2] {
    let odd = a ^ b;
    [odd ^ c, (a & b) | (odd & c)]
}

/// The sum of three numbers of two bits each, in `P` planes. It saturates if `P` is 3.
#[inline(always)]
pub fn add_columns<S: Simd, const P: usize>(simd: S, [a, b, c]: [[Bits<S>; 2]; 3]) -> [Bits<S>; P] {
    let [ones, carry] = full_adder(a[0], b[0], c[0]);
    let [twos, fours] = full_adder(a[1], b[1], c[1]);
    let (twos, carry) = (twos ^ carry, twos & carry);
    let (fours, eights) = (fours ^ carry, fours & carry);
    let mut sum = [Bits::splat(simd, 0); P];
    if P > 3 {
        sum[..4].copy_from_slice(&[ones, twos, fours, eights]);
    } else {
        sum.copy_from_slice(&[ones | eights, twos | eights, fours | eights]);
    }
    sum
}

/// The sum of three numbers, saturating at 2^P − 1.
#[inline(always)]
pub fn add_saturating<S: Simd, const P: usize>(
    simd: S,
    [a, b, c]: [[Bits<S>; P]; 3],
) -> [Bits<S>; P] {
    let zero = Bits::splat(simd, 0);
    let (mut sum, mut saved, mut ripple) = ([zero; P], zero, zero);
    for plane in 0..P {
        let [odd, carry] = full_adder(a[plane], b[plane], c[plane]);
        [sum[plane], ripple] = full_adder(odd, saved, ripple);
        saved = carry;
    }
    for plane in &mut sum {
        *plane |= saved | ripple;
    }
    sum
}

/// A rule as boolean logic, from a cell's state and the bit planes of its total to its next state.
pub trait Circuit: Send + Sync + 'static {
    fn next<S: Simd, const P: usize>(
        &self,
        simd: S,
        total: [Bits<S>; P],
        alive: Bits<S>,
    ) -> Bits<S>;
}

/// B3/S23: the total is 3, or it is 4 and the cell is alive.
///
/// It reads only three bit planes. That is right for totals that saturate at 7. It is also right in
/// 2-D without saturation, where 8 and 9 are read as 0 and 1, and the cell is dead either way.
pub struct Life;

impl Circuit for Life {
    #[inline(always)]
    fn next<S: Simd, const P: usize>(&self, _: S, total: [Bits<S>; P], alive: Bits<S>) -> Bits<S> {
        (total[0] ^ total[2]) & (total[1] ^ total[2]) & (total[0] | alive)
    }
}

/// Any rule for totals below `N`, as a polynomial in the total's bits, with XOR as its addition.
///
/// Every boolean function has one (its algebraic normal form), and evaluating it takes one AND and
/// one XOR a term.
pub struct Polynomial<const N: usize>([Coefficient; N]);

/// For which cells a term's coefficient is 1.
#[derive(Clone, Copy)]
enum Coefficient {
    None,
    Dead,
    Live,
    All,
}

impl<const N: usize> Polynomial<N> {
    pub fn new(rule: &Rule) -> Self {
        let [dead, live] = rule.table();
        let mut terms: [u8; N] = std::array::from_fn(|total| dead[total] | live[total] << 1);
        // The Möbius transform turns a truth table into coefficients.
        for bit in (0..8).map(|plane| 1 << plane) {
            (0..N).filter(|term| term & bit != 0).for_each(|term| terms[term] ^= terms[term ^ bit]);
        }
        let by_bits = [Coefficient::None, Coefficient::Dead, Coefficient::Live, Coefficient::All];
        Self(terms.map(|bits| by_bits[usize::from(bits)]))
    }
}

impl<const N: usize> Circuit for Polynomial<N> {
    #[inline(always)]
    fn next<S: Simd, const P: usize>(
        &self,
        simd: S,
        total: [Bits<S>; P],
        alive: Bits<S>,
    ) -> Bits<S> {
        let zero = Bits::splat(simd, 0);
        let coefficients = [zero, !alive, alive, !zero];
        let term = |term: usize| self.0.get(term).map_or(zero, |&c| coefficients[c as usize]);
        // Each group of eight terms is evaluated by Horner's scheme in the total's low three bits.
        let mut sum = zero;
        for first in (0..N.div_ceil(8)).map(|eight| 8 * eight) {
            let (mut low, mut high) = (term(first), term(first + 4));
            low ^= total[0] & term(first + 1);
            low ^= total[1] & (term(first + 2) ^ (total[0] & term(first + 3)));
            high ^= total[0] & term(first + 5);
            high ^= total[1] & (term(first + 6) ^ (total[0] & term(first + 7)));
            let mut eight = low ^ (total[2] & high);
            for (plane, &bit) in total.iter().enumerate().skip(3) {
                if first >> plane & 1 == 1 {
                    eight &= bit;
                }
            }
            sum ^= eight;
        }
        sum
    }
}
