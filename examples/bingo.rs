//! Bingo (Advent of Code 2021, day 4): the whole method, on ndarray and ndarray-stats alone.
//!
//! `cargo run --release --example bingo -- FILE`

use std::{env, error::Error, fs};

use ndarray::{Array1, Array3, Axis, NewAxis, s};
use ndarray_stats::QuantileExt;

fn main() -> Result<(), Box<dyn Error>> {
    let text = env::args_os()
        .nth(1)
        .map_or(Ok(include_str!("../inputs/bingo.txt").into()), fs::read_to_string)?;
    let (draws, boards) = parse(&text)?;

    // Every draw against every cell, and then a cumulative OR: [draw, board, row, column].
    let gaps = &draws.slice(s![.., NewAxis, NewAxis, NewAxis]) - &boards;
    let mut marked = gaps.mapv(|gap| gap == 0);
    marked.accumulate_axis_inplace(Axis(0), |&before, now| *now |= before);

    // Whether each board has a full line after each draw: [draw, board].
    let has_full = |line: Axis| {
        let is_full = marked.fold_axis(line, true, |&all, &cell| all & cell);
        is_full.fold_axis(Axis(2), false, |&any, &line| any | line)
    };
    let has_won = has_full(Axis(3)) | has_full(Axis(2));

    // The draws before each board wins. `None`, for one that never does, is less than any `Some`.
    let waits = has_won.mapv(|won| usize::from(!won)).sum_axis(Axis(0));
    let wins = waits.mapv(|wait| (wait < draws.len()).then_some(wait));

    for (part, board) in [(1, waits.argmin()?), (2, wins.argmax()?)] {
        let wait = wins[board].ok_or("no board wins")?;
        let is_left = marked.slice(s![wait, board, .., ..]).mapv(|marked| i64::from(!marked));
        let left = (is_left * boards.index_axis(Axis(0), board)).sum();
        println!("Part {part}: {}", left * draws[wait]);
    }
    Ok(())
}

/// The draws, and the boards × rows × columns.
fn parse(text: &str) -> Result<(Array1<i64>, Array3<i64>), Box<dyn Error>> {
    // No score of numbers so small can overflow.
    let number = |word: &str| {
        word.trim()
            .parse::<u16>()
            .map(i64::from)
            .map_err(|_| format!("{word:?} is not a number from 0 to 65535"))
    };
    let (draws, boards) = text
        .trim_start_matches('\u{FEFF}')
        .trim()
        .split_once('\n')
        .ok_or("the file has no boards")?;
    let is_row = |line: &str| [0, 5].contains(&line.split_whitespace().count());
    let cells: Vec<i64> = boards.split_whitespace().map(number).collect::<Result<_, _>>()?;
    if !boards.lines().all(is_row) || !cells.len().is_multiple_of(25) {
        return Err("each board must have 5 rows of 5 numbers".into());
    }
    let draws = draws.split(',').map(number).collect::<Result<_, _>>()?;
    Ok((draws, Array3::from_shape_vec((cells.len() / 25, 5, 5), cells)?))
}
