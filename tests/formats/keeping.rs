//! What is kept besides the cells: the frame, the comments, and notes on what is left out.

use overcompute::cubes::{AutomatonFile, Comment, Format};
use overcompute::{Loss, Note, Skipped};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::seeded;
use crate::npy::npy;
use crate::samples::glider;
use crate::{assert_refused, life_file, moved, points, read};

#[test]
fn a_file_keeps_its_frame() {
    for (text, frame) in [
        ("....\n.#..\n....", vec![0..3, 0..4]),
        ("..\n..", vec![0..2, 0..2]),
        ("!\n.O\n\n.....", vec![0..3, 0..5]),
        ("dims=2 x=-1 y=5\n.#.\n...", vec![5..7, -1..2]),
        ("z=-2\n..\n\nz=1\n#.", vec![-2..2, 0..1, 0..2]),
        ("#CXRLE Pos=-3,2\nx = 9, y = 4\n$bo!", vec![2..6, -3..6]),
        ("x = 1, y = 4\n3o!", vec![0..4, 0..3]),
        ("3D version=1 pos=1,2,3\nx=4 y=5 z=6\no!", vec![3..9, 2..7, 1..5]),
        ("#Life 1.06\n3 4\n5 4", vec![4..5, 3..6]),
    ] {
        assert_eq!(read(text).unwrap().frame[..], frame, "{text}");
    }
    let array = npy(1, "'|b1'", "False", "(2, 3)", &[0, 1, 0, 0, 0, 0]);
    assert_eq!(read(array).unwrap().frame, [0..2, 0..3]);
}

#[test]
fn a_grid_is_written_in_its_frame() {
    let text = "....\n.#..\n....\n";
    let mut file = read(text).unwrap();
    assert_eq!(file.to_bytes().unwrap(), text.as_bytes());
    file.pattern = points([[3, 4]]);
    assert_eq!(file.to_bytes().unwrap(), b".....\n.....\n.....\n....#\n");
}

#[test]
fn every_format_with_rows_and_columns_keeps_the_frame() {
    for text in ["....\n.#..\n....", "..\n..", "z=0\n..\n\nz=1\n#.\n\nz=2\n..\n\nz=3\n.."] {
        let mut file = read(text).unwrap();
        let has_rows = |format: &Format| !matches!(format, Format::Life105 | Format::Life106);
        for format in crate::writable(file.dims()).filter(has_rows) {
            file.format = format;
            let back = read(file.to_bytes().unwrap()).unwrap();
            assert_eq!((&back.pattern, &back.frame), (&file.pattern, &file.frame), "{format}");
        }
    }
}

#[test]
fn each_format_has_its_marks_for_comments() {
    let expected = [
        Comment::Name("Dot".into()),
        Comment::Author("A. N.".into()),
        Comment::Text(" It dies!".into()),
    ];
    for text in [
        "#CXRLE Pos=0,0\n#N Dot\n#O A. N.\n#r 23/3\n#C  It dies!\nx = 1, y = 1\no!",
        "#N Dot\nx = 1, y = 1\n#O A. N.\no!\n#C  It dies!",
        "!Cycle 3 under B3/S23\n!Name: Dot\n! Author: A. N.\nO\n!  It dies!",
        "#Life 1.05\n#D Name: Dot\n#O A. N.\n#D  It dies!\n#N\n*",
        "[M2]\n#N Dot\n#O A. N.\n#C  It dies!",
    ] {
        assert_eq!(read(text).unwrap().comments, expected, "{text}");
    }
    let many = read(format!("{}o!", "#C many\n".repeat(200_000))).unwrap();
    assert_eq!((many.comments.len(), many.notes), (1 << 17, vec![Note::TooManyComments]));
}

const WITH_COMMENTS: [(Format, usize); 4] =
    [(Format::Rle, 2), (Format::Rle3, 3), (Format::Plaintext, 2), (Format::Life105, 2)];

