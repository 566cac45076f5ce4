//! Bingo's engines on games of three sizes, without parsing. `loop` and `sparse`, which share no code,
//! give the answers.

use divan::{Bencher, black_box};
use overcompute::bingo::{self, Engine, Game, Setup, generate};

fn play(bencher: Bencher, game: &Game, engine: Engine, stop_at_first_win: bool) {
    let solve = |engine| {
        let mut setup = Setup::new();
        (setup.engine, setup.stop_at_first_win) = (Some(engine), stop_at_first_win);
        bingo::solve(black_box(game), &setup).unwrap()
    };
    let judge = if engine == Engine::Sparse { Engine::Loop } else { Engine::Sparse };
    assert!(solve(engine) == solve(judge), "the engines disagree");
    bencher.bench(|| solve(engine));
}

fn game(boards: usize, side: usize, draws: usize) -> Game {
    generate::game((boards, side, side), draws, 1, u64::MAX).unwrap()
}

#[divan::bench(args = Engine::ALL, min_time = 1)]
fn boards_100(bencher: Bencher, &engine: &Engine) {
    play(bencher, &game(100, 5, 100), engine, false);
}

#[divan::bench(args = Engine::ALL, min_time = 1)]
fn boards_100_to_the_first_win(bencher: Bencher, &engine: &Engine) {
    play(bencher, &game(100, 5, 100), engine, true);
}

#[divan::bench(args = Engine::ALL, min_time = 1)]
fn boards_10_000(bencher: Bencher, &engine: &Engine) {
    play(bencher, &game(10_000, 5, 100), engine, false);
}

/// The large game of `docs/performance.md`, which takes `scan` and `loop` many seconds.
#[divan::bench(args = [Engine::Packed, Engine::Turns], sample_count = 5, sample_size = 1)]
fn large_game(bencher: Bencher, engine: Engine) {
    play(bencher, &game(3600, 30, 3600), engine, false);
}
