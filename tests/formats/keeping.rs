//! What is kept besides the cells: the frame, the comments, and notes on what is doubtful or lost.

use overcompute::cubes::{Comment, Format, PatternFile};
use overcompute::{Loss, Note};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::seeded;
use crate::npy::npy;
use crate::samples::glider;
use crate::{assert_refused, moved, points, read};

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
        assert_eq!(read(text).unwrap().frame, frame, "{text}");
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
fn a_frame_and_comments_do_not_make_files_unequal() {
    assert_eq!(
        read("#N Dot\nx = 9, y = 9\no!").unwrap(),
        PatternFile::new(points([[0, 0]]), Format::Rle)
    );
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
        "#N Dot\nx = 1, y = 1\n#O A. N.\no!\nProse.\n#C  It dies!",
        "!Cycle 3 under B3/S23\n!Name: Dot\n! Author: A. N.\nO\n!  It dies!",
        "#Life 1.05\n#D Name: Dot\n#O A. N.\n#D  It dies!\n#N\n*",
        "[M2]\n#N Dot\n#O A. N.\n#C  It dies!",
    ] {
        assert_eq!(read(text).unwrap().comments, expected, "{text}");
    }
    let many = read(format!("{}o!", "#C many\n".repeat(200_000))).unwrap();
    assert_eq!((many.comments.len(), many.typed_notes), (1 << 17, vec![Note::TooManyComments]));
}

const WITH_COMMENTS: [(Format, usize); 4] =
    [(Format::Rle, 2), (Format::Rle3, 3), (Format::Plaintext, 2), (Format::Life105, 2)];

fn saved_with(comments: &[Comment], format: Format, dims: usize) -> (PatternFile, PatternFile) {
    let mut file = PatternFile::new(crate::samples::glider_in(dims), format);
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
    fn no_comment_turns_into_cells_or_a_rule(text in "(#r 2/2|#R 2/2|3o|O|\\*|[!$\n\r\u{85}\u{2028}\0]){0,8}") {
        for (format, dims) in WITH_COMMENTS {
            let (back, file) = saved_with(&[Comment::Text(text.clone())], format, dims);
            prop_assert_eq!((back.pattern, back.rule), (file.pattern, file.rule), "{}", format);
        }
    }
}

#[test]
fn doubtful_rle_is_read_with_a_note() {
    let two_rules = |taken: &str, ignored: &str| Note::TwoRules {
        taken: taken.into(),
        ignored: ignored.into(),
    };
    for (text, population, note) in [
        ("x = 3, y = 3\nbo$2bo!\n3o!", 2, Note::CellsAfterEnd { line: 3 }),
        ("x = 1, y = 1\no!\n\nx = 1, y = 1\no!", 1, Note::CellsAfterEnd { line: 4 }),
        ("x = 9, y = 1\nto you\no!", 6, Note::LetterReadAsCell { line: 2, letter: 't' }),
        ("x = 3, y = 3\nbo$2bo", 2, Note::CutShort),
        ("x = 3, y = 3\nbo$2bo$2o", 4, Note::UnfinishedRow),
        ("3o$o", 4, Note::UnfinishedRow),
        ("x = 2, y = 3\nbo$2bo$3o!", 5, Note::LargerThanHeader),
        ("x = 3, y = 2\nbo$2bo$3o!", 5, Note::LargerThanHeader),
        ("#r 23/36\nx = 1, y = 1, rule = Life\no!", 1, two_rules("`Life`", "`23/36`")),
        ("#Life 1.05\n#N\n#R 23/36\n*", 1, two_rules("`23/36`", "`#N`")),
        ("#CXRLE Gen=18446744073709551616\no!", 1, Note::CycleTooLarge { line: 1 }),
        ("x = 5, y = 1, rule = B36/S23History\nABCDE!", 3, Note::MarksDropped),
    ] {
        let file = read(text).unwrap();
        assert_eq!(
            (file.pattern.population(), file.notes),
            (population, vec![note.to_string()]),
            "{text}"
        );
        assert_eq!(file.typed_notes, [note], "{text}");
    }
    for text in
        ["#r 23/3\nx = 0, y = 0, rule = Life\n3o!\nBy Bob, 1970.", "x = 3, y = 2\n3o$o$", "2x$yo!"]
    {
        assert_eq!(read(text).unwrap().typed_notes, [], "{text}");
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
        (Format::Plaintext, &[0, 1]),
        (Format::Life106, &[0, 2]),
        (Format::Npy, &[0, 1, 2]),
    ] {
        file.format = format;
        let dropped = |&at: &usize| Note::Dropped { format: format.name(), what: all[at].clone() };
        assert_eq!(file.notes_on_saving(), lost.iter().map(dropped).collect::<Vec<_>>());
    }
    assert_eq!(PatternFile::new(glider(), Format::Npy).notes_on_saving(), []);
}

#[test]
fn a_save_says_when_golly_cannot_read_it() {
    let top = i64::from(i32::MAX);
    for (format, within, beyond) in [
        (Format::Rle3, points([[0, 0, 0], [99, 0, 0]]), points([[0, 0, 0], [100, 0, 0]])),
        (Format::Plaintext, points([[0, 0], [0, 19_998]]), points([[0, 0], [0, 19_999]])),
        (Format::Rle, moved(&glider(), &[top - 2, 0]), moved(&glider(), &[top - 1, 0])),
    ] {
        assert_eq!(PatternFile::new(within, format).notes_on_saving(), []);
        let notes = PatternFile::new(beyond, format).notes_on_saving();
        assert!(matches!(notes[..], [Note::BeyondGolly { .. }]), "{format}: {notes:?}");
    }
}
