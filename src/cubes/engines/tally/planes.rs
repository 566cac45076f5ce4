//! Each distinct plane, stored once, so that the table holds small numbers in place of planes.

use indexmap::IndexSet;
use ndarray::{Array2, Zip};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The name of a plane in a [`Planes`].
pub type Id = u32;

/// The plane of zeros.
pub const EMPTY: Id = 0;

/// Planes of one shape, and the sums of them that have been worked out.
pub struct Planes {
    all: IndexSet<Array2<u8>, FxBuildHasher>,
    sums: FxHashMap<(Id, Id), Id>,
    /// Where sums saturate.
    cap: u8,
    /// The bytes beyond which no more sums are worked out.
    room: f64,
}

impl Planes {
    pub fn new(shape: (usize, usize), cap: u8, room: f64) -> Self {
        let all = IndexSet::from_iter([Array2::zeros(shape)]);
        Self { all, sums: FxHashMap::default(), cap, room }
    }

    pub fn name(&mut self, plane: Array2<u8>) -> Id {
        self.all.insert_full(plane).0 as Id
    }

    pub fn get(&self, id: Id) -> &Array2<u8> {
        &self.all[id as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &Array2<u8>> {
        self.all.iter()
    }

    /// Adds each plane of `more` to that of `sums`, saturating. Once the planes are
    /// [full](Self::is_full), the sums are wrong, so the caller checks that before it uses them.
    pub fn add_to(&mut self, sums: &mut [Id], more: &[Id]) {
        // Most of a table is empty, and one vector instruction finds that out for a whole chunk.
        for (sums, more) in sums.chunks_mut(16).zip(more.chunks(16)) {
            if more.iter().fold(EMPTY, |any, id| any | id) != EMPTY {
                sums.iter_mut().zip(more).for_each(|(sum, &id)| *sum = self.add(*sum, id));
            }
        }
    }

    #[inline]
    fn add(&mut self, a: Id, b: Id) -> Id {
        match (a.min(b), a.max(b)) {
            (EMPTY, other) => other,
            pair => self.sums.get(&pair).copied().unwrap_or_else(|| self.work_out(pair)),
        }
    }

    #[inline(never)]
    fn work_out(&mut self, (a, b): (Id, Id)) -> Id {
        if self.is_full() {
            return EMPTY;
        }
        let cap = self.cap;
        let sum = Zip::from(self.get(a))
            .and(self.get(b))
            .map_collect(|a, &b| a.saturating_add(b).min(cap));
        let id = self.name(sum);
        self.sums.insert((a, b), id);
        id
    }

    /// Whether [`bytes`](Self::bytes) has passed the room given.
    pub fn is_full(&self) -> bool {
        self.bytes() > self.room
    }

    /// The memory in use, with an allowance for the two hash tables as they grow.
    pub fn bytes(&self) -> f64 {
        (self.all.len() * (self.get(EMPTY).len() + 160) + self.sums.len() * 40) as f64
    }
}
