//! Turns the table of `tally` into a closed form for the population in any number of dimensions.
//!
//! Each entry of the table stands for all the points with certain counts of coordinates, and the
//! number of those points is a binomial times a power. The population is the sum of these terms.

use std::collections::BTreeMap;
use std::fmt;

use ndarray::{ArrayD, Axis};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::cubes::arrays::three_axes_shape;
use crate::limits::MAX_DIMS;
use crate::{BigInt, BigUint};

/// The population of a flat start after some cycles, for every number of dimensions D.
///
/// With k = D − 2 extra axes, it is a sum of [`Term`]s from [`holds_from`](Self::holds_from) on.
///
/// ```
/// use overcompute::cubes::{Setup, Simulation};
///
/// let mut setup = Setup::new(3, 1);
/// setup.needs_formula = true;
/// let mut simulation = Simulation::new(&"###".parse()?, &setup)?;
/// simulation.run()?;
/// let formula = simulation.formula().unwrap();
/// assert_eq!(formula.to_string(), "3 * 3^k");
/// assert_eq!(formula.population(4), Some(27u8.into()));
/// # Ok::<(), overcompute::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    /// The population is the sum of `counts[m][j] * binomial(k, j) * m^(k − j)`. No list ends in 0.
    counts: BTreeMap<u32, Vec<BigInt>>,
}

/// `(coefficients[0] + coefficients[1] * k + coefficients[2] * k^2 + ..) * base^k / denominator`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// The base of the power, 1 or more.
    pub base: u32,
    /// The polynomial in k, from its constant upwards.
    pub coefficients: Vec<BigInt>,
    /// Positive, and in lowest terms with the coefficients.
    pub denominator: BigInt,
}

impl Formula {
    /// Builds the formula from a table that is laid out as in `tally`, and holds each plane's population.
    pub(super) fn new(mut live: ArrayD<i64>) -> Self {
        // The last index of an axis means "n or more", which is "any number" minus each number below
        // n. After these subtractions it means "any number", so each entry counts as one product.
        for axis in (0..live.ndim()).map(Axis) {
            let (shape, axis) = three_axes_shape(live.shape(), axis);
            let merged = live.view_mut().into_shape_with_order(shape).expect("standard layout");
            let (mut exact, any) = merged.split_at(axis, shape[axis.index()] - 1);
            exact -= &any;
        }
        let mut counts: BTreeMap<_, Vec<BigInt>> = BTreeMap::new();
        let flat = live.flatten();
        for (mut index, &live_cells) in flat.iter().enumerate().filter(|(_, cells)| **cells != 0) {
            // `j` coordinates have fixed distances, and can be placed and signed in `ways` ways.
            // Each of the other coordinates has `m` possible values.
            let (mut m, mut j, mut ways) = (0, 0usize, BigInt::from(live_cells));
            for (distance, &len) in live.shape().iter().enumerate().rev() {
                let (tally, signs) = (index % len, if distance == 0 { 1 } else { 2 });
                index /= len;
                if tally == len - 1 {
                    m += signs as u32;
                    continue;
                }
                for placed in 1..=tally {
                    j += 1;
                    ways = ways * (j * signs) / placed;
                }
            }
            let list = counts.entry(m).or_default();
            list.resize(list.len().max(j + 1), BigInt::zero());
            list[j] += ways;
            while list.pop_if(|count| count.is_zero()).is_some() {}
        }
        counts.retain(|_, list| !list.is_empty());
        Self { counts }
    }

    /// The population in `dims` dimensions, below [`holds_from`](Self::holds_from) too.
    /// It is `None` outside 2 to [`MAX_DIMS`].
    pub fn population(&self, dims: usize) -> Option<BigUint> {
        let k = dims.checked_sub(2).filter(|_| dims <= MAX_DIMS)?;
        let mut total = BigInt::zero();
        for (&m, counts) in &self.counts {
            // Evaluate the polynomial in `m` by Horner's rule, so each base needs only one large power.
            let top = k.min(counts.len() - 1);
            let (mut sum, mut binomial) = (BigInt::zero(), BigInt::one());
            for (j, count) in counts.iter().enumerate().take(top + 1) {
                sum = sum * m + count * &binomial;
                binomial = binomial * (k - j) / (j + 1);
            }
            total += sum * BigInt::from(m).pow((k - top) as u32);
        }
        total.to_biguint()
    }

    /// The least D from which the [`terms`](Self::terms) give the population.
    pub fn holds_from(&self) -> usize {
        // A count with base 0 adds to the population at k = j alone.
        2 + self.counts.get(&0).map_or(0, Vec::len)
    }

    /// The terms, the largest base first.
    pub fn terms(&self) -> Vec<Term> {
        self.counts.range(1..).rev().map(|(&base, counts)| Term::new(base, counts)).collect()
    }
}

impl Term {
    /// Expands the sum of `counts[j] * binomial(k, j) / base^j` into powers of k.
    fn new(base: u32, counts: &[BigInt]) -> Self {
        let (mut coefficients, mut denominator) = (Vec::<BigInt>::new(), BigInt::one());
        for (j, count) in counts.iter().enumerate().rev() {
            // Horner's scheme: multiply by (k − j) / ((j + 1) * base), then add the count.
            denominator *= (j + 1) * base as usize;
            coefficients.insert(0, BigInt::zero());
            for power in 1..coefficients.len() {
                let lowered = &coefficients[power] * j;
                coefficients[power - 1] -= lowered;
            }
            coefficients[0] += count * &denominator;
        }
        let common = coefficients.iter().fold(denominator.clone(), |common, c| common.gcd(c));
        coefficients.iter_mut().for_each(|coefficient| *coefficient /= &common);
        Self { base, coefficients, denominator: denominator / common }
    }
}

/// As in `(3*k^2 - k + 8) * 4^k / 2`.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let used: Vec<_> =
            self.coefficients.iter().enumerate().filter(|(_, c)| !c.is_zero()).collect();
        let mut polynomial = String::new();
        for &(power, coefficient) in used.iter().rev() {
            polynomial += match (polynomial.is_empty(), coefficient.is_negative()) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            let (size, k) =
                (coefficient.abs(), if power == 1 { "k".into() } else { format!("k^{power}") });
            polynomial += &match power {
                0 => size.to_string(),
                _ if size.is_one() => k,
                _ => format!("{size}*{k}"),
            };
        }
        if used.len() > 1 || polynomial.starts_with('-') {
            polynomial = format!("({polynomial})");
        }
        f.write_str(&polynomial)?;
        if self.base > 1 {
            write!(f, " * {}^k", self.base)?;
        }
        if !self.denominator.is_one() {
            write!(f, " / {}", self.denominator)?;
        }
        Ok(())
    }
}

/// The terms with ` + ` between them, in k = D − 2.
impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms: Vec<String> = self.terms().iter().map(Term::to_string).collect();
        if terms.is_empty() { f.write_str("0") } else { f.write_str(&terms.join(" + ")) }
    }
}
