//! A choice of hasher at run time.
//!
//! As a type parameter it would have every table compiled twice for each number of dimensions. This
//! costs a branch in each look-up, which always goes the same way.

use std::hash::{BuildHasher, Hash, Hasher, RandomState};

use rustc_hash::FxBuildHasher;

pub enum Hashing {
    Standard(RandomState),
    Fx,
}

impl Hashing {
    pub fn standard() -> Self {
        Self::Standard(RandomState::new())
    }
}

impl BuildHasher for Hashing {
    type Hasher = Box<dyn Hasher>;

    /// The tables call only this.
    #[inline]
    fn hash_one<T: Hash>(&self, key: T) -> u64 {
        match self {
            Self::Standard(state) => state.hash_one(key),
            Self::Fx => FxBuildHasher.hash_one(key),
        }
    }

    fn build_hasher(&self) -> Self::Hasher {
        match self {
            Self::Standard(state) => Box::new(state.build_hasher()),
            Self::Fx => Box::new(FxBuildHasher.build_hasher()),
        }
    }
}
