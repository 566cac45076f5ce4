//! The layout of one tile, and the vector code that steps it.
//!
//! A tile has 24 × 24 cells. With a halo of 4 cells from the tiles around it, it makes a *window*
//! of 32 × 32 bits. That is four vectors, which stay in registers. Each cycle makes one more ring
//! of the halo wrong, so after four cycles exactly the tile itself is still right.
//!
//! Two choices of layout avoid nearly all shuffling:
//!
//! - Vector k has the rows k, k + 4, k + 8 and so on. The rows above and below those of one vector are
//!   then the vectors before and after it, and the halo's rows are the first and last lane of each.
//! - A tile is stored as the window that it would have on a torus, with its own far edges in the halo.
//!   Each neighbour then finds the cells that it needs already in position, and only has to mask them.

use fearless_simd::{Simd, prelude::*, u32x8};

use crate::cubes::engines::adders::{Bits, Circuit, add_columns, full_adder};

/// The cells along a tile's side.
pub const SIDE: usize = 24;
/// The number of cycles in a visit, which is also the width of the halo.
pub const CYCLES: usize = 4;
/// The cells in a window.
pub const WINDOW_CELLS: u64 = 32 * 32;

/// The bits of a window's row that come from the tile to the west, the tile itself, and the east.
const COLUMNS: [u32; 3] = [0x0000_000F, 0x0FFF_FFF0, 0xF000_0000];
/// The lanes of a window that come from the tile to the north, the tile itself, and the south.
const LANES: [u8; 3] = [0b0000_0001, 0b0111_1110, 0b1000_0000];

/// A tile's cells, wrapped around into its halo. Row r of the window is `[r % 4][r / 4]`, and x is
/// the bit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Tile([[u32; 8]; CYCLES]);

impl Tile {
    /// Every cell alive.
    pub const FULL: Self = Self([[u32::MAX; 8]; CYCLES]);

    /// Row `y` of the tile, with its first cell in the lowest bit.
    pub fn row(&self, y: usize) -> u32 {
        (self.0[y % CYCLES][y / CYCLES + 1] & COLUMNS[1]) >> CYCLES
    }

    /// Adds `cells` to row `y`. The caller must then fill the halo with [`Window::wrapped`].
    pub fn add_to_row(&mut self, y: usize, cells: u32) {
        self.0[y % CYCLES][y / CYCLES + 1] |= cells << CYCLES;
    }
}

/// One bit for each of the nine tiles around a tile, in reading order. It mostly says which of them
/// have seen that tile change within their window.
pub type Seen = u16;

/// A [`Tile`] in registers.
#[derive(Clone, Copy)]
pub struct Window<S: Simd>([u32x8<S>; CYCLES]);

impl<S: Simd> Window<S> {
    #[inline(always)]
    pub fn load(simd: S, tile: &Tile) -> Self {
        let [a, b, c, d] = &tile.0;
        let load = u32x8::load_array_ref;
        Self([load(simd, a), load(simd, b), load(simd, c), load(simd, d)])
    }

    #[inline(always)]
    pub fn store(self) -> Tile {
        let [a, b, c, d] = self.0;
        Tile([a.to_array(), b.to_array(), c.to_array(), d.to_array()])
    }

    /// The window of the middle one of nine tiles, which come in reading order.
    #[inline(always)]
    pub fn gather(simd: S, tiles: [&Tile; 9]) -> Self {
        let mut window = [u32x8::splat(simd, 0); CYCLES];
        for (k, rows) in window.iter_mut().enumerate() {
            for (column, mask) in COLUMNS.into_iter().enumerate() {
                let north = u32x8::load_array_ref(simd, &tiles[column].0[k]);
                let middle = u32x8::load_array_ref(simd, &tiles[column + 3].0[k]);
                let south = u32x8::load_array_ref(simd, &tiles[column + 6].0[k]);
                *rows |= with_halo(simd, north, middle, south) & mask;
            }
        }
        Self(window)
    }

    /// The window a cycle later. Bits that wrap around or are shifted out affect only the halo.
    #[inline(always)]
    pub fn next(self, simd: S, rule: &impl Circuit) -> Self {
        let [first, second, third, last] = self.0;
        let (a, b, c, d) = (across(first), across(second), across(third), across(last));
        let above = [rotate_down(d[0]), rotate_down(d[1])];
        let below = [rotate_up(a[0]), rotate_up(a[1])];
        // The first two of each sum come twice, so their share of the work is done once.
        Self([
            apply(simd, rule, [a, b, above], first),
            apply(simd, rule, [a, b, c], second),
            apply(simd, rule, [c, d, b], third),
            apply(simd, rule, [c, d, below], last),
        ])
    }

    /// For each cell, its neighbour at the offset `[y, x]`, each from -1 to 1. The outermost ring
    /// is wrong.
    #[inline(always)]
    pub fn neighbours_at(self, [y, x]: [i32; 2]) -> Self {
        let [a, b, c, d] = self.0;
        let [a, b, c, d] = match y {
            -1 => [d.rotate_elements_right::<1>(), a, b, c],
            0 => [a, b, c, d],
            _ => [b, c, d, a.rotate_elements_left::<1>()],
        };
        Self(match x {
            -1 => [a << 1, b << 1, c << 1, d << 1],
            0 => [a, b, c, d],
            _ => [a >> 1, b >> 1, c >> 1, d >> 1],
        })
    }