fn saved_with(comments: &[Comment], format: Format, dims: usize) -> (AutomatonFile, AutomatonFile) {
    let mut file = life_file(crate::samples::glider_in(dims), format);
    file.comments = comments.to_vec();
    (read(file.to_bytes().unwrap()).unwrap(), file)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn comments_survive_a_save(lines in vec((0..3, "[!-~é]([ -~]{0,20}[!-~])?"), 0..5)) {
        let kinds = [Comment::Name, Comment::Author, Comment::Text];
        let comments: Vec<_> = lines.into_iter().map(|(kind, text)| kinds[kind as usize](text)).collect();
        for (format, dims) in WITH_COMMENTS {
            prop_assert_eq!(&saved_with(&comments, format, dims).0.comments, &comments, "{}", format);
        }
    }

    #[test]
    fn no_comment_turns_into_cells_or_a_rule(text in "(#r 2/2|#R 2/2|Rule: 2/2|Cycle 1 under 2/2|3o|O|\\*|[!$\n\r\u{85}\u{2028}\0]){0,8}") {
        for (format, dims) in WITH_COMMENTS {
            let (back, file) = saved_with(&[Comment::Text(text.clone())], format, dims);
            prop_assert_eq!((back.pattern, back.automaton), (file.pattern, file.automaton), "{}", format);
        }
    }
}

#[test]
fn rle_with_one_clear_meaning_is_read_as_golly_reads_it() {
    let after_end =
        |line, quote: &str| Note::Skipped { line, what: Skipped::AfterEnd, quote: quote.into() };
    for (text, population, note) in [
        ("x = 3, y = 3\nbo$2bo!\n3o!", 2, Some(after_end(3, "`3o!`"))),
        ("x = 1, y = 1\no!\n\nx = 1, y = 1\no!", 1, Some(after_end(4, "`x = 1, y = 1`"))),
        (
            "#CXRLE Gen=18446744073709551617\no!",
            1,
            Some(Note::CycleTooLarge { line: 1, counted_from: 1 }),
        ),
        ("x = 5, y = 1, rule = B36/S23History\nABCDE!", 3, Some(Note::MarksDropped)),
        ("x = 2, y = 3\nbo$2bo$3o!", 5, None),
        ("x = 3, y = 2\nbo$2bo$3o!", 5, None),
        ("#r 23/3\nx = 0, y = 0, rule = Life\n3o!\nBy Bob, 1970.", 3, None),
        ("x = 3, y = 2\n3o$o$", 4, None),
        ("2x$yo!", 4, None),
    ] {
        let file = read(text).unwrap();
        assert_eq!(
            (file.pattern.population(), file.notes),
            (population, Vec::from_iter(note)),
            "{text}"
        );
    }
    assert_refused("x = 2, y = 1, rule = LifeHistory\nAF!", Some((2, 2)), "state 6");
}

#[test]
fn a_save_says_what_it_drops() {
    let mut file =
        read("#N Glider\n#CXRLE Pos=4,-1\nx = 3, y = 3, rule = HighLife\nbo$2bo$3o!").unwrap();
    let all = [Loss::Rule("B36/S23".into()), Loss::Origin(vec![4, -1]), Loss::Comments];
    for (format, lost) in [
        (Format::Rle, &[][..]),
        (Format::Life105, &[]),
        (Format::Layered, &[2]),
        (Format::Plaintext, &[1]),
        (Format::Life106, &[0, 2]),
        (Format::Npy, &[0, 1, 2]),
    ] {
        file.format = format;
        let dropped = |&at: &usize| Note::Dropped { format: format.name(), what: all[at].clone() };
        assert_eq!(file.notes_on_saving(), lost.iter().map(dropped).collect::<Vec<_>>());
    }
    assert_eq!(life_file(glider(), Format::Npy).notes_on_saving(), []);
}

#[test]
fn a_save_says_when_golly_cannot_read_it() {
    let top = i64::from(i32::MAX);
    for (format, within, beyond) in [
        (Format::Rle3, points([[0, 0, 0], [99, 0, 0]]), points([[0, 0, 0], [100, 0, 0]])),
        (Format::Plaintext, points([[0, 0], [0, 19_998]]), points([[0, 0], [0, 19_999]])),
        (Format::Rle, moved(&glider(), &[top - 2, 0]), moved(&glider(), &[top - 1, 0])),
    ] {
        assert_eq!(life_file(within, format).notes_on_saving(), []);
        let notes = life_file(beyond, format).notes_on_saving();
        assert!(matches!(notes[..], [Note::BeyondGolly { .. }]), "{format}: {notes:?}");
    }
}
