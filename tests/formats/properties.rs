//! Seeded properties of every reader and writer.

use overcompute::bingo;
use overcompute::cubes::{self, Format, Pattern, ReadOptions, Rule};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::common::seeded;
use crate::npy::npy;
use crate::samples::GLIDERS;
use crate::{after, cornered, gzip, life_file, moved, points, read, writable, write};

/// Runs of cells in 2 to 5 dimensions, none at times, around 0 and across the edges of words.
fn patterns(reach: i64, longest: i64) -> impl Strategy<Value = Pattern> {
    select(vec![2, 2, 3, 3, 4, 5]).prop_flat_map(move |dims| {
        vec((vec(-2..2i64, dims - 1), -reach..reach, 1..=longest), 0..10).prop_map(move |runs| {
            let cells = runs
                .iter()
                .flat_map(|(row, x, length)| (*x..x + length).map(|x| [&row[..], &[x]].concat()));
            Pattern::from_points(dims, cells).unwrap()
        })
    })
}

fn rules() -> impl Strategy<Value = Rule> {
    let counts = || vec(prop_oneof![4 => 1..7u8, 1 => 7..40u8], 0..4);
    (counts(), counts()).prop_map(|(births, survivals)| Rule::new(births, survivals).unwrap())
}

fn keeps_origin(format: Format) -> bool {
    !matches!(format, Format::Plaintext | Format::Npy | Format::Grid)
}

fn keeps_rule(format: Format) -> bool {
    !matches!(format, Format::Life106 | Format::Npy | Format::Grid)
}

fn seeds() -> Vec<Vec<u8>> {
    let others = [
        b"#CXRLE Pos=-3,999999999999999990 Gen=5\n#r 23/3\nx = 1, y = 1\n70o99$64bo!".to_vec(),
        b"3D version=1 size=9 pos=1,-2,3 gen=4\nx=1 y=1 z=1 rule=3D4,5/5\no2$o3/o!".to_vec(),
        b"Title\n```\n7,4,9\n\n7 4\n9 1\n\n1 2\n3 4\n```".to_vec(),
        npy(1, "'<i2'", "True", "(2, 1, 2)", &[0, 1, 0, 0, 1, 0, 0, 0]),
        npy(1, "'>f2'", "False", "(1, 2)", &[0x3C, 0, 0, 0]),
        b"[M2]\n#G 9\n*$\n.*$\n4 1 0 2 1\n5 3 3 0 3\n6 4 0 0 4\n7 5 0 5 5".to_vec(),
        b"array([[[0., 1.], [True, 0]], [[1, 1], [0, 0]]], dtype=f)".to_vec(),
        b"['.#', \"##\"]".to_vec(),
        b"! Runs\n5k10h@!\n3O200.O\n999999999999999990.O".to_vec(),
        b"x = 5, y = 1, rule = LifeHistory:T0,0\nABCDE!\n3o!".to_vec(),
        b"let g: [&str; 2] = vec![r#\".#\\n\"#, \"##\".trim()]; // rows".to_vec(),
        b"{\"draws\": ['7', np.int8(4)], 'boards': [[[7, 1], [2, 4]]]}".to_vec(),
        b"# rule: B2/S\n2\n(1, 0, 2.0)\n(0, -1, 2)\n# end".to_vec(),
        gzip(GLIDERS[4].1),
    ];
    GLIDERS.iter().map(|sample| sample.1.into()).chain(others).collect()
}

