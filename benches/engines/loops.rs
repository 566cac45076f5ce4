//! `dense` beside plain nested loops over a `Vec<u8>`, on soups in 2-D. Only the stepping is timed.

use divan::Bencher;
use overcompute::cubes::{self, Engine, Pattern, generate};

use crate::{large, setup};

/// The side of the soup, and the cycles.
const WORKLOADS: [[usize; 2]; 7] =
    [[256, 6], [256, 60], [810, 60], [2048, 6], [2048, 60], [6500, 6], [6500, 60]];

pub fn soup(side: usize) -> Pattern {
    generate::soup(&[side, side], 0.35, 1, u64::MAX).unwrap()
}

/// A square grid with a margin that the soup cannot cross, so that it never has to grow.
#[derive(Clone)]
struct Square {
    cells: Vec<u8>,
    width: usize,
    margin: usize,
}

impl Square {
    fn new(side: usize, cycles: usize) -> Self {
        let margin = cycles + 1;
        let width = side + 2 * margin;
        let mut cells = vec![0; width * width];
        for point in soup(side).points() {
            cells[(point[0] as usize + margin) * width + point[1] as usize + margin] = 1;
        }
        Self { cells, width, margin }
    }

    /// Each cycle visits the cells that `dense` does: the soup's box, grown by one.
    fn run(&mut self) {
        let mut next = vec![0; self.cells.len()];
        for edge in (1..self.margin).rev() {
            cycle(&self.cells, &mut next, self.width, edge);
            std::mem::swap(&mut self.cells, &mut next);
        }
    }
}

/// `|` and `&` leave no branch, and the two slices cannot overlap. So the compiler vectorises this.
#[inline(never)]
fn cycle(cells: &[u8], next: &mut [u8], width: usize, edge: usize) {
    for y in edge..width - edge {
        for x in edge..width - edge {
            let mut total = 0;
            for dy in 0..3 {
                for dx in 0..3 {
                    total += cells[(y + dy - 1) * width + x + dx - 1];
                }
            }
            let lives = (total == 3) | ((total == 4) & (cells[y * width + x] == 1));
            next[y * width + x] = u8::from(lives);
        }
    }
}

#[divan::bench(args = WORKLOADS, sample_count = 10, sample_size = 1, min_time = 0.5)]
fn nested_loops(bencher: Bencher, [side, cycles]: [usize; 2]) {
    let start = Square::new(side, cycles);
    let mut end = start.clone();
    end.run();
    let population = end.cells.iter().filter(|&&cell| cell == 1).count();
    let expected = cubes::solve(&soup(side), &setup(Engine::Packed, 2, cycles as u64));
    assert_eq!(expected, Ok(population.into()));
    bencher.with_inputs(|| start.clone()).bench_local_refs(Square::run);
}

#[divan::bench(args = WORKLOADS, sample_count = 10, sample_size = 1, min_time = 0.5)]
fn dense(bencher: Bencher, [side, cycles]: [usize; 2]) {
    large::step(bencher, &soup(side), &setup(Engine::Dense, 2, cycles as u64), Engine::Packed);
}
