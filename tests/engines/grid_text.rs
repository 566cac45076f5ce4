//! The forms that any text input may take, and those of the puzzle's grid.

use overcompute::cubes::{self, AutomatonFile, Pattern, ReadOptions};
use overcompute::{Error, bingo};

use crate::bingo::EXAMPLE as GAME;
use crate::common::saved;
use crate::cubes::EXAMPLE;

fn read(bytes: impl AsRef<[u8]>) -> Result<AutomatonFile, Error> {
    cubes::read(bytes.as_ref(), &ReadOptions::new())
}

fn read_game(bytes: impl AsRef<[u8]>) -> Result<bingo::GameFile, Error> {
    bingo::read(bytes.as_ref(), &bingo::ReadOptions::new())
}

fn glider() -> Pattern {
    Pattern::from_points(2, [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]]).unwrap()
}

#[test]
fn parse_refuses_a_rule_or_a_world_that_a_pattern_cannot_hold() {
    for text in
        ["x = 1, y = 1, rule = B36/S23\no!", "!Rule: Life:T9\nO", "3D version=1 gen=0\no/o!"]
    {
        assert!(text.parse::<Pattern>().unwrap_err().message().contains("cannot hold"), "{text}");
    }
    assert_eq!("Glider\nx = 3, y = 3, rule = Life\nbo$2bo$3o!".parse(), Ok(glider()));
}

/// A grid of only `#`, `.` and `\n` takes a shorter way through the reader, which CRLF does not take.
#[test]
fn a_plain_grid_is_read_as_with_crlf_whichever_byte_is_damaged() {
    let assert_same = |text: &str| {
        let [plain, general] = [text, &text.replace('\n', "\r\n")].map(|text| {
            read(text).map(|file| format!("{file:?}")).map_err(|error| error.message().to_owned())
        });
        assert_eq!(plain, general, "{text:?}");
    };
    for (width, height) in [(1usize, 1usize), (1, 4), (2, 3), (3, 3), (4, 2), (8, 1)] {
        for cells in 0..1 << (width * height) {
            let symbol = |at: usize| if cells >> at & 1 == 1 { '#' } else { '.' };
            let row = |y| String::from_iter((0..width).map(|x| symbol(y * width + x))) + "\n";
            assert_same(&String::from_iter((0..height).map(row)));
        }
    }
    let wide = format!("{}\n{}\n", "#..#.".repeat(14), ".##..".repeat(14));
    for at in 0..wide.len() {
        for damage in ["", " ", "\n", "#", "O", "/", "\""] {
            assert_same(&format!("{}{damage}{}", &wide[..at], &wide[at + 1..]));
        }
    }
}

/// Checks the line and column of an error, and a word of its cause.
#[track_caller]
pub fn assert_error(error: Error, line: usize, column: usize, word: &str) {
    let place = error.place().unwrap_or_else(|| panic!("no place in: {error}"));
    assert_eq!((place.line, place.column), (line, column), "{error}");
    assert!(format!("{error} {:?}", error.help()).contains(word), "{error}");
}

#[test]
fn line_ends_spaces_and_encodings_change_nothing() {
    for bytes in saved(EXAMPLE) {
        let file = read(&bytes).unwrap();
        assert_eq!((file.pattern, file.notes.len()), (glider(), 0), "{bytes:?}");
    }
    for bytes in saved(GAME) {
        assert_eq!(read_game(&bytes), read_game(GAME), "{bytes:?}");
    }
}

#[test]
fn a_title_or_a_fence_is_skipped_with_a_note() {
    let wrappings = [
        ("Day 17 input\n", "", 1),
        ("# Day 17\n\n", "", 1),
        ("```\n", "\n```\n", 2),
        ("### Day 4\n```text\n", "\n```", 3),
    ];
    for (above, below, skipped) in wrappings {
        let file = read(format!("{above}{EXAMPLE}{below}")).unwrap();
        assert_eq!((file.pattern, file.notes.len()), (glider(), skipped));
        let (note, first) = (file.notes[0].to_string(), above.lines().next().unwrap());
        let what = if first == "```" { "a Markdown fence" } else { first };
        assert!(note.contains("line 1") && note.contains(what), "{note}");
        let file = read_game(format!("{above}{GAME}{below}")).unwrap();
        assert_eq!((Ok(file.game), file.notes.len()), (GAME.parse(), skipped));
    }
}

#[test]
fn a_damaged_first_row_is_no_title() {
    assert_error(read("#.#abc#.\n########\n########").unwrap_err(), 1, 4, "`a`");
    assert_error(read("#xxx\n####\n####").unwrap_err(), 1, 2, "`x`");
    assert_error(read("#,xxx,.\n#,.,#,.\n.,.,#,#").unwrap_err(), 1, 3, "`x`");
    assert_error(read_game(GAME.replacen("11", "eleven", 1)).unwrap_err(), 1, 9, "`eleven`");
    assert_error(read_game("1 2 three 4\n\n1 2\n3 4").unwrap_err(), 1, 5, "`three`");
}

