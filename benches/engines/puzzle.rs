//! The puzzles at the size that they are set. The answers come from separate Python programs.

use divan::{Bencher, black_box};
use overcompute::{bingo, cubes};

use crate::setup;

const GRID: &str = include_str!("../../inputs/cubes.txt");
const GAME: &str = include_str!("../../inputs/bingo.txt");

fn engines_for_the_puzzle() -> impl Iterator<Item = cubes::Engine> {
    let (start, setup) = (GRID.parse().unwrap(), cubes::Setup::new(4, 6));
    cubes::Engine::ALL.iter().copied().filter(move |engine| engine.suits(&start, &setup))
}

#[divan::bench(args = engines_for_the_puzzle(), min_time = 1)]
fn cubes_parse_and_both_parts(bencher: Bencher, engine: cubes::Engine) {
    let solve = || {
        let start = black_box(GRID).parse().unwrap();
        [3, 4].map(|dims| cubes::solve(&start, &setup(engine, dims, 6)).unwrap())
    };
    assert_eq!(solve(), [372u32.into(), 2500u32.into()]);
    bencher.bench(solve);
}

#[divan::bench(args = [4, 6], sample_count = 10, min_time = 1)]
fn dense(bencher: Bencher, dims: usize) {
    let start = GRID.parse().unwrap();
    let solve = || cubes::solve(&start, &setup(cubes::Engine::Dense, dims, 6)).unwrap();
    assert_eq!(solve(), if dims == 4 { 2500u32 } else { 78176 }.into());
    bencher.bench(solve);
}

#[divan::bench(min_time = 1)]
fn tally_in_20_dimensions(bencher: Bencher) {
    let start = GRID.parse().unwrap();
    let solve = || cubes::solve(&start, &setup(cubes::Engine::Tally, 20, 6)).unwrap();
    assert_eq!(solve(), 819_049_201_139_712u64.into());
    bencher.bench(solve);
}

#[divan::bench(args = bingo::Engine::ALL, min_time = 1)]
fn bingo_parse_and_both_parts(bencher: Bencher, &engine: &bingo::Engine) {
    let mut setup = bingo::Setup::new();
    setup.engine = Some(engine);
    let solve = || {
        let outcome = bingo::solve(&black_box(GAME).parse().unwrap(), &setup).unwrap();
        (outcome.first().score(), outcome.last().score())
    };
    assert_eq!(solve(), (69420, 5198));
    bencher.bench(solve);
}

#[divan::bench(min_time = 1)]
fn bingo_parse(bencher: Bencher) {
    let parse = || black_box(GAME).parse::<bingo::Game>().unwrap();
    assert_eq!(parse().to_string(), GAME);
    bencher.bench(parse);
}
