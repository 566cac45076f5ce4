//! Each wrong answer comes from a loop that has the bug, and shares no code with the product.

use crate::check::assert_blamed;
use crate::common::command::run;

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    RowsOnly,
    ColumnsOnly,
    Diagonals,
    OneWinnerPerDraw,
    LastBoardDropped,
    ZeroMarked,
    MarkedSummed,
    ScoredEarly,
    LatestOfTie,
}

/// A board of 5 × 5: each number, and whether it is marked.
type Board = Vec<(u64, bool)>;

fn has_won(board: &Board, bug: Bug) -> bool {
    let full = |start: usize, step: usize| (0..5).all(|i| board[start + i * step].1);
    (bug != Bug::ColumnsOnly && (0..5).any(|row| full(5 * row, 1)))
        || (bug != Bug::RowsOnly && (0..5).any(|column| full(column, 5)))
        || (bug == Bug::Diagonals && (full(0, 6) || full(4, 4)))
}

/// The answers to both parts.
fn play(text: &str, bug: Bug) -> [u64; 2] {
    let (draws, cells) = text.split_once('\n').unwrap();
    let cell = |word: &str| (word.parse().unwrap(), bug == Bug::ZeroMarked && word == "0");
    let cells: Board = cells.split_whitespace().map(cell).collect();
    let mut boards: Vec<Board> = cells.chunks(25).map(<[_]>::to_vec).collect();
    if bug == Bug::LastBoardDropped {
        boards.pop();
    }
    let mut scores = Vec::new();
    for number in draws.split(',').map(|word| word.parse::<u64>().unwrap()) {
        boards.iter_mut().flatten().for_each(|cell| cell.1 |= cell.0 == number);
        let score = |board: &Board| {
            let summed = board.iter().filter(|cell| cell.1 == (bug == Bug::MarkedSummed));
            number * summed.map(|cell| cell.0).sum::<u64>()
        };
        let mut now = Vec::new();
        boards.retain(|board| {
            let leaves = has_won(board, bug) && (bug != Bug::OneWinnerPerDraw || now.is_empty());
            now.extend(leaves.then(|| score(board)));
            !leaves
        });
        scores.extend(if bug == Bug::LatestOfTie { now.last() } else { now.first() });
        if bug == Bug::ScoredEarly && boards.len() == 1 {
            scores.push(score(&boards[0]));
            break;
        }
    }
    [scores[0], scores[scores.len() - 1]]
}

/// Finds, for each part, a seeded game on which the bug shows, and has `check` name it.
#[track_caller]
fn is_named(bug: Bug, parts: &[usize], mistake: &str) {
    for &part in parts {
        let games =
            (1..200).map(|seed| run(&format!("generate bingo --boards 12 --seed {seed}")).ok());
        let answers = |game: &str| (play(game, bug)[part - 1], play(game, Bug::None)[part - 1]);
        // A score of 0 could match by chance.
        let shows =
            |game: &String| matches!(answers(game), (wrong, right) if wrong != right && wrong > 0);
        let game = games.into_iter().find(shows).expect("a game on which the bug shows");
        assert_blamed("bingo", &game, part, answers(&game), mistake);
    }
}

#[test]
fn rows_only() {
    is_named(Bug::RowsOnly, &[1, 2], "only rows are checked");
}

#[test]
fn columns_only() {
    is_named(Bug::ColumnsOnly, &[1, 2], "only columns are checked");
}

#[test]
fn diagonals() {
    is_named(Bug::Diagonals, &[1, 2], "diagonals count as lines");
}

#[test]
fn one_winner_per_draw_passes_the_example_and_fails_a_full_game() {
    let (bug, mistake) = (Bug::OneWinnerPerDraw, "only one winner is removed per draw");
    assert_eq!(play(include_str!("../../inputs/bingo-example.txt"), bug), [4512, 1924]);
    assert_ne!(play(include_str!("../../inputs/bingo.txt"), bug)[1], 5198);
    is_named(bug, &[2], mistake);
}

#[test]
fn last_board_dropped() {
    is_named(Bug::LastBoardDropped, &[1, 2], "the last board of the file is dropped");
}

#[test]
fn zero_marked() {
    is_named(Bug::ZeroMarked, &[1, 2], "a zero on a board is taken as marked");
}

#[test]
fn marked_summed() {
    is_named(Bug::MarkedSummed, &[1, 2], "the marked numbers are summed");
}

#[test]
fn scored_early() {
    is_named(Bug::ScoredEarly, &[2], "the last board is scored before it wins");
}

#[test]
fn other_board_of_a_tie() {
    is_named(Bug::LatestOfTie, &[1, 2], "another board of a tie is scored");
}

#[test]
fn other_part() {
    let game = include_str!("../../inputs/bingo.txt");
    let [first, last] = play(game, Bug::None);
    assert_blamed("bingo", game, 1, (last, first), "it is the other part's answer");
    assert_blamed("bingo", game, 2, (first, last), "it is the other part's answer");
}
