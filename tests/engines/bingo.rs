use overcompute::bingo::{self, Engine, Game, Play, Setup, generate, packed, scan};
use overcompute::ndarray::{Array1, Array3, array};
use overcompute::{ErrorKind, Remedy, Setting};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::{oracle, seeded};

pub const EXAMPLE: &str = include_str!("../../inputs/bingo-example.txt");

/// Each engine, and `auto`, to the last win and to the first.
fn variants() -> Vec<Setup> {
    let mut all = Vec::new();
    for engine in Engine::ALL.iter().copied().map(Some).chain([None]) {
        for stop_at_first_win in [false, true] {
            let mut setup = Setup::new();
            (setup.engine, setup.stop_at_first_win) = (engine, stop_at_first_win);
            all.push(setup);
        }
    }
    all
}

/// The draw, the board and the score of each win, in order.
fn wins_by_the_oracle(game: &Game) -> Vec<(usize, usize, u128)> {
    let boards = game.boards();
    let boards =
        boards.outer_iter().map(|board| board.outer_iter().map(|row| row.to_vec()).collect());
    oracle::bingo(&game.draws().to_vec(), &boards.collect::<Vec<_>>())
}

fn assert_all_follow_the_oracle(game: &Game) {
    let wins = wins_by_the_oracle(game);
    variants().iter().for_each(|setup| assert_finds(&wins, game, setup));
}

fn assert_finds(wins: &[(usize, usize, u128)], game: &Game, setup: &Setup) {
    let is_played = |win: &(usize, usize, u128)| !setup.stop_at_first_win || win.0 == wins[0].0;
    let expected: Vec<_> = wins.iter().copied().filter(is_played).collect();
    let Some(&(last_draw, ..)) = expected.last() else {
        return assert_eq!(bingo::solve(game, setup).unwrap_err().kind(), ErrorKind::NoWinner);
    };
    let outcome = bingo::solve(game, setup).unwrap();
    let plain = |win: bingo::Win| (win.draw, win.board, win.score());
    assert_eq!(outcome.ranking().into_iter().map(plain).collect::<Vec<_>>(), expected, "{setup:?}");
    assert_eq!(plain(outcome.first()), expected[0]);
    let lasts: Vec<_> = expected.iter().copied().filter(|win| win.0 == last_draw).collect();
    assert_eq!(plain(outcome.last()), lasts[0]);
    assert_eq!(outcome.tied_with(outcome.last()).map(plain).collect::<Vec<_>>(), lasts[1..]);
    let losers =
        (0..game.boards().dim().0).filter(|&board| expected.iter().all(|win| win.1 != board));
    assert_eq!(outcome.never_win(), losers.collect::<Vec<_>>());
}

/// Few distinct numbers make ties and repeats common. The scale spreads them up to 2^32 − 1.
pub fn games() -> impl Strategy<Value = Game> {
    let scale = prop_oneof![Just(1), Just(7), Just(1009), Just(u32::MAX / 15)];
    (1..27usize, 1..5usize, 1..5usize, scale).prop_flat_map(|(boards, rows, columns, scale)| {
        let number = (0..16u32).prop_map(move |n| n * scale);
        (vec(number.clone(), 1..30), vec(number, boards * rows * columns)).prop_map(
            move |(draws, cells)| {
                let boards = Array3::from_shape_vec((boards, rows, columns), cells).unwrap();
                Game::new(Array1::from(draws), boards).unwrap()
            },
        )
    })
}

/// Games of so many draws, from so many numbers that wins are spread over all of them, and some boards
/// never win. Numbers repeat, in the draws and within a board.
fn games_of(draws: usize) -> impl Strategy<Value = Game> {
    let scale = prop_oneof![Just(1), Just(4_000_000)];
    (1..20usize, 1..5usize, 1..7usize, scale).prop_flat_map(
        move |(boards, rows, columns, scale)| {
            let number = (0..=draws as u32).prop_map(move |n| n * scale);
            (vec(number.clone(), draws), vec(number, boards * rows * columns)).prop_map(
                move |(draws, cells)| {
                    let boards = Array3::from_shape_vec((boards, rows, columns), cells).unwrap();
                    Game::new(Array1::from(draws), boards).unwrap()
                },
            )
        },
    )
}

