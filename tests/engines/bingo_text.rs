//! The forms that a bingo game may take.

use overcompute::Error;
use overcompute::bingo::{self, Game, ReadOptions};
use overcompute::ndarray::{Array3, ArrayView3, Axis, array};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::bingo::{EXAMPLE, games};
use crate::common::seeded;
use crate::grid_text::assert_error;

fn read(text: impl AsRef<[u8]>, board: Option<(usize, usize)>) -> Result<Game, Error> {
    let mut options = ReadOptions::new();
    options.board = board;
    Ok(bingo::read(text.as_ref(), &options)?.game)
}

fn error(text: &str) -> Error {
    text.parse::<Game>().unwrap_err()
}

#[test]
fn draws_and_boards_may_be_separated_in_many_ways() {
    let expected = Game::new(array![1, 20, 3], array![[[1, 20], [3, 4]], [[5, 6], [0, 8]]]);
    let draws = [
        "1,20,3",
        "1;20;3",
        "1 20 3",
        "1, 20, 3,",
        "1,\n20,\n3",
        "1\n,20\n,3,",
        "01,020,00000000003",
    ];
    let boards = [
        "1 20\n3 4\n\n5 6\n0 8",
        "1\t20\n3\t4\n5\t6\n0\t8",
        "1,20\n3,4\n\n\n5;6\n0;8",
        "01 20\n03 04\n,\n05 06\n00 08",
    ];
    for (draws, boards) in draws.iter().flat_map(|draws| boards.map(|boards| (draws, boards))) {
        assert_eq!(format!("{draws}\n\n{boards}").parse(), expected, "{draws:?} {boards:?}");
    }
    // With no blank line after it, a trailing comma does not continue the list.
    assert_eq!("1,20,3,\n1 20\n3 4\n\n5 6\n0 8".parse(), expected);
    assert_eq!("1,20,3,\n1,20,\n3,4,\n5,6,\n0,8,".parse(), expected);
}

#[test]
fn a_bad_number_is_an_error_at_its_place() {
    assert_error(error("1,2\n\n1 -2\n3 4"), 3, 3, "from 0 to 4294967295, found `-2`");
    assert_error(error("1,2\n\n1 2\n3 4.5"), 4, 3, "found `4.5`");
    assert_error(error("1,4294967296\n\n1 2\n3 4"), 1, 3, "to 4294967295");
    assert_error(error("1,2\n\n1 2\n3 18446744073709551617"), 4, 3, "to 4294967295");
    assert_error(error("1,2\n\n1 2\n3 é4"), 4, 3, "`é4`");
    assert_error(error("1,,2\n\n1 2\n3 4"), 1, 3, "between the commas");
}

#[test]
fn a_bad_shape_is_an_error_at_its_line() {
    assert_error(error("1,2\n\n1 2 3\n4 5\n7 8 9"), 4, 4, "expected 3 numbers");
    assert_error(error("1,2\n\n1 2\n4 5 6\n7 8 9"), 4, 6, "2 numbers as in the first row");
    assert_error(error("1,2\n\n1 2\n3 4\n\n5 6"), 6, 4, "expected 2 rows in this board, found 1");
    assert_error(error("1,2\n\n1 2\n3 4\n5 6"), 5, 4, "expected 2 rows in this board, found 1");
    assert_error(error("1,2\n\n1 2\n\n3 4\n5 6"), 3, 4, "expected 2 rows");
    assert_error(error("1,2,3"), 1, 6, "expected boards");
    assert_error(error("7,8,9,\n1,2,\n3,4,\n\n5,6,\n7,8,"), 2, 1, "cannot tell");
    assert_error(error(&EXAMPLE.replacen("17,23", "1\n7,23", 1)), 2, 1, "draws seem to go on");
}

