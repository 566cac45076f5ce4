//! The ways in which pictures and printed arrays draw their cells.

use overcompute::cubes::{Format, Pattern};
use overcompute::ndarray::{ArrayD, ArrayViewD};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::common::seeded;
use crate::samples::glider;
use crate::{assert_refused, moved, points, read};

#[test]
fn a_printed_array_of_rows_is_the_puzzles_grid() {
    for text in [
        "[[0,1,0],[0,0,1],[1,1,1]]",
        "[\n  [\n    0,\n    1,\n    0\n  ],\n  [0, 0, 1],\n  [1, 1, 1],\n]",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "[[False  True False]\n [False False  True]\n [ True  True  True]]",
        "array([[0, 1, 0],\n       [0, 0, 1],\n       [1, 1, 1]], dtype=uint8)",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "[\".#.\", \"..#\", \"###\"]",
        "[['.', '#', '.'], ['.', '.', '#'], ['#', '#', '#']]",
        "0.0,1.0,0.0\n-0.0,0.0,1.0\n1.00,1e0,1",
        "FALSE;TRUE;FALSE\nFALSE;FALSE;TRUE\nTRUE;TRUE;TRUE",
    ] {
        let file = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((file.pattern, file.format), (glider(), Format::Grid), "{text}");
        assert_eq!((file.frame, file.notes.len()), ([0..3, 0..3].into(), 0), "{text}");
    }
}

#[test]
fn a_damaged_list_is_refused_at_its_place() {
    for (text, place, words) in [
        ("[[0, 1, 0],\n [1, 2, 0]]", (2, 6), "0 or 1, found `2`"),
        ("0.0 0.5\n1.0 1.0", (1, 5), "`0.5`"),
        ("0.0 1.0\n1.0", (2, 4), "expected 2 cells"),
        ("[[0, 1],\n [1]]", (2, 4), "expected 2 cells"),
        ("[[[0], [1]], [[1]]]", (1, 18), "expected 2 items"),
        ("[[0, 1], 1]", (1, 10), "expected a list"),
        ("[[0, [1]]]", (1, 6), "expected a cell"),
        ("[[0,, 1]]", (1, 5), "expected a value, found `,`"),
        ("[[0, 1], [1, 0]", (1, 16), "cut short"),
        ("[[0, 1]]]", (1, 9), "found `]`"),
        ("[[0, 1]]\n[[1, 1]]", (2, 1), "second grid"),
        ("[[1], [001]]", (1, 8), "`001`"),
        ("[[0 1 ... 1 0]]", (1, 7), "np.save"),
        ("['.#', '.?']", (1, 10), "`?`"),
    ] {
        assert_refused(text, Some(place), words);
    }
}

#[test]
fn crosses_are_live_unless_other_live_cells_are_drawn() {
    for text in
        [".x.\n..x\nxxx", "!Name\n.X\n..X\nXXX", "Glider\n.X.\n..X\nXXX", ".,X,.\n.,.,X\nX,X,X"]
    {
        assert_eq!(read(text).unwrap().pattern, glider(), "{text}");
    }
    assert_eq!(read("XXX\n.X.").unwrap().pattern.population(), 4);
    assert_refused(".x.\n..x\nOOO", Some((3, 1)), "`O`");
    assert_refused(".x.\n..#\n###", Some((1, 2)), "`x`");
}

#[test]
fn david_bells_commands_are_dead_rows_and_his_counts_repeat_a_cell() {
    assert_eq!(
        read("! A glider\n5k10h@!\n.O\n2.O\n3O").unwrap().pattern,
        moved(&glider(), &[1, 0])
    );
    assert_eq!(read("!\n2...O200O").unwrap().pattern, points((4..205).map(|x| [0, x])));
    assert_refused("!\n.O3", Some((2, 4)), "found nothing");
    assert_refused("!\n.0.", Some((2, 2)), "1 or more");
    assert_refused("OOO\n.3O", Some((2, 2)), "found `3`");
}

