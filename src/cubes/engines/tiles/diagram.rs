//! Applies any rule on a 3 × 3 neighbourhood to a whole window at once, with only bitwise operations.
//!
//! The rule is a table of 512 entries. That table is a *choice*, by the state of one of the nine
//! cells, between two tables of half its size. Those are choices by the next cell, and so on down
//! to "dead" and "alive". Most of the 511 choices are needless or repeated. Removing them leaves a
//! reduced binary decision diagram: about 10 choices for a von Neumann rule, 40 to 100 for a
//! non-totalistic one, and never more than 141.

use fearless_simd::Simd;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::tile::{Tile, Window};

/// The offsets in y and x of the nine cells, from the bottom of the diagram to its root. Cells that
/// a symmetric rule treats alike are adjacent, which saves about a third of the choices.
const CELLS: [[i32; 2]; 9] =
    [[0, 0], [0, 1], [0, -1], [1, 0], [-1, 0], [1, -1], [-1, 1], [1, 1], [-1, -1]];

/// The index of a node in the diagram: 0 is dead, 1 is alive, and the choices follow in order.
type Value = u8;

pub struct Diagram {
    /// For each of [`CELLS`], its choices. Each names the node to take if that cell is dead, and if
    /// it is alive.
    choices: [Vec<[Value; 2]>; 9],
    result: Value,
}

impl Diagram {
    /// An index of `table` is the 3 × 3 cells in reading order, with the first in the highest bit.
    pub fn new(table: &[bool; 512]) -> Self {
        // Reorder the entries by `CELLS`, so that each cell in turn chooses between adjacent pairs.
        let mut indices = vec![0];
        for [y, x] in CELLS {
            let with_cell: Vec<usize> =
                indices.iter().map(|at| at | 1 << (4 - 3 * y - x)).collect();
            indices.extend(with_cell);
        }
        let mut values: Vec<Value> = indices.iter().map(|&index| table[index].into()).collect();
        let mut first = 2;
        let choices = CELLS.map(|_| {
            let mut choices = IndexSet::with_hasher(FxBuildHasher);
            let value_of = |pair: &[Value; 2]| match pair {
                [dead, alive] if dead == alive => *dead,
                _ => first + choices.insert_full(*pair).0 as Value,
            };
            values = values.as_chunks().0.iter().map(value_of).collect();
            first += choices.len() as Value;
            Vec::from_iter(choices)
        });
        Self { choices, result: values[0] }
    }

    pub fn choice_count(&self) -> usize {
        self.choices.iter().map(Vec::len).sum()
    }

    /// Memory for the nodes' values in a diagram of up to this many choices, with "dead" and "alive" set.
    pub fn scratch(choices: usize) -> Vec<Tile> {
        let mut values = vec![Tile::default(); 2 + choices];
        values[1] = Tile::FULL;
        values
    }

    /// The window a cycle later. `values` come from [`Self::scratch`].
    #[inline(always)]
    pub fn next<S: Simd>(&self, simd: S, window: Window<S>, values: &mut [Tile]) -> Window<S> {
        let mut at = 2;
        for (cell, choices) in CELLS.into_iter().zip(&self.choices) {
            let cell = window.neighbours_at(cell);
            for &[dead, alive] in choices {
                let dead = Window::load(simd, &values[usize::from(dead)]);
                let alive = Window::load(simd, &values[usize::from(alive)]);
                values[at] = cell.choose(dead, alive).store();
                at += 1;
            }
        }
        Window::load(simd, &values[usize::from(self.result)])
    }
}