/// Around the ends of the words of `packed`, and far beyond.
const DRAWS: [usize; 7] = [1, 63, 64, 65, 128, 129, 1000];

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn every_engine_ranks_as_the_oracle_does_for_any_number_of_draws(games in DRAWS.map(games_of)) {
        games.iter().for_each(assert_all_follow_the_oracle);
    }

    #[test]
    fn packed_holds_the_very_tensor_of_scan(games in DRAWS.map(games_of)) {
        for game in games {
            let (draws, (count, rows, columns)) = (game.draws(), game.boards().dim());
            let boards = game.boards().into_shape_with_order((count, rows * columns)).unwrap();
            let (flags, words) = (scan::hits(&draws, &boards), packed::hits(&draws, &boards));
            let unpack = |words: &Array3<u64>| {
                Array3::from_shape_fn(flags.dim(), |(board, draw, cell)| {
                    words[[board, draw / 64, cell]] >> (draw % 64) & 1 == 1
                })
            };
            prop_assert_eq!(&unpack(&words), &flags);
            prop_assert_eq!(unpack(&packed::marked(words)), scan::marked(flags.clone()));
        }
    }
}

#[test]
fn a_win_on_the_very_last_draw_counts_and_one_draw_fewer_has_none() {
    for count in DRAWS.into_iter().skip(1) {
        let last = count as u32;
        let boards = array![[[1, last], [5000, 7000]]];
        for setup in variants() {
            let solve = |draws| bingo::solve(&Game::new(draws, boards.clone()).unwrap(), &setup);
            let win = solve((1..=last).collect()).unwrap().first();
            assert_eq!((win.draw, win.unmarked), (count - 1, 12_000), "{setup:?}");
            assert_eq!(solve((1..last).collect()).unwrap_err().kind(), ErrorKind::NoWinner);
        }
    }
}

