//! Seeded random choices that are the same on every machine and in every release.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use rustc_hash::FxHashMap;

/// Only ChaCha's raw output is guaranteed to be stable, so we derive the choices ourselves.
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        f64::from(self.0.next_u32()) < probability * 2f64.powi(32)
    }

    /// `count` distinct numbers below `end`, in random order: the start of a Fisher–Yates shuffle,
    /// in which only the places that have changed are stored.
    pub fn distinct(&mut self, count: u64, end: u64) -> impl Iterator<Item = u64> {
        let mut moved = FxHashMap::default();
        (0..count).map(move |place| {
            // The draw is below `end - place`. The bias is under `end / 2^64`.
            let draw = (u128::from(self.0.next_u64()) * u128::from(end - place)) >> 64;
            let other = place + draw as u64;
            let displaced = moved.get(&place).copied().unwrap_or(place);
            moved.insert(other, displaced).unwrap_or(other)
        })
    }
}
