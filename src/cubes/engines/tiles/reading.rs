//! Reads the world at any cycle.
//!
//! The pool holds every fourth cycle. The three between are worked out from a tile's window when
//! they are asked for, and never stored: the next round starts from the same cells.

use fearless_simd::{Simd, dispatch};

use super::Tiles;
use super::pool::{Id, Position};
use super::tile::{CYCLES, Outline, SIDE, Window};
use crate::Result;
use crate::cubes::Bounds;
use crate::cubes::model::bounds::set_bits;
use crate::cubes::model::builder::Builder;

impl Tiles {
    /// Calls `read` with each tile's place and outline.
    fn for_each_outline(&self, mut read: impl FnMut(Position, Outline)) {
        let mut known = self.outlines.borrow_mut();
        known.resize(self.pool.tiles.len(), None);
        dispatch!(self.level, simd => {
            for (place, id) in self.pool.tiles() {
                let outline = match &mut known[id as usize] {
                    Some(outlines) => outlines[self.ahead],
                    None if self.ahead == 0 => {
                        Window::load(simd, &self.pool.tiles[id as usize]).outline(simd)
                    }
                    unknown => unknown.insert(self.outlines_of(simd, id))[self.ahead],
                };
                read(place, outline);
            }
        });
    }

    #[inline(always)]
    fn outlines_of<S: Simd>(&self, simd: S, id: Id) -> [Outline; CYCLES] {
        let mut window = [Window::gather(simd, self.pool.around(id)).store()];
        let mut outlines = [Window::load(simd, &window[0]).outline(simd); CYCLES];
        for (cycle, outline) in outlines[1..].iter_mut().enumerate() {
            self.kernel.run(self.level, &mut window, cycle..cycle + 1);
            *outline = Window::load(simd, &window[0]).outline(simd);
        }
        outlines
    }

    pub(super) fn count(&self) -> u64 {
        let mut population = 0;
        self.for_each_outline(|_, outline| population += u64::from(outline.population));
        population
    }

    pub(super) fn live_box(&self) -> Option<Bounds> {
        let mut bounds = Bounds::empty(2);
        self.for_each_outline(|[row, column], outline| {
            if outline.population > 0 {
                bounds.include_along(0, set_bits(row * SIDE as i64, outline.rows.into()));
                bounds.include_along(1, set_bits(column * SIDE as i64, outline.columns.into()));
            }
        });
        bounds.has_cells().then_some(bounds)
    }

    /// Hands over every live cell in order: row by row through each band of tiles.
    pub(super) fn unpack(&self, cells: &mut Builder) -> Result<()> {
        let mut tiles: Vec<(Position, Id)> = self.pool.tiles().collect();
        tiles.sort_unstable();
        let mut windows = Vec::new();
        for band in tiles.chunk_by(|a, b| a.0[0] == b.0[0]) {
            windows.clear();
            dispatch!(self.level, simd => for &(_, id) in band {
                windows.push(Window::gather(simd, self.pool.around(id)).store());
            });
            self.kernel.run(self.level, &mut windows, 0..self.ahead);
            for y in 0..SIDE {
                for (([row, column], _), window) in band.iter().zip(&windows) {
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
