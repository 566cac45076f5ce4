//! Bingo's engines on games of three sizes, without parsing. `loop` and `sparse`, which share no code,
//! give the answers.

use divan::{Bencher, black_box};
use overcompute::bingo::{self, Engine, Game, Setup, generate};

use crate::rival_loop;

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

/// The loop for one size of board, on the games of `boards_100` and `boards_10_000`.
#[divan::bench(args = [100, 10_000], min_time = 1)]
fn rival(bencher: Bencher, boards: usize) {
    let game = game(boards, 5, 100);
    let (draws, cells) = (game.draws().to_slice().unwrap(), game.boards().to_slice().unwrap());
    let solve = || rival_loop::scores(black_box(draws), black_box(cells.as_chunks().0)).unwrap();
    let outcome = bingo::solve(&game, &Setup::new()).unwrap();
    let (first, last) = solve();
    assert_eq!([first, last].map(u128::from), [outcome.first().score(), outcome.last().score()]);
    bencher.bench(solve);
}

/// The large game of `docs/performance.md`, which takes `scan` and `loop` many seconds.
#[divan::bench(args = [Engine::Packed, Engine::Turns], sample_count = 5, sample_size = 1)]
fn large_game(bencher: Bencher, engine: Engine) {
    play(bencher, &game(3600, 30, 3600), engine, false);
}

/// Parsing and playing. `puzzle::bingo_parse_and_both_parts` does the same for the puzzle's own game.
#[divan::bench(args = ["CRLF", "uneven columns", "10,000 boards", "15 x 15"], min_time = 1)]
fn parse_and_play_on_turns(bencher: Bencher, kind: &str) {
    let game = match kind {
        "10,000 boards" => game(10_000, 5, 100),
        "15 x 15" => game(100, 15, 225),
        _ => game(100, 5, 100),
    };
    let text = match kind {
        "CRLF" => game.to_string().replace('\n', "\r\n"),
        "uneven columns" => game.to_string().replace("  ", " "),
        _ => game.to_string(),
    };
    let mut setup = Setup::new();
    setup.engine = Some(Engine::Turns);
    assert!(text.parse() == Ok(game), "the game does not read back");
    bencher.bench(|| bingo::solve(&black_box(&text).parse().unwrap(), &setup).unwrap());
}
