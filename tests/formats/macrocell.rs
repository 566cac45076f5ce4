//! Macrocell files, built here from Golly's description of the format.

use std::collections::HashMap;

use overcompute::ErrorKind;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::seeded;
use crate::{assert_refused, points, read};

/// Writes each distinct square once, its children first.
#[derive(Default)]
struct Writer {
    text: String,
    numbers: HashMap<String, usize>,
}

impl Writer {
    /// The number of the square at `[top, left]` of those `cells` which lie in it.
    fn node(&mut self, cells: &[[i64; 2]], level: u32, [top, left]: [i64; 2]) -> usize {
        let inside = |at: i64, start: i64| at >= start && at.abs_diff(start) < 1 << level;
        let cells: Vec<_> =
            cells.iter().copied().filter(|&[y, x]| inside(y, top) && inside(x, left)).collect();
        if cells.is_empty() {
            return 0;
        }
        let line = if level == 3 {
            let symbol = |y, x| if cells.contains(&[top + y, left + x]) { '*' } else { '.' };
            let row = |y| (0..8).map(|x| symbol(y, x)).collect::<String>();
            (0..8).map(|y| format!("{}$", row(y).trim_end_matches('.'))).collect()
        } else {
            let half = 1 << (level - 1);
            let quarters = [[0, 0], [0, half], [half, 0], [half, half]];
            let [a, b, c, d] =
                quarters.map(|[y, x]| self.node(&cells, level - 1, [top + y, left + x]));
            format!("{level} {a} {b} {c} {d}")
        };
        let next = self.numbers.len() + 1;
        *self.numbers.entry(line).or_insert_with_key(|line| {
            self.text += &format!("{line}\n");
            next
        })
    }
}

/// The file of `cells`, whose root has this `level` and its centre at x = 0, y = 1.
fn macrocell(cells: &[[i64; 2]], level: u32) -> String {
    let (mut writer, half) = (Writer::default(), 1 << (level - 1));
    writer.node(cells, level, [1 - half, -half]);
    format!("[M2] (test)\n{}", writer.text)
}

/// A solid square of side 2^`level`.
fn solid(level: u32) -> String {
    let branches = (4..=level).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    format!("[M2]\n{}\n{}", "********$".repeat(8), branches.collect::<String>())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_tree_holds_the_cells_that_it_was_made_from(
        level in prop_oneof![4..10u32, 10..61u32],
        clusters in vec((any::<[i64; 2]>(), vec([0..70i64, 0..70i64], 1..20)), 0..4),
    ) {
        let (half, mut cells) = (1i64 << (level - 1), Vec::new());
        for (corner, offsets) in clusters {
            let place = |axis: usize, offset: [i64; 2]| corner[axis].wrapping_add(offset[axis]).rem_euclid(2 * half) - half;
            cells.extend(offsets.into_iter().map(|offset| [place(0, offset) + 1, place(1, offset)]));
        }
        let file = read(macrocell(&cells, level)).unwrap();
        prop_assert_eq!((file.pattern, file.notes.len()), (points(cells), 0));
    }
}

#[test]
fn the_header_gives_the_rule_and_the_generation() {
    let file = read("[M2] (golly 3.3)\n#R B36/S23\n#G 70\n#C A cell.\n*$\n4 0 0 0 1").unwrap();
    assert_eq!((file.automaton.to_string().as_str(), file.cycle), ("B36/S23", 70));
    assert_eq!((file.pattern, file.comments.len()), (points([[1, 0]]), 1));
}

#[test]
fn a_tree_that_cannot_fit_is_refused_unexpanded() {
    assert_eq!(read(solid(10)).unwrap().pattern.population(), 1 << 20);
    // 2^40 cells are 2^34 strips of 24 bytes, and the refusal knows of them all.
    assert_refused(solid(20), None, "392 GiB");
    for level in [40, 63, 64] {
        assert_eq!(read(solid(level)).unwrap_err().kind(), ErrorKind::Limit);
    }
    assert_refused(macrocell(&[[0, 1 << 60]], 63), None, "10^18");
}

#[test]
fn a_damaged_tree_is_refused_at_its_place() {
    for (nodes, place, words) in [
        ("*$\n4 2 0 0 0", (3, 1), "node 2 is not an earlier node"),
        ("*$\n5 1 0 0 0", (3, 1), "node 1 is not an earlier node of level 4"),
        ("*$\n4 1 0 0", (3, 1), "four node numbers"),
        ("*$\n4 1 0 0 0 0", (3, 1), "four node numbers"),
        ("*$\n0 1 0 0 0", (3, 1), "4 or more"),
        ("........*$", (2, 9), "8 x 8"),
        ("$$$$$$$$*", (2, 9), "8 x 8"),
        ("*o$", (2, 2), "`o`"),
        ("1 0 2 0 1", (2, 1), "more than two states"),
        ("#R WireWorld\n1 0 2 0 1", (2, 4), "rule tables"),
        ("#FRAMES 2 0 2^0", (2, 1), "timeline"),
    ] {
        assert_refused(format!("[M2]\n{nodes}"), Some(place), words);
    }
}

#[test]
fn a_tree_that_lost_its_root_is_refused() {
    let whole = macrocell(&[[-5, -5], [9, 10]], 5);
    let (cut, _) = whole.trim_end().rsplit_once('\n').unwrap();
    assert!(read(cut).unwrap_err().message().contains("cut short"));
}