/// Reads `bytes` as a pattern and as a game. Whatever is a pattern must survive being written, and
/// any error must be safe to print.
fn read_anything(bytes: &[u8]) {
    let mut options = ReadOptions::new();
    options.max_memory = 1 << 20;
    let (pattern, game) =
        (cubes::read(bytes, &options), bingo::read(bytes, &bingo::ReadOptions::new()));
    for error in pattern.as_ref().err().into_iter().chain(game.as_ref().err()) {
        let shown = format!("{error} {}", error.place().map_or("", |place| &place.excerpt));
        assert!(!shown.contains(|c: char| c.is_control() || c == '\u{202E}'), "{shown:?}");
    }
    if let Ok(mut file) = pattern {
        let format = [Format::Rle, Format::Rle3].get(file.pattern.dims() - 2);
        if let Some(&format) = format {
            file.format = format;
            let again = read(file.to_bytes().unwrap()).unwrap();
            assert_eq!((again.pattern, again.automaton), (file.pattern, file.automaton));
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn what_is_written_is_read_back(pattern in patterns(140, 150), rule in rules(), cycle: u64) {
        for format in writable(pattern.dims()) {
            let mut file = life_file(pattern.clone(), format);
            (file.automaton, file.cycle) = (rule.into(), cycle);
            let back = read(file.to_bytes().unwrap()).unwrap();
            let expected = if keeps_origin(format) { pattern.clone() } else { cornered(&pattern) };
            prop_assert_eq!((back.format, back.pattern), (format, expected));
            prop_assert_eq!(back.automaton.as_rule(), Some(if keeps_rule(format) { rule } else { Rule::LIFE }));
            let keeps_cycle = keeps_rule(format) && format != Format::Life105;
            prop_assert_eq!(back.cycle, if keeps_cycle { cycle } else { 0 });
        }
    }

    #[test]
    fn a_save_in_the_middle_of_a_run_changes_nothing(
        pattern in patterns(3, 3), rule in rules(), a in 0..2u64, b in 0..2u64,
    ) {
        let mut start = life_file(pattern, Format::Layered);
        start.automaton = rule.into();
        let (middle, end) = (after(&start, a), after(&start, a + b));
        let corner: Vec<i64> = middle.bounds().iter().map(|bound| bound.start).collect();
        for format in writable(middle.dims()) {
            let mut saved = read(write(&middle, format, rule).unwrap()).unwrap();
            saved.automaton = if keeps_rule(format) { saved.automaton } else { rule.into() };
            let found = after(&saved, b);
            let found = if keeps_origin(format) { found } else { moved(&found, &corner) };
            prop_assert_eq!(&found, &end, "{}", format);
        }
    }

    /// The first byte of an RLE file is left out, as `#` alone is a whole grid of one cell.
    #[test]
    fn a_saved_file_that_is_cut_anywhere_is_whole_or_refused(
        pattern in patterns(9, 12), rule in rules(), cycle in 0..20u64,
    ) {
        let marks_its_end = |format: &Format| matches!(format, Format::Rle | Format::Rle3 | Format::Npy);
        for format in writable(pattern.dims()).filter(marks_its_end) {
            let mut file = life_file(pattern.clone(), format);
            (file.automaton, file.cycle) = (rule.into(), cycle);
            file.comments = vec![cubes::Comment::Name("1 0 o!".into())];
            let bytes = file.to_bytes().unwrap();
            let whole = read(&bytes).unwrap();
            for start in (0..bytes.len()).map(|end| &bytes[..end]).filter(|&start| start != b"#") {
                if let Ok(cut) = read(start) {
                    prop_assert_eq!(&cut, &whole, "{}", String::from_utf8_lossy(start));
                }
            }
        }
    }

    #[test]
    fn rle_means_what_its_runs_say(
        runs in vec((prop_oneof![1..4i64, 1..200i64], select(b"bboo$".to_vec())), 0..60),
        left in -130..130i64,
        width in 1..80usize,
    ) {
        let (mut body, mut live, mut at) = (String::new(), Vec::new(), [0, left]);
        for (count, symbol) in runs {
            body += &format!("{}{}", if count > 1 { count.to_string() } else { "".into() }, symbol as char);
            live.extend((0..count).filter(|_| symbol == b'o').map(|x| [at[0], at[1] + x]));
            at = if symbol == b'$' { [at[0] + count, left] } else { [at[0], at[1] + count] };
        }
        body.push('!');
        let header = format!("#CXRLE Pos={left},0\nx = 0, y = 0");
        let lines: Vec<_> = [header.as_bytes()].into_iter().chain(body.as_bytes().chunks(width)).collect();
        prop_assert_eq!(read(lines.join(&b'\n')).unwrap().pattern, points(live));
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn arbitrary_bytes_never_panic(start in select(seeds()), kept: Index, rest in vec(any::<u8>(), 0..30)) {
        read_anything(&[&start[..kept.index(start.len())], &rest].concat());
    }

    #[test]
    fn mutated_files_never_panic(
        mut bytes in select(seeds()),
        edits in vec((any::<Index>(), 0..3usize, select(PIECES)), 1..4),
    ) {
        for (at, removed, piece) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), piece.bytes());
        }
        read_anything(&bytes);
    }
}

const PIECES: &[&str] = &[
    "",
    "",
    "\n",
    " ",
    "#",
    ".",
    "o",
    "b",
    "$",
    "/",
    "!",
    "=",
    ",",
    "-",
    "0",
    "7",
    "…",
    "é",
    "z=1",
    "[",
    "]",
    "'",
    "\"",
    "(",
    ")",
    "\\n",
    ":",
    "*",
    "x",
    "\u{202E}",
    "999999999999999999",
    "18446744073709551616",
    "\n#P ",
    "\n#r ",
];
