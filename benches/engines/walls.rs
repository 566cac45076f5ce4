//! `Grid` with Life as a closure, beside the nested loops, on soups within walls. Only the stepping is timed.

use divan::Bencher;
use fearless_simd::{Level, dispatch};
use overcompute::array::{Border, pad};
use overcompute::cubes::{Edge, Engine, Simulation, Space};
use overcompute::grid::{Grid, Neighbourhood};
use overcompute::ndarray::{Array2, s};

use crate::loops::{cycle, cycle_inline, soup};
use crate::setup;

/// The side of the soup, and the cycles.
const WORKLOADS: [[usize; 2]; 5] = [[64, 60], [256, 60], [1000, 60], [2048, 60], [6500, 6]];

/// Times `run` on what `prepare` makes of the soup, once its `cells` have matched those of `packed`.
fn race<State>(
    bencher: Bencher,
    [side, cycles]: [usize; 2],
    prepare: impl Fn(&Array2<u8>) -> State,
    run: impl Fn(&mut State),
    cells: impl Fn(State) -> Array2<u8>,
) {
    let mut setup = setup(Engine::Packed, 2, cycles as u64);
    let walls = Space::framed(&[0..side as i64, 0..side as i64], Edge::Dead).unwrap();
    setup.rule = setup.rule.with_space(walls);
    let mut judge = Simulation::new(&soup(side), &setup).unwrap();
    let start: Array2<u8> = judge.to_states().unwrap().into_dimensionality().unwrap();
    judge.run().unwrap();
    let mut state = prepare(&start);
    run(&mut state);
    assert!(cells(state).into_dyn() == judge.to_states().unwrap(), "the cells differ");
    bencher.with_inputs(|| prepare(&start)).bench_local_refs(run);
}

fn loops(bencher: Bencher, [side, cycles]: [usize; 2], cycle: fn(&[u8], &mut [u8], usize, usize)) {
    let run = |cells: &mut Array2<u8>| {
        let mut next = Array2::zeros(cells.dim());
        for _ in 0..cycles {
            cycle(cells.as_slice().unwrap(), next.as_slice_mut().unwrap(), side + 2, 1);
            std::mem::swap(cells, &mut next);
        }
    };
    race(
        bencher,
        [side, cycles],
        |start| pad(start),
        run,
        |cells| cells.slice_move(s![1..-1, 1..-1]),
    );
}

#[divan::bench(args = WORKLOADS, sample_count = 10, sample_size = 1, min_time = 0.5)]
fn nested_loops(bencher: Bencher, workload: [usize; 2]) {
    loops(bencher, workload, cycle);
}

/// The same loops, compiled for the vectors that `Grid` uses.
#[divan::bench(args = WORKLOADS, sample_count = 10, sample_size = 1, min_time = 0.5)]
fn nested_loops_on_wide_vectors(bencher: Bencher, workload: [usize; 2]) {
    loops(bencher, workload, |cells, next, width, edge| {
        dispatch!(Level::new(), _ => cycle_inline(cells, next, width, edge));
    });
}

fn grid_with(
    bencher: Bencher,
    workload: [usize; 2],
    measure: impl Fn(u8) -> u8,
    rule: impl Fn(u8, u8) -> u8,
) {
    let run = |grid: &mut Grid<u8, _>| {
        (0..workload[1])
            .for_each(|_| grid.step(&Neighbourhood::moore(1), &measure, &rule).unwrap());
    };
    race(bencher, workload, |start| Grid::new(start, Border::Constant(0)), run, Grid::into_cells);
}

#[divan::bench(args = WORKLOADS, sample_count = 10, sample_size = 1, min_time = 0.5)]
fn grid(bencher: Bencher, workload: [usize; 2]) {
    let life = |cell, around| u8::from((around == 3) | ((around == 2) & (cell == 1)));
    grid_with(bencher, workload, |cell| u8::from(cell == 1), life);
}

/// A measure that could be any byte has the cells read once more, to rule an overflow out.
#[divan::bench(args = WORKLOADS, sample_count = 10, sample_size = 1, min_time = 0.5)]
fn grid_summing_bytes(bencher: Bencher, workload: [usize; 2]) {
    let life = |cell, around| u8::from((around == 3) | ((around == 2) & (cell == 1)));
    grid_with(bencher, workload, |cell| cell, life);
}

#[divan::bench(args = WORKLOADS, sample_count = 10, sample_size = 1, min_time = 0.5)]
fn grid_with_a_match(bencher: Bencher, workload: [usize; 2]) {
    let life = |cell, around| match (cell, around) {
        (1, 2 | 3) | (0, 3) => 1,
        _ => 0,
    };
    grid_with(bencher, workload, |cell| u8::from(cell == 1), life);
}
