//! When each number is first drawn.

use ndarray::{ArrayRef2, ArrayView1};
use rustc_hash::FxHashMap;

/// The most bytes that [`Times`] takes for this many draws.
pub fn bytes(draws: f64) -> f64 {
    4.0 * (TABLE_FLOOR as f64 + TABLE_PER_DRAW as f64 * draws)
}

/// A table may have `TABLE_FLOOR + TABLE_PER_DRAW * draws` entries. Larger numbers need a map.
const TABLE_FLOOR: usize = 4096;
const TABLE_PER_DRAW: usize = 8;

/// The index of each number's first draw, or the number of draws if it is never drawn.
pub enum Times {
    /// A table indexed by number. Its last entry is shared by all numbers above the highest draw.
    Table(Vec<u32>),
    /// A hash map, for numbers that are too large to index a table.
    Map { first: FxHashMap<u32, u32>, never: u32 },
}

impl Times {
    pub fn new(draws: ArrayView1<'_, u32>) -> Self {
        let draws = draws.as_standard_layout();
        let draws = draws.as_slice().expect("standard layout");
        let (never, highest) = (draws.len() as u32, draws.iter().fold(0, |most, &n| n.max(most)));
        // Insert backwards, so that a number's first draw overwrites its later ones.
        let backwards = draws.iter().copied().zip(0..never).rev();
        if highest as usize >= TABLE_FLOOR + TABLE_PER_DRAW * draws.len() {
            return Self::Map { first: backwards.collect(), never };
        }
        let mut table = vec![never; highest as usize + 2];
        for (number, time) in backwards {
            table[number as usize] = time;
        }
        Self::Table(table)
    }

    #[inline]
    pub fn time(&self, number: u32) -> u32 {
        match self {
            Self::Table(table) => look_up(table)(number),
            Self::Map { first, never } => *first.get(&number).unwrap_or(never),
        }
    }

    /// The time of each number of a matrix, column after column.
    pub fn by_column(&self, numbers: &ArrayRef2<u32>) -> Vec<u32> {
        let Self::Table(table) = self else {
            return numbers.t().iter().map(|&number| self.time(number)).collect();
        };
        let (mut times, time) = (vec![0; numbers.len()], look_up(table));
        for (column, times) in
            numbers.t().outer_iter().zip(times.chunks_mut(numbers.nrows().max(1)))
        {
            for row in 0..column.len().min(times.len()) {
                times[row] = time(column[row]);
            }
        }
        times
    }
}

/// Returns a closure that looks a number up in `table`. The closure captures the slice by value, so
/// a hot loop keeps it in registers and needs no bounds check.
#[inline(always)]
pub fn look_up(table: &[u32]) -> impl Fn(u32) -> u32 {
    let last = table.len() - 1;
    let table = &table[..=last];
    move |number| table[last.min(number as usize)]
}
