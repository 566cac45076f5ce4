//! Both puzzles as their rules are worded, with loops and sets. It shares no code with the engines.

use std::collections::{BTreeMap, BTreeSet};

pub type Cells = BTreeSet<Vec<i64>>;

/// One cycle: each live cell tells each of its 3^D − 1 neighbours.
pub fn cycle(live: &Cells, births: &[u8], survivals: &[u8]) -> Cells {
    let mut neighbours: BTreeMap<Vec<i64>, usize> = live.iter().map(|c| (c.clone(), 0)).collect();
    for cell in live {
        for code in 0..3i64.pow(cell.len() as u32) {
            let step = |axis: usize| code / 3i64.pow(axis as u32) % 3 - 1;
            let other: Vec<i64> =
                cell.iter().enumerate().map(|(axis, at)| at + step(axis)).collect();
            if other != *cell {
                *neighbours.entry(other).or_default() += 1;
            }
        }
    }
    let lives = |(cell, count): &(Vec<i64>, usize)| {
        let counts = if live.contains(cell) { survivals } else { births };
        counts.iter().any(|&named| usize::from(named) == *count)
    };
    neighbours.into_iter().filter(lives).map(|(cell, _)| cell).collect()
}

/// The smallest box around the cells, if there are any.
#[cfg(feature = "engines")]
pub fn bounds(cells: &Cells) -> Option<overcompute::cubes::Bounds> {
    let along = |axis: usize| cells.iter().map(move |cell| cell[axis]);
    (0..cells.first()?.len()).map(|axis| Some(along(axis).min()?..along(axis).max()? + 1)).collect()
}

/// The cells in `dims` dimensions, with zeros before their own coordinates.
pub fn lift(cells: &Cells, dims: usize) -> Cells {
    cells.iter().map(|cell| [&vec![0; dims - cell.len()][..], cell].concat()).collect()
}

/// Every win as (draw, board, score), counted from 0, in the order of winning.
pub fn bingo(draws: &[u32], boards: &[Vec<Vec<u32>>]) -> Vec<(usize, usize, u128)> {
    let mut wins: Vec<(usize, usize, u128)> = Vec::new();
    for (draw, &number) in draws.iter().enumerate() {
        let called = |n: &u32| draws[..=draw].contains(n);
        for (index, board) in boards.iter().enumerate() {
            if wins.iter().any(|win| win.1 == index) {
                continue;
            }
            let has_row = board.iter().any(|row| row.iter().all(called));
            let has_column = (0..board[0].len()).any(|x| board.iter().all(|row| called(&row[x])));
            if has_row || has_column {
                let left = board.iter().flatten().filter(|n| !called(n)).map(|&n| u128::from(n));
                wins.push((draw, index, left.sum::<u128>() * u128::from(number)));
            }
        }
    }
    wins
}