#[test]
fn spaces_that_may_be_dead_cells_are_not_passed_over() {
    for (text, place) in [
        (" **\n**.\n.*.", (2, 1)),
        (".**\n**.\n *.", (3, 2)),
        ("O O\n.O.", (1, 2)),
        ("O   O\n. O .", (2, 2)),
        (".*.\n*,*", (2, 2)),
    ] {
        assert_refused(text, Some(place), "are dead cells");
    }
    assert_refused("!Name\n.OO\nO O", Some((3, 2)), "are dead cells");
}

#[test]
fn life_105_may_start_at_a_block() {
    let file = read("#C Two blocks.\n#R 23/36\n#P 2 1\n*\n#P -1 0\n.*").unwrap();
    assert_eq!((file.format, file.pattern), (Format::Life105, points([[1, 2], [0, 0]])));
    assert_eq!(file.automaton.to_string(), "B36/S23");
    assert_eq!(read("#P 2 1\nx = 1, y = 1\no!").unwrap().format, Format::Rle);
}

fn arrays(rank: std::ops::Range<usize>) -> impl Strategy<Value = ArrayD<bool>> {
    (rank, prop_oneof![1..5usize, 60..140usize]).prop_flat_map(|(rank, width)| {
        vec(1..4usize, rank - 1).prop_flat_map(move |outer| {
            let shape = [&outer[..], &[width]].concat();
            let cells = vec(any::<bool>(), shape.iter().product::<usize>());
            cells.prop_map(move |cells| ArrayD::from_shape_vec(shape.clone(), cells).unwrap())
        })
    })
}

fn print(cells: ArrayViewD<bool>, words: [&str; 2], gap: &str) -> String {
    if cells.ndim() == 0 {
        return words[usize::from(cells[[]])].into();
    }
    let items: Vec<String> = cells.outer_iter().map(|item| print(item, words, gap)).collect();
    format!("[{}]", items.join(gap))
}

fn draw(cells: &ArrayD<bool>, [dead, live]: [char; 2]) -> Vec<String> {
    let rows = cells.rows().into_iter();
    rows.map(|row| row.iter().map(|&is_live| if is_live { live } else { dead }).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_printed_array_has_its_cells_and_its_shape(
        cells in arrays(2..5),
        words in select(vec![["0", "1"], ["0.", "1."], ["false", "true"], ["'.'", "'#'"]]),
        gap in select(vec![",", ", ", " ", ",\n  "]),
    ) {
        let file = read(print(cells.view(), words, gap)).unwrap();
        prop_assert_eq!(file.pattern, Pattern::from_states(&cells.mapv(u8::from), &vec![0; cells.ndim()]).unwrap());
        prop_assert!(file.frame.iter().cloned().eq(cells.shape().iter().map(|&side| 0..side as i64)));
    }

    #[test]
    fn counted_rows_mean_what_their_runs_say(
        rows in vec(vec((prop_oneof![1..4i64, 1..200i64], any::<bool>()), 0..12), 1..5),
    ) {
        let (mut text, mut live) = (String::from("! Runs"), Vec::new());
        for (y, runs) in (0..).zip(rows) {
            let mut x = 0;
            text.push('\n');
            for (count, is_live) in runs {
                let symbol = if is_live { "O" } else { "." };
                text += &if count % 2 == 0 { format!("{count}{symbol}") } else { symbol.repeat(count as usize) };
                live.extend((x..x + count).filter(|_| is_live).map(|x| [y, x]));
                x += count;
            }
        }
        prop_assert_eq!(read(text).unwrap().pattern, points(live));
    }

    #[test]
    fn a_space_in_place_of_a_dot_never_shifts_a_row(
        cells in arrays(2..3).prop_filter("a row of two is one cell and a margin", |it| it.shape()[0] > 1 && it.shape()[1] > 2),
        live in select(vec!['O', '*', 'x', '#']),
        at: Index,
    ) {
        let mut text = draw(&cells, ['.', live]).join("\n");
        let dots: Vec<usize> = text.match_indices('.').map(|(at, _)| at).collect();
        prop_assume!(!dots.is_empty());
        let at = *at.get(&dots);
        text.replace_range(at..=at, " ");
        if let Ok(file) = read(&text) {
            prop_assert_eq!(file.pattern, Pattern::from_states(&cells.mapv(u8::from), &vec![0; cells.ndim()]).unwrap(), "{}", text);
        }
    }
}
