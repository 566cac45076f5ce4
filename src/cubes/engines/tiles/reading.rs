//! Reads the population, the bounds and the cells of `tiles` at any cycle.
//!
//! The pool holds only every fourth cycle. The three in between are computed from each tile's window
//! when they are asked for. Their cells are not stored, so the next round starts from the same tiles.

use fearless_simd::{Simd, dispatch};

use super::Tiles;
use super::pool::{Id, Position};
use super::tile::{CYCLES, SIDE, Summary, Window};
use crate::Result;
use crate::cubes::Bounds;
use crate::cubes::model::bounds::set_bits;
use crate::cubes::model::builder::Builder;

impl Tiles {
    /// Calls `read` with each tile's position and its summary at the current cycle.
    fn for_each_summary(&self, mut read: impl FnMut(Position, Summary)) {
        let mut known = self.summaries.borrow_mut();
        known.resize(self.pool.tiles.len(), None);
        dispatch!(self.level, simd => {
            for (position, id) in self.pool.tiles() {
                let summary = match &mut known[id as usize] {
                    Some(summaries) => summaries[self.ahead],
                    None if self.ahead == 0 => {
                        Window::load(simd, &self.pool.tiles[id as usize]).summary(simd)
                    }
                    unknown => unknown.insert(self.summaries_of(simd, id))[self.ahead],
                };
                read(position, summary);
            }
        });
    }

    #[inline(always)]
    fn summaries_of<S: Simd>(&self, simd: S, id: Id) -> [Summary; CYCLES] {
        let mut window = [Window::gather(simd, self.pool.around(id)).store()];
        let mut summaries = [Window::load(simd, &window[0]).summary(simd); CYCLES];
        for (cycle, summary) in summaries[1..].iter_mut().enumerate() {
            self.kernel.run(self.level, &mut window, cycle..cycle + 1);
            *summary = Window::load(simd, &window[0]).summary(simd);
        }
        summaries
    }

    pub(super) fn count(&self) -> u64 {
        let mut population = 0;
        self.for_each_summary(|_, summary| population += u64::from(summary.population));
        population
    }

    pub(super) fn live_box(&self) -> Option<Bounds> {
        let mut bounds = Bounds::empty(2);
        self.for_each_summary(|[row, column], summary| {
            if summary.population > 0 {
                bounds.include_along(0, set_bits(row * SIDE as i64, summary.rows.into()));
                bounds.include_along(1, set_bits(column * SIDE as i64, summary.columns.into()));
            }
        });
        bounds.has_cells().then_some(bounds)
    }

    /// Adds every live cell to `cells` in sorted order, by going row by row through each row of tiles.
    pub(super) fn unpack(&self, cells: &mut Builder) -> Result<()> {
        let mut tiles: Vec<(Position, Id)> = self.pool.tiles().collect();
        tiles.sort_unstable();
        let mut windows = Vec::new();
        for tile_row in tiles.chunk_by(|a, b| a.0[0] == b.0[0]) {
            windows.clear();
            dispatch!(self.level, simd => for &(_, id) in tile_row {
                windows.push(Window::gather(simd, self.pool.around(id)).store());
            });
            self.kernel.run(self.level, &mut windows, 0..self.ahead);
            for y in 0..SIDE {
                for (([row, column], _), window) in tile_row.iter().zip(&windows) {
                    let (top, left) = (row * SIDE as i64, column * SIDE as i64);
                    if window.row(y) != 0 {
                        cells.word(&[top + y as i64], left, window.row(y).into())?;
                    }
                }
            }
        }
        Ok(())
    }
}