#[test]
fn what_is_no_input_is_named() {
    let cases: [(&[u8], &str); 6] = [
        (b"", "empty"),
        (b" \r\n\n", "empty"),
        (b"\x7FELF\x02\x01\x01\0\0", "binary"),
        (b"\xFF\xFE1\0.", "UTF-8"),
        (b"<!DOCTYPE html>\n<html></html>", "HTML"),
        (b"Sorry. Please log in first.\n", "log in"),
    ];
    for (bytes, word) in cases {
        for error in [read(bytes).unwrap_err(), read_game(bytes).unwrap_err()] {
            assert!(error.message().contains(word), "{error}");
        }
    }
}

#[test]
fn the_other_puzzles_input_names_its_reader() {
    assert!(read(GAME).unwrap_err().help().unwrap().contains("bingo::read"));
    for grid in [EXAMPLE, "0,1,0\n0,0,1\n1,1,1\n0,0,0", "010\n001\n111"] {
        assert!(read_game(grid).unwrap_err().help().unwrap().contains("cubes::read"));
    }
}

#[test]
fn a_grid_may_have_digits_separators_or_double_spacing() {
    for text in [
        "010\n001\n111",
        ". # .\n. . #\n# # #",
        "0,1,0\n0,0,1\n1,1,1",
        ".,#,.\n.,.,#\n#,#,#",
        ".#.\n\n..#\n\n###\n\n",
    ] {
        assert_eq!(text.parse(), Ok(glider()), "{text}");
    }
}

#[test]
fn a_row_that_starts_with_a_hash_is_data_and_an_ellipsis_is_three_dots() {
    assert_eq!("#…\n…#".parse(), Pattern::from_points(2, [[0, 0], [1, 3]]));
    let wide = format!("{}#{}#", "…".repeat(21), "…".repeat(22));
    assert_eq!(wide.parse(), Pattern::from_points(2, [[0, 63], [0, 130]]));
}

#[test]
fn a_damaged_grid_is_an_error_at_its_line() {
    assert_error(read(".#.\n..\n###").unwrap_err(), 2, 3, "expected 3 cells");
    assert_error(read(".#\n..#\n###").unwrap_err(), 2, 4, "2 cells as in the first row");
    assert_error(read(".#.\r\n.x#\r\n###").unwrap_err(), 2, 2, "`x`");
    assert_error(read(".#.\n.1#\n###").unwrap_err(), 2, 2, "`1`");
    assert_error(read("Title\n.#.\n..#\n\n###").unwrap_err(), 4, 1, "blank line");
}

#[test]
fn a_long_line_is_cut_around_the_error() {
    let error = read(format!("{0}?{0}", ".#".repeat(500))).unwrap_err();
    let place = error.place().unwrap();
    assert!(place.column == 1001 && place.excerpt.chars().count() < 70);
    assert_eq!(place.excerpt.chars().nth(place.caret), Some('?'));
}

#[test]
fn hidden_characters_never_reach_a_message() {
    for hidden in ['\u{202E}', '\u{2066}', '\u{200F}', '\u{61C}'] {
        let spelled = format!("\\u{{{:x}}}", u32::from(hidden));
        let error = read(format!(".#.\n.{hidden}#\n###")).unwrap_err();
        assert!(error.message().contains(&spelled), "{error}");
        assert_eq!(error.place().unwrap().excerpt, ".\u{FFFD}#");
        let notes = read(format!("Title{hidden}\n{EXAMPLE}")).unwrap().notes;
        assert_eq!(notes[0].to_string(), format!("skipped line 1, a title: `Title{spelled}`"));
    }
    let error = "B3\x1B[2J\nerror".parse::<cubes::Rule>().unwrap_err();
    assert!(error.message().contains(r"`B3\u{1b}[2J\nerror`"), "{error}");
}

#[test]
fn rows_that_lost_their_line_breaks_are_an_error() {
    assert_error(read(".#. ..# ###").unwrap_err(), 1, 4, "line of its own");
    assert_error(read("0,1,0\n0,01\n1,1,1").unwrap_err(), 2, 3, "`01`");
    assert_error(read(".O. ..O OOO").unwrap_err(), 1, 4, "line of its own");
}

#[test]
fn a_row_among_words_is_no_title() {
    let wide = "..##..#.\n#.#.#.#.";
    for (row, below) in [
        (".#.", "..#\n###"),
        (". # .", ". . #\n# # #"),
        ("010", "001\n111"),
        (".#.#..##", wide),
        (".#.#..", wide),
        ("########", wide),
        ("#…#…", wide),
    ] {
        for remark in [" first row", " <- the first row", " (top left is the origin)"] {
            for line in [format!("{row}{remark}"), format!("my input {row}{remark}")] {
                let error = read(format!("{line}\n{below}")).expect_err(&line);
                assert_eq!(error.place().unwrap().line, 1, "{line}");
            }
        }
    }
    assert_error(read("Here is my input: .#.\n..#\n###").unwrap_err(), 1, 1, "`H`");
}