    /// The cells of `alive` where this window's are alive, and those of `dead` elsewhere.
    #[inline(always)]
    pub fn choose(self, mut dead: Self, alive: Self) -> Self {
        for k in 0..CYCLES {
            dead.0[k] ^= self.0[k] & (dead.0[k] ^ alive.0[k]);
        }
        dead
    }

    /// The tile's own cells, with their far edges copied into the halo.
    #[inline(always)]
    pub fn wrapped(mut self, simd: S) -> Self {
        for rows in &mut self.0 {
            let own = *rows & COLUMNS[1];
            let wide = own | own >> SIDE as u32 | own << SIDE as u32;
            let (bottom, top) =
                (wide.rotate_elements_right::<2>(), wide.rotate_elements_left::<2>());
            *rows = with_halo(simd, bottom, wide, top);
        }
        self
    }

    /// Which of the nine tiles have a cell in their window that differs between these two wrapped tiles.
    #[inline(always)]
    pub fn seen_changing_from(self, old: Self) -> Seen {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, old.0);
        let changed = (a ^ e) | (b ^ f) | (c ^ g) | (d ^ h);
        // Each neighbour reads the far side of the wrapped halo, so the columns and lanes are reversed.
        let mut seen = 0;
        for (column, mask) in COLUMNS.into_iter().rev().enumerate() {
            let lanes = (changed & mask).simd_ne(0).to_bitmask() as u8;
            seen |= SEEN_BY_LANES[usize::from(lanes)] << column;
        }
        seen
    }

    /// The summary of the tile's own cells.
    #[inline(always)]
    pub fn summary(self, simd: S) -> Summary {
        let own =
            lane_mask(simd, LANES[1]).select(u32x8::splat(simd, COLUMNS[1]), u32x8::splat(simd, 0));
        let (mut counts, mut columns) = (u32x8::splat(simd, 0), u32x8::splat(simd, 0));
        let mut rows = 0;
        for (k, cells) in self.0.into_iter().enumerate() {
            let cells = cells & own;
            counts += cells.count_ones();
            columns |= cells;
            rows |= ROWS_BY_LANES[cells.simd_ne(0).to_bitmask() as u8 as usize] << k;
        }
        let columns = columns.to_array().into_iter().fold(0, |all, row| all | row);
        Summary {
            population: counts.reduce_sum(),
            rows: rows >> CYCLES,
            columns: columns >> CYCLES,
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let [a, b, c, d] = self.0;
        (a | b | c | d).simd_ne(0).to_bitmask() == 0
    }
}

/// A tile's population, and one bit for each of its rows and columns that has a live cell.
#[derive(Clone, Copy, Default)]
pub struct Summary {
    pub population: u32,
    pub rows: u32,
    pub columns: u32,
}

/// Indexed by a mask of the lanes that changed. It gives which of the north, middle and south tiles
/// see the change, as the bits of the west column in [`Seen`].
static SEEN_BY_LANES: [Seen; 256] = {
    let mut table = [0; 256];
    let mut lanes = 0;
    while lanes < 256 {
        let north = (lanes as u8 & LANES[2] != 0) as Seen;
        let middle = (lanes != 0) as Seen;
        let south = (lanes as u8 & LANES[0] != 0) as Seen;
        table[lanes] = north | middle << 3 | south << 6;
        lanes += 1;
    }
    table
};

/// Indexed by a mask of lanes of the first vector. It gives the mask of their rows, which are 4 apart.
static ROWS_BY_LANES: [u32; 256] = {
    let mut table = [0; 256];
    let mut lanes = 1;
    while lanes < 256 {
        table[lanes] = table[lanes / 2] << CYCLES | (lanes % 2) as u32;
        lanes += 1;
    }
    table
};

#[inline(always)]
fn lane_mask<S: Simd>(simd: S, lanes: u8) -> fearless_simd::mask32x8<S> {
    fearless_simd::mask32x8::from_bitmask(simd, lanes.into())
}

/// The first lane of `north`, the last of `south`, and the `middle` between them.
#[inline(always)]
fn with_halo<S: Simd>(simd: S, north: u32x8<S>, middle: u32x8<S>, south: u32x8<S>) -> u32x8<S> {
    lane_mask(simd, LANES[2]).select(south, lane_mask(simd, LANES[0]).select(north, middle))
}

/// The sum of each cell and its left and right neighbours, as two bit planes.
#[inline(always)]
fn across<S: Simd>(rows: u32x8<S>) -> [Bits<S>; 2] {
    full_adder((rows << 1).bitcast(), (rows >> 1).bitcast(), rows.bitcast())
}

#[inline(always)]
fn rotate_down<S: Simd>(rows: Bits<S>) -> Bits<S> {
    rows.bitcast::<u32x8<S>>().rotate_elements_right::<1>().bitcast()
}

#[inline(always)]
fn rotate_up<S: Simd>(rows: Bits<S>) -> Bits<S> {
    rows.bitcast::<u32x8<S>>().rotate_elements_left::<1>().bitcast()
}

/// The next state of `rows`, from the horizontal sums of those rows and of the rows above and below.
#[inline(always)]
fn apply<S: Simd>(
    simd: S,
    rule: &impl Circuit,
    sums: [[Bits<S>; 2]; 3],
    rows: u32x8<S>,
) -> u32x8<S> {
    // A total is at most 9, which takes four bits.
    rule.next(simd, add_columns::<S, 4>(simd, sums), rows.bitcast()).bitcast()
}
