//! Grids that expose common bugs in solvers of Conway Cubes.

use std::ops::Range;

use overcompute::cubes::{Bounds, Pattern, Rule, Setup, generate};
use overcompute::ndarray::{Array2, array};

use super::Items;
use crate::cli::Result;
use crate::cli::prose::counted;
use crate::cli::rule::PUZZLE_CYCLES;
use crate::cli::table::Table;
use crate::teach::mistakes::Mistake;
use crate::teach::mistakes::cubes::{ALL, Puzzle};

const SIDE: usize = 8;

/// Small grids, as the row and column of each live cell. None dies out. Together, in either part,
/// they have cells that start in each corner, spread six cells beyond each side and along z, and
/// have every neighbour count up to 19. The last collides with itself if space wraps too soon.
const SMALL_GRIDS: [&[(usize, usize)]; 10] = [
    &[(2, 5), (3, 6), (3, 7), (5, 6)],
    &[(3, 7), (4, 6), (4, 7), (5, 7)],
    &[(5, 5), (5, 7), (7, 7)],
    &[(4, 1), (5, 0), (5, 1), (6, 0), (7, 0), (7, 1)],
    &[(5, 4), (7, 3), (7, 4), (7, 5)],
    &[(0, 0), (1, 1), (2, 0), (2, 1)],
    &[(0, 5), (0, 6), (0, 7), (1, 5)],
    &[(0, 5), (1, 4), (1, 5), (2, 3)],
    &[(1, 2), (2, 3), (3, 2), (4, 2), (5, 3), (5, 4), (5, 5), (6, 2)],
    &[(2, 0), (2, 7), (3, 0), (3, 7), (4, 0), (4, 7)],
];
/// The density and seed of grids like the puzzle's.
const SOUPS: [(f64, u64); 3] = [(0.5, 19), (0.35, 86), (0.65, 70)];

impl super::Puzzle for Puzzle {
    const MISTAKES: &[Mistake<Self>] = ALL;
    const SHOW: (&str, &str) = ("cubes", "--show --history");

    fn trials() -> Vec<Self> {
        let small = SMALL_GRIDS.map(|live| {
            let cell = |at| u8::from(live.contains(&at));
            Pattern::from_states(&Array2::from_shape_fn((SIDE, SIDE), cell), &[0, 0])
        });
        let soup = |(density, seed)| generate::soup(&[SIDE, SIDE], density, seed, u64::MAX);
        let starts = SOUPS.into_iter().map(soup).chain(small);
        starts.map(|start| square(start, SIDE)).collect()
    }

    /// The puzzle's example.
    fn probe() -> Self {
        square(Pattern::from_states(&array![[0, 1, 0], [0, 0, 1], [1, 1, 1]], &[0, 0]), 3)
    }

    fn for_part(&self, part: usize) -> Result<Self> {
        let mut setup = self.setup.clone();
        setup.dims = part + 3;
        Ok(Self::new(self.start.clone(), self.frame.clone(), setup, self.rule)?)
    }

    fn text(&self) -> String {
        let symbols = self.grid().mapv(|cell| if cell == 0 { '.' } else { '#' });
        symbols.rows().into_iter().map(|row| String::from_iter(row) + "\n").collect()
    }

    fn answers(&self) -> Vec<u128> {
        vec![self.populations[self.setup.cycles as usize]]
    }

    fn details(&self) -> Vec<(String, u128)> {
        let mut setup = self.setup.clone();
        setup.cycles = 2 * PUZZLE_CYCLES;
        let longer = Self::new(self.start.clone(), self.frame.clone(), setup, self.rule);
        let populations = &longer.as_ref().unwrap_or(self).populations;
        let name = |cycles| format!("the number of live cells after {}", counted(cycles, "cycle"));
        (0..).map(name).zip(populations.iter().copied()).collect()
    }

    fn steps(&self) -> Table {
        let cycles = (0..=PUZZLE_CYCLES).map(|cycle| cycle.to_string());
        let populations = self.populations.iter().map(u128::to_string);
        vec![
            ["after cycle".into()].into_iter().chain(cycles).collect(),
            ["live cells".into()].into_iter().chain(populations).collect(),
        ]
    }

    fn size(&self, items: Items) -> usize {
        if items == Items::Main { self.start.population() as usize } else { 0 }
    }

    /// The items are the live cells, in row-major order. At least one must remain.
    fn without(&self, items: Items, range: Range<usize>) -> Option<Self> {
        let mut indices = 0..;
        let rest = self.start.filter(|_| indices.next().is_some_and(|at| !range.contains(&at)));
        let rest = Some(rest).filter(|rest| items == Items::Main && rest.population() > 0)?;
        Self::new(rest, self.frame.clone(), self.setup.clone(), self.rule).ok()
    }
}

/// Part 1 on a small square grid.
fn square(start: overcompute::Result<Pattern>, side: usize) -> Puzzle {
    let (frame, setup) = (Bounds::from_shape(&[side, side]), Setup::new(3, PUZZLE_CYCLES));
    start.and_then(|start| Puzzle::new(start, frame, setup, Rule::LIFE)).expect("it is small")
}
