//! Stores the tiles, the links to their neighbours, and the list of those that are due for a visit.
//!
//! A hash map finds a tile by its position only when tiles are added or removed. A visit follows
//! the links, and so does no hashing.

use rustc_hash::FxHashMap;

use super::tile::{Seen, Tile};

/// A tile's index in the pool's lists.
pub type Id = u32;

/// A tile's row and column among all tiles.
pub type Position = [i64; 2];

/// The tile that stands in for every one that does not exist. It stays empty.
const MISSING: Id = 0;

/// The index of the middle tile among nine in reading order. The tile opposite `side` is `8 - side`.
const OWN: usize = 4;

/// Up to this many tiles stay in the cache, so the order of their visits hardly matters.
const CACHED_TILES: usize = 4096;
/// Sorting the due tiles reads one flag for every tile. Each visit in memory order saves about as
/// much time as reading this many flags takes.
const FLAGS_PER_VISIT: usize = 32;

/// The tiles around one, in reading order, itself included.
#[derive(Clone, Copy, Default)]
struct Links {
    ids: [Id; 9],
    /// Which of them exist.
    present: Seen,
}

#[derive(Default)]
pub struct Pool {
    pub tiles: Vec<Tile>,
    links: Vec<Links>,
    positions: Vec<Position>,
    by_position: FxHashMap<Position, Id>,
    /// The ids of removed tiles, which can be used again.
    free: Vec<Id>,
    is_due: Vec<bool>,
    /// The first `due_count` entries are the tiles whose window has changed since their last visit.
    /// The list always has room for every tile and one more.
    due: Vec<Id>,
    due_count: usize,
}

impl Pool {
    pub fn new() -> Self {
        let mut pool = Self::default();
        pool.lengthen(); // The first tile is `MISSING`.
        pool
    }

    /// The number of tiles.
    pub fn len(&self) -> usize {
        self.by_position.len()
    }

    /// Every tile, in no order.
    pub fn tiles(&self) -> impl Iterator<Item = (Position, Id)> {
        let ids = (0..).zip(&self.links).filter(|(_, links)| links.present != 0);
        ids.map(|(id, _)| (self.positions[id as usize], id))
    }

    pub fn due(&self) -> &[Id] {
        &self.due[..self.due_count]
    }

    pub fn is_due(&self, id: Id) -> bool {
        self.is_due[id as usize]
    }

    /// The nine tiles that make up a tile's window.
    #[inline(always)]
    pub fn around(&self, id: Id) -> [&Tile; 9] {
        let mut tiles = [&self.tiles[0]; 9];
        for (tile, &id) in tiles.iter_mut().zip(&self.links[id as usize].ids) {
            *tile = &self.tiles[id as usize];
        }
        tiles
    }

    /// Moves the ids of the due tiles into `list`, so that no tile is due afterwards.
    pub fn take_due(&mut self, list: &mut Vec<Id>) {
        if self.due_count > CACHED_TILES.max(self.is_due.len() / FLAGS_PER_VISIT) {
            self.sort_due();
        }
        list.clear();
        list.extend_from_slice(self.due());
        for &id in list.iter() {
            self.is_due[id as usize] = false;
        }
        self.due_count = 0;
    }

    /// Sorts the due tiles into memory order. They become due in an arbitrary order, and once they
    /// no longer fit in the cache, visiting them in that order takes up to twice as long.
    fn sort_due(&mut self) {
        let mut count = 0;
        for (id, &is_due) in (0..).zip(&self.is_due) {
            self.due[count] = id;
            count += usize::from(is_due);
        }
    }

    /// Marks as due each tile that has `seen` this one change, and first creates any that is missing.
    #[inline(always)]
    pub fn wake(&mut self, id: Id, seen: Seen) {
        let missing = seen & !self.links[id as usize].present;
        if missing != 0 {
            self.add_around(id, missing);
        }
        // A branch here would be unpredictable. So every id is written, but the count advances only
        // for a tile that has just become due.
        let (due, is_due) = (&mut self.due[..], &mut self.is_due[..]);
        let mut count = self.due_count;
        for (side, &other) in self.links[id as usize].ids.iter().enumerate() {
            let (has_seen, is_due) = (seen >> side & 1 == 1, &mut is_due[other as usize]);
            due[count] = other;
            count += usize::from(has_seen & !*is_due);
            *is_due |= has_seen;
        }
        self.due_count = count;
    }

    #[cold]
    fn add_around(&mut self, id: Id, sides: Seen) {
        for side in (0..9).filter(|side| sides >> side & 1 == 1) {
            self.find_or_add(beside(self.positions[id as usize], side));
        }
    }

    /// The tile at `place`. A new one is empty, and is linked with its neighbours.
    pub fn find_or_add(&mut self, position: Position) -> Id {
        if let Some(&id) = self.by_position.get(&position) {
            return id;
        }
        let id = self.free.pop().unwrap_or_else(|| self.lengthen());
        self.positions[id as usize] = position;
        self.by_position.insert(position, id);
        for side in 0..9 {
            if let Some(&other) = self.by_position.get(&beside(position, side)) {
                self.links[id as usize].set(side, other);
                self.links[other as usize].set(8 - side, id);
            }
        }
        id
    }

    fn lengthen(&mut self) -> Id {
        let id = Id::try_from(self.tiles.len()).expect("the engine keeps to its limit of tiles");
        self.tiles.push(Tile::default());
        self.links.push(Links::default());
        self.positions.push(Position::default());
        self.is_due.push(false);
        self.due.push(MISSING);
        id
    }

    /// Frees a tile that is empty and not due.
    pub fn remove(&mut self, id: Id) {
        let links = std::mem::take(&mut self.links[id as usize]);
        for (side, other) in links.ids.into_iter().enumerate() {
            if side != OWN && other != MISSING {
                self.links[other as usize].set(8 - side, MISSING);
            }
        }
        self.by_position.remove(&self.positions[id as usize]);
        self.free.push(id);
    }
}

impl Links {
    fn set(&mut self, side: usize, id: Id) {
        self.ids[side] = id;
        self.present = self.present & !(1 << side) | Seen::from(id != MISSING) << side;
    }
}

/// The position of a tile's neighbour on one of its nine sides.
fn beside([row, column]: Position, side: usize) -> Position {
    [row + side as i64 / 3 - 1, column + side as i64 % 3 - 1]
}
