//! Chooses between the standard hasher and the fast one at run time.
//!
//! With the hasher as a type parameter, every table would be compiled twice for each number of
//! dimensions. The enum costs only a well-predicted branch in each look-up.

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

    /// This is the only method that the standard tables call, so nothing is ever boxed.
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
