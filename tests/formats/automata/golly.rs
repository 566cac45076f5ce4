//! Agreement with bgolly under every family and world. Run with `cargo test -- --ignored`.

use std::fs;

use overcompute::cubes::{AutomatonFile, Edge, Pattern, Space};
use overcompute::ndarray::ArrayD;
use proptest::prelude::*;
use proptest::sample::select;

use super::strategies::{LETTERS, draws, soup_under, spelling};
use super::{after, read};
use crate::common::seeded;
use crate::peers::run_in;

/// What bgolly saves when it has run `rle` up to `cycle`. It leaves the position out.
fn by_bgolly(rle: &str, cycle: u64) -> AutomatonFile {
    let rule = rle.split("rule = ").nth(1).unwrap();
    let algorithm = match read(rle).unwrap().automaton.states() {
        _ if rule.starts_with('R') => "Larger than Life",
        2 => "QuickLife",
        _ => "Generations",
    };
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.rle"), rle).unwrap();
    let cycle = cycle.to_string();
    run_in(folder.path(), "bgolly", &["-a", algorithm, "-m", &cycle, "-o", "out.rle", "in.rle"]);
    read(fs::read(folder.path().join("out.rle")).unwrap()).unwrap()
}

fn states(file: &AutomatonFile) -> ArrayD<u8> {
    file.pattern.to_states().unwrap()
}

fn text(file: &AutomatonFile) -> String {
    String::from_utf8(file.to_bytes().unwrap()).unwrap()
}

#[test]
#[ignore = "needs Golly"]
fn each_of_hensels_letters_is_bgollys() {
    // Every arrangement of eight neighbours, each in a square of its own.
    let mut points = Vec::new();
    for arrangement in 0..256 {
        let around = (0..9).filter(|&cell| cell != 4).enumerate();
        let live = around.filter(|(bit, _)| arrangement >> bit & 1 == 1);
        points.extend(live.map(|(_, cell)| [cell / 3, 6 * arrangement + cell % 3]));
    }
    let mut file = read("o!").unwrap();
    file.pattern = Pattern::from_points(2, points).unwrap();
    for (count, letters) in LETTERS.iter().enumerate() {
        for letter in letters.chars() {
            file.automaton = format!("B{count}{letter}/S").parse().unwrap();
            assert_eq!(
                states(&by_bgolly(&text(&file), 1)),
                states(&after(&file, 1)),
                "{count}{letter}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The header has the rule as it was spelled, and no position.
    #[test]
    #[ignore = "needs Golly"]
    fn random_rules_and_worlds_agree_with_bgolly(
        rule in spelling(), draws in draws(), cycles in 1..9u64, size_error in select(vec![0, 0, 1, 99]),
    ) {
        let mut soup = soup_under(&rule, 2, &draws);
        // A part of the soup, which has room to be placed wrongly.
        let part = states(&soup).slice_each_axis(|axis| (..axis.len.min(5)).into()).to_owned();
        soup.pattern = Pattern::from_states(&part, &[0, 0]).unwrap();
        soup.frame = soup.pattern.bounds().clone();
        soup.automaton = soup.automaton.with_space(Space::default());
        let runs = text(&soup).split_off(text(&soup).rfind("rule = ").unwrap());
        let (height, width) = (part.shape()[0], part.shape()[1] + size_error);
        let rle = format!("x = {width}, y = {height}, rule = {rule}\n{}", runs.split_once('\n').unwrap().1);

        let (ours, theirs) = (read(&rle).unwrap(), by_bgolly(&rle, cycles));
        prop_assert_eq!(&theirs.automaton, &ours.automaton);
        prop_assert_eq!(states(&theirs), states(&after(&ours, cycles)), "{}", rle);
    }

    #[test]
    #[ignore = "needs Golly"]
    fn bgolly_carries_on_from_a_saved_run(
        rule in spelling(), draws in draws(), a in 0..4u64, b in 1..6u64,
        edge in select(vec![None, None, None, Some(Edge::Wrap), Some(Edge::Dead)]),
    ) {
        let mut start = soup_under(&rule, 2, &draws);
        if let Some(edge) = edge {
            let frame: Vec<_> = start.frame.iter().map(|side| side.start..side.end + 7).collect();
            start.automaton = start.automaton.with_space(Space::framed(&frame, edge).unwrap());
        }
        let saved = after(&start, a);
        prop_assert_eq!(saved.notes_on_saving(), []);
        let rle = text(&saved);
        // Golly 3.3 lacks HROT's form, and later ones take no other for a rule with no survival.
        prop_assume!(!rle.contains("rule = R") || rle.contains(",M1,"));
        prop_assert_eq!(states(&by_bgolly(&rle, a + b)), states(&after(&start, a + b)), "{}", rle);
    }
}
