//! `packed` within edges and `tiles` under tables, stepping only. `stencil` gives the answers.

use divan::Bencher;
use overcompute::cubes::{Automaton, Edge, Engine, Space, generate};

use crate::large::step;
use crate::setup;

const SIDE: usize = 1024;

fn soup_1024(bencher: Bencher, engine: Engine, automaton: Automaton) {
    let mut setup = setup(engine, 2, 1000);
    setup.rule = automaton;
    let start = generate::soup(&[SIDE, SIDE], 0.35, 1, u64::MAX).unwrap();
    step(bencher, &start, &setup, Engine::Stencil);
}

#[divan::bench(args = [Edge::Wrap, Edge::Dead], sample_count = 30, sample_size = 1)]
fn packed_by_edge(bencher: Bencher, edge: Edge) {
    let space = Space::framed(&[0..SIDE as i64, 0..SIDE as i64], edge).unwrap();
    soup_1024(bencher, Engine::Packed, Automaton::default().with_space(space));
}

#[divan::bench(args = ["B3/S2-i34q", "B2/S34H", "B2/S013V"], sample_count = 10, sample_size = 1)]
fn tiles_by_rule(bencher: Bencher, rule: &str) {
    soup_1024(bencher, Engine::Tiles, rule.parse().unwrap());
}
