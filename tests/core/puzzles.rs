//! `cubes::dense` and `bingo::scan` against the oracle, on arrays alone.

use overcompute::bingo::scan;
use overcompute::cubes::{Rule, dense};
use overcompute::ndarray::{Array1, Array2, ArrayD, Dimension};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::{oracle, seeded};

/// The coordinates of the live cells of an array that has grown for so many `cycles`.
fn live_cells(state: &ArrayD<u8>, cycles: i64) -> oracle::Cells {
    let live = state.indexed_iter().filter(|&(_, &cell)| cell == 1);
    live.map(|(index, _)| index.slice().iter().map(|&at| at as i64 - cycles).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn dense_equals_the_oracle_in_either_memory_order(
        cells in vec(0..2u8, 12), dims in 2..5usize, is_transposed: bool,
        births in vec(1..9u8, 0..4), survivals in vec(0..9u8, 0..4),
    ) {
        let rule = Rule::new(births.clone(), survivals.clone()).unwrap();
        let state = dense::lift(ArrayD::from_shape_vec(vec![3, 4], cells).unwrap(), dims);
        let mut state = if is_transposed { state.reversed_axes() } else { state };
        let mut expected = live_cells(&state, 0);
        for cycle in 1..=2 {
            state = dense::step(&state, &rule);
            expected = oracle::cycle(&expected, &births, &survivals);
            prop_assert_eq!(&live_cells(&state, cycle), &expected);
        }
    }

    /// So few numbers make many ties, which the earliest board must win.
    #[test]
    fn scan_finds_the_first_and_the_last_winner_of_the_oracle(
        boards in vec(vec(vec(0..9u32, 3), 2), 1..40), draws in vec(0..9u32, 1..9),
    ) {
        let wins = oracle::bingo(&draws, &boards);
        let last = wins.iter().find(|win| win.0 == wins[wins.len() - 1].0);
        let expected = wins.first().zip(last).map(|(first, last)| (first.1, last.1));

        let boards = Array2::from_shape_vec((boards.len(), 6), boards.concat().concat()).unwrap();
        let marked = scan::marked(scan::hits(&Array1::from(draws.clone()), &boards));
        let (rows, columns) = scan::full_lines(&marked, (2, 3));
        let waits = scan::waits(&scan::has_won(&rows, &columns));
        prop_assert_eq!(scan::winners(&waits, draws.len()), expected);
    }
}