#[test]
fn blank_lines_that_show_another_shape_name_the_flag() {
    let tall = "1,2\n\n1 2\n3 4\n5 6\n7 8\n\n1 2\n3 4\n5 6\n7 8";
    assert_error(error(tall), 3, 1, "(4, 2)");
    assert_eq!(read(tall, Some((4, 2))).unwrap().boards().dim(), (2, 4, 2));
    assert_error(read(EXAMPLE, Some((1, 5))).unwrap_err(), 3, 1, "(5, 5)");
    assert_error(read(EXAMPLE, Some((5, 4))).unwrap_err(), 3, 15, "the shape that was given");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_game_reads_back_from_its_text(game in games()) {
        let (_, rows, columns) = game.boards().dim();
        prop_assert_eq!(read(game.to_string(), Some((rows, columns))), Ok(game));
    }

    #[test]
    fn numbers_of_any_length_are_read_at_any_offset(
        numbers in vec((any::<u32>(), 0..32u32, 0..14usize), 1..60),
    ) {
        let words = numbers.iter().map(|&(n, shift, width)| format!("{:0width$}", n >> shift));
        let game = read(format!("{}\n\n7", words.collect::<Vec<_>>().join(",")), Some((1, 1))).unwrap();
        prop_assert_eq!(game.draws().to_vec(), numbers.iter().map(|(n, shift, _)| n >> shift).collect::<Vec<_>>());
    }

    #[test]
    fn a_damaged_game_is_an_error_or_has_the_numbers_of_its_text(
        edits in vec((0..EXAMPLE.len(), prop_oneof![any::<u8>(), prop::sample::select(&b"0 ,;\n\r"[..])]), 1..4),
    ) {
        let mut bytes = EXAMPLE.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        let game = read(&bytes, None);
        if let Ok(game) = game {
            let words = bytes.split(|byte| !byte.is_ascii_digit()).filter(|word| !word.is_empty());
            let numbers = words.map(|word| str::from_utf8(word).unwrap().parse::<u32>().unwrap());
            prop_assert!(numbers.eq(game.draws().into_iter().chain(game.boards()).copied()));
        }
    }
}

#[test]
fn a_draw_that_may_be_lost_or_split_is_not_passed_over() {
    assert_error(error("1,2,\n,3,4\n\n1 2\n3 4"), 1, 5, "between the commas");
    assert_error(error("1,2 3,4\n\n1 2\n3 4"), 1, 3, "`2 3`");
}

#[test]
fn double_spacing_is_read_only_where_no_other_shape_fits() {
    for end in ["\n\n", "\r\n\r\n\r\n"] {
        assert_eq!(EXAMPLE.replace('\n', end).parse::<Game>(), EXAMPLE.parse());
    }
    assert_eq!("1,2\n\n\n\n1 2\n\n3 4".parse::<Game>(), "1,2\n1 2\n3 4".parse());
    // Four boards of one row, or two of two.
    let even = "1,2\n\n1 2\n\n3 4\n\n5 6\n\n7 8";
    assert_error(error(even), 3, 1, "(1, 2)");
    assert_error(error(&even.replacen('\n', "\n\n", 1)), 4, 1, "no blank lines inside");
    assert_eq!(read(even, Some((2, 2))), "1,2\n1 2\n3 4\n5 6\n7 8".parse());
    assert_error(
        error("1,2\n\n\n1 2\n\n3 4\n\n\n5 6"),
        9,
        4,
        "expected 2 rows in this board, found 1",
    );
}

#[test]
fn a_line_may_have_any_count_of_numbers() {
    for side in [254, 255, 256] {
        let game = bingo::generate::game((2, side, side), 300, 1, u64::MAX).unwrap();
        assert_eq!(game.to_string().parse(), Ok(game));
    }
}

#[test]
fn draws_without_an_end_get_advice() {
    assert_error(error("1,2,\n3,4,5\n1 2\n3 4"), 2, 1, "draws seem to go on");
    assert_error(error("1 2 7 8\n3 4 5\n1 2\n3 4"), 3, 4, "3 numbers as in the first row");
}

/// The draws of `game` on a line, a blank line, and then `boards`.
fn with_draws(game: &Game, boards: &str) -> String {
    format!("{}\n\n{boards}", game.to_string().lines().next().unwrap())
}

/// A line for each `width` of the `numbers`.
fn in_lines<'a>(numbers: impl IntoIterator<Item = &'a u32>, width: usize) -> String {
    let words: Vec<String> = numbers.into_iter().map(u32::to_string).collect();
    words.chunks(width).map(|line| line.join(" ") + "\n").collect()
}

#[track_caller]
fn assert_error_names(text: &str, board: Option<(usize, usize)>, words: &str) {
    let error = read(text, board).unwrap_err();
    assert!(format!("{error} {:?}", error.help()).contains(words), "{error} {:?}", error.help());
}

