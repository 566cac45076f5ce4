//! Bytes that are not UTF-8, and characters that only look like line ends.

use overcompute::bingo;

use crate::read;

/// The error for `text` with `byte` put in at `at`, read as a game or as a pattern.
fn error_with(text: &str, at: usize, byte: &[u8]) -> overcompute::Error {
    let bytes = [&text.as_bytes()[..at], byte, &text.as_bytes()[at..]].concat();
    let shown = String::from_utf8_lossy(&bytes).into_owned();
    match text.starts_with('4') {
        true => bingo::read(&bytes, &bingo::ReadOptions::new()).expect_err(&shown),
        false => read(&bytes).expect_err(&shown),
    }
}

#[test]
fn a_bad_byte_anywhere_among_the_data_is_an_error_that_says_to_save_as_utf_8() {
    for (header, data) in [
        ("", ".#.\n..#\n###"),
        ("", "0,1,0\n0,0,1\n1,1,1"),
        ("", "[[0, 1], [1, 0]]"),
        ("!Name: a glider\n", ".O\n..O\nOOO"),
        ("x = 3, y = 3\n", "bo$2bo$\n3o"),
        ("#Life 1.06\n", "0 1\n-2 3"),
        ("dims=3\n\n", "z=0\n.#\n#."),
        ("", "4,3,1\n\n1 2\n3 4"),
    ] {
        let text = format!("{header}{data}");
        for at in header.len()..=text.len() {
            let error = error_with(&text, at, b"\xA0");
            assert!(error.message().contains("save the file as UTF-8"), "{text:?} {at}: {error}");
        }
    }
}

#[test]
fn a_bad_byte_in_prose_does_no_harm() {
    for text in [
        &b"#C Andr\xE9\x85\x93\nx = 3, y = 1\n3o! \xE9"[..],
        b"!Andr\xE9\x85OO\nOOO",
        b"T\xFCrchen 17\n###\n...",
    ] {
        assert_eq!(read(text).unwrap().pattern.population(), 3);
    }
    assert!(bingo::read(b"T\xFCrchen 4\n4,3\n\n1 2\n3 4", &bingo::ReadOptions::new()).is_ok());
}

#[test]
fn the_separators_of_unicode_end_no_line() {
    for separator in ["\u{85}", "\u{2028}", "\u{2029}"] {
        let glider = read(format!("!one{separator}OOO\n.O.\n..O\nOOO\n")).unwrap();
        assert_eq!(glider.pattern.population(), 5);
        // Nor are they spaces, or two rows would be read as one.
        for (text, at) in [("####", 2), ("4,3\n\n1 23 4", 8)] {
            assert!(error_with(text, at, separator.as_bytes()).place().is_some());
        }
    }
}
