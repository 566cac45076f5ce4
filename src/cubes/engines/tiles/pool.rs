//! The tiles that exist, who their neighbours are, and which of them are due for a visit.

use rustc_hash::FxHashMap;

use super::tile::{Seen, Tile};

/// A tile's place in the pool's lists.
pub type Id = u32;

/// A tile's row and column among all tiles.
pub type Position = [i64; 2];

/// The tile that stands in for every one that does not exist. It stays empty.
const MISSING: Id = 0;

/// The middle one of nine, in reading order. The tile opposite `side` is at `8 - side`.
const OWN: usize = 4;

/// The order of visits hardly matters to this many tiles.
const CACHED_TILES: usize = 4096;
/// Sorting reads a flag for every tile, and a visit in order saves the time of about this many.
const FLAGS_PER_VISIT: usize = 32;

/// The tiles around one, in reading order, itself included.
#[derive(Clone, Copy, Default)]
struct Links {
    ids: [Id; 9],
    /// Which of them exist.
    present: Seen,
}

pub struct Pool {
    pub tiles: Vec<Tile>,
    links: Vec<Links>,
    places: Vec<Position>,
    by_place: FxHashMap<Position, Id>,
    /// Places in the lists that can be used again.
    free: Vec<Id>,
    is_due: Vec<bool>,
    /// The tiles whose window has changed since their last visit are the first `due_count`. There is
    /// always room for every tile and one more.
    due: Vec<Id>,
    due_count: usize,
}

impl Pool {
    pub fn new() -> Self {
        Self {
            tiles: vec![Tile::default()],
            links: vec![Links::default()],
            places: vec![Position::default()],
            by_place: FxHashMap::default(),
            free: Vec::new(),
            is_due: vec![false],
            due: vec![MISSING],
            due_count: 0,
        }
    }

    /// The number of tiles.
    pub fn len(&self) -> usize {
        self.by_place.len()
    }

    /// Every tile, in no order.
    pub fn tiles(&self) -> impl Iterator<Item = (Position, Id)> {
        let ids = (0..).zip(&self.links).filter(|(_, links)| links.present != 0);
        ids.map(|(id, _)| (self.places[id as usize], id))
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

    /// Hands over the tiles that are due, in `list`. None is due after that.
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

    /// Lists the due tiles again, in the order of memory. Tiles are woken in no order, and once they
    /// no longer fit in the processor's cache, visiting them that way takes up to twice as long.
    fn sort_due(&mut self) {
        let mut count = 0;
        for (id, &is_due) in (0..).zip(&self.is_due) {
            self.due[count] = id;
            count += usize::from(is_due);
        }
    }

    /// Makes the tiles due that have `seen` this one change, and adds those that do not exist.
    #[inline(always)]
    pub fn wake(&mut self, id: Id, seen: Seen) {
        let missing = seen & !self.links[id as usize].present;
        if missing != 0 {
            self.add_around(id, missing);
        }
        // Who saw a change is as good as random, so each is written, and counted only if it is wanted.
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
            self.find_or_add(beside(self.places[id as usize], side));
        }
    }

    /// The tile at `place`. A new one is empty, and is linked with its neighbours.
    pub fn find_or_add(&mut self, place: Position) -> Id {
        if let Some(&id) = self.by_place.get(&place) {
            return id;
        }
        let id = self.free.pop().unwrap_or_else(|| self.lengthen());
        self.places[id as usize] = place;
        self.by_place.insert(place, id);
        for side in 0..9 {
            if let Some(&other) = self.by_place.get(&beside(place, side)) {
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
        self.places.push(Position::default());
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
        self.by_place.remove(&self.places[id as usize]);
        self.free.push(id);
    }
}

impl Links {
    fn set(&mut self, side: usize, id: Id) {
        self.ids[side] = id;
        self.present = self.present & !(1 << side) | Seen::from(id != MISSING) << side;
    }
}

/// The place on one of the nine sides of another.
fn beside([row, column]: Position, side: usize) -> Position {
    [row + side as i64 / 3 - 1, column + side as i64 % 3 - 1]
}