#[test]
fn a_board_or_a_number_on_each_line_needs_the_shape() {
    for boards in [3, 25, 100] {
        let game = bingo::generate::game((boards, 5, 5), 100, 1, u64::MAX).unwrap();
        for width in [25, 1] {
            let text = with_draws(&game, &in_lines(game.boards(), width));
            assert_error_names(&text, None, "set `board`");
            assert_eq!(read(&text, Some((5, 5))).as_ref(), Ok(&game), "{boards} {width}");
        }
        let spaced = with_draws(&game, &in_lines(game.boards(), 25).replace('\n', "\n\n"));
        assert_error_names(&spaced, None, "`board` to (5, 5)");
        assert_eq!(read(&spaced, Some((5, 5))), Ok(game));
    }
}

#[test]
fn boards_side_by_side_are_an_error_even_with_the_shape() {
    let game = bingo::generate::game((30, 5, 5), 100, 1, u64::MAX).unwrap();
    for across in [2, 3, 5] {
        let band = |boards: ArrayView3<u32>| in_lines(boards.permuted_axes([1, 0, 2]), 5 * across);
        let bands: Vec<String> =
            game.boards().axis_chunks_iter(Axis(0), across).map(band).collect();
        for boards in [bands.join("\n"), bands[0].clone()] {
            assert_error_names(&with_draws(&game, &boards), None, "side by side");
            assert_error_names(&with_draws(&game, &boards), Some((5, 5)), "side by side");
        }
        assert_error_names(&with_draws(&game, &bands.concat()), Some((5, 5)), "side by side");
        assert!(read(with_draws(&game, &bands.concat()), None).is_err());
    }
}

#[test]
fn draws_in_the_shape_of_a_board_are_told_from_one_by_their_commas() {
    let expected = Game::new(array![1, 2, 3, 4], array![[[5, 6], [7, 8]]]);
    assert_eq!("1,2,\n3,4\n\n5 6\n7 8".parse(), expected);
}

#[test]
fn boards_with_no_draws_are_named() {
    for boards in
        ["1 2\n3 4", "1 2\n3 4\n5 6\n7 8", "1,2,\n3,4,\n\n5,6,\n7,8,", "[[[1, 2], [3, 4]]]"]
    {
        assert_error_names(boards, None, "no draws");
    }
}

#[test]
fn a_game_may_be_pasted_from_source_code() {
    let expected = Game::new(array![1, 20, 3], array![[[1, 20], [3, 4]], [[5, 6], [0, 8]]]);
    for text in [
        "draws = [1, 20, 3]\nboards = [\n    [[1, 20], [3, 4]],\n    [[5, 6], [0, 8]],\n]",
        "const DRAWS: [u8; 3] = [1, 20, 3];\nlet b = vec![[[1, 20], [3, 4]], [[5, 6], [0, 8]]];",
        "int draws[] = {1, 20, 3};\nint b[2][2][2] = {{{1, 20}, {3, 4}}, {{5, 6}, {0, 8}}};",
        "{\"draws\": [1, 20, 3], \"boards\": [[[1, 20], [3, 4]], [[5, 6], [0, 8]]]}",
        "[ 1 20\n  3]\n[[[ 1 20]\n  [ 3  4]]\n\n [[ 5  6]\n  [ 0  8]]]",
        "array([1, 20, 3], dtype=int8)\narray([[[1, 20], [3, 4]], [[5, 6], [0, 8]]], shape=(2, 2, 2))",
        "['1', '20', '3']\n[['1', '20'], ['3', '4']]\n[['5', '6'], ['0', '8']]",
        "1,20,3\n\n[1, 20]\n[3, 4]\n\n[5, 6]\n[0, 8]",
        "val input = listOf(\n\"1,20,3\",\n\"\",\n\" 1 20\",\n\" 3  4\",\n\"\",\n\" 5  6\",\n\" 0  8\"\n)",
        "String s = \"1,20,3\\n\" +\n\"\\n\" +\n\"1 20\\n3 4\\n\\n\" +\n\"5 6\\n0 8\";",
        "EXAMPLE = \"\"\"\\\n1,20,3\n\n1 20\n3 4\n\n5 6\n0 8\n\"\"\".strip()",
        "[ 1. 20.  3.]\n[[[ 1. 20.]\n  [ 3.  4.]]\n\n [[ 5.  6.]\n  [ 0.  8.]]]",
        "d := []int{1, 20, 3}\nb := [][2][2]int{{{1, 20}, {3, 4}}, {{5, 6}, {0, 8}}}",
        "Draws: 1,20,3\n\nBoard 1:\n1 20\n3 4\n\nBoard 2:\n5 6\n0 8",
    ] {
        assert_eq!(text.parse(), expected, "{text}");
    }
    assert_error(error("d = [1, 2]\nb = [[[1, 2], [3]]]"), 2, 17, "expected 2 numbers");
    assert_error(error("d = [1, 2]\nb = [[[1, 2], [3, -4]]]"), 2, 19, "found `-4`");
    assert_error(error("d = [1, 2]\nb = [[[1, 2], [3, 4]]"), 2, 22, "cut short");
}