#[test]
fn stopping_at_the_first_win_saves_work_on_just_the_engines_that_say_so() {
    let game = generate::game((100, 5, 5), 100, 1, u64::MAX).unwrap();
    for pair in variants().chunks(2) {
        let [(engine, to_last), (_, to_first)] = [0, 1].map(|which| {
            let mut play = Play::new(&game, &pair[which]).unwrap();
            play.run().unwrap();
            (play.engine(), play.cells_touched())
        });
        assert_eq!(to_first < to_last, engine.can_stop_early(), "{engine}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_engine_ranks_as_the_oracle_does(game in games()) {
        assert_all_follow_the_oracle(&game);
    }
}

#[test]
fn small_games_have_their_known_answers() {
    let cases: &[(&str, &str, u128, u128)] = &[
        ("tie for first", "1,2,3,9,10\n\n1 2\n5 6\n\n2 7\n1 8\n\n9 10\n11 12\n", 22, 230),
        ("tie for last", "1,2,5,6\n\n1 2\n3 4\n\n5 6\n7 8\n\n6 20\n5 30\n", 14, 90),
        (
            "two win mid game",
            "1,2,3,4,5,6\n\n1 2\n10 11\n\n3 4\n12 13\n\n4 3\n14 15\n\n5 6\n16 17\n",
            42,
            198,
        ),
        ("one never wins", "1,2,3,4\n\n50 51\n52 53\n\n1 2\n10 11\n\n3 12\n4 13\n", 42, 100),
        ("diagonal is no win", "1,5,9,2,3\n\n1 2 3\n4 5 6\n7 8 9\n", 75, 75),
        ("zero is a number", "1,4,5,0\n\n0 1\n2 3\n\n4 5\n6 7\n", 65, 0),
        ("repeats", "7,7,3,7,4\n\n7 7\n1 2\n\n3 4\n9 7\n", 21, 36),
        ("last board wins first", "8,9,1,2\n\n1 2\n3 4\n\n8 9\n5 6", 99, 14),
        (
            "large numbers",
            "4294967295,4294967294\n\n4294967295 4294967294\n4294967293 4294967292\n",
            36893488100174462990,
            36893488100174462990,
        ),
        ("example", EXAMPLE, 4512, 1924),
    ];
    for &(name, text, first, last) in cases {
        for setup in variants().into_iter().filter(|setup| !setup.stop_at_first_win) {
            let outcome = bingo::solve(&text.parse().unwrap(), &setup).unwrap();
            assert_eq!((outcome.first().score(), outcome.last().score()), (first, last), "{name}");
        }
    }
}

#[test]
fn chunks_of_boards_change_nothing() {
    let game = generate::game((600, 5, 5), 100, 9, u64::MAX).unwrap();
    let wins = wins_by_the_oracle(&game);
    for mut setup in variants() {
        // `turns` needs no memory for each board, and so takes them all at once.
        if setup.engine.is_some_and(|engine| engine != Engine::Turns) {
            setup.max_memory = 64 << 10;
            assert!(Play::new(&game, &setup).unwrap().step(), "{setup:?} needs a second chunk");
            assert_finds(&wins, &game, &setup);
        }
    }
}

/// `packed` has a faster way for 64 draws that repeat no number, and `loop` searches 64 cells at a time.
#[test]
fn large_boards_follow_the_oracle_whether_or_not_a_draw_repeats() {
    for (shape, count) in [((70, 5, 5), 128), ((20, 9, 8), 150), ((5, 12, 12), 200)] {
        let game = generate::game(shape, count, 3, u64::MAX).unwrap();
        for (repeated, place) in [(0, 0), (3, 9), (3, 70), (66, 120)] {
            let mut draws = game.draws().to_vec();
            draws[place] = draws[repeated];
            let game = Game::new(draws.into(), game.boards().to_owned()).unwrap();
            assert_all_follow_the_oracle(&game);
        }
    }
}

#[test]
fn boards_in_column_order_are_the_same_game() {
    let game: Game = EXAMPLE.parse().unwrap();
    let strided = game.boards().reversed_axes().as_standard_layout().into_owned().reversed_axes();
    let game = Game::new(game.draws().to_owned(), strided).unwrap();
    assert_eq!(game, EXAMPLE.parse().unwrap());
    assert_all_follow_the_oracle(&game);
}

#[test]
fn a_game_that_nobody_wins_says_how_many_draws_it_had() {
    let error = bingo::solve(&"1,4,9\n\n1 2\n3 4".parse().unwrap(), &Setup::new()).unwrap_err();
    assert_eq!(error.to_string(), "no board wins in the 3 draws");
}

#[test]
fn auto_takes_scan_for_the_puzzle_and_turns_beyond() {
    let engine = |boards| {
        Play::new(&generate::game((boards, 5, 5), 100, 1, u64::MAX).unwrap(), &Setup::new())
            .unwrap()
            .engine()
    };
    assert_eq!([engine(100), engine(10_000)], [Engine::Scan, Engine::Turns]);
}

#[test]
fn a_refusal_names_another_engine_only_if_that_one_fits() {
    let solve = |game: &Game, engine, max_memory| {
        let mut setup = Setup::new();
        (setup.engine, setup.max_memory) = (engine, max_memory);
        Play::new(game, &setup).map(|play| play.engine())
    };
    let mut advised = Vec::new();
    // Many draws are hard on one engine, and large boards on another.
    for (shape, draws) in [((9, 5, 5), 5000), ((9, 90, 90), 3), ((9, 90, 90), 900)] {
        let game = generate::game(shape, draws, 1, u64::MAX).unwrap();
        for max_memory in (10..25).map(|power| 1 << power) {
            let fits = |engine: Engine| solve(&game, Some(engine), max_memory).is_ok();
            let some_fit = Engine::ALL.iter().copied().any(fits);
            assert_eq!(solve(&game, None, max_memory).is_ok(), some_fit);
            for &engine in Engine::ALL {
                let Err(error) = solve(&game, Some(engine), max_memory) else { continue };
                match error.remedies() {
                    [Remedy::UseEngine(other), Remedy::Raise(Setting::MaxMemory)] => {
                        assert!(fits(other.parse().unwrap()), "{other} in {max_memory} bytes");
                        advised.push(*other);
                    }
                    [Remedy::Raise(Setting::MaxMemory)] => assert!(!some_fit),
                    other => panic!("{other:?}"),
                }
            }
        }
    }
    assert!(["turns", "loop"].iter().all(|engine| advised.contains(engine)), "{advised:?}");
}