/// A cut between two boards leaves a whole game of fewer boards, so that one cannot be seen.
#[test]
fn a_game_that_is_cut_at_any_byte_is_an_error_or_has_only_whole_boards() {
    for text in [EXAMPLE.trim_end(), &EXAMPLE.trim_end().replace("12  3  7", "12  3 27")] {
        let whole: Game = text.parse().unwrap();
        for length in 0..text.len() {
            let Ok(game) = text[..length].parse::<Game>() else { continue };
            let boards = whole.boards().split_at(Axis(0), game.boards().dim().0).0;
            assert_eq!((game.draws(), game.boards()), (whole.draws(), boards), "{length}");
        }
    }
    assert_eq!(read("1,2\n\n2", Some((1, 1))), "1,2\n\n2\n".parse());
}

/// A game in even columns of two characters, which the reader has a fast path for.
fn in_two_columns(boards: usize, side: usize) -> Game {
    let cells = bingo::generate::game((boards, side, side), 100, 5, u64::MAX).unwrap();
    Game::new(array![7, 40, 0, 12], cells.boards().to_owned()).unwrap()
}

/// The text of `game` with each kind of line end, and with and without the last one.
fn with_each_line_end(game: &Game) -> [String; 4] {
    let (lf, crlf) = (game.to_string(), game.to_string().replace('\n', "\r\n"));
    [lf.trim_end().into(), crlf.trim_end().into(), lf, crlf]
}

/// Holds the fast path to the general reader. A byte order mark changes nothing for the general
/// reader, but keeps a text off the fast path.
#[track_caller]
fn assert_both_readers_agree(bytes: &[u8], board: Option<(usize, usize)>) {
    let general = read(["\u{FEFF}".as_bytes(), bytes].concat(), board);
    assert_eq!(read(bytes, board), general, "{}", bytes.escape_ascii());
}

#[test]
fn even_columns_read_back_at_any_side_and_number_of_boards() {
    for (side, boards) in (2..=10).flat_map(|side| [1, 2, 16, 17, 33].map(|count| (side, count))) {
        let game = in_two_columns(boards, side);
        for text in with_each_line_end(&game) {
            assert_eq!(text.parse().as_ref(), Ok(&game), "{text}");
            for board in [(side, side), (side, 1), (1, side), (2 * side, side)] {
                assert_both_readers_agree(text.as_bytes(), Some(board));
            }
        }
    }
    let repeats = Game::new(array![1], Array3::from_elem((2, 9, 9), 10)).unwrap();
    assert_both_readers_agree(repeats.to_string().as_bytes(), None);
}

#[test]
fn even_columns_with_any_byte_damaged_are_read_as_the_general_reader_reads_them() {
    // The neighbours of the digits, separators, and bytes that differ from those in the top bit alone.
    const BYTES: &[u8] = b"09/: ,;\t\n\r\0\xA0\xB0\x8A";
    for (boards, side) in [(18, 2), (2, 5), (2, 6)] {
        for text in with_each_line_end(&in_two_columns(boards, side)).map(String::into_bytes) {
            for at in 0..text.len() {
                let (before, after) = (&text[..at], &text[at + 1..]);
                assert_both_readers_agree(before, None);
                assert_both_readers_agree(&[before, after].concat(), None);
                for byte in BYTES.chunks(1) {
                    assert_both_readers_agree(&[before, byte, after].concat(), None);
                }
            }
        }
    }
}

#[test]
fn even_columns_are_held_to_the_memory_limit() {
    let mut options = ReadOptions::new();
    options.max_memory = 1000;
    let error = bingo::read(in_two_columns(100, 5).to_string().as_bytes(), &options).unwrap_err();
    assert!(error.to_string().contains("reading this game"), "{error}");
}
